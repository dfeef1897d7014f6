"""Arcs, against a search through every split."""

from itertools import combinations, pairwise

import numpy as np
import pandas
import pytest
from builders import SAMPLE, chapters, write
from sklearn.metrics.pairwise import cosine_similarity

from tfidf import Book, TfidfError


def episodes(*sizes, seed=0):
    """Each episode has twelve words of its own, and all share a few."""
    random = np.random.default_rng(seed)
    own = (
        [f"w{e}x{n}" for n in range(12)] + ["and", "then"]
        for e, size in enumerate(sizes)
        for _ in range(size)
    )
    bodies = (" ".join(random.choice(words, 30)) for words in own)
    return Book(write("a.txt", chapters(*bodies)), segmenter="whitespace")


def kernel_of(book):
    """The cosines of the chapters' BM25 scores, in which names weigh half as much again."""
    cells = pandas.DataFrame(book.matrix(scoring="bm25"))
    cells.loc[cells.term.isin([row["name"] for row in book.names(top=0)]), "score"] *= 1.5
    table = cells.pivot_table("score", "chapter", "term", fill_value=0, sort=False)
    return cosine_similarity(table)


def spans(rows):
    return [f"{row['first']}-{row['last']}" for row in rows]


def test_episodes_are_found_and_named_by_their_own_words():
    rows = episodes(3, 1, 4, 2).arcs()
    assert spans(rows) == ["1-3", "4-4", "5-8", "9-10"]
    assert [(row["arc"], row["chapters"]) for row in rows] == [(1, 3), (2, 1), (3, 4), (4, 2)]
    assert all(word.startswith("w2x") for word in rows[2]["keywords"])


def test_episodes_are_found_where_most_words_go_on_throughout():
    random = np.random.default_rng(0)
    common = [f"c{n}" for n in range(300)]
    bodies = (
        " ".join([*random.choice(common, 150), *(f"w{chapter // 5}x{n}" for n in range(4))])
        for chapter in range(20)
    )
    book = Book.from_text(list(bodies), segmenter="whitespace")
    assert spans(book.arcs()) == ["1-5", "6-10", "11-15", "16-20"]


def test_a_name_with_a_space_stays_one_name(tfidf):
    text = chapters(*["Tom Lee说：“走。”Ann Poe说：“好。”Tom Lee笑了。"] * 2)
    words = write("d", "Tom Lee nr\nAnn Poe nr")
    names = Book(write("a.txt", text), dictionaries=words).arcs(count=1)[0]["names"]
    assert names == ["Tom Lee", "Ann Poe"]
    assert (
        tfidf("arcs", "a.txt", "--dict", words, "--count", 1, "--format", "json").rows[0]["names"]
        == names
    )
    assert tfidf("arcs", "a.txt", "--dict", words, "--count", 1).out.endswith("\tTom Lee Ann Poe\n")


def test_the_split_has_the_highest_modularity_of_all():
    cosines, size = kernel_of(Book(SAMPLE)) - np.eye(10), 10
    usual = cosines.sum(1) / (size - 1)
    resolution = np.clip(0.7 * cosines.diagonal(1).mean() / usual.mean(), 1, 1.3)
    excess = cosines - resolution * np.outer(usual, usual) / usual.mean()

    def modularity(cuts):
        return sum(np.triu(excess[a:b, a:b], 1).sum() for a, b in pairwise([0, *cuts, size]))

    best = max(
        (cuts for n in range(size) for cuts in combinations(range(1, size), n)), key=modularity
    )
    assert [row["first"] for row in Book(SAMPLE).arcs()] == [str(at + 1) for at in (0, *best)]


def test_each_merge_is_wards():
    kernel = kernel_of(Book(SAMPLE))

    def worth(starts):
        return sum(kernel[a:b, a:b].sum() / (b - a) for a, b in pairwise([*starts, 10]))

    starts = [int(row["first"]) - 1 for row in Book(SAMPLE).arcs()]
    while len(starts) > 1:
        starts = max(([s for s in starts if s != gone] for gone in starts[1:]), key=worth)
        assert [int(row["first"]) - 1 for row in Book(SAMPLE).arcs(count=len(starts))] == starts


@pytest.mark.parametrize("count", [1, 3, 9, 10, 99])
def test_count_gives_so_many_and_every_chapter_once(count):
    rows = Book(SAMPLE).arcs(count=count)
    assert len(rows) == min(count, 10)
    listed = [c["chapter"] for span in spans(rows) for c in Book(SAMPLE).chapters(span)]
    assert listed == [str(n) for n in range(1, 11)]


def test_a_selection_one_chapter_and_empty_chapters():
    assert spans(episodes(3, 3, 3).arcs("4-9")) == ["4-6", "7-9"]
    assert spans(Book(write("b.txt", "灯笼亮了。")).arcs()) == ["全文-全文"]
    assert (
        sum(row["chapters"] for row in Book(write("c.txt", chapters("。", "灯笼。", "！"))).arcs())
        == 3
    )
    with pytest.raises(TfidfError, match="count"):
        Book(SAMPLE).arcs(count=0)


def test_a_span_is_a_selection_even_after_a_misprinted_number():
    text = "".join(f"第{n}章 题{at}\n灯笼{at}亮了。\n" for at, n in enumerate([1, 2, 33, 4, 5]))
    assert [row["chapter"] for row in Book(write("a.txt", text)).chapters("33-4")] == ["33", "4"]


def test_more_chapters_than_all_pairs_allow(monkeypatch):
    monkeypatch.setattr("tfidf.analysis.comparison.MAX_CHAPTERS_FOR_ALL_PAIRS", 10)
    assert spans(episodes(*[4] * 15).arcs()) == [f"{n}-{n + 3}" for n in range(1, 60, 4)]


def test_no_arc_spans_a_chapter_that_is_not_selected():
    arcs = Book(SAMPLE).arcs("1-2,5,8-9", count=1)
    assert [(arc["first"], arc["last"]) for arc in arcs] == [("1", "2"), ("5", "5"), ("8", "9")]
