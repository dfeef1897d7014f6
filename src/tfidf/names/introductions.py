"""Find the sentence that best introduces a name."""

import re
from collections.abc import Iterable

from tfidf.text.blanks import squeeze
from tfidf.text.passages import Span

REACH = 40  # characters on either side
USES_TRIED = 6

_BREAK = "。．！？!?\n"
_NAMING = re.compile("(?:[名叫唤称号曰字做作为]|乃是?|便是|正是|就是|人称|绰号)[“‘「]?$")
_DESCRIBED = re.compile("[，”’」]?(?:[表草]?字|乃|本是|原是|是[一个位]|也$|便是)")
_TO_THE_BREAK = re.compile(f"[^{_BREAK}]*[{_BREAK}]?[”」]?")


def introduction(printed: str, text: str, uses: Iterable[Span]) -> tuple[int, str]:
    """Which of some uses best tells who or what a name is, and its sentence as printed."""
    best, (start, end) = max(enumerate(uses), key=lambda use: _merit(text, *use[1]))
    before = printed[max(start - REACH, 0) : start]
    at = max(map(before.rfind, _BREAK)) + 1
    left = before[at:].lstrip("”」 \u3000") if at or start < REACH else f"…{before}"
    right = _TO_THE_BREAK.match(printed[end : end + REACH])
    rest = right[0] if right else ""
    more = "…" if len(rest) == REACH and rest[-1] not in _BREAK else ""
    return best, f"{left}{printed[start:end]}{rest.rstrip()}{more}"


def _merit(text: str, start: int, end: int) -> int:
    """Highest for 名叫林风 and 林风，字…; lowest for a title, which has no punctuation."""
    named = _NAMING.search(text, max(start - 3, 0), start) or _DESCRIBED.match(text, end, end + 4)
    line = text[end : end + REACH].partition("\n")[0]
    if not line or squeeze(line).isalpha():
        return 0
    return 2 if named else 1
