"""The geometry of the report's figures."""

import math
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from tfidf.analysis.rows import Edge, Name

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
