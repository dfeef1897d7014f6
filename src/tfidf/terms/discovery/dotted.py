"""Find foreign names with a middle dot, such as 莉娅·沃恩, which neither jieba keeps whole."""

import re
from collections import Counter, defaultdict

from tfidf.terms.characters import PARTICLES, SPEECH, TRANSLITERATION, WEAK_ENDS, WEAK_STARTS
from tfidf.terms.discovery.rules import MOSTLY

REACH = 16  # characters on either side of the dot

_DOT = re.compile(r"·(?<=\w·)(?=\w)")
_GRAMMAR = PARTICLES | SPEECH | WEAK_STARTS | WEAK_ENDS


def dotted_names(text: str) -> dict[str, int]:
    """Each name, and how often it is used. Uses belong together if they agree next to the dot."""
    dots = defaultdict(list)
    for match in _DOT.finditer(text):
        dots[text[match.start() - 1 : match.end() + 1]].append(match.start())
    names = {}
    for places in dots.values():
        given = _shared_start([text[max(at - REACH, 0) : at][::-1] for at in places])[::-1]
        family = _shared_start([text[at + 1 : at + 1 + REACH] for at in places])
        if given and family:
            names[f"{given}·{family}"] = len(places)
    return names


def _shared_start(uses: list[str]) -> str:
    """As far as the uses agree on characters that spell sounds, or, given three, on any at all."""
    name = ""
    while True:
        char, agreeing = Counter(use[len(name) : len(name) + 1] for use in uses).most_common(1)[0]
        spelling = char in TRANSLITERATION or char == "·" or (char.isascii() and char.isalpha())
        regular = agreeing >= 3 and char.isalpha() and char not in _GRAMMAR
        if agreeing < MOSTLY * len(uses) or not (spelling or regular):
            return name.strip("·")
        name += char
