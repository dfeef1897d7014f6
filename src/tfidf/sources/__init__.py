"""Read a book from a text file, a stream, a folder, an EPUB or strings, behind one interface.

To add a kind of input, write a subclass of `Source` and choose it in `readers.open_source`.
Then make `rereading.reread_text` give the same text, for a run that has the split in its cache.
"""

from abc import ABC, abstractmethod
from collections.abc import Set
from typing import NamedTuple

from tfidf.chapters.section import Section
from tfidf.messages import Notice
from tfidf.settings import Settings
from tfidf.sources.files import File
from tfidf.text.layout import Layout


class PageMap(NamedTuple):
    """Where the text of an EPUB's page is in the page's markup. `page_maps` makes and uses it."""

    name: str
    encoding: str
    spans: bytes  # an array of offsets: the start and the end of each piece of the text
    added_characters: str  # those that the text has and the markup lacks, each once


class Split(NamedTuple):
    """A book's sections, and what else reading it showed. This is cached, and has no story text."""

    sections: list[Section]
    encodings: list[str]  # one for each text file, so that a cached run need not detect them
    notices: list[Notice]
    title: str = ""  # the title that the book gives itself, as an EPUB does
    is_listed: bool = False  # whether the sections are those of an EPUB's own table of contents
    page_maps: tuple[list[PageMap], ...] = ()  # for each EPUB, those of its pages in reading order
    # These two say how to restore the text. They are found from it, after a `Source` has read it.
    layout: Layout = Layout()
    lost_dots: Set[tuple[str, str]] = frozenset()  # as `terms.lost_dots` finds them

    @property
    def documents(self) -> list[Section]:
        """The sections that are counted, in the order of the index's rows."""
        return [section for section in self.sections if section.is_counted]

    def layout_for(self, settings: Settings) -> Layout:
        """Return the layout to restore. A text that is segmented already keeps its own."""
        return Layout() if settings.is_presegmented else self.layout


class Source(ABC):
    """The input of one book, which gives the book's text and its sections."""

    def __init__(self, files: list[File]) -> None:
        self.files = files

    @abstractmethod
    def read(self, settings: Settings) -> tuple[str, Split]:
        """Return the book as one string, and its sections, whose offsets point into that string.

        Raise TfidfError if the book is unusable.
        """
