"""Decide once how a book's lines were laid out, and restore its paragraphs.

A book is hard-wrapped if its lines were broken at a fixed width, wherever that fell in a sentence.
It is spaced if there is a space after every character or two, as in much scanned text.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from tfidf.lazy_regex import lazy_regex

# A long book is judged by this many evenly spaced samples, each of this many characters.
LAYOUT_SAMPLE_COUNT = 20
LAYOUT_SAMPLE_LENGTH = 1500
# In characters. A shorter line that ends without punctuation is verse or a caption.
MIN_HARD_WRAP_WIDTH = 10
# How far a full line may fall short of the width, as a share of it. A wrapper moves a character
# down to keep punctuation off the start of a line, and printed characters differ in width.
MAX_WRAP_SHORTFALL = 0.1
# The full lines that must stop inside a sentence. Chance puts a few there in any book.
MIN_WRAPPED_LINES = 5
# Their share of all lines. Wrapped books have twice this or more, and a poem among prose has less.
MIN_WRAPPED_LINE_SHARE = 0.15
# The spaces between Chinese characters, for each such character. Verse, and text that has spaces
# in the place of punctuation, have one in four or fewer.
MIN_SPACED_SHARE = 0.3

_SPACE_IN_CHINESE = lazy_regex(r"(?<=[^\s!-~])[ \t\u3000\xa0]+(?=\S)|(?<=\S) +(?=[^\s!-~])")
_SENTENCE_ENDS = tuple('。！？…”」』）】：.!?")')
_NEVER_STARTS_PARAGRAPH = tuple("，。、；：！？”’」』）》】")


class Gap(NamedTuple):
    """The white space between two lines of text."""

    blank_lines: int
    indent: int  # of the second line, in characters


class _Line(NamedTuple):
    """A line that is not blank."""

    offset: int  # how many lines, blank or not, come before it
    text: str  # stripped
    length: int  # with its indent
    gap: Gap  # before it
    ends_in_space: bool


class Layout(NamedTuple):
    """How a book's lines were laid out. By default, each is a paragraph as it stands."""

    width: int = 0  # of a hard-wrapped book's full lines, in characters; 0 for any other book
    wrap_gap: Gap = Gap(0, 0)  # what usually follows a line that was broken
    marks_paragraphs: bool = False  # whether an indent or a blank line shows where they begin
    has_long_paragraphs: bool = False  # whether most lines are full
    is_spaced: bool = False

    def restore(self, text: str) -> str:
        """Return the text with a line for each paragraph, and without a scanner's spaces."""
        if not self.width and not self.is_spaced:
            return text
        return "".join(piece for _offset, piece in self.pieces(text))

    def pieces(self, text: str) -> Iterator[tuple[int, str]]:
        """Yield each line that is not blank, stripped, after its index among all the lines.

        One that ends a paragraph has a line feed. So the pieces, joined, are the restored text.
        """
        if not self.width:
            for offset, stripped in enumerate(map(str.strip, text.split("\n"))):
                if stripped:
                    yield offset, self._without_spaces(stripped) + "\n"
            return
        for line, following in pairwise([*_lines(text), None]):
            if line:
                yield line.offset, self._without_spaces(line.text) + self._ending(line, following)

    def _without_spaces(self, line: str) -> str:
        """Return a line without the spaces beside its Chinese characters, if the book is spaced."""
        return _SPACE_IN_CHINESE.sub("", line) if self.is_spaced else line

    def _ending(self, line: _Line, following: _Line | None) -> str:
        """Return what follows a line: a line feed, the space between English words, or nothing."""
        if following is None or not self._is_wrapped(line, following):
            return "\n"
        is_between_ascii = (line.text[-1] + following.text[0]).isascii()
        has_space = line.ends_in_space or following.gap.indent > self.wrap_gap.indent
        is_cut_anywhere = line.length == self.width and not has_space
        return " " if is_between_ascii and not is_cut_anywhere else ""

    def _is_wrapped(self, line: _Line, following: _Line) -> bool:
        """Return whether a paragraph goes on in the following line.

        This is true of a full line that ends in a comma. One that ends in a full stop may end its
        paragraph too, so it goes on only if no mark of a paragraph follows. In a book with no such
        marks, it must also reach the very width, and paragraphs must mostly be long.
        """
        # Two Latin letters take the room of one Chinese character, so a line may be twice as long.
        if not (1 - MAX_WRAP_SHORTFALL) * self.width <= line.length <= 2 * self.width:
            return False
        if following.text.startswith(_NEVER_STARTS_PARAGRAPH):
            return True
        if line.text.endswith(_SENTENCE_ENDS):
            is_likely_wrap = self.has_long_paragraphs and line.length >= self.width
            return following.gap == self.wrap_gap and (self.marks_paragraphs or is_likely_wrap)
        # Blank lines here are a page break, and one space more is the sentence's own.
        return following.gap.indent <= self.wrap_gap.indent + 1


def detect_layout(text: str) -> Layout:
    """Return the layout of a whole book.

    Its width, if it has one, is the commonest length of the lines that stop inside a sentence.
    Those must be most of such lines, and must outnumber the lines that run past the width. So a
    book is not hard-wrapped for the poems in it, or because its paragraphs lack their full stops.
    """
    sample = _sample(text)
    min_spaces = MIN_SPACED_SHARE * _chinese_count(sample)
    is_spaced = (
        sample.count(" ") > min_spaces and len(_SPACE_IN_CHINESE.findall(sample)) > min_spaces
    )

    pairs = list(pairwise(_lines(sample)))
    unfinished = [
        (line, following.gap)
        for line, following in pairs
        if line.length >= MIN_HARD_WRAP_WIDTH
        and not line.text.endswith(_SENTENCE_ENDS)
        and not line.text.isascii()
    ]
    if not unfinished:
        return Layout(is_spaced=is_spaced)
    [(width, _count)] = Counter(line.length for line, _gap in unfinished).most_common(1)
    shortfall = MAX_WRAP_SHORTFALL * width
    full = [(line.text, gap) for line, gap in unfinished if abs(line.length - width) <= shortfall]
    longer_count = sum(_chinese_count(line.text) > width + shortfall for line, _following in pairs)
    min_count = max(
        MIN_WRAPPED_LINES, MIN_WRAPPED_LINE_SHARE * len(pairs), len(unfinished) / 2, longer_count
    )
    if len(full) < min_count or not _are_broken_prose([line for line, _gap in full]):
        return Layout(is_spaced=is_spaced)

    [(wrap_gap, _count)] = Counter(gap for _line, gap in full).most_common(1)
    paragraph_gaps = [following.gap for line, following in pairs if line.length < width - shortfall]
    marks_paragraphs = paragraph_gaps.count(wrap_gap) < len(paragraph_gaps) / 2
    has_long_paragraphs = len(full) > len(paragraph_gaps)
    return Layout(width, wrap_gap, marks_paragraphs, has_long_paragraphs, is_spaced)


def _are_broken_prose(lines: list[str]) -> bool:
    """Return whether lines of one length differ in more than their numbers, and cut some words.

    This is false of a header that each chapter repeats, and of verse, which stops at punctuation.
    """
    wordings = {re.sub(r"\d", "", line) for line in lines}
    return len(wordings) > 1 and any(line[-1].isalpha() for line in lines)


def _chinese_count(text: str) -> int:
    """Return the number of characters outside ASCII."""
    return len(text) - len(text.encode("ascii", "ignore"))


def _sample(text: str) -> str:
    """Return a short text whole, or else evenly spaced stretches of a long one."""
    step = len(text) // LAYOUT_SAMPLE_COUNT
    if step <= LAYOUT_SAMPLE_LENGTH:
        return text
    starts = range(0, len(text), step)
    return "\n".join(text[start : start + LAYOUT_SAMPLE_LENGTH] for start in starts)


def _lines(text: str) -> Iterator[_Line]:
    """Yield the lines of a text that are not blank."""
    previous_offset = -1
    for offset, printed in enumerate(text.split("\n")):
        stripped = printed.strip()
        if stripped:
            length = len(printed.rstrip())
            gap = Gap(blank_lines=offset - previous_offset - 1, indent=length - len(stripped))
            yield _Line(offset, stripped, length, gap, ends_in_space=length < len(printed))
            previous_offset = offset
