"""Joined forms of a name, and the user's aliases. The stories here are model-written."""

import re

import numpy as np
import pytest
from builders import LATER, SAMPLE, book_of, chapters, counts, groups, pronouns, scene, write
from opencc import OpenCC

from tfidf import Book
from tfidf.names.address import Address, address_stems, parse_address
from tfidf.names.alias_candidates import BookTerms, short_names
from tfidf.names.mentions import is_in_speech
from tfidf.names.variants import nested_names
from tfidf.terms.lexicon import FEMALE, MALE
from tfidf.terms.occurrences import Occurrences

JOINED_AS_NESTED = pytest.mark.xfail(
    strict=True, reason="A name with a word after it is joined to the name, as 罗刹女 is to 罗刹"
)
TAKEN_FOR_A_PERSON = pytest.mark.xfail(
    strict=True, reason="The word speaks and acts here, so the classifier takes it for a person"
)


@pytest.mark.parametrize(
    ("text", "people", "name", "form"),
    [
        (scene("沈砚秋", "砚秋"), "沈砚秋 砚秋", "沈砚秋", "砚秋"),
        ("此人姓沈，名璋，字伯玑。\n" + scene("沈璋", "伯玑"), "沈璋 伯玑", "沈璋", "伯玑"),
        ("来的是沈璋，表字伯玑。\n" + scene("沈璋", "沈伯玑"), "沈璋 沈伯玑", "沈璋", "沈伯玑"),
        (scene("莉娅·沃恩", "莉娅"), "莉娅·沃恩 莉娅", "莉娅·沃恩", "莉娅"),
        (scene("桐谷悠真", "桐谷"), "桐谷悠真 桐谷", "桐谷悠真", "桐谷"),
        (scene("桐谷悠真", "悠真"), "桐谷悠真 悠真", "桐谷悠真", "悠真"),
        (scene("砚秋", "砚秋哥"), "砚秋 砚秋哥", "砚秋", "砚秋哥"),
        (scene("玄苇", "玄苇禅师", "玄苇禅师"), "玄苇 玄苇禅师", "玄苇禅师", "玄苇"),
        (scene("莉迪亚", times=3) + LATER + scene("莉迪娅"), "莉迪亚 莉迪娅", "莉迪亚", "莉迪娅"),
        (scene("鸣皋", "鸣皋子"), "鸣皋 鸣皋子", "鸣皋子", "鸣皋"),
        (scene("蛟王", "蛟魔王"), "蛟王 蛟魔王", "蛟魔王", "蛟王"),
        (scene("沈綝", "綝", times=1) + scene("綝", times=8), "沈綝 綝", "沈綝", "綝"),
        (scene("亨特", "亨特", "亨特", "老亨特"), "亨特 老亨特", "亨特", "老亨特"),
        (scene("阿尔", "阿尔弗雷德"), "阿尔 阿尔弗雷德", "阿尔弗雷德", "阿尔"),
        (scene(*["沈凤"] * 3, "沈风"), "沈凤 沈风", "沈凤", "沈风"),
        (scene("沈砚秋", "沈站长"), "沈砚秋", "沈砚秋", "沈站长"),
        (scene("沈砚秋", "老沈"), "沈砚秋", "沈砚秋", "老沈"),
        (scene("沈砚", "砚儿"), "沈砚", "沈砚", "砚儿"),
        (scene("沈砚", "砚砚"), "沈砚", "沈砚", "砚砚"),
        (scene("闻人榆", "闻人兄"), "闻人榆", "闻人榆", "闻人兄"),
        (scene(*["沈先生"] * 3, "沈大哥"), "沈先生", "沈先生", "沈大哥"),
        # A rare full name, which introduces the short one or is used throughout.
        (
            scene("沈砚秋", "砚秋", times=1) + LATER + scene("砚秋", times=6),
            "沈砚秋 砚秋",
            "沈砚秋",
            "砚秋",
        ),
        (
            scene("砚秋", times=1) + LATER + scene("沈砚秋", times=1) + scene("砚秋", times=6),
            "沈砚秋 砚秋",
            "沈砚秋",
            "砚秋",
        ),
        (scene("砚秋", times=4) + LATER + scene("沈砚秋", "砚秋"), "沈砚秋 砚秋", "沈砚秋", "砚秋"),
        (scene("黑崎", "黑崎", "黑崎君"), "黑崎 黑崎君", "黑崎", "黑崎君"),
        # The one who is near, and the one of the right sex.
        (scene("沈璋") + LATER + scene("沈砚秋", "沈兄"), "沈砚秋 沈璋", "沈砚秋", "沈兄"),
        (
            pronouns("沈璋", "他") + pronouns("沈砚秋", "她") + scene("沈璋", "沈砚秋", "沈姑娘"),
            "沈砚秋 沈璋",
            "沈砚秋",
            "沈姑娘",
        ),
    ],
    ids=lambda value: value if len(value) < 6 else "",
)
def test_a_persons_forms_are_one_term(text, people, name, form):
    book = book_of(text, people)
    assert groups(book)[name] == form and book.names(form) == book.names(name)
    longest_first = sorted((name, form), key=len, reverse=True)
    uses = text.count(longest_first[0]) + text.replace(longest_first[0], "").count(longest_first[1])
    assert counts(book)[name] == uses and form not in counts(book)
    assert groups(book_of(text, people, default_aliases=False))[name] == ""


@pytest.mark.parametrize(
    ("text", "people", "form"),
    [
        (scene("沈砚秋", "顾砚秋", "砚秋"), "沈砚秋 顾砚秋 砚秋", "砚秋"),
        (
            "沈璋，字伯玑。顾珩，字伯玑。\n" + scene("沈璋", "顾珩", "伯玑"),
            "沈璋 顾珩 伯玑",
            "伯玑",
        ),
        (scene("莉娅·沃恩", "托姆·沃恩", "沃恩"), "莉娅·沃恩 托姆·沃恩 沃恩", "沃恩"),
        (scene("莉娅·沃恩", "沃恩", "沃恩太太"), "莉娅·沃恩 沃恩", "沃恩"),
        (scene("莉娅", times=4) + scene("莉娅·沃恩"), "莉娅·沃恩 莉娅", "莉娅"),
        (scene("王丽丽") + LATER + scene("王莉莉"), "王丽丽 王莉莉", "王莉莉"),
        ("祝砚秋生日快乐。\n" + scene("砚秋", times=8), "祝砚秋 砚秋", "砚秋"),
        (scene("司徒沈璋", "沈璋", "沈璋"), "司徒沈璋 沈璋", "沈璋"),
        (scene("戚师叔", "师叔"), "戚师叔 师叔", "师叔"),
        (scene("邱砚秋") + LATER + scene("砚秋"), "邱砚秋 砚秋", "砚秋"),
        # A rare name: far from the form, or near only a few late uses of it.
        (scene("邱砚秋", times=1) + LATER + scene("砚秋", times=6), "邱砚秋 砚秋", "砚秋"),
        (scene("砚秋", times=6) + LATER + scene("曹砚秋", "砚秋", times=1), "曹砚秋 砚秋", "砚秋"),
        (
            scene("邱砚秋", times=1)
            + LATER
            + scene("砚秋", times=12)
            + LATER
            + scene("邱砚秋", times=1),
            "邱砚秋 砚秋",
            "砚秋",
        ),
        (
            "邱砚秋来了。\n" + scene("砚秋", times=6) + LATER + "邱砚秋走了。\n" * 3,
            "邱砚秋 砚秋",
            "砚秋",
        ),
        ("沈行者来了。\n" + scene("行者", times=50), "沈行者 行者", "行者"),
        ("王凤姐来了。\n" + scene("凤姐", times=8), "王凤姐 凤姐", "凤姐"),
        # One name inside another: two who meet, one far away, a title, or one of several.
        (scene("玄王", "玄成王") + "玄王看着玄成王。\n" * 2, "玄王 玄成王", "玄王"),
        (scene("鸣皋") + LATER + scene("鸣皋子"), "鸣皋 鸣皋子", "鸣皋"),
        (scene("玄苇道友", "道友"), "玄苇道友 道友", "道友"),
        (scene("玄苇子", "玄苇童", "玄苇"), "玄苇子 玄苇童 玄苇", "玄苇"),
        (scene("邝婆", "邝婆惜"), "邝婆 邝婆惜", "邝婆"),
        # Characters that look alike, in two names that are both frequent, or are far apart.
        (scene("沈凤", "沈风"), "沈凤 沈风", "沈风"),
        (scene("沈凤", times=6) + LATER + scene("沈风", times=1), "沈凤 沈风", "沈风"),
        (
            scene("莉娅·沃恩", "托姆·沃恩", "沃恩", "沃恩上校"),
            "莉娅·沃恩 托姆·沃恩 沃恩 沃恩上校",
            "沃恩上校",
        ),
        pytest.param(scene("黑崎部员", "黑崎"), "黑崎部员 黑崎", "黑崎", marks=JOINED_AS_NESTED),
        pytest.param(scene("宋江怒", "宋江"), "宋江怒 宋江", "宋江", marks=JOINED_AS_NESTED),
        # Ordinary words.
        pytest.param(scene("路砚秋", "小路"), "路砚秋", "小路", marks=TAKEN_FOR_A_PERSON),
        pytest.param(scene("常砚秋", "常常"), "常砚秋", "常常", marks=TAKEN_FOR_A_PERSON),
        (scene("猴王", "小猴"), "猴王 小猴", "小猴"),
        # Forms of address: a wife's, one of two, one far away, one of the other sex, or a rare one.
        (scene("沈砚秋", "沈太太"), "沈砚秋", "沈太太"),
        (scene("砚秋", "砚秋娘子"), "砚秋 砚秋娘子", "砚秋娘子"),
        (scene("砚秋") + LATER + scene("砚秋哥"), "砚秋 砚秋哥", "砚秋哥"),
        (scene("沈砚秋", "沈兄", "沈璋"), "沈砚秋 沈璋", "沈兄"),
        (
            scene("沈砚秋", "沈兄", times=7) + LATER + scene("沈璋", "沈兄", times=3),
            "沈砚秋 沈璋",
            "沈兄",
        ),
        (
            scene("沈璋", "沈珩", "沈岚") + LATER + scene("沈榆", "沈兄", times=1),
            "沈璋 沈珩 沈岚 沈榆",
            "沈兄",
        ),
        (scene("沈砚秋") + LATER + scene("沈兄"), "沈砚秋", "沈兄"),
        (pronouns("沈璋", "他") + "她来了。\n" + scene("沈璋", "沈姑娘"), "沈璋", "沈姑娘"),
        (scene("沈璋", "沈二爷", "沈二爷", "沈姑娘"), "沈璋", "沈姑娘"),
        (scene("沈璋") + "沈兄来了。\n" * 3, "沈璋", "沈兄"),
        (scene(*["尤二姐"] * 3, "尤三姐"), "尤二姐 尤三姐", "尤三姐"),
        (scene(*["殷二先生"] * 3, "殷大先生"), "殷二先生 殷大先生", "殷大先生"),
        (scene("殷小姐", "殷丞相"), "殷小姐 殷丞相", "殷丞相"),
        (scene("方砚秋", "这个地方先生"), "方砚秋", "方先生"),
        # Two people stand in one sentence.
        (scene("沈砚秋", "沈先生") + "沈先生看着沈砚秋。\n" * 2, "沈砚秋", "沈先生"),
        (scene("路易斯", "路易丝") + "路易丝看着路易斯。\n" * 2, "路易斯 路易丝", "路易丝"),
    ],
    ids=lambda value: value if len(value) < 6 else "",
)
def test_a_form_that_may_be_anothers_stays_alone(text, people, form):
    book = book_of(text, people)
    assert book.names() and not any(form in (name, *own) for name, own in book.aliases.items())


@pytest.mark.parametrize(("name", "word"), [("路砚秋", "小路"), ("常砚秋", "常常")])
def test_what_the_classifier_calls_a_word_is_no_form_of_address(name, word, monkeypatch):
    monkeypatch.setattr(
        "tfidf.names.kinds.class_probabilities",
        lambda features, _: np.tile(np.float32([1, 0, 0, 0]), (len(features.counts), 1)),
    )
    book = book_of(scene(name, word), name)
    assert book.names() and not any(word in (main, *own) for main, own in book.aliases.items())


def test_a_speaker_may_use_two_forms_in_a_breath():
    text = scene("沈砚秋", "沈先生") + "“沈先生就叫沈砚秋。”\n" * 2
    assert groups(book_of(text, "沈砚秋"))["沈砚秋"] == "沈先生"


def test_a_book_with_no_she_tells_no_sex_by_its_pronouns():
    text = pronouns("沈砚秋", "他") + scene("沈砚秋", "沈姑娘")
    assert groups(book_of(text, "沈砚秋"))["沈砚秋"] == "沈姑娘"


def test_a_title_that_has_become_a_name_follows_the_surname_to_the_full_name():
    text = scene("沈砚秋", "沈行者", *["行者"] * 7, times=8)
    assert groups(book_of(text, "沈砚秋 沈行者 行者"))["沈砚秋"] == "行者 沈行者"


def test_whoever_gains_a_form_is_near_the_next():
    text = scene("沈砚秋", "沈兄", times=5) + LATER + scene("沈兄", "沈先生", times=2)
    text += scene("沈先生", times=15)
    assert groups(book_of(text, "沈砚秋 沈先生"))["沈砚秋"] == "沈先生 沈兄"


def test_a_joined_title_is_not_counted_twice():
    text = scene("沈砚秋", "沈站长") + "站长不在。\n"
    assert counts(book_of(text, "沈砚秋"))["站长"] == 1


@pytest.mark.parametrize(
    ("file", "line"),
    [
        ("a.dict", "沈站长 ns"),
        ("a.dict", "沈站长 word"),
        ("a.dict", "沈站长 0"),
        ("a.stopwords", "沈站长"),
    ],
)
def test_the_users_other_lists_overrule_a_join(file, line):
    write(file, line)
    assert groups(book_of(scene("沈砚秋", "沈站长"), "沈砚秋"))["沈砚秋"] == ""


def test_a_word_too_short_to_count_is_still_no_form_of_address():
    assert groups(book_of(scene("路砚秋", "小路"), "路砚秋", min_length=3))["路砚秋"] == ""


@pytest.mark.parametrize(("longer", "name"), [("黑崎部员", "黑崎"), ("宋江怒", "宋江")])
def test_a_name_and_a_word_are_no_japanese_name(longer, name):
    counts = {longer: 8, name: 8}
    assert not short_names(BookTerms("", counts, set(counts), set(), dict.fromkeys(counts, 1)))


def places_of(text, places):
    listed = write("places", "".join(f"{place} ns\n" for place in places.split()))
    rows = Book(write("a.txt", text), dictionaries=listed).names(kind="place", top=0)
    return {row["name"]: " ".join(row["aliases"]) for row in rows}


def visits(*places):
    return "".join(f"他们到了{place}。\n" for place in places * 4)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (visits("沧浦", "沧浦", "沧浦", "沧浦城"), {"沧浦": "沧浦城"}),
        (visits("沧浦国", "沧浦", "沧浦"), {"沧浦国": "沧浦"}),
        (visits("大胤", "大胤", "胤朝"), {"大胤": "胤朝"}),
        (visits("沧浦") + LATER + visits("沧浦府"), {"沧浦": "", "沧浦府": ""}),
        (visits("沧浦", "沧浦", "沧浦国", "沧浦城"), {"沧浦国": "沧浦", "沧浦城": ""}),
    ],
    ids=["city", "country", "dynasty", "far apart", "a country and its city"],
)
def test_a_place_is_joined_to_itself(text, wanted):
    places = " ".join([*wanted, *wanted.values()])
    assert places_of(text, places).items() >= wanted.items()


def test_a_shared_given_name_is_perhaps_the_one_whom_it_never_meets():
    meeting = scene("顾砚秋", "砚秋", times=4) + "砚秋看着顾砚秋。\n" * 6
    book = book_of(scene("沈砚秋", "砚秋") + meeting, "沈砚秋 顾砚秋 砚秋")
    assert book.perhaps_also() == {"沈砚秋": {"砚秋": 30}, "砚秋": {"沈砚秋": 8}}


def test_a_card_says_who_else_a_name_may_be(novels, tfidf):
    for name, other in ("王熙凤", "凤姐"), ("凤姐", "王熙凤"), ("贾宝玉", "宝玉"):
        card = tfidf("names", novels / "红楼梦.txt", name, "--format", "table").out
        assert re.search(rf"\nPerhaps also  {other} \([\d,]+\)\n", card)


@pytest.mark.parametrize(("line", "is_a_name"), [("道友笑了。", True), ("“道友请。”", False)])
def test_a_title_that_people_call_one_another_is_no_name(line, is_a_name):
    counts = {"韩道友": 50, "道友": 300}
    terms = BookTerms(line * 300, counts, {"韩道友"}, set(), {"韩道友": 1, "道友": 0.01})
    assert bool(short_names(terms)) == is_a_name


def test_a_relative_takes_no_votes_from_the_owner_of_a_form_of_address():
    text = scene("沈砚秋", "沈公", "沈平", times=4) + "沈平看着沈公。\n" * 3
    text += scene("沈砚秋", "沈公")
    assert groups(book_of(text, "沈砚秋 沈平")) == {"沈砚秋": "沈公", "沈平": ""}


def test_two_doubtful_terms_do_not_make_a_person():
    def given_names(*people):
        counts = {"步云履": 5, "云履": 5}
        return short_names(BookTerms("", counts, {*people}, set(), dict.fromkeys(counts, 0.3)))

    assert given_names() == {} and given_names("步云履") == {"云履": ["步云履"]}


@pytest.mark.parametrize(("title", "is_a_name"), [("大圣", True), ("先生", False)])
def test_a_title_is_a_name_if_the_book_uses_it_more_than_all_the_dictionarys_texts(
    title, is_a_name
):
    counts = {f"孙{title}": 200, title: 1000}
    terms = BookTerms("", counts, {f"孙{title}"}, set(), {f"孙{title}": 1, title: 0.01})
    assert bool(short_names(terms)) == is_a_name


def test_listed_people_vote_in_an_order_that_no_hash_seed_changes():
    surnames = [f"{first}谷" for first in "桐熊涩细深神金水大小长古"]
    names = [f"{surname}悠真" for surname in surnames]
    keys = surnames + names
    ids = np.arange(len(keys), dtype=np.int32)
    occurrences = Occurrences(keys=keys, spellings=keys, term_ids=ids, starts=ids, ends=ids + 1)
    terms = BookTerms.from_occurrences("", occurrences, dict.fromkeys(keys, "person"), {})
    voters = list(short_names(terms))
    assert len(voters) > 8 and voters == [surname for surname in surnames if surname in voters]


def test_forms_of_address_are_read():
    assert parse_address("宝二爷") == Address("宝", MALE, "二")
    assert parse_address("林姑娘") == Address("林", FEMALE)
    assert parse_address("老孙") == parse_address("小孙子") == Address("孙")
    assert parse_address("方老先生").is_kin and parse_address("汪太太").is_kin
    assert not any(map(parse_address, ["方鸿渐", "老先生", "师叔", "gg"]))
    assert address_stems(["叶文洁"]) == {"叶", "文", "洁"} and address_stems(["岳不群"]) == {
        "岳",
        "群",
    }
    assert address_stems(["猪八戒", "八戒"]) >= {"猪"} and address_stems(["汪太太"]) == set()
    assert address_stems(["秦七"]) == {"秦"}


def test_real_novels(novels):
    def row(book, name):
        (found,) = Book(novels / f"{book}.txt").names(name)
        return {found["name"], *found["aliases"]}

    assert row("西游记", "孙悟空") >= {"行者", "悟空", "老孙", "孙行者"}
    assert row("西游记", "唐僧") >= {"唐三藏", "三藏"}
    assert "小乙" not in row("水浒传", "邱小乙")


@pytest.mark.parametrize(
    ("lines", "wanted"),
    [
        ("砚秋", {"沈砚秋": "沈兄", "砚秋": ""}),
        ("沈砚秋", {"沈砚秋": "", "砚秋": ""}),
        ("蒲岚 砚秋", {"蒲岚": "砚秋", "沈砚秋": "沈兄"}),
        ("砚秋 小秋", {"砚秋": "沈兄 沈砚秋"}),
        ("蒲岚 沈砚秋", {"蒲岚": "沈兄 沈砚秋 砚秋"}),
        ("沈砚秋 砚秋\n蒲岚 沈砚秋", {"蒲岚": "沈兄 沈砚秋 砚秋"}),
        ("沈郎中 沈砚秋", {"沈郎中": "沈兄 沈砚秋 砚秋"}),
    ],
)
def test_the_users_aliases_overrule_ours(lines, wanted):
    text = scene("沈砚秋", "砚秋", "沈兄", "蒲岚")
    found = groups(book_of(text, "沈砚秋 砚秋 蒲岚", aliases=write("list", lines)))
    assert {name: found.get(name) for name in wanted} == wanted


def test_an_alias_is_counted_however_it_is_cut_but_never_inside_a_word():
    text = "旅行者来了。行者来了。图书馆大王来了。这个地方先生来过。"
    lines = write("list", "悟空 行者 书馆大王 地方")
    assert counts(Book(write("a.txt", text), aliases=lines, default_stopwords=False))["悟空"] == 3


def test_until_shows_no_name_before_the_book_does():
    text, lines = chapters(*[scene("子安")] * 3, scene("周远山")), write("list", "周远山 子安")
    early = book_of(text, "子安", aliases=lines, until=3)
    assert groups(early)["子安"] == "" and "周远山" not in counts(early)
    assert groups(book_of(text, "子安", aliases=lines, until=4))["周远山"] == "子安"


def test_a_traditional_book_has_its_own_spelling():
    text = OpenCC("s2t").convert(scene("沈砚秋", "砚秋", "沈站长"))
    (row,) = book_of(text, "沈砚秋 砚秋").names("砚秋")
    assert (row["name"], row["aliases"]) == ("沈硯秋", ["沈站長", "硯秋"]) and "硯秋" in row[
        "context"
    ]


def test_a_name_is_quoted_in_whichever_form_the_chapter_has():
    book = book_of(chapters(scene("沈晚晴"), scene("晚晴"), "灯笼。"), "沈晚晴 晚晴")
    (row,) = (r for r in book.keywords(2, context=True) if r["term"] == "沈晚晴")
    assert row["context"] == "掌柜看着晚晴，没有说话。"
    assert book.quotations("沈晚晴", chapter=2)["沈晚晴"] == row["context"]


def test_no_aliases_leaves_out_the_file_beside_the_book_but_not_a_given_one():
    path, given = write("a.txt", "灯笼和花灯，渡船和小船。"), write("list", "渡船 小船")
    write("a.aliases", "灯笼 花灯")
    assert counts(Book(path, default_aliases=False, aliases=given)) == {
        "灯笼": 1,
        "花灯": 1,
        "渡船": 2,
    }


def test_an_alias_changes_no_other_term():
    before = counts(Book(SAMPLE, default_aliases=False))
    before["阿苇"] += before.pop("鲁奎")
    assert counts(Book(SAMPLE, default_aliases=False, aliases=write("list", "阿苇 鲁奎"))) == before


def test_the_card_and_the_exit_status(tfidf):
    card = tfidf("names", SAMPLE, "阿苇", "--format", "table").out
    assert all(part in card for part in ("阿苇  person", "First   1  夜泊青篙渡", "With    陶见秋"))
    unknown = tfidf("names", SAMPLE, "孙悟空")
    assert unknown.status == 1 and "孙悟空 was not found" in unknown.err


def test_a_name_that_is_not_printed_yet_is_not_found_by_its_aliases():
    path = write("a.txt", chapters(scene("小丐"), scene("小丐"), scene("沈砚秋")))
    write("a.aliases", "沈砚秋 小丐")
    early, whole = Book(path, until=2), Book(path)
    assert early.names("沈砚秋") == [*early.find("沈砚秋")] == []
    assert [row["count"] for row in early.trend("沈砚秋")] == [0, 0]
    assert [row["count"] for row in early.trend("小丐")] == [8, 8]
    assert [row["count"] for row in whole.trend("沈砚秋")] == [8, 8, 8]


def test_any_string_of_the_book_can_be_asked_about(tfidf):
    text = chapters("渡口没有人。", "灯笼！\n桥头挂着一盏很旧的灯笼。", "他摘下灯笼。")
    book = Book(path := write("a.txt", text))
    (row,) = book.names("燈籠")
    assert [*row.values()] == ["灯笼", "word", 3, 2, "2", [], "桥头挂着一盏很旧的灯笼。", "2", 0]
    assert [book.names("灯笼", chapter=3)[0][key] for key in ("count", "first")] == [1, "2"]
    assert book.names("灯笼", chapter=1) == book.names("灯笼", kind="thing") == []
    card = tfidf("names", path, "灯笼", "--format", "table").out
    assert "灯笼  word · count 3" in card and "·█" in card
    assert tfidf("names", path, "灯笼", "--until", 1).status == 1


@pytest.mark.parametrize(
    ("text", "people", "missed"),
    [
        (
            scene("沈砚秋", "凤姐", "王熙凤") + LATER + scene("凤姐", times=6),
            "王熙凤 凤姐",
            {"王熙凤": ("凤姐",)},
        ),
        (scene("黑旋风沈璋", "沈璋"), "沈璋 黑旋风", {"沈璋": ("黑旋风",)}),
        (scene("蓝忘机", "蓝忘机", "蓝湛", times=3), "蓝忘机 蓝湛", {"蓝忘机": ("蓝湛",)}),
        (scene("蓝忘机", "蓝湛", times=3) + "蓝湛看着蓝忘机。\n" * 3, "蓝忘机 蓝湛", {}),
        (scene("蓝忘机", times=4) + LATER + scene("蓝湛", times=3), "蓝忘机 蓝湛", {}),
        (scene("沈砚秋") + LATER + scene("沈兄"), "沈砚秋", {}),
    ],
    ids=["address", "epithet", "namesake", "relative", "stranger", "far"],
)
def test_near_misses(text, people, missed):
    assert book_of(text, people).near_misses == missed


@pytest.mark.parametrize("given", ["岚", "𬀩"])
def test_a_rare_character_makes_a_form_of_address_as_any_other_does(given):
    text = f"王{given}走进屋里。王{given}说：“好。”大家都叫，阿{given}，坐下，她笑了。\n" * 12
    book = Book.from_text(text, dictionaries=write("d", f"王{given} nr"))
    assert book.aliases == {f"王{given}": (f"阿{given}",)}


def test_trend_counts_a_name_as_names_does_and_find_as_it_is_typed():
    text = chapters(scene("沈砚秋", "砚秋"), scene("砚秋"), "灯笼。")
    book = book_of(text, "沈砚秋 砚秋")
    printed = book_of(text, "沈砚秋 砚秋", default_aliases=False)
    for form in "沈砚秋", "硯秋":
        assert [row["count"] for row in book.trend(form)] == [16, 8, 0]
    assert [row["count"] for row in book.trend("沈砚秋", chapter=2)] == [8]
    assert [row["count"] for row in printed.trend("沈砚秋")] == [8, 0, 0]
    assert len(list(book.find("沈砚秋"))) == 8


def test_trend_in_a_library_follows_the_joins_of_each_book():
    write("shelf/a.txt", scene("沈砚秋", "砚秋"))
    write("shelf/a.dict", "沈砚秋 nr\n砚秋 nr")
    write("shelf/b.txt", "沈砚秋没有来。")
    assert [row["count"] for row in Book("shelf").trend("沈砚秋")] == [16, 1]


def test_a_near_miss_is_not_on_a_short_line_with_its_name():
    book = book_of(scene("黑旋风沈璋", "沈璋"), "沈璋 黑旋风")
    assert book.main_names() == book.arcs()[0]["names"] == ["沈璋"]


@pytest.mark.parametrize("marks", ["“”", "「」", '""', '“"'])
def test_speech_is_known_by_any_kind_of_quotation_mark(marks):
    text = "甲道：{}乙来了。{}丙笑道：{}丁呢？\n戊走了。".format(*marks, marks[0])
    spoken = [name for name in "甲乙丙丁戊" if is_in_speech(text, text.index(name))]
    assert spoken == ["乙", "丁"]


@pytest.mark.parametrize(
    "line", ['甲道："好，走吧。"林风点了点头。' * 300, '他道："这是“剑”。"林风走了。']
)
def test_narration_after_straight_marks_is_never_speech(line):
    assert not any(is_in_speech(line, match.start()) for match in re.finditer("林风", line))


@pytest.mark.parametrize(
    ("counts", "shown"),
    [({"金星": 60, "太白金星": 15}, "太白金星"), ({"狄云": 400, "狄云奇": 6}, "狄云")],
)
def test_a_rare_entry_of_the_dictionary_does_not_rename_a_person(counts, shown):
    terms = BookTerms("", counts, set(counts), set(), dict.fromkeys(counts, 1.0))
    assert list(nested_names(terms, {}).values()) == [[shown]]
