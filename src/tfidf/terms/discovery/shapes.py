"""What a string looks like, and so how much evidence it needs to be taken for a word."""

from typing import NamedTuple

from tfidf.terms.characters import (
    PARTICLES,
    SUFFIXES,
    SURNAMES,
    TITLES,
    TRANSLITERATION,
    WEAK_ENDS,
    WEAK_STARTS,
)

ENDINGS = SUFFIXES | TITLES
_WEAK_ANYWHERE = WEAK_STARTS & WEAK_ENDS


class Threshold(NamedTuple):
    """The least evidence that will do. `Gram` explains the measures."""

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
