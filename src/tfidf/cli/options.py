"""Define the options that commands share, as decorators.

click passes each option to a command as a keyword argument. Most groups of options here are
bundled on the way, so that a command gets one typed object for the group: a `Scoring`, an
`Options`, an `Output` or a `Request`. In the help, `help_layout` puts the options under titles,
each in the order of their decorators.
"""

from collections.abc import Callable, Collection, Iterable
from functools import partial, wraps
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from tfidf.cli.request import Request
from tfidf.messages import _
from tfidf.output.destination import PICTURE_SUFFIXES, Output
from tfidf.output.formats import OUTPUT_FORMATS
from tfidf.settings import (
    DEFAULT_B,
    DEFAULT_K1,
    DEFAULT_TOP,
    SCORINGS,
    SEGMENTERS,
    Options,
    Scoring,
    ScoringName,
    Settings,
    default_keyword_scoring,
)

# The function that does a command's work, which click calls its callback.
Callback = Callable[..., Any]
Decorator = Callable[[Callback], Callback]

PATH_PARAMETER = click.Path(path_type=Path)


# The options further down are built when this module is imported, so their helpers come first.
def _stack(*decorators: Decorator) -> Decorator:
    """Return one decorator that acts as these would, if written above a function in this order."""

    def decorate(callback: Callback) -> Callback:
        """Apply the decorators, the last one first."""
        for decorator in reversed(decorators):
            callback = decorator(callback)
        return callback

    return decorate


def _bundle(
    name: str, build: Callable[..., object], consumed: Collection[str], shared: Iterable[str] = ()
) -> Decorator:
    """Return a decorator that replaces some of a command's arguments with one called `name`.

    The new argument is what `build` returns, when given the `consumed` and `shared` arguments that
    the command has. The command no longer gets the `consumed` ones, but still gets the `shared`
    ones. Bundles are built from the top decorator down, so a lower one can take in a higher one.
    """

    def decorate(callback: Callback) -> Callback:
        """Return the callback, wrapped so that it gets the bundle."""

        @wraps(callback)
        def call_with_bundle(**arguments: object) -> object:
            """Build the bundle, and call the callback with it and the remaining arguments."""
            fields = {key: arguments.pop(key) for key in consumed if key in arguments}
            fields |= {key: arguments[key] for key in shared if key in arguments}
            bundle = build(**fields)
            return callback(**arguments, **{name: bundle})

        return call_with_bundle

    return decorate


def _word_list_option(*declarations: str, help: str) -> Decorator:
    """Return an option that names a file, and may be given several times."""
    return click.option(
        *declarations, type=PATH_PARAMETER, multiple=True, metavar="FILE", help=help
    )


def _negative_flag(flag: str, name: str, help: str) -> Decorator:
    """Return a flag that makes the argument `name` False. Without the flag it is True.

    It uses a callback, because versions of click disagree on `flag_value`.
    """
    return click.option(
        flag, name, is_flag=True, callback=lambda context, option, is_given: not is_given, help=help
    )


def _output_file_option(help: str) -> Decorator:
    """Return the -o option, which sets the argument `file`."""
    return click.option("--output", "-o", "file", type=PATH_PARAMETER, metavar="FILE", help=help)


def is_option_given(name: str) -> bool:
    """Return whether the user gave an option of the running command, even at its default value."""
    source = click.get_current_context().get_parameter_source(name)
    return source is not ParameterSource.DEFAULT


top_option = click.option(
    "--top",
    "-n",
    type=click.IntRange(0),
    default=DEFAULT_TOP,
    metavar="N",
    help=_("How many: {default}, or 0 for all.", default=DEFAULT_TOP),
)

bm25_options = _stack(
    click.option("--k1", default=DEFAULT_K1, help=_("BM25: how slowly repeats stop counting (2).")),
    click.option("--b", default=DEFAULT_B, help=_("BM25: how much length counts, 0 to 1 (0.75).")),
)

idf_option = click.option(
    "--idf",
    metavar="FILE|general|book",
    help=_("Take the idf from a table in jieba's format, from jieba's own, or from the book."),
)


def scoring_options(default: ScoringName, *parameter_options: Decorator) -> Decorator:
    """Return a decorator that adds --scoring, and gives the command `scoring: Scoring`.

    `parameter_options` may be `bm25_options` and `idf_option`, whose values go into the `Scoring`
    too. The command must also have `counting_options`, because --raw can change the default.
    """

    def build_scoring(name: ScoringName | None, raw: bool, **parameters: Any) -> Scoring:
        """Return the scoring that was named, or else the default. --raw replaces "story"."""
        if name is None:
            name = default_keyword_scoring(raw) if default == "story" else default
        return Scoring(name, **parameters)

    return _stack(
        click.option(
            "--scoring",
            "name",
            type=click.Choice(SCORINGS),
            help=_("The formula ({default}).", default=default),
        ),
        *parameter_options,
        _bundle("scoring", build_scoring, consumed=["name", "k1", "b", "idf"], shared=["raw"]),
    )


# A command takes one of the next three groups, each of which includes the one before it. To add a
# setting, put its option in a group, and a field of the same name in `Options` and `Settings`.

# For a command that only reads a book and splits it into chapters.
reading_options = _stack(
    click.option("--encoding", metavar="NAME", help=_("The book's encoding, if detection fails.")),
    click.option("--heading", metavar="REGEX", help=_("The matching lines are the headings.")),
)

# For a command that also looks for given terms in the text.
matching_options = _stack(
    reading_options,
    _word_list_option("--dict", "dictionaries", help=_("Words to keep whole, in jieba's format.")),
    _word_list_option("--aliases", help=_("Lines of names that count as the first.")),
    _negative_flag(
        "--no-aliases",
        "default_aliases",
        help=_("Do not join a person's names, nor read the aliases beside the book."),
    ),
)

# For a command that segments the book and counts all its terms.
counting_options = _stack(
    matching_options,
    _word_list_option("--stopwords", help=_("More words to leave out.")),
    _negative_flag("--no-stopwords", "default_stopwords", help=_("Keep function words.")),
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

# Gives the command `options: Options`, made from its group above and from --until if it has that.
bundle_book_options = _bundle("options", Options, consumed=Options.__annotations__)


def output_options(*extra_suffixes: str) -> Decorator:
    """Return a decorator that adds --format, -o and --no-header, and gives `output: Output`.

    `extra_suffixes` are those of the files that the command can write besides rows, such as ".svg".
    """
    return _stack(
        click.option(
            "--format",
            "chosen_format",
            type=click.Choice(OUTPUT_FORMATS),
            help=_("A table on a terminal, else tsv."),
        ),
        _output_file_option(help=_("Write to a file, as its suffix says.")),
        _negative_flag("--no-header", "header", help=_("Leave out the column names.")),
        _bundle(
            "output",
            partial(Output, extra_suffixes=extra_suffixes),
            consumed=["chosen_format", "file", "header"],
        ),
    )


# For a command that can also draw its answer.
picture_output_options = output_options(*PICTURE_SUFFIXES)

# Takes the place of `output_options` for the report, which has no rows and so needs only -o.
web_page_option = _stack(
    _output_file_option(help=_("The page (the book's name with .html).")),
    _bundle(
        "output",
        partial(Output, extra_suffixes=(".html", ".htm"), has_rows=False),
        consumed=["file"],
    ),
)


def question_options(
    *command_options: Decorator, output: Decorator | None = None, chapter_required: bool = False
) -> Decorator:
    """Return the decorator for a command that asks about one book. It gives `request: Request`.

    It adds BOOK, --chapter, --until, the `command_options`, and then `output`, which is
    `output_options()` by default. Options that no bundle consumes, such as --top, reach the
    command as arguments of their own. So does `scoring`, if it has `scoring_options`.
    """
    return _stack(
        click.argument("book_argument", type=click.Path(allow_dash=True), metavar="BOOK"),
        click.option(
            "--chapter",
            "-c",
            "selection",
            metavar="SEL",
            required=chapter_required,
            multiple=True,
            # -c 2 -c 4 means the same as -c 2,4.
            callback=lambda context, option, values: ",".join(values) if values else None,
            help=_("Chapters: 72, 59-61, 81-, 楔子, words of a title, or all."),
        ),
        click.option(
            "--until", metavar="SEL", help=_("Answer as if the book ended with this chapter.")
        ),
        *command_options,
        bundle_book_options,
        output or output_options(),
        _bundle(
            "request",
            Request,
            consumed=["book_argument", "selection", "options", "output"],
            shared=["scoring"],
        ),
    )
