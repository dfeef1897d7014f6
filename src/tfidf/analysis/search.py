"""Which chapter tells of something: BM25 over pairs of characters.

Pairs beat words here. A query is short and often no sentence, so a segmenter would seldom cut it
as it cut the book.
"""

import re
from collections.abc import Sequence
from itertools import islice

import numpy as np

from tfidf.analysis.concordance import quote
from tfidf.analysis.rows import Hit
from tfidf.analysis.weights import best_first, bm25_idf, bm25_tf
from tfidf.errors import TfidfError
from tfidf.messages import _
from tfidf.settings import Scoring
from tfidf.text.passages import Passage
from tfidf.text.script import fold

TITLE_WEIGHT = 3  # a mention in the title is worth this many in the text
LONGEST_QUERY = 200  # characters
SNIPPET_REACH = 20
SNIPPET_TRIES = 20  # for each pair


def query_grams(query: str) -> list[str]:
    """Each pair of adjacent characters. A lone character and a Latin word stand for themselves."""
    if len(query) > LONGEST_QUERY:
        raise TfidfError(
            _("A query may have up to {limit} characters. Shorten it.", limit=LONGEST_QUERY)
        )
    grams: list[str] = []
    for run in re.findall(r"[a-z0-9]{2,}|(?:(?![a-z0-9]{2})[^\W_])+", fold(query)):
        grams += (
            [run] if run.isascii() else [run[at : at + 2] for at in range(max(len(run) - 1, 1))]
        )
    if not grams:
        raise TfidfError(_("The query has no words. Try something like 三借芭蕉扇."))
    return list(dict.fromkeys(grams))


def search(passages: Sequence[Passage], grams: list[str], scoring: Scoring, top: int) -> list[Hit]:
    titles = [fold(passage.title) for passage in passages]
    f = np.array(
        [
            [
                _uses(gram, p.folded, p.body_start) + TITLE_WEIGHT * _uses(gram, title)
                for gram in grams
            ]
            for p, title in zip(passages, titles, strict=True)
        ],
        float,
    )
    lengths = np.array([len(passage.text) + 1 for passage in passages], float)
    idf = bm25_idf(len(passages), (f > 0).sum(0))
    documents, used = np.nonzero(f)
    parts = bm25_tf(f[documents, used], lengths[documents], lengths.mean(), scoring) * idf[used]
    scores = np.bincount(documents, parts, len(passages)).astype(float)
    worth = dict(zip(grams, idf.tolist(), strict=True))
    return [
        Hit(
            rank=rank,
            chapter=passages[at].label,
            title=passages[at].title,
            score=float(scores[at]),
            snippet=_snippet(passages[at], worth),
        )
        for rank, at in enumerate(best_first(scores, top).tolist(), 1)
    ]


def _pattern(gram: str) -> re.Pattern[str]:
    """A gram has only letters and digits. A Latin one must be a whole word."""
    return re.compile(f"(?<![a-z0-9]){gram}(?![a-z0-9])" if gram.isascii() else gram)


def _uses(gram: str, text: str, start: int = 0) -> int:
    uses = text.count(gram, start)
    return len(_pattern(gram).findall(text, start)) if uses and gram.isascii() else uses


def _snippet(passage: Passage, worth: dict[str, float]) -> str:
    """The place in the story with most of the query round it."""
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
