"""Strings that are plainly people, whatever their characters. They need less evidence."""

from collections.abc import Callable

from tfidf.terms.characters import JAPANESE, PARTICLES, SURNAMES, TITLES, WEAK_ENDS, WEAK_STARTS
from tfidf.terms.discovery.discovered import Discovered
from tfidf.terms.discovery.gram import MOSTLY, OFTEN, RARELY, SPEAKER, TALKATIVE, THIRD, Gram
from tfidf.terms.discovery.shapes import ORDINALS, is_foreign
from tfidf.terms.filtering import is_count

ACTOR_USES, ACTOR_OPENS, ACTOR_PMI = 5, 0.3, 3  # the least for `acts_as_a_person`

_GRAMMAR = (PARTICLES | WEAK_ENDS) - {"一"}
_POLITE = "君", "桑", "酱", "氏"  # after a family name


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


def has_no_common_word(text: str, words: Discovered) -> bool:
    """Accepts 桐谷悠真 and 方太太; rejects 压低声音, which opens clauses too."""
    pairs = (text[at : at + 2] for at in range(len(text) - 1))
    titled = text[0] in SURNAMES and text[1:] in TITLES
    return len(text) == 2 or titled or all(is_count(pair) or words.is_name(pair) for pair in pairs)


def is_a_fuller_name(gram: Gram, words: Discovered) -> bool:
    """Accepts 半泽直树, whose 直树 is used nowhere else, and 奥雷连诺第二; rejects 半泽苦笑."""
    text = gram.text
    if text.endswith(ORDINALS):
        return text[:-2] in words.found and is_foreign(text)
    return (
        gram.opens >= RARELY
        and not JAPANESE.isdisjoint(text[1:3])
        and any(
            gram.tails[at - 1] > MOSTLY
            and (text[at] not in WEAK_STARTS or (len(text) > at + 1 and gram.heads[at] > MOSTLY))
            and words.is_own_name(text[:at])
            and may_be_japanese(text[:at], text[at:], words.in_dictionary)
            for at in (2, 3)
            if at < len(text) <= at + 3
        )
    )


def may_be_japanese(family: str, given: str, in_dictionary: Callable[[str], object]) -> bool:
    """Accepts 黑崎 and 骏一; rejects 黑崎 and 部长, and 宋江 and 等五, whose surname is Chinese."""
    chinese = family[0] in SURNAMES and (len(family) == 3 or len(given) == 1)
    if family[-1] not in JAPANESE or chinese or given in _POLITE or not _GRAMMAR.isdisjoint(given):
        return False
    return not any(
        pair in TITLES or (len(pair) == 2 and in_dictionary(pair))
        for pair in (given[:2], given[-2:])
    )
