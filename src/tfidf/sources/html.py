"""Extract the text of an EPUB's pages.

The text is what a reader app shows, with a line for each paragraph. Ruby (the pronunciation printed
above a character), page numbers, footnotes and their markers are left out. A marker is the small
[1] or * in the story that refers to a footnote.
"""

import re

from tfidf.lazy_regex import lazy_regex
from tfidf.sources.markup import BLOCK_TAG, Element, resolve_link

# The share of an ordinary page's text that may be links. With more, it is a page of links.
MAX_ORDINARY_PAGE_LINK_SHARE = 0.8
# In characters. A longer link is one whose tag was never closed, and is not counted in that share.
MAX_LINK_TEXT_LENGTH = 60

# Elements whose content is no part of the text. <rt> and <rp> hold ruby.
_SKIPPED_TAGS = {"title", "style", "script", "rt", "rp", "svg"}

# A class, a type or a role for a footnote or its link, such as duokan-footnote or noteref. One that
# begins with has, with or no-, such as has-footnotes, does not match.
_FOOTNOTE_CLASS = lazy_regex(
    r"(?:^|\s)(?!has|with|no[-_])\S*?(?:(?:foot|end|rear)-?note|noteref|doc-backlink)", re.I
)
# A class, a type or a role for a page number of the printed book.
_PAGE_NUMBER_CLASS = lazy_regex(r"page-?(?:break|num)", re.I)
# Text that is short enough for a page number: up to eight letters or digits, and punctuation.
_PAGE_NUMBER_TEXT = lazy_regex(r"\W*\w{0,8}\W*")
# The text of a link to or from a footnote: 3, [3], 注一, ① or *. It may also be empty.
_FOOTNOTE_LINK_TEXT = lazy_regex(
    r"\W*(?:[注註]\W*)?(?:[\d①-⑳㉑-㊿⑴-⒇〇一二三四五六七八九十]{1,4}|[*※†])?\W*"
)
# A footnote's number that can be known without a link: digits in brackets, as [3] or （注3）, or ①.
_FOOTNOTE_NUMBER = lazy_regex(r"[\[［〔【(（][注註]?\d{1,3}[\]］〕】)）]|[①-⑳㉑-㊿⑴-⒇]")

# A line break in the HTML source, with the white space around it. One before a full-width indent
# does not match, since it does end a paragraph.
_SOURCE_LINE_BREAK = lazy_regex(r"(?<![ \t\r\n])[ \t]*+[\r\n][ \t\r\n]*+(?!\u3000)")
# Stands for such a break, until the characters on both sides of it are known.
_BREAK_PLACEHOLDER = "\0"
# Those placeholders between two visible ASCII characters.
_BREAK_BETWEEN_ASCII = lazy_regex(r"(?<=[!-~])\0+(?=[!-~])")
# The first Chinese character in Unicode's order.
_FIRST_HAN_CHAR = "\u3400"


class TextExtractor:
    """Collects the text of the pages that are added to it, with a line for each paragraph.

    An anchor is a place that a link can lead to: a page's name, or that name with #id after it.
    """

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.line_by_anchor: dict[str, int] = {}  # the values are indexes into `lines`
        self.picture_count = 0
        self.link_pages: set[str] = set()  # pages of links, such as a printed table of contents
        self._marker_anchors: set[str] = set()  # those to which a footnote can link back
        self._page_name = ""
        self._page_marker_texts: set[str] = set()  # the current page's markers, as printed
        self._line_anchors: list[str] = []  # those in the current line so far
        self._line_pieces: list[str] = []  # the text of the current line so far

    def add_page(self, name: str, page: Element) -> str:
        """Add a page's lines, anchors and pictures. Return its lines, each ended by a line feed."""
        first_line = len(self.lines)
        self.line_by_anchor[name] = first_line
        self._page_name = name
        self._page_marker_texts = set()
        self._add_element(page, is_preformatted=False)
        self._end_line()
        page_lines = self.lines[first_line:]
        if _is_mostly_links(page, page_lines):
            self.link_pages.add(name)
        return "".join(f"{line}\n" for line in page_lines)

    def _add_element(self, element: Element, is_preformatted: bool) -> None:
        """Add the text of an element and of all below it, apart from what is left out.

        `is_preformatted` is true inside <pre>, where a line break in the source ends a line.
        """
        is_block = BLOCK_TAG.fullmatch(element.tag)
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
            elif is_preformatted or not ("\n" in child or "\r" in child):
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
        """Return whether an element's attributes show it to be a footnote or a page number.

        This is true of <aside epub:type="footnote">, and of <span class="pagebreak">12</span>. It
        is false of <html> and <body>, of a footnote that has an <h1> in it, and of a page break
        that holds a paragraph.
        """
        if not element.attributes or element.tag in ("html", "body"):
            return False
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
        self._line_anchors = []
        if not self._line_pieces:
            return
        text = "".join(self._line_pieces)
        if _BREAK_PLACEHOLDER in text:
            text = _BREAK_BETWEEN_ASCII.sub(" ", text).replace(_BREAK_PLACEHOLDER, "")
        for line in map(str.strip, text.splitlines()):
            if line and not self._is_unlinked_footnote(line):
                self.lines.append(line)
        self._line_pieces = []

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
