"""Choose, among the candidates, the sequence that best reads as a book.

Each style of heading puts forward its best chain, and the chain that divides the text best wins.
"""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from math import inf

from tfidf.chapters.headings.candidates import Candidate, Form
from tfidf.chapters.headings.chains import SLIGHT_SIZE, Chain, best_chain, ends_of, median_size
from tfidf.chapters.headings.looks import HEADING_MARK, LAYOUTS, LINKED
from tfidf.chapters.headings.patterns import Role
from tfidf.chapters.headings.stand_ins import with_stand_ins
from tfidf.chapters.section import MATTER_NAME

# A book with both 章 and 节 is read by 章, unless those are few and the 节 count on through them.
PREFERENCE = {
    Role.CHAPTER: 1,
    Role.PART: 0.3,
    Role.PLAIN: 0.25,
    Role.VOLUME: 0.05,
    Role.UNNUMBERED: 0.04,
}
LAYOUT = 0.3  # for titles that have no marks or words in common, only their place on the page
LEAST_COVERAGE = 0.25  # headings that account for less of the text are a list inside it
# How many headings make a series, rather than strays or the numbered parts of a preface.
SERIES = {Role.CHAPTER: 3, Role.PART: 3, Role.PLAIN: 10}
FULL_CHAPTER = 1000  # characters
MOST_SHORT_CHAPTERS = 25  # in a text whose titles have no numbers and less than that under them
DISTINCT = 0.8  # the share of titles that must differ
WHOLE_BOOK = 50_000  # characters: a stretch so long is divided by any style that it has
COMPARABLE = 3  # the factor within which one chapter is the size of another


def choose_sequence(text: str, candidates: list[Candidate], start: int, end: int) -> Chain | None:
    """The chapters of text[start:end]; none, if no style is credible."""
    extras = {c.start for c in candidates if c.role is Role.EXTRA and c.form > Form.PROSE}
    stops = [*extras - {c.start for c in candidates if c.role is Role.CHAPTER}, end]
    chains = [_chain(text, series, stops) for series in _styles(candidates)]
    chains = [chain for chain in chains if _is_credible(chain, start, end)]
    if any(_names_its_unit(chain, start, end) for chain in chains):  # so bare numbers are pages
        chains = [chain for chain in chains if chain.role is not Role.PLAIN]
    if not chains:
        return None
    best, *others = sorted(chains, key=lambda c: (c.role not in SERIES, -_merit(c, start, end)))
    best = next((other for other in others if _is_a_collection(other, best, end)), best)
    if best.role is not Role.UNNUMBERED:
        best = replace(best, chapters=list(with_stand_ins(best, candidates, end)))
    for other in list(_other_series(text, candidates, best, start, end)):
        best = replace(
            best,
            chapters=sorted(best.chapters + other.chapters, key=lambda chapter: chapter.start),
            repeats=best.repeats | other.repeats,
            contents=best.contents + other.contents,
        )
    return best


def _styles(candidates: list[Candidate]) -> list[list[Candidate]]:
    styles: defaultdict[tuple[Role, str], list[Candidate]] = defaultdict(list)
    for candidate in candidates:
        if candidate.role in PREFERENCE:
            styles[candidate.role, candidate.style.lower()].append(candidate)
    return [s for s in styles.values() if len(s) > 1 or s[0].role is Role.CHAPTER]


def _chain(text: str, series: list[Candidate], stops: list[int]) -> Chain:
    """Titles without numbers are numbered by position. `stops` are the extras and the end."""
    if series[0].role is not Role.UNNUMBERED:
        return best_chain(text, series, stops[-1])
    chain = best_chain(text, _numbered(series), stops[-1])
    stops = sorted([*stops, *(title.start for title in series)])
    with_text = [
        c for c in chain.chapters if stops[bisect_right(stops, c.start)] - c.end > chain.slight
    ]
    return replace(
        chain, chapters=_numbered([c for c in with_text if not re.fullmatch(MATTER_NAME, c.title)])
    )


def _numbered(series: list[Candidate]) -> list[Candidate]:
    return [replace(candidate, number=n) for n, candidate in enumerate(series, 1)]


def _coverage(chain: Chain, start: int, end: int) -> float:
    """The share of the text that this many chapters of their median size would fill."""
    return min(median_size(chain.chapters, end) * len(chain.chapters) / (end - start), 1)


def _is_credible(chain: Chain, start: int, end: int) -> bool:
    """Accepts a lone 第七十二回 at the top of a text; rejects a lone 第一回见面 in the middle."""
    chapters = chain.chapters
    if not chapters:
        return False
    if chain.role is Role.UNNUMBERED:
        return _are_titles(chain, start, end)
    forms = {chapter.form for chapter in chapters}
    if chain.role is Role.CHAPTER and forms != {Form.PROSE}:
        at_the_top = chapters[0].start - start <= max((end - start) / COMPARABLE, SLIGHT_SIZE)
        cited = len(chapters) == 1 and "》" in chapters[0].prefix and chapters[0].number != 1
        if (at_the_top and not cited) or (len(chapters) > 1 and Form.TITLE in forms):
            return True
    steps = sum(b.number == (a.number or 0) + 1 for a, b in pairwise(chapters))
    counts_up = steps >= max((len(chapters) - 1) / 3, 1 if chapters[0].number == 1 else 2)
    a_volume = steps >= SERIES[Role.PLAIN] and median_size(chapters, end) >= FULL_CHAPTER
    return counts_up and (a_volume or _coverage(chain, start, end) >= LEAST_COVERAGE)


def _are_titles(chain: Chain, start: int, end: int) -> bool:
    """Accepts different titles spread through the text; rejects a refrain, and a game's panels."""
    chapters, size = chain.chapters, end - start
    if HEADING_MARK.match(chapters[0].style) or chapters[0].style.startswith(LINKED):
        return len(chapters) > 1 and _coverage(chain, start, end) >= LEAST_COVERAGE
    return (
        len({chapter.title for chapter in chapters}) >= max(DISTINCT * len(chapters), 3)
        and chapters[0].start - start <= size / COMPARABLE
        and median_size(chapters, end) >= min(FULL_CHAPTER, size / MOST_SHORT_CHAPTERS)
        and _coverage(chain, start, end) >= 1.5 * LEAST_COVERAGE
    )


def _is_a_collection(titled: Chain, numbered: Chain, end: int) -> bool:
    """Whether titles mark a book's stories, and the numbers only the parts of some of them."""
    if titled.role is not Role.UNNUMBERED or numbered.role is Role.UNNUMBERED:
        return False
    starts = [title.start for title in titled.chapters]
    story_of = [bisect_right(starts, chapter.start) for chapter in numbered.chapters]
    steps = zip(pairwise(story_of), numbered.chapters[1:], strict=True)
    counts_on = any(a != b and (chapter.number or 0) > 2 for (a, b), chapter in steps)
    if 0 in story_of or counts_on:
        return False
    stops = ends_of(titled.chapters, end)
    return sum(stops[n - 1] - starts[n - 1] for n in set(story_of)) < (end - starts[0]) / 2


def _names_its_unit(chain: Chain, start: int, end: int) -> bool:
    worded = chain.role in (Role.CHAPTER, Role.PART) and len(chain.chapters) >= SERIES[chain.role]
    return worded and _coverage(chain, start, end) >= 2 * LEAST_COVERAGE


def _merit(chain: Chain, start: int, end: int) -> float:
    """How well a chain divides the text: many chapters to a run, and the text spread over them."""
    runs = 1 + sum(b.number == 1 != a.number for a, b in pairwise(chain.chapters))
    coverage = max(_coverage(chain, start, end), 0.01)  # one huge chapter leaves next to none
    preference = PREFERENCE[chain.role] * (LAYOUT if chain.chapters[0].style in LAYOUTS else 1)
    return preference * coverage * len(chain.chapters) / runs


def _other_series(
    text: str, candidates: list[Candidate], chain: Chain, start: int, end: int
) -> Iterator[Chain]:
    """A volume in another style lies in a stretch far too long, where the count breaks off.

    The parts of one long chapter do not qualify: they begin right under its heading.
    """
    usual = median_size(chain.chapters, end)
    starts = [candidate.start for candidate in candidates]
    for before, after in pairwise([None, *chain.chapters, None]):
        low, high = before.end if before else start, after.start if after else end
        unbroken = before and after and after.number == (before.number or 0) + 1
        if unbroken or high - low < max(2 * usual, SLIGHT_SIZE):
            continue
        inside = candidates[bisect_left(starts, low) : bisect_left(starts, high)]
        other = choose_sequence(text, inside, low, high)
        a_whole_book = high - low >= max(WHOLE_BOOK, SERIES[Role.PLAIN] * usual)
        if other and (a_whole_book or len(other.chapters) >= SERIES.get(other.role, inf)):
            lead = other.chapters[0].start - low if before else usual
            if min(lead, median_size(other.chapters, high)) >= usual / COMPARABLE:
                yield other
