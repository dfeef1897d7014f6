"""The file of aliases that `names` exports. The stories here are model-written."""

from pathlib import Path

import pytest
from builders import LATER, STORY, counts, groups, scene, write

from tfidf import Book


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
