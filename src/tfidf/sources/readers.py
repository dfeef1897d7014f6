"""Choose the `Source` for a book's files, and define those for one text file and for strings.

A cached run imports this module only if it needs the book's text.
"""

from collections.abc import Iterable
from pathlib import Path

from tfidf.chapters.section import Section, label_sections
from tfidf.chapters.split import split
from tfidf.chapters.warnings import reading_warnings
from tfidf.messages import HeadingError, TfidfError, _
from tfidf.settings import Settings
from tfidf.sources import Source, Split
from tfidf.sources.encoding import decode_and_normalise, decode_book, normalise_text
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

    _decoded_text = ""  # kept by `split`, since the text is counted next

    def split(self, settings: Settings) -> Split:
        """Decode the file, and return its sections as its headings divide it."""
        (file,) = self.files
        text, encoding = decode_book(file, settings.encoding)
        self._decoded_text = text
        _refuse_empty_or_lost_text(text, file.name)
        try:
            sections = split(text, settings.heading)
        except HeadingError as error:
            raise HeadingError(f"{file.name}: {error}") from None
        return Split(sections, [encoding], reading_warnings(text, sections))

    def text(self, split: Split) -> str:
        """Return the file's text. If it is not decoded yet, use the encoding in the split."""
        return self._decoded_text or decode_and_normalise(self.files[0].read(), split.encodings[0])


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

    def split(self, settings: Settings) -> Split:
        """Return a chapter for each string of a list, or one string as its headings divide it."""
        if not self._is_chapter_list:
            sections = split(self._text, settings.heading)
        elif settings.heading is None:
            sections = self._one_chapter_per_string()
        else:
            raise TfidfError(_("A list of chapters is split already. Leave out heading."))
        return Split(sections, [], reading_warnings(self._text, sections))

    def text(self, split: Split) -> str:
        """Return the strings joined, with nothing between them."""
        return self._text

    def _one_chapter_per_string(self) -> list[Section]:
        """Return labelled chapters, reading the strings as if they were files named 1, 2, 3..."""
        chapters = []
        offset = 0
        for number, part in enumerate(self._parts, 1):
            name = FileName(series="", number=number, title="")
            chapters.append(whole_file_section(name, part).shifted(offset))
            offset += len(part)
        return label_sections(chapters)
