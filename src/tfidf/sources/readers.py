"""Choose the source that reads a book's files. A cached run never imports this."""

import re
from collections.abc import Iterable
from pathlib import Path

from tfidf.chapters.section import label_sections
from tfidf.chapters.split import split
from tfidf.chapters.warnings import reading_warnings
from tfidf.messages import HeadingError, TfidfError, _
from tfidf.settings import Settings
from tfidf.sources import Source, Split
from tfidf.sources.encoding import decode_book, normalised, to_text
from tfidf.sources.files import File
from tfidf.sources.folder import Folder, one_section
from tfidf.sources.listing import FileName
from tfidf.text.script import remove_whitespace

# Choose the source that reads a book's files. A cached run never imports this.


def open_source(path: Path | None, files: list[File]) -> Source:
    """An EPUB is known by its content, so that a stream or a renamed file is known too."""
    if path and path.is_dir():
        return Folder(path, files)
    if files[0].zipped and re.search(rb"META-INF/container\.xml|epub\+zip", files[0].read()):
        from tfidf.sources.epub import Epub

        return Epub(files)
    return TextFile(files)


# A book in one text file, or in a stream.


class TextFile(Source):
    _decoded = ""  # kept from the split, since counting comes next

    def split(self, settings: Settings) -> Split:
        (file,) = self.files
        self._decoded, encoding = decode_book(file, settings.encoding)
        text = self._decoded
        if not text.strip():
            raise TfidfError(_("{name} is empty. Give a file that has text in it.", name=file.name))
        if text.isascii() and 2 * text.count("?") > len(remove_whitespace(text)):
            raise TfidfError(
                _(
                    "The Chinese in {name} has become question marks, as it does in a PowerShell"
                    " pipe. Give the book's path instead, and save answers with -o.",
                    name=file.name,
                )
            )
        try:
            sections = split(text, settings.heading)
        except HeadingError as error:
            raise HeadingError(f"{file.name}: {error}") from None
        return Split(sections, [encoding], reading_warnings(text, sections))

    def text(self, split: Split) -> str:
        return self._decoded or to_text(self.files[0].read(), split.encodings[0])


# A book in memory: one string, or one for each chapter.


class Strings(Source):
    def __init__(self, text: str | Iterable[str]) -> None:
        super().__init__([])
        self._divided = not isinstance(text, str)
        parts = [*text] if isinstance(text, Iterable) and not isinstance(text, str) else [text]
        if not all(isinstance(part, str) for part in parts) or not any(map(str.strip, parts)):
            raise TfidfError(_("Give the book's text as a string, or one for each chapter."))
        self._parts = [normalised(part.encode(errors="replace").decode()) for part in parts]
        self._text = "".join(self._parts)

    def split(self, settings: Settings) -> Split:
        if not self._divided:
            sections = split(self._text, settings.heading)
        elif settings.heading is not None:
            raise TfidfError(_("A list of chapters is split already. Leave out heading."))
        else:
            sections = []
            for number, part in enumerate(self._parts, 1):
                chapter = one_section(FileName("", number, ""), part)
                sections.append(chapter.moved(sections[-1].end if sections else 0))
            sections = label_sections(sections)
        return Split(sections, [], reading_warnings(self._text, sections))

    def text(self, split: Split) -> str:
        return self._text
