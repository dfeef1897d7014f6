"""Score terms as tf × idf, and read and write tables of idf values.

The formulas keep their papers' symbols:

    N      the number of documents
    df     the number of documents that contain a term
    f      the count of a term in one document
    L      the length of that document: the sum of its counts
    avgL   the mean of L over all documents

docs/formulas.md lists the formulas with their sources.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tfidf.arrays import FloatArray, IntArray
from tfidf.index.counts import Index
from tfidf.messages import TfidfError, _
from tfidf.resources import GENERAL_MEDIAN_IDF, general_idf
from tfidf.settings import MAX_FACTOR, Scoring, ScoringName
from tfidf.text.script import fold_each

# The `story` tf of a term that occurs once. That says little, but a short text has nothing else.
MIN_STORY_TF = 0.1
# Scores are sorted to this many decimal places, so that rounding errors do not decide ties.
SCORE_DECIMALS = 12


class Formula(NamedTuple):
    """The two factors of a scoring, and the adjustments that go with them."""

    tf: Callable[[FloatArray, FloatArray | float, float, Scoring], FloatArray]
    idf: Callable[[int, FloatArray], FloatArray]
    normalizes: bool = False  # whether each document's scores are scaled to length 1
    name_weight: float = 1  # multiplies the tf of a person, place or thing
    drops_overlaps: bool = False  # whether a keyword that overlaps a better one is left out


def story_tf(f: FloatArray, L: FloatArray | float, avgL: float, scoring: Scoring) -> FloatArray:
    """Return the number of occurrences after the first, but at least MIN_STORY_TF.

    A word that a chapter is about occurs in it more than once.
    """
    return np.maximum(f - 1, MIN_STORY_TF)


def count_tf(f: FloatArray, L: FloatArray | float, avgL: float, scoring: Scoring) -> FloatArray:
    """Return the count unchanged."""
    return f


def relative_tf(f: FloatArray, L: FloatArray | float, avgL: float, scoring: Scoring) -> FloatArray:
    """Return the count as a share of the document's length."""
    return f / L


def bm25_tf(f: FloatArray, L: FloatArray | float, avgL: float, scoring: Scoring) -> FloatArray:
    """Return Robertson and Walker's saturating count.

    Each further occurrence adds less, and the result never passes k1 + 1. The parameter b says how
    much the counts of a long document are reduced.
    """
    k1 = scoring.k1
    b = scoring.b
    return f * (k1 + 1) / (f + k1 * (1 - b + b * L / avgL))


def log2_idf(N: int, df: FloatArray) -> FloatArray:
    """Return Spärck Jones's idf, in bits."""
    return np.log2(N / df)


def ln_idf(N: int, df: FloatArray) -> FloatArray:
    """Return Spärck Jones's idf, with the natural logarithm."""
    return np.log(N / df)


def bm25_idf(N: int, df: FloatArray) -> FloatArray:
    """Return BM25's idf in Lucene's form, which is never negative."""
    return np.log(1 + (N - df + 0.5) / (df + 0.5))


def smooth_idf(N: int, df: FloatArray) -> FloatArray:
    """Return scikit-learn's default idf, which is 1 for a term that is in every document."""
    return 1 + np.log((1 + N) / (1 + df))


def unit_idf(N: int, df: FloatArray) -> FloatArray:
    """Return 1 for every term, so that a score is its tf."""
    return np.ones_like(df)


# To add a scoring:
# 1. Add its name to `ScoringName` in settings.py. `--scoring` and `Scoring` then accept it.
# 2. Add a row here, with functions from above or new ones that take the same parameters.
# 3. Describe it in docs/formulas.md, and under `--scoring` in docs/reference.md.
# 4. Test it in tests/analysis/test_scoring.py, against figures worked by hand or an
#    independent library.
# A table's caption shows the name untranslated, unless cli/request.py and the .po file in locale/
# give it a translation.
FORMULAS: dict[ScoringName, Formula] = {
    "story": Formula(tf=story_tf, idf=log2_idf, name_weight=2, drops_overlaps=True),
    "tfidf": Formula(tf=count_tf, idf=log2_idf),
    "textbook": Formula(tf=relative_tf, idf=ln_idf),
    "bm25": Formula(tf=bm25_tf, idf=bm25_idf),
    "smooth": Formula(tf=count_tf, idf=smooth_idf, normalizes=True),
    "count": Formula(tf=count_tf, idf=unit_idf),
}


class TermWeights:
    """An index with one scoring, which can score the terms of any document.

    `idf` and `kinds` are indexed by term. If no `idf` is given, it is computed from the index.
    `kinds` has "person", "place" or "thing" for a name, and "" for any other term.
    """

    def __init__(
        self, index: Index, scoring: Scoring, idf: FloatArray | None, kinds: NDArray[np.str_]
    ) -> None:
        self.index = index
        self.scoring = scoring
        self.kinds = kinds
        self.formula = FORMULAS[scoring.name]
        self.idf = book_idf(index, scoring) if idf is None else idf
        self._name_weights = np.where(kinds != "", self.formula.name_weight, 1)  # by term
        self._mean_length = int(index.counts.sum()) / index.document_count

    def tf_and_scores(self, terms: IntArray, counts: IntArray) -> tuple[FloatArray, FloatArray]:
        """Return the tf and the score of each term of one document, in the order of `terms`.

        Pass all the terms of the document, because its length is taken from their counts.
        """
        f = counts.astype(float)
        L = f.sum()
        avgL = self._mean_length or 1
        tf = self.formula.tf(f, L, avgL, self.scoring) * self._name_weights[terms]
        scores = tf * self.idf[terms]
        if self.formula.normalizes:
            scores = unit_vector(scores)
        return tf, scores


def book_idf(index: Index, scoring: Scoring) -> FloatArray:
    """Return the idf of every term, computed from the documents of this index."""
    return FORMULAS[scoring.name].idf(index.document_count, index.df.astype(float))


def unit_vector(vector: FloatArray) -> FloatArray:
    """Return the vector scaled to length 1. A vector of zeros stays as it is."""
    length = math.sqrt((vector * vector).sum())
    return vector / (length or 1)


def top_positions(scores: FloatArray, top: int) -> IntArray:
    """Return the positions of the `top` highest scores above zero, highest first.

    If `top` is 0, all the scores above zero are taken. Equal scores keep their order.
    """
    positions = np.flatnonzero(scores > 0)
    if 0 < top < len(positions):  # only the highest need to be sorted
        rounded = scores[positions].round(SCORE_DECIMALS)
        positions = positions[rounded >= np.partition(rounded, -top)[-top]]
    return positions[descending_order(scores[positions])][: top or None]


def descending_order(scores: FloatArray) -> IntArray:
    """Return the positions of all the scores, highest first. Equal scores keep their order."""
    return np.argsort(-scores.round(SCORE_DECIMALS), kind="stable")


def mutual_information(index: Index) -> float:
    """Return the mutual information between documents and terms, in bits (Aizawa, 2003).

    It is the sum of the collection weights (f_w / F) × log2(N/df), where f_w is the count of a term
    in all the documents, and F is the sum of those counts.
    """
    f_w, _df = index.totals(range(index.document_count))
    F = max(f_w.sum(), 1)
    return float((f_w * np.log2(index.document_count / index.df)).sum() / F)


def general_idf_of(index: Index) -> FloatArray:
    """Return every term's idf in general Chinese. A term that the table lacks gets its median."""
    return _look_up_terms(index, general_idf, GENERAL_MEDIAN_IDF)


def _look_up_terms(
    index: Index, look_up: Callable[[str], float | None], default: float
) -> FloatArray:
    """Return the idf of every term, looked up by its spelling and then by its folded form."""
    values = []
    for spelling, key in zip(index.spellings, index.keys, strict=True):
        value = look_up(spelling)
        if value is None and key != spelling:
            value = look_up(key)
        values.append(default if value is None else value)
    return np.array(values, float)


def _upper_median(table: dict[str, float]) -> float:
    """Return the median idf. Of two middle values it takes the higher, as jieba does."""
    values = np.sort(np.fromiter(table.values(), float))
    return float(values[len(table) // 2])


def idf_from_user_table(index: Index, text: str, file_name: str) -> FloatArray:
    """Return the idf of every term, looked up in the text of the user's table.

    The table may be in simplified or traditional script. A term that it lacks gets its median.
    """
    table = _parse_idf_table(text, file_name)
    folded_table = dict(zip(fold_each(table), table.values(), strict=True))
    return _look_up_terms(index, (folded_table | table).get, default=_upper_median(table))


def _parse_idf_table(text: str, file_name: str) -> dict[str, float]:
    """Return the idf of each word of a table in jieba's format: a word and a number on each line.

    A comma may also separate the two. A line that is no such entry is an error, unless it is blank
    or begins with #. So is a table with no entries.
    """
    table = {}
    for line_number, line in enumerate(text.split("\n"), 1):
        fields = line.split()
        entry = _parse_idf_entry(fields) or _parse_idf_entry(line.replace(",", " ").split())
        if entry:
            word, idf = entry
            table[word] = idf
        elif fields and not fields[0].startswith("#"):
            raise TfidfError(
                _(
                    "{name}, line {number}: expected a word and its idf, as in 盘丝洞 5.64.",
                    name=file_name,
                    number=line_number,
                )
            )
    if not table:
        raise TfidfError(
            _(
                "{name} is empty. `tfidf build-idf BOOK --export FILE` writes a table.",
                name=file_name,
            )
        )
    return table


def _parse_idf_entry(fields: list[str]) -> tuple[str, float] | None:
    """Return a word and its idf, or None unless the fields are a word and a number in range."""
    if len(fields) != 2:
        return None
    word, number = fields
    try:
        idf = float(number)
    except ValueError:
        return None
    return (word, idf) if 0 <= idf <= MAX_FACTOR else None


def idf_table_lines(index: Index, scoring: Scoring) -> list[str]:
    """Return the book's own idf as the lines of a table in jieba's format.

    A term that has a space in it is left out, because jieba cannot read it.
    """
    if index.document_count < 2:
        raise TfidfError(
            _("With only one chapter every term has the same idf, so there is no table to export.")
        )
    table = book_idf_table(index, scoring)
    return [f"{term} {idf!r}\n" for term, idf in table.items() if " " not in term]


def book_idf_table(index: Index, scoring: Scoring) -> dict[str, float]:
    """Return the book's own idf of every term, by the term's spelling."""
    return dict(zip(index.spellings, book_idf(index, scoring).tolist(), strict=True))
