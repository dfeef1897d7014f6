"""The rows that answers come in. Their keys are the columns of the machine formats."""

from typing import Literal, NotRequired, TypedDict

from tfidf.chapters.section import SectionKind
from tfidf.settings import NameKind

TermKind = NameKind | Literal["word"]  # a word is any string that is not listed as a name


class Keyword(TypedDict):
    chapter: str
    rank: int
    term: str
    score: float
    count: int
    df: int
    context: NotRequired[str]
    kind: TermKind


class Chapter(TypedDict):
    chapter: str
    kind: SectionKind
    number: int | None
    title: str
    characters: int
    line: int
    text: NotRequired[str]
    removed: NotRequired[str]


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
    match: Literal["whole", "parts"]  # of the query


class Pair(TypedDict):
    chapter: str
    other: str
    similarity: float
    shared: list[str]


class Contrast(TypedDict):
    term: str
    g2: float
    count: int
    count_against: int
    df: int
    df_against: int


class Name(TypedDict):
    name: str
    kind: TermKind
    count: int
    df: int
    first: str
    aliases: list[str]
    context: str
    context_chapter: str
    confidence: float  # from 0 to 1, that it is a name of that kind; 0 for a word


class Edge(TypedDict):
    source: str
    target: str
    weight: int
    type: Literal["undirected"]  # for Gephi


class Arc(TypedDict):
    arc: int
    first: str
    last: str
    chapters: int
    keywords: list[str]
    names: list[str]


class Indexed(TypedDict):
    book: str
    documents: int
    terms: int


ROW_TYPES = (
    Keyword,
    Chapter,
    Cell,
    Occurrence,
    Frequency,
    Hit,
    Pair,
    Contrast,
    Name,
    Edge,
    Arc,
    Indexed,
)
