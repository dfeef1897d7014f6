"""Where rows go and in what form, and the notes that go beside them."""

import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

from tfidf.atomic import replacing
from tfidf.cli.formats import WRITERS, Row, printable
from tfidf.errors import TfidfError

if TYPE_CHECKING:
    from tfidf.cli.views import Screen

View = Callable[["Screen"], None]


def warn(message: str) -> None:
    print(f"tfidf: {printable(message)}", file=sys.stderr, flush=True)


@dataclass(frozen=True)
class Output:
    chosen_format: str | None
    path: Path | None
    header: bool

    @classmethod
    def of(cls, given: dict[str, Any]) -> "Output":
        path = None if given["output"] == Path("-") else given["output"]
        if path and path.suffix.lower() in (".xls", ".xlsx"):
            raise TfidfError(
                f"For a spreadsheet, write to {path.with_suffix('.csv')}: Excel opens it."
            )
        return cls(given["format"], path, header=not given["no_header"])

    @property
    def format(self) -> str:
        if self.chosen_format:
            return self.chosen_format
        if self.path:
            suffix = self.path.suffix.lower()[1:]
            return suffix if suffix in WRITERS else "tsv"
        return "table" if sys.stdout.isatty() else "tsv"

    def write(
        self,
        kind: Any,
        rows: Iterable[Row],
        view: View,
        extra: str | None = None,
    ) -> None:
        """Write rows of a `TypedDict` kind, with its `extra` column if any, or draw their view."""
        bom = self.format == "csv" and self.path is not None  # Excel needs it to see UTF-8
        with open_text(self.path, "utf-8-sig" if bom else "utf-8") as stream:
            if self.format == "table":
                from tfidf.cli.views import Screen

                view(Screen(stream, self.header))
            else:
                columns = [
                    c for c in kind.__annotations__ if c in kind.__required_keys__ or c == extra
                ]
                WRITERS[self.format](stream, columns, rows, self.header)


@contextmanager
def open_text(path: Path | None, encoding: str = "utf-8") -> Iterator[TextIO]:
    """A file that appears whole or not at all, or else standard output."""
    try:
        if path is None:
            yield sys.stdout
            sys.stdout.flush()
        else:
            with replacing(path) as raw, io.TextIOWrapper(raw, encoding, "replace", "\n") as stream:
                yield stream
    except OSError as error:
        if path is None:  # or Python would try the buffered rest again as it exits
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):  # `| head` has had enough
            raise TfidfError(f"Cannot write {path or 'the output'}: {error.strerror}.") from None


def protect(target: Path | None, inputs: Iterable[Path]) -> None:
    """Refuse to write over anything that the command reads."""
    if target is None or not os.path.isfile(target):
        return
    for path in inputs:
        if os.path.isfile(path) and target.samefile(path):
            raise TfidfError(f"{target} is one of the inputs. Write to another file.")
