"""Say where sections begin when the user's regex decides."""

import re

from tfidf.chapters.headings import titles
from tfidf.chapters.headings.looks import list_like
from tfidf.chapters.headings.patterns import UNITS, VOLUME
from tfidf.chapters.section import Section
from tfidf.messages import HeadingError, _
from tfidf.text.numerals import NUMERAL, parse_numeral
from tfidf.text.script import squeeze

_LINE = re.compile(".+")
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
        raise HeadingError(
            _(
                "--heading {regex} is not a regular expression ({error}). Try one like '^第.+?回'.",
                regex=regex,
                error=error,
            )
        ) from None
    lines = _LINE.finditer(text, start, end)
    found = {
        line: match for line in lines if line[0].strip() and (match := pattern.search(line[0]))
    }
    heads: list[Section] = []
    for line in _without_contents(text, [*found]):
        number, cut = _read_match(found[line])
        number = len(heads) + 1 if number is None else number
        offsets = line.start(), line.start() + cut, line.end(), line.end(), line.end()
        heads.append(Section("", "chapter", number, titles.tidy(line[0][cut:]), *offsets))
    return heads


def _without_contents(text: str, lines: list[re.Match[str]]) -> list[re.Match[str]]:
    """A contents list is a run of these lines with nothing between them, which all come again."""
    last_use = {squeeze(line[0]): line for line in lines}
    again = (line for line in lines if last_use[squeeze(line[0])] is not line)
    listed = {line for run in list_like(text, again) for line in run}
    return [line for line in lines if line not in listed]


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
