"""Where a term occurs. Matching is by substring, so it never depends on segmentation."""

import heapq
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, islice

import numpy as np

from tfidf.analysis.rows import Hit, Occurrence
from tfidf.analysis.scoring import best_first, bm25_idf, bm25_tf
from tfidf.arrays import BoolArray, FloatArray
from tfidf.messages import TfidfError, _
from tfidf.settings import Scoring, check
from tfidf.terms.segmenters import general
from tfidf.text.paragraphs import Passage, Span
from tfidf.text.script import fold

# Where a term occurs. Matching is by substring, so it never depends on segmentation.

REACH = 20  # characters of context on either side of a match
QUOTATION_REACH = 12

# Given a term, a passage and an offset to start from: where the term is.
Finder = Callable[[str, Passage, int], Iterator[Span]]

_CLAUSE_END = re.compile("[，。．！？；：,!?;]")
_INDENT = re.compile(r"\s{2,}")  # which begins a paragraph, where a file has many on one line


def search_terms(terms: Iterable[str]) -> list[str]:
    """The terms as typed, each once."""
    wanted = list(dict.fromkeys(check("term", term, str).strip() for term in terms))
    if not wanted or "" in wanted:
        raise TfidfError(_("There is nothing to look for. Give a word, such as 弼马温."))
    return wanted


def occurrences(passage: Passage, terms: Sequence[str], mentions: Finder) -> Iterator[Occurrence]:
    spans = heapq.merge(*(mentions(term, passage, 0) for term in terms))
    for (start, end), _same in groupby(spans):
        left, right = passage.around(start, end, REACH)
        line, match = passage.line_at(start), passage.text[start:end]
        yield Occurrence(chapter=passage.label, line=line, left=left, match=match, right=right)


def quotation(passages: Iterable[Passage], forms: Sequence[str], mentions: Finder) -> str:
    """The first use of any of a term's forms in the story, or else in a title."""

    def first_use(passage: Passage, start: int) -> Span | None:
        firsts = (next(mentions(form, passage, start), None) for form in forms)
        return min(filter(None, firsts), default=None)

    fallback = ""
    for passage in passages:
        if span := first_use(passage, passage.body_start):
            return quote(passage, *span, QUOTATION_REACH)
        if not fallback and first_use(passage, 0):
            fallback = passage.title
    return fallback


def quote(passage: Passage, start: int, end: int, reach: int) -> str:
    """A match with the whole clauses that fit around it."""
    left, right = passage.around(start, end, reach)
    left, right = _INDENT.split(left)[-1], _INDENT.split(right)[0]
    if len(left) == reach:
        mark = _CLAUSE_END.search(left)
        left = left[mark.end() :].lstrip("”’」") if mark else f"…{left}"
    if len(right) == reach:
        marks = [mark.start() for mark in _CLAUSE_END.finditer(right)]
        right = right[: marks[-1]] if marks else f"{right}…"
    return left + passage.text[start:end] + right


# Which chapter tells of something: BM25 over a query's phrase, words and pairs of characters.
#
# A query is short and often no sentence, so the book may well put it in other words. Pairs find
# those too, but count for less.

PHRASE, INSIDE_A_WORD, ACROSS_WORDS = 3.0, 0.5, 0.1  # weights; a whole word has 1
TITLE_WEIGHT = 3  # a mention in the title is worth this many in the text
LONGEST_QUERY = 200  # characters
SNIPPET_REACH = 20
SNIPPET_TRIES = 20  # for each pair


def query_grams(query: str) -> dict[str, float]:
    """What to look for, and its weight.

    三打白骨精 gives itself, 白骨精, its pairs 白骨 and 骨精, and 打白, which lies across two words.
    """
    if len(check("query", query, str)) > LONGEST_QUERY:
        raise TfidfError(
            _("A query may have up to {limit} characters. Shorten it.", limit=LONGEST_QUERY)
        )
    runs = re.findall(r"[a-z0-9]{2,}|(?:(?![a-z0-9]{2})[^\W_])+", fold(query))
    if not runs:
        raise TfidfError(_("The query has no words. Try something like 三借芭蕉扇."))
    grams: dict[str, float] = {}
    for run in (run for run in runs if not run.isascii()):
        words = general("rjieba").cut(run)
        grams = dict.fromkeys(_pairs(run), ACROSS_WORDS) | grams
        grams |= {pair: INSIDE_A_WORD for word in words if len(word) > 2 for pair in _pairs(word)}
        grams |= {word: 1.0 for word in words if len(word) > 1}
    return dict.fromkeys(runs, PHRASE) | {gram: w for gram, w in grams.items() if gram not in runs}


def _pairs(text: str) -> list[str]:
    return [text[at : at + 2] for at in range(len(text) - 1)]


def search(
    passages: Sequence[Passage], grams: dict[str, float], scoring: Scoring, top: int
) -> list[Hit]:
    weights = np.array(list(grams.values()))
    in_text = np.array([[_uses(gram, p.folded, p.body_start) for gram in grams] for p in passages])
    titles = (fold(passage.title) for passage in passages)
    in_title = np.array([[_uses(gram, title) for gram in grams] for title in titles])
    f, N = in_text + TITLE_WEIGHT * in_title, len(passages)
    lengths = np.array([len(passage.text) + 1 for passage in passages], float)
    idf = bm25_idf(N, (f > 0).sum(0)) * weights
    documents, used = np.nonzero(f)
    parts = bm25_tf(f[documents, used], lengths[documents], lengths.mean(), scoring) * idf[used]
    scores = np.bincount(documents, parts, N).astype(float)
    whole = f[:, weights == PHRASE].min(1) > 0
    if whole.any() and 1 not in weights and ACROSS_WORDS not in weights:
        # The query is one word. A book may use it only to recall an event, which a title tells in
        # other words: 天宫 is in half the chapters, but in one title.
        titled = (in_title > 0) & ~whole[:, None]
        scores += titled @ (TITLE_WEIGHT * bm25_idf(N, (in_title > 0).sum(0)) * weights)
    worth = dict(zip(grams, idf.tolist(), strict=True))
    return [
        Hit(
            rank=rank,
            chapter=passages[at].label,
            title=passages[at].title,
            score=float(scores[at]),
            snippet=_snippet(passages[at], worth),
            match="whole" if whole[at] else "parts",
        )
        for rank, at in enumerate(_listed(scores, whole, top), 1)
    ]


def _listed(scores: FloatArray, whole: BoolArray, top: int) -> list[int]:
    """The `top` best, those that have the whole query first. If any has it, one of them is here."""
    ranked = best_first(scores, 0).tolist()
    best_whole = [at for at in ranked if whole[at]][:1]
    chosen = list(dict.fromkeys(best_whole + ranked))[: top or None]
    return sorted(chosen, key=lambda at: not whole[at])


def _pattern(gram: str) -> re.Pattern[str]:
    """A gram has only letters and digits. A Latin one must be a whole word."""
    return re.compile(f"(?<![a-z0-9]){gram}(?![a-z0-9])" if gram.isascii() else gram)


def _uses(gram: str, text: str, start: int = 0) -> int:
    uses = text.count(gram, start)
    return len(_pattern(gram).findall(text, start)) if uses and gram.isascii() else uses


def _snippet(passage: Passage, worth: dict[str, float]) -> str:
    """The place in the story with most of the query around it."""
    text = passage.folded
    spans = sorted(
        match.span()
        for gram in worth
        for match in islice(_pattern(gram).finditer(text, passage.body_start), SNIPPET_TRIES)
    )

    def nearby(span: tuple[int, int]) -> float:
        window = text[span[0] : span[1] + SNIPPET_REACH]
        return sum(value for gram, value in worth.items() if gram in window)

    return quote(passage, *max(spans, key=nearby), SNIPPET_REACH) if spans else passage.title
