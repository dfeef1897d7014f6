"""Turn a file's bytes into text, or refuse them."""

import html
import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from html.entities import html5
from itertools import filterfalse
from typing import NamedTuple

from tfidf.messages import TfidfError, _
from tfidf.sources.files import File
from tfidf.text.damage import damaged_spans, garbled_marks, private_marks

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5hkscs"]

SAMPLE = 4096  # bytes
LEAST_SAMPLE = 600

_OTHER_FORMATS = {
    b"%PDF-": "PDF",
    b"{\\rtf": "RTF",
    b"\xd0\xcf\x11\xe0": "Word",
    b"PK\x03\x04": "ZIP",
    b"Rar!\x1a": "RAR",
    b"7z\xbc\xaf": "7-Zip",
    b"\x1f\x8b": "gzip",
}
_OUR_HEADER = re.compile(r"(?:chapter|name|source|arc|rank|term|book)(?:\t[a-z0-9_]+){2,}\n")
_REFERENCE = re.compile(r"&(?:#\d{2,7}|#[xX][0-9a-fA-F]{2,6}|(?P<name>[A-Za-z]{2,8}));")


class Decoded(NamedTuple):
    text: str
    encoding: str


def decode_book(file: File, encoding: str | None) -> Decoded:
    book = _decode(file, encoding, advice_on(encoding))
    if _OUR_HEADER.match(book.text):
        raise TfidfError(
            _("{name} holds rows that tfidf saved, not a book. Move it away.", name=file.name)
        )
    return book


def decode_list(file: File) -> Decoded:
    return _decode(file, None, _("Save it as UTF-8."))


def advice_on(given: str | None) -> str:
    """What to do about a book that comes out garbled, with or without an encoding given."""
    if given:
        return _("Try another --encoding, or leave that out to have it detected.")
    return _("Save it as plain text in UTF-8, or name its encoding with --encoding.")


def _decode(file: File, encoding: str | None, advice: str) -> Decoded:
    _refuse_other_formats(data := file.read(), file.name)
    if (encoding := encoding or detect(data)) is None:
        raise TfidfError(
            _(
                "{name} is not a text file, or not one of a known encoding. {advice}",
                name=file.name,
                advice=advice,
            )
        )
    refuse_garbled(text := to_text(data, encoding), file.name, encoding, advice)
    return Decoded(text, encoding)


def refuse_garbled(text: str, name: str, encoding: str, advice: str) -> None:
    if text.isascii():  # then no other encoding would help
        return
    marks = garbled_marks(text) + (
        [] if encoding.lower().startswith("utf") else private_marks(text)
    )
    if sum(end - start for start, end in damaged_spans(text, sorted(marks))) > len(text) / 2:
        raise TfidfError(
            _(
                "{name} is garbled when read as {encoding}. {advice}",
                name=name,
                encoding=encoding,
                advice=advice,
            )
        )


def _refuse_other_formats(data: bytes, name: str) -> None:
    kind = next((kind for start, kind in _OTHER_FORMATS.items() if data.startswith(start)), None)
    if kind == "ZIP" and b"word/document.xml" in data:
        kind = "Word"
    if data[60:68] == b"BOOKMOBI":
        kind = "Kindle"
    if kind in ("PDF", "RTF", "Word", "Kindle"):
        raise TfidfError(
            _("{name} is a {kind} file. Save it as .txt or .epub first.", name=name, kind=kind)
        )
    if kind:
        raise TfidfError(_("{name} is a {kind} archive. Unpack it first.", name=name, kind=kind))


def to_text(data: bytes, encoding: str) -> str:
    return normalised(decoded(data, encoding))


def decoded(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding, errors="replace").removeprefix("\ufeff")
    except (LookupError, UnicodeError):
        raise TfidfError(
            _(
                "Cannot read text as {encoding!r}. Try --encoding utf-8, gb18030 or big5hkscs.",
                encoding=encoding,
            )
        ) from None


def normalised(text: str) -> str:
    """The text with its lines ended by line feeds, and &#29605; as its character."""
    text = text.removeprefix("\ufeff").replace("\0", "")
    return _REFERENCE.sub(_character, text.replace("\r\n", "\n").replace("\r", "\n"))


def _character(reference: re.Match[str]) -> str:
    if reference["name"]:
        return html5.get(reference[0][1:], reference[0])
    return re.sub("[\r\n]", " ", html.unescape(reference[0]))  # lines keep their numbers


def detect(data: bytes) -> str | None:
    import chardet  # slow to load, and a cached book's encoding is known

    sample, size = _sample(data)
    return chardet.detect(
        sample,
        include_encodings=ENCODINGS,
        no_match_encoding="utf-8",
        max_bytes=size,
        compat_names=False,
    )["encoding"]


def _sample(data: bytes) -> tuple[bytes, int]:
    """Where to detect from, and for how many bytes.

    The top of a file may be English, a site's line in another encoding, or damaged. So the sample
    is a few Chinese lines from further in, except for UTF-16, which is known by its first bytes.
    """
    if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) or b"\0" in data[:SAMPLE].rstrip(b"\0"):
        return data, SAMPLE
    lines = list(filterfalse(bytes.isascii, data.rstrip(b"\0").replace(b"\r", b"\n").split(b"\n")))
    size = min(max(sum(map(len, lines)) // 12, LEAST_SAMPLE), SAMPLE)
    first = len(lines) * 2 // 5 if len(data) > 2 * LEAST_SAMPLE else 0
    return b"\n".join(lines[first : first + size]), size
