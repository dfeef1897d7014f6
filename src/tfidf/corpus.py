"""A book's files, and the sections and index worked out from them: cached, or else built."""

from collections.abc import Callable, Iterable
from dataclasses import asdict
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from tfidf import reading
from tfidf.cache import SPLIT, BookCache, fingerprint
from tfidf.reading.decoding import to_text
from tfidf.reading.files import File
from tfidf.reading.section import Section
from tfidf.settings import Effort, Settings
from tfidf.word_lists import WordLists

if TYPE_CHECKING:
    from tfidf.index import Index

T = TypeVar("T")


class Corpus:
    """One file, standard input (no path), a folder of chapters, or a library of books.

    A library hands its own word lists down to each of its books as `lists`.
    """

    def __init__(
        self, path: Path | None, settings: Settings, effort: Effort, lists: WordLists | None = None
    ) -> None:
        self.path, self.settings, self._effort = path, settings, effort
        self._is_folder = path is not None and path.is_dir()
        self.is_library = False
        if path is None:
            self.files = [File.standard_input()]
        elif self._is_folder:
            self.is_library, self.files = reading.folder.open_folder(path)
        else:
            self.files = [File.open(path)]
        lists = lists or WordLists.given(settings)
        self.lists = lists.with_those_beside(path, settings) if path else lists
        self.uncached = False  # set if the cache could not be written
        self._cache = BookCache(path) if path and self.files[0].path else None
        self._text = (-1, "")

    @cached_property
    def sections(self) -> list[Section]:
        _, sections = self._split
        return list(map(Section._make, sections))

    @cached_property
    def documents(self) -> list[Section]:
        """The sections that count, in the order of the index's rows."""
        return [section for section in self.sections if section.counted]

    @cached_property
    def index(self) -> "Index":
        from tfidf.index import Index

        return Index.from_plain(self._counted[0])

    @property
    def warnings(self) -> list[str]:
        """What came up about the word lists while the book was counted."""
        return self._counted[1] if self.list_files else []

    def text(self, file: int) -> str:
        if self._text[0] != file:
            encodings, _ = self._split
            self._text = file, to_text(self.files[file].read(), encodings[file])
        return self._text[1]

    def lists_for(self, file: int) -> WordLists:
        """In a library, each book has its own as well."""
        if not self.is_library:
            return self.lists
        return self.lists.with_those_beside(Path(self.files[file].name), self.settings)

    @cached_property
    def list_files(self) -> list[File]:
        books = range(len(self.files)) if self.is_library else [0]
        return list(dict.fromkeys(file for book in books for file in self.lists_for(book).files))

    @property
    def inputs(self) -> list[File]:
        """Every file that the index depends on."""
        return self.files + self.list_files

    def remember(self, name: str, build: Callable[[], T]) -> T:
        """Cache plain data that depends on just what the index does."""
        return self._fetch(f"{name}-{fingerprint(self.settings)}", _digest(self.inputs), build)

    @cached_property
    def _split(self) -> tuple[list[str], list[tuple[Any, ...]]]:
        inputs = fingerprint(self.settings.encoding, self.settings.heading, _digest(self.files))
        return self._fetch(SPLIT, inputs, self._build_split)

    @cached_property
    def _counted(self) -> tuple[list[Any], list[str]]:
        return self.remember("index", self._build_library if self.is_library else self._build_index)

    def _fetch(self, name: str, inputs: str, build: Callable[[], T]) -> T:
        value: T | None = None
        if self._cache and not self._effort.rebuild:
            value = self._cache.load(name, inputs)
        if value is None:
            value = build()
            settings = asdict(self.settings.without_streams())
            if self._cache and not self._cache.store(name, inputs, value, settings):
                self.uncached = True
        return value

    def _build_split(self) -> tuple[list[str], list[tuple[Any, ...]]]:
        from tfidf.building import split_file, split_folder

        if self._is_folder:
            encodings, sections = split_folder(self.files, self.settings, self.is_library)
        else:
            encodings, sections = split_file(self.files[0], self.settings)
        return encodings, list(map(tuple, sections))

    def _build_index(self) -> tuple[list[Any], list[str]]:
        from tfidf.building import index_book

        index, warnings = index_book(
            self.documents, self.text, self.lists, self.settings, self._effort
        )
        return index.to_plain(), warnings

    def _build_library(self) -> tuple[list[Any], list[str]]:
        """Each book comes from its own cache, so only new and changed ones are segmented."""
        from tfidf.index import Index
        from tfidf.workers import workers

        count = partial(
            _count_book, self.settings, Effort(rebuild=self._effort.rebuild), self.lists
        )
        with workers(self._effort, worth_processes=len(self.files) > 2) as pool:
            indexes, warnings = zip(*pool.map(count, self.files), strict=True)
        return Index.of_books(indexes).to_plain(), sorted(set().union(*warnings))


def _count_book(
    settings: Settings, effort: Effort, lists: WordLists, file: File
) -> tuple["Index", list[str]]:
    book = Corpus(Path(file.name), settings, effort, lists)
    return book.index, book.warnings


def _digest(files: Iterable[File]) -> str:
    return fingerprint([(Path(file.name).name, file.digest) for file in files])
