"""Rank the chains of all styles by how well they divide a text, and say which could be chapters.

`ranked_chains` builds one chain for each style and sorts them. `is_credible` says whether a chain
may be used as the book's chapters, and `is_offerable` whether it may be offered to the user as
another split.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from tfidf.chapters.chains import Chain, best_chain, is_count_restart, is_next_in_count
from tfidf.chapters.heading_lines import Form, HeadingLine
from tfidf.chapters.patterns import GENERIC_PREFIXES, Role, normalize_prefix
from tfidf.chapters.section import MATTER_NAME
from tfidf.chapters.unnumbered import HEADING_MARK, LAYOUT_FEATURE_PREFIX, TOC_FEATURE

# The roles that can make a chain, and how much each is preferred. A book with both 章 and 节 is
# thus split by 章, unless those are few and the 节 count on through them.
ROLE_WEIGHTS = {
    Role.CHAPTER: 1,
    Role.PART: 0.3,
    Role.PLAIN_NUMBER: 0.25,
    Role.VOLUME: 0.05,
    Role.UNNUMBERED: 0.04,
}
LAYOUT_ONLY_WEIGHT = 0.3  # a further factor for titles that share no mark or word, only a layout
# The roles that number chapters, and how many headings of each are enough. Fewer may be strays, or
# the numbered parts of a preface.
MIN_HEADINGS_BY_ROLE = {Role.CHAPTER: 3, Role.PART: 3, Role.PLAIN_NUMBER: 10}

# These are limits on `Chain.coverage`, a share of the text.
MIN_RANKED_COVERAGE = 0.01  # less counts as this, since one huge chapter leaves almost none
MIN_CHAIN_COVERAGE = 0.25  # headings that cover less are a list inside the text
MIN_UNNUMBERED_COVERAGE = 1.5 * MIN_CHAIN_COVERAGE  # for titles with no number or heading mark
MIN_WHOLE_TEXT_COVERAGE = 0.5  # headings that cover this much divide the text as a whole

MIN_FULL_CHAPTER_LENGTH = 1000  # characters: shorter chapters may be only notes
MAX_SHORT_CHAPTER_COUNT = 25  # a short text may have this many equal chapters, however short
MIN_OFFERED_FULLNESS = 0.25  # of a full chapter's length: enough for a split to be offered
MAX_STORY_LENGTH = 45_000  # characters: a heading with more under it is that of a volume
# Characters. Lines that share only a layout, and are a whole novel apart, are accidents of typing.
MAX_LAYOUT_CHAPTER_LENGTH = 100_000
MIN_DISTINCT_TITLE_SHARE = 0.8  # of a chain's titles; a refrain has fewer that differ
MIN_DISTINCT_TITLE_COUNT = 3
MIN_OFFERED_CHAPTER_COUNT = 3
MAX_TITLE_PAGE_OFFSET = 300  # characters that even a short text may have above its first heading


def ranked_chains(text: str, candidates: list[HeadingLine], start: int, end: int) -> list[Chain]:
    """Return the best chain of each style in text[start:end], with the best of all first.

    1. Drop the unnumbered reading of each line that is clearly another kind of heading.
    2. Group the candidates by role and style.
    3. Find the best chain in each group. A group may have none.
    4. Sort the chains by `_rank`.
    """
    chapter_starts = {line.start for line in candidates if line.role is Role.CHAPTER}
    extra_starts = {line.start for line in candidates if line.role is Role.EXTRA} - chapter_starts
    chains = []
    for series in _group_by_style(_without_false_titles(candidates)):
        if series[0].role is Role.UNNUMBERED:
            chain = _best_unnumbered_chain(text, series, extra_starts, start, end)
        else:
            chain = best_chain(text, series, start, end)
        if chain.chapters:
            chains.append(chain)
    return sorted(chains, key=_rank, reverse=True)


def _without_false_titles(candidates: list[HeadingLine]) -> list[HeadingLine]:
    """Return the candidates, less the unnumbered ones on the line of a chapter, part or extra.

    第一章 and 后记 say what they are, so neither is an unnumbered title. 借伞（尾声） stays one,
    since it has words of its own before the extra's word. A generic prefix such as 正文, and the
    prefix that the titles share, are not words of its own.
    """
    words_before: dict[int, str] = {}  # by the start of each line that says what it is
    for line in candidates:
        if line.role in (Role.CHAPTER, Role.PART, Role.EXTRA) and line.form > Form.PROSE:
            is_extra = line.role is Role.EXTRA
            words_before[line.start] = normalize_prefix(line.prefix) if is_extra else ""
    kept = []
    for line in candidates:
        if line.role is Role.UNNUMBERED and line.start in words_before:
            words = words_before[line.start]
            if words in GENERIC_PREFIXES or words.startswith(line.style):
                continue
        kept.append(line)
    return kept


def _group_by_style(candidates: list[HeadingLine]) -> list[list[HeadingLine]]:
    """Return the candidates that can make a chain, grouped by role and style in any letter case.

    A group of one is left out, unless it is a chapter heading such as 第七十二回.
    """
    groups: defaultdict[tuple[Role, str], list[HeadingLine]] = defaultdict(list)
    for candidate in candidates:
        if candidate.role in ROLE_WEIGHTS:
            groups[candidate.role, candidate.style.lower()].append(candidate)
    return [group for group in groups.values() if len(group) > 1 or group[0].role is Role.CHAPTER]


def _best_unnumbered_chain(
    text: str, titles: list[HeadingLine], extra_starts: set[int], start: int, end: int
) -> Chain:
    """Return the best chain of unnumbered titles, with its chapters numbered by position.

    A title is left out if it names matter, as 内容提要 does, or has too little text before the
    next title or extra. Of several lines that repeat one toc entry, only the first with text stays.
    """
    chain = best_chain(text, _number_by_position(titles), start, end)
    boundaries = sorted([*extra_starts, *(title.start for title in titles), end])
    kept: dict[str | int, HeadingLine] = {}  # a toc's lines by title, and others by start
    for line in reversed(chain.chapters):  # so that an earlier line replaces a later one
        body_end = boundaries[bisect_right(boundaries, line.start)]
        has_text = body_end - line.end > chain.max_empty_length
        if has_text and not re.fullmatch(MATTER_NAME, line.title):
            key = line.title if line.style == TOC_FEATURE else line.start
            kept[key] = line
    chapters = sorted(kept.values(), key=lambda line: line.start)
    return replace(chain, chapters=_number_by_position(chapters))


def _number_by_position(titles: list[HeadingLine]) -> list[HeadingLine]:
    """Return copies of the titles with the numbers 1, 2, 3 and so on."""
    return [replace(title, number=number) for number, title in enumerate(titles, 1)]


def _rank(chain: Chain) -> tuple[bool, float]:
    """Return a chain's sort key, which is greater for a better division of the text.

    Chains of printed chapter numbers come before all others, provided that they have enough
    headings or cover half the text. Within each of those two classes, the score is the product of:

    - weight: 第一章 is far stronger evidence of a chapter than "1." or a short line is.
    - coverage, squared: chapters are spread evenly through a book, but the items of a list are
      close together. The square makes an even spread matter more than the number of headings.
    - fullness: headings with only a line or two under each are notes or items, not chapters.
    - chapters per run, where a run ends when the count goes back to 1: more headings are more
      evidence and a finer split, but numbers that keep restarting count the parts of something
      else. This factor is 20 for 20 chapters, but only 5 for their 100 parts, numbered 1 to 5.
    """
    has_chapter_numbers = chain.role in MIN_HEADINGS_BY_ROLE and (
        has_enough_headings(chain) or chain.coverage >= MIN_WHOLE_TEXT_COVERAGE
    )
    weight = ROLE_WEIGHTS[chain.role]
    if chain.style.startswith(LAYOUT_FEATURE_PREFIX):
        weight *= LAYOUT_ONLY_WEIGHT
    coverage = max(chain.coverage, MIN_RANKED_COVERAGE)
    run_count = 1 + sum(is_count_restart(a, b) for a, b in pairwise(chain.chapters))
    score = weight * coverage**2 * _fullness(chain) * len(chain.chapters) / run_count
    return has_chapter_numbers, score


def has_enough_headings(chain: Chain) -> bool:
    """Return whether a chain has too many chapter numbers for them to be strays.

    This is true of three headings like 第一章, and of ten like "1.". It is false of nine like "1.",
    and of any number of volumes or unnumbered titles.
    """
    min_headings = MIN_HEADINGS_BY_ROLE.get(chain.role)
    return min_headings is not None and len(chain.chapters) >= min_headings


def _fullness(chain: Chain) -> float:
    """Return the median chapter's length as a share of a full chapter's, but at most 1.

    A full chapter is shorter in a short text, which has no room for long ones.
    """
    text_length = chain.end - chain.start
    full_length = min(MIN_FULL_CHAPTER_LENGTH, text_length / MAX_SHORT_CHAPTER_COUNT)
    return min(chain.median_length / full_length, 1)


def is_complete_split(chain: Chain) -> bool:
    """Return whether a chain has enough numbered headings to cut most of its text into chapters.

    This is true of 第一回 to 第三回 spread through a story. It is false if they all lie in one
    short passage, or if each is as long as a volume.
    """
    return (
        has_enough_headings(chain)
        and chain.coverage >= MIN_WHOLE_TEXT_COVERAGE
        and chain.median_length < MAX_STORY_LENGTH
    )


def is_credible(chain: Chain) -> bool:
    """Return whether a chain may be used as the chapters of its text.

    Headings with a chapter's unit need little proof. This is true of any two, and of a lone
    第七十二回 at the top of a text; it is false of a lone 第一回见面 in the middle. Other numbers
    must count up, and must either cover enough of the text or be many and have long chapters.
    """
    chapters = chain.chapters
    if chain.role is Role.UNNUMBERED:
        return _has_credible_titles(chain)
    if chain.role is Role.CHAPTER and (_has_early_start(chain) or len(chapters) > 1):
        return True
    # A step is a pair of neighbours whose numbers go up by one. A third of all pairs must be.
    step_count = sum(is_next_in_count(a, b) for a, b in pairwise(chapters))
    min_step_count = 1 if chapters[0].number == 1 else 2
    counts_up = step_count >= max((len(chapters) - 1) / 3, min_step_count)
    could_be_volume = (
        step_count >= MIN_HEADINGS_BY_ROLE[Role.PLAIN_NUMBER]
        and chain.median_length >= MIN_FULL_CHAPTER_LENGTH
    )
    return counts_up and (could_be_volume or chain.coverage >= MIN_CHAIN_COVERAGE)


def _has_credible_titles(chain: Chain) -> bool:
    """Return whether a chain of unnumbered titles may be used as chapters.

    This is true of different titles with full chapters under them all through the text. It is
    false of the 【系统提示】 lines in a story about a game. Titles with a mark that only headings
    have, such as ☆、, need only be two or more and cover enough of the text.
    """
    if HEADING_MARK.match(chain.style):
        return len(chain.chapters) > 1 and chain.coverage >= MIN_CHAIN_COVERAGE
    is_layout_only = chain.style.startswith(LAYOUT_FEATURE_PREFIX)
    if is_layout_only and chain.median_length > MAX_LAYOUT_CHAPTER_LENGTH:
        return False
    is_spread_out = _has_early_start(chain) and chain.coverage >= MIN_UNNUMBERED_COVERAGE
    return _fullness(chain) == 1 and is_spread_out and _has_varied_titles(chain)


def _has_early_start(chain: Chain) -> bool:
    """Return whether the first heading is in the text's first third, or just under a title page."""
    offset = chain.chapters[0].start - chain.start
    return offset <= max((chain.end - chain.start) / 3, MAX_TITLE_PAGE_OFFSET)


def _has_varied_titles(chain: Chain) -> bool:
    """Return whether most of a chain's titles differ, and fewer than half exclaim or ask.

    This is true of 借火, 空屋 and 欠条. It is false of a refrain, and of 他来了？, 是谁？ and
    走了！, which are only short sentences. A title with a prefix never counts as exclaiming.
    """
    lines = chain.chapters
    distinct_count = len({line.title for line in lines})
    min_distinct_count = max(MIN_DISTINCT_TITLE_SHARE * len(lines), MIN_DISTINCT_TITLE_COUNT)
    exclaiming = [line for line in lines if not line.prefix and line.title.endswith(("？", "！"))]
    return distinct_count >= min_distinct_count and len(exclaiming) < len(lines) / 2


def is_offerable(chain: Chain) -> bool:
    """Return whether a chain may be offered to the user as another split.

    It must run through the text, and be credible or have varied titles. This is true of the titles
    in a book of anecdotes, whose chapters are too short to be credible. It is false of a list in
    one chapter.
    """
    is_spread_out = (
        len(chain.chapters) >= MIN_OFFERED_CHAPTER_COUNT
        and _has_early_start(chain)
        and chain.coverage >= MIN_CHAIN_COVERAGE
    )
    if not is_spread_out or _fullness(chain) < MIN_OFFERED_FULLNESS:
        return False
    return is_credible(chain) or _has_varied_titles(chain)
