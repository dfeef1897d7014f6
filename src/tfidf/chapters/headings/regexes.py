"""Write the --heading pattern that gives a chain.

Between double quotes, it means the same to bash, cmd and PowerShell. So it has no $, !, % or `,
no quotation mark of any kind, and no backslash that a shell would read.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import product

from tfidf.chapters.headings.candidates import Candidate
from tfidf.chapters.headings.patterns import Role
from tfidf.text.numerals import NUMERAL, NUMERAL_CHARS, SYMBOLS

LONGEST_LIST = 600  # characters of titles, which are spelled out if they share nothing else

_SHELLS_READ = '$!%`\\"“”„'
_TOKEN = re.compile(rf"(\s+)|(\d+)|([{NUMERAL_CHARS}]+)|([{SYMBOLS}])|.")
_SHORT = r"(?=[^。]{0,50}\Z)"
_ENDINGS = r"\s*\Z", rf"\b{_SHORT}", _SHORT, r"\b", ""


def regex_for(text: str, headings: list[Candidate]) -> str:
    """The shortest of those that best tell these headings from the other lines."""
    wanted = {heading.start for heading in headings}
    lines = {line.start(): line[0] for line in re.finditer(".+", text)}

    def misses(regex: str) -> tuple[int, int]:
        matches = re.compile(regex).search
        return len(wanted ^ {at for at, line in lines.items() if matches(line)}), len(regex)

    unnumbered = headings[0].role is Role.UNNUMBERED
    return min((_titled if unnumbered else _numbered)(text, headings), key=misses)


def _numbered(text: str, headings: list[Candidate]) -> Iterator[str]:
    before = [text[h.start : h.start + len(h.prefix)] for h in headings]
    number = _shape(text[h.start + len(h.prefix) : h.title_start].strip() for h in headings)
    for lead, ending in product([_shape(before), r"\W*", "[^。，]*?"], _ENDINGS):
        yield f"^{lead}{number}{ending}"


def _titled(text: str, headings: list[Candidate]) -> Iterator[str]:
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
