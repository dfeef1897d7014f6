"""The progress bar of a first run."""

import sys
from typing import TYPE_CHECKING, Self

from tfidf.output.formats import printable

if TYPE_CHECKING:
    from rich.progress import Progress

LONGEST_DESCRIPTION = 20  # characters, which leaves room for the bar in a narrow terminal


class ProgressBar:
    """Appears on a terminal once there is work to report, and vanishes when it is closed."""

    def __init__(self, description: str) -> None:
        self._description = printable(description)[:LONGEST_DESCRIPTION]
        self._bar: Progress | None = None

    def __call__(self, done: float) -> None:
        if sys.stderr and sys.stderr.isatty():
            self._bar = self._bar or self._start()
            self._bar.update(self._bar.task_ids[0], completed=done)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None

    def _start(self) -> "Progress":
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

        columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
        bar = Progress(
            *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
        )
        bar.add_task(self._description, total=1)
        bar.start()
        return bar
