"""Store each book's split and counts on disk, so that later runs need not compute them.

Each book has a folder, with a file for each entry. An entry is used only if its fingerprint, which
covers the input and the code that counted it, still matches. The files are pickles with a
checksum, and loading one can run no code. A failure here makes a run slower, but never wrong.
"""

import hashlib
import io
import os
import pickle
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tfidf.atomic import atomic_write
from tfidf.chapters.section import Section
from tfidf.index.counts import Index
from tfidf.lazy_regex import lazy_regex
from tfidf.messages import Notice
from tfidf.names.entities import Cast, Entity
from tfidf.resources import PACKAGE, STOPWORD_FILES
from tfidf.sources import PageMap, Split
from tfidf.text.layout import Gap, Layout

# The kinds of entry. An entry's name is its kind, perhaps followed by a hyphen and more.
SPLIT_ENTRY = "split"  # the sections of the whole book
COUNTS_ENTRY = "index"  # the counts of the whole book, under one `Settings`
UNTIL_ENTRY = "part"  # the sections, or the counts, of a book that --until ends early
# Entries that a book keeps of each kind. Older ones are deleted, so that they do not pile up.
MAX_ENTRIES_BY_KIND = {SPLIT_ENTRY: 1, COUNTS_ENTRY: 4, UNTIL_ENTRY: 4}

FINGERPRINT_LENGTH = 24  # hexadecimal digits
CHECKSUM_LENGTH = 4  # bytes of a CRC-32
_BOOK_FOLDER_GLOB = "book-" + "[0-9a-f]" * FINGERPRINT_LENGTH

# The metadata folders of the libraries that can change the counts, as jieba-0.42.1.dist-info.
_COUNTING_LIBRARY_METADATA = lazy_regex("(?:chardet|r?jieba|opencc)-.*info", re.IGNORECASE)
# The only parts of the package that cannot change the counts.
_FOLDERS_NOT_FOR_COUNTING = {"__pycache__", "analysis", "book", "cli", "locale", "output"}


@dataclass(frozen=True)
class BookCounts:
    """The result of counting a book or a library."""

    index: Index
    cast: Cast | None  # the book's names; None for a library, whose books each have their own
    notices: list[Notice]
    unquotable: list[list[str]]  # by document, its noise and notes; a library has none of its own


class BookCache:
    """The cache entries of one book, which is known by its absolute path."""

    def __init__(self, book: Path) -> None:
        self._book_path = str(book.absolute())
        self._folder = cache_folder() / f"book-{fingerprint(os.path.abspath(book))}"

    def load(self, name: str, input_digest: str) -> Any:
        """Return the value stored under this name, or None if it is missing, damaged or stale.

        It is stale if it was stored with another `input_digest`, or by other code.
        """
        entry = _read_entry(self._folder / f"{name}.pickle", _RestrictedUnpickler)
        if entry.get("fingerprint") != (input_digest, _code_checksum()):
            return None
        return entry.get("value")

    def store(self, name: str, input_digest: str, value: object, settings: dict[str, Any]) -> bool:
        """Store a value under this name, and return whether it is now in the cache.

        `input_digest` identifies what the value was computed from. The book's path and `settings`
        are stored only for `cached_books`. The oldest entries of the same kind may be deleted.
        """
        entry = {
            "book": self._book_path,
            "settings": settings,
            "fingerprint": (input_digest, _code_checksum()),
            "value": value,
        }
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with atomic_write(self._folder / f"{name}.pickle") as stream:
                stream.write(_serialize(entry))
        except OSError:
            # Another run may have stored the same entry, and be reading it. Windows cannot replace
            # the file then, but the value is in the cache.
            return self.load(name, input_digest) is not None
        self._delete_oldest(kind=name.partition("-")[0])
        return True

    def delete(self) -> None:
        """Delete all the book's entries and their folder, as far as that is possible."""
        with suppress(OSError):
            for path in self._folder.iterdir():
                path.unlink()
            self._folder.rmdir()

    def _delete_oldest(self, kind: str) -> None:
        """Delete the oldest entries of one kind, if the book has more than it may keep."""
        with suppress(OSError):  # another run may be deleting them too
            paths = _entry_paths_newest_first(self._folder, kind)
            for path in paths[MAX_ENTRIES_BY_KIND[kind] :]:
                path.unlink()


def cached_books() -> Iterator[tuple[Path, list[dict[str, Any]]]]:
    """Yield the path of each book in the cache, and the settings of its entries, newest first.

    The settings are those of the whole book's counts. If it has none, they are those of its
    --until entries, or else those of its split. Stale entries are included, even those of another
    version of the program.
    """
    for folder in cache_folder().glob(_BOOK_FOLDER_GLOB):
        with suppress(OSError):
            for kind in COUNTS_ENTRY, UNTIL_ENTRY, SPLIT_ENTRY:
                paths = _entry_paths_newest_first(folder, kind)
                read = (_read_entry(path, _PlainDataUnpickler) for path in paths)
                entries = [entry for entry in read if entry]
                if entries:
                    yield Path(entries[0]["book"]), [entry["settings"] for entry in entries]
                    break


def cache_folder() -> Path:
    """Return the folder that TFIDF_CACHE_DIR names, or else `tfidf` in the user's cache folder."""
    if chosen_folder := os.environ.get("TFIDF_CACHE_DIR"):
        return Path(chosen_folder).expanduser()
    import platformdirs

    return platformdirs.user_cache_path("tfidf", appauthor=False)


def fingerprint(*values: object) -> str:
    """Return a short hash of some values, each of which must have the same `repr` in every run."""
    return hashlib.sha256(ascii(values).encode()).hexdigest()[:FINGERPRINT_LENGTH]


@cache
def _code_checksum() -> int:
    """Return a checksum of the code, data files and library versions that can change the counts.

    Any change to these makes every entry stale, so the cache needs no format number that someone
    could forget to raise.
    """
    counting_files = list(map(str, STOPWORD_FILES))
    for folder, subfolders, names in os.walk(PACKAGE):
        subfolders[:] = sorted(set(subfolders) - _FOLDERS_NOT_FOR_COUNTING)
        if os.path.basename(folder) != "data":
            names = [name for name in names if name.endswith(".py")]
        counting_files += [os.path.join(folder, name) for name in sorted(names)]
    versions = " ".join(_counting_library_versions()).encode()
    checksum = zlib.crc32(versions)
    for path in counting_files:
        with open(path, "rb", buffering=0) as file:
            checksum = zlib.crc32(file.read(), checksum)
    return checksum


def _counting_library_versions() -> list[str]:
    """Return the names of the counting libraries' metadata folders, which have their versions.

    Asking importlib.metadata for the versions would take 30 ms.
    """
    import_folders = filter(os.path.isdir, sys.path)
    installed_names = (name for folder in import_folders for name in os.listdir(folder))
    return sorted(filter(_COUNTING_LIBRARY_METADATA.fullmatch, installed_names))


def _entry_paths_newest_first(folder: Path, kind: str) -> list[Path]:
    """Return the files of one kind of entry in a book's folder, the last to be written first."""
    return sorted(folder.glob(f"{kind}*.pickle"), key=lambda path: -path.stat().st_mtime_ns)


def _read_entry(path: Path, unpickler: type[pickle.Unpickler]) -> dict[str, Any]:
    """Return the entry in a file, or an empty one if the file is missing, damaged or no entry."""
    with suppress(Exception):  # a bad pickle can raise almost anything
        entry = _deserialize(path.read_bytes(), unpickler)
        if isinstance(entry["book"], str) and isinstance(entry["settings"], dict):
            return dict(entry)
    return {}


def _serialize(value: object) -> bytes:
    """Return the pickle of a value, followed by the pickle's checksum."""
    stream = io.BytesIO()
    pickler = pickle.Pickler(stream, protocol=5)
    pickler.dispatch_table = {np.ndarray: _reduce_array}
    pickler.dump(value)
    return stream.getvalue() + _checksum(stream.getbuffer())


def _deserialize(data: bytes, unpickler: type[pickle.Unpickler]) -> Any:
    """Return the value that `_serialize` made these bytes from.

    Any other bytes can raise almost any exception.
    """
    pickled = memoryview(data)[:-CHECKSUM_LENGTH]
    stored_checksum = data[-CHECKSUM_LENGTH:]
    if _checksum(pickled) != stored_checksum:
        raise pickle.UnpicklingError("wrong checksum")
    return unpickler(io.BytesIO(data)).load()


def _checksum(data: memoryview) -> bytes:
    """Return the CRC-32 of some bytes, by which damage to them is noticed."""
    return zlib.crc32(data).to_bytes(CHECKSUM_LENGTH)


def _reduce_array(array: NDArray[Any]) -> tuple[Any, ...]:
    """Return the function and arguments with which pickle is to restore a one-dimensional array.

    numpy's own way to pickle an array names functions that are not in _ALLOWED_IN_PICKLES.
    """
    return _array, (array.tobytes(), array.dtype.str)


def _array(data: bytes, dtype: str) -> object:
    """Return a read-only array of these bytes. Stored entries refer to this function by name."""
    return np.frombuffer(data, dtype)


# All that a stored pickle may refer to. None of these does more than hold values. A new class that
# is to be cached must be added here.
_COUNTS_CONSTRUCTORS = _array, BookCounts, Cast, Entity, Index
_SPLIT_CONSTRUCTORS = Gap, Layout, Notice, PageMap, Section, Split
_ALLOWED_IN_PICKLES = {
    constructor.__name__: constructor for constructor in _COUNTS_CONSTRUCTORS + _SPLIT_CONSTRUCTORS
}


class _RestrictedUnpickler(pickle.Unpickler):
    """An unpickler that imports nothing, so that a pickle cannot make it run code."""

    def find_class(self, module: str, name: str) -> object:
        """Return the allowed class or function of this name, or raise KeyError."""
        return _ALLOWED_IN_PICKLES[name]


class _PlainDataUnpickler(pickle.Unpickler):
    """An unpickler for an entry's path and settings, whatever classes its value is made of."""

    def find_class(self, module: str, name: str) -> object:
        """Return `_Skipped` in place of any class or function."""
        return _Skipped


class _Skipped:
    """An object that takes the place of any other in a pickle, and does nothing."""

    def __init__(self, *arguments: object) -> None:
        pass
