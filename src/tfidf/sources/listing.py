"""Say which files a path stands for, and whether they are one book or a library."""

import os
import re
from collections import Counter
from itertools import pairwise
from pathlib import Path
from typing import Literal, NamedTuple

from tfidf.chapters.section import EXTRA_WORDS, OPENING_WORDS
from tfidf.messages import TfidfError, _
from tfidf.sources.files import File, book_name, books_in, check_size, folders_in
from tfidf.text.numerals import CHAPTER_UNIT, NUMERAL, THIRDS, parse_numeral

# Say which files a path stands for, and whether they are one book or a library.


def library_books(path: Path) -> list[Path]:
    """The books in a folder of books, in order. There are none if the path is one book."""
    if not path.is_dir():
        return []
    books = books_in(path)
    if all(map(_is_text, books)) and counts_up(_parts(path)):
        return []
    folders = [folder for folder in folders_in(path) if books_in(folder)]
    if books:  # beside these, a folder is a book only if it holds numbered chapters
        folders = [folder for folder in folders if counts_up(_parts(folder))]
    return sorted(books + folders, key=natural_order)


def book_files(path: Path | None) -> list[File]:
    """The files of one book, in order. No path means standard input."""
    if path is None or not path.is_dir():
        return [File.open(path) if path else File.standard_input()]
    if not (paths := _in_order(path)):
        raise TfidfError(_("{path} holds no .txt, .md or .epub files.", path=path))
    check_size(sum(file.stat().st_size for file in paths), str(path))
    return [File.open(file) for file in paths]


def unread_folders(path: Path, files: list[File]) -> list[Path]:
    """The subfolders that hold text, but none of these files."""
    unread = [folder for folder in folders_in(path) if books_in(folder)] if path.is_dir() else []
    return [f for f in unread if not any(file.name.startswith(f"{f}{os.sep}") for file in files)]


def _in_order(path: Path) -> list[Path]:
    parts = in_reading_order(_parts(path))
    return [file for part in parts for file in (_in_order(part) if part.is_dir() else [part])]


def _parts(path: Path) -> list[Path]:
    return [*filter(_is_text, books_in(path)), *filter(_is_volume, folders_in(path))]


def _is_text(file: Path) -> bool:
    return file.suffix.lower() != ".epub"


def _is_volume(folder: Path) -> bool:
    """Accepts 第二卷 风起, 02 and 番外; rejects notes, and a link, which may be a loop."""
    named = read_name(folder).number is not None or re.fullmatch(f"正文|{EXTRA_WORDS}", folder.name)
    return bool(named) and not folder.is_symlink()


# Tell a folder of chapters from a library of books, by the names of its files.

COUNTING_SHARE = 0.55  # the rest may be 楔子, 后记 or a read-me
WIDEST_STEP = 100  # typically, between the chapters that someone picked from a book

_SEVERAL = re.compile(
    rf"{NUMERAL}\s*[-—~～至到]\s*第?{NUMERAL}|第\s*{NUMERAL}\s*[卷部册冊集]|卷{NUMERAL}|^[上中下][卷部册冊]?$"
)
_NUMBERED = [
    rf"(?P<series>.*?)第\s*(?P<number>{NUMERAL})\s*{CHAPTER_UNIT}(?P<title>.*)",
    r"(?P<series>\D*)(?P<number>\d{1,9})[回章]?(?P<title>.*)",
    rf"(?P<series>卷?|.*第)(?P<number>{NUMERAL})[回章卷部册冊]?(?P<title>(?:[\W_].*)?)",
    r"(?P<series>)(?P<number>[上中下])[卷部册冊]?(?P<title>)",
]


class FileName(NamedTuple):
    """What a file's name says: 西游记072 盘丝洞 is series 西游记, number 72, title 盘丝洞."""

    series: str
    number: int | None
    title: str
    unit: Literal["chapter", "several"] | None = None  # 第2章 is one; 第2卷 and 1-3章 are several

    @property
    def extra(self) -> str:
        """The label of a numbered extra, as 番外1; empty for any other file."""
        word = re.search(rf"(?:^|[\W_])({EXTRA_WORDS})\W*$|(番外)", self.series)
        return f"{word[1] or word[2]}{self.number}" if word and self.number is not None else ""


def read_name(path: Path) -> FileName:
    """The digits of 0001_楔子 only sort it: it is no chapter 1."""
    stem = book_name(path)
    for pattern in _NUMBERED:
        match = re.fullmatch(pattern, stem)
        if (
            match
            and (number := THIRDS.get(match["number"], parse_numeral(match["number"]))) is not None
        ):
            title = match["title"].strip(" \u3000_-.、")
            if pattern == _NUMBERED[0] and not re.search(rf"[-—~～至到]第?{NUMERAL}[回章]", stem):
                return FileName(match["series"], number, title, "chapter")
            sorting = re.fullmatch(EXTRA_WORDS, title)
            return FileName(
                match["series"],
                None if sorting else number,
                title,
                "several" if _SEVERAL.search(stem) else None,
            )
    return FileName(stem, None, stem)


def counts_up(paths: list[Path]) -> bool:
    """Accepts 071, 072 and 后记; rejects 三国演义 and 二月, and 1984 and 2666."""
    names = [name for name in map(read_name, paths) if name.number is not None]
    series = Counter(
        ""
        if name.unit == "chapter" or name.extra
        else re.sub(rf"{NUMERAL}|[卷部].*", "", name.series)
        for name in names
    )
    numbers = sorted(name.number or 0 for name in names)
    steps = sorted(high - low for low, high in pairwise(numbers)) or [1]
    enough = max(series.values(), default=0) >= max(COUNTING_SHARE * len(paths), 1)
    return enough and steps[len(steps) // 2] <= WIDEST_STEP


def natural_order(path: Path) -> list[str | int]:
    """A sort key under which 2 precedes 10, 第九回 precedes 第十回, and 上 中 下 are in order."""
    name = book_name(path).casefold().translate(str.maketrans("上中下", "\1\2\3"))
    parts = re.split(rf"(\d+|(?<=[第卷]){NUMERAL}|^{NUMERAL}(?=[回章\W]|$))", name)
    return [parse_numeral(part) or 0 if odd % 2 else part for odd, part in enumerate(parts)]


def in_reading_order(paths: list[Path]) -> list[Path]:
    """A prologue, the chapters, and then the other extras. VIP第5章 and 5.txt follow 第4章.

    Chapters go by their whole names where digits were put first to sort them, as in 007_第1章,
    or where several series each begin at 1.
    """
    names = {path: read_name(path) for path in sorted(paths, key=natural_order)}
    chapters = {path: n for path, n in names.items() if n.number is not None and not n.extra}
    prefixed = all(path.name[0].isdigit() for path in chapters)
    restarts = len({name.series for name in chapters.values() if name.number == 1}) > 1

    def place(path: Path) -> tuple[int, int]:
        if path in chapters or path.name == "正文" or (prefixed and path.name[0].isdigit()):
            return 0, 0 if prefixed or restarts else names[path].number or 0
        return -1 if re.match(OPENING_WORDS, names[path].extra or names[path].title) else 1, 0

    return sorted(names, key=place)
