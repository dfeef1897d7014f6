"""Hold what a command line asks about one book, and take the steps that every answer needs."""

from collections.abc import Container, Iterable
from pathlib import Path

import click

from tfidf.analysis.rows import GlossaryEntry
from tfidf.book import Book
from tfidf.messages import _
from tfidf.output.destination import Output, RowT, View, open_output, warn
from tfidf.output.overwriting import check_does_not_hide_book, check_safe_to_write
from tfidf.output.pictures.png import render_png
from tfidf.output.pictures.svg import Picture, describe_source, render_svg
from tfidf.output.progress import ProgressBar
from tfidf.settings import Options, Scoring


class Request:
    """The open book, the selected chapters, and where the answer goes.

    A command asks `book` its question, and passes the result to one of the `write_` methods.
    """

    def __init__(
        self,
        book_argument: str,
        selection: str | None,
        options: Options,
        output: Output,
        scoring: Scoring | None = None,
    ) -> None:
        """Open the book, with a progress bar that is closed when the command ends at the latest."""
        self.book_argument = book_argument  # BOOK, as it was typed
        self.selection = selection  # the value of --chapter
        self.output = output
        # Whether the answer needs the book's terms counted. Only the commands that always count
        # have --segmenter. Others, such as `find` and `search`, only read the text.
        self.needs_counts = "segmenter" in options
        self._scoring = scoring
        self._shown_notices: set[str] = set()
        progress_bar = ProgressBar(_("Reading {name}", name=Path(book_argument).stem))
        self._progress_bar = click.get_current_context().with_resource(progress_bar)
        self.book = Book(book_argument, processes=True, progress=progress_bar, **options)

    def write_rows(
        self,
        row_type: type[RowT],
        rows: Iterable[RowT],
        view: View,
        omitted_columns: Container[str] = (),
    ) -> None:
        """Show the notices, check that the output is safe to write, and call `Output.write`."""
        self.show_notices()
        self.check_target(self.output.path)
        self.output.write(row_type, rows, view, omitted_columns)

    def write_glossary(self, rows: list[GlossaryEntry], view: View) -> None:
        """Write a glossary by `write_rows`, unless the file has these very bytes already."""
        if self.output.is_already_saved(GlossaryEntry, rows, view):
            self.show_notices()
        else:
            self.write_rows(GlossaryEntry, rows, view)

    def write_text(self, text: str, path: Path | None) -> None:
        """Show the notices, check that `path` is safe to write, and write a page."""
        self.show_notices()
        self.check_target(path)
        with open_output(path) as stream:
            stream.write(text)

    def write_picture(self, picture: Picture) -> None:
        """Show the notices, check that the output is safe to write, and write an SVG or a PNG."""
        self.show_notices()
        self.check_target(self.output.path)
        svg, box = render_svg(picture, describe_source(self.book, self.selection))
        content = render_png(svg, box) if self.output.suffix == ".png" else svg.encode()
        with open_output(self.output.path) as stream:
            stream.buffer.write(content)

    def show_notices(self) -> None:
        """Erase the progress bar, and warn of what the user should know, each message only once.

        Odd numbers and sizes of chapters are mentioned only if particular chapters were selected.
        """
        self._progress_bar.close()
        messages = []
        if self.selection not in (None, "all"):
            messages += self.book.oddities(self.selection)
        messages += self.book.notices(
            self.selection, scoring=self._scoring, counts=self.needs_counts
        )
        for message in messages:
            if message not in self._shown_notices:
                warn(message)
                self._shown_notices.add(message)

    def check_target(self, path: Path | None) -> None:
        """Raise an error if writing to `path` would lose a file, or change what a later run reads.

        None means standard output, which is always safe.
        """
        check_safe_to_write(path, self.inputs)
        check_does_not_hide_book(path, self.book_argument)

    @property
    def inputs(self) -> list[Path]:
        """The book's files and word lists, the --idf table if any, and standard input."""
        paths = list(self.book.inputs)
        idf = self._scoring.idf if self._scoring else None
        if idf and idf not in ("book", "general"):
            paths.append(Path(idf))
        paths.append(Path("/dev/stdin"))  # the shell may have opened a file as this
        return paths

    def caption(self, *, merge: bool = False) -> str:
        """Return the line under an answer that says how it was made.

        It gives the number of chapters, the main settings and the user's word lists, as in
        "N = 100 · scored by story · names joined · 西游记.dict". `merge` says that the selected
        chapters were ranked as one story, which can change where the idf comes from.
        """
        settings = self.book.settings
        parts = [self._describe_size()]
        if settings.until is not None:
            parts.append(_("until {chapter}", chapter=settings.until))
        if settings.raw:
            parts.append(_("raw"))
        if self._scoring:
            parts += self._describe_scoring(self._scoring, merge)
        if self.needs_counts and settings.links_aliases:
            parts.append(_("names joined"))
        parts += [path.name for path in self.book.word_lists]
        return " · ".join(parts)

    def _describe_size(self) -> str:
        """Return the number of documents for the caption: "N = 100 + 2" if two are extras."""
        chapter_count = sum(1 for row in self.book.chapters() if row["kind"] == "chapter")
        extra_count = self.book.size - chapter_count
        if chapter_count and extra_count:
            return _("N = {chapters:,} + {extras:,}", chapters=chapter_count, extras=extra_count)
        if chapter_count:
            return _("N = {chapters:,}", chapters=chapter_count)
        return _("N = {size:,}", size=extra_count)

    def _describe_scoring(self, scoring: Scoring, merge: bool) -> list[str]:
        """Return the caption's parts for the formula, and for the idf unless it is the book's."""
        formula_labels = {  # any other formula is shown by its name
            "bm25": f"bm25 (k1 = {scoring.k1:g}, b = {scoring.b:g})",
            "story": _("story"),
            "textbook": _("textbook"),
            "smooth": _("smooth"),
            "count": _("count"),
        }
        parts = [_("scored by {formula}", formula=formula_labels.get(scoring.name, scoring.name))]
        idf_source = self.book.idf_source(scoring, chapter=self.selection, merge=merge)
        if idf_source == "general":
            parts.append(_("general idf"))
        elif idf_source != "book":
            parts.append(_("idf from {file}", file=idf_source))
        return parts
