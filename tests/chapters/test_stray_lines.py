"""Lines that only look like headings, and headings that are easy to miss."""

import pytest
from builders import book, spell, story

from tfidf.chapters.split import split


def labels(text):
    return " ".join(section.label for section in split(text) if section.is_counted)


@pytest.mark.parametrize(
    "line",
    ["『状态:更新到:3.第3章 远信』", "最新章节：正文 第3章 远信", "新书《灯市》第一章写好了！"],
)
def test_a_status_line_or_an_advert_is_no_chapter(line):
    assert labels(book(line, "第2章 借火", "第3章 远信", "第4章 空屋")) == "开篇 2 3 4"


def test_a_title_may_exclaim_after_the_name_of_the_book():
    titles = ["借火", "快跑！", "空屋"]
    assert labels(book(*(f"《雾河》第{n}章{t}" for n, t in enumerate(titles, 1)))) == "1 2 3"


@pytest.mark.parametrize(("parts", "expected"), [("上下", "1 2"), ("上中下", "1 2 3")])
def test_a_book_may_have_two_parts_or_three(parts, expected):
    assert labels(book(*(f"{part}篇" for part in parts))) == expected


def test_a_numbered_line_is_no_third_half():
    assert labels(book("上篇", "下篇", "三、渡口的来历")) == "1 2"


def test_a_prologue_may_follow_the_title_of_the_book():
    assert labels(book("《雾河》楔子", "第一章", "第二章", "《灯市》序", "第三章")) == "楔子 1 2 3"


def test_a_list_of_days_does_not_go_on_from_the_last_chapter():
    days = "".join(f"第{n}天 {deed}\n" for n, deed in enumerate(["出海", "撒网", "补帆"] * 2, 1))
    assert labels(book("第1章 借火", "第2章 空屋", "第3章 远信") + days + story(9)) == "1 2 3"


def test_stray_lines_a_novel_apart_are_no_titles():
    assert labels("".join(f"\n\n{t}\n{story(1) * 800}" for t in ["雾河", "空", "后来"])) == "全文"


@pytest.mark.parametrize(("parts", "expected"), [(2, "7 8 9 10"), (7, "7 9 10")])
def test_a_part_that_leaves_its_count_is_a_misprinted_chapter(parts, expected):
    inner = [f"第{spell(n)}节 渡口" for n in range(1, parts + 1)]
    headings = ["第八节 空屋" if n == 8 else f"第{spell(n)}章" for n in range(1, 11)]
    text = book(*(line for heading in headings for line in [heading, *inner]))
    assert labels(text) == f"1 2 3 4 5 6 {expected}"


def test_a_number_may_touch_its_volume():
    headings = [f"第{volume}部{n}" for volume in "一二" for n in (1, 2, 3)]
    assert labels(book(*headings)) == "v1.1 v1.2 v1.3 v2.1 v2.2 v2.3"
