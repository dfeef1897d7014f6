"""Find the stretches of a text that cannot be read."""

import re
from collections.abc import Iterator

from tfidf.text.passages import Span

# Bytes that did not decode, and what the 。 and “ of UTF-8 become when they are read as GBK.
GARBLED = re.compile("[\ufffd銆鈥]")
# Sites hide text in these, and a wrong decoding makes them. At a line's edge they only indent it.
PRIVATE = re.compile("[\ue000-\uf8ff](?<=[^\\s\ue000-\uf8ff].)")

LEAST_SHARE = 0.02  # of a line
LEAST_MARKS = 4  # in a stretch: a damaged character or two harm no answer
WIDEST_GAP = 300  # characters between two damaged lines of one stretch


def damaged(text: str, *marks: re.Pattern[str]) -> Iterator[Span]:
    """The runs of lines in which such marks are common."""
    start = end = found = line_end = 0
    for at in sorted(match.start() for mark in marks for match in mark.finditer(text)):
        if at < line_end:
            continue
        line_start = text.rfind("\n", 0, at) + 1
        line_end = text.find("\n", at) + 1 or len(text)
        in_line = sum(len(mark.findall(text, line_start, line_end)) for mark in marks)
        if in_line < LEAST_SHARE * (line_end - line_start):
            continue
        if not found or line_start - end > WIDEST_GAP:
            if found >= LEAST_MARKS:
                yield start, end
            start, found = line_start, 0
        end, found = line_end, found + in_line
    if found >= LEAST_MARKS:
        yield start, end
