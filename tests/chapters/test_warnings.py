"""What is said about chapters that are missing, repeated, short or long."""

import pytest
from builders import chapters, write

from tfidf import Book


def test_oddities_are_told_only_where_they_touch(tfidf):
    sizes = {1: 40, 2: 1, 4: 40, 5: 40, 6: 40}
    text = "".join(f"第{n}章\n{f'灯笼{n}亮了。' * k}\n" for n, k in sizes.items())
    path = write("a.txt", text.replace("灯笼2亮了。", "灯笼，忽然"))
    assert all(word in tfidf("chapters", path).err for word in ("3 is missing", "2 is short"))
    assert not tfidf("keywords", path).err
    assert not tfidf("keywords", path, "-c", 4).err
    assert "2 is short" in tfidf("keywords", path, "-c", 2).err
    assert "3 is missing" in tfidf("keywords", path, "-c", "1-5").err
    assert "3 is missing" in tfidf("keywords", path, "-c", "3-5").err


def test_repeats_strays_and_long_chapters_are_pointed_out():
    sizes = [(1, 9), (2, 9), (2, 9), (33, 9), (4, 9), (5, 99)]
    text = "".join(f"第{n}章 题{at}\n{f'灯笼{at}亮了。' * k}\n" for at, (n, k) in enumerate(sizes))
    assert [message.split(":")[0] for message in Book(write("a.txt", text)).oddities()] == [
        "Number 2 is used 2 times",
        "Chapter 3 is missing between 2b and 4.",
        "Chapter 4 comes after 33.",
        "Chapter 5 is long, and may hide a heading",
    ]


def test_one_section_with_most_of_a_long_book_is_said(tfidf):
    path = write("a.txt", chapters("渡船来了。" * 300, "灯笼亮了。" * 25_000, "雾散了。" * 300))
    assert "Chapter 2 holds 97% of the book" in tfidf("find", path, "渡船", "-c", 1).err


def test_a_notice_about_the_whole_book_is_not_kept_under_until(tfidf):
    path = write("a.txt", chapters("渡船来了。" * 300, "雾散了。" * 300, "灯笼亮了。" * 25_000))
    assert "holds 97%" in tfidf("find", path, "渡船").err
    assert not tfidf("find", path, "渡船", "--until", 2).err


def test_a_right_split_has_no_oddities():
    sizes = {"1章 甲": 40, "2章 乙（一）": 40, "2章 乙（二）": 5, "3章 丙": 300, "4章 丁": 40}
    text = "".join(f"第{title}\n{f'灯笼{title[3:]}亮了。' * k}\n" for title, k in sizes.items())
    assert Book(write("a.txt", text)).oddities() == []


def test_a_typesetters_decimal_point_is_no_damage():
    assert Book(write("a.txt", chapters("河宽3\ue0105里。\n" * 5, "雾散了。"))).notices() == []


def test_any_line_of_a_heading_file_may_have_flags():
    path = write("a.txt", "NIGHT 1\n渡船来了。\nDay 2\n雾散了。\nDAY 3\nnight 4\n灯笼亮了。\n")
    write("a.heading", "(?i)^night\n^Day\n(?i)^dawn\n")
    assert [row["line"] for row in Book(path).chapters()] == [1, 3, 6]


@pytest.mark.parametrize(
    ("body", "is_cut_off"),
    [
        ("那一夜，谁也没有睡。", False),
        ("“走吧。”\n阿苇\n写于渡口", False),
        ("他推开门，看见", True),
        ("他推开门，看见...", True),
        ("本章已锁定，请改日再来。", True),
        ("如题", True),
    ],
)
def test_a_short_chapter_is_pointed_out_only_if_it_looks_cut_off(tfidf, body, is_cut_off):
    path = write("a.txt", chapters("渡船来了。" * 300, body, "雾散了。" * 300))
    assert ("2 is short" in tfidf("keywords", path, "-c", 2).err) == is_cut_off


@pytest.mark.parametrize(("next_number", "is_said"), [(51, False), (60, True)])
def test_a_long_chapter_hides_nothing_if_the_next_number_follows(next_number, is_said):
    sizes = dict.fromkeys(range(-49, 50), 200) | {50: 2000, next_number: 200}
    text = "".join(f"第{n + 50}章\n{f'灯笼{n}亮了。' * k}\n" for n, k in sizes.items())
    assert ("100 holds" in "".join(Book(write("a.txt", text)).notices())) == is_said
