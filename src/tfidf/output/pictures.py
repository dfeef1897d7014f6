"""Lay words out as a cloud, with no overlaps in any font, and draw it as SVG."""

import math
import unicodedata
from collections.abc import Iterable
from html import escape
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from tfidf.analysis.rows import Edge, Name, TermKind
from tfidf.book import Book
from tfidf.chapters.selection import Selection
from tfidf.messages import _
from tfidf.output.formats import printable
from tfidf.settings import Scoring

# Lay words out as a cloud, with no overlaps in any font, and draw it as SVG.

WORDS, MOST_WORDS = 60, 200
SMALLEST, LARGEST = 16, 68  # font sizes
LINE_HEIGHT, GAP = 1.5, 0.3  # in font sizes; the first is the tallest that common fonts need
NARROW = 0.6  # the width of a Latin letter
ASPECT = 1.7  # of the spiral along which a place is sought
COLOURS = {"person": "#a8382b", "place": "#25706a", "thing": "#8a6416", "word": "#38342e"}
FONTS = "'Noto Serif CJK SC','Source Han Serif SC','Songti SC','Microsoft YaHei',serif"


class Word(NamedTuple):
    text: str
    weight: float
    kind: TermKind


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
    box: tuple[float, float, float, float]  # left, top, width and height
    legend: str  # what the sizes mean


def keywords(book: Book, chapter: Selection, top: int, scoring: Scoring) -> Cloud:
    """Those of the selection as one story, in the colours of their kinds."""
    found = book.keywords(chapter, top=top, scoring=scoring, merge=True)
    source = book.idf_source(scoring, chapter=chapter, merge=True)
    legend = {
        "general": _("Larger words are used more here, and are rarer in everyday Chinese."),
        "book": _("Larger words are used more here, and are in fewer of the book's chapters."),
    }.get(source, _("Larger words are used more here, and have a higher idf."))
    return lay_out((Word(r["term"], r["score"], r["kind"]) for r in found), legend)


def names(rows: Iterable[Name]) -> Cloud:
    words = (Word(row["name"], row["count"], row["kind"]) for row in rows)
    return lay_out(words, _("Larger names are used more."))


def lay_out(words: Iterable[Word], legend: str) -> Cloud:
    """The heaviest first, each at the first free place on a spiral from the centre."""
    ranked = sorted(words, key=lambda word: -word.weight)[:MOST_WORDS]
    placed: list[Placed] = []
    for word in ranked:
        low, high = math.sqrt(ranked[-1].weight), math.sqrt(ranked[0].weight)
        share = (math.sqrt(word.weight) - low) / (high - low) if high > low else 0.5
        size = round(SMALLEST + (LARGEST - SMALLEST) * share)
        width = round(size * _width(printable(word.text)))
        placed.append(_first_free(word, size, width, placed))
    left = min((p.x - p.width / 2 for p in placed), default=0) - SMALLEST
    right = max((p.x + p.width / 2 for p in placed), default=0) + SMALLEST
    top = min((p.y - p.size for p in placed), default=0)
    bottom = max((p.y + p.size for p in placed), default=1)
    return Cloud(placed, (left, top, right - left, bottom - top), legend)


def _width(text: str) -> float:
    """In font sizes."""
    return sum(1 if unicodedata.east_asian_width(c) in "WF" else NARROW for c in text)


def _first_free(word: Word, size: float, width: float, placed: list[Placed]) -> Placed:
    angle, in_the_way = 0.0, None  # a word that blocks one step most often blocks the next
    while True:
        radius = 1.5 * angle
        x, y = round(ASPECT * radius * math.cos(angle)), round(radius * math.sin(angle))
        new = Placed(word, size, width, x, y)
        if not (in_the_way and new.meets(in_the_way)):
            in_the_way = next(filter(new.meets, placed), None)
        if not in_the_way:
            return new
        angle += 8 / max(radius, 8)


def text_element(placed: Placed, attribute: str = "") -> str:
    return (
        f'<text x="{placed.x}" y="{placed.y}" font-size="{placed.size}" textLength="{placed.width}"'
        f' lengthAdjust="spacingAndGlyphs"{attribute}>{escape(printable(placed.word.text))}</text>'
    )


def svg(cloud: Cloud) -> str:
    """A picture that stands alone, with its legend beneath."""
    left, top, width, height = cloud.box
    size = min(SMALLEST - 2, width / _width(cloud.legend))
    texts = (text_element(p, f' fill="{COLOURS[p.word.kind]}"') + "\n" for p in cloud.words)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" text-anchor="middle" dominant-baseline="central"'
        f' viewBox="{left:g} {top:g} {width:g} {height + 2 * size:g}" font-family="{FONTS}">\n'
        f'<g font-weight="600">\n{"".join(texts)}</g>\n'
        f'<text x="{left + width / 2:g}" y="{top + height + size:g}" font-size="{size:.1f}"'
        f' fill="{COLOURS["word"]}">{escape(cloud.legend)}</text>\n</svg>\n'
    )


# The geometry of the report's figures.

LEVELS = 26  # of a bar's height, written as A to Z
BARS = 120  # at most, in a timeline
RADIUS, LABEL_GAP = 200, 20
MOST_CHORDS = 70


def timeline(counts: dict[int, int]) -> str:
    """For the script, each chapter that has a count: how many were skipped, and its height.

    {0: 10, 1: 5, 14: 1} is "ZM12C".
    """
    highest, steps = max(counts.values()), zip([-1, *counts], counts.items(), strict=False)
    letter = {n: ascii_uppercase[math.ceil(LEVELS * n / highest) - 1] for n in {*counts.values()}}
    return "".join([f"{at - last - 1 or ''}{letter[n]}" for last, (at, n) in steps])


def bars(counts: dict[int, int], chapters: int) -> str:
    """A path of bars one unit wide. One that stands for several chapters shows the highest."""
    parts, highest = min(chapters, BARS), max(counts.values())
    peaks = {at * parts // chapters: counts[at] for at in sorted(counts, key=counts.__getitem__)}
    heights = ((part, math.ceil(LEVELS * count / highest)) for part, count in sorted(peaks.items()))
    return "".join(f"M{x} {LEVELS}v-{height}h.8v{height}z" for x, height in heights)


class Node(NamedTuple):
    name: str
    x: int
    y: int
    radius: float
    label_x: int
    label_y: int
    anchor: str


class Chord(NamedTuple):
    edge: Edge
    path: str
    strength: float  # from 0 to 1


def circle(names: list[Name], edges: list[Edge]) -> tuple[list[Node], list[Chord]]:
    """The people around a circle, with those who are often together side by side."""
    edges = edges[:MOST_CHORDS]
    linked = {name for edge in edges for name in (edge["source"], edge["target"])}
    counts = {row["name"]: row["count"] for row in names if row["name"] in linked}
    nodes = {}
    for place, name in enumerate(_in_order(list(counts), edges)):
        angle = 2 * math.pi * (place + 0.5) / len(counts)
        x, y = math.sin(angle), -math.cos(angle)
        radius = round(3 + 11 * math.sqrt(counts[name] / max(counts.values())), 1)
        out = RADIUS + LABEL_GAP
        label = round(out * x), round((out + 14 * y**8) * y), "start" if x > 0 else "end"
        nodes[name] = Node(name, round(RADIUS * x), round(RADIUS * y), radius, *label)
    chords = []
    for edge in edges:
        a, b = nodes[edge["source"]], nodes[edge["target"]]
        path = f"M{a.x} {a.y}Q{(a.x + b.x) // 5} {(a.y + b.y) // 5} {b.x} {b.y}"
        chords.append(Chord(edge, path, round(math.sqrt(edge["weight"] / edges[0]["weight"]), 2)))
    return list(nodes.values()), chords


def _in_order(names: list[str], edges: list[Edge]) -> list[str]:
    """By each one's angle in the graph's spectral layout (Hall, 1970)."""
    if len(names) < 4:
        return names
    weights = np.zeros((len(names), len(names)))
    for edge in edges:
        weights[names.index(edge["source"]), names.index(edge["target"])] = edge["weight"]
    weights += weights.T
    scale = np.sqrt(weights.sum(0))
    _, vectors = np.linalg.eigh(weights / np.outer(scale, scale))
    return [names[at] for at in np.argsort(np.arctan2(vectors[:, -2], vectors[:, -3]))]
