"""A book is a list of sections."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

Kind = Literal["chapter", "extra", "matter"]

WHOLE_TEXT, OPENING, UNTITLED = "全文", "开篇", "无题"  # the labels of text without a heading
LONGEST_LABEL = 12
OPENING_WORDS = (
    "楔子|序[章幕曲言]?|(?:[自代原]|[译譯作编編]者?|中?[译譯]本|推[荐薦]|[再初新]版)序言?|(?:[译譯编編]者)?前言|[导導][读讀]"
    "|引[子言]|前[传傳]|[开開][篇端]|(?i:prologue)"
)
CLOSING_WORDS = (
    "尾[声聲]|最?[终終]章|大[结結]局|(?:[译譯作]者?|[再初新]版)?[后後][记記]|跋|(?i:epilogue)"
)
EXTRA_WORDS = (
    f"{OPENING_WORDS}|{CLOSING_WORDS}"
    "|[间間]章|幕[间間]|番外篇?|特[别別]篇|外[传傳]|[请請]假[条條]|附[录錄][A-H]?"
)
MATTER_NAME = (
    r"(?i)\w{0,2}(?:目[录錄次]|[简簡]介|提要|[说說]明|版[权權]\w*)|封面|扉[页頁]|[书書]名[页頁]"
    "|readme|licen[cs]e"
)


class Section(NamedTuple):
    """A stretch of the text. Sections follow each other with nothing between them.

    The five offsets count characters of the whole text, and never decrease.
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
    line: int = 1  # of its file, where its first visible character is
    characters: int = 0  # in the body, white space aside
    volume: int | None = None  # of a chapter
    word: str = ""  # of an extra: its label, less any letter that makes that unique

    @property
    def counted(self) -> bool:
        """Whether this is one of the N documents."""
        return self.kind != "matter"

    @property
    def series(self) -> str:
        """The v2 of v2.5; empty if the book's numbers do not restart."""
        return self.label.rpartition(".")[0]

    def moved(self, offset: int) -> "Section":
        """The same section with this many more characters before it."""
        return self._replace(
            start=self.start + offset,
            title_start=self.title_start + offset,
            body_start=self.body_start + offset,
            story_start=self.story_start + offset,
            end=self.end + offset,
        )


def usual_size(sections: Iterable[Section]) -> int:
    """The median number of characters in those that have any."""
    sizes = sorted(section.characters for section in sections if section.characters)
    return sizes[len(sizes) // 2] if sizes else 0


def unheaded(start: int, kind: Kind, label: str = "") -> Section:
    """A section without a heading, whose end is not yet known."""
    return Section(label, kind, None, "", start, start, start, start, start)


def label_from(title: str) -> str:
    """An extra's label. It has no punctuation, so it can stand in a list or a range."""
    return re.sub(r"[\W_]", "", title)[:LONGEST_LABEL] or UNTITLED
