"""What the Python class promises, beyond the answers that the command line shares."""

import copy
import json

import numpy
import pytest
from builders import SAMPLE, chapters, write

import tfidf
from tfidf import Book, Scoring, TfidfError


def test_a_string_is_split_as_a_file_is_and_is_not_cached(cache):
    rows = Book.from_text(SAMPLE.read_text("utf-8")).keywords()
    assert not cache.exists()
    assert rows == Book(SAMPLE).keywords()


def test_a_list_has_a_string_for_each_chapter():
    places = ["码头", "灯塔", "集市", "祠堂", "山洞"]
    book = Book.from_text(f"他们到了{place}，{place}里没有人。" for place in places)
    assert [row["term"] for row in book.keywords(top=1)] == places


def test_a_text_that_uses_every_word_once_has_keywords():
    rows = Book.from_text("她推开阁楼的门，看见一只落满灰尘的皮箱。").keywords()
    assert {"阁楼", "皮箱"} <= {row["term"] for row in rows}


def test_text_in_place_of_a_path_points_to_from_text():
    with pytest.raises(TfidfError, match="from_text"):
        Book("她推开阁楼的门。" * 100)


def test_dir_lists_the_public_names():
    assert [name for name in dir(tfidf) if name[0] != "_"] == ["Book", "Scoring", "TfidfError"]


def test_asking_changes_nothing():
    book = Book(write("a.txt", chapters("灯笼亮了。", "渡船来了。")))
    before = copy.deepcopy((book.inputs, book.notices(), book.aliases))
    book.keywords(scoring=Scoring(k1=1))
    book.keywords(scoring=Scoring(idf=write("idf", "灯笼 3")))
    book.search("灯笼灭了")
    book.aliases["灯笼"] = ("渡船",)
    assert (book.inputs, book.notices(), book.aliases) == before
    assert "too few chapters" in book.notices(scoring="story")[0]


def test_an_idf_table_is_never_written_over(tfidf):
    table = write("idf.tsv", "灯笼 3")
    assert tfidf("keywords", SAMPLE, "--idf", table, "-o", table).status == 2
    assert table.read_text("utf-8") == "灯笼 3"


def test_a_name_is_found_by_any_of_its_forms():
    bodies = ["诸葛亮来了。", "雨停了。", "孔明笑了，孔明走了。"]
    lists = {"aliases": write("al", "诸葛亮 孔明"), "dictionaries": write("d", "诸葛亮 nr")}
    book = Book.from_text(bodies, **lists)
    assert book.timelines("孔明", "諸葛亮", "周瑜") == {
        "孔明": [1, 0, 2],
        "諸葛亮": [1, 0, 2],
        "周瑜": [0, 0, 0],
    }
    assert book.timelines("孔明", parts=2) == {"孔明": [1, 2]}
    assert book.uses("孔明", chapter="2-3") == {"孔明": {1: 2}}
    assert book.quotations("孔明", chapter=1) == {"孔明": "诸葛亮来了。"}
    assert book.quotations("诸葛亮") == {"诸葛亮": "孔明笑了，孔明走了。"}


def test_rows_hold_only_plain_types():
    book = Book(SAMPLE)
    rows = [*book.arcs(), *book.names(), *book.similar(1), *book.keywords(1)]
    assert {type(cell) for row in rows for cell in row.values()} == {str, int, float, list}
    assert json.loads(json.dumps(rows)) == rows


@pytest.mark.parametrize(
    "call",
    [
        "Book(72)",
        "Book(None)",
        "Book.from_text(72)",
        "Book.from_text([72])",
        "Book(SAMPLE, minimum=1)",
        "Book(SAMPLE, min_length='2')",
        "Book(SAMPLE, encoding=8)",
        "Book(SAMPLE, heading=1)",
        "Book(SAMPLE, dictionaries=1)",
        "Book(SAMPLE, aliases=[None])",
        "Book(SAMPLE, progress=True)",
        "Scoring('best')",
        "Scoring(k1='2')",
        "Scoring(idf=1)",
        "book.names(72)",
        "book.names(['阿苇'])",
        "book.names(kind='dog')",
        "book.keywords(1.5)",
        "book.keywords(top=None)",
        "book.keywords(top=2.5)",
        "book.keywords(scoring=1)",
        "book.timelines(72)",
        "book.timelines('灯', parts=-1)",
        "book.quotations(None)",
        "book.arcs(count='3')",
        "book.network(around=1)",
        "book.find(72)",
        "book.trend()",
        "book.search(72)",
        "book.similar(top='3')",
        "book.idf(scoring=None)",
    ],
)
def test_bad_input_is_refused(call):
    with pytest.raises(TfidfError):
        eval(call, globals(), {"book": Book.from_text(["灯笼亮了。", "渡船来了。"])})


def test_a_chapter_may_come_from_numpy_but_top_may_not_be_negative():
    book = Book(SAMPLE)
    assert book.keywords(numpy.int64(7)) == book.keywords(range(7, 8)) == book.keywords("7")
    with pytest.raises(TfidfError, match="top"):
        book.keywords(top=-1)


@pytest.mark.parametrize("chapter", [-3, [1, -3], numpy.int64(-3)])
def test_a_negative_number_is_no_range(chapter):
    with pytest.raises(TfidfError, match="no chapter -3"):
        Book(SAMPLE).keywords(chapter)
