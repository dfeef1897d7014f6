"""Garbled stretches are not counted, and are pointed out."""

import pytest
from builders import SAMPLE, STORY, chapters, counts, story, write

from tfidf import Book


def test_a_garbled_line_is_not_counted():
    path = write("a.txt", STORY)
    with path.open("ab") as stream:
        stream.write(STORY[100:300].replace("\n", "").encode("gb18030"))
    assert counts(Book(path)) == counts(Book(SAMPLE))


@pytest.mark.parametrize(("main", "other"), [("utf-8", "gb18030"), ("gb18030", "utf-8")])
@pytest.mark.parametrize(
    "question", ["keywords", "chapters", "find 灯", "trend 灯", "search 灯", "matrix"]
)
def test_a_garbled_stretch_is_said_by_whatever_touches_it(tfidf, main, other, question):
    with write("a.txt", STORY, main).open("ab") as stream:
        stream.write(STORY[100:700].replace("\n", "").encode(other))
    command, *rest = question.split()
    line = STORY.count("\n") + 1
    for _first_and_cached in range(2):
        assert f"10 is garbled at lines {line}" in tfidf(command, "a.txt", *rest).err
    assert "garbled" not in tfidf(command, "a.txt", *rest, "-c", 3).err


def test_private_characters_are_said_and_the_rest_is_counted(tfidf):
    path = write("a.txt", chapters("\ue5e5\ue5e5渡船。" * 1, "灯笼\ue001亮\ue002了。\n" * 3))
    assert "first being 2, at lines 4-6" in tfidf("keywords", path).err
    assert counts(Book(path))["灯笼"] == 3


def test_a_chapter_of_question_marks_is_said_but_not_under_an_earlier_until(tfidf):
    path = write("a.txt", chapters(story(1), story(2), "?????,??????。\n" * 9))
    assert "3 is garbled at lines" in tfidf("keywords", path).err
    assert "garbled" not in tfidf("keywords", path, "-c", 2).err
    assert "garbled" not in tfidf("keywords", path, "--until", 2).err
