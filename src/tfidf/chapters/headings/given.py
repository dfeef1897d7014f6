"""Say where sections begin when the user's regex decides."""

import re

from tfidf.chapters.headings import titles
from tfidf.chapters.headings.patterns import UNITS, VOLUME
from tfidf.chapters.section import Section
from tfidf.errors import TfidfError
from tfidf.messages import _
from tfidf.text.numerals import NUMERAL, parse_numeral

# A numeral with its unit, or one that is no part of a word: not the 三 of 初三, nor 1998年.
_NUMBER = re.compile(
    rf"(?:(?<=第)|(?<![^\W_a-zA-Z]))\s*(?P<number>{NUMERAL})(?:\s*[{UNITS}]|(?![^\W_]))"
    rf"|(?<=[第卷])(?P<bare>{NUMERAL})\w?"
)


def matching_headings(text: str, start: int, end: int, regex: str) -> list[Section]:
    """A chapter for each line that matches, numbered as the match says or else by position."""
    try:
        pattern = re.compile(regex)
    except (re.error, OverflowError, RecursionError) as error:
        raise TfidfError(
            _(
                "--heading {regex} is not a regular expression ({error}). Try one like '^第.+?回'.",
                regex=regex,
                error=error,
            )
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
    return heads


def _read_match(match: re.Match[str]) -> tuple[int | None, int]:
    """The number in the match, and where in the line the title starts."""
    line, cut = match.string, match.end()
    found = list(_NUMBER.finditer(match[0]))
    numeral = next(
        (n for n in found if not VOLUME.search(f"第{n[0]}")), found[0] if found else None
    )
    if not line[cut:].strip():  # the regex took in the title too
        cut = match.start() + numeral.end() if numeral else len(line) - len(line.lstrip("# "))
    number = parse_numeral(numeral["number"] or numeral["bare"]) if numeral else None
    return number, cut + titles.separator_length(line[cut:])
