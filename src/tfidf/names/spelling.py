"""What a string's own characters, and jieba's dictionary, say of its kind."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np

from tfidf.arrays import BoolArray
from tfidf.names.address import surname_of
from tfidf.names.candidates import MAX_NAME_NGRAM_LENGTH
from tfidf.terms import lexicon
from tfidf.terms.dictionary import dictionary_frequency, may_be_a_name, pos_tag
from tfidf.terms.lexicon import is_quantity
from tfidf.text.script import BMP_SIZE, is_one_of

Columns = Iterator[tuple[str, Any]]  # a name, and a number or a flag for each string

GRAMMAR_BESIDE_NAMES = (
    lexicon.PARTICLES | lexicon.SPEECH_VERBS | lexicon.WEAK_STARTS | lexicon.WEAK_ENDS
)
MIN_COMMON_HEAD_FREQUENCY = 1000  # uses in the dictionary's texts
ROLE_PREFIXES = "那这众大小老少二三四阿"  # 那老者, 二师兄
# What the dictionary lists a word as, by how its tag begins.
DICTIONARY_TAG_GROUPS = {
    "a person": ["nr"],
    "a place": ["ns"],
    "another name": ["nt", "nz"],
    "a noun": ["n", "ng"],
    "a verb": ["v", "vn"],
    "an adjective": ["a", "ad", "an"],
    "an idiom": ["i", "l"],
}


class Spelling:
    """Some strings, as arrays of their sizes and characters."""

    def __init__(self, strings: list[str]) -> None:
        self.strings, self.sizes = strings, np.fromiter(map(len, strings), np.int32)
        letters = (
            np.array(strings, f"U{MAX_NAME_NGRAM_LENGTH}").view(np.uint32).clip(max=BMP_SIZE - 1)
        )
        self.letters = letters.reshape(len(strings), MAX_NAME_NGRAM_LENGTH)
        self.first = self.letters[:, 0]
        self.last = self.letters[
            np.arange(len(strings)), self.sizes.clip(max=MAX_NAME_NGRAM_LENGTH) - 1
        ]
        self.frequencies = np.fromiter(map(dictionary_frequency, strings), float)
        self._heads, self._tails = [s[:2] for s in strings], [s[-2:] for s in strings]

    def columns(self) -> Columns:
        yield from self._of_characters()
        yield from self._of_word_lists()
        yield from self._of_the_dictionary()

    def _of_characters(self) -> Columns:
        letters, sizes, last = self.letters, self.sizes, self.last
        for size, name in enumerate(["one character", "two characters", "three characters"], 1):
            yield f"has {name}", sizes == size
        yield "is Latin, with a capital", self.first - ord("A") < 26  # Nora
        yield "is Latin, with no capital", self.first - ord("a") < 26
        yield "has a middle dot", np.any(letters == ord("·"), axis=1)
        yield (
            "spells foreign sounds",
            is_one_of(letters, lexicon.TRANSLITERATION).sum(axis=1) / sizes,
        )
        yield (
            "has a Japanese family name",
            is_one_of(letters[:, 1], lexicon.JAPANESE_SURNAME_ENDINGS),
        )
        yield "begins with grammar", is_one_of(self.first, lexicon.WEAK_STARTS)
        yield "ends with grammar", is_one_of(last, lexicon.WEAK_ENDS)
        yield "holds a particle", np.any(is_one_of(letters, lexicon.PARTICLES - {"者"}), axis=1)
        yield (
            "holds 和",
            np.any(is_one_of(letters[:, 2:], "和"), axis=1) & (sizes > 4),
        )  # 哈利和罗恩
        yield "is one character twice", (letters[:, 1] == self.first) & (sizes == 2)  # 盈盈
        yield "is ours or yours", is_one_of(self.first, "本敝贵") & (sizes == 2)  # 敝帮
        numerals = is_one_of(letters, lexicon.NUMERALS)
        yield "is a number", numerals.sum(axis=1) == sizes  # 七七
        count = numerals[:, 0] & is_one_of(letters[:, 1], lexicon.MEASURE_WORDS)
        yield "begins with a count", count & (sizes > 3)  # 九颗灵石
        for kind, endings in ("place", lexicon.PLACE_ENDINGS), ("thing", lexicon.THING_ENDINGS):
            yield f"ends as a {kind}", is_one_of(last, endings) & (sizes > 1)
            yield f"ends as a {kind}, and is long", is_one_of(last, endings) & (sizes > 2)

    def _of_word_lists(self) -> Columns:
        strings, long, is_role = self.strings, self.sizes > 3, lexicon.ROLES.__contains__
        family = np.fromiter(map(len, map(surname_of, strings)), np.int32)
        rests = (
            s[size:].lstrip(ROLE_PREFIXES) for s, size in zip(strings, family.tolist(), strict=True)
        )
        surnamed = (family > 0) & (self.sizes <= family + 2)
        stop_word = _flags(lexicon.STOPWORDS.__contains__, strings)
        house = is_one_of(self.last, "家宅府兵营") & (self.sizes == family + 1)
        yield "has a surname", surnamed  # 林风
        yield "has a surname, and is not listed", surnamed & (self.frequencies == 0)
        yield "has a surname of two characters", family == 2  # 百里东风
        yield "is a surname", _flags(lexicon.SURNAMES.__contains__, strings)  # 欧阳
        yield "is a family's house or troops", house & (family > 0)  # 曹宅, 魏兵
        role = _flags(is_role, strings) | _flags(
            is_role, (s.lstrip(ROLE_PREFIXES) for s in strings)
        )
        yield "is a role", role  # 小丫头
        yield "is a surname and a role", _flags(is_role, rests) & (family > 0)  # 方先生
        yield "begins with a role", _flags(is_role, self._heads) & long  # 太守刘表
        yield "ends with a role", _flags(is_role, self._tails) & long  # 紫衣少女
        yield (
            "ends with a title",
            _flags(lexicon.TITLES.__contains__, self._tails) & long,
        )  # 灵吉菩萨
        yield "ends with an honorific", _flags(lexicon.HONORIFICS.__contains__, self._tails) & long
        yield "is a figure of legend", _flags(lexicon.LEGENDS.__contains__, strings)  # 嫦娥
        yield "is a stop word", stop_word
        yield "is a stop word with a surname", stop_word & surnamed  # 莫非
        yield "is a count", _flags(is_quantity, strings)  # 两人

    def _of_the_dictionary(self) -> Columns:
        tags, new = np.array(list(map(pos_tag, self.strings)), "U2"), self.frequencies == 0
        for name, own in DICTIONARY_TAG_GROUPS.items():
            yield f"is listed as {name}", np.any([tags == one for one in own], axis=0)
        yield "is not listed", new
        yield "is a well-known place", np.log1p(self.frequencies) / 5 * (tags == "ns")
        head, tail = (
            np.fromiter(map(dictionary_frequency, ends), float)
            for ends in (self._heads, self._tails)
        )
        yield "holds a common word", np.log1p(np.maximum(head, tail)) / 8 * (self.sizes > 2)
        word = ~_flags(may_be_a_name, self._tails) & (self.sizes == 3)
        yield (
            "is a surname and a common word",
            word & is_one_of(self.first, lexicon.SURNAMES),
        )  # 蒙天恩
        grammar = is_one_of(self.last, GRAMMAR_BESIDE_NAMES) & (self.sizes == 3)
        yield "is a common word and grammar", grammar & (head > MIN_COMMON_HEAD_FREQUENCY)  # 尤其是
        used = np.flatnonzero(np.bincount(self.letters.ravel())[1:]) + 1
        alone = np.full(BMP_SIZE, np.inf)
        alone[used] = list(map(dictionary_frequency, map(chr, used.tolist())))
        yield "is new, but of common characters", np.log1p(alone[self.letters].min(1)) / 8 * new


def _flags(test: Callable[[str], bool], strings: Iterable[str]) -> BoolArray:
    return np.fromiter(map(test, strings), bool)
