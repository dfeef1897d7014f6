"""Sections as they are searched: hard wraps undone, yet every character traceable to its line."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate

from tfidf.reading.noise import runs_on
from tfidf.reading.script import fold
from tfidf.reading.section import Section, visible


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
        line += text.count("\n", position, section.title_start)
        position = section.title_start
        story_line = line + text.count("\n", position, section.story_start)
        title = [(n, f"{part}\n") for n, part in _lines(text[position : section.body_start], line)]
        story = [
            (n, part if runs_on(part) else f"{part}\n")
            for n, part in _lines(text[section.story_start : section.end], story_line)
        ]
        starts = [0, *accumulate(len(part) for _, part in title + story)]
        joined = "".join(part for _, part in title + story)
        numbers = [number for number, _ in title + story]
        yield Passage(section, joined, fold(joined), starts[len(title)], starts[:-1], numbers)


def _lines(text: str, first: int) -> list[tuple[int, str]]:
    """Those that are not blank, stripped, with their numbers."""
    stripped = map(str.strip, visible(text).split("\n"))
    return [(number, line) for number, line in enumerate(stripped, first) if line]
