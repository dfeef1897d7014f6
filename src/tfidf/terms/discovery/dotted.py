"""Find foreign names with a dot, such as 莉娅·沃恩, which neither jieba keeps whole."""

import re
from collections import defaultdict
from collections.abc import Iterator

from tfidf.terms.characters import (
    HONORIFICS,
    PARTICLES,
    SPEECH,
    TRANSLITERATION,
    WEAK_ENDS,
    WEAK_STARTS,
)
from tfidf.terms.discovery.gram import MOSTLY, RARELY, SOMETIMES
from tfidf.text.script import HAN

REACH = 16  # characters on either side of the dot
REGULAR = 3  # uses that must agree on a character that spells no sound

_SOUND = f"[{''.join(TRANSLITERATION)}]"
# A full stop stands for the dot only between characters that spell sounds.
_DOT = re.compile(rf"[·.．](?:(?<=\w·)(?=\w)|(?<={_SOUND}.)(?={_SOUND}))")
_STOP = re.compile(f"[.．]{HAN}")
_GRAMMAR = PARTICLES | SPEECH | WEAK_STARTS | WEAK_ENDS


def dotted_names(text: str) -> dict[str, int]:
    """Each name, and how often it is used. Uses belong together if they agree next to the dot."""
    found = [match.start() for match in _DOT.finditer(text)]
    stops = {at for at in found if text[at] != "·"}
    if stops and len(stops) >= RARELY * len(_STOP.findall(text)):  # or they end its sentences
        stops.clear()
    dots = defaultdict(list)
    for at in (at for at in found if at not in stops):
        dots[text[at - 1 : at + 2]].append(at)
    names = {}
    for places in dots.values():
        dot = text[places[0]]
        after = {at: text[at + 1 : at + 1 + REACH] for at in places}
        for family, uses in _shared_starts(after, dot):
            before = {at: text[max(at - REACH, 0) : at][::-1] for at in uses}
            for given, agreeing in _shared_starts(before, dot):
                name = f"{given[::-1]}·{family}".replace(dot, "·")
                if dot == "·" or (
                    len(agreeing) > 1
                    and len(name) > 4
                    and TRANSLITERATION.issuperset(name.replace("·", ""))
                ):
                    names[name] = len(agreeing)
    return names


def _shared_starts(
    uses: dict[int, str], dot: str, name: str = ""
) -> Iterator[tuple[str, list[int]]]:
    """How far the uses agree, and which do. Relatives part ways: 阿卡蒂奥 and 阿·布恩蒂亚."""
    by_next: defaultdict[str, dict[int, str]] = defaultdict(dict)
    for at, use in uses.items():
        by_next[use[len(name) : len(name) + 1]][at] = use
    ended = dict(uses)
    for char, same in by_next.items():
        spelling = char in TRANSLITERATION or char == dot or (char.isascii() and char.isalpha())
        title = next(iter(same.values()))[len(name) : len(name) + 2] in HONORIFICS
        regular = len(same) >= REGULAR and char.isalpha() and char not in _GRAMMAR and not title
        most = len(same) >= MOSTLY * len(uses)
        a_branch = spelling and len(same) >= max(REGULAR, SOMETIMES / 2 * len(uses))
        if a_branch or (most and (spelling or regular)):
            yield from _shared_starts(same, dot, name + char)
            ended = {} if most else {at: use for at, use in ended.items() if at not in same}
    if name.strip(dot) and len(ended) >= min(REGULAR, len(uses)):
        yield name.strip(dot), list(ended)
