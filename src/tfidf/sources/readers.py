"""Choose the `Source` for a book's files, and define those for one text file and for strings."""

from collections.abc import Iterable
from pathlib import Path

from tfidf.chapters.section import Section, label_sections
from tfidf.chapters.split import split
from tfidf.chapters.warnings import reading_warnings
from tfidf.messages import HeadingError, TfidfError, _
from tfidf.settings import Settings
from tfidf.sources import Source, Split
from tfidf.sources.encoding import decode_book, normalise_text
from tfidf.sources.files import File
from tfidf.sources.folder import Folder, whole_file_section
from tfidf.sources.listing import FileName
from tfidf.text.script import remove_whitespace


def open_source(path: Path | None, files: list[File]) -> Source:
    """Return the source that reads these files: EPUBs, a folder, or else one text file.

    The path is None for standard input.
    """
    if all(file.is_epub for file in files):
        from tfidf.sources.epub import Epub

        return Epub(files)
    if path and path.is_dir():
        return Folder(path, files)
    return TextFile(files)


class TextFile(Source):
    """A book in one text file, or in a stream."""

    def read(self, settings: Settings) -> tuple[str, Split]:
        """Decode the file, and return its text, with the sections that its headings make."""
        (file,) = self.files
        text, encoding = decode_book(file, settings.encoding)
        _refuse_empty_or_lost_text(text, file.name)
        try:
            sections = split(text, settings.heading)
        except HeadingError as error:
            raise HeadingError(f"{file.name}: {error}") from None
        return text, Split(sections, [encoding], reading_warnings(text, sections))


def _refuse_empty_or_lost_text(text: str, file_name: str) -> None:
    """Raise TfidfError if the text is blank, or is all ASCII and mostly question marks."""
    if not text.strip():
        raise TfidfError(_("{name} is empty. Give a file that has text in it.", name=file_name))
    if text.isascii() and text.count("?") > len(remove_whitespace(text)) / 2:
        raise TfidfError(
            _(
                "The Chinese in {name} has become question marks, as it does in a PowerShell"
                " pipe. Give the book's path instead, and save answers with -o.",
                name=file_name,
            )
        )


class StringSource(Source):
    """A book in memory: one string, or one string for each chapter."""

    def __init__(self, text: str | Iterable[str]) -> None:
        """Keep the strings, normalised. Raise TfidfError if all are blank or one is no string."""
        super().__init__([])
        self._is_chapter_list = isinstance(text, Iterable) and not isinstance(text, str)
        given = list(text) if self._is_chapter_list else [text]
        parts = [part for part in given if isinstance(part, str)]
        if len(parts) < len(given) or not any(map(str.strip, parts)):
            raise TfidfError(_("Give the book's text as a string, or one for each chapter."))
        # Encoding and decoding turns each lone surrogate into a question mark.
        self._parts = [normalise_text(part.encode(errors="replace").decode()) for part in parts]
        self._text = "".join(self._parts)

    def read(self, settings: Settings) -> tuple[str, Split]:
        """Return the strings joined, with a chapter for each. One string is split as a file is."""
        if not self._is_chapter_list:
            sections = split(self._text, settings.heading)
        elif settings.heading is None:
            sections = self._one_chapter_per_string()
        else:
            raise TfidfError(_("A list of chapters is split already. Leave out heading."))
        return self._text, Split(sections, [], reading_warnings(self._text, sections))

    def _one_chapter_per_string(self) -> list[Section]:
        """Return labelled chapters, reading the strings as if they were files named 1, 2, 3..."""
        chapters = []
        offset = 0
        for number, part in enumerate(self._parts, 1):
            name = FileName(series="", number=number, title="")
            chapters.append(whole_file_section(name, part).shifted(offset))
            offset += len(part)
        return label_sections(chapters)
