"""The words that are found in a book. The stories here are model-written."""

import pytest
import rjieba
from builders import SAMPLE, STORY, counts, write

from tfidf import Book

EITHER = pytest.mark.parametrize("segmenter", ["rjieba", "jieba"])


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


@pytest.mark.xfail(strict=True, reason="The phrase is counted as one term, which hides the person")
@pytest.mark.parametrize(("novel", "phrase"), [("三国演义", "魏主曹髦"), ("红楼梦", "往贾母处")])
def test_a_phrase_that_holds_a_person_is_no_term(novels, novel, phrase):
    assert phrase not in counts(Book(novels / f"{novel}.txt", default_aliases=False))


@pytest.mark.parametrize("glued", ["贾母笑", "那长老", "霍峻守"])
def test_the_dictionarys_glued_entries_come_apart(glued):
    name, stray = (glued[1:], glued[0]) if glued[0] == "那" else (glued[:2], glued[2])
    assert rjieba.has_word(glued)
    text = f"{glued}。" + "".join(f"{name}{verb}。{stray}，{stray}。" for verb in "来去走睡醒")
    assert terms(text)[name] == 6


@pytest.mark.parametrize("name", ["郭靖", "狄云", "令狐冲"])
def test_a_glued_entry_comes_apart_even_if_its_stray_is_never_a_token(name):
    assert rjieba.has_word(f"{name}心")
    deeds = [f"{name}{verb}道：“第{n}回了。”" for n in range(5) for verb in "笑问说喊"]
    found = terms("\n".join([*deeds, f"{name}心下一惊。"]))
    assert (found[name], f"{name}心" in found) == (21, False)


def test_names_in_real_novels(novels):
    assert {"阿Q", "小Ｄ", "赵太爷"} <= counts(Book(novels / "阿Q正传.txt")).keys()
    assert "钱正兴" in counts(Book(novels / "二月.txt"))
    dream = counts(Book(novels / "红楼梦.txt", default_aliases=False))
    assert dream["黛玉"] + dream["林黛玉"] > 1300
    assert "贾母笑" not in dream
    assert counts(Book(novels / "西游记.txt")).keys() >= {"猪八戒", "太白金星", "翠云山"}


def test_the_function_words_of_quoted_english_are_no_terms():
    assert terms("他唱道：The sun is in your eyes, and you are the rain.").keys() >= {"sun", "rain"}
    assert not terms("他唱道：The sun is in your eyes.").keys() & {"The", "is", "in", "your"}


@pytest.mark.parametrize(
    "name", ["王也", "何以琛", "欧阳明日", "薰儿", "克莱恩", "拉斯柯尔尼科夫", "王胖子"]
)
def test_a_protagonist_is_found_whatever_the_shape_of_the_name(name):
    assert terms(STORY.replace("陶见秋", name)).get(name) == STORY.count("陶见秋")
