"""Read XML and HTML, well formed or not, into a small tree."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from html import escape
from html.parser import HTMLParser
from urllib.parse import unquote

# Read XML and HTML, well formed or not, into a small tree.

DEEPEST = 200  # unclosed tags would otherwise nest without end
_EMPTY = {"br", "hr", "img", "meta", "link", "input", "col", "wbr", "area", "base", "source"}
_CDATA = re.compile(r"<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.S)
_NEVER_NESTED = {"p", "li", "rt", "rp"}  # HTML lets the next one close these


@dataclass
class Element:
    tag: str  # without its namespace
    attributes: dict[str, str]
    children: "list[Element | str]" = field(default_factory=list)

    def get(self, name: str) -> str:
        return self.attributes.get(name, "")

    def find(self, tag: str) -> Iterator["Element"]:
        """Every element of that kind below this one, in order."""
        for child in self.children:
            if isinstance(child, Element):
                if child.tag == tag:
                    yield child
                yield from child.find(tag)

    @property
    def text(self) -> str:
        return "".join(child if isinstance(child, str) else child.text for child in self.children)


def parse(markup: str) -> Element:
    parser = _Parser()
    parser.feed(_CDATA.sub(lambda section: escape(section[1]), markup))
    parser.close()
    return parser.open[0]


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open = [Element("", {})]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        element = Element(tag.rpartition(":")[2], {name: value or "" for name, value in attrs})
        if tag in _NEVER_NESTED and self.open[-1].tag == tag:
            self.open.pop()
        self.open[-1].children.append(element)
        if tag not in _EMPTY and len(self.open) < DEEPEST:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        tags = [element.tag for element in reversed(self.open)]
        if (name := tag.rpartition(":")[2]) and name in tags:
            del self.open[-1 - tags.index(name) :]

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(data)

    def parse_html_declaration(self, i: int) -> int:
        """Skip <!…>, for which the parser of some Python versions raises an error."""
        return self.rawdata.find(">", i) + 1 or len(self.rawdata)


def resolve(base: str, link: str) -> str:
    """Where a link in the member `base` leads."""
    path, mark, anchor = link.partition("#")
    name = posixpath.normpath(posixpath.join(posixpath.dirname(base), path)) if path else base
    return member_key(name) + mark + unquote(anchor)


def member_key(name: str) -> str:
    """Names are compared without regard to case, or to how often they were escaped."""
    return unquote(unquote(name)).lower()


# Flatten an EPUB's pages into the lines that a reader app shows, less ruby and notes.

LINKED_SHARE = 0.8  # of a page
LONGEST_LINK = 60  # characters: a longer one was never closed

_UNSEEN = {"title", "style", "script", "rt", "rp", "svg"}
_BLOCK = re.compile("p|div|[bh]r|h[1-6]|li|d[td]|t[rd]|blockquote|section|article|aside|pre|body")
_HIDES = r"display\s*:\s*none|visibility\s*:\s*hidden"
_NOTE = re.compile(
    r"(?:^|\s)(?!has|with|no[-_])\S*?(?:(?:foot|end|rear)-?note|noteref|doc-backlink)", re.I
)
_PAGE_NUMBER = re.compile(r"page-?(?:break|num)", re.I)
_MARKER = re.compile(r"\W*(?:[注註]\W*)?(?:[\d①-⑳㉑-㊿⑴-⒇〇一二三四五六七八九十]{1,4}|[*※†])?\W*")
_NOTE_NUMBER = re.compile(r"[\[［〔【(（][注註]?\d{1,3}[\]］〕】)）]|[①-⑳㉑-㊿⑴-⒇]")
# A line break of the source. One before a full-width indent is left, as it does end a paragraph.
_SOURCE_BREAK = re.compile(r"(?<![ \t\r\n])[ \t]*+[\r\n][ \t\r\n]*+(?!\u3000)")
_BREAK = "\0"  # stands for one, until its neighbours are known


def hidden_classes(style_sheets: Iterable[str]) -> set[str]:
    """Those that are hidden wherever they stand, and on every device."""
    sheet = re.sub(r"(?s)/\*.*?\*/|@media[^{]*\{.*?\}\s*\}", "", "\n".join(style_sheets))
    rules = (rule.rpartition("{") for rule in sheet.split("}"))
    selectors = ",".join(names for names, _, style in rules if re.search(_HIDES, style))
    return {*re.findall(r"(?:^|[,;])\s*\w*\.([\w-]+)\s*(?=,|$)", selectors)}


class Flattened:
    """The text of the pages added so far, a paragraph to a line."""

    def __init__(self, hidden: set[str]) -> None:
        self.lines: list[str] = []
        self.anchors: dict[str, int] = {}  # each page and page#id -> the index of its line
        self.pictures = 0
        self.link_pages: set[str] = set()  # such as the contents, printed as a page
        self._hidden = hidden
        self._markers: set[str] = set()  # the anchors by which notes can link back
        self._numbers: set[str] = set()  # the markers of this page, as they are printed
        self._unmarked: list[str] = []  # the anchors of the line so far
        self._line: list[str] = []
        self._page = ""

    @property
    def text(self) -> str:
        return "".join(f"{line}\n" for line in self.lines)

    def add(self, name: str, page: Element) -> None:
        self._page, self.anchors[name], self._numbers = name, len(self.lines), set()
        self._walk(page, preformatted=False)
        self._end_line()
        links = (link.text.strip() for link in page.find("a") if link.get("href"))
        linked = sum(len(link) for link in links if len(link) <= LONGEST_LINK)
        if linked > LINKED_SHARE * sum(map(len, self.lines[self.anchors[name] :])):
            self.link_pages.add(name)

    def _walk(self, element: Element, preformatted: bool) -> None:
        if is_block := _BLOCK.fullmatch(element.tag):
            self._end_line()
        anchors = [f"{self._page}#{id}" for id in (element.get("id"), element.get("name")) if id]
        for anchor in anchors:
            self.anchors.setdefault(anchor, len(self.lines))
        self._unmarked += anchors
        if self._is_marker(element):
            self._markers.update(self._unmarked)
            self._numbers.add(element.text.strip())
            return
        if element.tag in _UNSEEN or self._is_set_aside(element) or self._links_back(element):
            self.pictures += element.tag == "svg"
            return
        if element.tag == "img" and len(alt := element.get("alt")) == 1 and alt >= "\u3400":
            self._line.append(alt)  # a character that the font lacked
        elif element.tag == "img":
            self.pictures += 1
        preformatted |= element.tag == "pre"
        for child in element.children:
            if isinstance(child, Element):
                self._walk(child, preformatted)
            else:
                self._line.append(child if preformatted else _SOURCE_BREAK.sub(_BREAK, child))
        if is_block:
            self._end_line()

    def _end_line(self) -> None:
        """A break in the source is a space between Latin words, and nothing beside Chinese."""
        text = "".join(self._line)
        if _BREAK in text:
            text = re.sub(r"(?<=[!-~])\0+(?=[!-~])", " ", text).replace(_BREAK, "")
        for line in filter(None, map(str.strip, text.splitlines())):
            number = _NOTE_NUMBER.match(line)
            if not (number and number[0] in self._numbers):  # or it is a note with no link
                self.lines.append(line)
        self._line, self._unmarked = [], []

    def _is_marker(self, element: Element) -> bool:
        """A call to a note after some text: a link such as 3 or *, or a raised [3] or ①."""
        if element.tag == "sup" and not any(element.find("a")):
            marks = _NOTE_NUMBER.fullmatch(element.text.strip())
        elif element.tag == "a" and "#" in element.get("href"):
            marks = _MARKER.fullmatch(element.text)
        else:
            return False
        return bool(marks and "".join(self._line).replace(_BREAK, "").strip())

    def _is_set_aside(self, element: Element) -> bool:
        """Whether its attributes say that it is hidden, a note or a page number."""
        if not element.attributes or element.tag in ("html", "body"):
            return False
        kinds = " ".join(map(element.get, ("class", "epub:type", "role")))
        return bool(
            "hidden" in element.attributes
            or re.search(_HIDES, element.get("style"))
            or self._hidden.intersection(element.get("class").split())
            or (_NOTE.search(kinds) and not any(element.find("h1")))
            or (_PAGE_NUMBER.search(kinds) and re.fullmatch(r"\W*\w{0,8}\W*", element.text))
        )

    def _links_back(self, element: Element) -> bool:
        """Whether it is a paragraph that opens with a link back to its marker."""
        links = element.find("a") if self._markers and element.tag in ("p", "li", "dd") else ()
        link = next((link for link in links if "#" in link.get("href")), None)
        if not link or not _MARKER.fullmatch(link.text):
            return False
        opens = re.sub(r"^\W+", "", element.text).startswith(re.sub(r"^\W+", "", link.text))
        return opens and resolve(self._page, link.get("href")) in self._markers
