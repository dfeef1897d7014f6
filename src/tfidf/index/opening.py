"""Open what the user named as the right kind of corpus."""

import os
from collections.abc import Iterable

from tfidf.index.corpus import Corpus, Novel
from tfidf.index.library import Library
from tfidf.settings import BuildOptions, Settings
from tfidf.sources.files import locate_book
from tfidf.sources.list_files import ListFiles
from tfidf.sources.listing import library_books


def open_corpus(
    book: str | os.PathLike[str], settings: Settings, build: BuildOptions, lists: ListFiles
) -> Corpus:
    """Return the library or the novel that the user named. The name "-" is standard input."""
    path = locate_book(book)
    book_paths = library_books(path) if path else []
    if path and book_paths:
        return Library(path, book_paths, settings, build, lists)
    return Novel(path, settings, build, lists)


def open_text(
    text: str | Iterable[str], settings: Settings, build: BuildOptions, lists: ListFiles
) -> Corpus:
    """Return the novel that is in a string, or in a string for each chapter. It is never cached."""
    from tfidf.sources.readers import StringSource

    return Novel(None, settings, build, lists, source=StringSource(text))
