"""Lay out a word cloud around the centre (0, 0). It has no overlaps in any font."""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import tee
from typing import NamedTuple

from tfidf.analysis.rows import Name, TermKind
from tfidf.book import Book
from tfidf.chapters.selection import Selection
from tfidf.messages import _
from tfidf.output.pictures.svg import (
    KIND_COLOURS,
    LINE_HEIGHT_EMS,
    Box,
    Picture,
    svg_text,
    width_in_ems,
)
from tfidf.settings import NAME_KINDS, Scoring

DEFAULT_CLOUD_WORDS = 60  # keywords in a cloud, unless the user gives --top
MAX_CLOUD_WORDS = 200  # whatever the user asks for

MIN_FONT_SIZE = 16  # of the word with the least weight
MAX_FONT_SIZE = 68  # of the word with the most weight
CLOUD_SIDE_MARGIN = 16
WORD_GAP_EMS = 0.3  # between words that are side by side, as a multiple of their font size

# The spiral along which a free position is sought.
SPIRAL_ASPECT_RATIO = 1.7  # its width over its height
SPIRAL_GROWTH = 1.5  # units of radius for each radian
SPIRAL_STEP = 8  # units along it from one try to the next, before it is widened


class WeightedWord(NamedTuple):
    """A word to put in a cloud. Its weight decides its size, and its kind its colour."""

    text: str
    weight: float
    kind: TermKind


class Placement(NamedTuple):
    """A word with its size and centre. The SVG forces it to this width, whatever the font."""

    word: WeightedWord
    font_size: float
    width: float
    x: float
    y: float

    def overlaps(self, other: "Placement") -> bool:
        """Return whether the two words overlap, or lack the gap that must be between them."""
        size_sum = self.font_size + other.font_size
        if 2 * abs(self.x - other.x) >= self.width + other.width + WORD_GAP_EMS * size_sum:
            return False
        return 2 * abs(self.y - other.y) < LINE_HEIGHT_EMS * size_sum


class Cloud(NamedTuple):
    """A word cloud that is laid out, and ready to draw."""

    placements: list[Placement]  # the word with the most weight first
    view_box: Box
    subject: str  # such as "Keywords"
    legend: str  # a sentence that says what the sizes mean


def keyword_cloud(
    book: Book, selection: Selection, top: int, scoring: Scoring, spell: Callable[[str], str] = str
) -> Cloud:
    """Return a cloud of the `top` keywords of the selected chapters, ranked as one story.

    `spell` gives the text to show for a term.
    """
    rows = book.keywords(selection, top=top, scoring=scoring, merge=True)
    idf_source = book.idf_source(scoring, chapter=selection, merge=True)
    subject = _("Keywords")
    if scoring.name == "count":
        subject = _("Word frequencies")
        legend = _("Larger words are used more.")
    elif idf_source == "general":
        legend = _("Larger words are used more here, and are rarer in everyday Chinese.")
    elif idf_source == "book":
        legend = _("Larger words are used more here, and are in fewer of the book's chapters.")
    else:
        legend = _("Larger words are used more here, and have a higher idf.")
    words = (
        WeightedWord(text=spell(row["term"]), weight=row["score"], kind=row["kind"]) for row in rows
    )
    return _lay_out(words, subject, legend)


def name_cloud(rows: Iterable[Name]) -> Cloud:
    """Return a cloud of these names, in which a more frequent name is larger."""
    words = (WeightedWord(text=row["name"], weight=row["count"], kind=row["kind"]) for row in rows)
    return _lay_out(words, _("Names in the story"), _("Larger names are used more."))


def _lay_out(words: Iterable[WeightedWord], subject: str, legend: str) -> Cloud:
    """Return a cloud in which the words are placed one by one, the heaviest first."""
    ranked = sorted(words, key=lambda word: -word.weight)[:MAX_CLOUD_WORDS]
    placements: list[Placement] = []
    spirals = tee(_spiral(), len(ranked))  # one for each word, which share the points computed
    for word, spiral in zip(ranked, spirals, strict=True):
        font_size = _font_size(word.weight, ranked[-1].weight, ranked[0].weight)
        width = round(font_size * width_in_ems(word.text))
        placements.append(_first_free_placement(word, font_size, width, spiral, placements))
    return Cloud(placements, _view_box(placements), subject, legend)


def _font_size(weight: float, min_weight: float, max_weight: float) -> int:
    """Return a size between the smallest and the largest, by the square root of the weight.

    If all the words weigh the same, they get the middle size.
    """
    low = math.sqrt(min_weight)
    high = math.sqrt(max_weight)
    share = (math.sqrt(weight) - low) / (high - low) if high > low else 0.5
    return round(MIN_FONT_SIZE + (MAX_FONT_SIZE - MIN_FONT_SIZE) * share)


def _first_free_placement(
    word: WeightedWord,
    font_size: float,
    width: float,
    spiral: Iterator[tuple[int, int]],
    placements: list[Placement],
) -> Placement:
    """Return the word at the first point of an endless spiral where it overlaps no other."""
    obstacle = None
    for x, y in spiral:
        candidate = Placement(word, font_size, width, x, y)
        # A word that blocks one point most often blocks the next, so it is tested first.
        if obstacle is None or not candidate.overlaps(obstacle):
            obstacle = next(filter(candidate.overlaps, placements), None)
        if obstacle is None:
            break
    return candidate


def _spiral() -> Iterator[tuple[int, int]]:
    """Yield the points of a spiral from the centre, without end."""
    angle = 0.0
    while True:
        radius = SPIRAL_GROWTH * angle
        x = round(SPIRAL_ASPECT_RATIO * radius * math.cos(angle))
        y = round(radius * math.sin(angle))
        yield x, y
        angle += SPIRAL_STEP / max(radius, SPIRAL_STEP)


def _view_box(placements: list[Placement]) -> Box:
    """Return a box that holds all the words with a margin."""
    left = min((p.x - p.width / 2 for p in placements), default=0) - CLOUD_SIDE_MARGIN
    right = max((p.x + p.width / 2 for p in placements), default=0) + CLOUD_SIDE_MARGIN
    top = min((p.y - p.font_size for p in placements), default=0)
    bottom = max((p.y + p.font_size for p in placements), default=1)
    return Box(left, top, right - left, bottom - top)


def cloud_picture(cloud: Cloud) -> Picture:
    """Return the cloud as a picture, with a key to its colours if it has more than one."""
    words = "".join(
        text_element(placement, f' fill="{KIND_COLOURS[placement.word.kind]}"') + "\n"
        for placement in cloud.placements
    )
    used_kinds = {placement.word.kind for placement in cloud.placements}
    all_kinds: tuple[TermKind, ...] = (*NAME_KINDS, "word")
    kinds = tuple(kind for kind in all_kinds if kind in used_kinds)
    return Picture(
        elements=f'<g font-weight="600">\n{words}</g>',
        box=cloud.view_box,
        subject=cloud.subject,
        legend=[cloud.legend if words else _("Not found.")],
        kinds=kinds if len(kinds) > 1 else (),
    )


def text_element(placement: Placement, extra_attributes: str = "") -> str:
    """Return the SVG element for one word. Any `extra_attributes` must begin with a space."""
    text = svg_text(placement.word.text)
    return (
        f'<text x="{placement.x}" y="{placement.y}" font-size="{placement.font_size}"'
        f' textLength="{placement.width}" lengthAdjust="spacingAndGlyphs"{extra_attributes}>'
        f"{text}</text>"
    )
