"""Read the parts of an EPUB: its pages, their order, their styles and its table of contents.

An EPUB is a ZIP archive, whose files are called members. Its package document (.opf) has a
manifest, which lists the members, and a spine, which gives the order of the pages. The table of
contents (toc) is another member. Members are named here as `markup.member_key` names them.
"""

import re
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import takewhile
from typing import NamedTuple

from tfidf.lazy_regex import lazy_regex
from tfidf.messages import TfidfError, _
from tfidf.sources.encoding import decode_bytes, detect_encoding
from tfidf.sources.files import File, check_size
from tfidf.sources.markup import Element, member_key, parse_markup, resolve_link

_NCX_MEDIA_TYPE = "application/x-dtbncx+xml"
# The bit of a ZIP member's flags that says that its name is in UTF-8.
_ZIP_UTF8_FLAG = 0x800
# A tag that a readable page has: <html, <body, <?xml, </div>, or </p> before a tag or the end.
_SIGN_OF_MARKUP = lazy_regex(rb"<(?:html|body|\?xml)|</div>|</p>\s*(?:<|$)", re.I)
# A tag that is all in ASCII.
_ASCII_TAG = lazy_regex(rb"<[ -=?-~\s]*>")
# A NUL or a private-use character. Either shows that a page was read in the wrong encoding.
_SIGN_OF_WRONG_ENCODING = lazy_regex("[\0\ue000-\uf8ff]")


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
    style_sheets: dict[str, str]  # by name


def read_package(file: File) -> Package:
    """Return what an EPUB holds. Raise TfidfError if it is damaged, locked or too large."""
    with _open_archive(file) as reader:
        return reader.read()


def read_members(file: File, names: Iterable[str]) -> list[bytes]:
    """Return the bytes of some members of an EPUB, without reading its package document."""
    with _open_archive(file) as reader:
        return list(map(reader.read_member, names))


def page_encodings(pages: dict[str, bytes]) -> dict[str, str]:
    """Return each page's encoding, by the page's name.

    Detection is slow, and unsure of a short page. So the longest pages come first, and a page has
    the first encoding so far that reads it without a fault, if there is one.
    """
    known_encodings = ["utf-8"]
    encoding_by_page = {}
    for name, data in sorted(pages.items(), key=lambda page: -len(page[1])):
        encoding = next((known for known in known_encodings if _is_written_in(data, known)), None)
        if encoding is None:
            encoding = _detect_markup_encoding(data)
            if encoding not in known_encodings:
                known_encodings.append(encoding)
        encoding_by_page[name] = encoding
    return encoding_by_page


def _is_written_in(page: bytes, encoding: str) -> bool:
    """Return whether an encoding reads a page as markup, with no sign of being the wrong one."""
    try:
        markup = page.decode(encoding)
    except UnicodeError:
        return False
    if encoding == "utf-8":  # which no other text passes for, so any character is meant
        return "\0" not in markup
    return "</" in markup and not _SIGN_OF_WRONG_ENCODING.search(markup)


@contextmanager
def _open_archive(file: File) -> Iterator["_PackageReader"]:
    """Yield a reader of an EPUB's archive. Raise TfidfError if that is damaged."""
    try:
        with file.open_content() as stream, zipfile.ZipFile(stream) as archive:
            yield _PackageReader(archive, file.name)
    except (zipfile.BadZipFile, EOFError, RuntimeError, ValueError):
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
        ncx_ids = [element.get("toc") for element in document.find_all("spine")]
        toc = max(self._read_tocs(manifest, ncx_ids), key=len, default=[])
        # A page may link a style sheet that the manifest leaves out.
        style_sheets = {
            name: self._read_text(name)
            for name in self._members
            if name.endswith(".css")
            or (name in manifest and manifest[name].get("media-type") == "text/css")
        }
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
        all_pages = {name: self.read_member(name) for name in names}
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

    def _read_tocs(
        self, manifest: dict[str, Element], ncx_ids: list[str]
    ) -> Iterator[list[EpubLink]]:
        """Yield each table of contents: the NCX of EPUB 2, and the <nav> of EPUB 3.

        The NCX is the item whose id the spine gives, or one with its media type or its suffix.
        """
        for name, item in manifest.items():
            is_declared_ncx = item.get("id") in ncx_ids or item.get("media-type") == _NCX_MEDIA_TYPE
            if is_declared_ncx or name.endswith(".ncx"):
                yield list(_read_toc_entries(self._parse_member(name), name, "navpoint"))
            if _is_navigation_page(item):
                for nav in self._parse_member(name).find_all("nav"):
                    types = nav.get("epub:type").split()
                    if "toc" in types or not types:
                        yield list(_read_toc_entries(nav, name, "li"))

    def _parse_member(self, name: str) -> Element:
        """Return the tree of an XML or HTML member."""
        return parse_markup(self._read_text(name))

    def _read_text(self, name: str) -> str:
        """Return a member's text, read in its own encoding."""
        data = self.read_member(name)
        return decode_bytes(data, page_encodings({name: data})[name])

    def read_member(self, name: str) -> bytes:
        """Return a member's bytes, which are empty if it is missing.

        Raise TfidfError if this would take the total that is unpacked over the size limit.
        """
        member = self._members.get(name)
        if member is None:
            return b""
        self._unpacked_bytes += member.file_size
        check_size(self._unpacked_bytes, self._file_name)
        try:
            return self._archive.read(member)
        except Exception:  # zlib, bz2, lzma and zstd each raise an error of their own
            raise _damaged_epub_error(self._file_name) from None


def _member_name(member: zipfile.ZipInfo) -> str:
    """Return a member's name read as UTF-8, which it is in an EPUB whatever the archive says."""
    if member.flag_bits & _ZIP_UTF8_FLAG:
        return member.filename
    # Without that flag, `zipfile` has decoded the name as cp437.
    return member.orig_filename.encode("cp437").decode("utf-8", "replace")


def _detect_markup_encoding(data: bytes) -> str:
    """Return the encoding of a member, or "utf-8" if none is detected.

    It is detected from the text between the tags, since a declared encoding is often out of date.
    """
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

    `toc_name` is the member that holds them. An entry of EPUB 2 is a <navPoint>, and one of EPUB 3
    is an <li>.
    """
    for child in parent.children:
        if not isinstance(child, Element):
            continue
        if child.tag != entry_tag:
            yield from _read_toc_entries(child, toc_name, entry_tag, depth)
            continue
        label, target = _label_and_target(child)
        if label and target:
            yield EpubLink(label=label, target=resolve_link(toc_name, target), depth=depth)
        yield from _read_toc_entries(child, toc_name, entry_tag, depth + 1)


def _label_and_target(entry: Element) -> tuple[str, str]:
    """Return the label and the link of a <navPoint> or an <li>. Either may be empty.

    An entry with no link, such as a volume's <span>, leads where the first entry under it does.
    """
    if entry.tag == "navpoint":
        label = next(entry.find_all("text"), entry).text
        links = (content.get("src") for content in entry.find_all("content"))
    else:
        own_parts = takewhile(lambda child: not _is_list(child), entry.children)
        own_element = Element("li", {}, list(own_parts))
        label = next(own_element.find_all("a"), own_element).text
        links = (link.get("href") for link in entry.find_all("a"))
    target = next((link for link in links if link.strip("#")), "")
    return " ".join(label.split()), target


def _is_list(child: Element | str) -> bool:
    """Return whether a child of an <li> is the list of the entries under it."""
    return isinstance(child, Element) and child.tag in ("ol", "ul")


def _damaged_epub_error(file_name: str) -> TfidfError:
    """Return the error for an EPUB whose archive or package cannot be read."""
    return TfidfError(_("{name} is a damaged EPUB. Download it again.", name=file_name))
