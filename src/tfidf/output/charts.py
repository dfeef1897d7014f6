"""Whole books drawn with block characters, which read the same without colour."""

from collections.abc import Sequence

import numpy as np

from tfidf.arrays import Floats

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


def heat_map(table: Floats, width: int) -> tuple[list[int], list[int], list[str]]:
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
