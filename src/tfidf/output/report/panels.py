"""Gather what the page's panel shows for each term: its counts, companions and quotations."""

from collections import defaultdict
from functools import cache
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

from tfidf.analysis.rows import Edge, Name
from tfidf.book import Book
from tfidf.output.pictures.timelines import ChapterCounts

MAX_PANEL_COMPANIONS = 8


class TermPanel(NamedTuple):
    """What the page shows when a name or keyword is clicked.

    The scripts read these fields by their names.
    """

    word: str
    kind: str  # "person", "place" or "thing", or "" for a word that is no name
    aliases: list[str]
    perhaps_also: dict[str, int]  # the counts of the terms that may be the same person
    total_count: int
    counts: str  # from `encode_counts`
    companions: list[int]  # the numbers of the people who appear with it most
    default_chapter: int  # which it is quoted from, unless it was clicked in another
    introduction: str  # the sentence of that chapter which introduces a name, or ""
    quotations: dict[int, int]  # by chapter, a number in the page's list of sentences


def peak_chapter(counts: ChapterCounts) -> int:
    """Return the position of the chapter with the highest count, or of the first such chapter."""
    return max(counts, key=counts.__getitem__)


def build_panels(
    term_counts: dict[str, ChapterCounts],
    labels: list[str],
    names: list[Name],
    edges: list[Edge],
    perhaps_also: dict[str, dict[str, int]],
) -> list[TermPanel]:
    """Return a panel for each term in `term_counts`, in that order, with no quotations yet."""
    names_by_word = {row["name"]: row for row in names}
    positions_by_label = {label: position for position, label in enumerate(labels)}
    companions = _find_companions(edges, list(term_counts))
    panels = []
    for word, counts in term_counts.items():
        name = names_by_word.get(word)
        default_chapter, introduction = _default_source(name, counts, positions_by_label)
        panels.append(
            TermPanel(
                word=word,
                kind=name["kind"] if name else "",
                aliases=name["aliases"] if name else [],
                perhaps_also=perhaps_also.get(word, {}),
                total_count=sum(counts.values()),
                counts=encode_counts(counts),
                companions=companions[word],
                default_chapter=default_chapter,
                introduction=introduction,
                quotations={},
            )
        )
    return panels


def _find_companions(edges: list[Edge], terms: list[str]) -> defaultdict[str, list[int]]:
    """Return each person's most frequent companions, as their numbers in `terms`.

    `edges` must have the strongest first. A term with no edges gives an empty list.
    """
    term_numbers = {term: number for number, term in enumerate(terms)}
    companions: defaultdict[str, list[int]] = defaultdict(list)
    for edge in edges:
        both_directions = (edge["source"], edge["target"]), (edge["target"], edge["source"])
        for person, companion in both_directions:
            if len(companions[person]) < MAX_PANEL_COMPANIONS:
                companions[person].append(term_numbers[companion])
    return companions


def _default_source(
    name: Name | None, counts: ChapterCounts, positions_by_label: dict[str, int]
) -> tuple[int, str]:
    """Return the chapter that a term is quoted from by default, and its introduction or "".

    For a name, this is the chapter that introduces it or, if that is not on the page, the first
    chapter that has it. For any other word, `name` is None, and it is the chapter that has it most.
    """
    if name is None:
        return peak_chapter(counts), ""
    if name["context_chapter"] in positions_by_label:
        return positions_by_label[name["context_chapter"]], name["context"]
    return min(counts), ""


def add_quotations(
    panels: list[TermPanel], book: Book, words_by_label: dict[str, set[str]]
) -> list[str]:
    """Fill in each panel's `quotations`, and return the sentences that they refer to.

    `words_by_label` has the terms that can be opened from each chapter, in the order of the page.
    A term is quoted from each such chapter, and from its default chapter. But an introduction takes
    the place of that chapter's quotation. A sentence that serves several terms is kept once.
    """
    words_to_quote = [set(words) for words in words_by_label.values()]  # by chapter
    for panel in panels:
        if panel.introduction:
            words_to_quote[panel.default_chapter].discard(panel.word)
        else:
            words_to_quote[panel.default_chapter].add(panel.word)

    panels_by_word = {panel.word: panel for panel in panels}
    sentence_numbers: dict[str, int] = {}
    for position, label in enumerate(words_by_label):
        quotations = book.quotations(*sorted(words_to_quote[position]), chapter=label)
        for word, sentence in quotations.items():
            number = sentence_numbers.setdefault(sentence, len(sentence_numbers))
            panels_by_word[word].quotations[position] = number
    return list(sentence_numbers)


def encode_counts(counts: ChapterCounts) -> str:
    """Return a term's counts as a short string, which `decodeCounts` in panel.js reads.

    Each count is written in letters. A number before it says how many chapters were skipped. So
    {0: 10, 1: 27, 14: 1} is "KbB12B".
    """
    pieces = []
    next_position = 0
    for position, count in counts.items():
        if position != next_position:
            pieces.append(str(position - next_position))
        pieces.append(_in_letters(count))
        next_position = position + 1
    return "".join(pieces)


@cache
def _in_letters(count: int) -> str:
    """Return a number in base 26, with A for 0. Only its last letter is a capital."""
    rest, digit = divmod(count, len(ascii_uppercase))
    letters = ascii_uppercase[digit]
    while rest:
        rest, digit = divmod(rest, len(ascii_lowercase))
        letters = ascii_lowercase[digit] + letters
    return letters
