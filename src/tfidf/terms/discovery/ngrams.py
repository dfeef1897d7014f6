"""Measure every string that recurs in a text: the evidence on which `rules` judges words.

Strings grow by a character at a time, and only those that recur grow further. In 翠云山，翠云山，云
with two uses as the least, the positions are grouped like this:

    length 1   翠 [0, 4]    云 [1, 5, 8]    山 [2, 6]
    length 2   翠云 [0, 4]  云山 [1, 5]
    length 3   翠云山 [0, 4]

Each length keeps, for every position, the uses of the string that starts there. So the parts of a
string are looked up by position: 云山 has 2 of the 3 uses of 云 (its head) and both of 山 (its
tail), which gives a bond of 1. It is stuck, since 翠云山, one position earlier, has all its uses.
"""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tfidf.terms.characters import (
    DEMONSTRATIVES,
    NUMERALS,
    PARTICLES,
    SPEECH,
    WEAK_ENDS,
    WEAK_STARTS,
)
from tfidf.text.script import PLANE, code_points

LONGEST = 7  # characters; only foreign names run past five

# Strings below these are not even reported, which spares the rules nine in ten.
LEAST_ALIGNED = 0.3  # share of uses that start and end on a cut: 者笑 lies across 行者 and 笑道
LEAST_BOND = 0.25
LEAST_SCATTERED_PMI = 5  # for one that no chapter uses twice, and whose bond so means little

# A particle may stand at an edge if the rest is hardly used without it: 及川彻, 审神者.
NEEDED, LEAST_WITH_A_PARTICLE = 0.9, 15

_Ints = NDArray[np.integer[Any]]
_Flags = NDArray[np.bool_]
_POSITION_BITS = 24


class Gram(NamedTuple):
    """A recurring string. Shares lie between 0 and 1."""

    text: str
    uses: int
    rest_uses: int  # of text[1:], anywhere
    peak: int  # uses in the chapter that has most
    pmi: float  # bits by which it beats chance, at its weakest joint
    heads: list[float]  # [k - 1]: the share that it takes of text[:k]'s uses in its own chapters
    tails: list[float]  # the same for text[k:]
    bond: float  # the greater of those two shares, at the weakest joint
    stuck: float  # share of its uses beside its commonest neighbour, on the worse side
    spoken: float  # share followed by 道 or 说 and speech
    counted: float  # share that follow a numeral
    opens: float  # share that open a clause, as a subject does
    owns: float  # share followed by 的 or 家
    begins: float  # share before which a word has plainly ended
    ends: float  # share after which one plainly begins


class _Groups(NamedTuple):
    """Positions in the text, those of one string together."""

    positions: _Ints
    sizes: _Ints

    @property
    def firsts(self) -> _Ints:
        return np.cumsum(self.sizes) - self.sizes

    def mean(self, values: NDArray[Any]) -> NDArray[np.float64]:
        return np.add.reduceat(values, self.firsts, dtype=np.float64) / self.sizes

    def most(self, values: _Ints) -> _Ints:
        return np.maximum.reduceat(values, self.firsts)

    def where(self, wanted: _Flags) -> "_Groups":
        return _Groups(self.positions[np.repeat(wanted, self.sizes)], self.sizes[wanted])


class _Level(NamedTuple):
    """All strings of one length."""

    uses: _Ints  # by position: how often the string that starts there occurs
    local: _Ints  # the same within that position's chapter
    recurring: _Groups


def recurring(pieces: list[str], cuts: _Ints, least_uses: int) -> Iterator[Gram]:
    """The strings used so often, shortest first. `cuts` are offsets into the joined pieces."""
    text = "".join(pieces)
    letters = _letters(text)
    chapter = np.repeat(np.arange(len(pieces), dtype=np.int32), [len(p) for p in pieces])
    levels = dict(enumerate(_levels(letters, chapter, least_uses), 1))
    is_cut = np.zeros(len(letters), bool)
    is_cut[cuts] = True
    for n in range(2, LONGEST + 1):
        if levels[n].recurring.sizes.size:
            yield from _measure(n, text, letters, is_cut, levels)


def _letters(text: str) -> _Ints:
    """Han characters and lone Latin letters (阿Q) as numbers, all else as 0, and padding after."""
    points = np.pad(code_points(text), (0, LONGEST + 2))
    latin = (points | 0x20) - ord("a") < 26
    lone = latin & ~np.roll(latin, 1) & ~np.roll(latin, -1)
    return (points * (lone | (points >= 0x3400) & (points <= 0x9FFF))).astype(np.uint16)


def _levels(letters: _Ints, chapter: _Ints, least: int) -> Iterator[_Level]:
    """Grow recurring strings by a character at a time. One sort groups them, each in text order."""
    positions: _Ints = np.flatnonzero(letters)
    keys = letters[positions].astype(np.int64)
    for n in range(1, LONGEST + 2):
        packed = np.sort(keys << _POSITION_BITS | positions)
        positions = packed & (1 << _POSITION_BITS) - 1
        new_string = _changes(packed >> _POSITION_BITS)
        sizes = _run_sizes(new_string)
        local_sizes = _run_sizes(new_string | _changes(chapter[positions]))
        uses, local = np.zeros(len(letters), np.int32), np.zeros(len(letters), np.uint16)
        uses[positions] = np.repeat(sizes, sizes)
        local[positions] = np.repeat(local_sizes.astype(np.uint16), local_sizes)
        positions, sizes = groups = _Groups(positions, sizes).where(sizes >= least)
        yield _Level(uses, local, groups)
        grows = uses[1:][positions] >= least
        strings = np.repeat(np.arange(len(sizes)), sizes)[grows]
        positions = positions[grows]
        keys = strings << 16 | letters[n:][positions]


def _changes(values: _Ints) -> _Flags:
    changes = np.ones(len(values), bool)
    changes[1:] = values[1:] != values[:-1]
    return changes


def _run_sizes(changes: _Flags) -> _Ints:
    return np.diff(np.flatnonzero(changes), append=len(changes)).astype(np.int32)


def _is_one_of(characters: Iterable[str], letters: _Ints) -> _Flags:
    table = np.zeros(PLANE, bool)
    table[code_points("".join(characters))] = True
    return table[letters]


def _measure(
    n: int, text: str, letters: _Ints, is_cut: _Flags, levels: dict[int, _Level]
) -> Iterator[Gram]:
    groups = _plausible(n, letters, is_cut, levels)
    at, local = groups.positions, levels[n].local[groups.positions]
    heads = np.array([groups.mean(local / levels[k].local[at]) for k in range(1, n)])
    tails = np.array([groups.mean(local / levels[n - k].local[at + k]) for k in range(1, n)])
    bond, peak = np.maximum(heads, tails).min(axis=0), groups.most(local)

    first = at[groups.firsts]
    parts = [
        levels[k].uses[first] * levels[n - k].uses[first + k].astype(float) for k in range(1, n)
    ]
    pmi = np.log2(groups.sizes * float(np.count_nonzero(letters)) / np.max(parts, axis=0))

    wanted = (bond >= LEAST_BOND) & ((peak > 1) | (pmi >= LEAST_SCATTERED_PMI))
    texts = [text[start : start + n] for start in first[wanted].tolist()]
    cohesion = (
        column[wanted]
        for column in (
            groups.sizes,
            levels[n - 1].uses[first + 1],
            peak,
            pmi,
            heads.T,
            tails.T,
            bond,
        )
    )
    company = _neighbours(n, groups.where(wanted), letters, is_cut, levels[n + 1].uses)
    return map(Gram, texts, *(column.tolist() for column in (*cohesion, *company)))


def _plausible(n: int, letters: _Ints, is_cut: _Flags, levels: dict[int, _Level]) -> _Groups:
    """The recurring strings that respect the dictionary's cuts and have no particle at an edge."""
    groups = levels[n].recurring
    first = groups.positions[groups.firsts]
    shorter = levels[n - 1].uses
    needed = (n > 2) & (groups.sizes >= LEAST_WITH_A_PARTICLE)
    starts = _is_one_of(PARTICLES, letters[first]) & ~(
        needed
        & (groups.sizes >= NEEDED * shorter[first + 1])
        & ~_is_one_of("的了着这那", letters[first])
    )
    last = letters[first + n - 1]
    ends = _is_one_of(PARTICLES, last) & ~(
        needed & (groups.sizes >= NEEDED * shorter[first]) & ~_is_one_of("的了着曰", last)
    )
    particle = starts | ends
    aligned = groups.mean((is_cut[:-n] & is_cut[n:])[groups.positions])
    return groups.where(~particle & (aligned >= LEAST_ALIGNED))


def _neighbours(
    n: int, groups: _Groups, letters: _Ints, is_cut: _Flags, longer: _Ints
) -> tuple[NDArray[np.float64], ...]:
    """The measures of `Gram` from `stuck` on. `longer` has the uses of n + 1 characters."""
    at = groups.positions
    before, after = letters[at - 1], letters[at + n]
    spoken = _is_one_of(SPEECH, after) & _is_one_of([*SPEECH, "\0"], letters[at + n + 1])
    counted = _is_one_of(NUMERALS | DEMONSTRATIVES, before)
    # However regular, some neighbours make no fragment of a string: the 那 of 那罗刹, the 道 of
    # 灵吉道, 的, and a whole word, such as the 魏主 that always precedes 曹髦.
    free_left = _is_one_of([*DEMONSTRATIVES, "的"], before) | is_cut[at] & ~is_cut[at - 1]
    owns = (after == ord("的")) | (after == ord("家"))
    free_right = spoken | owns | is_cut[at + n] & ~is_cut[at + n + 1]
    neighbour = groups.most(np.maximum(longer[at - 1] * ~free_left, longer[at] * ~free_right))
    grammar = [*PARTICLES, *WEAK_STARTS, *WEAK_ENDS, "\0"]
    begins, ends = free_left | _is_one_of(grammar, before), free_right | _is_one_of(grammar, after)
    shares = spoken, counted, before == 0, owns, begins, ends
    return neighbour / groups.sizes, *map(groups.mean, shares)
