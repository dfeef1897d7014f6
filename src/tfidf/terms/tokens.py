"""A cut text as arrays, so that nothing after the segmenter touches every word in Python."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np

from tfidf.arrays import BoolArray, Int32Array, IntArray, downcast
from tfidf.text.script import code_points, excerpts


@dataclass(frozen=True)
class Tokens:
    """Token i is `words[ids[i]]`, and the tokens, joined, are the text.

    雾散了雾 may be the words ["雾", "散了"] with the ids [0, 1, 0]. A word stays in `words` when
    its last token is replaced.
    """

    words: list[str]
    ids: IntArray  # of the smallest type, as they are most of a long book's memory

    @classmethod
    def of(cls, cut: Callable[[str], list[str]], pieces: list[str]) -> "Tokens":
        """Cut the pieces of a text. A NUL in one parts two words, and is no token."""
        text = "\0".join(["", *("\0".join(cut(piece)) for piece in pieces), ""])
        points = code_points(text)
        starts, ends = (np.flatnonzero(np.diff(points > 0)) + 1).reshape(-1, 2).T
        numbers = _numbered(points, starts, ends - starts)
        example = np.full(numbers.max(initial=0) + 1, -1)
        example[numbers] = np.arange(len(numbers))
        ids, example = (np.cumsum(example >= 0) - 1).clip(0), example.compress(example >= 0)
        words = excerpts(text, starts[example], ends[example]).split("\0")[:-1]
        return cls(words, downcast(ids)[numbers])

    @classmethod
    def joined(cls, parts: Sequence["Tokens"]) -> "Tokens":
        """From those of the parts of a text."""
        number: defaultdict[str, int] = defaultdict(count().__next__)
        new = [
            downcast(np.fromiter(map(number.__getitem__, part.words), np.intp)) for part in parts
        ]
        ids = [own[part.ids] for own, part in zip(new, parts, strict=True)]
        return cls(list(number), np.concatenate(ids))

    def __getstate__(self) -> dict[str, object]:
        """What can be worked out again does not travel between processes."""
        return {"words": self.words, "ids": self.ids}

    @cached_property
    def lengths(self) -> Int32Array:
        """The length of each word."""
        return np.fromiter(map(len, self.words), np.int32)

    @cached_property
    def uses(self) -> IntArray:
        """The count of each word."""
        uses = np.zeros(len(self.words), np.intp)
        np.add.at(uses, self.ids, 1)  # bincount would first copy the ids, at twice their size
        return uses

    @cached_property
    def bounds(self) -> Int32Array:
        """The offset of each token in the text, and then the length of the text."""
        bounds = np.zeros(len(self.ids) + 1, np.int32)
        np.cumsum(self.lengths[self.ids], out=bounds[1:])
        return bounds

    @cached_property
    def cuts(self) -> BoolArray:
        """For each offset up to the length of the text, whether it is one of the `bounds`."""
        cuts = np.zeros(self.bounds[-1] + 1, bool)
        cuts[self.bounds] = True
        return cuts

    def counts(self) -> Counter[str]:
        return Counter(dict(zip(self.words, self.uses.tolist(), strict=True)))

    def merged(self, runs: list[str], ids: Int32Array, starts: Int32Array) -> "Tokens":
        """With the tokens that spell runs[ids[i]], from offset starts[i] on, as one.

        Each begins and ends at one of the `bounds`. Of two that overlap,
        the first is taken, or else the longer.
        """
        ends = starts + np.fromiter(map(len, runs), np.int32)[ids]
        order, taken, done = np.lexsort((-ends, starts)), [], 0
        for at, start, end in np.column_stack([order, starts[order], ends[order]]).tolist():
            if start >= done:
                taken.append(at)
                done = end
        steps = np.zeros(len(self.bounds), np.int8)
        steps[self.bounds.searchsorted(starts[taken])] = 1
        steps[self.bounds.searchsorted(ends[taken])] -= 1
        return self.replaced(np.cumsum(steps[:-1], dtype=np.int8) > 0, Tokens(runs, ids[taken]))

    def replaced(self, marked: BoolArray, others: "Tokens") -> "Tokens":
        """With `others`, which spell the same characters, in place of the marked tokens."""
        old = np.flatnonzero(marked)
        # Each new token goes where the marked one was in which it begins.
        within = np.cumsum(self.lengths[self.ids[old]]).searchsorted(others.bounds[:-1], "right")
        both = Tokens.joined([Tokens(self.words, self.ids[~marked]), others])
        kept, new = np.split(both.ids, [len(self.ids) - len(old)])
        return Tokens(both.words, np.insert(kept, old[within] - within, new))


def _numbered(points: IntArray, starts: IntArray, sizes: IntArray) -> IntArray:
    """A number for each word, the same for equal words.

    It is that of the first character, and each further character gives a new one.
    """
    numbers, unused = points[starts].astype(np.intp), int(points.max()) + 1
    longer, size = np.flatnonzero(sizes > 1), 1
    while len(longer):
        keys = numbers[longer] << 21 | points[starts[longer] + size]
        distinct, which = np.unique(keys, return_inverse=True)
        numbers[longer], unused, size = unused + which, unused + len(distinct), size + 1
        longer = longer.compress(sizes[longer] > size)
    return numbers
