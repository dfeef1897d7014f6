"""Divide a book into arcs: runs of chapters that are more like each other than like those nearby.

Each chapter is compared only with those near it, so time and memory grow in proportion to the
number of chapters. In this module a chapter is known by its position among those selected.
"""

import heapq
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tfidf.analysis.keywords import rank_keywords
from tfidf.analysis.names import NameTable
from tfidf.analysis.rows import Arc
from tfidf.analysis.scoring import TermWeights, unit_vector
from tfidf.arrays import FloatArray, IntArray

# Chapters in one arc. An arc is longer only if the user asks for a number of arcs.
MAX_ARC_CHAPTERS = 20
# The cosine that two chapters would have by chance is measured up to this many chapters apart.
MAX_BASELINE_DISTANCE = 10
# Two typical chapters belong together if their cosine is over this share of the mean cosine of
# adjacent chapters. That sets the resolution, within the limits below.
MIN_SHARE_OF_ADJACENT_COSINE = 0.7
# A higher resolution of the modularity gives shorter arcs.
MIN_ARC_RESOLUTION = 1
MAX_ARC_RESOLUTION = 1.3
# Multiplies the score of a person, place or thing, which links chapters more than other words do.
ARC_NAME_WEIGHT = 1.5
# How many keywords and people the row of an arc shows.
MAX_ARC_KEYWORDS = 8
MAX_ARC_PEOPLE = 5


class _Run(NamedTuple):
    """One or more consecutive chapters, with the sum of their unit vectors as a sparse vector."""

    size: int  # the number of chapters
    terms: IntArray
    values: FloatArray  # one for each of the `terms`


class _Merge(NamedTuple):
    """A possible merge of two adjacent runs. Merges sort by their cost, the lowest first."""

    cost: float
    right_start: int  # the first chapter of the later run
    left_size: int
    right_size: int


def split_into_arcs(
    weights: TermWeights, documents: list[int], gaps: Iterable[int], count: int | None
) -> list[list[int]]:
    """Return the documents of each arc, in order.

    1. Make a unit vector of each chapter's scores.
    2. Compute the cosine of each chapter with those shortly before it.
    3. Find the division into runs that has the highest modularity.
    4. If `count` asks for fewer arcs than that, merge those runs until there are so many. If it
       asks for more, merge single chapters instead; there are never more arcs than chapters.
    5. Begin an arc at each of the `gaps` too, even if that gives more than `count`. They are the
       positions in `documents` that follow a chapter which is not selected.
    """
    chapters = _chapter_vectors(weights, documents)
    cosines = _nearby_cosines(chapters, vocabulary_size=len(weights.idf))
    starts = _best_starts(_modularity_gains(cosines))
    if count is not None and count < len(starts):
        starts = _merge_runs(chapters, starts, count)
    elif count is not None and count > len(starts):
        starts = _merge_runs(chapters, range(len(chapters)), count)
    boundaries = [*sorted({*starts, *gaps}), len(documents)]
    return [documents[start:end] for start, end in pairwise(boundaries)]


def arc_row(
    number: int, documents: list[int], labels: Sequence[str], weights: TermWeights, names: NameTable
) -> Arc:
    """Return the row for the arc that has these documents, with its keywords and main people."""
    keywords = rank_keywords(weights, label="", documents=documents, top=MAX_ARC_KEYWORDS)
    return Arc(
        arc=number,
        first=labels[documents[0]],
        last=labels[documents[-1]],
        chapters=len(documents),
        keywords=[row["term"] for row in keywords],
        names=names.main_names(documents, "person", MAX_ARC_PEOPLE),
    )


def _chapter_vectors(weights: TermWeights, documents: Sequence[int]) -> list[_Run]:
    """Return each document as a run of one chapter, with extra weight on its names."""
    name_weights = np.where(weights.kinds != "", ARC_NAME_WEIGHT, 1)  # by term
    chapters = []
    for document in documents:
        terms, counts = weights.index.row(document)
        _tfs, scores = weights.tf_and_scores(terms, counts)
        values = unit_vector(scores * name_weights[terms])
        chapters.append(_Run(size=1, terms=terms, values=values))
    return chapters


def _nearby_cosines(chapters: list[_Run], vocabulary_size: int) -> FloatArray:
    """Return an array in which [i, k] is the cosine of chapter i with chapter i - k.

    k goes from 1 to MAX_ARC_CHAPTERS - 1. The entry is zero where k is 0 or greater than i.
    """
    # All the vectors, end to end. The entries of chapter i are from offsets[i] to offsets[i + 1].
    terms = np.concatenate([chapter.terms for chapter in chapters]).astype(np.intp)
    values = np.concatenate([chapter.values for chapter in chapters])
    offsets = np.cumsum([0, *(len(chapter.terms) for chapter in chapters)])

    cosines = np.zeros((len(chapters), MAX_ARC_CHAPTERS))
    dense_vector = np.zeros(vocabulary_size)  # the current chapter's values, by term
    for position, chapter in enumerate(chapters):
        earliest = max(position - MAX_ARC_CHAPTERS + 1, 0)
        boundaries = offsets[earliest : position + 1]
        earlier_entries = slice(boundaries[0], boundaries[-1])
        dense_vector[chapter.terms] = chapter.values
        products = dense_vector[terms[earlier_entries]] * values[earlier_entries]
        dot_products = _segment_sums(products, boundaries - boundaries[0])  # by earlier chapter
        cosines[position, 1 : len(boundaries)] = dot_products[::-1]
        dense_vector[chapter.terms] = 0
    return cosines


def _segment_sums(values: FloatArray, boundaries: IntArray) -> FloatArray:
    """Return the sum of the values from each boundary up to the next.

    The values [1, 2, 4] with the boundaries [0, 2, 2, 3] give [3, 0, 4].
    """
    # `reduceat` needs a value at the last boundary, and does not give 0 for an empty segment.
    sums = np.add.reduceat(np.append(values, 0), boundaries)[:-1]
    return np.where(np.diff(boundaries) > 0, sums, 0)


def _modularity_gains(cosines: FloatArray) -> FloatArray:
    """Return an array in which [i, k] is the gain of an arc from chapter i - k to chapter i.

    The gain is what the arc adds to the modularity (Newman, 2006). It is the sum, over each pair of
    chapters a and b in the arc, of

        cosine(a, b) - resolution × baseline(a) × baseline(b) / mean baseline

    The fraction is the cosine that the pair would have by chance, so two chapters gain little by
    being alike if each is like all the chapters around it.
    """
    chapter_count = len(cosines)
    baselines = _baseline_cosines(cosines)
    mean_baseline = baselines.mean() or 1
    resolution = _resolution(cosines, mean_baseline)
    gains = np.zeros((chapter_count, MAX_ARC_CHAPTERS))
    # By chapter: the sum for its pairs with each of the k chapters before it.
    pair_sums = np.zeros(chapter_count)
    for k in range(1, min(MAX_ARC_CHAPTERS, chapter_count)):
        expected = resolution * baselines[k:] * baselines[:-k] / mean_baseline
        pair_sums[k:] += cosines[k:, k] - expected
        gains_without_last_chapter = gains[k - 1 : -1, k - 1]
        gains[k:, k] = gains_without_last_chapter + pair_sums[k:]
    return gains


def _baseline_cosines(cosines: FloatArray) -> FloatArray:
    """Return each chapter's mean cosine with those up to MAX_BASELINE_DISTANCE before or after."""
    chapter_count = len(cosines)
    sums = np.zeros(chapter_count)
    neighbour_counts = np.zeros(chapter_count)
    for distance in range(1, min(MAX_BASELINE_DISTANCE + 1, chapter_count)):
        pair_cosines = cosines[distance:, distance]
        # Each pair counts for its later chapter, and then for its earlier one.
        sums[distance:] += pair_cosines
        neighbour_counts[distance:] += 1
        sums[:-distance] += pair_cosines
        neighbour_counts[:-distance] += 1
    return sums / np.maximum(neighbour_counts, 1)


def _resolution(cosines: FloatArray, mean_baseline: float) -> float:
    """Return how many times more alike than by chance two chapters must be to belong together.

    This is computed for each book. Where the same people appear throughout, as in most modern
    novels, adjacent chapters are little more alike than by chance, and a fixed resolution would
    separate them all.
    """
    adjacent_sum = cosines[:, 1].sum()
    adjacent_count = max(len(cosines) - 1, 1)
    threshold = MIN_SHARE_OF_ADJACENT_COSINE * adjacent_sum / adjacent_count
    return float(np.clip(threshold / mean_baseline, MIN_ARC_RESOLUTION, MAX_ARC_RESOLUTION))


def _best_starts(gains: FloatArray) -> list[int]:
    """Return the first chapter of each arc, in the division whose gains have the highest sum.

    Every arc is a run of consecutive chapters, so dynamic programming finds the best one exactly.
    """
    chapter_count = len(gains)
    # Both are indexed by `end`, and describe the best division of the chapters before `end`.
    best_totals = np.zeros(chapter_count + 1)
    last_arc_starts = [0] * (chapter_count + 1)
    for end in range(1, chapter_count + 1):
        # Both are indexed by the number of chapters in the last arc, less one.
        totals_before = best_totals[max(end - MAX_ARC_CHAPTERS, 0) : end][::-1]
        totals = totals_before + gains[end - 1, :end]
        best_totals[end] = totals.max()
        last_arc_starts[end] = end - 1 - int(totals.argmax())

    starts = []
    end = chapter_count
    while end > 0:
        end = last_arc_starts[end]
        starts.append(end)
    return starts[::-1]


def _merge_runs(chapters: list[_Run], starts: Sequence[int], count: int) -> list[int]:
    """Merge the runs that begin at `starts` until at most `count` are left. Return their starts.

    This is Ward's method (1963) for adjacent runs only: each step makes the merge that costs least.
    """
    spans = list(pairwise([*starts, len(chapters)]))
    runs = {start: _sum_runs(chapters[start:end]) for start, end in spans}
    start_by_end = {end: start for start, end in spans}

    def merge_at(right_start: int) -> _Merge:
        """Return the merge of the run that begins here with the run before it."""
        left = runs[start_by_end[right_start]]
        right = runs[right_start]
        return _Merge(
            cost=_merge_cost(left, right),
            right_start=right_start,
            left_size=left.size,
            right_size=right.size,
        )

    heap = sorted(map(merge_at, starts[1:]))  # a sorted list is a valid heap
    while len(runs) > count:
        merge = heapq.heappop(heap)
        # A merge is out of date if either of its runs has been merged with another since.
        if merge.right_start not in runs:
            continue
        start = start_by_end[merge.right_start]
        left = runs[start]
        right = runs[merge.right_start]
        if left.size != merge.left_size or right.size != merge.right_size:
            continue

        del runs[merge.right_start]
        runs[start] = _sum_runs([left, right])
        end = start + runs[start].size
        start_by_end[end] = start
        if start > 0:
            heapq.heappush(heap, merge_at(start))
        if end < len(chapters):
            heapq.heappush(heap, merge_at(end))
    return sorted(runs)


def _sum_runs(runs: list[_Run]) -> _Run:
    """Return one run that has the chapters of all these, and the sum of their vectors."""
    all_terms = np.concatenate([run.terms for run in runs])
    all_values = np.concatenate([run.values for run in runs])
    terms, positions_in_terms = np.unique(all_terms, return_inverse=True)
    values = np.bincount(positions_in_terms, weights=all_values, minlength=len(terms))
    return _Run(size=sum(run.size for run in runs), terms=terms, values=values.astype(float))


def _merge_cost(left: _Run, right: _Run) -> float:
    """Return how much cohesion is lost if two runs become one, which is Ward's criterion.

    The cohesion of a run is the sum of the cosines among its chapters, divided by their number.
    That sum equals the dot product of the run's vector with itself.
    """
    _shared_terms, in_left, in_right = np.intersect1d(
        left.terms, right.terms, assume_unique=True, return_indices=True
    )
    within_left = left.values @ left.values
    within_right = right.values @ right.values
    between = left.values[in_left] @ right.values[in_right]
    cohesion_apart = within_left / left.size + within_right / right.size
    cohesion_merged = (within_left + within_right + 2 * between) / (left.size + right.size)
    return float(cohesion_apart - cohesion_merged)
