"""Cut again, with the book's own vocabulary, the stretches that the first cut may have wrong."""

from functools import lru_cache

import numpy as np

from tfidf.arrays import Flags, Integers
from tfidf.terms.segmenters import Cutter
from tfidf.terms.tokens import Tokens
from tfidf.terms.vocabulary import Vocabulary
from tfidf.text.script import PLANE, fold_characters, plane_points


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
        self._number = np.zeros(PLANE, np.uint32)  # 0 for NUL, and for a character of none of them
        self._number[used] = np.arange(len(used)) + 1
        self._table = np.zeros((len(used) + 1,) * 2, bool)
        self._table[self._number[letters[:-1]], self._number[letters[1:]]] = True
        self._table[0] = self._table[:, 0] = False

    def parted(self, tokens: Tokens) -> Flags:
        """For each cut between two tokens, whether it parts such a pair."""
        letters, ends = self._number[_letters("".join(tokens.words))], np.cumsum(tokens.lengths)
        rows, columns = letters[ends - 1] * len(self._table), letters[ends - tokens.lengths]
        parted: Flags = self._table.take(rows.take(tokens.ids[:-1]) + columns.take(tokens.ids[1:]))
        return parted


@lru_cache(maxsize=1)  # each process builds them once, for all its blocks
def _prepared(vocabulary: Vocabulary) -> tuple[Cutter, _Pairs]:
    return vocabulary.cutter(), _Pairs(vocabulary.wanted)


def _stretches(tokens: Tokens, marked: Flags) -> str:
    """The text of the marked tokens, with a NUL in place of the token that follows each run."""
    words = np.array([*tokens.words, "\0"], object)
    ids = np.where(marked, tokens.ids, np.int32(len(tokens.words)))
    return "".join(words[ids.compress(marked | np.roll(marked, 1))])


def _letters(text: str) -> Integers:
    """In one script and case, and with a full stop as the middle dot that it may stand for."""
    return plane_points(fold_characters(text).replace(".", "·").replace("．", "·"))
