"""What the report's panel tells about each name and keyword.

A chapter is known by its position among those on the page.
"""

from collections import defaultdict
from typing import NamedTuple

from tfidf.analysis.rows import Edge, Name
from tfidf.book import Book
from tfidf.output.report import figures

COMPANIONS = 8


class Term(NamedTuple):
    word: str
    kind: str  # that of a name
    aliases: list[str]
    total: int
    timeline: str
    companions: list[int]  # terms, by number
    home: int  # the chapter that it is quoted from, unless it was opened from another
    introduction: str  # of a name, from that chapter
    quotations: dict[int, str]  # by chapter


def describe(
    book: Book,
    labels: list[str],
    uses: dict[str, dict[int, int]],
    names: list[Name],
    edges: list[Edge],
    keywords: list[list[str]],
) -> list[Term]:
    """A term for each word in `uses`. Each chapter's `keywords` are quoted from that chapter."""
    named, companions = {row["name"]: row for row in names}, _companions(edges, list(uses))
    positions = {label: at for at, label in enumerate(labels)}
    terms, quoted = {}, [{*words} for words in keywords]
    for word, counts in uses.items():
        kind, aliases, home, introduction = "", [], peak(counts), ""
        if name := named.get(word):
            kind, aliases, home = name["kind"], name["aliases"], min(counts)
            if (introduced := positions.get(name["context_chapter"])) is not None:
                home, introduction = introduced, name["context"]
        if introduction:
            quoted[home].discard(word)
        else:
            quoted[home].add(word)
        counted = sum(counts.values()), figures.timeline(counts)
        terms[word] = Term(word, kind, aliases, *counted, companions[word], home, introduction, {})
    for at, words in enumerate(quoted):
        for word, quotation in book.quotations(*words, chapter=labels[at]).items():
            terms[word].quotations[at] = quotation
    return list(terms.values())


def peak(counts: dict[int, int]) -> int:
    """The chapter with the highest count."""
    return max(counts, key=counts.__getitem__)


def _companions(edges: list[Edge], words: list[str]) -> dict[str, list[int]]:
    """For each person, the other ends of their first edges, by position in `words`."""
    number, found = {word: n for n, word in enumerate(words)}, defaultdict[str, list[int]](list)
    for edge in edges:
        for one, other in (edge["source"], edge["target"]), (edge["target"], edge["source"]):
            if len(found[one]) < COMPANIONS:
                found[one].append(number[other])
    return found
