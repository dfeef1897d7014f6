"""Find the files of the user's dictionaries, aliases, stop words and heading pattern."""

import re
from dataclasses import dataclass
from pathlib import Path

from tfidf.settings import Settings
from tfidf.sources.encoding import decode_list
from tfidf.sources.files import LIST_SUFFIXES, File, companions


@dataclass(frozen=True)
class ListFiles:
    dictionaries: tuple[File, ...]
    aliases: tuple[File, ...]
    stopwords: tuple[File, ...]

    @classmethod
    def given(cls, settings: Settings) -> "ListFiles":
        kinds = settings.dictionaries, settings.aliases, settings.stopwords
        return cls(*(tuple(File.open(Path(name)) for name in names) for names in kinds))

    def with_those_beside(self, book: Path, settings: Settings) -> "ListFiles":
        """Files named after the book come first, so that these can overrule them."""
        if settings.raw:
            return self

        def after(suffix: str, files: tuple[File, ...]) -> tuple[File, ...]:
            return tuple(dict.fromkeys([*map(File.open, companions(book, suffix)), *files]))

        return ListFiles(
            after(".dict", self.dictionaries),
            after(".aliases", self.aliases) if settings.default_aliases else self.aliases,
            after(".stopwords", self.stopwords) if settings.default_stopwords else self.stopwords,
        )

    @property
    def files(self) -> tuple[File, ...]:
        return self.dictionaries + self.aliases + self.stopwords


def read_heading(file: File) -> str | None:
    """A pattern that matches wherever a line of the file does, less any quotes around that."""
    lines = filter(str.strip, decode_list(file).text.split("\n"))
    return "|".join(re.sub(r"""^\s*(['"])(.+)\1\s*$""", r"\2", line) for line in lines) or None


def lists_beside(book: Path) -> list[Path]:
    return [path for kind in LIST_SUFFIXES for path in companions(book, kind)]
