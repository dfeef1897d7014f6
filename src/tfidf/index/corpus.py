"""A corpus gives later stages its documents, their text and their counts, and caches what it can.

In a `Novel`, the documents are the chapters and extras of one book. `library` has the other kind of
corpus, and `opening` chooses between them.
Imports inside functions are of modules that a cached run does not need.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import asdict, replace
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from tfidf.chapters.section import Section
from tfidf.index.cache import (
    COUNTS_ENTRY,
    SPLIT_ENTRY,
    UNTIL_ENTRY,
    BookCache,
    BookCounts,
    fingerprint,
)
from tfidf.index.until import truncate_split
from tfidf.index.word_lists import read_word_lists
from tfidf.messages import HeadingError, Notice, _, notice
from tfidf.settings import BuildOptions, Settings
from tfidf.sources import Source, Split
from tfidf.sources.files import File, book_name, digest_of, find_list_beside
from tfidf.sources.list_files import ListFiles, lists_beside, read_heading_pattern
from tfidf.sources.listing import book_files, unread_folders
from tfidf.terms.user_lists import TermFinder
from tfidf.text.layout import detect_layout
from tfidf.text.paragraphs import NumberedLines, Passage, Span, numbered_lines
from tfidf.text.quotations import without_pieces
from tfidf.text.script import fold

UNCACHED_NOTICE = notice(
    "The cache cannot be written, so every run is slow. TFIDF_CACHE_DIR moves it."
)

Cached = TypeVar("Cached", Split, BookCounts)


class Corpus(ABC):
    """A novel or a library. It is split and counted on first use, and `notices` grows then."""

    files: list[File]  # those that hold the text
    heading_files: list[File]  # the .heading file beside each book that uses one
    list_files: list[File]  # the user's word lists, and `heading_files`
    min_documents_for_idf: int  # with fewer documents, the default idf is jieba's general one

    def __init__(self, path: Path | None, settings: Settings, build: BuildOptions) -> None:
        self.path = path  # None for standard input, and for text in memory
        self.settings = settings
        self.notices: list[Notice] = []
        self._build = build

    @property
    @abstractmethod
    def _split(self) -> Split:
        """The sections, from the cache if possible."""

    @abstractmethod
    def body(self, section: Section) -> str:
        """Return a section's text as the file has it, without its heading."""

    @abstractmethod
    def noise(self) -> dict[str, list[str]]:
        """Return the strings that cleaning removes from each document, by its label."""

    @abstractmethod
    def passage(self, section: Section) -> Passage:
        """Return a document's text in the form in which it is searched."""

    @abstractmethod
    def quotable(self, label: str) -> Passage:
        """Return the passage that has this label, with its headings, notes and noise blanked."""

    @abstractmethod
    def mentions(self, term: str, passage: Passage, start: int, /) -> Iterator[Span]:
        """Yield the spans of a term, or of the user's aliases for it, from the offset `start`."""

    @abstractmethod
    def _count(self) -> BookCounts:
        """Return the counts, for `counted` to cache."""

    @property
    def inputs(self) -> list[Path]:
        """The paths of all files read, of the book, and of the lists beside it, even if unused."""
        paths = [Path(file.name) for file in self.files + self.list_files]
        if self.path:
            paths += [self.path, *lists_beside(self.path)]
        return list(dict.fromkeys(paths))

    @property
    def name(self) -> str:
        """The name of the folder, or of the file less its suffix. It is safe in a file's name."""
        return book_name(self.path) if self.path else _("book")

    @property
    def title(self) -> str:
        """The title to show. Unlike `name`, it may hold any character."""
        return self.name

    @property
    def sections(self) -> list[Section]:
        """All the sections in order, including front and back matter, which is not counted."""
        return self._split.sections

    @cached_property
    def documents(self) -> list[Section]:
        """The sections that are counted, in the order of the index's rows."""
        return self._split.documents

    @cached_property
    def counts(self) -> BookCounts:
        """The counts, from the cache if it has them for these files and settings."""
        entry_kind = COUNTS_ENTRY if self.settings.until is None else UNTIL_ENTRY
        entry_name = f"{entry_kind}-{fingerprint(self.settings)}"
        input_digest = digest_of(self.files + self.list_files)
        counts = self._load_or_compute(entry_name, input_digest, self._count)
        self.notices += counts.notices
        return counts

    def _load_whole_split(self, compute: Callable[[], Split]) -> Split:
        """Return the split before any `until`, and add a notice for each unread subfolder."""
        if self.path:
            self.notices += [
                notice(
                    "The folder {name} is not read. Give it as BOOK to read it.", name=str(folder)
                )
                for folder in unread_folders(self.path, self.files)
            ]
        return self._load_or_compute(SPLIT_ENTRY, self._split_input_digest, compute)

    @property
    def _split_input_digest(self) -> str:
        """A hash of the files and settings that the split depends on."""
        files_digest = digest_of(self.files + self.heading_files)
        return fingerprint(self.settings.encoding, self.settings.heading, files_digest)

    def _load_or_compute(
        self, entry_name: str, input_digest: str, compute: Callable[[], Cached]
    ) -> Cached:
        """Return a cache entry's value. If it is missing or being rebuilt, compute and store it.

        A stream or a string is not cached, since it has no path by which to find it again.
        """
        cache = BookCache(self.path) if self.path and self.files[0].path else None
        if cache and not self._build.rebuild:
            cached_value: Cached | None = cache.load(entry_name, input_digest)
            if cached_value is not None:
                return cached_value
        value = compute()
        if cache:
            settings = asdict(self.settings.for_rebuilding())
            if not cache.store(entry_name, input_digest, value, settings):
                self.notices.append(UNCACHED_NOTICE)
        return value


class Novel(Corpus):
    """One book, whose documents are its chapters and extras.

    If a `source` is given, the text comes from that and not from the files at `path`.
    """

    # With fewer, jieba's general idf finds a chapter's keywords better than the book's own.
    min_documents_for_idf = 5

    def __init__(
        self,
        path: Path | None,
        settings: Settings,
        build: BuildOptions,
        lists: ListFiles,
        source: Source | None = None,
    ) -> None:
        super().__init__(path, settings, build)
        self._word_lists = lists.with_lists_beside(path, settings) if path else lists
        self._given_source = source
        self._text_read = ""  # the text, if it was read to compute the split
        self.files = source.files if source else book_files(path)
        heading_paths = (
            find_list_beside(path, ".heading") if path and settings.heading is None else []
        )
        self.heading_files = list(map(File.open, heading_paths))
        self.list_files = [*dict.fromkeys(self._word_lists.files), *self.heading_files]

    @property
    def title(self) -> str:
        """The title that the book gives itself, as an EPUB does, or else its `name`."""
        return self._split.title or self.name

    @property
    def is_listed(self) -> bool:
        """Whether the sections are those of an EPUB's own table of contents."""
        return self._split.is_listed

    @cached_property
    def heading(self) -> str | None:
        """The user's pattern for headings: that of the settings, or else one beside the book."""
        return (
            read_heading_pattern(self.heading_files[0])
            if self.heading_files
            else self.settings.heading
        )

    @cached_property
    def text(self) -> str:
        """The book as one string, into which the offsets of its sections point."""
        return self._text_of(self._split)

    def body(self, section: Section) -> str:
        """Return a section's uncleaned text, without its heading."""
        return self.text[section.body_start : section.end]

    def noise(self) -> dict[str, list[str]]:
        """Clean the book, and return the strings that this removed, by the document's label."""
        from tfidf.index.stories import cleaned_stories

        stories = cleaned_stories(self.text, self._split, self.settings)
        pairs = zip(self.documents, stories, strict=True)
        return {section.label: story.removed for section, story in pairs}

    def passage(self, section: Section) -> Passage:
        """Return a section's printed title and uncleaned story, ready to be searched."""
        title_lines, story_lines = self.lines(section)
        return Passage.from_lines(section.label, section.title, title_lines, story_lines)

    def quotable(self, label: str) -> Passage:
        """Return the passage that has this label, with its headings, notes and noise blanked."""
        document = self._document_by_label[label]
        passage = self.passage(self.documents[document])
        return without_pieces(passage, self.counts.unquotable[document])

    @cached_property
    def _document_by_label(self) -> dict[str, int]:
        """The number of each document, by its label."""
        return {section.label: number for number, section in enumerate(self.documents)}

    def lines(self, section: Section) -> tuple[NumberedLines, NumberedLines]:
        """Return the non-blank lines of a section's title and of its story, with their numbers."""
        from tfidf.terms.lost_dots import restore_dots

        text = self.text
        # `section.line` is the line of the first visible character, which may follow blank lines.
        visible_start = section.end - len(text[section.start : section.end].lstrip())
        start_line = section.line - text.count("\n", section.start, visible_start)
        title_line = start_line + text.count("\n", section.start, section.title_start)
        story_line = start_line + text.count("\n", section.start, section.story_start)
        title = text[section.title_start : section.body_start]
        story = restore_dots(text[section.story_start : section.end], self._split.lost_dots)
        layout = self._split.layout_for(self.settings)
        return (
            numbered_lines(title, title_line, layout._replace(width=0)),
            numbered_lines(story, story_line, layout),
        )

    def mentions(self, term: str, passage: Passage, start: int, /) -> Iterator[Span]:
        """Yield the spans of a term, or of the user's aliases for it, from the offset `start`."""
        return self._term_finder.spans(term, passage, start)

    @cached_property
    def _term_finder(self) -> TermFinder:
        """The finder of terms and the user's aliases.

        With `until`, it leaves out each alias that the book has not printed yet. A search for one
        would otherwise reveal whose name it is.
        """
        user_lists = read_word_lists(self._word_lists)
        if user_lists.aliases and self.settings.until is not None:
            texts = (self.text[section.start : section.end] for section in self.documents)
            text_so_far = fold("\n".join(texts))
            user_lists.aliases = {
                form: name for form, name in user_lists.aliases.items() if form in text_so_far
            }
        return TermFinder(user_lists)

    def _text_of(self, split: Split) -> str:
        """Return the book's text, which is read now if the split came from the cache."""
        from tfidf.sources.rereading import reread_text

        return self._text_read or reread_text(self.files, split)

    @cached_property
    def _split(self) -> Split:
        """The split as far as `until`, from the cache if possible."""
        whole = self._load_whole_split(self._compute_split)
        until = self.settings.until
        if until is None:
            split = whole
        else:
            split = self._load_or_compute(
                f"{UNTIL_ENTRY}-{SPLIT_ENTRY}-{fingerprint(until)}",
                self._split_input_digest,
                lambda: truncate_split(whole, self._text_of(whole), until),
            )
        self.notices += split.notices
        return split

    def _compute_split(self) -> Split:
        """Read the whole book and return its split. An error in a .heading file names that file."""
        from tfidf.sources.readers import open_source
        from tfidf.terms.lost_dots import find_lost_dots

        source = self._given_source or open_source(self.path, self.files)
        try:
            text, split = source.read(replace(self.settings, heading=self.heading))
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
        self._text_read = text
        return split._replace(layout=detect_layout(text), lost_dots=find_lost_dots(text))

    def _count(self) -> BookCounts:
        """Segment the book, and return its counts and names."""
        from tfidf.index.build import count_book

        return count_book(self.text, self._split, self._word_lists, self.settings, self._build)
