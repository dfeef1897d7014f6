"""People, places and things, their joins, and the network. The stories here are model-written."""

import csv
from collections import Counter
from itertools import combinations
from pathlib import Path

import networkx
import pytest
from builders import SAMPLE, chapters, counts, write
from opencc import OpenCC

from tfidf import Book, TfidfError

STORY = SAMPLE.read_text("utf-8")
# Each is said of a person as a novel would, so that any name that is put in acts like one.
DEEDS = [
    "{}笑道：“你来了。”",
    "掌柜看着{}，没有说话。",
    "{}摇了摇头，转身出门。",
    "有人问{}：“去哪里？”",
    "“回家。”{}说。",
    "{}的手有些发抖。",
    "雨停以后，{}又回到船上。",
    "大家都对{}很客气。",
]


def deeds(*names, times=2):
    return "".join(f"{deed.format(name)}\n" for name in names for deed in DEEDS * times)


def sample_with(*passages, **options):
    """The sample, with a passage added to the end of its last chapter."""
    return Book(write("a.txt", STORY + "".join(passages)), **options)


def groups(book):
    return {row["name"]: row["aliases"] for row in book.names(kind="person", top=0)}


def test_the_samples_people_places_and_things():
    kinds = {row["name"]: row["kind"] for row in Book(SAMPLE).names(top=0)}
    people = {name for name, kind in kinds.items() if kind == "person"}
    assert people >= {"陶见秋", "阿苇", "邝掌柜", "闻人榆", "蒲岚", "祁茂川", "鲁奎", "葛三婆"}
    assert people.isdisjoint({"掌柜", "绳子", "灯笼", "犬牙礁"})
    assert (kinds["青篙渡"], kinds["犬牙礁"], kinds["双鲤灯"]) == ("place", "place", "thing")


def test_counts_are_of_the_selection_and_first_is_of_the_book():
    texts = {
        row["chapter"]: row["title"] + row["text"]
        for row in Book(SAMPLE).chapters("all", text=True)
    }
    uses = {label: text.count("蒲岚") for label, text in texts.items()}
    (row,) = Book(SAMPLE).names("蒲岚", chapter="8-10")
    late = [uses[label] for label in ("8", "9", "10")]
    assert (row["count"], row["df"]) == (sum(late), sum(map(bool, late)))
    assert row["first"] == next(label for label, count in uses.items() if count)
    assert Book(SAMPLE).timelines("蒲岚", "没有此人") == {
        "蒲岚": [*uses.values()],
        "没有此人": [0] * 10,
    }


def test_most_used_first_and_top_is_per_kind():
    rows = Book(SAMPLE).names(top=2)
    assert Counter(row["kind"] for row in rows)["person"] == 2 < len(rows)
    assert [row["count"] for row in rows] == sorted((row["count"] for row in rows), reverse=True)
    assert {row["kind"] for row in Book(SAMPLE).names(kind="place")} == {"place"}


def test_the_sentence_that_names_someone_introduces_them():
    book = sample_with(
        "门外站着的是不是沈砚秋？\n那人名叫沈砚秋，是个郎中。后来走了。\n", deeds("沈砚秋")
    )
    assert book.names("沈砚秋")[0]["context"] == "那人名叫沈砚秋，是个郎中。"


@pytest.mark.parametrize(
    ("passage", "name", "aliases"),
    [
        (deeds("沈砚秋", "砚秋"), "沈砚秋", "砚秋"),
        ("此人姓沈，名璋，字伯玑。\n" + deeds("沈璋", "伯玑"), "沈璋", "伯玑"),
        (deeds("莉娅·沃恩", "莉娅"), "莉娅·沃恩", "莉娅"),
        (deeds("桐谷悠真", "桐谷"), "桐谷悠真", "桐谷"),
    ],
)
def test_a_persons_forms_are_one_term(passage, name, aliases):
    book = sample_with(passage)
    assert groups(book)[name] == aliases
    assert book.names(aliases) == book.names(name)
    assert counts(book)[name] >= 30 and aliases not in counts(book)
    assert counts(sample_with(passage, default_aliases=False))[aliases] >= 14
    assert len(list(book.find(name))) == (STORY + passage).count(name)


@pytest.mark.parametrize(
    ("passage", "form"),
    [
        (deeds("沈砚秋", "顾砚秋", "砚秋"), "砚秋"),
        ("此人姓沈，名璋，字伯玑。另一个姓顾，名珩，字伯玑。\n" + deeds("沈璋", "伯玑"), "伯玑"),
        (deeds("沈砚秋", "沈先生"), "沈先生"),
        (deeds("莉娅·沃恩", "托姆·沃恩", "沃恩"), "沃恩"),
        (deeds("莉娅·沃恩", "沃恩", "沃恩太太"), "沃恩"),
        (deeds("莉娅", times=4) + deeds("莉娅·沃恩"), "莉娅"),
    ],
)
def test_a_form_that_may_be_anothers_stays_alone(passage, form):
    assert counts(sample_with(passage))[form] >= 16


@pytest.mark.parametrize(
    ("lines", "wanted"),
    [
        ("砚秋", {"沈砚秋": "", "砚秋": ""}),
        ("沈砚秋", {"沈砚秋": "", "砚秋": ""}),
        ("蒲岚 砚秋", {"蒲岚": "砚秋", "沈砚秋": ""}),
        ("砚秋 小秋", {"砚秋": "沈砚秋"}),
    ],
)
def test_the_users_aliases_overrule_ours(lines, wanted):
    found = groups(sample_with(deeds("沈砚秋", "砚秋"), aliases=write("list", lines)))
    assert {name: found.get(name) for name in wanted} == wanted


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


def test_exported_joins_give_the_same_counts(tfidf):
    book = sample_with(deeds("沈砚秋", "砚秋"))
    assert tfidf("names", "a.txt", "--export", "joined").status == 0
    assert "沈砚秋, 砚秋\n" in Path("joined").read_text("utf-8")
    assert counts(Book("a.txt", default_aliases=False, aliases="joined")) == counts(book)
    assert tfidf("names", "a.txt", "--export", "a.txt").refused("input")


@pytest.mark.parametrize("name", ["莫非", "七七", "方回", "及川彻", "五十岚源藏"])
def test_whoever_speaks_and_acts_is_counted_and_is_a_person(name):
    book = sample_with(deeds(name, times=3))
    assert counts(book)[name] >= 24 and name in groups(book)


def test_pronouns_and_counts_that_speak_are_still_no_terms():
    assert (
        counts(sample_with(deeds("他们", "两人", "大家")))
        .keys()
        .isdisjoint({"他们", "两人", "大家"})
    )


@pytest.mark.parametrize("dot", ".．・•")
def test_any_dot_in_a_name_is_the_middle_dot(dot):
    book = sample_with(deeds(f"莉娅{dot}沃恩"))
    assert book.names("莉娅·沃恩")[0]["count"] == len(list(book.find("莉娅·沃恩"))) == 16


def test_a_traditional_book_has_its_own_spelling():
    book = Book(write("a.txt", OpenCC("s2t").convert(STORY + deeds("沈砚秋", "砚秋"))))
    (row,) = book.names("砚秋")
    assert (row["name"], row["aliases"]) == ("沈硯秋", "硯秋") and "硯秋" in row["context"]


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
    assert unknown.status == 1 and "tfidf find" in unknown.err


def test_a_chapters_table_names_its_people_and_places(tfidf):
    shown = tfidf("keywords", SAMPLE, "-c", 7, "--format", "table").out
    assert "\nPeople  " in shown and "\nPlaces  沉螺湾 犬牙礁" in shown and "names joined" in shown


def test_a_library_says_what_to_do_and_a_tiny_book_has_no_names():
    write("shelf/甲.txt", "灯笼。")
    write("shelf/乙.txt", chapters("", "。"))
    with pytest.raises(TfidfError, match=r"Ask about one, such as shelf.乙"):
        Book("shelf").names()
    for book in Book("shelf/甲.txt"), Book("shelf/乙.txt"):
        assert book.names() == book.network() == []


def test_real_novels(novels):
    (row,) = Book(novels / "三国演义.txt").names("孔明")
    assert row["name"] == "诸葛亮" and "字孔明" in row["context"]
    dream = groups(Book(novels / "红楼梦.txt"))
    assert dream["林黛玉"] == "黛玉" and dream["宝玉"] == ""
    kinds = {
        r["name"]: r["kind"] for r in Book(novels / "西游记.txt").names(chapter="59-61", top=0)
    }
    assert [kinds[n] for n in ("行者", "牛魔王", "火焰山", "芭蕉扇")] == [
        "person",
        "person",
        "place",
        "thing",
    ]
    assert "师父" not in kinds


def test_a_name_is_quoted_in_whichever_form_the_chapter_has():
    short = "\n第十一章 后来\n" + deeds("晚晴", times=3)
    book = sample_with(deeds("沈晚晴"), short)
    (row,) = (r for r in book.keywords(11, context=True) if r["term"] == "沈晚晴")
    assert row["context"].startswith("晚晴笑道")
    assert book.quotations("沈晚晴", chapter=11)["沈晚晴"] == row["context"]


def test_a_common_word_that_opens_clauses_is_no_person():
    assert groups(sample_with(deeds("许多人", "尤其是"))).keys().isdisjoint({"许多人", "尤其是"})


def test_an_export_keeps_the_space_in_a_name(tfidf):
    path = write("a.txt", STORY + deeds("Tao Jianqiu"))
    write("a.aliases", "陶见秋, Tao Jianqiu")
    tfidf("names", path, "--export", "out.aliases")
    assert "陶见秋, Tao Jianqiu\n" in Path("out.aliases").read_text("utf-8")


def test_an_export_never_replaces_the_users_list_or_the_output(tfidf):
    path, own = write("a.txt", STORY), write("a.aliases", "陶见秋 小陶")
    assert tfidf("names", path, "--no-aliases", "--export", own).refused("inputs")
    assert own.read_text("utf-8") == "陶见秋 小陶"
    assert tfidf("names", path, "--export", "o.txt", "-o", "o.txt").refused("same file")


def test_a_dictionary_tag_puts_a_word_among_the_names():
    write("a.dict.txt", "绳子 nz\n石台 3 ns\n小满 nr\n水位 n")
    rows = Book(write("a.txt", STORY)).names("绳子", "石台", "小满", "水位")
    assert {r["name"]: r["kind"] for r in rows} == {
        "绳子": "thing",
        "石台": "place",
        "小满": "person",
    }
    assert [row["chapter"] for row in Book(".").chapters()] == ["a"]


def test_a_common_word_that_speaks_is_a_person_unless_it_is_counted():
    people = groups(sample_with(deeds("琥珀", "那樵夫", times=4)))
    assert "琥珀" in people and people.keys().isdisjoint({"樵夫", "那樵夫"})


def test_the_hint_for_an_unknown_name_gives_away_nothing_later(tfidf):
    hint = tfidf("names", write("a.txt", STORY), "田九斤", "--until", 3).err
    assert hint.endswith("tfidf find a.txt 田九斤 --until 3\n")


def test_a_japanese_given_name_may_open_with_a_grammar_character_but_is_never_kun():
    book = sample_with(deeds("桐谷直弥"), deeds("桐谷", times=6), deeds("桐谷君", times=1))
    assert "桐谷" in groups(book)["桐谷直弥"].split()
