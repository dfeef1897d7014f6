"""Record where a page's text is in its markup, so that a cached run need not parse the page.

Parsing takes most of the time of reading an EPUB. The cache may hold no story, so it holds offsets.
They point into the markup as `_searchable` gives it, with any added characters after it.
"""

from array import array
from html import unescape

from tfidf.sources import PageMap
from tfidf.sources.encoding import decode_bytes

_OFFSET_TYPE = "I"  # as `array` names it: four bytes, with no sign


def map_page(name: str, encoding: str, markup: str, text: str) -> PageMap:
    """Return a map from which `restore_text` gives this text, whatever the markup is.

    The text is mostly the markup with parts left out. So each piece is looked for after the one
    before it, and is as long as the two agree. <p>灯<b>笼</b></p> has the pieces 灯, 笼 and a line
    feed, which is added.
    """
    source = _searchable(markup)
    markup_length = len(source)
    offsets = array(_OFFSET_TYPE)
    position = 0
    source += "\n"
    for line in text.splitlines():
        while line:
            start = source.find(line[0], position, markup_length)
            if start >= 0:
                piece = source[start : start + len(line)]
                length = len(line) if piece == line else _shared_length(piece, line)
                position = start + length
            else:
                if line[0] not in source:
                    source += line[0]
                start = source.index(line[0])
                length = 1
            offsets.extend((start, start + length))
            line = line[length:]
        offsets.extend((markup_length, markup_length + 1))
    return PageMap(name, encoding, offsets.tobytes(), added_characters=source[markup_length:])


def restore_text(page_map: PageMap, page: bytes) -> str:
    """Return the text that a page had when it was mapped."""
    source = _searchable(decode_bytes(page, page_map.encoding)) + page_map.added_characters
    offsets = array(_OFFSET_TYPE, page_map.spans)
    spans = zip(offsets[::2], offsets[1::2], strict=True)
    return "".join([source[start:end] for start, end in spans])


def _searchable(markup: str) -> str:
    """Return markup with its characters as the text has them: & for &amp;, a space for a break."""
    return unescape(markup).replace("\n", " ")


def _shared_length(piece: str, line: str) -> int:
    """Return how many characters at the start of a line are those at the start of a piece."""
    for length, character in enumerate(piece):
        if character != line[length]:
            return length
    return len(piece)
