"""Say whether a chain can be a book's chapters, and how well it divides the text."""

import re
from bisect import bisect_right
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from tfidf.chapters.chains import Chain, best_chain
from tfidf.chapters.heading_lines import Form, HeadingLine
from tfidf.chapters.patterns import UNDAMAGED, Role, series_prefix
from tfidf.chapters.section import MATTER_NAME
from tfidf.chapters.unnumbered import HEADING_MARK, LAYOUT, LISTED

# Say whether a chain can be a book's chapters, and how well it divides the text.

# A book with both 章 and 节 is read by 章, unless those are few and the 节 count on through them.
PREFERENCE = {
    Role.CHAPTER: 1,
    Role.PART: 0.3,
    Role.PLAIN: 0.25,
    Role.VOLUME: 0.05,
    Role.UNNUMBERED: 0.04,
}
BY_LAYOUT = 0.3  # for titles that have no marks or words in common, only their place on the page
# How many headings make a series, rather than strays or the numbered parts of a preface.
SERIES = {Role.CHAPTER: 3, Role.PART: 3, Role.PLAIN: 10}
LEAST_COVERAGE = 0.25  # headings that account for less of the text are a list inside it
FULL_CHAPTER = 1000  # characters
LONGEST_STORY = 45_000  # characters: a title with more than this under it is that of a volume
MOST_SHORT_CHAPTERS = 25  # in a text whose titles have no numbers and less than that under them
ANECDOTE = 0.25  # of a full chapter: enough for a split to be offered
DISTINCT = 0.8  # the share of titles that must differ
TITLE_PAGE = 300  # characters, which even a short text may have above its first heading


def rank(chain: Chain) -> tuple[bool, float]:
    """A series of chapter numbers comes first. Then, many full chapters to a run, spread evenly."""
    numbered = chain.role in SERIES and (is_a_series(chain) or chain.coverage >= 1 / 2)
    runs = 1 + sum(b.number == 1 != a.number for a, b in pairwise(chain.chapters))
    coverage = max(chain.coverage, 0.01)  # one huge chapter leaves next to none
    preference = PREFERENCE[chain.role] * (BY_LAYOUT if chain.style.startswith(LAYOUT) else 1)
    return numbered, preference * coverage**2 * _fullness(chain) * len(chain.chapters) / runs


def is_a_series(chain: Chain) -> bool:
    return chain.role in SERIES and len(chain.chapters) >= SERIES[chain.role]


def fills_the_book(chain: Chain) -> bool:
    return is_a_series(chain) and chain.coverage >= 1 / 2 and chain.usual_size < LONGEST_STORY


def is_credible(chain: Chain) -> bool:
    """Accepts a lone 第七十二回 at the top of a text; rejects a lone 第一回见面 in the middle."""
    chapters = chain.chapters
    if chain.role is Role.UNNUMBERED:
        return _are_titles(chain)
    if chain.role is Role.CHAPTER and (_begins_early(chain) or len(chapters) > 1):
        return True
    steps = sum(b.number == (a.number or 0) + 1 for a, b in pairwise(chapters))
    counts_up = steps >= max((len(chapters) - 1) / 3, 1 if chapters[0].number == 1 else 2)
    a_volume = steps >= SERIES[Role.PLAIN] and chain.usual_size >= FULL_CHAPTER
    return counts_up and (a_volume or chain.coverage >= LEAST_COVERAGE)


def is_plausible(chain: Chain) -> bool:
    """Whether a reader might choose it: it runs through the text, if only with short chapters."""
    spread = len(chain.chapters) > 2 and _begins_early(chain) and chain.coverage >= LEAST_COVERAGE
    return spread and _fullness(chain) >= ANECDOTE and (is_credible(chain) or _are_varied(chain))


def _are_titles(chain: Chain) -> bool:
    """Accepts different titles spread through the text; rejects a game's panels."""
    if HEADING_MARK.match(chain.style):
        return len(chain.chapters) > 1 and chain.coverage >= LEAST_COVERAGE
    spread = _begins_early(chain) and chain.coverage >= 1.5 * LEAST_COVERAGE
    return _fullness(chain) == 1 and spread and _are_varied(chain)


def _are_varied(chain: Chain) -> bool:
    """Rejects a refrain, and lines that are short because they exclaim or ask."""
    lines = chain.chapters
    exclaimed = sum(not line.prefix and line.title.endswith(("？", "！")) for line in lines)
    distinct = len({line.title for line in lines})
    return distinct >= max(DISTINCT * len(lines), 3) and exclaimed < len(lines) / 2


def _begins_early(chain: Chain) -> bool:
    return chain.chapters[0].start - chain.start <= max((chain.end - chain.start) / 3, TITLE_PAGE)


def _fullness(chain: Chain) -> float:
    """Below 1 if the chapters are as short as notes, in a text that has room for longer ones."""
    full = min(FULL_CHAPTER, (chain.end - chain.start) / MOST_SHORT_CHAPTERS)
    return min(chain.usual_size / full, 1)


# Sort the candidates by style, and let each style put forward its best chain.


def ranked_chains(text: str, candidates: list[HeadingLine], start: int, end: int) -> list[Chain]:
    """One for each style in text[start:end] that has any, the best first."""
    extras = {c.start for c in candidates if c.role is Role.EXTRA}
    extras -= {c.start for c in candidates if c.role is Role.CHAPTER}
    chains = (
        _numbered_by_position(text, series, extras, start, end)
        if series[0].role is Role.UNNUMBERED
        else best_chain(text, series, start, end)
        for series in _styles(_without_false_titles(candidates))
    )
    return sorted((chain for chain in chains if chain.chapters), key=rank, reverse=True)


def _without_false_titles(candidates: list[HeadingLine]) -> list[HeadingLine]:
    """A line that says what it is, as 后记 does, is no mere title. 借伞（尾声） is one."""
    before_its_word = {
        c.start: series_prefix(c.prefix) if c.role is Role.EXTRA else ""
        for c in candidates
        if c.role in UNDAMAGED - {Role.VOLUME} and c.form > Form.PROSE
    }
    return [
        c
        for c in candidates
        if c.role is not Role.UNNUMBERED
        or (words := before_its_word.get(c.start)) is None
        or not (words in ("", "正文", "卷") or words.startswith(c.style))
    ]


def _styles(candidates: list[HeadingLine]) -> list[list[HeadingLine]]:
    styles: defaultdict[tuple[Role, str], list[HeadingLine]] = defaultdict(list)
    for candidate in candidates:
        if candidate.role in PREFERENCE:
            styles[candidate.role, candidate.style.lower()].append(candidate)
    return [s for s in styles.values() if len(s) > 1 or s[0].role is Role.CHAPTER]


def _numbered_by_position(
    text: str, titles: list[HeadingLine], extras: set[int], start: int, end: int
) -> Chain:
    """The titles that have text of their own. An entry of the contents stands for just one."""
    chain = best_chain(text, _numbered(titles), start, end)
    stops = sorted([*extras, *(title.start for title in titles), end])
    with_text = {
        c.title if c.style == LISTED else c.start: c
        for c in reversed(chain.chapters)
        if stops[bisect_right(stops, c.start)] - c.end > chain.too_short
        and not re.fullmatch(MATTER_NAME, c.title)
    }
    return replace(chain, chapters=_numbered(sorted(with_text.values(), key=lambda c: c.start)))


def _numbered(titles: list[HeadingLine]) -> list[HeadingLine]:
    return [replace(title, number=n) for n, title in enumerate(titles, 1)]
