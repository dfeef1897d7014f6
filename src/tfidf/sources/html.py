"""Parse an EPUB's XML and HTML, well formed or not, and extract the text of its pages.

The text is what a reader app shows, with a line for each paragraph. Ruby (the pronunciation printed
above a character), page numbers, footnotes and their markers are left out. A marker is the small
[1] or * in the story that refers to a footnote.
"""

import posixpath
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from html import escape
from html.parser import HTMLParser
from urllib.parse import unquote

# In elements. Unclosed tags would otherwise nest without end.
MAX_ELEMENT_DEPTH = 200
# The share of an ordinary page's text that may be links. With more, it is a page of links.
MAX_ORDINARY_PAGE_LINK_SHARE = 0.8
# In characters. A longer link is one whose tag was never closed, and is not counted in that share.
MAX_LINK_TEXT_LENGTH = 60

# Elements that have no content and no end tag.
_VOID_TAGS = {"br", "hr", "img", "meta", "link", "input", "col", "wbr", "area", "base", "source"}
# Elements whose end tag HTML lets a page leave out. The next one of the same kind closes them.
_OPTIONAL_END_TAGS = {"p", "li", "rt", "rp"}
# Elements whose content is no part of the text. <rt> and <rp> hold ruby.
_SKIPPED_TAGS = {"title", "style", "script", "rt", "rp", "svg"}
# The whole name of an element that begins and ends a line.
_BLOCK_TAG = re.compile(
    "p|div|[bh]r|h[1-6]|li|d[td]|t[rd]|blockquote|section|article|aside|pre|body"
)
# A CDATA section, which runs to the end if it is never closed. The group is its text.
_CDATA_SECTION = re.compile(r"<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.S)

# A CSS declaration that hides an element.
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden")
# A CSS comment, or a whole @media block, whose rules apply only to some devices.
_CSS_COMMENT_OR_MEDIA_BLOCK = re.compile(r"(?s)/\*.*?\*/|@media[^{]*\{.*?\}\s*\}")
# In a list of selectors, one that is only a class, as .x or span.x is. The group is the class.
_SIMPLE_CLASS_SELECTOR = re.compile(r"(?:^|[,;])\s*\w*\.([\w-]+)\s*(?=,|$)")

# A class, a type or a role for a footnote or its link, such as duokan-footnote or noteref. One that
# begins with has, with or no-, such as has-footnotes, does not match.
_FOOTNOTE_CLASS = re.compile(
    r"(?:^|\s)(?!has|with|no[-_])\S*?(?:(?:foot|end|rear)-?note|noteref|doc-backlink)", re.I
)
# A class, a type or a role for a page number of the printed book.
_PAGE_NUMBER_CLASS = re.compile(r"page-?(?:break|num)", re.I)
# Text that is short enough for a page number: up to eight letters or digits, and punctuation.
_PAGE_NUMBER_TEXT = re.compile(r"\W*\w{0,8}\W*")
# The text of a link to or from a footnote: 3, [3], 注一, ① or *. It may also be empty.
_FOOTNOTE_LINK_TEXT = re.compile(
    r"\W*(?:[注註]\W*)?(?:[\d①-⑳㉑-㊿⑴-⒇〇一二三四五六七八九十]{1,4}|[*※†])?\W*"
)
# A footnote's number that can be known without a link: digits in brackets, as [3] or （注3）, or ①.
_FOOTNOTE_NUMBER = re.compile(r"[\[［〔【(（][注註]?\d{1,3}[\]］〕】)）]|[①-⑳㉑-㊿⑴-⒇]")

# A line break in the HTML source, with the white space around it. One before a full-width indent
# does not match, since it does end a paragraph.
_SOURCE_LINE_BREAK = re.compile(r"(?<![ \t\r\n])[ \t]*+[\r\n][ \t\r\n]*+(?!\u3000)")
# Stands for such a break, until the characters on both sides of it are known.
_BREAK_PLACEHOLDER = "\0"
# Those placeholders between two visible ASCII characters.
_BREAK_BETWEEN_ASCII = re.compile(r"(?<=[!-~])\0+(?=[!-~])")
# The first Chinese character in Unicode's order.
_FIRST_HAN_CHAR = "\u3400"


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


def hidden_classes(style_sheets: Iterable[str]) -> set[str]:
    """Return the CSS classes that the style sheets hide in any position and on every device.

    A rule for .x or span.x hides the class x. A rule for "div .x", or inside @media, does not.
    """
    css = _CSS_COMMENT_OR_MEDIA_BLOCK.sub("", "\n".join(style_sheets))
    hiding_selectors = []
    for rule in css.split("}"):
        selectors, _brace, declarations = rule.rpartition("{")
        if _HIDING_STYLE.search(declarations):
            hiding_selectors.append(selectors)
    return set(_SIMPLE_CLASS_SELECTOR.findall(",".join(hiding_selectors)))


class TextExtractor:
    """Collects the text of the pages that are added to it, with a line for each paragraph.

    An anchor is a place that a link can lead to: a page's name, or that name with #id after it.
    """

    def __init__(self, hidden_css_classes: set[str]) -> None:
        self.lines: list[str] = []
        self.line_by_anchor: dict[str, int] = {}  # the values are indexes into `lines`
        self.picture_count = 0
        self.link_pages: set[str] = set()  # pages of links, such as a printed table of contents
        self._hidden_css_classes = hidden_css_classes
        self._marker_anchors: set[str] = set()  # those to which a footnote can link back
        self._page_name = ""
        self._page_marker_texts: set[str] = set()  # the current page's markers, as printed
        self._line_anchors: list[str] = []  # those in the current line so far
        self._line_pieces: list[str] = []  # the text of the current line so far

    @property
    def text(self) -> str:
        """All the lines so far, each ended by a line feed."""
        return "".join(f"{line}\n" for line in self.lines)

    def add_page(self, name: str, page: Element) -> None:
        """Add a page's lines, anchors and pictures, and note whether it is a page of links."""
        first_line = len(self.lines)
        self.line_by_anchor[name] = first_line
        self._page_name = name
        self._page_marker_texts = set()
        self._add_element(page, is_preformatted=False)
        self._end_line()
        if _is_mostly_links(page, self.lines[first_line:]):
            self.link_pages.add(name)

    def _add_element(self, element: Element, is_preformatted: bool) -> None:
        """Add the text of an element and of all below it, apart from what is left out.

        `is_preformatted` is true inside <pre>, where a line break in the source ends a line.
        """
        is_block = _BLOCK_TAG.fullmatch(element.tag)
        if is_block:
            self._end_line()
        self._add_anchors(element)
        if self._is_footnote_marker(element):
            self._marker_anchors.update(self._line_anchors)
            self._page_marker_texts.add(element.text.strip())
            return
        if element.tag == "svg":
            self.picture_count += 1
        if (
            element.tag in _SKIPPED_TAGS
            or self._is_excluded_by_attributes(element)
            or self._is_linked_footnote(element)
        ):
            return
        if element.tag == "img":
            self._add_image(element)
        is_preformatted = is_preformatted or element.tag == "pre"
        for child in element.children:
            if isinstance(child, Element):
                self._add_element(child, is_preformatted)
            elif is_preformatted:
                self._line_pieces.append(child)
            else:
                self._line_pieces.append(_SOURCE_LINE_BREAK.sub(_BREAK_PLACEHOLDER, child))
        if is_block:
            self._end_line()

    def _add_anchors(self, element: Element) -> None:
        """Record that an element's id and name lead to the current line. The first use counts."""
        for identifier in (element.get("id"), element.get("name")):
            if identifier:
                anchor = f"{self._page_name}#{identifier}"
                self.line_by_anchor.setdefault(anchor, len(self.lines))
                self._line_anchors.append(anchor)

    def _is_footnote_marker(self, element: Element) -> bool:
        """Return whether an element refers to a footnote, after some text in the same line.

        This is true of a link to an anchor whose text is 3 or *, and of a <sup> that holds [3] or ①
        and no link. It is false of <sup>2</sup>, and of anything at the start of a line.
        """
        if element.tag == "sup" and not any(element.find_all("a")):
            has_marker_text = _FOOTNOTE_NUMBER.fullmatch(element.text.strip())
        elif element.tag == "a" and "#" in element.get("href"):
            has_marker_text = _FOOTNOTE_LINK_TEXT.fullmatch(element.text)
        else:
            return False
        if not has_marker_text:
            return False
        text_before = "".join(self._line_pieces).replace(_BREAK_PLACEHOLDER, "")
        return bool(text_before.strip())

    def _is_excluded_by_attributes(self, element: Element) -> bool:
        """Return whether an element's attributes show it to be hidden, a footnote or a page number.

        This is true of <aside epub:type="footnote">, and of <span class="pagebreak">12</span>. It
        is false of <html> and <body>, of a footnote that has an <h1> in it, and of a page break
        that holds a paragraph.
        """
        if not element.attributes or element.tag in ("html", "body"):
            return False
        is_hidden = (
            "hidden" in element.attributes
            or _HIDING_STYLE.search(element.get("style"))
            or self._hidden_css_classes.intersection(element.get("class").split())
        )
        if is_hidden:
            return True
        roles = " ".join(map(element.get, ("class", "epub:type", "role")))
        if _FOOTNOTE_CLASS.search(roles) and not any(element.find_all("h1")):
            return True
        return bool(_PAGE_NUMBER_CLASS.search(roles) and _PAGE_NUMBER_TEXT.fullmatch(element.text))

    def _is_linked_footnote(self, element: Element) -> bool:
        """Return whether an element is a paragraph that opens with a link back to a marker.

        If a marker had the id m, this is true of <p><a href="#m">[1]</a>镜子</p>. It is false of
        <p><a href="#m">渡船</a>来了。</p>, in which the link is an ordinary word.
        """
        if not self._marker_anchors or element.tag not in ("p", "li", "dd"):
            return False
        anchor_links = (link for link in element.find_all("a") if "#" in link.get("href"))
        first_link = next(anchor_links, None)
        if first_link is None or not _FOOTNOTE_LINK_TEXT.fullmatch(first_link.text):
            return False
        # Both are compared without the punctuation and the white space at their start.
        paragraph_text = re.sub(r"^\W+", "", element.text)
        link_text = re.sub(r"^\W+", "", first_link.text)
        if not paragraph_text.startswith(link_text):
            return False
        return resolve_link(self._page_name, first_link.get("href")) in self._marker_anchors

    def _add_image(self, image: Element) -> None:
        """Count an <img> as a picture, unless it stands for a character that the font lacked.

        Its `alt` is then that one Chinese character, which is added to the line.
        """
        alt = image.get("alt")
        if len(alt) == 1 and alt >= _FIRST_HAN_CHAR:
            self._line_pieces.append(alt)
        else:
            self.picture_count += 1

    def _end_line(self) -> None:
        """Add the text since the last line to `lines`, stripped, and begin a new line.

        A line break in the source becomes a space between Latin words, and nothing beside Chinese.
        Blank lines, and footnotes that have no link, are left out.
        """
        text = "".join(self._line_pieces)
        if _BREAK_PLACEHOLDER in text:
            text = _BREAK_BETWEEN_ASCII.sub(" ", text).replace(_BREAK_PLACEHOLDER, "")
        for line in map(str.strip, text.splitlines()):
            if line and not self._is_unlinked_footnote(line):
                self.lines.append(line)
        self._line_pieces = []
        self._line_anchors = []

    def _is_unlinked_footnote(self, line: str) -> bool:
        """Return whether a line begins with the number of a marker that this page has had.

        After 马灯<sup>[1]</sup>, this is true of "[1] 煤油灯" and false of "[2] 渡船".
        """
        number = _FOOTNOTE_NUMBER.match(line)
        return number is not None and number[0] in self._page_marker_texts


def _is_mostly_links(page: Element, page_lines: list[str]) -> bool:
    """Return whether nearly all the text of a page is in links, as in a table of contents."""
    link_lengths = [len(link.text.strip()) for link in page.find_all("a") if link.get("href")]
    linked_length = sum(length for length in link_lengths if length <= MAX_LINK_TEXT_LENGTH)
    page_length = sum(map(len, page_lines))
    return linked_length > MAX_ORDINARY_PAGE_LINK_SHARE * page_length


class _TreeBuilder(HTMLParser):
    """Builds a tree of elements under `root`, and allows missing and misplaced end tags."""

    def __init__(self) -> None:
        super().__init__()
        self.root = Element("", {})
        self._open_elements = [self.root]  # from the outermost to the innermost

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        """Add an element to the innermost open one. Open it too, unless it is void or too deep."""
        local_name = tag.rpartition(":")[2]
        element = Element(local_name, {name: value or "" for name, value in attrs})
        if tag in _OPTIONAL_END_TAGS and self._open_elements[-1].tag == tag:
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
