"""Propose titles that have no number. Only a look that they share shows them to be headings."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, islice

from tfidf.chapters.headings import titles
from tfidf.chapters.headings.candidates import Candidate, Form
from tfidf.chapters.headings.patterns import VOLUME, Role, series_prefix
from tfidf.text.numerals import NUMERAL, NUMERAL_CHARS, SYMBOLS

LISTED = "listed"  # the look of a title that a contents list has
LINKED = "linked"  # of one that the contents of an EPUB lead to
LAYOUTS = INDENTED, OUTDENTED, SPACED, BARE = "indented", "outdented", "spaced", "bare"
LEAST_LISTED = 3
LONGEST_BARE = 12  # characters
PARAGRAPHS_SAMPLED = 500

_SHORT_LINE = re.compile(r"^(?P<indent>[^\S\n]*+)(?P<line>[^\n。“”]{1,50}+)$", re.M)
_PARAGRAPH = re.compile(r"(?<=[。”」！？])(?P<gap>\s*\n)(?P<indent>[^\S\n]*)(?=\S.{20})")
HEADING_MARK = re.compile(r"\[chapter:|#{1,4} |[☆★]、")  # which nothing else has
_MARKED = re.compile(
    HEADING_MARK.pattern + r"|[☆★◎●○◆◇■□▲△§]+、?|[【〖《〈<\[ˇ](?=.*[】〗》〉>\]ˇ]$)"
)
_PREFIXED = re.compile(rf"(?:{VOLUME.pattern}|\w{{1,20}})[\s_-]+(?=\S)")
_PART_OF_A_TITLE = re.compile(rf"\w[^，：]*[(（](?:{NUMERAL}|[上中下])[)）]")
_PHRASE = re.compile(r"[\w《][^：:；;]{0,24}(?<![，,、.…—」』\"])")
BARE_NUMBER = re.compile(rf"\W*{NUMERAL}\W*")
_LIST_NUMBER = re.compile(rf"^(?:[{SYMBOLS}]|[{NUMERAL_CHARS}]+\W)|[\s.…·]+\d+$")


def unnumbered_titles(text: str, start: int, end: int) -> Iterator[Candidate]:
    """Each short line, once for every look that sets it apart from the paragraphs."""
    lines = list(_SHORT_LINE.finditer(text, start, end))
    paragraphs = list(islice(_PARAGRAPH.finditer(text, start, end), PARAGRAPHS_SAMPLED))
    usual_indent = _commonest(len(paragraph["indent"]) for paragraph in paragraphs)
    usual_gap = _commonest(paragraph["gap"].count("\n") for paragraph in paragraphs)
    listed = _listed(text, lines)
    for match in lines:
        line = match["line"].rstrip()
        looks = {}  # the length of the prefix that each has
        if mark := _MARKED.match(line):
            looks[mark[0]] = mark.end()
        elif words := _PREFIXED.match(line):
            looks[series_prefix(words[0])] = words.end()
        if _PART_OF_A_TITLE.fullmatch(line):
            looks["(n)"] = 0
        phrase = _PHRASE.fullmatch(line)
        if phrase and len(match["indent"]) != usual_indent:
            looks[INDENTED if len(match["indent"]) > usual_indent else OUTDENTED] = 0
        if phrase and _gap_above(text, match.start()) > usual_gap:
            looks[SPACED] = 0
        if len(line) <= LONGEST_BARE and line.isalpha():
            looks[BARE] = 0
        if match.start() > listed.get(_key(line), end):
            looks[LISTED] = 0
        for look, skip in looks.items():
            title = titles.tidy(line[skip:], line[:skip])
            if re.search(r"\w", title) and not BARE_NUMBER.fullmatch(line):
                offsets = match.start(), match.start("line") + skip, match.end()
                yield Candidate(
                    *offsets, Role.UNNUMBERED, look, None, title, Form.TITLE, line[:skip]
                )


def _commonest(values: Iterator[int]) -> int:
    return max(counts := Counter(values), key=counts.__getitem__, default=0)


def _gap_above(text: str, start: int) -> int:
    """The number of line breaks since the last visible character. The top counts as many."""
    above = text[max(start - 30, 0) : start]
    return above.count("\n", len(above.rstrip())) if above.strip() else 30


def _key(line: str) -> str:
    return re.sub(r"\W", "", _LIST_NUMBER.sub("", line.strip()))


def _listed(text: str, lines: list[re.Match[str]]) -> dict[str, int]:
    """The entries of contents lists, each with the offset at which it is listed.

    A list is a run of short lines near the top, several of which come again.
    """
    last_use = {_key(match["line"]): match.start() for match in lines}
    top = [match for match in lines if match.start() < len(text) / 10]
    runs = 0
    listed: dict[str, int] = {}

    def run_of(at: int) -> int:
        nonlocal runs
        runs += at > 0 and bool(text[top[at - 1].end() : top[at].start()].strip())
        return runs

    for _, run in groupby(range(len(top)), run_of):
        entries = {_key(top[at]["line"]): top[at].start() for at in reversed(list(run))}
        again = {key: at for key, at in entries.items() if key and last_use[key] > at}
        if len(again) >= LEAST_LISTED:
            listed = again | listed
    return listed
