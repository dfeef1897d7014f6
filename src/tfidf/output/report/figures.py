"""The geometry of the report's figures."""

import math
from typing import NamedTuple

import numpy as np

from tfidf.analysis.rows import Edge, Name

LEVELS = 9  # of a timeline's bars
RADIUS, LABEL_GAP = 200, 20
MOST_CHORDS = 70


def levels(counts: list[int]) -> str:
    """A digit for each bar of a timeline: 0 for none, up to 9 for the highest."""
    highest = max(counts) or 1
    return "".join([str(-(-LEVELS * count // highest)) if count else "0" for count in counts])


def bars(digits: str) -> str:
    """The path that draws them, one unit wide each, on a base at y = LEVELS."""
    return "".join(f"M{x} {LEVELS}v-{d}h.8v{d}z" for x, d in enumerate(digits) if d != "0")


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


def circle(people: list[Name], edges: list[Edge]) -> tuple[list[Node], list[Chord]]:
    """The people around a circle, with those who are often together side by side."""
    edges = edges[:MOST_CHORDS]
    linked = {name for edge in edges for name in (edge["source"], edge["target"])}
    counts = {row["name"]: row["count"] for row in people if row["name"] in linked}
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
