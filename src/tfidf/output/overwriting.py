"""Say which files may be written, so that nothing of the user's is lost.

Only an empty file or earlier output is replaced. Each `check_` function raises `TfidfError`.
"""

import csv
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from tfidf.analysis.rows import ROW_TYPES
from tfidf.atomic import descriptor_of
from tfidf.chapters.section import WHOLE_TEXT_LABEL
from tfidf.lazy_regex import lazy_regex
from tfidf.messages import TfidfError, _
from tfidf.output.destination import ENCODING_COMMENT, GLOSSARY_FOOTER, STDOUT_PATH, TABLE_FOOTER
from tfidf.output.pictures.png import is_own_png
from tfidf.sources.encoding import SAVED_GLOSSARY_START
from tfidf.sources.files import list_suffix, possible_paths, would_be_read_with

# Bytes that are read from the start of a file, to tell whether it is earlier output.
MAX_FILE_HEAD_BYTES = 8192
# Columns at the start of a header that must be ours, in order. Later ones may be optional.
MIN_MATCHING_COLUMNS = 3
# A row with no more columns than this may as well be a line of the user's own list.
MAX_AMBIGUOUS_COLUMNS = 5
# Files with no rows: those with no header, and an empty glossary in each of its formats.
_EMPTY_OUTPUTS = ("", "[]\n", f"{ENCODING_COMMENT}\n", "src,dst,info\n", "src,dst,info\r\n")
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
    # A device, or a descriptor such as /dev/stdout, has nothing to lose.
    if os.path.isfile(target) and descriptor_of(target) is None:
        _check_replaceable(target, may_replace_idf_table)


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


def _check_replaceable(path: Path, may_replace_idf_table: bool) -> None:
    """Raise an error unless a file can be read, and is empty or earlier output."""
    with suppress(OSError):
        head_bytes, tail = _read_ends(path)
        head = head_bytes.decode("utf-8-sig", "replace")
        if head in _EMPTY_OUTPUTS:
            return
        if SAVED_GLOSSARY_START.match(head) or tail.endswith(f"{GLOSSARY_FOOTER}\n".encode()):
            raise TfidfError(
                _(
                    "{path} is a glossary that may have your edits, so it stays. "
                    "Delete it, or write to another file.",
                    path=path,
                )
            )
        if is_own_png(head_bytes) or _is_earlier_output(head, tail):
            return
        if may_replace_idf_table and _is_idf_table(head):
            return
    raise TfidfError(
        _("{path} is not earlier output of tfidf, so it stays. Write to another file.", path=path)
    )


def _read_ends(path: Path) -> tuple[bytes, bytes]:
    """Return the start of a file, and as much of its end as a table's footer would take."""
    footer_length = max(len(TABLE_FOOTER), len(GLOSSARY_FOOTER)) + 1  # with its newline
    with path.open("rb") as stream:
        head = stream.read(MAX_FILE_HEAD_BYTES)
        stream.seek(max(path.stat().st_size - footer_length, 0))
        return head, stream.read()


def _is_earlier_output(head: str, tail: bytes) -> bool:
    """Return whether a file with this start and end looks as if tfidf wrote it.

    Every format in `formats.WRITERS` must be recognised here.
    """
    is_saved_table = tail.endswith(f"{TABLE_FOOTER}\n".encode())
    is_svg_or_report = _SVG_OR_REPORT_START.match(head) is not None
    return (
        is_saved_table or is_svg_or_report or _is_json_output(head) or _is_tsv_or_csv_output(head)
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
