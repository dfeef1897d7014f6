"""A `map` that runs in worker processes, and leaves no worker or file behind, however the run ends.

`concurrent.futures` hangs if a worker dies while it sends a long result through its pipe. So a
worker writes each result to a temporary file and sends only the path. Any worker may then stop at
any moment.

The workers also watch a "stop pipe", to which nothing is ever written. Only the parent has its
writing end, so it closes when the parent finishes, fails or is killed. The workers then exit.

The order of the operations here prevents hangs. Run tests/test_workers.py after any change.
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

# Ctrl-C and a closed terminal send these to every process, but only the parent should act on
# them. Windows has no SIGHUP.
_TERMINAL_SIGNALS = {signal.SIGINT, getattr(signal, "SIGHUP", signal.SIGINT)}
# A worker holds this while it writes a file, and takes it before it deletes the folder.
_WRITING_RESULT = threading.Lock()


@contextmanager
def process_map(size: int, preload: object = None) -> Iterator[Callable[..., Iterator[Any]]]:
    """Start `size` worker processes, and yield a function like `map` that uses them.

    `preload` is a function whose module the workers import as soon as they start. They are spawned
    and not forked, so every system runs the same code. OSError is raised if they cannot start, and
    TfidfError if one is killed.
    """
    context = multiprocessing.get_context("spawn")
    stop_reader, stop_writer = context.Pipe(duplex=False)

    def map_in_pool(function: Callable[[Any], Any], items: Sequence[Any]) -> Iterator[Any]:
        """Yield the function's result for each item, in the order of the items.

        After an OSError, as when the disk has no room for a result, the workers are stopped. The
        remaining items, and those of all later calls, are then done in this process.
        """
        done_count = 0
        if not stop_writer.closed:
            try:
                jobs = [(item, Path(folder, str(number))) for number, item in enumerate(items)]
                with _terminal_signals_blocked():
                    futures = [pool.submit(_run_job, function, item, path) for item, path in jobs]
                for future in futures:
                    yield _take_result(future.result())
                    done_count += 1
            except OSError:
                stop_writer.close()
        yield from map(function, items[done_count:])

    try:
        with TemporaryDirectory(prefix="tfidf-", ignore_cleanup_errors=True) as folder:
            with _terminal_signals_blocked():  # this starts multiprocessing's resource tracker
                pool = ProcessPoolExecutor(
                    max_workers=size,
                    mp_context=context,
                    initializer=_set_up_worker,
                    initargs=(stop_reader, folder),
                )
            # These close from right to left. So the workers are told to exit before the pool
            # waits for them, and it never waits for a long job to finish.
            with stop_reader, pool, stop_writer:
                # The executor does not watch its newest worker until the next job is submitted,
                # and would wait for ever if that one died. So all are started before any work,
                # with a job that only has them unpickle `preload`, and so import its module.
                with _terminal_signals_blocked():
                    for _worker in range(size):
                        pool.submit(id, preload)
                yield map_in_pool
    except BrokenExecutor:
        raise TfidfError(_("A worker process was killed, perhaps for lack of memory.")) from None


@contextmanager
def _terminal_signals_blocked() -> Iterator[None]:
    """Delay Ctrl-C and SIGHUP until the `with` block ends. On Windows this does nothing.

    A process that is started in the block inherits the signal mask, so Ctrl-C cannot interrupt it
    while it loads.
    """
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    previous_mask = signal.pthread_sigmask(signal.SIG_BLOCK, _TERMINAL_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, previous_mask)


def _set_up_worker(stop_reader: Connection, folder: str) -> None:
    """Make a new worker ignore the terminal's signals, and exit when the stop pipe closes."""

    def exit_when_the_pipe_closes() -> None:
        """Wait for the stop pipe to close, delete the folder of results, and end this process."""
        wait([stop_reader])
        _WRITING_RESULT.acquire()  # never released, so this worker leaves no new file behind
        shutil.rmtree(folder, ignore_errors=True)  # a parent that was killed cannot do this
        os._exit(0)

    for signal_number in _TERMINAL_SIGNALS:
        signal.signal(signal_number, signal.SIG_IGN)
    gc.disable()  # for the reason given in __main__.py
    threading.Thread(target=exit_when_the_pipe_closes, daemon=True).start()


def _run_job(function: Callable[[Any], Any], item: object, result_path: Path) -> Path:
    """In a worker, pickle the function's result for one item to a file, and return its path."""
    pickled_result = pickle.dumps(function(item), protocol=5)
    with _WRITING_RESULT:
        result_path.write_bytes(pickled_result)
    return result_path


def _take_result(result_path: Path) -> Any:
    """Return a worker's result and delete its file, which holds some of the book's text."""
    result = pickle.loads(result_path.read_bytes())
    result_path.unlink()
    return result
