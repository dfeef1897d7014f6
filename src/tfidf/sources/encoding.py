"""Detect a file's encoding and decode it, or say why it cannot be read as text."""

import html
import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE, register_error
from html.entities import html5
from itertools import filterfalse
from typing import NamedTuple

from tfidf.lazy_regex import lazy_regex
from tfidf.messages import TfidfError, _
from tfidf.sources.files import File
from tfidf.text.damage import damaged_spans, garbled_offsets, private_use_offsets

# The encodings that detection chooses from. The user can name any other with --encoding.
DETECTED_ENCODINGS = [
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "gb18030",
    "big5hkscs",
]

# The bytes that detection reads: a twelfth of the lines that are not ASCII, within these limits.
MIN_ENCODING_SAMPLE_BYTES = 600
MAX_ENCODING_SAMPLE_BYTES = 4096
# The share of a sample's characters, other than ASCII, that the right encoding may fail to read.
MAX_STRAY_FAULT_SHARE = 0.05
# In characters. Less than this is too little to detect an encoding from, once its faults are gone.
MIN_FAULTLESS_SAMPLE_LENGTH = 50
# The share of control bytes in text. UTF-16 has more, since each is half of some characters.
MAX_CONTROL_BYTE_SHARE = 0.02
# UTF-16 with no mark is sampled in pieces of this many bytes, from this many at its start.
UTF16_PIECE_BYTES = 16
MAX_UTF16_SEARCH_BYTES = 2**16
# Random bytes, when read as UTF-16, have a fault in every 64. Text has far fewer.
MIN_BYTES_PER_UTF16_FAULT = 1000

# A control byte other than a tab or a line end.
_CONTROL_BYTE = lazy_regex(rb"[\0-\x08\x0e-\x1f]")
# A NUL, in a piece of UTF-16 that cannot have half of a surrogate pair.
_UTF16_PIECE_WITH_NUL = lazy_regex(rb"[^\xd8-\xdf]*\0[^\xd8-\xdf]*")

# The first bytes of the formats that are refused by name. Add a new one here.
_FORMAT_SIGNATURES = {
    b"%PDF-": "PDF",
    b"{\\rtf": "RTF",
    b"\xd0\xcf\x11\xe0": "Word",
    b"PK\x03\x04": "ZIP",
    b"Rar!\x1a": "RAR",
    b"7z\xbc\xaf": "7-Zip",
    b"\x1f\x8b": "gzip",
}
# The user is told to convert these formats, and to unpack the others.
_DOCUMENT_FORMATS = ("PDF", "RTF", "Word", "Kindle")
# The first line of a TSV file that this program wrote: three or more names of columns.
_SAVED_ROWS_HEADER = lazy_regex(r"(?:chapter|name|source|arc|rank|term|book)(?:\t[a-z0-9_]+){2,}\n")
# The start of a glossary that this program wrote, even if its `dst` has been filled in since.
SAVED_GLOSSARY_START = lazy_regex(
    r'\[?\s*\{\s*"src":'  # JSON
    r"|src,dst,info\r?\n"  # CSV
    r'|(?:#.*\n)?[^\t\n,]+[\t,][^\t\n]{0,99}[\t,]"?(?:person|place|thing), .*count \d'  # a row
)
# An HTML character reference in decimal, in hexadecimal or by name: &#29605; &#x73a5; &nbsp;
_CHARACTER_REFERENCE = lazy_regex(r"&(?:#\d{2,7}|#[xX][0-9a-fA-F]{2,6}|(?P<name>[A-Za-z]{2,8}));")


class Decoded(NamedTuple):
    """A file's normalised text, and the encoding that it was read in."""

    text: str
    encoding: str


def decode_book(file: File, encoding: str | None) -> Decoded:
    """Return the text of a book's file, read in the given encoding or else in the detected one.

    Raise TfidfError if the file is not readable text, or if it holds rows that this program saved.
    """
    book = _decode_file(file, encoding, encoding_advice(encoding))
    if _SAVED_ROWS_HEADER.match(book.text) or SAVED_GLOSSARY_START.match(book.text):
        raise TfidfError(
            _("{name} holds rows that tfidf saved, not a book. Move it away.", name=file.name)
        )
    return book


def decode_list(file: File) -> Decoded:
    """Return the text of a word list or another such file. Its encoding is always detected.

    Raise TfidfError for a saved glossary, whose notes would be taken for words.
    """
    word_list = _decode_file(file, None, _("Save it as UTF-8."))
    if SAVED_GLOSSARY_START.match(word_list.text):
        raise TfidfError(_("{name} is a glossary, not a word list.", name=file.name))
    return word_list


def encoding_advice(given_encoding: str | None) -> str:
    """Return the advice for a garbled book, which depends on whether --encoding was given."""
    if given_encoding:
        return _("Try another --encoding, or leave that out to have it detected.")
    return _("Save it as plain text in UTF-8, or name its encoding with --encoding.")


def _decode_file(file: File, encoding: str | None, advice: str) -> Decoded:
    """Return a file's text. `advice` ends the error message if no encoding gives readable text.

    1. Refuse a known format that is not text, such as PDF.
    2. Detect the encoding, unless one is given.
    3. Decode the bytes, and normalise the text.
    4. Refuse the text if most of it is garbled.
    """
    data = file.read()
    _refuse_other_formats(data, file.name)
    encoding = encoding or detect_encoding(data)
    if encoding is None:
        raise TfidfError(
            _(
                "{name} is not a text file, or not one of a known encoding. {advice}",
                name=file.name,
                advice=advice,
            )
        )
    text = decode_and_normalise(data, encoding)
    refuse_garbled(text, file.name, encoding, advice)
    return Decoded(text, encoding)


def _refuse_other_formats(data: bytes, file_name: str) -> None:
    """Raise TfidfError if the bytes are those of a known format of document or archive."""
    kind = _detect_other_format(data)
    if kind in _DOCUMENT_FORMATS:
        raise TfidfError(
            _("{name} is a {kind} file. Save it as .txt or .epub first.", name=file_name, kind=kind)
        )
    if kind:
        raise TfidfError(
            _("{name} is a {kind} archive. Unpack it first.", name=file_name, kind=kind)
        )


def _detect_other_format(data: bytes) -> str | None:
    """Return the name of the bytes' format, such as "PDF", or None if they may be text."""
    if data[60:68] == b"BOOKMOBI":
        return "Kindle"
    for signature, kind in _FORMAT_SIGNATURES.items():
        if data.startswith(signature):
            is_docx = kind == "ZIP" and b"word/document.xml" in data
            return "Word" if is_docx else kind
    return None


def detect_encoding(data: bytes) -> str | None:
    """Return the likeliest of `DETECTED_ENCODINGS`, or None if the bytes do not look like text."""
    import chardet  # slow to load, and a cached book's encoding is known

    sample, max_bytes = _detection_sample(data)
    return chardet.detect(
        sample,
        include_encodings=DETECTED_ENCODINGS,
        no_match_encoding="utf-8",
        max_bytes=max_bytes,
        compat_names=False,
    )["encoding"]


def _detection_sample(data: bytes) -> tuple[bytes, int]:
    """Return the bytes to detect the encoding from, and how many of them to read.

    The top of a file may be English, a site's line in another encoding, or damaged. So the sample
    is a few lines that are not ASCII, from two fifths of the way in, without their damage. A very
    short file is sampled from its start. So is UTF-16, which is known by a byte-order mark or by
    its many control bytes.
    """
    if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        return data, MAX_ENCODING_SAMPLE_BYTES
    start = re.sub(rb"\0{4,}|\0{2,}\Z", b"", data[:MAX_ENCODING_SAMPLE_BYTES])  # without padding
    if len(_CONTROL_BYTE.findall(start)) > MAX_CONTROL_BYTE_SHARE * len(start):
        return _unmarked_utf16_sample(data), MAX_ENCODING_SAMPLE_BYTES

    all_lines = data.rstrip(b"\0").replace(b"\r", b"\n").split(b"\n")
    lines = list(filterfalse(bytes.isascii, all_lines))
    one_twelfth = sum(map(len, lines)) // 12
    max_bytes = min(max(one_twelfth, MIN_ENCODING_SAMPLE_BYTES), MAX_ENCODING_SAMPLE_BYTES)
    is_very_short = len(data) <= 2 * MIN_ENCODING_SAMPLE_BYTES
    first_line = 0 if is_very_short else len(lines) * 2 // 5
    # Every line has a byte or more, so as many lines as bytes are always enough.
    stretch = b"\n".join(lines[first_line : first_line + max_bytes])[
        : 2 * MAX_ENCODING_SAMPLE_BYTES
    ]
    return _without_stray_bytes(_CONTROL_BYTE.sub(b"", stretch)), max_bytes


def _without_stray_bytes(sample: bytes) -> bytes:
    """Return a sample without the few bytes that rule out an encoding that reads all the rest.

    chardet drops an encoding at its first bad byte. So a line of Big5 ends before a €, and a line
    of GBK before half a character. GBK keeps what is not UTF-8, since that is most of it.
    """
    for encoding in "utf-8", "gb18030", "big5hkscs":
        text = sample.decode(encoding, "replace")
        non_ascii_count = len(text) - len(text.encode("ascii", "ignore"))
        if text.count("\ufffd") >= MAX_STRAY_FAULT_SHARE * non_ascii_count:
            continue
        # What follows a fault in its line may be out of step, so it is only a last resort.
        for faultless in re.sub("\ufffd.*", "", text), text.replace("\ufffd", ""):
            if len(faultless) >= MIN_FAULTLESS_SAMPLE_LENGTH:
                sample = faultless.encode(encoding, "ignore")
                break
        if encoding == "utf-8":  # which no other text passes for
            break
    return sample


def _unmarked_utf16_sample(data: bytes) -> bytes:
    """Return the pieces of UTF-16 that have a NUL, or all the bytes if they are not UTF-16.

    chardet knows UTF-16 by its NULs, of which Chinese has too few: little more than its line ends.
    """
    start = data[:MAX_UTF16_SEARCH_BYTES]
    fault_count = min(
        start.decode(f"utf-16-{order}", "replace").count("\ufffd") for order in ("le", "be")
    )
    if fault_count > len(start) / MIN_BYTES_PER_UTF16_FAULT:
        return data
    pieces = (start[at : at + UTF16_PIECE_BYTES] for at in range(0, len(start), UTF16_PIECE_BYTES))
    return b"".join(filter(_UTF16_PIECE_WITH_NUL.fullmatch, pieces)) or data


def decode_and_normalise(data: bytes, encoding: str) -> str:
    """Return the normalised text of bytes whose encoding is known. Garbled text is not refused."""
    return normalise_text(decode_bytes(data, encoding))


def decode_bytes(data: bytes, encoding: str) -> str:
    """Return the bytes as text, with U+FFFD for each bad sequence and no byte-order mark.

    Raise TfidfError if Python cannot decode text in an encoding of that name.
    """
    try:
        return data.decode(encoding, errors="tfidf.replace").removeprefix("\ufeff")
    except (LookupError, UnicodeError):
        raise TfidfError(
            _(
                "Cannot read text as {encoding!r}. Try --encoding utf-8, gb18030 or big5hkscs.",
                encoding=encoding,
            )
        ) from None


def _replace_bad_bytes(error: UnicodeError) -> tuple[str, int]:
    """Return the character for bytes that cannot be decoded, and the offset at which to go on.

    Windows adds € to Big5. If only its first byte were skipped, the text after it would be garbled.
    """
    assert isinstance(error, UnicodeDecodeError)
    if error.encoding.startswith("big5") and error.object.startswith(b"\xa3\xe1", error.start):
        return "€", error.start + 2
    return "\ufffd", error.end


register_error("tfidf.replace", _replace_bad_bytes)


def normalise_text(text: str) -> str:
    """Return the text with a line feed for each line end, and references such as &#29605; decoded.

    A byte-order mark at the start and all NUL characters are removed.
    """
    text = text.removeprefix("\ufeff").replace("\0", "")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return _CHARACTER_REFERENCE.sub(_decode_reference, text)


def _decode_reference(match: re.Match[str]) -> str:
    """Return the character that a reference stands for, or the reference if its name is unknown.

    A numeric reference to a line end becomes a space, so that the lines keep their numbers.
    """
    reference = match[0]
    if match["name"]:
        return html5.get(reference.removeprefix("&"), reference)
    return re.sub("[\r\n]", " ", html.unescape(reference))


def refuse_garbled(text: str, file_name: str, encoding: str, advice: str) -> None:
    """Raise TfidfError, with the advice, if damaged spans cover more than half of the text.

    Private-use characters count as damage only if the encoding is not one of the UTFs.
    """
    if text.isascii():  # then no other encoding would help
        return
    marks = garbled_offsets(text)
    if not encoding.lower().startswith("utf"):
        marks = sorted(marks + private_use_offsets(text))
    damaged_length = sum(end - start for start, end in damaged_spans(text, marks))
    if damaged_length > len(text) / 2:
        raise TfidfError(
            _(
                "{name} is garbled when read as {encoding}. {advice}",
                name=file_name,
                encoding=encoding,
                advice=advice,
            )
        )
