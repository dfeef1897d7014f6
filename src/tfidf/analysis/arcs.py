"""A book's episodes: runs of chapters that are more alike than their surroundings.

Time and memory grow with the chapters, since each is compared only with those near it.
"""

import heapq
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tfidf.analysis.keywords import rank
from tfidf.analysis.names import NameTable
from tfidf.analysis.rows import Arc
from tfidf.analysis.scoring import TermWeights, unit
from tfidf.arrays import FloatArray, IntArray

LONGEST = 20  # chapters in an episode
NEAR = 10  # how alike two chapters would be by chance is measured among those this close
TOGETHER = 0.7  # chapters belong together from this share of the usual likeness of neighbours
RESOLUTIONS = 1, 1.3  # the least and the most; higher gives shorter episodes
NAME_WEIGHT = 1.5  # a person, place or thing ties chapters together more than another word
KEYWORDS, PEOPLE = 8, 5  # shown for each


class _Run(NamedTuple):
    """Some chapters, and the sum of their unit vectors."""

    size: int
    terms: IntArray
    values: FloatArray


def describe(
    number: int, run: list[int], labels: Sequence[str], weights: TermWeights, names: NameTable
) -> Arc:
    return Arc(
        arc=number,
        first=labels[run[0]],
        last=labels[run[-1]],
        chapters=len(run),
        keywords=[row["term"] for row in rank(weights, "", run, KEYWORDS)],
        names=names.main(run, "person", PEOPLE),
    )


def divide(
    weights: TermWeights, documents: list[int], gaps: Iterable[int], count: int | None
) -> list[list[int]]:
    """The documents of each arc. One begins at each of the `gaps`, which are positions in them."""
    starts = sorted({*_starts(weights, documents, count), *gaps})
    return [documents[start:end] for start, end in pairwise([*starts, len(documents)])]


def _starts(weights: TermWeights, documents: Sequence[int], count: int | None) -> list[int]:
    """Where in `documents` each arc begins. With a `count`, there are that many if possible."""
    factors = np.where(weights.kinds != "", NAME_WEIGHT, 1)
    chapters = [
        _Run(1, terms, unit(weights.weigh(terms, counts)[1] * factors[terms]))
        for terms, counts in map(weights.index.row, documents)
    ]
    starts = _episodes(_cosines(chapters, len(weights.idf)))
    if count is None or count == len(starts):
        return starts
    return _merged(chapters, starts if count < len(starts) else range(len(chapters)), count)


def _cosines(chapters: list[_Run], width: int) -> FloatArray:
    """[i, k] is the cosine of chapter i with chapter i - k, for k from 1 up to LONGEST - 1."""
    terms = np.concatenate([chapter.terms for chapter in chapters]).astype(np.intp)
    values = np.concatenate([chapter.values for chapter in chapters])
    starts = np.cumsum([0, *(len(chapter.terms) for chapter in chapters)])
    cosines, dense = np.zeros((len(chapters), LONGEST)), np.zeros(width)
    for i, chapter in enumerate(chapters):
        bounds = starts[max(i - LONGEST + 1, 0) : i + 1]
        earlier = slice(bounds[0], bounds[-1])
        dense[chapter.terms] = chapter.values
        products = np.append(dense[terms[earlier]] * values[earlier], 0)
        sums = np.add.reduceat(products, bounds - bounds[0])[:-1] * (np.diff(bounds) > 0)
        cosines[i, 1 : len(bounds)] = sums[::-1]
        dense[chapter.terms] = 0
    return cosines


def _episodes(cosines: FloatArray) -> list[int]:
    """Modularity (Newman, 2006) with each community a run, so the best split is found exactly.

    A run gains, for each pair in it, their cosine less what chance would give the two, times the
    resolution. That is the book's own: where one cast goes on throughout, as in most modern novels,
    neighbours are little more alike than chance, and a fixed one would part them all.
    """
    size = len(cosines)
    near, neighbours = np.zeros(size), np.zeros(size)
    for k in range(1, min(NEAR + 1, size)):
        for side in slice(k, None), slice(None, -k):
            near[side] += cosines[k:, k]
            neighbours[side] += 1
    usual = near / np.maximum(neighbours, 1)
    chance = usual.mean() or 1
    resolution = np.clip(TOGETHER * cosines[:, 1].sum() / max(size - 1, 1) / chance, *RESOLUTIONS)
    gains = np.zeros((size, LONGEST))  # [i, k]: of the run from chapter i - k to chapter i
    excess = np.zeros(size)  # of chapter i with the k before it
    for k in range(1, min(LONGEST, size)):
        excess[k:] += cosines[k:, k] - resolution * usual[k:] * usual[:-k] / chance
        gains[k:, k] = gains[k - 1 : -1, k - 1] + excess[k:]
    best, back = np.zeros(size + 1), [0] * (size + 1)
    for end in range(1, size + 1):
        scores = best[max(end - LONGEST, 0) : end][::-1] + gains[end - 1, :end]
        best[end], back[end] = scores.max(), end - 1 - int(scores.argmax())
    starts = [size]
    while starts[-1]:
        starts.append(back[starts[-1]])
    return starts[:0:-1]


def _merged(chapters: list[_Run], starts: Sequence[int], count: int) -> list[int]:
    """Ward's method (1963) on neighbours: merge the two runs that lose least by it, and repeat."""
    bounds = [*starts, len(chapters)]
    runs = {start: _sum(chapters[start:end]) for start, end in pairwise(bounds)}
    before = dict(zip(bounds[1:], bounds, strict=False))

    def offer(start: int) -> tuple[float, int, int, int]:
        left, right = runs[before[start]], runs[start]
        return _loss(left, right), start, left.size, right.size

    offers = sorted(map(offer, starts[1:]))
    while len(runs) > count:
        _, start, *sizes = heapq.heappop(offers)
        if start in runs and sizes == [runs[first := before[start]].size, runs[start].size]:
            runs[first] = _sum([runs[first], runs.pop(start)])
            before[end := first + runs[first].size] = first
            for bound in {first, end} & runs.keys() - {0}:
                heapq.heappush(offers, offer(bound))
    return sorted(runs)


def _sum(runs: list[_Run]) -> _Run:
    terms, places = np.unique(np.concatenate([run.terms for run in runs]), return_inverse=True)
    values = np.bincount(places, np.concatenate([run.values for run in runs]), len(terms))
    return _Run(sum(run.size for run in runs), terms, values.astype(float))


def _loss(a: _Run, b: _Run) -> float:
    """How much the sum of each run's cosines over its length falls if these two become one."""
    _, in_a, in_b = np.intersect1d(a.terms, b.terms, assume_unique=True, return_indices=True)
    aa, bb, ab = a.values @ a.values, b.values @ b.values, a.values[in_a] @ b.values[in_b]
    return float(aa / a.size + bb / b.size - (aa + bb + 2 * ab) / (a.size + b.size))
