"""Define `Book`, the class through which the command line and Python users ask their questions.

Each method checks its arguments, resolves the selection of chapters, and passes the work on to
`tfidf.analysis` or to a module beside this one. docs/python.md must list every public method with
its signature.
"""

import os
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import chain
from pathlib import Path
from typing import Self, Unpack

from tfidf.analysis import rows
from tfidf.analysis.arcs import split_into_arcs
from tfidf.analysis.comparison import Similarity, contrast_terms, reference_documents
from tfidf.analysis.keywords import matrix_cells, rank_keywords
from tfidf.analysis.names import NameTable
from tfidf.analysis.scoring import TermWeights, book_idf_table, mutual_information
from tfidf.analysis.search import find_occurrences, query_ngrams, search_chapters, unique_terms
from tfidf.arrays import FloatArray
from tfidf.book import notices, queries
from tfidf.book.quoting import Quoter
from tfidf.chapters.selection import Selection, Selector, number_ranges, selection_text
from tfidf.chapters.warnings import numbering_warnings
from tfidf.index.counts import Index
from tfidf.index.library import Library
from tfidf.index.opening import open_corpus, open_text
from tfidf.messages import TfidfError, _
from tfidf.settings import (
    DEFAULT_B,
    DEFAULT_K1,
    DEFAULT_TOP,
    NAME_KINDS,
    BuildOptions,
    NameKind,
    Options,
    Progress,
    Scoring,
    ScoringName,
    Settings,
    check_integer,
    check_type,
    default_keyword_scoring,
    no_progress,
    not_a_choice_message,
)
from tfidf.sources.list_files import ListFiles
from tfidf.text.paragraphs import Passage

DEFAULT_TOP_MAIN_NAMES = 6  # names in a short list


class Book:
    """A text file, an EPUB, a folder of chapters, a library of books, or "-" for standard input.

    `options` mean what the command line's do. Nothing is computed until a question needs it, and
    then it is cached. Bad input raises `TfidfError`.

    In every method, `chapter` is a number, a selection such as "59-61", a list of those, or None
    for the whole book. A `top` of 0 means no limit.

    `processes=True` lets a long book use every core; as always with multiprocessing, the calling
    script then needs an `if __name__ == "__main__":` guard. `progress` is called with the share of
    a build that is done.
    """

    def __init__(
        self,
        path: str | os.PathLike[str],
        *,
        processes: bool = False,
        progress: Progress | None = None,
        **options: Unpack[Options],
    ) -> None:
        settings = Settings.from_options(options)
        build = BuildOptions(processes=processes, progress=progress or no_progress)
        path = check_type("path", path, str | os.PathLike)
        self._corpus = open_corpus(path, settings, build, ListFiles.from_settings(settings))

    @classmethod
    def from_text(
        cls,
        text: str | Iterable[str],
        *,
        processes: bool = False,
        progress: Progress | None = None,
        **options: Unpack[Options],
    ) -> Self:
        """Return a book made from one string, split as a file is, or from one for each chapter."""
        settings = Settings.from_options(options)
        build = BuildOptions(processes=processes, progress=progress or no_progress)
        book = cls.__new__(cls)
        book._corpus = open_text(text, settings, build, ListFiles.from_settings(settings))
        return book

    @property
    def settings(self) -> Settings:
        """The options that the book was opened with, and the defaults of the others."""
        return self._corpus.settings

    @property
    def name(self) -> str:
        """The name of the book's file or folder."""
        return self._corpus.name

    @property
    def title(self) -> str:
        """The title that an EPUB gives itself, or else `name`."""
        return self._corpus.title

    @property
    def inputs(self) -> list[Path]:
        """The paths of the book's files and word lists, which no output may replace."""
        return self._corpus.inputs

    @property
    def word_lists(self) -> list[Path]:
        """The paths of the user's word lists that are in use, and of any `.heading` file."""
        return [Path(file.name) for file in self._corpus.list_files]

    @property
    def size(self) -> int:
        """N, the number of documents: the chapters and extras, or the books of a library."""
        return len(self._selector.labels)

    @property
    def is_library(self) -> bool:
        """Whether this is a folder of books, in which each book is one document."""
        return isinstance(self._corpus, Library)

    @property
    def aliases(self) -> dict[str, tuple[str, ...]]:
        """For each name that has any, the other forms that are counted as that name."""
        return dict(self._term_lookup.aliases)

    @property
    def near_misses(self) -> dict[str, tuple[str, ...]]:
        """For each name that has any, the forms that may be its aliases but are counted apart."""
        return self._name_table.near_misses()

    @property
    def volumes(self) -> dict[str, int]:
        """For the label of each section that is in a volume, the number of that volume."""
        sections = self._corpus.sections
        return {section.label: section.volume for section in sections if section.volume is not None}

    def chapters(
        self, chapter: Selection = None, *, text: bool = False, removed: bool = False
    ) -> list[rows.Chapter]:
        """Return the selected sections, or by default all, front and back matter included.

        `text` adds the body of each, and `removed` adds what cleaning takes out of it.
        """
        sections = self._corpus.sections if chapter is None else self._selector.sections(chapter)
        return list(queries.section_rows(self._corpus, sections, text=text, removed=removed))

    def keywords(
        self,
        chapter: Selection = None,
        *,
        top: int = DEFAULT_TOP,
        scoring: Scoring | ScoringName | None = None,
        merge: bool = False,
        context: bool = False,
    ) -> list[rows.Keyword]:
        """Return the `top` keywords of each chapter, or with `merge` of all of them taken as one.

        `context` adds a short quotation. The default scoring is "story", or "tfidf" with `raw`.
        """
        documents = self._selector.documents(chapter)
        weights = self._weights(scoring, merged_count=len(documents) if merge else 0)
        check_integer("top", top)
        if merge:
            groups = {selection_text(chapter): documents}
        else:
            groups = {self._selector.labels[document]: [document] for document in documents}
        keywords = []
        for label, group in groups.items():
            ranked = rank_keywords(weights, label, group, top)
            keywords += self._quoter.with_context(ranked, group) if context else ranked
        return keywords

    def names(
        self,
        *names: str,
        chapter: Selection = None,
        kind: NameKind | None = None,
        top: int = DEFAULT_TOP,
    ) -> list[rows.Name]:
        """Return the `top` people, places and things of each kind, most frequent first.

        If `names` are given, in any of their forms, only those are returned. A string that is no
        name but is in the selected text gets a row of the kind "word", unless `kind` is given.
        """
        if kind is not None and kind not in NAME_KINDS:
            raise TfidfError(not_a_choice_message(kind, NAME_KINDS))
        forms = unique_terms(names) if names else []
        only_ids = self._name_table.ids_of(forms) if names else None
        documents = self._selector.documents(chapter)
        kinds = [kind] if kind else NAME_KINDS
        name_rows = self._name_table.rows(documents, kinds, check_integer("top", top), only_ids)
        if kind:
            return name_rows
        words = [form for form in forms if not self._name_table.ids_of([form])]
        return [*name_rows, *queries.word_rows(self._corpus, words, documents)]

    def glossary(
        self,
        chapter: Selection = None,
        *,
        kind: NameKind | None = None,
        top: int = DEFAULT_TOP,
        doubtful: bool = False,
    ) -> list[rows.GlossaryEntry]:
        """Return a row for each printed form of the `top` names of each kind, the longest first.

        `doubtful` adds the names of low confidence.
        """
        from tfidf.analysis.glossary import glossary_entries, glossary_names

        names = self.names(chapter=chapter, kind=kind, top=0)
        names = glossary_names(names, check_integer("top", top), doubtful)
        labels = {section.label for section in self._selector.sections(chapter)}
        return glossary_entries(names, self.names(top=0), list(self._passages(None)), labels)

    def main_names(
        self,
        chapter: Selection = None,
        *,
        kind: NameKind = "person",
        top: int = DEFAULT_TOP_MAIN_NAMES,
    ) -> list[str]:
        """Return up to `top` frequent names of one kind, without doubtful or repeated ones."""
        if kind not in NAME_KINDS:
            raise TfidfError(not_a_choice_message(kind, NAME_KINDS))
        name_table = self._name_table
        documents = self._selector.documents(chapter)
        return name_table.main_names(documents, kind, check_integer("top", top))

    def perhaps_also(self, chapter: Selection = None) -> dict[str, dict[str, int]]:
        """Return the near misses in both directions: for each term, its partners and their counts.

        The most frequent partner comes first. Those that the selected chapters lack are left out.
        """
        near_misses = self.near_misses
        return self._term_lookup.partners(near_misses, self._selector.documents(chapter))

    def timelines(self, *terms: str, parts: int = 0) -> dict[str, list[int]]:
        """Return each term's count in each document, or in this many equal parts of the book.

        A name may be given by any of its forms, and its count includes all of them.
        """
        return self._term_lookup.timelines(terms, check_integer("parts", parts))

    def uses(self, *terms: str, chapter: Selection = None) -> dict[str, dict[int, int]]:
        """Return each term's counts above zero, keyed by position in the selection, from 0."""
        return self._term_lookup.counts(terms, self._selector.documents(chapter))

    def arcs(
        self,
        chapter: Selection = None,
        *,
        count: int | None = None,
        scoring: Scoring | ScoringName | None = None,
    ) -> list[rows.Arc]:
        """Divide the chapters into episodes, `count` of them if given, and return a row for each.

        The division always uses BM25. `scoring` chooses only the keywords of the rows. A gap in the
        selection always begins an arc, and there are never more arcs than chapters.
        """
        if count is not None:
            check_integer("count", count, 1)
        documents = self._selector.documents(chapter)
        name_table = self._name_table
        gaps = self._selector.gap_positions(documents)
        arcs = split_into_arcs(self._weights("bm25"), documents, gaps, count)
        return queries.arc_rows(self._corpus, arcs, self._chosen_scoring(scoring), name_table)

    def network(
        self, chapter: Selection = None, *, top: int = DEFAULT_TOP, around: str | None = None
    ) -> list[rows.Edge]:
        """Return an edge for each two of the `top` most frequent people who share a paragraph.

        `top=0` takes everyone. `around` keeps only the edges of one person, so the result is empty
        if that person is not among the `top`.
        """
        around_ids = None
        if around is not None:
            around_ids = self._name_table.ids_of([check_type("around", around, str)])
        check_integer("top", top)
        return self._name_table.network(self._selector.documents(chapter), top, around_ids)

    def matrix(
        self, chapter: Selection = None, *, scoring: Scoring | ScoringName = "tfidf"
    ) -> Iterator[rows.Cell]:
        """Return an iterator of rows, one for each chapter and each term that occurs in it."""
        documents = self._selector.documents(chapter)
        weights = self._weights(scoring)
        labels = self._selector.labels
        return chain.from_iterable(
            matrix_cells(weights, labels[document], document) for document in documents
        )

    def similar(
        self,
        chapter: Selection = None,
        *,
        top: int = DEFAULT_TOP,
        scoring: Scoring | ScoringName = "bm25",
    ) -> Iterator[rows.Pair]:
        """Return each selected chapter's `top` nearest, or with no selection the `top` pairs."""
        documents = self._selector.documents(chapter)
        similarity = self._cached_similarity(Scoring.of(scoring))
        check_integer("top", top)
        if chapter is None:
            return similarity.top_pairs(top)
        return chain.from_iterable(similarity.nearest(document, top) for document in documents)

    def similarities(self, *, scoring: Scoring | ScoringName = "bm25") -> FloatArray:
        """Return the N × N cosines of the documents, in their order, with a diagonal of zeros."""
        upper_triangle = self._cached_similarity(Scoring.of(scoring)).upper_triangle
        return upper_triangle + upper_triangle.T

    def compare(
        self, chapter: Selection, against: Selection = None, *, top: int = DEFAULT_TOP
    ) -> list[rows.Contrast]:
        """Return the `top` terms most typical of each side. By default, `against` is the rest."""
        target = self._selector.documents(chapter)
        requested = None if against is None else self._selector.documents(against)
        reference = reference_documents(target, requested, self._selector.labels)
        return contrast_terms(self._index, target, reference, check_integer("top", top))

    def find(self, *terms: str, chapter: Selection = None) -> Iterator[rows.Occurrence]:
        """Return an iterator of every occurrence of the strings, with the text on either side."""
        strings = unique_terms(terms)
        passages = self._passages(chapter)
        return chain.from_iterable(
            find_occurrences(passage, strings, self._corpus.mentions) for passage in passages
        )

    def quotations(self, *terms: str, chapter: Selection = None) -> dict[str, str]:
        """Return a sentence for each term, as `keywords` quotes it, or "" if the story has none."""
        return self._quoter.quotations(terms, self._selector.documents(chapter))

    def trend(self, *terms: str, chapter: Selection = None) -> list[rows.Frequency]:
        """Return each term's count in each chapter, zeros included.

        The count of a name includes all its forms. Any other string is matched as `find` does it.
        """
        strings = unique_terms(terms)
        return list(queries.trend_rows(self._corpus, strings, self._selector.documents(chapter)))

    def search(
        self,
        query: str,
        *,
        chapter: Selection = None,
        top: int = DEFAULT_TOP,
        k1: float = DEFAULT_K1,
        b: float = DEFAULT_B,
    ) -> list[rows.Hit]:
        """Return the `top` chapters that best match a query, by BM25 with these two parameters."""
        ngrams = query_ngrams(query)
        scoring = Scoring("bm25", k1=k1, b=b)
        check_integer("top", top)
        return search_chapters(list(self._passages(chapter)), ngrams, scoring, top)

    def idf(self, *, scoring: ScoringName = "tfidf") -> dict[str, float]:
        """Return the idf of each term, computed from this book's own documents."""
        return book_idf_table(self._index, Scoring.of(scoring))

    def idf_source(
        self,
        scoring: Scoring | ScoringName = "tfidf",
        *,
        chapter: Selection = None,
        merge: bool = False,
    ) -> str:
        """Return the idf that `keywords` uses with these arguments: "book", "general" or a path."""
        merged_count = len(self._selector.documents(chapter)) if merge else 0
        return queries.idf_source(self._corpus, self._resolve_scoring(scoring, merged_count))

    def mutual_information(self) -> float:
        """Return how many bits a term tells, on average, about which chapter it is in."""
        return mutual_information(self._index)

    def oddities(self, chapter: Selection = None) -> list[str]:
        """Return warnings about the selection: missing or repeated numbers, and unusual sizes."""
        labels = {section.label for section in self._selector.sections(chapter)}
        ranges = number_ranges(selection_text(chapter))
        warnings = numbering_warnings(self._corpus.sections, labels, ranges, self._corpus.body)
        return [str(warning) for warning in warnings]

    def other_splits(self) -> list[str]:
        """Return a message for each other plausible split, with the `heading` that gives it.

        The list is empty for a library, and if the user has given a pattern for the headings.
        """
        return notices.other_splits(self._corpus)

    def notices(
        self,
        chapter: Selection = None,
        *,
        scoring: Scoring | ScoringName | None = None,
        counts: bool = True,
    ) -> list[str]:
        """Return the messages about the whole book, the selection and any `scoring`, each once.

        With `counts=False`, the book's terms are not counted only to get the messages about that.
        """
        labels = {section.label for section in self._selector.sections(chapter)}
        return notices.messages(
            self._corpus, labels, Scoring.of(scoring) if scoring else None, counts=counts
        )

    @cached_property
    def _selector(self) -> Selector:
        """The object that turns a `chapter` argument into sections or rows of the index."""
        return Selector(self._corpus.sections)

    @property
    def _index(self) -> Index:
        """The counts of the book's terms, which the first use computes or loads from the cache."""
        return self._corpus.counts.index

    @cached_property
    def _term_lookup(self) -> queries.TermLookup:
        """The book's terms, which can be looked up by any of their forms."""
        return queries.TermLookup(self._corpus)

    @cached_property
    def _name_table(self) -> NameTable:
        """The book's names. A library has none of its own, so there this raises an error."""
        cast = self._corpus.counts.cast
        if not cast:
            raise TfidfError(
                _(
                    "Each book of a library has its own names. Ask about one, such as {book}.",
                    book=Path(self._corpus.path or "", self._selector.labels[0]),
                )
            )
        return NameTable(cast, self._index, self._selector.labels)

    @cached_property
    def _cached_similarity(self) -> Callable[[Scoring], Similarity]:
        """A function that returns the `Similarity` for a scoring, and keeps the latest.

        The list of pairs and their heat map need the same large table.
        """
        corpus = self._corpus
        labels = self._selector.labels
        return lru_cache(maxsize=1)(
            lambda scoring: Similarity(queries.term_weights(corpus, scoring), labels)
        )

    def _passages(self, chapter: Selection) -> Iterator[Passage]:
        """Return an iterator of the searchable text of each selected document."""
        return map(self._corpus.passage, self._selector.counted_sections(chapter))

    @cached_property
    def _quoter(self) -> Quoter:
        """The chooser of quotations, which knows each chapter's keywords by the default scoring."""
        return Quoter(self._corpus, self._term_lookup, self._weights(None))

    def _weights(self, scoring: Scoring | ScoringName | None, merged_count: int = 0) -> TermWeights:
        """Return the book's index with the scoring that `_resolve_scoring` gives."""
        return queries.term_weights(self._corpus, self._resolve_scoring(scoring, merged_count))

    def _resolve_scoring(self, scoring: Scoring | ScoringName | None, merged_count: int) -> Scoring:
        """Return the scoring to use. `merged_count` documents are ranked as one; it may be 0."""
        return queries.scoring_for_merge(self._corpus, self._chosen_scoring(scoring), merged_count)

    def _chosen_scoring(self, scoring: Scoring | ScoringName | None) -> Scoring:
        """Return the caller's scoring, or for None the default scoring of keywords."""
        default = default_keyword_scoring(self.settings.raw)
        return Scoring.of(default if scoring is None else scoring)
