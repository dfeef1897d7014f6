"""Where rows go and in what form, and the notes that go beside them."""

import csv
import errno
import io
import os
import re
import sys
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO, TypeVar

from tfidf.analysis.rows import ROW_TYPES
from tfidf.atomic import atomic_write, descriptor_of
from tfidf.messages import TfidfError, _, reason
from tfidf.output.formats import WRITERS, Row, printable
from tfidf.sources.files import list_suffix, possible_paths, would_join

# Where rows go and in what form, and the notes that go beside them.

if TYPE_CHECKING:
    from tfidf.output.views import Screen

R = TypeVar("R", bound=Row)
View = Callable[["Screen"], None]

_SPREADSHEETS = re.compile(r"\.(?:xls[xmb]?|ods|et|numbers)")
_OTHER_FORMATS = re.compile(
    r"\.(?:png|jpe?g|gif|bmp|tiff?|webp|svg|eps|pdf|docx?|rtf|odt|wps|pptx?|epub|mobi|x?html?"
    r"|md|tex|xml|gexf|gephi|graphml|gml|dot|parquet|feather|pkl|pickle|np[yz]|db|sqlite3?"
    r"|zip|[gx]z|7z|rar)"
)


def warn(message: str) -> None:
    """Print a message on standard error. If that is closed or full, the answer still goes out."""
    if not sys.stderr:
        return
    try:
        print(f"tfidf: {printable(message)}", file=sys.stderr, flush=True)
    except OSError:
        _discard(sys.stderr)


def _discard(stream: TextIO) -> None:
    """Send the rest of a stream nowhere, or Python would try to write it again as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _refuse_other_formats(path: Path | None) -> None:
    """A file must not get a name that promises a format which it does not have."""
    suffix = path.suffix.lower() if path else ""
    if path and _SPREADSHEETS.fullmatch(suffix):
        csv = path.with_suffix(".csv")
        raise TfidfError(_("For a spreadsheet, write to {path}: Excel opens it.", path=csv))
    if _OTHER_FORMATS.fullmatch(suffix):
        raise TfidfError(
            _("This command cannot write {suffix}. Try .csv, .json or .txt.", suffix=suffix)
        )


@dataclass(frozen=True)
class Output:
    chosen_format: str | None = None
    file: Path | None = None
    header: bool = True
    own_suffixes: tuple[str, ...] = ()  # of other formats that this command does write
    has_rows: bool = True

    def __post_init__(self) -> None:
        if self.has_rows and (self.chosen_format or self.suffix not in self.own_suffixes):
            _refuse_other_formats(self.path)
        if self.path is None and sys.stdout is None:
            raise TfidfError(_("Standard output is closed. Write to a file with -o."))

    @property
    def path(self) -> Path | None:
        """None for standard output."""
        return None if self.file == Path("-") else self.file

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower() if self.path else ""

    @property
    def format(self) -> str:
        if self.chosen_format:
            return self.chosen_format
        if self.path:
            return self.suffix[1:] if self.suffix[1:] in WRITERS else "tsv"
        return "table" if sys.stdout.isatty() else "tsv"

    def check_export(self, export: Path | None) -> None:
        """Refuse a second file that cannot be written beside this output."""
        _refuse_other_formats(export)
        if export and self.path and os.path.realpath(self.path) == os.path.realpath(export):
            raise TfidfError(_("--export and --output name the same file. Leave out --output."))

    def write(
        self, kind: type[R], rows: Iterable[R], view: View, leave_out: Container[str] = ()
    ) -> None:
        """Write rows of a `TypedDict` kind, less some columns if need be, or draw their view."""
        bom = self.format == "csv" and self.path is not None  # Excel needs it to see UTF-8
        with open_text(self.path, "utf-8-sig" if bom else "utf-8") as stream:
            if self.format == "table":
                from tfidf.output.views import Screen

                view(Screen(stream, self.header))
                if self.path and descriptor_of(self.path) is None:
                    print(TABLE_FOOTER, file=stream)
            else:
                columns = [name for name in kind.__annotations__ if name not in leave_out]
                WRITERS[self.format](stream, columns, rows, self.header)


@contextmanager
def open_text(path: Path | None, encoding: str = "utf-8") -> Iterator[TextIO]:
    """A file that appears whole or not at all, or else standard output."""
    path = None if path == Path("-") else path
    try:
        if path is None:
            yield sys.stdout
            sys.stdout.flush()
        else:
            with (
                atomic_write(path) as raw,
                io.TextIOWrapper(raw, encoding, "replace", "\n") as stream,
            ):
                yield stream
    except OSError as error:
        if path is None:
            _discard(sys.stdout)
        # `| head` has had enough. On Windows a closed pipe gives EINVAL.
        if error.errno != errno.EPIPE and (path or error.errno != errno.EINVAL):
            raise TfidfError(
                _(
                    "Cannot write {path}: {reason}.",
                    path=path or _("the output"),
                    reason=reason(error),
                )
            ) from None


# Decide whether a file may be written. Only earlier output is ever replaced.

SAMPLE_SIZE = 8192  # bytes that are read from the start of a file

# The last line of a table that is saved to a file, since a table has no other fixed part.
TABLE_FOOTER = "-- tfidf --"
# How a picture and a report begin.
_DRAWING = re.compile(
    r'<svg xmlns="[^"]*" text-anchor="middle" dominant-baseline="central" viewBox='
    r'|<!DOCTYPE html>\n.{0,80}<meta name="generator" content="tfidf ',
    re.S,
)
_IDF_LINE = re.compile(r"\S+ \d+(?:\.\d+|(?:\.\d+)?e-\d+)")
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")


def check_target(target: Path | None, inputs: Iterable[Path], *, idf_table: bool = False) -> None:
    """Raise an error if writing to `target` would lose anything, or change what a book is.

    An IDF table may be the user's own, so only another one replaces it.
    """
    if target is None or target == Path("-"):
        return
    check_not_input(target, inputs)
    if list_suffix(target):
        raise TfidfError(
            _("{path} would be read as a word list. Write to another file.", path=target)
        )
    if _holds_something_else(target, idf_table):
        raise TfidfError(
            _(
                "{path} is not earlier output of tfidf, so it stays. Write to another file.",
                path=target,
            )
        )


def check_not_input(target: Path, inputs: Iterable[Path]) -> None:
    """Raise an error if `target` is one of the inputs, or would be read with a folder of them."""
    for path in inputs:
        if os.path.isfile(target) and os.path.isfile(path) and target.samefile(path):
            raise TfidfError(_("{path} is one of the inputs. Write to another file.", path=target))
        if would_join(target, path):
            raise TfidfError(
                _("{path} would become a part of the book. Write to another folder.", path=target)
            )


def check_hides_no_book(target: Path | None, book: str) -> None:
    """Raise an error if the name `book` would lead to `target` next time, and not to the book."""
    for path in possible_paths(book) if target and book != "-" else ():
        if os.path.exists(path):
            return
        if os.path.abspath(path) == os.path.abspath(str(target)):
            raise TfidfError(
                _("{path} would be read in place of the book. Write to another file.", path=target)
            )


def _holds_something_else(path: Path, idf_table: bool) -> bool:
    """Return whether a file exists and has anything in it but our own output."""
    if not os.path.isfile(path) or descriptor_of(path) is not None:
        return False
    try:
        with path.open("rb") as stream:
            start = stream.read(SAMPLE_SIZE).decode("utf-8-sig", "replace")
            stream.seek(max(path.stat().st_size - len(TABLE_FOOTER) - 1, 0))
            end = stream.read()
    except OSError:
        return True
    return not (
        start in ("", "[]\n")
        or end == f"{TABLE_FOOTER}\n".encode()
        or _DRAWING.match(start)
        or _is_json_rows(start)
        or _is_delimited_rows(start)
        or (idf_table and all(map(_IDF_LINE.fullmatch, start.split("\n")[:-1] or [""])))
    )


def _is_json_rows(start: str) -> bool:
    """Return whether a text begins with a JSON object that has the keys of one of our rows."""
    first_row = start.removeprefix("[\n").partition("\n")[0]
    keys = re.findall(r'(?:^\{|, )"(\w+)": ', first_row)  # a long row is cut short, so not parsed
    return any(_are_columns(keys, row_type) for row_type in ROW_TYPES)


def _is_delimited_rows(start: str) -> bool:
    """Return whether a text begins with our header or one of our rows, as TSV or CSV."""
    first_line = start.partition("\n")[0].rstrip("\r")
    readings = [first_line.split("\t")]
    with suppress(csv.Error):
        readings += csv.reader([first_line])
    return any(
        _are_columns(cells, row_type) or _are_values(cells, row_type)
        for cells in readings
        for row_type in ROW_TYPES
    )


def _are_columns(names: list[str], row_type: Any) -> bool:
    columns = list(row_type.__annotations__)
    return names[:3] == columns[:3] and set(names) <= set(columns)


def _are_values(cells: list[str], row_type: Any) -> bool:
    """Return whether there are as many cells as such a row has, with numbers where it has them."""
    types = row_type.__annotations__.values()
    numbers = [cell for cell, kind in zip(cells, types, strict=False) if kind in (int, float)]
    fits = len(row_type.__required_keys__) <= len(cells) <= len(types)
    return fits and all(map(_NUMBER.fullmatch, numbers))
