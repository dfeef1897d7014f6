"""Choose, among the candidates, the sequence that best reads as a book.

Each style of heading puts forward its best chain, and the chain that divides the text best wins.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from tfidf.chapters.headings.candidates import Candidate, Form
from tfidf.chapters.headings.chains import SLIGHT_SIZE, Chain, best_chain, median_size
from tfidf.chapters.headings.patterns import Role
from tfidf.chapters.headings.stand_ins import with_stand_ins

# A book with both 章 and 节 is read by 章, unless those are few and the 节 count on through them.
PREFERENCE = {
    Role.CHAPTER: 1,
    Role.PART: 0.3,
    Role.PLAIN: 0.25,
    Role.VOLUME: 0.05,
    Role.MARKED: 0.04,
}
LEAST_COVERAGE = 0.25  # headings that account for less of the text are a list inside it
# How many headings make a series, rather than strays or the numbered parts of a preface.
SERIES = {Role.CHAPTER: 3, Role.PART: 3, Role.PLAIN: 10}
COMPARABLE = 3  # the factor within which one chapter is the size of another


def choose_sequence(text: str, candidates: list[Candidate], start: int, end: int) -> Chain | None:
    """The chapters of text[start:end]; none, if no style is credible."""
    chains = [best_chain(text, series, end) for series in _styles(candidates)]
    chains = [chain for chain in chains if _is_credible(chain, start, end)]
    if any(_names_its_unit(chain, start, end) for chain in chains):  # so bare numbers are pages
        chains = [chain for chain in chains if chain.role is not Role.PLAIN]
    if not chains:
        return None
    best = max(chains, key=lambda chain: _merit(chain, start, end))
    best = replace(best, chapters=list(with_stand_ins(best, candidates, end)))
    for other in list(_other_series(text, candidates, best, start, end)):
        best = replace(
            best,
            chapters=sorted(best.chapters + other.chapters, key=lambda chapter: chapter.start),
            echoes=best.echoes | other.echoes,
            contents=best.contents + other.contents,
        )
    return best


def _styles(candidates: list[Candidate]) -> list[list[Candidate]]:
    styles: defaultdict[tuple[Role, str], list[Candidate]] = defaultdict(list)
    for candidate in candidates:
        if candidate.role is Role.MARKED:
            series = styles[candidate.role, candidate.style]
            series.append(replace(candidate, number=len(series) + 1))
        elif candidate.role in PREFERENCE and candidate.number is not None:
            styles[candidate.role, candidate.style.lower()].append(candidate)
    return list(styles.values())


def _coverage(chain: Chain, start: int, end: int) -> float:
    """The share of the text that so many chapters of their median size would fill."""
    return min(median_size(chain.chapters, end) * len(chain.chapters) / (end - start), 1)


def _is_credible(chain: Chain, start: int, end: int) -> bool:
    """Accepts a lone 第七十二回 at the top of a text; rejects a lone 第一回见面 in the middle."""
    chapters = chain.chapters
    if not chapters:
        return False
    forms = {chapter.form for chapter in chapters}
    if chain.role is Role.CHAPTER and forms != {Form.PROSE}:
        at_the_top = chapters[0].start - start <= max((end - start) / COMPARABLE, SLIGHT_SIZE)
        if at_the_top or (len(chapters) > 1 and Form.TITLE in forms):
            return True
    steps = sum(b.number == (a.number or 0) + 1 for a, b in pairwise(chapters))
    counts_up = steps >= max((len(chapters) - 1) / 3, 1)
    return counts_up and _coverage(chain, start, end) >= LEAST_COVERAGE


def _names_its_unit(chain: Chain, start: int, end: int) -> bool:
    worded = chain.role in (Role.CHAPTER, Role.PART) and len(chain.chapters) >= SERIES[chain.role]
    return worded and _coverage(chain, start, end) >= 2 * LEAST_COVERAGE


def _merit(chain: Chain, start: int, end: int) -> float:
    """How well a chain divides the text: many chapters to a run, and the text spread over them."""
    runs = 1 + sum(b.number == 1 != a.number for a, b in pairwise(chain.chapters))
    coverage = max(_coverage(chain, start, end), 0.01)  # one huge chapter leaves next to none
    return PREFERENCE[chain.role] * coverage * len(chain.chapters) / runs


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
        if other and other.role in SERIES and len(other.chapters) >= SERIES[other.role]:
            lead = other.chapters[0].start - low if before else usual
            if min(lead, median_size(other.chapters, high)) >= usual / COMPARABLE:
                yield other
