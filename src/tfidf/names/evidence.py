"""The evidence on whether a term names someone or something: a number for each term."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tfidf.names import forms
from tfidf.terms.characters import WEAK_ENDS, WEAK_STARTS
from tfidf.terms.tags import frequency, may_be_a_name, tag
from tfidf.terms.tally import Uses
from tfidf.text.script import PLANE, code_points

Floats = NDArray[np.float64]

LEAST_USES = 3
LEAST_RARITY = 0.05  # of a common word's uses elsewhere: a book with fewer has not made it a name
PRIOR_USES = 2  # added to a term's count, so that a few uses prove little
PRIOR_NEIGHBOURS = 30  # the same for the neighbours that the surest names keep
STRONGEST_ODDS = 1.5  # one neighbour may say no more than this, as a log ratio
OFTEN, VERY_OFTEN = 0.4, 0.5  # roots of shares: about a sixth of a term's uses, and a quarter

_STOPS = '，。！？；：“”‘’「」…—\n 　,.!?:;"．'
# The share of a term's uses that have one of these characters before them, and after them.
BEFORE = {
    "opens a clause": _STOPS,  # 。宝玉
    "is addressed": "对和与跟同向给叫问被替请令命见让唤遣比",  # 对宝玉
    "is gone to": "在到往去回至来从离进出于赴取守奔投入",  # 到荆州
    "is counted": "个位些那这一的两名种条只众几老小",  # 一个和尚
    "is owned": "我你他她您咱俺其",  # 他师父
    "is handled": "的把将用使持拿着出了那这一招套柄颗",  # 把芭蕉扇
    "is quoted": "‘《【『",  # 《葵花宝典》
    "follows an adverb": "不很也就都又便才再已正还没要能会可太最更地",  # 也明白
}
AFTER = {
    "speaks": "道曰云说问笑答叫喝喊叹骂",  # 宝玉道
    "has an inside": "里中上内外城去来前下边",  # 荆州城
    "ends a clause": _STOPS,  # 宝玉。
}
FORMS: dict[str, Callable[[str], object]] = {
    "has a surname": forms.surname,  # 林风
    "ends as a place": lambda term: term[-1] in forms.PLACE_ENDINGS,  # 荆州
    "is a word and a place ending": forms.is_a_named_place,  # 火焰山
    "ends as a thing": lambda term: term[-1] in forms.THING_ENDINGS,  # 华山派
    "ends as a role": forms.ends_as_a_role,  # 士兵
    "has grammar at an edge": lambda term: term[0] in WEAK_STARTS or term[-1] in WEAK_ENDS,  # 曾说
    "holds grammar": forms.holds_grammar,  # 正这当, 高叫道
    "holds a common word": forms.holds_a_common_word,  # 压低声音
    "has two characters": lambda term: len(term) == 2,
}
TAGS = {"is not in the dictionary": "", "is listed as a person": "nr", "is listed as a place": "ns"}


class Evidence(NamedTuple):
    terms: list[int]  # those that can be names
    counts: Floats
    columns: dict[str, Floats]


class _Side(NamedTuple):
    """The characters on one side of the terms: terms[i] has characters[i] beside it so often."""

    terms: NDArray[np.intp]
    characters: NDArray[np.intp]
    times: NDArray[np.intp]

    @classmethod
    def of(cls, terms: NDArray[np.intp], characters: NDArray[np.uint32]) -> "_Side":
        pairs, times = np.unique(
            terms * PLANE + np.minimum(characters, PLANE - 1), return_counts=True
        )
        return cls(*np.divmod(pairs, PLANE), times)

    def mean(self, values: Floats, counts: Floats) -> Floats:
        """For each term, the mean of `values` over the characters beside it."""
        return np.bincount(self.terms, values[self.characters] * self.times, len(counts)) / (
            counts + PRIOR_USES
        )

    def odds(self, seeds: NDArray[np.bool_], counts: Floats) -> Floats:
        """How much more often each character stands beside these terms than beside any."""
        weights = self.times / np.sqrt(counts[self.terms])  # or the hero would decide it alone
        everyone = np.bincount(self.characters, weights, PLANE) / weights.sum() + 1e-9
        theirs = np.bincount(self.characters, weights * seeds[self.terms], PLANE)
        theirs = theirs + PRIOR_NEIGHBOURS * everyone
        ratio: Floats = np.log(theirs / theirs.sum() / everyone)
        return ratio.clip(-STRONGEST_ODDS, STRONGEST_ODDS)


def gather(text: str, uses: Uses) -> Evidence | None:
    """None if no term can be a name."""
    totals = np.bincount(uses.terms, minlength=len(uses.keys))
    frequent = totals >= LEAST_USES
    for term in np.flatnonzero(frequent).tolist():
        key = uses.keys[term]
        frequent[term] = may_be_a_name(key) or totals[term] >= LEAST_RARITY * frequency(key)
    if not (terms := np.flatnonzero(frequent).tolist()):
        return None
    counts, kept, points = totals[frequent].astype(float), frequent[uses.terms], code_points(text)
    number = (np.cumsum(frequent) - 1)[uses.terms[kept]]
    left = _Side.of(number, points[uses.starts[kept] - 1])  # the text ends in a line feed
    right = _Side.of(number, points[uses.ends[kept]])
    keys = [uses.keys[term] for term in terms]
    columns = dict(_of_forms(keys))
    columns["is rare elsewhere"] = np.sqrt(
        np.minimum(counts / (np.fromiter(map(frequency, keys), float) + 1), 1)
    )
    for side, classes in (left, BEFORE), (right, AFTER):
        for name, characters in classes.items():
            member = np.zeros(PLANE)
            member[code_points(characters)] = 1
            columns[name] = np.sqrt(side.mean(member, counts))
    for name, seeds in _surest(columns).items():
        columns[name] = sum(
            (s.mean(s.odds(seeds, counts), counts) for s in (left, right)), np.zeros(len(terms))
        )
    columns["is frequent"] = np.log(counts) / 3
    columns["has them often"] = columns["is frequent"] * columns["has the neighbours of people"]
    return Evidence(terms, counts, columns)


def _of_forms(keys: list[str]) -> Iterator[tuple[str, Floats]]:
    for name, test in FORMS.items():
        yield name, np.fromiter(map(bool, map(test, keys)), float)
    tags = np.array([tag(key)[:2] for key in keys])
    for name, wanted in TAGS.items():
        yield name, (tags == wanted).astype(float)


def _surest(columns: dict[str, Floats]) -> dict[str, NDArray[np.bool_]]:
    """The book's surest names. Their neighbours show how this author treats a name."""
    own = columns["is not in the dictionary"] + columns["is listed as a person"] > 0
    talks = columns["speaks"] + columns["is addressed"] > OFTEN
    named_place = own * columns["ends as a place"] + columns["is listed as a place"] > 0
    return {
        "has the neighbours of people": own & talks & (columns["opens a clause"] > VERY_OFTEN),
        "has the neighbours of places": named_place & (columns["is gone to"] > OFTEN),
    }
