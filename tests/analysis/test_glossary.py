"""The glossary: its rows, its pinyin, the sex in its notes, and the files that it is saved in."""

import json
import re
import shlex
import subprocess
import sys
from itertools import combinations
from pathlib import Path

import pytest
from builders import ROOT, SAMPLE, book_of, chapters, scene, write

from tfidf import Book

CHINESE = "张青松 李秋水 王铁柱 赵明轩 陈守义 刘文静 杨天佑 吴大勇 周怀远 徐景行 孙若虚 郭长风"
FOREIGN = "哈利 弗雷德 斯内普 赫敏 德拉科 邓布利多"
JAPANESE = "森川 佐藤 山田 桐谷 小野寺 藤原"


def entries(people, aliases="", more="", **arguments):
    """The glossary of a book in which a dictionary and an aliases file say who is who."""
    forms = [*people.split(), *aliases.split()]
    listed = write("forms", aliases)
    book = book_of(scene(*forms, times=3) + more, " ".join(forms), aliases=listed)
    return {row["src"]: row for row in book.glossary(top=0, **arguments)}


@pytest.mark.parametrize(
    ("name", "spelled"),
    [
        ("宋江", "Song Jiang"),
        ("呼延灼", "Huyan Zhuo"),
        ("呂方", "Lü Fang"),
        ("解珍", "Xie Zhen"),
        ("单雄信", "Shan Xiongxin"),
        ("曾长安", "Zeng Chang'an"),
        ("尉迟恭", "Yuchi Gong"),
        ("叶凡", "Ye Fan"),
        ("林仙儿", "Lin Xian'er"),
        ("趙靈兒", "Zhao Ling'er"),
    ],
)
def test_a_chinese_name_is_spelled_as_translators_do(name, spelled):
    assert entries(f"{CHINESE} {name}")[name]["dst"] == spelled


def test_given_and_courtesy_names_are_one_word_and_other_forms_are_left():
    rows = entries(CHINESE, "诸葛亮 孔明 卧龙\n林黛玉 黛玉 林姑娘", more="他姓诸葛，字孔明。\n")
    spelled = {form: rows[form]["dst"] for form in ["孔明", "卧龙", "黛玉", "林姑娘"]}
    assert spelled == {"孔明": "Kongming", "卧龙": "", "黛玉": "Daiyu", "林姑娘": ""}


@pytest.mark.parametrize(
    ("cast", "name"),
    [
        *((CHINESE, name) for name in ["罗恩", "马尔福", "高尔", "石田", "高桥", "林·怀特"]),
        *((CHINESE, name) for name in ["王夫人", "老孙", "黑旋风", "白骨精", "马区长", "欧阳"]),
        *((CHINESE, name) for name in ["周老儿", "柳嫂儿", "王头儿", "马驹儿", "云儿", "小鱼儿"]),
        (FOREIGN, "纳威"),
        (FOREIGN, "金妮"),
        (FOREIGN, "唐娜"),
        (JAPANESE, "林真琴"),
        (JAPANESE, "南美咲"),
    ],
)
def test_a_foreign_name_or_a_form_of_address_gets_no_pinyin(cast, name):
    assert entries(f"{cast} {name}")[name]["dst"] == ""


def test_a_final_er_is_spelled_only_if_it_belongs_to_the_name():
    rows = entries(CHINESE, "苏月儿 月儿\n沈蓉 沈蓉儿")
    assert [rows[form]["dst"] for form in ["月儿", "沈蓉", "沈蓉儿"]] == ["Yue'er", "Shen Rong", ""]


def test_the_books_own_epithets_and_offices_get_no_pinyin():
    more = "来的是金翅雕张青松。\n" * 6 + "衙门里的押司都走了。\n" * 6
    rows = entries(f"{CHINESE} 金翅雕 宋押司", more=more)
    assert (rows["金翅雕"]["dst"], rows["宋押司"]["dst"]) == ("", "")


def test_no_form_follows_its_own_part_and_none_has_one_character():
    forms = list(entries("黛玉 零", "林黛玉 颦儿 颦"))
    assert {"林黛玉", "黛玉", "颦儿"} <= {*forms} and not {"零", "颦"} & {*forms}
    assert not any(earlier in later for earlier, later in combinations(forms, 2))


def test_a_note_has_the_main_name_and_its_count_and_a_selection_only_its_own_forms():
    text = chapters("下雨了。", scene("沈砚秋", times=1), scene("砚秋", times=2))
    book = book_of(text, "沈砚秋", aliases=write("forms", "沈砚秋 砚秋"))
    assert book.glossary(3, kind="person") == [
        {
            "src": "砚秋",
            "dst": "Yanqiu",
            "info": "person, Chinese given name, form of 沈砚秋, from chapter 2, count 8",
        }
    ]


def test_doubtful_names_come_only_when_asked_for_and_take_no_place_in_the_top():
    book = Book(SAMPLE)
    names = [row for row in book.names(top=0) if len(row["name"]) > 1]
    doubtful = {row["name"] for row in names if row["confidence"] < 0.7}
    assert doubtful and doubtful <= {row["src"] for row in book.glossary(top=0, doubtful=True)}
    assert not doubtful & {row["src"] for row in book.glossary(top=0)}
    things = [row["name"] for row in names if row["kind"] == "thing"]
    sure_things = [name for name in things if name not in doubtful]
    assert {row["src"] for row in book.glossary(kind="thing", top=2)} == {*sure_things[:2]}


@pytest.mark.parametrize(
    ("forms", "pronouns", "sex"),
    [
        ("沈砚秋", "她她她她", "female"),
        ("沈砚秋", "他他他他她", ""),
        ("沈砚秋", "他他他他他她", "male"),
        ("沈砚秋 沈姐姐", "", ""),
        ("沈砚秋 沈姐姐 沈姑娘", "", "female"),
        ("沈砚秋 沈姐姐", "他他他他他她", ""),
        ("沈太太", "", "female"),
        ("沈太太", "他他他他", "female"),  # a book with no 她
    ],
)
def test_the_sex_is_given_only_on_clear_evidence(forms, pronouns, sex):
    name = forms.split()[0]
    more = "".join(f"{name}看了{n}眼，{pronoun}要走了。\n" for n, pronoun in enumerate(pronouns))
    parts = entries("", forms, more)[name]["info"].split(", ")
    assert "".join({"male", "female"}.intersection(parts)) == sex


def test_files_have_no_header_or_byte_order_mark(tfidf):
    rows = Book(SAMPLE).glossary()
    for name in "g.json", "g.tsv":
        assert "--top 0" in tfidf("glossary", SAMPLE, "-o", name).err
    assert json.loads(Path("g.json").read_text("utf-8")) == rows
    lines = ["# -*- coding: utf-8 -*-", *("\t".join(row.values()) for row in rows)]
    assert Path("g.tsv").read_text("utf-8").splitlines() == lines


FILE_FORMATS = ["json", "jsonl", "tsv", "csv", "csv --no-header"]


@pytest.mark.parametrize("form", [*FILE_FORMATS, "table"])
def test_no_edit_of_a_saved_glossary_is_lost(tfidf, form):
    save = "glossary", SAMPLE, "--format", *form.split(), "-o", "g.txt"
    assert [tfidf(*save).status for _ in range(2)] == [0, 0]
    saved = Path("g.txt").read_text("utf-8")
    lines = saved.splitlines(keepends=True)
    first, second, *_, last = (n for n, line in enumerate(lines) if "from chapter" in line)
    swapped = lines.copy()
    swapped[first], swapped[second] = lines[second], lines[first]
    edits = [
        re.sub(r'(阿苇(?:\t|,| |", "dst": "))', r"\1Awei", saved, count=1),
        saved.replace("Tao Jianqiu", "Taojianqiu"),
        saved.replace("Tao Jianqiu", ""),
        saved.replace("count 41", "count 41主角"),
        saved.replace("from chapter", "主角", 1),
        re.sub("person, (male, |female, )?", "person, female, ", saved),
        "".join(lines[:first] + lines[first + 1 :]),
        "".join(lines[:last] + lines[last + 1 :]),
        "".join(swapped),
    ]
    for edited in edits:
        write("g.txt", edited)
        assert tfidf(*save).refused("may have your edits")
        assert tfidf("keywords", SAMPLE, "-o", "g.txt").refused("may have your edits")
        assert Path("g.txt").read_text("utf-8") == edited


@pytest.mark.parametrize("form", FILE_FORMATS)
def test_a_saved_glossary_is_not_replaced_by_another_and_is_never_an_input(tfidf, form):
    save = "glossary", SAMPLE, "--format", *form.split(), "-o", "g.txt"
    assert tfidf(*save, "--top", 1).status == 0
    assert tfidf(*save, "--top", 0).refused("a glossary that may have your edits")
    assert tfidf("keywords", "g.txt").refused("not a book")
    for option in "--dict", "--aliases", "--stopwords":
        assert tfidf("keywords", SAMPLE, option, "g.txt").refused("is a glossary")


@pytest.mark.parametrize("name", ["g.json", "g.jsonl", "g.tsv", "g.csv"])
def test_an_empty_glossary_is_replaced(tfidf, name):
    book = write("a.txt", "下雨了。")
    assert [tfidf("glossary", book, "-o", name).status for _ in range(2)] == [0, 0]
    assert tfidf("glossary", SAMPLE, "-o", name).status == 0
    assert "陶见秋" in Path(name).read_text("utf-8")


@pytest.mark.parametrize("guide", ["guide.md", "guide.zh-CN.md"])
def test_the_guides_conversions_leave_out_the_empty_rows(guide):
    rows = [{"src": "吕方", "dst": "Lü Fang"}, {"src": "老吕", "dst": ""}]
    write("g.json", json.dumps(rows, ensure_ascii=False))
    page = (ROOT / "docs" / guide).read_text("utf-8")
    for arguments in re.findall(r"^python (-c .*g\.json.*)", page, re.MULTILINE):
        subprocess.run([sys.executable, *shlex.split(arguments)], check=True)
    assert json.loads(Path("auto-novel.json").read_text("utf-8")) == {"吕方": "Lü Fang"}
    assert Path("calibre.txt").read_text("utf-8") == "吕方\nLü Fang\n\n"
