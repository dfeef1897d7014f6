"""Lay words out as a cloud, with no overlaps in any font, and draw it as SVG."""

import math
import unicodedata
from collections.abc import Iterable, Iterator
from html import escape
from typing import NamedTuple

from tfidf.analysis.rows import Name
from tfidf.book import Book
from tfidf.chapters.selection import Selection
from tfidf.output.formats import printable
from tfidf.settings import Scoring

WORDS, MOST_WORDS = 60, 200
SMALLEST, LARGEST = 16, 68  # font sizes
LINE_HEIGHT, GAP = 1.5, 0.3  # in font sizes; the first is the tallest that common fonts need
NARROW = 0.6  # the width of a Latin letter
ASPECT = 1.7  # of the spiral along which a place is sought
COLOURS = {"person": "#a8382b", "place": "#25706a", "thing": "#8a6416", "": "#38342e"}
FONTS = "'Noto Serif CJK SC','Source Han Serif SC','Songti SC','Microsoft YaHei',serif"


class Word(NamedTuple):
    text: str
    weight: float
    kind: str = ""  # that of a name


class Placed(NamedTuple):
    """A word with its centre. The drawing forces it to this width, whatever the font."""

    word: Word
    size: float
    width: float
    x: float
    y: float

    def meets(self, other: "Placed") -> bool:
        sizes = self.size + other.size
        near = 2 * abs(self.x - other.x) < self.width + other.width + GAP * sizes
        return near and 2 * abs(self.y - other.y) < LINE_HEIGHT * sizes


class Cloud(NamedTuple):
    words: list[Placed]
    view_box: str


def keywords(book: Book, chapter: Selection, top: int, scoring: Scoring) -> list[Word]:
    """Those of the selection as one story, each with its kind if it is a name."""
    named = [] if book.is_library else book.names(chapter=chapter, top=0)
    kinds = {row["name"]: row["kind"] for row in named}
    found = book.keywords(chapter, top=top, scoring=scoring, merge=True)
    return [Word(row["term"], row["score"], kinds.get(row["term"], "")) for row in found]


def names(rows: Iterable[Name]) -> list[Word]:
    return [Word(row["name"], row["count"], row["kind"]) for row in rows]


def lay_out(words: Iterable[Word]) -> Cloud:
    """The heaviest first, each at the first free place on a spiral from the centre."""
    ranked = sorted(words, key=lambda word: -word.weight)[:MOST_WORDS]
    placed: list[Placed] = []
    for word in ranked:
        low, high = math.sqrt(ranked[-1].weight), math.sqrt(ranked[0].weight)
        share = (math.sqrt(word.weight) - low) / (high - low) if high > low else 0.5
        size = round(SMALLEST + (LARGEST - SMALLEST) * share)
        text = printable(word.text)
        width = size * sum(1 if unicodedata.east_asian_width(c) in "WF" else NARROW for c in text)
        tries = (Placed(word._replace(text=text), size, round(width), x, y) for x, y in _spiral())
        placed.append(next(new for new in tries if not any(map(new.meets, placed))))
    left = min((p.x - p.width / 2 for p in placed), default=0) - SMALLEST
    right = max((p.x + p.width / 2 for p in placed), default=0) + SMALLEST
    top = min((p.y - p.size for p in placed), default=0)
    bottom = max((p.y + p.size for p in placed), default=1)
    return Cloud(placed, f"{left:g} {top:g} {right - left:g} {bottom - top:g}")


def _spiral() -> Iterator[tuple[int, int]]:
    angle = 0.0
    while True:
        radius = 1.5 * angle
        yield round(ASPECT * radius * math.cos(angle)), round(radius * math.sin(angle))
        angle += 8 / max(radius, 8)


def text_element(placed: Placed, attribute: str = "") -> str:
    return (
        f'<text x="{placed.x}" y="{placed.y}" font-size="{placed.size}" textLength="{placed.width}"'
        f' lengthAdjust="spacingAndGlyphs"{attribute}>{escape(placed.word.text)}</text>'
    )


def svg(words: Iterable[Word]) -> str:
    """A picture that stands alone."""
    cloud = lay_out(words)
    texts = (text_element(p, f' fill="{COLOURS[p.word.kind]}"') + "\n" for p in cloud.words)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{cloud.view_box}" text-anchor="middle"'
        f' dominant-baseline="central" font-family="{FONTS}" font-weight="600">\n'
        f"{''.join(texts)}</svg>\n"
    )
