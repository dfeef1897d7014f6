"""One question's command line, resolved: the book, how to score it, and where the answer goes."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from importlib import import_module
from pathlib import Path
from threading import Thread
from typing import Any

import click

from tfidf.book import Book
from tfidf.cli.formats import Row
from tfidf.cli.output import Output, View, protect, warn
from tfidf.cli.progress import ProgressBar
from tfidf.reading.section import WHOLE_TEXT
from tfidf.settings import K1, B, Scoring, options_among


class Request:
    """`given` is what click parsed. A command that has no scoring options gets the default."""

    def __init__(self, given: dict[str, Any]) -> None:
        self.chapter: str | None = given["chapter"]
        self.output = Output.of(given)
        self._counts, self._scores = "segmenter" in given, "scoring" in given
        parameters = [given[name] for name in ("scoring", "k1", "b", "idf") if self._scores]
        self.scoring = Scoring(*parameters)
        bar = ProgressBar(f"Reading {Path(given['book']).stem}")
        self._progress = click.get_current_context().with_resource(bar)
        with _loading_views() if self.output.format == "table" else nullcontext():
            self.book = Book(given["book"], processes=True, progress=bar, **options_among(given))
        if self.output.path:
            names = [
                *(file.name for file in self.book.corpus.inputs),
                self.scoring.idf,
                "/dev/stdin",
            ]
            protect(self.output.path, [Path(name) for name in names if name])

    def answer(self, kind: Any, rows: Iterable[Row], view: View, extra: str | None = None) -> None:
        self._progress.close()
        for note in self._notes():
            warn(note)
        self.output.write(kind, rows, view, extra)

    @property
    def caption(self) -> str:
        """N, the scoring, and the user's files that went into an answer."""
        corpus, scoring = self.book.corpus, self.scoring
        parts = [f"N = {len(corpus.documents):,}"]
        if corpus.settings.raw:
            parts.append("raw")
        if self._scores:
            bm25 = f"bm25 (k1 = {scoring.k1:g}, b = {scoring.b:g})"
            parts.append(bm25 if scoring.name == "bm25" else scoring.name)
            if (source := self.book.idf_source(scoring)) != "book":
                parts.append("general idf" if source == "general" else f"idf from {source}")
        lists = (os.path.basename(file.name) for file in corpus.list_files)
        return " · ".join([*parts, *lists])

    def _notes(self) -> Iterator[str]:
        book, corpus, scoring = self.book, self.book.corpus, self.scoring
        if self.chapter not in (None, "all"):
            yield from book.oddities(self.chapter)
        if self._counts:
            yield from corpus.warnings
        if scoring.name != "bm25" and (scoring.k1, scoring.b) != (K1, B):
            yield "--k1 and --b make a difference only with --scoring bm25."
        if self._scores and scoring.idf is None and book.idf_source(scoring) != "book":
            whole = corpus.documents[0].label == WHOLE_TEXT
            reason = "No headings were found" if whole else f"N = {len(corpus.documents)} is few"
            yield f"{reason}, so the idf is from jieba's general table."
        if corpus.uncached:
            yield "The cache cannot be written, so every run is slow. TFIDF_CACHE_DIR moves it."


@contextmanager
def _loading_views() -> Iterator[None]:
    """Hashing a long book frees the GIL for about as long as rich takes to load."""
    loader = Thread(target=import_module, args=["tfidf.cli.views"])
    loader.start()
    yield
    loader.join()
