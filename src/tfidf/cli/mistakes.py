"""What people type first, answered with the command that they meant."""

import os
import re
from collections.abc import Iterable

import click

from tfidf.messages import TfidfError, _
from tfidf.sources.files import SUFFIXES, possible_paths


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
