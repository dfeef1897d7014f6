"""Where the numbers skip, let a damaged heading, or one of another style, stand in."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from tfidf.chapters.headings.candidates import Candidate, Form
from tfidf.chapters.headings.chains import Chain
from tfidf.chapters.headings.patterns import Role


def with_stand_ins(found: Chain, candidates: list[Candidate]) -> Iterator[Candidate]:
    """The chain, with its gaps and both its ends filled from other styles and lookalikes."""
    alike = {line.start: line for line in found.lookalikes}
    own = {c.start for c in candidates if (c.role, c.style) == (found.role, found.style)}
    read = {c.start for c in candidates if c.role is not Role.UNNUMBERED}
    others = [line for start, line in alike.items() if start not in read] + [
        c
        for c in candidates
        if c.role in (Role.CHAPTER, Role.PART, Role.PLAIN, Role.DAMAGED)
        and (c.start in alike or (c.form > Form.PROSE and c.start not in own))
    ]
    others.sort(key=lambda candidate: candidate.start)
    starts = [candidate.start for candidate in others]
    for before, after in pairwise([None, *found.chapters, None]):
        low = bisect_right(starts, before.start) if before else 0
        stop = after.start if after else found.end
        between = others[low : bisect_left(starts, stop)]
        yield from _missing_headings(between, before, after, stop, found.too_short)
        if after:
            yield after


def _missing_headings(
    between: list[Candidate],
    before: Candidate | None,
    after: Candidate | None,
    stop: int,
    too_short: float,
) -> list[Candidate]:
    """Those candidates that carry the count on from one chapter towards the next.

    Accepts 弟五囬 between chapters 4 and 6. Rejects the "5" there that follows "1" to "4": it
    counts the parts of chapter 4.
    """
    limit = (after.number or 0) if after else float("inf")
    if before and limit < (before.number or 0):  # a new volume begins as the book does
        before = None
    last = (before.number or 0) if before else 0
    due: list[Candidate] = []
    counting_parts: set[tuple[Role, str]] = set()
    for candidate in between:
        number = last + 1 if candidate.number is None else candidate.number
        if number <= last and candidate.role is not Role.DAMAGED:
            counting_parts.add((candidate.role, candidate.style))
        elif (
            number == last + 1 < limit
            and (candidate.role, candidate.style) not in counting_parts
            and stop - candidate.end > too_short
            and ((before and after) or _is_sure(candidate, before or after))
        ):
            due.append(replace(candidate, number=number))
            last = number
    return due if before or last + 1 == limit else []


def _is_sure(candidate: Candidate, neighbour: Candidate | None) -> bool:
    """Enough to begin or end a book on. Accepts 第三 空屋; rejects 第三天早上 and a bare 3."""
    if candidate.role is Role.UNNUMBERED:
        return False
    alike = candidate.form is not Form.TIGHT or (neighbour and neighbour.form is Form.TIGHT)
    return bool(candidate.title and alike) or candidate.role is Role.CHAPTER
