"""What a string looks like, and so how much evidence it needs to be taken for a word."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from tfidf.terms.lexicon import (
    FAMILIAR,
    HONORIFICS,
    MEASURES,
    PARTICLES,
    SUFFIXES,
    SURNAMES,
    TITLES,
    TRANSLITERATION,
    WEAK_ENDS,
    WEAK_STARTS,
    is_count,
)
from tfidf.terms.ngrams import (
    ALWAYS,
    MOSTLY,
    OFTEN,
    RARELY,
    SOMETIMES,
    SPEAKER,
    STRIKING_PMI,
    THIRD,
    Ngram,
)

# What a string looks like, and so how much evidence it needs to be taken for a word.

ENDINGS = SUFFIXES | TITLES
_WEAK_ANYWHERE = WEAK_STARTS & WEAK_ENDS


class Threshold(NamedTuple):
    """The least evidence that will do. `Ngram` explains the measures."""

    bond: float
    peak: int
    uses: int


class Shape(NamedTuple):
    usual: Threshold
    weak: Threshold  # for a string with a character that is usually grammar: 何进, 没羽箭


# Bond, peak and uses.
PERSON = Shape(Threshold(0.25, 1, 3), Threshold(0.4, 4, 4))  # 钱正兴, 闻人榆, 阿Q
NAME = Shape(Threshold(0.3, 1, 3), Threshold(0.75, 4, 4))  # 赵太爷, 盘丝洞, 邓布利多
PAIR = Shape(Threshold(0.4, 3, 3), Threshold(0.75, 4, 5))  # 丝篷
COMPOUND = Shape(Threshold(0.6, 3, 5), Threshold(0.9, 8, 8))  # 鼓上蚤


def shape_of(text: str) -> Shape | None:
    """None for five characters or more that are no name: those are a phrase."""
    size = len(text)
    if 3 <= size <= 5 and text[-2:] in TITLES and (size > 3 or text[0] in SURNAMES):
        return NAME
    if (size <= 3 and text[0] in SURNAMES) or (size <= 4 and text[:2] in SURNAMES):
        return PERSON
    if (size <= 5 and text[-1] in ENDINGS) or is_foreign(text):
        return NAME
    return PAIR if size == 2 else COMPOUND if size <= 4 else None


def is_foreign(text: str) -> bool:
    """Accepts 邓布利多 and 加泰隆尼亚人; rejects 哈利, which is too short to tell."""
    if text[0] not in TRANSLITERATION:
        return False
    stem = text.removesuffix("人")
    return len(stem) > 2 and TRANSLITERATION.issuperset(stem)


def threshold(text: str, shape: Shape) -> Threshold:
    weak = text[0] in WEAK_STARTS or text[-1] in WEAK_ENDS or not PARTICLES.isdisjoint(text)
    weak |= shape is not PERSON and not _WEAK_ANYWHERE.isdisjoint(text)
    return shape.weak if weak and not is_foreign(text) else shape.usual


# The words that discovery has found so far, and what it can ask about them.


@dataclass
class Discovered:
    """What is known so far. Shorter strings are judged first, so that longer ones can ask."""

    in_dictionary: Callable[[str], bool]
    is_name: Callable[[str], bool]  # by the dictionary's tag, or because it has none
    found: dict[str, Ngram] = field(default_factory=dict)

    def __contains__(self, text: str) -> bool:
        return len(text) > 1 and (text in self.found or self.in_dictionary(text))

    def is_speaker(self, text: str) -> bool:
        return text in self.found and self.found[text].spoken > SPEAKER

    def is_own_name(self, text: str) -> bool:
        """Whether it stands by itself here, and is no common word."""
        return text in self.found and text not in SURNAMES and self.is_name(text)

    def is_full_name(self, text: str) -> bool:
        """Whether it has its surname already, as 曹髦 does and 惠王 does not."""
        return text in self.found and text[0] in SURNAMES and text[-1] not in ENDINGS


# The rules that tell a word from any other string that recurs.
#
# A string is a word unless some rule objects. Its shape sets how much evidence the rules ask for.

REGULAR_USES = 5  # with fewer, how a string is used says little
SUBJECT = 0.3  # share of uses that open a clause, if a string names someone who acts


def is_word(gram: Ngram, words: Discovered) -> bool:
    shape = shape_of(gram.text)
    return shape is not None and not any(objects(gram, shape, words) for objects in RULES)


def is_fragment(gram: Ngram, shape: Shape, words: Discovered) -> bool:
    """Rejects 云山, which 翠 mostly precedes; accepts 翠云山.

    It also rejects 衣仙女 and 吴主孙, whose neighbours vary but are never apart from them.
    """
    headless = gram.begins == 0 and shape is not PERSON
    cut_short = gram.text[-1] in SURNAMES and gram.ends < (THIRD if len(gram.text) > 2 else RARELY)
    return gram.stuck > MOSTLY or (gram.uses > 3 and (headless or cut_short))


def is_loose(gram: Ngram, shape: Shape, words: Discovered) -> bool:
    """Rejects 王命, where both parts mostly stand elsewhere; accepts 王进 in his chapter."""
    return gram.bond < threshold(gram.text, shape).bond and not _is_titled(gram, words)


def _is_titled(gram: Ngram, words: Discovered) -> bool:
    """Accepts 镇元大仙, though both its halves are commoner alone; rejects 多谢菩萨."""
    stem, title = gram.text[:-2], gram.text[-2:]
    striking = gram.pmi >= STRIKING_PMI and gram.peak >= REGULAR_USES - 1
    return title in TITLES and len(stem) == 2 and striking and words.is_name(stem)


def is_scarce(gram: Ngram, shape: Shape, words: Discovered) -> bool:
    """Rejects 允拜谢, used three times; accepts 濯垢泉.

    The less a string looks like a name, the more it must cluster in one chapter, unless it is
    plainly a word: a long one by its PMI, a short one because it speaks.
    """
    least, long = threshold(gram.text, shape), len(gram.text) > 2
    if gram.uses == 2:  # which only a short story reports, and only a sure name survives
        return least not in (PERSON.usual, NAME.usual) or gram.bond < MOSTLY
    plain = gram.pmi >= STRIKING_PMI if long else least is shape.usual and gram.spoken > SPEAKER
    clustered = gram.peak >= least.peak and (gram.peak > 1 or not long)
    return gram.uses < least.uses or not (clustered or plain)


def is_counting(gram: Ngram, shape: Shape, words: Discovered) -> bool:
    """Rejects 二十遍, 三百两银子, and the 阵旋风 of 一阵旋风; accepts 八戒 and 百里东风."""
    text = gram.text
    if text[0] in MEASURES and gram.counted > OFTEN:
        return True
    return is_count(text) or any(
        text[at - 1] in MEASURES and text[at:] in words and is_count(text[:at])
        for at in range(2, len(text) - 1)
        if text[:at] not in SURNAMES
    )


def has_an_honorific(gram: Ngram, shape: Shape, words: Discovered) -> bool:
    """Rejects 卧龙先生, so that he is one term; accepts 方先生, 欧阳先生 and 铁扇公主."""
    stem = gram.text[:-2]
    return (
        gram.text[-2:] in HONORIFICS
        and stem not in SURNAMES
        and stem in words
        and words.is_name(stem)
    )


def extends_a_word(gram: Ngram, shape: Shape, words: Discovered) -> bool:
    """Rejects 灵吉道 and 孔明视: a word and whatever came next. Accepts 翠云山 and 虎力大仙.

    The more the rest looks like the ending of a name, the less of the word it need claim. Grammar
    may end a foreign name that is never used without it: 贝弗里.
    """
    for at, share in enumerate(gram.heads, 1):
        stem, rest = gram.text[:at], gram.text[at:]
        if stem in SURNAMES or stem not in words:
            continue
        if rest in SUFFIXES and not words.is_speaker(stem):  # 芭蕉 has a 扇 and a 洞 to serve
            least = SOMETIMES
        elif rest in ENDINGS or shape is PERSON or gram.tails[at - 1] == 1:
            least = SOMETIMES if _is_titled(gram, words) else OFTEN
        else:
            least = MOSTLY
        spelled = share > ALWAYS and is_foreign(gram.text)
        if share <= least or (rest in WEAK_ENDS and not spelled):
            return True
    return False


def precedes_a_word(gram: Ngram, shape: Shape, words: Discovered) -> bool:
    """Rejects 扶宝玉 and 取荆州: a word and whatever came before. Accepts 林黛玉 and 六耳猕猴.

    A surname may come before a word, and so may something that is hardly used in any other way.
    """
    if gram.text[-2:] in TITLES and gram.text[:-2] in words:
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


def _has_a_surname(gram: Ngram, at: int, words: Discovered) -> bool:
    """Accepts 林 + 黛玉 and the unlisted 鹿 + 兆海; rejects 索 + 荆州, which is never a subject."""
    lead, rest = gram.text[:at], gram.text[at:]
    if lead in SURNAMES and len(rest) <= 2:
        twice = lead in FAMILIAR and words.is_full_name(rest)
        return not twice and (gram.opens > 0 or gram.uses < REGULAR_USES or lead in FAMILIAR)
    common = gram.tails[at - 1] > SOMETIMES and gram.opens > SUBJECT
    return at == 1 and common and gram.uses > 2 * REGULAR_USES and words.is_own_name(rest)


# Quickest and most selective first.
RULES = [
    is_fragment,
    is_loose,
    is_scarce,
    is_counting,
    has_an_honorific,
    extends_a_word,
    precedes_a_word,
]
