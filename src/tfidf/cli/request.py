"""One question's command line, resolved: the book, the chapters, and where the answer goes."""

from collections.abc import Container, Iterable
from pathlib import Path

import click

from tfidf.book import Book
from tfidf.messages import _
from tfidf.output.destination import Output, R, View, protect, warn
from tfidf.output.progress import ProgressBar
from tfidf.settings import Options, Scoring


class Request:
    def __init__(self, path: str, chapter: str | None, options: Options, output: Output) -> None:
        self.chapter, self.output = chapter, output
        bar = ProgressBar(_("Reading {name}", name=Path(path).stem))
        self._progress = click.get_current_context().with_resource(bar)
        self.book = Book(path, processes=True, progress=bar, **options)

    def answer(
        self, kind: type[R], rows: Iterable[R], view: View, leave_out: Container[str] = ()
    ) -> None:
        """Say what the user should know, and then write the rows."""
        self._progress.close()
        oddities = [] if self.chapter in (None, "all") else self.book.oddities(self.chapter)
        for message in oddities + self.book.notices(self.chapter):
            warn(message)
        self.write(kind, rows, view, leave_out)

    def write(
        self, kind: type[R], rows: Iterable[R], view: View, leave_out: Container[str] = ()
    ) -> None:
        protect(self.output.path, [*self.book.inputs, Path("/dev/stdin")])
        self.output.write(kind, rows, view, leave_out)

    def caption(self, scoring: Scoring | None = None) -> str:
        """N, the scoring, and the user's files that went into an answer."""
        book = self.book
        parts = [_("N = {size:,}", size=book.size)]
        if book.settings.raw:
            parts.append("raw")
        if scoring:
            bm25 = f"bm25 (k1 = {scoring.k1:g}, b = {scoring.b:g})"
            parts.append(bm25 if scoring.name == "bm25" else scoring.name)
            if (source := book.idf_source(scoring)) == "general":
                parts.append(_("general idf"))
            elif source != "book":
                parts.append(_("idf from {file}", file=source))
        return " · ".join([*parts, *(path.name for path in book.word_lists)])
