"""Pairs that are often one person, but too often not for us to join them."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from tfidf.names.joins import LEAST_USES, RIVALS
from tfidf.names.surnames import surname
from tfidf.names.usage import Usage
from tfidf.terms.lexicon import tag
from tfidf.terms.occurrences import Uses

KNOWN = 12  # uses: fewer say nothing of the company that a name keeps
USUALLY = 0.5  # of an epithet's uses come just before the name
CLOSE, NEARLY_ALWAYS = 300, 0.8  # characters, and the share of uses with a namesake within them
SELDOM = 0.03  # of those uses may be in one sentence with the namesake


def hints(people: list[Usage], uses: Uses) -> list[tuple[str, str]]:
    """Forms, each with the name that it may stand for. `people` are the most used first."""
    known = [person for person in people if person.count >= KNOWN]
    return [*_epithets(known, uses), *_namesakes(known)]


def _epithets(people: list[Usage], uses: Uses) -> Iterator[tuple[str, str]]:
    """Each long noun that usually stands just before one person's name, as in 黑旋风李逵."""
    counts = np.bincount(uses.terms)
    for person in people:
        before = uses.ends.searchsorted(person.starts, "right") - 1
        for term, n in Counter(
            uses.terms[before[uses.ends[before] == person.starts]].tolist()
        ).items():
            key = uses.keys[term]
            if n >= max(LEAST_USES, USUALLY * counts[term]) and key[2:] and tag(key)[:1] in "n":
                yield key, person.name


def _namesakes(people: list[Usage]) -> Iterator[tuple[str, str]]:
    """Each name that keeps close to a commoner one of its surname, yet never meets it: 蓝湛."""
    families = defaultdict(list)
    for person in people:
        if family := surname(person.name):
            families[family].append(person)
    for members in families.values():
        for commoner, rarer in combinations(members[:RIVALS], 2):
            if rarer.near(commoner, CLOSE) >= NEARLY_ALWAYS and rarer.together(commoner) <= SELDOM:
                yield rarer.name, commoner.name
