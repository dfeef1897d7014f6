"""Run a job's rounds of work, on every core where that pays, and report how far it has got."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from tfidf.settings import Effort, Progress

T = TypeVar("T")
R = TypeVar("R")

MOST_WORKERS = 8  # each needs a few hundred MiB


@dataclass
class Workers:
    mapper: Callable[..., Iterator[Any]]
    report: Progress
    rounds: int
    done: float = 0

    def map(self, function: Callable[[T], R], items: Sequence[T]) -> list[R]:
        """One round."""
        results = []
        for result in self.mapper(function, items):
            results.append(result)
            self.done += 1 / len(items) / self.rounds
            self.report(self.done)
        return results


@contextmanager
def workers(effort: Effort, *, worth_processes: bool, rounds: int = 1) -> Iterator[Workers]:
    """A process for each core, if that is allowed and worth it; or else just this one."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    effort.progress(0)
    if effort.processes and worth_processes and cores and cores > 1:
        from tfidf.processes import Pool  # slow to load, and most books do without

        with closing(Pool(min(cores, MOST_WORKERS))) as pool:
            yield Workers(pool.map, effort.progress, rounds)
    else:
        yield Workers(map, effort.progress, rounds)
