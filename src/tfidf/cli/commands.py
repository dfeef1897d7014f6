"""The commands: their options, the question that each asks, and the view of its answer."""

from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from tfidf import __version__
from tfidf.analysis import rows
from tfidf.cli import options
from tfidf.cli.output import Output, warn
from tfidf.cli.request import Request
from tfidf.reading.section import WHOLE_TEXT
from tfidf.settings import Scoring, Settings, options_among

if TYPE_CHECKING:
    from tfidf.cli.views import Screen

NOTHING_FOUND, FAILED = 1, 2


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, message="%(prog)s %(version)s")
def tfidf() -> None:
    """Keywords for every chapter of a Chinese novel.

    BOOK is a .txt file in any common encoding, a folder of them, or - for standard input. A name
    that is not found is looked up in ./corpora/.

    Example: tfidf keywords 西游记.txt --chapter 72
    """


@tfidf.command()
@options.book
@options.chapter()
@options.top
@click.option("--merge", is_flag=True, help="Rank the chapters together, as one story.")
@click.option("--context", is_flag=True, help="Add a short quotation for each term.")
@options.scoring("tfidf")
@options.counting
@options.output
def keywords(top: int, merge: bool, context: bool, **given: Any) -> None:
    """Show what a chapter is about, or outline them all.

    Example: tfidf keywords 西游记.txt --chapter 72
    """
    request = Request(given)
    book, chapter = request.book, request.chapter
    found = book.keywords(chapter, top=top, scoring=request.scoring, merge=merge, context=context)
    chapters = book.chapters("all" if chapter is None else chapter)

    def draw(screen: "Screen") -> None:
        if merge:
            screen.keywords(
                _merged_title(chapters), found, request.caption + _merged_note(request, chapters)
            )
        elif len(chapters) == 1 or context:
            screen.keyword_tables(chapters, found, request.caption)
        else:
            source = click.get_current_context().get_parameter_source("top")
            screen.outline(chapters, found, request.caption, fit=source is ParameterSource.DEFAULT)

    request.answer(rows.Keyword, found, draw, "context" if context else None)


def _merged_title(chapters: list[rows.Chapter]) -> str:
    first, last = chapters[0]["chapter"], chapters[-1]["chapter"]
    return first if first == last else f"{first} to {last}: {len(chapters):,} chapters as one story"


def _merged_note(request: Request, chapters: list[rows.Chapter]) -> str:
    book = request.book
    if len(chapters) < len(book.corpus.documents) or book.idf_source(request.scoring) != "book":
        return ""
    return (
        f" · mutual information {book.mutual_information():.3f} bits."
        " Whoever is in every chapter scores zero here; --idf general brings out the protagonists."
    )


@tfidf.command("build-idf")
@click.argument("books", nargs=-1, type=click.Path(allow_dash=True), metavar="[BOOK]...")
@click.option(
    "--export",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Also write the book's IDF table, in jieba's format.",
)
@options.formula("tfidf")
@options.counting
@options.output
def build_idf(books: tuple[str, ...], export: Path | None, **given: Any) -> int:
    """Rebuild the cache of some books, or of them all.

    With no BOOK: every book cached before, with the settings it had, and every .txt in ./corpora/.

    Example: tfidf build-idf 西游记.txt --export 西游记.idf
    """
    from tfidf.cli import build_idf

    settings, output = Settings.of(options_among(given)), Output.of(given)
    if export:
        build_idf.export(books, settings, Scoring(given["scoring"]), export, output)
        return 0
    return 0 if build_idf.rebuild(books, settings, output) else FAILED


@tfidf.command()
@options.book
@options.chapter()
@click.option("--text", is_flag=True, help="Add each section's text.")
@options.reading
@options.output
def chapters(text: bool, **given: Any) -> None:
    """Show how the book was split, and what looks odd.

    Example: tfidf chapters 西游记.txt
    """
    request = Request(given)
    found = request.book.chapters(request.chapter, text=text)
    extra = "text" if text else None
    request.output.write(rows.Chapter, found, lambda screen: screen.chapters(found), extra)
    for oddity in request.book.oddities(request.chapter):
        warn(oddity)
    if any(row["chapter"] == WHOLE_TEXT for row in found):
        warn("No headings were found. If the book has some, describe them with --heading REGEX.")


@tfidf.command()
@options.book
@options.chapter()
@options.scoring("tfidf")
@options.counting
@options.output
def matrix(**given: Any) -> None:
    """List the numbers for every chapter and term.

    Example: tfidf matrix 西游记.txt -o 西游记.csv
    """
    request = Request(given)
    found = request.book.matrix(request.chapter, scoring=request.scoring)
    request.answer(rows.Cell, found, lambda screen: screen.rows(found, request.caption))


@tfidf.command()
@options.book
@click.argument("terms", nargs=-1, required=True, metavar="TERM...")
@options.chapter()
@options.reading
@options.names
@options.output
def find(terms: tuple[str, ...], **given: Any) -> int:
    """Show every occurrence of a term in context.

    Example: tfidf find 西游记.txt 弼马温
    """
    request = Request(given)
    rest = request.book.find(*terms, chapter=request.chapter)
    first = list(islice(rest, 1))
    found = chain(first, rest)
    request.answer(
        rows.Occurrence, found, lambda screen: screen.concordance([*found], request.caption)
    )
    return 0 if first else NOTHING_FOUND


@tfidf.command()
@options.book
@click.argument("terms", nargs=-1, required=True, metavar="TERM...")
@options.chapter()
@options.reading
@options.names
@options.output
def trend(terms: tuple[str, ...], **given: Any) -> int:
    """Show how terms rise and fall through the book.

    Example: tfidf trend 西游记.txt 八戒 观音 牛魔王
    """
    request = Request(given)
    found = request.book.trend(*terms, chapter=request.chapter)
    request.answer(rows.Frequency, found, lambda screen: screen.trend(found, request.caption))
    return 0 if any(row["count"] for row in found) else NOTHING_FOUND


@tfidf.command()
@options.book
@click.argument("query", nargs=-1, required=True, metavar="QUERY")
@options.chapter()
@options.top
@options.bm25
@options.reading
@options.output
def search(query: tuple[str, ...], top: int, k1: float, b: float, **given: Any) -> int:
    """Find the chapters that tell of something.

    Example: tfidf search 西游记.txt 三借芭蕉扇
    """
    request = Request(given)
    found = request.book.search(" ".join(query), chapter=request.chapter, top=top, k1=k1, b=b)
    request.answer(rows.Hit, found, lambda screen: screen.hits(found))
    return 0 if found else NOTHING_FOUND


@tfidf.command()
@options.book
@options.chapter()
@options.top
@options.scoring("bm25")
@options.counting
@options.output
def similar(top: int, **given: Any) -> None:
    """Show which chapters belong together.

    Example: tfidf similar 西游记.txt --chapter 72
    """
    request = Request(given)
    book = request.book
    found = book.similar(request.chapter, top=top, scoring=request.scoring)

    def draw(screen: "Screen") -> None:
        chapters = book.chapters("all")
        if request.chapter is None:
            screen.heat_map(book.similarities(scoring=request.scoring), chapters)
        screen.pairs(found, chapters, request.caption, nearest=request.chapter is not None)

    request.answer(rows.Pair, found, draw)


@tfidf.command()
@options.book
@options.chapter(required=True)
@click.option("--against", metavar="SEL", help="The other side (the rest of the book).")
@options.top
@options.counting
@options.output
def compare(against: str | None, top: int, **given: Any) -> None:
    """Show what sets some chapters apart from others.

    Example: tfidf compare 红楼梦.txt --chapter 1-80 --against 81-120
    """
    request = Request(given)
    found = request.book.compare(request.chapter, against, top=top)
    sides = str(request.chapter), against or "the rest"
    request.answer(
        rows.Contrast, found, lambda screen: screen.contrast(found, sides, request.caption)
    )
