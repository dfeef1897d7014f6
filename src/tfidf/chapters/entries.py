"""Classify the entries of an EPUB's table of contents (toc), by their labels and their nesting.

Only the toc is read here. The module `toc` then compares the entries with the text, and makes
sections of them. A "label" in this module is the text of an entry, such as 第一章 借火.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from enum import IntEnum, auto
from itertools import groupby, pairwise
from typing import NamedTuple

from tfidf.chapters import patterns
from tfidf.chapters.heading_lines import (
    MAX_HEADING_LINE_LENGTH,
    Form,
    HeadingLine,
    parse_heading_line,
)
from tfidf.chapters.patterns import Role, parse_volume_number
from tfidf.chapters.section import MATTER_NAME, label_from_title
from tfidf.lazy_regex import lazy_regex
from tfidf.text.numerals import CHAPTER_UNIT, NUMERAL, parse_numeral

# Characters in a preface and the entries under it. With this many or more, those entries are
# chapters that were nested under the preface by mistake.
MAX_PREFACE_WITH_PARTS_LENGTH = 20_000
MAX_NEIGHBOUR_DISTANCE = 2  # numbered entries on each side in which a close number is looked for
CLOSE_NUMBER_DIFFERENCES = {1, 2}  # between two numbers that belong to one sequence
MIN_SERIES_ENTRIES = 3  # two labels such as 借火一 and 借火二 are the halves of one story

# The labels of pages that have no story. Add a new one here, without spaces or punctuation.
_MATTER_LABEL = lazy_regex(
    rf"{MATTER_NAME}|(?:[图圖][书書]|[书書]籍|[制製]作|[录錄]入)(?:信息|資訊)|[注註][释釋]"
    "|cover|copyright|(?:tableof)?contents|titlepage"
)
# The labels of prefaces, afterwords and the like. 再版序 is one, but the title 新秩序 is not.
_ABOUT_THE_BOOK_LABEL = lazy_regex(
    r"\w*(?:(?<![秩程顺順次工])序言?|前言|[后後][记記]|年[表谱譜]|凡例|致[谢謝]|[导導][读讀])"
)
# The "第一章 入学 " of 第一章 入学 第一话 雾, where the smaller unit is the chapter.
_LARGER_UNIT_PREFIX = lazy_regex(rf"^第{NUMERAL}章\s.*?(?=第{NUMERAL}[话話回]\s)")
# A word of the book's own, a number, and perhaps a title: 手记三, or 手记 3 借火.
_WORD_AND_NUMBER = lazy_regex(rf"(?P<word>[^\W\d]{{1,8}}?) ?(?P<number>{NUMERAL})(?!\w)")


class TocLink(NamedTuple):
    """One line of the toc as the EPUB gives it, and the place in the text that it leads to."""

    start: int  # the offset that it leads to
    page_end: int  # the offset at which that page of the EPUB ends
    label: str  # empty for a page of matter that the toc does not list
    depth: int  # how many entries it is nested under


class EntryType(IntEnum):
    """What a toc entry is. Of several entries that lead to one place, the first type here wins."""

    CHAPTER = auto()  # 第一章
    NUMBER = auto()  # 第一节, 1. or （一）: a chapter, unless it is a part of one
    EXTRA = auto()  # 楔子
    TITLE = auto()  # 借火
    VOLUME = auto()  # 第一卷
    MATTER = auto()  # 版权页


_ENTRY_TYPE_BY_ROLE = {
    Role.CHAPTER: EntryType.CHAPTER,
    Role.PART: EntryType.NUMBER,
    Role.PLAIN_NUMBER: EntryType.NUMBER,
    Role.EXTRA: EntryType.EXTRA,
    Role.VOLUME: EntryType.VOLUME,
}


class TocEntry(NamedTuple):
    """A `TocLink` together with what its label says. The examples are for 第二卷 第五章 借火."""

    start: int
    page_end: int
    label: str
    type: EntryType
    depth: int = 0
    volume: int | None = (
        None  # 2, if a neighbour also begins with 第二卷, or that is an entry above
    )
    short_label: str = ""  # the label without such a shared volume: 第五章 借火
    extra_label: str = ""  # the label that its section gets if that is an extra
    number: int | None = None  # 5
    title: str = ""  # 借火

    @property
    def has_chapter_number(self) -> bool:
        """Whether its type is CHAPTER or NUMBER. A volume's number does not count."""
        return self.type in (EntryType.CHAPTER, EntryType.NUMBER)


def read_entries(links: list[TocLink]) -> list[TocEntry]:
    """Return the entries that begin sections, in the order of the text, and one for each offset.

    1. Classify each entry by its label, and by any series of labels that it is in.
    2. Drop the parts of a preface.
    3. Find the numbered entries that are really volumes.
    4. Drop the parts of a chapter.
    5. Give each entry the number of the volume that it is listed in.
    6. Check each number against those around it in the text.
    7. Where several entries lead to one offset, keep one.
    """
    entries = _with_series_numbered(list(_parse_links(links)))
    entries = _without_preface_parts(entries)
    entries = list(_with_volumes_marked(entries))
    entries = list(_without_chapter_parts(entries))
    entries = list(_with_volume_numbers(entries))
    entries.sort(key=lambda entry: entry.start)
    entries = list(_with_numbers_checked(entries))
    by_offset = groupby(entries, key=lambda entry: entry.start)
    return [_preferred_entry(list(same_offset)) for _offset, same_offset in by_offset]


def chapter_number(label: str) -> int | None:
    """Return the number in a toc label, or None. It is 5 for 第二卷 第五章, and 2 for 第二卷."""
    heading = _parse_label(label)
    return heading.number if heading else None


def _parse_links(links: list[TocLink]) -> Iterator[TocEntry]:
    """Yield an entry for each link.

    Several labels in a row may begin with one volume's number and title. Those words are removed
    before the labels are classified.
    """
    for first_word, group in groupby(links, key=_first_word):
        similar_links = list(group)
        words_by_link = [link.label.split() for link in similar_links]
        volume = parse_volume_number(first_word) if len(similar_links) > 1 else None
        prefix_length = 0 if volume is None else _count_shared_words(words_by_link)
        for link, words in zip(similar_links, words_by_link, strict=True):
            short_label = " ".join(words[prefix_length:] or words)
            yield _classify_link(link, short_label, volume)


def _first_word(link: TocLink) -> str:
    """Return a link's label up to the first space, or "" if the label is blank."""
    words = link.label.split()
    return words[0] if words else ""


def _count_shared_words(words_by_label: list[list[str]]) -> int:
    """Return how many words at the start of all these labels name their volume.

    This is 2 for 第一卷 风起 序章 and 第一卷 风起 后记. It is 1 for 第一卷 第一章 上 and
    第一卷 第一章 下, because the count stops at a chapter's number. A label's last word is never
    counted, and labels of one word are ignored.
    """
    leading_words = [words[:-1] for words in words_by_label if len(words) > 1]
    shared_count = 0
    for column in zip(*leading_words, strict=False):
        if len(set(column)) > 1:
            break
        if shared_count > 0 and re.fullmatch(f"第.+{CHAPTER_UNIT}", column[0]):
            break
        shared_count += 1
    return shared_count


def _classify_link(link: TocLink, short_label: str, volume: int | None) -> TocEntry:
    """Return a link's entry, with the type, number and title that its short label gives."""
    tidy_label = patterns.clean_title(short_label)
    entry = TocEntry(
        start=link.start,
        page_end=link.page_end,
        label=link.label,
        type=EntryType.TITLE,
        depth=link.depth,
        volume=volume,
        short_label=tidy_label,
        extra_label=label_from_title(short_label),
        title=tidy_label,
    )
    if not link.label or _MATTER_LABEL.fullmatch(re.sub(r"\W", "", tidy_label)):
        return entry._replace(type=EntryType.MATTER)
    if heading := _parse_label(tidy_label):
        entry_type = (
            EntryType.VOLUME if heading.style == "篇" else _ENTRY_TYPE_BY_ROLE[heading.role]
        )
        if entry_type is EntryType.EXTRA:
            entry = entry._replace(extra_label=label_from_title(heading.style))
        title = heading.title.lstrip("/／")
        return entry._replace(type=entry_type, number=heading.number, title=title)
    if _ABOUT_THE_BOOK_LABEL.fullmatch(entry.extra_label):
        return entry._replace(type=EntryType.EXTRA)
    return entry


def _parse_label(label: str) -> HeadingLine | None:
    """Return a label parsed as a heading, or None if it has no number or word of a heading.

    Where it can be parsed in several ways, a volume is the last choice: 第二卷 第五章 is a chapter.
    Next, what comes earliest in the label wins: 番外 第一章 is an extra. In a tie, a bare number
    loses.
    """
    label = _LARGER_UNIT_PREFIX.sub("", label)
    headings = filter(
        _has_acceptable_prefix, parse_heading_line(label[: MAX_HEADING_LINE_LENGTH - 1], 0)
    )

    def preference(heading: HeadingLine) -> tuple[bool, int, bool]:
        """Return a sort key: non-volumes first, then short prefixes, then no bare number."""
        return heading.role is Role.VOLUME, len(heading.prefix), heading.role is Role.PLAIN_NUMBER

    return min(headings, key=preference, default=None)


def _has_acceptable_prefix(heading: HeadingLine) -> bool:
    """Return whether the text before a label's number still lets the label be a heading.

    This is true of 第一章借火 and 正文 1. It is false of 谈谈第一章, which reads as prose, and of
    新人 1, where a bare number follows other words. It is always false of a damaged heading.
    """
    if heading.role not in _ENTRY_TYPE_BY_ROLE:
        return False
    words_before = re.sub(r"\W|正文", "", heading.prefix)
    if not words_before:
        return True
    return heading.form > Form.PROSE and heading.role is not Role.PLAIN_NUMBER


def _with_series_numbered(entries: list[TocEntry]) -> list[TocEntry]:
    """Return the entries, with numbers for the titles that count up under one word.

    手记一, 手记二 and 手记三 are numbered if they are most of the book's entries. Among many other
    titles they are only the parts of one story, and stay titles.
    """
    numbers_by_word: defaultdict[str, dict[int, int]] = defaultdict(dict)  # each by entry's index
    for index, entry in enumerate(entries):
        match = _WORD_AND_NUMBER.match(entry.short_label)
        if match and entry.type is EntryType.TITLE:
            numbers_by_word[match["word"]][index] = parse_numeral(match["number"]) or 0
    numbers = max(numbers_by_word.values(), key=len, default={})
    story_count = sum(
        entry.has_chapter_number or entry.type is EntryType.TITLE for entry in entries
    )
    step_count = sum(later == earlier + 1 for earlier, later in pairwise(numbers.values()))
    if len(numbers) < MIN_SERIES_ENTRIES or step_count <= (story_count - 1) / 2:
        return entries
    return [
        entry._replace(type=EntryType.NUMBER, number=numbers[index]) if index in numbers else entry
        for index, entry in enumerate(entries)
    ]


def _without_preface_parts(entries: list[TocEntry]) -> list[TocEntry]:
    """Return the entries, without those that are nested under a short preface or afterword.

    They stay if they are long, or if they run to the end of the toc.
    """
    part_indexes: set[int] = set()
    for index, entry in enumerate(entries):
        if entry.type is EntryType.EXTRA and _ABOUT_THE_BOOK_LABEL.fullmatch(entry.extra_label):
            later_indexes = range(index + 1, len(entries))
            next_outside = next((i for i in later_indexes if entries[i].depth <= entry.depth), None)
            if next_outside is None:
                continue
            length = entries[next_outside].start - entry.start
            if 0 < length < MAX_PREFACE_WITH_PARTS_LENGTH:
                part_indexes.update(range(index + 1, next_outside))
    return [entry for index, entry in enumerate(entries) if index not in part_indexes]


def _with_volumes_marked(entries: list[TocEntry]) -> Iterator[TocEntry]:
    """Yield the entries, with a numbered one changed to a volume if chapters are nested under it.

    A NUMBER entry with numbered entries under it is always a volume. A CHAPTER entry with them is
    a volume only in a toc where `_has_continuous_parts` is true.
    """
    parent_indexes = {
        index
        for index, (entry, following) in enumerate(pairwise(entries))
        if following.depth > entry.depth
        and entry.has_chapter_number
        and following.has_chapter_number
    }
    parts_are_chapters = _has_continuous_parts(entries, parent_indexes)
    for index, entry in enumerate(entries):
        if index in parent_indexes and (parts_are_chapters or entry.type is EntryType.NUMBER):
            yield entry._replace(type=EntryType.VOLUME)
        else:
            yield entry


def _has_continuous_parts(entries: list[TocEntry], parent_indexes: set[int]) -> bool:
    """Return whether the first part under any parent continues the numbers of the parts before it.

    This is true if 第一章 ends with 第二节 and 第二章 begins with 第三节. It is false if 第二章
    begins with 第一节 or 第二节.
    """
    previous_number = None
    for index, entry in enumerate(entries):
        if entry.type is not EntryType.NUMBER:
            continue
        number = entry.number or 0
        is_first_part = index - 1 in parent_indexes
        if is_first_part and number > 2 and previous_number == number - 1:
            return True
        previous_number = number
    return False


def _without_chapter_parts(entries: list[TocEntry]) -> Iterator[TocEntry]:
    """Yield the entries that are not parts of a chapter.

    A part is nested under its chapter. In a flat toc, it is one of the NUMBER entries that follow
    a CHAPTER entry and begin with 1, as 第一节 and 第二节 follow 第一章. A CHAPTER entry is never a
    part, nor is a page with no label.
    """
    chapter = None  # the last entry that was yielded, if that has a chapter number
    in_flat_parts = False
    for entry in entries:
        if chapter is not None and entry.type is not EntryType.CHAPTER and entry.label:
            is_number_beside_chapter = (
                entry.type is EntryType.NUMBER
                and chapter.type is EntryType.CHAPTER
                and entry.volume == chapter.volume
                and entry.depth == chapter.depth
            )
            in_flat_parts = is_number_beside_chapter and (in_flat_parts or entry.number == 1)
            if in_flat_parts or entry.depth > chapter.depth:
                continue
        chapter = entry if entry.has_chapter_number else None
        in_flat_parts = False
        yield entry


def _with_volume_numbers(entries: list[TocEntry]) -> Iterator[TocEntry]:
    """Yield the entries, with the number of the last entry such as 第二卷 as their volume.

    The text need not print that volume: its entry may lead straight to its first chapter.
    """
    volume = None
    for entry in entries:
        if entry.type is EntryType.VOLUME:
            volume = parse_volume_number(entry.label) or volume
        yield entry._replace(volume=entry.volume or volume)


def _with_numbers_checked(entries: list[TocEntry]) -> Iterator[TocEntry]:
    """Yield the entries, with two kinds of mistake corrected from the numbers around them.

    A NUMBER entry with no close number near it becomes a title, as 1984 does. A lone title between
    two numbers that leave room for just one gets that number, as 弟贰张 does between 第一章 and
    第三章.
    """
    numbers = [entry.number or 0 for entry in entries if entry.has_chapter_number]
    position = 0  # in `numbers`: that of this entry, or else of the next entry that has one
    for index, entry in enumerate(entries):
        if entry.has_chapter_number:
            if entry.type is EntryType.NUMBER and not _has_close_neighbour(numbers, position):
                entry = entry._replace(type=EntryType.TITLE, number=None, title=entry.short_label)
            position += 1
        elif entry.type is EntryType.TITLE and 0 < index < len(entries) - 1:
            previous = entries[index - 1]
            following = entries[index + 1]
            is_between_numbers = previous.has_chapter_number and following.has_chapter_number
            if is_between_numbers and numbers[position] - numbers[position - 1] == 2:
                entry = entry._replace(type=previous.type, number=numbers[position] - 1)
        yield entry


def _has_close_neighbour(numbers: list[int], position: int) -> bool:
    """Return whether a number near `position` in the list differs by 1 or 2 from the one there."""
    first = max(position - MAX_NEIGHBOUR_DISTANCE, 0)
    nearby = numbers[first : position + MAX_NEIGHBOUR_DISTANCE + 1]
    return any(abs(number - numbers[position]) in CLOSE_NUMBER_DIFFERENCES for number in nearby)


def _preferred_entry(entries: list[TocEntry]) -> TocEntry:
    """Return the entry to keep, of several that lead to one offset.

    The first `EntryType` wins, then the lowest number, and then the entry that is listed last.
    """
    return min(reversed(entries), key=lambda entry: (entry.type, entry.number or 0))
