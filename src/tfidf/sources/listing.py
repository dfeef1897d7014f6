"""Say which files a path stands for, and whether they are one book or a library."""

import os
import re
from pathlib import Path

from tfidf.chapters.section import EXTRA_WORDS
from tfidf.messages import TfidfError, _
from tfidf.sources.file_names import counts_up, in_reading_order, natural_order, read_name
from tfidf.sources.files import File, books_in, check_size, folders_in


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
