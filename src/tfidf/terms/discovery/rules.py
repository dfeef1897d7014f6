"""The rules that tell a word from any other string that recurs.

A string is a word unless some rule objects. Its shape sets how much evidence the rules ask for.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum, auto
from itertools import combinations
from typing import NamedTuple

from tfidf.terms.characters import (
    MEASURES,
    PARTICLES,
    SUFFIXES,
    SURNAMES,
    TITLES,
    TRANSLITERATION,
    WEAK_ENDS,
    WEAK_STARTS,
)
from tfidf.terms.discovery.ngrams import Gram
from tfidf.terms.filtering import is_count


class Shape(IntEnum):
    PERSON = auto()  # 钱正兴, 闻人榆, 阿Q
    NAME = auto()  # 赵太爷, 盘丝洞, 邓布利多
    PAIR = auto()  # 丝篷
    COMPOUND = auto()  # 鼓上蚤


class Threshold(NamedTuple):
    """The least evidence that will do. `Gram` explains the measures."""

    bond: float
    pmi: float
    peak: int
    uses: int


THRESHOLDS = {
    Shape.PERSON: Threshold(bond=0.25, pmi=1.5, peak=1, uses=3),
    Shape.NAME: Threshold(bond=0.3, pmi=1.5, peak=1, uses=3),
    Shape.PAIR: Threshold(bond=0.4, pmi=5, peak=3, uses=3),
    Shape.COMPOUND: Threshold(bond=0.6, pmi=5, peak=3, uses=5),
}
# For a string that starts or ends with a character that is usually grammar: 何进, 没羽箭.
WEAK_EDGE_THRESHOLDS = {
    Shape.PERSON: Threshold(bond=0.4, pmi=1.5, peak=4, uses=4),
    Shape.NAME: Threshold(bond=0.75, pmi=1.5, peak=4, uses=4),
    Shape.PAIR: Threshold(bond=0.75, pmi=5, peak=4, uses=5),
    Shape.COMPOUND: Threshold(bond=0.9, pmi=5, peak=8, uses=8),
}
STRIKING_PMI = 7.5  # so far beyond chance that the uses need not cluster in one chapter

MOSTLY = 0.75
OFTEN = 0.5
SOMETIMES = 0.25
# Shares of uses followed by 道 or 说: the first hints at a person, the second is proof of one.
SPEAKER, TALKATIVE = 0.03, 0.1

_WEAK_ANYWHERE = WEAK_STARTS & WEAK_ENDS


def shape_of(text: str) -> Shape | None:
    """None for five characters or more that are no name: those are a phrase."""
    size = len(text)
    if 3 <= size <= 5 and text[-2:] in TITLES and (size > 3 or text[0] in SURNAMES):
        return Shape.NAME
    if (size <= 3 and text[0] in SURNAMES) or (size <= 4 and text[:2] in SURNAMES):
        return Shape.PERSON
    if (size <= 5 and _is_ending(text[-1])) or _is_foreign(text):
        return Shape.NAME
    return Shape.PAIR if size == 2 else Shape.COMPOUND if size <= 4 else None


def _is_foreign(text: str) -> bool:
    return len(text) > 2 and TRANSLITERATION.issuperset(text)


def _is_ending(text: str) -> bool:
    return text in SUFFIXES or text in TITLES


@dataclass
class Discovered:
    """What is known so far. Shorter strings are judged first, so that longer ones can ask."""

    in_dictionary: Callable[[str], bool]
    found: dict[str, Gram] = field(default_factory=dict)

    def __contains__(self, text: str) -> bool:
        return len(text) > 1 and (text in self.found or self.in_dictionary(text))

    def is_speaker(self, text: str) -> bool:
        return text in self.found and self.found[text].spoken > SPEAKER

    def is_full_name(self, text: str) -> bool:
        """Whether it has its surname already, as 曹髦 does and 惠王 does not."""
        return text in self.found and text[0] in SURNAMES and not _is_ending(text[-1])

    def is_person(self, text: str) -> bool:
        """A surname is not proof enough for two characters: 白面 and 金星 have one."""
        if text in TITLES or shape_of(text) is not Shape.PERSON:
            return False
        return self.is_speaker(text) or (
            len(text) == 3 and text in self and text[-1] not in SUFFIXES
        )

    def judge(self, gram: Gram) -> None:
        shape = shape_of(gram.text)
        if shape is None:
            return
        for objects in RULES:
            if objects(gram, shape, self):
                return
        self.found[gram.text] = gram


def is_fragment(gram: Gram, shape: Shape, words: Discovered) -> bool:
    """Rejects 云山, which 翠 mostly precedes; accepts 翠云山."""
    return gram.stuck > MOSTLY


def is_loose(gram: Gram, shape: Shape, words: Discovered) -> bool:
    """Rejects 王命, where both parts mostly stand elsewhere; accepts 王进 in his chapter."""
    return gram.bond < _threshold(gram.text, shape).bond


def is_chance(gram: Gram, shape: Shape, words: Discovered) -> bool:
    """Rejects 大喊, two common characters that are bound to meet; accepts 丝篷.

    Whoever speaks is a person, as 红玉 is without a surname. And PMI cannot be high for a word
    that fills a short story, so parts that need each other pass too.
    """
    speaks = gram.spoken > TALKATIVE and gram.peak >= WEAK_EDGE_THRESHOLDS[shape].peak
    return (
        gram.pmi < THRESHOLDS[Shape.PERSON if speaks else shape].pmi
        and min(*gram.heads, *gram.tails) < OFTEN
    )


def is_scarce(gram: Gram, shape: Shape, words: Discovered) -> bool:
    """Rejects 允拜谢, used three times; accepts 濯垢泉.

    The less a string looks like a name, the more it must cluster in one chapter, unless it is
    plainly a word: a long one by its PMI, a short one because it speaks.
    """
    least, long = _threshold(gram.text, shape), len(gram.text) > 2
    if gram.uses == 2:  # which only a short story reports, and only a sure name survives
        return least not in (THRESHOLDS[Shape.PERSON], THRESHOLDS[Shape.NAME]) or gram.bond < MOSTLY
    plain = (
        gram.pmi >= STRIKING_PMI if long else least is THRESHOLDS[shape] and gram.spoken > SPEAKER
    )
    clustered = gram.peak >= least.peak and (gram.peak > 1 or not long)
    return gram.uses < least.uses or not (clustered or plain)


def is_counting(gram: Gram, shape: Shape, words: Discovered) -> bool:
    """Rejects 二十遍, 三百两银子, and the 阵旋风 of 一阵旋风; accepts 八戒."""
    text = gram.text
    if text[0] in MEASURES and gram.counted > OFTEN:
        return True
    return is_count(text) or any(
        text[at - 1] in MEASURES and text[at:] in words and is_count(text[:at])
        for at in range(2, len(text) - 1)
    )


def extends_a_word(gram: Gram, shape: Shape, words: Discovered) -> bool:
    """Rejects 灵吉道 and 孔明视: a word and whatever came next. Accepts 翠云山 and 虎力大仙.

    The more the rest looks like the ending of a name, the less of the word it need claim.
    """
    for at, share in enumerate(gram.heads, 1):
        stem, rest = gram.text[:at], gram.text[at:]
        if stem in SURNAMES or stem not in words:
            continue
        if rest in SUFFIXES and not words.is_speaker(stem):  # 芭蕉 has a 扇 and a 洞 to serve
            least = SOMETIMES
        else:
            least = OFTEN if _is_ending(rest) or shape is Shape.PERSON else MOSTLY
        if share <= least or rest in WEAK_ENDS:
            return True
    return False


def precedes_a_word(gram: Gram, shape: Shape, words: Discovered) -> bool:
    """Rejects 扶宝玉 and 取荆州: a word and whatever came before. Accepts 林黛玉 and 六耳猕猴.

    A surname may come before a word, and so may something that is hardly used in any other way.
    """
    if gram.text[-2:] in TITLES and gram.text[:-2] in words:  # 北海龙王 is no 北 + 海龙王
        return False
    for at, (lead_share, share) in enumerate(zip(gram.heads, gram.tails, strict=True), 1):
        lead, rest = gram.text[:at], gram.text[at:]
        if rest in TITLES or rest not in words or share >= MOSTLY:
            continue
        surname = shape is Shape.PERSON and lead in SURNAMES and lead not in WEAK_STARTS
        bound = lead_share >= MOSTLY and gram.pmi >= STRIKING_PMI
        if not (surname or (bound and (lead not in words or words.in_dictionary(rest)))):
            return True
    return False


def holds_a_person(gram: Gram, shape: Shape, words: Discovered) -> bool:
    """Rejects 魏主曹髦 and 往贾母处, however regular; accepts 欧阳明日 and 小雷音寺."""
    text = gram.text
    if len(text) < 4 or shape is Shape.PERSON or _is_foreign(text):
        return False
    return any(
        words.is_person(text[start:end])
        for start, end in combinations(range(len(text) + 1), 2)
        if start > 0 or (end < len(text) and not _is_ending(text[end:]))
    )


def _threshold(text: str, shape: Shape) -> Threshold:
    weak = text[0] in WEAK_STARTS or text[-1] in WEAK_ENDS or not PARTICLES.isdisjoint(text)
    weak |= shape is not Shape.PERSON and not _WEAK_ANYWHERE.isdisjoint(text)
    return (WEAK_EDGE_THRESHOLDS if weak and not _is_foreign(text) else THRESHOLDS)[shape]


# Quickest and most selective first.
RULES = [
    is_fragment,
    is_chance,
    is_loose,
    is_scarce,
    is_counting,
    extends_a_word,
    precedes_a_word,
    holds_a_person,
]
