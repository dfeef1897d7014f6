"""Encodings, and input that is no text file."""

from pathlib import Path

import pytest
from builders import SAMPLE, STORY, keywords, write

from tfidf import Book, TfidfError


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
