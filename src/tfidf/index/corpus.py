"""What a novel and a library have in common: documents, their text and their cached counts."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from dataclasses import asdict, replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import TypeVar

from tfidf.chapters.section import Section, label_sections, section_at
from tfidf.index.cache import INDEX, PART, SPLIT, BookCache, BookCounts, fingerprint
from tfidf.index.counts import Index
from tfidf.index.until import ended_at
from tfidf.index.word_lists import read_lists
from tfidf.messages import HeadingError, Notice, TfidfError, _, notice
from tfidf.settings import BuildOptions, Settings
from tfidf.sources import Source, Split
from tfidf.sources.files import File, book_name, companions, digest_of, locate
from tfidf.sources.list_files import ListFiles, lists_beside, read_heading
from tfidf.sources.listing import book_files, library_books, unread_folders
from tfidf.terms.user_lists import TermFinder
from tfidf.text.paragraphs import Lines, Passage, Span, numbered_lines
from tfidf.text.script import fold, remove_whitespace
from tfidf.workers import workers

# What a novel and a library have in common: documents, their text and their cached counts.

Entry = TypeVar("Entry", Split, BookCounts)

UNCACHED = notice("The cache cannot be written, so every run is slow. TFIDF_CACHE_DIR moves it.")


class Corpus(ABC):
    """Nothing is worked out until it is asked for. `notices` grows as that happens."""

    files: list[File]  # of the text
    list_files: list[File]  # of the user's word lists, and `heading_files`
    heading_files: list[File]
    enough_documents: int  # for an idf of its own

    def __init__(self, path: Path | None, settings: Settings, build: BuildOptions) -> None:
        self.path, self.settings, self._build = path, settings, build
        self.notices: list[Notice] = []

    @property
    @abstractmethod
    def sections(self) -> list[Section]: ...

    @abstractmethod
    def body(self, section: Section) -> str:
        """A section's text as the file has it, without its heading."""

    @abstractmethod
    def noise(self) -> dict[str, list[str]]:
        """What cleaning removes from each document, by label."""

    @abstractmethod
    def passage(self, section: Section) -> Passage:
        """A document's text as it is searched."""

    @abstractmethod
    def mentions(self, term: str, passage: Passage, start: int, /) -> Iterator[Span]:
        """Where a passage has the term, or one of the user's aliases for it."""

    @abstractmethod
    def _count(self) -> BookCounts: ...

    @property
    def inputs(self) -> list[Path]:
        """Every file that is read, the book's folder, and the lists beside it even if unread."""
        beside = [self.path, *lists_beside(self.path)] if self.path else []
        return [*dict.fromkeys([Path(file.name) for file in self.files + self.list_files] + beside)]

    @property
    def name(self) -> str:
        """That of the file or the folder, which is safe in the name of another file."""
        return book_name(self.path) if self.path else _("book")

    @property
    def title(self) -> str:
        """The one that the book gives itself, or else its name. It may hold any character."""
        return self.name

    @cached_property
    def documents(self) -> list[Section]:
        """The sections that count, in the order of the index's rows."""
        return [section for section in self.sections if section.counted]

    @cached_property
    def counted(self) -> BookCounts:
        name = f"{INDEX if self.settings.until is None else PART}-{fingerprint(self.settings)}"
        counted = self._cached(name, digest_of(self.files + self.list_files), self._count)
        self.notices += counted.notices
        return counted

    def _whole_split(self, work_out: Callable[[], Split]) -> Split:
        for folder in unread_folders(self.path, self.files) if self.path else ():
            self.notices.append(
                notice(
                    "The folder {name} is not read. Give it as BOOK to read it.", name=str(folder)
                )
            )
        return self._cached(SPLIT, self._split_inputs, work_out)

    @property
    def _split_inputs(self) -> str:
        files = digest_of(self.files + self.heading_files)
        return fingerprint(self.settings.encoding, self.settings.heading, files)

    def _cached(self, name: str, inputs: str, work_out: Callable[[], Entry]) -> Entry:
        """A stream is not cached, since it has no name to be found under again."""
        cache = BookCache(self.path) if self.path and self.files[0].path else None
        entry: Entry | None = (
            cache.load(name, inputs) if cache and not self._build.rebuild else None
        )
        if entry is None:
            entry = work_out()
            settings = asdict(self.settings.to_remember())
            if cache and not cache.store(name, inputs, entry, settings):
                self.notices.append(UNCACHED)
        return entry


# One book, whose documents are its chapters.


class Novel(Corpus):
    # With fewer, jieba's general idf finds a chapter's keywords better than the book's own.
    enough_documents = 5

    def __init__(
        self,
        path: Path | None,
        settings: Settings,
        build: BuildOptions,
        lists: ListFiles,
        source: Source | None = None,
    ) -> None:
        super().__init__(path, settings, build)
        self._lists = lists.with_those_beside(path, settings) if path else lists
        self._given, self.files = source, source.files if source else book_files(path)
        beside = companions(path, ".heading") if path and settings.heading is None else []
        self.heading_files = [*map(File.open, beside)]
        self.list_files = [*dict.fromkeys(self._lists.files), *self.heading_files]

    @property
    def title(self) -> str:
        return self._split.title or self.name

    @cached_property
    def heading(self) -> str | None:
        """The user's pattern for headings: that of the settings, or the one beside the book."""
        return read_heading(*self.heading_files) if self.heading_files else self.settings.heading

    @property
    def sections(self) -> list[Section]:
        return self._split.sections

    @cached_property
    def text(self) -> str:
        return self._source.text(self._split)

    def body(self, section: Section) -> str:
        return self.text[section.body_start : section.end]

    def noise(self) -> dict[str, list[str]]:
        from tfidf.index.stories import cleaned_stories

        cleaned = zip(self.documents, cleaned_stories(self.text, self.documents), strict=True)
        return {section.label: story.removed for section, story in cleaned}

    def passage(self, section: Section) -> Passage:
        return Passage.of(section.label, section.title, *self.lines(section))

    def lines(self, section: Section) -> tuple[Lines, Lines]:
        """Those of a section's printed title, and those of its story."""
        text, start = self.text, section.start
        visible_start = section.end - len(text[start : section.end].lstrip())
        top = section.line - text.count("\n", start, visible_start)

        def between(first: int, last: int) -> Lines:
            return numbered_lines(text[first:last], top + text.count("\n", start, first))

        title = between(section.title_start, section.body_start)
        return title, between(section.story_start, section.end)

    def mentions(self, term: str, passage: Passage, start: int, /) -> Iterator[Span]:
        return self._mentions.spans(term, passage, start)

    @cached_property
    def _mentions(self) -> TermFinder:
        """With `until`, a form that is not printed yet must not give away whose it is."""
        user = read_lists(self._lists)
        if user.aliases and self.settings.until is not None:
            read = fold("\n".join(self.text[s.start : s.end] for s in self.documents))
            user.aliases = {form: name for form, name in user.aliases.items() if form in read}
        return TermFinder(user)

    @cached_property
    def _source(self) -> Source:
        from tfidf.sources.readers import open_source

        return self._given or open_source(self.path, self.files)

    @cached_property
    def _split(self) -> Split:
        split = self._whole_split(self._read_split)
        if (until := self.settings.until) is not None:
            whole, name = split, f"{PART}-{SPLIT}-{fingerprint(until)}"
            split = self._cached(
                name, self._split_inputs, lambda: ended_at(whole, self._source.text(whole), until)
            )
        self.notices += split.notices
        return split

    def _read_split(self) -> Split:
        try:
            return self._source.split(replace(self.settings, heading=self.heading))
        except HeadingError as error:
            if not self.heading_files:
                raise
            raise HeadingError(
                _(
                    "{error} The pattern is from {file}. If it looks garbled, save that as UTF-8.",
                    error=error,
                    file=self.heading_files[0].name,
                )
            ) from None

    def _count(self) -> BookCounts:
        from tfidf.index.build import count_book

        return count_book(self.text, self.documents, self._lists, self.settings, self._build)


# A folder of books, each of which is one document.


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
            name, size = book.name, len(remove_whitespace(book.text))
            notices += [
                n._replace(chapters=(name,), book=name) for n in book.notices if n != UNCACHED
            ]
            sections.append(section_at(0, "extra", name)._replace(title=name, characters=size))
        return Split(label_sections(sections), [], notices)

    def _count(self) -> BookCounts:
        with workers(self._build, worth_processes=len(self._books) > 2) as run:
            books = list(run(_counted, self._books))
        notices = [notice for book in books for notice in book.notices]
        return BookCounts(Index.of_books([book.index for book in books]), None, notices)


def _counted(book: Novel) -> BookCounts:
    return copy(book).counted
