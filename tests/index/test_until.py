"""--until, against a file that ends there."""

import pytest
from builders import SAMPLE, STORY, book, chapters, counts, spell, story, write

from tfidf import Book


@pytest.mark.parametrize(
    "question",
    [
        "keywords --context",
        "chapters",
        "matrix",
        "names",
        "network",
        "arcs",
        "similar",
        "compare -c 1",
        "find 灯",
        "trend 灯",
        "search 灯",
        "keywords -c 犬牙礁",
        "keywords -c 9",
    ],
)
def test_until_answers_as_if_the_file_ended_there(tfidf, question):
    command, *rest = question.split()
    part = write("a.txt", STORY[: STORY.index("第七章")])
    assert tfidf(command, SAMPLE, *rest, "--until", 6) == tfidf(command, part, *rest)


def test_until_keeps_the_labels_and_hides_later_damage():
    garbled = "\ufffd" * 9 + "\n"
    volume = chapters(story(1), story(2) + garbled) + "番外\n" + story(3)
    path = write("a.txt", volume + chapters(story(4), story(5)) + "番外\n" + story(6) + garbled)
    book = Book(path, until="番外a")
    assert [row["chapter"] for row in book.chapters()] == ["v1.1", "v1.2", "番外a"]
    assert book.chapters("v1.2") == book.chapters(2)
    assert [notice.split()[1] for notice in Book(path).notices()] == ["v1.2", "番外b"]
    assert [notice.split()[1] for notice in book.notices()] == ["v1.2"]


def numbered(numbers):
    headings = (
        f"第{n}章 题{spell(at)}" if n.isdigit() else n for at, n in enumerate(numbers.split(), 1)
    )
    return write("a.txt", book(*headings))


@pytest.mark.parametrize(
    ("numbers", "until", "labels"),
    [
        ("1 2 3 4 2 6", "2", "1 2a"),
        ("1 2 3 4 2 6", "1-3", "1 2a 3"),
        ("1 2 3 4 2 6", "2b", "1 2a 3 4 2b"),
        ("1 2 3 4 2", "all", "1 2a 3 4 2b"),
        ("1 2 2 3", "2", "1 2a 2b"),
        ("1 5 3 4 5 6", "5", "1 5a 3 4 5b"),
        ("1 3 2 4", "2", "1 3 2"),
        ("1 3 4 5 6 7 2 9", "1-3", "1 3"),
        ("1 番外 2 3 番外", "番外", "1 番外a"),
    ],
)
def test_until_does_not_run_on_to_a_misprinted_number(numbers, until, labels):
    rows = Book(numbered(numbers), until=until).chapters()
    assert " ".join(row["chapter"] for row in rows) == labels


def test_until_refuses_a_number_that_only_a_far_later_chapter_has(tfidf):
    assert tfidf("keywords", numbered("1 3 4 5 6 7 2 9"), "--until", 2).refused("misprinted")


@pytest.mark.parametrize("until", ["凶手", "凶手是谁", "9", "9,凶", "3-1"])
def test_an_error_in_until_quotes_no_title(tfidf, until):
    text = book("第1章 借火", "第2章 凶手现身", "第3章 凶手落网", "船长番外")
    result = tfidf("keywords", write("a.txt", text), "--until", until)
    assert result.status == 2 and not any(word in result.err for word in ("现身", "落网", "船长"))


def test_until_keeps_the_whole_books_entry_and_settings(tfidf, monkeypatch):
    whole = len(counts(Book(SAMPLE)))
    for n in range(1, 9):
        counts(Book(SAMPLE, until=n))
    with monkeypatch.context() as patch:
        patch.setattr("tfidf.index.build.segment_book", None)
        assert len(counts(Book(SAMPLE))) == whole > len(counts(Book(SAMPLE, until=8)))
    assert tfidf("build-idf", "--format", "json").rows[0]["documents"] == 10


def test_until_is_for_one_book(tfidf):
    write("shelf/甲.txt", "灯笼。")
    assert tfidf("keywords", "shelf", "--until", 1).refused("library")
