"""What a chapter is about, and the full table of numbers behind that."""

from collections.abc import Iterator

from tfidf.analysis.rows import Cell, Keyword
from tfidf.analysis.weights import Weights, best_first


def rank(weights: Weights, label: str, documents: list[int], top: int) -> list[Keyword]:
    """The keywords of one document, or of several as one."""
    index = weights.index
    terms, counts = index.merged(documents)
    _, scores = weights.weigh(terms, counts)
    best = best_first(scores, top)
    numbers = (column.tolist() for column in (scores[best], counts[best], index.df[terms[best]]))
    found = zip(index.spell(terms[best], documents), *numbers, strict=True)
    return [
        Keyword(chapter=label, rank=n, term=term, score=score, count=count, df=df)
        for n, (term, score, count, df) in enumerate(found, 1)
    ]


def cells(weights: Weights, label: str, document: int) -> Iterator[Cell]:
    index = weights.index
    terms, counts = index.row(document)
    tfs, scores = weights.weigh(terms, counts)
    numbers = (c.tolist() for c in (counts, tfs, index.df[terms], weights.idf[terms], scores))
    for term, count, tf, df, idf, score in zip(
        index.spell(terms, [document]), *numbers, strict=True
    ):
        yield Cell(chapter=label, term=term, count=count, tf=tf, df=df, idf=idf, score=score)
