"""Put the book's words and the user's together into the segmenter that makes the final cut."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from itertools import compress

from tfidf.settings import SegmenterName, Settings
from tfidf.terms import segmenters
from tfidf.terms.characters import STOPWORDS
from tfidf.terms.discovery.study import Findings
from tfidf.terms.filtering import LONGEST_WORD
from tfidf.terms.matcher import Matcher
from tfidf.terms.segmenters import take_apart
from tfidf.terms.user_words import UserWords
from tfidf.text.script import fold, fold_all, fold_characters, simplify

BOOST = 10  # a discovered word must outbid the general words that overlap it
PHRASE = 4  # characters: a stop word this long is a formula, which must be cut whole to be dropped


@dataclass(frozen=True)
class Cutter:
    """Plain data, so that it can travel to a worker process."""

    segmenter: SegmenterName
    whole: frozenset[str]
    removed: frozenset[str] = frozenset()
    dictionary: str = field(default="", repr=False)  # "word frequency …"; if empty, the general one

    def prepare(self) -> Callable[[str], list[str]]:
        """The function that cuts, which each process builds once."""
        return _prepare(self)


@lru_cache(maxsize=1)
def _prepare(cutter: Cutter) -> Callable[[str], list[str]]:
    if cutter.dictionary:
        fields = cutter.dictionary.split()
        entries = zip(fields[::2], map(int, fields[1::2]), strict=True)
        between = segmenters.with_dictionary(cutter.segmenter, entries).cut
    elif cutter.removed:
        between = _guess_without(segmenters.general(cutter.segmenter), cutter.removed)
    else:
        between = segmenters.general(cutter.segmenter).guess
    folded = fold_characters if cutter.dictionary else fold  # with one, the text is simplified
    return partial(_cut_around, Matcher(cutter.whole), folded, between) if cutter.whole else between


def _cut_around(
    whole: Matcher, fold: Callable[[str], str], cut: Callable[[str], list[str]], text: str
) -> list[str]:
    """Each match is one word, and the segmenter cuts what lies between them."""
    words, done = [], 0
    for start, end in whole.spans(fold(text)):
        words += cut(text[done:start])
        words.append(text[start:end])
        done = end
    return words + cut(text[done:])


def _guess_without(
    segmenter: segmenters.Segmenter, removed: frozenset[str]
) -> Callable[[str], list[str]]:
    """The HMM can rebuild any word, so removed ones are taken apart afterwards."""

    @cache
    def parts(word: str) -> list[str]:
        return take_apart(word, segmenter, lambda piece: fold(piece) in removed)

    return lambda text: [part for word in segmenter.guess(text) for part in parts(word)]


def plain_vocabulary(settings: Settings, user: UserWords) -> Cutter:
    """The segmenter's own words, changed only by the user's lists."""
    if settings.segmenter == "whitespace":  # the spaces have the last word
        return Cutter(settings.segmenter, frozenset())
    return Cutter(settings.segmenter, frozenset(user.listed), frozenset(user.removed))


def own_vocabulary(settings: Settings, user: UserWords, findings: Sequence[Findings]) -> Cutter:
    """The general words that the book uses, less the glued ones, plus those discovered in it."""
    weights: Counter[str] = Counter()
    for block in findings:
        weights.update(block.used)
        weights.update({word: BOOST * uses for word, uses in block.found.items()})
    found = {word for block in findings for word in block.found}
    glued = {word for block in findings for word in block.glued} - found
    _take_out(weights, glued, user.removed, segmenters.general(settings.segmenter))
    phrases = {word for word in STOPWORDS if len(word) >= PHRASE} | user.stopwords
    weights.update(simplify("\n".join(phrases - user.removed)).split())
    # Neither jieba keeps 莉娅·沃恩 in one piece, and the original drops rare characters too.
    awkward = {
        fold(word) for word in found & weights.keys() if not all(map(_both_jiebas_join, word))
    }
    whole = frozenset(user.listed | awkward)
    return Cutter(settings.segmenter, whole, dictionary=_as_dictionary(weights))


def _take_out(
    weights: Counter[str], glued: set[str], removed: set[str], general: segmenters.Segmenter
) -> None:
    """Hand the weight of each glued or removed word on to the words that it falls into."""

    def is_unwanted(word: str) -> bool:
        return word in glued or bool(removed and fold(word) in removed)

    for word in sorted(glued.union(_among(list(weights), removed.__contains__) if removed else [])):
        weight = weights.pop(word, 0)
        for part in take_apart(word, general, is_unwanted):
            weights[part] += weight


def _as_dictionary(weights: Counter[str]) -> str:
    # A large total makes each cut cost more, so 贾宝玉 holds against the boosted 宝玉.
    padding = f"。 {BOOST * weights.total()}"
    entries = (f"{w} {n}" for w, n in weights.items() if w.isalnum() and len(w) <= LONGEST_WORD)
    return " ".join([padding, *entries])


def _both_jiebas_join(char: str) -> bool:
    return "\u4e00" <= char <= "\u9fd5" or char.isascii()


def _among(words: list[str], test: Callable[[str], object]) -> list[str]:
    """The words whose folded form passes the test."""
    return list(compress(words, map(test, fold_all(words))))
