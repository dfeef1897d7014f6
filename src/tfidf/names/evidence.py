"""The evidence on what kind of string each candidate is. `kinds` weighs it."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tfidf.names.candidates import LONGEST_RUN, Candidates
from tfidf.names.forms import surname
from tfidf.terms import characters as known
from tfidf.terms.filtering import is_count
from tfidf.terms.tags import CORPUS_SIZE, frequency, tag
from tfidf.text.script import PLANE, code_points

Floats = NDArray[np.float64]
Integers = NDArray[np.integer[Any]]
Columns = Iterator[tuple[str, Any]]  # a name, and an array of numbers or flags

PRIOR_USES = 2  # added to a string's count, so that a few uses prove little
PRIOR_NEIGHBOURS = 30  # the same for the neighbours of the book's surest names
STRONGEST_ODDS = 1.5  # one neighbour may say no more than this, as a log ratio
COMMON = 1000  # uses in the dictionary's texts
STRETCH = 4000  # characters, about a chapter

# What jieba's dictionary lists a word as, by how its tag begins.
TAGS = {
    "nr": "a person",
    "ns": "a place",
    "nt": "another name",
    "nz": "another name",
    "n": "a noun",
    "v": "a verb",
    "a": "an adjective",
    "d": "an adverb",
    "i": "an idiom",
    "l": "an idiom",
}
_GRAMMAR = known.PARTICLES | known.SPEECH | known.WEAK_STARTS | known.WEAK_ENDS
_RANKS = "那这众大小老少二三四阿"  # 那老者, 二师兄
FORMS: dict[str, Callable[[str], object]] = {
    "has a surname": lambda s: (family := surname(s)) and len(s) <= len(family) + 2,  # 林风
    "has a surname of two characters": lambda s: len(surname(s)) == 2,  # 百里屠苏
    "is a surname": known.SURNAMES.__contains__,  # 欧阳
    "is a role": lambda s: s in known.ROLES or s.lstrip(_RANKS) in known.ROLES,  # 小丫头
    "is a surname and a role": lambda s: (
        (family := surname(s)) and s.removeprefix(family).lstrip(_RANKS) in known.ROLES
    ),  # 方先生
    "begins with a role": lambda s: len(s) > 3 and s[:2] in known.ROLES,  # 太守刘表
    "ends with a role": lambda s: len(s) > 3 and s[-2:] in known.ROLES,  # 半泽次长
    "is a figure of legend": known.LEGENDS.__contains__,  # 嫦娥
    "ends with a title": lambda s: len(s) > 3 and s[-2:] in known.TITLES,  # 灵吉菩萨, not 紫衣少女
    "is a stop word": known.STOPWORDS.__contains__,
    "is a stop word with a surname": lambda s: s in known.STOPWORDS and surname(s),  # 莫非
    "is a number": known.NUMERALS.issuperset,  # 七七
    "begins with a count": lambda s: len(s) > 3 and s[1] in known.MEASURES and is_count(s[:2]),
    "holds 和": lambda s: "和" in s[2:-2],  # 哈利和罗恩
    "counts something": is_count,  # 两人
    "is a common word and grammar": lambda s: s[2:] in _GRAMMAR and frequency(s[:2]) > COMMON,
    "is Latin, with a capital": lambda s: s.isascii() and s[0].isupper(),  # Nora
    "is Latin, with no capital": lambda s: s.isascii() and s.islower(),
    "is a family's house or troops": lambda s: s[:-1] in known.SURNAMES and s[-1] in "家宅府兵营",
    "has a surname, and is not listed": lambda s: len(s) < 4 and surname(s) and not tag(s),  # 蔡邕
}


class Characters(NamedTuple):
    """String rows[i] has the character points[i] at some place, in shares[i] of its uses."""

    rows: Integers
    points: Integers
    shares: Floats

    @classmethod
    def beside(cls, rows: Integers, points: Integers, counts: Floats) -> "Characters":
        keys = rows.astype(np.int64) * PLANE + _USUAL_MARK.take(points, mode="clip")
        pairs, times = np.unique(keys, return_counts=True)
        rows, points = np.divmod(pairs, PLANE)
        return cls(rows, points, times / (counts[rows] + PRIOR_USES))


class Evidence:
    """`columns` has a number for each string, and `characters` those in and around it."""

    def __init__(self, text: str, found: Candidates) -> None:
        self.strings, self.counts = found.strings, np.bincount(found.ids).astype(float)
        sizes, points = np.fromiter(map(len, found.strings), np.int32), code_points(text)
        letters = np.array(found.strings, f"U{LONGEST_RUN}").view(np.uint32)
        letters = letters.reshape(len(sizes), LONGEST_RUN).clip(max=PLANE - 1)
        last = letters[np.arange(len(sizes)), sizes.clip(max=LONGEST_RUN) - 1]
        long, ends = np.flatnonzero(sizes > 1), found.starts + sizes[found.ids]
        self.characters = {
            "follows": Characters.beside(found.ids, points[found.starts - 1], self.counts),
            "is followed by": Characters.beside(found.ids, points[ends], self.counts),
            "begins with": Characters(long, letters[long, 0], np.ones(len(long))),
            "ends with": Characters(long, last[long], np.ones(len(long))),
        }
        self._sides = self.characters["follows"], self.characters["is followed by"]
        self.columns = dict(
            [
                *self._of_spelling(letters, last, sizes),
                *self._of_the_dictionary(sizes, len(text)),
                *self._of_use(found, sizes, len(text)),
            ]
        )
        self._heads = self._parts(lambda string, size: string[:size])
        self._tails = self._parts(lambda string, size: string[-size:])

    def given(self, person: Floats, place: Floats) -> dict[str, Floats]:
        """More columns, from each string's chances so far: authors differ in how they use names."""
        own, acts = self.columns, self._likeness(person > 0.5)
        head, tail = self._holds(self._heads, person), self._holds(self._tails, person)
        titled = self._holds(self._heads, person, apart=False)
        opens = self._holds(self._heads[::-1], person, apart=False)
        japanese = own["has a Japanese family name"] * own["binds its rarest word"]
        return {
            "has the neighbours of places": self._likeness(place > 0.5),
            "has the neighbours of people": acts,
            "has the neighbours of people, and is listed": acts * ~own["is not listed"],  # 琥珀
            "is a person and more": head,  # 宝玉笑
            "is a person and grammar": head * own["ends with grammar"],  # 宝玉一
            "is a person and a role": titled * own["ends with a role"],  # 半泽次长
            "is a Japanese person and a rare word": head * japanese,  # 桐谷悠真
            "is the first character of a person": opens * own["has one character"],
            "is more and a person": tail,  # 扶宝玉
            "is a surname and a person": tail * own["has a surname"],  # 贾宝玉
        }

    def _of_spelling(self, letters: Integers, last: Integers, sizes: Integers) -> Columns:
        for name, test in FORMS.items():
            yield name, np.fromiter(map(bool, map(test, self.strings)), bool)
        for size, name in enumerate(["one character", "two characters", "three characters"], 1):
            yield f"has {name}", sizes == size
        yield "has a middle dot", np.any(letters == ord("·"), axis=1)
        yield "spells foreign sounds", _among(letters, known.TRANSLITERATION).sum(axis=1) / sizes
        yield "has a Japanese family name", _among(letters[:, 1], known.JAPANESE)
        yield "begins with grammar", _among(letters[:, 0], known.WEAK_STARTS)
        yield "ends with grammar", _among(last, known.WEAK_ENDS)
        rows, points, shares = self.characters["follows"]
        counted = np.bincount(rows, shares * _among(points, known.NUMERALS | {"这", "那"}))
        measure = _among(letters[:, 0], known.MEASURES) & (sizes > 1)
        yield "begins with the measure of a count", np.sqrt(counted) * measure  # 一/道天雷
        yield "holds a particle", np.any(_among(letters, known.PARTICLES - {"者"}), axis=1)
        for kind, endings in ("place", known.PLACE_ENDINGS), ("thing", known.THING_ENDINGS):
            yield f"ends as a {kind}", _among(last, endings) & (sizes > 1)
            yield f"ends as a {kind}, and is long", _among(last, endings) & (sizes > 2)

    def _of_the_dictionary(self, sizes: Integers, text_size: int) -> Columns:
        tags = np.array([TAGS.get(t[:2]) or TAGS.get(t[:1], "") for t in map(tag, self.strings)])
        for name in dict.fromkeys(TAGS.values()):
            yield f"is listed as {name}", tags == name
        elsewhere = np.fromiter(map(frequency, self.strings), float)
        rate = self.counts / text_size * CORPUS_SIZE / (elsewhere + 1)
        yield "is not listed", elsewhere == 0
        yield "is listed, and commoner here", np.log(rate) / 5 * (elsewhere > 0)
        yield "is listed, long, and commoner here", np.log(rate) / 5 * (elsewhere > 0) * (sizes > 2)
        yield "is rare elsewhere", np.sqrt(self.counts / (elsewhere + 1)).clip(max=1)
        yield "is a well-known place", np.log1p(elsewhere) / 5 * (tags == TAGS["ns"])
        ends = (max(frequency(s[:2]), frequency(s[-2:])) * (len(s) > 2) for s in self.strings)
        rarest = np.fromiter((min(map(frequency, s)) for s in self.strings), float)
        yield (
            "is new, but of common characters",
            np.log1p(rarest) / 8 * (elsewhere == 0),
        )
        yield "holds a common word", np.log1p(np.fromiter(ends, float)) / 8

    def _of_use(self, found: Candidates, sizes: Integers, text_size: int) -> Columns:
        counts, is_run = self.counts, found.words > 1
        yield "is frequent", np.log(counts) / 3
        yield "is frequent for this book", np.log(counts / counts.max()) / 3
        yield "is among the most used", counts / counts.max()
        yield "is several words", is_run
        yield "is several single characters", is_run & (found.words == sizes)
        for name, uses in (
            ("first", found.first_uses),
            ("last", found.last_uses),
            ("rarest", found.rarest_uses),
        ):
            yield f"binds its {name} word", np.sqrt(counts / uses).clip(max=1) * is_run
        size = text_size // STRETCH + 1
        cells = np.sort(found.ids.astype(np.int64) * size + found.starts // STRETCH)
        stretches = np.bincount(cells[np.diff(cells, prepend=-1) > 0] // size)
        yield "comes in bursts", np.log(size * (1 - (1 - 1 / size) ** counts) / stretches)
        for name, (rows, points, shares) in zip(("left", "right"), self._sides, strict=True):
            bound, most = _BINDS[points], np.zeros(len(counts))
            np.maximum.at(most, rows[bound], shares[bound])
            yield f"needs one character on its {name}", most**2  # the 云山 of 翠云山
            yield f"has grammar on its {name}", np.bincount(rows, shares * ~bound)
            variety = np.bincount(rows, -shares * np.log(shares)) / np.log(counts + PRIOR_USES)
            yield f"has many characters on its {name}", variety

    def _parts(self, part: Callable[[str, int], str]) -> Integers:
        """Two rows: strings, and the other candidates that they have at one end."""
        number = {string: n for n, string in enumerate(self.strings)}
        pairs = [
            (whole, inside)
            for string, whole in number.items()
            for size in range(1, min(len(string), LONGEST_RUN))
            if (inside := number.get(part(string, size))) is not None
        ]
        return np.array(pairs, np.intp).reshape(-1, 2).T

    def _holds(self, pairs: Integers, chance: Floats, *, apart: bool = True) -> Floats:
        """The best chance among the partners; with `apart`, as far as they have other uses."""
        (string, partner), best = pairs, np.zeros(len(self.counts))
        elsewhere = 1 - self.counts[string] / self.counts[partner] if apart else 1
        np.maximum.at(best, string, chance[partner] * elsewhere)
        return best

    def _likeness(self, these: NDArray[np.bool_]) -> Floats:
        """The mean log odds that a string's neighbours give for its being one of these."""
        likeness = np.zeros(len(self.counts))
        for rows, points, shares in self._sides:
            weights = shares * np.sqrt(self.counts)[rows]  # or the hero would decide it alone
            usual = np.bincount(points, weights) / weights.sum() + 1e-9
            theirs = np.bincount(points, weights * these[rows]) + PRIOR_NEIGHBOURS * usual
            odds = np.log(theirs / theirs.sum() / usual).clip(-STRONGEST_ODDS, STRONGEST_ODDS)
            likeness += np.bincount(rows, odds[points] * shares)
        return likeness


def _among(points: Integers, characters: Iterable[str]) -> NDArray[np.bool_]:
    return np.isin(points, code_points("".join(c for c in characters if len(c) == 1)), kind="table")


# Marks of one kind count as the first of them.
_USUAL_MARK = np.arange(PLANE, dtype=np.uint16)
for _marks in (
    "，,、；;",
    "。．.！!？?…—",
    "¶\n\t 　",
    '“「『‘"',
    "”」』’",
    "《【〈[",
    "》】〉]",
    "：:",
):
    _USUAL_MARK[code_points(_marks)] = ord(_marks[0])
# The characters that a word may be the piece of a longer one with.
_BINDS = np.zeros(PLANE, bool)
_BINDS[0x3400:0xA000] = _BINDS[ord("·")] = True
_BINDS[code_points("".join(_GRAMMAR))] = False
