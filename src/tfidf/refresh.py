"""Rebuild the caches of many books, whatever becomes of any one of them."""

from collections.abc import Iterator
from dataclasses import fields
from pathlib import Path
from typing import NamedTuple

from tfidf.analysis.rows import Indexed
from tfidf.cache import BookCache, cache_folder, known_books
from tfidf.corpus import Corpus, Effort, Progress
from tfidf.errors import TfidfError
from tfidf.reading import folder
from tfidf.reading.files import CORPORA, locate, text_files
from tfidf.settings import Settings
from tfidf.workers import workers


class Job(NamedTuple):
    book: Path
    settings: Settings

    def inputs(self) -> list[Path]:
        """The files that rebuilding it reads, as far as they can be found."""
        try:
            corpus = Corpus(locate(self.book), self.settings, Effort())
            return [Path(file.name) for file in corpus.all_files()]
        except TfidfError:
            return [self.book]


def forget_missing() -> Iterator[Path]:
    """Drop the entries of books that are gone, and say which they were."""
    for book, _ in list(known_books()):
        if not book.exists():
            BookCache(book).forget()
            yield book


def every_book() -> list[Job]:
    """Those cached before, with the settings they had, and those in ./corpora/."""
    paths = text_files(CORPORA.absolute()) if CORPORA.is_dir() else []
    books = dict.fromkeys(paths, Settings())
    names = {field.name for field in fields(Settings)}
    for book, stored in known_books():
        books[book] = Settings.of({name: stored[name] for name in names & stored.keys()})
    return [Job(book, books[book]) for book in sorted(books) if not _is_library(book)]


def _is_library(book: Path) -> bool:
    """Its files are cached as books of their own, and so are rebuilt already."""
    return book.is_dir() and not folder.counts_up(text_files(book))


def rebuild_all(jobs: list[Job], progress: Progress) -> list[Indexed | TfidfError]:
    """A row for each book that was rebuilt, and an error for each that was not."""
    if len(jobs) == 1:
        return [_rebuild(jobs[0], Effort(processes=True, progress=progress, rebuild=True))]
    with workers(processes=len(jobs) > 2, report=progress) as pool:
        return pool.map(_rebuild, jobs)


def _rebuild(job: Job, effort: Effort | None = None) -> Indexed | TfidfError:
    try:
        corpus = Corpus(locate(job.book), job.settings, effort or Effort(rebuild=True))
        index = corpus.index
    except TfidfError as error:
        return error if str(job.book) in str(error) else TfidfError(f"{job.book}: {error}")
    if corpus.uncached:
        return TfidfError(
            f"Cannot write to {cache_folder()}. Set TFIDF_CACHE_DIR to a folder that you can."
        )
    assert corpus.path
    here = Path.cwd()
    name = corpus.path.relative_to(here) if corpus.path.is_relative_to(here) else corpus.path
    return Indexed(book=str(name), documents=index.size, terms=len(index.spellings))
