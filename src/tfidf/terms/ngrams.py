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
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tfidf.arrays import BoolArray, FloatArray, IntArray, downcast
from tfidf.terms.lexicon import (
    DEMONSTRATIVES,
    JAPANESE,
    NUMERALS,
    PARTICLES,
    SPEECH,
    SUFFIXES,
    SURNAMES,
    TITLES,
    TRANSLITERATION,
    WEAK_ENDS,
    WEAK_STARTS,
)
from tfidf.text.script import BMP_SIZE, code_points

# A recurring string with its measures, and the words in which the rules speak of them.

# Shares of a string's uses.
ALWAYS, MOSTLY, OFTEN, THIRD, SOMETIMES, RARELY = 0.95, 0.75, 0.5, 1 / 3, 0.25, 0.15
# Shares of uses followed by 道 or 说: the first hints at a person, the second is proof of one.
SPEAKER, TALKATIVE = 0.03, 0.1
STRIKING_PMI = 7.5  # so far beyond chance that the uses need not cluster in one chapter


class Ngram(NamedTuple):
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
    begins: float  # share before which a word has plainly ended
    ends: float  # share after which one plainly begins


LONGEST = 7  # characters; only foreign names run past five

# Strings below these are not even reported, which spares the rules nine in ten.
LEAST_ALIGNED = 0.3  # share of uses that start and end on a cut: 者笑 lies across 行者 and 笑道
LEAST_BOND = 0.25
LEAST_LONG = 5  # uses of three characters or more that look like no name
LEAST_SCATTERED_PMI = 5  # for one that no chapter uses twice, and whose bond so means little

# A particle may stand at an edge if the rest is hardly used without it: 及川彻, 审神者.
NEEDED, LEAST_WITH_A_PARTICLE = 0.9, 15

_POSITION_BITS = 24


def _table(*classes: Iterable[str]) -> BoolArray:
    """For each character, whether it is in one of these. What is no letter reads as \\0."""
    table = np.zeros(BMP_SIZE, bool)
    table[code_points("".join(map("".join, classes)))] = True
    return table


_SURNAME, _JAPANESE, _SOUND = _table(SURNAMES), _table(JAPANESE), _table(TRANSLITERATION)
_ENDING = _table(SUFFIXES, (title[-1] for title in TITLES))
_PARTICLE, _NEVER_AT_AN_EDGE = _table(PARTICLES), _table("的了着曰")
_SPEECH, _SPEECH_OR_STOP = _table(SPEECH), _table(SPEECH, "\0")
_COUNTING, _POINTING = _table(NUMERALS, DEMONSTRATIVES), _table(DEMONSTRATIVES, "的")
_OWNING, _GRAMMAR = _table("的家"), _table(PARTICLES, WEAK_STARTS, WEAK_ENDS, "\0")


@dataclass(frozen=True)
class _Groups:
    """Positions in the text, those of one string together."""

    positions: IntArray
    sizes: IntArray

    @cached_property
    def firsts(self) -> IntArray:
        return np.cumsum(self.sizes) - self.sizes

    def mean(self, values: NDArray[Any]) -> FloatArray:
        return np.add.reduceat(values, self.firsts, dtype=np.float64) / self.sizes

    def most(self, values: IntArray) -> IntArray:
        return np.maximum.reduceat(values, self.firsts)

    def where(self, wanted: BoolArray) -> "_Groups":
        return _Groups(
            self.positions.compress(wanted.repeat(self.sizes)), self.sizes.compress(wanted)
        )


class _Marks(NamedTuple):
    """By position in the text."""

    letters: IntArray
    is_cut: BoolArray
    is_speech: BoolArray  # whether 道, 说道 or the like stands there, and ends its clause


class _Level(NamedTuple):
    """All strings of one length."""

    uses: IntArray  # by position: how often the string that starts there occurs
    local: IntArray  # the same within that position's chapter
    recurring: _Groups  # none for single characters, which are never judged


def recurring(pieces: list[str], cuts: BoolArray, least_uses: int) -> Iterator[Ngram]:
    """The strings used so often, shortest first. `cuts` is by offset in the joined pieces."""
    text = "".join(pieces)
    letters = _letters(text)
    levels = dict(enumerate(_levels(letters, [len(piece) for piece in pieces], least_uses), 1))
    is_speech = _SPEECH.take(letters[:-1]) & _SPEECH_OR_STOP.take(letters[1:])
    marks = _Marks(letters, np.pad(cuts, (0, len(letters) - len(cuts))), is_speech)
    for n in range(2, LONGEST + 1):
        if levels[n].recurring.sizes.size:
            yield from _measure(n, text, marks, levels)


def _letters(text: str) -> IntArray:
    """Han characters and lone Latin letters (阿Q) as numbers, all else as 0, and padding after."""
    points = np.pad(code_points(text), (0, LONGEST + 2))
    latin = (points | 0x20) - ord("a") < 26
    lone = latin & ~np.roll(latin, 1) & ~np.roll(latin, -1)
    return (points * (lone | (points >= 0x3400) & (points <= 0x9FFF))).astype(np.uint16)


def _levels(letters: IntArray, sizes: list[int], least: int) -> Iterator[_Level]:
    """Grow recurring strings by a character at a time. One sort groups them, each in text order."""
    chapter = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
    uses: IntArray = np.bincount(letters).astype(np.int32)[letters] * (letters > 0)
    parts = np.split(letters, np.cumsum(sizes))
    local: IntArray = np.concatenate([np.bincount(part).astype(np.uint16)[part] for part in parts])
    positions: IntArray = np.flatnonzero(uses >= least)
    strings = letters[positions].astype(np.int64)  # a number for each, which a letter extends
    yield _Level(uses, local, _Groups(positions[:0], positions[:0]))
    for n in range(2, LONGEST + 2):
        grows = np.flatnonzero(uses[1:][positions] >= least)
        positions = positions[grows]
        packed = (strings[grows] << 16 | letters[n - 1 :][positions]) << _POSITION_BITS | positions
        packed.sort()
        positions = packed & (1 << _POSITION_BITS) - 1
        new_string = _changes(packed >> _POSITION_BITS)
        counts = _run_sizes(new_string)
        local_counts = _run_sizes(new_string | _changes(chapter[positions]))
        uses, local = (_spread(own, positions, len(letters)) for own in (counts, local_counts))
        groups = _Groups(positions, counts).where(counts >= least)
        yield _Level(uses, local, groups)
        positions, strings = groups.positions, np.repeat(np.arange(len(groups.sizes)), groups.sizes)


def _spread(sizes: IntArray, positions: IntArray, length: int) -> IntArray:
    """By position, the size of its group. The type is small, as fresh memory takes time."""
    spread = np.zeros(length, (small := downcast(sizes)).dtype)
    spread[positions] = np.repeat(small, sizes)
    return spread


def _changes(values: IntArray) -> BoolArray:
    changes = np.ones(len(values), bool)
    changes[1:] = values[1:] != values[:-1]
    return changes


def _run_sizes(changes: BoolArray) -> IntArray:
    return np.diff(np.flatnonzero(changes), append=len(changes)).astype(np.int32)


def _measure(n: int, text: str, marks: _Marks, levels: dict[int, _Level]) -> Iterator[Ngram]:
    groups = _plausible(n, marks, levels)
    at, local = groups.positions, levels[n].local[groups.positions]
    heads = np.array([groups.mean(local / levels[k].local[at]) for k in range(1, n)])
    tails = np.array([groups.mean(local / levels[n - k].local[at + k]) for k in range(1, n)])
    bond, peak = np.maximum(heads, tails).min(axis=0), groups.most(local)

    first = at[groups.firsts]
    parts = [
        levels[k].uses[first] * levels[n - k].uses[first + k].astype(float) for k in range(1, n)
    ]
    pmi = np.log2(groups.sizes * float(np.count_nonzero(marks.letters)) / np.max(parts, axis=0))

    wanted = (bond >= LEAST_BOND) & ((peak > 1) | (pmi >= LEAST_SCATTERED_PMI))
    rest_uses = levels[n - 1].uses[first + 1]
    cohesion = groups.sizes, rest_uses, peak, pmi, heads.T, tails.T, bond
    neighbours = _neighbours(n, groups.where(wanted), marks, levels[n + 1].uses)
    texts = [text[start : start + n] for start in first[wanted].tolist()]
    columns = [*(column[wanted] for column in cohesion), *neighbours]
    return map(Ngram._make, zip(texts, *(column.tolist() for column in columns), strict=True))


def _plausible(n: int, marks: _Marks, levels: dict[int, _Level]) -> _Groups:
    """The recurring strings that respect the dictionary's cuts, and that a rule might accept."""
    (letters, is_cut, is_speech), groups = marks, levels[n].recurring
    first, sizes = groups.positions[groups.firsts], groups.sizes
    head, second, last = letters[first], letters[first + 1], letters[first + n - 1]
    name_like = _SURNAME[head] | _ENDING[last] | _JAPANESE[second] | _SOUND[head] & _SOUND[second]
    wanted = name_like | (sizes >= LEAST_LONG) | (n == 2)
    for edge, rest in (head, first + 1), (last, first):
        needed = (n > 2) & (
            sizes >= np.maximum(LEAST_WITH_A_PARTICLE, NEEDED * levels[n - 1].uses[rest])
        )
        wanted &= ~_PARTICLE[edge] | needed & ~_NEVER_AT_AN_EDGE[edge]
    groups = groups.where(wanted & ~_POINTING[head])
    # A 道 before speech is a word of its own, whatever the dictionary makes of 高老道：.
    at = groups.positions
    aligned = is_cut[at] & (is_cut[at + n] | is_speech[at + n])
    said = (n > 2) & (groups.mean(is_speech[at + n - 1]) == 1)
    return groups.where((groups.mean(aligned) >= LEAST_ALIGNED) & ~said)


def _neighbours(n: int, groups: _Groups, marks: _Marks, longer: IntArray) -> tuple[FloatArray, ...]:
    """The measures of `Ngram` from `stuck` on. `longer` has the uses of n + 1 characters."""
    (letters, is_cut, is_speech), at = marks, groups.positions
    before, after = letters[at - 1], letters[at + n]
    spoken = is_speech[at + n]
    counted, owns = _COUNTING[before], _OWNING[after]
    # However regular, some neighbours make no fragment of a string: the 那 of 那罗刹, the 道 of
    # 灵吉道, 的, and a whole word, such as the 魏主 that always precedes 曹髦.
    free_left = _POINTING[before] | is_cut[at] & ~is_cut[at - 1]
    free_right = spoken | owns | is_cut[at + n] & ~is_cut[at + n + 1]
    neighbour = groups.most(np.maximum(longer[at - 1] * ~free_left, longer[at] * ~free_right))
    begins, ends = free_left | _GRAMMAR[before], free_right | _GRAMMAR[after]
    shares = spoken, counted, before == 0, begins, ends
    return neighbour / groups.sizes, *map(groups.mean, shares)
