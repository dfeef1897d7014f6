"""The questions about a book's story: its names, its episodes, and the page that shows them all."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from tfidf.analysis import rows
from tfidf.cli.options import FILE, bm25, counting, idf, output, page_output, question, scoring, top
from tfidf.cli.program import NOTHING_FOUND, command
from tfidf.cli.request import Request
from tfidf.index.word_lists import aliases_text
from tfidf.messages import TfidfError, _
from tfidf.output import pictures
from tfidf.output.destination import check_hides_no_book, check_not_input, open_text, warn
from tfidf.output.formats import aliases_file
from tfidf.settings import NAME_KINDS, NameKind, Scoring
from tfidf.sources.files import list_suffix

if TYPE_CHECKING:
    from tfidf.output.views import Screen

MANY_ARCS = 50


@command(_("Show the people, places and things, or say who someone is."), "names 三国演义.txt 孔明")
@question(
    click.argument("wanted", nargs=-1, metavar="[NAME]..."),
    click.option("--kind", type=click.Choice(NAME_KINDS), help=_("Only this kind.")),
    top,
    click.option(
        "--export",
        type=FILE,
        metavar="FILE",
        help=_("Also add the joins and near misses to an aliases file, to correct."),
    ),
    counting,
    writes=output(".svg"),
)
def names(
    request: Request, wanted: tuple[str, ...], kind: NameKind | None, top: int, export: Path | None
) -> int:
    book, chapter = request.book, request.chapter
    request.output.check_export(export)
    found = book.names(*wanted, chapter=chapter, kind=kind, top=top)
    if export:
        _export(request, export)

    def draw(screen: "Screen") -> None:
        timelines = book.timelines(*(row["name"] for row in found))
        chapters = book.chapters("all")
        if not wanted:
            return screen.names(found, timelines, chapters, request.caption())
        for row in found:
            name, timeline = row["name"], timelines[row["name"]]
            if row["kind"] == "word":
                timeline = [cell["count"] for cell in book.trend(name)]
            screen.card(row, timeline, book.network(chapter, top=0, around=name), chapters)
        return None

    if request.output.suffix == ".svg":
        request.save(pictures.svg(pictures.names(found)), request.output.path)
    elif export != Path("-"):
        request.answer(rows.Name, found, draw)
    for name in wanted if len(found) < len(wanted) else ():
        if not book.names(name, chapter=chapter, kind=kind):
            warn(_("{name} was not found here.", name=name))
    return NOTHING_FOUND if wanted and not found else 0


def _export(request: Request, path: Path) -> None:
    """Add to a file that exists, so that nothing the user wrote is lost."""
    book, written = request.book, ""
    in_use = path.resolve() in map(Path.resolve, book.word_lists)
    if not (in_use and list_suffix(path) == ".aliases"):
        check_not_input(path, request.inputs)
    check_hides_no_book(path, request.path)
    if list_suffix(path) not in ("", ".aliases"):
        raise TfidfError(
            _("{path} is not an aliases file, so it stays. Export to another file.", path=path)
        )
    if path.is_file():
        written = aliases_text(path)
    joins = {row["name"]: row["aliases"] for row in book.names(top=0) if row["aliases"]}
    request.give_notice()
    with open_text(path) as stream:
        stream.write(aliases_file(joins, book.near_misses, written))


@command(_("Show who appears with whom."), "network 红楼梦.txt -o 红楼梦.csv")
@question(top, counting)
def network(request: Request, top: int) -> None:
    found = request.book.network(request.chapter, top=top)
    request.answer(rows.Edge, found, lambda screen: screen.network(found, request.caption()))


@command(_("Show the book's episodes, and what each is about."), "arcs 西游记.txt")
@question(
    click.option(
        "--count",
        type=click.IntRange(1),
        metavar="N",
        help=_("The number of arcs, for a coarser view."),
    ),
    scoring("story", bm25, idf),
    counting,
)
def arcs(request: Request, scoring: Scoring, count: int | None) -> None:
    found = request.book.arcs(request.chapter, count=count, scoring=scoring)

    def draw(screen: "Screen") -> None:
        caption = request.caption()
        if count is None and len(found) > MANY_ARCS:
            caption += _(" · {size:,} arcs: --count 20 gives a coarser view", size=len(found))
        screen.arcs(found, caption)

    request.answer(rows.Arc, found, draw)


@command(_("Write one web page that shows the whole book."), "report 西游记.txt")
@question(scoring("story", bm25, idf), counting, writes=page_output)
def report(request: Request, scoring: Scoring) -> None:
    from tfidf.output.report import page  # Jinja2 is slow to load

    path = request.output.file or Path(f"{request.book.name}.html")
    if path.suffix and path.suffix.lower() not in request.output.own_suffixes:
        raise TfidfError(
            _("A report is a web page. Write to {path}.", path=path.with_suffix(".html"))
        )
    request.save(page(request.book, request.chapter, scoring, request.caption()), path)
    if path != Path("-"):
        warn(_("Wrote {path}. Open it in a browser.", path=path))
