"""Write a file so that nobody ever sees half of it."""

import errno
import os
import shutil
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

ABANDONED_AFTER = 60  # seconds; a draft lives only as long as it takes to copy it


@contextmanager
def atomic_write(path: Path) -> Iterator[IO[bytes]]:
    """On any failure the old file stays as it was. One that is read-only is refused.

    The content gathers in a file with no name, so a run that is killed leaves nothing behind.
    """
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        mode = None
    descriptor = descriptor_of(path)
    if descriptor is not None or (mode and not stat.S_ISREG(mode)):  # these cannot be swapped
        with path.open("wb") if descriptor is None else open(os.dup(descriptor), "wb") as stream:
            yield stream
        return
    if mode and not (mode & 0o222 and os.access(path, os.W_OK)):  # a rename would not ask
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), path)
    path = path.resolve()
    with TemporaryFile(dir=path.parent) as content:
        with open(content.fileno(), "wb", closefd=False) as stream:
            yield stream
        content.seek(0)
        _swap_in(content, path, mode)


def descriptor_of(path: Path) -> int | None:
    """1 for /dev/stdout. Opening that by name would erase what `>>` had put in its file."""
    if path.name.isdecimal() and path.parent.resolve() == Path("/dev/fd").resolve():
        return int(path.name)
    return descriptor_of(path.parent / path.readlink()) if path.is_symlink() else None


def _swap_in(content: IO[bytes], path: Path, mode: int | None) -> None:
    draft = path.with_name(f".tfidf-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            if mode:
                draft.chmod(mode)
            shutil.copyfileobj(content, stream)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    with suppress(OSError):  # another run may be clearing them too
        for other in path.parent.glob(".tfidf-*.tmp"):
            if other.stat().st_mtime < time.time() - ABANDONED_AFTER:
                other.unlink()
