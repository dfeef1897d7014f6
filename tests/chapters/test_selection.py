import pytest
from builders import book
from hypothesis import given
from hypothesis import strategies as st

from tfidf import TfidfError
from tfidf.chapters.selection import select, selection_text
from tfidf.chapters.split import split

PLAIN = split(
    book(
        "书名\n",
        "楔子",
        "第3章 盘丝洞",
        "第4章 火焰山",
        "第5章 过江（上）",
        "第5章 过江（下）",
        "附录",
        "第7章 空屋",
        "番外 猫",
        "番外 狗",
    )
)
VOLUMES = split(book("第1章 甲", "第2章 乙", "第3章 丙", "第1章 丁", "第2章 戊"))


def chosen(sections, selection):
    return " ".join(section.label for section in select(sections, selection))


@pytest.mark.parametrize(
    ("selection", "wanted"),
    [
        ("3", "3"),
        ("003", "3"),
        ("第三回", "3"),
        ("第 ３ 章", "3"),
        ("5", "5a 5b"),
        ("5B", "5b"),
        ("7,3，3、楔子", "楔子 3 7"),
        ("4-7", "4 5a 5b 7"),
        ("4～6", "4 5a 5b"),
        ("第四回至第五回", "4 5a 5b"),
        ("5-", "5a 5b 7"),
        ("-4", "3 4"),
        ("1-999999", "3 4 5a 5b 7"),
        ("5b-7", "5b 7"),
        ("楔子-4", "楔子 3 4"),
        ("盘丝", "3"),
        ("盤絲洞", "3"),
        ("过江 下", "5b"),
        ("附錄", "附录"),
        ("番外", "番外a 番外b"),
        ("ALL", "楔子 3 4 5a 5b 附录 7 番外a 番外b"),
    ],
)
def test_ways_to_select(selection, wanted):
    assert chosen(PLAIN, selection) == wanted


@pytest.mark.parametrize(
    ("selection", "wanted"),
    [("v2.1", "v2.1"), ("v2", "v2.1 v2.2"), ("v1.3-v2.1", "v1.3 v2.1"), ("3", "v1.3")],
)
def test_volumes(selection, wanted):
    assert chosen(VOLUMES, selection) == wanted


def test_a_volume_is_never_taken_for_a_chapter():
    sections = split(book("第一卷\n", "第1章 七七", "第2章 乙", "第二卷\n", "第3章 丙", "第4章 丁"))
    assert chosen(sections, "第二卷") == chosen(sections, "v2") == "3 4"
    assert chosen(sections, "第二卷第三章,七七") == "1 3"
    assert chosen(split(book("卷一", "卷二", "卷三")), "卷二-卷三") == "2 3"


@pytest.mark.parametrize(
    ("sections", "selection", "message"),
    [
        (PLAIN, "1", "no chapter 1. Nearest: 3, 4"),
        (PLAIN, "6", "Nearest: 5a, 5b, 7"),
        (PLAIN, "8-9", "no chapter 8-9"),
        (PLAIN, "7-4", "backwards"),
        (PLAIN, "过江", "several titles: 5a 过江（上）, 5b"),
        (PLAIN, "火海", "Nearest: 4 火焰山"),
        (PLAIN, " , ", "empty"),
        (VOLUMES, "2", "ambiguous: v1.2, v2.2"),
        (VOLUMES, "1-2", "ambiguous"),
    ],
)
def test_what_is_absent_or_ambiguous_is_an_error(sections, selection, message):
    with pytest.raises(TfidfError, match=message):
        select(sections, selection)


@given(
    st.sampled_from([PLAIN, VOLUMES]),
    st.text("0357abv.-~, 第回十番外all(\\至", max_size=8) | st.text(),
)
def test_any_text_selects_something_in_order_or_is_refused(sections, selection):
    try:
        starts = [section.start for section in select(sections, selection)]
    except TfidfError:
        return
    assert starts and starts == sorted(set(starts))


@pytest.mark.parametrize("unit", "回章话幕折节则篇卷集")
def test_a_chapter_is_selected_by_any_unit_that_splits(unit):
    sections = split(book(*(f"第{n}{unit} 雾" for n in "一二三四")))
    assert [section.number for section in select(sections, f"第三{unit}")] == [3]
    assert [section.number for section in select(sections, f"第二{unit}至第三{unit}")] == [2, 3]


def test_a_selection_of_the_wrong_type_is_refused():
    with pytest.raises(TfidfError, match="chapter"):
        selection_text(1.5)
