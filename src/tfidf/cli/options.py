"""The options that commands share, so that each means the same wherever it applies."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from tfidf.cli.formats import FORMATS
from tfidf.settings import K1, SCORINGS, SEGMENTERS, TOP, B, Settings

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

_FILE = click.Path(path_type=Path)


def _together(*decorators: Decorator) -> Decorator:
    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def _files(*names: str, help: str) -> Decorator:
    return click.option(*names, type=_FILE, multiple=True, metavar="FILE", help=help)


book = click.argument("book", type=click.Path(allow_dash=True))


def chapter(*, required: bool = False) -> Decorator:
    return click.option(
        "--chapter",
        "-c",
        metavar="SEL",
        required=required,
        multiple=True,
        callback=lambda context, option, given: ",".join(given) if given else None,
        help="Chapters: 72, 59-61, 81-, 楔子, words of a title, or all.",
    )


top = click.option(
    "--top",
    "-n",
    type=click.IntRange(0),
    default=TOP,
    metavar="N",
    help="How many: 20, or 0 for all.",
)

bm25 = _together(
    click.option("--k1", default=K1, help="BM25: how slowly repeats stop counting (2)."),
    click.option("--b", default=B, help="BM25: how much length counts, 0 to 1 (0.75)."),
)


def formula(default: str) -> Decorator:
    choice = click.Choice(SCORINGS)
    return click.option("--scoring", type=choice, default=default, help=f"The formula ({default}).")


def scoring(default: str) -> Decorator:
    idf_help = "Take the idf from a table in jieba's format, from jieba's own, or from the book."
    idf = click.option("--idf", metavar="FILE|general|book", help=idf_help)
    return _together(formula(default), bm25, idf)


reading = _together(
    click.option("--encoding", metavar="NAME", help="The book's encoding, if detection fails."),
    click.option("--heading", metavar="REGEX", help="Exactly the matching lines are headings."),
)

names = _together(
    _files("--dict", "dictionaries", help="Words to keep whole, in jieba's format."),
    _files("--aliases", help="Lines of names that count as the first."),
)

counting = _together(
    reading,
    names,
    _files("--stopwords", help="More words to leave out."),
    click.option(
        "--no-stopwords",
        "default_stopwords",
        flag_value=False,
        default=True,
        help="Keep function words.",
    ),
    click.option(
        "--min-length",
        type=click.IntRange(1),
        default=Settings.min_length,
        metavar="N",
        help="Shortest term (2).",
    ),
    click.option(
        "--segmenter",
        type=click.Choice(SEGMENTERS),
        default=Settings.segmenter,
        help="What cuts words (rjieba).",
    ),
    click.option("--raw", is_flag=True, help="Plain jieba: no cleaning, discovery or stop words."),
)

output = _together(
    click.option("--format", type=click.Choice(FORMATS), help="A table on a terminal, else tsv."),
    click.option(
        "--output", "-o", type=_FILE, metavar="FILE", help="Write to a file, as its suffix says."
    ),
    click.option("--no-header", is_flag=True, help="Leave out the column names."),
)
