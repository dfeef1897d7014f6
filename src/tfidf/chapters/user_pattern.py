"""Say where sections begin when the user's regex decides."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import product

from tfidf.chapters import patterns
from tfidf.chapters.heading_lines import HeadingLine
from tfidf.chapters.patterns import UNITS, VOLUME, Role
from tfidf.chapters.section import Section
from tfidf.chapters.unnumbered import list_like
from tfidf.messages import HeadingError, _
from tfidf.text.numerals import NUMERAL, NUMERAL_CHARS, SYMBOLS, parse_numeral
from tfidf.text.script import remove_whitespace

# Say where sections begin when the user's regex decides.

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
        heads.append(Section("", "chapter", number, patterns.tidy(line[0][cut:]), *offsets))
    return heads


def _without_contents(text: str, lines: list[re.Match[str]]) -> list[re.Match[str]]:
    """A contents list is a run of these lines with nothing between them, which all come again."""
    last_use = {remove_whitespace(line[0]): line for line in lines}
    again = (line for line in lines if last_use[remove_whitespace(line[0])] is not line)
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
    return number, cut + patterns.separator_length(line[cut:])


# Write the --heading pattern that gives a chain.
#
# Between double quotes, it means the same to bash, cmd and PowerShell. So it has no $, !, % or `,
# no quotation mark of any kind, and no backslash that a shell would read.

LONGEST_LIST = 600  # characters of titles, which are spelled out if they share nothing else

_SHELLS_READ = '$!%`\\"“”„'
_TOKEN = re.compile(rf"(\s+)|(\d+)|([{NUMERAL_CHARS}]+)|([{SYMBOLS}])|.")
_SHORT = r"(?=[^。]{0,50}\Z)"
_ENDINGS = r"\s*\Z", rf"\b{_SHORT}", _SHORT, r"\b", ""


def regex_for(text: str, headings: list[HeadingLine]) -> str:
    """The shortest of those that best tell these headings from the other lines."""
    wanted = {heading.start for heading in headings}
    lines = {line.start(): line[0] for line in re.finditer(".+", text)}

    def misses(regex: str) -> tuple[int, int]:
        matches = re.compile(regex).search
        return len(wanted ^ {at for at, line in lines.items() if matches(line)}), len(regex)

    unnumbered = headings[0].role is Role.UNNUMBERED
    return min((_titled if unnumbered else _numbered)(text, headings), key=misses)


def _numbered(text: str, headings: list[HeadingLine]) -> Iterator[str]:
    before = [text[h.start : h.start + len(h.prefix)] for h in headings]
    number = _shape(text[h.start + len(h.prefix) : h.title_start].strip() for h in headings)
    for lead, ending in product([_shape(before), r"\W*", "[^。，]*?"], _ENDINGS):
        yield f"^{lead}{number}{ending}"


def _titled(text: str, headings: list[HeadingLine]) -> Iterator[str]:
    """What is not in the match is the title, and a numeral in the match is the number."""
    before = [text[h.start : h.title_start] for h in headings]
    lead = _shape(before)
    if re.search(NUMERAL, headings[0].prefix):
        yield f"^(?={lead}){_SHORT}"
    elif headings[0].prefix:
        yield f"^{lead}{_SHORT}"
    else:
        indent = len(_commonest(before))
        yield "^" + (rf"\s{{{indent}}}" if indent else "") + r"(?=\w[^。，]{0,30}\b\W?\Z)(?=\S+\Z)"
    titles = "|".join(dict.fromkeys(_literal(text[h.start : h.end].strip()) for h in headings))
    if len(titles) <= LONGEST_LIST:
        yield rf"^\s*(?=({titles})\s*\Z)"


def _shape(samples: Iterable[str]) -> str:
    """A pattern for the commonest of them, that allows any spaces and the numerals of all."""
    samples = list(samples)
    used = set("".join(samples))
    numerals = "".join(char for char in NUMERAL_CHARS if char in used and not char.isdigit())

    def general(token: re.Match[str]) -> str:
        kinds = r"\s*", r"\d+", f"[{numerals}]+" if numerals[1:] else numerals, f"[{SYMBOLS}]"
        return kinds[token.lastindex - 1] if token.lastindex else _literal(token[0])

    return _commonest(_TOKEN.sub(general, sample) for sample in samples)


def _literal(words: str) -> str:
    return "".join(
        rf"\u{ord(char):04x}"
        if char in _SHELLS_READ or (not char.isprintable() and ord(char) <= 0xFFFF)
        else re.escape(char)
        if char in ".^*+?{}[]|()"
        else char
        for char in words
    )


def _commonest(values: Iterable[str]) -> str:
    return Counter(values).most_common(1)[0][0]
