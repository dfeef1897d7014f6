"""Weigh the evidence: which terms are people, places and things."""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tfidf.names import forms
from tfidf.names.evidence import Evidence, Floats
from tfidf.settings import NameKind
from tfidf.terms.characters import WEAK_ENDS
from tfidf.terms.tags import frequency, may_be_a_name, tag
from tfidf.terms.tally import Uses

# For a person and for a place, the weight of each piece of evidence. benchmarks/names.py fits them.
WEIGHTS = json.loads((Path(__file__).with_name("data") / "weights.json").read_text("utf-8"))

NAMED_PLACE = 0.3  # chance is enough for 火焰山: the lists that were fitted lack most such places
HERO_SHARE = 0.5  # of the most used person's uses
POSSIBLE, MANY_USES = 0.08, 20  # the least chance and count for a common word to be a name
COMMON = 1000  # uses in the dictionary's texts
OWN_SHARE = 0.35  # of its uses in all the dictionary's texts: a book with this many owns the word
# Roots of shares, as all evidence from neighbours is.
HERO_SPEAKS, HERO_COUNTED, SPEAKS, UNCOUNTED = 0.45, 0.3, 0.28, 0.2
SILENT, QUOTED, HANDLED = 0.12, 0.45, 0.35
_GRAMMAR_ENDS = WEAK_ENDS | {"人", "是"}
_NO_NAME_TAGS = "", "c", "d", "i", "l", "ns"  # unknown, conjunction, adverb, idioms, place


def chances(evidence: Evidence) -> tuple[Floats, Floats]:
    """That each term is a person, and that it is a place: a logistic model of three classes."""
    person, place = (
        np.exp(sum((weights[name] * c for name, c in evidence.columns.items()), weights["bias"]))
        for weights in (WEIGHTS["person"], WEIGHTS["place"])
    )
    return person / (1 + person + place), place / (1 + person + place)


def kinds(evidence: Evidence, uses: Uses) -> dict[int, NameKind]:
    """By term, for those that are names."""
    person, place = chances(evidence)
    columns = evidence.columns
    is_place = place > np.where(columns["is a word and a place ending"], NAMED_PLACE, 0.5)
    is_person = ((person > 0.5) | _are_words_used_as_names(evidence, person, uses)) & ~is_place
    top = evidence.counts[is_person].max(initial=0)
    # A hero may be known by a role alone, as 行者 is. He is used far more than any mere role.
    hero = (
        (evidence.counts > HERO_SHARE * top)
        & (columns["speaks"] > HERO_SPEAKS)
        & (columns["is counted"] < HERO_COUNTED)
    )
    marked = (columns["ends as a thing"] > 0) | (columns["is quoted"] > QUOTED)
    found: dict[int, NameKind] = {}
    for at in np.flatnonzero(is_person | is_place | hero | marked).tolist():
        key = uses.keys[term := evidence.terms[at]]
        if _is_ordinary(key, uses.spellings[term]):
            continue
        troops = key[-1] in "兵军" and columns["speaks"][at] < SILENT  # 蜀兵, but not 李军
        if (hero[at] and top) or (is_person[at] and not (troops or forms.is_role(key))):
            found[term] = "person"
        elif is_place[at] and key[-1] not in forms.SECT_ENDINGS and not forms.is_any_place(key):
            found[term] = "place"
        elif marked[at] and _is_a_thing(key, evidence, at):
            found[term] = "thing"
    return found


def _are_words_used_as_names(evidence: Evidence, chance: Floats, uses: Uses) -> NDArray[np.bool_]:
    """Accepts 如来 and 琥珀, which speak and are never counted; rejects 那长老道 and 且莫说."""
    columns, tags = evidence.columns, [tag(uses.keys[term]) for term in evidence.terms]
    return (
        np.isin(tags, _NO_NAME_TAGS, invert=True)
        & (columns["is rare elsewhere"] > 0.5)
        & (columns["speaks"] > SPEAKS)
        & (columns["is counted"] < UNCOUNTED)
        & (evidence.counts >= MANY_USES)
        & (chance > POSSIBLE)
    )


def _is_ordinary(key: str, spelling: str) -> bool:
    """Accepts 尤其是 and 许多人, which only extend a common word, and Latin with no capital."""
    common = tag(key).startswith("nr") and frequency(key) > COMMON
    with_grammar = key[2:] in _GRAMMAR_ENDS and frequency(key[:2]) > COMMON
    phrase = (common or with_grammar) and not may_be_a_name(key[:2])
    return phrase or (key.isascii() and spelling.islower())


def _is_a_thing(key: str, evidence: Evidence, at: int) -> bool:
    """Accepts 芭蕉扇 and 丐帮; rejects the action 掣出棒, and 望远镜, which any book may have."""
    if tag(key)[:1] not in ("", "n") or evidence.counts[at] < OWN_SHARE * frequency(key):
        return False
    if evidence.columns["is quoted"][at] > QUOTED:
        return may_be_a_name(key)
    stem, end = key[:-2], key[-2:]
    if stem and frequency(end) > COMMON / 20 and not (len(stem) > 1 and may_be_a_name(stem)):
        return False  # it only describes a common thing: 老祖宗, 黑色短剑
    if key[-1] in forms.SECT_ENDINGS:
        return bool(stem) or tag(key).startswith(("nr", "nz", "nt"))
    plain = key[0] not in "一两几" and not forms.holds_grammar(key)
    return bool(stem) and plain and evidence.columns["is handled"][at] > HANDLED
