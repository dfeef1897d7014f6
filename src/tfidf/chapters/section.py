"""Define `Section`, the unit that a book is split into, and give each section a unique label.

There are three kinds of section:

- A chapter has a number. Its label is 72, or v2.5 in a book whose numbers restart.
- An extra is counted as a chapter is, but has no number. Its label is a word, such as 楔子.
- Matter, as in "front matter", is known to be no story and is not counted. Its label is m1, m2...

The label is what the user types after --chapter.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from string import ascii_lowercase
from typing import Literal, NamedTuple

SectionKind = Literal["chapter", "extra", "matter"]

# The labels of extras that have no heading.
WHOLE_TEXT_LABEL = "全文"  # a text in which no heading was found
OPENING_LABEL = "开篇"  # story before the first heading
UNTITLED_LABEL = "无题"  # story with no heading later in the book

MAX_LABEL_LENGTH = 12  # characters of a title that are kept in an extra's label

# Regexes for the words that head an extra, in both scripts. Add a new word to OPENING_WORDS if it
# comes before the chapters, to CLOSING_WORDS if it comes after them, and else to EXTRA_WORDS.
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
# A regex for a title or a file name that marks matter, such as 目录, 内容简介 or README.
MATTER_NAME = (
    r"(?i)\w{0,2}(?:目[录錄次]|[简簡]介|提要|[说說]明|版[权權]\w*)|封面|扉[页頁]|[书書]名[页頁]"
    "|readme|licen[cs]e"
)


class Section(NamedTuple):
    """A stretch of the text. A book's sections cover all of it, and are listed in reading order.

    That is the order of the text, unless the text has its newest chapters first.
    The five offsets, from `start` to `end`, count characters of the whole text and never decrease.
    """

    label: str
    kind: SectionKind
    number: int | None  # a chapter's number; None for the other kinds
    title: str
    start: int  # where the heading begins
    title_start: int  # where the title begins, after a number such as 第一章
    body_start: int  # where the heading ends
    story_start: int  # past any second printing of the heading, or of another chapter
    end: int
    line: int = 1  # the line of its file that has its first visible character
    characters: int = 0  # the length of the body, without white space
    volume: int | None = None  # the volume that a chapter is in
    base_label: str = ""  # an extra's label without the letter that makes it unique: 番外 for 番外b
    repeats: int | None = None  # the `start` of another chapter whose text is under this heading

    @property
    def is_counted(self) -> bool:
        """Whether this is a chapter or an extra, and so one of the N documents of tf-idf."""
        return self.kind != "matter"

    @property
    def volume_prefix(self) -> str:
        """The volume part of the label: v2 for v2.5. It is empty if the numbers do not restart."""
        return self.label.rpartition(".")[0]

    def shifted(self, offset: int) -> "Section":
        """Return a copy with `offset` added to each of its five offsets."""
        return self._replace(
            start=self.start + offset,
            title_start=self.title_start + offset,
            body_start=self.body_start + offset,
            story_start=self.story_start + offset,
            end=self.end + offset,
        )


def unheaded_section(start: int, kind: SectionKind, label: str = "") -> Section:
    """Return a section with no heading. Its end is not yet known, so every offset is `start`."""
    return Section(
        label=label,
        kind=kind,
        number=None,
        title="",
        start=start,
        title_start=start,
        body_start=start,
        story_start=start,
        end=start,
    )


def median_length(sections: Iterable[Section]) -> int:
    """Return the median length of the sections that are not empty, or 0 if there are none."""
    sizes = sorted(section.characters for section in sections if section.characters)
    return sizes[len(sizes) // 2] if sizes else 0


def label_from_title(title: str) -> str:
    """Return the label for an extra with this title, or 无题 if it has no letters or digits.

    The label has no spaces or punctuation, so that it can be typed in a list or a range.
    """
    return re.sub(r"[\W_]", "", title)[:MAX_LABEL_LENGTH] or UNTITLED_LABEL


def label_sections(sections: Sequence[Section]) -> list[Section]:
    """Return the sections with their final labels, and with a volume only on the chapters.

    Chapters are labelled 72 or v2.5, and matter m1, m2 and so on. An extra keeps its label. Labels
    that repeat then get letters, as in 5a and 5b. The label that a section had goes into `word`.
    """
    chapter_labels = _chapter_labels([s for s in sections if s.number is not None])
    matter_numbers = count(1)
    labels: list[str] = []
    volumes: list[int | None] = []
    for section in sections:
        volume = None
        if section.kind == "chapter":
            label, volume = next(chapter_labels)
        elif section.kind == "extra":
            label = section.label
        else:
            label = f"m{next(matter_numbers)}"
        labels.append(label)
        volumes.append(volume)
    return [
        section._replace(label=label, volume=volume, base_label=section.label)
        for section, label, volume in zip(sections, _unique_labels(labels), volumes, strict=True)
    ]


def _chapter_labels(chapters: list[Section]) -> Iterator[tuple[str, int | None]]:
    """Yield each chapter's label, which may not be unique yet, and its volume.

    The label includes the volume only if the numbering restarts. The printed volumes are used then
    if they tell the runs of numbers apart. Otherwise each run counts as a volume.
    """
    runs = list(run_numbers(chapters))
    if not runs or runs[-1] == 1:
        for chapter in chapters:
            yield str(chapter.number), chapter.volume
        return
    printed_volumes = [chapter.volume for chapter in chapters]
    volume_run_pairs = set(zip(printed_volumes, runs, strict=True))
    no_restart_inside_a_volume = len(volume_run_pairs) == len(set(printed_volumes))
    use_printed_volumes = None not in printed_volumes and no_restart_inside_a_volume
    volumes = printed_volumes if use_printed_volumes else runs
    for chapter, volume in zip(chapters, volumes, strict=True):
        yield f"v{volume}.{chapter.number}", volume


def run_numbers(chapters: list[Section]) -> Iterator[int]:
    """Yield for each chapter which run of numbers it is in: 1 until they first restart, then 2...

    A run begins where the number does not rise, if the printed volume changes there too or if
    `_is_restart` is true.
    """
    numbers = [chapter.number or 0 for chapter in chapters]
    run = 1
    for index, chapter in enumerate(chapters):
        if index > 0 and numbers[index] <= numbers[index - 1]:
            in_new_volume = chapter.volume != chapters[index - 1].volume
            if in_new_volume or _is_restart(numbers, index):
                run += 1
        yield run


def _is_restart(numbers: list[int], index: int) -> bool:
    """Return whether the numbering begins again at `index`, where the number does not rise.

    This is true of the 1 in 9, 1, 2. It is also true of the 2 in 9, 2, 3, 4, 5, where a volume
    lacks its first heading. It is false of the 1 in 9, 1, 11, which is a misprint.
    """
    previous = numbers[index - 1]
    falls_to_the_start = numbers[index] <= 1 and previous > 1
    stays_low = index == len(numbers) - 1 or numbers[index + 1] <= previous
    lacks_chapter_one = numbers[index : index + 4] == [2, 3, 4, 5] and previous > 5
    return (falls_to_the_start and stays_low) or lacks_chapter_one


def _unique_labels(labels: Sequence[str]) -> Iterator[str]:
    """Yield the labels, with letters added to those that repeat: 4, 5, 5 becomes 4, 5a, 5b.

    A letter is skipped if it would give a label that is in `labels` already.
    """
    occurrences = Counter(labels)
    suffixes_used: Counter[str] = Counter()
    for label in labels:
        unique_label = label
        if occurrences[label] > 1:
            while unique_label in occurrences:
                suffixes_used[label] += 1
                unique_label = label + _letter_suffix(suffixes_used[label])
        yield unique_label


def _letter_suffix(position: int) -> str:
    """Return the suffix at a position, counted from 1, in the series a, b, ... z, aa, ab, ..."""
    if position == 0:
        return ""
    leading, last = divmod(position - 1, len(ascii_lowercase))
    return _letter_suffix(leading) + ascii_lowercase[last]
