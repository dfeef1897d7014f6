"""The one public class, through which the command line and Python users ask their questions."""

import os
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import chain, pairwise
from pathlib import Path
from typing import Unpack

from tfidf.analysis import concordance, idf_tables, keyness, keywords, rows, search
from tfidf.analysis.arcs import arc_starts
from tfidf.analysis.names import Names
from tfidf.analysis.similarity import Similarity
from tfidf.analysis.weights import Floats, Weights, mutual_information
from tfidf.chapters.oddities import find_oddities
from tfidf.chapters.section import WHOLE_TEXT
from tfidf.chapters.selection import Selection, Selector, as_text, number_ranges
from tfidf.errors import TfidfError
from tfidf.index.library import Library, open_corpus
from tfidf.index.table import Index
from tfidf.messages import Notice, _, notice
from tfidf.resources import general_idf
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
    no_progress,
    no_such,
)
from tfidf.sources.decoding import decode_list
from tfidf.sources.files import File, book_name
from tfidf.sources.list_files import ListFiles
from tfidf.text.passages import Passage

ARC_KEYWORDS, ARC_NAMES = 8, 5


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
        progress: Progress = no_progress,
        **options: Unpack[Options],
    ) -> None:
        self.settings = settings = Settings.of(options)
        build = BuildOptions(processes, progress)
        self._corpus = open_corpus(path, settings, build, ListFiles.given(settings))
        self.title = book_name(self._corpus.path) if self._corpus.path else _("book")
        self.inputs = self._corpus.inputs
        self.word_lists = [Path(file.name) for file in self._corpus.list_files]
        self._similarities: dict[Scoring, Similarity] = {}

    @property
    def size(self) -> int:
        """N, the number of chapters and extras."""
        return len(self._select.labels)

    def chapters(
        self, chapter: Selection = None, *, text: bool = False, removed: bool = False
    ) -> list[rows.Chapter]:
        """How the book was split, matter included. `removed` adds what cleaning takes out."""
        listed, noise = [], self._corpus.noise() if removed else {}
        for s in self._corpus.sections if chapter is None else self._select.sections(chapter):
            row = rows.Chapter(
                chapter=s.label,
                kind=s.kind,
                number=s.number,
                title=s.title,
                characters=s.characters,
                line=s.line,
            )
            if text:
                row["text"] = self._corpus.body(s)
            if removed:
                row["removed"] = "\n".join(noise.get(s.label, []))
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
        documents, weights = self._select.documents(chapter), self._weights(scoring)
        top = _checked(top)
        if merge:
            ranked = [keywords.rank(weights, as_text(chapter), documents, top)]
        else:
            ranked = [keywords.rank(weights, self._select.labels[d], [d], top) for d in documents]
        if context:
            passages = self._passages(chapter)
            stories = [list(passages)] if merge else ([passage] for passage in passages)
            for found, story in zip(ranked, stories, strict=True):
                for row in found:
                    row["context"] = self._quotation(story, row["term"])
        return list(chain.from_iterable(ranked))

    def names(
        self, *names: str, chapter: Selection = None, kind: NameKind | None = None, top: int = TOP
    ) -> list[rows.Name]:
        """The `top` people, places and things, most used first; or those with the given names."""
        if kind is not None and kind not in NAME_KINDS:
            raise TfidfError(no_such(kind, NAME_KINDS))
        only = self._names.called(concordance.search_terms(names)) if names else None
        return self._names.rows(
            self._select.documents(chapter), [kind] if kind else NAME_KINDS, _checked(top), only
        )

    @cached_property
    def aliases(self) -> dict[str, tuple[str, ...]]:
        """For each name that has any, the other forms that are counted as it."""
        names = cast.names if (cast := self._corpus.counted.cast) else []
        return {self._index.spellings[name.term]: name.aliases for name in names if name.aliases}

    def timelines(self, *terms: str, parts: int = 0) -> dict[str, list[int]]:
        """Each term's count in each chapter and extra, or in this many equal parts of the book.

        The terms are those of `keywords` and `names`, spelled as they are there.
        """
        index, parts = self._index, min(_checked(parts) or self.size, self.size)
        number = {term: n for n, term in enumerate(index.spellings)}
        known = [term for term in dict.fromkeys(terms) if term in number]
        counts = index.timelines([number[term] for term in known], parts)
        return {term: [0] * parts for term in terms} | dict(
            zip(known, counts.tolist(), strict=True)
        )

    def arcs(self, chapter: Selection = None, *, count: int | None = None) -> list[rows.Arc]:
        """The book's episodes; or, for a coarser or finer view, `count` arcs."""
        if count is not None and count < 1:
            raise TfidfError(_("count must be 1 or more."))
        documents = self._select.documents(chapter)
        names, weights = self._names, self._weights("tfidf")
        starts = sorted(
            {*arc_starts(self._weights("bm25"), documents, count), *self._select.gaps(documents)}
        )
        runs = (documents[a:b] for a, b in pairwise([*starts, len(documents)]))
        return [
            rows.Arc(
                arc=number,
                first=self._select.labels[run[0]],
                last=self._select.labels[run[-1]],
                chapters=len(run),
                keywords=" ".join(
                    row["term"] for row in keywords.rank(weights, "", run, ARC_KEYWORDS)
                ),
                names=" ".join(row["name"] for row in names.rows(run, ["person"], ARC_NAMES)),
            )
            for number, run in enumerate(runs, 1)
        ]

    def network(
        self, chapter: Selection = None, *, top: int = TOP, around: str | None = None
    ) -> list[rows.Edge]:
        """How many paragraphs each pair of the `top` people share; or only the pairs of one."""
        centre = None if around is None else self._names.called([around])
        return self._names.network(self._select.documents(chapter), _checked(top), centre)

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
        documents, similarity = self._select.documents(chapter), self._similarity(scoring)
        top = _checked(top)
        if chapter is None:
            return similarity.pairs(top)
        return chain.from_iterable(similarity.nearest(document, top) for document in documents)

    def similarities(self, *, scoring: Scoring | ScoringName = "bm25") -> Floats:
        """The N × N cosines, in the order of the chapters and extras, with a diagonal of zeros."""
        table = self._similarity(scoring).table
        return table + table.T

    def compare(
        self, chapter: Selection, against: Selection = None, *, top: int = TOP
    ) -> list[rows.Contrast]:
        """The `top` terms that most mark each side. By default, `against` is the rest."""
        these = set(self._select.documents(chapter))
        those = set(self._select.documents(against))
        if against is not None and (both := these & those):
            label = self._select.labels[min(both)]
            raise TfidfError(
                _("Chapter {label} is on both sides. Take it out of --against.", label=label)
            )
        if not those - these:
            raise TfidfError(
                _("No chapters are left to compare with. Select fewer with --chapter.")
            )
        return keyness.contrast(self._index, sorted(these), sorted(those - these), _checked(top))

    def find(self, *terms: str, chapter: Selection = None) -> Iterator[rows.Occurrence]:
        """Every occurrence of the terms, with the text on either side."""
        wanted = concordance.search_terms(terms)
        occurrences, passages = concordance.occurrences, self._passages(chapter)
        return chain.from_iterable(occurrences(p, wanted, self._corpus.mentions) for p in passages)

    def quotations(self, *terms: str, chapter: Selection = None) -> dict[str, str]:
        """A short quotation for each term of `keywords`, from the first chapter that counts it."""
        documents, found = set(self._select.documents(chapter)), {}
        passage = cache(lambda document: self._corpus.passage(self._corpus.documents[document]))
        for term, counts in self.timelines(*terms).items():
            holders = (passage(d) for d, count in enumerate(counts) if count and d in documents)
            found[term] = self._quotation(holders, term)
        return found

    def trend(self, *terms: str, chapter: Selection = None) -> list[rows.Frequency]:
        """How often `find` finds each term in each chapter, zeros included."""
        wanted = concordance.search_terms(terms)
        return [
            row
            for passage in self._passages(chapter)
            for row in concordance.frequencies(passage, wanted, self._corpus.mentions)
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
        grams, scoring = search.query_grams(query), Scoring("bm25", k1, b)
        found = search.search(list(self._passages(chapter)), grams, scoring, _checked(top))
        if found.hits and not found.has_phrase:
            self._corpus.notices.append(
                notice("No chapter has {query} itself. These have parts of it.", query=query)
            )
        return found.hits

    def idf(self, *, scoring: ScoringName = "tfidf") -> dict[str, float]:
        """The book's own idf for each of its terms."""
        weights = self._weights(Scoring(scoring, idf="book"))
        return dict(zip(weights.index.spellings, weights.idf.tolist(), strict=True))

    def mutual_information(self) -> float:
        """The bits that a term tells, on average, about which chapter it is in."""
        index = self._index
        return mutual_information(index, index.totals(range(index.size))[0])

    def oddities(self, chapter: Selection = None) -> list[str]:
        """Gaps, repeats and chapters of an odd size among those selected."""
        asked = {section.label for section in self._select.sections(chapter)}
        found = find_oddities(self._corpus.sections, asked, number_ranges(as_text(chapter)))
        return list(map(str, found))

    def notices(self, chapter: Selection = None) -> list[str]:
        """What you should know about the answers so far, where it touches the selection."""
        asked = {section.label for section in self._select.sections(chapter)}
        noticed = (n for n in self._corpus.notices if not n.chapters or asked & {*n.chapters})
        return list(dict.fromkeys(map(str, noticed)))

    def idf_source(self, scoring: Scoring | ScoringName = "tfidf") -> str:
        """Where this scoring takes its idf from: "book", "general" or a file."""
        if (chosen := _as_scoring(scoring).idf) is not None:
            return os.fspath(chosen)
        enough = self.settings.raw or self.size >= self._corpus.enough_documents
        return "book" if enough else "general"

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
    def _names(self) -> Names:
        if not (cast := self._corpus.counted.cast):
            raise TfidfError(
                _(
                    "Each book of a library has its own names. Ask about one, such as {book}.",
                    book=Path(self._corpus.path or "", self._select.labels[0]),
                )
            )
        return Names(cast, self._index, self._select.labels)

    def _passages(self, chapter: Selection) -> Iterator[Passage]:
        return map(self._corpus.passage, self._select.counted(chapter))

    def _quotation(self, passages: Iterable[Passage], term: str) -> str:
        forms = [term, *self.aliases.get(term, ())]
        return concordance.quotation(passages, forms, self._corpus.mentions)

    def _weights(self, scoring: Scoring | ScoringName) -> Weights:
        scoring, source, idf = _as_scoring(scoring), self.idf_source(scoring), None
        if source == "general":
            idf = idf_tables.look_up(self._index, general_idf())
        elif source != "book":
            self.inputs.append(Path(source))
            idf = idf_tables.table_idf(
                self._index, decode_list(File.open(Path(source))).text, source
            )
        self._corpus.notices += self._scoring_notices(scoring)
        return Weights(self._index, scoring, idf)

    def _scoring_notices(self, scoring: Scoring) -> Iterator[Notice]:
        if scoring.name != "bm25" and (scoring.k1, scoring.b) != (K1, B):
            yield notice("--k1 and --b make a difference only with --scoring bm25.")
        if scoring.idf is None and self.idf_source(scoring) == "general":
            if self._select.labels == [WHOLE_TEXT]:
                yield notice("No headings were found, so the idf is from jieba's general table.")
            else:
                yield notice(
                    "There are too few chapters, so the idf is from jieba's general table."
                )

    def _similarity(self, scoring: Scoring | ScoringName) -> Similarity:
        if len(self._select.labels) < 2:
            raise TfidfError(_("There is only one chapter here, and it takes two to be similar."))
        if (scoring := _as_scoring(scoring)) not in self._similarities:
            self._similarities = {scoring: Similarity(self._weights(scoring), self._select.labels)}
        return self._similarities[scoring]


def _as_scoring(scoring: Scoring | ScoringName) -> Scoring:
    return Scoring(scoring) if isinstance(scoring, str) else scoring


def _checked(top: int) -> int:
    if top < 0:
        raise TfidfError(_("top must be a number of rows, or 0 for all."))
    return top
