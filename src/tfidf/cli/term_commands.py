"""The questions: each one's options, the method of `Book` that it calls, and its view."""

import re
from itertools import chain, islice
from typing import TYPE_CHECKING

import click

from tfidf.analysis import rows
from tfidf.book import Book
from tfidf.cli.options import (
    bm25,
    counting,
    idf,
    matching,
    output,
    question,
    reading,
    scoring,
    top,
    was_given,
)
from tfidf.cli.program import NOTHING_FOUND, command
from tfidf.cli.request import Request
from tfidf.messages import _
from tfidf.output import pictures
from tfidf.output.destination import warn
from tfidf.settings import NameKind, Scoring

if TYPE_CHECKING:
    from tfidf.output.views import Screen

_terms = click.argument("terms", nargs=-1, required=True, metavar="TERM...")


@command(
    _("Show what a chapter is about, or outline them all."), "keywords 西游记.txt --chapter 72"
)
@question(
    top,
    click.option("--merge", is_flag=True, help=_("Rank the chapters together, as one story.")),
    click.option("--context", is_flag=True, help=_("Add a short quotation for each term.")),
    scoring("story", bm25, idf),
    counting,
    writes=output(".svg"),
)
def keywords(request: Request, scoring: Scoring, top: int, merge: bool, context: bool) -> None:
    book, chapter = request.book, request.chapter
    if request.output.suffix == ".svg":
        words = pictures.keywords(
            book, chapter, top if was_given("top") else pictures.WORDS, scoring
        )
        return request.save(pictures.svg(words), request.output.path)
    found = book.keywords(chapter, top=top, scoring=scoring, merge=merge, context=context)

    def draw(screen: "Screen") -> None:
        chapters, caption = book.chapters(chapter or "all"), request.caption(merge=merge)
        kinds: list[NameKind] = [] if book.is_library else ["person", "place"]
        names = {kind: book.main_names(chapter, kind=kind) for kind in kinds}
        if merge:
            if len(chapters) == book.size and book.idf_source(scoring, merge=True) == "book":
                caption += _whole_book_note(book)
            screen.merged_keywords(chapters, found, names, caption)
        elif len(chapters) == 1 or context:
            screen.keyword_tables(chapters, found, names, caption)
        else:
            screen.outline(chapters, found, caption, fit=not was_given("top"))

    return request.answer(rows.Keyword, found, draw, leave_out=[] if context else ["context"])


def _whole_book_note(book: Book) -> str:
    return _(
        " · mutual information {bits:.3f} bits. Whoever is in every chapter scores zero here;"
        " --idf general brings out the main characters.",
        bits=book.mutual_information(),
    )


@command(_("List the numbers for every chapter and term."), "matrix 西游记.txt -o 西游记.csv")
@question(scoring("tfidf", bm25, idf), counting)
def matrix(request: Request, scoring: Scoring) -> None:
    found = request.book.matrix(request.chapter, scoring=scoring)
    request.answer(rows.Cell, found, lambda screen: screen.rows(found, request.caption()))


@command(_("Show every occurrence of a term in context."), "find 西游记.txt 弼马温")
@question(_terms, matching)
def find(request: Request, terms: tuple[str, ...]) -> int:
    rest = request.book.find(*terms, chapter=request.chapter)
    first = list(islice(rest, 1))
    found = chain(first, rest)
    request.answer(rows.Occurrence, found, lambda s: s.concordance([*found], request.caption()))
    return 0 if first else _nothing_found(terms)


def _nothing_found(terms: tuple[str, ...]) -> int:
    if re.search("[，,、]", "".join(terms)):
        warn(_("To look for several words, put spaces between them, not commas."))
    return NOTHING_FOUND


@command(_("Show how terms rise and fall through the book."), "trend 西游记.txt 八戒 观音 牛魔王")
@question(_terms, matching)
def trend(request: Request, terms: tuple[str, ...]) -> int:
    request.counts = request.book.settings.joins  # with --no-aliases it only reads the text
    found = request.book.trend(*terms, chapter=request.chapter)
    request.answer(rows.Frequency, found, lambda screen: screen.trend(found, request.caption()))
    return 0 if any(row["count"] for row in found) else _nothing_found(terms)


@command(_("Find the chapters that tell of something."), "search 西游记.txt 三借芭蕉扇")
@question(click.argument("query", nargs=-1, required=True, metavar="QUERY"), top, bm25, reading)
def search(request: Request, query: tuple[str, ...], top: int, k1: float, b: float) -> int:
    found = request.book.search(" ".join(query), chapter=request.chapter, top=top, k1=k1, b=b)
    if found and all(hit["match"] == "parts" for hit in found):
        warn(_("No chapter has {query} itself. These have parts of it.", query=" ".join(query)))
    request.answer(rows.Hit, found, lambda screen: screen.hits(found))
    return 0 if found else NOTHING_FOUND


@command(_("Show which chapters belong together."), "similar 西游记.txt --chapter 72")
@question(top, scoring("bm25", bm25, idf), counting)
def similar(request: Request, scoring: Scoring, top: int) -> None:
    book = request.book
    found = book.similar(request.chapter, top=top, scoring=scoring)

    def draw(screen: "Screen") -> None:
        chapters = book.chapters("all")
        if request.chapter is None:
            screen.heat_map(book.similarities(scoring=scoring), chapters)
        screen.pairs(found, chapters, request.caption(), nearest=request.chapter is not None)

    request.answer(rows.Pair, found, draw)


@command(
    _("Show what sets some chapters apart from others."),
    "compare 红楼梦.txt --chapter 1-80 --against 81-120",
)
@question(
    click.option("--against", metavar="SEL", help=_("The other side (the rest of the book).")),
    top,
    counting,
    chapter_required=True,
)
def compare(request: Request, against: str | None, top: int) -> None:
    found = request.book.compare(request.chapter, against, top=top)
    sides = str(request.chapter), against or _("the rest")
    request.answer(rows.Contrast, found, lambda s: s.contrast(found, sides, request.caption()))
