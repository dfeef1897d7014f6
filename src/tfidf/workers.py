"""Run rounds of work, on every core where that pays, and report how far they have got."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from typing import TypeVar

from tfidf.settings import BuildOptions, Map, Progress

T = TypeVar("T")
R = TypeVar("R")

MOST_WORKERS = 8  # each needs a few hundred MiB


@dataclass
class _Rounds:
    run: Map
    report: Progress
    rounds: int
    done: float = 0

    def __call__(self, function: Callable[[T], R], items: Sequence[T]) -> Iterator[R]:
        for result in self.run(function, items):
            self.done += 1 / len(items) / self.rounds
            self.report(self.done)
            yield result


@contextmanager
def workers(
    build: BuildOptions, *, worth_processes: bool, rounds: int = 1, preload: object = None
) -> Iterator[Map]:
    """A `map` to call once for each round. It uses every core, if that is allowed and worth it.

    Workers import the module of the function `preload` while the caller gets their work ready.
    """
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    build.progress(0)
    run: Map = map
    with ExitStack() as stack:
        if build.processes and worth_processes and cores and cores > 1:
            from tfidf.process_pool import process_map  # slow to load, and most books do without

            with suppress(OSError):  # as with no room for temporary files: one process will do
                run = stack.enter_context(process_map(min(cores, MOST_WORKERS), preload))
        yield _Rounds(run, build.progress, rounds)
