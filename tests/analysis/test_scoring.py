"""The formulas, against figures worked on paper and against independent libraries."""

import math
import warnings
from collections import Counter

import bm25s
import numpy as np
import pandas
import pytest
from builders import SAMPLE, chapters, write
from pytest import approx
from scipy.stats import chi2_contingency
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics.pairwise import cosine_similarity

from tfidf import Book, Scoring, TfidfError

ANIMALS = {"A": "犬 犬 犬 猴 雉", "B": "犬 猫 猫 狐", "C": "犬 狸 狐"}


def library(documents):
    for name, text in documents.items():
        write(f"shelf/{name}.txt", text)
    return Book("shelf", segmenter="whitespace", raw=True, min_length=1)


@pytest.fixture
def random_documents():
    random = np.random.default_rng(1)
    words = ([f"w{n}" for n in random.zipf(1.3, random.integers(20, 90)) % 60] for _ in range(8))
    return dict(zip("ABCDEFGH", map(" ".join, words), strict=True))


def table(book, scoring):
    cells = pandas.DataFrame(book.matrix(scoring=scoring))
    return cells.pivot(index="chapter", columns="term", values="score").fillna(0)


@pytest.mark.parametrize(
    ("scoring", "tf", "idf"),
    [("tfidf", 2, math.log2(3)), ("textbook", 2 / 4, math.log(3)), ("bm25", 1.5, math.log(8 / 3))],
)
def test_one_cell_on_paper(scoring, tf, idf):
    (cell,) = (row for row in library(ANIMALS).matrix(scoring=scoring) if row["term"] == "猫")
    wanted = {"chapter": "B", "term": "猫", "count": 2, "df": 1}
    assert cell == approx(wanted | {"tf": tf, "idf": idf, "score": tf * idf})


@pytest.mark.parametrize("idf", [None, "general"])
def test_count_is_the_word_frequency_even_in_a_short_book(tfidf, idf):
    book = write("a.txt", "灯笼 灯笼 灯笼 红灯笼 红灯笼 石桥")
    options = ["--segmenter", "whitespace", "--scoring", "count", *(["--idf", idf] if idf else [])]
    result = tfidf("keywords", book, "--merge", *options, "--format", "json")
    assert {row["term"]: row["score"] for row in result.rows} == {"灯笼": 3, "红灯笼": 2, "石桥": 1}
    assert "general table" not in result.err
    assert ("--idf makes no difference" in result.err) == bool(idf)


def test_count_claims_no_idf_in_its_caption_or_its_cloud(tfidf):
    line = ["keywords", SAMPLE, "--merge", "--scoring", "count"]
    assert tfidf(*line, "--format", "table").out.endswith("scored by count · names joined\n")
    assert (
        "Larger words are used more."
        in tfidf("report", SAMPLE, "--scoring", "count", "-o", "-").out
    )


def test_the_rates_of_a_comparison_on_paper():
    rates = {r["term"]: (r["rate"], r["rate_against"]) for r in library(ANIMALS).compare("A")}
    assert rates["犬"] == approx((10_000 * 3 / 5, 10_000 * 2 / 7))
    assert rates["猫"] == approx((0, 10_000 * 2 / 7))


def test_a_narrow_terminal_shows_whole_counts_and_rates(tfidf, monkeypatch):
    monkeypatch.setenv("COLUMNS", "50")
    table = tfidf("compare", SAMPLE, "-c", 1, "-n", 2, "--format", "table").out
    for row in Book(SAMPLE).compare(1, top=2):
        assert f"{row['count']} : {row['count_against']} " in table
        assert f"{row['rate']:.1f} : {row['rate_against']:.1f}" in table


def test_story_on_paper():
    bodies = ["阿青 阿青 阿青 灯笼 灯笼 灯笼 钥匙 石桥", "灯笼 石桥", "石桥", "石桥"]
    book = Book.from_text(bodies, segmenter="whitespace", dictionaries=write("d", "阿青 nr"))
    rows = book.keywords(1, scoring=Scoring("story", idf="book"))
    assert {row["term"]: row["score"] for row in rows} == approx(
        {"阿青": (3 - 1) * 2 * 2, "灯笼": (3 - 1) * 1, "钥匙": 0.1 * 2}
    )
    assert [row["kind"] for row in rows] == ["person", "word", "word"]
    cells = list(book.matrix(1, scoring=Scoring("story", idf="book")))
    assert [cell["tf"] * cell["idf"] for cell in cells] == [cell["score"] for cell in cells]


@pytest.mark.parametrize(
    ("line", "scoring"),
    [
        ("keywords", "story"),
        ("arcs", "story"),
        ("keywords --raw", "tfidf"),
        ("matrix", "tfidf"),
        ("similar --raw", "bm25"),
    ],
)
def test_the_default_scoring(tfidf, line, scoring):
    command, *options = line.split()
    default = tfidf(command, SAMPLE, *options)
    assert default == tfidf(command, SAMPLE, *options, "--scoring", scoring)
    assert default != tfidf(command, SAMPLE, *options, "--scoring", "smooth")
    assert Book(SAMPLE, raw=True).keywords() == Book(SAMPLE, raw=True).keywords(scoring="tfidf")


@pytest.mark.parametrize(
    ("first", "second", "is_listed"),
    [
        ("龙门镖局", "镖局", False),
        ("月亮", "看月亮", False),
        ("苍融", "苍融皇子", False),
        ("员外", "寇员外", True),
        ("洛王", "洛王府", True),
        ("芭蕉扇", "芭蕉洞", True),
        ("heart", "art", True),
    ],
)
def test_one_thing_fills_one_place(first, second, is_listed):
    bodies = [f"{first} " * 9 + f"{second} " * 3 + "灯笼 灯笼", *["石桥"] * 4]
    names = write("d", "苍融 nr\n苍融皇子 nr\n寇员外 nr\n洛王 nr\n洛王府 ns")
    book = Book.from_text(bodies, segmenter="whitespace", dictionaries=names)

    def terms(**options):
        return [row["term"] for row in book.keywords(1, **options)]

    assert terms(top=2) == [first, second if is_listed else "灯笼"]
    assert terms(top=0) == ([first, second, "灯笼"] if is_listed else [first, "灯笼"])
    assert terms(top=0, scoring="tfidf") == [first, second, "灯笼"]


@pytest.mark.parametrize("chapter", range(1, 11))
def test_a_short_list_is_the_start_of_the_whole_list(chapter):
    book = Book(SAMPLE)
    assert book.keywords(chapter, top=30) == book.keywords(chapter, top=0)[:30]


def test_zero_scores_are_in_the_matrix_but_are_no_keywords_and_ties_go_by_term():
    book = library(ANIMALS)
    assert [row["score"] for row in book.matrix() if row["term"] == "犬"] == [0, 0, 0]
    assert [row["term"] for row in book.keywords("A", top=0)] == sorted("猴雉")


def test_smooth_is_scikit_learns(random_documents):
    wanted = TfidfVectorizer(analyzer=str.split).fit_transform(random_documents.values())
    assert table(library(random_documents), "smooth").to_numpy() == approx(wanted.toarray())


@pytest.mark.parametrize(("k1", "b"), [(2, 0.75), (1.2, 0.3), (0.5, 1)])
def test_bm25_is_bm25ss(random_documents, k1, b):
    oracle = bm25s.BM25(k1=k1, b=b, method="lucene")
    oracle.index([text.split() for text in random_documents.values()], show_progress=False)
    for term, scores in table(library(random_documents), Scoring("bm25", k1, b)).items():
        assert scores.to_numpy() == approx(oracle.get_scores([term]) * (k1 + 1), rel=1e-5)


@pytest.mark.parametrize("scoring", ["tfidf", "bm25", "smooth"])
def test_similarity_is_scikit_learns_cosine(random_documents, scoring):
    book = library(random_documents)
    scores = table(book, scoring)
    wanted = pandas.DataFrame(cosine_similarity(scores), scores.index, scores.index)
    pairs = list(book.similar(top=0, scoring=scoring))
    nearest = list(book.similar("C", top=0, scoring=scoring))
    assert (len(pairs), len(nearest)) == (28, 7)
    assert all(row["chapter"] < row["other"] for row in pairs)
    assert list(book.similar(top=5, scoring=scoring)) == pairs[:5]
    for rows in (pairs, nearest):
        found = [row["similarity"] for row in rows]
        assert found == approx([wanted[row["chapter"]][row["other"]] for row in rows])
        assert found == sorted(found, reverse=True)


def test_pairs_with_nothing_in_common_are_listed_too():
    found = [tuple(row.values()) for row in library(ANIMALS).similar(scoring="textbook")]
    assert found == [
        ("B", "C", approx(0.06, abs=0.005), ["狐"]),
        ("A", "B", 0, []),
        ("A", "C", 0, []),
    ]


def test_g2_is_scipys_and_signed(random_documents):
    sides = [Counter(" ".join(random_documents[n] for n in s).split()) for s in ("ABC", "DEFGH")]
    rows = library(random_documents).compare("A,B,C", top=0)
    assert {row["term"] for row in rows} == {*sides[0], *sides[1]}
    for row in rows:
        a, b = (side[row["term"]] for side in sides)
        observed = [[a, b], [sides[0].total() - a, sides[1].total() - b]]
        test = chi2_contingency(observed, correction=False, lambda_="log-likelihood")
        sign = 1 if a > test.expected_freq[0][0] else -1
        assert (row["count"], row["count_against"], row["g2"]) == approx(
            (a, b, sign * test.statistic)
        )


def test_compare_gives_the_top_of_both_sides():
    book = library(ANIMALS)
    assert [row["term"] for row in book.compare("B", "A", top=1)] == ["猫", "猴"]
    with pytest.raises(TfidfError, match="both sides"):
        book.compare("A", "A,B")
    with pytest.raises(TfidfError, match="No chapters are left"):
        book.compare("all")


def test_merged_weights_sum_to_the_mutual_information():
    book = library(ANIMALS)
    merged = {row["term"]: row["score"] for row in book.keywords(merge=True)}
    assert merged["狐"] == approx(2 * math.log2(3 / 2))
    assert book.mutual_information() == approx((5 * math.log2(3) + 2 * math.log2(3 / 2)) / 12)
    assert sum(merged.values()) / 12 == approx(book.mutual_information())


def test_a_missing_term_gets_the_tables_median():
    scoring = Scoring(idf=write("idf", "貓 5\n\n狐 1\n狸 2\n"))
    found = {row["term"]: row["idf"] for row in library(ANIMALS).matrix("B", scoring=scoring)}
    assert found == {"猫": 5, "狐": 1, "犬": 2}


@pytest.mark.filterwarnings("ignore")  # jieba has old regexes, and leaves the table open
def test_the_general_idf_is_jiebas_for_known_and_unknown_words():
    from jieba.analyse import default_tfidf

    book = Book.from_text("燈籠 玖柒燚", segmenter="whitespace")
    found = {row["term"]: row["idf"] for row in book.matrix(scoring=Scoring(idf="general"))}
    assert found == {"燈籠": default_tfidf.idf_freq["灯笼"], "玖柒燚": default_tfidf.median_idf}


@pytest.mark.parametrize("line", ["猫", "猫 many", "猫 nan", "猫 1e308", "猫 1 2"])
def test_a_bad_table_is_refused_by_line(line):
    with pytest.raises(TfidfError, match="idf, line 2"):
        Book(SAMPLE).keywords(scoring=Scoring(idf=write("idf", f"狐 1\n{line}")))


@pytest.mark.filterwarnings("ignore::ResourceWarning")  # jieba leaves the table open
def test_an_exported_table_loads_in_jieba_and_gives_the_same_scores(tfidf):
    assert tfidf("build-idf", SAMPLE, "--export", "idf").status == 0
    with warnings.catch_warnings(action="ignore"):
        import jieba.analyse
    assert jieba.analyse.TFIDF("idf").idf_freq == Book(SAMPLE).idf()
    assert Book(SAMPLE).keywords(scoring=Scoring("story", idf="idf")) == Book(SAMPLE).keywords()


def test_a_table_with_punctuation_for_terms_reads_back(tfidf):
    options = "--raw", "--min-length", 1
    assert tfidf("build-idf", SAMPLE, *options, "--export", "idf").status == 0
    assert tfidf("matrix", SAMPLE, *options, "--idf", "idf") == tfidf("matrix", SAMPLE, *options)


def test_the_articles_top_five(novels):
    found = [row["term"] for row in Book(novels / "西游记.txt", raw=True).keywords(72, top=5)]
    assert found == ["女子", "丝绳", "七个", "浴池", "石桥"]


def test_the_general_idf_brings_out_the_protagonists(novels):
    book = Book(novels / "红楼梦.txt")
    assert book.keywords(merge=True, scoring=Scoring(idf="general"))[0]["term"] == "宝玉"


def test_most_of_a_book_as_one_story_has_its_hero(tfidf):
    places = ["码头", "灯塔", "集市", "祠堂", "山洞", "渡口"]
    text = chapters(*(f"陶见秋到了{place}。陶见秋看着{place}。陶见秋笑了。" for place in places))
    book = Book(write("a.txt", text))

    def terms(chapter, **options):
        return [row["term"] for row in book.keywords(chapter, merge=True, **options)]

    assert terms(None)[0] == terms("1-4")[0] == book.arcs(count=1)[0]["keywords"][0] == "陶见秋"
    assert "陶见秋" not in terms("1-3") + terms(None, scoring="tfidf")
    assert "陶见秋" not in terms(None, scoring=Scoring("story", idf="book"))
    assert "general idf" in tfidf("keywords", "a.txt", "--merge", "--format", "table").out


def test_a_text_without_headings_gets_keywords_from_the_general_idf(tfidf):
    path = write("a.txt", Book(SAMPLE).chapters(1, text=True)[0]["text"])
    result = tfidf("keywords", path, "--top", 10, "--format", "json")
    assert {"陶见秋", "双鲤灯"} <= {row["term"] for row in result.rows}
    assert "general" in result.err
    assert Book(path).keywords(scoring=Scoring(idf="book")) == []


@pytest.mark.parametrize(("size", "source"), [(2, "general"), (4, "general"), (5, "book")])
def test_five_chapters_are_enough_for_the_books_own_idf(size, source):
    book = Book(write("a.txt", chapters(*(f"灯笼{n}。" for n in range(size)))))
    assert book.idf_source() == source


def test_a_keyword_is_found_below_any_number_of_overlaps():
    counts = {"风花雪月楼": 20, "风花": 8, "花雪": 7, "雪月": 6, "月楼": 5, "灯笼": 2}
    first = " ".join(Counter(counts).elements())
    book = Book.from_text([first, *["渡口"] * 4], segmenter="whitespace")
    assert [row["term"] for row in book.keywords(1, top=2)] == ["风花雪月楼", "灯笼"]
