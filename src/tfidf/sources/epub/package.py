"""Open an EPUB's archive, and read its spine and its contents."""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from tfidf.errors import TfidfError
from tfidf.messages import _
from tfidf.sources.epub.markup import Element, parse
from tfidf.sources.files import File, check_size

_DECLARED = re.compile(rb"""(?:encoding|charset)=["']?(?:(gb)|(big5))""", re.I)


class Entry(NamedTuple):
    """A line of the contents."""

    label: str
    target: str  # a page's name, perhaps with #anchor
    depth: int


class Package:
    def __init__(self, file: File) -> None:
        self._name = file.name
        try:
            self._archive = zipfile.ZipFile(io.BytesIO(file.read()))
        except (zipfile.BadZipFile, NotImplementedError, ValueError):
            raise self._damaged() from None
        check_size(sum(member.file_size for member in self._archive.infolist()), file.name)
        self._members = {
            _member_name(member).lower(): member for member in self._archive.infolist()
        }
        roots = (
            root.get("full-path") for root in self.read("META-INF/container.xml").find("rootfile")
        )
        names = [*map(str.lower, roots), *(name for name in self._members if name.endswith(".opf"))]
        base = next((name for name in names if name in self._members), "")
        package = self.read(base)
        self.title = " ".join(next((title.text for title in package.find("title")), "").split())
        self._items = {resolve(base, item.get("href")): item for item in package.find("item")}
        by_id = {item.get("id"): name for name, item in self._items.items()}
        spine = (by_id.get(itemref.get("idref"), "") for itemref in package.find("itemref"))
        self.spine = [name for name in dict.fromkeys(spine) if self._is_page(name)]
        self._refuse_drm()
        if not self.spine:
            raise self._damaged()

    def read(self, name: str) -> Element:
        """A member's markup. One that is missing is empty."""
        if not (member := self._members.get(name.lower())):
            return Element("", {})
        try:
            data = self._archive.read(member)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
            raise self._damaged() from None
        return parse(data.decode(_encoding(data), "replace"))

    def contents(self) -> list[Entry]:
        """From the EPUB 2 or the EPUB 3 table of contents, whichever is longer."""
        tables: list[list[Entry]] = [[]]
        for name, item in self._items.items():
            if name.endswith(".ncx"):
                tables.append(list(_entries(self.read(name), name, "navpoint")))
            elif "nav" in item.get("properties").split():
                navs = (n for n in self.read(name).find("nav") if n.get("epub:type") in ("toc", ""))
                tables += (list(_entries(nav, name, "li")) for nav in navs)
        return max(tables, key=len)

    def _is_page(self, name: str) -> bool:
        """The spine may name files that are missing, pictures, and the contents."""
        if name not in self._members or name not in self._items:
            return False
        item = self._items[name]
        return "image" not in item.get("media-type") and "nav" not in item.get("properties").split()

    def _refuse_drm(self) -> None:
        """Fonts are often scrambled too, and that does no harm."""
        listed = self.read("META-INF/encryption.xml").find("cipherreference")
        if not {resolve("", reference.get("uri")) for reference in listed}.isdisjoint(self.spine):
            raise TfidfError(
                _("{name} is locked with DRM, so its text cannot be read.", name=self._name)
            )

    def _damaged(self) -> TfidfError:
        return TfidfError(_("{name} is a damaged EPUB. Download it again.", name=self._name))


def resolve(base: str, link: str) -> str:
    """Where a link in the member `base` leads. Names are compared without regard to case."""
    path, mark, anchor = unquote(link).partition("#")
    name = posixpath.normpath(posixpath.join(posixpath.dirname(base), path)) if path else base
    return name.lower() + mark + anchor


def _member_name(member: zipfile.ZipInfo) -> str:
    """An EPUB's names are UTF-8, whether or not the archive says so."""
    said = member.flag_bits & 0x800
    return (
        member.filename if said else member.orig_filename.encode("cp437").decode("utf-8", "replace")
    )


def _encoding(data: bytes) -> str:
    """UTF-8, unless the page says otherwise."""
    if data[:2] in (b"\xff\xfe", b"\xfe\xff"):
        return "utf-16"
    declared = _DECLARED.search(data, 0, 120)
    return "utf-8-sig" if not declared else "gb18030" if declared[1] else "big5hkscs"


def _entries(parent: Element, base: str, tag: str, depth: int = 0) -> Iterator[Entry]:
    for child in (child for child in parent.children if isinstance(child, Element)):
        if child.tag == tag:
            label = next(child.find("text" if tag == "navpoint" else "a"), child)
            link = next(child.find("content"), label)
            if target := link.get("src") or link.get("href"):
                yield Entry(" ".join(label.text.split()), resolve(base, target), depth)
        yield from _entries(child, base, tag, depth + (child.tag == tag))
