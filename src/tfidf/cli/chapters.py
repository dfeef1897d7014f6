"""The `chapters` command: how a book was split, and what looks odd."""

import click

from tfidf.analysis import rows
from tfidf.chapters.section import WHOLE_TEXT
from tfidf.cli.options import question, reading
from tfidf.cli.program import command
from tfidf.cli.request import Request
from tfidf.messages import _
from tfidf.output.destination import warn


@command(_("Show how the book was split, and what looks odd."), "chapters 西游记.txt")
@question(
    click.option("--text", is_flag=True, help=_("Add each section's text.")),
    click.option("--removed", is_flag=True, help=_("Add what cleaning takes out of each.")),
    reading,
)
def chapters(request: Request, text: bool, removed: bool) -> None:
    book, chapter = request.book, request.chapter
    found = book.chapters(chapter, text=text, removed=removed)
    unwanted = [name for name in ("text", "removed") if name not in found[0]]
    request.protect(request.output.path)
    request.output.write(rows.Chapter, found, lambda screen: screen.chapters(found), unwanted)
    for message in book.oddities(chapter) + book.notices(chapter, counts=False):
        warn(message)
    if any(row["chapter"] == WHOLE_TEXT for row in found):
        warn(_("No headings were found. If the book has some, describe them with --heading REGEX."))
    offers = book.other_splits() if chapter is None else []
    for message in offers:
        warn(message)
    if any("--heading" in message for message in offers):
        kept = f"{book.name}.heading"
        warn(_("To keep one for every command, save its pattern as {name} by the book.", name=kept))
