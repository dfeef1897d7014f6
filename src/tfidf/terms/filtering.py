"""Decide which words are worth counting as terms."""

import re
from collections.abc import Callable, Mapping

from tfidf.settings import NameKind, Settings
from tfidf.terms.characters import COUNT_OPENERS, MEASURES, NUMERALS, STOPWORDS
from tfidf.terms.user_words import UserWords
from tfidf.text.script import fold

LONGEST_WORD = 30  # characters: anything longer is a key held down, or a hash

_OPENER, _AMOUNT = f"[{''.join(COUNT_OPENERS)}]", rf"[\d{''.join(NUMERALS)}]+"
_OR_SO = f"[余馀多来](?:{_AMOUNT})?"  # 五百余
_MEASURE = f"(?:{'|'.join(MEASURES)}){{1,2}}[儿半多]?"  # 遍, 个月, 年半
_COUNT = re.compile(f"{_OPENER}?{_AMOUNT}(?:{_OR_SO})?[大小]?(?:{_MEASURE})?")


def is_count(word: str) -> bool:
    """Accepts 二十遍, 第三 and 五百余里; rejects 八戒 and 五行山."""
    return _COUNT.fullmatch(word) is not None


def term_filter(
    settings: Settings, user: UserWords, kinds: Mapping[str, NameKind]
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
