"""A book in one text file, or in a stream."""

from tfidf.chapters.split import split
from tfidf.chapters.warnings import find_notices
from tfidf.messages import HeadingError, TfidfError, _
from tfidf.settings import Settings
from tfidf.sources.decoding import decode_book, to_text
from tfidf.sources.source import Source, Split
from tfidf.text.script import squeeze


class TextFile(Source):
    _decoded = ""  # kept from the split, since counting comes next

    def split(self, settings: Settings) -> Split:
        (file,) = self.files
        self._decoded, encoding = decode_book(file, settings.encoding)
        text = self._decoded
        if not text.strip():
            raise TfidfError(_("{name} is empty. Give a file that has text in it.", name=file.name))
        if text.isascii() and 2 * text.count("?") > len(squeeze(text)):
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
        return Split(sections, [encoding], find_notices(text, sections))

    def text(self, split: Split) -> str:
        return self._decoded or to_text(self.files[0].read(), split.encodings[0])
