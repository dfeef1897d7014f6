"""Joins, the user's aliases, introductions and the network. The stories here are model-written."""

import csv
from collections import Counter
from itertools import combinations, count
from pathlib import Path

import networkx
import numpy as np
import pytest
from builders import DEEDS, SAMPLE, chapters, counts, write
from opencc import OpenCC

from tfidf import Book
from tfidf.names.address import Address, address_stems, parse_address
from tfidf.names.alias_candidates import BookTerms, short_names
from tfidf.terms.lexicon import FEMALE, MALE
from tfidf.terms.occurrences import Occurrences

STORY = SAMPLE.read_text("utf-8")
HOURS = count()  # or a repeated line might be taken for an advert
LATER = "".join(f"过了{n}天，河上起了雾，渡船停在岸边，灯笼一直亮着。\n" for n in range(100))


def scene(*names, times=2):
    """Each in turn does each deed, in a sentence of their own."""
    deeds = (deed.format(name) for deed in DEEDS[:4] * times for name in names)
    return "".join(f"{deed}{next(HOURS)}点了。\n" for deed in deeds)


def book_of(text, people, **options):
    """A dictionary says who is a person, so that these tests are of the joins alone."""
    listed = write("people", "".join(f"{name} nr\n" for name in people.split()))
    return Book(write("a.txt", text), dictionaries=listed, **options)


def groups(book):
    return {row["name"]: " ".join(row["aliases"]) for row in book.names(kind="person", top=0)}


def pronouns(name, pronoun):
    return f"{name}站了起来，{pronoun}要走了。\n" * 3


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
        (scene("黑崎部员", "黑崎"), "黑崎部员 黑崎", "黑崎"),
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
        (scene("宋江怒", "宋江"), "宋江怒 宋江", "宋江"),
        (
            scene("莉娅·沃恩", "托姆·沃恩", "沃恩", "沃恩上校"),
            "莉娅·沃恩 托姆·沃恩 沃恩 沃恩上校",
            "沃恩上校",
        ),
        # Ordinary words.
        (scene("路砚秋", "小路"), "路砚秋", "小路"),
        (scene("常砚秋", "常常"), "常砚秋", "常常"),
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
    ("file", "line"), [("a.dict", "沈站长 ns"), ("a.dict", "沈站长 0"), ("a.stopwords", "沈站长")]
)
def test_the_users_other_lists_overrule_a_join(file, line):
    write(file, line)
    assert groups(book_of(scene("沈砚秋", "沈站长"), "沈砚秋"))["沈砚秋"] == ""


def test_a_word_too_short_to_count_is_still_no_form_of_address():
    assert groups(book_of(scene("路砚秋", "小路"), "路砚秋", min_length=3))["路砚秋"] == ""


def test_two_doubtful_terms_do_not_make_a_person():
    def given_names(*people):
        counts = {"步云履": 5, "云履": 5}
        return short_names(BookTerms("", counts, {*people}, dict.fromkeys(counts, 0.3)))

    assert given_names() == {} and given_names("步云履") == {"云履": ["步云履"]}


@pytest.mark.parametrize(("title", "is_a_name"), [("大圣", True), ("先生", False)])
def test_a_title_is_a_name_if_the_book_uses_it_more_than_all_the_dictionarys_texts(
    title, is_a_name
):
    counts = {f"孙{title}": 200, title: 1000}
    terms = BookTerms("", counts, {f"孙{title}"}, {f"孙{title}": 1, title: 0.01})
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
    assert row["context"].startswith("晚晴笑道")
    assert book.quotations("沈晚晴", chapter=2)["沈晚晴"] == row["context"]


def test_the_sentence_that_names_someone_introduces_them():
    text = "门外站着的是不是沈砚秋？\n那人名叫沈砚秋，是个郎中。后来走了。\n" + scene("沈砚秋")
    assert book_of(text, "沈砚秋").names("沈砚秋")[0]["context"] == "那人名叫沈砚秋，是个郎中。"


@pytest.mark.parametrize(
    ("sentence", "introduces"), [("此人沈砚秋也。", True), ("这天沈砚秋也到了镇上。", False)]
)
def test_ye_introduces_a_name_only_at_the_end_of_a_sentence(sentence, introduces):
    text = f"门外站着的是不是沈砚秋？\n{sentence}后来走了。\n" + scene("沈砚秋")
    assert (book_of(text, "沈砚秋").names("沈砚秋")[0]["context"] == sentence) == introduces


@pytest.mark.parametrize(("name", "alias"), [("Nora", "小诺"), ("沈砚秋", "沈念秋")])
def test_the_name_itself_introduces_before_an_alias_that_says_no_more(name, alias):
    text = f"{alias}从镇上的药铺里走了出来。\n{name}背着药箱从桥上走了过去。\n"
    book = book_of(text, name, aliases=write("list", f"{name}, {alias}"))
    assert book.names(name)[0]["context"] == f"{name}背着药箱从桥上走了过去。"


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


def test_the_network_counts_paragraphs_and_loads_in_networkx(tfidf):
    people = [
        row["name"] for row in Book(SAMPLE, default_aliases=False).names(kind="person", top=5)
    ]
    wanted = Counter(
        frozenset(pair)
        for line in STORY.split("\n")
        for pair in combinations([n for n in people if n in line], 2)
    )
    tfidf("network", SAMPLE, "--top", 5, "--no-aliases", "-o", "a.csv")
    with open("a.csv", encoding="utf-8-sig") as stream:
        rows = [
            (row["source"], row["target"], int(row["weight"])) for row in csv.DictReader(stream)
        ]
    (graph := networkx.Graph()).add_weighted_edges_from(rows)
    assert {frozenset(pair): weight for *pair, weight in graph.edges(data="weight")} == wanted
    assert len(rows) == len(wanted) and [r[2] for r in rows] == sorted(
        wanted.values(), reverse=True
    )


def test_the_network_follows_the_selection():
    parts = Counter()
    for selection in ("1-5", "6-10"):
        parts.update(
            {
                frozenset((e["source"], e["target"])): e["weight"]
                for e in Book(SAMPLE).network(selection, top=0)
            }
        )
    assert parts == {
        frozenset((e["source"], e["target"])): e["weight"] for e in Book(SAMPLE).network(top=0)
    }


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


def test_an_export_keeps_the_space_in_a_name(tfidf):
    path = write("a.txt", STORY + scene("Tao Jianqiu"))
    write("a.aliases", "陶见秋, Tao Jianqiu")
    tfidf("names", path, "--export", "out.aliases")
    assert "陶见秋, Tao Jianqiu\n" in Path("out.aliases").read_text("utf-8")


def test_an_export_never_replaces_the_users_list_or_the_output(tfidf):
    path, own = write("a.txt", STORY), write("a.aliases", "陶见秋 小陶")
    assert tfidf("names", path, "--no-aliases", "--export", own).refused("inputs")
    assert own.read_text("utf-8") == "陶见秋 小陶"
    assert tfidf("names", path, "--export", "o.txt", "-o", "o.txt").refused("same file")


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


def test_an_introduction_is_from_the_story_and_has_the_name_in_full(tfidf):
    story = (
        "砚秋从镇上的药铺里走了出来。\n“沈砚秋！”\n",
        "沈砚秋背着药箱从桥上走了过去。\n" + scene("沈砚秋", "砚秋"),
    )
    book = book_of(
        "楔子\n本书的主角名叫沈砚秋，是个郎中。\n" + chapters(*story, "完。"), "沈砚秋 砚秋"
    )
    (row,) = book.names("砚秋")
    assert (row["first"], row["context_chapter"]) == ("楔子", "2")
    assert row["context"] == "沈砚秋背着药箱从桥上走了过去。"
    card = tfidf("names", "a.txt", "砚秋", "--dict", "people", "--format", "table").out
    assert "走了过去。  (2)" in card


def test_another_form_introduces_a_name_if_it_says_more():
    text = scene("沈璋", "伯玑", times=1) + "此人姓沈，名璋，字伯玑。\n" + scene("沈璋", "伯玑")
    assert book_of(text, "沈璋 伯玑").names("沈璋")[0]["context"] == "此人姓沈，名璋，字伯玑。"


def test_names_far_apart_on_one_line_do_not_meet():
    line = "沈砚秋看着蒲岚。" + LATER.replace("\n", "") + "蒲岚看着鲁奎。"
    edges = book_of(line, "沈砚秋 蒲岚 鲁奎").network(top=0)
    assert {frozenset((e["source"], e["target"])) for e in edges} == {
        frozenset(("沈砚秋", "蒲岚")),
        frozenset(("蒲岚", "鲁奎")),
    }


def test_the_network_around_one_person_is_their_part_of_the_whole():
    whole = Book(SAMPLE).network(top=0)
    theirs = [edge for edge in whole if "阿苇" in (edge["source"], edge["target"])]
    assert Book(SAMPLE).network(top=0, around="阿苇") == theirs != whole
    assert {edge["type"] for edge in whole} == {"undirected"}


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


@pytest.fixture
def export(tfidf):
    """Export the joins of a book in which 凤姐 has a form of her own, and may be 王熙凤."""
    text = (
        scene("沈砚秋", "沈站长", "凤姐", "王熙凤")
        + LATER
        + scene("凤姐", "凤姐", "凤姐儿", times=4)
    )
    write("a.txt", text + "这是阿沈站长大的地方。\n")
    write("a.dict", "沈砚秋 nr\n王熙凤 nr\n凤姐 nr\n凤姐儿 nr\n")
    return lambda path: tfidf("names", "a.txt", "--export", path)


def test_an_unedited_export_changes_nothing(export):
    before = Book("a.txt")
    answers = before.names(top=0), counts(before)
    assert export("a.aliases").status == 0
    assert "\n沈砚秋, 沈站长\n" in (text := Path("a.aliases").read_text("utf-8"))
    assert (Book("a.txt").names(top=0), counts(Book("a.txt"))) == answers
    assert counts(Book("a.txt", default_aliases=False, aliases="a.aliases")) == answers[1]
    assert export("a.aliases").status == 0 and Path("a.aliases").read_text("utf-8") == text


def test_a_near_miss_is_switched_on_by_deleting_its_mark(export):
    export("a.aliases")
    write(
        "a.aliases", Path("a.aliases").read_text("utf-8").replace("# 王熙凤, 凤姐", "王熙凤, 凤姐")
    )
    assert groups(Book("a.txt"))["王熙凤"] == "凤姐 凤姐儿" and not Book("a.txt").near_misses


def test_a_form_on_its_own_line_is_no_near_miss(export):
    write("a.aliases", "凤姐\n")
    assert not Book("a.txt").near_misses


@pytest.mark.parametrize("name", ["a.aliases", "mine.txt"])
def test_an_export_adds_to_what_the_user_wrote(export, name):
    own = "# 这是我自己写的别名表\n红孩儿 圣婴大王\n沈站长\n"
    write(name, own.replace("\n", "\r\n"), "utf-16")
    assert export(name).status == 0
    text = Path(name).read_text("utf-8")
    assert text.startswith(own) and "\n凤姐, 凤姐儿\n" in text and text.count("沈站长") == 1


def test_an_export_respects_a_line_in_the_other_script(export):
    write("mine.txt", "沈站長\n")
    assert export("mine.txt").status == 0
    assert "沈站长" not in Path("mine.txt").read_text("utf-8")
    assert "沈砚秋" not in Book("a.txt", aliases="mine.txt").aliases


@pytest.mark.parametrize(
    "prose", ["今天读到第三回，很好看。\n", "Ask about the ferry.\n", "早上 下雨\n晚上 下雨\n"]
)
def test_an_export_adds_nothing_to_prose(export, prose):
    assert export(write("note.txt", prose)).refused("not an aliases file")
    assert Path("note.txt").read_text("utf-8") == prose


def test_an_export_leaves_other_files_alone(export):
    assert export("a.txt").refused("inputs") and export("a.dict").refused("inputs")
    assert export(write("notes", "灯笼 12\n")).refused("line 1")
    assert Path("notes").read_text("utf-8") == "灯笼 12\n"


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
