"""Parse surnames and forms of address, and find the forms of address that the segmenter has split.

A form of address is built on a *stem*: a surname, a given name, or one character of a given name.
The stem takes a title (方先生, 蓉儿), takes a familiar prefix (老孙), or is doubled (灵灵).
"""

from collections import defaultdict
from collections.abc import Collection
from functools import cache
from typing import NamedTuple

import numpy as np

from tfidf.arrays import Int32Array
from tfidf.lazy_regex import lazy_regex
from tfidf.terms.cutting import SegmentedText
from tfidf.terms.dictionary import dictionary_frequency
from tfidf.terms.lexicon import FAMILIAR_PREFIXES, NUMERALS, SURNAMES, TITLE_TABLE, UNKNOWN_SEX
from tfidf.terms.tokens import Tokens
from tfidf.text.script import is_one_of

FAMILY_NAMES = SURNAMES - FAMILIAR_PREFIXES  # the true surnames, without prefixes such as 老
NICKNAME_PREFIXES = "老小阿"
MAX_GIVEN_NAME_LENGTH = 2  # characters, in a Chinese name
# A character is a stem only if the dictionary's texts have it fewer times than this. Commoner ones,
# such as 不, 子 and 天, make ordinary words and not pet names.
MAX_STEM_FREQUENCY = 17_000

# To add a title, add a row to terms/data/titles.tsv.
_ADDRESS_TITLES = [word for word, title in TITLE_TABLE.items() if title.is_for_address]
ELDEST = "大"  # the rank in 梅大先生, though in 沈大哥 it is only polite
_BIRTH_RANKS = "二三四五六七八九"  # the 二 of 二爷
_TITLE_QUALIFIERS = "大老小少总副阿"  # the 副 of 副局长
# All that may follow a stem, each with its two parts: a rank, a qualifier or "", and then a title.
# Of two readings, the later wins: 老先生 is one title and not 老 with 先生, but 二爷 has a rank.
_ADDRESS_SUFFIXES = {
    modifier + title: (modifier, title)
    for modifier in [*_TITLE_QUALIFIERS, "", *_BIRTH_RANKS]
    for title in _ADDRESS_TITLES
}
_SUFFIX_OPENERS = {suffix[0] for suffix in _ADDRESS_SUFFIXES}
MAX_ADDRESS_LENGTH = 2 + max(map(len, _ADDRESS_SUFFIXES))  # characters, as in 欧阳二老爷子

_RULER_ENDINGS = "王帝神仙妖魔"  # 猴王 is a title and gives no stem: 小猴 is someone else
_NICKNAME = lazy_regex(rf"[{NICKNAME_PREFIXES}](?P<prefixed>.)子?|(?P<doubled>.)(?P=doubled)")


class Address(NamedTuple):
    """What a form of address says about the person whom it names."""

    stem: str
    sex: int = UNKNOWN_SEX  # MALE or FEMALE, if the title tells
    rank: str = ""  # the order of birth: the 二 of 尤二姐
    is_kin: bool = False  # the stem is someone else's: 汪太太 has her husband's surname


def surname_of(term: str) -> str:
    """Return the surname that a term begins with, such as the 诸葛 of 诸葛亮, or else "".

    At least one character must follow the surname.
    """
    if len(term) > 2 and term[:2] in FAMILY_NAMES:
        return term[:2]
    if len(term) > 1 and term[0] in FAMILY_NAMES:
        return term[0]
    return ""


@cache
def parse_address(form: str) -> Address | None:
    """Return the parts of a form of address, or None if the form does not have that shape.

    方先生, 宝二爷, 老孙 and 灵灵 have parts. The result is None for the full name 方鸿渐, and for
    老先生, which has no stem.
    """
    if is_title(form) or form.isascii():
        return None
    for stem_length in range(1, len(form)):
        if suffix_parts := _ADDRESS_SUFFIXES.get(form[stem_length:]):
            modifier, title = suffix_parts
            return Address(
                stem=form[:stem_length],
                sex=TITLE_TABLE[title].sex,
                rank=modifier if modifier in ELDEST + _BIRTH_RANKS else "",
                is_kin=TITLE_TABLE[title].is_kin,
            )
    if nickname := _NICKNAME.fullmatch(form):
        return Address(stem=nickname["prefixed"] or nickname["doubled"])
    return None


def is_title(word: str) -> bool:
    """Return whether a word is a title with no stem.

    This is true of 太尉 and 大官人; it is false of 高太尉.
    """
    return word in _ADDRESS_SUFFIXES


def address_stems(forms: Collection[str]) -> set[str]:
    """Return the stems by which the person with these forms may be addressed.

    叶文洁 gives 叶, 文 and 洁, and 方先生 gives 方. 汪太太 gives none, as 汪 is not her surname.
    """
    stems = set()
    for form in forms:
        if address := parse_address(form):
            if not address.is_kin:
                stems.add(address.stem)
        elif not is_title(form) and form[-1] not in _RULER_ENDINGS:
            stems |= _stems_of_name(form, forms)
    return stems


def _stems_of_name(name: str, forms: Collection[str]) -> set[str]:
    """Return a name's surname, and the characters of its given name that may make a pet name.

    `forms` are all the forms of this person. If they have both 猪八戒 and 八戒, then 猪 is taken
    for the surname, whether or not it is a known one. There are no stems if what remains after any
    surname is too long for a Chinese given name.
    """
    is_given_name_used_alone = len(name) == 3 and name[1:] in forms
    surname = name[0] if is_given_name_used_alone else surname_of(name)
    given_name = name.removeprefix(surname)
    if len(given_name) > MAX_GIVEN_NAME_LENGTH:
        return set()
    stems = {
        char
        for char in set(given_name) - NUMERALS
        if dictionary_frequency(char) < MAX_STEM_FREQUENCY
    }
    if surname:
        stems.add(surname)
    return stems


def find_split_addresses(
    segmented: SegmentedText, stems: Collection[str], min_count: int
) -> dict[str, Int32Array]:
    """Return the offsets of each form such as 方/先生, 小/郭 or 灵/灵 that has one of these stems.

    The segmenter has left these in pieces, though one with a surname of two characters is found
    even if it is one token. An occurrence counts only if it begins and ends at word boundaries,
    and a form is returned only if it has `min_count` of those.
    """
    if not stems:
        return {}
    starts_of = defaultdict(list)
    previous_end = 0
    for start in _possible_address_starts(segmented, stems).tolist():
        if start < previous_end:
            continue
        if form := _leading_address(segmented.text[start : start + MAX_ADDRESS_LENGTH], stems):
            starts_of[form].append(start)
            previous_end = start + len(form)

    addresses = {}
    for form, starts in starts_of.items():
        if len(starts) < min_count:
            continue
        aligned = aligned_starts(segmented.tokens, np.array(starts, np.int32), len(form))
        if len(aligned) >= min_count:
            addresses[form] = aligned
    return addresses


def _possible_address_starts(segmented: SegmentedText, stems: Collection[str]) -> Int32Array:
    """Return, in order, the offsets at which the next two characters may begin a form of address.

    This is a quick filter on arrays, so that few offsets need `_leading_address`.
    """
    short_stems = [stem for stem in stems if len(stem) == 1]
    long_surnames = [stem for stem in stems if len(stem) == 2 and stem in FAMILY_NAMES]
    surname_firsts = [surname[0] for surname in long_surnames]
    surname_seconds = [surname[1] for surname in long_surnames]
    openers = [*NICKNAME_PREFIXES, *short_stems, *surname_firsts]
    offsets = np.flatnonzero(is_one_of(segmented.code_points[:-1], openers)).astype(np.int32)

    # These are indexed as `offsets` is.
    first = segmented.code_points[offsets]
    second = segmented.code_points[offsets + 1]
    is_titled = is_one_of(second, _SUFFIX_OPENERS)  # 方先生
    is_doubled = first == second  # 灵灵
    is_prefixed = is_one_of(first, NICKNAME_PREFIXES) & is_one_of(second, short_stems)  # 小郭
    has_long_surname = is_one_of(first, surname_firsts) & is_one_of(second, surname_seconds)

    # With a short stem, the first character must be a token by itself.
    short_stem_starts = offsets[is_titled | is_doubled | is_prefixed]
    short_stem_starts = aligned_starts(segmented.tokens, short_stem_starts, length=1)
    return np.sort(np.append(short_stem_starts, offsets[has_long_surname]))


def _leading_address(text: str, stems: Collection[str]) -> str:
    """Return the form of address with one of these stems that the text begins with, or else "".

    A surname of two characters is tried before a stem of one, and a long title before a short one.
    """
    for stem in text[:2], text[0]:
        if stem in stems and (len(stem) == 1 or stem in FAMILY_NAMES):
            for end in range(len(text), len(stem), -1):
                if text[len(stem) : end] in _ADDRESS_SUFFIXES:
                    return text[:end]
    is_nickname = text[0] in NICKNAME_PREFIXES or text[0] == text[1]
    return text[:2] if is_nickname and text[1] in stems else ""


def aligned_starts(
    tokens: Tokens, starts: Int32Array, length: int, *, may_cross_words: bool = False
) -> Int32Array:
    """Return the `starts` at which a string of this length begins and ends at word boundaries.

    方先生 is kept in 方/先生, and dropped in 地方/先生. With `may_cross_words`, an occurrence is
    also kept if it has a boundary inside it, so only those within one longer word are dropped.
    """
    # A row for each occurrence, and a column for each offset from its start to its end.
    is_boundary = tokens.is_boundary[starts[:, None] + np.arange(length + 1)]
    is_kept = is_boundary[:, 0] & is_boundary[:, -1]
    if may_cross_words:
        is_kept |= is_boundary[:, 1:-1].any(axis=1)
    kept: Int32Array = starts[is_kept]
    return kept
