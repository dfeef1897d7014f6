"""The word lists and character classes that ship with the package."""

from pathlib import Path

from tfidf.resources import STOPWORD_FILES, entries


def _load(name: str) -> frozenset[str]:
    return entries(Path(__file__).with_name("data") / f"{name}.txt")


STOPWORDS = frozenset[str]().union(*map(entries, STOPWORD_FILES))
FAMILIAR = frozenset("阿小老子")  # prefixes that stand in for a surname; 子 opens courtesy names
SURNAMES = _load("surnames") | FAMILIAR
HONORIFICS = _load("honorifics")
TITLES = _load("titles") | HONORIFICS
ROLES = _load("roles") | TITLES
LEGENDS = _load("legends")
PLACE_ENDINGS = _load("place_endings")
THING_ENDINGS = _load("thing_endings")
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
JAPANESE = _load("japanese")
