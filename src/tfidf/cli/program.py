"""What people type first, answered with the command that they meant."""

import os
import re
from collections.abc import Callable, Iterable

import click

from tfidf import __version__
from tfidf.messages import TfidfError, _
from tfidf.sources.files import SUFFIXES, possible_paths

# What people type first, answered with the command that they meant.


class Command(click.Command):
    """`tfidf keywords 西游记.txt 72` lacks its --chapter."""

    allow_extra_args = True

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        typed = list(args)
        if (corrected := [self._with_two_hyphens(word) for word in args]) != typed:
            raise _meant([self.name or "", *corrected])
        if not (extra := super().parse_args(ctx, args)) or ctx.resilient_parsing:
            return extra
        if all(map(_is_a_book, extra)):
            raise TfidfError(_("Give one book. To compare several, give the folder they are in."))
        for word in extra:
            del typed[len(typed) - 1 - typed[::-1].index(word)]
        raise _meant([self.name or "", *typed, "--chapter", ",".join(extra)])

    def _with_two_hyphens(self, word: str) -> str:
        """--chapter for -chapter, and for the ——chapter of a Chinese input method."""
        option = re.sub("^[-—–－]+", "--", word)
        known = len(option) > 3 and any(option in parameter.opts for parameter in self.params)
        return option if known else word


class Program(click.Group):
    """`tfidf 西游记.txt` lacks its command."""

    command_class = Command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        book, *rest = args
        if book in self.commands or not _is_a_book(book):
            return super().resolve_command(ctx, args)
        if rest and rest[0] in self.commands:
            raise _meant([rest[0], book, *rest[1:]])
        lacks_option = rest and not rest[0].startswith("-")
        raise _meant(["keywords", book, *(["--chapter"] if lacks_option else []), *rest])


def _is_a_book(word: str) -> bool:
    return word.lower().endswith(SUFFIXES) or any(map(os.path.exists, possible_paths(word)))


def _meant(words: Iterable[str]) -> TfidfError:
    """Double quotes work in every shell."""
    quoted = (word if re.fullmatch(r"[\w.,/\\:=-]+", word) else f'"{word}"' for word in words)
    return TfidfError(_("Did you mean: tfidf {line}", line=" ".join(quoted)))


# The `tfidf` command, to which the others are added.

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
