"""Spread work over the cores, and leave no worker behind however the run ends."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing.connection import Connection
from typing import TypeVar

from tfidf.errors import TfidfError

T = TypeVar("T")
R = TypeVar("R")

MOST_WORKERS = 8  # each needs a few hundred MiB


class Workers:
    """A pool that reports how far through a job of several rounds it is."""

    def __init__(self, executor: Executor, report: Callable[[float], None], rounds: int) -> None:
        self._executor, self._report, self._rounds = executor, report, rounds
        self._done = 0.0

    def map(self, function: Callable[[T], R], items: Sequence[T]) -> list[R]:
        with _interrupts_held():
            futures = [self._executor.submit(function, item) for item in items]
        results = []
        for future in futures:
            results.append(future.result())
            self._done += 1 / len(items) / self._rounds
            self._report(self._done)
        return results


@contextmanager
def workers(
    *, processes: bool, report: Callable[[float], None], rounds: int = 1
) -> Iterator[Workers]:
    """Threads serve rjieba and numpy, which release the GIL, and cost nothing to start.

    Processes are always spawned, as on Windows and macOS, so that every system runs the same code.
    """
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    size = min(cores or 1, MOST_WORKERS)
    report(0)
    if processes and size > 1:
        with _process_pool(size) as pool:
            yield Workers(pool, report, rounds)
    else:
        threads = ThreadPoolExecutor(size)
        try:
            yield Workers(threads, report, rounds)
        finally:
            threads.shutdown(cancel_futures=True)


@contextmanager
def _process_pool(size: int) -> Iterator[Executor]:
    context = multiprocessing.get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(size, context, _live_while, (lifeline,))
    try:
        yield pool
    except BrokenProcessPool:
        raise TfidfError("A worker process was killed, perhaps for lack of memory.") from None
    finally:
        held.close()
        pool.shutdown(cancel_futures=True)


def _live_while(lifeline: Connection) -> None:
    """Exit as soon as the parent lets go of the pipe: by choice, on Ctrl-C, or by being killed."""

    def watch() -> None:
        try:
            lifeline.poll(None)
        finally:
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker born in here inherits the mask, so Ctrl-C cannot catch it while it starts up."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
