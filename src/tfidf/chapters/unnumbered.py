"""Find the short lines that may be titles without a number, such as 【借火】.

One such line cannot be told from prose. It becomes a candidate only if it shares a *feature* with
another short line. A feature is a string that names one thing which sets a line apart:

- a mark before the title, such as "☆、" or "【";
- a word before the title, such as 正文, or 卷 for any volume;
- `TOC_FEATURE`, if a table of contents (toc) lists the line;
- a *layout feature*, which says only how the line is placed on the page: with more blank lines
  above it than a paragraph has, with a different indent, with both, or as a few letters alone.

A line gives one candidate for each feature, and the feature is that candidate's style.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from functools import cache
from itertools import islice

from tfidf.chapters import patterns
from tfidf.chapters.heading_lines import Form, HeadingLine
from tfidf.chapters.patterns import VOLUME_PATTERN, Role, normalize_prefix
from tfidf.chapters.printed_toc import LineMatch, find_tocs
from tfidf.lazy_regex import lazy_regex
from tfidf.text.numerals import NUMBER_SYMBOL_RANGES, NUMERAL, NUMERAL_CHARS
from tfidf.text.script import HAN

# These have a colon, so that none can equal a word before a title, which has no punctuation.
TOC_FEATURE = "toc: listed"
LAYOUT_FEATURE_PREFIX = "layout: "  # every layout feature begins with this
BARE_FEATURE = f"{LAYOUT_FEATURE_PREFIX}bare"  # a few letters, with no punctuation, digit or space

# Blank lines above a line, beyond those above a paragraph. Each that is reached is a feature.
EXTRA_GAP_THRESHOLDS = (1, 2, 3, 5)
MAX_BARE_TITLE_LENGTH = 12  # characters
MIN_WRAPPED_LINE_LENGTH = 28  # characters: a line so long that ends in mid-sentence was wrapped
MAX_PARAGRAPHS_SAMPLED = 500  # paragraphs from which the usual indent and gap are taken
MAX_TOC_POSITION = 0.1  # share of the text: a table of contents comes before this point

# Narrower than `noise.SPEECH`, since a title may be in corner brackets: 「雨夜」.
_QUOTED_SPEECH = r"[“「][^\n]*[”…！？—!?]"
_SHORT_LINE = lazy_regex(
    rf"^(?P<indent>[^\S\n]*+)(?!{_QUOTED_SPEECH})(?P<content>[^\n。]{{1,50}}+)$", re.M
)
_PARAGRAPH_START = lazy_regex(r"(?<=[。”」！？])(?P<gap>\s*\n)(?P<indent>[^\S\n]*)(?=\S.{20})")
HEADING_MARK = lazy_regex(r"\[chapter:|#{1,4} |[☆★]、")  # marks that only headings have
# Those marks, a bullet, or the opening bracket of a line that ends in a closing one.
_TITLE_MARK = lazy_regex(
    HEADING_MARK.pattern + r"|[☆★◎●○◆◇■□▲△§]+、?|[【〖《〈<\[ˇ](?=.*[】〗》〉>\]ˇ]$)"
)
_WORD_BEFORE_TITLE = lazy_regex(rf"(?:{VOLUME_PATTERN.pattern}|\w{{1,20}}+)[\s_-]+(?=\S)")
# Only a line that begins and ends as a title might can have layout features.
_TITLE_PHRASE = lazy_regex(r"[\w《“『][^；;]{0,35}(?<![，,、.…—」』”\"：:])")
_WRAPPED_LINE_END = lazy_regex(rf".{{{MIN_WRAPPED_LINE_LENGTH}}}(?<={HAN}|，)")
_NUMBER_ONLY = lazy_regex(rf"\W*{NUMERAL}\W*")
# What may differ between a toc entry and its heading: a number before the title, a page number
# after it, and punctuation.
_TOC_ENTRY_DECORATION = lazy_regex(
    rf"^(?:[{NUMBER_SYMBOL_RANGES}]|[{NUMERAL_CHARS}]+\W)|[\s.…·]+\d+\s*$|\W"
)


def find_unnumbered_candidates(text: str, start: int, end: int) -> Iterator[HeadingLine]:
    """Yield a candidate for each short line of text[start:end] and each feature that it shares.

    They come grouped by feature. Of several features with exactly the same lines, only the one
    that was found first is used.
    """
    lines_by_feature = _group_by_feature(text, start, end)
    feature_by_lines = {
        tuple(lines): feature for feature, lines in reversed(lines_by_feature.items())
    }
    cached_title = cache(_extract_title)
    for lines, feature in feature_by_lines.items():
        if len(lines) < 2:
            continue
        for line, prefix_length in lines:
            if title := cached_title(line["content"], prefix_length):
                yield HeadingLine(
                    start=line.start(),
                    title_start=line.start("content") + prefix_length,
                    end=line.end(),
                    role=Role.UNNUMBERED,
                    style=feature,
                    number=None,
                    title=title,
                    form=Form.TITLE,
                    prefix=line["content"][:prefix_length],
                )


def _group_by_feature(text: str, start: int, end: int) -> dict[str, list[tuple[LineMatch, int]]]:
    """Return the short lines that have each feature, each with the length of its title's prefix."""
    short_lines = list(_SHORT_LINE.finditer(text, start, end))
    paragraphs = list(islice(_PARAGRAPH_START.finditer(text, start, end), MAX_PARAGRAPHS_SAMPLED))
    usual_indent = _most_common(len(paragraph["indent"]) for paragraph in paragraphs)
    usual_gap = _most_common(paragraph["gap"].count("\n") for paragraph in paragraphs)

    lines_by_feature: defaultdict[str, list[tuple[LineMatch, int]]] = defaultdict(list)
    lines_by_feature[TOC_FEATURE] = [(line, 0) for line in _lines_listed_in_toc(text, short_lines)]
    for line in short_lines:
        content = line["content"].rstrip()
        if mark := _TITLE_MARK.match(content):
            lines_by_feature[mark[0]].append((line, mark.end()))
        elif word := _WORD_BEFORE_TITLE.match(content):
            lines_by_feature[normalize_prefix(word[0])].append((line, word.end()))
        if _TITLE_PHRASE.fullmatch(content):
            for feature in _layout_features(line, usual_indent, usual_gap):
                lines_by_feature[feature].append((line, 0))
    return lines_by_feature


def _most_common(values: Iterable[int]) -> int:
    """Return the most frequent value, or 0 if there are none."""
    counts = Counter(values)
    return max(counts, key=counts.__getitem__, default=0)


def _lines_listed_in_toc(text: str, short_lines: list[LineMatch]) -> list[LineMatch]:
    """Return the lines that repeat an earlier entry of a table of contents.

    The table must be near the start of the text, since short lines of a story also come in runs
    and are repeated. A line's key is its words, without numbering or punctuation.
    """
    keys = {
        line: _TOC_ENTRY_DECORATION.sub("", line["content"]) or line  # a ruled line has no equal
        for line in short_lines
        if not line[0].endswith(("—", "，", "："))
    }
    entry_starts: dict[Hashable, int] = {}  # for each key, where it is first listed
    for toc in find_tocs(text, keys):
        if toc[0].start() < MAX_TOC_POSITION * len(text):
            for entry in toc:
                entry_starts.setdefault(keys[entry], entry.start())
    return [
        line
        for line, key in keys.items()
        if key in entry_starts and line.start() > entry_starts[key]
    ]


def _layout_features(line: LineMatch, usual_indent: int, usual_gap: int) -> Iterator[str]:
    """Yield the layout features of a short line.

    `usual_indent` counts the spaces before a paragraph, and `usual_gap` the line feeds above one.
    An unindented line among indented paragraphs has "layout: outdented". The last line of a
    wrapped paragraph does not, although it is short and unindented too.
    """
    content = line["content"].rstrip()
    if len(content) <= MAX_BARE_TITLE_LENGTH and content.isalpha():
        yield BARE_FEATURE

    above = line.string[max(line.start() - 2 * MIN_WRAPPED_LINE_LENGTH, 0) : line.start()]
    text_above = above.rstrip()
    if text_above:
        extra_gap = above.count("\n", len(text_above)) - usual_gap
    else:  # the start of the text, or a very wide gap
        extra_gap = EXTRA_GAP_THRESHOLDS[-1]
    gaps = [f"gap {threshold}" for threshold in EXTRA_GAP_THRESHOLDS if extra_gap >= threshold]
    for gap in gaps:
        yield f"{LAYOUT_FEATURE_PREFIX}{gap}"

    indent = len(line["indent"])
    if indent == usual_indent:
        return
    if not gaps and _WRAPPED_LINE_END.fullmatch(text_above[-MIN_WRAPPED_LINE_LENGTH:]):
        return  # this line only finishes the one above
    side = "indented" if indent > usual_indent else "outdented"
    yield f"{LAYOUT_FEATURE_PREFIX}{side}"
    for gap in gaps:
        yield f"{LAYOUT_FEATURE_PREFIX}{side} {gap}"


def _extract_title(content: str, prefix_length: int) -> str:
    """Return the title after a line's prefix, or "" if there is none or the line is a number."""
    title = patterns.clean_title(content[prefix_length:], content[:prefix_length])
    if not re.search(r"\w", title) or _NUMBER_ONLY.fullmatch(content):
        return ""
    return title
