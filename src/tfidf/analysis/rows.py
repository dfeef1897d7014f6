"""Define the rows that `Book` and the commands return.

The keys of a row are its columns in TSV, CSV and JSON; docs/reference.md explains them. A chapter
is given by its label, and `df` is the number of chapters that contain a term.
"""

from typing import Literal, NotRequired, TypedDict

from tfidf.chapters.section import SectionKind
from tfidf.settings import NameKind

TermKind = NameKind | Literal["word"]  # a word is any string that is not listed as a name


class Keyword(TypedDict):
    """One keyword of a chapter, or of several merged chapters, from `keywords`."""

    chapter: str
    rank: int
    term: str
    score: float
    count: int
    df: int
    context: NotRequired[str]
    kind: TermKind


class Chapter(TypedDict):
    """One section of the book, whether a chapter, an extra or matter, from `chapters`."""

    chapter: str
    kind: SectionKind
    number: int | None
    title: str
    characters: int
    line: int
    text: NotRequired[str]
    removed: NotRequired[str]


class Cell(TypedDict):
    """One term in one chapter, with its score and the factors of that score, from `matrix`."""

    chapter: str
    term: str
    count: int
    tf: float
    df: int
    idf: float
    score: float


class Occurrence(TypedDict):
    """One occurrence of a term, with the text on either side, from `find`."""

    chapter: str
    line: int
    left: str
    match: str
    right: str


class Frequency(TypedDict):
    """The count of one term in one chapter, from `trend`."""

    chapter: str
    term: str
    count: int


class Hit(TypedDict):
    """One chapter that matches a query, from `search`."""

    rank: int
    chapter: str
    title: str
    score: float
    snippet: str
    match: Literal["whole", "parts"]  # how much of the query the chapter has


class Pair(TypedDict):
    """Two chapters, their cosine and the terms that add most to it, from `similar`."""

    chapter: str
    other: str
    similarity: float
    shared: list[str]


class Contrast(TypedDict):
    """One term's counts in two groups of chapters, with its signed G², from `compare`."""

    term: str
    g2: float
    count: int
    count_against: int
    df: int
    df_against: int
    rate: float  # uses in every 10,000 counted terms of its side
    rate_against: float


class Name(TypedDict):
    """One person, place or thing, or another string that was asked about, from `names`."""

    name: str
    kind: TermKind
    count: int
    df: int
    first: str
    aliases: list[str]
    context: str
    context_chapter: str
    confidence: float  # the probability that it is a name of that kind; 0 for a word


class GlossaryEntry(TypedDict):
    """One printed form of a name, with its spelling in English and a note, from `glossary`."""

    src: str
    dst: str  # empty, unless the form is a Chinese person's name
    info: str


class Edge(TypedDict):
    """Two people and the number of paragraphs that mention both, from `network`."""

    source: str
    target: str
    weight: int
    type: Literal["undirected"]  # Gephi reads the kind of edge from this column


class Arc(TypedDict):
    """One episode: a run of chapters with its keywords and main people, from `arcs`."""

    arc: int
    first: str
    last: str
    chapters: int
    keywords: list[str]
    names: list[str]


class Indexed(TypedDict):
    """One rebuilt book, with its numbers of documents and distinct terms, from `build-idf`."""

    book: str
    documents: int
    terms: int


# Add a new row type here too. These are used to recognize a file of earlier output, which may be
# overwritten. A glossary is not here, because its first row does not show that it is unedited.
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
