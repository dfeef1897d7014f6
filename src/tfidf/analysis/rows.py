"""The rows that answers come in. Their keys are the columns of the machine formats."""

import json
from typing import NotRequired, TypedDict

from tfidf.reading.section import Kind


class Keyword(TypedDict):
    chapter: str
    rank: int
    term: str
    score: float
    count: int
    df: int
    context: NotRequired[str]


def pack(keywords: list[Keyword]) -> bytes:
    """One chapter's keywords, in a form that costs nothing to load until it is unpacked."""
    values = [(row["term"], row["score"], row["count"], row["df"]) for row in keywords]
    return json.dumps(values, ensure_ascii=False, separators=(",", ":")).encode()


def unpack(packed: bytes, chapter: str) -> list[Keyword]:
    return [
        Keyword(chapter=chapter, rank=rank, term=term, score=score, count=count, df=df)
        for rank, (term, score, count, df) in enumerate(json.loads(packed), 1)
    ]


class Chapter(TypedDict):
    chapter: str
    kind: Kind
    number: int | None
    title: str
    characters: int
    line: int
    text: NotRequired[str]


class Cell(TypedDict):
    chapter: str
    term: str
    count: int
    tf: float
    df: int
    idf: float
    score: float


class Occurrence(TypedDict):
    chapter: str
    line: int
    left: str
    match: str
    right: str


class Frequency(TypedDict):
    chapter: str
    term: str
    count: int


class Hit(TypedDict):
    rank: int
    chapter: str
    title: str
    score: float
    snippet: str


class Pair(TypedDict):
    chapter: str
    other: str
    similarity: float
    shared: str


class Contrast(TypedDict):
    term: str
    g2: float
    count: int
    count_against: int
    df: int
    df_against: int


class Indexed(TypedDict):
    book: str
    documents: int
    terms: int
