"""The `tfidf` command, to which the others are added."""

from collections.abc import Callable

import click

from tfidf import __version__
from tfidf.cli.mistakes import Program
from tfidf.messages import _

NOTHING_FOUND, FAILED = 1, 2


def _help(summary: str, example: str, details: str = "") -> str:
    return "\n\n".join(filter(None, [summary, details, _("Example: tfidf {line}", line=example)]))


@click.group(
    cls=Program,
    help=_help(
        _("Keywords for every chapter of a Chinese novel."),
        "keywords 西游记.txt --chapter 72",
        _(
            "BOOK is a .txt file in any common encoding, an .epub, a folder, or - for standard"
            " input. A name that is not found is looked up in ./corpora/."
        ),
    ),
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(
    __version__, message="%(prog)s %(version)s", help=_("Show the version and exit.")
)
def tfidf() -> None:
    pass


def command(
    summary: str, example: str, details: str = ""
) -> Callable[[Callable[..., int | None]], click.Command]:
    """Add a command, which is named by the first word of its example."""
    return tfidf.command(
        example.split()[0], short_help=summary, help=_help(summary, example, details)
    )
