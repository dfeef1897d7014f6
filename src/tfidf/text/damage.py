"""Find the stretches of a text that cannot be read.

A "mark" here is the offset of one character that is a sign of damage. `garbled_offsets` and
`private_use_offsets` find two kinds of mark, and `damaged_spans` finds where marks are dense.
"""

from bisect import bisect_left
from collections.abc import Iterator

import numpy as np

from tfidf.text.paragraphs import Span, line_span
from tfidf.text.script import code_points

# What stands for bytes that did not decode, and what the 。 and “ of UTF-8 become when read as GBK.
_MOJIBAKE_CHARS = "\ufffd銆鈥"
# The code points of Unicode's private use area. The end is not a part of it.
_PRIVATE_USE_START = 0xE000
_PRIVATE_USE_END = 0xF900

# The share of a line's characters that must be marks for the line to be damaged.
MIN_DAMAGED_LINE_SHARE = 0.02
# The marks that a damaged span must have. One or two damaged characters harm no answer.
MIN_DAMAGED_SPAN_MARKS = 4
# The characters that may lie between two damaged lines of one span.
MAX_DAMAGED_LINE_GAP = 300
# Up to this many question marks in a text are never damage. They may show someone's surprise.
MAX_ORDINARY_QUESTION_MARKS = 20


def garbled_offsets(text: str) -> list[int]:
    """Return, in order, the offsets of the characters that show a wrong decoding.

    If more than half of the text is "?", and that is more than a few, then its Chinese was lost in
    a conversion. The question marks are then included.
    """
    is_mostly_question_marks = text.count("?") > max(len(text) / 2, MAX_ORDINARY_QUESTION_MARKS)
    signs = _MOJIBAKE_CHARS + "?" if is_mostly_question_marks else _MOJIBAKE_CHARS
    if not any(sign in text for sign in signs):
        return []
    is_sign = np.isin(code_points(text), code_points(signs))  # indexed by offset
    return np.flatnonzero(is_sign).tolist()


def private_use_offsets(text: str) -> list[int]:
    """Return the offset at which each run of private-use characters begins.

    Some sites hide text in such characters, which only their own font can show. A run after white
    space or at the start of the text is taken for an indent, and is left out. So is a run after a
    digit, which is a decimal point or a unit in a typesetter's font.
    """
    points = code_points(text)
    is_private = (points >= _PRIVATE_USE_START) & (points < _PRIVATE_USE_END)  # indexed by offset
    return [
        offset
        for offset in np.flatnonzero(is_private).tolist()
        if offset > 0
        and not is_private[offset - 1]
        and not (text[offset - 1].isspace() or text[offset - 1].isdecimal())
    ]


def damaged_spans(text: str, marks: list[int]) -> Iterator[Span]:
    """Yield the spans of whole lines in which the marks are dense. The marks must be in order.

    Damaged lines that are near each other make one span, which includes the lines between them.
    A span with too few marks is left out.
    """
    span_start = 0
    span_end = 0
    span_mark_count = 0  # 0 until the first span begins
    for line_start, line_end, line_mark_count in _damaged_lines(text, marks):
        begins_new_span = span_mark_count == 0 or line_start - span_end > MAX_DAMAGED_LINE_GAP
        if begins_new_span:
            if span_mark_count >= MIN_DAMAGED_SPAN_MARKS:
                yield span_start, span_end
            span_start = line_start
            span_mark_count = 0
        span_end = line_end
        span_mark_count += line_mark_count
    if span_mark_count >= MIN_DAMAGED_SPAN_MARKS:
        yield span_start, span_end


def _damaged_lines(text: str, marks: list[int]) -> Iterator[tuple[int, int, int]]:
    """Yield the start, the end and the number of marks of each line in which marks are dense."""
    mark_index = 0  # of the first mark in the next line that has any
    while mark_index < len(marks):
        line_start, line_end = line_span(text, marks[mark_index])
        mark_count = bisect_left(marks, line_end) - mark_index
        if mark_count >= MIN_DAMAGED_LINE_SHARE * (line_end - line_start):
            yield line_start, line_end, mark_count
        mark_index += mark_count
