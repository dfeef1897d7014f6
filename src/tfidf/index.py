"""The sparse table of how often each document uses each term."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.integer[Any]]


@dataclass(frozen=True)
class Index:
    """Compressed rows: document d has counts[i] of terms[i], for starts[d] <= i < starts[d + 1].

    Terms are numbered in the order of their spellings, so sorting by number breaks ties by term.
    """

    spellings: list[str]
    joined_keys: str
    starts: Integers
    terms: Integers
    counts: Integers
    df: Integers
    respelled: dict[int, dict[int, str]] = field(default_factory=dict)  # by document, then term

    @classmethod
    def of(
        cls,
        size: int,
        keys: list[str],
        spellings: list[str],
        documents: Integers,
        terms: Integers,
        counts: Integers,
    ) -> "Index":
        """From (document, term, count) entries in any order. Entries for the same cell add up."""
        order = sorted(range(len(keys)), key=spellings.__getitem__)
        width = max(len(keys), 1)
        cells = documents.astype(np.int64) * width + np.argsort(order)[terms]
        cells, cell_of = np.unique(cells, return_inverse=True)
        rows, columns = np.divmod(cells, width)
        return cls(
            [spellings[term] for term in order],
            "\n".join(keys[term] for term in order),
            starts=np.searchsorted(rows, np.arange(size + 1)),
            terms=_narrow(columns),
            counts=_narrow(np.bincount(cell_of, counts).astype(np.int64)),
            df=np.bincount(columns, minlength=len(keys)),
        )

    @classmethod
    def of_books(cls, books: Sequence["Index"]) -> "Index":
        """An index in which each book is one document. The first book gives the usual spelling."""
        spelling: dict[str, str] = {}
        for book in reversed(books):
            spelling.update(zip(book.keys, book.spellings, strict=True))
        number = {key: n for n, key in enumerate(spelling)}
        index = cls.of(
            len(books),
            list(spelling),
            list(spelling.values()),
            np.repeat(np.arange(len(books)), [len(book.spellings) for book in books]),
            np.array([number[key] for book in books for key in book.keys], np.int64),
            np.concatenate([book.totals(range(book.size))[0] for book in books]),
        )
        number = {key: n for n, key in enumerate(index.keys)}
        pairs = (zip(book.keys, book.spellings, strict=True) for book in books)
        own = ({number[key]: word for key, word in some if word != spelling[key]} for some in pairs)
        return replace(index, respelled=dict(enumerate(own)))

    @property
    def size(self) -> int:
        """N, the number of documents."""
        return len(self.starts) - 1

    @property
    def keys(self) -> list[str]:
        """The terms whatever their script, for matching across books and tables."""
        return self.joined_keys.splitlines()

    def spell(self, terms: Integers, document: int) -> list[str]:
        """The terms as that document prints them: in a library, each book has its own script."""
        own = self.respelled.get(document, {})
        return [own.get(term) or self.spellings[term] for term in terms.tolist()]

    def row(self, document: int) -> tuple[Integers, Integers]:
        """One document's terms, in order, and their counts."""
        span = slice(self.starts[document], self.starts[document + 1])
        return self.terms[span], self.counts[span]

    def totals(self, documents: Sequence[int]) -> tuple[Integers, Integers]:
        """For every term: its count in these documents, and how many of them hold it."""
        chosen = np.zeros(self.size, bool)
        chosen[list(documents)] = True
        entries = np.repeat(chosen, np.diff(self.starts))
        terms, width = self.terms[entries], len(self.spellings)
        counts = np.bincount(terms, self.counts[entries], width).astype(np.int64)
        return counts, np.bincount(terms, minlength=width)

    def to_plain(self) -> list[Any]:
        """Plain data alone, so that unpickling needs no class."""
        arrays = self.starts, self.terms, self.counts, self.df
        packed = [(array.tobytes(), array.dtype.str) for array in arrays]
        return ["\n".join(self.spellings), self.joined_keys, packed, self.respelled]

    @classmethod
    def from_plain(cls, plain: list[Any]) -> "Index":
        spellings, keys, packed, respelled = plain
        starts, terms, counts, df = (np.frombuffer(*array) for array in packed)
        return cls(spellings.splitlines(), keys, starts, terms, counts, df, respelled)


def _narrow(values: Integers) -> Integers:
    """The smallest type that holds them: the cache of a long book loads several times faster."""
    return values.astype(np.min_scalar_type(values.max(initial=0)))
