"""Parse an EPUB's XML and HTML, well formed or not, into a tree of elements."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from html.parser import HTMLParser
from urllib.parse import unquote

from tfidf.lazy_regex import lazy_regex

# In elements. Unclosed tags would otherwise nest without end.
MAX_ELEMENT_DEPTH = 200

# The whole name of an element that begins and ends a line.
BLOCK_TAG = lazy_regex(
    "p|div|[bh]r|h[1-6]|li|d[td]|t[rd]|blockquote|section|article|aside|pre|body"
)
# Elements that have no content and no end tag.
_VOID_TAGS = {"br", "hr", "img", "meta", "link", "input", "col", "wbr", "area", "base", "source"}
# Elements whose end tag HTML lets a page leave out. The next one of the same kind closes them.
_OPTIONAL_END_TAGS = {"p", "li", "rt", "rp"}
# A CDATA section, which runs to the end if it is never closed. The group is its text.
_CDATA_SECTION = lazy_regex(r"<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.S)


@dataclass
class Element:
    """An element of an XML or HTML tree."""

    tag: str  # in lower case, and without its namespace: "title" for <dc:title>
    attributes: dict[str, str]
    children: "list[Element | str]" = field(default_factory=list)

    def get(self, name: str) -> str:
        """Return the value of an attribute, or "" if the element does not have it."""
        return self.attributes.get(name, "")

    def find_all(self, tag: str) -> Iterator["Element"]:
        """Yield every element with this tag at any depth below this one, in the source's order."""
        for child in self.children:
            if isinstance(child, Element):
                if child.tag == tag:
                    yield child
                yield from child.find_all(tag)

    @property
    def text(self) -> str:
        """All the text inside the element, at any depth."""
        return "".join(child if isinstance(child, str) else child.text for child in self.children)


def parse_markup(markup: str) -> Element:
    """Return the tree of an XML or HTML text, under a root element whose tag is empty."""
    # Python's parser gives no text for a CDATA section, so each is rewritten as ordinary text.
    markup = _CDATA_SECTION.sub(lambda match: escape(match[1]), markup)
    builder = _TreeBuilder()
    builder.feed(markup)
    builder.close()
    return builder.root


def resolve_link(member_name: str, link: str) -> str:
    """Return the key of the member that a link in this member leads to, with any #anchor."""
    path, hash_sign, anchor = link.partition("#")
    if path:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(member_name), path))
    else:
        target = member_name
    return member_key(target) + hash_sign + unquote(anchor)


def member_key(name: str) -> str:
    """Return the form in which the names of an archive's members are compared.

    It is in lower case, with escapes such as %20 decoded, even if they were escaped a second time.
    """
    return unquote(unquote(name)).lower()


class _TreeBuilder(HTMLParser):
    """Builds a tree of elements under `root`, and allows missing and misplaced end tags."""

    # Since Python 3.14, these two would make plain text of all that follows an unclosed <title>,
    # <textarea> or <iframe>.
    CDATA_CONTENT_ELEMENTS = ("script", "style")  # type: ignore[misc]
    RCDATA_CONTENT_ELEMENTS = ()  # type: ignore[misc]

    def __init__(self) -> None:
        super().__init__()
        self.root = Element("", {})
        self._open_elements = [self.root]  # from the outermost to the innermost

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        """Add an element to the innermost open one. Open it too, unless it is void or too deep."""
        local_name = tag.rpartition(":")[2]
        element = Element(local_name, {name: value or "" for name, value in attrs})
        open_tag = self._open_elements[-1].tag
        ends_unclosed_title = open_tag == "title" and BLOCK_TAG.fullmatch(tag)
        if ends_unclosed_title or (tag == open_tag and tag in _OPTIONAL_END_TAGS):
            self._open_elements.pop()
        self._open_elements[-1].children.append(element)
        if tag not in _VOID_TAGS and len(self._open_elements) < MAX_ELEMENT_DEPTH:
            self._open_elements.append(element)

    def handle_endtag(self, tag: str) -> None:
        """Close the innermost open element with this tag, and all inside it. There may be none."""
        local_name = tag.rpartition(":")[2]
        for depth in reversed(range(1, len(self._open_elements))):  # the root, at 0, stays open
            if local_name and self._open_elements[depth].tag == local_name:
                del self._open_elements[depth:]
                return

    def handle_data(self, data: str) -> None:
        """Add text to the innermost open element."""
        self._open_elements[-1].children.append(data)

    def parse_html_declaration(self, start: int) -> int:
        """Return the offset after a declaration such as <!DOCTYPE html>, so that it is skipped.

        In some versions of Python, the inherited method raises an error for a malformed one.
        """
        closing_bracket = self.rawdata.find(">", start)
        return len(self.rawdata) if closing_bracket == -1 else closing_bracket + 1
