"""The word lists and character classes that ship with the package."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path

import rjieba

from tfidf.resources import STOPWORD_FILES, entries
from tfidf.settings import NameKind, Settings
from tfidf.terms.user_lists import UserLists
from tfidf.text.script import fold

# The word lists and character classes that ship with the package.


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


# What jieba's general dictionary says of a word, whichever segmenter cuts the text.

PROPER = "nr", "ns", "nt", "nz"  # a person, a place, a body, any other name
CORPUS_SIZE = 100_000_000  # about the characters in the texts that the dictionary was made from


@cache
def tag(word: str) -> str:
    """Its part of speech, or "" for a word that the dictionary lacks."""
    return str(rjieba.tag(word, False)[0][1]) if rjieba.has_word(word) else ""


@cache
def frequency(word: str) -> int:
    """Its uses in the texts that the dictionary was made from."""
    return int(rjieba.suggest_freq(word)) if tag(word) else 0


@cache
def may_be_a_name(word: str) -> bool:
    """Accepts 荆州 and 灵吉; rejects 告诉."""
    return not tag(word) or tag(word).startswith(PROPER)


# Decide which words are worth counting as terms.

LONGEST_WORD = 30  # characters: anything longer is a key held down, or a hash

_OPENER, _AMOUNT = f"[{''.join(COUNT_OPENERS)}]", rf"[\d{''.join(NUMERALS)}]+"
_OR_SO = f"[余馀多来](?:{_AMOUNT})?"  # 五百余
_MEASURE = f"(?:{'|'.join(MEASURES)}){{1,2}}[儿半多]?"  # 遍, 个月, 年半
_COUNT = re.compile(f"{_OPENER}?{_AMOUNT}(?:{_OR_SO})?[大小]?(?:{_MEASURE})?")


def is_count(word: str) -> bool:
    """Accepts 二十遍, 第三 and 五百余里; rejects 八戒 and 五行山."""
    return _COUNT.fullmatch(word) is not None


def term_filter(
    settings: Settings, user: UserLists, kinds: Mapping[str, NameKind]
) -> Callable[[str], bool]:
    """A test for folded words. The user's lists overrule ours."""
    using_ours = settings.default_stopwords and not settings.raw
    unwanted = STOPWORDS if using_ours else frozenset()

    def is_term(word: str) -> bool:
        if word in user.aliases:
            return fold(user.aliases[word]) not in user.stopwords
        if word in user.stopwords or word in user.removed:
            return False
        if word in user.kinds or (kinds.get(word) == "person" and settings.discovers):
            return max(len(word), 2) >= settings.min_length  # even 岚, 七七 and 莫非
        if word in user.listed:
            return len(word) >= settings.min_length
        return len(word) >= settings.min_length and (settings.raw or _is_word(word, unwanted))

    return is_term


def _is_word(word: str, unwanted: frozenset[str]) -> bool:
    lettered = word.isalpha() or any(map(str.isalpha, word))
    return lettered and len(word) <= LONGEST_WORD and word not in unwanted and not is_count(word)
