"""The parts that terminal views are made of: lines, tables, and charts of block characters.

A book's text is escaped, so that it can have no effect on the terminal. The charts read the same
without colour. Widths are in terminal cells: a Latin letter takes one, and a Chinese character two.
"""

import errno
import math
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, NamedTuple, TextIO

import numpy as np
from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from tfidf.analysis.rows import Chapter
from tfidf.arrays import FloatArray
from tfidf.output.formats import COLUMN_HEADERS, Row, printable

ACCENT_STYLE = "cyan"
DIM_STYLE = "dim"
# Rows that are laid out at a time, so that a long table starts to appear at once.
MAX_ROWS_PER_TABLE = 200

# Each of these three is indexed by a level, from nothing to the most.
_BAR_EIGHTHS = " ▏▎▍▌▋▊▉"
_SPARKLINE_HEIGHTS = "·▁▂▃▄▅▆▇█"
HEAT_MAP_SHADES = " ░▒▓█"
# The quantiles at which a heat map's shades begin, so the few strong pairs stand out in any book.
_SHADE_QUANTILES = (0.88, 0.95, 0.975, 0.99)
# Chapters that a book needs to be shaded by quantiles. A shorter book is shaded in equal steps.
MIN_CHAPTERS_FOR_QUANTILES = 21


class HeatMap(NamedTuple):
    """A drawn table of similarities. A chapter is given by its position in the book, from 0."""

    lines: list[str]
    line_chapters: list[int]  # the first chapter that each line stands for
    column_chapters: list[int]  # the first chapter that each character of a line stands for


class Terminal:
    """A printer of lines and tables. `NameViews` and `Screen` add a view for each answer."""

    def __init__(self, stream: TextIO, show_header: bool) -> None:
        self._console = Console(file=stream, markup=False, emoji=False, highlight=False)
        self._console.on_broken_pipe = _raise_broken_pipe  # type: ignore[method-assign]
        self._width = self._console.width
        self._show_header = show_header

    def show_table(
        self,
        rows: Iterable[Row],
        caption: str = "",
        *,
        headers: dict[str, str] | None = None,
        crop_column: str | None = None,
        wrap_column: str | None = None,
    ) -> None:
        """Print rows as a table with a column for each key, and then the caption if there is one.

        A column is headed by its entry in `headers` or `COLUMN_HEADERS`, or else by its key. In a
        narrow terminal, `crop_column` is cut short and `wrap_column` goes on to more lines, so
        that the other columns stay whole. A long table is printed as several short ones.
        """
        all_headers = COLUMN_HEADERS | (headers or {})
        remaining_rows = iter(rows)
        while batch := list(islice(remaining_rows, MAX_ROWS_PER_TABLE)):
            self._console.print(self._build_table(batch, all_headers, crop_column, wrap_column))
        if caption:
            self._print_wrapped(caption, DIM_STYLE)

    def _build_table(
        self,
        rows: list[Row],
        headers: dict[str, str],
        crop_column: str | None,
        wrap_column: str | None,
    ) -> Table:
        """Return a table of one or more rows, with numbers aligned to the right."""
        table = Table(
            box=box.SIMPLE_HEAD,
            show_edge=False,
            padding=(0, 0, 0, 1),
            show_header=self._show_header,
        )
        columns = []
        for key, first_value in rows[0].items():
            table.add_column(
                safe_text(headers.get(key, key)),
                justify="right" if isinstance(first_value, int | float) else "left",
                no_wrap=key not in (crop_column, wrap_column),
                overflow="fold",
            )
            cells = _format_column([row[key] for row in rows])
            if key == crop_column:
                # rich narrows the columns that may wrap, so it is the cells that forbid wrapping.
                for cell in cells:
                    cell.no_wrap = True
                    cell.overflow = "ellipsis"
            columns.append(cells)
        for row_cells in zip(*columns, strict=True):
            table.add_row(*row_cells)
        return table

    def _print_wrapped(self, text: str, style: str = "") -> None:
        """Escape a text and print it, on as many lines as it needs."""
        self._console.print(safe_text(text, style))

    def _print_cropped(self, *parts: Text) -> None:
        """Print parts that are escaped already on one line, which ends in … if it is too long."""
        self._console.print(Text.assemble(*parts), no_wrap=True, overflow="ellipsis")


def _raise_broken_pipe() -> None:
    """Raise the error for a closed pipe, which the caller handles as in every other format."""
    raise BrokenPipeError(errno.EPIPE, "")


def _format_column(values: Sequence[Any]) -> list[Text]:
    """Return the cells of a column. Its floats all get the same decimals, more if all are small."""
    largest = max((abs(value) for value in values if isinstance(value, float)), default=0)
    if largest >= 2:
        decimals = 2
    elif largest >= 0.1:
        decimals = 3
    else:
        decimals = 4
    return [_format_value(value, decimals) for value in values]


def _format_value(value: Any, decimals: int) -> Text:
    """Return a string, a list of words or a number as a table's cell. A `Text` is kept as it is."""
    if isinstance(value, Text):
        return value
    if isinstance(value, str):
        return safe_text(value)
    if isinstance(value, list):
        return safe_text(" ".join(value))
    if isinstance(value, float):
        return Text(f"{value:,.{decimals}f}")
    return Text(f"{value:,}")


def safe_text(text: str, style: str = "") -> Text:
    """Return text from a book as one styled line, in which markup and escape codes do nothing."""
    return Text(printable(text), style)


def align_right(text: str, width: int) -> str:
    """Return the text with enough spaces before it to fill `width` cells. It is never cut."""
    return " " * (width - cell_len(text)) + text


def label_and_title(chapter: Chapter) -> str:
    """Return a chapter's label and then its title, or the label alone if the two are the same."""
    label = chapter["chapter"]
    title = chapter["title"]
    return label if title == label else f"{label}  {title}".rstrip()


def wrap_words(words: list[str], width: int) -> list[str]:
    """Return the words in order, on as few lines of `width` cells as will hold them.

    There is always at least one line. A word that is wider than a line stays whole.
    """
    lines = [""]
    for word in words:
        if lines[-1] and cell_len(f"{lines[-1]} {word}") > width:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".lstrip()
    return lines


def draw_bar(share: float, width: int) -> str:
    """Return a bar that fills a share, from 0 to 1, of `width` cells, to an eighth of a cell."""
    full_cells, eighths = divmod(round(share * width * 8), 8)
    return "█" * full_cells + _BAR_EIGHTHS[eighths].strip()


def draw_sparkline(counts: Sequence[int], max_width: int) -> str:
    """Return a line with a block for each chapter, whose height shows that chapter's count.

    If there are more chapters than `max_width`, each block shows the mean of several. The highest
    is a full block, and only zero is a dot: [0, 1, 8] is drawn as ·▁█.
    """
    width = min(len(counts), max_width)
    # These are all indexed by block.
    first_chapters = [len(counts) * block // width for block in range(width)]
    totals = np.add.reduceat(counts, first_chapters)
    means = totals / np.diff(first_chapters, append=len(counts))
    top_level = len(_SPARKLINE_HEIGHTS) - 1
    levels = np.ceil(top_level * means / (means.max() or 1)).astype(int)
    return "".join(_SPARKLINE_HEIGHTS[level] for level in levels)


def draw_end_labels(first: str, last: str, width: int) -> str:
    """Return two labels at the two ends of `width` cells, with at least one space between them."""
    gap = max(width - cell_len(first + last), 1)
    return first + " " * gap + last


def draw_heat_map(similarities: FloatArray, max_width: int) -> HeatMap:
    """Return a chapter-by-chapter table of similarities as lines of shaded characters.

    If the chapters do not fit, a character stands for several pairs and shows the strongest. A
    character is half as wide as it is high, so a square map has twice as many columns as lines.
    """
    chapter_count = len(similarities)
    chapters_per_column = math.ceil(chapter_count / max_width)
    if 2 * chapter_count <= max_width:
        column_width = 2
        chapters_per_line = 1
    else:
        column_width = 1
        chapters_per_line = 2 * chapters_per_column
    line_chapters = np.arange(0, chapter_count, chapters_per_line)
    column_chapters = np.arange(0, chapter_count, chapters_per_column)

    line_maxima = np.maximum.reduceat(similarities, line_chapters)  # by line and chapter
    maxima = np.maximum.reduceat(line_maxima, column_chapters, axis=1)  # by line and column
    thresholds = _shade_thresholds(maxima, chapter_count)
    # The factor lifts a value that equals a threshold into the darker shade. Zero stays blank.
    levels = np.searchsorted(thresholds, maxima * (1 + 1e-9))  # by line and column
    lines = [
        "".join(HEAT_MAP_SHADES[level] * column_width for level in line_levels)
        for line_levels in levels
    ]
    return HeatMap(
        lines=lines,
        line_chapters=line_chapters.tolist(),
        column_chapters=np.repeat(column_chapters, column_width).tolist(),
    )


def _shade_thresholds(similarities: FloatArray, chapter_count: int) -> FloatArray:
    """Return the similarity at which each shade begins, from the lightest to the darkest."""
    thresholds: FloatArray
    if chapter_count >= MIN_CHAPTERS_FOR_QUANTILES:
        thresholds = np.quantile(similarities, _SHADE_QUANTILES)
    else:
        shade_count = len(HEAT_MAP_SHADES)
        thresholds = similarities.max() * np.arange(1, shade_count) / shade_count
    return thresholds
