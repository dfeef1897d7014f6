"""Rebuild the caches of many books, whatever becomes of any one of them."""

from collections.abc import Iterator
from dataclasses import fields, replace
from pathlib import Path
from typing import NamedTuple

from tfidf.analysis.rows import Indexed
from tfidf.cache import BookCache, cache_folder, known_books
from tfidf.corpus import Corpus
from tfidf.errors import TfidfError
from tfidf.reading.files import CORPORA, locate, text_files
from tfidf.reading.folder import counts_up
from tfidf.settings import Effort, Settings
from tfidf.word_lists import WordLists
from tfidf.workers import workers


class Job(NamedTuple):
    book: str
    settings: Settings
    lists: WordLists | None = None  # opened once for all jobs, since one may be a pipe

    def open(self, effort: Effort) -> Corpus:
        return Corpus(locate(self.book), self.settings, replace(effort, rebuild=True), self.lists)


class Outcome(NamedTuple):
    row: Indexed | None  # if it was rebuilt
    messages: list[str]


def forget_missing() -> Iterator[Path]:
    """Drop the entries of books that are gone, and say which they were."""
    for book, _ in list(known_books()):
        if not (text_files(book) if book.is_dir() else book.exists()):
            BookCache(book).forget()
            yield book


def every_book() -> list[Job]:
    """Those cached before, with the settings they had, and those in ./corpora/."""
    paths = text_files(CORPORA.absolute()) if CORPORA.is_dir() else []
    books = dict.fromkeys(paths, Settings())
    names = {field.name for field in fields(Settings)}
    for book, stored in known_books():
        books[book] = Settings.of({name: stored[name] for name in names & stored.keys()})
    return [Job(str(book), books[book]) for book in sorted(books) if not _is_library(book)]


def _is_library(book: Path) -> bool:
    """Its files are cached as books of their own, and so are rebuilt already."""
    return book.is_dir() and not counts_up(text_files(book))


def rebuild_all(jobs: list[Job], effort: Effort) -> list[Outcome]:
    """Several books get a core each; one has them all."""
    if len(jobs) == 1:
        return [_attempt(jobs[0], effort)]
    with workers(effort, worth_processes=len(jobs) > 2) as pool:
        return pool.map(_attempt, jobs)


def _attempt(job: Job, effort: Effort | None = None) -> Outcome:
    try:
        return rebuild(job.open(effort or Effort()))
    except TfidfError as error:
        return Outcome(None, [str(error) if job.book in str(error) else f"{job.book}: {error}"])


def rebuild(corpus: Corpus) -> Outcome:
    index = corpus.index
    if corpus.uncached:
        raise TfidfError(
            f"Cannot write to {cache_folder()}. Set TFIDF_CACHE_DIR to move the cache."
        )
    path, here = corpus.path or Path("-"), Path.cwd()
    name = path.relative_to(here) if path.is_relative_to(here) else path
    return Outcome(
        Indexed(book=str(name), documents=index.size, terms=len(index.spellings)), corpus.warnings
    )
