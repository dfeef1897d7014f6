"""The user's dictionaries, aliases and stop words. The stories here are model-written."""

from itertools import pairwise

import pytest
import rjieba
from builders import chapters, counts, write
from hypothesis import given
from hypothesis import strategies as st

from tfidf import Book, TfidfError
from tfidf.settings import Settings
from tfidf.terms.cutting import segment_book
from tfidf.terms.tokens import Tokens
from tfidf.terms.user_lists import UserLists, WordMatcher
from tfidf.terms.vocabulary import Vocabulary, recut

EITHER = pytest.mark.parametrize("segmenter", ["rjieba", "jieba"])
BOTH_MODES = pytest.mark.parametrize("raw", [False, True])


def terms(text, **options):
    return counts(Book(write("a.txt", text), **options))


def test_an_alias_may_have_a_space_in_it():
    found = terms("福尔摩斯就是Sherlock Holmes。", aliases=write("al", "福尔摩斯, Sherlock Holmes"))
    assert found == {"福尔摩斯": 2}


@EITHER
@BOTH_MODES
def test_a_listed_word_is_always_whole(segmenter, raw):
    listed = write("d", "星歌·夜语\n𠮷野的猫 5 nr\n阿q哥\n")
    text = "星歌・夜语抱着𠮷野的猫去找阿Ｑ哥。"
    found = terms(text, dictionaries=listed, segmenter=segmenter, raw=raw)
    assert {"星歌・夜语", "𠮷野的猫", "阿Ｑ哥"} <= found.keys()


@EITHER
@BOTH_MODES
def test_frequency_zero_removes_a_word_from_this_book_alone(segmenter, raw):
    text, options = "孙悟空来了，孙悟空走了，孙悟空睡了。", {"segmenter": segmenter, "raw": raw}
    found = terms(text, dictionaries=write("d", "孙悟空 0"), **options)
    assert found["悟空"] == 3 and "孙悟空" not in found
    assert terms(text, **options)["孙悟空"] == 3
    assert rjieba.cut("孙悟空") == ["孙悟空"]


@BOTH_MODES
def test_aliases_count_as_the_first_and_the_longest_word_wins(raw):
    text = "行者叫悟空，又叫大聖。惠岸行者不是他，旅行者也不是。"
    lists = {
        "aliases": write("al", "孙悟空 悟空 行者 大圣"),
        "dictionaries": write("d", "惠岸行者"),
    }
    found = terms(text, raw=raw, **lists)
    assert (found["孙悟空"], found["惠岸行者"], found["旅行者"]) == (3, 1, 1)
    assert not {"悟空", "行者"} & found.keys()


def test_a_listed_word_may_have_spaces_and_ends_where_a_latin_word_does():
    listed = write("d", "Sherlock Holmes\nTom 3 NR\nC#\n花灯#元宵")
    found = terms("sherlock holmes和Tom说Tomorrow，C#和花灯。", dictionaries=listed)
    assert found == dict.fromkeys(["sherlock holmes", "Tom", "Tomorrow", "C#", "花灯"], 1)


def test_the_users_stop_words_add_to_ours_or_replace_them():
    text, mine = "因为灯笼，所以渡船。", write("s", "燈籠")
    assert terms(text, stopwords=mine) == {"渡船": 1}
    assert terms(text, stopwords=mine, default_stopwords=False).keys() == {"因为", "所以", "渡船"}


def test_files_named_after_the_book_are_used_and_named(tfidf):
    path = write("书.txt", chapters("灯笼和花灯，渡船，石桥下。"))
    write("书.aliases", "灯笼 花灯")
    write("书.stopwords", "渡船")
    write("书.DICT", "石桥下")
    assert counts(Book(path)) == {"灯笼": 2, "石桥下": 1}
    assert "渡船" in counts(Book(path, raw=True))
    assert "书.aliases · 书.stopwords" in " ".join(
        tfidf("keywords", path, "--format", "table").out.split()
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_lists_are_read_as_people_type_them(encoding):
    typed = "# 人物和地名\r\n\r\n　石桥下\t１０\tNS\r\n老渡船，5，n  # 注\r\n红灯笼　nz\r\n"
    found = terms("石桥下，老渡船，红灯笼。", dictionaries=write("d", typed, encoding))
    assert found.keys() == {"石桥下", "老渡船", "红灯笼"}


@pytest.mark.parametrize(
    ("option", "line"),
    [
        ("dictionaries", "盘\ufffd洞"),
        ("aliases", "八戒 10"),
        ("aliases", "八戒 悟空"),
    ],
)
def test_a_line_that_makes_no_sense_is_an_error_with_its_number(option, line):
    first = "孙悟空 悟空" if option == "aliases" else "孙悟空"
    with pytest.raises(TfidfError, match=r"list, line 3: "):
        terms("雾散了。", **{option: write("list", f"{first}\n\n{line}\n")})


def test_a_list_whose_encoding_was_misjudged_is_pointed_out(tfidf):
    listed = write("d", "盤絲洞\n", "gbk")  # these six bytes are also good Big5
    result = tfidf("matrix", write("a.txt", "盘丝洞里有人。"), "--dict", listed)
    assert "save it as UTF-8" in result.err


@given(st.text('悟空a0 \t，#\n-.０\u3000\ufeff"', max_size=20) | st.text(max_size=20))
def test_any_list_is_read_or_refused_by_line(text):
    user = UserLists()
    try:
        user.add_stopwords("s", text)
        user.add_dictionary("d", text)
        user.add_aliases("a", text)
    except TfidfError as error:
        assert ", line " in str(error)
    words = [*user.listed, *user.removed, *user.aliases, *user.stopwords]
    assert all(word.strip().splitlines() == [word] for word in words)
    assert not user.listed & user.removed


@EITHER
def test_a_word_with_marks_is_whole_beside_one_that_is_cut_again(segmenter):
    text = "他学C++。C++王进来了。王进说C++。"
    assert terms(text, segmenter=segmenter, dictionaries=write("d", "王进"))["C++"] == 3


@given(
    st.text("王进大来孔明曰C+𠮷，", max_size=60),
    st.sets(st.text("王进来C𠮷", min_size=1, max_size=3)),
)
def test_the_second_cut_spells_the_text_and_keeps_the_listed_words_whole(text, listed):
    user = UserLists(listed={word.lower() for word in listed})
    tokens = segment_book([text], Settings(), user, map).tokens
    assert "".join(tokens.words[number] for number in tokens.ids) == f"{text}\n"
    spans = set(pairwise(tokens.offsets.tolist()))
    assert spans.issuperset(WordMatcher(user.listed).spans(text.lower()))


def test_only_the_stretches_in_doubt_are_cut_again():
    first = ["大王", "进来", "，", "见", "王", "进", "在", "，", "孔明曰", "：", "上", "前去", "\n"]
    dictionary = "。 王进 孔明 大王 进来 上前 去", (1000, 50, 50, 9, 9, 9, 9)
    own = Vocabulary("rjieba", *dictionary, frozenset(), "王进", frozenset({"孔明曰"}))
    tokens = recut(own, Tokens.of(lambda _: first, ["".join(first)]))
    again = "/".join(tokens.words[number] for number in tokens.ids)
    assert again == "大王/进来/，/见/王进/在/，/孔明/曰/：/上/前去/\n"


@pytest.mark.parametrize("line", ["iPhone 15 10 nz", "iPhone 15 10"])
def test_any_line_that_jieba_takes_is_taken(line):
    found = terms("他买了iPhone 15。", dictionaries=write("d", f"—— 3 x\n盘丝洞 -3\n{line}"))
    assert found == {"iPhone 15": 1}


def test_two_chinese_words_on_a_line_are_both_listed():
    assert terms("石桥下，老渡船。", dictionaries=write("d", "石桥下 老渡船")).keys() == {
        "石桥下",
        "老渡船",
    }
