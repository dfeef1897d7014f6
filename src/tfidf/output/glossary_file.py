"""Tell a glossary as tfidf saved it from one that a translator has worked on."""

import csv
import json
from pathlib import Path

from tfidf.analysis.rows import GlossaryEntry

# The first line of a glossary in a TSV file. The tools skip it, and OmegaT learns the encoding.
ENCODING_COMMENT = "# -*- coding: utf-8 -*-"

_COLUMNS = list(GlossaryEntry.__annotations__)


def is_unedited_glossary(path: Path) -> bool:
    """Return whether a file holds only rows of a glossary, none of which has been filled in.

    The whole file is read, since the translator may have changed only its last row.
    """
    from tfidf.analysis.glossary import is_unedited

    try:
        rows = _read_rows(path.read_text("utf-8-sig"))
    except (OSError, ValueError, csv.Error):
        return False
    return all(len(row) == len(_COLUMNS) and is_unedited(*row) for row in rows)


def _read_rows(text: str) -> list[list[str]]:
    """Return the cells of each row, in any of our formats. Raise ValueError for malformed JSON."""
    lines = [line for line in text.splitlines() if line not in ("[", "]", ENCODING_COMMENT)]
    if text.startswith(("[", "{")):  # our JSON has an object on each line
        objects = [json.loads(line.removesuffix(",")) for line in lines]
        return [
            list(map(str, row.values())) if isinstance(row, dict) and list(row) == _COLUMNS else []
            for row in objects
        ]
    rows = [line.split("\t") for line in lines] if "\t" in text else csv.reader(lines)
    return [row for row in rows if row != _COLUMNS]
