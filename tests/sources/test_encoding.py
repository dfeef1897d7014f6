"""Encodings, and input that is no text file."""

from pathlib import Path
from random import Random

import pytest
from builders import SAMPLE, STORY, keywords, write

from tfidf import Book, TfidfError
from tfidf.sources.encoding import decode_bytes, detect_encoding

TRADITIONAL = "那天清早，渡口來了幾個人，誰也不肯先開口。霧散了，他們才上船。\n" * 60


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_encodings_and_line_ends_change_nothing(encoding, line_end):
    text = "\ufeff" * (encoding != "gb18030") + STORY.replace("\n", line_end)
    assert keywords(write("a.txt", text, encoding)) == keywords(SAMPLE)


def test_a_wrong_encoding_is_refused():
    with pytest.raises(TfidfError, match=r"garbled when read as utf-8.*--encoding"):
        Book(write("a.txt", STORY, "gb18030"), encoding="utf-8").chapters()


@pytest.mark.parametrize("name", ["klingon", "hex", "idna"])
def test_an_unknown_encoding_is_refused(name):
    with pytest.raises(TfidfError, match="--encoding"):
        Book(SAMPLE, encoding=name).chapters()


@pytest.mark.parametrize("at", [3, 200, 8000, 15000])
def test_gbk_with_a_bad_byte(at):
    data = STORY.encode("gb18030")
    at = data.index(b"\n", at) + 1
    Path("a.txt").write_bytes(data[:at] + b"\xff" + data[at:])
    assert keywords("a.txt", 7) == keywords(SAMPLE, 7)


@pytest.mark.parametrize("stray", [b"\x80 ", b"\xb0", b"\xff", b"\xa3\xe1", b"\0", b"\x1a"])
@pytest.mark.parametrize("encoding", ["utf-8", "gb18030", "big5hkscs"])
@pytest.mark.parametrize("line_end", ["\n", ""])
def test_a_stray_byte_anywhere_does_not_decide_the_encoding(stray, encoding, line_end):
    lines = [(line + line_end).encode(encoding) for line in TRADITIONAL.split()]
    for at in 0, 1, 24, 25, 27:
        assert detect_encoding(b"".join([*lines[:at], stray, *lines[at:]])) == encoding


def test_a_euro_in_big5_garbles_nothing():
    assert decode_bytes("花了五€買燈籠".encode("cp950"), "big5hkscs") == "花了五€買燈籠"


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "😀\n", ""])
def test_utf16_needs_no_mark(encoding, line_end):
    assert detect_encoding(STORY.replace("\n", line_end).encode(encoding)) == encoding


def test_random_bytes_are_no_text(tfidf):
    Path("a.txt").write_bytes(Random(0).randbytes(100_000))
    assert tfidf("keywords", "a.txt").refused("not a text file")


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (b"%PDF-1.7", "PDF"),
        (rb"{\rtf1", "RTF"),
        (b"PK\3\4word/document.xml", "Word"),
        (b"Rar!\x1a", "RAR archive"),
    ],
)
def test_another_format_is_refused_for_what_it_is(tfidf, data, kind):
    Path("a.txt").write_bytes(data + b" text" * 99)
    result = tfidf("keywords", "a.txt")
    assert result.refused(kind) and "encoding" not in result.err


@pytest.mark.parametrize("text", ["雾散了。\n雨停了。", "雾散了。" * 3000])
def test_text_given_as_a_path_points_to_from_text(text):
    with pytest.raises(TfidfError, match="from_text"):
        Book(text)
