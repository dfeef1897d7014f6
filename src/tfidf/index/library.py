"""A folder of books, each of which is one document."""

import os
from collections.abc import Iterable, Iterator
from copy import copy
from functools import cached_property
from itertools import chain
from pathlib import Path

from tfidf.chapters.section import Section, label_sections, unheaded
from tfidf.index.corpus import UNCACHED, Corpus
from tfidf.index.novel import Novel
from tfidf.index.records import Counted
from tfidf.index.table import Index
from tfidf.messages import TfidfError, _
from tfidf.settings import BuildOptions, Settings
from tfidf.sources import Split
from tfidf.sources.files import locate
from tfidf.sources.list_files import ListFiles
from tfidf.sources.listing import library_books
from tfidf.text.paragraphs import Passage, Span
from tfidf.text.script import squeeze
from tfidf.workers import workers


def open_corpus(
    book: str | os.PathLike[str], settings: Settings, build: BuildOptions, lists: ListFiles
) -> Corpus:
    """The library or the novel that the user named."""
    if (path := locate(book)) and (paths := library_books(path)):
        return Library(path, paths, settings, build, lists)
    return Novel(path, settings, build, lists)


def open_text(
    text: str | Iterable[str], settings: Settings, build: BuildOptions, lists: ListFiles
) -> Corpus:
    """The novel in a string, or in one string for each chapter. It is never cached."""
    from tfidf.sources.readers import Strings

    return Novel(None, settings, build, lists, Strings(text))


class Library(Corpus):
    """Each book has its own word lists and its own cache, so only changed ones are counted again.

    Books are copied before they are read, so that only one text is in memory at a time.
    """

    enough_documents = 2

    def __init__(
        self,
        path: Path,
        books: list[Path],
        settings: Settings,
        build: BuildOptions,
        lists: ListFiles,
    ) -> None:
        if settings.until is not None:
            raise TfidfError(_("--until is for one book, and {path} is a library.", path=path))
        super().__init__(path, settings, build)
        lists, each = lists.with_those_beside(path, settings), BuildOptions(rebuild=build.rebuild)
        self._books = [Novel(book, settings, each, lists) for book in books]
        self.files = [file for book in self._books for file in book.files]
        self.heading_files = [file for book in self._books for file in book.heading_files]
        self.list_files = list(dict.fromkeys(f for book in self._books for f in book.list_files))

    @cached_property
    def sections(self) -> list[Section]:
        split = self._whole_split(self._list_books)
        self.notices += split.notices
        return split.sections

    def book(self, section: Section) -> Novel:
        """Return the book that is this document."""
        return copy(self._by_label[section.label])

    def body(self, section: Section) -> str:
        return self.book(section).text

    def noise(self) -> dict[str, list[str]]:
        books = self._by_label.items()
        return {label: [*chain(*copy(book).noise().values())] for label, book in books}

    def passage(self, section: Section) -> Passage:
        book = self.book(section)
        lines = [line for part in book.documents for some in book.lines(part) for line in some]
        return Passage.of(section.label, section.title, [], lines)

    def mentions(self, term: str, passage: Passage, start: int, /) -> Iterator[Span]:
        return self._by_label[passage.label].mentions(term, passage, start)

    @cached_property
    def _by_label(self) -> dict[str, Novel]:
        return {s.label: book for s, book in zip(self.sections, self._books, strict=True)}

    def _list_books(self) -> Split:
        sections, notices = [], []
        for book in map(copy, self._books):
            name, size = book.name, len(squeeze(book.text))
            notices += [
                n._replace(chapters=(name,), book=name) for n in book.notices if n != UNCACHED
            ]
            sections.append(unheaded(0, "extra", name)._replace(title=name, characters=size))
        return Split(label_sections(sections), [], notices)

    def _count(self) -> Counted:
        with workers(self._build, worth_processes=len(self._books) > 2) as run:
            books = list(run(_counted, self._books))
        notices = [notice for book in books for notice in book.notices]
        return Counted(Index.of_books([book.index for book in books]), None, notices)


def _counted(book: Novel) -> Counted:
    return copy(book).counted
