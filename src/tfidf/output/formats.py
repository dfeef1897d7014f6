"""The machine formats. Whatever a book holds, a row stays one row and a cell stays text."""

import csv
import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TextIO

from tfidf.messages import _
from tfidf.text.script import fold

# The machine formats. Whatever a book holds, a row stays one row and a cell stays text.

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


# The words that people are shown for what machine formats call by English names.

KIND = {"person": _("person"), "place": _("place"), "thing": _("thing"), "word": _("word")}
KINDS = {"person": _("People"), "place": _("Places"), "thing": _("Things")}
SECTION_KIND = {"chapter": _("chapter"), "extra": _("extra"), "matter": _("matter")}
COLUMNS = {
    "book": _("book"),
    "chapter": _("chapter"),
    "chapters": _("chapters"),
    "characters": _("characters"),
    "context": _("context"),
    "count": _("count"),
    "df": _("df"),
    "documents": _("documents"),
    "first": _("first"),
    "idf": _("idf"),
    "kind": _("kind"),
    "line": _("line"),
    "other": _("other"),
    "score": _("score"),
    "shared": _("shared"),
    "similarity": _("similarity"),
    "source": _("source"),
    "target": _("target"),
    "term": _("term"),
    "terms": _("terms"),
    "tf": _("tf"),
    "title": _("title"),
    "total": _("total"),
    "weight": _("weight"),
}


# Write a book's joins as an aliases file, for the reader to correct.

Forms = Mapping[str, Sequence[str]]


def aliases_file(aliases: Forms, near_misses: Forms, written: str = "") -> str:
    """What is `written` already, and then lines for the forms that it does not mention.

    Commas separate the forms, so that a Latin name may keep its space.
    """
    mentioned = set(re.findall(r"[\w·]+", fold(written)))

    def are_new(*forms: str) -> bool:
        return mentioned.isdisjoint(fold(" ".join(forms)).split())

    joins = [", ".join([name, *forms]) for name, forms in aliases.items() if are_new(name, *forms)]
    pairs = ((name, form) for name, forms in near_misses.items() for form in forms)
    guesses = [f"# {name}, {form}" for name, form in pairs if are_new(form) or are_new(name)]
    parts = [written.replace("\r\n", "\n").rstrip()] if written.strip() else []
    if joins or not parts:
        head = _(
            "# A name and its other forms on each line. To keep a form apart, give it its own line."
        )
        parts.append("\n".join([head, *joins]))
    if guesses:
        head = _("# These may be one person too. To join a pair, delete the # before it.")
        parts.append("\n".join([head, *guesses]))
    return "\n\n".join(parts) + "\n"
