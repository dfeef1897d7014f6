"""Propose titles that have no number. Only a look that they share shows them to be headings."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice

from tfidf.chapters import patterns
from tfidf.chapters.heading_lines import Form, HeadingLine
from tfidf.chapters.patterns import VOLUME, Role, series_prefix
from tfidf.text.numerals import NUMERAL, NUMERAL_CHARS, SYMBOLS
from tfidf.text.script import HAN

LISTED = "listed"  # the look of a title that a contents list has
LAYOUT = "layout: "  # begins the looks that have no marks or words, only a place on the page
BARE = f"{LAYOUT}bare"
WIDER_GAPS = 1, 2, 3, 5  # blank lines more than a paragraph has above it; each is a look
LEAST_LISTED = 3
LONGEST_BARE = 12  # characters
WRAPPED = 28  # characters: a line so long that ends in mid-sentence runs on into the next
PARAGRAPHS_SAMPLED = 500

_SPEECH = r"[“「][^\n]*[”…！？—!?]"
_SHORT_LINE = re.compile(rf"^(?P<indent>[^\S\n]*+)(?!{_SPEECH})(?P<line>[^\n。]{{1,50}}+)$", re.M)
_PARAGRAPH = re.compile(r"(?<=[。”」！？])(?P<gap>\s*\n)(?P<indent>[^\S\n]*)(?=\S.{20})")
HEADING_MARK = re.compile(r"\[chapter:|#{1,4} |[☆★]、")  # which nothing else has
_MARKED = re.compile(
    HEADING_MARK.pattern + r"|[☆★◎●○◆◇■□▲△§]+、?|[【〖《〈<\[ˇ](?=.*[】〗》〉>\]ˇ]$)"
)
_PREFIXED = re.compile(rf"(?:{VOLUME.pattern}|\w{{1,20}}+)[\s_-]+(?=\S)")
_PHRASE = re.compile(r"[\w《“『][^；;]{0,35}(?<![，,、.…—」』”\"：:])")
_UNFINISHED = re.compile(rf".{{{WRAPPED}}}(?<={HAN}|，)")
_BARE_NUMBER = re.compile(rf"\W*{NUMERAL}\W*")
_NOT_THE_TITLE = re.compile(rf"^(?:[{SYMBOLS}]|[{NUMERAL_CHARS}]+\W)|[\s.…·]+\d+\s*$|\W")

Line = re.Match[str]


def unnumbered_titles(text: str, start: int, end: int) -> Iterator[HeadingLine]:
    """Each short line, once for every look that it shares with another, and paragraphs lack."""
    lines = list(_SHORT_LINE.finditer(text, start, end))
    paragraphs = list(islice(_PARAGRAPH.finditer(text, start, end), PARAGRAPHS_SAMPLED))
    indent = _commonest(len(paragraph["indent"]) for paragraph in paragraphs)
    gap = _commonest(paragraph["gap"].count("\n") for paragraph in paragraphs)
    having: defaultdict[str, list[tuple[Line, int]]] = defaultdict(list)
    having[LISTED] = [(line, 0) for line in _listed(text, lines)]
    for line in lines:
        for look, prefix_length in _looks(line, indent, gap):
            having[look].append((line, prefix_length))
    distinct = {tuple(sharing): look for look, sharing in reversed(having.items())}
    title_of = cache(_title)
    for sharing, look in distinct.items():
        for line, skip in sharing if len(sharing) > 1 else ():
            if title := title_of(line["line"], skip):
                offsets, prefix = (line.start(), line.start(2) + skip, line.end()), line[2][:skip]
                yield HeadingLine(*offsets, Role.UNNUMBERED, look, None, title, Form.TITLE, prefix)


def _looks(line: Line, usual_indent: int, usual_gap: int) -> Iterator[tuple[str, int]]:
    """What sets a line apart, each with the length of the prefix that is no part of its title."""
    words = line["line"].rstrip()
    if mark := _MARKED.match(words):
        yield mark[0], mark.end()
    elif prefix := _PREFIXED.match(words):
        yield series_prefix(prefix[0]), prefix.end()
    if not _PHRASE.fullmatch(words):
        return
    if len(words) <= LONGEST_BARE and words.isalpha():
        yield BARE, 0
    above = line.string[max(line.start() - 2 * WRAPPED, 0) : line.start()]
    gap = above.count("\n", len(above.rstrip())) - usual_gap if above.strip() else WIDER_GAPS[-1]
    gaps = [f"gap {wider}" for wider in WIDER_GAPS if gap >= wider]
    yield from ((LAYOUT + look, 0) for look in gaps)
    indent = len(line["indent"])
    if indent != usual_indent and (gaps or not _UNFINISHED.fullmatch(above.rstrip()[-WRAPPED:])):
        side = "indented" if indent > usual_indent else "outdented"
        yield from ((f"{LAYOUT}{side} {look}".rstrip(), 0) for look in ["", *gaps])


def _title(line: str, skip: int) -> str:
    """Empty if the line has no words."""
    title = patterns.tidy(line[skip:], line[:skip])
    return title if re.search(r"\w", title) and not _BARE_NUMBER.fullmatch(line) else ""


def _commonest(values: Iterator[int]) -> int:
    return max(counts := Counter(values), key=counts.__getitem__, default=0)


def list_like(text: str, lines: Iterable[Line]) -> list[list[Line]]:
    """The runs of several of these lines with nothing between them."""
    runs: list[list[Line]] = []
    for line in lines:
        if not runs or text[runs[-1][-1].end() : line.start()].strip():
            runs.append([])
        runs[-1].append(line)
    return [run for run in runs if len(run) >= LEAST_LISTED]


def _listed(text: str, lines: list[Line]) -> list[Line]:
    """The lines that repeat an entry of a contents list.

    A list is a run of short lines near the top, several of which come again.
    """
    lines = [line for line in lines if not line[0].endswith(("—", "，", "："))]
    if not (runs := list_like(text, (line for line in lines if line.start() < len(text) / 10))):
        return []
    keys = {line: _NOT_THE_TITLE.sub("", line["line"]) for line in lines}
    last_use = {key: line for line, key in keys.items()}
    listed: dict[str, int] = {}  # where each entry is first listed
    for run in runs:
        again = {keys[e]: e.start() for e in run[::-1] if keys[e] and last_use[keys[e]] is not e}
        if len(again) >= LEAST_LISTED:
            listed = again | listed
    return [line for line, key in keys.items() if line.start() > listed.get(key, len(text))]
