"""Choose between one process and several for a piece of work, and report the work's progress."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from typing import TypeVar

from tfidf.settings import BuildOptions, Map, Progress

Item = TypeVar("Item")
Result = TypeVar("Result")

MAX_WORKERS = 8  # processes; each needs a few hundred MiB of memory


@contextmanager
def worker_map(
    build: BuildOptions, *, is_large_job: bool, passes: int = 1, preload: object = None
) -> Iterator[Map]:
    """Yield a function like `map` that reports its progress, and may use worker processes.

    It uses one for each core, up to MAX_WORKERS, if `build` allows processes, the job is large and
    there are several cores. Otherwise all the work is done in this process.

    `passes` is the number of times that the caller will call the function. `preload` is a function
    whose module the workers import while the caller prepares their work.
    """
    core_count = _count_cores()
    build.progress(0)
    map_items: Map = map
    with ExitStack() as stack:
        if build.processes and is_large_job and core_count > 1:
            from tfidf.process_pool import process_map  # slow to load, and most books do without

            # If the workers cannot start, as with no room for temporary files, `map` stays in use.
            with suppress(OSError):
                map_items = stack.enter_context(process_map(min(core_count, MAX_WORKERS), preload))
        yield _MapWithProgress(map_items=map_items, report_progress=build.progress, passes=passes)


def _count_cores() -> int:
    """Return the number of cores that this process may use, or 1 if that is unknown."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@dataclass
class _MapWithProgress:
    """A `map` that reports, after each item, the share of all its passes that is done."""

    map_items: Map
    report_progress: Progress
    passes: int
    share_done: float = 0

    def __call__(
        self, function: Callable[[Item], Result], items: Sequence[Item]
    ) -> Iterator[Result]:
        """Yield the function's result for each item. Each call is one pass, of equal weight."""
        for result in self.map_items(function, items):
            self.share_done += 1 / len(items) / self.passes
            self.report_progress(self.share_done)
            yield result
