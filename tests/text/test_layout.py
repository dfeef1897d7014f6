"""A book gives the same answers however its lines were laid out and its names were spelled."""

import pytest
from builders import DEEDS, chapters, counts, story, write

from tfidf import Book
from tfidf.text.layout import Layout, detect_layout

PARAGRAPHS = [
    "　　沈青禾推开院门走进屋子，陆远山正坐在窗下修补一张渔网。他没有抬头，只问外面的雨停了没有。",
    "　　“还没有。”她说。",
    "　　那天夜里河水涨过了石阶，渡船被冲到下游的芦苇荡里，天亮以后才有人撑着竹筏把它找回来。",
] * 6
FLAT = "".join(f"{paragraph.strip()}\n" for paragraph in PARAGRAPHS)


def wrapped(paragraphs, width, line_end="\n", paragraph_end=""):
    return "".join(
        "".join(text[at : at + width] + line_end for at in range(0, len(text), width))
        + paragraph_end
        for text in paragraphs
    )


@pytest.mark.parametrize("line_end", ["\n", "\n\n"])
@pytest.mark.parametrize("width", range(13, 41))
def test_indented_paragraphs_are_restored_wherever_the_wrap_falls(width, line_end):
    longer = [text + text.strip()[::-1].lstrip("。") + "。" for text in PARAGRAPHS[2::3]]
    paragraphs = [*PARAGRAPHS, *longer]
    text = wrapped(paragraphs, width, line_end)
    assert detect_layout(text).restore(text).split() == [line.strip() for line in paragraphs]


@pytest.mark.parametrize("width", [12, 14, 27])
def test_a_blank_line_may_mark_paragraphs(width):
    text = wrapped([*FLAT.split(), "雾" * 60 + "。"], width, paragraph_end="\n")
    assert detect_layout(text).restore(text) == FLAT + "雾" * 60 + "。\n"


@pytest.mark.parametrize(
    "text",
    [
        FLAT,
        "江上秋风吹客衣，渡头灯火夜深稀，\n孤舟一去无消息，只有寒潮带月归。\n" * 9,
        "那天清早 渡口来了三个人 谁也不肯先开口 雾散了 他们才上船。\n" * 9,
        "".join("雾" * length + "\n" for length in range(10, 60)),
    ],
)
def test_prose_verse_and_text_without_punctuation_are_left_alone(text):
    assert detect_layout(text) == Layout()


def test_a_word_is_found_on_its_line_in_a_wrapped_book():
    book = Book(write("a.txt", chapters(wrapped(PARAGRAPHS, 14), "雾散了。")))
    assert next(iter(book.find("屋子，陆远山")))["line"] == 2


def test_scanned_text_is_counted_and_found_without_its_spaces():
    scanned = Book(write("a.txt", chapters(" ".join(FLAT), " ".join(story(1)))))
    assert counts(scanned) == counts(Book(write("b.txt", chapters(FLAT, story(1)))))
    assert len(list(scanned.find("陆远山"))) == 6


def deeds(name):
    return "\n".join(deed.format(name) for deed in DEEDS)


@pytest.mark.parametrize("segmenter", ["rjieba", "jieba"])
@pytest.mark.parametrize("name", ["周𠮷安", "林〇安", "陈小𡛟"])
def test_a_name_keeps_its_rare_character(name, segmenter):
    text = chapters(story(1) + deeds(name), story(2) + deeds(name))
    book = Book(write("a.txt", text), segmenter=segmenter)
    assert counts(book)[name] == 2 * len(DEEDS)


@pytest.mark.parametrize("first", ["·", "?"])
@pytest.mark.parametrize("lost", ["?", "？", "??", "?6?1"])
def test_a_name_keeps_a_dot_that_has_become_a_question_mark(first, lost):
    text = chapters(story(1) + deeds(f"莉娅{first}沃恩"), story(2) + deeds(f"莉娅{lost}沃恩"))
    book = Book(write("a.txt", text))
    assert counts(book)["莉娅·沃恩"] == len(list(book.find("莉娅·沃恩"))) == 2 * len(DEEDS)


def test_a_question_is_no_name():
    text = chapters(*(story(n) + "“莉娅？莉娅！什么?你说什么?”" for n in range(4)))
    assert not list(Book(write("a.txt", text)).find("·"))


def test_a_poem_among_short_paragraphs_is_no_hard_wrap():
    verse = "".join(f"一盏灯笼过小桥，半江渔火夜归{last}\n" for last in "人船舟客家来")
    assert detect_layout("雨停了。\n" * 60 + verse + "林风走了。\n") == Layout()


@pytest.mark.parametrize(("segmenter", "is_removed"), [("rjieba", True), ("whitespace", False)])
def test_the_listed_noise_is_what_counting_removes(segmenter, is_removed):
    # The line is wrapped inside 求月票.
    advert = "　　那天夜里河水涨过了石阶，船走了。（求月票）天亮以后才有人回来。"
    book = Book.from_text(wrapped([*PARAGRAPHS, advert], 21), segmenter=segmenter)
    (row,) = book.chapters(removed=True)
    assert ("求月票" in row["removed"]) == is_removed
