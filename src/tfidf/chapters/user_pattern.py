"""Apply the regex that the user gives with --heading, and write such a regex to offer the user.

`matching_headings` goes from a regex to sections. `regex_for` goes from headings to a regex.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import product

from tfidf.chapters import patterns
from tfidf.chapters.heading_lines import HeadingLine
from tfidf.chapters.patterns import HEADING_UNITS, Role
from tfidf.chapters.printed_toc import find_tocs
from tfidf.chapters.section import Section
from tfidf.lazy_regex import lazy_regex
from tfidf.messages import HeadingError, _
from tfidf.text.numerals import (
    NUMBER_SYMBOL_RANGES,
    NUMERAL,
    NUMERAL_CHARS,
    VOLUME_UNIT,
    parse_numeral,
)
from tfidf.text.script import remove_whitespace

# Characters. Titles that share nothing else are listed in the regex, if the list is no longer.
MAX_TITLE_LIST_LENGTH = 600

_NONEMPTY_LINE = lazy_regex(".+")
# A numeral with its unit, or one that is no part of a word: not the 三 of 初三, nor 1998年.
# The group `other_unit` is for any other numeral after 第 or 卷, as in 第三夜.
_HEADING_NUMBER = lazy_regex(
    rf"(?:(?<=第)|(?<![^\W_a-zA-Z]))\s*(?P<number>{NUMERAL})(?:\s*[{HEADING_UNITS}]|(?![^\W_]))"
    rf"|(?<=[第卷])(?P<other_unit>{NUMERAL})\w?"
)
# 二卷 or 卷二. Unlike `patterns.VOLUME_PATTERN` it needs no 第, which the user's match may lack.
_VOLUME_NUMBER = lazy_regex(rf"{NUMERAL}\s*{VOLUME_UNIT}|卷之?{NUMERAL}")

# The pieces of a heading that `_common_pattern` generalises. Any other character is its own piece.
_HEADING_PIECE = lazy_regex(
    rf"(?P<spaces>\s+)|(?P<digits>\d+)|(?P<numeral>[{NUMERAL_CHARS}]+)|(?P<symbol>[{NUMBER_SYMBOL_RANGES}])|."
)
_SHELL_SPECIAL_CHARACTERS = '$!%`\\"“”„'  # between double quotes, in bash, cmd or PowerShell
_REGEX_SPECIAL_CHARACTERS = ".^*+?{}[]|()"

# Parts of the regexes that are written. They end with \Z, because a shell would read $.
_REST_IS_SHORT = r"(?=[^。]{0,50}\Z)"
_REST_IS_BARE_TITLE = r"(?=\w[^。，]{0,30}\b\W?\Z)(?=\S+\Z)"  # a short phrase with no spaces
# What may follow a heading's number, from the strictest to the loosest.
_AFTER_THE_NUMBER = (r"\s*\Z", rf"\b{_REST_IS_SHORT}", _REST_IS_SHORT, r"\b", "")


def matching_headings(text: str, start: int, end: int, regex: str) -> list[Section]:
    """Return a chapter for each line of text[start:end] in which the regex is found.

    Blank lines and the lines of a contents list are left out. A chapter's number is the one in the
    match, or else its position. Raise HeadingError if `regex` is not a regular expression.
    """
    pattern = _compile_user_regex(regex)
    match_by_line = {}
    for line in _NONEMPTY_LINE.finditer(text, start, end):
        if not line[0].strip():
            continue
        if match := pattern.search(line[0]):
            match_by_line[line] = match

    keys = {line: remove_whitespace(line[0]) for line in match_by_line}
    toc_entries = {entry for toc in find_tocs(text, keys) for entry in toc}
    headings = [line for line in match_by_line if line not in toc_entries]

    chapters = []
    for position, line in enumerate(headings, 1):
        number, title_offset = _number_and_title_offset(match_by_line[line])
        chapters.append(
            Section(
                label="",
                kind="chapter",
                number=position if number is None else number,
                title=patterns.clean_title(line[0][title_offset:]),
                start=line.start(),
                title_start=line.start() + title_offset,
                body_start=line.end(),
                story_start=line.end(),
                end=line.end(),
            )
        )
    return chapters


def _compile_user_regex(regex: str) -> re.Pattern[str]:
    """Return the compiled regex, or raise HeadingError with the reason why it is invalid."""
    try:
        return re.compile(regex)
    except (re.error, OverflowError, RecursionError) as error:
        raise HeadingError(
            _(
                "--heading {regex} is not a regular expression ({error}). Try one like '^第.+?回'.",
                regex=regex,
                error=error,
            )
        ) from None


def _number_and_title_offset(match: re.Match[str]) -> tuple[int | None, int]:
    """Return the number in a match of the user's regex, if any, and the title's offset in the line.

    The title is what follows the match. If the regex matched to the end of the line, the title is
    what follows the number, or else the whole line without a leading "# ".
    """
    line = match.string
    numeral = _find_chapter_numeral(match[0])
    if line[match.end() :].strip():
        title_offset = match.end()
    elif numeral:
        title_offset = match.start() + numeral.end()
    else:
        title_offset = len(line) - len(line.lstrip("# "))
    title_offset += patterns.separator_length(line[title_offset:])
    number = parse_numeral(numeral["number"] or numeral["other_unit"]) if numeral else None
    return number, title_offset


def _find_chapter_numeral(heading: str) -> re.Match[str] | None:
    """Return the first numeral that is not a volume's, or else the first, or None.

    This is the 五 of 第二卷 第五章 and of 卷二 第五章, and the 二 of 第二卷 alone.
    """
    volumes = list(_VOLUME_NUMBER.finditer(heading))
    numerals = list(_HEADING_NUMBER.finditer(heading))
    for numeral in numerals:
        offset = numeral.start("number" if numeral["number"] else "other_unit")
        if not any(volume.start() <= offset < volume.end() for volume in volumes):
            return numeral
    return numerals[0] if numerals else None


def regex_for(text: str, headings: list[HeadingLine]) -> str:
    """Return a --heading regex that matches these headings, and as few other lines as it can.

    Several are tried. The one with the fewest errors wins, and of those the shortest.

    Between double quotes, the regex means the same to bash, cmd and PowerShell. So it has no $, !,
    % or `, no double quotation mark of any kind, and no backslash that a shell would read.
    """
    heading_starts = {heading.start for heading in headings}
    line_by_start = {line.start(): line[0] for line in _NONEMPTY_LINE.finditer(text)}

    def errors_and_length(regex: str) -> tuple[int, int]:
        """Return how many lines a regex wrongly matches or misses, and the regex's length."""
        search = re.compile(regex).search
        matched_starts = {start for start, line in line_by_start.items() if search(line)}
        return len(heading_starts ^ matched_starts), len(regex)

    if headings[0].role is Role.UNNUMBERED:
        candidates = _regexes_for_titles(text, headings)
    else:
        candidates = _regexes_for_numbered_headings(text, headings)
    return min(candidates, key=errors_and_length)


def _regexes_for_titles(text: str, headings: list[HeadingLine]) -> Iterator[str]:
    """Yield regexes for headings with no numbers: by their prefix or indent, and by a list of all.

    `matching_headings` takes the title from after the match, and the number from inside it. So the
    title, and a prefix with a numeral in it, are tested by a lookahead and stay out of the match.
    """
    prefixes = [text[heading.start : heading.title_start] for heading in headings]
    if re.search(NUMERAL, headings[0].prefix):
        yield f"^(?={_common_pattern(prefixes)}){_REST_IS_SHORT}"
    elif headings[0].prefix:
        yield f"^{_common_pattern(prefixes)}{_REST_IS_SHORT}"
    else:
        indent_length = len(_most_common(prefixes))
        indent = rf"\s{{{indent_length}}}" if indent_length else ""
        yield f"^{indent}{_REST_IS_BARE_TITLE}"

    lines = (_escape(text[heading.start : heading.end].strip()) for heading in headings)
    title_list = "|".join(dict.fromkeys(lines))
    if len(title_list) <= MAX_TITLE_LIST_LENGTH:
        yield rf"^\s*(?=({title_list})\s*\Z)"


def _regexes_for_numbered_headings(text: str, headings: list[HeadingLine]) -> Iterator[str]:
    """Yield regexes for the headings' number, with each choice of what precedes and follows it."""
    prefixes = []
    numbers = []  # with their units and punctuation: 第五章 or （五）
    for heading in headings:
        prefix_end = heading.start + len(heading.prefix)
        prefixes.append(text[heading.start : prefix_end])
        numbers.append(text[prefix_end : heading.title_start].strip())
    number = _common_pattern(numbers)
    before_the_number = (_common_pattern(prefixes), r"\W*", "[^。，]*?")
    for before, after in product(before_the_number, _AFTER_THE_NUMBER):
        yield f"^{before}{number}{after}"


def _common_pattern(samples: list[str]) -> str:
    r"""Return a regex for the commonest form among the samples, with spaces and numbers left open.

    Chinese numerals are limited to those that the samples use. So 第一章 and 第二章 give
    第[一二]+章, while 第1章 and 第2章 give 第\d+章.
    """
    characters = set("".join(samples))
    numerals = "".join(char for char in NUMERAL_CHARS if char in characters and not char.isdigit())
    regex_by_group = {
        "spaces": r"\s*",
        "digits": r"\d+",
        "numeral": f"[{numerals}]+" if len(numerals) > 1 else numerals,
        "symbol": f"[{NUMBER_SYMBOL_RANGES}]",
    }

    def generalise(piece: re.Match[str]) -> str:
        """Return the regex for one piece of a sample."""
        return regex_by_group[piece.lastgroup] if piece.lastgroup else _escape(piece[0])

    return _most_common(_HEADING_PIECE.sub(generalise, sample) for sample in samples)


def _escape(literal: str) -> str:
    """Return a regex that matches exactly this text, and that is safe between a shell's quotes."""
    escaped = []
    for char in literal:
        is_unprintable = not char.isprintable() and ord(char) <= 0xFFFF  # \u has only four digits
        if char in _SHELL_SPECIAL_CHARACTERS or is_unprintable:
            escaped.append(rf"\u{ord(char):04x}")
        elif char in _REGEX_SPECIAL_CHARACTERS:
            escaped.append(re.escape(char))
        else:
            escaped.append(char)
    return "".join(escaped)


def _most_common(values: Iterable[str]) -> str:
    """Return the value that occurs most often, or the earliest of several such."""
    return Counter(values).most_common(1)[0][0]
