"""What a novel and a library have in common: documents, their text and their cached counts."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from tfidf.chapters.section import Section
from tfidf.index.cache import INDEX, PART, SPLIT, BookCache, fingerprint
from tfidf.index.records import Counted
from tfidf.messages import Notice, _, notice
from tfidf.settings import BuildOptions, Settings
from tfidf.sources import Split
from tfidf.sources.files import File, book_name, digest_of
from tfidf.sources.list_files import lists_beside
from tfidf.sources.listing import unread_folders
from tfidf.text.paragraphs import Passage, Span

Entry = TypeVar("Entry", Split, Counted)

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
    def _count(self) -> Counted: ...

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
    def counted(self) -> Counted:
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
