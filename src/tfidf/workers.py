"""Spread work over the cores, and leave no worker behind however the run ends."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, nullcontext
from multiprocessing.connection import Connection
from typing import TypeVar

from tfidf.errors import TfidfError

T = TypeVar("T")
R = TypeVar("R")

MOST_WORKERS = 8  # each needs a few hundred MiB


class Workers:
    """Maps functions over items, and reports how far through a job of several rounds it is."""

    def __init__(self, pool: Executor | None, report: Callable[[float], None], rounds: int) -> None:
        self._pool, self._report, self._rounds = pool, report, rounds
        self._done = 0.0

    def map(self, function: Callable[[T], R], items: Sequence[T]) -> list[R]:
        with _interrupts_held():
            pending = self._pool.map(function, items) if self._pool else map(function, items)
        results = []
        for result in pending:
            results.append(result)
            self._done += 1 / len(items) / self._rounds
            self._report(self._done)
        return results


@contextmanager
def workers(
    *, processes: bool, report: Callable[[float], None], rounds: int = 1
) -> Iterator[Workers]:
    """With `processes`, one for each core; without, the work is done in this one."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    size = min(cores or 1, MOST_WORKERS)
    report(0)
    with _process_pool(size) if processes and size > 1 else nullcontext() as pool:
        yield Workers(pool, report, rounds)


@contextmanager
def _process_pool(size: int) -> Iterator[Executor]:
    """Always spawned, as on Windows and macOS, so that every system runs the same code."""
    context = multiprocessing.get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(size, context, _live_while, (lifeline, gc.get_threshold()))
    try:
        yield pool
    except BrokenProcessPool:
        raise TfidfError("A worker process was killed, perhaps for lack of memory.") from None
    finally:
        held.close()
        pool.shutdown(cancel_futures=True)


def _live_while(lifeline: Connection, thresholds: tuple[int, int, int]) -> None:
    """Exit as soon as the parent lets go of the pipe: by choice, on Ctrl-C, or by being killed."""

    def watch() -> None:
        try:
            lifeline.poll(None)
        finally:
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(*thresholds)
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
