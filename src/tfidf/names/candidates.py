"""The strings that may be names: a book's unusual words, and the runs of words that recur.

Runs are needed because the segmenter cuts 九阴真经 and 海蜘蛛 into words that it knows.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tfidf.arrays import BoolArray, Int32Array
from tfidf.terms.lexicon import CORPUS_SIZE, PARTICLES, STOPWORDS, frequency, may_be_a_name
from tfidf.terms.tokens import Tokens

LEAST_USES, LEAST_RUN_USES, LEAST_COMMON_USES = 3, 4, 5
LONG_BOOK = 2_500_000  # characters: beyond this, the last two grow with the book
LEAST_RATE = 8  # times its rate in the dictionary's texts, for a common word to be the book's own
LEAST_BOND = 0.1  # the share of its rarest word's uses that a run must take
MOST_WORDS, LONGEST_RUN = 5, 8  # in words, and in characters
# No run holds one of these.
_GRAMMAR = PARTICLES - {"者"} | {*"已亦皆虽甚还或也", *(word for word in STOPWORDS if word[1:])}


class NameCandidates(NamedTuple):
    """Use i is of strings[ids[i]], at offset starts[i]. The other arrays go by string."""

    strings: list[str]
    ids: Int32Array
    starts: Int32Array
    words: Int32Array  # how many the segmenter cut it into
    first_uses: Int32Array  # of its first word, anywhere
    last_uses: Int32Array
    rarest_uses: Int32Array


def candidates(text: str, tokens: Tokens, *, runs: bool) -> NameCandidates:
    """The words that may be names and, if asked for, the runs too."""
    words, ids, starts, uses = tokens.words, tokens.ids, tokens.bounds[:-1], tokens.uses
    scale = max(len(text) / LONG_BOOK, 1)
    unusual = uses >= LEAST_USES
    unusual[unusual] = [
        _is_unusual(words[at], count / scale, count / len(text))
        for at, count in zip(np.flatnonzero(unusual).tolist(), uses[unusual].tolist(), strict=True)
    ]
    chosen, kept = np.flatnonzero(unusual), np.flatnonzero(unusual[ids])
    numbers = {words[word]: n for n, word in enumerate(chosen.tolist())}
    number = np.cumsum(unusual, dtype=np.int32) - 1
    parts = [(number[ids[kept]], starts[kept], np.ones_like(chosen), *[uses[chosen]] * 3)]
    for size, at, counts in _runs(tokens, LEAST_RUN_USES * scale) if runs else ():
        first = at[np.cumsum(counts) - counts]
        own = uses[ids[first[:, None] + np.arange(size)]]
        begins, ends = starts[first], starts[first + size]
        wanted = (counts >= LEAST_BOND * own.min(axis=1)) & (ends - begins <= LONGEST_RUN)
        wanted &= ~_in_a_refrain(tokens, at, counts, size)
        spans, known = (
            zip(begins[wanted].tolist(), ends[wanted].tolist(), strict=True),
            len(numbers),
        )
        # One string may be cut in several ways, and then the first way describes it.
        number = np.array([numbers.setdefault(text[a:b], len(numbers)) for a, b in spans], np.int32)
        distinct, one = np.unique(number, return_index=True)
        own = own[wanted][one[distinct >= known]]
        used = np.repeat(number, counts[wanted]), starts[at[np.repeat(wanted, counts)]]
        parts.append((*used, np.full(len(own), size), own[:, 0], own[:, -1], own.min(axis=1)))
    columns = (np.concatenate(column, dtype=np.int32) for column in zip(*parts, strict=True))
    return NameCandidates(list(numbers), *columns)


def _is_unusual(word: str, uses: float, rate: float) -> bool:
    """Accepts 虎妞 in her own book; rejects 告诉, and 2008."""
    if not word[0].isalpha() or word in PARTICLES:
        return False
    if len(word) > 1 and may_be_a_name(word):
        return True
    return uses >= LEAST_COMMON_USES and rate * CORPUS_SIZE >= LEAST_RATE * frequency(word)


def _runs(tokens: Tokens, least: float) -> Iterator[tuple[int, Int32Array, Int32Array]]:
    """For each size in words: the first token of each use, run by run, and each run's uses."""
    may_join = tokens.uses >= least
    may_join[may_join] = [_may_join(tokens.words[at]) for at in np.flatnonzero(may_join).tolist()]
    joins, number = may_join[tokens.ids], np.cumsum(may_join, dtype=np.int32)
    at = np.flatnonzero(joins[:-1] & joins[1:]).astype(np.int32)  # the last token is a line feed
    run = number[tokens.ids[at]]
    for size in range(2, MOST_WORDS + 1):
        grows = joins[size - 1 :][at]
        at, run = at.compress(grows), run.compress(grows)
        at, counts = _grouped(at, run, number[tokens.ids[size - 1 :][at]])
        at, counts = at[np.repeat(counts >= least, counts)], counts[counts >= least]
        run = np.repeat(np.arange(len(counts), dtype=np.int32), counts)
        yield size, at, counts


def _in_a_refrain(tokens: Tokens, at: Int32Array, counts: Int32Array, size: int) -> BoolArray:
    """The runs that are always between the same two tokens, unless both are marks, as 《》 are.

    They recur only because a sentence does: 【任务列表已更新】.
    """
    firsts, sides = np.cumsum(counts) - counts, tokens.ids[np.stack([at - 1, at + size])]
    same = np.logical_and.reduceat((sides == sides[:, firsts.repeat(counts)]).all(axis=0), firsts)
    pairs = sides[:, firsts[same]].T.tolist()
    same[same] = [any(tokens.words[side].isalpha() for side in pair) for pair in pairs]
    return same


def _grouped(at: Int32Array, run: Int32Array, word: Int32Array) -> tuple[Int32Array, Int32Array]:
    """The positions, those with the same run and word together; and the size of each group."""
    keys, limit = run.astype(np.int64), int(at.max(initial=0)) + 1
    for base, digit in (int(word.max(initial=0)) + 1, word), (limit, at):
        keys *= base  # in place, as these are a long book's largest arrays
        keys += digit
    keys.sort()  # several times faster than argsort
    np.divmod(keys, limit, out=(keys, at), casting="unsafe")
    ends = np.flatnonzero(np.append(keys[1:] != keys[:-1], np.ones(len(keys[:1]), bool))) + 1
    return at, np.ediff1d(ends, to_begin=ends[:1]).astype(np.int32)


def _may_join(word: str) -> bool:
    return "\u3400" <= word[0] <= "\u9fff" and word not in _GRAMMAR
