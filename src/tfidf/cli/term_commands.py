"""The commands about terms: keywords, matrix, find, trend, search, similar and compare.

Each calls the method of `Book` that has its name, and gives the rows to `Request.write_rows` with
a view for the terminal. A new command does the same. It also needs its type of row in
`analysis.rows.ROW_TYPES`, so that its files are recognised as earlier output.
"""

import re
from itertools import chain, islice
from typing import TYPE_CHECKING

import click

from tfidf.analysis.rows import Cell, Contrast, Frequency, Hit, Keyword, Occurrence, Pair
from tfidf.book import Book
from tfidf.cli.options import (
    bm25_options,
    counting_options,
    idf_option,
    is_option_given,
    matching_options,
    picture_output_options,
    question_options,
    reading_options,
    scoring_options,
    top_option,
)
from tfidf.cli.program import EXIT_NOTHING_FOUND, EXIT_SUCCESS, command
from tfidf.cli.request import Request
from tfidf.messages import _
from tfidf.output.destination import warn
from tfidf.output.pictures.cloud import DEFAULT_CLOUD_WORDS, cloud_picture, keyword_cloud
from tfidf.output.pictures.timelines import trend_picture
from tfidf.settings import NameKind, Scoring

if TYPE_CHECKING:
    from tfidf.output.views import Screen

_terms_argument = click.argument("terms", nargs=-1, required=True, metavar="TERM...")


@command(
    _("Show what a chapter is about, or outline them all."), "keywords 西游记.txt --chapter 72"
)
@question_options(
    top_option,
    click.option("--merge", is_flag=True, help=_("Rank the chapters together, as one story.")),
    click.option("--context", is_flag=True, help=_("Add a short quotation for each term.")),
    scoring_options("story", bm25_options, idf_option),
    counting_options,
    output=picture_output_options,
)
def keywords(request: Request, scoring: Scoring, top: int, merge: bool, context: bool) -> None:
    """Write the `top` keywords of each selected chapter or, with --merge, of them all together.

    A picture is a word cloud, for which the chapters are always merged.
    """
    book = request.book
    selection = request.selection
    if request.output.is_picture:
        word_count = top if is_option_given("top") else DEFAULT_CLOUD_WORDS
        cloud = keyword_cloud(book, selection, word_count, scoring)
        request.write_picture(cloud_picture(cloud))
        return
    rows = book.keywords(selection, top=top, scoring=scoring, merge=merge, context=context)

    def draw(screen: "Screen") -> None:
        """Show tables for a merged story, one chapter or quotations, and otherwise an outline."""
        chapters = book.chapters(selection or "all")
        caption = request.caption(merge=merge)
        kinds: list[NameKind] = [] if book.is_library else ["person", "place"]
        main_names = {kind: book.main_names(selection, kind=kind) for kind in kinds}
        if merge:
            is_whole_book = len(chapters) == book.size
            has_own_idf = scoring.name != "count" and book.idf_source(scoring, merge=True) == "book"
            if is_whole_book and has_own_idf:
                caption += _whole_book_note(book)
            screen.show_merged_keywords(chapters, rows, main_names, caption)
        elif len(chapters) == 1 or context:
            screen.show_keyword_tables(chapters, rows, main_names, caption)
        else:
            screen.show_outline(chapters, rows, caption, one_line_each=not is_option_given("top"))

    request.write_rows(Keyword, rows, draw, omitted_columns=[] if context else ["context"])


def _whole_book_note(book: Book) -> str:
    """Return the end of the caption for a whole book that is merged and scored by its own idf."""
    return _(
        " · mutual information {bits:.3f} bits. Whoever is in every chapter scores zero here;"
        " --idf general brings out the main characters.",
        bits=book.mutual_information(),
    )


@command(_("List the numbers for every chapter and term."), "matrix 西游记.txt -o 西游记.csv")
@question_options(scoring_options("tfidf", bm25_options, idf_option), counting_options)
def matrix(request: Request, scoring: Scoring) -> None:
    """Write the count, tf, df, idf and score of every term in each selected chapter that has it."""
    rows = request.book.matrix(request.selection, scoring=scoring)
    request.write_rows(Cell, rows, lambda screen: screen.show_table(rows, request.caption()))


@command(_("Show every occurrence of a term in context."), "find 西游记.txt 弼马温")
@question_options(_terms_argument, matching_options)
def find(request: Request, terms: tuple[str, ...]) -> int:
    """Write a row for each occurrence of the terms, and return the exit status."""
    occurrences = request.book.find(*terms, chapter=request.selection)
    # Rows are written as they are found. Only the first is kept, to know whether there is any.
    first_rows = list(islice(occurrences, 1))
    rows = chain(first_rows, occurrences)
    request.write_rows(
        Occurrence, rows, lambda screen: screen.show_concordance(list(rows), request.caption())
    )
    if not first_rows:
        _warn_about_commas(terms)
        return EXIT_NOTHING_FOUND
    return EXIT_SUCCESS


def _warn_about_commas(terms: tuple[str, ...]) -> None:
    """Tell the user to separate terms with spaces, if one holds a comma, as 八戒，观音 does."""
    if re.search("[，,、]", "".join(terms)):
        warn(_("To look for several words, put spaces between them, not commas."))


@command(_("Show how terms rise and fall through the book."), "trend 西游记.txt 八戒 观音 牛魔王")
@question_options(_terms_argument, matching_options, output=picture_output_options)
def trend(request: Request, terms: tuple[str, ...]) -> int:
    """Write each term's count in each selected chapter, and return the exit status."""
    # Joining the forms of a name needs the counts. With --no-aliases it only reads the text.
    request.needs_counts = request.book.settings.links_aliases
    rows = request.book.trend(*terms, chapter=request.selection)
    if request.output.is_picture:
        request.write_picture(trend_picture(rows))
        found = {row["term"] for row in rows if row["count"]}
        for term in dict.fromkeys(row["term"] for row in rows if row["term"] not in found):
            warn(_("{name} was not found here.", name=term))
    else:
        request.write_rows(
            Frequency, rows, lambda screen: screen.show_trend(rows, request.caption())
        )
    if not any(row["count"] for row in rows):
        _warn_about_commas(terms)
        return EXIT_NOTHING_FOUND
    return EXIT_SUCCESS


@command(_("Find the chapters that tell of something."), "search 西游记.txt 三借芭蕉扇")
@question_options(
    click.argument("query_words", nargs=-1, required=True, metavar="QUERY"),
    top_option,
    bm25_options,
    reading_options,
)
def search(request: Request, query_words: tuple[str, ...], top: int, k1: float, b: float) -> int:
    """Write the `top` chapters that best match the query, and return the exit status."""
    query = " ".join(query_words)
    rows = request.book.search(query, chapter=request.selection, top=top, k1=k1, b=b)
    if rows and all(row["match"] == "parts" for row in rows):
        warn(_("No chapter has {query} itself. These have parts of it.", query=query))
    request.write_rows(Hit, rows, lambda screen: screen.show_search_hits(rows))
    return EXIT_SUCCESS if rows else EXIT_NOTHING_FOUND


@command(_("Show which chapters belong together."), "similar 西游记.txt --chapter 72")
@question_options(top_option, scoring_options("bm25", bm25_options, idf_option), counting_options)
def similar(request: Request, scoring: Scoring, top: int) -> None:
    """Write the `top` most similar pairs of chapters or, with --chapter, each one's nearest."""
    book = request.book
    rows = book.similar(request.selection, top=top, scoring=scoring)

    def draw(screen: "Screen") -> None:
        """Show a heat map and the pairs for a whole book, or a table for each selected chapter."""
        chapters = book.chapters("all")
        if request.selection is None:
            screen.show_heat_map(book.similarities(scoring=scoring), chapters)
            screen.show_table(rows, request.caption(), crop_column="shared")
        else:
            screen.show_nearest_chapters(rows, chapters, request.caption())

    request.write_rows(Pair, rows, draw)


@command(
    _("Show what sets some chapters apart from others."),
    "compare 红楼梦.txt -c 1-80 --against 81-120",
)
@question_options(
    click.option("--against", metavar="SEL", help=_("The other side (the rest of the book).")),
    top_option,
    counting_options,
    chapter_required=True,
)
def compare(request: Request, against: str | None, top: int) -> None:
    """Write the `top` terms most typical of the selected chapters, and those of the other side."""
    rows = request.book.compare(request.selection, against, top=top)
    side_name = str(request.selection)
    against_name = against or _("the rest")
    request.write_rows(
        Contrast,
        rows,
        lambda screen: screen.show_comparison(rows, side_name, against_name, request.caption()),
    )
