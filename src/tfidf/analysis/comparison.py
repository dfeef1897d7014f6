"""Which chapters belong together: the cosine between their vectors of scores.

The entries are kept term by term, so that a chapter meets only those that it shares a term with.
Take the unit vectors A = {x: 0.6, y: 0.8}, B = {y: 1} and C = {x: 1}:

    term     x    x    y    y
    holders  A    C    A    B
    values   0.6  1    0.8  1      ends = [2, 4]

A's cosines come from its two runs of entries, each times A's own value for that term: x gives C
1 × 0.6, and y gives B 1 × 0.8. `bincount` adds such products up by holder.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from tfidf.analysis.rows import Contrast, Pair
from tfidf.analysis.scoring import TermWeights, best_first, unit
from tfidf.arrays import FloatArray, IntArray, ranges
from tfidf.index.counts import Index
from tfidf.messages import TfidfError, _

# Which chapters belong together: the cosine between their vectors of scores.
#
# The entries are kept term by term, so that a chapter meets only those that it shares a term with.
# Take the unit vectors A = {x: 0.6, y: 0.8}, B = {y: 1} and C = {x: 1}:
#
#     term     x    x    y    y
#     holders  A    C    A    B
#     values   0.6  1    0.8  1      ends = [2, 4]
#
# A's cosines come from its two runs of entries, each times A's own value for that term: x gives C
# 1 × 0.6, and y gives B 1 × 0.8. `bincount` adds such products up by holder.

SHARED_TERMS = 5
MOST_FOR_ALL_PAIRS = 8000  # chapters, whose table of pairs fills half a gigabyte


class Similarity:
    def __init__(self, weights: TermWeights, labels: Sequence[str]) -> None:
        index = self._index = weights.index
        if index.size < 2:
            raise TfidfError(_("There is only one chapter here, and it takes two to be similar."))
        self._labels = labels
        self._vectors = [unit(weights.weigh(*index.row(d))[1]) for d in range(index.size)]
        by_term = np.argsort(index.terms, kind="stable")
        self._holders = np.repeat(np.arange(index.size), np.diff(index.starts))[by_term]
        self._values = np.concatenate(self._vectors)[by_term]
        self._ends = np.cumsum(index.df)
        self._places = np.argsort(by_term)  # where each entry of the index went

    def nearest(self, document: int, top: int) -> Iterator[Pair]:
        terms, _ = self._index.row(document)
        cosines = self._cosines(document, self._ends[terms] - self._index.df[terms])
        others = np.argsort(-cosines.round(12), kind="stable")
        for other in others[others != document][: top or None].tolist():
            yield self._pair(document, other, cosines[other])

    def pairs(self, top: int) -> Iterator[Pair]:
        """Each pair once, the most alike first."""
        table, size = self.table, self._index.size
        least = np.partition(table, -top, axis=None)[-top] if 0 < top < table.size else 0
        first, second = np.nonzero(np.triu(table >= least, 1))
        for at in np.argsort(-table[first, second].round(12), kind="stable")[: top or size**2]:
            yield self._pair(first[at], second[at], table[first[at], second[at]])

    @cached_property
    def table(self) -> FloatArray:
        """The cosine of each chapter with each later one. The rest of the square is zero."""
        index = self._index
        if index.size > MOST_FOR_ALL_PAIRS:
            raise TfidfError(
                _(
                    "All pairs can be compared for up to {limit:,} chapters, and this book has"
                    " {size:,}. Ask for one chapter's nearest with --chapter.",
                    limit=MOST_FOR_ALL_PAIRS,
                    size=index.size,
                )
            )
        table = np.empty((index.size, index.size))
        for document in range(index.size):
            own = self._places[index.starts[document] : index.starts[document + 1]]
            table[document] = self._cosines(document, own + 1)
        return table

    def _cosines(self, document: int, firsts: IntArray) -> FloatArray:
        """A document's cosine with every other. Each term's run begins at its entry in `firsts`."""
        terms, _ = self._index.row(document)
        sizes = self._ends[terms] - firsts
        entries = ranges(firsts, sizes)
        products = self._values[entries] * np.repeat(self._vectors[document], sizes)
        return np.minimum(np.bincount(self._holders[entries], products, self._index.size), 1.0)

    def _pair(self, a: int, b: int, cosine: float) -> Pair:
        """The row for two documents, with the terms that add most to their cosine."""
        terms, in_a, in_b = np.intersect1d(
            self._index.row(a)[0], self._index.row(b)[0], assume_unique=True, return_indices=True
        )
        best = best_first(self._vectors[a][in_a] * self._vectors[b][in_b], SHARED_TERMS)
        shared = self._index.spell(terms[best], [a])
        return Pair(
            chapter=self._labels[a], other=self._labels[b], similarity=float(cosine), shared=shared
        )


# What sets some chapters apart from others: Dunning's log-likelihood ratio.


def g2(a: IntArray, b: IntArray) -> FloatArray:
    """2 Σ O ln(O/E) over each term's 2 × 2 table (Dunning, 1993); negative where b has more."""
    A, B = int(a.sum()), int(b.sum())
    observed = np.array([[a, b], [A - a, B - b]], float)
    expected = observed.sum(1, keepdims=True) * observed.sum(0, keepdims=True) / max(A + B, 1)
    ratio = np.divide(observed, expected, out=np.ones_like(observed), where=observed > 0)
    signed: FloatArray = 2 * (observed * np.log(ratio)).sum((0, 1)) * np.sign(a * B - b * A)
    return signed


def other_side(these: list[int], against: list[int] | None, labels: Sequence[str]) -> list[int]:
    """The documents to compare these with: those that were asked for, or else the rest."""
    if both := {*these} & {*(against or ())}:
        raise TfidfError(
            _(
                "Chapter {label} is on both sides. Take it out of --against.",
                label=labels[min(both)],
            )
        )
    if not (those := against or sorted({*range(len(labels))} - {*these})):
        raise TfidfError(_("No chapters are left to compare with. Select fewer with --chapter."))
    return those


def contrast(index: Index, these: Sequence[int], those: Sequence[int], top: int) -> list[Contrast]:
    """The `top` terms of each side, from the most typical of these to the most typical of those."""
    (a, a_df), (b, b_df) = index.totals(these), index.totals(those)
    keyness = g2(a, b)
    even = np.flatnonzero((keyness == 0) & (a + b > 0) & (top == 0))
    theirs = best_first(-keyness, top)
    theirs = theirs[np.argsort(-keyness[theirs].round(12), kind="stable")]
    terms = np.concatenate([best_first(keyness, top), even, theirs])
    return [
        Contrast(
            term=spelling,
            g2=float(keyness[term]),
            count=int(a[term]),
            count_against=int(b[term]),
            df=int(a_df[term]),
            df_against=int(b_df[term]),
        )
        for term, spelling in zip(terms.tolist(), index.spell(terms, [*these, *those]), strict=True)
    ]
