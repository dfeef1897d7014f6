"""A book's names as they are cached."""

from dataclasses import dataclass
from typing import NamedTuple

from tfidf.arrays import Int32s
from tfidf.settings import NameKind


class Name(NamedTuple):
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

    names: list[Name]
    people: Int32s
    paragraphs: Int32s
    documents: Int32s
