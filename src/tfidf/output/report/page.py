"""Ask a book for all that the report shows, and fill in the template."""

from collections import defaultdict
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from tfidf import __version__
from tfidf.analysis.rows import Arc, Chapter, Keyword, Name, Words
from tfidf.book import Book
from tfidf.chapters.selection import Selection
from tfidf.messages import _
from tfidf.output import cloud
from tfidf.output.formats import printable
from tfidf.output.report import figures
from tfidf.output.words import KIND, KINDS
from tfidf.settings import NAME_KINDS, Scoring

KEYWORDS, MAIN_NAMES = 8, 4  # for each chapter
CAST = {"person": 40, "place": 20, "thing": 20}
NETWORK = 24  # people
SPINES = 48  # arcs in the strip at the top; a book with more gets a coarser view there
BARS = 120  # in a timeline
_GENERATOR = b'<meta name="generator" content="tfidf '


class ChapterEntry(NamedTuple):
    """A chapter, with its place among the book's chapters and extras."""

    position: int
    chapter: Chapter
    keywords: list[Keyword]
    names: list[Name]


def is_a_report(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as stream:
        return _GENERATOR in stream.read(1024)
    return False


def page(book: Book, selection: Selection, scoring: Scoring, caption: str) -> str:
    arcs, names = book.arcs(selection, scoring=scoring), book.names(chapter=selection, top=0)
    entries = _entries(book, selection, scoring)
    words = cloud.keywords(book, selection, cloud.WORDS, scoring)
    cast = {
        kind: [row for row in names if row["kind"] == kind][: CAST[kind]] for kind in NAME_KINDS
    }
    edges = book.network(selection, top=NETWORK)
    spines = arcs if len(arcs) <= SPINES else book.arcs(selection, count=SPINES, scoring=scoring)
    shown = [
        *(
            row["name"]
            for rows in (*cast.values(), *(e.names for e in entries.values()))
            for row in rows
        ),
        *(word.text for word in words),
        *(term for arc in arcs for term in arc["keywords"].words + arc["names"].words),
        *(row["term"] for entry in entries.values() for row in entry.keywords),
    ]
    terms = _terms(book, list(dict.fromkeys(shown)), names, entries, selection)
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) in (str, Words) else value,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment.get_template("page.html").render(
        _=_,
        title=book.title,
        labels=[row["chapter"] for row in book.chapters("all")],
        entries=entries,
        episodes=_episodes(arcs, list(entries.values())),
        spines=spines,
        cloud=cloud.lay_out(words),
        text_element=cloud.text_element,
        cast=cast,
        totals={kind: sum(row["kind"] == kind for row in names) for kind in NAME_KINDS},
        edges=edges,
        network=figures.circle(cast["person"], edges),
        bars=figures.bars,
        terms=terms,
        number={term: n for n, term in enumerate(terms)},
        kind_words=KIND,
        kind_titles=KINDS,
        version=__version__,
        caption=caption,
    )


def _entries(book: Book, selection: Selection, scoring: Scoring) -> dict[str, ChapterEntry]:
    positions = {row["chapter"]: at for at, row in enumerate(book.chapters("all"))}
    keywords = defaultdict(list)
    for row in book.keywords(selection, top=KEYWORDS, scoring=scoring, context=True):
        keywords[row["chapter"]].append(row)
    entries = {}
    for chapter in book.chapters(selection or "all"):
        label = chapter["chapter"]
        names = [row for row in book.names(chapter=label, top=MAIN_NAMES) if row["kind"] != "thing"]
        entries[label] = ChapterEntry(positions[label], chapter, keywords[label], names)
    return entries


def _episodes(arcs: list[Arc], entries: list[ChapterEntry]) -> list[tuple[Arc, list[ChapterEntry]]]:
    rest = iter(entries)
    return [(arc, list(islice(rest, arc["chapters"]))) for arc in arcs]


class Term(NamedTuple):
    """What the page's script shows when a term is clicked."""

    kind: str
    aliases: str
    uses: int  # in the whole book
    timeline: str
    quotation: str
    quoted_from: int  # a chapter's position


def _terms(
    book: Book,
    shown: list[str],
    names: list[Name],
    entries: dict[str, ChapterEntry],
    selection: Selection,
) -> dict[str, Term]:
    """A name is quoted where it is introduced, and a keyword where it scores highest."""
    keywords = (row for entry in entries.values() for row in entry.keywords)
    best = {row["term"]: row for row in sorted(keywords, key=lambda row: row["score"])}
    named = {row["name"]: row for row in names}
    terms = {}
    for term, counts in book.timelines(*shown, parts=BARS).items():
        kind, aliases, quotation, position = "", "", "", -1
        if name := named.get(term):
            kind, aliases, quotation = name["kind"], name["aliases"], name["context"]
        elif keyword := best.get(term):
            quotation, position = keyword["context"], entries[keyword["chapter"]].position
        terms[term] = Term(kind, aliases, sum(counts), figures.levels(counts), quotation, position)
    quotations = book.quotations(
        *(term for term, facts in terms.items() if not facts.quotation), chapter=selection
    )
    return terms | {term: terms[term]._replace(quotation=text) for term, text in quotations.items()}
