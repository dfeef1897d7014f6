"""Measure every string that recurs in a text: the evidence on which `discovery` judges words."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tfidf.reading.script import code_points
from tfidf.terms.characters import SPEECH

LONGEST = 7  # characters; only foreign names run past five
LEAST_BOND = 0.25  # no rule accepts less, so looser strings are not worth reporting

_Ints = NDArray[np.int64]
_Shares = NDArray[np.float64]
_POSITION_BITS = 24
_PLANE = 0x10000


class Gram(NamedTuple):
    """A recurring string. Shares are of its uses, and lie between 0 and 1."""

    text: str
    uses: int
    peak: int  # uses in the chapter that has most
    pmi: float  # bits by which it beats chance, at its weakest joint
    aligned: float  # share that start and end where the general dictionary cuts
    stuck: float  # share beside its commonest neighbour, on the worse side
    spoken: float  # share followed by a verb of speaking
    counted: float  # share that follow a numeral
    bond: float  # at the weakest joint, the greater of its head's and its tail's share
    heads: list[
        float
    ]  # heads[k - 1]: the share of text[:k]'s uses, chapter by chapter, that it takes
    tails: list[float]  # the same for text[k:]


class _Level(NamedTuple):
    """All strings of one length."""

    uses: NDArray[np.int32]  # by position: how often the string that starts there occurs
    local: NDArray[np.int32]  # the same within that position's chapter
    positions: _Ints  # of the strings that recur, grouped by string
    sizes: _Ints  # of those groups


def recurring(passages: list[str], cuts: _Ints, least_uses: int) -> Iterator[Gram]:
    """The strings used at least so often, shortest first. `cuts` are offsets into the joined text."""
    text = "".join(passages)
    letters = _letters(text)
    chapter = np.repeat(np.arange(len(passages), dtype=np.int32), [len(p) for p in passages])
    levels = dict(enumerate(_levels(letters, chapter, least_uses), 1))
    is_cut = np.zeros(len(letters), bool)
    is_cut[cuts] = True
    for n in range(2, LONGEST + 1):
        yield from _measure(n, text, letters, is_cut, levels)


def _letters(text: str) -> NDArray[np.int32]:
    """Han characters and lone Latin letters (阿Q) as numbers, all else as 0, and padding after."""
    points = np.pad(code_points(text).astype(np.int32), (0, LONGEST + 2))
    latin = (points | 0x20 >= ord("a")) & (points | 0x20 <= ord("z"))
    lone = latin & ~np.roll(latin, 1) & ~np.roll(latin, -1)
    return np.where(lone | (points >= 0x3400) & (points <= 0x9FFF), points, 0)


def _levels(letters: NDArray[np.int32], chapter: NDArray[np.int32], least: int) -> Iterator[_Level]:
    """Grow recurring strings by a character at a time. One sort groups them, each in text order."""
    positions = np.flatnonzero(letters)
    keys = letters[positions].astype(np.int64)
    for n in range(1, LONGEST + 2):
        packed = np.sort(keys << _POSITION_BITS | positions)
        positions = packed & (1 << _POSITION_BITS) - 1
        new_string = _changes(packed >> _POSITION_BITS)
        sizes, local_sizes = (
            _run_sizes(new_string),
            _run_sizes(new_string | _changes(chapter[positions])),
        )
        uses, local = np.zeros((2, len(letters)), np.int32)
        uses[positions] = sorted_uses = np.repeat(sizes, sizes)
        local[positions] = np.repeat(local_sizes, local_sizes)
        positions, sizes = positions[sorted_uses >= least], sizes[sizes >= least]
        yield _Level(uses, local, positions, sizes)
        grows = uses[positions + 1] >= least
        strings = np.repeat(np.arange(len(sizes)), sizes)[grows]
        positions = positions[grows]
        keys = strings << 16 | letters[positions + n]


def _changes(values: NDArray[np.integer]) -> NDArray[np.bool_]:
    changes = np.ones(len(values), bool)
    changes[1:] = values[1:] != values[:-1]
    return changes


def _run_sizes(changes: NDArray[np.bool_]) -> _Ints:
    return np.diff(np.flatnonzero(changes), append=len(changes))


def _is_one_of(characters: Iterable[str], letters: NDArray[np.int32]) -> NDArray[np.bool_]:
    table = np.zeros(_PLANE, bool)
    table[code_points("".join(characters))] = True
    return table[letters]


def _measure(
    n: int,
    text: str,
    letters: NDArray[np.int32],
    is_cut: NDArray[np.bool_],
    levels: dict[int, _Level],
) -> Iterator[Gram]:
    level, longer = levels[n], levels[n + 1].uses
    at, uses = level.positions, level.sizes
    if not len(at):
        return
    firsts = np.cumsum(uses) - uses

    def mean(values: NDArray[np.generic]) -> _Shares:
        return np.add.reduceat(values, firsts, dtype=np.float64) / uses

    def most(values: NDArray[np.int32]) -> NDArray[np.int32]:
        return np.maximum.reduceat(values, firsts)

    local, joints = level.local[at], range(1, n)
    heads = np.array([mean(local / levels[k].local[at]) for k in joints])
    tails = np.array([mean(local / levels[n - k].local[at + k]) for k in joints])
    bond = np.maximum(heads, tails).min(axis=0)
    first = at[firsts]
    parts = [levels[k].uses[first] * levels[n - k].uses[first + k].astype(float) for k in joints]
    pmi = np.log2(uses * np.count_nonzero(letters) / np.max(parts, axis=0))
    # 那罗刹 and 灵吉道 do not make 罗刹 and 灵吉 fragments, however regularly they occur.
    before, after, beyond = letters[at - 1], letters[at + n], letters[at + n + 1]
    spoken = _is_one_of(SPEECH, after) & _is_one_of([*SPEECH, "\0"], beyond)
    # Nor does a whole word beside it: 孙亮 always follows 吴主.
    word_before = is_cut[at] & ~is_cut[at - 1]
    word_after = is_cut[at + n] & ~is_cut[at + n + 1]
    left = most(np.where(_is_one_of("那这的", before) | word_before, 0, longer[at - 1]))
    right = most(np.where(spoken | (after == ord("的")) | word_after, 0, longer[at]))
    stuck = np.maximum(left, right) / uses
    aligned = mean(is_cut[at] & is_cut[at + n])
    columns = (
        uses,
        most(local),
        pmi,
        aligned,
        stuck,
        mean(spoken),
        mean(_is_one_of("一二两三四五六七八九十百千万几半这那每", before)),
        bond,
        heads.T,
        tails.T,
    )
    wanted = (bond >= LEAST_BOND) & (aligned > 0)
    texts = [text[start : start + n] for start in first[wanted].tolist()]
    yield from map(Gram, texts, *(column[wanted].tolist() for column in columns))
