"""Find the sentence that best introduces a name."""

import re
from collections.abc import Iterable

from tfidf.terms.cutting import Cut
from tfidf.text.blanks import squeeze
from tfidf.text.passages import Span

REACH = 40  # characters on either side
USES_TRIED = 6

_BREAK = "。．！？!?\n"
_NAMING = re.compile("(?:[名叫唤称号曰字做作为]|乃是?|便是|正是|就是|人称|绰号)[“‘「]?$")
_DESCRIBED = re.compile("[，”’」]?(?:[表草]?字|乃|本是|原是|是[一个位]|也$|便是)")
_TO_THE_BREAK = re.compile(f"[^{_BREAK}]*[{_BREAK}]?[”」]?")


def introduction(cut: Cut, uses: Iterable[Span]) -> str:
    """The first of its early uses that names or describes it; or else the first in a sentence."""
    start, end = max(uses, key=lambda use: _merit(cut.text, *use))
    before = cut.printed[max(start - REACH, 0) : start]
    at = max(map(before.rfind, _BREAK)) + 1
    left = before[at:].lstrip("”」 \u3000") if at or start < REACH else f"…{before}"
    right = _TO_THE_BREAK.match(cut.printed[end : end + REACH])
    rest = right[0] if right else ""
    more = "…" if len(rest) == REACH and rest[-1] not in _BREAK else ""
    return f"{left}{cut.printed[start:end]}{rest.rstrip()}{more}"


def _merit(text: str, start: int, end: int) -> int:
    """Highest for 名叫林风 and 林风，字…; lowest for a title, which has no punctuation."""
    named = _NAMING.search(text, max(start - 3, 0), start) or _DESCRIBED.match(text, end, end + 4)
    line = text[end : end + REACH].partition("\n")[0]
    if not line or squeeze(line).isalpha():
        return 0
    return 2 if named else 1
