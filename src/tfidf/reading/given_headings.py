"""Say where sections begin when the user's regex decides."""

import re

from tfidf.errors import TfidfError
from tfidf.reading import titles
from tfidf.reading.candidates import UNITS
from tfidf.reading.numerals import NUMERAL, parse_numeral
from tfidf.reading.section import Section

_NUMBERS_IN_A_MATCH = [
    re.compile(rf"{NUMERAL}(?=\s*[回章])"),
    re.compile(r"\d+"),
    re.compile(rf"{NUMERAL}(?=[\W{UNITS}]|$)"),
]


def matching_headings(text: str, start: int, end: int, regex: str) -> list[Section]:
    """A chapter for each line that matches, numbered as the match says or else by position."""
    try:
        pattern = re.compile(regex)
    except (re.error, OverflowError, RecursionError) as error:
        raise TfidfError(
            f"--heading {regex} is not a regular expression ({error}). Try one like '^第.+?回'."
        ) from None
    heads: list[Section] = []
    for line in text[start:end].split("\n"):
        if line.strip() and (match := pattern.search(line)):
            number, cut = _read_match(match)
            number = len(heads) + 1 if number is None else number
            body = start + len(line)
            offsets = start, start + cut, body, body, body
            heads.append(Section("", "chapter", number, titles.tidy(line[cut:]), *offsets))
        start += len(line) + 1
    if not heads:
        raise TfidfError(
            f"No line matches --heading {regex}. Leave it out to have headings detected."
        )
    return heads


def _read_match(match: re.Match[str]) -> tuple[int | None, int]:
    """The number in the match, and where in the line the title starts."""
    line, cut = match.string, match.end()
    numeral = next(
        filter(None, (pattern.search(match[0]) for pattern in _NUMBERS_IN_A_MATCH)), None
    )
    if not line[cut:].strip():  # the regex took in the title too
        rest = (
            line[match.start() + numeral.end() :].lstrip(f" {UNITS}")
            if numeral
            else line.lstrip("# ")
        )
        cut = len(line) - len(rest)
    return parse_numeral(numeral[0]) if numeral else None, cut + titles.separator_length(line[cut:])
