"""Rebuild the caches of many books, whatever becomes of any one of them."""

from collections.abc import Iterator
from dataclasses import fields, replace
from pathlib import Path
from typing import NamedTuple

from tfidf.errors import TfidfError
from tfidf.index.cache import BookCache, cache_folder, known_books
from tfidf.index.corpus import UNCACHED, Corpus
from tfidf.index.library import open_corpus
from tfidf.messages import _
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
    """Those cached before, with the settings they had, and those in ./corpora/.

    A library is left out: its files are cached as books of their own.
    """
    paths = books_in(CORPORA.absolute()) if CORPORA.is_dir() else []
    books = dict.fromkeys(paths, Settings())
    names = {field.name for field in fields(Settings)}
    for book, stored in known_books():
        books[book] = Settings.of({name: stored[name] for name in names & stored.keys()})
    return [Job(str(book), books[book]) for book in sorted(books) if not library_books(book)]


def rebuild_all(jobs: list[Job], build: BuildOptions) -> list[Outcome]:
    """Several books get a core each; one has them all."""
    if len(jobs) == 1:
        return [_attempt(jobs[0], build)]
    with workers(build, worth_processes=len(jobs) > 2) as run:
        return list(run(_attempt, jobs))


def _attempt(job: Job, build: BuildOptions = _QUIETLY) -> Outcome:
    try:
        return rebuild(job.open(build))
    except TfidfError as error:
        return Outcome(job.book, [str(error) if job.book in str(error) else f"{job.book}: {error}"])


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
    messages = list(dict.fromkeys(map(str, corpus.notices)))
    return Outcome(str(name), messages, index.size, len(index.spellings))
