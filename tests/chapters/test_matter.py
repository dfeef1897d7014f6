"""What is about the book is matter, and is not counted. The stories here are model-written."""

import pytest
from builders import book, counts, story, write

from tfidf import Book

ESSAY = (
    "这部小说写成于战后。读到最后我们才知道，凶手原来是船长，作者的用心正在这里，读者不可不察。\n"
)
PLOT = "那年冬天，凶手上了船，谁也没有看见。\n"
FRONTS = [
    ("译本序\n" + PLOT, False),
    ("導讀\n" + PLOT, False),
    ("序\n" + ESSAY * 3, False),
    ("前言\n" + ESSAY + PLOT * 30, False),
    (ESSAY * 3, False),
    ("本书由渡口出版社印刷，责任编辑是凶手。定价三十元，版权所有。\n", False),
    ("谁上了船？\n作者：佚名\n文案：\n雾很大。\n------\n" + PLOT + "内容标签：悬疑\n", False),
    ("序\n" + PLOT * 3, True),
    ("前言\n" + PLOT * 3, True),
    (PLOT * 3, True),
    ("序\n翻译：某某\n仅供学习，版权归原作者和出版社。\n这个故事的主人公是凶手。\n", True),
    (ESSAY + "“凶手是谁？”\n“不知道。”\n", True),
    ("渡口\n作者：佚名\n文案：\n雾很大。\n------\n" + PLOT, True),
    *((f"{word}\n{ESSAY * 3}", True) for word in ("楔子", "序章", "引子")),
]


@pytest.mark.parametrize(("front", "is_story"), FRONTS, ids=range(len(FRONTS)))
def test_what_is_about_the_book_is_matter_and_a_prologue_is_story(front, is_story):
    novel = Book(write("a.txt", front + book("第1章 甲", "第2章 乙", "第3章 丙")), until=2)
    assert ("凶手" in counts(novel)) == is_story
    assert any("凶手" in row["text"] for row in novel.chapters(text=True))


def test_a_preface_that_may_hold_the_first_chapter_is_story():
    assert "凶手" in counts(Book(write("a.txt", "译序\n" + PLOT + book("第2章 乙", "第3章 丙"))))


def test_a_preface_in_a_folder_is_matter():
    for name, text in {"1": story(1), "2": story(2), "3": story(3), "译者序": PLOT}.items():
        write(f"book/{name}.txt", text)
    rows = Book("book").chapters()
    assert [(row["chapter"], row["title"]) for row in rows[:2]] == [("m1", "译者序"), ("1", "")]
