"""A book's terms, each found by any of its forms: where it is used, and in what words."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property

import numpy as np

from tfidf.analysis.concordance import quotation
from tfidf.analysis.rows import Keyword
from tfidf.index.corpus import Corpus
from tfidf.settings import check
from tfidf.text.script import fold_all


class Terms:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus, self._index = corpus, corpus.counted.index
        names = cast.names if (cast := corpus.counted.cast) else []
        self._names = {name.term for name in names}
        self.aliases = {self._index.spellings[n.term]: n.aliases for n in names if n.aliases}

    def uses(self, forms: Iterable[str], documents: Sequence[int]) -> dict[str, dict[int, int]]:
        """Each one's count in those of the documents that have it, by position in `documents`."""
        numbers = {form: self._number(check("term", form, str)) for form in forms}
        found: dict[int, dict[int, int]] = {number: {} for number in numbers.values()}
        wanted = np.zeros(len(self._index.keys) + 1, bool)  # the last is for -1
        wanted[list(found)] = True
        for at, (terms, counts) in enumerate(map(self._index.row, documents)):
            kept = wanted[terms]
            for term, count in zip(terms[kept].tolist(), counts[kept].tolist(), strict=True):
                found[term][at] = count
        return {form: found[number] for form, number in numbers.items()}

    def timelines(self, forms: Sequence[str], parts: int) -> dict[str, list[int]]:
        """Each one's count in this many equal stretches of the book, or for 0 in each document."""
        size = self._index.size
        parts, timelines = min(parts or size, size), {}
        for form, uses in self.uses(forms, range(size)).items():
            timelines[form] = [0] * parts
            for document, count in uses.items():
                timelines[form][document * parts // size] += count
        return timelines

    def name_counts(self, form: str) -> dict[int, int] | None:
        """Return a name's count in each document that has it, or None if the form is no name's."""
        if self._number(form) not in self._names:
            return None
        return self.uses([form], range(self._index.size))[form]

    def quotations(self, forms: Iterable[str], documents: Sequence[int]) -> dict[str, str]:
        """A quotation for each, from the first of these documents that counts it."""
        corpus, found = self._corpus, {}
        passage = cache(lambda at: corpus.passage(corpus.documents[documents[at]]))
        for form, uses in self.uses(forms, documents).items():
            term = self._index.spellings[self._number(form)] if uses else form
            printed = [term, *self.aliases.get(term, ())]
            found[form] = quotation(map(passage, uses), printed, corpus.mentions)
        return found

    def with_context(self, rows: list[Keyword], documents: Sequence[int]) -> list[Keyword]:
        quotations = self.quotations((row["term"] for row in rows), documents)
        return [
            Keyword(
                chapter=row["chapter"],
                rank=row["rank"],
                term=row["term"],
                score=row["score"],
                count=row["count"],
                df=row["df"],
                context=quotations[row["term"]],
                kind=row["kind"],
            )
            for row in rows
        ]

    def _number(self, form: str) -> int:
        """That of the term which this form counts as, or -1. Folding is slow to load."""
        if form in self._by_spelling:
            return self._by_spelling[form]
        return self._by_key.get(fold_all([form])[0], -1)

    @cached_property
    def _by_spelling(self) -> dict[str, int]:
        return {term: number for number, term in enumerate(self._index.spellings)}

    @cached_property
    def _by_key(self) -> dict[str, int]:
        number = {form: self._by_spelling[n] for n, forms in self.aliases.items() for form in forms}
        keys = {key: number for number, key in enumerate(self._index.keys)}
        return keys | dict(zip(fold_all(number), number.values(), strict=True))
