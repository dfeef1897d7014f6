"""Write a file atomically: a reader sees the old content or the new, and never a part of it."""

import errno
import os
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

# In seconds. A draft exists only while it is being copied, so an older one is from a killed run.
MAX_DRAFT_AGE = 60
_WRITE_PERMISSION_BITS = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


@contextmanager
def atomic_write(path: Path) -> Iterator[IO[bytes]]:
    """Yield a stream whose content replaces the file at `path` when the `with` block ends.

    On any failure the old file stays as it was. A read-only file raises PermissionError. The
    content is collected in a temporary file with no name, so a run that is killed while it writes
    leaves nothing behind.

    A pipe, a device or an open descriptor such as /dev/stdout cannot be replaced. It is written
    directly, and so not atomically.
    """
    from tempfile import TemporaryFile  # slow to load, and a cached run writes no file

    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        mode = None

    descriptor = descriptor_of(path)
    if descriptor is not None:
        with open(os.dup(descriptor), "wb") as stream:
            yield stream
        return
    if mode and not stat.S_ISREG(mode):
        with path.open("wb") as stream:
            yield stream
        return

    # A rename would replace a read-only file with no error, so the permission is checked here.
    if mode and not _is_writable(path, mode):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), path)
    path = path.resolve()  # so that a symbolic link stays, and its target is replaced
    with TemporaryFile(dir=path.parent) as content:
        # The caller gets a second stream on the file, and may close it without losing the content.
        with open(content.fileno(), "wb", closefd=False) as stream:
            yield stream
        content.seek(0)
        _replace_file(path, content, mode)
        _delete_abandoned_drafts(path.parent)


def descriptor_of(path: Path) -> int | None:
    """Return the open file descriptor that a path names, or None for any other path.

    This is 1 for /dev/fd/1, and for /dev/stdout, which is a link to it. Such a path must not be
    opened by name: after `>> FILE` in a shell, that would erase what FILE already holds.
    """
    if path.name.isdecimal() and path.parent.resolve() == Path("/dev/fd").resolve():
        return int(path.name)
    if path.is_symlink():
        return descriptor_of(path.parent / path.readlink())
    return None


def _is_writable(path: Path, mode: int) -> bool:
    """Return whether the file's mode lets anyone write to it, and this user may do so."""
    return bool(mode & _WRITE_PERMISSION_BITS) and os.access(path, os.W_OK)


def _replace_file(path: Path, content: IO[bytes], mode: int | None) -> None:
    """Copy the content to a hidden draft beside `path`, and rename the draft to `path`.

    `mode` is that of the old file, if there is one. The new file keeps its permissions.
    """
    import shutil

    draft = path.with_name(f".tfidf-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            if mode:
                draft.chmod(mode)
            shutil.copyfileobj(content, stream)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _delete_abandoned_drafts(folder: Path) -> None:
    """Delete the drafts that killed runs have left in a folder."""
    with suppress(OSError):  # another run may be deleting them too
        for draft in folder.glob(".tfidf-*.tmp"):
            if draft.stat().st_mtime < time.time() - MAX_DRAFT_AGE:
                draft.unlink()
