"""The file beside a book that holds its pattern for headings."""

import pytest
from builders import book, labels, write

from tfidf import Book, TfidfError

MARKED = book("第1章 雾", "甲篇 借火", "乙篇 空屋", "第2章 雨", "丙篇 渡口")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize(
    ("name", "pattern"), [("a.heading", "^.篇"), ("a.heading.txt", "'^.篇 '\r\n")]
)
def test_a_heading_file_is_read_however_notepad_saved_it(name, pattern, encoding):
    write(name, "\ufeff" * (encoding == "utf-16-be") + pattern, encoding)
    assert [row["title"] for row in Book(write("a.txt", MARKED)).chapters("1-3")] == [
        "借火",
        "空屋",
        "渡口",
    ]


def test_a_heading_file_may_be_in_gbk():
    write("a.heading", "^第.+?章", "gbk")
    assert labels(write("a.txt", MARKED)) == "1 2"


def test_a_heading_file_is_followed_named_protected_and_overruled(tfidf):
    path = write("a.txt", MARKED)
    splits = {"": "1 2", "^.篇": "m1 开篇 1 2 3", "^甲篇\n^丙篇": "m1 开篇 1 2"}
    for pattern, expected in splits.items():
        write("a.heading", pattern)
        assert labels(path) == labels(path, raw=True) == expected
    assert labels(path, heading="^第") == "1 2"
    assert "a.heading" in tfidf("keywords", path, "--format", "table").out
    assert tfidf("keywords", path, "-o", "a.heading").refused("one of the inputs")
    write("a.heading", "^无")
    assert tfidf("keywords", path).refused("a.heading", "No line matches")


def test_a_library_follows_the_heading_file_of_each_book():
    write("shelf/甲.txt", "灯笼亮了。\n@ 乙\n镜子破了。")
    write("shelf/乙.txt", "渡船。")
    assert labels("shelf") == "乙 甲"
    write("shelf/甲.heading.txt", "^无")
    with pytest.raises(TfidfError, match=r"甲\.heading"):
        Book("shelf").chapters()
