"""The rules that tell a word from any other string that recurs.

A string is a word unless some rule objects. Its shape sets how much evidence the rules ask for.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum, auto
from itertools import combinations
from typing import NamedTuple

from tfidf.terms.characters import (
    FAMILIAR,
    HONORIFICS,
    JAPANESE,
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
THIRD = 1 / 3
SOMETIMES = 0.25
RARELY = 0.15
# Shares of uses followed by 道 or 说: the first hints at a person, the second is proof of one.
SPEAKER, TALKATIVE = 0.03, 0.1
ACTOR_USES, ACTOR_OPENS, ACTOR_PMI = 5, 0.3, 3  # the least for `acts_as_a_person`

_ORDINALS = "第二", "第三", "二世", "三世"
_TITLES_AND_ORDINALS = TITLES.union(_ORDINALS)
_GRAMMAR = (PARTICLES | WEAK_STARTS | WEAK_ENDS) - {"一"}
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
    """Accepts 邓布利多, 加泰隆尼亚人 and 奥雷连诺第二."""
    stem = text[:-2] if text.endswith(_ORDINALS) else text.removesuffix("人")
    return len(stem) > 2 and TRANSLITERATION.issuperset(stem)


def acts_as_a_person(gram: Gram) -> bool:
    """Accepts 方回 and 七七, which open clauses and speak or own things; rejects 方知 and 十年."""
    if gram.uses < ACTOR_USES or gram.opens < ACTOR_OPENS or gram.stuck > OFTEN:
        return False
    if gram.text[0] in SURNAMES and gram.text[-1] != "家":
        clustered = gram.peak >= ACTOR_USES and gram.bond > THIRD and gram.ends > MOSTLY
        if (gram.heads[0] > OFTEN or clustered) and (gram.pmi >= ACTOR_PMI or gram.bond > MOSTLY):
            return True
    bound = min(*gram.heads, *gram.tails) > MOSTLY and len(gram.text) > 2
    speaks = gram.spoken > (0 if gram.owns > SPEAKER and gram.peak > 10 else TALKATIVE)
    one_person = gram.text[-1] not in "人们个位名员家众"
    return (bound or (speaks and gram.bond > THIRD)) and one_person and gram.pmi >= ACTOR_PMI


def _is_ending(text: str) -> bool:
    return text in SUFFIXES or text in TITLES


@dataclass
class Discovered:
    """What is known so far. Shorter strings are judged first, so that longer ones can ask."""

    in_dictionary: Callable[[str], bool]
    is_name: Callable[[str], bool]  # by the dictionary's tag, or because it has none
    found: dict[str, Gram] = field(default_factory=dict)
    fragments: set[str] = field(default_factory=set)

    def __contains__(self, text: str) -> bool:
        return len(text) > 1 and (text in self.found or self.in_dictionary(text))

    def is_speaker(self, text: str) -> bool:
        return text in self.found and self.found[text].spoken > SPEAKER

    def is_own_name(self, text: str) -> bool:
        """Whether it stands by itself here, and is no common word."""
        return text in self.found and text not in SURNAMES and self.is_name(text)

    def is_full_name(self, text: str) -> bool:
        """Whether it has its surname already, as 曹髦 does and 惠王 does not."""
        return text in self.found and text[0] in SURNAMES and not _is_ending(text[-1])

    def is_person(self, text: str) -> bool:
        """A surname is not proof enough for two characters: 白面 and 金星 have one."""
        if text in TITLES or shape_of(text) is not Shape.PERSON:
            return False
        return self.is_speaker(text) or (
            len(text) == 3 and text in self.found and text[-1] not in SUFFIXES
        )

    def _has_no_common_word(self, text: str) -> bool:
        """Accepts 桐谷悠真; rejects 压低声音, which opens clauses too."""
        pairs = (text[at : at + 2] for at in range(len(text) - 1))
        return len(text) == 2 or all(is_count(pair) or self.is_name(pair) for pair in pairs)

    def judge(self, gram: Gram) -> None:
        shape, rules = shape_of(gram.text), RULES
        if _is_a_fuller_name(gram, self):
            shape, rules = Shape.NAME, [is_fragment]
        elif acts_as_a_person(gram) and self._has_no_common_word(gram.text):
            shape, rules = shape or Shape.COMPOUND, BOUNDARY_RULES
        if shape is None:
            return
        for objects in rules:
            if objects(gram, shape, self):
                if objects is is_fragment:
                    self.fragments.add(gram.text)
                return
        self.found[gram.text] = gram


def is_fragment(gram: Gram, shape: Shape, words: Discovered) -> bool:
    """Rejects 云山, which 翠 mostly precedes; accepts 翠云山.

    It also rejects 衣仙女 and 吴主孙, whose neighbours vary but are never apart from them.
    """
    headless = gram.begins == 0 and shape is not Shape.PERSON
    cut_short = gram.text[-1] in SURNAMES and gram.ends < (THIRD if len(gram.text) > 2 else RARELY)
    return gram.stuck > MOSTLY or (gram.uses > 3 and (headless or cut_short))


def is_loose(gram: Gram, shape: Shape, words: Discovered) -> bool:
    """Rejects 王命, where both parts mostly stand elsewhere; accepts 王进 in his chapter."""
    return gram.bond < _threshold(gram.text, shape).bond and not _is_titled(gram, words)


def _is_titled(gram: Gram, words: Discovered) -> bool:
    """Accepts 镇元大仙, though both its halves are commoner alone; rejects 多谢菩萨."""
    stem, title = gram.text[:-2], gram.text[-2:]
    striking = gram.pmi >= STRIKING_PMI and gram.peak >= ACTOR_USES - 1
    return title in TITLES and len(stem) == 2 and striking and words.is_name(stem)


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
        elif _is_ending(rest) or shape is Shape.PERSON or gram.tails[at - 1] == 1:
            least = SOMETIMES if _is_titled(gram, words) else OFTEN
        else:
            least = MOSTLY
        if share <= least or rest in WEAK_ENDS:
            return True
    return False


def _is_a_fuller_name(gram: Gram, words: Discovered) -> bool:
    """Accepts 半泽直树, whose 直树 is used nowhere else, and 奥雷连诺第二; rejects 半泽苦笑."""
    text = gram.text
    if text.endswith(_ORDINALS):
        return text[:-2] in words.found and _is_foreign(text)
    return gram.opens >= RARELY and any(
        gram.tails[at - 1] > MOSTLY
        and words.is_own_name(text[:at])
        and may_be_japanese(text[:at], text[at:], words.in_dictionary)
        for at in (2, 3)
        if at < len(text) <= at + 3
    )


def may_be_japanese(family: str, given: str, in_dictionary: Callable[[str], object]) -> bool:
    """Accepts 黑崎 and 骏一; rejects 黑崎 and 部长, and 宋江 and 等五, whose surname is Chinese."""
    chinese = family[0] in SURNAMES and (len(family) == 3 or len(given) == 1)
    if family[-1] not in JAPANESE or chinese or not _GRAMMAR.isdisjoint(given):
        return False
    return not any(
        pair in TITLES or (len(pair) == 2 and in_dictionary(pair))
        for pair in (given[:2], given[-2:])
    )


def precedes_a_word(gram: Gram, shape: Shape, words: Discovered) -> bool:
    """Rejects 扶宝玉 and 取荆州: a word and whatever came before. Accepts 林黛玉 and 六耳猕猴.

    A surname may come before a word, and so may something that is hardly used in any other way.
    """
    if gram.text[-2:] in _TITLES_AND_ORDINALS and gram.text[:-2] in words:
        return False  # 北海龙王 is no 北 + 海龙王
    for at, (lead_share, share) in enumerate(zip(gram.heads, gram.tails, strict=True), 1):
        lead, rest = gram.text[:at], gram.text[at:]
        if rest in TITLES or rest not in words or share >= MOSTLY:
            continue
        bound = lead_share >= MOSTLY and gram.pmi >= STRIKING_PMI
        if bound and (lead not in words or words.in_dictionary(rest)):
            continue
        if lead in WEAK_STARTS or not _has_a_surname(gram, at, words):
            return True
    return False


def _has_a_surname(gram: Gram, at: int, words: Discovered) -> bool:
    """Accepts 林 + 黛玉 and the unlisted 鹿 + 兆海; rejects 索 + 荆州, which is never a subject."""
    lead, rest = gram.text[:at], gram.text[at:]
    if lead in SURNAMES and len(rest) <= 2:
        twice = lead in FAMILIAR and words.is_full_name(rest)
        return not twice and (gram.opens > 0 or gram.uses < ACTOR_USES or lead in FAMILIAR)
    common = gram.tails[at - 1] > SOMETIMES and gram.opens > ACTOR_OPENS
    return at == 1 and common and gram.uses > 2 * ACTOR_USES and words.is_own_name(rest)


def holds_a_person(gram: Gram, shape: Shape, words: Discovered) -> bool:
    """Rejects 魏主曹髦 and 往贾母处, however regular; accepts 欧阳明日 and 小雷音寺."""
    text = gram.text
    if len(text) < 4 or shape is Shape.PERSON or _is_foreign(text):
        return False
    return any(
        words.is_person(text[start:end]) and (start < 2 or end < len(text) or text[:start] in words)
        for start, end in combinations(range(len(text) + 1), 2)
        if start > 0 or (end < len(text) and not _is_ending(text[end:]))
    )


def has_an_honorific(gram: Gram, shape: Shape, words: Discovered) -> bool:
    """Rejects 卧龙先生, so that he is one term; accepts 方先生, 欧阳先生 and 铁扇公主."""
    stem = gram.text[:-2]
    return (
        gram.text[-2:] in HONORIFICS
        and stem not in SURNAMES
        and stem in words
        and words.is_name(stem)
    )


def _threshold(text: str, shape: Shape) -> Threshold:
    weak = text[0] in WEAK_STARTS or text[-1] in WEAK_ENDS or not PARTICLES.isdisjoint(text)
    weak |= shape is not Shape.PERSON and not _WEAK_ANYWHERE.isdisjoint(text)
    return (WEAK_EDGE_THRESHOLDS if weak and not _is_foreign(text) else THRESHOLDS)[shape]


# These say where a word begins and ends, and hold even for a string that acts as a person does.
BOUNDARY_RULES = [is_fragment, has_an_honorific, extends_a_word, precedes_a_word, holds_a_person]
# Quickest and most selective first.
RULES = [is_fragment, is_chance, is_loose, is_scarce, is_counting, *BOUNDARY_RULES[1:]]
