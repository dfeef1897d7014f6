"""Join the forms of one person's name. A wrong join is far worse than a missed one.

Each rule makes claims: "this form names that person". A form with two claimants stays alone.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from tfidf.names import forms
from tfidf.terms.characters import FAMILIAR, TITLES
from tfidf.terms.discovery.people import may_be_japanese
from tfidf.terms.tags import may_be_a_name, tag

Claim = tuple[str, str]  # a form, and the fuller name that it stands for

RIVAL_SHARE = 0.1  # of the strongest claimant's uses: a weaker one is a typo or a minor character
LEAST_SHARE = 0.004  # of the short form's uses: a rarer full name is a chance meeting of words
LIKELY_PERSON = 0.1  # the chance that a given name needs, once a full name vouches for it
FAMILY_SHARE = 0.08  # of a surname's uses, followed by 太太, 一家 and the like
EARLY_SHARE = 0.4  # of a short form's uses may come before the full name is first used

_COURTESY = re.compile(r"字(?:曰|叫做|唤)?(?:\w\w，后改)?(\w\w)(?=[，。；,;”者]|便是|的)")
_FAMILY = re.compile("太太|老太|夫人|夫妇|媳妇|一?家|兄弟|姐妹|小姐|第[二三]|二世")
_ALSO_WORDS = {*"向于何曾常连蒙宣谢劳应闻封管解查符包全满成原任盛单容易费付祝", "司徒", "司空"}
_NEVER_GIVEN = frozenset("王帝侯僧帅师侠母差姊姐妹兄弟姨叔婶爷奶精妖老")  # last characters
_TITLE_ENDS = TITLES - {"子"}
_SAME_PERSON = TITLES - {"太太", "夫人", "娘娘", "奶奶", "小姐", "公子", "少爷", "兄弟"}


@dataclass
class Terms:
    """What the rules may ask about a book's terms, which are known here by their keys."""

    text: str
    counts: dict[str, int]  # of every term
    people: set[str]
    chance: dict[str, float]  # of being a person

    def is_full_name(self, key: str) -> bool:
        """Accepts 林黛玉 and 曹操; rejects 王夫人 and 贾母."""
        given = key.removeprefix(forms.surname(key))
        return (
            key != given
            and len(given) <= 2
            and given not in TITLES
            and given[-1] not in _TITLE_ENDS
        )


def heads(terms: Terms) -> dict[str, str]:
    """For each form that is joined, the fullest name of its person."""
    claimants: defaultdict[str, set[str]] = defaultdict(set)
    for rule in (courtesy_names, given_names, parts_of_foreign_names, titled_names):
        for form, name in rule(terms):
            if form != name and form in terms.counts:
                claimants[form].add(name)

    def head(form: str, depth: int = 3) -> str:
        names = {head(name, depth - 1) for name in claimants.get(form, ()) if depth}
        return names.pop() if len(names) == 1 else form

    joined = {form: head(form) for form in claimants}
    return {
        form: name
        for form, name in joined.items()
        if name in terms.counts and name != form and joined.get(name, name) == name
    }


def courtesy_names(terms: Terms) -> Iterator[Claim]:
    """孔明 and 诸葛孔明, from 姓诸葛，名亮，字孔明. Even a minor figure has a claim."""
    for match in _COURTESY.finditer(terms.text):
        before = terms.text[max(match.start() - 12, 0) : match.start()]
        if name := _introduced(before, terms):
            if terms.chance.get(match[1], 0) > LIKELY_PERSON or may_be_a_name(match[1]):
                yield match[1], name
            yield (forms.surname(name) or name[0]) + match[1], name


def _introduced(before: str, terms: Terms) -> str:
    """The name that the text before a 字 ends with."""
    if match := re.search(
        r"姓(\w{1,2}?)[，,]?[单双]?[名讳][唤叫]?(\w{1,2}?)[，,]?[表草贱]?$", before
    ):
        return match[1] + match[2]
    before = re.sub("[，,]?[表草贱]?$", "", before)
    return next(
        (
            before[-n:]
            for n in (4, 3, 2)
            if before[-n:] in terms.people and terms.is_full_name(before[-n:])
        ),
        "",
    )


def given_names(terms: Terms) -> Iterator[Claim]:
    """黛玉 for 林黛玉, but not 宝玉 for 贾宝玉 while there is a 甄宝玉, nor 孝子 for 郭孝子."""
    owners: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for key, count in terms.counts.items():
        if len(key) < 3 or (given := key[-2:]) not in terms.chance:
            continue
        family = key[:-2]
        surnamed = family in forms.FAMILY_NAMES or (
            len(family) == 1 and terms.chance.get(key, 0) > LIKELY_PERSON
        )
        if surnamed and not key.isascii() and _may_be_given(given, terms):
            owners[given][key] = count
    for given, names in owners.items():
        rivals = [name for name, n in names.items() if n >= RIVAL_SHARE * max(names.values())]
        if len(rivals) > 1 or _is_sure_owner(rivals[0], terms):
            yield from ((given, name) for name in rivals)


def _may_be_given(key: str, terms: Terms) -> bool:
    """Accepts 黛玉; rejects the role 孝子, and the 王允 of 司徒王允, who has a surname already."""
    role = forms.is_role(key) or key in forms.FAMILY_NAMES or key[-1] in _NEVER_GIVEN
    likely = key in terms.people or (
        terms.chance.get(key, 0) > LIKELY_PERSON and may_be_a_name(key)
    )
    return likely and not role and (may_be_a_name(key) or not forms.ends_as_a_role(key))


def _is_sure_owner(name: str, terms: Terms) -> bool:
    """Accepts 林黛玉. Rejects 祝哈利: a surname that is also a word must be used with it often."""
    family, given, count = name[:-2], name[-2:], terms.counts[name]
    if family in FAMILIAR or (
        len(family) > 1
        and terms.is_full_name(given)
        and given in terms.people
        and count < terms.counts[given]
    ):
        return False
    a_name = (
        terms.chance.get(name, tag(name).startswith("nr") and given in terms.people) > LIKELY_PERSON
    )
    if family in forms.FAMILY_NAMES and family not in _ALSO_WORDS:
        return a_name and count >= LEAST_SHARE * terms.counts[given]
    least = RIVAL_SHARE / 2 if tag(name) else 2 * RIVAL_SHARE
    return a_name and count >= least * terms.counts[given] and not terms.is_full_name(given)


def parts_of_foreign_names(terms: Terms) -> Iterator[Claim]:
    """哈利 for 哈利·波特 and 半泽 for 半泽直树, but no name that a family shares."""
    owners: defaultdict[str, list[str]] = defaultdict(list)
    for key in terms.counts:
        if len(key) < 3 or key.isascii():
            continue
        if "·" in key:
            for part in terms.people.intersection(key.split("·")):
                owners[part].append(key)
        elif key in terms.chance and (family := _japanese_family(key, terms)):
            owners[family].append(key)
    for part, names in owners.items():
        if len(names) > 1 or (
            terms.chance.get(names[0], 0) > LIKELY_PERSON and _stands_for(part, names[0], terms)
        ):
            yield from ((part, name) for name in names)


def _japanese_family(key: str, terms: Terms) -> str:
    """The 半泽 of 半泽直树. There is none in 林冲娘子, nor in 猫蛋狗蛋, who are two."""
    for family, given in ((key[:n], key[n:]) for n in (3, 2) if n < len(key) <= n + 3):
        if (
            family in terms.people
            and given not in terms.people
            and may_be_japanese(family, given, tag)
        ):
            return family
    return ""


def _stands_for(part: str, name: str, terms: Terms) -> bool:
    """Rejects a 韦斯莱 whose wife is 韦斯莱太太, and a 奥雷连诺 who lived before this one."""
    text, before = terms.text, name.index(part)
    uses = [match.start() for match in re.finditer(re.escape(part), text)]
    kin = sum(bool(_FAMILY.match(text, at + len(part))) for at in uses)
    whole = [n for n, at in enumerate(uses) if text.startswith(name, at - before)] or [0]
    earlier = whole[len(whole) // 10]  # the first few may be in a preface
    return kin <= FAMILY_SHARE * len(uses) and earlier <= EARLY_SHARE * len(uses)


def titled_names(terms: Terms) -> Iterator[Claim]:
    """凤姐儿 for 凤姐, and 灵吉 for 灵吉菩萨. A surname with a title may be anyone's."""
    for key in terms.people:
        if key[-1] == "儿" and key[:-1] in terms.people:
            rarer, commoner = sorted((key, key[:-1]), key=terms.counts.__getitem__)
            yield rarer, commoner
        stem = key[:-2]
        titled = key[-2:] in _SAME_PERSON and stem not in forms.FAMILY_NAMES
        if titled and stem in terms.people and _stands_for(stem, key, terms):
            yield (key, stem) if terms.is_full_name(stem) else (stem, key)
