"""The document-term matrix: a sparse table of how often each document uses each term."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tfidf.arrays import IntArray, downcast


@dataclass(frozen=True)
class Index:
    """The counts in compressed sparse row (CSR) form, with a row for each document.

    An entry is one term's count in one document, and is never zero. The entries of document d are
    those from starts[d] up to starts[d + 1]. Entry i says that terms[i] occurs counts[i] times.

    Documents and terms are known by their numbers, from 0. Terms are numbered in the order of
    their spellings, so sorting by number breaks ties by spelling.
    """

    spellings: list[str]  # by term: as the book usually prints it
    keys: list[str]  # by term: the same in either script, for matching across books and tables
    starts: IntArray  # by document: its first entry; and at the end, the number of entries
    terms: IntArray  # by entry
    counts: IntArray  # by entry
    df: IntArray  # by term: its document frequency, the number of documents that have it
    # By document and then term: a book's spelling, where it differs from that in `spellings`. This
    # is empty except in a library.
    variant_spellings: dict[int, dict[int, str]]

    @classmethod
    def from_occurrences(
        cls,
        document_count: int,
        keys: list[str],
        spellings: list[str],
        documents: IntArray,
        terms: IntArray,
    ) -> "Index":
        """Return the index of one book.

        `documents` and `terms` are indexed by occurrence, and the occurrences may be in any order.
        """
        # Number the cells of the full table row by row, so that one sort counts and orders them.
        row_width = max(len(keys), 1)
        cell_of_occurrence = documents.astype(np.int64) * row_width + terms
        # These are all indexed by entry.
        cells, counts = np.unique(cell_of_occurrence, return_counts=True)
        entry_documents, entry_terms = np.divmod(cells, row_width)
        return cls(
            spellings=spellings,
            keys=keys,
            starts=np.searchsorted(entry_documents, np.arange(document_count + 1)),
            terms=downcast(entry_terms),
            counts=downcast(counts),
            df=np.bincount(entry_terms, minlength=len(keys)),
            variant_spellings={},
        )

    @classmethod
    def from_books(cls, books: Sequence["Index"]) -> "Index":
        """Return the index of a library, in which each of these books is one document.

        Terms with the same key are one term, as 灯笼 and 燈籠 are. Its usual spelling is that of
        the first book that has it.
        """
        usual_spelling: dict[str, str] = {}  # by key
        for book in reversed(books):  # so that an earlier book overwrites a later one
            usual_spelling.update(zip(book.keys, book.spellings, strict=True))
        keys = sorted(usual_spelling, key=usual_spelling.__getitem__)
        term_of_key = {key: term for term, key in enumerate(keys)}

        terms_by_book = []
        counts_by_book = []
        variant_spellings = {}
        for document, book in enumerate(books):
            # Both are indexed by the book's own term numbers.
            library_terms = np.array([term_of_key[key] for key in book.keys], np.int64)
            total_counts, _df = book.totals(range(book.document_count))
            order = np.argsort(library_terms)
            terms_by_book.append(library_terms[order])
            counts_by_book.append(total_counts[order])
            variant_spellings[document] = {
                term_of_key[key]: spelling
                for key, spelling in zip(book.keys, book.spellings, strict=True)
                if spelling != usual_spelling[key]
            }

        entry_terms = np.concatenate(terms_by_book)
        return cls(
            spellings=[usual_spelling[key] for key in keys],
            keys=keys,
            starts=np.cumsum([0, *map(len, terms_by_book)]),
            terms=downcast(entry_terms),
            counts=downcast(np.concatenate(counts_by_book)),
            df=np.bincount(entry_terms, minlength=len(keys)),
            variant_spellings=variant_spellings,
        )

    @property
    def document_count(self) -> int:
        """N, the number of documents."""
        return len(self.starts) - 1

    def row(self, document: int) -> tuple[IntArray, IntArray]:
        """Return one document's terms, in ascending order, and their counts."""
        row_entries = slice(self.starts[document], self.starts[document + 1])
        return self.terms[row_entries], self.counts[row_entries]

    def entries(self, documents: Sequence[int]) -> tuple[IntArray, IntArray]:
        """Return the terms and counts of one or more documents, one row after another.

        A term comes once for each of the documents that has it.
        """
        terms_by_row, counts_by_row = zip(*map(self.row, documents), strict=True)
        return np.concatenate(terms_by_row), np.concatenate(counts_by_row)

    def merged_row(self, documents: Sequence[int]) -> tuple[IntArray, IntArray]:
        """Return the `row` that these documents would have if they were one document."""
        if len(documents) == 1:
            return self.row(documents[0])
        entry_terms, entry_counts = self.entries(documents)
        count_by_term = np.bincount(entry_terms, weights=entry_counts).astype(np.int64)
        terms = np.flatnonzero(count_by_term > 0)
        return terms, count_by_term[terms]

    def totals(self, documents: Sequence[int]) -> tuple[IntArray, IntArray]:
        """Return each term's total count in these documents, and how many of them have it.

        Both arrays are indexed by term, and have a zero for a term that none of them has.
        """
        entry_terms, entry_counts = self.entries(documents)
        term_count = len(self.spellings)
        count_by_term = np.bincount(entry_terms, weights=entry_counts, minlength=term_count)
        df_by_term = np.bincount(entry_terms, minlength=term_count)
        return count_by_term.astype(np.int64), df_by_term

    def spell(self, terms: IntArray, documents: Sequence[int]) -> list[str]:
        """Return each term as it is printed by the first of these documents that has it.

        The documents matter only in a library, where one book may print 灯笼 and another 燈籠. A
        term that none of them has gets its usual spelling.
        """
        term_numbers = terms.tolist()
        spellings = [self.spellings[term] for term in term_numbers]
        if not self.variant_spellings:
            return spellings
        for document in reversed(documents):  # so that an earlier one overwrites a later one
            document_terms, _counts = self.row(document)
            variants = self.variant_spellings[document]
            for position in np.flatnonzero(np.isin(terms, document_terms)).tolist():
                term = term_numbers[position]
                spellings[position] = variants.get(term, self.spellings[term])
        return spellings
