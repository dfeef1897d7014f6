"""The work of `build-idf`, which has many books and no question for any of them."""

from contextlib import suppress
from pathlib import Path

from tfidf import refresh
from tfidf.analysis.idf_tables import table_lines
from tfidf.analysis.rows import Indexed
from tfidf.analysis.weights import Weights
from tfidf.cli.output import Output, open_text, protect, warn
from tfidf.cli.progress import ProgressBar
from tfidf.errors import TfidfError
from tfidf.reading.files import locate
from tfidf.settings import Effort, Scoring, Settings
from tfidf.word_lists import WordLists


def rebuild(books: tuple[str, ...], settings: Settings, output: Output) -> bool:
    """Whether every book was rebuilt."""
    jobs = _named_books(books, settings) if books else _every_book(settings)
    for job in jobs if output.path else []:
        protect(output.path, [Path(job.book)])
        protect(output.path, _inputs(job))
    with ProgressBar("Rebuilding") as progress:
        outcomes = refresh.rebuild_all(jobs, Effort(processes=True, progress=progress))
    _report(outcomes, output)
    return all(outcome.row for outcome in outcomes)


def export(
    books: tuple[str, ...], settings: Settings, scoring: Scoring, target: Path, output: Output
) -> None:
    if len(books) != 1:
        raise TfidfError(
            "--export needs exactly one BOOK. For several, name the folder they are in."
        )
    if output.path and output.path.resolve() == target.resolve():
        raise TfidfError("--export and --output name the same file. Leave out --output.")
    with ProgressBar("Rebuilding") as progress:
        corpus = refresh.Job(books[0], settings).open(Effort(processes=True, progress=progress))
        for path in (target, output.path):
            protect(path, [Path(file.name) for file in corpus.inputs])
        outcome = refresh.rebuild(corpus)
    to_stdout = target == Path("-")
    with open_text(None if to_stdout else target) as stream:
        stream.writelines(table_lines(Weights(corpus.index, scoring)))
    _report([outcome._replace(row=None) if to_stdout else outcome], output)


def _named_books(books: tuple[str, ...], settings: Settings) -> list[refresh.Job]:
    lists = WordLists.given(settings)
    return [refresh.Job(book, settings, lists) for book in dict.fromkeys(books)]


def _every_book(settings: Settings) -> list[refresh.Job]:
    if settings != Settings():
        raise TfidfError("With no BOOK, each keeps the settings it had. Name the books to change.")
    for book in refresh.forget_missing():
        warn(f"Forgot {book}, which is gone.")
    if not (jobs := refresh.every_book()):
        warn("Nothing to rebuild. Name a book, or put some in ./corpora/.")
    return jobs


def _inputs(job: refresh.Job) -> list[Path]:
    """The files that rebuilding it will read. A book that cannot be opened is reported later."""
    with suppress(TfidfError):
        book = locate(job.book)
        if book and (book.is_file() or book.is_dir()):  # a stream can be read only once
            return [Path(file.name) for file in job.open(Effort()).inputs]
    return []


def _report(outcomes: list[refresh.Outcome], output: Output) -> None:
    for outcome in outcomes:
        for message in outcome.messages:
            warn(message)
    if rows := [outcome.row for outcome in outcomes if outcome.row]:
        output.write(Indexed, rows, lambda screen: screen.rows(rows))
