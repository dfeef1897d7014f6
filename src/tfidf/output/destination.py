"""Send an answer to a file or to standard output, and warnings to standard error.

`Output` chooses the format and writes the rows. Before a file is written, the `check_` functions
make sure that nothing of the user's is lost: only an empty file or earlier output is replaced.
"""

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
from typing import TYPE_CHECKING, Any, Literal, TextIO, TypeVar, get_args, get_origin

from tfidf.analysis.rows import ROW_TYPES, GlossaryEntry
from tfidf.atomic import atomic_write, descriptor_of
from tfidf.chapters.section import WHOLE_TEXT_LABEL
from tfidf.lazy_regex import lazy_regex
from tfidf.messages import TfidfError, _, describe_os_error
from tfidf.output.formats import WRITERS, Row, printable
from tfidf.output.pictures.png import is_own_png
from tfidf.sources.encoding import SAVED_GLOSSARY_START
from tfidf.sources.files import list_suffix, possible_paths, would_be_read_with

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

# Bytes that are read from the start of a file, to tell whether it is earlier output.
MAX_FILE_HEAD_BYTES = 8192
# Columns at the start of a header that must be ours, in order. Later ones may be optional.
MIN_MATCHING_COLUMNS = 3
# A row with no more columns than this may as well be a line of the user's own list.
MAX_AMBIGUOUS_COLUMNS = 5
# The last line of a table that is saved to a file, since a table has no other fixed part.
TABLE_FOOTER = "-- tfidf --"
# The first line of a glossary in a TSV file. The tools skip it, and OmegaT learns the encoding.
ENCODING_COMMENT = "# -*- coding: utf-8 -*-"
# How `pictures.svg.render_svg` and the report's page.html begin.
_SVG_OR_REPORT_START = lazy_regex(
    r'<svg xmlns="[^"]*" text-anchor="middle" dominant-baseline="central" viewBox='
    r'|<!DOCTYPE html>\n.{0,80}<meta name="generator" content="tfidf ',
    re.S,
)
# A term and its idf, such as "灯笼 1.5". The dictionary entry "灯笼 10" does not match.
_IDF_TABLE_LINE = lazy_regex(r"\S+ \d+(?:\.\d+|(?:\.\d+)?e-\d+)")
_CHAPTER_LABEL = lazy_regex(rf"(?:v\d+\.)?\d+[a-z]*|{WHOLE_TEXT_LABEL}")
_NUMERIC_CELL = lazy_regex(r"-?\d+(?:\.\d+)?")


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
            # The footer lets a later run replace the file, which must not happen to a glossary.
            if self.path and descriptor_of(self.path) is None and not is_glossary:
                print(TABLE_FOOTER, file=stream)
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


def check_safe_to_write(
    target: Path | None, inputs: Iterable[Path], *, may_replace_idf_table: bool = False
) -> None:
    """Raise an error if writing to `target` would lose anything, or change how a book is read.

    Standard output is always safe. A file must pass three checks:

    1. It is not one of the `inputs`, nor a new part of an input folder.
    2. It does not have the name of a word list, such as 西游记.dict.
    3. It is new, empty, or earlier output. An IDF table may be the user's own, so it counts as
       earlier output only with `may_replace_idf_table`, which is for writing another one. A
       glossary never counts: it is made to be edited, and a deleted row leaves no trace.
    """
    if target is None or target == STDOUT_PATH:
        return
    check_not_input(target, inputs)
    if list_suffix(target):
        raise TfidfError(
            _("{path} would be read as a word list. Write to another file.", path=target)
        )
    if not _is_replaceable(target, may_replace_idf_table):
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
        if would_be_read_with(target, path):
            raise TfidfError(
                _("{path} would become a part of the book. Write to another folder.", path=target)
            )


def check_does_not_hide_book(target: Path | None, book_argument: str) -> None:
    """Raise an error if the next run with this BOOK argument would read `target` as the book.

    If 西游记 was found as corpora/西游记.txt, then ./西游记.txt would hide it, because that path is
    tried first. ./西游记.csv would not.
    """
    if target is None or book_argument == "-":
        return
    for path in possible_paths(book_argument):
        if os.path.exists(path):
            return
        if os.path.abspath(path) == os.path.abspath(target):
            raise TfidfError(
                _("{path} would be read in place of the book. Write to another file.", path=target)
            )


def _is_replaceable(path: Path, may_replace_idf_table: bool) -> bool:
    """Return whether writing to a path would lose nothing but earlier output.

    This is true of a new file, a device, and a descriptor such as /dev/stdout. It is false of a
    file that cannot be read. For a glossary, raise an error that says so.
    """
    if not os.path.isfile(path) or descriptor_of(path) is not None:
        return True
    footer_length = len(TABLE_FOOTER) + 1  # with its newline
    try:
        with path.open("rb") as stream:
            head_bytes = stream.read(MAX_FILE_HEAD_BYTES)
            stream.seek(max(path.stat().st_size - footer_length, 0))
            tail = stream.read()
    except OSError:
        return False
    if is_own_png(head_bytes):
        return True
    head = head_bytes.decode("utf-8-sig", "replace")
    if SAVED_GLOSSARY_START.match(head):
        raise TfidfError(
            _(
                "{path} is a glossary that may have your edits, so it stays. "
                "Delete it, or write to another file.",
                path=path,
            )
        )
    return _is_earlier_output(head, tail) or (may_replace_idf_table and _is_idf_table(head))


def _is_earlier_output(head: str, tail: bytes) -> bool:
    """Return whether a file with this start and end is empty, or looks as if tfidf wrote it.

    Every format in `formats.WRITERS` must be recognised here.
    """
    has_no_rows = head in ("", "[]\n", f"{ENCODING_COMMENT}\n")
    is_saved_table = tail == f"{TABLE_FOOTER}\n".encode()
    is_svg_or_report = _SVG_OR_REPORT_START.match(head) is not None
    return (
        has_no_rows
        or is_saved_table
        or is_svg_or_report
        or _is_json_output(head)
        or _is_tsv_or_csv_output(head)
    )


def _is_json_output(head: str) -> bool:
    """Return whether a text begins with a JSON object that has the keys of one of our rows."""
    first_row = head.removeprefix("[\n").partition("\n")[0]
    # A long row is cut short in `head`, so it cannot be parsed.
    keys = re.findall(r'(?:^\{|, )"(\w+)": ', first_row)
    return any(_is_header_of(keys, row_type) for row_type in ROW_TYPES)


def _is_tsv_or_csv_output(head: str) -> bool:
    """Return whether a text begins with one of our headers or rows, read as TSV or as CSV."""
    lines = head.replace("\r\n", "\n").split("\n")
    tables = [[line.split("\t") for line in lines]]
    with suppress(csv.Error):
        tables.append(list(csv.reader(lines)))
    return any(
        _is_header_of(rows[0], row_type) or _are_rows_of(rows, row_type)
        for rows in tables
        for row_type in ROW_TYPES
    )


def _is_header_of(names: list[str], row_type: Any) -> bool:
    """Return whether the names begin as the columns of a row type do, and all belong to it.

    For `Frequency` this is true of "chapter, term, count". It is false of "chapter, term, count,
    my note", to which the user has added a column.
    """
    columns = list(row_type.__annotations__)
    begins_alike = names[:MIN_MATCHING_COLUMNS] == columns[:MIN_MATCHING_COLUMNS]
    return begins_alike and set(names) <= set(columns)


def _are_rows_of(rows: list[list[str]], row_type: Any) -> bool:
    """Return whether some rows are those of a row type, written with --no-header.

    The first row must have the right cells. A user's list of few columns may have those by chance,
    so such a table must also begin some row with a chapter's number, or with the path of a book.
    For `Frequency` this is true of "1, 灯笼, 10", and false of "悟空, Wukong, 1".
    """
    column_types = row_type.__annotations__
    first_row = rows[0]
    if not len(row_type.__required_keys__) <= len(first_row) <= len(column_types):
        return False
    if not all(map(_fits_column, first_row, column_types.values())):
        return False
    first_column = next(iter(column_types))
    if first_column == "book":
        return os.path.exists(first_row[0])
    if first_column == "chapter" and len(first_row) <= MAX_AMBIGUOUS_COLUMNS:
        return any(_CHAPTER_LABEL.fullmatch(row[0]) for row in rows if row)
    return True


def _fits_column(cell: str, column_type: Any) -> bool:
    """Return whether a cell is a number if its column has numbers, or one of its fixed values."""
    if column_type in (int, float):
        return _NUMERIC_CELL.fullmatch(cell) is not None
    if get_origin(column_type) is Literal:
        return cell in get_args(column_type)
    return True


def _is_idf_table(head: str) -> bool:
    """Return whether a text has whole lines, and each of them is a term with its idf."""
    whole_lines = head.split("\n")[:-1]
    return bool(whole_lines) and all(map(_IDF_TABLE_LINE.fullmatch, whole_lines))
