"""Propose the names that are nearly the same string: another spelling, or one inside the other.

Like `alias_candidates`, this only proposes, and `alias_linking` decides.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from tfidf.lazy_regex import lazy_regex
from tfidf.names.address import (
    FAMILY_NAMES,
    MAX_GIVEN_NAME_LENGTH,
    NICKNAME_PREFIXES,
    is_title,
    parse_address,
    surname_of,
)
from tfidf.names.alias_candidates import (
    FAMILY_WORD,
    AliasCandidates,
    BookTerms,
    group_by_form,
    is_chinese_full_name,
)
from tfidf.terms.dictionary import pos_tag
from tfidf.terms.lexicon import LOOK_ALIKE_GROUPS, TRANSLITERATION

MIN_FULLER_NAME_RATIO = 0.4  # the count of 罗刹女, over that of 罗刹, for it to be the name
# The same for a name that the dictionary has. It is not 0, because some entries are mistakes.
MIN_LISTED_NAME_RATIO = 0.1
MAX_MISPRINT_RATIO = 0.34  # the count of a misprinted name, over that of the right one
# Each group has characters that spell the same sound in foreign names.
_SOUND_ALIKE_GROUPS = """
亚娅雅 利丽莉里 斯丝思 纳娜 尼妮 马玛 德得 罗洛萝 维薇威 菲非 林琳 沙莎 杰洁 艾爱埃
塞赛 伊依 迪蒂狄 西希茜 弗佛芙夫 奇琪 贝蓓 雷蕾 露鲁卢 科柯 莫摩 曼蔓 莱来 基吉 戴黛 内奈"""
_TO_FIRST_SOUND_ALIKE = {
    ord(char): group[0] for group in _SOUND_ALIKE_GROUPS.split() for char in group
}
_TO_FIRST_LOOK_ALIKE = {ord(char): group[0] for group in LOOK_ALIKE_GROUPS for char in group}
_PLACE_SUFFIXES = "城府县国"
_DYNASTY = lazy_regex("大.国?|.[朝国]")
_WITHOUT_DYNASTY_WORDS = dict.fromkeys(map(ord, "大朝国"), "")


def respelled_names(terms: BookTerms) -> AliasCandidates:
    """Return the rarer spellings of each foreign name, each with the commonest spelling.

    莉迪娅 is proposed for a commoner 莉迪亚. 王丽丽 is not proposed for 王莉莉, because those are
    Chinese names.
    """
    names = (name for name in terms.people if len(name) > 2 and not is_chinese_full_name(name))
    return _rarer_spellings(names, _TO_FIRST_SOUND_ALIKE, terms)


def misprinted_names(terms: BookTerms) -> AliasCandidates:
    """Return the names that differ from a far commoner one only by characters that look alike.

    蓝风凰 is proposed for 蓝凤凰. 金俊文 is not proposed for 金俊武.
    """
    names = (name for name in terms.people if len(name) > 1)
    return {
        spelling: [name]
        for spelling, (name,) in _rarer_spellings(names, _TO_FIRST_LOOK_ALIKE, terms).items()
        if terms.counts[spelling] <= MAX_MISPRINT_RATIO * terms.counts[name]
    }


def _rarer_spellings(
    names: Iterable[str], to_standard: Mapping[int, str], terms: BookTerms
) -> AliasCandidates:
    """Return each name that the table makes equal to commoner ones, with the commonest."""
    spellings_of = defaultdict(list)
    for name in terms.commonest_first(names):
        spellings_of[name.translate(to_standard)].append(name)
    return {
        spelling: [commonest]
        for commonest, *rarer_spellings in spellings_of.values()
        for spelling in rarer_spellings
    }


def nested_names(terms: BookTerms, short: AliasCandidates) -> AliasCandidates:
    """Return pairs of people of whom one has the other's name, shortened, as (form, name).

    Examples are 罗刹 and 罗刹女, 牛王 and 牛魔王, 老乔治 and 乔治, 綝 and 孙綝, and 阿尔 and
    阿尔弗雷德. A name that lies inside several longer ones has no pair. Nor do the `short` names
    and the parts of dotted names, which have stricter rules.
    """
    dotted_parts = {part for name in terms.people if "·" in name for part in name.split("·")}
    forms = terms.people - dotted_parts - short.keys()
    pairs = [
        (form, name)
        for name in terms.commonest_first(terms.people)
        for form in _shortenings(name)
        if form in forms and _may_be_short_for(form, name)
    ]
    candidates = []
    for form, (name, *other_names) in group_by_form(pairs).items():
        if not other_names:
            is_name = _is_better_name(name, form, terms)
            candidates.append((form, name) if is_name else (name, form))
    return group_by_form(candidates)


def _is_better_name(name: str, form: str, terms: BookTerms) -> bool:
    """Return whether a person should be shown under a name, and not under its shortening.

    This is true of a frequent 罗刹女, and of a rarer 太白金星, which the dictionary has. It is
    false of a rare 姜维引兵, which may be a name and a stray word.
    """
    if len(form) == 1:
        return True
    if pos_tag(name) and name[0] not in NICKNAME_PREFIXES:
        min_ratio = MIN_LISTED_NAME_RATIO
    else:
        min_ratio = MIN_FULLER_NAME_RATIO if len(name) == len(form) + 1 else 1
    return terms.counts[name] >= min_ratio * terms.counts[form]


def _shortenings(name: str) -> Iterator[str]:
    """Yield a name's prefixes and suffixes, and the name without one character in its middle."""
    for length in range(1, len(name)):
        yield name[-length:]
        if length > 1:
            yield name[:length]
            yield name[: length - 1] + name[length:]


def _may_be_short_for(form: str, name: str) -> bool:
    """Return whether a shortening of a name may mean the same person.

    This is true of 罗刹 for 罗刹女. It is false of a surname, of a title such as 道友, and of 林冲
    for his wife 林冲娘子. Forms of address and given names have rules of their own.
    """
    is_given_name = len(form) == MAX_GIVEN_NAME_LENGTH and name == surname_of(name) + form
    # 阿尔 looks like a nickname with 阿, but in 阿尔弗雷德 it only spells a foreign sound.
    is_address = parse_address(form) and not TRANSLITERATION.issuperset(name)
    if is_given_name or is_address or form in FAMILY_NAMES or is_title(form):
        return False
    address = parse_address(name)
    is_relative = (address and address.is_kin) or FAMILY_WORD.match(name.removeprefix(form))
    return not (is_relative or "·" in name or name.isascii())


def suffixed_places(terms: BookTerms) -> AliasCandidates:
    """Return pairs of a place and the same with 城, 府, 县 or 国, as (form, name).

    The longer is the name unless it is much rarer: 比丘国, but 长安. A city has no pair if there
    is a country too, as with 大理城 and 大理国.
    """
    pairs = []
    for place in terms.commonest_first(terms.places):
        stem, suffix = place[:-1], place[-1]
        if suffix not in _PLACE_SUFFIXES or len(stem) < 2 or stem not in terms.places:
            continue
        if suffix == "国" or f"{stem}国" not in terms.places:
            is_usual = terms.counts[place] >= MIN_FULLER_NAME_RATIO * terms.counts[stem]
            pairs.append((stem, place) if is_usual else (place, stem))
    return group_by_form(pairs)


def dynasty_names(terms: BookTerms) -> AliasCandidates:
    """Return the rarer names of each dynasty, with the commonest: 唐朝 and 唐国 for 大唐."""
    names = [place for place in terms.places if _DYNASTY.fullmatch(place)]
    return _rarer_spellings(names, _WITHOUT_DYNASTY_WORDS, terms)
