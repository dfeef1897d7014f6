"""Turn answers into plain text: rows as TSV, CSV or JSON, and aliases as a file to edit.

Whatever characters a book holds, a row stays one row and a cell stays text. The translated labels
of kinds and columns are here too, because the terminal views and the report share them.
"""

import csv
import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TextIO

from tfidf.lazy_regex import lazy_regex
from tfidf.messages import _
from tfidf.text.script import fold

Row = Mapping[str, Any]
# A writer takes a stream, the names of the columns, the rows, and whether to write a header.
Writer = Callable[[TextIO, Sequence[str], Iterable[Row], bool], None]
FormsByName = Mapping[str, Sequence[str]]

# What people are shown in their own language. The machine formats always use the English keys.
TERM_KIND_LABELS = {
    "person": _("person"),
    "place": _("place"),
    "thing": _("thing"),
    "word": _("word"),
}
NAME_LIST_TITLES = {"person": _("People"), "place": _("Places"), "thing": _("Things")}
SECTION_KIND_LABELS = {"chapter": _("chapter"), "extra": _("extra"), "matter": _("matter")}
COLUMN_HEADERS = {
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

# Control characters other than tab and newline, line separators, the marks that change the
# direction of text, and the two non-characters U+FFFE and U+FFFF.
_CONTROL_RANGES = "\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ufffe\uffff"
_UNSAFE_ANYWHERE = lazy_regex(f"[{_CONTROL_RANGES}]")
_UNSAFE_IN_ONE_LINE = lazy_regex(f"[{_CONTROL_RANGES}\t\n]")
_UNSAFE_IN_TSV = lazy_regex(rf'[{_CONTROL_RANGES}\t\n\\]|^"')
_SHORT_ESCAPES = {"\t": r"\t", "\n": r"\n", "\\": "\\\\", '"': r"\""}
# The start of a cell that a spreadsheet would run as a formula.
_FORMULA_START = lazy_regex(r"\s*[=+\-@＝＋－＠]|\t")


def printable(text: str) -> str:
    r"""Return the text as one line that can do nothing to a terminal.

    A newline becomes the two characters \n, a tab \t, and a control character a code like \u001b.
    """
    return _UNSAFE_IN_ONE_LINE.sub(_escape_character, text)


def _escape_character(match: re.Match[str]) -> str:
    """Return the backslash escape for the one character that was matched."""
    character = match[0]
    return _SHORT_ESCAPES.get(character) or f"\\u{ord(character):04x}"


def _write_tsv(stream: TextIO, columns: Sequence[str], rows: Iterable[Row], header: bool) -> None:
    """Write a line for each row, with tabs between the cells. Cells are escaped, never quoted."""
    if header:
        stream.write("\t".join(columns) + "\n")
    for row in rows:
        cells = [_format_cell(row[column], _UNSAFE_IN_TSV) for column in columns]
        stream.write("\t".join(cells) + "\n")


def _write_csv(stream: TextIO, columns: Sequence[str], rows: Iterable[Row], header: bool) -> None:
    """Write the rows as CSV, in which a quoted cell keeps its newlines."""
    writer = csv.writer(stream, lineterminator="\n")
    if header:
        writer.writerow(columns)
    for row in rows:
        writer.writerow([_format_cell(row[column], _UNSAFE_ANYWHERE) for column in columns])


def _write_json(stream: TextIO, columns: Sequence[str], rows: Iterable[Row], header: bool) -> None:
    """Write one JSON array with a row on each line. It ignores `columns` and `header`."""
    is_empty = True
    for json_object in _json_objects(rows):
        prefix = "[\n" if is_empty else ",\n"
        stream.write(prefix + json_object)
        is_empty = False
    stream.write("[]\n" if is_empty else "\n]\n")


def _write_jsonl(stream: TextIO, columns: Sequence[str], rows: Iterable[Row], header: bool) -> None:
    """Write each row as a JSON object on its own line. It ignores `columns` and `header`."""
    stream.writelines(json_object + "\n" for json_object in _json_objects(rows))


# The machine formats. A key is both a choice of --format and the file suffix that selects it.
#
# To add a format:
# 1. Write a `Writer` and list it here. It must escape whatever its format would read as syntax.
#    `_format_cell` does that for TSV and CSV.
# 2. If its suffix is in `_SPREADSHEET_SUFFIX` or `_UNSUPPORTED_SUFFIX` in destination.py, take it
#    out, or -o will refuse it. --export will then accept it too. Some tests expect the refusal.
# 3. Make `_is_earlier_output` in overwriting.py recognise such a file: with a header, without one,
#    and with no rows. Otherwise a command that is run twice refuses to replace its own file.
# 4. Add it to `test_earlier_output_of_any_format_is_replaced` in tests/output/test_destination.py,
#    which checks step 3, and to docs/reference.md.
WRITERS: dict[str, Writer] = {
    "tsv": _write_tsv,
    "csv": _write_csv,
    "json": _write_json,
    "jsonl": _write_jsonl,
}
# "table" is for people. It has no writer, because each command draws its own view.
OUTPUT_FORMATS = ["table", *WRITERS]


def _format_cell(value: object, unsafe_characters: re.Pattern[str]) -> str:
    """Return a value as the text of a TSV or CSV cell, with `unsafe_characters` escaped.

    A list is joined with spaces, None is empty, and a float has six decimals. Text that a
    spreadsheet would run gets an apostrophe before it: =1+1 does, and 1+1 does not.
    """
    if isinstance(value, list):
        value = " ".join(value)
    if isinstance(value, str):
        if value.isalnum():  # most cells, which need no search
            return value
        escaped = unsafe_characters.sub(_escape_character, value)
        return f"'{escaped}" if _FORMULA_START.match(value) else escaped
    if isinstance(value, float):
        return f"{value:.6f}"
    return "" if value is None else str(value)


def _json_objects(rows: Iterable[Row]) -> Iterable[str]:
    """Yield each row as one line of JSON, with control characters escaped but not Chinese."""
    encode = json.JSONEncoder(ensure_ascii=False).encode
    for row in rows:
        yield _UNSAFE_ANYWHERE.sub(_escape_character, encode(row))


def format_aliases_file(
    aliases: FormsByName, near_misses: FormsByName, existing_text: str = ""
) -> str:
    """Return the text of an aliases file, for the user to correct. It has up to three blocks.

    1. `existing_text`, which the file holds already.
    2. A line for each name with its aliases, unless `existing_text` mentions any of those forms.
    3. A comment for each name and near miss (a form that may be the same person, but was not
       joined), unless `existing_text` mentions both.

    Commas separate the forms, so that a Latin name may keep its space.
    """
    mentioned_words = set(re.findall(r"[\w·]+", fold(existing_text)))

    def is_unmentioned(*forms: str) -> bool:
        """Return whether `existing_text` has no word of these forms, in either script."""
        return mentioned_words.isdisjoint(fold(" ".join(forms)).split())

    alias_lines = [
        ", ".join([name, *forms]) for name, forms in aliases.items() if is_unmentioned(name, *forms)
    ]
    near_miss_lines = [
        f"# {name}, {form}"
        for name, forms in near_misses.items()
        for form in forms
        if is_unmentioned(form) or is_unmentioned(name)
    ]

    blocks = []
    if existing_text.strip():
        blocks.append(existing_text.replace("\r\n", "\n").rstrip())
    if alias_lines or not blocks:  # a new file gets the instruction even if it has no aliases
        instruction = _(
            "# A name and its other forms on each line. To keep a form apart, give it its own line."
        )
        blocks.append("\n".join([instruction, *alias_lines]))
    if near_miss_lines:
        instruction = _("# These may be one person too. To join a pair, delete the # before it.")
        blocks.append("\n".join([instruction, *near_miss_lines]))
    return "\n\n".join(blocks) + "\n"
