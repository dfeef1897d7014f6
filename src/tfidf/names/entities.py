"""A book's names as they are cached."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from tfidf.arrays import Int32Array
from tfidf.settings import NameKind
from tfidf.text.paragraphs import Span
from tfidf.text.script import remove_whitespace

# A book's names as they are cached.


class Entity(NamedTuple):
    term: int
    first: int  # the document in which it first appears
    kind: NameKind
    confidence: float  # the probability that it is a name of that kind
    aliases: tuple[str, ...]  # its other forms as the book prints them, most used first
    near_misses: tuple[str, ...]  # forms that may be its too, but are not counted as it
    address_stem: str  # the 方 of 方先生, who may be anyone of that surname; otherwise empty
    introduction: str
    introduced: int  # the document that the introduction is from


@dataclass(frozen=True)
class Cast:
    """Mention i is of names[people[i]], in paragraphs[i] of documents[i]. None comes twice."""

    names: list[Entity]
    people: Int32Array
    paragraphs: Int32Array
    documents: Int32Array


# Find the sentence that best introduces a name.

REACH = 40  # characters on either side
USES_TRIED = 6
BARE = 5  # characters: a sentence that ends so soon on both sides is a shout, or a "he said"

_BREAK = "。．！？!?\n"
_STOP = re.compile(f"[{_BREAK}：]")
_NAMING = re.compile("(?:[名叫唤称号曰字做作为]|乃是?|便是|正是|就是|这是|我是|人称)[“‘「]?$")
_DESCRIBED = re.compile("[，”’」]?(?:[表草]?字|乃|本是|原是|是[一个位]|也$|便是)")
_TO_THE_BREAK = re.compile(f"[^{_BREAK}]*[{_BREAK}]?[”」]?")


def introduction(printed: str, text: str, uses: Iterable[Span]) -> tuple[int, str]:
    """Which of some uses best tells who or what a name is, and its sentence as printed."""
    best, use = max(enumerate(uses), key=lambda numbered: _merit(text, *numbered[1]))
    return best, _sentence(printed, *use)


def _merit(text: str, start: int, end: int) -> tuple[bool, bool, bool]:
    """In this order: it is no title, it is like 名叫林风 or 林风，字…, and it is no bare shout."""
    line = text[end : end + REACH].partition("\n")[0]
    named = _NAMING.search(text, max(start - 3, 0), start) or _DESCRIBED.match(text, end, end + 4)
    opens = start < BARE or _STOP.search(text, start - BARE, start)
    bare = opens and _STOP.search(text, end, end + BARE)
    return bool(line) and not remove_whitespace(line).isalpha(), bool(named), not bare


def _sentence(text: str, start: int, end: int) -> str:
    before = text[max(start - REACH, 0) : start]
    at = max(map(before.rfind, _BREAK)) + 1
    left = before[at:].lstrip("”」 \u3000") if at or start < REACH else f"…{before}"
    right = _TO_THE_BREAK.match(text[end : end + REACH])
    rest = right[0] if right else ""
    more = "…" if len(rest) == REACH and rest[-1] not in _BREAK else ""
    return f"{left}{text[start:end]}{rest.rstrip()}{more}"
