import re
import runpy
import shutil
import subprocess
import sys

import pytest
from builders import ROOT, book, spell, story, write

from tfidf import Book

WHY = ROOT / "benchmarks" / "why.py"
TITLES = ["借火", "空屋", "欠条"]
ODD_TITLES = ["值$5的伞", "说“不”的人", "快跑!", "99%的`雾", 'a\\b"c', "退潮(一)"]


def stories(titles=TITLES, part="{n}"):
    """Each has three numbered parts."""
    parts = [part.format(n=n, c=spell(n)) for n in (1, 2, 3)]
    return book(*(line for title in titles for line in [f"\n{title}\n", *parts]))


def offers(path):
    said = "\n".join(Book(path).other_splits())
    found = re.findall(r'has (\d+) chapters, at lines like (.*): --heading "(.*)"', said)
    return [(int(size), line, regex) for size, line, regex in found]


def chapters(path, **options):
    return [row for row in Book(path, **options).chapters() if row["kind"] == "chapter"]


@pytest.mark.parametrize(
    ("part", "example"), [("{n}", "2"), ("（{c}）", "（二）"), ("{n}.雾", "2.雾")]
)
def test_the_parts_of_stories_are_offered(part, example):
    path = write("a.txt", stories(part=part))
    assert [row["title"] for row in chapters(path)] == TITLES
    ((size, line, regex),) = offers(path)
    assert (size, line) == (9, example)
    assert [row["number"] for row in chapters(path, heading=regex)] == [1, 2, 3] * 3


def test_the_parts_of_chapters_are_offered():
    path = write("a.txt", stories(["第一章", "第二章", "第三章"], "第{c}节"))
    assert [(size, line) for size, line, _ in offers(path)] == [(9, "第二节")]


def anecdotes(titles):
    """Too many and too short to be sure of, with a contents list and a date under each."""
    titles = [*titles, *(f"旧事{spell(n)}则" for n in range(1, 31))]
    tales = (f"\n{title}\n{story(n) * 3}某年某月\n" for n, title in enumerate(titles))
    return titles, "\n".join(titles) + "\n" + "".join(tales)


def test_a_text_without_headings_is_offered_its_likely_titles():
    titles, text = anecdotes(ODD_TITLES)
    path = write("a.txt", text)
    assert chapters(path) == []
    size, _, regex = offers(path)[0]
    assert size == len(titles)
    assert [row["title"] for row in chapters(path, heading=regex)] == titles


def test_a_pattern_has_nothing_that_a_shell_reads():
    regex = offers(write("a.txt", anecdotes(ODD_TITLES)[1]))[0][2]
    assert "的伞" in regex
    assert not re.search(r'[$!%`"“”„]|\\\\|\\$', regex)


@pytest.mark.skipif(sys.platform == "win32" or not shutil.which("bash"), reason="needs bash")
def test_a_pattern_survives_bash():
    regex = offers(write("a.txt", anecdotes(ODD_TITLES)[1]))[0][2]
    echoed = subprocess.check_output(["bash", "-c", f'printf %s "{regex}"'], encoding="utf-8")
    assert echoed == regex


def test_chapters_shows_an_offer_and_how_to_keep_it(tfidf):
    path = write("a.txt", stories())
    said = tfidf("chapters", path).err
    assert "guessed from their place" in said
    assert "a.heading" in said
    write("a.heading", re.search('--heading (".*")', said)[1])
    assert len(chapters(path)) == 9
    assert tfidf("chapters", path).err == ""


@pytest.mark.parametrize("size", [5, 30])
def test_a_plain_book_is_offered_nothing(size):
    assert Book(write("a.txt", book(*(f"第{n}章" for n in range(1, size))))).other_splits() == []


def test_nothing_later_than_until_is_quoted():
    path = write("a.txt", stories([*TITLES, "远信", "退潮"]))
    assert "has 9 chapters" in Book(path, until="3").other_splits()[-1]


def test_much_story_under_no_heading_is_warned_of(tfidf):
    path = write("a.txt", story(9) * 120 + book(*(f"第{n}章" for n in range(14, 18))))
    assert "Chapter 开篇 holds 96% of the book" in tfidf("find", path, "渡口").err


def test_developers_can_see_which_rule_dropped_a_line():
    explain = runpy.run_path(str(WHY))["explain"]
    text = book("第1章 甲", "第2章 乙", "第9章他读了好几遍。", "第3章 丙")
    assert "CHAPTER '章' 9 PROSE: dropped by _best_subsequence" in "".join(explain(text, "第9章"))


@pytest.mark.parametrize("form", ["第{}章 甲", "☆、第{}天的事"])
def test_developers_are_not_told_that_a_heading_was_dropped(form):
    explain = runpy.run_path(str(WHY))["explain"]
    text = book(*(form.format(n) for n in range(1, 5)))
    report = "".join(explain(text, form.format(2)))
    assert f"{form.format(2)}: 2" in report
    assert "dropped by _with_title_from_toc" not in report


def test_developers_are_told_of_a_line_that_is_no_candidate():
    explain = runpy.run_path(str(WHY))["explain"]
    assert "has no pattern and no feature" in "".join(explain(book("第1章", "第2章"), "渡口"))
