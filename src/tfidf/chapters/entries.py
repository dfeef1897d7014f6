"""Read the entries of a table of contents: what each one is, by its words and its place."""

import re
from collections.abc import Iterator
from enum import IntEnum, auto
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from tfidf.chapters import patterns
from tfidf.chapters.heading_lines import WINDOW, Form, HeadingLine, read_line
from tfidf.chapters.patterns import Role, volume_in
from tfidf.chapters.section import MATTER_NAME, label_from
from tfidf.text.numerals import CHAPTER_UNIT, NUMERAL

LONGEST_PREFACE = 20_000  # characters

_MATTER = re.compile(
    rf"{MATTER_NAME}|(?:[图圖][书書]|[书書]籍|[制製]作|[录錄]入)(?:信息|資訊)|[注註][释釋]"
    "|cover|copyright|(?:tableof)?contents|titlepage"
)
_ABOUT_THE_BOOK = re.compile(
    r"\w*(?:(?<![秩程顺順次工])序言?|前言|[后後][记記]|年[表谱譜]|凡例|致[谢謝]|[导導][读讀])"
)


class TocLink(NamedTuple):
    """A line of the contents, and where in the text it leads. With no label, a page of matter."""

    start: int
    page_end: int
    label: str
    depth: int


class Rank(IntEnum):
    """What an entry is. Of several that lead to one place, the first of these is taken."""

    CHAPTER = auto()  # 第一章
    NUMBER = auto()  # 第一节, 1. or （一）
    EXTRA = auto()  # 楔子
    TITLE = auto()  # 借火
    VOLUME = auto()  # 第一卷
    MATTER = auto()  # 版权页


_RANKS = {
    Role.CHAPTER: Rank.CHAPTER,
    Role.PART: Rank.NUMBER,
    Role.PLAIN: Rank.NUMBER,
    Role.EXTRA: Rank.EXTRA,
    Role.VOLUME: Rank.VOLUME,
}


class TocEntry(NamedTuple):
    start: int
    page_end: int
    label: str
    rank: Rank
    depth: int = 0
    volume: int | None = None  # that the label begins with
    name: str = ""  # the label less that volume
    word: str = ""  # its label as an extra
    number: int | None = None
    title: str = ""


def read_entries(contents: list[TocLink]) -> list[TocEntry]:
    """Those that begin sections, one to a place, in the order of the text."""
    outer = _outside_chapters(_with_volumes(_outside_prefaces(list(_read_all(contents)))))
    entries = _with_numbers_checked(sorted(outer, key=lambda entry: entry.start))
    places = (list(same) for _, same in groupby(entries, key=lambda entry: entry.start))
    return [
        min(reversed(same), key=lambda entry: (entry.rank, entry.number or 0)) for same in places
    ]


def chapter_number(label: str) -> int | None:
    return reading.number if (reading := _reading(label)) else None


def _read_all(contents: list[TocLink]) -> Iterator[TocEntry]:
    """The labels of a volume may all begin with its number and its title, which are set aside."""
    for _, group in groupby(contents, key=lambda listed: listed.label.split()[:1]):
        run = list(group)
        words = [listed.label.split() for listed in run]
        volume = volume_in(words[0][0]) if words[0] and len(run) > 1 else None
        skip = 0 if volume is None else _shared_words(words)
        for listed, own in zip(run, words, strict=True):
            yield _entry(listed, " ".join(own[skip:] or own), volume)


def _shared_words(labels: list[list[str]]) -> int:
    """How many open them all: 2 for 第一卷 风起 序章 and 第一卷 风起 后记. 第一章 is never one."""
    columns = zip(*(words[:-1] for words in labels if words[1:]), strict=False)
    shared = [words[0] for words in takewhile(lambda words: len(set(words)) == 1, columns)]
    chapters = (
        n for n, word in enumerate(shared) if n and re.fullmatch(f"第.+{CHAPTER_UNIT}", word)
    )
    return next(chapters, len(shared))


def _entry(listed: TocLink, name: str, volume: int | None) -> TocEntry:
    start, page_end, label, depth = listed
    word, name = label_from(name), patterns.tidy(name)
    entry = TocEntry(start, page_end, label, Rank.TITLE, depth, volume, name, word, None, name)
    if not label or _MATTER.fullmatch(re.sub(r"\W", "", name)):
        return entry._replace(rank=Rank.MATTER)
    if reading := _reading(name):
        rank = Rank.VOLUME if reading.style == "篇" else _RANKS[reading.role]
        word = label_from(reading.style) if rank is Rank.EXTRA else word
        return entry._replace(
            rank=rank, word=word, number=reading.number, title=reading.title.lstrip("/／")
        )
    return entry._replace(rank=Rank.EXTRA) if _ABOUT_THE_BOOK.fullmatch(word) else entry


def _reading(label: str) -> HeadingLine | None:
    """The earliest in the label, but any rather than a volume: 番外 第一章 is an extra."""
    label = re.sub(rf"^第{NUMERAL}章\s.*?(?=第{NUMERAL}[话話回]\s)", "", label)  # the smaller unit
    readings = [reading for reading in read_line(label[: WINDOW - 1], 0) if _is_label(reading)]
    readings.sort(key=lambda r: (r.role is Role.VOLUME, len(r.prefix), r.role is Role.PLAIN))
    return readings[0] if readings else None


def _is_label(reading: HeadingLine) -> bool:
    """Accepts 第一章借火 and 正文 1; rejects 谈谈第一章 and 新人 1."""
    words = re.sub(r"\W|正文", "", reading.prefix)
    return reading.role in _RANKS and (
        not words or (reading.form > Form.PROSE and reading.role is not Role.PLAIN)
    )


def _outside_prefaces(entries: list[TocEntry]) -> list[TocEntry]:
    """Leave out a preface's own parts. Long ones are chapters, put under it by a slip."""
    parts: set[int] = set()
    for at, entry in enumerate(entries):
        if entry.rank is Rank.EXTRA and _ABOUT_THE_BOOK.fullmatch(entry.word):
            later = range(at + 1, len(entries))
            end = next((n for n in later if entries[n].depth <= entry.depth), at)
            if 0 < entries[end].start - entry.start < LONGEST_PREFACE:
                parts.update(range(at + 1, end))
    return [entry for at, entry in enumerate(entries) if at not in parts]


def _with_volumes(entries: list[TocEntry]) -> Iterator[TocEntry]:
    """A number above numbers is a volume. So is a 章, if its parts count on from the last."""
    above = {
        at
        for at, (entry, after) in enumerate(pairwise(entries))
        if after.depth > entry.depth and max(entry.rank, after.rank) <= Rank.NUMBER
    }
    numbers = (
        (at, entry.number or 0) for at, entry in enumerate(entries) if entry.rank is Rank.NUMBER
    )
    counts_on = any(at - 1 in above and b == a + 1 > 2 for (_, a), (at, b) in pairwise(numbers))
    for at, entry in enumerate(entries):
        holds = at in above and (counts_on or entry.rank is Rank.NUMBER)
        yield entry._replace(rank=Rank.VOLUME) if holds else entry


def _outside_chapters(entries: Iterator[TocEntry]) -> Iterator[TocEntry]:
    """Leave out a chapter's own parts: those under it, and a 第一节 that follows its 第一章."""
    chapter, in_parts = None, False
    for entry in entries:
        if chapter and entry.rank is not Rank.CHAPTER and entry.label:
            beside = (
                chapter.rank is Rank.CHAPTER
                and entry.volume == chapter.volume
                and entry.depth == chapter.depth
            )
            in_parts = beside and entry.rank is Rank.NUMBER and (in_parts or entry.number == 1)
            if in_parts or entry.depth > chapter.depth:
                continue
        chapter, in_parts = entry if entry.rank <= Rank.NUMBER else None, False
        yield entry


def _with_numbers_checked(entries: list[TocEntry]) -> Iterator[TocEntry]:
    """A number with no neighbour is a title, as 1984 is. A title in a gap of one is a chapter."""
    numbered = [entry.number or 0 for entry in entries if entry.rank <= Rank.NUMBER]
    at = 0
    for index, entry in enumerate(entries):
        if entry.rank <= Rank.NUMBER:
            near = {abs(n - numbered[at]) for n in numbered[max(at - 2, 0) : at + 3]}
            if entry.rank is Rank.NUMBER and near.isdisjoint({1, 2}):
                entry = entry._replace(rank=Rank.TITLE, number=None, title=entry.name)
            at += 1
        elif entry.rank is Rank.TITLE and 0 < index < len(entries) - 1:
            before, after = entries[index - 1], entries[index + 1]
            if max(before.rank, after.rank) <= Rank.NUMBER and numbered[at] - numbered[at - 1] == 2:
                entry = entry._replace(rank=before.rank, number=numbered[at] - 1)
        yield entry
