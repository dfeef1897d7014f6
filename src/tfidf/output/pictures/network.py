"""Lay out the network of people as a chord diagram, on a circle around the centre (0, 0)."""

import math
from typing import NamedTuple

import numpy as np

from tfidf.analysis.rows import Edge, Name
from tfidf.messages import _
from tfidf.output.pictures.svg import KIND_COLOURS, Box, Picture, svg_text, width_in_ems

MAX_NETWORK_CHORDS = 70  # only the strongest edges are drawn
MIN_NODES_TO_REORDER = 4  # on a circle of three, everyone is beside everyone else already
MIN_NETWORK_RADIUS = 200
MIN_NODE_SPACING = 50  # along the circle, which grows to give it
MIN_NODE_RADIUS = 3
MAX_NODE_RADIUS = 14  # of the most frequent person
NODE_LABEL_GAP = 20  # from the circle to a label
NODE_LABEL_FONT_SIZE = 17
NODE_LABEL_HEIGHT = 24  # the least distance from one label to the next above it
MIN_NODE_LABEL_EMS = 6  # the room that is kept for a label, so that short names leave a margin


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


class ChordDiagram(NamedTuple):
    """A network that is laid out, and ready to draw."""

    nodes: list[Node]
    chords: list[Chord]  # the strongest first
    view_box: Box


def chord_diagram(
    names: list[Name], edges: list[Edge], max_font_size: int = NODE_LABEL_FONT_SIZE
) -> ChordDiagram:
    """Return the people around a circle, and the curves between those who appear together.

    `edges` must have the strongest first. A person with no edge that is drawn is left out. The
    view box has room for labels of `max_font_size`.
    """
    edges = edges[:MAX_NETWORK_CHORDS]
    linked_names = {name for edge in edges for name in (edge["source"], edge["target"])}
    counts = {row["name"]: row["count"] for row in names if row["name"] in linked_names}
    circle_radius = max(MIN_NETWORK_RADIUS, MIN_NODE_SPACING * len(counts) / (2 * math.pi))
    nodes = {}
    for position, name in enumerate(_spectral_order(list(counts), edges)):
        angle = 2 * math.pi * (position + 0.5) / len(counts)
        relative_count = counts[name] / max(counts.values())
        nodes[name] = _place_node(name, angle, circle_radius, relative_count)
    chords = [
        Chord(
            edge=edge,
            path=_chord_path(nodes[edge["source"]], nodes[edge["target"]]),
            strength=round(math.sqrt(edge["weight"] / edges[0]["weight"]), 2),
        )
        for edge in edges
    ]
    spread_nodes = _spread_labels(list(nodes.values()))
    return ChordDiagram(spread_nodes, chords, _view_box(spread_nodes, circle_radius, max_font_size))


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


def _place_node(name: str, angle: float, circle_radius: float, relative_count: float) -> Node:
    """Return the node at an angle, in radians clockwise from the top of the circle.

    `relative_count` is the person's count over the highest count, and decides the dot's size.
    """
    unit_x = math.sin(angle)
    unit_y = -math.cos(angle)
    radius = MIN_NODE_RADIUS + (MAX_NODE_RADIUS - MIN_NODE_RADIUS) * math.sqrt(relative_count)
    label_distance = circle_radius + NODE_LABEL_GAP
    return Node(
        name=name,
        x=round(circle_radius * unit_x),
        y=round(circle_radius * unit_y),
        radius=round(radius, 1),
        label_x=round(label_distance * unit_x),
        label_y=round(label_distance * unit_y),
        anchor="start" if unit_x > 0 else "end",
    )


def _spread_labels(nodes: list[Node]) -> list[Node]:
    """Return the nodes with their labels moved up or down, until each has a line to itself.

    Near the top and the bottom of the circle, neighbours are almost level.
    """
    spread = {}
    free_heights: dict[tuple[str, int], int] = {}  # from the centre, by quarter of the circle
    for node in sorted(nodes, key=lambda node: abs(node.label_y)):
        direction = 1 if node.label_y > 0 else -1
        quarter = (node.anchor, direction)
        height = max(abs(node.label_y), free_heights.get(quarter, 0))
        free_heights[quarter] = height + NODE_LABEL_HEIGHT
        spread[node.name] = node._replace(label_y=direction * height)
    return [spread[node.name] for node in nodes]


def _view_box(nodes: list[Node], circle_radius: float, font_size: int) -> Box:
    """Return a box around the centre that holds the circle and every label, however long."""
    half_width = circle_radius + NODE_LABEL_GAP + MIN_NODE_LABEL_EMS * NODE_LABEL_FONT_SIZE
    half_height = circle_radius + NODE_LABEL_GAP
    for node in nodes:
        label_width = font_size * (width_in_ems(node.name) + 1)  # a font may be wider
        half_width = max(half_width, abs(node.label_x) + label_width)
        half_height = max(half_height, abs(node.label_y) + NODE_LABEL_HEIGHT)
    left = -round(half_width)
    top = -round(half_height)
    return Box(left, top, -2 * left, -2 * top)


def _chord_path(source: Node, target: Node) -> str:
    """Return SVG path data for a curve between two nodes that bends towards the centre."""
    # The control point is two fifths of the way from the centre to the midpoint of the nodes.
    control_x = (source.x + target.x) // 5
    control_y = (source.y + target.y) // 5
    return f"M{source.x} {source.y}Q{control_x} {control_y} {target.x} {target.y}"


def chord_element(chord: Chord, extra_attributes: str = "") -> str:
    """Return the SVG element for one curve. Any `extra_attributes` must begin with a space."""
    width = 0.8 + 8 * chord.strength**2
    opacity = 0.2 + 0.5 * chord.strength
    return (
        f'<path d="{chord.path}" stroke-width="{width:.1f}" opacity="{opacity:.2f}"'
        f"{extra_attributes}/>"
    )


def node_elements(node: Node, dot_attributes: str = "") -> str:
    """Return the SVG elements for a dot and its label. Any attributes must begin with a space."""
    return (
        f'<circle cx="{node.x}" cy="{node.y}" r="{node.radius}"{dot_attributes}/>'
        f'<text x="{node.label_x}" y="{node.label_y}" font-size="{NODE_LABEL_FONT_SIZE}"'
        f' text-anchor="{node.anchor}">{svg_text(node.name)}</text>'
    )


def network_picture(names: list[Name], edges: list[Edge]) -> Picture:
    """Return a picture of the edges, which must have the strongest first."""
    diagram = chord_diagram(names, edges)
    colour = KIND_COLOURS["person"]
    chords = "\n".join(map(chord_element, diagram.chords))
    dot_attributes = f' fill="{colour}" stroke="white" stroke-width="2"'
    nodes = "\n".join(node_elements(node, dot_attributes) for node in diagram.nodes)
    elements = f'<g fill="none" stroke="{colour}">\n{chords}\n</g>\n<g>\n{nodes}\n</g>'
    return Picture(elements, diagram.view_box, _("Who appears with whom"), _network_legend(edges))


def _network_legend(edges: list[Edge]) -> list[str]:
    """Return the sentences that say what the dots and lines mean, and whether any are left out."""
    if not edges:
        return [_("No two people share a paragraph.")]
    legend = [
        _("A larger dot is a person who is named more."),
        _("A thicker line is more paragraphs together: up to {most:,}.", most=edges[0]["weight"]),
    ]
    if len(edges) > MAX_NETWORK_CHORDS:
        legend.append(
            _(
                "The strongest {drawn} of {total:,} pairs are drawn.",
                drawn=MAX_NETWORK_CHORDS,
                total=len(edges),
            )
        )
    return legend
