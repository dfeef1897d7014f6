"""`build-idf`, which has many books and no question for any of them."""

from pathlib import Path

import click

from tfidf.analysis import rows
from tfidf.analysis.rows import Indexed
from tfidf.analysis.scoring import table_lines
from tfidf.chapters.section import WHOLE_TEXT
from tfidf.cli.options import FILE, as_options, counting, output, question, reading, scoring
from tfidf.cli.program import FAILED, command
from tfidf.cli.request import Request
from tfidf.index import refresh
from tfidf.messages import TfidfError, _
from tfidf.output.destination import Output, check_hides_no_book, check_target, open_text, warn
from tfidf.output.progress import ProgressBar
from tfidf.settings import BuildOptions, Options, Scoring, Settings

# `build-idf`, which has many books and no question for any of them.


@command(
    _("Rebuild the cache of some books, or of them all."),
    "build-idf 西游记.txt --export 西游记.idf",
    _("With no BOOK: every book that is cached, and all in ./corpora/."),
)
@click.argument("books", nargs=-1, type=click.Path(allow_dash=True), metavar="[BOOK]...")
@click.option(
    "--export",
    type=FILE,
    metavar="FILE",
    help=_("Also write the book's IDF table, in jieba's format."),
)
@scoring("tfidf")
@counting
@as_options
@output()
def build_idf(
    books: tuple[str, ...], export: Path | None, scoring: Scoring, options: Options, output: Output
) -> int:
    settings = Settings.of(options)
    output.check_export(export)
    if export and len(books) != 1:
        raise TfidfError(_("--export needs exactly one BOOK. For several, name their folder."))
    jobs = refresh.named_books(books, settings) if books else _every_book(settings)
    for target in filter(None, (export, output.path)):
        inputs = [path for job in jobs for path in job.inputs()]
        check_target(target, inputs, idf_table=target is export)
        for book in books:
            check_hides_no_book(target, book)
    with ProgressBar(_("Rebuilding")) as progress:
        build = BuildOptions(processes=True, progress=progress)
        if export:
            outcomes = [refresh.rebuild(corpus := jobs[0].open(build))]
        else:
            outcomes = refresh.rebuild_all(jobs, build)
    if export:
        lines = table_lines(corpus.counted.index, scoring)
        with open_text(export) as stream:
            stream.writelines(lines)
    for message in (message for outcome in outcomes for message in outcome.messages):
        warn(message)
    rows = [
        Indexed(book=o.book, documents=o.documents, terms=o.terms) for o in outcomes if o.documents
    ]
    if rows and export != Path("-"):
        output.write(Indexed, rows, lambda screen: screen.rows(rows))
    return 0 if len(rows) == len(jobs) else FAILED


def _every_book(settings: Settings) -> list[refresh.Job]:
    if settings != Settings():
        raise TfidfError(_("With no BOOK, each keeps its settings. Name the books to change."))
    for book in refresh.forget_missing():
        warn(_("Forgot {book}, which is gone.", book=book))
    if not (jobs := refresh.every_book()):
        warn(_("Nothing to rebuild. Name a book, or put some in ./corpora/."))
    return jobs


# The `chapters` command: how a book was split, and what looks odd.


@command(_("Show how the book was split, and what looks odd."), "chapters 西游记.txt")
@question(
    click.option("--text", is_flag=True, help=_("Add each section's text.")),
    click.option("--removed", is_flag=True, help=_("Add what cleaning takes out of each.")),
    reading,
)
def chapters(request: Request, text: bool, removed: bool) -> None:
    book, chapter = request.book, request.chapter
    found = book.chapters(chapter, text=text, removed=removed)
    unwanted = [name for name in ("text", "removed") if name not in found[0]]
    request.protect(request.output.path)
    request.output.write(rows.Chapter, found, lambda screen: screen.chapters(found), unwanted)
    for message in book.oddities(chapter) + book.notices(chapter, counts=False):
        warn(message)
    if any(row["chapter"] == WHOLE_TEXT for row in found):
        warn(_("No headings were found. If the book has some, describe them with --heading REGEX."))
    offers = book.other_splits() if chapter is None else []
    for message in offers:
        warn(message)
    if any("--heading" in message for message in offers):
        kept = f"{book.name}.heading"
        warn(_("To keep one for every command, save its pattern as {name} by the book.", name=kept))
