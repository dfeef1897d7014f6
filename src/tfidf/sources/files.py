"""Find the files that the user means, and read them within the size limit."""

import errno
import hashlib
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from io import BufferedReader, BytesIO
from pathlib import Path
from typing import BinaryIO

from tfidf.lazy_regex import lazy_regex
from tfidf.messages import TfidfError, _, describe_os_error

# The folder, inside the current one, where a book is also looked for.
CORPORA_FOLDER = Path("corpora")
# The suffixes of books, in the order in which they are tried on a name that has none.
BOOK_SUFFIXES = (".txt", ".epub", ".md")
# The suffixes of the user's lists that can stand beside a book, as 西游记.dict does.
LIST_SUFFIXES = (".dict", ".aliases", ".stopwords", ".heading")
# In bytes. It limits a file, a stream, a book's folder, and what is unpacked from an EPUB.
MAX_INPUT_BYTES = 256 * 2**20
# In characters. No system allows a longer name for a file or a folder.
MAX_FILE_NAME_LENGTH = 255

_ZIP_SIGNATURE = b"PK\3"
# In bytes. The start of an EPUB that keeps to the standard names its media type within these.
_HEAD_LENGTH = 100
# The name of a picture, a font or a recording in an unpacked EPUB. These are not read.
_MEDIA_FILE_NAME = lazy_regex(r"(?i).*\.(?:jpe?g|png|gif|webp|bmp|[ot]t[fc]|woff2?|mp[34]|m4[av])")


@dataclass(frozen=True)
class File:
    """One input, with a digest of its content.

    A regular file is read again from its path when it is needed. A stream, such as a pipe, can be
    read only once, so its bytes are kept. So are those of an unpacked EPUB, which is packed again.
    """

    name: str  # the path as a string, or the words "standard input"
    digest: str  # the SHA-256 of the content
    path: Path | None = None  # None for a stream
    stream_data: bytes = b""  # empty for a regular file
    head: bytes = b""  # the first bytes of the content

    @classmethod
    def open(cls, path: Path) -> "File":
        """Return the File at a path. Raise TfidfError if it is unreadable or too large.

        A regular ZIP file may have any size, since the limit applies to what is unpacked from it.
        """
        if is_unpacked_epub(path):
            return replace(cls.from_stream(_pack_epub(path), str(path)), path=path)
        with _open_binary(path) as stream:
            if not path.is_file():
                return cls.from_stream(stream, str(path))
            head = stream.peek(_HEAD_LENGTH)[:_HEAD_LENGTH]
            if not head.startswith(_ZIP_SIGNATURE):
                check_size(path.stat().st_size, str(path))
            return cls(name=str(path), digest=_sha256(stream), path=path, head=head)

    @classmethod
    def from_stream(cls, stream: BinaryIO, name: str) -> "File":
        """Return a File that holds all of a stream's bytes. Raise TfidfError if it is too large."""
        data = stream.read(MAX_INPUT_BYTES + 1)
        check_size(len(data), name)
        return cls(
            name=name,
            digest=_sha256(BytesIO(data)),
            stream_data=data,
            head=data[:_HEAD_LENGTH],
        )

    @classmethod
    def from_standard_input(cls) -> "File":
        """Return a File that holds all of standard input."""
        if sys.stdin is None:
            raise TfidfError(_("Standard input is closed. Pipe a book in, or name a file."))
        return cls.from_stream(sys.stdin.buffer, _("standard input"))

    @property
    def is_epub(self) -> bool:
        """Whether this is a ZIP archive that names an EPUB's media type or its container file.

        The file's name is not used, so that a stream or a renamed file is recognised too.
        """
        if not self.head.startswith(_ZIP_SIGNATURE):
            return False
        sign = re.compile(rb"META-INF/container\.xml|epub\+zip")
        return bool(sign.search(self.head) or sign.search(self.read()))

    @contextmanager
    def open_content(self) -> Iterator[BinaryIO]:
        """Yield a stream of the content. Raise TfidfError if that no longer matches the digest."""
        if self.path is None or self.stream_data:
            yield BytesIO(self.stream_data)
            return
        with _open_binary(self.path) as stream:
            if _sha256(stream) != self.digest:
                raise TfidfError(
                    _("{name} changed while it was in use. Try again.", name=self.name)
                )
            stream.seek(0)
            yield stream

    def read(self) -> bytes:
        """Return the content, up to the size limit. Raise TfidfError if the file has changed."""
        with self.open_content() as stream:
            return stream.read(MAX_INPUT_BYTES)


def locate_book(book: str | os.PathLike[str]) -> Path | None:
    """Return the path of the book that the user named, or None for "-", which is standard input.

    The book may be in ./corpora/, and its suffix may be left out. Raise TfidfError if it is not
    found.
    """
    if book == "-":
        return None
    name = Path(book)
    has_overlong_part = any(len(part) > MAX_FILE_NAME_LENGTH for part in name.parts)
    if "\n" in str(name) or has_overlong_part:
        raise _not_a_path_error()
    with _translate_os_errors(name):
        for path in map(Path, possible_paths(str(name))):
            if path.exists():
                return path
    tried_paths = [name] if name.is_absolute() else [name, CORPORA_FOLDER / name]
    folders = ", ".join(str(path.absolute().parent) for path in tried_paths)
    raise TfidfError(
        _(
            "Cannot find {name}: looked in {folders}. Give its path, or put it in corpora/.",
            name=name,
            folders=folders,
        )
    )


def possible_paths(name: str) -> list[str]:
    """Return the paths at which a book of this name may be, in the order in which to try them."""
    return [
        os.path.join(folder, name + suffix)
        for suffix in ("", *BOOK_SUFFIXES)
        for folder in ("", CORPORA_FOLDER)
    ]


def is_unpacked_epub(path: Path) -> bool:
    """Return whether a path is a folder of an EPUB's members, as Apple Books keeps one."""
    return os.path.isfile(os.path.join(path, "META-INF", "container.xml"))


def is_folder(path: Path) -> bool:
    """Return whether a path is a folder other than an unpacked EPUB, which counts as a file."""
    return path.is_dir() and not is_unpacked_epub(path)


def book_name(path: Path) -> str:
    """Return a file's name without its suffix (西游记 for 西游记.txt), or a folder's name."""
    if path.name in ("", ".."):
        path = Path(os.path.abspath(path))
    keeps_suffix = path.suffix.lower() != ".epub" and os.path.isdir(path)
    return path.name if keeps_suffix else path.stem


def find_list_beside(book: Path, suffix: str) -> list[Path]:
    """Return a list of the one file beside a book with its name and this suffix, or an empty list.

    For 西游记.txt and ".dict", that is the first to exist of 西游记.dict, 西游记.DICT and
    西游记.dict.txt. The last is how Notepad saves it.
    """
    book = Path(os.path.abspath(book))
    for ending in (suffix, suffix.upper(), f"{suffix}.txt"):
        path = book.parent / (book_name(book) + ending)
        if path.is_file():
            return [path]
    return []


def list_suffix(file: Path) -> str:
    """Return ".dict" for 西游记.dict or 西游记.dict.txt, and "" for a file not named as a list."""
    name = file.name.lower().removesuffix(".txt")
    suffix = Path(name).suffix
    return suffix if suffix in LIST_SUFFIXES else ""


def books_in(folder: Path) -> list[Path]:
    """Return the files directly in a folder that are named as books or chapters, sorted."""
    books = []
    for entry in _visible_entries(folder):
        path = folder / entry.name
        is_book = _has_book_name(entry.name) if entry.is_file() else is_unpacked_epub(path)
        if is_book:
            books.append(path)
    return books


def folders_in(folder: Path) -> list[Path]:
    """Return the folders directly in a folder, sorted, and without the hidden ones."""
    subfolders = (folder / entry.name for entry in _visible_entries(folder) if entry.is_dir())
    return list(filter(is_folder, subfolders))


def would_be_read_with(file: Path, folder: Path) -> bool:
    """Return whether a file, once written, could be read as a part of a folder's book or library.

    For the folder book/, this is true of book/out.txt and false of book/out.csv.
    """
    if not (_has_book_name(file.name) and folder.is_dir()):
        return False
    return file.resolve().is_relative_to(folder.resolve())


def digest_of(files: list[File]) -> str:
    """Return one digest that changes with the content or the path of any of the files."""
    description = ascii([(os.path.abspath(file.name), file.digest) for file in files])
    return _sha256(BytesIO(description.encode()))


def check_size(byte_count: int, name: str) -> None:
    """Raise TfidfError if the input of this name has more bytes than the limit."""
    if byte_count > MAX_INPUT_BYTES:
        raise TfidfError(
            _(
                "{name} is over the limit of {limit} MiB. Split it into parts.",
                name=name,
                limit=MAX_INPUT_BYTES // 2**20,
            )
        )


def _pack_epub(folder: Path) -> BytesIO:
    """Return an unpacked EPUB as a ZIP archive, whose bytes depend only on what its files hold."""
    import zipfile

    packed = BytesIO()
    with _translate_os_errors(folder), zipfile.ZipFile(packed, "w") as archive:
        for path in sorted(folder.rglob("*")):
            if path.is_file() and not _MEDIA_FILE_NAME.fullmatch(path.name):
                check_size(packed.tell() + path.stat().st_size, str(folder))
                name = os.fsencode(path.relative_to(folder)).decode(errors="replace")
                archive.writestr(zipfile.ZipInfo(name), path.read_bytes())
    packed.seek(0)
    return packed


def _visible_entries(folder: Path) -> list[os.DirEntry[str]]:
    """Return the files and folders in a folder whose names do not begin with a dot, sorted.

    A link that leads nowhere is left out. An entry knows whether it is a file, which saves a call
    to the system for each chapter.
    """
    with _translate_os_errors(folder), os.scandir(folder) as entries:
        visible = [entry for entry in entries if not entry.name.startswith(".")]
    reachable = (entry for entry in visible if not entry.is_symlink() or os.path.exists(entry))
    return sorted(reachable, key=lambda entry: os.path.normcase(entry.name))


def _has_book_name(name: str) -> bool:
    """Return whether a file's name has a book's suffix, and is not a user's list or a README.md.

    This is true of 西游记.txt and 01.md. It is false of 西游记.dict.txt, README.md and out.csv.
    """
    stem, suffix = os.path.splitext(name)
    is_list = stem.endswith(LIST_SUFFIXES)
    is_readme = name.lower() == "readme.md"
    return suffix.lower() in BOOK_SUFFIXES and not is_list and not is_readme


def _sha256(stream: BufferedReader | BytesIO) -> str:
    """Return the SHA-256 of a stream's bytes, in hexadecimal."""
    return hashlib.file_digest(stream, "sha256").hexdigest()


@contextmanager
def _open_binary(path: Path) -> Iterator[BufferedReader]:
    """Yield a stream of a file's bytes. An OSError in opening or reading becomes a TfidfError."""
    with _translate_os_errors(path), path.open("rb") as stream:
        yield stream


@contextmanager
def _translate_os_errors(path: Path) -> Iterator[None]:
    """Turn an OSError inside the `with` block into a TfidfError about this path."""
    try:
        yield
    except OSError as error:
        if error.errno == errno.ENAMETOOLONG:
            raise _not_a_path_error() from None
        raise TfidfError(
            _("Cannot read {path}: {reason}.", path=path, reason=describe_os_error(error))
        ) from None


def _not_a_path_error() -> TfidfError:
    """Return the error for a name that cannot be a path, and is probably the text of a book."""
    return TfidfError(_("A book is named by its path. For text, use Book.from_text in Python."))
