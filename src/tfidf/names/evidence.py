"""The evidence on what kind of string each candidate is. `kinds` weighs it."""

from collections.abc import Iterator
from itertools import repeat
from typing import NamedTuple

import numpy as np

from tfidf.arrays import BoolArray, FloatArray, IntArray
from tfidf.names.candidates import MAX_NAME_NGRAM_LENGTH, NameCandidates
from tfidf.names.spelling import GRAMMAR_BESIDE_NAMES, Columns, Spelling
from tfidf.terms.dictionary import CORPUS_SIZE
from tfidf.terms.lexicon import MEASURE_WORDS, NUMERALS
from tfidf.text.script import BMP_SIZE, code_points, is_one_of

PRIOR_CANDIDATE_COUNT = 2  # added to a string's count, so that a few uses prove little
PRIOR_NEIGHBOUR_COUNT = 30  # the same for the neighbours of the book's surest names
MAX_NEIGHBOUR_LOG_ODDS = 1.5  # one neighbour may say no more than this, as a log ratio
BURST_WINDOW_LENGTH = 4000  # characters, about a chapter

# Marks of one kind count as the first of them.
_NEIGHBOUR_MARK_GROUPS = '，,、；; 。．.！!？?…— ¶\n\t\u3000 “「『‘" ”」』’ 《【〈[ 》】〉] ：:'
_USUAL_MARK = np.arange(BMP_SIZE, dtype=np.uint16)
_USUAL_MARK[ord(" ")] = ord("¶")
for _kind in _NEIGHBOUR_MARK_GROUPS.split(" "):
    _USUAL_MARK[code_points(_kind)] = ord(_kind[0])


class Characters(NamedTuple):
    """String rows[i] has the character points[i] at some place, in shares[i] of its uses."""

    rows: IntArray
    points: IntArray
    shares: FloatArray

    @classmethod
    def beside(cls, rows: IntArray, points: IntArray, counts: FloatArray) -> "Characters":
        keys = rows.astype(np.int64) * BMP_SIZE + _USUAL_MARK[points]
        pairs, times = np.unique(keys, return_counts=True)
        rows, points = np.divmod(pairs, BMP_SIZE)
        return cls(rows, points, times / (counts[rows] + PRIOR_CANDIDATE_COUNT))


class Evidence:
    """`columns` has a number for each string, and `characters` those in and around it."""

    def __init__(self, points: IntArray, found: NameCandidates) -> None:
        self.strings, self.counts = found.strings, np.bincount(found.ids).astype(float)
        spelling = Spelling(found.strings)
        long, ends = np.flatnonzero(spelling.sizes > 1), found.starts + spelling.sizes[found.ids]
        self._sides = [
            Characters.beside(found.ids, points[at], self.counts) for at in (found.starts - 1, ends)
        ]
        self.characters = {
            "follows": self._sides[0],
            "is followed by": self._sides[1],
            "begins with": Characters(long, spelling.first[long], np.ones(len(long))),
            "ends with": Characters(long, spelling.last[long], np.ones(len(long))),
        }
        self.columns = dict(spelling.columns())
        self.columns.update(self._of_counts(found, spelling, len(points)))
        self.columns.update(self._of_neighbours(spelling))
        self._sizes = spelling.sizes
        self._heads, self._tails = self._parts(spelling.sizes)

    def given(self, person: FloatArray, place: FloatArray) -> dict[str, FloatArray]:
        """More columns, from each string's chances so far: authors differ in how they use names."""
        own, acts = self.columns, self._likeness(person > 0.5)
        head, tail = self._holds(self._heads, person), self._holds(self._tails, person)
        titled = self._holds(self._heads, person, apart=False)
        opens = self._holds(self._heads[::-1], person, apart=False)
        named = self._holds(self._tails, person + place)
        full = self._holds(self._tails, person * own["has a surname"], apart=False)
        japanese = own["has a Japanese family name"] * own["binds its rarest word"] ** 2
        japanese *= (own["holds a common word"] == 0) - own["needs one character on its right"]
        return {
            "has the neighbours of places": self._likeness(place > 0.5),
            "has the neighbours of people": acts,
            "has the neighbours of people, and is listed": acts * ~own["is not listed"],  # 琥珀
            "is a person and more": head,  # 宝玉笑
            "is a person and grammar": head * own["ends with grammar"],  # 宝玉一
            "is a person and a role": titled * own["ends with a role"],  # 半泽次长
            "is a person and an honorific": titled * own["ends with an honorific"],  # 卧龙先生
            "is more and a full name": full * (self._sizes > 3),  # 太尉杨彪
            "is a Japanese person and a rare word": head * japanese.clip(0),  # 桐谷悠真
            "is the first character of a person": opens * own["has one character"],
            "is more and a person": tail,  # 扶宝玉
            "is grammar and a name": named * own["begins with grammar"],  # 跟荆州
            "is a surname and a person": tail * own["has a surname"],  # 贾宝玉
        }

    def _of_counts(self, found: NameCandidates, spelling: Spelling, text_size: int) -> Columns:
        counts, is_run = self.counts, found.sizes_in_words > 1
        share = counts / (spelling.frequencies + 1)
        commoner = np.log(share * CORPUS_SIZE / text_size) / 5 * (spelling.frequencies > 0)
        yield "is listed, and commoner here", commoner
        named = self.columns["ends as a thing, and is long"]
        yield "is listed, ends as a thing, and is commoner here", commoner * named  # 金箍棒
        yield "is rare elsewhere", np.sqrt(share).clip(max=1)
        yield "is frequent", np.log(counts) / 3
        yield "is frequent for this book", np.log(counts / counts.max()) / 3
        yield "is among the most used", counts / counts.max()
        yield "is several words", is_run
        for name, uses in (
            ("first", found.first_word_counts),
            ("last", found.last_word_counts),
            ("rarest", found.rarest_word_counts),
        ):
            yield f"binds its {name} word", np.sqrt(counts / uses).clip(max=1) * is_run
        size = text_size // BURST_WINDOW_LENGTH + 1
        cells = np.sort(found.ids.astype(np.int64) * size + found.starts // BURST_WINDOW_LENGTH)
        stretches = np.bincount(cells[np.diff(cells, prepend=-1) > 0] // size)
        yield "comes in bursts", np.log(size * (1 - (1 - 1 / size) ** counts) / stretches)

    def _of_neighbours(self, spelling: Spelling) -> Columns:
        counts, (rows, points, shares) = self.counts, self._sides[0]
        counted = np.sqrt(np.bincount(rows, shares * is_one_of(points, NUMERALS | {"这", "那"})))
        measure = is_one_of(spelling.first, MEASURE_WORDS) & (spelling.sizes > 1)
        yield "begins with the measure of a count", counted * measure  # the 道天雷 of 一道天雷
        for name, (rows, points, shares) in zip(("left", "right"), self._sides, strict=True):
            letter = (points >= 0x3400) & (points < 0xA000) | (points == ord("·"))
            bound, most = letter & ~is_one_of(points, GRAMMAR_BESIDE_NAMES), np.zeros(len(counts))
            np.maximum.at(most, rows[bound], shares[bound])
            yield f"needs one character on its {name}", most**2  # the 云山 of 翠云山
            yield f"has grammar on its {name}", np.bincount(rows, shares * ~bound)
            variety = np.bincount(rows, -shares * np.log(shares)) / np.log(
                counts + PRIOR_CANDIDATE_COUNT
            )
            yield f"has many characters on its {name}", variety

    def _parts(self, sizes: IntArray) -> Iterator[IntArray]:
        """For each end in turn, two rows: strings, and the candidates that stand there."""
        number = {string: n for n, string in enumerate(self.strings)}
        for at_start in True, False:
            pairs = []
            for size in range(1, MAX_NAME_NGRAM_LENGTH):
                whole, part = (
                    np.flatnonzero(sizes > size),
                    slice(size) if at_start else slice(-size, None),
                )
                parts = [self.strings[n][part] for n in whole.tolist()]
                inside = np.fromiter(map(number.get, parts, repeat(-1)), np.intp)
                pairs.append(np.stack([whole, inside])[:, inside >= 0])
            yield np.hstack(pairs)

    def _holds(self, pairs: IntArray, chance: FloatArray, *, apart: bool = True) -> FloatArray:
        """The best chance among the partners; with `apart`, as far as they have other uses."""
        (string, partner), best = pairs, np.zeros(len(self.counts))
        elsewhere = 1 - self.counts[string] / self.counts[partner] if apart else 1
        np.maximum.at(best, string, chance[partner] * elsewhere)
        return best

    def _likeness(self, these: BoolArray) -> FloatArray:
        """The mean log odds that a string's neighbours give for its being one of these."""
        likeness = np.zeros(len(self.counts))
        for rows, points, shares in self._sides:
            weights = shares * np.sqrt(self.counts)[rows]  # or the hero would decide it alone
            usual = np.bincount(points, weights) / weights.sum() + 1e-9
            theirs = np.bincount(points, weights * these[rows]) + PRIOR_NEIGHBOUR_COUNT * usual
            odds = np.log(theirs / theirs.sum() / usual).clip(
                -MAX_NEIGHBOUR_LOG_ODDS, MAX_NEIGHBOUR_LOG_ODDS
            )
            likeness += np.bincount(rows, odds[points] * shares)
        return likeness
