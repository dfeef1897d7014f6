"""A book shows what its own headings look like. Find the other lines that look so."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from tfidf.chapters.chains import Chain
from tfidf.chapters.heading_lines import Form, HeadingLine
from tfidf.chapters.patterns import Role
from tfidf.chapters.unnumbered import BARE, HEADING_MARK, LAYOUT, LISTED

# A book shows what its own headings look like. Find the other lines that look so.

SHARED = 0.8  # of the chapters have a look, if it is the book's
TELLING = 0.6  # of the lines with that look are chapters, if it tells headings from other lines
LEAST_SIZE = 0.15  # of the usual chapter, above and below a line that has only their layout


def lookalikes(chain: Chain, candidates: list[HeadingLine]) -> list[HeadingLine]:
    """The lines that are no chapters, but have their words, their mark or their layout.

    Accepts an unindented 鸣谢 in a book where little but the headings is unindented. Rejects it
    where every song and signature is.
    """
    starts = {chapter.start for chapter in chain.chapters}
    second_printings = set(chain.repeats.values())
    having: defaultdict[str, list[HeadingLine]] = defaultdict(list)
    for line in candidates:
        if line.role is Role.UNNUMBERED and line.end not in second_printings:
            having[line.style].append(line)
    found: list[HeadingLine] = []
    layouts: list[list[HeadingLine]] = []
    for look, lines in having.items():
        others = [line for line in lines if line.start not in starts]
        shared = len(lines) - len(others)
        if shared < 3 or look == BARE:
            continue
        if (look.isalpha() and look != LISTED) or HEADING_MARK.match(look):
            found += others
        elif shared >= max(SHARED * len(starts), TELLING * len(lines)) and LAYOUT in look:
            layouts.append(others)
    found = _with_room(min(layouts, key=len, default=[]), chain) + found
    return sorted({line.start: line for line in found}.values(), key=lambda line: line.start)


def _with_room(lines: list[HeadingLine], chain: Chain) -> list[HeadingLine]:
    """Those that leave enough text above and below, where no printed count says that none is due.

    Rejects a title page, a subtitle and a signature.
    """
    least = LEAST_SIZE * chain.usual_size
    starts = [chain.start, *(chapter.start for chapter in chain.chapters), chain.end]
    counts_on = {
        b.start
        for a, b in pairwise(chain.chapters)
        if a.role is not Role.UNNUMBERED and b.number == (a.number or 0) + 1
    }
    kept: list[HeadingLine] = []
    for line in lines:
        at = bisect_right(starts, line.start)
        above = max(starts[at - 1], kept[-1].start if kept else 0)
        if min(line.start - above, starts[at] - line.end) >= least and starts[at] not in counts_on:
            kept.append(line)
    return kept


# Where the numbers skip, let a damaged heading, or one of another style, stand in.


def with_stand_ins(found: Chain, candidates: list[HeadingLine]) -> Iterator[HeadingLine]:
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
    between: list[HeadingLine],
    before: HeadingLine | None,
    after: HeadingLine | None,
    stop: int,
    too_short: float,
) -> list[HeadingLine]:
    """Those candidates that carry the count on from one chapter towards the next.

    Accepts 弟五囬 between chapters 4 and 6. Rejects the "5" there that follows "1" to "4": it
    counts the parts of chapter 4.
    """
    limit = (after.number or 0) if after else float("inf")
    if before and limit < (before.number or 0):  # a new volume begins as the book does
        before = None
    last = (before.number or 0) if before else 0
    due: list[HeadingLine] = []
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


def _is_sure(candidate: HeadingLine, neighbour: HeadingLine | None) -> bool:
    """Enough to begin or end a book on. Accepts 第三 空屋; rejects 第三天早上 and a bare 3."""
    if candidate.role is Role.UNNUMBERED:
        return False
    alike = candidate.form is not Form.TIGHT or (neighbour and neighbour.form is Form.TIGHT)
    return bool(candidate.title and alike) or candidate.role is Role.CHAPTER
