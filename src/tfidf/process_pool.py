"""A `map` over `concurrent.futures` that leaves no worker behind, however the run ends.

The executor hangs if a worker dies half way through a long reply. So results come back in files,
and then any worker may stop at any moment.
"""

import gc
import multiprocessing
import os
import pickle
import shutil
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.connection import Connection, wait
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tfidf.messages import TfidfError, _

# Ctrl-C and a closed terminal reach every process. They are for the parent to act on.
_TERMINAL_SIGNALS = {signal.SIGINT, getattr(signal, "SIGHUP", signal.SIGINT)}


@contextmanager
def process_map(size: int, preload: object = None) -> Iterator[Callable[..., Iterator[Any]]]:
    """Workers are spawned, so every system runs the same code. OSError if they cannot start."""
    context = multiprocessing.get_context("spawn")
    their_end, our_end = context.Pipe(duplex=False)

    def run(function: Callable[[Any], Any], items: Sequence[Any]) -> Iterator[Any]:
        done = 0
        if not our_end.closed:
            try:
                jobs = [(function, item, Path(folder, str(n))) for n, item in enumerate(items)]
                with _interrupts_held():
                    futures = [pool.submit(_work, *job) for job in jobs]
                for future in futures:
                    yield _take(future.result())
                    done += 1
            except OSError:  # no room for the results: dismiss the workers, and do the rest here
                our_end.close()
        yield from map(function, items[done:])

    try:
        with TemporaryDirectory(prefix="tfidf-", ignore_cleanup_errors=True) as folder:
            setup = their_end, folder
            with _interrupts_held():  # this starts multiprocessing's resource tracker
                pool = ProcessPoolExecutor(size, context, _start, setup)
            with their_end, pool, our_end:
                # The executor does not watch its newest worker until the next job is submitted,
                # and would wait for ever if that one died. So all are started before any work,
                # with a job that only has them unpickle `preload`, and so import its module.
                with _interrupts_held():
                    for _worker in range(size):
                        pool.submit(id, preload)
                yield run
    except BrokenExecutor:
        raise TfidfError(_("A worker process was killed, perhaps for lack of memory.")) from None


def _work(function: Callable[[Any], Any], item: object, result: Path) -> Path:
    result.write_bytes(pickle.dumps(function(item), protocol=5))
    return result


def _take(result: Path) -> Any:
    """Return a worker's result and delete its file, which holds some of the book's text."""
    value = pickle.loads(result.read_bytes())
    result.unlink()
    return value


def _start(pipe: Connection, folder: str) -> None:
    def exit_when_the_pipe_closes() -> None:  # the parent has finished, failed or been killed
        wait([pipe])
        shutil.rmtree(folder, ignore_errors=True)
        os._exit(0)

    for number in _TERMINAL_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    gc.disable()  # as in `tfidf` itself
    threading.Thread(target=exit_when_the_pipe_closes, daemon=True).start()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker started in here inherits the mask, so Ctrl-C cannot catch it while it loads."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, _TERMINAL_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
