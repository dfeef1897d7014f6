"""Read XML and HTML, well formed or not, into a small tree."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from html.parser import HTMLParser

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
