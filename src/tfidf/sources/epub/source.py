"""An EPUB as a source: its pages as one text, divided by its contents."""

from collections.abc import Iterator
from functools import cached_property, partial
from itertools import accumulate, pairwise

from tfidf.chapters.entries import Listed, chapter_number
from tfidf.chapters.split import cut, headings_for, labelled
from tfidf.chapters.toc import listed_headings
from tfidf.chapters.warnings import find_notices
from tfidf.messages import TfidfError, _, notice
from tfidf.settings import Settings
from tfidf.sources.decoding import advice_on, decoded, refuse_garbled
from tfidf.sources.epub.markup import parse
from tfidf.sources.epub.package import Link, Package, encoding_of
from tfidf.sources.epub.pages import Flattened, hidden_classes
from tfidf.sources.source import Source, Split

LEAST_PER_PICTURE = 20  # characters: a comic has only captions and credits
FEW_PICTURES = 3  # a cover and a plate or two


class Epub(Source):
    _flat: Flattened | None = None  # kept from the split, since counting comes next

    def split(self, settings: Settings) -> Split:
        package, name = self._package, self.files[0].name
        encoding = settings.encoding or encoding_of(package.pages.values())
        flat = self._flattened(encoding)
        text = flat.text
        if len(text) <= LEAST_PER_PICTURE * max(flat.pictures - FEW_PICTURES, 0):
            raise TfidfError(_("{name} has no text. Its pages may be pictures.", name=name))
        refuse_garbled(text, name, encoding, advice_on(settings.encoding))
        if (heading := settings.heading) is None:
            sections = cut(text, partial(listed_headings, contents=list(self._contents(flat))))
        else:
            sections = cut(text, headings_for(heading), find_copies=False)
        sections = labelled(text, sections, heading)
        notices = find_notices(text, sections)
        if missing := package.missing:
            notices.append(
                notice(
                    "Some pages are missing from the EPUB or cannot be read: {size},"
                    " the first being {page}.",
                    size=len(missing),
                    page=missing[0],
                )
            )
        return Split(sections, [encoding], notices, package.title)

    def text(self, split: Split) -> str:
        return self._flattened(split.encodings[0]).text

    @cached_property
    def _package(self) -> Package:
        return Package(self.files[0])

    def _flattened(self, encoding: str) -> Flattened:
        if self._flat is None:
            package = self._package
            flat = Flattened(hidden_classes(package.style_sheets))
            for name in _in_order(list(package.pages), package.contents):
                flat.add(name, parse(decoded(package.pages[name], encoding)))
            self._flat = flat
        return self._flat

    def _contents(self, flat: Flattened) -> Iterator[Listed]:
        """Where each entry leads, and each unlisted page of links or outside the reading order."""
        package, starts = self._package, [0, *accumulate(len(line) + 1 for line in flat.lines)]
        pages = [name for name in flat.anchors if name in package.pages]
        ends = dict(
            zip(pages, [*map(flat.anchors.__getitem__, pages[1:]), len(flat.lines)], strict=True)
        )
        unlisted = (package.asides | flat.link_pages) - {link.page for link in package.contents}
        asides = [page for page in pages if page in unlisted and flat.anchors[page] != ends[page]]
        for link in package.contents + [Link("", page, 0) for page in asides]:
            if link.page in ends:
                line = flat.anchors.get(link.target, flat.anchors[link.page])
                yield Listed(starts[line], starts[ends[link.page]], link.label, link.depth)


def _in_order(spine: list[str], contents: list[Link]) -> list[str]:
    """The spine's order, unless the chapters' numbers show that of the contents to be right.

    Some downloaders write the spine as pages arrive. One not listed stays behind the one before it.
    """
    rank = {link.page: n for n, link in enumerate(contents)}
    ranks = accumulate(spine, lambda last, name: rank.get(name, last), initial=-1)
    listed = sorted(spine, key=dict(zip(spine, list(ranks)[1:], strict=True)).__getitem__)
    if listed == spine:
        return spine
    places, number = {}, None  # of each page: its chapter's number, and its rank in the chapter
    for link in contents:
        number = chapter_number(link.label) or (number if link.depth else None)
        if number:
            places[link.page] = number, rank[link.page]

    def setbacks(pages: list[str]) -> int:
        return sum(a > b for a, b in pairwise(places[page] for page in pages if page in places))

    return min(spine, listed, key=setbacks)
