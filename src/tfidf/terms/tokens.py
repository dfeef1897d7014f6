"""A cut text as arrays, so that nothing after the segmenter touches every word in Python."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, compress, count

import numpy as np
from numpy.typing import NDArray

from tfidf.text.script import code_points

BATCH = 8  # pieces to a call, so that the two threads seldom wait for each other

Int32s = NDArray[np.int32]


@dataclass(frozen=True)
class Tokens:
    """Token i is `words[ids[i]]`, and begins at offset `starts[i]` of the text.

    The words 雾, 散了, 雾 give ["雾", "散了"], [0, 1, 0] and [0, 1, 3].
    """

    words: list[str]
    ids: Int32s
    starts: Int32s

    @classmethod
    def of(cls, cut: Callable[[str], list[str]], pieces: list[str], shortest: int = 1) -> "Tokens":
        """The words of the pieces of a text with no NUL, less those that are too short."""
        lengths = []

        def long_enough(words: list[str]) -> Iterable[str]:
            """One scan of the joined words gives their lengths, which beats asking each."""
            joined = "\0".join(words)
            ends = np.flatnonzero(code_points(f"\0{joined}\0") == 0)
            lengths.append(np.diff(ends).astype(np.int32) - 1)
            return compress(words, (lengths[-1] >= shortest).tobytes())

        batches = ("".join(pieces[at : at + BATCH]) for at in range(0, len(pieces), BATCH))
        with ThreadPoolExecutor(1) as ahead:  # rjieba lets other threads run while it cuts
            words, ids = _numbered(map(long_enough, ahead.map(cut, batches)))
        sizes = np.concatenate(lengths)
        return cls(words, ids, (np.cumsum(sizes, dtype=np.int32) - sizes)[sizes >= shortest])

    @classmethod
    def joined(cls, parts: list["Tokens"], offsets: list[int]) -> "Tokens":
        """From those of the parts of a text, each of which begins at its offset."""
        words, numbers = _numbered(part.words for part in parts)
        own = np.split(numbers, np.cumsum([len(part.words) for part in parts]))
        ids = [new[part.ids] for new, part in zip(own, parts, strict=False)]
        starts = [part.starts + offset for part, offset in zip(parts, offsets, strict=False)]
        return cls(words, np.concatenate(ids), np.concatenate(starts))

    @cached_property
    def lengths(self) -> Int32s:
        """The length of each word."""
        return np.fromiter(map(len, self.words), np.int32)

    @cached_property
    def uses(self) -> NDArray[np.intp]:
        """The count of each word."""
        uses = np.zeros(len(self.words), np.intp)
        np.add.at(uses, self.ids, 1)  # bincount would first copy the ids, at twice their size
        return uses

    @property
    def ends(self) -> Int32s:
        """The offset after each token."""
        return self.starts + self.lengths[self.ids]

    def overlaid(self, others: "Tokens") -> "Tokens":
        """With `others` in place of those that they cover. Of two that overlap, the first stays."""
        order = np.lexsort((-others.lengths[others.ids], others.starts))
        ids, starts, ends = others.ids[order], others.starts[order], others.ends[order]
        kept, done = np.zeros(len(order), bool), 0
        for at, (start, end) in enumerate(zip(starts.tolist(), ends.tolist(), strict=True)):
            if start >= done:
                kept[at], done = True, end
        begun = starts[kept].searchsorted(self.starts, "right")
        free = self.starts >= np.concatenate(([0], ends[kept]))[begun]
        ours = Tokens(self.words, self.ids[free], self.starts[free])
        both = Tokens.joined([ours, Tokens(others.words, ids[kept], starts[kept])], [0, 0])
        order, used = np.argsort(both.starts, kind="stable"), both.uses > 0
        number = np.cumsum(used, dtype=np.int32) - 1
        return Tokens([*compress(both.words, used)], number[both.ids[order]], both.starts[order])

    def covering(self, size: int) -> NDArray[np.bool_]:
        """For each character of a text so long, whether it is in a token."""
        steps = np.zeros(size + 1, np.int8)
        steps[self.starts] = 1
        steps[self.ends] -= 1
        return np.cumsum(steps[:-1], dtype=np.int8).astype(bool)


def _numbered(lists: Iterable[Iterable[str]]) -> tuple[list[str], Int32s]:
    """The distinct words, and for each word given its position among them."""
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    ids = np.fromiter(map(numbers.__getitem__, chain.from_iterable(lists)), np.int32)
    return list(numbers), ids
