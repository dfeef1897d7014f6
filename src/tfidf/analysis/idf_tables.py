"""IDF tables in jieba's format: a word and a number on each line."""

import numpy as np

from tfidf.analysis.weights import own_idf
from tfidf.arrays import Floats
from tfidf.index.counts import Index
from tfidf.messages import TfidfError, _
from tfidf.settings import MAX_FACTOR, Scoring
from tfidf.text.script import fold_all


def look_up(index: Index, table: dict[str, float], missing: float | None = None) -> Floats:
    """Each term's idf in a table. One that it lacks gets `missing`, or else the median."""
    missing = _median(table) if missing is None else missing
    terms = zip(index.spellings, index.keys, strict=True)
    return np.array([table.get(word, table.get(key, missing)) for word, key in terms], float)


def table_idf(index: Index, text: str, name: str) -> Floats:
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
    folded = dict(zip(fold_all(table), table.values(), strict=True))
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
