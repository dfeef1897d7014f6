"""What reading produces: a book as a list of sections."""

from typing import Literal, NamedTuple

Kind = Literal["chapter", "extra", "matter"]

WHOLE_TEXT = "全文"
OPENING_WORDS = "楔子|序章|序幕|序曲|序言|自序|代序|序|引子|引言|前言|prologue"
INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"


class Section(NamedTuple):
    """A stretch of one file. Sections follow each other with nothing between them.

    The five offsets count characters of the decoded file, and never decrease.
    """

    label: str
    kind: Kind
    number: int | None
    title: str
    start: int  # of the heading
    title_start: int
    body_start: int
    story_start: int  # past a second printing of the heading, if there is one
    end: int
    line: int = 1
    characters: int = 0  # in the body, white space aside
    file: int = 0  # which one, in a folder

    @property
    def counted(self) -> bool:
        """Whether this is one of the N documents."""
        return self.kind != "matter"


def unheaded(start: int, kind: Kind, label: str = "") -> Section:
    """A section without a heading, whose end is not yet known."""
    return Section(label, kind, None, "", start, start, start, start, start)


def squeeze(text: str) -> str:
    """The text without its white space."""
    return "".join(text.split())
