"""IDF tables in jieba's format: a word and a number on each line."""

import math
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from tfidf.analysis.weights import Floats, Weights
from tfidf.errors import TfidfError
from tfidf.index import Index
from tfidf.reading.script import fold_all


def general_idf(index: Index) -> Floats:
    """Each term's idf in the table that jieba ships."""
    table = _general_table()
    return _look_up(index, table, _median(table))


def table_idf(index: Index, text: str, name: str) -> Floats:
    """Each term's idf in the user's table, which may be in either script."""
    table = {}
    for number, line in enumerate(text.split("\n"), 1):
        fields = line.split()
        if entry := _entry(fields) or _entry(line.replace(",", " ").split()):
            table[entry[0]] = entry[1]
        elif fields and not fields[0].startswith("#"):
            raise TfidfError(
                f"{name}, line {number}: expected a word and its idf, as in 盘丝洞 5.64."
            )
    if not table:
        raise TfidfError(f"{name} is empty. `tfidf build-idf BOOK --export FILE` writes a table.")
    folded = dict(zip(fold_all(table), table.values(), strict=True))
    return _look_up(index, folded | table, _median(table))


def table_lines(weights: Weights) -> Iterator[str]:
    """jieba cannot read a term that has a space in it."""
    for term, idf in zip(weights.index.spellings, weights.idf.tolist(), strict=True):
        if " " not in term:
            yield f"{term} {idf!r}\n"


def _entry(fields: list[str]) -> tuple[str, float] | None:
    try:
        word, value = fields
        return (word, float(value)) if 0 <= float(value) < math.inf else None
    except ValueError:
        return None


@cache
def _general_table() -> dict[str, float]:
    """Found by its path, since importing jieba.analyse takes a second."""
    spec = find_spec("jieba")
    assert spec and spec.origin, "jieba is a dependency"
    fields = (Path(spec.origin).parent / "analyse" / "idf.txt").read_text("utf-8").split()
    return dict(zip(fields[::2], map(float, fields[1::2]), strict=True))


def _median(table: dict[str, float]) -> float:
    """The upper one, as jieba takes it."""
    return float(np.sort(np.fromiter(table.values(), float))[len(table) // 2])


def _look_up(index: Index, table: dict[str, float], missing: float) -> Floats:
    terms = zip(index.spellings, index.keys, strict=True)
    return np.array(
        [table.get(spelling, table.get(key, missing)) for spelling, key in terms], float
    )
