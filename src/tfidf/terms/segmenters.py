"""The three segmenters that cut text into words, behind one interface.

No shared dictionary is ever changed. A book's own words go into a new segmenter, so they affect
neither the next book nor other users of jieba in the same process.
"""

import re
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from tfidf.settings import SegmenterName

Cutter = Callable[[str], list[str]]  # returns the words of a text
WordFrequencies = Iterable[tuple[str, int]]


@dataclass(frozen=True)
class Segmenter:
    """A segmenter with one dictionary. The words that it returns, joined, are always the text."""

    cut: Cutter  # by the dictionary alone
    cut_with_hmm: Cutter  # also guesses at unknown words, with jieba's hidden Markov model
    has_word: Callable[[str], bool]  # whether a word is in the dictionary


@cache
def general_segmenter(name: SegmenterName) -> Segmenter:
    """Return the named segmenter with the general dictionary that comes with it."""
    return _FACTORIES[name](None)


def with_dictionary(name: SegmenterName, dictionary: WordFrequencies) -> Segmenter:
    """Return a new segmenter that knows these words, with these frequencies, and no others."""
    return _FACTORIES[name](dictionary)


def split_unwanted(
    word: str, segmenter: Segmenter, is_unwanted: Callable[[str], bool]
) -> list[str]:
    """Return the parts of an unwanted word, or any other word as its own only part.

    If 孔明曰 is unwanted, it gives 孔明 and 曰. The word is divided in two, and each half is cut.
    The division that gives the fewest parts wins, and of equals the one furthest right. Unwanted
    parts are split in turn, but a single character is always kept.
    """
    if len(word) == 1 or not is_unwanted(word):
        return [word]
    divisions = (
        segmenter.cut(word[:offset]) + segmenter.cut(word[offset:])
        for offset in reversed(range(1, len(word)))
    )
    parts = []
    for part in min(divisions, key=len):
        parts += split_unwanted(part, segmenter, is_unwanted)
    return parts


def _make_rjieba(dictionary: WordFrequencies | None) -> Segmenter:
    """Return jieba's port to Rust, with this dictionary, or with its general one for None."""
    import rjieba

    engine: Any
    if dictionary is None:
        engine = rjieba  # its functions are the methods of an instance that it loads on import
    else:
        engine = rjieba.Jieba.empty()  # type: ignore[no-untyped-call]
        for word, frequency in dictionary:
            engine.add_word(word, frequency, None)
    return Segmenter(
        cut=partial(engine.cut, hmm=False), cut_with_hmm=engine.cut, has_word=engine.has_word
    )


def _make_jieba(dictionary: WordFrequencies | None) -> Segmenter:
    """Return the original jieba, with this dictionary, or with its general one for None."""
    with warnings.catch_warnings(action="ignore"):  # about its old regexes, and pkg_resources
        import jieba

    # Filling the tokenizer ourselves skips initialize(), which logs to stderr and trusts a marshal
    # file in the shared temp folder. Reading the dictionary afresh takes no longer.
    engine = jieba.Tokenizer()
    engine.initialized = True
    if dictionary is None:
        engine.FREQ, engine.total = engine.gen_pfdict(engine.get_dict_file())
    else:
        for word, frequency in dictionary:
            engine.add_word(word, frequency)
    return Segmenter(
        cut=partial(engine.lcut, HMM=False),
        cut_with_hmm=engine.lcut,
        has_word=lambda word: bool(engine.FREQ.get(word)),  # FREQ has 0 for a mere prefix
    )


def _make_whitespace(dictionary: WordFrequencies | None) -> Segmenter:
    """Return a segmenter that cuts only at white space, and ignores any dictionary."""
    cut = re.compile(r"\s+|\S+").findall
    return Segmenter(cut=cut, cut_with_hmm=cut, has_word=lambda word: False)


# To add a segmenter, add its function here and its name to `SegmenterName`.
_FACTORIES = {"rjieba": _make_rjieba, "jieba": _make_jieba, "whitespace": _make_whitespace}
