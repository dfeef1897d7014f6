"""A cut text as arrays, so that nothing after the segmenter touches every word in Python."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tfidf.reading.script import code_points

GAP = "\r"  # in no text, whose line ends are all line feeds
_PACKED = 3  # characters of 21 bits that fit in one integer
_SHIFTS = 21 * np.arange(_PACKED)


@dataclass(frozen=True)
class Tokens:
    """Token i is `words[ids[i]]`, and begins at offset `starts[i]` of the text."""

    words: list[str]
    ids: NDArray[np.int32]
    starts: NDArray[np.int32]

    @classmethod
    def of(cls, passages: Iterable[list[str]]) -> "Tokens":
        joined = "".join(GAP.join(words) + GAP for words in passages)
        points = code_points(joined + GAP)
        ends = np.flatnonzero(points[:-1] == ord(GAP))
        lengths = np.diff(ends, prepend=-1) - 1
        firsts = ends - lengths
        words: list[str] = []
        ids = np.empty(len(ends), np.int32)
        for size in range(1, _PACKED + 2):
            chosen = np.flatnonzero(np.minimum(lengths, _PACKED + 1) == size)
            if size <= _PACKED:
                distinct, numbers = _number_short(points, firsts[chosen], size)
            else:
                spans = zip(firsts[chosen].tolist(), ends[chosen].tolist(), strict=True)
                distinct, numbers = number(joined[first:end] for first, end in spans)
            ids[chosen] = numbers + len(words)
            words += distinct
        return cls(words, ids, (firsts - np.arange(len(ends))).astype(np.int32))

    def counts(self) -> dict[str, int]:
        return dict(zip(self.words, np.bincount(self.ids).tolist(), strict=True))


def number(words: Iterable[str]) -> tuple[list[str], NDArray[np.intp]]:
    """The distinct words, and for each of those given its position among them."""
    seen: dict[str, int] = {}
    numbers = np.array([seen.setdefault(word, len(seen)) for word in words], np.intp)
    return list(seen), numbers


def _number_short(
    points: NDArray[np.uint32], firsts: NDArray[np.intp], size: int
) -> tuple[list[str], NDArray[np.intp]]:
    """The same for words of one length, which are compared as integers."""
    if size == 1:  # seven tokens in ten, and these need no sort
        present = np.bincount(characters := points[firsts]) > 0
        return list(map(chr, np.flatnonzero(present))), (np.cumsum(present) - 1)[characters]
    keys = sum(points[firsts + at].astype(np.int64) << _SHIFTS[at] for at in range(size))
    distinct, numbers = np.unique(keys, return_inverse=True)
    letters = (distinct[:, None] >> _SHIFTS[:size]) & (1 << 21) - 1
    return letters.astype("=u4").view(f"U{size}").ravel().tolist(), numbers
