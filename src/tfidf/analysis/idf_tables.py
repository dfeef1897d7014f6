"""Read IDF tables in jieba's format: a word, one space and a number on each line."""

import math
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from tfidf.analysis.weights import Floats
from tfidf.errors import TfidfError
from tfidf.index import Index
from tfidf.reading.script import fold


@cache
def general_table() -> dict[str, float]:
    """The table that jieba ships, found without the second it takes to import jieba.analyse."""
    spec = find_spec("jieba")
    assert spec and spec.origin, "jieba is a dependency"
    fields = (Path(spec.origin).parent / "analyse" / "idf.txt").read_text("utf-8").split()
    return dict(zip(fields[::2], map(float, fields[1::2]), strict=True))


def parse_table(text: str, name: str) -> dict[str, float]:
    table = {}
    for number, line in enumerate(text.split("\n"), 1):
        if not (fields := line.replace(",", " ").replace("，", " ").split()):
            continue
        try:
            word, value = fields
            table[word] = float(value)
            if not 0 <= table[word] < math.inf:
                raise ValueError
        except ValueError:
            if not fields[0].startswith("#"):
                expected = "expected a word and its idf, as in 盘丝洞 5.64"
                raise TfidfError(f"{name}, line {number}: {expected}.") from None
    if not table:
        raise TfidfError(f"{name} is empty. `tfidf build-idf BOOK --export FILE` writes a table.")
    return table


def look_up(index: Index, table: dict[str, float], *, any_script: bool) -> Floats:
    """Each term's idf. One that the table lacks gets its median, taken as jieba takes it."""
    values = np.fromiter(table.values(), float)
    median = np.partition(values, len(values) // 2)[len(values) // 2]
    if any_script:
        table = dict(zip(fold(" ".join(table)).split(), table.values(), strict=True)) | table
    terms = zip(index.spellings, index.keys, strict=True)
    return np.array([table.get(spelling, table.get(key, median)) for spelling, key in terms], float)
