"""Treat a folder of books as a corpus, in which each book is one document."""

from collections.abc import Iterator
from copy import copy
from functools import cached_property
from itertools import chain
from pathlib import Path

from tfidf.chapters.section import Section, label_sections, unheaded_section
from tfidf.index.cache import BookCounts
from tfidf.index.corpus import UNCACHED_NOTICE, Corpus, Novel
from tfidf.index.counts import Index
from tfidf.messages import TfidfError, _
from tfidf.settings import BuildOptions, Settings
from tfidf.sources import Split
from tfidf.sources.list_files import ListFiles
from tfidf.text.paragraphs import NumberedLines, Passage, Span
from tfidf.text.script import remove_whitespace
from tfidf.workers import worker_map

MIN_BOOKS_FOR_WORKERS = 3  # fewer books are counted in this process, one after another


class Library(Corpus):
    """A folder of books, each of which is one document.

    Each book has its own word lists and its own cache, so only changed ones are counted again. A
    `Novel` keeps its text once it is read. So a temporary copy of the `Novel` does the reading, and
    only one text is in memory at a time.
    """

    min_documents_for_idf = 2  # with one, every term has the same idf

    def __init__(
        self,
        path: Path,
        book_paths: list[Path],
        settings: Settings,
        build: BuildOptions,
        lists: ListFiles,
    ) -> None:
        if settings.until is not None:
            raise TfidfError(_("--until is for one book, and {path} is a library.", path=path))
        super().__init__(path, settings, build)
        shared_lists = lists.with_lists_beside(path, settings)
        book_build = BuildOptions(rebuild=build.rebuild)  # workers and progress are the library's
        self._books = [Novel(book, settings, book_build, shared_lists) for book in book_paths]
        self.files = [file for book in self._books for file in book.files]
        self.heading_files = [file for book in self._books for file in book.heading_files]
        list_files = (file for book in self._books for file in book.list_files)
        self.list_files = list(dict.fromkeys(list_files))

    @cached_property
    def _split(self) -> Split:
        """A section for each book, labelled with its name. Its offsets are all zero."""
        split = self._load_whole_split(self._compute_split)
        self.notices += split.notices
        return split

    def book(self, section: Section) -> Novel:
        """Return a temporary copy of the book that is this document."""
        return copy(self._book_by_label[section.label])

    def body(self, section: Section) -> str:
        """Return the whole text of one book."""
        return self.book(section).text

    def noise(self) -> dict[str, list[str]]:
        """Return the strings that cleaning removes from each book, by its label."""
        noise_by_label = {}
        for label, book in self._book_by_label.items():
            noise_by_chapter = copy(book).noise()
            noise_by_label[label] = list(chain.from_iterable(noise_by_chapter.values()))
        return noise_by_label

    def passage(self, section: Section) -> Passage:
        """Return the titles and stories of one book's chapters and extras, as one passage."""
        book = self.book(section)
        book_lines: NumberedLines = []
        for document in book.documents:
            title_lines, story_lines = book.lines(document)
            book_lines += title_lines + story_lines
        return Passage.from_lines(section.label, section.title, [], book_lines)

    def quotable(self, label: str) -> Passage:
        """Return what may be quoted from all the documents of one book. It has no line numbers."""
        book = copy(self._book_by_label[label])
        stories = [book.quotable(document.label) for document in book.documents]
        text = "".join(story.text for story in stories)
        folded = "".join(story.folded for story in stories)
        return Passage(label, label, text, folded, body_start=0, line_starts=[], line_numbers=[])

    def mentions(self, term: str, passage: Passage, start: int, /) -> Iterator[Span]:
        """Yield the spans of a term in a book's passage, with the user's aliases for that book."""
        return self._book_by_label[passage.label].mentions(term, passage, start)

    @cached_property
    def _book_by_label(self) -> dict[str, Novel]:
        """Each book, by the label of its section."""
        labels = [section.label for section in self.sections]
        return dict(zip(labels, self._books, strict=True))

    def _compute_split(self) -> Split:
        """Read each book, and return a split with a section for each, and all their notices."""
        sections = []
        notices = []
        for book in map(copy, self._books):
            name = book.name
            characters = len(remove_whitespace(book.text))  # this also fills `book.notices`
            section = unheaded_section(0, "extra", name)
            sections.append(section._replace(title=name, characters=characters))
            notices += [
                book_notice._replace(chapters=(name,), book=name)
                for book_notice in book.notices
                if book_notice != UNCACHED_NOTICE
            ]
        return Split(sections=label_sections(sections), encodings=[], notices=notices)

    def _count(self) -> BookCounts:
        """Return the counts with a row for each book, which may come from the book's own cache."""
        is_large_job = len(self._books) >= MIN_BOOKS_FOR_WORKERS
        with worker_map(self._build, is_large_job=is_large_job) as map_items:
            counts_by_book = list(map_items(_count_copy, self._books))
        index = Index.from_books([counts.index for counts in counts_by_book])
        notices = [book_notice for counts in counts_by_book for book_notice in counts.notices]
        return BookCounts(index=index, cast=None, notices=notices, unquotable=[])


def _count_copy(book: Novel) -> BookCounts:
    """Return a book's counts. They are taken from a copy, so that its text is freed afterwards."""
    return copy(book).counts
