"""Turn a file's bytes into text, or refuse them."""

import re
from typing import NamedTuple

from tfidf.errors import TfidfError

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5hkscs"]
GARBLED = re.compile("[\ufffd\ue000-\uf8ff\0]")

# A right decoding of a real novel leaves at most 0.11% of such characters, a wrong one over 40%.
GARBLED_SHARE = 0.03
STRAY_BYTES = 2  # forgiven in a file of any size


class Decoded(NamedTuple):
    text: str
    encoding: str


def decode(data: bytes, name: str, encoding: str | None, advice: str) -> Decoded:
    """Decode a file met for the first time. `advice` ends the message if it comes out garbled."""
    encoding = encoding or _detect(data)
    if encoding is None:
        raise TfidfError(f"{name} is not a text file, or not one of a known encoding. {advice}")
    try:
        text = to_text(data, encoding)
    except (LookupError, UnicodeError):
        raise TfidfError(
            f"Cannot read text as {encoding!r}. Try --encoding utf-8, gb18030, big5hkscs or utf-16."
        ) from None
    if GARBLED.subn("", text)[1] > GARBLED_SHARE * len(text) + STRAY_BYTES:
        raise TfidfError(f"{name} is garbled when read as {encoding}. {advice}")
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
