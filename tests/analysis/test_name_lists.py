"""The counts and the order of names, and the short line of a chapter's main ones."""

from collections import Counter

import pytest
from builders import SAMPLE, write

from tfidf import Book


def test_counts_are_of_the_selection_and_first_is_of_the_book():
    texts = {
        row["chapter"]: row["title"] + row["text"]
        for row in Book(SAMPLE).chapters("all", text=True)
    }
    uses = {label: text.count("蒲岚") for label, text in texts.items()}
    (row,) = Book(SAMPLE).names("蒲岚", chapter="8-10")
    late = [uses[label] for label in ("8", "9", "10")]
    assert (row["count"], row["df"]) == (sum(late), sum(map(bool, late)))
    assert row["first"] == next(label for label, count in uses.items() if count)
    assert Book(SAMPLE).timelines("蒲岚", "没有此人") == {
        "蒲岚": [*uses.values()],
        "没有此人": [0] * 10,
    }


def test_most_used_first_and_top_is_per_kind():
    rows = Book(SAMPLE).names(top=2)
    assert Counter(row["kind"] for row in rows)["person"] == 2 < len(rows)
    assert [row["count"] for row in rows] == sorted((row["count"] for row in rows), reverse=True)
    assert {row["kind"] for row in Book(SAMPLE).names(kind="place")} == {"place"}


def main_names(kind, **uses):
    """The short line of a chapter that uses each of these listed names so many times."""
    tag = "nr" if kind == "person" else "ns"
    listed = write("d", "".join(f"{name} {tag}\n" for name in uses))
    text = "".join(f"{name}。" * count for name, count in uses.items())
    return Book.from_text(text, dictionaries=listed, default_aliases=False).main_names(kind=kind)


@pytest.mark.parametrize(
    ("kind", "uses", "line"),
    [
        ("person", {"沈璋": 20, "蒲岚": 3, "鲁奎": 2}, "沈璋 蒲岚"),
        ("person", {"沈璋": 2, "蒲岚": 1}, "沈璋"),
        ("person", {"罗刹": 9, "罗刹女": 8, "牛魔王": 7, "牛王": 6}, "罗刹 牛魔王"),
        ("person", {"沈璋": 9, "沈兄": 8, "沈太太": 7, "沈珩": 6}, "沈璋 沈太太 沈珩"),
        ("person", {"尤二姐": 9, "尤三姐": 8}, "尤二姐 尤三姐"),
        (
            "place",
            {"东土大唐": 9, "东土": 8, "荣府": 7, "宁府": 6, "荣国府": 5},
            "东土大唐 荣府 宁府",
        ),
    ],
)
def test_a_short_line_has_no_passing_mention_and_no_repeat(kind, uses, line):
    assert main_names(kind, **uses) == line.split()


def test_a_short_line_has_no_doubtful_name():
    book = Book(SAMPLE)
    things = book.names(kind="thing", top=0)
    sure = [row["name"] for row in things if row["confidence"] >= 0.7]
    assert book.main_names(kind="thing", top=0) == sure and 0 < len(sure) < len(things)


def test_a_name_that_holds_an_alias_of_an_earlier_one_is_left_off_the_line():
    listed = write("listed", "沧浦 ns\n大胤 ns\n东陆大胤 ns")
    aliases = write("joined", "沧浦 大胤")
    text = "到了沧浦。到了大胤。到了东陆大胤。" * 3
    book = Book.from_text(text, dictionaries=listed, aliases=aliases)
    assert len(book.names(kind="place")) == 2 and book.main_names(kind="place") == ["沧浦"]
