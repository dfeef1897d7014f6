"""One command line, resolved: the book to ask, how to score it, and where the answer goes."""

import os
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import tfidf
from tfidf.cli.formats import Row
from tfidf.cli.output import Output, ProgressBar, protect, warn
from tfidf.settings import Options

if TYPE_CHECKING:
    from tfidf.cli.views import Screen


class Request:
    def __init__(self, given: dict[str, Any]) -> None:
        self._given = given
        self.chapter: str | None = given.get("chapter")
        self.options: Any = {name: given[name] for name in Options.__annotations__ if name in given}
        path = None if given["output"] == Path("-") else given["output"]
        self.output = Output(given["format"], path, header=not given["no_header"])
        self.progress = ProgressBar(f"Reading {Path(given.get('book', 'books')).name}")
        click.get_current_context().call_on_close(self.progress.close)

    @cached_property
    def book(self) -> "tfidf.Book":
        book = tfidf.Book(
            self._given["book"], processes=True, progress=self.progress, **self.options
        )
        if self.output.path:
            names = [*(file.name for file in book.corpus.all_files()), self._given.get("idf") or ""]
            protect(self.output.path, map(Path, [*names, "/dev/stdin"]))
        return book

    @cached_property
    def scoring(self) -> "tfidf.Scoring":
        given = self._given
        return tfidf.Scoring(given["scoring"], given["k1"], given["b"], given.get("idf"))

    def answer(
        self,
        kind: Any,
        rows: Iterable[Row],
        draw: "Callable[[Screen], None]",
        extra: str | None = None,
    ) -> None:
        self.progress.close()
        for note in self._notes():
            warn(note)
        self.output.write(kind, rows, draw, extra)

    @property
    def caption(self) -> str:
        """N, the scoring, and the user's files that went into an answer."""
        corpus = self.book.corpus
        parts = [f"N = {len(corpus.documents):,}", *["raw"] * corpus.settings.raw]
        if "scoring" in self._given:
            scoring, source = self.scoring, self.book.idf_source(self.scoring)
            parts.append(
                scoring.name
                + f" (k1 = {scoring.k1:g}, b = {scoring.b:g})" * (scoring.name == "bm25")
            )
            if source != "book":
                parts.append(f"{source} idf" if source == "general" else f"idf from {source}")
        lists = (file.name for files in corpus.word_lists.values() for file in files)
        return " · ".join([*parts, *map(os.path.basename, lists)])

    def _notes(self) -> Iterable[str]:
        book = self.book
        if self.chapter not in (None, "all"):
            yield from book.oddities(self.chapter)
        if "segmenter" in self._given:
            yield from book.corpus.warnings
        if (
            "idf" in self._given
            and self.scoring.idf is None
            and book.idf_source(self.scoring) != "book"
        ):
            size = len(book.corpus.documents)
            yield f"N = {size} is too few for the book's own idf; using jieba's general table."
        if book.corpus.uncached:
            yield "The cache cannot be written, so every run is slow. TFIDF_CACHE_DIR moves it."
