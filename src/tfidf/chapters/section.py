"""A book is a list of sections."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from string import ascii_lowercase
from typing import Literal, NamedTuple

# A book is a list of sections.

SectionKind = Literal["chapter", "extra", "matter"]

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
    kind: SectionKind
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


def section_at(start: int, kind: SectionKind, label: str = "") -> Section:
    """A section without a heading, whose end is not yet known."""
    return Section(label, kind, None, "", start, start, start, start, start)


def label_from(title: str) -> str:
    """An extra's label. It has no punctuation, so it can stand in a list or a range."""
    return re.sub(r"[\W_]", "", title)[:LONGEST_LABEL] or UNTITLED


# Give each section the unique label that --chapter knows it by.


def label_sections(sections: Sequence[Section]) -> list[Section]:
    """Label chapters 72 or v2.5 and matter m1; extras have their word. Repeats get a, b, c."""
    chapters = [(s.number, s.volume) for s in sections if s.number is not None]
    names: dict[SectionKind, Iterator[tuple[str, int | None]]] = {
        "chapter": _chapter_names([number for number, _ in chapters], [v for _, v in chapters]),
        "extra": ((section.label, None) for section in sections if section.kind == "extra"),
        "matter": ((f"m{n}", None) for n in count(1)),
    }
    stems, volumes = zip(*(next(names[section.kind]) for section in sections), strict=True)
    return [
        section._replace(label=label, volume=volume, word=section.label)
        for section, label, volume in zip(sections, _unique(stems), volumes, strict=True)
    ]


def _chapter_names(
    numbers: list[int], printed: list[int | None]
) -> Iterator[tuple[str, int | None]]:
    """Each chapter's label and volume: the printed one, unless that fails to tell runs apart."""
    runs = list(_runs(numbers, printed))
    if not runs or runs[-1] == 1:
        return zip(map(str, numbers), printed, strict=True)
    trusted = None not in printed and len(set(zip(printed, runs, strict=True))) == len(set(printed))
    volumes = printed if trusted else runs
    return zip(map("v{}.{}".format, volumes, numbers), volumes, strict=True)


def _runs(numbers: list[int], volumes: list[int | None]) -> Iterator[int]:
    """Count the times that numbering starts again: 9, 1, 2 does, and the slip 9, 1, 11 does not."""
    run = 1
    for index, number in enumerate(numbers):
        if index and number <= (before := numbers[index - 1]):
            carries_on = max(numbers[index + 1 : index + 2], default=0) <= before
            lacks_its_first = numbers[index : index + 4] == [2, 3, 4, 5] and before > 5
            again = (number <= 1 < before and carries_on) or lacks_its_first
            run += volumes[index] != volumes[index - 1] or again
        yield run


def _unique(stems: Sequence[str]) -> Iterator[str]:
    uses = Counter(stems)
    given: Counter[str] = Counter()
    for stem in stems:
        label = stem
        while uses[stem] > 1 and label in uses:
            given[stem] += 1
            label = stem + _suffix(given[stem])
        yield label


def _suffix(n: int) -> str:
    """a, b, … z, aa, ab, …"""
    return _suffix((n - 1) // 26) + ascii_lowercase[(n - 1) % 26] if n else ""
