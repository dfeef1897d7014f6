"""Lines, paragraphs, and the passages that are searched and quoted."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate

from tfidf.text.script import fold, remove_invisible

# Undo the line breaks of a text that was wrapped to a fixed width.

WRAP_WIDTH = 10  # a shorter line that ends in mid-air is verse or a caption


def unwrapped(lines: Iterable[str]) -> list[str]:
    """The stripped lines, with a line feed after each that ends a paragraph."""
    return [line if runs_on(line) else line + "\n" for line in lines]


def runs_on(line: str) -> bool:
    """Whether a stripped line breaks off in mid-sentence, perhaps in the middle of a word."""
    return len(line) >= WRAP_WIDTH and (
        line[-1] == "·" or (line[-1].isalpha() and not line[-1].isascii())
    )


# Text as it is searched: hard wraps undone, yet every character traceable to its line.

Lines = list[tuple[int, str]]
Span = tuple[int, int]


def numbered_lines(text: str, first: int) -> Lines:
    """The lines that are not blank, stripped, each with its number."""
    stripped = map(str.strip, remove_invisible(text).split("\n"))
    return [(number, line) for number, line in enumerate(stripped, first) if line]


@dataclass(frozen=True)
class Passage:
    """The text of one document."""

    label: str
    title: str
    text: str  # the printed title, then the body, a paragraph to a line
    folded: str
    body_start: int
    line_starts: list[int]  # where in `text` each line of the file begins
    line_numbers: list[int]

    @classmethod
    def of(cls, label: str, title: str, heading: Lines, body: Lines) -> "Passage":
        parts = [f"{line}\n" for _, line in heading]
        parts += unwrapped(line for _, line in body)
        text, starts = "".join(parts), [0, *accumulate(map(len, parts))]
        numbers = [number for number, _ in heading + body]
        return cls(label, title, text, fold(text), starts[len(heading)], starts[:-1], numbers)

    def line_at(self, offset: int) -> int:
        return self.line_numbers[bisect_right(self.line_starts, offset) - 1]

    def around(self, start: int, end: int, reach: int) -> tuple[str, str]:
        """Up to `reach` characters on either side, within the paragraph."""
        left = self.text[max(start - reach, 0) : start].rpartition("\n")[2]
        return left, self.text[end : end + reach].partition("\n")[0]
