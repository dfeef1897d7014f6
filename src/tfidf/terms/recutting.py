"""Cut again, with the book's own vocabulary, the stretches that the first cut may have wrong."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from tfidf.arrays import Flags
from tfidf.terms.tokens import Tokens
from tfidf.terms.vocabulary import Vocabulary
from tfidf.text.script import PLANE, fold_characters, plane_points


def recut(vocabulary: Vocabulary, first_cut: Tokens) -> Tokens:
    return _Recutter(vocabulary)(first_cut)


@lru_cache(maxsize=1)  # each process builds it once
class _Recutter:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._cut, self._unwanted = vocabulary.cutter(), vocabulary.unwanted
        letters = _letters(vocabulary.wanted)
        used = np.flatnonzero(np.bincount(letters)[1:]) + 1
        self._number = np.zeros(PLANE, np.uint32)  # 0 for a character of no wanted word
        self._number[used] = np.arange(len(used)) + 1
        self._meet = np.zeros((len(used) + 1,) * 2, bool)  # whether two are side by side in one
        self._meet[self._number[letters[:-1]], self._number[letters[1:]]] = True
        self._meet[0] = self._meet[:, 0] = False

    def __call__(self, tokens: Tokens) -> Tokens:
        marked = self._doubtful(tokens)
        marked[1:] |= marked[:-1]  # a neighbour may take what is left over: 者笑/道 is 者/笑道
        marked[:-1] |= marked[1:]
        ids = np.where(marked, tokens.ids, np.int32(-1)).compress(marked | np.roll(marked, 1))
        stretches = "".join(np.array([*tokens.words, "\0"], object)[ids])  # a NUL after each
        return tokens.replaced(marked, Tokens.of(self._cut, [stretches]))

    def _doubtful(self, tokens: Tokens) -> Flags:
        """The unwanted words, and those on both sides of a cut that may lie in a wanted one."""
        words, ids, ends = tokens.words, tokens.ids, np.cumsum(tokens.lengths)
        letters = self._number[_letters("".join(words))]
        rows, columns = letters[ends - 1] * len(self._meet), letters[ends - tokens.lengths]
        inside = self._meet.take(rows.take(ids[:-1]) + columns.take(ids[1:]))
        unwanted = np.fromiter(map(self._unwanted.__contains__, words), bool)
        doubtful = unwanted.take(ids)
        doubtful[1:] |= inside
        doubtful[:-1] |= inside
        return doubtful


def _letters(text: str) -> NDArray[np.uint16]:
    """In one script and case, and with a full stop as the middle dot that it may stand for."""
    return plane_points(fold_characters(text).replace(".", "·").replace("．", "·"))
