"""The options that commands share. Each group reaches a command as one typed record."""

from collections.abc import Callable, Iterable
from functools import partial, wraps
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from tfidf.cli.request import Request
from tfidf.messages import _
from tfidf.output.destination import Output
from tfidf.output.formats import FORMATS
from tfidf.settings import (
    K1,
    SCORINGS,
    SEGMENTERS,
    TOP,
    B,
    Options,
    Scoring,
    ScoringName,
    Settings,
    keyword_scoring,
)

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]

FILE = click.Path(path_type=Path)


def _together(*decorators: Decorator) -> Decorator:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def _record(
    name: str, make: Callable[..., object], fields: Iterable[str], shared: Iterable[str] = ()
) -> Decorator:
    """Pass these parameters to `make`, and give the command the result under `name`.

    The command gets those that are `shared` as well.
    """

    def decorate(command: Command) -> Command:
        @wraps(command)
        def with_record(**values: object) -> object:
            own = {field: values.pop(field) for field in fields if field in values}
            own |= {field: values[field] for field in shared if field in values}
            return command(**values, **{name: make(**own)})

        return with_record

    return decorate


def _files(*names: str, help: str) -> Decorator:
    return click.option(*names, type=FILE, multiple=True, metavar="FILE", help=help)


def _turns_off(flag: str, name: str, help: str) -> Decorator:
    """Return a flag that sets `name` to False. Versions of click disagree on `flag_value`."""
    return click.option(
        flag, name, is_flag=True, callback=lambda context, option, given: not given, help=help
    )


def _output_file(help: str) -> Decorator:
    return click.option("--output", "-o", "file", type=FILE, metavar="FILE", help=help)


def was_given(option: str) -> bool:
    source = click.get_current_context().get_parameter_source(option)
    return source is not ParameterSource.DEFAULT


top = click.option(
    "--top",
    "-n",
    type=click.IntRange(0),
    default=TOP,
    metavar="N",
    help=_("How many: {default}, or 0 for all.", default=TOP),
)
bm25 = _together(
    click.option("--k1", default=K1, help=_("BM25: how slowly repeats stop counting (2).")),
    click.option("--b", default=B, help=_("BM25: how much length counts, 0 to 1 (0.75).")),
)
idf = click.option(
    "--idf",
    metavar="FILE|general|book",
    help=_("Take the idf from a table in jieba's format, from jieba's own, or from the book."),
)


def scoring(default: ScoringName, *more: Decorator) -> Decorator:
    """Gives `scoring: Scoring`."""

    def chosen(name: ScoringName | None, raw: bool, **rest: Any) -> Scoring:
        return Scoring(name or (keyword_scoring(raw) if default == "story" else default), **rest)

    help = _("The formula ({default}).", default=default)
    return _together(
        click.option("--scoring", "name", type=click.Choice(SCORINGS), help=help),
        *more,
        _record("scoring", chosen, ["name", "k1", "b", "idf"], ["raw"]),
    )


reading = _together(
    click.option("--encoding", metavar="NAME", help=_("The book's encoding, if detection fails.")),
    click.option("--heading", metavar="REGEX", help=_("The matching lines are the headings.")),
)

matching = _together(
    reading,
    _files("--dict", "dictionaries", help=_("Words to keep whole, in jieba's format.")),
    _files("--aliases", help=_("Lines of names that count as the first.")),
    _turns_off(
        "--no-aliases",
        "default_aliases",
        help=_("Do not join a person's names, nor read the aliases beside the book."),
    ),
)

counting = _together(
    matching,
    _files("--stopwords", help=_("More words to leave out.")),
    _turns_off("--no-stopwords", "default_stopwords", help=_("Keep function words.")),
    click.option(
        "--min-length",
        type=click.IntRange(1),
        default=Settings.min_length,
        metavar="N",
        help=_("Shortest term (2)."),
    ),
    click.option(
        "--segmenter",
        type=click.Choice(SEGMENTERS),
        default=Settings.segmenter,
        help=_("What cuts words (rjieba)."),
    ),
    click.option(
        "--raw", is_flag=True, help=_("Plain jieba: no cleaning, discovery or stop words.")
    ),
)

# Gives `options: Options`, from those of the groups above that the command has.
as_options = _record("options", Options, Options.__annotations__)


def output(*own_suffixes: str) -> Decorator:
    """Gives `output: Output`. The command may also write files with these suffixes."""
    return _together(
        click.option(
            "--format",
            "chosen_format",
            type=click.Choice(FORMATS),
            help=_("A table on a terminal, else tsv."),
        ),
        _output_file(help=_("Write to a file, as its suffix says.")),
        _turns_off("--no-header", "header", help=_("Leave out the column names.")),
        _record(
            "output",
            partial(Output, own_suffixes=own_suffixes),
            ["chosen_format", "file", "header"],
        ),
    )


page_output = _together(
    _output_file(help=_("The page (the book's name with .html).")),
    _record("output", partial(Output, own_suffixes=(".html", ".htm"), has_rows=False), ["file"]),
)


def question(
    *own: Decorator, writes: Decorator | None = None, chapter_required: bool = False
) -> Decorator:
    """Gives `request: Request`, from BOOK and the options that every question has."""
    return _together(
        click.argument("path", type=click.Path(allow_dash=True), metavar="BOOK"),
        click.option(
            "--chapter",
            "-c",
            metavar="SEL",
            required=chapter_required,
            multiple=True,
            callback=lambda context, option, given: ",".join(given) if given else None,
            help=_("Chapters: 72, 59-61, 81-, 楔子, words of a title, or all."),
        ),
        click.option(
            "--until", metavar="SEL", help=_("Answer as if the book ended with this chapter.")
        ),
        *own,
        as_options,
        writes or output(),
        _record("request", Request, ["path", "chapter", "options", "output"], ["scoring"]),
    )
