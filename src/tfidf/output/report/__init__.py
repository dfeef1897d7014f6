"""Write one HTML page that shows a book. Its template, style and scripts are the files beside this.

A chapter is known by its position among those on the page, from 0. Every name and keyword on the
page is a term, and is known by its number in the list of panels.
"""

import re
import zlib
from collections.abc import Callable
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from tfidf import __version__
from tfidf.analysis.rows import Arc
from tfidf.book import Book
from tfidf.chapters.selection import Selection
from tfidf.messages import _
from tfidf.output.formats import NAME_LIST_TITLES, TERM_KIND_LABELS, printable
from tfidf.output.pictures import network, timelines
from tfidf.output.pictures.cloud import DEFAULT_CLOUD_WORDS, keyword_cloud, text_element
from tfidf.output.pictures.svg import describe_scope, width_in_ems
from tfidf.output.pictures.timelines import ChapterCounts
from tfidf.output.report.forms import PageForms
from tfidf.output.report.panels import TermPanel, add_quotations, build_panels, peak_chapter
from tfidf.settings import NAME_KINDS, Scoring
from tfidf.text import numerals
from tfidf.text.script import fold_characters

MAX_CHAPTER_ROW_KEYWORDS = 8
MAX_CHAPTER_ROW_NAMES = 4  # people, and as many places
MAX_ARC_HEADER_KEYWORDS = 5
MAX_NAME_TABLE_ROWS = {"person": 40, "place": 20, "thing": 20}  # the search finds the rest
MAX_NETWORK_PEOPLE = 24
MAX_NETWORK_TABLE_ROWS = 14
PHONE_NETWORK_FONT_SIZE = 22  # page.css enlarges the labels to this, so they need room for it
# Arcs in the strip at the top of the page: as many as fit 1,024 pixels, or an A4 page.
MAX_STRIP_ARCS = 42
MAX_STRIP_PAIR_EMS = 8  # an arc in the strip has a second keyword if the two are no longer
MAX_FILE_NAME_SCOPE = 40  # characters of a default file name that tell its chapters
# The Chinese characters that the page's search can convert to simplified script.
_SEARCHABLE_CODE_POINTS = range(0x3400, 0xA000)


class ArcOnPage(NamedTuple):
    """An arc with its place on the page. page.html depends on the order of the fields."""

    arc: Arc
    positions: range  # of its chapters
    keyword_chapters: dict[str, int]  # for each keyword, the arc's chapter that has it most


def render_report(book: Book, selection: Selection, scoring: Scoring, caption: str) -> str:
    """Return the HTML of the report on the selected chapters, with `caption` at its foot.

    1. Ask the book for its arcs, names, network, chapters and keywords, in the page's forms.
    2. Count, in each chapter, every term that the page will show.
    3. Make each term's panel, with its timeline and quotations.
    4. Lay out the strip of arcs and the network, and fill in the template.
    """
    book_names = book.names(chapter=selection, top=0)
    forms = PageForms(book, selection, book_names)
    names = [forms.name(row) for row in book_names]
    arcs = [forms.arc(row) for row in book.arcs(selection, scoring=scoring)]
    edges = [forms.edge(row) for row in book.network(selection, top=0)]
    chapters = book.chapters(selection or "all")
    labels = [row["chapter"] for row in chapters]
    cloud = keyword_cloud(book, selection, DEFAULT_CLOUD_WORDS, scoring, spell=forms.word)
    keywords: dict[str, list[str]] = {label: [] for label in labels}
    for row in book.keywords(selection, top=MAX_CHAPTER_ROW_KEYWORDS, scoring=scoring):
        keywords[row["chapter"]].append(forms.word(row["term"]))
    row_names = {label: forms.words(_row_names(book, label)) for label in labels}

    terms = [row["name"] for row in names]
    terms.extend(placement.word.text for placement in cloud.placements)
    terms.extend(chain.from_iterable(keywords.values()))
    for arc in arcs:
        terms.extend(arc["keywords"][:MAX_ARC_HEADER_KEYWORDS])
    term_counts = book.uses(*terms, chapter=selection)

    page_arcs = _place_arcs(arcs, term_counts)
    perhaps_also = forms.partners(book.perhaps_also(selection))
    panels = build_panels(term_counts, labels, names, edges, perhaps_also)
    linked_words = {label: {*keywords[label], *row_names[label]} for label in labels}
    for page_arc in page_arcs:
        for word, position in page_arc.keyword_chapters.items():
            linked_words[labels[position]].add(word)
    sentences = add_quotations(panels, book, linked_words)

    names_by_kind = {
        kind: [row["name"] for row in names if row["kind"] == kind] for kind in NAME_KINDS
    }
    main_people = set(names_by_kind["person"][:MAX_NETWORK_PEOPLE])
    main_edges = [
        edge for edge in edges if edge["source"] in main_people and edge["target"] in main_people
    ]
    volumes = book.volumes
    return _fill_template(
        panels,
        title=book.title,
        scope=describe_scope(book, labels),
        chapters=chapters,
        labels=labels,
        keywords=keywords,
        row_names=row_names,
        sentences=sentences,
        volumes=[volumes.get(label) for label in labels],
        page_arcs=page_arcs,
        strip_arcs=_choose_strip_arcs(page_arcs),
        cloud=cloud,
        names_by_kind=names_by_kind,
        term_counts=term_counts,
        edges=main_edges,
        diagram=network.chord_diagram(names, main_edges, PHONE_NETWORK_FONT_SIZE),
        caption=caption,
    )


def default_file_name(book: Book, selection: Selection) -> str:
    """Return 西游记.html for a whole book, and 西游记-1-10_59.html for some chapters."""
    labels = [row["chapter"] for row in book.chapters(selection or "all")]
    scope = describe_scope(book, labels)
    if not scope:
        return f"{book.name}.html"
    suffix = re.sub(r"[^\w.-]+", "_", scope.replace("–", "-"))
    if len(suffix) > MAX_FILE_NAME_SCOPE:  # the checksum keeps two long selections apart
        suffix = f"{suffix[:MAX_FILE_NAME_SCOPE]}_{zlib.crc32(scope.encode()):08x}"
    return f"{book.name}-{suffix}.html"


def _row_names(book: Book, label: str) -> list[str]:
    """Return the main people and then the main places of one chapter."""
    people = book.main_names(label, kind="person", top=MAX_CHAPTER_ROW_NAMES)
    places = book.main_names(label, kind="place", top=MAX_CHAPTER_ROW_NAMES)
    return people + places


def _place_arcs(arcs: list[Arc], term_counts: dict[str, ChapterCounts]) -> list[ArcOnPage]:
    """Return the arcs with their chapters' positions. They cover the page's chapters in order."""
    page_arcs = []
    start = 0
    for arc in arcs:
        positions = range(start, start + arc["chapters"])
        keyword_chapters = {}
        for word in arc["keywords"][:MAX_ARC_HEADER_KEYWORDS]:
            counts_in_arc = {position: term_counts[word].get(position, 0) for position in positions}
            keyword_chapters[word] = peak_chapter(counts_in_arc)
        page_arcs.append(ArcOnPage(arc=arc, positions=positions, keyword_chapters=keyword_chapters))
        start = positions.stop
    return page_arcs


def _choose_strip_arcs(page_arcs: list[ArcOnPage]) -> list[ArcOnPage]:
    """Return the arcs for the strip at the top of the page: all of them, if they fit.

    Otherwise the list is cut into `MAX_STRIP_ARCS` even parts, and each gives its longest arc.
    """
    boundaries = {part * len(page_arcs) // MAX_STRIP_ARCS for part in range(MAX_STRIP_ARCS + 1)}
    return [
        max(page_arcs[start:end], key=lambda page_arc: len(page_arc.positions))
        for start, end in pairwise(sorted(boundaries))
    ]


def _strip_text(keywords: list[str]) -> str:
    """Return an arc's text in the strip: its first keyword, however long, and a second if short."""
    pair = keywords[:2]
    return " ".join(pair) if width_in_ems("".join(pair)) <= MAX_STRIP_PAIR_EMS else pair[0]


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
        term_fields=TermPanel._fields,
        strip_text=_strip_text,
        max_network_table_rows=MAX_NETWORK_TABLE_ROWS,
        phone_network_font_size=PHONE_NETWORK_FONT_SIZE,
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
    """Return what search.js needs to read either script, and a chapter's number.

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
