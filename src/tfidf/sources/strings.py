"""A book in memory: one string, or one for each chapter."""

from collections.abc import Iterable

from tfidf.chapters.section import label_sections
from tfidf.chapters.split import split
from tfidf.chapters.warnings import find_notices
from tfidf.messages import TfidfError, _
from tfidf.settings import Settings
from tfidf.sources.decoding import normalised
from tfidf.sources.file_names import FileName
from tfidf.sources.folder import one_section
from tfidf.sources.source import Source, Split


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
        return Split(sections, [], find_notices(self._text, sections))

    def text(self, split: Split) -> str:
        return self._text
