"""Say why a line of a text file is, or is not, a heading.

    python benchmarks/why.py BOOK.txt          the styles that compete, best first
    python benchmarks/why.py BOOK.txt WORDS    also, what became of the first lines with WORDS

The rules are watched from outside, so a new one needs no entry here. A rule has dropped a reading
if it was given it, and returned others without it.
"""

import inspect
import re
import sys
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from tfidf.chapters import chains, detection, gap_filling, ranking, sequence
from tfidf.chapters.heading_lines import HeadingLine
from tfidf.chapters.split import split
from tfidf.sources.encoding import decode_book
from tfidf.sources.files import File

WATCHED = chains, ranking, sequence, gap_filling, detection
MOST_LINES = 5


def held(value: object) -> Iterator[HeadingLine]:
    if isinstance(value, HeadingLine):
        yield value
    elif isinstance(value, chains.Chain):
        yield from value.chapters
    elif isinstance(value, list | tuple):
        for item in value:
            yield from held(item)


def watched(rule: Callable[..., Any], log: dict[int, list[str]]) -> Callable[..., Any]:
    """The rule, noting under a line's offset what it does to each reading of that line."""

    def call(*arguments: Any, **options: Any) -> Any:
        result = rule(*arguments, **options)
        result = list(result) if inspect.isgenerator(result) else result
        kept = list(held(result))
        present = {(c.role, c.style) for c in kept}
        for given in (c for c in held(arguments) if c.start in log):
            reading = f"{given.role.name} {given.style!r} {given.number} {given.form.name}"
            if isinstance(result, bool) and isinstance(arguments[0], chains.Chain):
                log[given.start].append(f"{reading}: {rule.__name__} says {result}")
            elif (given.role, given.style) in present and all(c.start != given.start for c in kept):
                log[given.start].append(f"{reading}: dropped by {rule.__name__}")
        return result

    return call


def explain(text: str, words: str) -> Iterator[str]:
    candidates = detection.all_candidates(text, 0, len(text))
    for chain in ranking.ranked_chains(text, candidates, 0, len(text)):
        example = text[chain.chapters[0].start : chain.chapters[0].end].strip()
        verdict = "credible" if ranking.is_credible(chain) else "not credible"
        yield (
            f"{chain.role.name} {chain.style!r}, {verdict}: {len(chain.chapters)} chapters"
            f" of {chain.usual_size} characters cover {chain.coverage:.0%}, from {example}"
        )
    if not words:
        return
    lines = list(islice(re.finditer(f"(?m)^.*{re.escape(words)}.*", text), MOST_LINES))
    log: dict[int, list[str]] = {line.start(): [] for line in lines}
    rules = [
        (module, name, rule)
        for module in WATCHED
        for name, rule in inspect.getmembers(module, inspect.isfunction)
        if rule.__module__.startswith(chains.__package__ or "")
    ]
    for module, name, rule in rules:
        setattr(module, name, watched(rule, log))
    try:
        begun = {section.start: section.label for section in split(text)}
    finally:
        for module, name, rule in rules:
            setattr(module, name, rule)
    for line in lines:
        read = any(candidate.start == line.start() for candidate in candidates)
        fate = "is no heading" if read else "has no pattern and no look"
        yield f"\n{line[0].strip()[:40]}: " + begun.get(line.start(), fate)
        yield from (f"    {step}" for step in dict.fromkeys(log[line.start()]))


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    book, _encoding = decode_book(File.open(Path(sys.argv[1])), None)
    print(*explain(book, "".join(sys.argv[2:])), sep="\n")
