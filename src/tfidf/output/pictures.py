"""Lay out the three kinds of picture: a word cloud, a term's timeline, and the network of people.

A cloud has no overlaps in any font, and `render_svg` makes a file of it. The report draws all three
kinds, and its template calls this module `figures`.

Lengths are in SVG units. The centre of a cloud or network is (0, 0), and y grows downwards.
"""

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

DEFAULT_CLOUD_WORDS = 60  # keywords in a cloud, unless the user gives --top
MAX_CLOUD_WORDS = 200  # whatever the user asks for

MIN_FONT_SIZE = 16  # of the word with the least weight
MAX_FONT_SIZE = 68  # of the word with the most weight
MAX_LEGEND_FONT_SIZE = 14  # smaller than any word
CLOUD_SIDE_MARGIN = 16

# These are in ems, that is, multiples of a word's font size. A Chinese character is 1 em wide.
LINE_HEIGHT_EMS = 1.5  # the tallest that common fonts need
WORD_GAP_EMS = 0.3  # between words that are side by side
LATIN_LETTER_EMS = 0.6  # the width that a Latin letter is given

# The spiral along which a free position is sought.
SPIRAL_ASPECT_RATIO = 1.7  # its width over its height
SPIRAL_GROWTH = 1.5  # units of radius for each radian
SPIRAL_STEP = 8  # units along it from one try to the next, before it is widened

CLOUD_COLOURS = {"person": "#a8382b", "place": "#25706a", "thing": "#8a6416", "word": "#38342e"}
CLOUD_FONTS = "'Noto Serif CJK SC','Source Han Serif SC','Songti SC','Microsoft YaHei',serif"

# A term's count in each chapter that has it, by its position in the report, in ascending order.
ChapterCounts = dict[int, int]

BAR_HEIGHT_LEVELS = 26  # one for each letter from A to Z
MAX_TIMELINE_BARS = 120  # with more chapters than this, a bar stands for several

MAX_NETWORK_CHORDS = 70  # only the strongest edges are drawn
MIN_NODES_TO_REORDER = 4  # on a circle of three, everyone is beside everyone else already
NETWORK_RADIUS = 200
MIN_NODE_RADIUS = 3
MAX_NODE_RADIUS = 14  # of the most frequent person
NODE_LABEL_GAP = 20  # from the circle to a label
MAX_NODE_LABEL_SHIFT = 14  # further up or down, for a label at the top or bottom of the circle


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
    view_box: tuple[float, float, float, float]  # left, top, width and height
    legend: str  # a sentence that says what the sizes mean


class Node(NamedTuple):
    """A person's dot on the circle, and the position of its label. The centre is (0, 0)."""

    name: str
    x: int
    y: int
    radius: float
    label_x: int
    label_y: int
    anchor: str  # the label's SVG text-anchor, which makes it run away from the circle


class Chord(NamedTuple):
    """The curve between two people who appear together."""

    edge: Edge
    path: str  # as SVG path data
    strength: float  # from 0 to 1: the square root of its weight over the greatest weight


def keyword_cloud(book: Book, selection: Selection, top: int, scoring: Scoring) -> Cloud:
    """Return a cloud of the `top` keywords of the selected chapters, ranked as one story."""
    rows = book.keywords(selection, top=top, scoring=scoring, merge=True)
    idf_source = book.idf_source(scoring, chapter=selection, merge=True)
    if scoring.name == "count":
        legend = _("Larger words are used more.")
    elif idf_source == "general":
        legend = _("Larger words are used more here, and are rarer in everyday Chinese.")
    elif idf_source == "book":
        legend = _("Larger words are used more here, and are in fewer of the book's chapters.")
    else:
        legend = _("Larger words are used more here, and have a higher idf.")
    words = (WeightedWord(text=row["term"], weight=row["score"], kind=row["kind"]) for row in rows)
    return _lay_out(words, legend)


def name_cloud(rows: Iterable[Name]) -> Cloud:
    """Return a cloud of these names, in which a more frequent name is larger."""
    words = (WeightedWord(text=row["name"], weight=row["count"], kind=row["kind"]) for row in rows)
    return _lay_out(words, _("Larger names are used more."))


def _lay_out(words: Iterable[WeightedWord], legend: str) -> Cloud:
    """Return a cloud in which the words are placed one by one, the heaviest first."""
    ranked = sorted(words, key=lambda word: -word.weight)[:MAX_CLOUD_WORDS]
    placements: list[Placement] = []
    for word in ranked:
        font_size = _font_size(word.weight, ranked[-1].weight, ranked[0].weight)
        width = round(font_size * _width_in_ems(printable(word.text)))
        placements.append(_first_free_placement(word, font_size, width, placements))
    return Cloud(placements=placements, view_box=_view_box(placements), legend=legend)


def _font_size(weight: float, min_weight: float, max_weight: float) -> int:
    """Return a size between the smallest and the largest, by the square root of the weight.

    If all the words weigh the same, they get the middle size.
    """
    low = math.sqrt(min_weight)
    high = math.sqrt(max_weight)
    share = (math.sqrt(weight) - low) / (high - low) if high > low else 0.5
    return round(MIN_FONT_SIZE + (MAX_FONT_SIZE - MIN_FONT_SIZE) * share)


def _width_in_ems(text: str) -> float:
    """Return the width that a text is given, as a multiple of its font size."""
    return sum(
        1 if unicodedata.east_asian_width(character) in ("W", "F") else LATIN_LETTER_EMS
        for character in text
    )


def _first_free_placement(
    word: WeightedWord, font_size: float, width: float, placements: list[Placement]
) -> Placement:
    """Return the word at the first point of a spiral from the centre where it overlaps no other."""
    angle = 0.0
    obstacle = None
    while True:
        radius = SPIRAL_GROWTH * angle
        x = round(SPIRAL_ASPECT_RATIO * radius * math.cos(angle))
        y = round(radius * math.sin(angle))
        candidate = Placement(word, font_size, width, x, y)
        # A word that blocks one point most often blocks the next, so it is tested first.
        if obstacle is None or not candidate.overlaps(obstacle):
            obstacle = next(filter(candidate.overlaps, placements), None)
        if obstacle is None:
            return candidate
        angle += SPIRAL_STEP / max(radius, SPIRAL_STEP)


def _view_box(placements: list[Placement]) -> tuple[float, float, float, float]:
    """Return the left, top, width and height of a box that holds all the words with a margin."""
    left = min((p.x - p.width / 2 for p in placements), default=0) - CLOUD_SIDE_MARGIN
    right = max((p.x + p.width / 2 for p in placements), default=0) + CLOUD_SIDE_MARGIN
    top = min((p.y - p.font_size for p in placements), default=0)
    bottom = max((p.y + p.font_size for p in placements), default=1)
    return left, top, right - left, bottom - top


def render_svg(cloud: Cloud) -> str:
    """Return a whole SVG file of the cloud, with its legend beneath.

    `destination` recognises an earlier cloud by the start of its first line, so keep that as it is.
    """
    left, top, width, height = cloud.view_box
    legend_size = min(MAX_LEGEND_FONT_SIZE, width / _width_in_ems(cloud.legend))
    legend_x = left + width / 2
    legend_y = top + height + legend_size
    full_height = height + 2 * legend_size
    word_elements = "".join(
        text_element(placement, f' fill="{CLOUD_COLOURS[placement.word.kind]}"') + "\n"
        for placement in cloud.placements
    )
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" text-anchor="middle" dominant-baseline="central"'
        f' viewBox="{left:g} {top:g} {width:g} {full_height:g}" font-family="{CLOUD_FONTS}">\n'
        f'<g font-weight="600">\n{word_elements}</g>\n'
        f'<text x="{legend_x:g}" y="{legend_y:g}" font-size="{legend_size:.1f}"'
        f' fill="{CLOUD_COLOURS["word"]}">{escape(cloud.legend)}</text>\n</svg>\n'
    )


def text_element(placement: Placement, extra_attributes: str = "") -> str:
    """Return the SVG element for one word. Any `extra_attributes` must begin with a space."""
    text = escape(printable(placement.word.text))
    return (
        f'<text x="{placement.x}" y="{placement.y}" font-size="{placement.font_size}"'
        f' textLength="{placement.width}" lengthAdjust="spacingAndGlyphs"{extra_attributes}>'
        f"{text}</text>"
    )


def timeline(counts: ChapterCounts) -> str:
    """Return a term's counts as a short string, which `usesIn` in page.js reads.

    Each chapter that has the term is a letter, from A to Z for the highest count. A number before
    a letter says how many chapters were skipped. So {0: 10, 1: 5, 14: 1} is "ZM12C".
    """
    max_count = max(counts.values())
    letters = {
        count: ascii_uppercase[_bar_height(count, max_count) - 1] for count in set(counts.values())
    }
    pieces = []
    next_position = 0
    for position, count in counts.items():
        if position != next_position:
            pieces.append(str(position - next_position))
        pieces.append(letters[count])
        next_position = position + 1
    return "".join(pieces)


def bar_chart_path(counts: ChapterCounts, chapter_count: int) -> str:
    """Return SVG path data that draws a term's counts as bars, one unit apart.

    A bar that stands for several chapters shows the highest of their counts.
    """
    bar_count = min(chapter_count, MAX_TIMELINE_BARS)
    counts_by_bar: dict[int, int] = {}
    for position, count in counts.items():
        bar = position * bar_count // chapter_count
        counts_by_bar[bar] = max(count, counts_by_bar.get(bar, 0))
    max_count = max(counts.values())
    rectangles = []
    for bar, count in sorted(counts_by_bar.items()):
        height = _bar_height(count, max_count)
        rectangles.append(f"M{bar} {BAR_HEIGHT_LEVELS}v-{height}h.8v{height}z")
    return "".join(rectangles)


def _bar_height(count: int, max_count: int) -> int:
    """Return a count's level, from 1 to `BAR_HEIGHT_LEVELS`. Rounding up keeps 1 visible."""
    return math.ceil(BAR_HEIGHT_LEVELS * count / max_count)


def chord_diagram(names: list[Name], edges: list[Edge]) -> tuple[list[Node], list[Chord]]:
    """Return the people around a circle, and the curves between those who appear together.

    `edges` must have the strongest first. A person with no edge that is drawn is left out.
    """
    edges = edges[:MAX_NETWORK_CHORDS]
    linked_names = {name for edge in edges for name in (edge["source"], edge["target"])}
    counts = {row["name"]: row["count"] for row in names if row["name"] in linked_names}
    nodes = {}
    for position, name in enumerate(_spectral_order(list(counts), edges)):
        angle = 2 * math.pi * (position + 0.5) / len(counts)
        nodes[name] = _place_node(name, angle, relative_count=counts[name] / max(counts.values()))
    chords = [
        Chord(
            edge=edge,
            path=_chord_path(nodes[edge["source"]], nodes[edge["target"]]),
            strength=round(math.sqrt(edge["weight"] / edges[0]["weight"]), 2),
        )
        for edge in edges
    ]
    return list(nodes.values()), chords


def _spectral_order(names: list[str], edges: list[Edge]) -> list[str]:
    """Return the names in an order around a circle that keeps frequent companions side by side.

    They are sorted by their angles in the graph's spectral layout (Hall, 1970).
    """
    if len(names) < MIN_NODES_TO_REORDER:
        return names
    weights = np.zeros((len(names), len(names)))  # by person and person
    for edge in edges:
        weights[names.index(edge["source"]), names.index(edge["target"])] = edge["weight"]
    weights += weights.T
    root_degrees = np.sqrt(weights.sum(axis=0))  # by person
    normalised_weights = weights / np.outer(root_degrees, root_degrees)
    # The columns are in ascending order of eigenvalue. The last only reflects the degrees, so the
    # two before it are the coordinates.
    eigenvectors = np.linalg.eigh(normalised_weights).eigenvectors
    angles = np.arctan2(eigenvectors[:, -2], eigenvectors[:, -3])  # by person
    return [names[person] for person in np.argsort(angles)]


def _place_node(name: str, angle: float, relative_count: float) -> Node:
    """Return the node at an angle, in radians clockwise from the top of the circle.

    `relative_count` is the person's count over the highest count, and decides the dot's size.
    """
    unit_x = math.sin(angle)
    unit_y = -math.cos(angle)
    radius = MIN_NODE_RADIUS + (MAX_NODE_RADIUS - MIN_NODE_RADIUS) * math.sqrt(relative_count)
    label_distance = NETWORK_RADIUS + NODE_LABEL_GAP
    # The eighth power is close to 0 except near the top and the bottom.
    label_shift = MAX_NODE_LABEL_SHIFT * unit_y**8
    return Node(
        name=name,
        x=round(NETWORK_RADIUS * unit_x),
        y=round(NETWORK_RADIUS * unit_y),
        radius=round(radius, 1),
        label_x=round(label_distance * unit_x),
        label_y=round((label_distance + label_shift) * unit_y),
        anchor="start" if unit_x > 0 else "end",
    )


def _chord_path(source: Node, target: Node) -> str:
    """Return SVG path data for a curve between two nodes that bends towards the centre."""
    # The control point is two fifths of the way from the centre to the midpoint of the nodes.
    control_x = (source.x + target.x) // 5
    control_y = (source.y + target.y) // 5
    return f"M{source.x} {source.y}Q{control_x} {control_y} {target.x} {target.y}"
