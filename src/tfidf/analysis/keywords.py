"""Rank the keywords of a chapter, and list the numbers behind every term's score."""

from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np

from tfidf.analysis.rows import Cell, Keyword
from tfidf.analysis.scoring import TermWeights, top_positions
from tfidf.arrays import FloatArray, IntArray

# Only this many of the best keywords can cause a later one to be left out as an overlap.
MAX_KEYWORDS_COMPARED = 200


def rank_keywords(
    weights: TermWeights, label: str, documents: list[int], top: int
) -> list[Keyword]:
    """Return the `top` keywords of some documents taken as one, or all their keywords for 0.

    1. Add up the counts of the documents, and score each term.
    2. Sort the terms that score above zero, best first.
    3. If the formula asks for it, leave out each term that overlaps a better one.

    `label` fills the `chapter` column of the rows.
    """
    index = weights.index
    terms, counts = index.merged_row(documents)
    _tfs, scores = weights.tf_and_scores(terms, counts)
    # These are positions in `terms`, `counts` and `scores`.
    if weights.formula.drops_overlaps:
        distinct = _without_overlaps(weights, terms, _best_first(scores, top))
        positions: IntArray = np.fromiter(islice(distinct, top or None), np.intp)
    else:
        positions = top_positions(scores, top)

    best_terms = terms[positions]
    rows = zip(
        index.spell(best_terms, documents),
        scores[positions].tolist(),
        counts[positions].tolist(),
        index.df[best_terms].tolist(),
        weights.kinds[best_terms].tolist(),
        strict=True,
    )
    return [
        Keyword(
            chapter=label,
            rank=rank,
            term=spelling,
            score=score,
            count=count,
            df=df,
            kind=kind or "word",
        )
        for rank, (spelling, score, count, df, kind) in enumerate(rows, 1)
    ]


def _best_first(scores: FloatArray, top: int) -> Iterator[int]:
    """Yield the positions of all the scores above zero, highest first.

    Twice `top` is nearly always enough for `top` keywords, so the rest are sorted only on demand.
    """
    first_positions = top_positions(scores, 2 * top).tolist()
    yield from first_positions
    if top:  # for a `top` of 0, those were all
        yield from top_positions(scores, top=0)[len(first_positions) :].tolist()


def _without_overlaps(
    weights: TermWeights, terms: IntArray, ranked: Iterable[int]
) -> Iterator[int]:
    """Yield the `ranked` positions in `terms`, except those whose term overlaps one yielded before.

    A term is left out if it is part of a better one, as 镖局 is after 龙门镖局, or if it extends a
    better one, as 电脑屏幕 does after 屏幕. A term in ASCII is always kept, because "art" has
    nothing to do with "heart".
    """
    better_kinds: dict[str, str] = {}  # the kind of each better term, by its folded form
    better_substrings: set[str] = set()
    for position in ranked:
        term = terms.item(position)
        key = weights.index.keys[term]
        # A term of two characters cannot extend another, so most terms skip the slower test.
        overlaps = key in better_substrings or (
            len(key) > 2 and _is_extension(key, weights.kinds[term], better_kinds)
        )
        if overlaps and not key.isascii():
            continue
        if len(better_kinds) < MAX_KEYWORDS_COMPARED:
            better_kinds[key] = weights.kinds[term]
            better_substrings.update(_substrings(key))
        yield position


def _is_extension(key: str, kind: str, better_kinds: dict[str, str]) -> bool:
    """Return whether a term contains a better one of two characters or more, and adds little to it.

    A term that is no name always adds little, as 电脑屏幕 does to 屏幕. A name does so only if the
    better term is a name of the same kind. This is true of the person 苍融皇子 after the person
    苍融. It is false of the person 寇员外 after the plain word 员外, and of the place 洛王府 after
    the person 洛王.
    """
    contained = (part for part in _substrings(key) if len(part) > 1 and part in better_kinds)
    return any(not kind or kind == better_kinds[part] for part in contained)


def _substrings(text: str) -> list[str]:
    """Return every substring of a text that is not empty, the whole text included."""
    return [text[start:end] for end in range(len(text) + 1) for start in range(end)]


def matrix_cells(weights: TermWeights, label: str, document: int) -> Iterator[Cell]:
    """Yield a row for each term of one document, with its score and the factors of that score."""
    index = weights.index
    terms, counts = index.row(document)
    tfs, scores = weights.tf_and_scores(terms, counts)
    rows = zip(
        index.spell(terms, [document]),
        counts.tolist(),
        tfs.tolist(),
        index.df[terms].tolist(),
        weights.idf[terms].tolist(),
        scores.tolist(),
        strict=True,
    )
    for spelling, count, tf, df, idf, score in rows:
        yield Cell(chapter=label, term=spelling, count=count, tf=tf, df=df, idf=idf, score=score)
