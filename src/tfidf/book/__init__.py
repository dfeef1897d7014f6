"""The one public class, through which the command line and Python users ask their questions."""

import os
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property, lru_cache
from itertools import chain
from pathlib import Path
from typing import Self, Unpack

from tfidf.analysis import arcs, comparison, keywords, rows, search
from tfidf.analysis.comparison import Similarity
from tfidf.analysis.names import NameTable, word_rows
from tfidf.analysis.scoring import TermWeights, mutual_information, own_table
from tfidf.arrays import FloatArray
from tfidf.book import queries
from tfidf.book.queries import TermLookup, section_rows, trend
from tfidf.chapters.selection import Selection, Selector, as_text, number_ranges
from tfidf.chapters.warnings import numbering_warnings
from tfidf.index.corpus import Library, Novel, open_corpus, open_text
from tfidf.index.counts import Index
from tfidf.messages import TfidfError, _
from tfidf.settings import (
    K1,
    NAME_KINDS,
    TOP,
    B,
    BuildOptions,
    NameKind,
    Options,
    Progress,
    Scoring,
    ScoringName,
    Settings,
    check,
    keyword_scoring,
    no_progress,
    not_a_choice_message,
    whole_number,
)
from tfidf.sources.list_files import ListFiles
from tfidf.text.paragraphs import Passage

MAIN_NAMES = 6


class Book:
    """A text file, an EPUB, a folder of chapters, a library of books, or "-" for standard input.

    `options` mean what the command line's do. Nothing is worked out until a question needs it, and
    then it is cached. Bad input raises `TfidfError`.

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
        settings, build = Settings.of(options), BuildOptions(processes, progress or no_progress)
        path = check("path", path, str | os.PathLike)
        self._corpus = open_corpus(path, settings, build, ListFiles.given(settings))

    @classmethod
    def from_text(
        cls,
        text: str | Iterable[str],
        *,
        processes: bool = False,
        progress: Progress | None = None,
        **options: Unpack[Options],
    ) -> Self:
        """The book in one string, which is split as a file is, or in a string for each chapter."""
        settings, build = Settings.of(options), BuildOptions(processes, progress or no_progress)
        book = cls.__new__(cls)
        book._corpus = open_text(text, settings, build, ListFiles.given(settings))
        return book

    @property
    def settings(self) -> Settings:
        return self._corpus.settings

    @property
    def name(self) -> str:
        """That of the file or folder."""
        return self._corpus.name

    @property
    def title(self) -> str:
        """The one that an EPUB gives itself, or else the name."""
        return self._corpus.title

    @property
    def inputs(self) -> list[Path]:
        """The book's files and word lists, which no output may replace."""
        return self._corpus.inputs

    @property
    def word_lists(self) -> list[Path]:
        return [Path(file.name) for file in self._corpus.list_files]

    @property
    def size(self) -> int:
        """N, the number of chapters and extras."""
        return len(self._select.labels)

    def chapters(
        self, chapter: Selection = None, *, text: bool = False, removed: bool = False
    ) -> list[rows.Chapter]:
        """How the book was split, matter included. `removed` adds what cleaning takes out."""
        sections = self._corpus.sections if chapter is None else self._select.sections(chapter)
        return list(section_rows(self._corpus, sections, text=text, removed=removed))

    def keywords(
        self,
        chapter: Selection = None,
        *,
        top: int = TOP,
        scoring: Scoring | ScoringName | None = None,
        merge: bool = False,
        context: bool = False,
    ) -> list[rows.Keyword]:
        """The `top` keywords of each chapter (0 for all), or with `merge` of them all as one."""
        documents = self._select.documents(chapter)
        weights = self._weights(self._scoring(scoring, len(documents) if merge else 0))
        whole_number("top", top)
        labels, found = self._select.labels, []
        stories = {as_text(chapter): documents} if merge else {labels[d]: [d] for d in documents}
        for label, story in stories.items():
            ranked = keywords.rank(weights, label, story, top)
            found += self._terms.with_context(ranked, story) if context else ranked
        return found

    def names(
        self, *names: str, chapter: Selection = None, kind: NameKind | None = None, top: int = TOP
    ) -> list[rows.Name]:
        """The `top` people, places and things, most used first; or those with the given names.

        Any other string that the book has gets a row of the kind "word".
        """
        if kind is not None and kind not in NAME_KINDS:
            raise TfidfError(not_a_choice_message(kind, NAME_KINDS))
        wanted = search.search_terms(names) if names else []
        only = self._names.called(wanted) if names else None
        documents, kinds = self._select.documents(chapter), [kind] if kind else NAME_KINDS
        found = self._names.rows(documents, kinds, whole_number("top", top), only)
        labels = {self._select.labels[document] for document in documents}
        for word in (word for word in wanted if not (kind or self._names.called([word]))):
            found += word_rows(word, self._passages(None), labels, self._corpus.mentions)
        return found

    def main_names(
        self, chapter: Selection = None, *, kind: NameKind = "person", top: int = MAIN_NAMES
    ) -> list[str]:
        """Up to `top` names for a short line: no doubtful name, passing mention or repeat."""
        if kind not in NAME_KINDS:
            raise TfidfError(not_a_choice_message(kind, NAME_KINDS))
        return self._names.main(self._select.documents(chapter), kind, whole_number("top", top))

    @property
    def near_misses(self) -> dict[str, tuple[str, ...]]:
        """For each name that has any, the forms that may be its too, but are not counted as it."""
        return self._names.near_misses()

    @property
    def aliases(self) -> dict[str, tuple[str, ...]]:
        """For each name that has any, the other forms that are counted as it."""
        return dict(self._terms.aliases)

    def timelines(self, *terms: str, parts: int = 0) -> dict[str, list[int]]:
        """Each term's count in each chapter and extra, or in this many equal parts of the book.

        A name may be given by any of its forms, and is counted under all of them.
        """
        return self._terms.timelines(terms, whole_number("parts", parts))

    def uses(self, *terms: str, chapter: Selection = None) -> dict[str, dict[int, int]]:
        """Each term's count in the selected chapters that have it, by their position from 0."""
        return self._terms.uses(terms, self._select.documents(chapter))

    def arcs(
        self,
        chapter: Selection = None,
        *,
        count: int | None = None,
        scoring: Scoring | ScoringName | None = None,
    ) -> list[rows.Arc]:
        """The book's episodes, or else `count` arcs. `scoring` chooses only their keywords."""
        count = None if count is None else whole_number("count", count, 1)
        documents, names = self._select.documents(chapter), self._names
        runs = arcs.divide(self._weights("bm25"), documents, self._select.gaps(documents), count)
        weights = cache(self._weights)
        return [
            arcs.describe(
                n, run, self._select.labels, weights(self._scoring(scoring, len(run))), names
            )
            for n, run in enumerate(runs, 1)
        ]

    def network(
        self, chapter: Selection = None, *, top: int = TOP, around: str | None = None
    ) -> list[rows.Edge]:
        """How many paragraphs each pair of the `top` people share; or only the pairs of one."""
        centre = None if around is None else self._names.called([check("around", around, str)])
        whole_number("top", top)
        return self._names.network(self._select.documents(chapter), top, centre)

    def matrix(
        self, chapter: Selection = None, *, scoring: Scoring | ScoringName = "tfidf"
    ) -> Iterator[rows.Cell]:
        """A row for every chapter and term that occurs in it, made as they are asked for."""
        documents, weights = self._select.documents(chapter), self._weights(scoring)
        return chain.from_iterable(
            keywords.cells(weights, self._select.labels[d], d) for d in documents
        )

    def similar(
        self, chapter: Selection = None, *, top: int = TOP, scoring: Scoring | ScoringName = "bm25"
    ) -> Iterator[rows.Pair]:
        """Each chapter's `top` nearest; with no chapter, the `top` most alike of all pairs."""
        documents, similarity = (
            self._select.documents(chapter),
            self._similarity(Scoring.of(scoring)),
        )
        whole_number("top", top)
        if chapter is None:
            return similarity.pairs(top)
        return chain.from_iterable(similarity.nearest(document, top) for document in documents)

    def similarities(self, *, scoring: Scoring | ScoringName = "bm25") -> FloatArray:
        """The N × N cosines, in the order of the chapters and extras, with a diagonal of zeros."""
        table = self._similarity(Scoring.of(scoring)).table
        return table + table.T

    def compare(
        self, chapter: Selection, against: Selection = None, *, top: int = TOP
    ) -> list[rows.Contrast]:
        """The `top` terms that most mark each side. By default, `against` is the rest."""
        these = self._select.documents(chapter)
        asked = None if against is None else self._select.documents(against)
        those = comparison.other_side(these, asked, self._select.labels)
        return comparison.contrast(self._index, these, those, whole_number("top", top))

    def find(self, *terms: str, chapter: Selection = None) -> Iterator[rows.Occurrence]:
        """Every occurrence of the terms, with the text on either side."""
        wanted = search.search_terms(terms)
        occurrences, passages = search.occurrences, self._passages(chapter)
        return chain.from_iterable(occurrences(p, wanted, self._corpus.mentions) for p in passages)

    def quotations(self, *terms: str, chapter: Selection = None) -> dict[str, str]:
        """A short quotation for each term of `keywords`, from the first chapter that counts it."""
        return self._terms.quotations(terms, self._select.documents(chapter))

    def trend(self, *terms: str, chapter: Selection = None) -> list[rows.Frequency]:
        """Each term's count in each chapter, zeros included.

        A name is counted under all its forms, and any other string as `find` finds it.
        """
        wanted = search.search_terms(terms)
        return list(trend(self._corpus, wanted, self._select.documents(chapter)))

    def search(
        self,
        query: str,
        *,
        chapter: Selection = None,
        top: int = TOP,
        k1: float = K1,
        b: float = B,
    ) -> list[rows.Hit]:
        """The chapters that best match a phrase, by BM25."""
        grams, scoring = search.query_grams(query), Scoring("bm25", k1, b)
        whole_number("top", top)
        return search.search(list(self._passages(chapter)), grams, scoring, top)

    def idf(self, *, scoring: ScoringName = "tfidf") -> dict[str, float]:
        """The book's own idf for each of its terms."""
        return own_table(self._index, Scoring.of(scoring))

    def mutual_information(self) -> float:
        """The bits that a term tells, on average, about which chapter it is in."""
        return mutual_information(self._index)

    def oddities(self, chapter: Selection = None) -> list[str]:
        """Gaps, repeats and chapters of an odd size among those selected."""
        asked = {section.label for section in self._select.sections(chapter)}
        found = numbering_warnings(self._corpus.sections, asked, number_ranges(as_text(chapter)))
        return list(map(str, found))

    def other_splits(self) -> list[str]:
        """Other plausible splits, each with the `heading` that gives it. None if one is given."""
        from tfidf.chapters.alternatives import alternatives  # no other cached answer needs it

        novel = self._corpus
        if not isinstance(novel, Novel) or novel.heading is not None:
            return []
        return list(map(str, alternatives(novel.text, novel.sections)))

    def notices(
        self,
        chapter: Selection = None,
        *,
        scoring: Scoring | ScoringName | None = None,
        counts: bool = True,
    ) -> list[str]:
        """What you should know about the selection, and about a scoring if one is given.

        With `counts=False` the book's terms are not counted just for this.
        """
        asked = {section.label for section in self._select.sections(chapter)}
        of_counting = self._corpus.counted.notices if counts else []
        noticed = self._corpus.notices + of_counting
        said = [str(n) for n in noticed if not n.chapters or asked & {*n.chapters}]
        said += queries.notices(self._corpus, Scoring.of(scoring)) if scoring else []
        return list(dict.fromkeys(said))

    def idf_source(
        self,
        scoring: Scoring | ScoringName = "tfidf",
        *,
        chapter: Selection = None,
        merge: bool = False,
    ) -> str:
        """Where `keywords` with these arguments takes its idf from: "book", "general" or a file."""
        merged = len(self._select.documents(chapter)) if merge else 0
        return queries.idf_source(self._corpus, self._scoring(scoring, merged))

    @property
    def is_library(self) -> bool:
        return isinstance(self._corpus, Library)

    @cached_property
    def _select(self) -> Selector:
        return Selector(self._corpus.sections)

    @property
    def _index(self) -> Index:
        return self._corpus.counted.index

    @cached_property
    def _names(self) -> NameTable:
        if not (cast := self._corpus.counted.cast):
            raise TfidfError(
                _(
                    "Each book of a library has its own names. Ask about one, such as {book}.",
                    book=Path(self._corpus.path or "", self._select.labels[0]),
                )
            )
        return NameTable(cast, self._index, self._select.labels)

    def _passages(self, chapter: Selection) -> Iterator[Passage]:
        return map(self._corpus.passage, self._select.counted(chapter))

    @cached_property
    def _terms(self) -> TermLookup:
        return TermLookup(self._corpus)

    def _scoring(self, scoring: Scoring | ScoringName | None, merged: int = 0) -> Scoring:
        """Return the scoring to use, where so many documents are ranked as one."""
        chosen = keyword_scoring(self.settings.raw) if scoring is None else scoring
        return queries.for_merging(self._corpus, Scoring.of(chosen), merged)

    def _weights(self, scoring: Scoring | ScoringName | None) -> TermWeights:
        return queries.weights(self._corpus, self._scoring(scoring))

    @cached_property
    def _similarity(self) -> Callable[[Scoring], Similarity]:
        """The latest is kept, since the pairs and their heat map need the same large table."""
        corpus, labels = self._corpus, self._select.labels
        return lru_cache(1)(lambda scoring: Similarity(queries.weights(corpus, scoring), labels))
