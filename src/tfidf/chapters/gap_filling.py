"""Find the headings that a chosen chain lacks.

A *lookalike* is a short line that is not in the chain, but shares a feature with its headings: the
same word or mark before it, or the same layout. `find_lookalikes` finds them. Where the chain's
numbers skip, `fill_gaps` puts in a lookalike, a damaged heading or a heading of another style.
`detection` later makes extras of the lookalikes that are left.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from tfidf.chapters.chains import (
    MAX_BLANK_BODY_LENGTH,
    MAX_NEARBY_NUMBER_DISTANCE,
    Chain,
    is_next_in_count,
)
from tfidf.chapters.heading_lines import Form, HeadingLine
from tfidf.chapters.patterns import Role
from tfidf.chapters.unnumbered import BARE_FEATURE, HEADING_MARK, LAYOUT_FEATURE_PREFIX

MIN_CHAPTERS_WITH_FEATURE = 3  # chapters that must have a feature before it finds lookalikes
# A layout feature must also be usual among the headings, and rare among other lines.
MIN_LAYOUT_RECALL = 0.8  # the share of the chapters that have the feature
MIN_LAYOUT_PRECISION = 0.6  # the share of the lines with the feature that are chapters
# Of the median chapter's length: the text needed above and below a line that has only the layout.
MIN_LOOKALIKE_TEXT_SHARE = 0.15

_GAP_FILLING_ROLES = (Role.CHAPTER, Role.PART, Role.PLAIN_NUMBER, Role.DAMAGED)


def find_lookalikes(chain: Chain, candidates: list[HeadingLine]) -> list[HeadingLine]:
    """Return, in order, the other lines that have the word, mark or layout of a chain's headings.

    An unindented 鸣谢 is one in a book where little but the headings is unindented. It is not one
    where every song and signature is unindented too. If the headings have several layout
    features, the one that the fewest other lines have is used.
    """
    chapter_starts = {chapter.start for chapter in chain.chapters}
    repeat_ends = set(chain.repeat_ends.values())
    lines_by_feature: defaultdict[str, list[HeadingLine]] = defaultdict(list)
    for line in candidates:
        if line.role is Role.UNNUMBERED and line.end not in repeat_ends:
            lines_by_feature[line.style].append(line)

    with_same_prefix: list[HeadingLine] = []
    layout_groups: list[list[HeadingLine]] = []
    for feature, lines in lines_by_feature.items():
        others = [line for line in lines if line.start not in chapter_starts]
        chapter_count = len(lines) - len(others)
        if chapter_count < MIN_CHAPTERS_WITH_FEATURE or feature == BARE_FEATURE:
            continue
        if feature.isalpha() or HEADING_MARK.match(feature):
            with_same_prefix += others
        elif feature.startswith(LAYOUT_FEATURE_PREFIX):
            is_usual = chapter_count >= MIN_LAYOUT_RECALL * len(chapter_starts)
            is_distinctive = chapter_count >= MIN_LAYOUT_PRECISION * len(lines)
            if is_usual and is_distinctive:
                layout_groups.append(others)

    with_same_layout = _with_room_for_section(min(layout_groups, key=len, default=[]), chain)
    # A line that is found both ways keeps the reading that has its prefix.
    by_start = {line.start: line for line in with_same_layout + with_same_prefix}
    return sorted(by_start.values(), key=lambda line: line.start)


def _with_room_for_section(lines: list[HeadingLine], chain: Chain) -> list[HeadingLine]:
    """Return the lines at which a section could begin, going by where they are.

    Such a line has enough text above and below it, which a title page, a subtitle and a signature
    do not. It also does not lie between two printed numbers that follow each other: a line between
    第4章 and 第6章 may be kept, but one between 第4章 and 第5章 is not.
    """
    min_length = MIN_LOOKALIKE_TEXT_SHARE * chain.median_length
    boundaries = [chain.start, *(chapter.start for chapter in chain.chapters), chain.end]
    starts_without_gap = {
        chapter.start
        for previous, chapter in pairwise(chain.chapters)
        if previous.role is not Role.UNNUMBERED and is_next_in_count(previous, chapter)
    }
    kept: list[HeadingLine] = []
    for line in lines:
        next_index = bisect_right(boundaries, line.start)
        previous_start = max(boundaries[next_index - 1], kept[-1].start if kept else 0)
        next_start = boundaries[next_index]
        has_room = min(line.start - previous_start, next_start - line.end) >= min_length
        if has_room and next_start not in starts_without_gap:
            kept.append(line)
    return kept


def fill_gaps(chain: Chain, candidates: list[HeadingLine]) -> Iterator[HeadingLine]:
    """Yield the chain's chapters in order, with other headings in place of missing numbers.

    Headings are added between chapters, before the first and after the last.
    """
    substitutes = _possible_substitutes(chain, candidates)
    starts = [line.start for line in substitutes]
    for before, after in pairwise([None, *chain.chapters, None]):
        gap_end = after.start if after else chain.end
        first_index = bisect_right(starts, before.start) if before else 0
        in_gap = substitutes[first_index : bisect_left(starts, gap_end)]
        yield from _missing_headings(in_gap, before, after, gap_end, chain.max_empty_length)
        if after:
            yield after


def _possible_substitutes(chain: Chain, candidates: list[HeadingLine]) -> list[HeadingLine]:
    """Return, in order, the candidates that may take the place of a missing chapter heading.

    They are the damaged headings and the chapter numbers of other styles, unless they are prose,
    and the lookalikes. A lookalike that a pattern also matches is taken as that pattern reads it,
    so one that is an extra or a volume is left out.
    """
    lookalike_starts = {line.start for line in chain.lookalikes}
    same_style_starts = {
        line.start for line in candidates if line.role is chain.role and line.style == chain.style
    }
    matched_starts = {line.start for line in candidates if line.role is not Role.UNNUMBERED}
    substitutes = [line for line in chain.lookalikes if line.start not in matched_starts]
    for line in candidates:
        if line.role in _GAP_FILLING_ROLES:
            is_other_heading = line.form > Form.PROSE and line.start not in same_style_starts
            if is_other_heading or line.start in lookalike_starts:
                substitutes.append(line)
    return _without_list_items(sorted(substitutes, key=lambda line: line.start))


def _without_list_items(lines: list[HeadingLine]) -> list[HeadingLine]:
    """Return the lines, without those that count up with no text between them.

    第4天 出海 and 第5天 回港 on adjacent lines are a list in the story. With text under each, both
    stay.
    """
    item_starts: set[int] = set()
    last_by_style: dict[tuple[Role, str], HeadingLine] = {}
    for line in lines:
        previous = last_by_style.get((line.role, line.style))
        is_adjacent = previous and line.start - previous.end <= MAX_BLANK_BODY_LENGTH
        if previous and is_adjacent and is_next_in_count(previous, line):
            item_starts |= {previous.start, line.start}
        last_by_style[line.role, line.style] = line
    return [line for line in lines if line.start not in item_starts]


def _missing_headings(
    substitutes: list[HeadingLine],
    before: HeadingLine | None,
    after: HeadingLine | None,
    gap_end: int,
    max_empty_length: float,
) -> list[HeadingLine]:
    """Return the substitutes that continue the count from the chapter `before` towards `after`.

    Between chapters 4 and 6, 弟五囬 is returned, and so is a line with no number, which becomes 5.
    A "5" that follows "1" to "4" there is not, since it numbers the parts of chapter 4.

    `before` is None at the start of the book, and `after` at its end. At the start of a book or a
    volume, the substitutes must supply every number from 1 up to `after`, or none is returned.
    """
    next_number = (after.number or 0) if after else float("inf")
    if before and next_number < (before.number or 0):  # a new volume begins as the book does
        before = None
    last_number = (before.number or 0) if before else 0
    is_between_chapters = before is not None and after is not None
    missing: list[HeadingLine] = []
    last_parts: dict[tuple[Role, str], int] = {}  # for each style that numbers a chapter's parts
    for line in substitutes:
        number = last_number + 1 if line.number is None else line.number
        last_part = last_parts.get((line.role, line.style))
        is_low = number <= last_number and line.role is not Role.DAMAGED
        if is_low or (last_part is not None and not _leaves_count_of_parts(line, last_part)):
            last_parts[line.role, line.style] = number
            continue
        if before and _is_second_printing(line, before, max_empty_length):
            continue
        # A line as clear as 第七 空屋 counts even if the number before it is missing too.
        may_skip = is_between_chapters and line.role is Role.DAMAGED and line.form is Form.TITLE
        max_step = MAX_NEARBY_NUMBER_DISTANCE if may_skip else 1
        is_missing_number = 0 < number - last_number <= max_step and number < next_number
        if not is_missing_number:
            continue
        has_text = gap_end - line.end > max_empty_length
        if has_text and (is_between_chapters or _is_clear_heading(line, before or after)):
            missing.append(replace(line, number=number))
            last_number = number
    reaches_next_chapter = last_number + 1 == next_number
    return missing if before or reaches_next_chapter else []


def _leaves_count_of_parts(line: HeadingLine, last_part: int) -> bool:
    """Return whether a line with a part's unit is numbered too high to be the next part.

    This is true of 第十四节 after 第五节, which may be a misprint of 第十四章. It is false of
    第六节 there, and of any bare number.
    """
    return line.role is Role.PART and (line.number or 0) > last_part + MAX_NEARBY_NUMBER_DISTANCE


def _is_second_printing(line: HeadingLine, chapter: HeadingLine, max_empty_length: float) -> bool:
    """Return whether a line repeats the title just above it: 12 借火 under 第11章 借火."""
    is_directly_under = line.start - chapter.end <= max_empty_length
    return is_directly_under and bool(line.title) and line.title == chapter.title


def _is_clear_heading(line: HeadingLine, neighbour: HeadingLine | None) -> bool:
    """Return whether a substitute is clearly a heading, as it must be with a chapter on one side.

    This is true of 第三章 and of 第三 空屋. It is false of a bare 3 and of an unnumbered title. It
    is false of 第三天早上 too, unless the neighbouring chapter's form is also tight.
    """
    if line.role is Role.CHAPTER:
        return True
    if line.role is Role.UNNUMBERED or not line.title:
        return False
    if line.role is Role.PLAIN_NUMBER and neighbour and neighbour.role is Role.VOLUME:
        return False  # 三、 after 下篇 numbers something smaller
    if line.form is Form.TIGHT:
        return neighbour is not None and neighbour.form is Form.TIGHT
    return True
