"""Define the `tfidf` command, and the decorator that adds a subcommand to it.

A command line with a common mistake is not run. Its error shows the line that was probably meant.
"""

import os
import re
from collections.abc import Callable, Iterable

import click

from tfidf import __version__
from tfidf.cli.help_layout import write_option_groups
from tfidf.messages import TfidfError, _
from tfidf.sources.files import BOOK_SUFFIXES, possible_paths

EXIT_SUCCESS = 0
EXIT_NOTHING_FOUND = 1
EXIT_ERROR = 2


class Subcommand(click.Command):
    """A command such as `keywords`, which suggests a correction for mistyped arguments."""

    allow_extra_args = True  # so that `parse_args` gets them, and can say what was meant

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Parse the arguments as click does, but raise a helpful error for three mistakes.

        1. An option has the wrong dashes: `keywords 西游记.txt -chapter 72`.
        2. There are several books: `keywords 西游记.txt 红楼梦.txt`.
        3. Chapters lack their --chapter: `keywords 西游记.txt 72`.
        """
        command_name = self.name or ""
        typed_args = list(args)  # click empties the list that it parses
        corrected_args = [self._correct_dashes(argument) for argument in args]
        if corrected_args != typed_args:
            raise _did_you_mean_error([command_name, *corrected_args])

        extra_args = super().parse_args(ctx, args)
        if not extra_args or ctx.resilient_parsing:  # the latter is set for shell completion
            return extra_args
        if all(map(_is_book_argument, extra_args)):
            raise TfidfError(_("Give one book. To compare several, give the folder they are in."))
        other_args = _without_last_occurrences(typed_args, extra_args)
        raise _did_you_mean_error([command_name, *other_args, "--chapter", ",".join(extra_args)])

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Write the options in groups, where click would write one list."""
        write_option_groups(ctx, formatter)

    def _correct_dashes(self, argument: str) -> str:
        """Return a long option of this command with two hyphens, and anything else unchanged.

        So -chapter becomes --chapter, as does the ——chapter of a Chinese input method. An option of
        one letter is never changed: -b does not become --b.
        """
        option = re.sub("^[-—–－]+", "--", argument)
        is_long = len(option) > len("--b")
        if is_long and any(option in parameter.opts for parameter in self.params):
            return option
        return argument


class Program(click.Group):
    """The group of all subcommands, which suggests a correction if a book is typed first."""

    command_class = Subcommand

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """Find the subcommand as click does, but raise a helpful error if a book is in its place.

        For `tfidf 西游记.txt names` it suggests `names 西游记.txt`. With no subcommand it suggests
        `keywords`: for `tfidf 西游记.txt 72`, that is `keywords 西游记.txt --chapter 72`.
        """
        if args[0] in self.commands or not _is_book_argument(args[0]):
            return super().resolve_command(ctx, args)
        book, *rest = args
        if rest and rest[0] in self.commands:
            raise _did_you_mean_error([rest[0], book, *rest[1:]])
        if rest and not rest[0].startswith("-"):
            raise _did_you_mean_error(["keywords", book, "--chapter", *rest])
        raise _did_you_mean_error(["keywords", book, *rest])


def _is_book_argument(argument: str) -> bool:
    """Return whether an argument has a book's suffix, or names a file or folder that exists.

    This is true of 西游记.txt. It is false of 72, unless there is a file such as corpora/72.txt.
    """
    has_book_suffix = argument.lower().endswith(BOOK_SUFFIXES)
    return has_book_suffix or any(map(os.path.exists, possible_paths(argument)))


def _without_last_occurrences(arguments: list[str], unwanted: list[str]) -> list[str]:
    """Return the arguments without the last occurrence of each unwanted one."""
    backwards = arguments[::-1]
    for argument in unwanted:
        backwards.remove(argument)
    return backwards[::-1]


def _did_you_mean_error(arguments: Iterable[str]) -> TfidfError:
    """Return an error that suggests running tfidf with these arguments.

    An argument with a space or a special character gets double quotes, which work in every shell.
    """
    quoted = (
        argument if re.fullmatch(r"[\w.,/\\:=-]+", argument) else f'"{argument}"'
        for argument in arguments
    )
    return TfidfError(_("Did you mean: tfidf {line}", line=" ".join(quoted)))


def _help_text(summary: str, example: str, details: str = "") -> str:
    """Return a command's help, with a paragraph each for its summary, any details and example."""
    paragraphs = [summary, details, _("Example: tfidf {line}", line=example)]
    return "\n\n".join(paragraph for paragraph in paragraphs if paragraph)


@click.group(
    cls=Program,
    help=_help_text(
        summary=_("Keywords for every chapter of a Chinese novel."),
        example="keywords 西游记.txt --chapter 72",
        details=_(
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
    """Do nothing. click calls this before the subcommand, which does all the work."""


def command(
    summary: str, example: str, details: str = ""
) -> Callable[[Callable[..., int | None]], click.Command]:
    """Return a decorator that adds a function to `tfidf` as a subcommand.

    The first word of `example` is the subcommand's name. Its help comes from these arguments, so
    that it can be translated; users never see the function's docstring. The function returns an
    exit status, or None for success.
    """
    name = example.split()[0]
    return tfidf.command(name, short_help=summary, help=_help_text(summary, example, details))
