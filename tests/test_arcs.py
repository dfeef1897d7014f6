"""Arcs, against a search through every split, and --until, against a file that ends there."""

from itertools import combinations, pairwise

import numpy as np
import pandas
import pytest
from builders import SAMPLE, book, chapters, counts, spell, story, write
from sklearn.metrics.pairwise import cosine_similarity

from tfidf import Book, TfidfError

STORY = SAMPLE.read_text("utf-8")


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


@pytest.mark.parametrize(
    "question",
    [
        "keywords --context",
        "chapters",
        "matrix",
        "names",
        "network",
        "arcs",
        "similar",
        "compare -c 1",
        "find 灯",
        "trend 灯",
        "search 灯",
        "keywords -c 犬牙礁",
        "keywords -c 9",
    ],
)
def test_until_answers_as_if_the_file_ended_there(tfidf, question):
    command, *rest = question.split()
    part = write("a.txt", STORY[: STORY.index("第七章")])
    assert tfidf(command, SAMPLE, *rest, "--until", 6) == tfidf(command, part, *rest)


def test_until_keeps_the_labels_and_hides_later_damage():
    garbled = "\ufffd" * 9 + "\n"
    volume = chapters(story(1), story(2) + garbled) + "番外\n" + story(3)
    path = write("a.txt", volume + chapters(story(4), story(5)) + "番外\n" + story(6) + garbled)
    book = Book(path, until="番外a")
    assert [row["chapter"] for row in book.chapters()] == ["v1.1", "v1.2", "番外a"]
    assert book.chapters("v1.2") == book.chapters(2)
    assert [notice.split()[1] for notice in Book(path).notices()] == ["v1.2", "番外b"]
    assert [notice.split()[1] for notice in book.notices()] == ["v1.2"]


def numbered(numbers):
    headings = (
        f"第{n}章 题{spell(at)}" if n.isdigit() else n for at, n in enumerate(numbers.split(), 1)
    )
    return write("a.txt", book(*headings))


@pytest.mark.parametrize(
    ("numbers", "until", "labels"),
    [
        ("1 2 3 4 2 6", "2", "1 2a"),
        ("1 2 3 4 2 6", "1-3", "1 2a 3"),
        ("1 2 3 4 2 6", "2b", "1 2a 3 4 2b"),
        ("1 2 3 4 2", "all", "1 2a 3 4 2b"),
        ("1 2 2 3", "2", "1 2a 2b"),
        ("1 5 3 4 5 6", "5", "1 5a 3 4 5b"),
        ("1 3 2 4", "2", "1 3 2"),
        ("1 3 4 5 6 7 2 9", "1-3", "1 3"),
        ("1 番外 2 3 番外", "番外", "1 番外a"),
    ],
)
def test_until_does_not_run_on_to_a_misprinted_number(numbers, until, labels):
    rows = Book(numbered(numbers), until=until).chapters()
    assert " ".join(row["chapter"] for row in rows) == labels


def test_until_refuses_a_number_that_only_a_far_later_chapter_has(tfidf):
    assert tfidf("keywords", numbered("1 3 4 5 6 7 2 9"), "--until", 2).refused("misprinted")


@pytest.mark.parametrize("until", ["凶手", "凶手是谁", "9", "9,凶", "3-1"])
def test_an_error_in_until_quotes_no_title(tfidf, until):
    text = book("第1章 借火", "第2章 凶手现身", "第3章 凶手落网", "船长番外")
    result = tfidf("keywords", write("a.txt", text), "--until", until)
    assert result.status == 2 and not any(word in result.err for word in ("现身", "落网", "船长"))


def test_until_keeps_the_whole_books_entry_and_settings(tfidf, monkeypatch):
    whole = len(counts(Book(SAMPLE)))
    for n in range(1, 9):
        counts(Book(SAMPLE, until=n))
    with monkeypatch.context() as patch:
        patch.setattr("tfidf.index.build.segment_book", None)
        assert len(counts(Book(SAMPLE))) == whole > len(counts(Book(SAMPLE, until=8)))
    assert tfidf("build-idf", "--format", "json").rows[0]["documents"] == 10


def test_until_is_for_one_book(tfidf):
    write("shelf/甲.txt", "灯笼。")
    assert tfidf("keywords", "shelf", "--until", 1).refused("library")


def test_no_arc_spans_a_chapter_that_is_not_selected():
    arcs = Book(SAMPLE).arcs("1-2,5,8-9", count=1)
    assert [(arc["first"], arc["last"]) for arc in arcs] == [("1", "2"), ("5", "5"), ("8", "9")]
