"""Decide whether a recurring string is a word, from the measures that `ngrams` gives it.

A string is a word unless one of the `RULES` is true of it. Its shape, which is what its characters
make it look like, sets how much evidence the rules ask for.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from tfidf.terms.lexicon import (
    FAMILIAR_PREFIXES,
    HONORIFICS,
    MEASURE_WORDS,
    NAME_SUFFIXES,
    PARTICLES,
    SURNAMES,
    TITLES,
    TRANSLITERATION,
    WEAK_ENDS,
    WEAK_STARTS,
    is_quantity,
)
from tfidf.terms.ngrams import MAX_NATIVE_WORD_LENGTH, Ngram

# Unless a comment says otherwise, a share is of the string's own occurrences.
MIN_SPEAKER_SHARE = 0.03  # before a verb of speaking: more than this suggests a person
MIN_STRONG_PMI = 7.5  # bits: so far above chance that a string need not cluster in one chapter

# For `is_fragment`.
MAX_NEIGHBOUR_SHARE = 0.75  # beside one and the same character
MIN_COUNT_TO_JUDGE_EDGES = 4  # occurrences
MIN_BOUNDARY_SHARE_AFTER_SURNAME = 1 / 3  # before a plain boundary, if a surname ends the string
MIN_BOUNDARY_SHARE_AFTER_SURNAME_IN_PAIR = 0.15  # the same, for a string of two characters

MIN_TITLED_NAME_CHAPTER_COUNT = 4  # occurrences in one chapter of a name such as 镇元大仙
MIN_COHESION_IF_SEEN_TWICE = 0.75  # for a name with only two occurrences
MAX_AFTER_NUMERAL_SHARE = 0.5  # for a string that begins with a measure word

# For `has_extra_suffix`: a string must take more than this share of the word that begins it.
MIN_STEM_SHARE_WITH_SURE_ENDING = 0.25  # low, because one stem may have several: 芭蕉扇, 芭蕉洞
MIN_STEM_SHARE_WITH_LIKELY_ENDING = 0.5
MIN_STEM_SHARE_WITH_OTHER_ENDING = 0.75
MIN_STEM_SHARE_WITH_WEAK_END = 0.95  # and then the string must be a foreign name

# For `has_extra_prefix`.
MIN_BOUND_PART_SHARE = 0.75  # of a part's occurrences: such a part is hardly used in another way
MIN_COUNT_TO_JUDGE_SUBJECT = 5  # occurrences: with fewer, how a string is used says little
# A character that is not in SURNAMES is taken for one if the full name is above all of these.
MIN_UNLISTED_SURNAME_COUNT = 10  # occurrences
MIN_UNLISTED_SURNAME_SHARE = 0.25  # of the occurrences of the given name
MIN_SUBJECT_SHARE = 0.3  # at the start of a clause, as the name of someone who acts is

_NAME_ENDINGS = NAME_SUFFIXES | TITLES
_WEAK_ANYWHERE = WEAK_STARTS & WEAK_ENDS
_WEAK_CHARACTERS = WEAK_STARTS | WEAK_ENDS | PARTICLES


class Threshold(NamedTuple):
    """The least evidence that makes a word. Each field is a minimum for that field of `Ngram`."""

    cohesion: float
    max_chapter_count: int
    total_count: int


class Shape(NamedTuple):
    """The thresholds for strings that look alike. `shape_of` says which shape a string has."""

    usual: Threshold
    strict: Threshold  # for a string with a character that is usually grammar: 何进, 没羽箭


PERSON_SHAPE = Shape(  # 钱正兴, 闻人榆, 阿Q
    usual=Threshold(cohesion=0.25, max_chapter_count=1, total_count=3),
    strict=Threshold(cohesion=0.4, max_chapter_count=4, total_count=4),
)
OTHER_NAME_SHAPE = Shape(  # 赵太爷, 盘丝洞, 邓布利多
    usual=Threshold(cohesion=0.3, max_chapter_count=1, total_count=3),
    strict=Threshold(cohesion=0.75, max_chapter_count=4, total_count=4),
)
PAIR_SHAPE = Shape(  # any other two characters: 丝篷
    usual=Threshold(cohesion=0.4, max_chapter_count=3, total_count=3),
    strict=Threshold(cohesion=0.75, max_chapter_count=4, total_count=5),
)
COMPOUND_SHAPE = Shape(  # any other three or four: 鼓上蚤
    usual=Threshold(cohesion=0.6, max_chapter_count=3, total_count=5),
    strict=Threshold(cohesion=0.9, max_chapter_count=8, total_count=8),
)


@dataclass
class KnownWords:
    """The words of the general dictionary, and those discovered so far in one block.

    Shorter strings are judged first, so a rule can ask here about the parts of a string.
    """

    is_in_dictionary: Callable[[str], bool]
    may_be_a_name: Callable[[str], bool]  # the dictionary tags it as a proper noun, or lacks it
    discovered: dict[str, Ngram] = field(default_factory=dict)  # may be in the dictionary too

    def __contains__(self, text: str) -> bool:
        """Return whether a string is a known word of two characters or more."""
        return len(text) > 1 and (text in self.discovered or self.is_in_dictionary(text))

    def is_speaker(self, text: str) -> bool:
        """Return whether a string was discovered, and at times precedes a verb of speaking."""
        ngram = self.discovered.get(text)
        return ngram is not None and ngram.before_speech_share > MIN_SPEAKER_SHARE

    def is_discovered_name(self, text: str) -> bool:
        """Return whether a string was discovered, and is neither a surname nor a common word."""
        return text in self.discovered and text not in SURNAMES and self.may_be_a_name(text)

    def is_full_name(self, text: str) -> bool:
        """Return whether a string was discovered, and has its surname already.

        This is true of 曹髦. It is false of 惠王, which ends in a title or a suffix.
        """
        return text in self.discovered and text[0] in SURNAMES and text[-1] not in _NAME_ENDINGS


def is_word(ngram: Ngram, known: KnownWords) -> bool:
    """Return whether a recurring string has the shape of a word, and no rule is true of it."""
    shape = shape_of(ngram.text)
    if shape is None:
        return False
    for rule in RULES:  # noqa: SIM110 (a generator would take as long as the rules)
        if rule(ngram, shape, known):
            return False
    return True


def shape_of(text: str) -> Shape | None:
    """Return the thresholds for a string, by whether it looks like a person, a place or neither.

    A foreign name and a name with a title count as a place does. The result is None for a string
    that is too long for its shape, such as 诸葛孔明先生.
    """
    length = len(text)
    if length > MAX_NATIVE_WORD_LENGTH:
        return OTHER_NAME_SHAPE if _is_foreign_name(text) else None
    if length >= 3 and text[-2:] in TITLES and (length > 3 or text[0] in SURNAMES):
        return OTHER_NAME_SHAPE  # a title after a surname (赵太爷) or a longer stem (镇元大仙)
    if (length <= 3 and text[0] in SURNAMES) or (length <= 4 and text[:2] in SURNAMES):
        return PERSON_SHAPE  # a surname, and at most two more characters
    if text[-1] in _NAME_ENDINGS or _is_foreign_name(text):
        return OTHER_NAME_SHAPE
    if length == 2:
        return PAIR_SHAPE
    if length <= 4:
        return COMPOUND_SHAPE
    return None


def _is_foreign_name(text: str) -> bool:
    """Return whether a string is three or more characters that spell sounds, and perhaps a 人.

    This is true of 邓布利多 and 加泰隆尼亚人. It is false of 哈利, which is too short to tell.
    """
    if text[0] not in TRANSLITERATION:  # a quick answer for most strings
        return False
    stem = text.removesuffix("人")
    return len(stem) > 2 and TRANSLITERATION.issuperset(stem)


def _threshold_for(text: str, shape: Shape) -> Threshold:
    """Return the strict threshold if a character of the string is usually grammar, else the usual.

    A foreign name always has the usual one, because its characters only spell sounds.
    """
    if _WEAK_CHARACTERS.isdisjoint(text):  # a quick answer for most strings
        return shape.usual
    has_weak_edge = text[0] in WEAK_STARTS or text[-1] in WEAK_ENDS
    has_weak_character = shape is not PERSON_SHAPE and not _WEAK_ANYWHERE.isdisjoint(text)
    has_grammar = has_weak_edge or has_weak_character or not PARTICLES.isdisjoint(text)
    if has_grammar and not _is_foreign_name(text):
        return shape.strict
    return shape.usual


def is_fragment(ngram: Ngram, shape: Shape, known: KnownWords) -> bool:
    """Return whether a string is only a part of something longer.

    This is true of 云山 if it mostly follows 翠; it is false of 翠云山. It is also true of strings
    whose neighbours vary but are not apart from them: 衣仙女 never plainly begins a word, and
    吴主孙 ends in a surname and seldom plainly ends a word.
    """
    if ngram.top_neighbour_share > MAX_NEIGHBOUR_SHARE:
        return True
    if ngram.total_count < MIN_COUNT_TO_JUDGE_EDGES:
        return False
    if ngram.left_boundary_share == 0 and shape is not PERSON_SHAPE:
        return True
    if ngram.text[-1] not in SURNAMES:
        return False
    if len(ngram.text) == 2:
        return ngram.right_boundary_share < MIN_BOUNDARY_SHARE_AFTER_SURNAME_IN_PAIR
    return ngram.right_boundary_share < MIN_BOUNDARY_SHARE_AFTER_SURNAME


def has_low_cohesion(ngram: Ngram, shape: Shape, known: KnownWords) -> bool:
    """Return whether a string, at some split, takes too small a share of both its parts.

    This is true of 王命, as 王 and 命 mostly occur elsewhere. It is false of 王进, who has a large
    share of 王 in the chapters about him. It is false of a frequent name with a title.
    """
    is_low = ngram.cohesion < _threshold_for(ngram.text, shape).cohesion
    return is_low and not _is_name_with_title(ngram, known)


def _is_name_with_title(ngram: Ngram, known: KnownWords) -> bool:
    """Return whether a string is a name and a title, of two characters each, that often meet.

    This is true of 镇元大仙, although both its halves are commoner alone. It is false of 多谢菩萨,
    because 多谢 is no name.
    """
    stem = ngram.text[:-2]
    if len(stem) != 2 or ngram.text[-2:] not in TITLES:
        return False
    is_clustered = ngram.max_chapter_count >= MIN_TITLED_NAME_CHAPTER_COUNT
    return is_clustered and ngram.pmi >= MIN_STRONG_PMI and known.may_be_a_name(stem)


def is_too_rare(ngram: Ngram, shape: Shape, known: KnownWords) -> bool:
    """Return whether a string occurs too seldom for its shape, in all or in any one chapter.

    The less a string looks like a name, the more it must cluster in one chapter. It need not if it
    is plainly a word: a long one by its PMI, or one of two characters because it speaks.

    This is true of 允拜谢 if it occurs three times. It is false of 濯垢泉, which looks like a name.
    """
    threshold = _threshold_for(ngram.text, shape)
    if ngram.total_count == 2:  # only a short story reports these, and only a sure name is kept
        looks_like_name = threshold in (PERSON_SHAPE.usual, OTHER_NAME_SHAPE.usual)
        return not looks_like_name or ngram.cohesion < MIN_COHESION_IF_SEEN_TWICE
    if ngram.total_count < threshold.total_count:
        return True
    if len(ngram.text) == 2:
        is_clustered = ngram.max_chapter_count >= threshold.max_chapter_count
        is_plainly_word = threshold is shape.usual and ngram.before_speech_share > MIN_SPEAKER_SHARE
    else:
        is_clustered = ngram.max_chapter_count >= max(threshold.max_chapter_count, 2)
        is_plainly_word = ngram.pmi >= MIN_STRONG_PMI
    return not (is_clustered or is_plainly_word)


def is_quantity_phrase(ngram: Ngram, shape: Shape, known: KnownWords) -> bool:
    """Return whether a string is a count, a count and a word, or such a phrase less its numeral.

    This is true of 二十遍, of 三百两银子, and of the 阵旋风 of 一阵旋风. It is false of 八戒, and
    of 百里东风, because 百里 is a surname.
    """
    text = ngram.text
    if text[0] in MEASURE_WORDS and ngram.after_numeral_share > MAX_AFTER_NUMERAL_SHARE:
        return True
    if is_quantity(text):
        return True
    for split in range(2, len(text) - 1):
        amount = text[:split]
        ends_in_measure = amount[-1] in MEASURE_WORDS and amount not in SURNAMES
        if ends_in_measure and text[split:] in known and is_quantity(amount):
            return True
    return False


def is_name_with_honorific(ngram: Ngram, shape: Shape, known: KnownWords) -> bool:
    """Return whether a string is an honorific after a known name that is more than a surname.

    This is true of 卧龙先生, so that he counts as 卧龙 everywhere. It is false of 方先生 and
    欧阳先生, which have only a surname, and of 铁扇公主, whose title is no honorific.
    """
    stem = ngram.text[:-2]
    return (
        ngram.text[-2:] in HONORIFICS
        and stem not in SURNAMES
        and stem in known
        and known.may_be_a_name(stem)
    )


def has_extra_suffix(ngram: Ngram, shape: Shape, known: KnownWords) -> bool:
    """Return whether a string is a known word, the stem, and whatever happened to follow it.

    This is true of 灵吉道 and 孔明视. It is false of 翠云山 and 虎力大仙, which take enough of the
    occurrences of their stems. One of the WEAK_ENDS may follow a stem only in a foreign name that
    is hardly ever used without it, such as 贝弗里.
    """
    for split, stem_share in enumerate(ngram.prefix_shares, 1):
        stem = ngram.text[:split]
        if stem in SURNAMES or stem not in known:
            continue
        if stem_share <= _min_stem_share(ngram, split, shape, known):
            return True
        if ngram.text[split:] in WEAK_ENDS:
            is_inseparable = stem_share > MIN_STEM_SHARE_WITH_WEAK_END
            if not (is_inseparable and _is_foreign_name(ngram.text)):
                return True
    return False


def _min_stem_share(ngram: Ngram, split: int, shape: Shape, known: KnownWords) -> float:
    """Return the share of the occurrences of its stem, text[:split], that a word must exceed.

    The more the rest looks like the ending of a name, the lower the share is.
    """
    stem = ngram.text[:split]
    ending = ngram.text[split:]
    if ending in NAME_SUFFIXES and not known.is_speaker(stem):
        return MIN_STEM_SHARE_WITH_SURE_ENDING
    ending_occurs_only_here = ngram.suffix_shares[split - 1] == 1
    if ending in _NAME_ENDINGS or shape is PERSON_SHAPE or ending_occurs_only_here:
        if _is_name_with_title(ngram, known):
            return MIN_STEM_SHARE_WITH_SURE_ENDING
        return MIN_STEM_SHARE_WITH_LIKELY_ENDING
    return MIN_STEM_SHARE_WITH_OTHER_ENDING


def has_extra_prefix(ngram: Ngram, shape: Shape, known: KnownWords) -> bool:
    """Return whether a string is a known word and whatever happened to come before it.

    This is true of 扶宝玉 and 取荆州. It is false of 林黛玉, whose prefix is a surname. It is also
    false if the prefix or the word is hardly used in any other way, as in 六耳猕猴.
    """
    text = ngram.text
    if text[-2:] in TITLES and text[:-2] in known:
        return False  # 北海龙王 is 北海 + 龙王, and not 北 + 海龙王
    for split, word_share in enumerate(ngram.suffix_shares, 1):
        prefix = text[:split]
        word = text[split:]
        if word in TITLES or word not in known or word_share >= MIN_BOUND_PART_SHARE:
            continue
        prefix_share = ngram.prefix_shares[split - 1]
        is_prefix_bound = prefix_share >= MIN_BOUND_PART_SHARE and ngram.pmi >= MIN_STRONG_PMI
        # That does not excuse a known word before a word that only this book has.
        if is_prefix_bound and (prefix not in known or known.is_in_dictionary(word)):
            continue
        if prefix in WEAK_STARTS or not _is_surname_and_given_name(ngram, split, known):
            return True
    return False


def _is_surname_and_given_name(ngram: Ngram, split: int, known: KnownWords) -> bool:
    """Return whether the two sides of a split are used as a surname and a given name.

    This is true of 林 + 黛玉, and of 鹿 + 兆海 if that is common, although 鹿 is not in SURNAMES.
    It is false of 索 + 荆州, which never begins a clause, and of 小 + a name that has its surname.
    """
    surname = ngram.text[:split]
    given_name = ngram.text[split:]
    if surname in SURNAMES and len(given_name) <= 2:
        if surname in FAMILIAR_PREFIXES:
            return not known.is_full_name(given_name)
        return ngram.clause_start_share > 0 or ngram.total_count < MIN_COUNT_TO_JUDGE_SUBJECT
    return (
        len(surname) == 1
        and ngram.total_count > MIN_UNLISTED_SURNAME_COUNT
        and ngram.suffix_shares[split - 1] > MIN_UNLISTED_SURNAME_SHARE
        and ngram.clause_start_share > MIN_SUBJECT_SHARE
        and known.is_discovered_name(given_name)
    )


# Each rule returns True for a string that is no word. The quickest and most selective come first.
# To add a rule, add its function here. benchmarks/ablation.py then measures what it is worth.
RULES = [
    is_fragment,
    has_low_cohesion,
    is_too_rare,
    is_quantity_phrase,
    is_name_with_honorific,
    has_extra_suffix,
    has_extra_prefix,
]
