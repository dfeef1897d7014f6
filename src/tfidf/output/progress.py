"""Show a progress bar on standard error while a book is indexed."""

import sys
from contextlib import suppress
from typing import TYPE_CHECKING, Self

from tfidf.output.formats import printable

if TYPE_CHECKING:
    from rich.progress import Progress

# Characters of text before the bar. This leaves room for the bar in a narrow terminal.
MAX_DESCRIPTION_LENGTH = 20


class ProgressBar:
    """A callback that shows a bar from its first call until it is closed.

    A cached run reports no progress, so it shows no bar and need not import rich.
    """

    def __init__(self, description: str) -> None:
        self._description = printable(description)[:MAX_DESCRIPTION_LENGTH]
        self._bar: Progress | None = None

    def __call__(self, share_done: float, /) -> None:
        """Show a share of the work, from 0 to 1, as done, if standard error is a terminal."""
        if sys.stderr and sys.stderr.isatty():
            with suppress(OSError):  # Windows takes any device for a terminal, even a full one
                if self._bar is None:
                    self._bar = self._start_bar()
                self._bar.update(self._bar.task_ids[0], completed=share_done)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Erase the bar, if it is shown. More progress after this starts a new one."""
        if self._bar is not None:
            with suppress(OSError):
                self._bar.stop()
            self._bar = None

    def _start_bar(self) -> "Progress":
        """Show an empty bar, and return it."""
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

        bar = Progress(
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            TaskProgressColumn(),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
        )
        bar.add_task(self._description, total=1)
        bar.start()
        return bar
