"""The sparse table of how often each document uses each term."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tfidf.arrays import IntArray, downcast


@dataclass(frozen=True)
class Index:
    """Compressed rows: document d has counts[i] of terms[i], for starts[d] <= i < starts[d + 1].

    Terms are numbered in the order of their spellings, so sorting by number breaks ties by term.
    """

    spellings: list[str]
    keys: list[str]  # the terms whatever their script, for matching across books and tables
    starts: IntArray
    terms: IntArray
    counts: IntArray
    df: IntArray
    respelled: dict[int, dict[int, str]]  # in a library: by document, then term

    @classmethod
    def of(
        cls, size: int, keys: list[str], spellings: list[str], documents: IntArray, terms: IntArray
    ) -> "Index":
        """From the document and term of every use, in any order."""
        width = max(len(keys), 1)
        cells, counts = np.unique(documents.astype(np.int64) * width + terms, return_counts=True)
        rows, columns = np.divmod(cells, width)
        return cls(
            spellings,
            keys,
            starts=np.searchsorted(rows, np.arange(size + 1)),
            terms=downcast(columns),
            counts=downcast(counts),
            df=np.bincount(columns, minlength=len(keys)),
            respelled={},
        )

    @classmethod
    def of_books(cls, books: Sequence["Index"]) -> "Index":
        """An index in which each book is one document. The first book gives the usual spelling."""
        usual: dict[str, str] = {}
        for book in reversed(books):
            usual.update(zip(book.keys, book.spellings, strict=True))
        keys = sorted(usual, key=usual.__getitem__)
        number = {key: n for n, key in enumerate(keys)}
        terms, counts, respelled = [], [], {}
        for document, book in enumerate(books):
            own = np.array([number[key] for key in book.keys], np.int64)
            terms.append(np.sort(own))
            counts.append(book.totals(range(book.size))[0][np.argsort(own)])
            pairs = zip(book.keys, book.spellings, strict=True)
            respelled[document] = {number[key]: word for key, word in pairs if word != usual[key]}
        return cls(
            [usual[key] for key in keys],
            keys,
            starts=np.cumsum([0, *map(len, terms)]),
            terms=downcast(np.concatenate(terms)),
            counts=downcast(np.concatenate(counts)),
            df=np.bincount(np.concatenate(terms), minlength=len(keys)),
            respelled=respelled,
        )

    @property
    def size(self) -> int:
        """N, the number of documents."""
        return len(self.starts) - 1

    def spell(self, terms: IntArray, documents: Sequence[int]) -> list[str]:
        """The terms as the first of these documents to hold them prints them.

        That matters in a library, where each book has its own script.
        """
        numbers = terms.tolist()
        spellings = [self.spellings[term] for term in numbers]
        for document in reversed(documents) if self.respelled else ():
            for at in np.flatnonzero(np.isin(terms, self.row(document)[0])).tolist():
                spellings[at] = self.respelled[document].get(
                    numbers[at], self.spellings[numbers[at]]
                )
        return spellings

    def row(self, document: int) -> tuple[IntArray, IntArray]:
        """One document's terms, in order, and their counts."""
        span = slice(self.starts[document], self.starts[document + 1])
        return self.terms[span], self.counts[span]

    def entries(self, documents: Sequence[int]) -> tuple[IntArray, IntArray]:
        """The terms and counts of these documents, one row after another."""
        terms, counts = map(np.concatenate, zip(*map(self.row, documents), strict=True))
        return terms, counts

    def merged(self, documents: Sequence[int]) -> tuple[IntArray, IntArray]:
        """The row that these documents would have as one."""
        if len(documents) == 1:
            return self.row(documents[0])
        terms, counts = self.entries(documents)
        totals = np.bincount(terms, counts).astype(np.int64)
        return (terms := np.flatnonzero(totals > 0)), totals[terms]

    def totals(self, documents: Sequence[int]) -> tuple[IntArray, IntArray]:
        """For every term: its count in these documents, and how many of them hold it."""
        terms, counts = self.entries(documents)
        width = len(self.spellings)
        return np.bincount(terms, counts, width).astype(np.int64), np.bincount(terms, None, width)
