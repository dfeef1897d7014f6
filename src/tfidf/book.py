"""The one public class, through which the command line and Python users ask their questions."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Unpack

from tfidf import analysis, reading
from tfidf.analysis import rows
from tfidf.corpus import Corpus
from tfidf.errors import TfidfError
from tfidf.reading.files import File, locate
from tfidf.reading.oddities import find_oddities
from tfidf.reading.section import Section
from tfidf.reading.selection import number_ranges, select
from tfidf.settings import K1, TOP, B, Effort, Options, Progress, Scoring, ScoringName, Settings
from tfidf.word_lists import decode_list

Selection = str | int | Iterable[str | int] | None

# With fewer documents, jieba's general idf finds a chapter's keywords better than the book's own.
ENOUGH_DOCUMENTS = 5


class Book:
    """A text file, a folder of chapters, a library of books, or "-" for standard input.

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
        progress: Progress = Effort.progress,
        **options: Unpack[Options],
    ) -> None:
        self.corpus = Corpus(locate(path), Settings.of(options), Effort(processes, progress))
        self._selections: dict[str, list[Section]] = {}  # the latest, which is asked for again
        self._similarities: dict[Scoring, analysis.similarity.Similarity] = {}

    def chapters(self, chapter: Selection = None, *, text: bool = False) -> list[rows.Chapter]:
        """How the book was split, matter included."""
        listed = []
        for s in self.corpus.sections if chapter is None else self._select(chapter):
            row = rows.Chapter(
                chapter=s.label,
                kind=s.kind,
                number=s.number,
                title=s.title,
                characters=s.characters,
                line=s.line,
            )
            if text:
                row["text"] = self.corpus.text(s.file)[s.body_start : s.end]
            listed.append(row)
        return listed

    def keywords(
        self,
        chapter: Selection = None,
        *,
        top: int = TOP,
        scoring: Scoring | ScoringName = "tfidf",
        merge: bool = False,
        context: bool = False,
    ) -> list[rows.Keyword]:
        """The `top` keywords of each chapter (0 for all), or with `merge` of them all as one."""
        documents, top = self._documents(chapter), _checked(top)
        if merge:
            weights, label = self._weights(scoring), _as_text(chapter)
            ranked = [analysis.keywords.rank(weights, label, documents, top)]
        elif _as_scoring(scoring) == Scoring() and 0 < top <= TOP:
            ranked = [keywords[:top] for keywords in self._usual_keywords(documents)]
        else:
            ranked = self._rank(documents, top, scoring)
        if context:
            passages = self._passages(chapter)
            stories = [list(passages)] if merge else ([passage] for passage in passages)
            quotation = analysis.concordance.quotation
            for keywords, story in zip(ranked, stories, strict=True):
                for keyword in keywords:
                    keyword["context"] = quotation(story, keyword["term"], self._matcher)
        return list(chain.from_iterable(ranked))

    def matrix(
        self, chapter: Selection = None, *, scoring: Scoring | ScoringName = "tfidf"
    ) -> Iterator[rows.Cell]:
        """A row for every chapter and term that occurs in it, made as they are asked for."""
        documents, weights = self._documents(chapter), self._weights(scoring)
        return chain.from_iterable(
            analysis.keywords.cells(weights, self._labels[d], d) for d in documents
        )

    def similar(
        self, chapter: Selection = None, *, top: int = TOP, scoring: Scoring | ScoringName = "bm25"
    ) -> Iterator[rows.Pair]:
        """Each chapter's `top` nearest; with no chapter, the `top` most alike of all pairs."""
        documents, similarity = self._documents(chapter), self._similarity(scoring)
        top = _checked(top)
        if chapter is None:
            return similarity.pairs(top)
        return chain.from_iterable(similarity.nearest(document, top) for document in documents)

    def similarities(self, *, scoring: Scoring | ScoringName = "bm25") -> analysis.weights.Floats:
        """The N × N cosines, in the order of the chapters and extras, with a diagonal of zeros."""
        table = self._similarity(scoring).table
        return table + table.T

    def compare(
        self, chapter: Selection, against: Selection = None, *, top: int = TOP
    ) -> list[rows.Contrast]:
        """The `top` terms that most mark each side. By default, `against` is the rest."""
        these = set(self._documents(chapter))
        those = set(self._documents(against))
        if against is not None and (both := these & those):
            label = self._labels[min(both)]
            raise TfidfError(f"Chapter {label} is on both sides. Take it out of --against.")
        if not those - these:
            raise TfidfError("No chapters are left to compare with. Select fewer with --chapter.")
        return analysis.keyness.contrast(
            self.corpus.index, sorted(these), sorted(those - these), _checked(top)
        )

    def find(self, *terms: str, chapter: Selection = None) -> Iterator[rows.Occurrence]:
        """Every occurrence of the terms, with the text on either side."""
        wanted = analysis.concordance.search_terms(terms)
        occurrences, passages = analysis.concordance.occurrences, self._passages(chapter)
        return chain.from_iterable(occurrences(p, wanted, self._matcher) for p in passages)

    def trend(self, *terms: str, chapter: Selection = None) -> list[rows.Frequency]:
        """The same matches counted by chapter, zeros included."""
        wanted = analysis.concordance.search_terms(terms)
        return [
            row
            for passage in self._passages(chapter)
            for row in analysis.concordance.frequencies(passage, wanted, self._matcher)
        ]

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
        grams, scoring = analysis.search.query_grams(query), Scoring("bm25", k1, b)
        return analysis.search.search(list(self._passages(chapter)), grams, scoring, _checked(top))

    def idf(self, *, scoring: ScoringName = "tfidf") -> dict[str, float]:
        """The book's own idf for each of its terms."""
        weights = self._weights(Scoring(scoring, idf="book"))
        return dict(zip(weights.index.spellings, weights.idf.tolist(), strict=True))

    def mutual_information(self) -> float:
        """The bits that a term tells, on average, about which chapter it is in."""
        index = self.corpus.index
        return analysis.weights.mutual_information(index, index.totals(range(index.size))[0])

    def oddities(self, chapter: Selection = None) -> list[str]:
        """Gaps, repeats and chapters of an odd size among those selected."""
        asked = {section.label for section in self._select(chapter)}
        return list(find_oddities(self.corpus.sections, asked, number_ranges(_as_text(chapter))))

    def idf_source(self, scoring: Scoring | ScoringName = "tfidf") -> str:
        """Where this scoring takes its idf from: "book", "general" or a file."""
        if (chosen := _as_scoring(scoring).idf) is not None:
            return os.fspath(chosen)
        enough = 2 if self.corpus.is_library else ENOUGH_DOCUMENTS
        return "book" if self.corpus.settings.raw or len(self._labels) >= enough else "general"

    @cached_property
    def _labels(self) -> list[str]:
        return [section.label for section in self.corpus.documents]

    @cached_property
    def _matcher(self) -> analysis.concordance.Matcher:
        return analysis.concordance.Matcher(self.corpus.lists_for)

    def _select(self, chapter: Selection) -> list[Section]:
        if (text := _as_text(chapter)) not in self._selections:
            self._selections = {text: select(self.corpus.sections, text)}
        return self._selections[text]

    def _counted(self, chapter: Selection) -> list[Section]:
        sections = self.corpus.documents if chapter is None else self._select(chapter)
        if matter := next((section for section in sections if not section.counted), None):
            raise TfidfError(
                f"{matter.label} is not part of the story, so it is not counted."
                f" To read it: tfidf chapters BOOK --chapter {matter.label} --text"
            )
        return sections

    def _documents(self, chapter: Selection) -> list[int]:
        """The selection as rows of the index."""
        wanted = {section.label for section in self._counted(chapter)}
        return [document for document, label in enumerate(self._labels) if label in wanted]

    def _passages(self, chapter: Selection) -> Iterator[reading.passages.Passage]:
        return reading.passages.passages(self._counted(chapter), self.corpus.text)

    def _rank(
        self, documents: Iterable[int], top: int, scoring: Scoring | ScoringName
    ) -> list[list[rows.Keyword]]:
        weights, rank = self._weights(scoring), analysis.keywords.rank
        return [rank(weights, self._labels[d], [d], top) for d in documents]

    def _usual_keywords(self, documents: list[int]) -> list[list[rows.Keyword]]:
        """The default answer is cached too, and so needs no numpy."""

        def build() -> list[bytes]:
            return list(map(rows.pack, self._rank(range(len(self._labels)), TOP, Scoring())))

        packed = self.corpus.remember("keywords", build)
        return [rows.unpack(packed[d], self._labels[d]) for d in documents]

    def _weights(self, scoring: Scoring | ScoringName) -> analysis.weights.Weights:
        index, idf = self.corpus.index, None
        if (source := self.idf_source(scoring)) == "general":
            idf = analysis.idf_tables.general_idf(index)
        elif source != "book":
            text = decode_list(File.open(Path(source))).text
            idf = analysis.idf_tables.table_idf(index, text, source)
        return analysis.weights.Weights(index, _as_scoring(scoring), idf)

    def _similarity(self, scoring: Scoring | ScoringName) -> analysis.similarity.Similarity:
        if len(self._labels) < 2:
            raise TfidfError("There is only one chapter here, and it takes two to be similar.")
        if (scoring := _as_scoring(scoring)) not in self._similarities:
            self._similarities = {
                scoring: analysis.similarity.Similarity(self._weights(scoring), self._labels)
            }
        return self._similarities[scoring]


def _as_scoring(scoring: Scoring | ScoringName) -> Scoring:
    return Scoring(scoring) if isinstance(scoring, str) else scoring


def _as_text(chapter: Selection) -> str:
    if chapter is None:
        return "all"
    if isinstance(chapter, str) or not isinstance(chapter, Iterable):
        return str(chapter)
    return ",".join(map(str, chapter))


def _checked(top: int) -> int:
    if top < 0:
        raise TfidfError("top must be a number of rows, or 0 for all.")
    return top
