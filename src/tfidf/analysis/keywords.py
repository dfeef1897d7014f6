"""What a chapter is about, and the full table of numbers behind that."""

from collections.abc import Iterator

import numpy as np

from tfidf.analysis.rows import Cell, Keyword
from tfidf.analysis.weights import Weights, best_first
from tfidf.index import Integers


def rank(
    weights: Weights, label: str, terms: Integers, counts: Integers, top: int
) -> list[Keyword]:
    """The keywords of one document, given as its terms and their counts."""
    _, scores = weights.weigh(terms, counts)
    best, index = best_first(scores, top), weights.index
    columns = (
        column.tolist()
        for column in (terms[best], scores[best], counts[best], index.df[terms[best]])
    )
    return [
        Keyword(chapter=label, rank=n, term=index.spellings[term], score=score, count=count, df=df)
        for n, (term, score, count, df) in enumerate(zip(*columns, strict=True), 1)
    ]


def rank_merged(weights: Weights, label: str, documents: list[int], top: int) -> list[Keyword]:
    totals, _ = weights.index.totals(documents)
    terms = np.flatnonzero(totals)
    return rank(weights, label, terms, totals[terms], top)


def cells(weights: Weights, label: str, document: int) -> Iterator[Cell]:
    index = weights.index
    terms, counts = index.row(document)
    tfs, scores = weights.weigh(terms, counts)
    columns = (
        c.tolist() for c in (terms, counts, tfs, index.df[terms], weights.idf[terms], scores)
    )
    for term, count, tf, df, idf, score in zip(*columns, strict=True):
        term = index.spellings[term]
        yield {
            "chapter": label,
            "term": term,
            "count": count,
            "tf": tf,
            "df": df,
            "idf": idf,
            "score": score,
        }
