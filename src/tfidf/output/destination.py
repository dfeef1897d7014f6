"""Send an answer to a file or to standard output, and warnings to standard error.

`Output` chooses the format and writes the rows. `overwriting` says which files may be written.
"""

import errno
import io
import os
import sys
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TextIO, TypeVar

from tfidf.analysis.rows import GlossaryEntry
from tfidf.atomic import atomic_write, descriptor_of
from tfidf.lazy_regex import lazy_regex
from tfidf.messages import TfidfError, _, describe_os_error
from tfidf.output.formats import WRITERS, Row, printable

if TYPE_CHECKING:
    from tfidf.output.views import Screen

RowT = TypeVar("RowT", bound=Row)
# A view draws an answer for people. It is called only if the format is "table".
View = Callable[["Screen"], None]

# The file name that stands for standard output, as in `-o -`.
STDOUT_PATH = Path("-")

PICTURE_SUFFIXES = (".png", ".svg")
# Suffixes of well-known formats that rows are not written in.
_SPREADSHEET_SUFFIX = lazy_regex(r"\.(?:xls[xmb]?|ods|et|numbers)")
_UNSUPPORTED_SUFFIX = lazy_regex(
    r"\.(?:png|jpe?g|gif|bmp|tiff?|webp|svg|eps|pdf|docx?|rtf|odt|wps|pptx?|epub|mobi|x?html?"
    r"|md|tex|xml|gexf|gephi|graphml|gml|dot|parquet|feather|pkl|pickle|np[yz]|db|sqlite3?"
    r"|zip|[gx]z|7z|rar)"
)

# The last line of a table that is saved to a file, since a table has no other fixed part.
TABLE_FOOTER = "-- tfidf --"
GLOSSARY_FOOTER = "-- tfidf glossary --"  # such a table may have been edited, and is never replaced
# The first line of a glossary in a TSV file. The tools skip it, and OmegaT learns the encoding.
ENCODING_COMMENT = "# -*- coding: utf-8 -*-"


@dataclass(frozen=True)
class Output:
    """Where a command's answer goes, and in what format."""

    chosen_format: str | None = None  # as given with --format
    file: Path | None = None  # as given with -o, so it may be "-"
    header: bool = True
    extra_suffixes: tuple[str, ...] = ()  # of what the command can write besides rows, as .svg
    has_rows: bool = True  # false for the report, which checks its own suffix

    def __post_init__(self) -> None:
        """Raise an error, before any work is done, for a wrong suffix or a closed output."""
        if self.is_picture and self.chosen_format:
            raise TfidfError(_("To write {suffix}, leave out --format.", suffix=self.suffix))
        if self.has_rows and not self.is_picture:
            _check_suffix(self.path, self.extra_suffixes)
        if self.path is None and sys.stdout is None:
            raise TfidfError(_("Standard output is closed. Write to a file with -o."))

    @property
    def path(self) -> Path | None:
        """The file to write, or None for standard output."""
        return None if self.file == STDOUT_PATH else self.file

    @property
    def suffix(self) -> str:
        """The file's suffix in lower case, such as ".csv", or "" if there is none."""
        return self.path.suffix.lower() if self.path else ""

    @property
    def is_picture(self) -> bool:
        """Whether the file's suffix asks for a picture, and the command can draw one."""
        return self.suffix in PICTURE_SUFFIXES and self.suffix in self.extra_suffixes

    @property
    def format(self) -> str:
        """The format to write: the chosen one, or else the one that the file's suffix names.

        Failing those, a terminal gets "table", and a pipe or any other file gets "tsv".
        """
        if self.chosen_format:
            return self.chosen_format
        if self.path:
            suffix_format = self.suffix.removeprefix(".")
            return suffix_format if suffix_format in WRITERS else "tsv"
        return "table" if sys.stdout.isatty() else "tsv"

    def shares_stdout_with(self, export: Path | None) -> bool:
        """Return whether the rows would be mixed with an export that goes to standard output."""
        return export == STDOUT_PATH and self.path is None

    def check_export(self, export: Path | None) -> None:
        """Raise an error if the --export file has an unsupported suffix, or is the -o file too."""
        _check_suffix(export)
        if export and self.path and os.path.realpath(self.path) == os.path.realpath(export):
            raise TfidfError(_("--export and --output name the same file. Leave out --output."))

    def write(
        self,
        row_type: type[RowT],
        rows: Iterable[RowT],
        view: View,
        omitted_columns: Container[str] = (),
    ) -> None:
        """Write the rows in a machine format, or call `view` if the format is "table".

        The columns are the keys of `row_type`, a `TypedDict`. `omitted_columns` names the optional
        keys that these rows lack. The caller must have called `check_safe_to_write`.
        """
        with open_output(self.path, self._encoding) as stream:
            self._write_to(stream, row_type, rows, view, omitted_columns)

    def is_already_saved(self, row_type: type[RowT], rows: Iterable[RowT], view: View) -> bool:
        """Return whether the file exists, and has the very bytes that `write` would give it."""
        if not self.path or not os.path.isfile(self.path) or descriptor_of(self.path) is not None:
            return False
        stream = io.StringIO()
        self._write_to(stream, row_type, rows, view)
        try:
            return self.path.read_bytes() == stream.getvalue().encode(self._encoding, "replace")
        except OSError:
            return False

    @property
    def _encoding(self) -> str:
        """UTF-8, with the byte-order mark that Excel needs to see this in a CSV file."""
        return "utf-8-sig" if self.format == "csv" and self.path else "utf-8"

    def _write_to(
        self,
        stream: TextIO,
        row_type: type[RowT],
        rows: Iterable[RowT],
        view: View,
        omitted_columns: Container[str] = (),
    ) -> None:
        """Write to a stream what `write` describes."""
        is_glossary = row_type is GlossaryEntry
        if self.format == "table":
            from tfidf.output.views import Screen  # rich is slow to load

            view(Screen(stream, self.header))
            if self.path and descriptor_of(self.path) is None:
                print(GLOSSARY_FOOTER if is_glossary else TABLE_FOOTER, file=stream)
        else:
            columns = [key for key in row_type.__annotations__ if key not in omitted_columns]
            # A translation tool would take the header of such a file for an entry.
            is_tsv_glossary = is_glossary and self.format == "tsv"
            if is_tsv_glossary and self.path:
                print(ENCODING_COMMENT, file=stream)
            WRITERS[self.format](stream, columns, rows, self.header and not is_tsv_glossary)


def _check_suffix(path: Path | None, extra_suffixes: Iterable[str] = ()) -> None:
    """Raise an error if a file's suffix promises a well-known format that the file would not have.

    So out.xlsx and out.pdf are errors, but out.csv and out.dat are not. The message
    names the suffixes of rows, after any `extra_suffixes` that the command can write.
    """
    if path is None:
        return
    suffix = path.suffix.lower()
    if _SPREADSHEET_SUFFIX.fullmatch(suffix):
        csv_path = path.with_suffix(".csv")
        raise TfidfError(_("For a spreadsheet, write to {path}: Excel opens it.", path=csv_path))
    if _UNSUPPORTED_SUFFIX.fullmatch(suffix):
        choices = ", ".join([*extra_suffixes, *(f".{name}" for name in WRITERS)])
        raise TfidfError(
            _(
                "This command cannot write {suffix}. Try {choices} or .txt.",
                suffix=suffix,
                choices=choices,
            )
        )


@contextmanager
def open_output(path: Path | None, encoding: str = "utf-8") -> Iterator[TextIO]:
    """Yield a stream to a file that appears whole or not at all, or to standard output.

    None and "-" mean standard output. A failure to write becomes a `TfidfError`, except that a
    pipe which its reader has closed, as `| head` does, ends the writing quietly.
    """
    if path == STDOUT_PATH:
        path = None
    try:
        if path is None:
            yield sys.stdout
            sys.stdout.flush()
        else:
            with (
                atomic_write(path) as byte_stream,
                io.TextIOWrapper(byte_stream, encoding, errors="replace", newline="\n") as stream,
            ):
                yield stream
    except OSError as error:
        if path is None:
            _redirect_to_null(sys.stdout)
        is_closed_windows_pipe = path is None and error.errno == errno.EINVAL
        if error.errno == errno.EPIPE or is_closed_windows_pipe:
            return
        raise TfidfError(
            _(
                "Cannot write {path}: {reason}.",
                path=path or _("the output"),
                reason=describe_os_error(error),
            )
        ) from None


def warn(message: str) -> None:
    """Print a message on standard error. If that is closed or full, drop the message and go on."""
    if not sys.stderr:
        return
    try:
        print(f"tfidf: {printable(message)}", file=sys.stderr, flush=True)
    except OSError:
        _redirect_to_null(sys.stderr)


def _redirect_to_null(stream: TextIO) -> None:
    """Send the rest of a failed stream nowhere, or Python would try to write it again at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
