"""Put the general dictionary, the book's words and the user's together into a way of cutting."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple

import numpy as np

from tfidf.arrays import BoolArray, IntArray
from tfidf.settings import SegmenterName, Settings
from tfidf.terms import segmenters
from tfidf.terms.lexicon import LONGEST_WORD, STOPWORDS
from tfidf.terms.new_words import Findings
from tfidf.terms.segmenters import Cutter, take_apart
from tfidf.terms.tokens import Tokens
from tfidf.terms.user_lists import UserLists, WordMatcher
from tfidf.text.script import BMP_SIZE, bmp_points, fold, fold_characters, fold_each, simplify

# Put the general dictionary, the book's words and the user's together into a way of cutting.

BOOST = 10  # a discovered word must outbid the general words that overlap it
PHRASE = 4  # characters: a stop word this long is a formula, which must be cut whole to be dropped

_RARE = re.compile("[\u3400-\u4dff\u9fd6-\u9fff]")


class Vocabulary(NamedTuple):
    """A book's own words. Plain data, and long lists as strings, to travel to a worker quickly."""

    segmenter: SegmenterName
    dictionary: str  # "word frequency …"
    whole: frozenset[str]  # folded, and kept whole whatever the segmenter would do
    wanted: str  # the words that the first cut may have cut apart, with a NUL between two
    suspects: frozenset[str]  # its words that are glued or removed, or that hold a listed word

    def cutter(self) -> Cutter:
        fields = self.dictionary.split()
        entries = zip(fields[::2], map(int, fields[1::2]), strict=True)
        own = segmenters.with_dictionary(self.segmenter, entries)
        return _keeping(self.whole, fold_characters, own.cut)


def plain_cutter(settings: Settings, user: UserLists) -> Cutter:
    """By the segmenter's own words, changed only by the user's lists."""
    general = segmenters.general(settings.segmenter)
    if settings.segmenter == "whitespace":  # the spaces have the last word
        return general.cut

    @cache
    def parts(word: str) -> list[str]:  # the HMM can rebuild any word, so this comes after it
        return take_apart(word, general, lambda piece: fold(piece) in user.removed)

    def guess_without_removed(text: str) -> list[str]:
        return [part for word in general.guess(text) for part in parts(word)]

    return _keeping(user.listed, fold, guess_without_removed if user.removed else general.guess)


def own_vocabulary(settings: Settings, user: UserLists, findings: Sequence[Findings]) -> Vocabulary:
    """The words of the first cut, less the glued ones, plus those discovered in the book."""
    weights: Counter[str] = Counter()
    for block in findings:
        weights.update(block.used)
        weights.update({word: BOOST * uses for word, uses in block.found.items()})
    found = {word for block in findings for word in block.found}
    glued = {word for block in findings for word in block.glued} - found
    suspects = _take_out(weights, glued, user.removed, segmenters.general(settings.segmenter))
    formulas = {word for word in STOPWORDS if len(word) >= PHRASE and not word.isascii()}
    phrases = simplify("\n".join((formulas | user.stopwords) - user.removed)).split()
    weights.update(phrases)
    if user.listed:
        spans, words = WordMatcher(user.listed).spans, zip(weights, fold_each(weights), strict=True)
        suspects.update(word for word, key in words if any(spans(key)))
    # Neither jieba keeps 莉娅·沃恩 in one piece, and the original drops rare characters too.
    awkward = {fold(word) for word in found & weights.keys() if "·" in word or _RARE.search(word)}
    wanted = user.listed.union(phrases, *(block.missed for block in findings))
    whole, dictionary = frozenset(user.listed | awkward), _as_dictionary(weights)
    return Vocabulary(settings.segmenter, dictionary, whole, "\0".join(wanted), frozenset(suspects))


def _as_dictionary(weights: Counter[str]) -> str:
    # A large total makes each cut cost more, so 贾宝玉 holds against the boosted 宝玉.
    padding = f"。 {BOOST * weights.total()}"
    entries = (f"{w} {n}" for w, n in weights.items() if w[0].isalnum() and not w[LONGEST_WORD:])
    return " ".join([padding, *entries])


def _take_out(
    weights: Counter[str], glued: set[str], removed: set[str], general: segmenters.Segmenter
) -> set[str]:
    """Hand the weight of each glued or removed word on to its parts, and return those words."""

    def is_unwanted(word: str) -> bool:
        return word in glued or bool(removed and fold(word) in removed)

    keys = zip(weights, fold_each(weights), strict=True) if removed else ()
    for word in sorted(taken := glued.union(word for word, key in keys if key in removed)):
        weight = weights.pop(word, 0)
        for part in take_apart(word, general, is_unwanted):
            weights[part] += weight
    return taken


def _keeping(words: Collection[str], fold: Callable[[str], str], cut: Cutter) -> Cutter:
    """Each of these folded words is one token, and `cut` cuts what lies between them."""
    return partial(_cut_around, WordMatcher(words), fold, cut) if words else cut


def _cut_around(
    whole: WordMatcher, fold: Callable[[str], str], cut: Cutter, text: str
) -> list[str]:
    words, done = [], 0
    for start, end in whole.spans(fold(text)):
        words += cut(text[done:start])
        words.append(text[start:end])
        done = end
    return words + cut(text[done:])


# Cut again, with the book's own vocabulary, the stretches that the first cut may have wrong.


def recut(vocabulary: Vocabulary, tokens: Tokens) -> Tokens:
    """In doubt are the suspect words, and those beside a cut that may lie inside a wanted word."""
    cut, pairs = _prepared(vocabulary)
    marked = np.fromiter(map(vocabulary.suspects.__contains__, tokens.words), bool)[tokens.ids]
    parted = pairs.parted(tokens)
    marked[1:] |= parted
    marked[:-1] |= parted
    marked[1:] |= marked[:-1]  # and a neighbour may take what is left over: 者笑/道 is 者/笑道
    marked[:-1] |= marked[1:]
    return tokens.replaced(marked, Tokens.of(cut, [_stretches(tokens, marked)]))


class _Pairs:
    """Which characters stand side by side in some words, as a square table."""

    def __init__(self, words: str) -> None:
        letters = _letters(words)
        used = np.flatnonzero(np.bincount(letters)[1:]) + 1
        self._number = np.zeros(
            BMP_SIZE, np.uint32
        )  # 0 for NUL, and for a character of none of them
        self._number[used] = np.arange(len(used)) + 1
        self._table = np.zeros((len(used) + 1,) * 2, bool)
        self._table[self._number[letters[:-1]], self._number[letters[1:]]] = True
        self._table[0] = self._table[:, 0] = False

    def parted(self, tokens: Tokens) -> BoolArray:
        """For each cut between two tokens, whether it parts such a pair."""
        letters, ends = self._number[_letters("".join(tokens.words))], np.cumsum(tokens.lengths)
        rows, columns = letters[ends - 1] * len(self._table), letters[ends - tokens.lengths]
        parted: BoolArray = self._table.take(
            rows.take(tokens.ids[:-1]) + columns.take(tokens.ids[1:])
        )
        return parted


@lru_cache(maxsize=1)  # each process builds them once, for all its blocks
def _prepared(vocabulary: Vocabulary) -> tuple[Cutter, _Pairs]:
    return vocabulary.cutter(), _Pairs(vocabulary.wanted)


def _stretches(tokens: Tokens, marked: BoolArray) -> str:
    """The text of the marked tokens, with a NUL in place of the token that follows each run."""
    words = np.array([*tokens.words, "\0"], object)
    ids = np.where(marked, tokens.ids, np.int32(len(tokens.words)))
    return "".join(words[ids.compress(marked | np.roll(marked, 1))])


def _letters(text: str) -> IntArray:
    """In one script and case, and with a full stop as the middle dot that it may stand for."""
    return bmp_points(fold_characters(text).replace(".", "·").replace("．", "·"))
