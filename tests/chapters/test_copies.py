"""Text that only looks like a copy is kept. The stories here are model-written."""

import pytest
from builders import write

from tfidf import Book


def tale(n):
    return "".join(
        f"第{n}天，他们在第{k}座桥上看见了{n}盏灯笼，谁也不肯先开口，一直等到雾散了才回家。\n"
        for k in range(4)
    )


def novel(*tales, front="", **options):
    text = "".join(f"第{n}章\n{text}" for n, text in enumerate(tales, 1))
    return Book(write("a.txt", front + text), **options)


def places(book, term):
    return [row["chapter"] for row in book.find(term)]


def test_a_paragraph_that_is_said_twice_is_a_refrain():
    refrain = "渡船又来了，" + tale(7).partition("\n")[0] + "岸上的人还在等着。\n"
    assert places(novel(tale(1), refrain * 2, tale(3)), "渡船") == ["2", "2"]


@pytest.mark.parametrize(("until", "expected"), [(None, {"楔子", "3"}), (1, {"楔子"})])
def test_a_prologue_that_a_later_chapter_tells_again_is_story(until, expected):
    last = tale(3) + tale(9) + tale(4)
    book = novel(tale(1), tale(2), last, front="楔子\n" + tale(9), until=until)
    assert set(places(book, "9盏")) == expected


@pytest.mark.parametrize(
    "new", ["【获得：宝剑】\n船长死了\n", "他拿起宝剑，翻开小说，整理衣服。\n"]
)
def test_what_a_chapter_adds_to_anothers_text_is_kept(new):
    book = novel(tale(1), tale(2), tale(2) + new, tale(4))
    assert (places(book, "宝剑"), places(book, "2盏")) == (["3"], ["2"] * 4)
    assert places(novel(tale(1), tale(2), new + tale(2), tale(4)), "宝剑") == ["3"]


@pytest.mark.parametrize("volumes", [("第一卷 春\n", "第二卷 夏\n"), ("", "")])
def test_a_chapter_with_the_text_of_its_number_in_another_volume_is_pointed_out(volumes, tfidf):
    first = f"第1章 甲\n{tale(1)}第2章 乙\n{tale(2)}第3章 丙\n{tale(3)}"
    second = f"第1章 丁\n{tale(1)}第2章 戊\n{tale(5)}第3章 己\n{tale(6)}"
    path = write("a.txt", volumes[0] + first + volumes[1] + second)
    assert "v2.1 = v1.1" in tfidf("chapters", path).err
