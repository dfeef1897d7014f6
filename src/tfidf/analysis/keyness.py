"""What sets some chapters apart from others: Dunning's log-likelihood ratio."""

from collections.abc import Sequence

import numpy as np

from tfidf.analysis.rows import Contrast
from tfidf.analysis.weights import best_first
from tfidf.arrays import Floats, Integers
from tfidf.index.counts import Index
from tfidf.messages import TfidfError, _


def g2(a: Integers, b: Integers) -> Floats:
    """2 Σ O ln(O/E) over each term's 2 × 2 table (Dunning, 1993); negative where b has more."""
    A, B = int(a.sum()), int(b.sum())
    observed = np.array([[a, b], [A - a, B - b]], float)
    expected = observed.sum(1, keepdims=True) * observed.sum(0, keepdims=True) / max(A + B, 1)
    ratio = np.divide(observed, expected, out=np.ones_like(observed), where=observed > 0)
    signed: Floats = 2 * (observed * np.log(ratio)).sum((0, 1)) * np.sign(a * B - b * A)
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
