"""Sections as they are searched: hard wraps undone, yet every character traceable to its line."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate

from tfidf.reading.noise import runs_on
from tfidf.reading.script import fold
from tfidf.reading.section import INVISIBLE, Section

_INVISIBLE = re.compile(f"[{INVISIBLE}]")


@dataclass(frozen=True)
class Passage:
    section: Section
    text: str  # the printed title, then the body, a paragraph to a line
    folded: str
    body_start: int
    line_starts: list[int]  # where in `text` each line of the file begins
    line_numbers: list[int]

    def line_at(self, offset: int) -> int:
        return self.line_numbers[bisect_right(self.line_starts, offset) - 1]

    def around(self, start: int, end: int, reach: int) -> tuple[str, str]:
        """Up to `reach` characters on either side, within the paragraph."""
        left = self.text[max(start - reach, 0) : start].rpartition("\n")[2]
        return left, self.text[end : end + reach].partition("\n")[0]


def passages(sections: Iterable[Section], text_of: Callable[[int], str]) -> Iterator[Passage]:
    """One for each section, which must come in the book's order. `text_of` gives a file's text."""
    file, position, line = -1, 0, 1
    for section in sections:
        text = text_of(section.file)
        if section.file != file:
            file, position, line = section.file, 0, 1
        line += text.count("\n", position, position := section.title_start)
        title = _lines(text[section.title_start : section.body_start])
        body = _lines(text[section.body_start : section.end])
        pieces = [part + "\n" * bool(part) for part in title]
        pieces += [part if not part or runs_on(part) else part + "\n" for part in body]
        starts = [0, *accumulate(map(len, pieces))]
        last = line + len(title) - 1  # the heading's last line is the body's first
        numbers = [*range(line, last + 1), *range(last, last + len(body))]
        joined = "".join(pieces)
        yield Passage(section, joined, fold(joined), starts[len(title)], starts[:-1], numbers)


def _lines(text: str) -> list[str]:
    return [line.strip() for line in _INVISIBLE.sub("", text).split("\n")]
