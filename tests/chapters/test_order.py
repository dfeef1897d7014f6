"""Chapters are read in the story's order, and text that a book has twice is counted once."""

import pytest
from builders import counts, labels, story, write

from tfidf import Book

ENDING = "凶手终于落网了，大家都松了一口气。\n"


def numbered(items):
    """Return a book in which an item that comes again has the same text again."""
    headings = (f"第{item}章 题{item}" if item.isdigit() else item for item in items.split())
    return "".join(f"{heading}\n{story(sum(map(ord, heading)) % 1000)}" for heading in headings)


@pytest.mark.parametrize(
    ("printed", "read"),
    [
        ("6 5 1 2 3 4", "1 2 3 4 5 6"),
        ("5 6 1 2 3 4", "1 2 3 4 5 6"),
        ("5 1 2 3 4", "1 2 3 4 5"),
        ("4 3 2 1", "1 2 3 4"),
        ("90 89 1 2 3", "1 2 3 89 90"),
        ("15 14 11 12 13", "11 12 13 14 15"),
        ("4 3 1 2 3 4", "1 2 3 m1 4 m2"),
        ("3 4 1 2 3 4", "1 2 3 m1 4 m2"),
        ("5 4 1 2 3 4", "1 2 3 4 m1 5"),
        ("番外 5 4 楔子 1 2 3", "楔子 1 2 3 4 5 番外"),
        ("4 3 1 2 后记", "1 2 3 4 后记"),
        ("7 8 1 2 3", "v1.7 v1.8 v2.1 v2.2 v2.3"),
        ("2 1 3 4", "2 1 3 4"),
    ],
)
def test_the_newest_chapters_are_read_in_their_places(printed, read):
    assert labels(write("a.txt", numbered(printed))) == read


def test_the_newest_chapters_join_the_last_volume():
    numbers = [4, 3, 1, 2, 3, 4, 5, 1, 2]
    text = "".join(f"第{n}章 题{at}\n{story(at)}" for at, n in enumerate(numbers))
    assert labels(write("a.txt", text)) == "v1.1 v1.2 v1.3 v1.4 v1.5 v2.1 v2.2 v2.3 v2.4"


@pytest.mark.parametrize("rest", ["1 2 3 4", "1 2 3 4 5"])
def test_until_does_not_tell_the_ending_at_the_top(tfidf, rest):
    path = write("a.txt", numbered("6") + ENDING + numbered(f"5 {rest}"))
    assert tfidf("find", path, "凶手", "--until", 4).status == 1
    assert "凶手" not in tfidf("chapters", path, "--text", "--until", 4).out
    assert [(row["chapter"], row["line"]) for row in Book(path).find("凶手")] == [("6", 6)]
    assert "newest chapters" in tfidf("chapters", path).err
    assert not tfidf("keywords", path, "-c", "4-6").err


@pytest.mark.parametrize("name", ["雾河（{}）", "雾河{}", "雾河之{} 风起"])
def test_files_are_ordered_by_a_numeral_anywhere_in_their_names(name):
    for seed, numeral in enumerate("一二三四"):
        write(f"book/{name.format(numeral)}.txt", story(seed))
    assert [row["chapter"] for row in Book("book").chapters()] == list(map(name.format, "一二三四"))


@pytest.mark.parametrize("in_folder", [False, True])
@pytest.mark.parametrize(
    "fourth",
    [
        story(2) + ENDING,
        (story(2) + ENDING).replace("，", "，\n"),
        story(2) + ENDING + story(4),
    ],
    ids=["same", "wrapped", "and its own"],
)
def test_a_chapter_with_the_text_of_another_is_counted_once(tfidf, fourth, in_folder):
    bodies = [story(1), story(2) + ENDING, story(3), fourth, story(5)]
    files = {f"第{n}章": f"第{n}章\n{body}" for n, body in enumerate(bodies, 1)}
    for name, text in files.items():
        write(f"book/{name}.txt", text)
    path = "book" if in_folder else write("a.txt", "".join(files.values()))
    assert labels(path) == "1 2 3 4 5"
    assert counts(Book(path))["凶手"] == 1
    assert [row["chapter"] for row in Book(path).find("凶手")] == ["2"]
    assert "4 = 2" in tfidf("keywords", path, "-c", 4).err
    assert "repeats" not in tfidf("keywords", path, "--until", 3).err


def test_a_recap_is_no_copy():
    path = write("a.txt", f"第1章\n{story(1)}{ENDING * 3}第2章\n{ENDING * 3}{story(2)}")
    assert counts(Book(path))["凶手"] == 6


def test_a_whole_chapter_is_kept_and_not_the_cut_one_before_it():
    path = write("a.txt", numbered("1 2 2") + ENDING + numbered("3"))
    assert labels(path) == "1 m1 2 3"
