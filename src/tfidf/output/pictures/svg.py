"""Make an SVG file of a drawing, with a caption beneath it that says what it shows."""

import unicodedata
from html import escape
from itertools import groupby
from typing import NamedTuple

from tfidf.analysis.rows import TermKind
from tfidf.book import Book
from tfidf.chapters.selection import Selection
from tfidf.messages import _
from tfidf.output.formats import TERM_KIND_LABELS, printable

KIND_COLOURS = {"person": "#a8382b", "place": "#25706a", "thing": "#8a6416", "word": "#38342e"}
INK_COLOUR = KIND_COLOURS["word"]
FONT_FAMILIES = (
    "'Noto Serif CJK SC','Source Han Serif SC','Songti SC','Microsoft YaHei','Noto Sans CJK SC',"
    "'Source Han Sans SC','PingFang SC',SimSun,'WenQuanYi Micro Hei','WenQuanYi Zen Hei',serif"
)

# These are in ems, that is, multiples of a text's font size. A Chinese character is 1 em wide.
LINE_HEIGHT_EMS = 1.5  # the tallest that common fonts need
LATIN_LETTER_EMS = 0.6  # the width that a Latin letter is given

MIN_PICTURE_WIDTH = 640  # so that the caption of a small drawing has room
PICTURE_MARGIN = 16
# The caption grows with the picture, so that it prints at one size: these many ems fill a line.
TITLE_LINE_EMS = 36
LEGEND_LINE_EMS = 52


class Box(NamedTuple):
    """A rectangle, in the order of SVG's viewBox."""

    left: float
    top: float
    width: float
    height: float


class Picture(NamedTuple):
    """A drawing, and what its caption must say for it to be understood alone."""

    elements: str  # as SVG, in which a text is centred on its position unless it says otherwise
    box: Box  # that holds them all
    subject: str  # such as "Keywords"
    legend: list[str]  # a sentence to a line
    kinds: tuple[TermKind, ...] = ()  # whose colours need a key


def render_svg(picture: Picture, source: str) -> tuple[str, Box]:
    """Return a whole SVG file and its box. `source` says which book and chapters are drawn.

    The caption is the file's last text element. `overwriting` recognises an earlier picture by the
    start of its first line, so keep that as it is.
    """
    inner_width = max(picture.box.width, MIN_PICTURE_WIDTH)
    centre = picture.box.left + picture.box.width / 2
    title = f"{source} · {picture.subject}"
    lines = [(title, TITLE_LINE_EMS, f'<tspan font-weight="600">{svg_text(title)}</tspan>')]
    lines += [(line, LEGEND_LINE_EMS, svg_text(line)) for line in picture.legend]
    if picture.kinds:
        lines.append(("", LEGEND_LINE_EMS, _colour_key(picture.kinds)))

    caption = ""
    bottom = picture.box.top + picture.box.height + PICTURE_MARGIN
    for text, line_ems, markup in lines:
        size = inner_width / max(line_ems, width_in_ems(text))
        y = bottom + LINE_HEIGHT_EMS * size / 2
        bottom += LINE_HEIGHT_EMS * size
        caption += f'<tspan x="{centre:g}" y="{y:.0f}" font-size="{size:.1f}">{markup}</tspan>'

    top = picture.box.top - PICTURE_MARGIN
    width = inner_width + 2 * PICTURE_MARGIN
    box = Box(centre - width / 2, top, width, round(bottom + PICTURE_MARGIN - top))
    view_box = " ".join(f"{length:g}" for length in box)
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" text-anchor="middle" dominant-baseline="central"'
        f' viewBox="{view_box}" font-family="{FONT_FAMILIES}" fill="{INK_COLOUR}">\n'
        f"{picture.elements}\n<text>{caption}</text>\n</svg>\n"
    )
    return svg, box


def _colour_key(kinds: tuple[TermKind, ...]) -> str:
    """Return the markup of a line that has the name of each kind in its colour."""
    return "\u3000".join(
        f'<tspan fill="{KIND_COLOURS[kind]}">● {TERM_KIND_LABELS[kind]}</tspan>' for kind in kinds
    )


def svg_text(text: str) -> str:
    """Return any text as one line that is safe inside an SVG element."""
    # A file's name or an argument may hold a stray byte, which UTF-8 cannot encode.
    return escape(printable(text)).encode(errors="replace").decode()


def width_in_ems(text: str) -> float:
    """Return the width that a text is given, as a multiple of its font size."""
    return sum(
        1 if unicodedata.east_asian_width(character) in ("W", "F") else LATIN_LETTER_EMS
        for character in printable(text)
    )


def describe_source(book: Book, selection: Selection) -> str:
    """Return the book's title, and the selected chapters unless they are the whole book."""
    labels = [row["chapter"] for row in book.chapters(selection or "all")]
    scope = describe_scope(book, labels)
    if not scope:
        return book.title
    if len(labels) == 1:
        return _("{title}, chapter {chapter}", title=book.title, chapter=scope)
    return _("{title}, chapters {chapters}", title=book.title, chapters=scope)


def describe_scope(book: Book, labels: list[str]) -> str:
    """Return the chapters with these labels as a text like "1–3, 59", or "" for a whole book."""
    if len(labels) == book.size and book.settings.until is None:
        return ""
    shown_labels = set(labels)
    # An extra that is left out makes no gap, since --chapter 1-10 leaves it out too.
    all_labels = (
        row["chapter"]
        for row in book.chapters("all")
        if row["kind"] == "chapter" or row["chapter"] in shown_labels
    )
    ranges = []
    for is_shown, group in groupby(all_labels, key=lambda label: label in shown_labels):
        if is_shown:
            run = list(group)
            ranges.append(f"{run[0]}–{run[-1]}" if len(run) > 1 else run[0])
    return ", ".join(ranges)
