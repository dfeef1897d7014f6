"""One question's command line, resolved: the book, the chapters, and where the answer goes."""

from collections.abc import Container, Iterable
from pathlib import Path

import click

from tfidf.book import Book
from tfidf.messages import _
from tfidf.output.destination import (
    Output,
    R,
    View,
    check_hides_no_book,
    check_target,
    open_text,
    warn,
)
from tfidf.output.progress import ProgressBar
from tfidf.settings import Options, Scoring


class Request:
    def __init__(
        self,
        path: str,
        chapter: str | None,
        options: Options,
        output: Output,
        scoring: Scoring | None = None,
    ) -> None:
        self.path, self.chapter, self.output, self._said = path, chapter, output, set[str]()
        self._scoring = scoring
        self.counts = "segmenter" in options  # find and search only read the text
        bar = ProgressBar(_("Reading {name}", name=Path(path).stem))
        self._progress = click.get_current_context().with_resource(bar)
        self.book = Book(path, processes=True, progress=bar, **options)

    def answer(
        self, kind: type[R], rows: Iterable[R], view: View, leave_out: Container[str] = ()
    ) -> None:
        self.give_notice()
        self.protect(self.output.path)
        self.output.write(kind, rows, view, leave_out)

    def save(self, text: str, path: Path | None) -> None:
        """Write a whole file, such as a picture or a page."""
        self.give_notice()
        self.protect(path)
        with open_text(path) as stream:
            stream.write(text)

    def give_notice(self) -> None:
        """Say, once, what the user should know about the answer."""
        self._progress.close()
        oddities = [] if self.chapter in (None, "all") else self.book.oddities(self.chapter)
        notices = self.book.notices(self.chapter, scoring=self._scoring, counts=self.counts)
        for message in oddities + notices:
            if message not in self._said:
                warn(message)
                self._said.add(message)

    @property
    def inputs(self) -> list[Path]:
        """The files that the answer is made from."""
        table = self._scoring and self._scoring.idf
        tables = [Path(table)] if table and table not in ("book", "general") else []
        return [*self.book.inputs, *tables, Path("/dev/stdin")]

    def protect(self, path: Path | None) -> None:
        check_target(path, self.inputs)
        check_hides_no_book(path, self.path)

    def caption(self, *, merge: bool = False) -> str:
        """N, the scoring, and the user's files that went into an answer."""
        book, scoring = self.book, self._scoring
        parts = [self._size()]
        if book.settings.until is not None:
            parts.append(_("until {chapter}", chapter=book.settings.until))
        if book.settings.raw:
            parts.append(_("raw"))
        if scoring:
            bm25 = f"bm25 (k1 = {scoring.k1:g}, b = {scoring.b:g})"
            formulas = {
                "bm25": bm25,
                "story": _("story"),
                "textbook": _("textbook"),
                "smooth": _("smooth"),
            }
            parts.append(_("scored by {formula}", formula=formulas.get(scoring.name, scoring.name)))
            if (source := book.idf_source(scoring, chapter=self.chapter, merge=merge)) == "general":
                parts.append(_("general idf"))
            elif source != "book":
                parts.append(_("idf from {file}", file=source))
        if self.counts and book.settings.joins:
            parts.append(_("names joined"))
        return " · ".join([*parts, *(path.name for path in book.word_lists)])

    def _size(self) -> str:
        """Return N, with the chapters apart from the extras."""
        chapters = sum(row["kind"] == "chapter" for row in self.book.chapters())
        extras = self.book.size - chapters
        if chapters and extras:
            return _("N = {chapters:,} + {extras:,}", chapters=chapters, extras=extras)
        if chapters:
            return _("N = {chapters:,}", chapters=chapters)
        return _("N = {size:,}", size=extras)
