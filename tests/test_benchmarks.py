"""The scorers in benchmarks/, on made-up answers whose figures can be checked on paper."""

import hashlib
from collections import Counter
from pathlib import Path

import ablation
import arcs
import cast
import figures
import keywords
import pytest
import splits
import words
from bench import Bench, Mark, out_of, pooled
from books import HERE, MANIFEST, Shelf, is_barred_from_training, labels
from builders import write

from tfidf.terms import word_rules


def shares(marks):
    marks = list(marks)
    return {mark.measure: pooled(marks, mark.measure) for mark in marks}


def shelf_of(*titles):
    """Books whose text is their title, and of which only the first two are in the folder."""
    for n, title in enumerate(titles[:2]):
        write(f"books/deep/{n}.TXT", title)
    manifest = {title: {"sha256": hashlib.sha256(title.encode()).hexdigest()} for title in titles}
    return Shelf("books", manifest)


def test_books_are_found_by_their_content():
    shelf = shelf_of("甲", "乙", "丙")
    assert shelf.find(["乙", "丙"]) == {"乙": Path("books/deep/1.TXT")}
    assert shelf.lacked == {"丙"}


@pytest.mark.parametrize("name", [path.stem for path in sorted(HERE.glob("labels/*.json"))])
def test_every_labelled_book_is_listed(name):
    assert set(labels(name)) <= {*MANIFEST, "any book"}


@pytest.mark.parametrize(
    ("title", "is_barred"),
    [
        ("镇魂", True),
        ("镇魂 (2)", True),
        ("《镇魂》全本", True),
        ("鬼吹灯之精绝古城", True),
        ("西游记", False),
        ("长安幻夜", False),
    ],
)
def test_no_copy_or_sequel_of_a_kept_out_book_is_trained_on(title, is_barred):
    assert is_barred_from_training(title) == is_barred


def test_kept_out_books_come_first_and_apart():
    tuned, kept = (
        next(t for t, b in MANIFEST.items() if b["kept_out"] is k) for k in (False, True)
    )

    def score(path, hits):
        return {"ours": [Mark("Right", "", hit) for hit in hits]}

    answers = {tuned: [True, True, False], kept: [False]}
    assert Bench(shelf_of(tuned, kept)).table(score, answers, ["Right"], out_of) == [
        ["Books", "Method", "Right"],
        ["Kept out (1)", "ours", "0 of 1"],
        ["Tuned on (1)", "ours", "2 of 3"],
    ]


def test_only_the_table_of_a_part_is_replaced():
    page = "<!-- a -->\n| old |\n| --- |\n\nWords.\n\n<!-- b -->\n| kept |\n"
    assert figures.with_table(page, "a", [["x", "y"], ["1", "2"]]) == (
        "<!-- a -->\n| x | y |\n| --- | --- |\n| 1 | 2 |\n\nWords.\n\n<!-- b -->\n| kept |\n"
    )


@pytest.mark.parametrize("part", figures.PARTS)
def test_with_no_books_a_part_says_so_and_writes_nothing(part, monkeypatch, capsys):
    assert figures.PAGE.read_text("utf-8").count(f"<!-- {part} -->\n") == 1
    monkeypatch.setattr(figures, "PAGE", Path("page.md"))
    write("西游记.people.txt", "悟空")
    assert not figures.run(part, Bench(Shelf("."), lists=Path()), write=True)
    assert "Lacked: " in capsys.readouterr().out and not Path("page.md").exists()


def test_a_split_is_right_by_its_count_and_its_titles():
    sections = [{"kind": "matter", "title": "序"}, {"kind": "chapter", "title": "借火记"}]
    assert splits.fault(sections, {"chapters": 1, "titles": {"1": "借火"}}) == ""
    assert splits.fault(sections, {"chapters": 2, "titles": {}}) == "1 chapters, not 2"
    assert splits.fault(sections, {"chapters": 1, "titles": {"1": "序"}})


def test_an_entry_agrees_if_it_has_one_section_to_itself():
    a, b, c, d = ("".join(chr(0x4E00 + 200 * k + n) for n in range(200)) for k in range(4))
    assert splits.agreement([a, b, c, d], [a, b, c, d]) == 1
    assert splits.agreement([a, b, c, d], [a + b, c, d]) == 2 / 4
    assert splits.agreement([a, b, c, d], [a[:80], a[80:], b, c, d]) == 3 / 4


def test_a_keyword_takes_its_best_verdict_and_empty_places_count_against():
    verdicts = {"ideal": ["灯市", "河神"], "good": [], "neutral": ["阿苇"], "junk": ["这时"]}
    terms = [["灯会", "灯市"], ["阿苇"], ["这时"], ["生词"]]
    assert shares(keywords.marks(terms, verdicts | {"broken": ["灯会"]})) == {
        "Good": (1, 9),
        "Junk": (1, 3),
        "Unjudged": (1, 4),
        "Ideal found": (1, 2),
    }


def test_main_people_are_weighed_by_their_mentions():
    wanted = {"people": [["陶见秋", "见秋", "陶先生"], ["阿苇"]], "links": {"老陶=陶见秋": False}}
    rows = [["陶见秋", "见秋", "老陶", "秋哥"], ["陶先生"]]
    assert shares(cast.people_marks(rows, wanted, "陶见秋" * 5 + "见秋" * 3 + "陶先生")) == {
        "Listed": (1, 2),
        "Joined": (3, 4),
        "Duplicates": (1, 2),
        "Joins right": (1, 2),
        "Unjudged": (1, 3),
    }


def test_a_thing_is_whole_if_half_its_uses_are_counted():
    verdicts = {"wanted": ["双鲤灯", "青铜钟"], "right": ["灯谱"], "wrong": ["时候"]}
    rows, counts = [["双鲤灯"], ["灯谱"], ["时候"], ["生词"]], Counter(双鲤灯=2, 青铜钟=1)
    assert shares(cast.thing_marks(rows, counts, verdicts, "双鲤灯青铜钟" * 4)) == {
        "Found": (1, 2),
        "Whole": (1, 2),
        "Right": (2, 3),
        "Unjudged": (1, 4),
    }


def test_breaks_are_found_within_their_slack():
    assert shares(arcs.marks([4, 9, 20], [4, 10])) == {"Found": (1, 2), "Right": (1, 3)}
    assert shares(arcs.marks([4, 9, 20], [4, 10], slack=1)) == {"Found": (2, 2), "Right": (2, 3)}


def test_a_volume_opens_with_the_chapter_at_or_after_its_line():
    text = "第一卷 春\n第1章\n第2章\n第二卷 夏\n第3章\n第二卷 第4章\n第三卷 第5章"
    assert arcs.volume_breaks(text, [2, 3, 5, 6, 7]) == [3, 5]


def test_name_recall_damage_and_title_cover():
    bodies = ["孔明曰关羽" * 5]
    assert words.name_recall(["孔明", "关羽", "张飞"], bodies, {"孔明": 3, "关羽": 4}) == 1 / 2
    assert words.name_damage(["孔明"], bodies, [["孔明曰", "孔明", "关羽", "明曰"]]) == 2 / 4
    assert words.title_cover("孔明借箭", ["孔明", "草船"], "孔明坐草船") == 2 / 4


def test_the_ablation_takes_a_rule_away_for_a_while():
    first, *rest = word_rules.RULES
    with ablation.removals()[f"`{first.__name__}`"]:
        assert rest == word_rules.RULES
    assert [first, *rest] == word_rules.RULES
