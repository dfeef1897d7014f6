"""The strings that may be names: a book's unusual words, and the runs of words that recur.

Runs are needed because the segmenter cuts 九阴真经 and 海蜘蛛 into words that it knows.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tfidf.terms.characters import PARTICLES, STOPWORDS
from tfidf.terms.tags import CORPUS_SIZE, frequency, may_be_a_name
from tfidf.terms.tokens import Int32s, Tokens
from tfidf.text.script import PLANE, code_points

LEAST_USES, LEAST_RUN_USES = 3, 4
LEAST_RATE = 3  # times its rate in the dictionary's texts: a word used less is not the book's own
LEAST_BOND = 0.04  # the share of its rarest word's uses that a run must take
MOST_WORDS, LONGEST_RUN = 5, 8  # in words, and in characters
_GRAMMAR = PARTICLES - {"者"} | {word for word in STOPWORDS if len(word) > 1}  # in no run


class Candidates(NamedTuple):
    """Use i is of strings[ids[i]], at offset starts[i]. The other arrays go by string."""

    strings: list[str]
    ids: Int32s
    starts: Int32s
    words: Int32s  # how many the segmenter cut it into
    first_uses: Int32s  # of its first word, anywhere
    last_uses: Int32s
    rarest_uses: Int32s


def candidates(text: str, tokens: Tokens, *, runs: bool) -> Candidates:
    """The words that may be names and, if asked for, the runs too."""
    words, ids, starts = _every_word(text, tokens)
    uses = np.bincount(ids, minlength=len(words)).astype(np.int32)
    unusual = uses >= LEAST_USES
    unusual[unusual] = [
        _is_unusual(words[at], count / len(text))
        for at, count in zip(np.flatnonzero(unusual).tolist(), uses[unusual].tolist(), strict=True)
    ]
    chosen, at = np.flatnonzero(unusual), np.flatnonzero(unusual[ids])
    strings, number = [words[word] for word in chosen.tolist()], np.cumsum(unusual) - 1
    parts = [(number[ids[at]], starts[at], np.ones_like(chosen), *[uses[chosen]] * 3)]
    numbers = {string: n for n, string in enumerate(strings)}
    for size, at, run in _runs(words, ids, uses) if runs else ():
        first = np.zeros(run.max(initial=-1) + 1, np.intp)
        first[run] = at
        own = uses[ids[first[:, None] + np.arange(size)]]
        wanted = np.bincount(run) >= LEAST_BOND * own.min(axis=1)
        wanted &= starts[first + size] - starts[first] <= LONGEST_RUN
        new = np.flatnonzero(wanted)
        spans = zip(starts[first[new]].tolist(), starts[first[new] + size].tolist(), strict=True)
        known = len(numbers)
        number = np.zeros(len(first), np.intp)  # a string may be cut in several ways
        number[new] = [numbers.setdefault(text[start:end], len(numbers)) for start, end in spans]
        distinct, one = np.unique(number[new], return_index=True)
        own = own[new[one[distinct >= known]]]
        at, run = at[wanted[run]], run[wanted[run]]
        sizes = np.full(len(own), size)
        parts.append((number[run], starts[at], sizes, own[:, 0], own[:, -1], own.min(axis=1)))
    columns = (np.concatenate(column, dtype=np.int32) for column in zip(*parts, strict=True))
    return Candidates(list(numbers), *columns)


def _every_word(text: str, tokens: Tokens) -> tuple[list[str], Int32s, Int32s]:
    """The words, and each use's word and offset. Tokens leave out the single characters."""
    long = tokens.lengths[tokens.ids] > 1
    longer = Tokens(tokens.words, tokens.ids[long], tokens.starts[long])
    points = np.minimum(code_points(text), PLANE - 1).astype(np.int32)
    used = np.bincount(points) > 0
    ids = (np.cumsum(used, dtype=np.int32) + (len(tokens.words) - 1))[points]
    ids[longer.starts] = longer.ids
    begins = ~longer.covering(len(text))
    begins[longer.starts] = True
    starts = np.flatnonzero(begins).astype(np.int32)
    return [*tokens.words, *map(chr, np.flatnonzero(used).tolist())], ids[starts], starts


def _is_unusual(word: str, rate: float) -> bool:
    """Accepts 虎妞 in her own book; rejects 告诉, and 2008."""
    if not word[0].isalpha() or word in PARTICLES:
        return False
    return (len(word) > 1 and may_be_a_name(word)) or (
        rate * CORPUS_SIZE >= LEAST_RATE * frequency(word)
    )


def _runs(
    words: list[str], ids: Int32s, uses: Int32s
) -> Iterator[tuple[int, NDArray[np.intp], NDArray[np.intp]]]:
    """For each size in words: the first word of each use of a run, and the run's number."""
    joins = uses >= LEAST_RUN_USES
    joins[joins] = [_may_join(words[at]) for at in np.flatnonzero(joins).tolist()]
    joins = joins[ids]  # the text ends in a line feed, which joins nothing
    at = np.flatnonzero(joins)
    run = ids[at].astype(np.intp)
    for size in range(2, MOST_WORDS + 1):
        grows = joins[at + size - 1]
        at = at[grows]
        keys = run[grows] * len(words) + ids[at + size - 1]
        _, run, counts = np.unique(keys, return_inverse=True, return_counts=True)
        recurs = counts >= LEAST_RUN_USES
        at, run = at[recurs[run]], (np.cumsum(recurs) - 1)[run[recurs[run]]]
        yield size, at, run


def _may_join(word: str) -> bool:
    return "\u3400" <= word[0] <= "\u9fff" and word not in _GRAMMAR
