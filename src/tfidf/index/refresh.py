"""Rebuild the caches of many books, whatever becomes of any one of them."""

from collections.abc import Iterator
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, NamedTuple

from tfidf.index.cache import BookCache, cache_folder, known_books
from tfidf.index.corpus import UNCACHED, Corpus, open_corpus
from tfidf.messages import TfidfError, _
from tfidf.settings import BuildOptions, Settings
from tfidf.sources.files import CORPORA, books_in, folders_in, locate
from tfidf.sources.list_files import ListFiles
from tfidf.sources.listing import library_books
from tfidf.workers import workers

_QUIETLY = BuildOptions()


class Job(NamedTuple):
    book: str
    settings: Settings
    lists: ListFiles | None = None  # opened once for all jobs, since one may be a pipe
    other_settings: tuple[Settings, ...] = ()  # whose counts are rebuilt too, but get no row

    def open(self, build: BuildOptions) -> Corpus:
        lists = self.lists or ListFiles.given(self.settings)
        return open_corpus(self.book, self.settings, replace(build, rebuild=True), lists)

    def inputs(self) -> list[Path]:
        """The files that it will read. A book that cannot be opened is reported when it is run."""
        try:
            if (path := locate(self.book)) and (path.is_file() or path.is_dir()):  # no stream
                return self.open(_QUIETLY).inputs
        except TfidfError:
            pass
        return [Path(self.book)]


class Outcome(NamedTuple):
    book: str
    messages: list[str]
    documents: int = 0  # none if it failed
    terms: int = 0


def named_books(books: tuple[str, ...], settings: Settings) -> list[Job]:
    lists = ListFiles.given(settings)
    return [Job(book, settings, lists) for book in dict.fromkeys(books)]


def forget_missing() -> Iterator[Path]:
    """Drop the entries of books that are gone, and say which they were."""
    for book, _settings in list(known_books()):
        if not (books_in(book) + folders_in(book) if book.is_dir() else book.exists()):
            BookCache(book).forget()
            yield book


def every_book() -> list[Job]:
    """Those cached before, and those in ./corpora/.

    A library is left out: its files are cached as books of their own.
    """
    paths = books_in(CORPORA.absolute()) if CORPORA.is_dir() else []
    books: dict[Path, list[dict[str, Any]]] = {path: [] for path in paths}
    books.update(known_books())
    return [_job_for(book, books[book]) for book in sorted(books) if not library_books(book)]


def _job_for(book: Path, stored: list[dict[str, Any]]) -> Job:
    """Return the job that rebuilds a book's default counts, and the others that are cached.

    A book that was never counted by default may need the encoding or heading that it last had.
    """
    names = {field.name for field in fields(Settings)}
    cached = [
        Settings.of({name: one[name] for name in names & one.keys()}).to_remember()
        for one in stored
    ]
    default = Settings()
    if cached and default not in cached:
        default = Settings(encoding=cached[0].encoding, heading=cached[0].heading)
    others = [settings for settings in dict.fromkeys(cached) if settings != default]
    return Job(str(book), default, other_settings=tuple(reversed(others)))


def rebuild_all(jobs: list[Job], build: BuildOptions) -> list[Outcome]:
    """Several books get a core each; one has them all."""
    if len(jobs) == 1:
        return [_attempt(jobs[0], build)]
    with workers(build, worth_processes=len(jobs) > 2) as run:
        return list(run(_attempt, jobs))


def _attempt(job: Job, build: BuildOptions = _QUIETLY) -> Outcome:
    """Rebuild a book's counts under each of its settings. The outcome is that of the last."""
    messages = []
    for settings in *job.other_settings, job.settings:
        try:
            outcome = rebuild(job._replace(settings=settings).open(build))
        except TfidfError as error:
            outcome = Outcome(job.book, [_about(job.book, str(error))])
        messages += outcome.messages
    return outcome._replace(messages=list(dict.fromkeys(messages)))


def _about(book: str, message: str) -> str:
    """Return the message with the name of its book before it, unless it has that already."""
    return message if f"{book} " in message or f"{book}:" in message else f"{book}: {message}"


def rebuild(corpus: Corpus) -> Outcome:
    index = corpus.counted.index
    if UNCACHED in corpus.notices:
        raise TfidfError(
            _(
                "Cannot write to {folder}. Set TFIDF_CACHE_DIR to move the cache.",
                folder=cache_folder(),
            )
        )
    path, here = corpus.path or Path("-"), Path.cwd()
    name = path.relative_to(here) if path.is_relative_to(here) else path
    messages = [_about(str(name), str(notice)) for notice in corpus.notices]
    return Outcome(str(name), messages, index.size, len(index.spellings))
