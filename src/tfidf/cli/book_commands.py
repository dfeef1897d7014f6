"""The commands that prepare books: `chapters` shows a split, and `build-idf` rebuilds the cache."""

from pathlib import Path

import click

from tfidf.analysis.rows import Chapter, Indexed
from tfidf.analysis.scoring import idf_table_lines
from tfidf.chapters.section import WHOLE_TEXT_LABEL
from tfidf.cli.options import (
    PATH_PARAMETER,
    bundle_book_options,
    counting_options,
    output_options,
    question_options,
    reading_options,
    scoring_options,
)
from tfidf.cli.program import EXIT_ERROR, EXIT_SUCCESS, command
from tfidf.cli.request import Request
from tfidf.index import refresh
from tfidf.messages import TfidfError, _
from tfidf.output.destination import Output, open_output, warn
from tfidf.output.overwriting import check_does_not_hide_book, check_safe_to_write
from tfidf.output.progress import ProgressBar
from tfidf.settings import BuildOptions, Options, Scoring, Settings


@command(_("Show how the book was split, and what looks odd."), "chapters 西游记.txt")
@question_options(
    click.option("--text", is_flag=True, help=_("Add each section's text.")),
    click.option("--removed", is_flag=True, help=_("Add what cleaning takes out of each.")),
    reading_options,
)
def chapters(request: Request, text: bool, removed: bool) -> None:
    """Write a row for each section, and then the warnings about the split.

    It does not use `Request.write_rows`, which would put the warnings before the rows and leave out
    the odd chapters of a whole book.
    """
    book = request.book
    selection = request.selection
    rows = book.chapters(selection, text=text, removed=removed)
    omitted_columns = [column for column in ("text", "removed") if column not in rows[0]]
    request.check_target(request.output.path)
    request.output.write(Chapter, rows, lambda screen: screen.show_chapters(rows), omitted_columns)

    for message in book.oddities(selection) + book.notices(selection, counts=False):
        warn(message)
    if any(row["chapter"] == WHOLE_TEXT_LABEL for row in rows):
        warn(_("No headings were found. If the book has some, describe them with --heading REGEX."))
    if selection is None:
        _suggest_other_splits(request)


def _suggest_other_splits(request: Request) -> None:
    """Tell the user of other plausible splits, and how to keep a suggested --heading pattern."""
    suggestions = request.book.other_splits()
    for message in suggestions:
        warn(message)
    if any("--heading" in message for message in suggestions):
        name = f"{request.book.name}.heading"
        warn(_("To keep one for every command, save its pattern as {name} by the book.", name=name))


@command(
    _("Rebuild the cache of some books, or of them all."),
    "build-idf 西游记.txt --export 西游记.idf",
    _("With no BOOK: every book that is cached, and all in ./corpora/."),
)
@click.argument("books", nargs=-1, type=click.Path(allow_dash=True), metavar="[BOOK]...")
@click.option(
    "--export",
    type=PATH_PARAMETER,
    metavar="FILE",
    help=_("Also write the book's IDF table, in jieba's format."),
)
@scoring_options("tfidf")
@counting_options
@bundle_book_options
@output_options()
def build_idf(
    books: tuple[str, ...], export: Path | None, scoring: Scoring, options: Options, output: Output
) -> int:
    """Rebuild the books' cached counts, and return an error status if any book failed.

    It takes any number of books, so it has no `Request`.

    1. List the books, and check that the files to be written are safe to write.
    2. Rebuild the books. With --export there is only one, and its IDF table is written too.
    3. Show the warnings, and write a row for each book that was rebuilt. With `--export -` the
       table has taken standard output, and no rows are written.
    """
    settings = Settings.from_options(options)
    output.check_export(export)
    if export and len(books) != 1:
        raise TfidfError(_("--export needs exactly one BOOK. For several, name their folder."))
    jobs = refresh.jobs_for_books(books, settings) if books else _jobs_for_every_book(settings)
    if export:
        _check_rebuild_target(export, jobs, books, is_idf_table=True)
    if output.path:
        _check_rebuild_target(output.path, jobs, books, is_idf_table=False)

    if export:
        outcomes = [_rebuild_and_export(jobs[0], scoring, export)]
    else:
        with ProgressBar(_("Rebuilding")) as progress:
            outcomes = refresh.rebuild_all(jobs, BuildOptions(processes=True, progress=progress))

    for outcome in outcomes:
        for message in outcome.messages:
            warn(message)
    rows = [
        Indexed(book=outcome.book, documents=outcome.documents, terms=outcome.terms)
        for outcome in outcomes
        if outcome.documents  # a book that failed has none
    ]
    if rows and not output.shares_stdout_with(export):
        output.write(Indexed, rows, lambda screen: screen.show_table(rows))
    return EXIT_SUCCESS if len(rows) == len(jobs) else EXIT_ERROR


def _jobs_for_every_book(settings: Settings) -> list[refresh.Job]:
    """Return a job for each book that is cached or in ./corpora/, and forget books that are gone.

    Each book keeps its own settings, so it is an error if `settings` are not the defaults.
    """
    if settings != Settings():
        raise TfidfError(_("With no BOOK, each keeps its settings. Name the books to change."))
    for book in refresh.forget_missing():
        warn(_("Forgot {book}, which is gone.", book=book))
    jobs = refresh.jobs_for_all_books()
    if not jobs:
        warn(_("Nothing to rebuild. Name a book, or put some in ./corpora/."))
    return jobs


def _check_rebuild_target(
    target: Path, jobs: list[refresh.Job], books: tuple[str, ...], *, is_idf_table: bool
) -> None:
    """Raise an error if writing to `target` would lose a file, or hide one of the named books."""
    inputs = [path for job in jobs for path in job.inputs()]
    check_safe_to_write(target, inputs, may_replace_idf_table=is_idf_table)
    for book in books:
        check_does_not_hide_book(target, book)


def _rebuild_and_export(job: refresh.Job, scoring: Scoring, export: Path) -> refresh.Outcome:
    """Rebuild one book, write its IDF table to `export`, and return the outcome of rebuilding."""
    with ProgressBar(_("Rebuilding")) as progress:
        corpus = job.open(BuildOptions(processes=True, progress=progress))
        outcome = refresh.rebuild(corpus)
    lines = idf_table_lines(corpus.counts.index, scoring)
    with open_output(export) as stream:
        stream.writelines(lines)
    return outcome
