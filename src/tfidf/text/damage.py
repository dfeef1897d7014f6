"""Find the stretches of a text that cannot be read."""

from bisect import bisect_left
from collections.abc import Iterator

import numpy as np

from tfidf.text.paragraphs import Span
from tfidf.text.script import code_points

# Bytes that did not decode, and what the 。 and “ of UTF-8 become when they are read as GBK.
GARBLED = "\ufffd銆鈥"

LEAST_SHARE = 0.02  # of a line
LEAST_MARKS = 4  # in a stretch: a damaged character or two harm no answer
LEAST_LOST = 20  # question marks: fewer are someone's surprise
WIDEST_GAP = 300  # characters between two damaged lines of one stretch


def garbled_marks(text: str) -> list[int]:
    """The offsets of the characters that show a wrong decoding, or that most of it became ?."""
    lost = text.count("?") > max(len(text) / 2, LEAST_LOST)
    if not lost and not any(mark in text for mark in GARBLED):
        return []
    return np.flatnonzero(np.isin(code_points(text), code_points(GARBLED + "?" * lost))).tolist()


def private_marks(text: str) -> list[int]:
    """The offsets of private-use characters, in which sites hide text. An indent does not count."""
    points = code_points(text)
    private = np.flatnonzero((points >= 0xE000) & (points < 0xF900)).tolist()
    return [
        at
        for at in private
        if at and text[at - 1].strip() and not 0xE000 <= points[at - 1] < 0xF900
    ]


def damaged_spans(text: str, marks: list[int]) -> Iterator[Span]:
    """The runs of lines in which the marks, which are in order, are common."""
    start = end = found = next_mark = 0
    while next_mark < len(marks):
        line_start = text.rfind("\n", 0, marks[next_mark]) + 1
        line_end = text.find("\n", marks[next_mark]) + 1 or len(text)
        in_line = bisect_left(marks, line_end) - next_mark
        next_mark += in_line
        if in_line < LEAST_SHARE * (line_end - line_start):
            continue
        if not found or line_start - end > WIDEST_GAP:
            if found >= LEAST_MARKS:
                yield start, end
            start, found = line_start, 0
        end, found = line_end, found + in_line
    if found >= LEAST_MARKS:
        yield start, end
