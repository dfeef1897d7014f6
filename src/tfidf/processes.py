"""A pool of processes that leaves no worker behind, however the run ends.

The standard pools share one queue between workers, and can hang when one is stopped half way
through a message. With a pipe each, any worker can be killed at any moment.
"""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any

from tfidf.errors import TfidfError


class Pool:
    """Workers start when first needed. They are spawned, so every system runs the same code."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._workers: dict[Any, BaseProcess] = {}  # by our end of their pipes

    def map(self, function: Callable[[Any], Any], items: Sequence[Any]) -> Iterator[Any]:
        if len(items) == 1:
            yield function(items[0])
            return
        while len(self._workers) < min(self._size, len(items)):
            self._start_worker()
        for failed, result in self._outcomes(function, items):
            if failed:
                raise result
            yield result

    def close(self) -> None:
        for worker in self._workers.values():
            worker.kill()
        for pipe, worker in self._workers.items():
            worker.join()
            pipe.close()

    def _outcomes(self, function: Callable[[Any], Any], items: Sequence[Any]) -> Iterator[Any]:
        """Keep every worker busy, and give the outcomes in order."""
        waiting = iter(range(len(items)))
        busy: dict[Any, int] = {}
        done: dict[int, Any] = {}
        try:
            for wanted in range(len(items)):
                while True:
                    for pipe, at in zip(self._workers.keys() - busy.keys(), waiting, strict=False):
                        pipe.send((function, items[at]))
                        busy[pipe] = at
                    if wanted in done:
                        break
                    ready: Any = wait(list(busy))[0]
                    done[busy.pop(ready)] = ready.recv()
                yield done.pop(wanted)
        except (EOFError, OSError):
            raise TfidfError("A worker process was killed, perhaps for lack of memory.") from None

    def _start_worker(self) -> None:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        worker = context.Process(target=_serve, args=(theirs, gc.get_threshold()), daemon=True)
        with _interrupts_held(), theirs:
            worker.start()
            self._workers[ours] = worker


def _serve(pipe: Connection, gc_thresholds: tuple[int, int, int]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on
    gc.set_threshold(*gc_thresholds)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            function, item = pipe.recv()
            try:
                outcome = False, function(item)
            except Exception as error:
                outcome = True, error
            pipe.send(outcome)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker born in here inherits the mask, so Ctrl-C cannot catch it while it starts up."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    resource_tracker.ensure_running()  # which, left to the first start(), would lift the mask
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
