"""A cut text as arrays, so that nothing after the segmenter touches every word in Python."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray

Int32s = NDArray[np.int32]


@dataclass(frozen=True)
class Tokens:
    """Token i is `words[ids[i]]`. The words 雾, 散, 雾 give ["雾", "散"] and [0, 1, 0]."""

    words: list[str]
    ids: Int32s

    @classmethod
    def of(cls, pieces: Iterable[list[str]]) -> "Tokens":
        """From the words of each piece of a text."""
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        ids = np.fromiter(map(numbers.__getitem__, chain.from_iterable(pieces)), np.int32)
        return cls(list(numbers), ids)

    @classmethod
    def joined(cls, parts: list["Tokens"]) -> "Tokens":
        known = cls.of(part.words for part in parts)
        numbers = np.split(known.ids, np.cumsum([len(part.words) for part in parts]))
        ids = [new[part.ids] for new, part in zip(numbers, parts, strict=False)]
        return cls(known.words, np.concatenate(ids))

    @cached_property
    def lengths(self) -> Int32s:
        """Of each word."""
        return np.fromiter(map(len, self.words), np.int32)

    @cached_property
    def uses(self) -> NDArray[np.intp]:
        """Of each word."""
        return np.bincount(self.ids, minlength=len(self.words))

    @cached_property
    def starts(self) -> Int32s:
        """The offset of each token in the text."""
        lengths = self.lengths[self.ids]
        starts: Int32s = np.cumsum(lengths, dtype=np.int32) - lengths
        return starts
