"""Run a job's rounds of work, on every core where that pays, and report how far it has got."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")

MOST_WORKERS = 8  # each needs a few hundred MiB


@dataclass
class Workers:
    mapper: Callable[..., Iterator[Any]]
    report: Callable[[float], None]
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
def workers(
    *, processes: bool, report: Callable[[float], None], rounds: int = 1
) -> Iterator[Workers]:
    """With `processes`, one for each core; without, the work is done in this one."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    report(0)
    if processes and cores and cores > 1:
        from tfidf.processes import Pool  # slow to load, and most books do without

        with closing(Pool(min(cores, MOST_WORKERS))) as pool:
            yield Workers(pool.map, report, rounds)
    else:
        yield Workers(map, report, rounds)
