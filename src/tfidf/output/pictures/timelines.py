"""Draw a term's count in each chapter as bars: small for the report, and with axes for `trend`."""

import math

from tfidf.analysis.rows import Frequency
from tfidf.messages import _
from tfidf.output.pictures.svg import INK_COLOUR, Box, Picture, svg_text, width_in_ems

# A term's count in each chapter that has it, by its position in the report, in ascending order.
ChapterCounts = dict[int, int]

BAR_HEIGHT_LEVELS = 26  # about one for each pixel of the report's bars
MAX_TIMELINE_BARS = 120  # with more chapters than this, a bar stands for several

# The picture of a trend has a chart for each term, one above another.
CHART_WIDTH = 720
CHART_HEIGHT = 78
CHART_HEADING_HEIGHT = 44  # above each chart, for its term
CHART_LEFT_MARGIN = 64  # for the counts and the name of their axis
CHART_RIGHT_MARGIN = 40  # for half of the last chapter's label
CHART_BOTTOM_MARGIN = 48  # for the chapters' labels and the name of their axis
CHART_HEADING_FONT_SIZE = 16
AXIS_FONT_SIZE = 12
BAR_COLOUR = "#3d5f80"
GRID_COLOUR = "#d9d5cc"
MAX_CHART_BARS = 360  # any thinner, and they would not print apart
CHART_BAR_LEVELS = 104  # so a bar is true to 1% of its chart, and a single use still shows
MAX_AXIS_LABELS = 12
MAX_AXIS_LABEL_LENGTH = 8  # characters; a chapter's label may be a whole title


def bar_chart_path(
    counts: ChapterCounts,
    chapter_count: int,
    max_bars: int = MAX_TIMELINE_BARS,
    levels: int = BAR_HEIGHT_LEVELS,
) -> str:
    """Return SVG path data that draws a term's counts as bars, one unit apart.

    The highest is `BAR_HEIGHT_LEVELS` units high, and the rest are rounded up to one of `levels`
    heights. A bar that stands for several chapters shows the highest of their counts.
    """
    bar_count = min(chapter_count, max_bars)
    counts_by_bar: dict[int, int] = {}
    for position, count in counts.items():
        bar = position * bar_count // chapter_count
        counts_by_bar[bar] = max(count, counts_by_bar.get(bar, 0))
    max_count = max(counts.values(), default=0)
    rectangles = []
    for bar, count in sorted(counts_by_bar.items()):
        height = BAR_HEIGHT_LEVELS * _bar_height(count, max_count, levels) / levels
        rectangles.append(f"M{bar} {BAR_HEIGHT_LEVELS}v-{height:g}h.8v{height:g}z")
    return "".join(rectangles)


def _bar_height(count: int, max_count: int, levels: int = BAR_HEIGHT_LEVELS) -> int:
    """Return a count's level, from 1 to `levels`. Rounding up keeps 1 visible."""
    return math.ceil(levels * count / max_count)


def trend_picture(rows: list[Frequency]) -> Picture:
    """Return a chart for each term, over one axis of chapters. The rows must include the zeros."""
    counts_by_term: dict[str, list[int]] = {}  # each list is by chapter
    for row in rows:
        counts_by_term.setdefault(row["term"], []).append(row["count"])
    labels = list(dict.fromkeys(row["chapter"] for row in rows))
    ticks = _axis_ticks(labels)

    elements = []
    bottom = 0
    for term, counts in counts_by_term.items():
        top = bottom + CHART_HEADING_HEIGHT
        bottom = top + CHART_HEIGHT
        elements.append(f'<g transform="translate(0 {top})">{_chart(term, counts, ticks)}</g>')
    elements += [_axis_text(label, x, bottom + 16) for x, label in ticks.items()]
    elements.append(_axis_text(_("chapter"), CHART_WIDTH / 2, bottom + 36))
    elements.append(
        _axis_text(
            _("count"),
            -bottom / 2 - CHART_HEADING_HEIGHT / 2,
            AXIS_FONT_SIZE - CHART_LEFT_MARGIN,
            ' transform="rotate(-90)"',
        )
    )

    legend = [_("A bar is the count in one chapter.")]
    if len(labels) > MAX_CHART_BARS:
        legend = [_("A bar is the highest count among a few neighbouring chapters.")]
    if len(counts_by_term) > 1:
        legend.append(_("Each chart has its own scale."))
    width = CHART_LEFT_MARGIN + CHART_WIDTH + CHART_RIGHT_MARGIN
    box = Box(-CHART_LEFT_MARGIN, 0, width, bottom + CHART_BOTTOM_MARGIN)
    return Picture("\n".join(elements), box, _("Use by chapter"), legend)


def _chart(term: str, counts: list[int], ticks: dict[float, str]) -> str:
    """Return the SVG elements of one term's heading, grid and bars. Their top left is (0, 0)."""
    heading = _("{term} ({total:,} in all)", term=term, total=sum(counts))
    heading_size = min(CHART_HEADING_FONT_SIZE, CHART_WIDTH / width_in_ems(heading))
    used = {position: count for position, count in enumerate(counts) if count}
    bars = bar_chart_path(used, len(counts), MAX_CHART_BARS, CHART_BAR_LEVELS)
    bar_spacing = CHART_WIDTH / min(len(counts), MAX_CHART_BARS)
    grid = f"M0 0H{CHART_WIDTH}" + "".join(f"M{x:g} 0V{CHART_HEIGHT + 5}" for x in ticks)
    elements = [
        f'<text y="-16" text-anchor="start" font-size="{heading_size:.3g}" font-weight="600">'
        f"{svg_text(heading)}</text>",
        f'<path d="{grid}" stroke="{GRID_COLOUR}" stroke-width="0.6"/>',
        # A bar fills 0.8 of its unit, so a shift of 0.1 centres it.
        f'<path d="{bars}" fill="{BAR_COLOUR}"'
        f' transform="scale({bar_spacing:g} {CHART_HEIGHT / BAR_HEIGHT_LEVELS:g}) translate(.1)"/>',
        f'<path d="M0 0V{CHART_HEIGHT}H{CHART_WIDTH}" fill="none" stroke="{INK_COLOUR}"'
        ' stroke-width="0.6"/>',
    ]
    for count, y in {max(counts): 0, 0: CHART_HEIGHT}.items():
        elements.append(_axis_text(f"{count:,}", -6, y, ' text-anchor="end"'))
    return "\n".join(elements)


def _axis_ticks(labels: list[str]) -> dict[float, str]:
    """Return the labels of as many chapters as fit the axis, by their x.

    They are 1, 2, 5, 10, 20 or so chapters apart, and on round numbers where the book has those.
    """
    labels = [
        label if len(label) <= MAX_AXIS_LABEL_LENGTH else label[: MAX_AXIS_LABEL_LENGTH - 1] + "…"
        for label in labels
    ]
    label_width = AXIS_FONT_SIZE * (max(map(width_in_ems, labels)) + 1)
    min_step = len(labels) / min(MAX_AXIS_LABELS, CHART_WIDTH // label_width)
    steps = (digit * 10**power for power in range(len(labels)) for digit in (1, 2, 5))
    step = next(step for step in steps if step >= min_step)
    round_positions = (
        position
        for position, label in enumerate(labels)
        if label.isdecimal() and int(label) % step == 0
    )
    start = next(round_positions, 0) % step
    return {
        round(CHART_WIDTH * (position + 0.5) / len(labels), 1): labels[position]
        for position in range(start, len(labels), step)
    }


def _axis_text(text: str, x: float, y: float, extra_attributes: str = "") -> str:
    """Return the SVG element for a label on an axis. Any attributes must begin with a space."""
    return (
        f'<text x="{x:g}" y="{y:g}" font-size="{AXIS_FONT_SIZE}"{extra_attributes}>'
        f"{svg_text(text)}</text>"
    )
