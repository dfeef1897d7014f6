"""Say which files a path stands for, in what order, and whether they are one book or a library.

A folder is one book if its files are numbered as chapters are. Otherwise it is a library, in which
each file or subfolder is a book. Only the names decide this, not what the files hold.
"""

import os
import re
from collections import Counter
from itertools import pairwise
from pathlib import Path
from typing import Literal, NamedTuple

from tfidf.chapters.section import EXTRA_WORDS, OPENING_WORDS
from tfidf.lazy_regex import lazy_regex
from tfidf.messages import TfidfError, _
from tfidf.sources.files import (
    File,
    book_name,
    books_in,
    check_size,
    folders_in,
    is_folder,
    is_unpacked_epub,
)
from tfidf.text.numerals import (
    CHAPTER_UNIT,
    NUMERAL,
    ORDINAL,
    VOLUME_POSITION_NUMBERS,
    VOLUME_UNIT,
    parse_numeral,
)

# The share of a book's files that must be numbered in one series. The rest may be 楔子, 后记 or a
# read-me.
MIN_NUMBERED_FILE_SHARE = 0.55
# The median step from one file's number to the next. It leaves room for a folder that has only the
# chapters that someone picked from a book.
MAX_FILE_NUMBER_STEP = 100

# A name with 第, a number and a chapter's unit: 西游记第72回 盘丝洞.
_CHAPTER_FILE_NAME = rf"(?P<series>.*?){ORDINAL}{CHAPTER_UNIT}(?P<title>.*)"
# The forms of a name that has a number, in the order in which they are tried. Each has the groups
# series, number and title. Add a new form here.
_NUMBERED_FILE_NAMES = [
    _CHAPTER_FILE_NAME,
    # The first digits, wherever they are: 西游记072 盘丝洞. Other units than these would more often
    # begin the title, as in 072话别.
    r"(?P<series>\D*)(?P<number>\d{1,9})[回章]?(?P<title>.*)",
    # A numeral at the start or after 卷 or 第, and set apart from any title: 卷二, 第二卷 风起.
    rf"(?P<series>卷?|.*第)(?P<number>{NUMERAL})(?:[回章]|{VOLUME_UNIT})?(?P<title>(?:[\W_].*)?)",
    # 上, 中 or 下, alone or with a volume's unit: 上册.
    r"(?P<series>)(?P<number>[上中下])[卷部册冊]?(?P<title>)",
]
_RANGE_MARK = r"\s*[-—~～至到]\s*"
# A range whose ends both have 第, or one unit: 第1-第3章, 第1章-第3章. Neither 第1章-第3节 nor
# 001-第3章 is one.
_CHAPTER_RANGE = lazy_regex(
    rf"{ORDINAL}{_RANGE_MARK}第{NUMERAL}"
    rf"|{NUMERAL}\s*(?P<unit>{CHAPTER_UNIT}){_RANGE_MARK}第?\s*{NUMERAL}\s*(?P=unit)"
)
# Any other sign in a name that the file holds several chapters.
_SEVERAL_CHAPTERS = lazy_regex(
    rf"{NUMERAL}{_RANGE_MARK}第?{NUMERAL}"  # a range: 1-3
    rf"|{ORDINAL}(?!篇){VOLUME_UNIT}|卷{NUMERAL}"  # 第2卷 or 卷二; but a 篇 may be one tale
    r"|^[上中下][卷部册冊]?$"  # one of two or three volumes: 上册
)
# A title and then 上, 中 or 下, set apart or with a unit: 雾河（上） and 雾河上册, but not 在路上.
_TITLE_AND_POSITION = lazy_regex(r"(.+?)[\W_]*(?:[\W_][上中下]|[上中下][卷部册冊])\W*")
# A number that is sorted by its value: any digits, a numeral after 第 or 卷, or a numeral that is
# followed by 回, 章, punctuation, a space or nothing, as in 雾河（二） and 雾河二.
_SORTED_NUMBER = rf"(\d+|(?<=[第卷]){NUMERAL}|{NUMERAL}(?=[回章\W_]|$))"
# Gives 上, 中 and 下 code points that sort in that order.
_VOLUME_SORT_CHARS = str.maketrans("上中下", "\1\2\3")


class FileName(NamedTuple):
    """What a file's name says. 西游记072 盘丝洞 has series 西游记, number 72 and title 盘丝洞."""

    series: str  # the text before the number
    number: int | None
    title: str  # the text after the number
    # How many chapters the name says the file has: one for 第2章, and several for 第2卷 or 1-3章.
    # It is None for a name such as 002, which does not say.
    holds: Literal["one", "several"] | None = None

    @property
    def extra_label(self) -> str:
        """The label of a numbered extra, such as 番外1. It is empty for any other file."""
        # The series must end in a separate word for an extra, or have 番外 anywhere in it.
        match = re.search(rf"(?:^|[\W_])({EXTRA_WORDS})\W*$|(番外)", self.series)
        if not match or self.number is None:
            return ""
        word = match[1] or match[2]
        return f"{word}{self.number}"


def library_books(path: Path) -> list[Path]:
    """Return the books of a library in natural order, or an empty list if the path is not one.

    A folder is one book, and no library, if it has no EPUB and its parts are numbered as chapters,
    or if it has only EPUBs that are numbered as volumes.
    """
    if not is_folder(path):
        return []
    files = books_in(path)
    parts = _book_parts(path)
    has_only_text_files = set(files).issubset(parts)  # since no EPUB is a part
    if has_only_text_files and _is_chapter_series(parts):
        return []
    if _epub_volumes(path):
        return []
    folders = _subfolders_with_books(path)
    if files:  # beside these, a folder is a book only if it holds numbered parts
        folders = [
            folder
            for folder in folders
            if _is_chapter_series(_book_parts(folder)) or _epub_volumes(folder)
        ]
    return sorted(files + folders, key=_natural_sort_key)


def book_files(path: Path | None) -> list[File]:
    """Return the files of one book in reading order. A path of None means standard input.

    Raise TfidfError if a folder has no text files, or if together they are over the size limit.
    """
    if path is None:
        return [File.from_standard_input()]
    if not is_folder(path):
        return [File.open(path)]
    if volumes := _epub_volumes(path):
        return list(map(File.open, _sort_in_reading_order(volumes)))
    file_paths = _text_files_in_order(path)
    if not file_paths:
        raise TfidfError(_("{path} holds no .txt, .md or .epub files.", path=path))
    check_size(sum(file_path.stat().st_size for file_path in file_paths), str(path))
    return [File.open(file_path) for file_path in file_paths]


def unread_folders(path: Path, files: list[File]) -> list[Path]:
    """Return the subfolders of a path that hold books or chapters, but none of these files."""
    if not is_folder(path):
        return []
    return [
        folder
        for folder in _subfolders_with_books(path)
        if not any(file.name.startswith(f"{folder}{os.sep}") for file in files)
    ]


def parse_file_name(path: Path) -> FileName:
    """Return the series, the number and the title in the name of a file or a folder.

    If no number is found, the whole name is both the series and the title. The digits of 0001_楔子
    only sort the file, and do not make it chapter 1, so its number is None.
    """
    stem = book_name(path)
    for pattern in _NUMBERED_FILE_NAMES:
        match = re.fullmatch(pattern, stem)
        if not match:
            continue
        number = VOLUME_POSITION_NUMBERS.get(match["number"]) or parse_numeral(match["number"])
        if number is None:
            continue
        title = match["title"].strip(" \u3000_-.、")
        is_range = _CHAPTER_RANGE.search(stem)
        if pattern == _CHAPTER_FILE_NAME and not is_range:
            return FileName(series=match["series"], number=number, title=title, holds="one")
        number_only_sorts = re.fullmatch(EXTRA_WORDS, title)
        return FileName(
            series=match["series"],
            number=None if number_only_sorts else number,
            title=title,
            holds="several" if is_range or _SEVERAL_CHAPTERS.search(stem) else None,
        )
    return FileName(series=stem, number=None, title=stem)


def _subfolders_with_books(folder: Path) -> list[Path]:
    """Return the folder's subfolders that directly hold a file named as a book or a chapter."""
    return [subfolder for subfolder in folders_in(folder) if books_in(subfolder)]


def _book_parts(folder: Path) -> list[Path]:
    """Return what is read if the folder is one book: its text files, and its volumes' folders."""
    text_files = filter(_is_text_file, books_in(folder))
    volumes = filter(_is_volume_folder, folders_in(folder))
    return [*text_files, *volumes]


def _is_text_file(file: Path) -> bool:
    """Return whether a file from `books_in` is plain text, which all but an EPUB are."""
    return file.suffix.lower() != ".epub" and not is_unpacked_epub(file)


def _epub_volumes(folder: Path) -> list[Path]:
    """Return a folder's books if they are all EPUBs and the volumes of one novel, or else [].

    第1卷 and 第2卷 are volumes, and so are 雾河1 and 雾河2, or 雾河（上） and 雾河（下）.
    01 西游记 and 02 红楼梦 are only books in order, and the numbers of pg23950 and pg23962 are
    those of a catalogue.
    """
    files = books_in(folder)
    if len(files) < 2 or any(map(_is_text_file, files)):
        return []
    matches = [_TITLE_AND_POSITION.fullmatch(book_name(file)) for file in files]
    if all(matches) and len({match[1] for match in matches if match}) == 1:
        return files
    if not _is_chapter_series(files):
        return []
    names = [name for name in map(parse_file_name, files) if name.number is not None]
    only_sorted = all(name.title and not name.series and not name.holds for name in names)
    numbers = {name.number or 0 for name in names}
    counts_up = any(number + 1 in numbers for number in numbers)
    are_named_as_parts = all(name.holds for name in names)
    return files if are_named_as_parts or (counts_up and not only_sorted) else []


def _is_volume_folder(folder: Path) -> bool:
    """Return whether a subfolder is named as a part of a book.

    This is true of 第二卷 风起, 02, 正文 and 番外. It is false of "notes", and of any symbolic
    link, since that may be a loop.
    """
    is_numbered = parse_file_name(folder).number is not None
    has_volume_name = is_numbered or re.fullmatch(f"正文|{EXTRA_WORDS}", folder.name)
    return bool(has_volume_name) and not folder.is_symlink()


def _is_chapter_series(paths: list[Path]) -> bool:
    """Return whether most of the paths are numbered in one series, with small steps.

    This is true of the three names 071, 072 and 后记. It is false of 三国演义 and 二月, which have
    no numbers, and of 1984 and 2666, whose numbers are too far apart.
    """
    names = [name for name in map(parse_file_name, paths) if name.number is not None]
    if not names:
        return False
    largest_series_size = max(Counter(map(_series_key, names)).values())
    if largest_series_size < MIN_NUMBERED_FILE_SHARE * len(paths):
        return False
    numbers = sorted(name.number or 0 for name in names)
    steps = sorted(high - low for low, high in pairwise(numbers))
    median_step = steps[len(steps) // 2] if steps else 1
    return median_step <= MAX_FILE_NUMBER_STEP


def _series_key(name: FileName) -> str:
    """Return what the names in one series share: the series, without its numerals and volume.

    Names such as 第4章, VIP第5章 and 番外1 have the empty key whatever their series, as 006 has.
    """
    if name.holds == "one" or name.extra_label:
        return ""
    return re.sub(rf"{NUMERAL}|[卷部].*", "", name.series)


def _text_files_in_order(folder: Path) -> list[Path]:
    """Return the text files of a book's folder and of its volumes' folders, in reading order."""
    files = []
    for part in _sort_in_reading_order(_book_parts(folder)):
        if part.is_dir():
            files += _text_files_in_order(part)
        else:
            files.append(part)
    return files


def _sort_in_reading_order(paths: list[Path]) -> list[Path]:
    """Return the paths with any prologue first, then the chapters, and then the other extras.

    Chapters go by their numbers, so VIP第5章 and 5.txt both follow 第4章. They go by their whole
    names instead if all begin with digits, as in 007_第1章, or if several series each begin at 1.
    In the first case, an extra that begins with digits keeps its place among the chapters.
    """
    names = {path: parse_file_name(path) for path in sorted(paths, key=_natural_sort_key)}
    chapters = {
        path: name
        for path, name in names.items()
        if name.number is not None and not name.extra_label
    }
    all_begin_with_digit = all(path.name[0].isdigit() for path in chapters)
    series_beginning_at_one = {name.series for name in chapters.values() if name.number == 1}
    keep_name_order = all_begin_with_digit or len(series_beginning_at_one) > 1

    prologues = []
    main_text = []
    other_extras = []
    for path, name in names.items():
        is_placed_by_digits = all_begin_with_digit and path.name[0].isdigit()
        if path in chapters or path.name == "正文" or is_placed_by_digits:
            main_text.append(path)
        elif re.match(OPENING_WORDS, name.extra_label or name.title):
            prologues.append(path)
        else:
            other_extras.append(path)
    if not keep_name_order:
        main_text.sort(key=lambda path: names[path].number or 0)
    return prologues + main_text + other_extras


def _natural_sort_key(path: Path) -> list[str | int]:
    """Return a sort key that puts 2 before 10, 第九回 before 第十回, and 上 中 下 in that order."""
    name = book_name(path).casefold().translate(_VOLUME_SORT_CHARS)
    key: list[str | int] = []
    for index, piece in enumerate(re.split(_SORTED_NUMBER, name)):
        is_number = index % 2 == 1  # `re.split` gives other text and numbers in turn
        if is_number:
            key.append(parse_numeral(piece) or 0)
        else:
            key.append(piece)
    return key
