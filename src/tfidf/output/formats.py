"""The machine formats. Whatever a book holds, a row stays one row and a cell stays text."""

import csv
import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TextIO

Row = Mapping[str, Any]
Writer = Callable[[TextIO, Sequence[str], Iterable[Row], bool], None]

# Control characters, line separators and the overrides that turn text round.
_HAZARDS = "\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ufffe\uffff"
_HAZARD = re.compile(f"[{_HAZARDS}]")
_HAZARD_IN_A_LINE = re.compile(f"[{_HAZARDS}\t\n]")
_HAZARD_IN_TSV = re.compile(rf'[{_HAZARDS}\t\n\\]|^"')
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|\t")
_ESCAPES = {"\t": r"\t", "\n": r"\n", "\\": "\\\\", '"': r"\""}


def _escape(match: re.Match[str]) -> str:
    return _ESCAPES.get(match[0]) or f"\\u{ord(match[0]):04x}"


def printable(text: str) -> str:
    """One line that can do nothing to a terminal."""
    return _HAZARD_IN_A_LINE.sub(_escape, text)


def _cell(value: object, hazard: re.Pattern[str]) -> str:
    if isinstance(value, list):
        value = " ".join(value)
    if not isinstance(value, str):
        return "" if value is None else f"{value:.6f}" if isinstance(value, float) else str(value)
    if value.isalnum():
        return value
    escaped = hazard.sub(_escape, value)
    return f"'{escaped}" if _FORMULA.match(value) else escaped


def _tsv(stream: TextIO, columns: Sequence[str], rows: Iterable[Row], header: bool) -> None:
    if header:
        stream.write("\t".join(columns) + "\n")
    for row in rows:
        stream.write("\t".join([_cell(row[column], _HAZARD_IN_TSV) for column in columns]) + "\n")


def _csv(stream: TextIO, columns: Sequence[str], rows: Iterable[Row], header: bool) -> None:
    writer = csv.writer(stream, lineterminator="\n")
    if header:
        writer.writerow(columns)
    writer.writerows([_cell(row[column], _HAZARD) for column in columns] for row in rows)


def _objects(rows: Iterable[Row]) -> Iterable[str]:
    encode = json.JSONEncoder(ensure_ascii=False).encode
    return (_HAZARD.sub(_escape, encode(row)) for row in rows)


def _json(stream: TextIO, columns: Sequence[str], rows: Iterable[Row], header: bool) -> None:
    lead = "[\n"
    for text in _objects(rows):
        stream.write(lead + text)
        lead = ",\n"
    stream.write("\n]\n" if lead == ",\n" else "[]\n")


def _jsonl(stream: TextIO, columns: Sequence[str], rows: Iterable[Row], header: bool) -> None:
    stream.writelines(text + "\n" for text in _objects(rows))


WRITERS: dict[str, Writer] = {"tsv": _tsv, "csv": _csv, "json": _json, "jsonl": _jsonl}
FORMATS = ["table", *WRITERS]
