"""Find and read the user's dictionaries, aliases and stop words."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from tfidf import reading, terms
from tfidf.reading.decoding import Decoded, decode
from tfidf.reading.files import File, companions
from tfidf.settings import Settings


def decode_list(file: File) -> Decoded:
    return decode(file.read(), file.name, None, "Save it as UTF-8.")


@dataclass(frozen=True)
class WordLists:
    dictionaries: tuple[File, ...]
    aliases: tuple[File, ...]
    stopwords: tuple[File, ...]

    @classmethod
    def given(cls, settings: Settings) -> "WordLists":
        kinds = settings.dictionaries, settings.aliases, settings.stopwords
        return cls(*(tuple(File.open(Path(name)) for name in names) for names in kinds))

    def with_those_beside(self, book: Path, settings: Settings) -> "WordLists":
        """Files named after the book come first, so that these can overrule them."""
        if settings.raw:
            return self

        def after(suffix: str, files: tuple[File, ...]) -> tuple[File, ...]:
            return tuple(dict.fromkeys([*map(File.open, companions(book, suffix)), *files]))

        return WordLists(
            after(".dict", self.dictionaries),
            after(".aliases", self.aliases),
            after(".stopwords", self.stopwords) if settings.default_stopwords else self.stopwords,
        )

    @property
    def files(self) -> tuple[File, ...]:
        return self.dictionaries + self.aliases + self.stopwords

    def lexicon(self) -> "terms.lexicon.Lexicon":
        lexicon = terms.lexicon.Lexicon()
        for add, files in (
            (lexicon.add_dictionary, self.dictionaries),
            (lexicon.add_aliases, self.aliases),
            (lexicon.add_stopwords, self.stopwords),
        ):
            for file in files:
                add(terms.lexicon.WordList(file.name, decode_list(file).text))
        return lexicon

    def misread(self, texts: list[str]) -> Iterator[str]:
        """A word or two of GBK can pass for Big5, and the reverse. Then none is in the book."""
        for file in self.files:
            text, encoding = decode_list(file)
            if encoding.startswith("utf"):
                continue
            book = reading.script.fold("".join(texts))
            listed = terms.lexicon.words_of(terms.lexicon.WordList(file.name, text))
            words = [word for word in listed if not word.isascii()]
            if words and not any(word in book for word in words[:100]):
                yield (
                    f"No word of {file.name} is in a book it is used for, when read as {encoding}."
                    " If that is the wrong encoding, save it as UTF-8."
                )
