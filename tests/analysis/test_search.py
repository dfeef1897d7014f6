"""find, trend, search and quotations."""

import math

import pytest
from builders import SAMPLE, chapters, write

from tfidf import Book

TEXT = """弼马温传

第1章 弼马温

他说：“我不做这个弼馬溫！”
从前有一个不肯安分守己的弼
马温，后来走了。
第2章 空屋
没有人。
第3章 灯 那年来了弼马温。行者和惠岸行者都在。
"""


@pytest.fixture
def book():
    return Book(write("a.txt", TEXT))


@pytest.mark.parametrize("term", ["弼马温", "弼馬溫"])
def test_find_crosses_scripts_and_wraps_and_gives_real_lines(book, term):
    assert [tuple(row.values()) for row in book.find(term)] == [
        ("1", 3, "", "弼马温", ""),
        ("1", 5, "他说：“我不做这个", "弼馬溫", "！”"),
        ("1", 6, "从前有一个不肯安分守己的", "弼马温", "，后来走了。"),
        ("3", 10, "那年来了", "弼马温", "。行者和惠岸行者都在。"),
    ]
    assert [row["line"] for row in book.find(term, chapter=3)] == [10]


def test_trend_counts_the_same_matches_zeros_included(book):
    assert [row["count"] for row in book.trend("弼马温")] == [3, 0, 1]


def test_aliases_are_honoured_and_the_longest_listed_word_wins():
    lists = {"aliases": write("al", "孙悟空 弼马温 行者"), "dictionaries": write("d", "惠岸行者")}
    book = Book(write("a.txt", TEXT), **lists)
    assert [row["match"] for row in book.find("孙悟空", chapter=3)] == ["弼马温", "行者"]


def test_terms_are_text_and_not_patterns(book):
    assert list(book.find("弼.温", "(")) == []


def test_lines_in_a_folder_are_each_files_own():
    write("book/1.txt", "\n\n灯笼")
    write("book/2.txt", "第2章 雾\n灯笼")
    assert [(row["chapter"], row["line"]) for row in Book("book").find("灯笼")] == [
        ("1", 3),
        ("2", 2),
    ]


def test_search_ranks_by_pairs_and_titles_and_lists_no_zero():
    text = (
        chapters("他借了一把扇子。", "雨停了。", "他去借芭蕉扇，没有借到。")
        + "第4章 三借芭蕉扇\n风很大。"
    )
    hits = Book(write("a.txt", text)).search("三借芭蕉扇")
    assert [(hit["rank"], hit["chapter"]) for hit in hits] == [(1, "4"), (2, "3")]
    assert hits[1]["snippet"] == "他去借芭蕉扇，没有借到。"


def test_search_scores_on_paper():
    # Two chapters of four have the word, so idf = ln(1 + 2.5 / 2.5), and a phrase weighs 3.
    # With k1 = 2 and b = 0, tf = 3f / (f + 2), which is 1 for one use and 2 for four.
    book = Book.from_text(chapters("灯亮了。", "红灯，绿灯，大灯，小灯。", "雨停了。", "雾散了。"))
    scores = {hit["chapter"]: hit["score"] for hit in book.search("灯", k1=2, b=0)}
    assert scores == pytest.approx({"1": 3 * math.log(2), "2": 2 * 3 * math.log(2)}, abs=1e-4)


def test_of_two_chapters_with_one_use_each_the_shorter_ranks_first():
    book = Book.from_text(
        chapters("灯亮了，渡船靠了岸，客人一个一个走下来。", "灯灭了。", "雨停了。")
    )
    assert [hit["chapter"] for hit in book.search("灯")] == ["2", "1"]


def test_a_mention_in_the_title_outweighs_two_in_the_text():
    text = "第1章 空屋\n灯笼亮了，灯笼灭了。\n第2章 灯笼\n雨停了，雾也散开了。"
    assert Book(write("a.txt", text)).search("灯笼")[0]["chapter"] == "2"


def test_a_latin_word_is_searched_whole():
    hits = Book(write("a.txt", chapters("The other hero.", "So he left."))).search("he")
    assert [hit["chapter"] for hit in hits] == ["2"]


def test_search_takes_one_character_or_a_latin_word():
    book = Book(write("a.txt", chapters("雨停了。", "阿Q来了。", "他说 Hello。")))
    assert [book.search(query)[0]["chapter"] for query in ("雨", "阿ｑ", "hello")] == [
        "1",
        "2",
        "3",
    ]


@pytest.mark.parametrize("merge", [False, True])
def test_every_keyword_is_in_its_quotation(merge):
    rows = Book(SAMPLE).keywords(context=True, merge=merge)
    assert rows and all(row["term"] in row["context"] and len(row["context"]) < 80 for row in rows)


def test_a_quotation_stays_in_its_paragraph():
    book = Book.from_text(["雨停了。\u3000\u3000灯笼亮了。\u3000\u3000他走了。"])
    assert book.quotations("灯笼") == {"灯笼": "灯笼亮了。"}


def test_a_readers_questions_about_the_journey(novels):
    book = Book(novels / "西游记.txt")
    assert len(list(book.find("弼马温", "弼馬溫"))) == 49
    assert {hit["chapter"] for hit in book.search("三借芭蕉扇", top=3)} == {"59", "60", "61"}
    assert next(book.similar(72))["other"] == "73"


def test_search_prefers_words_to_a_pair_across_two(tfidf):
    text = chapters("他却打白马，又打白马。", "那是白骨夫人，一堆白骨。", "雨停了。", "天亮了。")
    book = Book(write("a.txt", text))
    assert [hit["chapter"] for hit in book.search("三打白骨精")] == ["2", "1"]
    assert "No chapter has 三打白骨精 itself" in tfidf("search", "a.txt", "三打白骨精").err


def test_chapters_with_parts_of_a_word_follow_and_are_marked(tfidf):
    text = chapters("他的女儿，大女儿，小女儿。", "到了女儿国。", "雨停了。")
    hits = Book(write("a.txt", text)).search("女儿国")
    assert [(hit["chapter"], hit["match"]) for hit in hits] == [("2", "whole"), ("1", "parts")]
    shown = tfidf("search", "a.txt", "女儿国", "--format", "table")
    assert shown.out.index("到了") < shown.out.index("only parts") < shown.out.index("大女儿")
    assert not shown.err


def test_a_title_with_part_of_a_word_is_not_crowded_out_by_chapters_that_recall_it():
    recalled = "".join(f"第{n}章 赶路\n他说起当年大闹天宫的事。\n" for n in range(2, 9))
    book = Book.from_text("第1章 反天宫\n他一路打上去，谁也拦不住。\n" + recalled)
    hits = [(hit["chapter"], hit["match"]) for hit in book.search("大闹天宫", top=3)]
    assert hits == [("2", "whole"), ("3", "whole"), ("1", "parts")]
    assert [hit["match"] for hit in book.search("大闹天宫", top=1)] == ["whole"]


def test_the_whole_phrase_outranks_its_words():
    book = Book(
        write("a.txt", chapters("渡口有灯笼，灯笼在渡口。", "渡口灯笼亮了，雾散了。", "雨。"))
    )
    assert [hit["chapter"] for hit in book.search("渡口灯笼")] == ["2", "1"]
