"""Where a book comes from. A source reads its files, and gives its text and its sections."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from tfidf.chapters.section import Section
from tfidf.messages import Notice
from tfidf.settings import Settings
from tfidf.sources.files import File

# What every source of a book gives.


class Split(NamedTuple):
    """What is learnt from reading a source once. It holds no text, and is cached."""

    sections: list[Section]
    encodings: list[str]  # of each file
    notices: list[Notice]
    title: str = ""  # that the book gives itself


class Source(ABC):
    def __init__(self, files: list[File]) -> None:
        self.files = files

    @abstractmethod
    def split(self, settings: Settings) -> Split: ...

    @abstractmethod
    def text(self, split: Split) -> str:
        """The whole book as one string, into which the offsets of its sections point."""
