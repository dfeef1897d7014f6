"""Do the work of those methods of `Book` that need the corpus itself.

That is to look terms up by any of their forms, to count them in each chapter, to make the rows of
sections, words and arcs, and to choose the idf of a scoring. `tfidf.analysis` cannot do it, because
a corpus reads files.
"""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from pathlib import Path

import numpy as np

from tfidf.analysis.arcs import arc_row
from tfidf.analysis.names import NameTable, word_row
from tfidf.analysis.rows import Arc, Chapter, Frequency, Name
from tfidf.analysis.scoring import TermWeights, general_idf_of, idf_from_user_table
from tfidf.chapters.section import Section
from tfidf.index.corpus import Corpus
from tfidf.index.library import Library
from tfidf.settings import Scoring, check_type
from tfidf.sources.encoding import decode_list
from tfidf.sources.files import File
from tfidf.text.script import fold_each

_NO_TERM = -1  # the term number of a string that the index does not count


class TermLookup:
    """The counted terms of a corpus, which can be looked up by any of their forms.

    A form of a term is its spelling or one of its aliases, in either script.
    """

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._index = corpus.counts.index
        cast = corpus.counts.cast
        names = cast.entities if cast else []
        self._name_terms = {name.term for name in names}
        self.aliases = {
            self._index.spellings[name.term]: name.aliases for name in names if name.aliases
        }

    def counts(self, forms: Iterable[str], documents: Sequence[int]) -> dict[str, dict[int, int]]:
        """Return, for each form, the count of its term in each of these documents that has it.

        The counts are keyed by position in `documents`. A form of no term has no counts.
        """
        term_by_form = {form: self._term_number(check_type("term", form, str)) for form in forms}
        counts_by_term: dict[int, dict[int, int]] = {term: {} for term in term_by_form.values()}
        # By term. The extra entry at the end is the one that _NO_TERM sets.
        is_wanted = np.zeros(len(self._index.keys) + 1, bool)
        is_wanted[list(counts_by_term)] = True
        for position, document in enumerate(documents):
            terms, counts = self._index.row(document)
            is_kept = is_wanted.take(terms)
            for term, count in zip(terms[is_kept].tolist(), counts[is_kept].tolist(), strict=True):
                counts_by_term[term][position] = count
        return {form: counts_by_term[term] for form, term in term_by_form.items()}

    def timelines(self, forms: Sequence[str], parts: int) -> dict[str, list[int]]:
        """Return, for each form, the count of its term in each part of the book, zeros included.

        The parts have equal numbers of documents, as nearly as possible. If `parts` is 0, or is
        more than the number of documents, each document is a part.
        """
        document_count = self._index.document_count
        part_count = min(parts or document_count, document_count)
        timelines = {}
        for form, counts in self.counts(forms, range(document_count)).items():
            timeline = [0] * part_count
            for document, count in counts.items():
                timeline[document * part_count // document_count] += count
            timelines[form] = timeline
        return timelines

    def partners(
        self, near_misses: Mapping[str, Sequence[str]], documents: Sequence[int]
    ) -> dict[str, dict[str, int]]:
        """Return, for each side of a near miss, the other sides and their counts, highest first.

        A pair is left out unless these documents have both of its sides.
        """
        pairs = [(name, form) for name, forms in near_misses.items() for form in forms]
        pairs += [(form, name) for name, form in pairs]
        uses = self.counts((term for term, _partner in pairs), documents)
        totals = {term: sum(counts.values()) for term, counts in uses.items()}
        partners: dict[str, dict[str, int]] = {}
        for term, partner in sorted(pairs, key=lambda pair: -totals[pair[1]]):
            if totals[term] and totals[partner]:
                partners.setdefault(term, {})[partner] = totals[partner]
        return partners

    def name_counts(self, form: str) -> dict[int, int] | None:
        """Return a name's count in each document that has it, or None if the form is of no name."""
        if self._term_number(form) not in self._name_terms:
            return None
        return self.counts([form], range(self._index.document_count))[form]

    def forms(self, form: str) -> tuple[str, ...]:
        """Return the spelling and then the aliases of the counted term that has this form."""
        spelling = self._index.spellings[self._term_number(form)]
        return spelling, *self.aliases.get(spelling, ())

    def _term_number(self, form: str) -> int:
        """Return the number of the term that a form is counted as, or _NO_TERM.

        The exact spelling is tried first, because the tables for folding are slow to load.
        """
        if form in self._term_by_spelling:
            return self._term_by_spelling[form]
        key = fold_each([form])[0]
        return self._term_by_key.get(key, _NO_TERM)

    @cached_property
    def _term_by_spelling(self) -> dict[str, int]:
        """The number of each term, by its spelling in the book."""
        return {spelling: term for term, spelling in enumerate(self._index.spellings)}

    @cached_property
    def _term_by_key(self) -> dict[str, int]:
        """The number of each term, by its folded form and by those of its aliases.

        If a string is both a term and the alias of a name, it gives the name.
        """
        term_by_alias = {
            alias: self._term_by_spelling[spelling]
            for spelling, aliases in self.aliases.items()
            for alias in aliases
        }
        term_by_key = {key: term for term, key in enumerate(self._index.keys)}
        term_by_key.update(zip(fold_each(term_by_alias), term_by_alias.values(), strict=True))
        return term_by_key


def trend_rows(
    corpus: Corpus, terms: Sequence[str], documents: Sequence[int]
) -> Iterator[Frequency]:
    """Yield the count of each term in each document, zeros included.

    A name has the count that `names` gives it, which includes its aliases. Any other string is
    counted in the text, as `find` matches it. So is a name, if the settings turn joining off.
    """
    name_counts: dict[tuple[int, str], int]
    if not corpus.settings.links_aliases:
        name_counts = {}
    elif isinstance(corpus, Library):
        name_counts = _name_counts_by_book(corpus, terms, documents)
    else:
        name_counts = _name_counts_by_chapter(corpus, terms, documents)

    for document in documents:
        section = corpus.documents[document]
        get_passage = cache(partial(corpus.passage, section))  # read only if a term needs it
        for term in terms:
            count = name_counts.get((document, term))
            if count is None:
                count = sum(1 for _span in corpus.mentions(term, get_passage(), 0))
            yield Frequency(chapter=section.label, term=term, count=count)


def _name_counts_by_book(
    library: Library, terms: Sequence[str], documents: Sequence[int]
) -> dict[tuple[int, str], int]:
    """Return counts by (document, term), for each term that is a name in that document's book."""
    name_counts = {}
    for document in documents:
        lookup = TermLookup(library.book(library.documents[document]))
        for term in terms:
            chapter_counts = lookup.name_counts(term)
            if chapter_counts is not None:
                name_counts[document, term] = sum(chapter_counts.values())
    return name_counts


def _name_counts_by_chapter(
    novel: Corpus, terms: Sequence[str], documents: Sequence[int]
) -> dict[tuple[int, str], int]:
    """Return counts by (document, term), zeros included, for each term that is a name."""
    lookup = TermLookup(novel)
    name_counts = {}
    for term in terms:
        chapter_counts = lookup.name_counts(term)
        if chapter_counts is not None:
            for document in documents:
                name_counts[document, term] = chapter_counts.get(document, 0)
    return name_counts


def word_rows(corpus: Corpus, words: Iterable[str], documents: Sequence[int]) -> Iterator[Name]:
    """Yield a row of the kind "word" for each of the strings that these documents have."""
    labels = {corpus.documents[document].label for document in documents}
    for word in words:
        passages = map(corpus.passage, corpus.documents)
        if row := word_row(word, passages, labels, corpus.mentions, corpus.quotable):
            yield row


def arc_rows(
    corpus: Corpus, arcs: Iterable[list[int]], scoring: Scoring, names: NameTable
) -> list[Arc]:
    """Return a row for each arc. Its keywords are those of its documents, ranked as one."""
    labels = [section.label for section in corpus.documents]
    weights_of = cache(partial(term_weights, corpus))  # most arcs have the same scoring
    rows = []
    for number, documents in enumerate(arcs, 1):
        weights = weights_of(scoring_for_merge(corpus, scoring, len(documents)))
        rows.append(arc_row(number, documents, labels, weights, names))
    return rows


def section_rows(
    corpus: Corpus, sections: Iterable[Section], *, text: bool, removed: bool
) -> Iterator[Chapter]:
    """Yield a row for each section.

    `text` adds its body as the file has it, and `removed` adds what cleaning takes out of it.
    """
    noise_by_label = corpus.noise() if removed else {}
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
            row["removed"] = "\n".join(noise_by_label.get(section.label, []))
        yield row


def term_weights(corpus: Corpus, scoring: Scoring) -> TermWeights:
    """Return the corpus's index with this scoring, and with the idf that `idf_source` chooses."""
    index = corpus.counts.index
    source = idf_source(corpus, scoring)
    if source == "book":
        idf = None
    elif source == "general":
        idf = general_idf_of(index)
    else:
        table_text = decode_list(File.open(Path(source))).text
        idf = idf_from_user_table(index, table_text, file_name=source)

    cast = corpus.counts.cast
    names = cast.entities if cast else []
    kinds = np.full(len(index.keys), "", "U6")  # by term; the longest kind, "person", has 6 letters
    kinds[[name.term for name in names]] = [name.kind for name in names]
    return TermWeights(index, scoring, idf, kinds)


def idf_source(corpus: Corpus, scoring: Scoring) -> str:
    """Return where the idf comes from: "book", "general" (jieba's table) or the path of a table.

    If the scoring does not say, it is "book", unless there are too few documents for that. With the
    setting `raw` it is "book" even then. The scoring `count` never takes a table: its idf is 1.
    """
    if scoring.name == "count":
        return "book"
    if scoring.idf is not None:
        return os.fspath(scoring.idf)
    if corpus.settings.raw or len(corpus.documents) >= corpus.min_documents_for_idf:
        return "book"
    return "general"


def scoring_for_merge(corpus: Corpus, scoring: Scoring, merged_count: int) -> Scoring:
    """Return the scoring to use when `merged_count` documents are ranked as one.

    The book's own idf is zero for a hero who is in every chapter. So `story` takes the general idf
    if more than half of the documents are merged, unless the user chose an idf or `raw`. Any other
    scoring is returned unchanged.
    """
    is_most_of_book = 2 * merged_count > len(corpus.documents)
    is_idf_chosen = scoring.idf is not None or corpus.settings.raw
    if is_most_of_book and scoring.name == "story" and not is_idf_chosen:
        return replace(scoring, idf="general")
    return scoring
