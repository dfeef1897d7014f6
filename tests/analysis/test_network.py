"""Who meets whom. The stories here are model-written."""

import csv
from collections import Counter
from itertools import combinations

import networkx
from builders import (
    LATER,
    SAMPLE,
    STORY,
    book_of,
)

from tfidf import Book


def test_the_network_counts_paragraphs_and_loads_in_networkx(tfidf):
    people = [
        row["name"] for row in Book(SAMPLE, default_aliases=False).names(kind="person", top=5)
    ]
    wanted = Counter(
        frozenset(pair)
        for line in STORY.split("\n")
        for pair in combinations([n for n in people if n in line], 2)
    )
    tfidf("network", SAMPLE, "--top", 5, "--no-aliases", "-o", "a.csv")
    with open("a.csv", encoding="utf-8-sig") as stream:
        rows = [
            (row["source"], row["target"], int(row["weight"])) for row in csv.DictReader(stream)
        ]
    (graph := networkx.Graph()).add_weighted_edges_from(rows)
    assert {frozenset(pair): weight for *pair, weight in graph.edges(data="weight")} == wanted
    assert len(rows) == len(wanted) and [r[2] for r in rows] == sorted(
        wanted.values(), reverse=True
    )


def test_the_network_follows_the_selection():
    parts = Counter()
    for selection in ("1-5", "6-10"):
        parts.update(
            {
                frozenset((e["source"], e["target"])): e["weight"]
                for e in Book(SAMPLE).network(selection, top=0)
            }
        )
    assert parts == {
        frozenset((e["source"], e["target"])): e["weight"] for e in Book(SAMPLE).network(top=0)
    }


def test_names_far_apart_on_one_line_do_not_meet():
    line = "沈砚秋看着蒲岚。" + LATER.replace("\n", "") + "蒲岚看着鲁奎。"
    edges = book_of(line, "沈砚秋 蒲岚 鲁奎").network(top=0)
    assert {frozenset((e["source"], e["target"])) for e in edges} == {
        frozenset(("沈砚秋", "蒲岚")),
        frozenset(("蒲岚", "鲁奎")),
    }


def test_the_network_around_one_person_is_their_part_of_the_whole():
    whole = Book(SAMPLE).network(top=0)
    theirs = [edge for edge in whole if "阿苇" in (edge["source"], edge["target"])]
    assert Book(SAMPLE).network(top=0, around="阿苇") == theirs != whole
    assert {edge["type"] for edge in whole} == {"undirected"}
