"""Keep what was worked out from a book, as pickles that can be neither stale nor dangerous.

Each book has a folder of entries. An entry is used only if its fingerprint, which covers the input
and the code that counted it, still matches. Whatever goes wrong here costs time, never the answer.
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

from tfidf.atomic import atomic_write
from tfidf.chapters.section import Section
from tfidf.index.counts import Index
from tfidf.messages import Notice
from tfidf.names.entities import Cast, Entity
from tfidf.resources import PACKAGE, STOPWORD_FILES
from tfidf.sources import Split

# Pickle the records that are cached, so that damage is noticed and loading can run no code.


@dataclass(frozen=True)
class BookCounts:
    """What is learnt from counting a book."""

    index: Index
    cast: Cast | None  # a library has none of its own
    notices: list[Notice]


def _array(data: bytes, dtype: str) -> object:
    return np.frombuffer(data, dtype)


# All that a pickle may name. None of them does more than hold values.
_ALLOWED = {
    one.__name__: one for one in (_array, Cast, BookCounts, Index, Entity, Notice, Section, Split)
}


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> object:
        return _ALLOWED[name]


def dumps(value: object) -> bytes:
    """A pickle, followed by its CRC-32."""
    pickler = pickle.Pickler(stream := io.BytesIO(), protocol=5)
    pickler.dispatch_table = {np.ndarray: lambda a: (_array, (a.tobytes(), a.dtype.str))}
    pickler.dump(value)
    return stream.getvalue() + _checksum(stream.getbuffer())


def loads(data: bytes) -> Any:
    """What was dumped. Other bytes can raise almost any exception."""
    if _checksum(memoryview(data)[:-4]) != data[-4:]:
        raise pickle.UnpicklingError("wrong checksum")
    return _Unpickler(io.BytesIO(data)).load()


def _checksum(data: memoryview) -> bytes:
    return zlib.crc32(data).to_bytes(4)


# The kinds of entry, and how many of each a book keeps. A part is a book up to some chapter.
SPLIT, INDEX, PART = "split", "index", "part"
KEPT = {SPLIT: 1, INDEX: 4, PART: 4}
# What shapes the counts: these libraries, and all of the package but the parts that come later.
LIBRARIES = re.compile("(?:chardet|r?jieba|opencc)-.*info", re.IGNORECASE)
LATER_PARTS = {"analysis", "book", "cli", "output"}
_BOOK_FOLDERS = "book-" + "[0-9a-f]" * 24


def cache_folder() -> Path:
    if chosen := os.environ.get("TFIDF_CACHE_DIR"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_cache_path("tfidf", appauthor=False)


def fingerprint(*plain: object) -> str:
    return hashlib.sha256(ascii(plain).encode()).hexdigest()[:24]


class BookCache:
    """The entries of one book."""

    def __init__(self, book: Path) -> None:
        self._book = str(book.absolute())
        self._folder = cache_folder() / f"book-{fingerprint(os.path.abspath(book))}"

    def load(self, name: str, inputs: str) -> Any:
        """What was stored under this name for these inputs, or None."""
        entry = _read(self._folder / f"{name}.pickle")
        return entry.get("value") if entry.get("fingerprint") == (inputs, _code()) else None

    def store(self, name: str, inputs: str, value: object, settings: dict[str, Any]) -> bool:
        """Whether the entry is now in the cache."""
        entry = {
            "book": self._book,
            "settings": settings,
            "fingerprint": (inputs, _code()),
            "value": value,
        }
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with atomic_write(self._folder / f"{name}.pickle") as stream:
                stream.write(dumps(entry))
        except OSError:  # Windows cannot replace the entry while a racing run reads its own copy
            return self.load(name, inputs) is not None
        with suppress(OSError):  # another run may be tidying too
            kind = name.partition("-")[0]
            for path in _newest_first(self._folder, kind)[KEPT[kind] :]:
                path.unlink()
        return True

    def forget(self) -> None:
        with suppress(OSError):
            for path in self._folder.iterdir():
                path.unlink()
            self._folder.rmdir()


def known_books() -> Iterator[tuple[Path, list[dict[str, Any]]]]:
    """Yield every book in the cache, with the settings that it is counted under, newest first."""
    for folder in cache_folder().glob(_BOOK_FOLDERS):
        with suppress(OSError):
            for kind in INDEX, PART, SPLIT:
                entries = list(filter(None, map(_read, _newest_first(folder, kind))))
                if entries:
                    yield Path(entries[0]["book"]), [entry["settings"] for entry in entries]
                    break


def _newest_first(folder: Path, kind: str) -> list[Path]:
    return sorted(folder.glob(f"{kind}*.pickle"), key=lambda path: -path.stat().st_mtime_ns)


@cache
def _code() -> int:
    """Changes whenever the counts might, so there is no format number to forget to raise."""
    files = sorted([*PACKAGE.rglob("*.py"), *PACKAGE.glob("*/data/*")])
    own = [path for path in files if path.relative_to(PACKAGE).parts[0] not in LATER_PARTS]
    # The names of their metadata folders have the versions. importlib.metadata takes 30 ms.
    installed = (name for folder in filter(os.path.isdir, sys.path) for name in os.listdir(folder))
    versions = " ".join(sorted(filter(LIBRARIES.fullmatch, installed))).encode()
    return zlib.crc32(b"".join([versions, *map(Path.read_bytes, own + STOPWORD_FILES)]))


def _read(path: Path) -> dict[str, Any]:
    """The entry, or an empty one if the file is missing, damaged or not ours."""
    with suppress(Exception):  # a bad pickle can raise almost anything
        entry = loads(path.read_bytes())
        if isinstance(entry["book"], str) and isinstance(entry["settings"], dict):
            return dict(entry)
    return {}
