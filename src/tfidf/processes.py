"""A pool of processes that leaves no worker behind, however the run ends."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing.connection import Connection
from typing import Any

from tfidf.errors import TfidfError


@contextmanager
def process_map(size: int) -> Iterator[Callable[..., Iterator[Any]]]:
    """A parallel `map`. Workers are always spawned, so every system runs the same code."""
    context = multiprocessing.get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(size, context, _live_while, (lifeline, gc.get_threshold()))

    def parallel_map(function: Callable[[Any], Any], items: Sequence[Any]) -> Iterator[Any]:
        if len(items) == 1:
            return map(function, items)
        with _interrupts_held():
            futures = [pool.submit(function, item) for item in items]
        return (future.result() for future in futures)

    try:
        yield parallel_map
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
