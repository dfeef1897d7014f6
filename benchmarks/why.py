"""Say why a line of a text file is, or is not, a heading.

    python benchmarks/why.py BOOK.txt          the styles that compete, best first
    python benchmarks/why.py BOOK.txt WORDS    also, what became of the first lines with WORDS

The rules are watched from outside, so a new one needs no entry here. A rule has dropped a reading
if it was given it, and returned others without it, unless that reading is a chapter in the end.
"""

import inspect
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from tfidf.chapters import chains, detection, gap_filling, ranking, sequence
from tfidf.chapters.heading_lines import HeadingLine
from tfidf.chapters.split import split
from tfidf.sources.encoding import decode_book
from tfidf.sources.files import File

TRACED_MODULES = (chains, ranking, sequence, gap_filling, detection)
MAX_LINES_EXPLAINED = 5
MAX_SHOWN_LINE_LENGTH = 40  # characters

Trace = dict[int, list[str]]  # for the offset of each line to explain, what the rules did to it


def explain(text: str, words: str) -> Iterator[str]:
    """Yield the report: a line for each chain, then the fate of the first lines with `words`."""
    candidates = detection.find_heading_candidates(text, 0, len(text))
    for chain in ranking.ranked_chains(text, candidates, 0, len(text)):
        yield describe_chain(text, chain)
    if not words:
        return
    matching_lines = re.finditer(f"(?m)^.*{re.escape(words)}.*", text)
    lines = list(islice(matching_lines, MAX_LINES_EXPLAINED))
    trace: Trace = {line.start(): [] for line in lines}
    chosen = sequence.choose_sequence(text, candidates, 0, len(text))
    with tracing_rules(trace, chosen.chapters if chosen else []):
        label_by_start = {section.start: section.label for section in split(text)}
    candidate_starts = {candidate.start for candidate in candidates}
    for line in lines:
        if line.start() in label_by_start:
            outcome = label_by_start[line.start()]
        elif line.start() in candidate_starts:
            outcome = "is no heading"
        else:
            outcome = "has no pattern and no feature"
        yield f"\n{line[0].strip()[:MAX_SHOWN_LINE_LENGTH]}: {outcome}"
        for step in dict.fromkeys(trace[line.start()]):
            yield f"    {step}"


def describe_chain(text: str, chain: chains.Chain) -> str:
    """Return one line with a chain's style, credibility, size, coverage and first heading."""
    first = chain.chapters[0]
    example = text[first.start : first.end].strip()
    verdict = "credible" if ranking.is_credible(chain) else "not credible"
    return (
        f"{chain.role.name} {chain.style!r}, {verdict}: {len(chain.chapters)} chapters"
        f" of {chain.median_length} characters cover {chain.coverage:.0%}, from {example}"
    )


@contextmanager
def tracing_rules(trace: Trace, chapters: list[HeadingLine]) -> Iterator[None]:
    """Make each rule write to `trace` until the block ends.

    A rule is any function of the `chapters` package that a traced module defines or imports.
    """
    rules = [
        (module, name, rule)
        for module in TRACED_MODULES
        for name, rule in inspect.getmembers(module, inspect.isfunction)
        if rule.__module__.startswith(chains.__package__ or "")
    ]
    for module, name, rule in rules:
        setattr(module, name, with_tracing(rule, trace, chapters))
    try:
        yield
    finally:
        for module, name, rule in rules:
            setattr(module, name, rule)


def with_tracing(
    rule: Callable[..., Any], trace: Trace, chapters: list[HeadingLine]
) -> Callable[..., Any]:
    """Return a function that calls the rule, and notes what it did to each line in `trace`.

    A test of a chain is noted with its answer. Any other rule is noted if it was given a candidate
    on that line, and returned others of the same role and style but none on that line. That is
    never noted of the book's `chapters`, which many rules are given only to consult.
    """
    chapter_readings = {(line.start, line.role, line.style) for line in chapters}

    def traced_rule(*arguments: Any, **options: Any) -> Any:
        """Return the rule's result, with a generator made a list so that it can be examined."""
        result = rule(*arguments, **options)
        if inspect.isgenerator(result):
            result = list(result)
        returned = list(heading_lines_in(result))
        returned_styles = {(line.role, line.style) for line in returned}
        returned_starts = {line.start for line in returned}
        for line in heading_lines_in(arguments):
            if line.start not in trace:
                continue
            reading = f"{line.role.name} {line.style!r} {line.number} {line.form.name}"
            if isinstance(result, bool) and isinstance(arguments[0], chains.Chain):
                trace[line.start].append(f"{reading}: {rule.__name__} says {result}")
            elif (line.start, line.role, line.style) in chapter_readings:
                continue
            elif (line.role, line.style) in returned_styles and line.start not in returned_starts:
                trace[line.start].append(f"{reading}: dropped by {rule.__name__}")
        return result

    return traced_rule


def heading_lines_in(value: object) -> Iterator[HeadingLine]:
    """Yield the heading lines in a value: itself, a chain's chapters, or those in lists of such."""
    if isinstance(value, HeadingLine):
        yield value
    elif isinstance(value, chains.Chain):
        yield from value.chapters
    elif isinstance(value, list | tuple):
        for item in value:
            yield from heading_lines_in(item)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    book_text, _encoding = decode_book(File.open(Path(sys.argv[1])), None)
    search_words = sys.argv[2] if len(sys.argv) == 3 else ""
    print(*explain(book_text, search_words), sep="\n")
