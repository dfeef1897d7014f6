"""What a chapter is about, and the full table of numbers behind that."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from tfidf.analysis.rows import Cell, Keyword
from tfidf.analysis.scoring import TermWeights, best_first
from tfidf.arrays import IntArray

COMPARED = 200  # of the best terms: only these displace others


def rank(weights: TermWeights, label: str, documents: list[int], top: int) -> list[Keyword]:
    """The keywords of one document, or of several as one."""
    index = weights.index
    terms, counts = index.merged(documents)
    _, scores = weights.weigh(terms, counts)
    best = best_first(scores, 0)
    if weights.formula.lists_once:
        best = np.fromiter(islice(_distinct(weights, terms, best), top or None), np.intp)
    best = best[: top or None]
    chosen = terms[best]
    columns = scores[best], counts[best], index.df[chosen], weights.kinds[chosen]
    found = zip(index.spell(chosen, documents), *(c.tolist() for c in columns), strict=True)
    return [
        Keyword(
            chapter=label, rank=n, term=term, score=score, count=count, df=df, kind=kind or "word"
        )
        for n, (term, score, count, df, kind) in enumerate(found, 1)
    ]


def _distinct(weights: TermWeights, terms: IntArray, ranked: IntArray) -> Iterator[int]:
    """The ranked positions in `terms`, less those that repeat a better one.

    镖局 repeats 龙门镖局, 电脑屏幕 repeats 屏幕, and 苍融皇子 repeats 苍融. But 寇员外 is a name
    where 员外 is none, 洛王府 is a place where 洛王 is a person, and "art" is no part of "heart".
    """
    kinds_of_better: dict[str, str] = {}
    parts_of_better: set[str] = set()

    def holds_a_better(key: str, kind: str) -> bool:
        parts = (part for part in _substrings(key) if len(part) > 1 and part in kinds_of_better)
        return any(kind in ("", kinds_of_better[part]) for part in parts)

    for at, term in zip(ranked.tolist(), terms[ranked].tolist(), strict=True):
        key = weights.index.keys[term]
        repeats = key in parts_of_better or (
            len(key) > 2 and holds_a_better(key, weights.kinds[term])
        )
        if repeats and not key.isascii():
            continue
        if len(kinds_of_better) < COMPARED:
            kinds_of_better[key] = weights.kinds[term]
            parts_of_better.update(_substrings(key))
        yield at


def _substrings(text: str) -> list[str]:
    return [text[start:end] for end in range(len(text) + 1) for start in range(end)]


def cells(weights: TermWeights, label: str, document: int) -> Iterator[Cell]:
    index = weights.index
    terms, counts = index.row(document)
    tfs, scores = weights.weigh(terms, counts)
    numbers = (c.tolist() for c in (counts, tfs, index.df[terms], weights.idf[terms], scores))
    for term, count, tf, df, idf, score in zip(
        index.spell(terms, [document]), *numbers, strict=True
    ):
        yield Cell(chapter=label, term=term, count=count, tf=tf, df=df, idf=idf, score=score)
