"""People, places and things. The stories here are model-written."""

from collections import Counter
from itertools import compress

import numpy as np
import pytest
from builders import DEEDS, SAMPLE, chapters, counts, write
from hypothesis import given
from hypothesis import strategies as st

from tfidf import Book, TfidfError
from tfidf.names.candidates import find_candidates
from tfidf.names.evidence import Evidence
from tfidf.terms.tokens import Tokens
from tfidf.text.script import bmp_points

STORY = SAMPLE.read_text("utf-8")


def deeds(*names, times=2):
    return "".join(f"{deed.format(name)}\n" for name in names for deed in DEEDS * times)


def sample_with(*passages, **options):
    """The sample, with a passage added to the end of its last chapter."""
    return Book(write("a.txt", STORY + "".join(passages)), **options)


def groups(book):
    return {row["name"]: " ".join(row["aliases"]) for row in book.names(kind="person", top=0)}


def test_the_samples_people_places_and_things():
    kinds = {row["name"]: row["kind"] for row in Book(SAMPLE).names(top=0)}
    people = {name for name, kind in kinds.items() if kind == "person"}
    assert people >= {"陶见秋", "阿苇", "邝掌柜", "闻人榆", "蒲岚", "祁茂川", "鲁奎", "葛三婆"}
    assert people.isdisjoint({"掌柜", "绳子", "灯笼", "沉螺湾"})
    assert (kinds["青篙渡"], kinds["沉螺湾"], kinds["丰穗号"]) == ("place", "place", "thing")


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


@pytest.mark.parametrize(
    "name",
    ["莫非", "七七", "方回", "及川彻", "琥珀", "Ethan", "柊", "贝弗里", "百里东风", "五十岚源藏"],
)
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


def test_a_chapters_table_names_its_people_and_places(tfidf):
    shown = tfidf("keywords", SAMPLE, "-c", 7, "--format", "table").out
    assert "\nPeople  " in shown and "\nPlaces  沉螺湾" in shown and "names joined" in shown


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
    assert "黛玉" in dream["林黛玉"].split() and "贾宝玉" not in dream["宝玉"]
    kinds = {
        r["name"]: r["kind"] for r in Book(novels / "西游记.txt").names(chapter="59-61", top=0)
    }
    assert [kinds[n] for n in ("孙悟空", "牛魔王", "火焰山", "金箍棒")] == [
        "person",
        "person",
        "place",
        "thing",
    ]
    assert "师父" not in kinds


def test_a_common_word_that_the_dictionary_tags_as_a_person_is_none():
    passage = "许多人都来了，尤其是孩子。\n街上有许多人在看灯，尤其是年轻的。\n"
    assert groups(sample_with(passage * 5)).keys().isdisjoint({"许多人", "尤其是"})


def test_a_dictionary_tag_puts_a_word_among_the_names():
    write("a.dict.txt", "绳子 nz\n石台 3 ns\n小满 nr\n水位 n")
    rows = Book(write("a.txt", STORY)).names("绳子", "石台", "小满", "水位")
    assert {r["name"]: r["kind"] for r in rows} == {
        "绳子": "thing",
        "石台": "place",
        "小满": "person",
        "水位": "word",
    }
    assert [row["chapter"] for row in Book(".").chapters()] == ["a"]


def test_a_common_word_that_speaks_is_a_person_unless_it_is_counted():
    people = groups(sample_with(deeds("琥珀", "那樵夫", times=4)))
    assert "琥珀" in people and people.keys().isdisjoint({"樵夫", "那樵夫"})


def test_a_japanese_given_name_may_open_with_a_grammar_character_but_is_never_kun():
    book = sample_with(deeds("桐谷直弥"), deeds("桐谷", times=6), deeds("桐谷君", times=1))
    assert "桐谷" in groups(book)["桐谷直弥"].split()


@pytest.mark.parametrize(
    ("line", "is_run"), [("【玄铁剑派已到】", False), ("他读《玄铁剑派》", True)]
)
def test_a_run_is_no_candidate_if_it_recurs_only_with_its_sentence(line, is_run):
    text = f"{line}\n" * 5
    found = find_candidates(text, Tokens.of(list, [text]), with_ngrams=True)
    assert ("玄铁剑派" in found.strings) == is_run


def test_the_strings_that_hold_a_person_are_those_with_one_at_either_end():
    text = "见沈璋来，请沈璋来。见沈璋去，请沈璋去。" * 5 + "\n"
    found = find_candidates(text, Tokens.of(list, [text]), with_ngrams=True)
    holds = Evidence(bmp_points(text), found).holding(np.array(found.strings) == "沈璋")
    assert {*compress(found.strings, holds)} == {"见沈璋", "请沈璋", "沈璋来", "沈璋去"}


def test_a_single_character_that_is_short_for_a_name_is_no_term():
    book = sample_with(deeds("沈璋", "璋"))
    assert "沈璋" in groups(book) and "璋" not in counts(book)


def test_a_dictionary_declares_a_name_of_one_character():
    book = sample_with("柊来了。\n", dictionaries=write("list", "柊 nr"))
    assert "柊" in groups(book) and counts(book)["柊"] == 1


@pytest.mark.parametrize("word", ["魏兵", "小丫头", "陶见秋一", "陶见秋和阿苇"])
def test_troops_roles_and_phrases_are_no_people(word):
    passage = f"{word}来了，众人都看。\n远处有{word}，走得很快。\n他见{word}退去，才放了心。\n"
    assert word not in groups(sample_with(passage * 3))


SECT = """
他是玄铁剑派的弟子。
玄铁剑派的掌门下了山。
“你也想拜入玄铁剑派？”
江湖上没人敢惹玄铁剑派。
当年玄铁剑派与青云宗交过手。
青云宗的长老不服。
他出身青云宗，剑法很好。
“青云宗又如何？”
"""


def test_a_sect_is_a_thing_and_is_counted_whole():
    book = sample_with(SECT * 3)
    assert {"玄铁剑派", "青云宗"} <= {row["name"] for row in book.names(kind="thing", top=0)}
    assert counts(book)["玄铁剑派"] == 15 and "剑派" not in counts(book)


def test_the_users_dictionary_overrules_a_compound():
    kept = counts(sample_with(SECT * 3, dictionaries=write("list", "剑派")))
    removed = counts(sample_with(SECT * 3, dictionaries=write("list", "玄铁剑派 0")))
    assert kept["剑派"] == 15 and "玄铁剑派" not in kept.keys() | removed.keys()


def test_tokens_give_way_to_the_first_and_longest_of_those_laid_over_them():
    # 九阴/真经/与/真经/与, under 九阴真经, the shorter 九阴, and 真经与, whose first use overlaps.
    tokens = Tokens(["九阴", "真经", "与"], np.int32([0, 1, 2, 1, 2]))
    merged = tokens.merged(
        ["真经与", "九阴真经", "九阴"], np.int32([0, 2, 1, 0]), np.int32([2, 0, 0, 5])
    )
    assert [merged.words[n] for n in merged.ids] == ["九阴真经", "与", "真经与"]


@given(st.text("玄铁剑派的，", max_size=80))
def test_the_runs_are_those_of_a_naive_count(text):
    found = find_candidates(f"{text}\n", Tokens.of(list, [f"{text}\n"]), with_ngrams=True)
    ours = Counter(found.strings[n] for n in found.ids if found.sizes_in_words[n] > 1)
    parts = text.replace("的", "，").split("，")
    every = Counter(
        p[a : a + n] for p in parts for n in (2, 3, 4, 5) for a in range(len(p) - n + 1)
    )
    bound = {s: n for s, n in every.items() if n >= max(4, min(map(text.count, s)) / 10)}
    assert ours == bound


def test_confidence_is_the_models_unless_the_user_listed_the_name():
    rows = Book(SAMPLE, dictionaries=write("d", "绳子 nz\n沉螺湾 ns")).names(top=0)
    confidence = {row["name"]: row["confidence"] for row in rows}
    assert confidence["绳子"] == confidence["沉螺湾"] == 1
    assert 0.25 <= min(confidence.values()) < 0.7 < 0.95 < confidence["陶见秋"] <= 1


def main_names(kind, **uses):
    """The short line of a chapter that uses each of these listed names so many times."""
    tag = "nr" if kind == "person" else "ns"
    listed = write("d", "".join(f"{name} {tag}\n" for name in uses))
    text = "".join(f"{name}。" * count for name, count in uses.items())
    return Book.from_text(text, dictionaries=listed, default_aliases=False).main_names(kind=kind)


@pytest.mark.parametrize(
    ("kind", "uses", "line"),
    [
        ("person", {"沈璋": 20, "蒲岚": 3, "鲁奎": 2}, "沈璋 蒲岚"),
        ("person", {"沈璋": 2, "蒲岚": 1}, "沈璋"),
        ("person", {"罗刹": 9, "罗刹女": 8, "牛魔王": 7, "牛王": 6}, "罗刹 牛魔王"),
        ("person", {"沈璋": 9, "沈兄": 8, "沈太太": 7, "沈珩": 6}, "沈璋 沈太太 沈珩"),
        ("person", {"尤二姐": 9, "尤三姐": 8}, "尤二姐 尤三姐"),
        (
            "place",
            {"东土大唐": 9, "东土": 8, "荣府": 7, "宁府": 6, "荣国府": 5},
            "东土大唐 荣府 宁府",
        ),
    ],
)
def test_a_short_line_has_no_passing_mention_and_no_repeat(kind, uses, line):
    assert main_names(kind, **uses) == line.split()


def test_a_short_line_has_no_doubtful_name():
    book = Book(SAMPLE)
    things = book.names(kind="thing", top=0)
    sure = [row["name"] for row in things if row["confidence"] >= 0.7]
    assert book.main_names(kind="thing", top=0) == sure and 0 < len(sure) < len(things)
