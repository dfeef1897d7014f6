"""A book's terms, each found by any of its forms: where it is used, and in what words."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from pathlib import Path

import numpy as np

from tfidf.analysis.rows import Chapter, Frequency, Keyword
from tfidf.analysis.scoring import TermWeights, look_up, table_idf
from tfidf.analysis.search import quotation
from tfidf.chapters.section import WHOLE_TEXT, Section
from tfidf.index.corpus import Corpus, Library
from tfidf.messages import _
from tfidf.resources import general_idf
from tfidf.settings import K1, B, Scoring, check
from tfidf.sources.encoding import decode_list
from tfidf.sources.files import File
from tfidf.text.script import fold_each

# A book's terms, each found by any of its forms: where it is used, and in what words.


class TermLookup:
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
        return self._by_key.get(fold_each([form])[0], -1)

    @cached_property
    def _by_spelling(self) -> dict[str, int]:
        return {term: number for number, term in enumerate(self._index.spellings)}

    @cached_property
    def _by_key(self) -> dict[str, int]:
        number = {form: self._by_spelling[n] for n, forms in self.aliases.items() for form in forms}
        keys = {key: number for number, key in enumerate(self._index.keys)}
        return keys | dict(zip(fold_each(number), number.values(), strict=True))


# Count terms in each chapter: a name as `names` counts it, and anything else as printed.


def trend(corpus: Corpus, terms: Sequence[str], documents: Sequence[int]) -> Iterator[Frequency]:
    """Yield a row for each document and term, zeros included."""
    names = _name_counts(corpus, terms, documents) if corpus.settings.joins else {}
    for document in documents:
        section = corpus.documents[document]
        passage = cache(partial(corpus.passage, section))
        for term in terms:
            count = names.get((document, term))
            if count is None:
                count = sum(1 for _span in corpus.mentions(term, passage(), 0))
            yield Frequency(chapter=section.label, term=term, count=count)


def _name_counts(
    corpus: Corpus, terms: Sequence[str], documents: Sequence[int]
) -> dict[tuple[int, str], int]:
    """Return the count for each document and term that is a name in that document's book."""
    found = {}
    if isinstance(corpus, Library):
        for document in documents:
            book = TermLookup(corpus.book(corpus.documents[document]))
            for term in terms:
                if (counts := book.name_counts(term)) is not None:
                    found[document, term] = sum(counts.values())
        return found
    book = TermLookup(corpus)
    for term in terms:
        if (counts := book.name_counts(term)) is not None:
            found |= {(document, term): counts.get(document, 0) for document in documents}
    return found


# How a book was split, as rows.


def section_rows(
    corpus: Corpus, sections: Iterable[Section], *, text: bool, removed: bool
) -> Iterator[Chapter]:
    noise = corpus.noise() if removed else {}
    for section in sections:
        row = Chapter(
            chapter=section.label,
            kind=section.kind,
            number=section.number,
            title=section.title,
            characters=section.characters,
            line=section.line,
        )
        if text:
            row["text"] = corpus.body(section)
        if removed:
            row["removed"] = "\n".join(noise.get(section.label, []))
        yield row


# Apply a scoring to a book: choose its idf, and say what the user should know about that.


def idf_source(corpus: Corpus, scoring: Scoring) -> str:
    """Where the idf comes from: "book", "general" or a file."""
    if scoring.idf is not None:
        return os.fspath(scoring.idf)
    enough = corpus.settings.raw or len(corpus.documents) >= corpus.enough_documents
    return "book" if enough else "general"


def for_merging(corpus: Corpus, scoring: Scoring, documents: int) -> Scoring:
    """Return the scoring for so many documents taken as one story.

    The book's own idf is zero for a hero who is in every chapter. So `story` weighs more than half
    of a book against general Chinese, unless the user chose an idf.
    """
    is_most = 2 * documents > len(corpus.documents)
    if is_most and scoring.name == "story" and scoring.idf is None and not corpus.settings.raw:
        return replace(scoring, idf="general")
    return scoring


def weights(corpus: Corpus, scoring: Scoring) -> TermWeights:
    index, cast = corpus.counted.index, corpus.counted.cast
    source, idf = idf_source(corpus, scoring), None
    if source == "general":
        idf = look_up(index, general_idf())
    elif source != "book":
        idf = table_idf(index, decode_list(File.open(Path(source))).text, source)
    kinds, names = np.full(len(index.keys), "", "U6"), cast.names if cast else []
    kinds[[name.term for name in names]] = [name.kind for name in names]
    return TermWeights(index, scoring, idf, kinds)


def notices(corpus: Corpus, scoring: Scoring) -> Iterator[str]:
    if scoring.name != "bm25" and (scoring.k1, scoring.b) != (K1, B):
        yield _("--k1 and --b make a difference only with --scoring bm25.")
    if scoring.idf is None and idf_source(corpus, scoring) == "general":
        if corpus.documents[0].label == WHOLE_TEXT:
            yield _("No headings were found, so the idf is from jieba's general table.")
        else:
            yield _("There are too few chapters, so the idf is from jieba's general table.")
