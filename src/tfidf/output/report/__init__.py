"""Write one HTML page that shows a book. Its template, style and script are the files beside this.

A chapter is known by its position among those on the page, from 0. Every name and keyword on the
page is a term, and is known by its number in the list of panels.
"""

from collections import defaultdict
from collections.abc import Callable
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from tfidf import __version__
from tfidf.analysis.rows import Arc, Edge, Name
from tfidf.book import Book
from tfidf.chapters.selection import Selection
from tfidf.messages import _
from tfidf.output.formats import NAME_LIST_TITLES, TERM_KIND_LABELS, printable
from tfidf.output.pictures import network, timelines
from tfidf.output.pictures.cloud import DEFAULT_CLOUD_WORDS, keyword_cloud, text_element
from tfidf.output.pictures.svg import describe_scope
from tfidf.output.pictures.timelines import ChapterCounts
from tfidf.settings import NAME_KINDS, Scoring
from tfidf.text import numerals
from tfidf.text.script import fold_characters

MAX_CHAPTER_ROW_KEYWORDS = 8
MAX_CHAPTER_ROW_NAMES = 4  # people, and as many places
MAX_ARC_HEADER_KEYWORDS = 5
MAX_NAME_TABLE_ROWS = {"person": 40, "place": 20, "thing": 20}  # the search finds the rest
MAX_NETWORK_PEOPLE = 24
MAX_PANEL_COMPANIONS = 8
# Arcs in the strip at the top of the page: as many as fit 1,024 pixels, or an A4 page.
MAX_STRIP_ARCS = 42
# The Chinese characters that the page's search can convert to simplified script.
_SEARCHABLE_CODE_POINTS = range(0x3400, 0xA000)


class TermPanel(NamedTuple):
    """What the page shows when a name or keyword is clicked.

    page.js gets it as a JSON array, and so depends on the order of the fields.
    """

    word: str
    kind: str  # "person", "place" or "thing", or "" for a word that is no name
    aliases: list[str]
    perhaps_also: dict[str, int]  # the counts of the terms that may be the same person
    total_count: int
    timeline: str  # from `timelines.timeline`
    companions: list[int]  # the numbers of the people who appear with it most
    default_chapter: int  # which it is quoted from, unless it was clicked in another
    introduction: str  # the sentence of that chapter which introduces a name, or ""
    quotations: dict[int, str]  # by chapter


class ArcOnPage(NamedTuple):
    """An arc with its place on the page. page.html depends on the order of the fields."""

    arc: Arc
    positions: range  # of its chapters
    keyword_chapters: dict[str, int]  # for each keyword, the arc's chapter that has it most


def render_report(book: Book, selection: Selection, scoring: Scoring, caption: str) -> str:
    """Return the HTML of the report on the selected chapters, with `caption` at its foot.

    1. Ask the book for its arcs, names, network, chapters and keywords.
    2. Count, in each chapter, every term that the page will show.
    3. Make each term's panel, with its timeline and quotations.
    4. Lay out the strip of arcs and the network, and fill in the template.
    """
    arcs = book.arcs(selection, scoring=scoring)
    names = book.names(chapter=selection, top=0)
    edges = book.network(selection, top=0)
    chapters = book.chapters(selection or "all")
    labels = [row["chapter"] for row in chapters]
    cloud = keyword_cloud(book, selection, DEFAULT_CLOUD_WORDS, scoring)
    keywords: dict[str, list[str]] = {label: [] for label in labels}
    for row in book.keywords(selection, top=MAX_CHAPTER_ROW_KEYWORDS, scoring=scoring):
        keywords[row["chapter"]].append(row["term"])

    terms = [row["name"] for row in names]
    terms.extend(placement.word.text for placement in cloud.placements)
    terms.extend(chain.from_iterable(keywords.values()))
    for arc in arcs:
        terms.extend(arc["keywords"][:MAX_ARC_HEADER_KEYWORDS])
    term_counts = book.uses(*terms, chapter=selection)

    page_arcs = _place_arcs(arcs, term_counts)
    panels = _build_panels(term_counts, labels, names, edges, book.perhaps_also(selection))
    _add_quotations(panels, book, keywords, page_arcs)

    names_by_kind = {
        kind: [row["name"] for row in names if row["kind"] == kind] for kind in NAME_KINDS
    }
    main_people = set(names_by_kind["person"][:MAX_NETWORK_PEOPLE])
    main_edges = [
        edge for edge in edges if edge["source"] in main_people and edge["target"] in main_people
    ]
    return _fill_template(
        panels,
        title=book.title,
        scope=describe_scope(book, labels),
        chapters=chapters,
        labels=labels,
        keywords=keywords,
        people=[
            book.main_names(label, kind="person", top=MAX_CHAPTER_ROW_NAMES) for label in labels
        ],
        places=[
            book.main_names(label, kind="place", top=MAX_CHAPTER_ROW_NAMES) for label in labels
        ],
        page_arcs=page_arcs,
        strip_arcs=_choose_strip_arcs(page_arcs),
        cloud=cloud,
        names_by_kind=names_by_kind,
        term_counts=term_counts,
        edges=main_edges,
        diagram=network.chord_diagram(names, main_edges),
        caption=caption,
    )


def _place_arcs(arcs: list[Arc], term_counts: dict[str, ChapterCounts]) -> list[ArcOnPage]:
    """Return the arcs with their chapters' positions. They cover the page's chapters in order."""
    page_arcs = []
    start = 0
    for arc in arcs:
        positions = range(start, start + arc["chapters"])
        keyword_chapters = {}
        for word in arc["keywords"][:MAX_ARC_HEADER_KEYWORDS]:
            counts_in_arc = {position: term_counts[word].get(position, 0) for position in positions}
            keyword_chapters[word] = _peak_chapter(counts_in_arc)
        page_arcs.append(ArcOnPage(arc=arc, positions=positions, keyword_chapters=keyword_chapters))
        start = positions.stop
    return page_arcs


def _peak_chapter(counts: ChapterCounts) -> int:
    """Return the position of the chapter with the highest count, or of the first such chapter."""
    return max(counts, key=counts.__getitem__)


def _build_panels(
    term_counts: dict[str, ChapterCounts],
    labels: list[str],
    names: list[Name],
    edges: list[Edge],
    perhaps_also: dict[str, dict[str, int]],
) -> list[TermPanel]:
    """Return a panel for each term in `term_counts`, in that order, with no quotations yet."""
    names_by_word = {row["name"]: row for row in names}
    positions_by_label = {label: position for position, label in enumerate(labels)}
    companions = _find_companions(edges, list(term_counts))
    panels = []
    for word, counts in term_counts.items():
        name = names_by_word.get(word)
        default_chapter, introduction = _default_source(name, counts, positions_by_label)
        panels.append(
            TermPanel(
                word=word,
                kind=name["kind"] if name else "",
                aliases=name["aliases"] if name else [],
                perhaps_also=perhaps_also.get(word, {}),
                total_count=sum(counts.values()),
                timeline=timelines.timeline(counts),
                companions=companions[word],
                default_chapter=default_chapter,
                introduction=introduction,
                quotations={},
            )
        )
    return panels


def _find_companions(edges: list[Edge], terms: list[str]) -> defaultdict[str, list[int]]:
    """Return each person's most frequent companions, as their numbers in `terms`.

    `edges` must have the strongest first. A term with no edges gives an empty list.
    """
    term_numbers = {term: number for number, term in enumerate(terms)}
    companions: defaultdict[str, list[int]] = defaultdict(list)
    for edge in edges:
        both_directions = (edge["source"], edge["target"]), (edge["target"], edge["source"])
        for person, companion in both_directions:
            if len(companions[person]) < MAX_PANEL_COMPANIONS:
                companions[person].append(term_numbers[companion])
    return companions


def _default_source(
    name: Name | None, counts: ChapterCounts, positions_by_label: dict[str, int]
) -> tuple[int, str]:
    """Return the chapter that a term is quoted from by default, and its introduction or "".

    For a name, this is the chapter that introduces it or, if that is not on the page, the first
    chapter that has it. For any other word, `name` is None, and it is the chapter that has it most.
    """
    if name is None:
        return _peak_chapter(counts), ""
    if name["context_chapter"] in positions_by_label:
        return positions_by_label[name["context_chapter"]], name["context"]
    return min(counts), ""


def _add_quotations(
    panels: list[TermPanel], book: Book, keywords: dict[str, list[str]], page_arcs: list[ArcOnPage]
) -> None:
    """Fill in each panel's `quotations`, for every chapter that it can be opened from.

    `keywords` has each chapter's keywords by its label, in the order of the page. A term is quoted
    from each chapter whose keyword it is, from one chapter of each arc whose keyword it is, and
    from its default chapter. But an introduction takes the place of that chapter's quotation.
    """
    words_to_quote = [set(words) for words in keywords.values()]  # by chapter
    for page_arc in page_arcs:
        for word, position in page_arc.keyword_chapters.items():
            words_to_quote[position].add(word)
    for panel in panels:
        if panel.introduction:
            words_to_quote[panel.default_chapter].discard(panel.word)
        else:
            words_to_quote[panel.default_chapter].add(panel.word)

    panels_by_word = {panel.word: panel for panel in panels}
    for position, label in enumerate(keywords):
        for word, quotation in book.quotations(*words_to_quote[position], chapter=label).items():
            panels_by_word[word].quotations[position] = quotation


def _choose_strip_arcs(page_arcs: list[ArcOnPage]) -> list[ArcOnPage]:
    """Return the arcs for the strip at the top of the page: all of them, if they fit.

    Otherwise the list is cut into `MAX_STRIP_ARCS` even parts, and each gives its longest arc.
    """
    boundaries = {part * len(page_arcs) // MAX_STRIP_ARCS for part in range(MAX_STRIP_ARCS + 1)}
    return [
        max(page_arcs[start:end], key=lambda page_arc: len(page_arc.positions))
        for start, end in pairwise(sorted(boundaries))
    ]


def _fill_template(panels: list[TermPanel], **variables: object) -> str:
    """Return page.html filled in with the panels, these variables, and the helpers that it calls.

    Every plain string that the template prints has its markup and control characters escaped.
    """
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        # `Markup` is a subclass of str, and must pass unchanged.
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    term_numbers = {panel.word: number for number, panel in enumerate(panels)}
    return environment.get_template("page.html").render(
        variables,
        _=_,
        link=_make_link_function(panels, term_numbers),
        panels=panels,
        term_numbers=term_numbers,
        search_tables=_search_tables(),
        network=network,
        timelines=timelines,
        text_element=text_element,
        max_name_table_rows=MAX_NAME_TABLE_ROWS,
        kind_labels=TERM_KIND_LABELS,
        kind_titles=NAME_LIST_TITLES,
        version=__version__,
    )


def _make_link_function(
    panels: list[TermPanel], term_numbers: dict[str, int]
) -> Callable[..., Markup]:
    """Return the template's `link` function.

    A long book has 60,000 links, so all that follows a link's address is made once for each term.
    """
    link_endings = []  # by term number
    for panel in panels:
        class_attribute = f" class={panel.kind}" if panel.kind else ""
        link_endings.append(f"{class_attribute}>{escape(printable(panel.word))}</a>")

    def link(*words: str, chapter: int | None = None) -> Markup:
        """Return links to the panels of these terms, with spaces between them.

        The address #w12 opens term 12, and #w12c58 opens it with its quotation from chapter 58.
        """
        chapter_part = "" if chapter is None else f"c{chapter}"
        links = []
        for word in words:
            number = term_numbers[word]
            links.append(f"<a href=#w{number}{chapter_part}{link_endings[number]}")
        return Markup(" ".join(links))

    return link


def _search_tables() -> dict[str, object]:
    """Return what the search in page.js needs to read either script, and a chapter's number.

    "folds" is a string of pairs: a character, and then its simplified form.
    """
    characters = "".join(map(chr, _SEARCHABLE_CODE_POINTS))
    pairs = zip(characters, fold_characters(characters), strict=True)
    return {
        "folds": "".join(original + folded for original, folded in pairs if original != folded),
        "digits": {char: numerals.parse_numeral(char) or 0 for char in numerals.NUMERAL_CHARS},
        "chapterUnit": numerals.CHAPTER_UNIT,
        "volumeUnit": numerals.VOLUME_UNIT,
    }
