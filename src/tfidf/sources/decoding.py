"""Turn a file's bytes into text, or refuse them."""

from typing import NamedTuple

from tfidf.errors import TfidfError
from tfidf.messages import _
from tfidf.sources.files import File
from tfidf.text.blanks import GARBLED

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5hkscs"]

# A right decoding of a real novel leaves at most 0.11% of such characters, a wrong one over 40%.
GARBLED_SHARE = 0.03
STRAY_BYTES = 2  # forgiven in a file of any size


class Decoded(NamedTuple):
    text: str
    encoding: str


def decode_book(file: File, encoding: str | None) -> Decoded:
    if encoding:
        advice = _("Try another --encoding, or leave that out to have it detected.")
    else:
        advice = _("Save it as plain text in UTF-8, or name its encoding with --encoding.")
    return _decode(file, encoding, advice)


def decode_list(file: File) -> Decoded:
    return _decode(file, None, _("Save it as UTF-8."))


def _decode(file: File, encoding: str | None, advice: str) -> Decoded:
    """`advice` ends the message if the text comes out garbled."""
    data = file.read()
    if (encoding := encoding or _detect(data)) is None:
        raise TfidfError(
            _(
                "{name} is not a text file, or not one of a known encoding. {advice}",
                name=file.name,
                advice=advice,
            )
        )
    try:
        text = to_text(data, encoding)
    except (LookupError, UnicodeError):
        raise TfidfError(
            _(
                "Cannot read text as {encoding!r}. Try --encoding utf-8, gb18030 or big5hkscs.",
                encoding=encoding,
            )
        ) from None
    if GARBLED.subn("", text)[1] > GARBLED_SHARE * len(text) + STRAY_BYTES:
        raise TfidfError(
            _(
                "{name} is garbled when read as {encoding}. {advice}",
                name=file.name,
                encoding=encoding,
                advice=advice,
            )
        )
    return Decoded(text, encoding)


def to_text(data: bytes, encoding: str) -> str:
    """Decode with a known encoding. Every line ends in a line feed, whatever the file used."""
    text = data.decode(encoding, errors="replace").removeprefix("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _detect(data: bytes) -> str | None:
    import chardet  # slow to load, and a cached book's encoding is known

    return chardet.detect(
        data,
        include_encodings=ENCODINGS,
        no_match_encoding="utf-8",
        max_bytes=16384,
        compat_names=False,
    )["encoding"]
