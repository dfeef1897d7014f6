"""Join hard-wrapped lines into paragraphs, and hold a document's text for searching and quoting.

A text is hard-wrapped if its lines were broken at a fixed width, which can cut a word in two.
"""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate

from tfidf.text.script import fold, remove_invisible

# In characters. A shorter line that ends without punctuation is verse or a caption.
MIN_HARD_WRAP_WIDTH = 10

NumberedLines = list[tuple[int, str]]  # for each line, its number in the file and its text
Span = tuple[int, int]  # the offsets of a start and an end, as in text[start:end]


@dataclass(frozen=True)
class Passage:
    """The text of one document, as it is searched and quoted.

    Hard wraps are undone, but every character can still be traced to its line in the file.
    """

    label: str
    title: str
    text: str  # the printed title and then the body, with a line for each paragraph
    folded: str  # `text` after `fold`, which has the same offsets
    body_start: int  # the offset in `text` at which the printed title ends
    line_starts: list[int]  # for each line of the file that is not blank, its offset in `text`
    line_numbers: list[int]  # for each of the same lines, its number in the file

    @classmethod
    def from_lines(
        cls, label: str, title: str, heading: NumberedLines, body: NumberedLines
    ) -> "Passage":
        """Return the passage made of these lines. Only the lines of the body are unwrapped."""
        pieces = [f"{line}\n" for _, line in heading]
        pieces += unwrap_lines(line for _, line in body)
        text = "".join(pieces)
        offsets = [0, *accumulate(map(len, pieces))]  # of each piece, and then of the text's end
        return cls(
            label=label,
            title=title,
            text=text,
            folded=fold(text),
            body_start=offsets[len(heading)],
            line_starts=offsets[:-1],
            line_numbers=[number for number, _ in heading + body],
        )

    def line_at(self, offset: int) -> int:
        """Return the number of the file's line that holds the character at this offset."""
        line_index = bisect_right(self.line_starts, offset) - 1
        return self.line_numbers[line_index]

    def context_around(self, start: int, end: int, max_length: int) -> tuple[str, str]:
        """Return the text just before a span and the text just after it.

        Each has `max_length` characters at most, and stops at the edge of the paragraph.
        """
        before = self.text[max(start - max_length, 0) : start]
        after = self.text[end : end + max_length]
        return before.rpartition("\n")[2], after.partition("\n")[0]


def numbered_lines(text: str, first_number: int) -> NumberedLines:
    """Return each line that is not blank with its number, counting from `first_number`.

    The lines are stripped, and have no invisible characters.
    """
    lines = map(str.strip, remove_invisible(text).split("\n"))
    return [(number, line) for number, line in enumerate(lines, first_number) if line]


def line_span(text: str, offset: int) -> Span:
    """Return the span of the line that holds this offset, with its line feed if it has one."""
    start = text.rfind("\n", 0, offset) + 1
    line_feed = text.find("\n", offset)
    end = len(text) if line_feed == -1 else line_feed + 1
    return start, end


def unwrap_lines(lines: Iterable[str]) -> list[str]:
    """Return the lines with a line feed added to each one that ends a paragraph.

    The lines must be stripped already. Joining the result gives a line for each paragraph.
    """
    return [line if _is_hard_wrapped(line) else line + "\n" for line in lines]


def _is_hard_wrapped(line: str) -> bool:
    """Return whether a stripped line stops in the middle of a sentence, or even of a word.

    This is true of a long line that ends in a middle dot or in a letter outside ASCII, such as
    那天晚上，最后进来的是一位掌. It is false of a line that ends in punctuation or an English word.
    """
    if len(line) < MIN_HARD_WRAP_WIDTH:
        return False
    last_char = line[-1]
    return last_char == "·" or (last_char.isalpha() and not last_char.isascii())
