"""What `-o` writes, and what it refuses to."""

import stat
from pathlib import Path

import pytest
from builders import QUESTIONS, SAMPLE, write

OLD_ROWS = "chapter,term,count\n"


def test_a_read_only_file_is_not_replaced(tfidf):
    kept = write("kept.csv", OLD_ROWS)
    kept.chmod(stat.S_IREAD)
    assert tfidf("chapters", SAMPLE, "-o", kept).refused("Cannot write kept.csv")
    assert [path.read_text() for path in Path().iterdir()] == [OLD_ROWS]


@pytest.mark.parametrize("name", ["out.xlsx", "out.PNG", "out.docx", "out.md", "out.zip"])
def test_the_suffix_of_a_well_known_format_is_refused(tfidf, name):
    assert tfidf("chapters", SAMPLE, "-o", name).refused(".csv")
    assert not Path(name).exists()


@pytest.mark.parametrize("name", ["out", "out.txt", "out.dat", "vol.2"])
def test_any_other_suffix_gets_tsv(tfidf, name):
    assert tfidf("chapters", SAMPLE, "-o", name).status == 0
    assert Path(name).read_text("utf-8").startswith("chapter\tkind\t")


@pytest.mark.parametrize(
    "text",
    [
        "第一章 借火\n那年冬天，刺客来了。\n",
        "芭蕉洞\t10\tns\n",
        "芭蕉洞,10,ns\n",
        "芭蕉洞 10\n",
        "孙悟空,悟空,行者,大圣\n",
        "女子\n",
        "悟空,Wukong,1\n",
        "悟空,Wukong,1,the hero\n",
        "悟空\t120\t7\n",
        "chapter,term,count,my note\n",
        '[\n{"src": "悟空", "dst": "Wukong"}\n]\n',
        '<svg xmlns="http://www.w3.org/2000/svg"/>',
    ],
)
@pytest.mark.parametrize("line", ["keywords -o", "report -o", "build-idf -o", "build-idf --export"])
def test_nothing_but_earlier_output_is_replaced(tfidf, text, line):
    command, option = line.split()
    mine = write("mine", text)
    reason = "a glossary that may have your edits" if "src" in text else "not earlier output"
    assert tfidf(command, write("a.txt", "灯笼。"), option, mine).refused(reason)
    assert mine.read_text("utf-8") == text


@pytest.mark.parametrize("question", QUESTIONS)
def test_earlier_output_of_any_format_is_replaced(tfidf, question):
    command, *rest = question.split()
    for form in "tsv", "csv", "json", "jsonl", "table", "tsv":
        for header in [], ["--no-header"]:
            assert tfidf(command, SAMPLE, *rest, "--format", form, *header, "-o", "out").status == 0


@pytest.mark.parametrize("line", ["keywords -o a.svg", "build-idf --export a.idf"])
def test_a_picture_and_an_idf_table_can_be_written_again(tfidf, line):
    command, *rest = line.split()
    assert [tfidf(command, SAMPLE, *rest).status for _ in range(2)] == [0, 0]


def test_rows_do_not_replace_an_idf_table(tfidf):
    assert tfidf("keywords", SAMPLE, "-o", write("idf", "灯笼 1.5\n")).refused("not earlier output")


@pytest.mark.parametrize("name", ["a.dict", "b.aliases.txt", "a.heading"])
def test_output_never_becomes_a_word_list(tfidf, name):
    assert tfidf("keywords", write("a.txt", "灯笼。"), "-o", name).refused("word list")


def test_joins_are_not_added_to_another_kind_of_list(tfidf):
    assert tfidf("names", SAMPLE, "--export", write("b.dict", "灯笼\n")).refused("not an aliases")


@pytest.mark.parametrize(
    ("book", "typed", "target"),
    [("corpora/a.txt", "a", "a.txt"), ("corpora/a.txt", "a.txt", "a.txt"), ("a.md", "a", "a")],
)
def test_output_never_stands_in_for_the_book(tfidf, book, typed, target):
    write(book, "灯笼。")
    assert tfidf("keywords", typed, "-o", target).refused("in place of the book")


def test_saved_rows_are_no_book(tfidf):
    assert tfidf("keywords", write("corpora/a.txt", "灯笼。"), "-o", "a.txt").status == 0
    assert tfidf("keywords", "a").refused("a.txt holds rows")


@pytest.mark.parametrize("command", ["names", "build-idf"])
def test_rows_go_to_their_file_while_an_export_is_printed(tfidf, command):
    exported = tfidf(command, SAMPLE, "--export", "-").out
    assert tfidf(command, SAMPLE, "--export", "-", "-o", "out.tsv").out == exported
    assert Path("out.tsv").read_text("utf-8") == tfidf(command, SAMPLE).out
