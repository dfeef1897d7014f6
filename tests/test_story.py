"""The story is counted, all of it and nothing else. The books in words/ are model-written."""

import json
import tempfile
from pathlib import Path

import pytest
from builders import book, counts, story, write
from hypothesis import example, given
from hypothesis import strategies as st

from tfidf import Book

WORDS = Path(__file__).with_name("words")
CASES = json.loads((WORDS / "expected.json").read_text("utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_small_books(case, tfidf):
    path = WORDS / case["file"]
    found = counts(book := Book(path, default_aliases=False))
    assert {
        term: min(found.get(term, 0), n) for term, n in case.get("terms", {}).items()
    } == case.get("terms", {})
    assert found.keys().isdisjoint(case.get("absent", []))
    assert {word: len(list(book.find(word))) for word in case.get("found", {})} == case.get(
        "found", {}
    )
    numbered = sum(row["kind"] == "chapter" for row in book.chapters())
    assert numbered == case.get("chapters", numbered)
    assert case.get("says", "") in tfidf("keywords", path).err


PARTS = st.sampled_from(
    [
        "渡口闲账\n作者：佚名",
        "目录\n第1章 甲\n第2章 乙\n第3章 丙",
        "*** START OF THE PROJECT GUTENBERG EBOOK 渡口 ***",
        "*** END OF THE PROJECT GUTENBERG EBOOK 渡口 ***\nThe licence.",
        "第一卷 离乡",
        "第二卷 插图",
        "楔子",
        "作者有话要说：",
        "作者有话要说：明天加更，求收藏！",
        "最新章节请访问 www.example.com",
        "本书仅供预览，请在下载后删除",
        "第1章 甲",
        *(f"第{n}章 {title}\n{story(n)}" for n, title in enumerate("甲乙丙丁", 1)),
        *(f"第二卷 {n}.{title}\n{story(n + 4)}" for n, title in enumerate("子丑", 1)),
    ]
)
SENTENCES = st.sampled_from(
    [
        "那年冬天，刺客偷走了玉玺。",
        "“玉玺！”",
        "<S级任务：找回玉玺>，他念道。",
        "他打开 example.com，一边整理订单，一边擦着玉玺。",
        "【宝物：玉玺】就在眼前。",
    ]
)


@given(st.lists(PARTS, min_size=1, max_size=12), SENTENCES, st.data())
def test_story_is_counted_and_found_wherever_it_is_put(parts, sentence, data):
    lines = "\n".join(parts).split("\n")
    lines.insert(data.draw(st.integers(0, len(lines))), sentence)
    with tempfile.TemporaryDirectory() as folder:
        book = Book(write(Path(folder, "a.txt"), "\n".join(lines)))
        assert (counts(book).get("玉玺"), len(list(book.find("玉玺")))) == (1, 1)


def test_an_advert_takes_no_story_with_it():
    text = "他藏好了玉玺……［某某电子书下载乐园］\n灯笼亮了 本章未完，请翻页阅读"
    assert counts(Book(write("a.txt", text))) == {"玉玺": 1, "灯笼": 1}


# Each is converted in one way alone, and in another as part of a phrase.
TWO_FACED = st.sampled_from(
    ["打坏", "坏", "乾淨", "乾坤", "乾", "干", "著名", "著", "Ｑ", "q", "，"]
)


@given(st.lists(TWO_FACED, min_size=1, max_size=8))
@example(["打坏", "，", "坏"])
def test_a_term_has_one_row(words):
    with tempfile.TemporaryDirectory() as folder:
        path = write(Path(folder, "a.txt"), " ".join(["灯", *words, *"".join(words)]))
        book = Book(path, min_length=1, default_stopwords=False)
        terms = [row["term"] for row in book.matrix()]
    assert len(terms) == len(set(terms))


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
