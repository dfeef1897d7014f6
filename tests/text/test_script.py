"""Simplified and traditional script, and other spellings of one term."""

import tempfile
from pathlib import Path

from builders import SAMPLE, STORY, chapters, counts, keywords, write
from hypothesis import example, given
from hypothesis import strategies as st
from opencc import OpenCC

from tfidf import Book

TRADITIONAL = OpenCC("s2tw").convert(STORY)


def test_traditional_script_is_cut_as_simplified_and_shown_as_printed():
    found = keywords(write("a.txt", TRADITIONAL), 1)
    assert "雙鯉燈" in found
    assert len(set(map(OpenCC("tw2s").convert, found)) & set(keywords(SAMPLE, 1))) >= 18


def test_a_term_is_shown_in_its_commonest_spelling():
    text = chapters("燈籠亮了，灯笼灭了，灯笼破了。Ｔｏｍ和Tom和Tom和tom。")
    assert counts(Book(write("a.txt", text))) == {"灯笼": 3, "Tom": 4}


def test_two_editions_agree(novels):
    simplified = set(keywords(novels / "西游记.txt", 72))
    traditional = keywords(novels / "西遊記.gutenberg.txt", 72)
    assert len(simplified & set(map(OpenCC("t2s").convert, traditional))) >= 14


def test_zhu_is_zhe_only_in_traditional_text():
    assert "合著" in counts(Book(write("a.txt", "他与人合著了一本书。")))
    assert counts(Book(write("b.txt", "他接著說燈籠很著名。"))).keys() == {"燈籠", "著名"}


def test_lists_and_queries_meet_words_that_are_converted_by_phrase():
    path = write("a.txt", "他們的計畫沒有藉口。她彷彿瞭解燈籠。")
    assert counts(Book(path, stopwords=write("s", "計畫 借口 瞭解 彷彿"))) == {"燈籠": 1}
    assert [len(list(Book(path).find(term))) for term in ("仿佛", "彷彿", "彷", "了解")] == [1] * 4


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
