"""Choose the chain that is a text's chapters, and complete it with the headings that it lacks."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from tfidf.chapters.chains import Chain, body_ends
from tfidf.chapters.gap_filling import fill_gaps, find_lookalikes
from tfidf.chapters.heading_lines import Form, HeadingLine
from tfidf.chapters.patterns import Role
from tfidf.chapters.ranking import (
    MAX_STORY_LENGTH,
    MIN_HEADINGS_BY_ROLE,
    has_enough_headings,
    is_complete_split,
    is_credible,
    ranked_chains,
)

MAX_STRAY_TITLE_SHARE = 0.1  # of the outer headings: those that may interrupt an inner count
MIN_SEARCHED_STRETCH_LENGTH = 300  # characters: a shorter stretch hides no series of headings
MIN_BOOK_STRETCH_LENGTH = 50_000  # characters: a stretch so long may be divided by any style
MAX_SERIES_LENGTH_RATIO = 3  # how many times shorter than the book's an added chapter may be


def choose_sequence(text: str, candidates: list[HeadingLine], start: int, end: int) -> Chain | None:
    """Return the chain of the chapters in text[start:end], or None if no style is credible.

    1. Rank the credible chains. If a unit such as 章 or 节 already divides the whole text, no other
       role is tried, since bare numbers are then pages or parts of chapters.
    2. Take the best chain. If it only numbers the parts of another's chapters, take that other.
    3. Find the lines that look like its headings.
    4. Fill the gaps in its numbers, if it has printed ones.
    5. Search each stretch that is far too long for a chapter, by these same steps, and add the
       chapters of any volume in another style.
    """
    with_units = [line for line in candidates if line.role in (Role.CHAPTER, Role.PART)]
    chains = list(filter(is_credible, ranked_chains(text, with_units, start, end)))
    if not any(is_complete_split(chain) for chain in chains):
        chains = list(filter(is_credible, ranked_chains(text, candidates, start, end)))
    if not chains:
        return None
    chosen = _outermost_chain(chains[0], chains[1:])
    chosen = replace(chosen, lookalikes=find_lookalikes(chosen, candidates))
    if chosen.role is not Role.UNNUMBERED:
        chosen = replace(chosen, chapters=list(fill_gaps(chosen, candidates)))
    merged = chosen
    for other in _chains_in_long_stretches(text, candidates, chosen):
        merged = _merge_chains(merged, other)
    return merged


def _outermost_chain(best: Chain, others: list[Chain]) -> Chain:
    """Return the best chain, or an outer chain if the best only numbers the parts of its chapters.

    `others` is in order of rank, and the first outer chain in it is tested again in the same way.
    If any outer chain is of volumes, the best chain is their chapters, and is returned.
    """
    outer_chains = [chain for chain in others if _has_as_parts(chain, best)]
    if not outer_chains or any(chain.role is Role.VOLUME for chain in outer_chains):
        return best
    outer = outer_chains[0]
    return _outermost_chain(outer, [chain for chain in others if chain is not outer])


def _has_as_parts(outer: Chain, inner: Chain) -> bool:
    """Return whether the inner chain only numbers the parts of the outer chain's chapters.

    The inner numbers must begin again under the outer headings. This is true of titles with 一,
    二, 三 under each, unless each is as long as a volume. It is false of titles with 第一章, 第二章
    under each, which are volumes, unless most of the text is under titles with no such parts.
    """
    starts = [heading.start for heading in outer.chapters]
    ends = body_ends(outer.chapters, outer.end)
    # For each inner heading, the index of the outer heading above it, or -1 if there is none.
    parents = [bisect_right(starts, part.start) - 1 for part in inner.chapters]
    if -1 in parents:
        return False
    # An outer heading is a stray if the next inner number is neither 1 nor 2.
    stray_count = 0
    for index, part in enumerate(inner.chapters[1:], 1):
        if (part.number or 0) > 2:
            stray_count += parents[index] - parents[index - 1]
    if stray_count > MAX_STRAY_TITLE_SHARE * len(starts):
        return False
    length_with_parts = sum(ends[parent] - starts[parent] for parent in set(parents))
    if length_with_parts < (outer.end - starts[0]) / 2:
        return True
    return inner.role is Role.PLAIN_NUMBER and outer.median_length < MAX_STORY_LENGTH


def _chains_in_long_stretches(
    text: str, candidates: list[HeadingLine], chain: Chain
) -> Iterator[Chain]:
    """Yield the chains of further chapters that lie where `chain` has no heading for a long way.

    An omnibus may change its style from one volume to the next, and such a volume then seems to be
    one huge chapter. So each stretch of at least twice the median chapter's length is searched.

    A chain that is found there must have chapters of a length like the book's. It must also begin
    well below the heading above it, since the parts of one long chapter or extra begin at once.
    Lastly it must have enough headings, look like the book's, or lie in a stretch of a book's size.
    """
    median_length = chain.median_length
    min_stretch_length = max(2 * median_length, MIN_SEARCHED_STRETCH_LENGTH)
    min_chapter_length = median_length / MAX_SERIES_LENGTH_RATIO
    book_length = max(
        MIN_BOOK_STRETCH_LENGTH, MIN_HEADINGS_BY_ROLE[Role.PLAIN_NUMBER] * median_length
    )
    lookalike_starts = {line.start for line in chain.lookalikes}
    starts = [candidate.start for candidate in candidates]
    for before, after in pairwise([None, *chain.chapters, None]):
        start = before.end if before else chain.start
        end = after.start if after else chain.end
        if end - start < min_stretch_length:
            continue
        inside = candidates[bisect_left(starts, start) : bisect_left(starts, end)]
        other = choose_sequence(text, inside, start, end)
        if other is None or other.median_length < min_chapter_length:
            continue
        if before and _length_above_first_chapter(other, inside) < min_chapter_length:
            continue
        looks_alike = other.role in MIN_HEADINGS_BY_ROLE and all(
            chapter.start in lookalike_starts for chapter in other.chapters
        )
        if end - start >= book_length or looks_alike or has_enough_headings(other):
            yield other


def _length_above_first_chapter(chain: Chain, candidates: list[HeadingLine]) -> int:
    """Return the characters above a chain's first heading, back to its start or to an extra."""
    first_start = chain.chapters[0].start
    extra_ends = [
        line.end
        for line in candidates
        if line.role is Role.EXTRA and line.form is Form.TITLE and line.end < first_start
    ]
    return first_start - max([chain.start, *extra_ends])


def _merge_chains(chain: Chain, other: Chain) -> Chain:
    """Return `chain` with the chapters, repeats, tables of contents and lookalikes of both."""
    return replace(
        chain,
        chapters=sorted(chain.chapters + other.chapters, key=lambda chapter: chapter.start),
        repeat_ends=chain.repeat_ends | other.repeat_ends,
        tocs=chain.tocs + other.tocs,
        lookalikes=chain.lookalikes + other.lookalikes,
    )
