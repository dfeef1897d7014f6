"""Find the files that the user means, and read them within the size limit."""

import errno
import hashlib
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BufferedReader, BytesIO
from pathlib import Path
from typing import BinaryIO

from tfidf.messages import TfidfError, _, reason

CORPORA = Path("corpora")
SUFFIXES = ".txt", ".epub", ".md"
LIST_SUFFIXES = ".dict", ".aliases", ".stopwords", ".heading"
SIZE_LIMIT = 256 * 2**20
LONGEST_NAME = 255  # characters, on any system


@dataclass(frozen=True)
class File:
    """One input. A regular file is read again when it is needed; a stream is kept."""

    name: str
    digest: str
    path: Path | None = None
    kept: bytes = b""
    zipped: bool = False  # and so limited by what is unpacked, not by its own size

    @classmethod
    def open(cls, path: Path) -> "File":
        with _reading(path) as stream:
            if not path.is_file():
                return cls.of_stream(stream, str(path))
            if not (zipped := stream.peek(2).startswith(b"PK\3")):
                check_size(path.stat().st_size, str(path))
            return cls(str(path), _digest(stream), path, zipped=zipped)

    @classmethod
    def of_stream(cls, stream: BinaryIO, name: str) -> "File":
        data = stream.read(SIZE_LIMIT + 1)
        check_size(len(data), name)
        return cls(name, _digest(BytesIO(data)), kept=data, zipped=data.startswith(b"PK\3"))

    @classmethod
    def standard_input(cls) -> "File":
        if sys.stdin is None:
            raise TfidfError(_("Standard input is closed. Pipe a book in, or name a file."))
        return cls.of_stream(sys.stdin.buffer, _("standard input"))

    @contextmanager
    def opened(self) -> Iterator[BinaryIO]:
        """The bytes that the digest is of."""
        with _reading(self.path) if self.path else BytesIO(self.kept) as stream:
            if self.path and _digest(stream) != self.digest:
                raise TfidfError(
                    _("{name} changed while it was in use. Try again.", name=self.name)
                )
            stream.seek(0)
            yield stream

    def read(self) -> bytes:
        with self.opened() as stream:
            return stream.read(SIZE_LIMIT)


def _digest(stream: BufferedReader | BytesIO) -> str:
    return hashlib.file_digest(stream, "sha256").hexdigest()


def digest_of(files: list[File]) -> str:
    """Changes with the content or the path of any of the files."""
    named = ascii([(os.path.abspath(file.name), file.digest) for file in files])
    return _digest(BytesIO(named.encode()))


def check_size(size: int, name: str) -> None:
    if size > SIZE_LIMIT:
        raise TfidfError(
            _(
                "{name} is over the limit of {limit} MiB. Split it into parts.",
                name=name,
                limit=SIZE_LIMIT >> 20,
            )
        )


def locate(book: str | os.PathLike[str]) -> Path | None:
    """The book as named, or in ./corpora/, with or without its suffix. None is standard input."""
    if book == "-":
        return None
    name = Path(book)
    if "\n" in str(name) or any(len(part) > LONGEST_NAME for part in name.parts):
        raise _no_path()
    with _explaining(name):
        for place in map(Path, possible_paths(str(name))):
            if place.exists():
                return place
    places = [name] if name.is_absolute() else [name, CORPORA / name]
    folders = ", ".join(str(place.absolute().parent) for place in places)
    raise TfidfError(
        _(
            "Cannot find {name}: looked in {folders}. Give its path, or put it in corpora/.",
            name=name,
            folders=folders,
        )
    )


def _no_path() -> TfidfError:
    return TfidfError(_("A book is named by its path. For text, use Book.from_text in Python."))


def possible_paths(name: str) -> list[str]:
    """Where a book of this name may be, in the order in which to look."""
    return [os.path.join(folder, name + end) for end in ("", *SUFFIXES) for folder in ("", CORPORA)]


def books_in(folder: Path) -> list[Path]:
    return [path for path in _entries(folder) if _is_book(path) and path.is_file()]


def would_join(file: Path, folder: Path) -> bool:
    """Whether a file, once written, could be read as a part of the book or library in a folder."""
    return _is_book(file) and folder.is_dir() and file.resolve().is_relative_to(folder.resolve())


def _is_book(file: Path) -> bool:
    """Accepts 西游记.txt and 01.md; rejects 西游记.dict.txt, README.md and out.csv."""
    aside = file.stem.endswith(LIST_SUFFIXES) or file.name.lower() == "readme.md"
    return file.suffix.lower() in SUFFIXES and not aside


def list_suffix(file: Path) -> str:
    """Return ".dict" for 西游记.dict or 西游记.dict.txt, and "" for what is no list by its name."""
    suffix = Path(file.name.lower().removesuffix(".txt") or "-").suffix
    return suffix if suffix in LIST_SUFFIXES else ""


def folders_in(folder: Path) -> list[Path]:
    return [path for path in _entries(folder) if path.is_dir()]


def _entries(folder: Path) -> list[Path]:
    with _explaining(folder):
        return sorted(path for path in folder.iterdir() if not path.name.startswith("."))


def book_name(path: Path) -> str:
    """西游记 for 西游记.txt, and for a folder its whole name."""
    path = Path(os.path.abspath(path))
    return path.name if path.is_dir() else path.stem


def companions(book: Path, suffix: str) -> list[Path]:
    """西游记.dict beside 西游记.txt, if there is one. Notepad saves it as 西游记.dict.txt."""
    book = Path(os.path.abspath(book))
    names = (book_name(book) + ending for ending in (suffix, suffix.upper(), f"{suffix}.txt"))
    return [path for name in names if (path := book.parent / name).is_file()][:1]


@contextmanager
def _reading(path: Path) -> Iterator[BufferedReader]:
    with _explaining(path), path.open("rb") as stream:
        yield stream


@contextmanager
def _explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno == errno.ENAMETOOLONG:
            raise _no_path() from None
        raise TfidfError(
            _("Cannot read {path}: {reason}.", path=path, reason=reason(error))
        ) from None
