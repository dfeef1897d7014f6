"""Read a book from an EPUB: its pages as one text, divided by its table of contents.

An EPUB is a ZIP archive, whose files are called members. Its package document (.opf) has a
manifest, which lists the members, and a spine, which gives the order of the pages. The table of
contents (toc) is another member. Members are named here as `html.member_key` names them.
"""

import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from itertools import accumulate, pairwise
from typing import NamedTuple

from tfidf.chapters.entries import TocLink, chapter_number
from tfidf.chapters.split import cut_sections, heading_finder_for, label_book
from tfidf.chapters.toc import sections_from_toc
from tfidf.chapters.warnings import reading_warnings
from tfidf.messages import Notice, TfidfError, _, notice
from tfidf.settings import Settings
from tfidf.sources import Source, Split
from tfidf.sources.encoding import decode_bytes, detect_encoding, encoding_advice, refuse_garbled
from tfidf.sources.files import File, check_size
from tfidf.sources.html import (
    Element,
    TextExtractor,
    hidden_classes,
    member_key,
    parse_markup,
    resolve_link,
)

# In characters for each picture. A book with no more is a comic, with only captions and credits.
MAX_COMIC_TEXT_PER_PICTURE = 20
# The pictures that are left out of that count: a cover, and an illustration or two.
MAX_UNCOUNTED_PICTURES = 3

# The bit of a ZIP member's flags that says that its name is in UTF-8.
_ZIP_UTF8_FLAG = 0x800
# A tag that a readable page has: <html, <body, <?xml, </div>, or </p> before a tag or the end.
_SIGN_OF_MARKUP = re.compile(rb"<(?:html|body|\?xml)|</div>|</p>\s*(?:<|$)", re.I)
# A tag that is all in ASCII.
_ASCII_TAG = re.compile(rb"<[ -=?-~\s]*>")


class EpubLink(NamedTuple):
    """An entry of the table of contents, as the EPUB gives it."""

    label: str
    target: str  # a page's name, perhaps followed by #anchor
    depth: int  # 0 for an entry that is under no other

    @property
    def page(self) -> str:
        """The name of the page that the entry leads to."""
        return self.target.partition("#")[0]


class Package(NamedTuple):
    """What is read from an EPUB's archive."""

    title: str
    pages: dict[str, bytes]  # the readable pages by name, in the order of the spine
    missing_pages: list[str]  # those that are absent or unreadable, as the manifest spells them
    nonlinear_pages: set[str]  # those that the spine puts outside the reading order
    toc: list[EpubLink]
    style_sheets: list[str]


class Epub(Source):
    """A book in an EPUB file. Its text has a line for each paragraph."""

    _extractor: TextExtractor | None = None  # kept by `split`, since the text is counted next

    def split(self, settings: Settings) -> Split:
        """Return the book's sections, with its own title.

        1. Read the archive, and detect one encoding for all its pages unless one is given.
        2. Extract the text of the pages, in reading order.
        3. Refuse a book that is all pictures, or mostly garbled.
        4. Divide the text by the table of contents, or by the user's pattern if there is one.
        5. Label the sections, and add a notice if pages are missing.
        """
        package = self._package
        file_name = self.files[0].name
        encoding = settings.encoding or _detect_markup_encoding(package.pages.values())
        extractor = self._extract_text(encoding)
        text = extractor.text

        counted_pictures = max(extractor.picture_count - MAX_UNCOUNTED_PICTURES, 0)
        if len(text) <= MAX_COMIC_TEXT_PER_PICTURE * counted_pictures:
            raise TfidfError(_("{name} has no text. Its pages may be pictures.", name=file_name))
        refuse_garbled(text, file_name, encoding, encoding_advice(settings.encoding))

        if settings.heading is None:
            toc_links = list(_locate_toc_links(package, extractor))
            sections = cut_sections(text, partial(sections_from_toc, contents=toc_links))
        else:
            sections = cut_sections(text, heading_finder_for(settings.heading), find_copies=False)
        sections = label_book(text, sections, settings.heading)

        notices = reading_warnings(text, sections)
        if package.missing_pages:
            notices.append(_missing_pages_notice(package.missing_pages))
        return Split(sections, [encoding], notices, package.title)

    def text(self, split: Split) -> str:
        """Return the text of the pages. If it is not extracted yet, use the split's encoding."""
        return self._extract_text(split.encodings[0]).text

    @cached_property
    def _package(self) -> Package:
        """The pages, the table of contents and the rest of what is read from the archive."""
        return _read_package(self.files[0])

    def _extract_text(self, encoding: str) -> TextExtractor:
        """Return an extractor that has read every page. Only the first call does the work."""
        if self._extractor is None:
            package = self._package
            extractor = TextExtractor(hidden_classes(package.style_sheets))
            for name in _reading_order(list(package.pages), package.toc):
                page = parse_markup(decode_bytes(package.pages[name], encoding))
                extractor.add_page(name, page)
            self._extractor = extractor
        return self._extractor


def _read_package(file: File) -> Package:
    """Return what an EPUB holds. Raise TfidfError if it is damaged, locked or too large."""
    try:
        with file.open_content() as stream, zipfile.ZipFile(stream) as archive:
            return _PackageReader(archive, file.name).read()
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise _damaged_epub_error(file.name) from None


class _PackageReader:
    """Reads a `Package` from an open archive, and keeps what it unpacks within the size limit.

    Pictures and fonts are not unpacked, and so do not count towards the limit.
    """

    def __init__(self, archive: zipfile.ZipFile, file_name: str) -> None:
        self._archive = archive
        self._file_name = file_name
        self._members = {member_key(_member_name(member)): member for member in archive.infolist()}
        self._unpacked_bytes = 0

    def read(self) -> Package:
        """Return the package. If the EPUB has several tables of contents, take the longest."""
        document_name = self._find_package_document()
        document = self._parse_member(document_name)
        # The <item> of each member, by the member's name.
        manifest = {
            resolve_link(document_name, item.get("href")): item
            for item in document.find_all("item")
        }
        spine = _read_spine(document, manifest)
        if not spine:
            raise _damaged_epub_error(self._file_name)
        page_names = [name for name in spine if _is_text_page(manifest[name])]
        pages = self._read_pages(page_names)
        toc = max(self._read_tocs(manifest), key=len, default=[])
        style_sheets = [
            self._read_member(name).decode("latin-1") for name in manifest if name.endswith(".css")
        ]
        title = next(document.find_all("title"), None)
        return Package(
            title=" ".join(title.text.split()) if title else "",
            pages=pages,
            missing_pages=[manifest[name].get("href") for name in page_names if name not in pages],
            nonlinear_pages=_nonlinear_pages(list(pages), spine),
            toc=toc,
            style_sheets=style_sheets,
        )

    def _find_package_document(self) -> str:
        """Return the name of the package document, or "" if the archive has none.

        It is the one that META-INF/container.xml names, or else the first .opf member.
        """
        container = self._parse_member("meta-inf/container.xml")
        names = [member_key(root.get("full-path")) for root in container.find_all("rootfile")]
        names += [name for name in self._members if name.endswith(".opf")]
        return next((name for name in names if name in self._members), "")

    def _read_pages(self, names: list[str]) -> dict[str, bytes]:
        """Return the bytes of those of the pages that are readable, by name.

        Raise TfidfError if most of the bytes are unreadable, which means DRM, or if every page is.
        """
        all_pages = {name: self._read_member(name) for name in names}
        readable_pages = {name: data for name, data in all_pages.items() if _is_markup(data)}
        total_bytes = sum(map(len, all_pages.values()))
        readable_bytes = sum(map(len, readable_pages.values()))
        if readable_bytes < total_bytes / 2:
            raise TfidfError(
                _("{name} is locked with DRM, so its text cannot be read.", name=self._file_name)
            )
        if all_pages and not readable_pages:
            raise _damaged_epub_error(self._file_name)
        return readable_pages

    def _read_tocs(self, manifest: dict[str, Element]) -> Iterator[list[EpubLink]]:
        """Yield each table of contents: the .ncx file of EPUB 2, and the <nav> of EPUB 3."""
        for name, item in manifest.items():
            if name.endswith(".ncx"):
                yield list(_read_toc_entries(self._parse_member(name), name, "navpoint"))
            elif _is_navigation_page(item):
                for nav in self._parse_member(name).find_all("nav"):
                    if nav.get("epub:type") in ("toc", ""):
                        yield list(_read_toc_entries(nav, name, "li"))

    def _parse_member(self, name: str) -> Element:
        """Return the tree of an XML or HTML member, read in its own detected encoding."""
        data = self._read_member(name)
        return parse_markup(decode_bytes(data, _detect_markup_encoding([data])))

    def _read_member(self, name: str) -> bytes:
        """Return a member's bytes, which are empty if it is missing.

        Raise TfidfError if this would take the total that is unpacked over the size limit.
        """
        member = self._members.get(name)
        if member is None:
            return b""
        self._unpacked_bytes += member.file_size
        check_size(self._unpacked_bytes, self._file_name)
        return self._archive.read(member)


def _member_name(member: zipfile.ZipInfo) -> str:
    """Return a member's name read as UTF-8, which it is in an EPUB whatever the archive says."""
    if member.flag_bits & _ZIP_UTF8_FLAG:
        return member.filename
    # Without that flag, `zipfile` has decoded the name as cp437.
    return member.orig_filename.encode("cp437").decode("utf-8", "replace")


def _detect_markup_encoding(members: Iterable[bytes]) -> str:
    """Return one encoding for the bytes of these members, or "utf-8" if none is detected.

    It is detected from the text between the tags, since a declared encoding is often out of date.
    """
    data = b"".join(members)
    is_utf16 = b"\0" in data[:100]
    if not is_utf16:  # the tags of UTF-16 cannot be found by their bytes
        data = _ASCII_TAG.sub(b"\n", data)
    return detect_encoding(data) or "utf-8"


def _read_spine(document: Element, manifest: dict[str, Element]) -> dict[str, Element]:
    """Return the spine's <itemref> elements in order, by the name of the member of each.

    One that refers to nothing in the manifest is left out.
    """
    name_by_id = {item.get("id"): name for name, item in manifest.items()}
    return {
        name_by_id[itemref.get("idref")]: itemref
        for itemref in document.find_all("itemref")
        if itemref.get("idref") in name_by_id
    }


def _is_text_page(item: Element) -> bool:
    """Return whether an <item> in the spine is neither a picture nor the table of contents."""
    return "image" not in item.get("media-type") and not _is_navigation_page(item)


def _is_navigation_page(item: Element) -> bool:
    """Return whether a manifest's <item> is the page that has the table of contents of EPUB 3."""
    return "nav" in item.get("properties").split()


def _is_markup(data: bytes) -> bool:
    """Return whether the bytes have HTML or XML tags. An empty or encrypted page has none."""
    return bool(_SIGN_OF_MARKUP.search(data.replace(b"\0", b"")))  # UTF-16 has NULs in its tags


def _nonlinear_pages(pages: list[str], spine: dict[str, Element]) -> set[str]:
    """Return the pages that the spine marks with linear="no", as outside the reading order.

    If half of the pages or more are marked, the marks are a mistake, and the result is empty.
    """
    marked = {name for name in pages if spine[name].get("linear") == "no"}
    return marked if len(marked) < len(pages) / 2 else set()


def _read_toc_entries(
    parent: Element, toc_name: str, entry_tag: str, depth: int = 0
) -> Iterator[EpubLink]:
    """Yield, in order, the entries below an element that have both a label and a target.

    `toc_name` is the member that holds them. An entry of EPUB 2 is a <navPoint>, with its label in
    <text> and its target in <content src>. One of EPUB 3 is an <li>, with both in <a href>.
    """
    label_tag = "text" if entry_tag == "navpoint" else "a"
    for child in parent.children:
        if not isinstance(child, Element):
            continue
        if child.tag != entry_tag:
            yield from _read_toc_entries(child, toc_name, entry_tag, depth)
            continue
        label_element = next(child.find_all(label_tag), child)
        link_element = next(child.find_all("content"), label_element)
        label = " ".join(label_element.text.split())
        target = link_element.get("src") or link_element.get("href")
        if label and target:
            yield EpubLink(label=label, target=resolve_link(toc_name, target), depth=depth)
        yield from _read_toc_entries(child, toc_name, entry_tag, depth + 1)


def _reading_order(spine: list[str], toc: list[EpubLink]) -> list[str]:
    """Return the pages in the spine's order, unless chapter numbers show the toc's to be better.

    Some downloaders write the spine in the order in which the pages arrive. The better order is the
    one in which the chapters go backwards less often.
    """
    toc_index_by_page = {link.page: index for index, link in enumerate(toc)}
    toc_order = _sort_pages_by_toc(spine, toc_index_by_page)
    if toc_order == spine:
        return spine
    number_by_page = _chapter_number_by_page(toc)

    def count_backward_steps(pages: list[str]) -> int:
        """Return how often a page follows one of a later chapter, or a later part of its own."""
        positions = [
            (number_by_page[page], toc_index_by_page[page])
            for page in pages
            if page in number_by_page
        ]
        return sum(1 for previous, current in pairwise(positions) if previous > current)

    if count_backward_steps(toc_order) < count_backward_steps(spine):
        return toc_order
    return spine


def _sort_pages_by_toc(spine: list[str], toc_index_by_page: dict[str, int]) -> list[str]:
    """Return the pages in the toc's order. An unlisted page stays behind the one before it."""
    sort_keys = {}
    toc_index = -1  # unlisted pages at the start stay there
    for page in spine:
        toc_index = toc_index_by_page.get(page, toc_index)
        sort_keys[page] = toc_index
    return sorted(spine, key=lambda page: sort_keys[page])


def _chapter_number_by_page(toc: list[EpubLink]) -> dict[str, int]:
    """Return the chapter number of each page to which the toc gives one.

    A nested entry with no number of its own has that of the entry before it.
    """
    number_by_page = {}
    number: int | None = None
    for link in toc:
        inherited_number = number if link.depth > 0 else None
        number = chapter_number(link.label) or inherited_number
        if number:
            number_by_page[link.page] = number
    return number_by_page


def _locate_toc_links(package: Package, extractor: TextExtractor) -> Iterator[TocLink]:
    """Yield each entry of the toc, with the offsets in the text of its target and its page's end.

    A link to a missing anchor leads to the start of its page, and one to a missing page is left
    out. Last come links with no label, which mark matter. There is one for each page that has text,
    is not in the toc, and is outside the reading order or made of links.
    """
    line_by_anchor = extractor.line_by_anchor
    # The offset in the text of each line, and then of the text's end.
    line_offsets = [0, *accumulate(len(line) + 1 for line in extractor.lines)]
    pages = [name for name in line_by_anchor if name in package.pages]  # in reading order
    first_lines = [line_by_anchor[page] for page in pages]
    end_line_by_page = dict(zip(pages, [*first_lines[1:], len(extractor.lines)], strict=True))

    listed_pages = {link.page for link in package.toc}
    matter_pages = (package.nonlinear_pages | extractor.link_pages) - listed_pages
    matter_links = [
        EpubLink(label="", target=page, depth=0)
        for page in pages
        if page in matter_pages and line_by_anchor[page] != end_line_by_page[page]
    ]
    for link in package.toc + matter_links:
        if link.page in end_line_by_page:
            target_line = line_by_anchor.get(link.target, line_by_anchor[link.page])
            start = line_offsets[target_line]
            page_end = line_offsets[end_line_by_page[link.page]]
            yield TocLink(start, page_end, link.label, link.depth)


def _missing_pages_notice(missing_pages: list[str]) -> Notice:
    """Return the notice that says how many pages were not read, and names the first."""
    return notice(
        "Some pages are missing from the EPUB or cannot be read: {size}, the first being {page}.",
        size=len(missing_pages),
        page=missing_pages[0],
    )


def _damaged_epub_error(file_name: str) -> TfidfError:
    """Return the error for an EPUB whose archive or package cannot be read."""
    return TfidfError(_("{name} is a damaged EPUB. Download it again.", name=file_name))
