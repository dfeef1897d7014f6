"""A segmented text as arrays, so that no stage after the segmenter loops over tokens in Python."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from tfidf.arrays import BoolArray, Int32Array, IntArray, concatenate_ranges, downcast

_Integer = TypeVar("_Integer", bound=np.integer[Any])


@dataclass(frozen=True)
class Tokens:
    """The tokens of a text. Token i is `words[ids[i]]`, and the tokens, joined, are the text.

    雾散了雾 may be the words ["雾", "散了"] with the ids [0, 1, 0]. A word stays in `words` when
    its last token is replaced, so a word may have no tokens.
    """

    words: list[str]  # by word id: the distinct words
    ids: IntArray  # by token. Of the smallest type, as they are most of a long book's memory

    @classmethod
    def of(cls, cut: Callable[[str], list[str]], pieces: list[str]) -> "Tokens":
        """Return the tokens that `cut` gives for the pieces of a text, one after another."""
        id_of_word = _numbering()
        tokens = chain.from_iterable(map(cut, pieces))
        ids = np.fromiter(map(id_of_word.__getitem__, tokens), np.int32)
        return cls(words=list(id_of_word), ids=downcast(ids))

    @classmethod
    def concatenate(cls, parts: Sequence["Tokens"]) -> "Tokens":
        """Return the tokens of these parts, one after another, with one list of words for all."""
        first, *others = parts
        if not others:
            return first
        id_of_word = _numbering(first.words)
        ids = [first.ids]
        for part in others:
            # By the part's word id: the id of the same word in the result.
            new_ids = np.fromiter(map(id_of_word.__getitem__, part.words), np.intp)
            ids.append(downcast(new_ids)[part.ids])
        return cls(words=list(id_of_word), ids=np.concatenate(ids))

    def __getstate__(self) -> dict[str, object]:
        """Return what is pickled for another process, which leaves out the cached properties."""
        return {"words": self.words, "ids": self.ids}

    @cached_property
    def lengths(self) -> Int32Array:
        """The length of each word, by word id."""
        return np.fromiter(map(len, self.words), np.int32)

    @cached_property
    def word_counts(self) -> IntArray:
        """The number of tokens of each word, by word id."""
        counts = np.zeros(len(self.words), np.intp)
        np.add.at(counts, self.ids, 1)  # bincount would first copy the ids, at twice their size
        return counts

    @cached_property
    def offsets(self) -> Int32Array:
        """The offset at which each token starts, and after those the length of the text."""
        bounds = np.zeros(len(self.ids) + 1, np.int32)
        np.cumsum(self.lengths[self.ids], out=bounds[1:])  # `out` saves a copy
        return bounds

    @cached_property
    def is_boundary(self) -> BoolArray:
        """By offset, up to and including the length of the text: whether it is in `offsets`."""
        is_boundary = np.zeros(self.offsets[-1] + 1, bool)
        is_boundary[self.offsets] = True
        return is_boundary

    def counts(self) -> Counter[str]:
        """Return the number of tokens of each word, which may be 0."""
        return Counter(dict(zip(self.words, self.word_counts.tolist(), strict=True)))

    def merged(self, runs: list[str], ids: Int32Array, starts: Int32Array) -> "Tokens":
        """Return the tokens with each of some spans of the text as a single token.

        Span i is the string `runs[ids[i]]` at offset `starts[i]`, and must begin and end at token
        boundaries. So 九阴/真经 can become 九阴真经. Of two spans that overlap, the one that starts
        first is merged, or the longer if they start together.
        """
        ends = starts + np.fromiter(map(len, runs), np.int32)[ids]
        chosen = _non_overlapping(starts, ends)
        return self.replaced(Tokens(words=runs, ids=ids[chosen]), starts[chosen])

    def replaced(self, replacements: "Tokens", starts: Int32Array) -> "Tokens":
        """Return the tokens with others, which begin at these rising offsets, in place of some.

        The replacements must cover whole tokens, and spell the same characters. In 问/孔明曰/：,
        the replacements 孔明/曰 at the offsets 1 and 3 give 问/孔明/曰/：.
        """
        if starts.size == 0:
            return self
        splice = Splice.of_spans(
            old_starts=self.offsets[:-1],
            old_ends=self.offsets[1:],
            new_starts=starts,
            new_ends=starts + replacements.lengths[replacements.ids],
        )
        both = Tokens.concatenate([self, replacements])  # gives them the same word ids
        old_ids = both.ids[: len(self.ids)]
        new_ids = both.ids[len(self.ids) :]
        return Tokens(words=both.words, ids=splice.apply(old_ids, new_ids))


class Splice(NamedTuple):
    """How to put new spans of a text among the old ones, in place of all those that they overlap.

    The spans may be tokens, which fill the text, or occurrences, which have gaps between them.
    """

    is_kept: BoolArray  # by old span: no new one overlaps it
    kept_before: IntArray  # by new span: how many of the kept ones come before it

    @classmethod
    def of_spans(
        cls,
        old_starts: Int32Array,
        old_ends: Int32Array,
        new_starts: Int32Array,
        new_ends: Int32Array,
    ) -> "Splice":
        """Return the splice of two sets of spans, each in the text's order and with no overlaps."""
        # Each new span overlaps the old ones from its first up to, but not including, its stop.
        firsts = old_ends.searchsorted(new_starts, "right")
        stops = old_starts.searchsorted(new_ends)
        is_kept = np.ones(len(old_starts), bool)
        is_kept[concatenate_ranges(firsts, stops - firsts)] = False
        dropped_before = np.flatnonzero(~is_kept).searchsorted(firsts)  # by new span
        return cls(is_kept=is_kept, kept_before=firsts - dropped_before)

    def apply(self, old_values: NDArray[_Integer], new_values: IntArray) -> NDArray[_Integer]:
        """Return the values of the kept spans and of the new ones, in the text's order."""
        return np.insert(old_values[self.is_kept], self.kept_before, new_values)


def _numbering(words: Sequence[str] = ()) -> defaultdict[str, int]:
    """Return a dict that has ids from 0 for these distinct words, and gives a new word the next."""
    return defaultdict(count(len(words)).__next__, zip(words, count()))


def _non_overlapping(starts: IntArray, ends: IntArray) -> list[int]:
    """Return the indices of spans that do not overlap, chosen leftmost and then longest first."""
    order = np.lexsort((-ends, starts))
    chosen = []
    previous_end = 0
    for index, start, end in np.column_stack([order, starts[order], ends[order]]).tolist():
        if start >= previous_end:
            chosen.append(index)
            previous_end = end
    return chosen
