"""Rebuild the caches of many books, for `build-idf`. An error in one does not stop the others.

`jobs_for_books` or `jobs_for_all_books` makes a `Job` for each book, and `rebuild_all` runs them.
"""

from collections.abc import Iterator
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, NamedTuple

from tfidf.index.cache import BookCache, cache_folder, cached_books
from tfidf.index.corpus import UNCACHED_NOTICE, Corpus
from tfidf.index.library import MIN_BOOKS_FOR_WORKERS
from tfidf.index.opening import open_corpus
from tfidf.messages import TfidfError, _
from tfidf.settings import BuildOptions, Settings
from tfidf.sources.files import CORPORA_FOLDER, books_in, folders_in, is_folder, locate_book
from tfidf.sources.list_files import ListFiles
from tfidf.sources.listing import library_books
from tfidf.workers import worker_map

_PLAIN_BUILD = BuildOptions()  # in one process, with no progress reports


class Job(NamedTuple):
    """One book or library whose cache is to be rebuilt."""

    book: str  # as the user named it, or its path
    settings: Settings
    # The word lists of `settings`. They are opened once for all jobs, since a pipe can be read only
    # once. If this is None, the job opens them.
    lists: ListFiles | None = None
    # The counts under these are rebuilt too, but the outcome gives no figures for them.
    other_settings: tuple[Settings, ...] = ()

    def open(self, build: BuildOptions) -> Corpus:
        """Return the book as a corpus that ignores what is cached, and stores new results."""
        lists = self.lists or ListFiles.from_settings(self.settings)
        return open_corpus(self.book, self.settings, replace(build, rebuild=True), lists)

    def inputs(self) -> list[Path]:
        """Return the paths that the job will read, which no output may replace.

        A stream is not opened here, since it can be read only once. For it, and for a book that
        cannot be opened, the result is just `book`. Any error is reported when the job is run.
        """
        try:
            path = locate_book(self.book)
            if path and (path.is_file() or path.is_dir()):
                return self.open(_PLAIN_BUILD).inputs
        except TfidfError:
            pass
        return [Path(self.book)]


class Outcome(NamedTuple):
    """The result of one job."""

    book: str
    messages: list[str]  # notices and errors, each with the book's name
    documents: int = 0  # how many were counted; 0 means that the job failed
    terms: int = 0  # how many different ones the book has


def jobs_for_books(books: tuple[str, ...], settings: Settings) -> list[Job]:
    """Return a job for each book that the user named. A name that is repeated gets one job."""
    lists = ListFiles.from_settings(settings)
    return [Job(book=book, settings=settings, lists=lists) for book in dict.fromkeys(books)]


def forget_missing() -> Iterator[Path]:
    """Delete the cache entries of each book that no longer exists, and yield its path."""
    for book, _settings in list(cached_books()):
        if _is_missing(book):
            BookCache(book).delete()
            yield book


def _is_missing(book: Path) -> bool:
    """Return whether a path does not exist, or is a folder with no book files or subfolders."""
    if is_folder(book):
        return not books_in(book) and not folders_in(book)
    return not book.exists()


def jobs_for_all_books() -> list[Job]:
    """Return a job for each book that is cached, and for each book file in ./corpora/.

    A library gets no job, because each of its books is cached separately and gets one.
    """
    corpora_books = books_in(CORPORA_FOLDER.absolute()) if CORPORA_FOLDER.is_dir() else []
    stored_settings: dict[Path, list[dict[str, Any]]] = {book: [] for book in corpora_books}
    stored_settings.update(cached_books())
    return [
        _job_from_cache(book, stored_settings[book])
        for book in sorted(stored_settings)
        if not library_books(book)
    ]


def _job_from_cache(book: Path, stored_settings: list[dict[str, Any]]) -> Job:
    """Return the job that rebuilds a book's default counts, and the others that are cached.

    `stored_settings` has the newest first. A book that is not cached under the default settings may
    be unreadable with them, so its default counts take the newest encoding and heading.
    """
    cached_settings = [_restore_settings(values) for values in stored_settings]
    main_settings = Settings()
    if cached_settings and main_settings not in cached_settings:
        newest = cached_settings[0]
        main_settings = Settings(encoding=newest.encoding, heading=newest.heading)
    others = [settings for settings in dict.fromkeys(cached_settings) if settings != main_settings]
    # The oldest is rebuilt first, so that these entries keep their order of age.
    return Job(book=str(book), settings=main_settings, other_settings=tuple(reversed(others)))


def _restore_settings(stored_values: dict[str, Any]) -> Settings:
    """Return the settings of a cache entry, without any option that this version does not have."""
    known_names = {field.name for field in fields(Settings)}
    options = {name: value for name, value in stored_values.items() if name in known_names}
    return Settings.from_options(options).for_rebuilding()


def rebuild_all(jobs: list[Job], build: BuildOptions) -> list[Outcome]:
    """Run the jobs, and return their outcomes in the same order.

    A single book may use all the worker processes. Of several books, each is counted in one.
    """
    if len(jobs) == 1:
        return [_run_job(jobs[0], build)]
    with worker_map(build, is_large_job=len(jobs) >= MIN_BOOKS_FOR_WORKERS) as map_items:
        return list(map_items(_run_job, jobs))


def _run_job(job: Job, build: BuildOptions = _PLAIN_BUILD) -> Outcome:
    """Rebuild a book's counts under each of the job's settings, and return the outcome.

    Its figures are those for `job.settings`, and its messages those for all the settings. A
    TfidfError is not raised, but becomes one of the messages.
    """
    messages = []
    for settings in *job.other_settings, job.settings:
        try:
            outcome = rebuild(job._replace(settings=settings).open(build))
        except TfidfError as error:
            outcome = Outcome(book=job.book, messages=[_with_book_name(job.book, str(error))])
        messages += outcome.messages
    return outcome._replace(messages=list(dict.fromkeys(messages)))


def rebuild(corpus: Corpus) -> Outcome:
    """Count and cache a corpus that `Job.open` returned, and return the outcome.

    A cache that cannot be written raises TfidfError here, though other commands only warn of it.
    """
    index = corpus.counts.index
    if UNCACHED_NOTICE in corpus.notices:
        raise TfidfError(
            _(
                "Cannot write to {folder}. Set TFIDF_CACHE_DIR to move the cache.",
                folder=cache_folder(),
            )
        )
    book = _display_path(corpus.path or Path("-"))
    messages = [_with_book_name(book, str(notice)) for notice in corpus.notices]
    return Outcome(
        book=book, messages=messages, documents=index.document_count, terms=len(index.spellings)
    )


def _display_path(path: Path) -> str:
    """Return a path as text, relative to the working folder if it is inside that."""
    working_folder = Path.cwd()
    if path.is_relative_to(working_folder):
        return str(path.relative_to(working_folder))
    return str(path)


def _with_book_name(book: str, message: str) -> str:
    """Return the message with the name of its book before it, unless it has that name already."""
    has_name = f"{book} " in message or f"{book}:" in message
    return message if has_name else f"{book}: {message}"
