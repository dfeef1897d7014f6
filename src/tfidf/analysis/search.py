"""Which chapter tells of something: BM25 over a query's phrase, words and pairs of characters.

A query is short and often no sentence, so the book may well put it in other words. Pairs find
those too, but count for less.
"""

import re
from collections.abc import Sequence
from itertools import islice

import numpy as np

from tfidf.analysis.concordance import quote
from tfidf.analysis.rows import Hit
from tfidf.analysis.weights import best_first, bm25_idf, bm25_tf
from tfidf.arrays import Flags, Floats
from tfidf.messages import TfidfError, _
from tfidf.settings import Scoring, check
from tfidf.terms.segmenters import general
from tfidf.text.paragraphs import Passage
from tfidf.text.script import fold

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


def _listed(scores: Floats, whole: Flags, top: int) -> list[int]:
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
