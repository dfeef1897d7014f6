"""Decide whether a file may be written. Only earlier output is ever replaced."""

import csv
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from tfidf.analysis.rows import ROW_TYPES
from tfidf.atomic import descriptor_of
from tfidf.messages import TfidfError, _
from tfidf.sources.files import list_suffix, possible_paths, would_join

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
