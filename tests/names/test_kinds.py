"""People, places and things. The stories here are model-written."""

import numpy as np
import pytest
from builders import DEEDS, SAMPLE, STORY, chapters, counts, groups, write

from tfidf import Book, TfidfError


def deeds(*names, times=2):
    return "".join(f"{deed.format(name)}\n" for name in names for deed in DEEDS * times)


def sample_with(*passages, **options):
    """The sample, with a passage added to the end of its last chapter."""
    return Book(write("a.txt", STORY + "".join(passages)), **options)


def sample_kinds():
    return {row["name"]: row["kind"] for row in Book(SAMPLE).names(top=0)}


def test_the_samples_people_places_and_things():
    kinds = sample_kinds()
    people = {name for name, kind in kinds.items() if kind == "person"}
    assert people >= {"陶见秋", "阿苇", "邝掌柜", "闻人榆", "蒲岚", "祁茂川", "鲁奎", "葛三婆"}
    assert people.isdisjoint({"掌柜", "绳子", "灯笼", "沉螺湾"})
    assert (kinds["青篙渡"], kinds["沉螺湾"], kinds["丰穗号"]) == ("place", "place", "thing")


@pytest.mark.xfail(strict=True, reason="犬牙礁 is cut into 犬牙 and 礁")
def test_the_samples_reef_is_a_place():
    assert sample_kinds().get("犬牙礁") == "place"


@pytest.mark.xfail(strict=True, reason="灯市 is listed as a person, with a confidence of about 0.5")
def test_the_samples_fair_is_no_person():
    assert sample_kinds().get("灯市") != "person"


def test_the_samples_reef_is_no_person():
    assert sample_kinds().get("犬牙礁") != "person"


@pytest.mark.xfail(strict=True, reason="双鲤灯 is classified as a common word")
def test_the_samples_lantern_is_a_thing():
    assert sample_kinds().get("双鲤灯") == "thing"


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(
            "莫非",
            marks=pytest.mark.xfail(
                strict=True,
                reason="The classifier takes 莫非 for the adverb, though it speaks and acts",
            ),
        ),
        "七七",
        "方回",
        "及川彻",
        "琥珀",
        "Ethan",
        "柊",
        "贝弗里",
        "百里东风",
        "五十岚源藏",
    ],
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


@pytest.mark.xfail(strict=True, reason="犬牙礁 is cut into 犬牙 and 礁")
def test_a_chapters_table_names_both_its_places(tfidf):
    assert "\nPlaces  沉螺湾 犬牙礁" in tfidf("keywords", SAMPLE, "-c", 7, "--format", "table").out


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


def test_the_fan_of_the_journey_is_a_thing(novels):
    rows = Book(novels / "西游记.txt").names(chapter="59-61", top=0)
    assert {row["name"]: row["kind"] for row in rows}.get("芭蕉扇") == "thing"


def test_a_common_word_that_the_dictionary_tags_as_a_person_is_none():
    passage = "许多人都来了，尤其是孩子。\n街上有许多人在看灯，尤其是年轻的。\n"
    assert groups(sample_with(passage * 5)).keys().isdisjoint({"许多人", "尤其是"})


@pytest.mark.parametrize("word", ["许多人", "尤其是"])
def test_a_common_word_is_no_person_though_it_sometimes_speaks(word):
    passage = (
        "许多人都来了，尤其是孩子。\n"
        "街上有许多人在看灯，尤其是年轻的。\n"
        "许多人说，今年冷，尤其是夜里。\n"
    )
    assert word not in groups(sample_with(passage * 5))


@pytest.mark.xfail(strict=True, reason="It speaks and acts, so it is taken for a person")
@pytest.mark.parametrize("word", ["许多人", "尤其是"])
def test_a_common_word_that_opens_clauses_is_no_person(word):
    assert word not in groups(sample_with(deeds("许多人", "尤其是")))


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


@pytest.mark.parametrize(
    ("lines", "kind"),
    [
        ("琥珀 word", "word"),
        ("琥珀 12 word", "word"),
        ("琥珀 nr\n琥珀 word", "word"),
        ("琥珀 word\n琥珀 nr", "person"),
        ("琥珀", "person"),
        ("琥珀 n", "person"),
    ],
)
def test_an_ordinary_tag_takes_a_word_out_of_the_names_but_still_counts_it(lines, kind):
    book = sample_with(deeds("琥珀", times=4), dictionaries=write("list", lines))
    assert [row["kind"] for row in book.names("琥珀")] == [kind]
    assert counts(book)["琥珀"] == deeds("琥珀", times=4).count("琥珀")


def test_an_ordinary_word_takes_no_kind_from_its_aliases():
    lists = {"dictionaries": write("list", "蜜蜡 word"), "aliases": write("forms", "蜜蜡 琥珀")}
    book = sample_with(deeds("琥珀", times=4), **lists)
    assert [row["kind"] for row in book.names("蜜蜡")] == ["word"]


def test_a_common_word_that_speaks_is_a_person_unless_it_is_counted():
    people = groups(sample_with(deeds("琥珀", "那樵夫", times=4)))
    assert "琥珀" in people and people.keys().isdisjoint({"樵夫", "那樵夫"})


def test_a_japanese_given_name_may_open_with_a_grammar_character_but_is_never_kun():
    book = sample_with(deeds("桐谷直弥"), deeds("桐谷", times=6), deeds("桐谷君", times=1))
    assert "桐谷" in groups(book)["桐谷直弥"].split()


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


@pytest.mark.parametrize(("word", "wanted"), [("铁面", (40, 0)), ("欧阳", (32, 8))])
def test_an_epithet_does_not_hide_the_name_after_it(monkeypatch, word, wanted):
    def two_people(features, _weights):
        strings = ["".join(map(chr, row[row > 0])) for row in features.characters]
        return np.eye(4, dtype=np.float32)[[int(s in ("沈璋", f"{word}沈璋")) for s in strings]]

    monkeypatch.setattr("tfidf.names.kinds.class_probabilities", two_people)
    text = "".join(f"{verb}，{word}沈璋，{word}。" + "沈璋。" * 4 for verb in "来去走睡醒坐站看")
    found = counts(Book.from_text(text, default_aliases=False))
    assert (found["沈璋"], found.get(f"{word}沈璋", 0)) == wanted


def test_the_users_dictionary_overrules_a_compound():
    kept = counts(sample_with(SECT * 3, dictionaries=write("list", "剑派")))
    removed = counts(sample_with(SECT * 3, dictionaries=write("list", "玄铁剑派 0")))
    assert kept["剑派"] == 15 and "玄铁剑派" not in kept.keys() | removed.keys()


def test_confidence_is_the_models_unless_the_user_listed_the_name():
    rows = Book(SAMPLE, dictionaries=write("d", "绳子 nz\n沉螺湾 ns")).names(top=0)
    confidence = {row["name"]: row["confidence"] for row in rows}
    assert confidence["绳子"] == confidence["沉螺湾"] == 1
    assert 0.25 <= min(confidence.values()) < 0.7 < 0.95 < confidence["陶见秋"] <= 1
