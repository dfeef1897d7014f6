"""One HTML page that shows a book. Its template, style and script are the files beside this."""

from collections import defaultdict
from itertools import accumulate, chain, groupby, pairwise
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from tfidf import __version__
from tfidf.analysis.rows import Arc, Edge, Name
from tfidf.book import Book
from tfidf.chapters.selection import Selection
from tfidf.messages import _
from tfidf.output import pictures
from tfidf.output.formats import KIND, KINDS, printable
from tfidf.settings import NAME_KINDS, Scoring
from tfidf.text import numerals
from tfidf.text.script import fold_characters

# What the report's panel tells about each name and keyword.
#
# A chapter is known by its position among those on the page.

COMPANIONS = 8


class Term(NamedTuple):
    word: str
    kind: str  # that of a name
    aliases: list[str]
    total: int
    timeline: str
    companions: list[int]  # terms, by number
    home: int  # the chapter that it is quoted from, unless it was opened from another
    introduction: str  # of a name, from that chapter
    quotations: dict[int, str]  # by chapter


def describe(
    book: Book,
    labels: list[str],
    uses: dict[str, dict[int, int]],
    names: list[Name],
    edges: list[Edge],
    keywords: list[list[str]],
) -> list[Term]:
    """A term for each word in `uses`. Each chapter's `keywords` are quoted from that chapter."""
    named, companions = {row["name"]: row for row in names}, _companions(edges, list(uses))
    positions = {label: at for at, label in enumerate(labels)}
    terms, quoted = {}, [{*words} for words in keywords]
    for word, counts in uses.items():
        kind, aliases, home, introduction = "", [], peak(counts), ""
        if name := named.get(word):
            kind, aliases, home = name["kind"], name["aliases"], min(counts)
            if (introduced := positions.get(name["context_chapter"])) is not None:
                home, introduction = introduced, name["context"]
        if introduction:
            quoted[home].discard(word)
        else:
            quoted[home].add(word)
        counted = sum(counts.values()), pictures.timeline(counts)
        terms[word] = Term(word, kind, aliases, *counted, companions[word], home, introduction, {})
    for at, words in enumerate(quoted):
        for word, quotation in book.quotations(*words, chapter=labels[at]).items():
            terms[word].quotations[at] = quotation
    return list(terms.values())


def peak(counts: dict[int, int]) -> int:
    """The chapter with the highest count."""
    return max(counts, key=counts.__getitem__)


def _companions(edges: list[Edge], words: list[str]) -> dict[str, list[int]]:
    """For each person, the other ends of their first edges, by position in `words`."""
    number, found = {word: n for n, word in enumerate(words)}, defaultdict[str, list[int]](list)
    for edge in edges:
        for one, other in (edge["source"], edge["target"]), (edge["target"], edge["source"]):
            if len(found[one]) < COMPANIONS:
                found[one].append(number[other])
    return found


# Ask a book for all that the report shows, and fill in the template.

KEYWORDS, MAIN_NAMES = 8, 4  # for each chapter
ARC_KEYWORDS = 5
CAST = {"person": 40, "place": 20, "thing": 20}
NETWORK = 24  # people
SPINES = 42  # arcs in the strip at the top: as many as fit 1,024 pixels, or an A4 page


class Episode(NamedTuple):
    arc: Arc
    positions: range  # of its chapters, among those on the page
    keywords: dict[str, int]  # each with the one of these chapters that uses it most


def page(book: Book, selection: Selection, scoring: Scoring, caption: str) -> str:
    arcs, names = book.arcs(selection, scoring=scoring), book.names(chapter=selection, top=0)
    edges, chapters = book.network(selection, top=0), book.chapters(selection or "all")
    picture = pictures.keywords(book, selection, pictures.WORDS, scoring)
    labels = [row["chapter"] for row in chapters]
    keywords: dict[str, list[str]] = {label: [] for label in labels}
    for row in book.keywords(selection, top=KEYWORDS, scoring=scoring):
        keywords[row["chapter"]].append(row["term"])
    uses = book.uses(
        *(row["name"] for row in names),
        *(placed.word.text for placed in picture.words),
        *chain(*keywords.values(), *(arc["keywords"][:ARC_KEYWORDS] for arc in arcs)),
        chapter=selection,
    )
    episodes, quoted = _episodes(arcs, uses), [[*words] for words in keywords.values()]
    for word, at in chain(*(episode.keywords.items() for episode in episodes)):
        quoted[at].append(word)
    terms = describe(book, labels, uses, names, edges, quoted)
    kinds = {kind: [row["name"] for row in names if row["kind"] == kind] for kind in NAME_KINDS}
    leads = {*kinds["person"][:NETWORK]}
    edges = [edge for edge in edges if edge["source"] in leads and edge["target"] in leads]
    return _render(
        terms,
        title=book.title,
        scope=_scope(book, labels),
        chapters=chapters,
        labels=labels,
        keywords=keywords,
        people=[book.main_names(label, kind="person", top=MAIN_NAMES) for label in labels],
        places=[book.main_names(label, kind="place", top=MAIN_NAMES) for label in labels],
        episodes=episodes,
        spines=_spines(episodes),
        cloud=picture,
        kinds=kinds,
        uses=uses,
        edges=edges,
        network=pictures.circle(names, edges),
        caption=caption,
    )


def _episodes(arcs: list[Arc], uses: dict[str, dict[int, int]]) -> list[Episode]:
    episodes = []
    for arc, end in zip(arcs, accumulate(arc["chapters"] for arc in arcs), strict=True):
        own, words = range(end - arc["chapters"], end), arc["keywords"][:ARC_KEYWORDS]
        peaks = {word: peak({at: uses[word].get(at, 0) for at in own}) for word in words}
        episodes.append(Episode(arc, own, peaks))
    return episodes


def _spines(episodes: list[Episode]) -> list[Episode]:
    """All of them; or, if they are too many, the longest of each few."""
    bounds = sorted({n * len(episodes) // SPINES for n in range(SPINES + 1)})
    return [max(episodes[a:b], key=lambda e: len(e.positions)) for a, b in pairwise(bounds)]


def _scope(book: Book, labels: list[str]) -> str:
    """The chapters on the page, as in "1–3, 59"; or nothing for a whole book."""
    if len(labels) == book.size and book.settings.until is None:
        return ""
    every = (row["chapter"] for row in book.chapters("all"))
    runs = ([*run] for shown, run in groupby(every, {*labels}.__contains__) if shown)
    return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else run[0] for run in runs)


def _spelling() -> dict[str, object]:
    """What the page's search needs to read either script, and a chapter's number."""
    han = "".join(map(chr, range(0x3400, 0xA000)))
    pairs = zip(han, fold_characters(han), strict=True)
    return {
        "folds": "".join(one + other for one, other in pairs if one != other),
        "digits": {char: numerals.parse_numeral(char) or 0 for char in numerals.NUMERAL_CHARS},
        "chapterUnit": numerals.CHAPTER_UNIT,
        "volumeUnit": numerals.VOLUME_UNIT,
    }


def _render(terms: list[Term], **values: object) -> str:
    number = {term.word: n for n, term in enumerate(terms)}

    ends = [f"{t.kind and f' class={t.kind}'}>{escape(printable(t.word))}</a>" for t in terms]

    def link(*words: str, at: int | None = None) -> Markup:
        """Links to the terms' panels, as opened from a chapter. A long book has 60,000 of them."""
        chapter = "" if at is None else f"c{at}"
        return Markup(" ".join([f"<a href=#w{number[w]}{chapter}{ends[number[w]]}" for w in words]))

    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment.get_template("page.html").render(
        values,
        _=_,
        link=link,
        terms=terms,
        number=number,
        spelling=_spelling(),
        figures=pictures,
        text_element=pictures.text_element,
        cast_sizes=CAST,
        kind_words=KIND,
        kind_titles=KINDS,
        version=__version__,
    )
