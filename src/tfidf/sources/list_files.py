"""Find the files of the user's dictionaries, aliases, stop words and heading pattern."""

import re
from dataclasses import dataclass
from pathlib import Path

from tfidf.settings import Settings
from tfidf.sources.encoding import decode_list
from tfidf.sources.files import LIST_SUFFIXES, File, find_list_beside


@dataclass(frozen=True)
class ListFiles:
    """The files of the user's word lists. Within each kind, later files overrule earlier ones."""

    dictionaries: tuple[File, ...]
    aliases: tuple[File, ...]
    stopwords: tuple[File, ...]

    @classmethod
    def from_settings(cls, settings: Settings) -> "ListFiles":
        """Return the lists that the settings name. Raise TfidfError if one cannot be read."""
        return cls(
            dictionaries=tuple(File.open(Path(name)) for name in settings.dictionaries),
            aliases=tuple(File.open(Path(name)) for name in settings.aliases),
            stopwords=tuple(File.open(Path(name)) for name in settings.stopwords),
        )

    def with_lists_beside(self, book: Path, settings: Settings) -> "ListFiles":
        """Return these lists and those named after the book, such as 西游记.dict for 西游记.txt.

        The book's lists come first, so that the others can overrule them. With `raw`, none is
        added. The settings can also turn off the book's aliases or its stop words alone.
        """
        if settings.raw:
            return self
        dictionaries = _prepend_companion(book, ".dict", self.dictionaries)
        aliases = self.aliases
        if settings.default_aliases:
            aliases = _prepend_companion(book, ".aliases", aliases)
        stopwords = self.stopwords
        if settings.default_stopwords:
            stopwords = _prepend_companion(book, ".stopwords", stopwords)
        return ListFiles(dictionaries=dictionaries, aliases=aliases, stopwords=stopwords)

    @property
    def files(self) -> tuple[File, ...]:
        """The files of all three kinds."""
        return self.dictionaries + self.aliases + self.stopwords


def lists_beside(book: Path) -> list[Path]:
    """Return the paths of all the lists that are named after a book, its .heading file included."""
    return [path for suffix in LIST_SUFFIXES for path in find_list_beside(book, suffix)]


def read_heading_pattern(file: File) -> str | None:
    """Return one regex that matches what any line of a .heading file does, or None if it is blank.

    Quotes around a line are no part of its pattern.
    """
    lines = decode_list(file).text.split("\n")
    patterns = [_remove_quotes(line) for line in lines if line.strip()]
    if len(patterns) > 1:
        patterns = [_with_local_flags(pattern) for pattern in patterns]
    return "|".join(patterns) or None


def _with_local_flags(pattern: str) -> str:
    """Return (?i:part) for (?i)part. Flags for a whole regex are allowed only at its start."""
    return re.sub(r"^\(\?([aimsux]+)\)(.*)", r"(?\1:\2)", pattern)


def _prepend_companion(book: Path, suffix: str, files: tuple[File, ...]) -> tuple[File, ...]:
    """Return the book's own list with this suffix, if any, and then the files, without repeats."""
    companion_files = [File.open(path) for path in find_list_beside(book, suffix)]
    return tuple(dict.fromkeys([*companion_files, *files]))


def _remove_quotes(line: str) -> str:
    """Return what is inside a pair of ASCII quotes around a whole line, or else the line itself."""
    return re.sub(r"""^\s*(['"])(.+)\1\s*$""", r"\2", line)
