"""Keep what was worked out from a book, as pickles that can be neither stale nor dangerous.

Each book has a folder of entries. An entry is used only if its fingerprint, which covers the input
and this package's own code, still matches. Whatever goes wrong here costs time, never the answer.
"""

import hashlib
import os
import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from tfidf.atomic import replacing
from tfidf.index import records
from tfidf.resources import PACKAGE, STOPWORD_FILES

SPLIT = "split"
ENTRIES_PER_BOOK = 5  # the split, and an index for each of four settings
ABANDONED_AFTER = 10  # seconds; writing an entry takes a fraction of one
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
        """Whether it could be written."""
        entry = {
            "book": self._book,
            "settings": settings,
            "fingerprint": (inputs, _code()),
            "value": value,
        }
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with replacing(self._folder / f"{name}.pickle") as stream:
                stream.write(records.dumps(entry))
        except OSError:
            return False
        with suppress(OSError):  # another run may be tidying too
            self._tidy()
        return True

    def forget(self) -> None:
        with suppress(OSError):
            for path in self._folder.iterdir():
                path.unlink()
            self._folder.rmdir()

    def _tidy(self) -> None:
        """Drop the oldest entries, and the drafts of runs that were killed."""
        entries = [path for path in _newest_first(self._folder) if path.stem != SPLIT]
        for path in entries[ENTRIES_PER_BOOK - 1 :]:
            path.unlink()
        for draft in self._folder.glob(".*.tmp"):
            if draft.stat().st_mtime < time.time() - ABANDONED_AFTER:
                draft.unlink()


def known_books() -> Iterator[tuple[Path, dict[str, Any]]]:
    """Every book in the cache, with the settings that it was last counted under."""
    for folder in cache_folder().glob(_BOOK_FOLDERS):
        with suppress(OSError):
            paths = sorted(_newest_first(folder), key=lambda path: path.stem == SPLIT)
            if entry := next(filter(None, map(_read, paths)), None):
                yield Path(entry["book"]), entry["settings"]


def _newest_first(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.pickle"), key=lambda path: -path.stat().st_mtime_ns)


@cache
def _code() -> int:
    """Changes whenever the package does, so there is no format number to forget to raise."""
    files = [*sorted(PACKAGE.rglob("*.py")), *sorted(PACKAGE.glob("terms/data/*")), *STOPWORD_FILES]
    return zlib.crc32(b"".join(path.read_bytes() for path in files))


def _read(path: Path) -> dict[str, Any]:
    """The entry, or an empty one if the file is missing, damaged or not ours."""
    with suppress(Exception):  # a bad pickle can raise almost anything
        entry = records.loads(path.read_bytes())
        if isinstance(entry["book"], str) and isinstance(entry["settings"], dict):
            return dict(entry)
    return {}
