"""Quoting a sentence. The stories here are model-written."""

import pytest
from builders import book_of, chapters, scene, write

from tfidf import Book
from tfidf.text.quotations import MAX_EXCERPT_LENGTH, quote


def quoted(text, term="灯笼"):
    start = text.index(term)
    return quote(text, (start, start + len(term)))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("雨停了。他回到家，点起灯笼，坐下了。天黑了。", "他回到家，点起灯笼，坐下了。"),
        ("雨停了．他点起灯笼来．天黑了．", "他点起灯笼来．"),
        ("雨停了.他花3.5元买了灯笼!天黑了.", "他花3.5元买了灯笼!"),
        ("雨停了。艾伦．沃克点起灯笼。天黑了。", "艾伦．沃克点起灯笼。"),
        ("他说：“把灯笼拿来。天黑了。”", "他说：“把灯笼拿来。”"),
        ("他说：「天黑了。把『灯笼』拿来。」她去了。", "「把『灯笼』拿来。」"),
        ('他说：“把灯笼拿来。"她去了。', "他说：“把灯笼拿来。”"),
        ('雨停了。"把灯笼拿来。"她去了。', '"把灯笼拿来。"'),
        ("“我……我的灯笼呢……”她哭了。", "“我……我的灯笼呢……”"),
        (
            "诗曰：\n一盏灯笼过小桥，\n半江渔火夜迢迢。\n众人叫好。",
            "诗曰：一盏灯笼过小桥，半江渔火夜迢迢。",
        ),
        ("雨停了\n他点起灯笼就走\n天黑了", "他点起灯笼就走…"),
        ("“灯笼！”她指着桥头喊。天黑了。", "“灯笼！”她指着桥头喊。"),
        ('"天黑了。把灯笼拿来，"他对她说。"快。"', '"把灯笼拿来，"他对她说。'),
        ("灯笼。", ""),
    ],
)
def test_a_quotation_is_a_whole_sentence_with_matched_marks(text, expected):
    assert quoted(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("雨停了。\n阿苇道：\n“船来了。”\n天黑了。", "阿苇道：“船来了。”"),
        ("雨停了。“船来了。”阿苇低声说道。天黑了。", "“船来了。”阿苇低声说道。"),
        ("雨停了。阿苇低声说道。“船来了。”", "阿苇低声说道。“船来了。”"),
    ],
)
def test_a_speech_tag_comes_with_its_speech(text, expected):
    assert quoted(text, "阿苇") == expected


@pytest.mark.parametrize("sentence", ["苏晴找到了通往古墓的密道。", "苏晴写了一本小说。"])
def test_a_sentence_far_from_speech_is_no_speech_tag(sentence):
    assert quoted(sentence, "苏晴") == sentence
    assert quoted(f"天黑了。{sentence}雨停了。", "苏晴") == sentence


def test_a_long_sentence_shows_where_it_was_cut():
    clauses = "走过一座小桥，" * 20
    found = quoted(f"他说：“{clauses}看见灯笼，{clauses}到家了。”")
    assert found.startswith("…走过") and found.endswith("小桥…") and "看见灯笼" in found
    assert len(found) <= MAX_EXCERPT_LENGTH + 2
    assert quoted("山" * 500 + "灯笼" + "水" * 500) == f"…{'山' * 21}灯笼{'水' * 21}…"


def test_a_keyword_is_quoted_with_the_most_other_keywords():
    event = "船夫提着灯笼，在码头找到了铜钥匙。"
    book = Book.from_text([f"那只灯笼已经很久没有人动过了。船夫在码头。{event}钥匙很小。"])
    assert book.quotations("灯笼") == {"灯笼": event}
    assert book.keywords(context=True)[0]["context"] == event


def test_a_keyword_avoids_the_sentence_of_a_better_one_if_it_has_another():
    event = "船夫提着灯笼，在码头找到了铜钥匙。"
    other = "那只灯笼已经很久没有人动过了。"
    book = Book.from_text([event + other + "船夫。" * 9 + "码头。"])
    found = {row["term"]: row["context"] for row in book.keywords(context=True)}
    assert (found["船夫"], found["灯笼"], found["码头"]) == (event, other, event)


def test_a_hard_wrapped_sentence_is_quoted_whole():
    sentence = "船夫提着那只很旧的灯笼，慢慢地走过了镇口的石桥，又在码头上站了很久。"
    story = "河上的雾到了半夜还是没有散去，谁也看不清对岸。" * 12 + sentence
    lines = [story[start : start + 20] for start in range(0, len(story), 20)]
    assert Book.from_text(["\n".join(lines)]).quotations("灯笼") == {"灯笼": sentence}


@pytest.mark.parametrize("is_library", [False, True])
def test_headings_notes_and_noise_are_never_quoted(is_library):
    text = (
        "第1章 风筝\n雨停了，天也快要亮了。\n第1章 风筝（2/2）\n"
        "他把灯笼挂在了门口www.example.com。\n"
        "作者有话要说：\n船夫的灯笼和码头的钥匙都是我编的。\n灯笼\n"
        "第2章 天亮\n他走了。\n第3章 回家\n完。\n"
    )
    write("shelf/甲.txt", text)
    write("shelf/乙.txt", chapters("雨停了。", "天亮了。"))
    book = Book("shelf" if is_library else "shelf/甲.txt")
    assert book.quotations("灯笼", "风筝", "船夫") == {
        "灯笼": "他把灯笼挂在了门口。",
        "风筝": "",
        "船夫": "",
    }


def test_an_authors_note_introduces_nobody():
    first = "沈砚秋背着药箱从桥上走了过去。\n作者有话要说：\n这人名叫沈砚秋，是我编的。\n"
    book = book_of(chapters(first, scene("沈砚秋"), "完。"), "沈砚秋")
    assert book.names("沈砚秋")[0]["context"] == "沈砚秋背着药箱从桥上走了过去。"
    assert book.names("是我编的")[0]["context"] == ""
