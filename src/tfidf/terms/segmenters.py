"""The three ways of cutting text into words, behind one interface.

No shared dictionary is ever changed: a book's own words go into a new segmenter, so nothing leaks
from one book to the next, or to other users of jieba in the same process.
"""

import re
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from tfidf.settings import SegmenterName

Cutter = Callable[[str], list[str]]
Entries = Iterable[tuple[str, int]]


@dataclass(frozen=True)
class Segmenter:
    """The words that come back, joined, are always the text that went in."""

    cut: Cutter  # by the dictionary alone
    guess: Cutter  # with the HMM's guesses at unknown words
    knows: Callable[[str], bool]


@cache
def general(name: SegmenterName) -> Segmenter:
    """The segmenter with the dictionary that it ships."""
    return _MAKERS[name](None)


def with_dictionary(name: SegmenterName, entries: Entries) -> Segmenter:
    """A segmenter that knows these words, with these frequencies, and no others."""
    return _MAKERS[name](entries)


def _rjieba(entries: Entries | None) -> Segmenter:
    import rjieba

    # The module's functions are the methods of an instance that it loads on import.
    engine: Any = rjieba if entries is None else rjieba.Jieba.empty()  # type: ignore[no-untyped-call]
    for word, frequency in entries or ():
        engine.add_word(word, frequency, None)
    return Segmenter(partial(engine.cut, hmm=False), engine.cut, engine.has_word)


def _jieba(entries: Entries | None) -> Segmenter:
    with warnings.catch_warnings(action="ignore"):  # its old regexes, and pkg_resources
        import jieba

    # Filling the tokenizer ourselves skips initialize(), which logs to stderr and trusts a marshal
    # file in the shared temp folder. Reading the dictionary afresh takes no longer.
    engine = jieba.Tokenizer()
    engine.initialized = True
    if entries is None:
        engine.FREQ, engine.total = engine.gen_pfdict(engine.get_dict_file())
    for word, frequency in entries or ():
        engine.add_word(word, frequency)
    return Segmenter(
        lambda text: engine.lcut(text, HMM=False), engine.lcut, lambda w: bool(engine.FREQ.get(w))
    )


def _whitespace(entries: Entries | None) -> Segmenter:
    cut = re.compile(r"\s+|\S+").findall
    return Segmenter(cut, cut, lambda word: False)


_MAKERS = {"rjieba": _rjieba, "jieba": _jieba, "whitespace": _whitespace}


def take_apart(word: str, segmenter: Segmenter, unwanted: Callable[[str], bool]) -> list[str]:
    """The fewest wanted words that a word falls into: 孔明曰 gives 孔明 and 曰."""
    if len(word) == 1 or not unwanted(word):
        return [word]
    ways = (
        segmenter.cut(word[:at]) + segmenter.cut(word[at:]) for at in range(len(word) - 1, 0, -1)
    )
    best = min(ways, key=len)
    return [part for piece in best for part in take_apart(piece, segmenter, unwanted)]
