"""Which terms may name one person, by their characters. `joins` decides which of them do."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from tfidf.names.address import FAMILY_NAMES, address, is_title, surname
from tfidf.settings import NameKind
from tfidf.terms.lexicon import JAPANESE, frequency, may_be_a_name, tag
from tfidf.terms.occurrences import Occurrences

Claims = dict[str, list[str]]  # a form, and the names that it may stand for

LIKELY_PERSON = 0.1  # the chance that a form needs, once a name vouches for it
MADE_A_NAME = (
    200  # uses: a word or title with so many, such as 行者, may have become someone's name
)
NO_ACCIDENT = 0.04  # of a word's uses must follow a doubtful surname: 祝哈利 is an accident
FAMILY_SHARE = 0.08  # of a foreign surname's uses may be followed by 太太, 一家 and the like
EARLY_SHARE = 0.4  # of its uses may come before the full name is in use

_COURTESY = re.compile(r"字(?:曰|叫做|唤)?(\w\w)(?=[，。；,;”者]|便是|的)")
_SPELLED_OUT = re.compile(r"姓(\w{1,2}?)[，,]?[单双]?[名讳][唤叫]?(\w{1,2})$")
_FAMILY = re.compile("太太|老太|夫人|夫妇|媳妇|一?家|兄弟|姐妹|小姐|第[二三]|二世")
_ALSO_WORDS = {*"向于何曾常连蒙宣谢劳应闻封管解查符包全满成原任盛单容易费付祝", "司徒", "司空"}
_SURE_SURNAMES = FAMILY_NAMES - _ALSO_WORDS
_ALIKE = """亚娅雅 利丽莉里 斯丝思 纳娜 尼妮 马玛 德得 罗洛萝 维薇威 菲非 林琳 沙莎 杰洁 艾爱埃
塞赛 伊依 迪蒂狄 西希茜 弗佛芙夫 奇琪 贝蓓 雷蕾 露鲁卢 科柯 莫摩 曼蔓 莱来 基吉 戴黛 内奈"""
_ONE_SPELLING = {ord(char): alike[0] for alike in _ALIKE.split() for char in alike}


@dataclass
class BookTerms:
    """What the rules may ask about a book's terms, which are known here by their keys."""

    text: str
    counts: dict[str, int]  # of every term
    people: set[str]
    chance: dict[str, float]  # of being a person

    @classmethod
    def of(
        cls,
        text: str,
        uses: Occurrences,
        kinds: dict[str, NameKind],
        probabilities: Mapping[str, float],
    ) -> "BookTerms":
        counts = uses.counts()
        people = {key for key, kind in kinds.items() if kind == "person" and key in counts}
        chance = {key: chance for key, chance in probabilities.items() if key in counts}
        return cls(text, counts, people, chance | dict.fromkeys(people, 1.0))

    def is_likely(self, key: str) -> bool:
        """Whether it is a person, or enough like one to be a form of a person's name."""
        return key in self.people or (
            self.chance.get(key, 0) > LIKELY_PERSON
            and (may_be_a_name(key) or self.counts[key] >= MADE_A_NAME)
        )


def short_names(terms: BookTerms) -> Claims:
    """Courtesy names, given names and the parts of foreign names, each with its full names."""
    return _by_form([*_courtesy_names(terms), *_given_names(terms), *_foreign_parts(terms)])


def titled_names(terms: BookTerms) -> Claims:
    """少平哥 for 少平 and 凤姐儿 for 凤姐, but not 林冲娘子, nor a name that several bear."""
    parts = Counter(part for key in terms.people if "·" in key for part in key.split("·"))
    named = {key for key in terms.people - FAMILY_NAMES if len(key) > 1 and parts[key] < 2}
    read = ((key, address(key)) for key, count in terms.counts.items() if count > 2 and key[2:])
    return {key: [form.stem] for key, form in read if form and not form.kin and form.stem in named}


def respelled_names(terms: BookTerms) -> Claims:
    """莉迪娅 for the commoner 莉迪亚, but not 王丽丽 for 王莉莉, whose name is Chinese."""
    alike = defaultdict(list)
    for key in sorted(terms.people, key=lambda key: (-terms.counts[key], key)):
        if len(key) > 2 and not _is_full_name(key):
            alike[key.translate(_ONE_SPELLING)].append(key)
    return {other: [first] for first, *others in alike.values() for other in others}


def _by_form(claims: Iterable[tuple[str, str]]) -> Claims:
    names = defaultdict(list)
    for form, name in dict.fromkeys(claims):
        names[form].append(name)
    return names


def _is_full_name(key: str) -> bool:
    """Accepts 林黛玉 and 曹操; rejects 王夫人 and 贾母."""
    return 0 < len(surname(key)) >= len(key) - 2 and not address(key)


def _courtesy_names(terms: BookTerms) -> Iterator[tuple[str, str]]:
    """孔明 and 诸葛孔明, from 姓诸葛，名亮，字孔明 or from 诸葛亮，字孔明."""
    for match in _COURTESY.finditer(terms.text):
        before = terms.text[max(match.start() - 12, 0) : match.start()].rstrip("表草贱，,")
        ends = (before[-n:] for n in (4, 3, 2))
        name = next((end for end in ends if end in terms.people and _is_full_name(end)), "")
        if spelled := _SPELLED_OUT.search(before):
            name = spelled[1] + spelled[2]
        if name:
            if terms.chance.get(match[1], 0) > LIKELY_PERSON or may_be_a_name(match[1]):
                yield match[1], name
            yield (surname(name) or name[0]) + match[1], name


def _given_names(terms: BookTerms) -> Iterator[tuple[str, str]]:
    for name in terms.counts:
        if name[:-2] and (given := name[-2:]) in terms.chance and _has_given_name(name, terms):
            yield given, name


def _has_given_name(name: str, terms: BookTerms) -> bool:
    """Accepts 林黛玉 and 孙行者; rejects 祝哈利, 戚师叔, and 司徒王允 with two surnames."""
    family, given = name[:-2], name[-2:]
    count, alone = terms.counts[name], terms.counts[given]
    if terms.chance.get(name, given in terms.people) <= LIKELY_PERSON or name.isascii():
        return False
    if is_title(given):
        own = alone >= MADE_A_NAME and (given in terms.people or alone > frequency(given))
        return own and family in FAMILY_NAMES and count >= NO_ACCIDENT * alone
    if (
        terms.people.isdisjoint((name, given))
        or not terms.is_likely(given)
        or given in FAMILY_NAMES
    ):
        return False
    if family in _SURE_SURNAMES and not address(given):
        return True
    possible = family in FAMILY_NAMES or (len(family) == 1 and name in terms.chance)
    least = alone if _is_full_name(given) else NO_ACCIDENT * alone
    return possible and family not in "阿小老" and count >= least


def _foreign_parts(terms: BookTerms) -> Iterator[tuple[str, str]]:
    """哈利 for 哈利·波特 and 半泽 for 半泽直树, but no part that two names share."""
    possible = (key for key, chance in terms.chance.items() if chance > LIKELY_PERSON)
    japanese = (key for key in possible if not JAPANESE.isdisjoint(key[1:3]))
    names = [*japanese, *(key for key in terms.counts if "·" in key)]
    owners = _by_form((part, name) for name in names for part in _parts(name, terms))
    for part, (name, *others) in owners.items():
        if not others and terms.is_likely(part) and _stands_for(part, name, terms):
            yield part, name


def _parts(name: str, terms: BookTerms) -> list[str]:
    """Of a dotted or a Japanese name. There are none in 林冲娘子, nor in 猫蛋狗蛋, who are two."""
    if "·" in name:
        return name.split("·")
    for family, given in ((name[:n], name[n:]) for n in (3, 2) if n < len(name) <= n + 3):
        if len(known := terms.people & {family, given}) == 1 and _may_be_japanese(family, given):
            return [*known]
    return []


def _may_be_japanese(family: str, given: str) -> bool:
    """Accepts 黑崎 and 骏一; rejects 黑崎 and 部长, and 宋江 and 等, whose surname is Chinese."""
    chinese = surname(family) and (len(family) == 3 or len(given) == 1)
    a_word = any(len(pair) == 2 and tag(pair) for pair in (given[:2], given[-2:]))
    return family[-1] in JAPANESE and not (chinese or a_word or is_title(given))


def _stands_for(part: str, name: str, terms: BookTerms) -> bool:
    """Rejects a 韦斯莱 whose wife is 韦斯莱太太, and a 奥雷连诺 who lived before this one."""
    if terms.chance.get(name, 0) <= LIKELY_PERSON:
        return False
    text, before = terms.text, name.index(part)
    uses = [match.start() for match in re.finditer(re.escape(part), text)]
    kin = sum(bool(_FAMILY.match(text, at + len(part))) for at in uses)
    whole = [n for n, at in enumerate(uses) if text.startswith(name, at - before)] or [0]
    earlier = whole[len(whole) // 10]  # the first few may be in a preface
    return kin <= FAMILY_SHARE * len(uses) and earlier <= EARLY_SHARE * len(uses)
