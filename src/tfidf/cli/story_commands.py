"""The commands about a book's story: `names`, `glossary`, `network`, `arcs` and `report`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from tfidf.analysis.rows import Arc, Edge, Name
from tfidf.cli.options import (
    PATH_PARAMETER,
    bm25_options,
    counting_options,
    idf_option,
    is_option_given,
    picture_output_options,
    question_options,
    scoring_options,
    top_option,
    web_page_option,
)
from tfidf.cli.program import EXIT_NOTHING_FOUND, EXIT_SUCCESS, command
from tfidf.cli.request import Request
from tfidf.index.word_lists import read_aliases_file
from tfidf.messages import TfidfError, _
from tfidf.output.destination import STDOUT_PATH, open_output, warn
from tfidf.output.formats import format_aliases_file
from tfidf.output.overwriting import check_does_not_hide_book, check_not_input
from tfidf.output.pictures.cloud import cloud_picture, name_cloud
from tfidf.output.pictures.network import network_picture
from tfidf.settings import NAME_KINDS, NameKind, Scoring
from tfidf.sources.files import list_suffix

if TYPE_CHECKING:
    from tfidf.output.views import Screen

# With more arcs than this, the caption suggests --count.
MAX_ARCS_WITHOUT_HINT = 50

kind_option = click.option("--kind", type=click.Choice(NAME_KINDS), help=_("Only this kind."))


@command(_("Show the people, places and things, or say who someone is."), "names 三国演义.txt 孔明")
@question_options(
    click.argument("asked_names", nargs=-1, metavar="[NAME]..."),
    kind_option,
    top_option,
    click.option(
        "--export",
        type=PATH_PARAMETER,
        metavar="FILE",
        help=_("Also add the joins and near misses to an aliases file, to correct."),
    ),
    counting_options,
    output=picture_output_options,
)
def names(
    request: Request,
    asked_names: tuple[str, ...],
    kind: NameKind | None,
    top: int,
    export: Path | None,
) -> int:
    """Write the most frequent names, or those that were asked for, and return the exit status.

    A terminal shows lists of names, or a card for each name that was asked for. A picture is
    a word cloud. With `--export -` the aliases take standard output, and no rows are written.
    """
    book = request.book
    request.output.check_export(export)
    rows = book.names(*asked_names, chapter=request.selection, kind=kind, top=top)
    if export:
        _export_aliases(request, export)

    if request.output.is_picture:
        request.write_picture(cloud_picture(name_cloud(rows)))
    elif not request.output.shares_stdout_with(export):
        draw = _draw_name_cards if asked_names else _draw_name_lists
        request.write_rows(Name, rows, lambda screen: draw(screen, request, rows))

    if len(rows) < len(asked_names):
        # Two forms of one name share a row, so each form must be looked up again by itself.
        for name in asked_names:
            if not book.names(name, chapter=request.selection, kind=kind):
                warn(_("{name} was not found here.", name=name))
    return EXIT_NOTHING_FOUND if asked_names and not rows else EXIT_SUCCESS


def _export_aliases(request: Request, path: Path) -> None:
    """Write the book's aliases and near misses to an aliases file.

    If the file exists it is added to, so nothing that the user wrote is lost. That is why it may
    be an .aliases file that this run reads, though it may be no other input. Raise TfidfError if
    the name has the suffix of another kind of word list, or would hide the book.
    """
    book = request.book
    is_in_use = path.resolve() in map(Path.resolve, book.word_lists)
    is_aliases_file_in_use = is_in_use and list_suffix(path) == ".aliases"
    if not is_aliases_file_in_use:
        check_not_input(path, request.inputs)
    check_does_not_hide_book(path, request.book_argument)
    if list_suffix(path) not in ("", ".aliases"):
        raise TfidfError(
            _("{path} is not an aliases file, so it stays. Export to another file.", path=path)
        )
    existing_text = read_aliases_file(path) if path.is_file() else ""
    aliases = {row["name"]: row["aliases"] for row in book.names(top=0) if row["aliases"]}
    request.show_notices()
    with open_output(path) as stream:
        stream.write(format_aliases_file(aliases, book.near_misses, existing_text))


def _draw_name_cards(screen: "Screen", request: Request, rows: list[Name]) -> None:
    """Show a card for each row, with its timeline over the whole book."""
    book = request.book
    timelines = book.timelines(*(row["name"] for row in rows))
    chapters = book.chapters("all")
    perhaps_also = book.perhaps_also(request.selection)
    for row in rows:
        name = row["name"]
        if row["kind"] == "word":  # it may be no term of the index, so it is counted in the text
            timeline = [frequency["count"] for frequency in book.trend(name)]
        else:
            timeline = timelines[name]
        edges = book.network(request.selection, top=0, around=name)
        screen.show_name_card(row, perhaps_also.get(name, {}), timeline, edges, chapters)


def _draw_name_lists(screen: "Screen", request: Request, rows: list[Name]) -> None:
    """Show the names in a list for each kind, with their timelines over the whole book."""
    timelines = request.book.timelines(*(row["name"] for row in rows))
    screen.show_names(rows, timelines, request.book.chapters("all"), request.caption())


@command(_("List the names for a translation tool."), "glossary 红楼梦.txt --top 0 -o 红楼梦.json")
@question_options(
    kind_option,
    top_option,
    click.option("--doubtful", is_flag=True, help=_("Keep the names that may be ordinary words.")),
    counting_options,
)
def glossary(request: Request, kind: NameKind | None, top: int, doubtful: bool) -> None:
    """Write a row for each printed form of the most frequent names."""
    rows = request.book.glossary(request.selection, kind=kind, top=top, doubtful=doubtful)

    def draw(screen: "Screen") -> None:
        """Show the rows as a table, in which a long note goes on to more lines."""
        headers = {"src": _("src"), "dst": _("dst"), "info": _("info")}
        caption = request.caption() if rows else _("No names were found.")
        screen.show_table(rows, caption, headers=headers, wrap_column="info")

    request.write_glossary(rows, draw)
    if request.output.path and not is_option_given("top"):
        warn(
            _(
                "At most {top} names of each kind were saved. --top 0 saves all, to a new file.",
                top=top,
            )
        )


@command(_("Show who appears with whom."), "network 红楼梦.txt -o 红楼梦.csv")
@question_options(top_option, counting_options, output=picture_output_options)
def network(request: Request, top: int) -> None:
    """Write a row for each pair of the `top` people who share any paragraph, or draw them."""
    rows = request.book.network(request.selection, top=top)
    if request.output.is_picture:
        people = request.book.names(chapter=request.selection, kind="person", top=0)
        request.write_picture(network_picture(people, rows))
    else:
        request.write_rows(Edge, rows, lambda screen: screen.show_network(rows, request.caption()))


@command(_("Show the book's episodes, and what each is about."), "arcs 西游记.txt")
@question_options(
    click.option(
        "--count",
        type=click.IntRange(1),
        metavar="N",
        help=_("The number of arcs, for a coarser view."),
    ),
    scoring_options("story", bm25_options, idf_option),
    counting_options,
)
def arcs(request: Request, scoring: Scoring, count: int | None) -> None:
    """Write a row for each arc, which is a run of chapters that tell one episode."""
    rows = request.book.arcs(request.selection, count=count, scoring=scoring)

    def draw(screen: "Screen") -> None:
        """Show the arcs, and suggest --count if there are many and it was not given."""
        caption = request.caption()
        if count is None and len(rows) > MAX_ARCS_WITHOUT_HINT:
            caption += _(" · {size:,} arcs: --count 20 gives a coarser view", size=len(rows))
        screen.show_arcs(rows, caption)

    request.write_rows(Arc, rows, draw)


@command(_("Write one web page that shows the whole book."), "report 西游记.txt")
@question_options(
    scoring_options("story", bm25_options, idf_option), counting_options, output=web_page_option
)
def report(request: Request, scoring: Scoring) -> None:
    """Write the HTML report to the -o file, or else under the book's name in the current folder."""
    from tfidf.output.report import default_file_name, render_report  # Jinja2 is slow to load

    path = request.output.file or Path(default_file_name(request.book, request.selection))
    if path.suffix and path.suffix.lower() not in request.output.extra_suffixes:
        raise TfidfError(
            _("A report is a web page. Write to {path}.", path=path.with_suffix(".html"))
        )
    html = render_report(request.book, request.selection, scoring, request.caption())
    request.write_text(html, path)
    if path != STDOUT_PATH:
        warn(_("Wrote {path}. Open it in a browser.", path=path))
