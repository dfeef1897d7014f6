"""Flatten an EPUB's pages into lines of story: no ruby, styles or notes."""

import re

from tfidf.sources.epub.markup import Element
from tfidf.sources.epub.package import resolve

_UNSEEN = {"title", "style", "script", "rt", "rp", "svg"}
_BLOCK = re.compile("p|div|[bh]r|h[1-6]|li|d[td]|t[rd]|blockquote|section|article|aside|pre|body")
_NOTE = re.compile(r"(?:foot|end|rear)-?note|noteref|doc-backlink", re.I)
_MARKER = re.compile(r"\W*(?:[注註]\W*)?(?:[\d①-⑳㉑-㊿⑴-⒇〇一二三四五六七八九十]{1,4}|[*※†])?\W*")


class Flattened:
    """The text of the pages added so far, a paragraph to a line."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.anchors: dict[str, int] = {}  # each page and page#id -> the index of its line
        self._markers: set[str] = set()  # the anchors by which notes can link back
        self._unmarked: list[str] = []  # those of the line so far
        self._line: list[str] = []
        self._page = ""

    def add(self, name: str, page: Element) -> None:
        self._page, self.anchors[name] = name, len(self.lines)
        self._walk(page)
        self._end_line()

    def _walk(self, element: Element) -> None:
        if _BLOCK.fullmatch(element.tag):
            self._end_line()
        anchors = [f"{self._page}#{id}" for id in (element.get("id"), element.get("name")) if id]
        for anchor in anchors:
            self.anchors.setdefault(anchor, len(self.lines))
        self._unmarked += anchors
        if self._is_marker(element):
            self._markers.update(self._unmarked)
            return
        if element.tag in _UNSEEN or self._is_note(element):
            return
        for child in element.children:
            if isinstance(child, Element):
                self._walk(child)
            else:
                self._line.append(child)
        if _BLOCK.fullmatch(element.tag):
            self._end_line()

    def _end_line(self) -> None:
        self.lines += filter(None, map(str.strip, "".join(self._line).splitlines()))
        self._line, self._unmarked = [], []

    def _is_marker(self, element: Element) -> bool:
        """A link to a note, such as [3] or ①, after some text."""
        is_link = element.tag == "a" and "#" in element.get("href")
        return is_link and any(map(str.strip, self._line)) and bool(_MARKER.fullmatch(element.text))

    def _is_note(self, element: Element) -> bool:
        """One that says so, or a paragraph that opens with a link back to its marker."""
        if _NOTE.search(" ".join(map(element.get, ("class", "epub:type", "role")))):
            return element.tag != "body"
        links = element.find("a") if element.tag in ("p", "li", "dd") else ()
        link = next((link for link in links if "#" in link.get("href")), None)
        if not link or not _MARKER.fullmatch(link.text):
            return False
        opens = re.sub(r"^\W+", "", element.text).startswith(re.sub(r"^\W+", "", link.text))
        return opens and resolve(self._page, link.get("href")) in self._markers
