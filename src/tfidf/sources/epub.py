"""Open an EPUB's archive, and read its spine and its contents."""

import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from itertools import accumulate, pairwise
from typing import NamedTuple

from tfidf.chapters.entries import TocLink, chapter_number
from tfidf.chapters.split import cut_sections, headings_for, label_book
from tfidf.chapters.toc import toc_headings
from tfidf.chapters.warnings import reading_warnings
from tfidf.messages import TfidfError, _, notice
from tfidf.settings import Settings
from tfidf.sources import Source, Split
from tfidf.sources.encoding import advice_on, decoded, detect, refuse_garbled
from tfidf.sources.files import File, check_size
from tfidf.sources.html import Element, Flattened, hidden_classes, member_key, parse, resolve

# Open an EPUB's archive, and read its spine and its contents.

_MARKUP = re.compile(rb"<(?:html|body|\?xml)|</div>|</p>\s*(?:<|$)", re.I)


class Link(NamedTuple):
    """A line of the contents."""

    label: str
    target: str  # a page's name, perhaps with #anchor
    depth: int

    @property
    def page(self) -> str:
        return self.target.partition("#")[0]


class Package:
    """What is read of an archive. Pictures and fonts are not, and so count towards no limit."""

    def __init__(self, file: File) -> None:
        self._name, self._size = file.name, 0
        try:
            with file.opened() as stream, zipfile.ZipFile(stream) as self._archive:
                self._members = {member_key(_member_name(m)): m for m in self._archive.infolist()}
                self._read_package()
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
            raise self._damaged() from None

    def _read_package(self) -> None:
        roots = self._markup("meta-inf/container.xml").find("rootfile")
        names = [member_key(root.get("full-path")) for root in roots]
        names += (name for name in self._members if name.endswith(".opf"))
        base = next((name for name in names if name in self._members), "")
        package = self._markup(base)
        self.title = " ".join(next((title.text for title in package.find("title")), "").split())
        items = {resolve(base, item.get("href")): item for item in package.find("item")}
        by_id = {item.get("id"): name for name, item in items.items()}
        refs = {
            by_id[id]: ref for ref in package.find("itemref") if (id := ref.get("idref")) in by_id
        }
        spine = {name: self._bytes(name) for name in refs if _is_page(items[name])}
        self.pages = {name: data for name, data in spine.items() if _is_markup(data)}
        if sum(map(len, self.pages.values())) < sum(map(len, spine.values())) / 2:
            raise TfidfError(
                _("{name} is locked with DRM, so its text cannot be read.", name=self._name)
            )
        if not refs or (spine and not self.pages):
            raise self._damaged()
        self.missing = [items[name].get("href") for name in spine if name not in self.pages]
        asides = {name for name in self.pages if refs[name].get("linear") == "no"}
        self.asides = asides if len(asides) < len(self.pages) / 2 else set()  # or it is a slip
        self.contents = max(self._tables(items), key=len, default=[])
        sheets = (name for name in items if name.endswith(".css"))
        self.style_sheets = [self._bytes(name).decode("latin-1") for name in sheets]

    def _tables(self, items: dict[str, Element]) -> Iterator[list[Link]]:
        """The tables of contents of EPUB 2 and EPUB 3."""
        for name, item in items.items():
            if name.endswith(".ncx"):
                yield list(_links(self._markup(name), name, "navpoint"))
            elif "nav" in item.get("properties").split():
                for nav in self._markup(name).find("nav"):
                    if nav.get("epub:type") in ("toc", ""):
                        yield list(_links(nav, name, "li"))

    def _bytes(self, name: str) -> bytes:
        """A member that is missing is empty."""
        if not (member := self._members.get(name)):
            return b""
        self._size += member.file_size
        check_size(self._size, self._name)
        return self._archive.read(member)

    def _markup(self, name: str) -> Element:
        data = self._bytes(name)
        return parse(decoded(data, encoding_of([data])))

    def _damaged(self) -> TfidfError:
        return TfidfError(_("{name} is a damaged EPUB. Download it again.", name=self._name))


def encoding_of(members: Iterable[bytes]) -> str:
    """It is detected from the words alone, since a declaration is often stale."""
    data = b"".join(members)
    wide = b"\0" in data[:100]  # as UTF-16 is, whose tags cannot be told by their bytes
    return detect(data if wide else re.sub(rb"<[ -=?-~\s]*>", b"\n", data)) or "utf-8"


def _is_page(item: Element) -> bool:
    """The spine may name pictures too, and the contents."""
    return "image" not in item.get("media-type") and "nav" not in item.get("properties").split()


def _is_markup(data: bytes) -> bool:
    """A locked page is not."""
    return bool(_MARKUP.search(data.replace(b"\0", b"")))


def _member_name(member: zipfile.ZipInfo) -> str:
    """An EPUB's names are UTF-8, whether or not the archive says so."""
    said = member.flag_bits & 0x800
    return (
        member.filename if said else member.orig_filename.encode("cp437").decode("utf-8", "replace")
    )


def _links(parent: Element, base: str, tag: str, depth: int = 0) -> Iterator[Link]:
    for child in (child for child in parent.children if isinstance(child, Element)):
        if child.tag == tag:
            label = next(child.find("text" if tag == "navpoint" else "a"), child)
            link = next(child.find("content"), label)
            words = " ".join(label.text.split())
            if words and (target := link.get("src") or link.get("href")):
                yield Link(words, resolve(base, target), depth)
        yield from _links(child, base, tag, depth + (child.tag == tag))


# An EPUB as a source: its pages as one text, divided by its contents.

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
            sections = cut_sections(
                text, partial(toc_headings, contents=list(self._contents(flat)))
            )
        else:
            sections = cut_sections(text, headings_for(heading), find_copies=False)
        sections = label_book(text, sections, heading)
        notices = reading_warnings(text, sections)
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

    def _contents(self, flat: Flattened) -> Iterator[TocLink]:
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
                yield TocLink(starts[line], starts[ends[link.page]], link.label, link.depth)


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
