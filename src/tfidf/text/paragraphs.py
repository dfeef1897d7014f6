"""Hold a document's paragraphs for searching and quoting, and mend stray line breaks."""

from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate

from tfidf.text.layout import MIN_HARD_WRAP_WIDTH, Layout
from tfidf.text.script import fold, remove_invisible

# For each line, its number in the file and its text, with a line feed if it ends a paragraph.
NumberedLines = list[tuple[int, str]]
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
        """Return the passage made of these lines. Stray breaks are mended only in the body."""
        pieces = [line for _, line in heading]
        pieces += (mend_stray_break(line) for _, line in body)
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


def numbered_lines(text: str, first_number: int, layout: Layout) -> NumberedLines:
    """Return each line that is not blank with its number, counting from `first_number`.

    The lines are stripped, and have no invisible characters.
    """
    pieces = layout.pieces(remove_invisible(text))
    return [(first_number + offset, piece) for offset, piece in pieces]


def line_span(text: str, offset: int) -> Span:
    """Return the span of the line that holds this offset, with its line feed if it has one."""
    start = text.rfind("\n", 0, offset) + 1
    line_feed = text.find("\n", offset)
    end = len(text) if line_feed == -1 else line_feed + 1
    return start, end


def mend_stray_break(line: str) -> str:
    """Return a line without its line feed if that falls inside a sentence, or even a word.

    Web copies have such breaks here and there, though they are not hard-wrapped. One follows a long
    line that ends in a middle dot or in a letter outside ASCII, such as
    那天晚上，最后进来的是一位掌. None follows punctuation or an English word.
    """
    text = line.removesuffix("\n")
    if len(text) < MIN_HARD_WRAP_WIDTH:
        return line
    last_char = text[-1]
    return text if last_char == "·" or (last_char.isalpha() and not last_char.isascii()) else line
