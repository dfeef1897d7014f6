"""Compare chapters: how alike two are, and which terms set one group apart from another.

`Similarity` answers the first question with the cosine of their scores, and `contrast_terms` the
second with Dunning's log-likelihood ratio.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from tfidf.analysis.rows import Contrast, Pair
from tfidf.analysis.scoring import TermWeights, descending_order, top_positions, unit_vector
from tfidf.arrays import FloatArray, IntArray, concatenate_ranges
from tfidf.index.counts import Index
from tfidf.messages import TfidfError, _

# How many shared terms the row of a pair shows.
MAX_SHARED_TERMS = 5
# The cosines of all the pairs of this many chapters fill half a gigabyte.
MAX_CHAPTERS_FOR_ALL_PAIRS = 8000
# A rate is the number of uses in this many counted terms.
RATE_BASE = 10_000


class Similarity:
    """The cosines between the documents' vectors of scores.

    The vectors are kept as an inverted index, so that a document is multiplied only with those that
    share a term with it. Each term has a list of postings, one for each document that contains it,
    in the order of the documents. The unit vectors A = {x: 0.6, y: 0.8}, B = {y: 1} and C = {x: 1}
    give:

        term                x    x    y    y
        _posting_documents  A    C    A    B
        _posting_values     0.6  1    0.8  1      _posting_ends = [2, 4]

    To get A's cosines, multiply the postings of each of its terms by A's value for that term, and
    add the products up by document: x gives C 1 × 0.6, and y gives B 1 × 0.8.
    """

    def __init__(self, weights: TermWeights, labels: Sequence[str]) -> None:
        index = weights.index
        if index.document_count < 2:
            raise TfidfError(_("There is only one chapter here, and it takes two to be similar."))
        self._index = index
        self._labels = labels
        self._vectors = []  # by document, each in the order of the terms of `index.row`
        for document in range(index.document_count):
            terms, counts = index.row(document)
            _tfs, scores = weights.tf_and_scores(terms, counts)
            self._vectors.append(unit_vector(scores))

        # An entry is a position in `index.terms`, which is sorted by document. The postings are the
        # same entries sorted by term.
        entry_by_posting = np.argsort(index.terms, kind="stable")
        row_sizes = np.diff(index.starts)
        self._posting_documents = np.repeat(np.arange(index.document_count), row_sizes)[
            entry_by_posting
        ]
        self._posting_values = np.concatenate(self._vectors)[entry_by_posting]
        self._posting_ends = np.cumsum(index.df)  # by term
        self._posting_by_entry = np.argsort(entry_by_posting)

    def nearest(self, document: int, top: int) -> Iterator[Pair]:
        """Yield a row for each of the `top` other documents most like this one, or for all if 0."""
        terms, _counts = self._index.row(document)
        first_postings = self._posting_ends[terms] - self._index.df[terms]
        cosines = self._cosines(document, first_postings)
        ranked = descending_order(cosines)
        others = ranked[ranked != document]
        for other in others[: top or None].tolist():
            yield self._pair_row(document, other, cosines[other])

    def top_pairs(self, top: int) -> Iterator[Pair]:
        """Yield the `top` most similar pairs, or all if 0. Each has its earlier document first."""
        table = self.upper_triangle
        # To save time, only the pairs that reach the `top`-th highest cosine are sorted.
        threshold = 0
        if 0 < top < table.size:
            threshold = np.partition(table, -top, axis=None)[-top]
        earlier, later = np.nonzero(np.triu(table >= threshold, 1))  # both by pair
        cosines = table[earlier, later]
        for pair in descending_order(cosines)[: top or None]:
            yield self._pair_row(earlier[pair], later[pair], cosines[pair])

    @cached_property
    def upper_triangle(self) -> FloatArray:
        """An N × N array in which [a, b] is the cosine of documents a and b if a < b, or else 0."""
        index = self._index
        if index.document_count > MAX_CHAPTERS_FOR_ALL_PAIRS:
            raise TfidfError(
                _(
                    "All pairs can be compared for up to {limit:,} chapters, and this book has"
                    " {size:,}. Ask for one chapter's nearest with --chapter.",
                    limit=MAX_CHAPTERS_FOR_ALL_PAIRS,
                    size=index.document_count,
                )
            )
        table = np.empty((index.document_count, index.document_count))
        for document in range(index.document_count):
            entries = slice(index.starts[document], index.starts[document + 1])
            # In each term's list, the postings after this document's are those of later documents.
            first_postings = self._posting_by_entry[entries] + 1
            table[document] = self._cosines(document, first_postings)
        return table

    def _cosines(self, document: int, first_postings: IntArray) -> FloatArray:
        """Return the cosines of one document, in an array that is indexed by the other document.

        `first_postings` says, for each term of the document, where to begin reading that term's
        postings. A document whose postings are all skipped gets 0.
        """
        terms, _counts = self._index.row(document)
        posting_counts = self._posting_ends[terms] - first_postings
        postings = concatenate_ranges(first_postings, posting_counts)
        document_values = np.repeat(self._vectors[document], posting_counts)  # one for each posting
        products = self._posting_values[postings] * document_values
        cosines = np.bincount(
            self._posting_documents[postings],
            weights=products,
            minlength=self._index.document_count,
        )
        return np.minimum(cosines, 1.0)  # rounding errors can give slightly more

    def _pair_row(self, document: int, other: int, cosine: float) -> Pair:
        """Return the row for two documents, with the terms that add most to their cosine."""
        terms, _counts = self._index.row(document)
        other_terms, _other_counts = self._index.row(other)
        shared_terms, in_document, in_other = np.intersect1d(
            terms, other_terms, assume_unique=True, return_indices=True
        )
        products = self._vectors[document][in_document] * self._vectors[other][in_other]
        best_terms = shared_terms[top_positions(products, MAX_SHARED_TERMS)]
        return Pair(
            chapter=self._labels[document],
            other=self._labels[other],
            similarity=float(cosine),
            shared=self._index.spell(best_terms, [document]),
        )


def reference_documents(
    target: list[int], against: list[int] | None, labels: Sequence[str]
) -> list[int]:
    """Return the documents to compare the target with: `against` if given, or else all the others.

    It is an error if a document is on both sides, or if there is none to return.
    """
    if on_both_sides := set(target) & set(against or ()):
        raise TfidfError(
            _(
                "Chapter {label} is on both sides. Take it out of --against.",
                label=labels[min(on_both_sides)],
            )
        )
    reference = against or sorted(set(range(len(labels))) - set(target))
    if not reference:
        raise TfidfError(_("No chapters are left to compare with. Select fewer with --chapter."))
    return reference


def contrast_terms(
    index: Index, target: Sequence[int], reference: Sequence[int], top: int
) -> list[Contrast]:
    """Return the `top` terms most typical of the target documents, and of the reference documents.

    The rows go from the highest G² to the lowest, so the last is the most typical of the reference.
    If `top` is 0, every term of either side is listed, even one that has the same rate in both.
    """
    # These arrays are indexed by term.
    target_counts, target_df = index.totals(target)
    reference_counts, reference_df = index.totals(reference)
    keyness = signed_g2(target_counts, reference_counts)
    target_rates = _rates(target_counts)
    reference_rates = _rates(reference_counts)

    target_terms = top_positions(keyness, top)
    reference_terms = top_positions(-keyness, top)
    reference_terms = reference_terms[descending_order(keyness[reference_terms])]
    if top == 0:
        is_used = target_counts + reference_counts > 0
        neutral_terms = np.flatnonzero((keyness == 0) & is_used)
        terms = np.concatenate([target_terms, neutral_terms, reference_terms])
    else:
        terms = np.concatenate([target_terms, reference_terms])

    spellings = index.spell(terms, [*target, *reference])
    return [
        Contrast(
            term=spelling,
            g2=float(keyness[term]),
            count=int(target_counts[term]),
            count_against=int(reference_counts[term]),
            df=int(target_df[term]),
            df_against=int(reference_df[term]),
            rate=float(target_rates[term]),
            rate_against=float(reference_rates[term]),
        )
        for term, spelling in zip(terms.tolist(), spellings, strict=True)
    ]


def _rates(counts: IntArray) -> FloatArray:
    """Return each term's uses in every `RATE_BASE` terms of a side, or zeros for an empty side."""
    return counts / max(int(counts.sum()), 1) * RATE_BASE


def signed_g2(a: IntArray, b: IntArray) -> FloatArray:
    """Return G² = 2 Σ O ln(O/E) for each term (Dunning, 1993), negative if b's rate is higher.

    a and b are the counts of each term on the two sides, and A and B are their sums. O is each cell
    of a term's 2 × 2 table, and E is what the cell would be if both sides had the same rate:

        this term     a        b
        other terms   A - a    B - b
    """
    A = int(a.sum())
    B = int(b.sum())
    observed = np.array([[a, b], [A - a, B - b]], float)  # by row, column and term
    row_totals = observed.sum(axis=1, keepdims=True)
    column_totals = observed.sum(axis=0, keepdims=True)
    expected = row_totals * column_totals / max(A + B, 1)
    # An empty cell gets the ratio 1, so that it adds nothing.
    ratios = np.divide(observed, expected, out=np.ones_like(observed), where=observed > 0)
    g2 = 2 * (observed * np.log(ratios)).sum(axis=(0, 1))
    signed: FloatArray = g2 * np.sign(a * B - b * A)
    return signed
