"""Decide which lines of a text are a printed table of contents (toc).

The caller gives the lines that may be headings, each with a *key*: what an entry has in common with
its heading, such as the number or the title. A line is *empty* if it has no text under it.

- A *run* is two or more of those lines in a row, with different keys. All are empty except perhaps
  the last, which may have a preface under it.
- A line *occurs again* if its key is that of a later line, or of an earlier line that has text.
- A run is a toc if most of its lines occur again. The last is not counted, as it may be a heading.

An EPUB's own toc is no part of the text. `entries` and `toc` read that.
"""

import re
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import pairwise

from tfidf.chapters.heading_lines import HeadingLine

MIN_TOC_ENTRIES = 3  # lines: two are enough only if their numbers occur again

LineMatch = re.Match[str]  # a match of one whole line of the text


def find_tocs(text: str, keys: Mapping[LineMatch, Hashable]) -> Iterator[list[LineMatch]]:
    """Yield the entries of each toc among some lines, given each line's key in the text's order.

    A line is empty if only white space follows it before the next. A last line that has text is an
    entry only if it occurs again.
    """
    lines = list(keys)
    if not lines:
        return
    ends = [*(line.start() for line in lines[1:]), len(text)]
    is_empty = [not text[line.end() : end].strip() for line, end in zip(lines, ends, strict=True)]
    occurs_again = _which_occur_again(list(keys.values()), is_empty)
    for first, last in _find_runs(list(keys.values()), is_empty):
        is_last_an_entry = is_empty[last] or occurs_again[last]
        entries = lines[first : last + 1] if is_last_an_entry else lines[first:last]
        if len(entries) >= MIN_TOC_ENTRIES and _is_toc(first, last, occurs_again):
            yield entries


def find_numbered_tocs(
    text: str, series: list[HeadingLine], is_empty: list[bool]
) -> Iterator[tuple[int, int]]:
    """Yield the indexes of the first and last line of each toc among the candidates of one style.

    The keys are their numbers, which give two more signs. A run that continues the count before it
    and ends in a heading with text is no toc, but chapters whose download failed. And several
    adjacent lines after which the count does not go on are a toc even if they do not occur again.
    """
    numbers = [candidate.number or 0 for candidate in series]
    occurs_again = _which_occur_again(numbers, is_empty)
    for first, last in _find_runs(numbers, is_empty):
        is_among_chapters = first > 0 and not is_empty[last]
        if is_among_chapters and numbers[first] == numbers[first - 1] + 1:
            continue
        run = series[first : last + 1]
        are_adjacent = not any(text[a.end : b.start].strip() for a, b in pairwise(run))
        count_goes_on = numbers[last + 1] > 1 if last + 1 < len(series) else is_among_chapters
        stands_alone = are_adjacent and len(run) >= MIN_TOC_ENTRIES and not count_goes_on
        if stands_alone or _is_toc(first, last, occurs_again):
            yield first, last


def _which_occur_again(keys: Sequence[Hashable], is_empty: list[bool]) -> list[bool]:
    """Return for each line whether it occurs again."""
    last_index = {key: index for index, key in enumerate(keys)}
    earlier_with_text = set()
    occurs_again = []
    for index, key in enumerate(keys):
        occurs_again.append(last_index[key] > index or key in earlier_with_text)
        if not is_empty[index]:
            earlier_with_text.add(key)
    return occurs_again


def _find_runs(keys: Sequence[Hashable], is_empty: list[bool]) -> Iterator[tuple[int, int]]:
    """Yield the first and last index of each run.

    A key that comes twice ends a run, so the heading 1 directly below the toc 1, 2, 3 is not in it.
    """
    first = 0
    keys_in_run = set()
    for index, key in enumerate(keys):
        keys_in_run.add(key)
        has_next = index + 1 < len(keys)
        if is_empty[index] and has_next and keys[index + 1] not in keys_in_run:
            continue
        if index > first:
            yield first, index
        first = index + 1
        keys_in_run.clear()


def _is_toc(first: int, last: int, occurs_again: list[bool]) -> bool:
    """Return whether more than half of a run's lines before the last occur again."""
    return sum(occurs_again[first:last]) > (last - first) / 2
