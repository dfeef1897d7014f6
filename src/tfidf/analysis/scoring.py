"""The scoring formulas, in their papers' symbols.

N is the number of documents, df the number that hold a term, f its count in one document, L that
document's counted terms and avgL their mean.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tfidf.arrays import FloatArray, IntArray
from tfidf.index.counts import Index
from tfidf.messages import TfidfError, _
from tfidf.settings import MAX_FACTOR, Scoring, ScoringName
from tfidf.text.script import fold_each

# The scoring formulas, in their papers' symbols.
#
# N is the number of documents, df the number that hold a term, f its count in one document, L that
# document's counted terms and avgL their mean.

SINGLE_USE = 0.1  # which says little, but is all that a short text has


def story_tf(f: FloatArray, L: FloatArray | float, avgL: float, s: Scoring) -> FloatArray:
    """The uses after the first: a word that a chapter is about comes up again."""
    return np.maximum(f - 1, SINGLE_USE)


def article_idf(N: int, df: FloatArray) -> FloatArray:
    """Spärck Jones's, in bits."""
    return np.log2(N / df)


def bm25_tf(f: FloatArray, L: FloatArray | float, avgL: float, s: Scoring) -> FloatArray:
    """Robertson and Walker's saturating count."""
    return f * (s.k1 + 1) / (f + s.k1 * (1 - s.b + s.b * L / avgL))


def bm25_idf(N: int, df: FloatArray) -> FloatArray:
    """Lucene's form, which is never negative."""
    return np.log(1 + (N - df + 0.5) / (df + 0.5))


class Formula(NamedTuple):
    tf: Callable[[FloatArray, FloatArray | float, float, Scoring], FloatArray]
    idf: Callable[[int, FloatArray], FloatArray]
    unit_length: bool = False
    name_weight: float = 1  # a factor of the tf of a person, place or thing
    lists_once: bool = False  # whether a keyword that repeats a better one is left out


FORMULAS: dict[ScoringName, Formula] = {
    "story": Formula(story_tf, article_idf, name_weight=2, lists_once=True),
    "tfidf": Formula(lambda f, L, avgL, s: f, article_idf),
    "textbook": Formula(lambda f, L, avgL, s: f / L, lambda N, df: np.log(N / df)),
    "bm25": Formula(bm25_tf, bm25_idf),
    "smooth": Formula(lambda f, L, avgL, s: f, lambda N, df: 1 + np.log((1 + N) / (1 + df)), True),
}


class TermWeights:
    """An index under one scoring. `kinds` has each term's kind of name, or "" if it is none."""

    def __init__(
        self, index: Index, scoring: Scoring, idf: FloatArray | None, kinds: NDArray[np.str_]
    ) -> None:
        self.index, self.scoring, self.kinds = index, scoring, kinds
        self.formula = FORMULAS[scoring.name]
        self.idf = own_idf(index, scoring) if idf is None else idf
        self._factors = np.where(kinds != "", self.formula.name_weight, 1)
        self._mean_length = int(index.counts.sum()) / index.size

    def weigh(self, terms: IntArray, counts: IntArray) -> tuple[FloatArray, FloatArray]:
        """The tf and the score of each term of one document."""
        f = counts.astype(float)
        tf = (
            self.formula.tf(f, f.sum(), self._mean_length or 1, self.scoring) * self._factors[terms]
        )
        scores = tf * self.idf[terms]
        return tf, unit(scores) if self.formula.unit_length else scores


def own_idf(index: Index, scoring: Scoring) -> FloatArray:
    return FORMULAS[scoring.name].idf(index.size, index.df.astype(float))


def unit(vector: FloatArray) -> FloatArray:
    """The vector scaled to length 1, unless it is zero."""
    return vector / (math.sqrt((vector * vector).sum()) or 1)


def mutual_information(index: Index) -> float:
    """The sum of the collection weights (f_w / F) × log2(N/df), in bits (Aizawa, 2003)."""
    totals, _ = index.totals(range(index.size))
    return float((totals * np.log2(index.size / index.df)).sum() / max(totals.sum(), 1))


def best_first(scores: FloatArray, top: int) -> IntArray:
    """Where the `top` highest scores above zero are, or all for 0. Ties keep their order."""
    positive = np.flatnonzero(scores > 0)
    return positive[np.argsort(-scores[positive].round(12), kind="stable")][: top or None]


# IDF tables in jieba's format: a word and a number on each line.


def look_up(index: Index, table: dict[str, float], missing: float | None = None) -> FloatArray:
    """Each term's idf in a table. One that it lacks gets `missing`, or else the median."""
    missing = _median(table) if missing is None else missing
    terms = zip(index.spellings, index.keys, strict=True)
    return np.array([table.get(word, table.get(key, missing)) for word, key in terms], float)


def table_idf(index: Index, text: str, name: str) -> FloatArray:
    """Each term's idf in the user's table, which may be in either script."""
    table = {}
    for number, line in enumerate(text.split("\n"), 1):
        fields = line.split()
        if entry := _entry(fields) or _entry(line.replace(",", " ").split()):
            table[entry[0]] = entry[1]
        elif fields and not fields[0].startswith("#"):
            raise TfidfError(
                _(
                    "{name}, line {number}: expected a word and its idf, as in 盘丝洞 5.64.",
                    name=name,
                    number=number,
                )
            )
    if not table:
        raise TfidfError(
            _("{name} is empty. `tfidf build-idf BOOK --export FILE` writes a table.", name=name)
        )
    folded = dict(zip(fold_each(table), table.values(), strict=True))
    return look_up(index, folded | table, _median(table))


def own_table(index: Index, scoring: Scoring) -> dict[str, float]:
    return dict(zip(index.spellings, own_idf(index, scoring).tolist(), strict=True))


def table_lines(index: Index, scoring: Scoring) -> list[str]:
    """The book's own table. jieba cannot read a term that has a space in it."""
    if index.size < 2:
        raise TfidfError(
            _("With only one chapter every term has the same idf, so there is no table to export.")
        )
    entries = own_table(index, scoring).items()
    return [f"{term} {idf!r}\n" for term, idf in entries if " " not in term]


def _entry(fields: list[str]) -> tuple[str, float] | None:
    try:
        word, value = fields
        return (word, float(value)) if 0 <= float(value) <= MAX_FACTOR else None
    except ValueError:
        return None


def _median(table: dict[str, float]) -> float:
    """The upper one, as jieba takes it."""
    return float(np.sort(np.fromiter(table.values(), float))[len(table) // 2])
