"""What every view draws with: lines and tables in which a book's text can have no effect."""

import errno
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, TextIO

import numpy as np
from rich import box
from rich.cells import cell_len
from rich.console import Console, JustifyMethod
from rich.table import Table
from rich.text import Text

from tfidf.analysis.rows import Chapter
from tfidf.arrays import FloatArray
from tfidf.output.formats import COLUMNS, Row, printable

# What every view draws with: lines and tables in which a book's text can have no effect.

ACCENT, QUIET = "cyan", "dim"
PAGE = 200  # rows laid out at a time, so that a long table starts at once


class Terminal:
    def __init__(self, stream: TextIO, header: bool) -> None:
        self._console = Console(file=stream, markup=False, emoji=False, highlight=False)
        self._console.on_broken_pipe = _let_through  # type: ignore[method-assign]
        self._width = self._console.width
        self._header = header

    def rows(
        self,
        rows: Iterable[Row],
        caption: str = "",
        *,
        names: dict[str, str] | None = None,
        crop: str | None = None,
        wrap: str | None = None,
    ) -> None:
        """Any rows as a table. Only the `crop` or `wrap` column gives way in a narrow one."""
        remaining = iter(rows)
        while page := list(islice(remaining, PAGE)):
            table = Table(
                box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 0, 0, 1), show_header=self._header
            )
            cells = {name: _column([row[name] for row in page]) for name in page[0]}
            for name, value in page[0].items():
                head = inert((COLUMNS | (names or {})).get(name, name))
                justify: JustifyMethod = "right" if isinstance(value, int | float) else "left"
                table.add_column(
                    head, justify=justify, no_wrap=name not in (crop, wrap), overflow="fold"
                )
                for cell in cells[name] if name == crop else []:
                    cell.no_wrap, cell.overflow = True, "ellipsis"
            for line in zip(*cells.values(), strict=True):
                table.add_row(*line)
            self._console.print(table)
        if caption:
            self._print(caption, QUIET)

    def _print(self, text: str, style: str = "") -> None:
        self._console.print(inert(text, style))

    def _line(self, *parts: Text) -> None:
        self._console.print(Text.assemble(*parts), no_wrap=True, overflow="ellipsis")


def _let_through() -> None:
    """A closed pipe is for the caller to deal with, as in every other format."""
    raise BrokenPipeError(errno.EPIPE, "")


def inert(text: str, style: str = "") -> Text:
    """Text from a book as one line with no markup and no escapes."""
    return Text(printable(text), style)


def _column(values: Sequence[Any]) -> list[Text]:
    """Numbers of one column share their decimals: more of them where all are small."""
    largest = max((abs(value) for value in values if isinstance(value, float)), default=0)
    form = f",.{2 if largest >= 2 else 3 if largest >= 0.1 else 4}f"

    def cell(value: Any) -> Text:
        if isinstance(value, Text):
            return value
        if isinstance(value, str):
            return inert(value)
        if isinstance(value, list):
            return inert(" ".join(value))
        return Text(format(value, form if isinstance(value, float) else ","))

    return list(map(cell, values))


def right(text: str, width: int) -> str:
    """Padded on the left to this many cells."""
    return " " * (width - cell_len(text)) + text


def heading(chapter: Chapter) -> str:
    label, title = chapter["chapter"], chapter["title"]
    return label if title == label else f"{label}  {title}".rstrip()


def fill(words: list[str], width: int) -> list[str]:
    """The words on as few lines of that width as will hold them."""
    lines = [""]
    for word in words:
        if lines[-1] and cell_len(f"{lines[-1]} {word}") > width:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".lstrip()
    return lines


# Whole books drawn with block characters, which read the same without colour.

_HEIGHTS = "·▁▂▃▄▅▆▇█"
_EIGHTHS = " ▏▎▍▌▋▊▉"
SHADES = " ░▒▓█"
# The shades part the cells at these quantiles, so the few strong ties stand out in any book.
_SHADE_FROM = (0.88, 0.95, 0.975, 0.99)


def bar(share: float, width: int) -> str:
    full, eighths = divmod(round(share * width * 8), 8)
    return "█" * full + _EIGHTHS[eighths].strip()


def sparkline(counts: Sequence[int], width: int) -> str:
    """A character for each chapter, or the mean of several if there are more than fit."""
    edges = _edges(len(counts), width)
    means = np.add.reduceat(counts, edges) / np.diff(edges, append=len(counts))
    return "".join(_HEIGHTS[level] for level in np.ceil(8 * means / (means.max() or 1)).astype(int))


def heat_map(table: FloatArray, width: int) -> tuple[list[int], list[int], list[str]]:
    """The first chapter of each row and of each column, and the rows.

    A cell shows the strongest pair in it. A character is half as wide as it is high, so there are
    twice as many columns as rows.
    """
    size = len(table)
    stretch = 2 if 2 * size <= width else 1
    step = -(-size // width)
    columns = np.arange(0, size, step)
    rows = np.arange(0, size, step * 2 // stretch)
    cells = np.maximum.reduceat(np.maximum.reduceat(table, rows), columns, axis=1)
    limits = np.quantile(cells, _SHADE_FROM) if size > 20 else cells.max() * np.arange(1, 5) / 5
    levels = np.searchsorted(limits, cells * (1 + 1e-9))
    lines = ["".join(SHADES[level] * stretch for level in row) for row in levels]
    return rows.tolist(), np.repeat(columns, stretch).tolist(), lines


def _edges(size: int, most: int) -> list[int]:
    parts = min(size, most)
    return [size * part // parts for part in range(parts)]
