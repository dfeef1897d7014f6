"""Discovery and the user's lists. The stories here are model-written."""

from itertools import pairwise

import numpy as np
import pytest
import rjieba
from builders import SAMPLE, chapters, counts, write
from hypothesis import given
from hypothesis import strategies as st

from tfidf import Book, TfidfError
from tfidf.settings import Settings
from tfidf.terms.cutting import segment_book
from tfidf.terms.tokens import Splice, Tokens
from tfidf.terms.user_lists import UserLists, WordMatcher
from tfidf.terms.vocabulary import Vocabulary, recut

STORY = SAMPLE.read_text("utf-8")
EITHER = pytest.mark.parametrize("segmenter", ["rjieba", "jieba"])
BOTH_MODES = pytest.mark.parametrize("raw", [False, True])


def terms(text, **options):
    return counts(Book(write("a.txt", text), **options))


@EITHER
def test_the_samples_names_are_all_whole(segmenter):
    found = counts(Book(SAMPLE, segmenter=segmenter))
    names = [
        "陶见秋",
        "阿苇",
        "邝掌柜",
        "闻人榆",
        "奥斯文·雷德克",
        "蒲岚",
        "祁茂川",
        "鲁奎",
        "葛三婆",
        "青篙渡",
        "双鲤灯",
        "哑钟塔",
    ]
    assert {name: found.get(name) for name in names} == {name: STORY.count(name) for name in names}


def test_a_short_story_needs_only_two_uses():
    found = terms("沈砚秋推开了门。院里没有人，小Ｄ躲在树后。小Ｄ看见沈砚秋，转身跑向莉娅·沃恩。")
    assert (found["沈砚秋"], found["小Ｄ"], found["莉娅·沃恩"]) == (2, 2, 1)


def test_a_name_is_not_glued_to_its_verb():
    found = terms("孔明曰：“可。”孔明曰：“不可。”众将问孔明，孔明曰：“再议。”孔明大笑。")
    assert found["孔明"] == 5


def test_numbers_counts_punctuation_and_formulas_are_no_terms():
    text = "却说灯笼有二十遍，第三，3000，七个……欲知后事如何，且听下回分解。"
    assert terms(text) == {"灯笼": 1}
    assert {"却说", "有"} <= terms(text, default_stopwords=False, min_length=1).keys()
    assert not {"，", "七个", "3000"} & terms(text, default_stopwords=False, min_length=1).keys()
    assert {"七个", "3000"} <= terms(text, raw=True).keys()


def test_a_key_held_down_is_no_term():
    assert terms("灯笼" + "a" * 50_000) == {"灯笼": 1}


def test_a_name_late_in_a_long_book_is_found(monkeypatch):
    monkeypatch.setattr("tfidf.terms.cutting.MAX_BLOCK_LENGTH", 3000)
    assert counts(Book(SAMPLE))["万焰桥"] == STORY.count("万焰桥")


@pytest.mark.parametrize(
    ("novel", "whole", "junk"),
    [
        (
            "西游记",
            "翠云山 濯垢泉 丝篷 虎力大仙 六耳猕猴 北海龙王 小雷音寺 八戒",
            "衣仙女 灵吉道 那长老 阵旋风 牛贺洲 高老道 高才道",
        ),
        ("三国演义", "何进 霍峻 曹髦", "允拜谢 孔明视 取荆州 霍峻守"),
        ("红楼梦", "林黛玉 贾宝玉 凤姐儿 红玉", "扶宝玉 贾母笑"),
    ],
)
def test_the_examples_that_the_rules_give(novels, novel, whole, junk):
    found = counts(Book(novels / f"{novel}.txt", default_aliases=False)).keys()
    assert (set(whole.split()) - found, set(junk.split()) & found) == (set(), set())


@pytest.mark.parametrize("glued", ["贾母笑", "那长老", "霍峻守"])
def test_the_dictionarys_glued_entries_come_apart(glued):
    name, stray = (glued[1:], glued[0]) if glued[0] == "那" else (glued[:2], glued[2])
    assert rjieba.has_word(glued)
    text = f"{glued}。" + "".join(f"{name}{verb}。{stray}，{stray}。" for verb in "来去走睡醒")
    assert terms(text)[name] == 6


def test_an_alias_may_have_a_space_in_it():
    found = terms("福尔摩斯就是Sherlock Holmes。", aliases=write("al", "福尔摩斯, Sherlock Holmes"))
    assert found == {"福尔摩斯": 2}


def test_names_in_real_novels(novels):
    assert {"阿Q", "小Ｄ", "赵太爷"} <= counts(Book(novels / "阿Q正传.txt")).keys()
    assert "钱正兴" in counts(Book(novels / "二月.txt"))
    dream = counts(Book(novels / "红楼梦.txt", default_aliases=False))
    assert dream["黛玉"] + dream["林黛玉"] > 1300
    assert "贾母笑" not in dream
    assert counts(Book(novels / "西游记.txt")).keys() >= {"猪八戒", "太白金星", "翠云山"}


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


@given(st.lists(st.text("ab灯𠮷\n", min_size=1, max_size=5), min_size=1))
def test_tokens_spell_out_the_words_that_went_in(words):
    tokens = Tokens.of(lambda text: words, ["".join(words)])
    assert [tokens.words[number] for number in tokens.ids] == words
    assert tokens.offsets.tolist() == [len("".join(words[:n])) for n in range(len(words) + 1)]
    assert len(tokens.words) == len(set(words))


def test_the_function_words_of_quoted_english_are_no_terms():
    assert terms("他唱道：The sun is in your eyes, and you are the rain.").keys() >= {"sun", "rain"}
    assert not terms("他唱道：The sun is in your eyes.").keys() & {"The", "is", "in", "your"}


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


@pytest.mark.parametrize("size", [255, 256, 257, 65_535, 65_536, 65_537])
def test_tokens_stay_right_as_their_words_outgrow_a_type(size):
    words = [f"w{n}" for n in range(size)]
    tokens = Tokens.of(str.split, [" ".join(words)])
    replaced = tokens.replaced(Tokens.of(list, ["w0"]), starts=np.int32([0, 1]))
    assert [replaced.words[number] for number in replaced.ids] == ["w", "0", *words[1:]]


@st.composite
def spans_in_order(draw):
    """Spans that do not overlap. Some touch, and some have gaps between them."""
    bounds = sorted(draw(st.sets(st.integers(0, 20))))
    return [span for span in pairwise(bounds) if draw(st.booleans())]


@given(spans_in_order(), spans_in_order())
def test_a_splice_has_the_new_spans_and_the_old_ones_that_they_do_not_overlap(old, new):
    old_bounds, new_bounds = (np.int32(spans).reshape(-1, 2).T for spans in (old, new))
    splice = Splice.of_spans(*old_bounds, *new_bounds)
    starts, ends = map(splice.apply, old_bounds, new_bounds)
    kept = [(a, b) for a, b in old if all(b <= start or end <= a for start, end in new)]
    assert list(zip(starts, ends, strict=True)) == sorted(kept + new)


def test_only_the_stretches_in_doubt_are_cut_again():
    first = ["大王", "进来", "，", "见", "王", "进", "在", "，", "孔明曰", "：", "上", "前去", "\n"]
    dictionary = "。 1000 王进 50 孔明 50 大王 9 进来 9 上前 9 去 9"
    own = Vocabulary("rjieba", dictionary, frozenset(), "王进", frozenset({"孔明曰"}))
    tokens = recut(own, Tokens.of(lambda _: first, ["".join(first)]))
    again = "/".join(tokens.words[number] for number in tokens.ids)
    assert again == "大王/进来/，/见/王进/在/，/孔明/曰/：/上/前去/\n"


@pytest.mark.parametrize(
    "name", ["王也", "何以琛", "欧阳明日", "薰儿", "克莱恩", "拉斯柯尔尼科夫", "王胖子"]
)
def test_a_protagonist_is_found_whatever_the_shape_of_the_name(name):
    assert terms(STORY.replace("陶见秋", name)).get(name) == STORY.count("陶见秋")


@pytest.mark.parametrize("line", ["iPhone 15 10 nz", "iPhone 15 10"])
def test_any_line_that_jieba_takes_is_taken(line):
    found = terms("他买了iPhone 15。", dictionaries=write("d", f"—— 3 x\n盘丝洞 -3\n{line}"))
    assert found == {"iPhone 15": 1}


def test_two_chinese_words_on_a_line_are_both_listed():
    assert terms("石桥下，老渡船。", dictionaries=write("d", "石桥下 老渡船")).keys() == {
        "石桥下",
        "老渡船",
    }
