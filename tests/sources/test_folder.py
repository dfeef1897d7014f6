"""Folders of chapters and libraries of books, judged by what ends up counted."""

import sys
from pathlib import Path

import pytest
from builders import SAMPLE, chapters, labels, story, write

from tfidf import Book
from tfidf.sources.listing import parse_file_name


@pytest.mark.parametrize("name", ["{n}.txt", "{n:03} 某.TXT", "第{c}章.txt", "雾河_{n}.txt"])
def test_a_folder_of_chapters_is_one_book(name):
    for row, c in zip(Book(SAMPLE).chapters("all", text=True), "一二三四五六七八九十", strict=True):
        text = f"第{c}章 {row['title']}{row['text']}"
        write(
            "book/" + name.format(n=row["number"], c=c), text, "gb18030" if c == "三" else "utf-8"
        )
    write("book/notes/11.txt", "不算数。")
    assert Book("book").keywords() == Book(SAMPLE).keywords()


def test_file_names_give_titles_and_order():
    for name in ("第十章 归", "第九章 渡", "后记", "楔子", "第十一章", "第十二章"):
        write(f"book/{name}.txt", "雾散了。")
    found = [(row["chapter"], row["title"]) for row in Book("book").chapters()]
    assert found == [("楔子", ""), ("9", "渡"), ("10", "归"), ("11", ""), ("12", ""), ("后记", "")]


def test_sorting_digits_and_a_contents_file_make_no_chapters():
    for name in ("1_楔子", "2_第1章", "3_第2章", "4_第3章", "目录"):
        write(f"book/{name}.txt", "雾散了。")
    assert [row["chapter"] for row in Book("book").chapters()] == ["楔子", "1", "2", "3", "m1"]


@pytest.mark.parametrize("names", [("三国演义", "二月", "1984"), ("1984", "2666", "围城")])
def test_other_names_make_a_library(names):
    for name in names:
        write(f"shelf/{name}.txt", chapters("雾散了。", "雨停了。"))
    found = {(row["chapter"], row["kind"]) for row in Book("shelf").chapters()}
    assert found == {(name, "extra") for name in names}


def test_files_with_several_chapters_keep_their_numbers_volumes_and_lines():
    write("book/第1卷.txt", chapters("灯笼亮了。", "渡船来了。"))
    write("book/第2卷.txt", chapters("钥匙丢了。", "镜子破了。"))
    assert [row["chapter"] for row in Book("book").chapters()] == ["v1.1", "v1.2", "v2.1", "v2.2"]
    assert [(row["chapter"], row["line"]) for row in Book("book").find("镜子")] == [("v2.2", 4)]


@pytest.mark.parametrize(
    ("name", "holds"),
    [
        *((name, "several") for name in ["1-3章", "第1-3章", "第1-第3章", "第1章-第3章"]),
        *((name, "several") for name in ["第一回至第三回", "第1话 ~ 3话", "1章-3章"]),
        *((name, "one") for name in ["第1章-一个人", "第1章-第3节", "001-第3章", "第1卷-第3章"]),
    ],
)
def test_a_file_name_may_be_a_range_of_chapters(name, holds):
    assert parse_file_name(Path(f"{name}.txt")).holds == holds


def test_a_file_named_as_a_range_is_divided_at_headings_of_any_form():
    write("book/第1章-第3章.txt", "".join(f"Chapter {n}\n{story(n)}" for n in (1, 2, 3)))
    write("book/第4章.txt", story(4))
    assert labels("book") == "1 2 3 4"


def test_a_subfolder_that_is_not_read_is_said(tfidf):
    for name in ("1", "2", "草稿/3"):
        assert "not read" not in tfidf("keywords", "book").err  # and it is cached
        write(f"book/{name}.txt", "雾散了。")
    assert "草稿 is not read" in tfidf("keywords", "book").err


def test_folders_of_chapters_make_a_library():
    for name in ("甲/1", "甲/2", "乙/1"):
        write(f"shelf/{name}.txt", "雾散了。")
    assert {row["chapter"] for row in Book("shelf").chapters()} == {"甲", "乙"}
    write("shelf/丙.txt", "雾散了。")
    write("shelf/笔记/随想.txt", "雾散了。")
    assert {row["chapter"] for row in Book("shelf").chapters()} == {"甲", "乙", "丙"}
    assert ["笔记 is not read" in notice for notice in Book("shelf").notices()] == [True]


def test_a_renamed_volume_changes_the_labels():
    for volume in "12":
        write(f"book/第{volume}卷/正文/第1章.txt", "雾散了。")
    assert [row["chapter"] for row in Book("book").chapters()] == ["v1.1", "v2.1"]
    Path("book/第2卷").rename("book/第5卷")
    assert [row["chapter"] for row in Book("book").chapters()] == ["v1.1", "v5.1"]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("第1章 第2章 番外1_多年 番外2 楔子", "楔子 1 2 番外1 番外2"),
        ("第1章 第2章 VIP第3章 VIP第4章", "1 2 3 4"),
        ("第1章 第2章 3 4", "1 2 3 4"),
        ("上第1章 上第2章 下第1章 下第2章", "v1.1 v1.2 v2.1 v2.2"),
        ("1_第1章 2_番外 3_第2章 4_第1章 5_第2章", "v1.1 番外 v1.2 v2.1 v2.2"),
        ("第二集/第3章 第一集/第1章 第一集/第2章", "1 2 3"),
        ("第1卷/后记 第1卷/正文/第1章 第2卷/第2章", "1 后记 2"),
    ],
)
def test_files_are_read_in_the_order_of_the_story(names, expected):
    for name in names.split():
        write(f"book/{name}.txt", "雾散了。")
    assert labels("book") == expected


def test_the_whole_book_beside_its_chapters_adds_only_what_they_lack():
    for n in range(1, 4):
        write(f"book/第{n}章.txt", story(n))
    write("book/全本.txt", chapters(*map(story, range(1, 5))))
    assert labels("book") == "1 2 3 m1 m2 m3 4"


def tale(n):
    return (
        f"第{n}天，他们在第{n}座桥上看见了{n}盏灯笼，谁也不肯先开口，一直等到雾散了才回家。\n" * 4
    )


@pytest.mark.parametrize(
    ("name", "text", "expected", "lanterns"),
    [
        ("2 (1)", tale(2), "1 2 m1 3", 12),
        ("2 - 副本", tale(2)[:90].rpartition("\n")[0] + "\n", "1 2 m1 3", 12),
        ("2 (1)", tale(2) + tale(9), "1 m1 2 3", 16),
        ("2 (1)", tale(2)[:80] + "后来下雨了。", "1 2a 2b 3", 14),
        ("全本", "书名\n" + tale(1) + "借火，空屋\n" + tale(2) + tale(3), "1 2 3 m1", 12),
        ("全本1-3", tale(1) + tale(2) + tale(3), "1 2 3 m1", 12),
        ("全本", tale(1) + tale(2) + tale(3) + tale(4), "1 2 3 m1 全本", 16),
        ("番外", tale(8) + tale(2).partition("\n")[0] + "\n" + tale(9), "1 2 3 番外", 21),
    ],
    ids=["copy", "cut", "longer", "revised", "whole", "range", "more", "quotation"],
)
def test_a_copy_in_a_folder_is_counted_once(name, text, expected, lanterns):
    for n in range(1, 4):
        write(f"book/{n}.txt", tale(n))
    write(f"book/{name}.txt", text)
    assert (labels("book"), len(list(Book("book").find("灯笼")))) == (expected, lanterns)


def test_what_only_the_whole_book_has_keeps_its_lines():
    for n in range(1, 4):
        write(f"book/{n}.txt", tale(n))
    write("book/全本.txt", "\n" + tale(1) + tale(2) + tale(3) + "\n" + tale(4))
    assert [row["line"] for row in Book("book").find("4盏")] == [15, 16, 17, 18]


def test_markdown_files_are_read_but_not_a_readme():
    for name in "1", "2", "README":
        write(f"book/{name}.md", "雾散了。")
    assert labels("book") == "1 2"


def test_output_cannot_become_a_chapter(tfidf):
    for n in range(1, 3):
        write(f"book/{n}.txt", story(n))
    assert tfidf("keywords", "book", "-o", "book/out.txt").refused("part of the book")
    assert tfidf("keywords", "book", "-o", "book/out.csv").status == 0
    assert labels("book") == "1 2"


@pytest.mark.skipif(sys.platform == "win32", reason="a link needs special rights")
@pytest.mark.parametrize("target", ["link.txt", "1.txt/x", "none"])
def test_a_link_that_leads_nowhere_is_left_out(target):
    for number in 1, 2, 3:
        write(f"book/{number}.txt", f"第{number}天，雾散了。")
    Path("book/link.txt").symlink_to(target)
    assert [row["chapter"] for row in Book("book").chapters()] == ["1", "2", "3"]
