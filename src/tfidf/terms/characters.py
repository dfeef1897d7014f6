"""The word lists and character classes that ship with the package."""

from functools import cache
from pathlib import Path

from tfidf.resources import STOPWORD_FILES
from tfidf.terms.lexicon import WordList, words_of

_DATA = Path(__file__).with_name("data")


@cache
def default_stopwords() -> frozenset[str]:
    lists = (WordList(path.name, path.read_text("utf-8")) for path in STOPWORD_FILES)
    return frozenset(word for source in lists for word in words_of(source))


def _load(name: str) -> frozenset[str]:
    lines = (_DATA / f"{name}.txt").read_text("utf-8").splitlines()
    return frozenset(entry for line in lines for entry in line.partition("#")[0].split())


SURNAMES = _load("surnames")
TITLES = _load("titles")
SUFFIXES = _load("suffixes")
SPEECH = _load("speech")
PARTICLES = _load("particles")
WEAK_STARTS = _load("weak_starts")
WEAK_ENDS = _load("weak_ends")
NUMERALS = _load("numerals")
DEMONSTRATIVES = _load("demonstratives")
COUNT_OPENERS = _load("count_openers") | DEMONSTRATIVES
MEASURES = _load("measures")
TRANSLITERATION = _load("transliteration")
