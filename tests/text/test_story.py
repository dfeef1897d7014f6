"""The story is counted, all of it and nothing else. The books in words/ are model-written."""

import json
import tempfile
from pathlib import Path

import pytest
from builders import ROOT, counts, story, write
from hypothesis import given
from hypothesis import strategies as st

from tfidf import Book

WORDS = ROOT / "tests" / "words"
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
