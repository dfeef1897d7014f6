"""Say which files a path stands for."""

from pathlib import Path

from tfidf.errors import TfidfError
from tfidf.messages import _
from tfidf.sources.file_names import counts_up, natural_order, reading_order
from tfidf.sources.files import File, check_size, text_files


def library_books(path: Path) -> list[Path]:
    """The books in a folder of books, in order. There are none if the path is one book."""
    paths = text_files(path) if path.is_dir() else []
    return [] if counts_up(paths) else sorted(paths, key=natural_order)


def book_files(path: Path | None) -> list[File]:
    """The files of one book, in order. No path means standard input."""
    if path is None or not path.is_dir():
        return [File.open(path) if path else File.standard_input()]
    if not (paths := text_files(path)):
        raise TfidfError(_("{path} holds no .txt files. Subfolders are not searched.", path=path))
    check_size(sum(file.stat().st_size for file in paths), str(path))
    return [File.open(file) for file in sorted(paths, key=reading_order)]
