"""Choose, among the chains, the sequence that best reads as a book, and fill in what it lacks."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from tfidf.chapters.chains import Chain, ends_of
from tfidf.chapters.gap_filling import lookalikes, with_stand_ins
from tfidf.chapters.heading_lines import Form, HeadingLine
from tfidf.chapters.patterns import Role
from tfidf.chapters.ranking import (
    LONGEST_STORY,
    SERIES,
    fills_the_book,
    is_a_series,
    is_credible,
    ranked_chains,
)

STRAYS = 0.1  # the share of titles that may fall inside a run of parts
LEAST_SEARCHED = 300  # characters: a shorter stretch hides no series
WHOLE_BOOK = 50_000  # characters: a stretch so long is divided by any style that it has
COMPARABLE = 3  # the factor within which one chapter is the size of another


def choose_sequence(text: str, candidates: list[HeadingLine], start: int, end: int) -> Chain | None:
    """The chapters of text[start:end]; none, if no style is credible."""
    worded = [c for c in candidates if c.role in (Role.CHAPTER, Role.PART)]
    chains = [*filter(is_credible, ranked_chains(text, worded, start, end))]
    if not any(map(fills_the_book, chains)):  # if one does, bare numbers are pages or parts
        chains = [*filter(is_credible, ranked_chains(text, candidates, start, end))]
    if not chains:
        return None
    best = _outermost(*chains)
    best = replace(best, lookalikes=lookalikes(best, candidates))
    if best.role is not Role.UNNUMBERED:
        best = replace(best, chapters=list(with_stand_ins(best, candidates)))
    for other in list(_other_series(text, candidates, best)):
        best = replace(
            best,
            chapters=sorted(best.chapters + other.chapters, key=lambda chapter: chapter.start),
            repeats=best.repeats | other.repeats,
            contents=best.contents + other.contents,
            lookalikes=best.lookalikes + other.lookalikes,
        )
    return best


def _outermost(best: Chain, *others: Chain) -> Chain:
    """The best chain; or, if it only numbers the parts of another's chapters, that other."""
    above = [chain for chain in others if _holds(chain, best)]
    if not above or any(chain.role is Role.VOLUME for chain in above):
        return best
    return _outermost(above[0], *(chain for chain in others if chain is not above[0]))


def _holds(outer: Chain, inner: Chain) -> bool:
    """Whether the inner numbers begin again under the outer headings, as the parts of stories do.

    Accepts titles with 一, 二, 三 under each. Rejects titles with 第一章, 第二章 under each,
    which are volumes, unless most of the text is in stories that have no such parts.
    """
    starts, stops = [title.start for title in outer.chapters], ends_of(outer.chapters, outer.end)
    story_of = [bisect_right(starts, part.start) for part in inner.chapters]
    steps = zip(pairwise(story_of), inner.chapters[1:], strict=True)
    strays = sum(b - a for (a, b), part in steps if (part.number or 0) > 2)
    if 0 in story_of or strays > STRAYS * len(starts):
        return False
    if sum(stops[n - 1] - starts[n - 1] for n in set(story_of)) < (outer.end - starts[0]) / 2:
        return True
    return inner.role is Role.PLAIN and outer.usual_size < LONGEST_STORY


def _other_series(text: str, candidates: list[HeadingLine], chain: Chain) -> Iterator[Chain]:
    """A volume in another style lies in a stretch far too long.

    The parts of one long chapter or extra do not qualify: they begin right under its heading.
    """
    usual, alike = chain.usual_size, {line.start for line in chain.lookalikes}
    starts = [candidate.start for candidate in candidates]
    for before, after in pairwise([None, *chain.chapters, None]):
        low, high = before.end if before else chain.start, after.start if after else chain.end
        if high - low < max(2 * usual, LEAST_SEARCHED):
            continue
        inside = candidates[bisect_left(starts, low) : bisect_left(starts, high)]
        if not (other := choose_sequence(text, inside, low, high)):
            continue
        a_whole_book = high - low >= max(WHOLE_BOOK, SERIES[Role.PLAIN] * usual)
        looks_alike = other.role in SERIES and alike.issuperset(c.start for c in other.chapters)
        first = other.chapters[0].start
        extras = (c.end for c in inside if c.role is Role.EXTRA and c.form is Form.TITLE)
        lead = first - max([low, *(end for end in extras if end < first)]) if before else usual
        full = min(lead, other.usual_size) >= usual / COMPARABLE
        if full and (a_whole_book or looks_alike or is_a_series(other)):
            yield other
