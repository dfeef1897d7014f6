"""Turn what a caller selects into sections, and into rows of the index."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from tfidf.chapters.section import Section
from tfidf.chapters.selection import select
from tfidf.errors import TfidfError
from tfidf.messages import _

Selection = str | int | Iterable[str | int] | None


class Selector:
    def __init__(self, sections: list[Section]) -> None:
        self._sections = sections
        self._documents = [section for section in sections if section.counted]
        self.labels = [section.label for section in self._documents]
        self._document_of = {label: document for document, label in enumerate(self.labels)}
        self._latest: dict[str, list[Section]] = {}  # one question asks for it many times

    def sections(self, chapter: Selection) -> list[Section]:
        """Those that are selected. Matter is among them only if it is named."""
        if (text := as_text(chapter)) in self._document_of:
            return [self._documents[self._document_of[text]]]
        if text not in self._latest:
            self._latest = {text: select(self._sections, text)}
        return self._latest[text]

    def counted(self, chapter: Selection) -> list[Section]:
        """The selected chapters and extras. Matter is refused."""
        sections = self._documents if chapter is None else self.sections(chapter)
        if matter := next((section for section in sections if not section.counted), None):
            raise TfidfError(
                _(
                    "{label} is not part of the story, so it is not counted."
                    " To read it: tfidf chapters BOOK --chapter {label} --text",
                    label=matter.label,
                )
            )
        return sections

    def documents(self, chapter: Selection) -> list[int]:
        """The selection as rows of the index."""
        return [self._document_of[section.label] for section in self.counted(chapter)]

    def gaps(self, documents: list[int]) -> Iterator[int]:
        """The positions in these rows that come after a chapter which they leave out."""
        for at, (before, after) in enumerate(pairwise(documents), 1):
            if any(section.kind == "chapter" for section in self._documents[before + 1 : after]):
                yield at


def as_text(chapter: Selection) -> str:
    """The selection as it would be typed."""
    if chapter is None:
        return "all"
    if isinstance(chapter, str):
        return chapter
    if isinstance(chapter, Iterable):
        return ",".join(map(as_text, chapter))
    if chapter < 0:  # as text, -3 is the range up to 3
        raise TfidfError(_("There is no chapter {item}.", item=chapter))
    return str(chapter)
