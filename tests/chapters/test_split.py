import json
from itertools import accumulate, pairwise

import pytest
from builders import ROOT, book, spell, story, write
from hypothesis import given
from hypothesis import strategies as st

from tfidf import Book, TfidfError
from tfidf.chapters.alternatives import alternative_split_notices
from tfidf.chapters.entries import TocLink
from tfidf.chapters.selection import select
from tfidf.chapters.split import split
from tfidf.chapters.toc import sections_from_toc
from tfidf.chapters.warnings import numbering_warnings

FORMS = ROOT / "tests" / "headings"
TITLES = ["借火", "雨夜来客", "空屋", "退潮以后", "欠条", "远信"]


def series(form):
    return [form.format(n=n, c=spell(n), t=title) for n, title in enumerate(TITLES, 1)]


def labels(text, **options):
    return " ".join(section.label for section in split(text, **options))


def check_against(case, folder):
    sections = Book(folder / case["file"]).chapters(text=True)
    numbered = [section for section in sections if section["kind"] == "chapter"]
    extras = [section["chapter"] for section in sections if section["kind"] == "extra"]
    assert len(numbered) == case["chapters"]
    if "numbers" in case:
        assert [section["number"] for section in numbered] == case["numbers"]
    if "extras" in case:
        assert extras == case["extras"]
    if "has_extra" in case:
        assert case["has_extra"] in extras
    for spot in case["spots"]:
        assert spot["title_has"] in numbered[spot["nth"] - 1]["title"]
        assert spot["text_has"] in numbered[spot["nth"] - 1]["text"]


def expected(folder):
    return json.loads((folder / "expected.json").read_text("utf-8"))


@pytest.mark.parametrize("case", expected(FORMS), ids=lambda case: case["file"])
def test_small_books(case):
    check_against(case, FORMS)


def test_real_novels(novels):
    for case in expected(novels):
        check_against(case, novels)


@pytest.mark.parametrize(
    "form",
    [
        "第{c}節 {t}",
        "第{n}话 {t}",
        "第{c}幕：{t}",
        "第{c}折　{t}",
        "第{c}集 {t}",
        "第{c}篇 {t}",
        "卷{c} {t}",
        "卷之{c} {t}",
        "第{c}卷 {t}",
        "章{c} {t}",
        "{c}回 {t}",
        "{n}章 {t}",
        "第{c}章，{t}",
        "第{c}章、{t}",
        "第{c}章——{t}",
        "第{c}章 - {t}",
        "第{c}章·{t}",
        "第{c}章\t{t}",
        "第{c}章.{t}",
        "第{c}章：{t}",
        "第{c}章【{t}】",
        "第　{c}　回　　{t}",
        "CHAPTER {n}. {t}",
        "Chapter{n} {t}",
        "{c}、{t}",
        "{c} {t}",
        "{c}话 {t}",
        "第一卷 去了，又回 第{c}章 {t}",
        "{n}．{t}",
        "{n}: {t}",
        "0{n}{t}",
        "({n}) {t}",
        "（{c}）{t}",
        "【{n}】{t}",
        "[{n}] {t}",
        "{n}）{t}",
        "{n}. 第{c}章 {t}",
        "【第{c}章 {t}】",
        "《第{c}回 {t}》",
        "=== 第{c}章 {t} ===",
        "**第{c}章 {t}**",
        "### {n}. {t}",
        "## 第{c}章 {t} ##",
        "**第{c}章** {t}",
        "☆、{t}",
        "## {t}",
        "<h2>第{c}章 {t}</h2>",
        "渡口闲账 第{c}章 {t}",
        "渡口闲账第{c}章 {t}",
        "《渡口闲账》第{c}回 {t}",
        "正文第{c}章{t}",
        "VIP章节 第{n}章 {t}",
        "卷一 离乡 第{c}章 {t}",
        "第一部 第一卷 第{n}章 {t}",
        "第{c}章\n{t}",
        "第{c}章\n\n　　{t}",
        "{c}\n{t}",
        "第{c}章 {t}\n第{c}章 {t}",
        "第{c}章\n第{c}章 {t}",
        "第{c}章 {t}\n--------",
        "第{c}回 {t} 话说那年秋天，渡口来了生人。他不说话。",
        "第{c}回{t}话说那年秋天，渡口来了生人。他不说话。",
    ],
)
def test_forms_of_heading(form):
    found = [(s.number, s.title) for s in split(book(*series(form)))]
    assert found == list(enumerate(TITLES, 1))


@pytest.mark.parametrize(
    "numerals",
    [
        "Chapter I|Chapter II|Chapter III",
        "Chapter One|Chapter Two|Chapter Three",
        "①|②|③",
        "Ⅰ|Ⅱ|Ⅲ",
        "I.借火|Ⅱ.空屋|III.欠条",
        "【壹】|【贰】|【参】",
        "- 1 -|- 2 -|- 3 -",
    ],
)
def test_other_numerals(numerals):
    assert labels(book(*numerals.split("|"))) == "1 2 3"


@pytest.mark.parametrize(
    "damaged",
    [
        "弟三回 空屋",
        "第三囬 空屋",
        "第三 空屋",
        "三回 空屋",
        "第三章 空屋",
        "第\ufffd回 空屋",
        "第回 空屋",
        "第l回 空屋",
        "第十十回 空屋",
        "3、空屋",
        "笫三同 空屋",
        "第五至一回 空屋",
    ],
)
@pytest.mark.parametrize("last", [3, 6])
def test_a_damaged_heading_counts_where_one_is_due(damaged, last):
    headings = series("第{c}回 {t}")[:last]
    headings[2] = damaged
    found = [(s.number, s.title) for s in split(book(*headings))]
    assert found == list(enumerate(TITLES[:last], 1))


@pytest.mark.parametrize(
    ("headings", "wanted"),
    [
        ("第1章 甲|第3章 乙|第2章 丙|第4章 丁", "1 3 2 4"),
        ("第9章 甲|第10章 乙|第1章 丙|第12章 丁", "9 10 1 12"),
        ("第1章 甲（上）|第1章 甲（中）|第1章 甲（下）|第2章 乙", "1a 1b 1c 2"),
        ("第一回上 甲|第一回下 甲|第二回 乙", "1a 1b 2"),
        ("第1章 甲|第2章 乙\n|第3章 丙|第4章 丁", "1 2 3 4"),
        ("第七十二回 盘丝洞", "72"),
        ("第1章 甲|第2章 乙|3、丙|4、丁|5、戊|6、己", "1 2 3 4 5 6"),
        ("第1回 甲|第2回 乙|第3章 丙|第4章 丁|第5章 戊", "1 2 3 4 5"),
        ("弟一章 甲|第二章 乙|第三章 丙", "1 2 3"),
        ("第1章 甲|第2章 乙|弟五章 丙|第3章 丁", "1 2 3"),
        ("第1章 甲|第2章 乙|第三天", "1 2"),
        ("第一章 甲|一|二|三|第二章 乙|一|二|三|第三章 丙|一|二|三|四", "1 2 3"),
        ("第一章 甲\n|第一节 子|第二节 丑|第二章 乙\n|第一节 寅|第二节 卯", "1 2"),
        ("第一部\n|一|二|三|第二部\n|一|二|三", "m1 v1.1 v1.2 v1.3 m2 v2.1 v2.2 v2.3"),
        ("第三卷 甲\n|第1章 子|第2章 丑|第四卷 乙\n|第1章 寅", "m1 v3.1 v3.2 m2 v4.1"),
        ("上卷\n|第1章 子|第2章 丑|下卷\n|第1章 寅|第2章 卯", "m1 v1.1 v1.2 m2 v2.1 v2.2"),
        ("第一卷 甲\n|第1章 子|第二卷 乙\n|第1章 寅|第2章 卯", "m1 v1.1 m2 v2.1 v2.2"),
        ("第1章 子|第2章 丑|第二卷 乙|第1章 寅|第2章 卯", "v1.1 v1.2 第二卷 v2.1 v2.2"),
        ("序|第1章 甲|第2章 乙|番外一 猫|番外二 狗|後記", "序 1 2 番外一 番外二 後記"),
        ("【楔子】|第1章 甲|第2章 乙|番外 猫|番外：狗|番外之鹅", "楔子 1 2 番外a 番外b 番外c"),
        ("正文 序章 雾|正文 第1章 甲|正文 第2章 乙", "序章 1 2"),
        ("第1章 甲|第2章 尾声|第3章 番外 猫", "1 2 3"),
        ("第1章 甲|（第1章完）\n|第2章 乙|（第2章完）\n|第3章 丙|（第3章完）\n", "1 2 3"),
        ("第1章 甲|下一章 第2章 乙\n|第2章 乙|下一章 第3章 丙\n|第3章 丙", "1 2 3"),
        ("目录\n楔子\n第1章 甲\n第2章 乙\n后记\n|楔子|第1章 甲|第2章 乙|后记", "m1 楔子 1 2 后记"),
        ("第1章 甲……1\n第2章 乙……9\n第3章 丙……20\n|第1章 甲|第2章 乙", "m1 1 2"),
        ("第1章 甲|第2章 乙|第3章 丙|第1章 甲\n第2章 乙\n第3章 丙\n", "1 2 3 m1"),
        (
            "第一回\n甲甲\n第二回\n乙乙\n第三回\n丙丙\n|第一回\n甲甲|第二回\n乙乙|第三回\n丙丙",
            "m1 1 2 3",
        ),
        (
            "第1章 甲\n第2章 乙\n|第1章 甲|第2章 乙|第3章 丙\n第4章 丁\n|第3章 丙|第4章 丁",
            "m1 1 2 m2 3 4",
        ),
        ("雾很大。|第2章 乙|第3章 丙", "开篇 2 3"),
        ("1、买米。\n2、修篱笆。\n3、回家。|雨停了。", "全文"),
        ("1、买米\n2、修篱笆\n3、回家|雨停了。", "全文"),
        ("第一回合，他输了。|第二回合，他又输了。|第三回合，他赢了。", "全文"),
        ("第五章他读了好几遍，仍旧没看懂。", "全文"),
        ("1998", "全文"),
        ("雨停了。|雾散了。|天亮了。|第一回见面", "全文"),
        (
            "第1章 甲|第2章 乙|第3章 丙|第一回 子|第二回 丑|第三回 寅",
            "v1.1 v1.2 v1.3 v2.1 v2.2 v2.3",
        ),
        ("第1回 甲|1|2|3|4|5|第2回 乙|6|7|8|9|10|第3回 丙|11|12|13|14|15", "1 2 3"),
        ("第1回 甲|第1回 甲|第1回 甲|第2回 乙|第2回 乙|第2回 乙", "1 2"),
        ("第1章 甲|第2章 乙|第一章 总则\n第二章 入门\n第三章 赏罚\n|第3章 丙", "1 2 3"),
        (
            "前传|第1章 甲|第1.5章 雾|第2章 乙|上架感言|终章 丙|阿苇番外",
            "前传 1 第1.5章 2 上架感言 终章 阿苇番外",
        ),
        ("之一 甲|之二 乙|之三 丙", "1 2 3"),
        ("第一夜|第二夜|第三夜", "1 2 3"),
        ("EP01|EP02|EP03", "1 2 3"),
        ("|".join(["雾很大。"] * 15) + "|第1章 甲|第2章 乙", "开篇 1 2"),
        ("1|2|1998|3", "1 2 3"),
        ("书名\n作者：佚名\n内容简介：\n一个关于渡口的故事。\n|第1章 甲|第2章 乙", "m1 1 2"),
        ("书名\n那年冬天，刺客来了。\n|第1章 甲|第2章 乙", "m1 开篇 1 2"),
        ("第1章 甲|第二卷\n水涨三尺，移舟高岸。\n|第2章 乙|第3章 丙", "1 第二卷 2 3"),
        ("第1章 甲|《尾声》|第2章 乙|译后记", "1 2 译后记"),
        ("第一卷 MYTH：4 甲|第一卷 MYTH：5 乙|第一卷 MYTH：6 丙", "4 5 6"),
        ("【内容提要】|【借火】|【空屋】|【欠条】", "m1 1 2 3"),
        ("第一炮|第二炮|第三炮", "1 2 3"),
        ("☆、渡口|☆、渡口|☆、渡口", "1 2 3"),
        (
            "第一卷 第一章 甲|第一卷 第二章 乙|第一卷 短篇 猫|第一卷 第三章 丙|第一卷 终章",
            "1 2 短篇猫 3 终章",
        ),
        ("第1章|第1章（2）|第2章|第2章B|第3章|第4章|第5章", "1a 1b 2a 2b 3 4 5"),
        (
            "第1章\n|第2章\n|第3章\n|第4章|第5章|第7章\n|第8章\n|第9章\n|第10章",
            "1 2 3 4 5 7 8 9 10",
        ),
        ("第1章 甲|第2章 乙|——上卷·完——|第3章 丙", "1 2 3"),
        ("第1章 甲|第2章 乙|番外二 前世 （欠了许久，奉上。）", "1 2 番外二"),
        ("正文第1章甲|正文第2章乙|正文第3章丙|正文4丁", "1 2 3 4"),
        ("第1章 甲|第2章 乙|第3章 丙|番外 猫\n|一、来|二、去", "1 2 3 番外"),
        ("借火\n|0|1|2|空屋\n|0|1|2|欠条\n|0|1|2", "1 2 3"),
        ("一 首战纽约遭了挫败，对赌行里再找本钱|二 回家|三 再来", "1 2 3"),
        ("第十章|第十—章|第十二章", "10 11 12"),
        ("第1章 甲|第2章 乙|图7 第2章内容小结|第3章 丙", "1 2 3"),
        ("借火\n|1|2|3|空屋\n|1|2|欠条\n|1|2|3", "1 2 3"),
        ("借火\n|1|2|3|空屋\n|4|5|欠条\n|6|7|8", "m1 1 2 3 4 5 6 7 8"),
        ("第一部\n|1|2|第二部\n|1|2|第三部\n|1|2", "m1 v1.1 v1.2 m2 v2.1 v2.2 m3 v3.1 v3.2"),
        (
            "借火\n|第1章|第2章|空屋\n|第1章|第2章|欠条\n|第1章|第2章",
            "m1 v1.1 v1.2 v2.1 v2.2 v3.1 v3.2",
        ),
        ("第1章 甲|第2章 乙|第3章 丙|鸣谢", "1 2 3 鸣谢"),
        ("第1章 甲|第2章 乙|船歌|第3章 丙", "1 2 3"),
        ("第1章 甲|船歌|第2章 乙|渔歌|山歌|第3章 丙|鸣谢", "1 2 3"),
        ("第1章 甲|第2章 乙|空屋|第4章 丁", "1 2 3 4"),
        ("☆、第1章|☆、第2章|☆、第3章|☆、猫的一天", "1 2 3 猫的一天"),
    ],
)
def test_structure(headings, wanted):
    assert labels(book(*headings.split("|"))) == wanted


def test_a_repeated_heading_over_other_text_is_a_chapter_where_one_is_missing():
    assert labels(book("第1章 甲", "第1章 甲", "第3章 丙")) == "1a 1b 3"


@pytest.mark.xfail(strict=True, reason="The citation is taken for the heading of chapter 10")
def test_a_citation_of_another_books_chapter_is_no_heading():
    assert labels(book("《福音》第十章第三节", "雨停了。")) == "全文"


@pytest.mark.xfail(strict=True, reason="The sentence is taken for a second heading of chapter 2")
def test_a_sentence_about_an_earlier_chapter_is_story():
    headings = series("第{n}章 {t}")
    headings.insert(4, "　　“旧账”第二章 还没有写完，总觉得少了点什么。")
    assert labels(book(*headings)) == "1 2 3 4 5 6"


def test_a_heading_glued_to_the_end_of_a_paragraph():
    text = book(*series("第{c}回 {t}")).replace("\n第三回", "第三回")
    assert [section.title for section in split(text)] == TITLES


def test_a_spaced_heading_glued_to_the_end_of_a_paragraph():
    text = book("第 一 章", "第 二 章", "第 三 章").replace("\n第 二", "第 二")
    assert labels(text) == "1 2 3"


def test_the_end_of_a_wrapped_line_is_no_title():
    wrapped = "　　那天清早，渡口来了许多生人，谁也不肯先开口，一直等到雾散了他们才\n"
    assert (
        labels(book(*(wrapped + end for end in ["上船，过河", "转身，回家", "坐下，喝茶"])))
        == "全文"
    )


def test_many_empty_chapters_are_one_oddity():
    text = book("第1章", "第2章\n", "第3章\n", "第4章\n", "第5章")
    assert Book(write("a.txt", text)).oddities() == ["3 chapters are empty, from 2 on."]


def test_a_year_is_no_chapter_number():
    assert labels(book("1929年6月", "1930年7月", "1931年8月")) == "1 2 3"


def test_a_title_may_open_with_a_number():
    assert [s.title for s in split(book("第一章 1．借火", "第二章 2．空屋"))] == [
        "1．借火",
        "2．空屋",
    ]


def test_a_book_on_one_line():
    assert labels(book(*series("第{c}回 {t} ")).replace("\n", "")) == "1 2 3 4 5 6"


def test_a_couplet_is_cut_from_the_paragraph_glued_to_it():
    text = "第一回 老艄公说旧案 小货郎认故人那年秋天，渡口来了生人。他不说话。\n"
    (section,) = split(text)
    assert section.title == "老艄公说旧案 小货郎认故人"
    assert text[section.body_start :].startswith("那年秋天")


def test_a_couplet_on_two_lines():
    text = book("第一回\n老艄公说旧案\n小货郎认故人", "第二回 卖炭翁留孤客\n织席女报远音")
    assert [s.title for s in split(text)] == [
        "老艄公说旧案　小货郎认故人",
        "卖炭翁留孤客　织席女报远音",
    ]


@pytest.mark.parametrize("heading", ["第2章 乙\n", ""])
def test_the_second_copy_of_a_chapter_is_matter(heading):
    text = book("第1章 甲", "第2章 乙", f"{heading}{story(1)}", "第3章 丙")
    assert labels(text) == "1 2 m1 3"


def test_gutenbergs_header_and_licence_are_matter():
    text = (
        "The Project Gutenberg eBook\n*** START OF THE PROJECT GUTENBERG EBOOK 渡口 ***\n"
        + story(0)
        + "*** END OF THE PROJECT GUTENBERG EBOOK 渡口 ***\nChapter 1\nTerms.\nChapter 2\nMore.\n"
    )
    assert labels(text) == "m1 全文 m2"


def test_lines_are_those_of_the_file():
    path = write("a.txt", "\r\n书名\r\n\r\n第1章 甲\r\n雾。\r\n\r\n第2章 乙\r雨。")
    assert [row["line"] for row in Book(path).chapters()] == [2, 4, 7]


@pytest.mark.parametrize(
    ("form", "regex"),
    [
        ("<{n}> {t}", r"^<\d+>"),
        ("@@ {t}", "^@@"),
        ("第{c}回 {t}", "^第.+回.*$"),
        ("## {t}", "^## .*"),
    ],
)
def test_a_given_regex(form, regex):
    found = [(s.number, s.title) for s in split(book(*series(form)), regex)]
    assert found == list(enumerate(TITLES, 1))


def test_a_regex_for_the_whole_line_does_not_misread_titles():
    found = split(book("第一节 3个人", "第二节 回家", "第三节 再等一回"), "^第.节.*")
    assert [(s.label, s.title) for s in found] == [("1", "3个人"), ("2", "回家"), ("3", "再等一回")]
    found = split(book("## 初三", "## 1998年的夏天"), "^## .*")
    assert [(s.label, s.title) for s in found] == [("1", "初三"), ("2", "1998年的夏天")]
    assert labels(book("第一卷 第7章", "第一卷 第8章"), heading="^第.+章") == "7 8"


@pytest.mark.parametrize(
    "form", ["卷一 第{c}章", "卷一第{c}章", "卷之一 第{c}章", "第一卷{c}章", "1卷{n}章"]
)
def test_a_given_regex_numbers_the_chapter_and_not_its_volume(form):
    assert labels(book(*series(form)[2:4]), heading="^.?.?卷.+章") == "3 4"


@pytest.mark.parametrize("word", ["shown", "listed"])
def test_titles_may_share_any_word(word):
    assert labels(book(*(f"{word} {title}" for title in [*TITLES, "借火"]))) == "1 2 3 4 5 6 7"


def test_a_given_regex_is_obeyed_exactly():
    assert (
        labels(book("楔子", "第1章\n", "第1章", "第9章", "后记"), heading="^第") == "m1 开篇 1 2 3"
    )


def test_a_given_regex_leaves_out_the_contents():
    headings = series("@@ {t}")
    assert labels(book("\n".join(headings) + "\n", *headings), heading="^@@") == "m1 1 2 3 4 5 6"


def test_a_given_regex_leaves_out_contents_at_the_end():
    headings = series("@@ {t}")
    assert labels(book(*headings, "\n".join(headings) + "\n"), heading="^@@") == "1 2 3 4 5 6"


def test_a_given_regex_leaves_out_an_entry_that_differs_from_its_heading():
    headings = series("@@ {t}")
    contents = "\n".join(headings).replace("空屋", "空房") + "\n"
    assert labels(book(contents, *headings), heading="^@@") == "m1 1 2 3 4 5 6"


def test_a_given_regex_keeps_an_empty_chapter_whose_number_is_in_another_volume():
    text = book("第1章", "第2章", "第3章", "第1章\n", "第2章", "第3章")
    assert labels(text, heading="^第.章") == "v1.1 v1.2 v1.3 v2.1 v2.2 v2.3"


@pytest.mark.parametrize(
    ("regex", "message"), [("(", "not a regular"), ("^无$", "No line matches")]
)
def test_a_bad_regex(regex, message):
    with pytest.raises(TfidfError, match=message):
        split(story(0), regex)


PIECES = st.one_of(
    st.builds(
        lambda form, n: form.format(n=n, c=spell(n)),
        st.sampled_from(
            [
                "第{c}章 借火",
                "第{n}回",
                "第{c}卷 离乡",
                "{n}、空屋",
                "（{c}）",
                "{n}",
                "番外{c}",
                "弟{c}囬 雾",
                "卷{c} 第{n}章",
                "完。第{c}回 欠条",
                "第{c}章他读了好几遍。",
                "## 远信",
            ]
        ),
        st.integers(1, 5),
    ),
    st.sampled_from(
        [
            "楔子",
            "后记",
            "",
            "　",
            "借火",
            "上卷",
            "End of the Project Gutenberg",
            story(1),
            story(2),
        ]
    ),
    st.text("第一章1 。\u200b【】", max_size=8),
)
TEXTS = st.lists(PIECES, min_size=1, max_size=25).map("\n".join).filter(str.strip)


@given(TEXTS)
def test_nothing_vanishes(text):
    sections = sorted(split(text), key=lambda section: (section.start, section.end))
    assert "".join(text[section.start : section.end] for section in sections) == text
    for s in sections:
        offsets = s.start, s.title_start, s.body_start, s.story_start, s.end
        assert all(a <= b for a, b in pairwise(offsets))
    assert any(section.is_counted for section in sections)


@given(TEXTS)
def test_every_offered_pattern_gives_the_chapters_that_it_promises(text):
    for offer in alternative_split_notices(text, split(text)):
        if regex := offer.facts.get("regex"):
            assert sum(s.kind == "chapter" for s in split(text, regex)) == offer.facts["size"]


@given(TEXTS)
def test_every_label_selects_exactly_its_own(text):
    sections = split(text)
    assert [select(sections, section.label) for section in sections] == [[s] for s in sections]


def test_a_title_glued_to_a_verse_is_taken_from_the_contents():
    headings = series("第{c}回 {t}")
    text = (
        "\n".join(headings)
        + "\n"
        + book(*(f"{h}江上往来人，但爱鲈鱼美。君看一叶舟。" for h in headings))
    )
    chapters = [section for section in split(text) if section.is_counted]
    assert [section.title for section in chapters] == TITLES
    assert all(text[section.body_start :].startswith("江上") for section in chapters)


def test_an_omnibus_whose_volumes_differ_in_style():
    def volume(headings, size):
        return "".join(f"{heading}\n{story(n + size) * size}" for n, heading in enumerate(headings))

    text = volume([f"{n}.题{spell(n)}" for n in range(1, 13)], 9) + volume(
        ["上部 甲", "中部 乙", "下部 丙"], 200
    )
    assert labels(text).split()[11:] == ["v1.12", "v2.1", "v2.2", "v2.3"]


def test_a_bare_number_may_have_a_bracket_after_it():
    assert (
        labels(book(*(f"{n}（{spell(n - 20)}）借火" for n in range(21, 27)))) == "21 22 23 24 25 26"
    )


def test_mistyped_numbers_stay_chapters_where_most_downloads_failed():
    numbers = [1, 2, 3, 4, 5, 96, 7, 8, 9, 10, 11, 12]
    text = "".join(
        f"第{n}章 题{n}\n" + (story(n) if n in (1, 2, 9, 12) else "") + "\n" for n in numbers
    )
    assert labels(text) == " ".join(map(str, numbers))


def test_a_volume_s_first_chapter_may_share_its_line():
    headings = [
        "一、借火",
        "二、空屋",
        "三、欠条",
        "四、远信",
        "退潮 一、雨夜",
        "二、来客",
        "三、归途",
    ]
    assert labels(book(*headings)) == "v1.1 v1.2 v1.3 v1.4 v2.1 v2.2 v2.3"


@pytest.mark.parametrize(("outer", "inner"), [("章", "节"), ("回", "章")])
def test_numbers_that_restart_under_each_heading_are_parts_however_many(outer, inner):
    # The 30 parts are in six runs, so they count as 30 / 6 = 5, against six chapters in one run.
    parts = [f"第{spell(n)}{inner}" for n in range(1, 6)]
    headings = [line for title in series(f"第{{c}}{outer} {{t}}\n") for line in [title, *parts]]
    assert labels(book(*headings)) == "1 2 3 4 5 6"


def test_parts_as_long_as_books_yield_to_the_numbers_that_count_on_through_them():
    lines = [f"第{spell(n // 6 + 1)}篇 风起 " * (n % 6 == 1) + f"{n}、借火" for n in range(1, 19)]
    text = "".join(
        f"{line}\n{story(n) * (9000 // len(story(n)))}\n" for n, line in enumerate(lines)
    )
    assert labels(text) == " ".join(map(str, range(1, 19)))


def test_an_untitled_heading_over_an_epigraph_and_again_under_it_is_one_chapter():
    assert labels(book("第1章", "第2章", "第3章", "第3章", "第4章")) == "1 2 3 4"


def test_appendices_may_be_lettered():
    assert labels(book(*series("第{c}章 {t}"), "附录A 年表", "附录B 地图")).endswith(
        "6 附录A 附录B"
    )


def test_a_second_printing_is_no_extra():
    headings = [f"渡口 - 第{n}章" for n in range(1, 6)]
    assert labels(book(*(f"{heading}\n{heading} " for heading in headings))) == "1 2 3 4 5"


def test_a_title_printed_again_with_another_number_is_no_chapter():
    assert labels(book("第一章 借火", "第二章 空屋", "第三章 远信\n４　远信")) == "1 2 3"


def test_a_heading_without_its_unit_is_found_after_a_missing_number():
    assert labels(book("第一章 借火", "第二章 空屋", "第四 欠条", "第五章 远信")) == "1 2 4 5"


@pytest.mark.parametrize("words", ["更新章节：", "状态:更新到:"])
def test_a_title_page_may_name_the_newest_chapter(words):
    text = f"{words}第6章 远信\n" + book("内容简介", *series("第{n}章 {t}"))
    assert [s.number for s in split(text) if s.kind == "chapter"] == [1, 2, 3, 4, 5, 6]


def test_short_lines_that_exclaim_or_ask_are_no_titles():
    assert labels(book("他来了？", "是谁？", "走了！", "真的？")) == "全文"


def test_a_volume_may_lack_its_first_heading():
    sections = split(book(*(f"第{n}章" for n in [*range(1, 8), *range(2, 6)])))
    asked = {section.label for section in sections}
    assert [section.label for section in sections[6:8]] == ["v1.7", "v2.2"]
    assert list(map(str, numbering_warnings(sections, asked, [], lambda _: story(1)))) == [
        "Chapter v2.1 is missing between v1.7 and v2.2."
    ]


def test_several_missing_chapters_are_named_as_a_range():
    sections = split(book("第1章", "第2章", "第5章", "第6章"))
    assert list(map(str, numbering_warnings(sections, {"2", "5"}, [], lambda _: story(1)))) == [
        "Chapters 3-4 are missing between 2 and 5."
    ]


@pytest.mark.parametrize("unit", "章幕折则")
def test_a_contents_list_with_commas_in_its_titles_is_no_story(unit):
    headings = series(f"第{{c}}{unit} {{t}}，又一年")
    assert labels(book("\n".join(headings) + "\n", *headings)) == "m1 1 2 3 4 5 6"


def test_numbered_parts_do_not_divide_a_listed_story():
    pages = [f"{title}\n{story(9)}" + book("第一节", "第二节", "第三节") for title in TITLES]
    ends = list(accumulate(map(len, pages)))
    spans = pairwise([0, *ends])
    contents = [TocLink(*span, title, 0) for span, title in zip(spans, TITLES, strict=True)]
    assert [s.title for s in sections_from_toc("".join(pages), 0, ends[-1], contents)] == TITLES


def test_chapters_quoted_inside_a_listed_chapter_are_its_text():
    quoted = story(9) * 15 + book("第一章 甲", "第二章 乙", "第三章 丙")
    pages = [f"{n}\n" + (quoted if n == 3 else story(n) * 15) for n in range(1, 5)]
    ends = list(accumulate(map(len, pages)))
    contents = [TocLink(a, b, str(n), 0) for n, (a, b) in enumerate(pairwise([0, *ends]), 1)]
    heads = sections_from_toc("".join(pages), 0, ends[-1], contents)
    assert [head.number for head in heads] == [1, 2, 3, 4]


@pytest.mark.parametrize("label", ["Chapter_{}", "Chapter {}", "{}", "text{}a"])
def test_printed_chapters_that_run_across_a_converters_files_are_the_chapters(label):
    text = "".join(f"第{spell(n)}章\n{story(n) * 30}" for n in range(1, 13))
    cuts = [text.index(story(n)) + len(story(n)) for n in (4, 8)]
    spans = pairwise([0, *cuts, len(text)])
    contents = [TocLink(*span, label.format(n), 0) for n, span in enumerate(spans, 1)]
    heads = sections_from_toc(text, 0, len(text), contents)
    assert [head.number for head in heads if head.is_counted] == list(range(1, 13))
