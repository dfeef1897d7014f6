"""Find the best chain among headings of one style: alike, counting up, with text between."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

from tfidf.chapters.heading_lines import Form, HeadingLine
from tfidf.chapters.patterns import VOLUME, Role
from tfidf.text.prose import has_story
from tfidf.text.script import remove_whitespace

# A chain scores the worth of its headings plus the moves between their numbers. To get in between
# two chapters that follow each other, a candidate must therefore be worth more than STEP.
STEP, NEAR, JUMP = 3, 0, -2
NEARBY = 3  # how far off a swapped or skipped number lies
WORTH = {Form.TITLE: 5, Form.TIGHT: 2, Form.GLUED: 1, Form.PROSE: -4}
PLAIN_WORTH = {Form.TITLE: 1, Form.TIGHT: -1, Form.PROSE: -7}  # numbered paragraphs make no book
USUAL_LOOK = 3  # for looking like most others of its style
NO_TEXT = -2  # in place of all that, for an empty chapter: it is kept only in sequence
MANY_EMPTY = 0.25  # of the chapters: the download failed, so no text says nothing of a heading
CREDIBLE = 2  # the least that a chain must score

OPENING = 30  # characters: texts that begin alike for so long are not alike by chance

# Text under a heading is too short to be a chapter below both of these.
SHORTEST_SHARE, SHORTEST_SIZE = 0.05, 300
BLANK = 10  # characters: the line ends and indents between two headings


@dataclass(frozen=True)
class Chain:
    """Headings of one style in text[start:end]."""

    role: Role
    style: str
    start: int
    end: int
    chapters: list[HeadingLine]
    repeats: dict[int, int]  # a heading's start -> the end of its second printing
    contents: list[list[HeadingLine]]  # the lines of each contents list
    too_short: float  # up to this many characters are not a chapter's worth
    lookalikes: list[HeadingLine] = field(default_factory=list)

    @cached_property
    def usual_size(self) -> int:
        return _median_size(self.chapters, self.end)

    @property
    def coverage(self) -> float:
        """The share of the text that this many chapters of the usual size would fill."""
        return min(self.usual_size * len(self.chapters) / (self.end - self.start), 1)


def best_chain(text: str, series: list[HeadingLine], start: int, end: int) -> Chain:
    share = SHORTEST_SHARE * _typical(_sizes(series, end))
    too_short = min(max(share, len("\n\n")), SHORTEST_SIZE)
    series, repeats = _without_repeats(
        text, _without_page_heads(text, series, too_short), too_short
    )
    empty = [stop - c.end <= too_short for c, stop in _with_stops(series, end)][::-1]
    lists = list(_contents_lists(text, series, empty))
    usual = _usual_look([c for c, is_empty in zip(series, empty, strict=True) if not is_empty])
    unlisted = sum(empty) - sum(last - first for first, last in lists)
    suspect = unlisted < MANY_EMPTY * len(series) or series[0].role is not Role.CHAPTER
    worth: list[int | None] = [
        NO_TEXT
        if is_empty and suspect and candidate.form >= Form.TIGHT
        else _worth(candidate, usual)
        for candidate, is_empty in zip(series, empty, strict=True)
    ]
    for first, last in lists:
        # The last entry has whatever follows the list under it, so it may be a real heading.
        worth[first:last] = [None] * (last - first)
        worth[last] = None if empty[last] else NO_TEXT
    chain = _best_subsequence([(c, w) for c, w in zip(series, worth, strict=True) if w is not None])
    chain = _without_quoted(chain)
    contents = [series[first : last + 1] for first, last in lists]
    return Chain(series[0].role, series[0].style, start, end, chain, repeats, contents, too_short)


def ends_of(series: list[HeadingLine], end: int) -> list[int]:
    """Where the text under each heading stops."""
    return [*(candidate.start for candidate in series[1:]), end]


def _with_stops(series: list[HeadingLine], end: int) -> Iterator[tuple[HeadingLine, int]]:
    """From the last back, each with the start of the next that looks as much like a heading."""
    stops = dict.fromkeys(Form, end)
    for candidate in reversed(series):
        yield candidate, stops[candidate.form]
        stops |= {form: candidate.start for form in Form if form <= candidate.form}


def _sizes(series: list[HeadingLine], end: int) -> list[int]:
    return [max(stop - c.end, 0) for c, stop in zip(series, ends_of(series, end), strict=True)]


def _median_size(series: list[HeadingLine], end: int) -> int:
    """Of the chapters that have any text."""
    sizes = _sizes(series, end)
    sizes = sorted([size for size in sizes if size > BLANK] or sizes)
    return sizes[len(sizes) // 2]


def _typical(sizes: list[int]) -> float:
    """The size of the stretch that an average character is in: no contents list sways it."""
    return sum(size * size for size in sizes) / (sum(sizes) or 1)


def _without_repeats(
    text: str, series: list[HeadingLine], too_short: float
) -> tuple[list[HeadingLine], dict[int, int]]:
    """Of a heading printed twice in a row, keep the copy that looks more like one."""
    kept: list[HeadingLine] = []
    repeats: dict[int, int] = {}
    for candidate in series:
        last = kept[-1] if kept and kept[-1].number == candidate.number else None
        end = repeats.get(last.start, last.end) if last else 0
        if not last or candidate.start - end > too_short:
            kept.append(candidate)
        elif candidate.form > last.form:
            kept[-1] = candidate
        elif _same_title(last, candidate) or not text[end : candidate.start].strip():
            kept[-1] = replace(last, title=last.title or candidate.title)
            if not has_story(text[end : candidate.start]):
                repeats[last.start] = candidate.end
        else:
            kept.append(candidate)
    return kept, repeats


def _without_page_heads(
    text: str, series: list[HeadingLine], too_short: float
) -> list[HeadingLine]:
    """A heading printed again on the next page is the same one, unless a copy is under it."""
    kept = series[:1]
    for candidate in series[1:]:
        last = kept[-1]
        again = last.number == candidate.number and _same_title(last, candidate)
        a_page_on = again and last.form > Form.PROSE and candidate.start - last.end > too_short
        if not a_page_on or _opening(text, last) == _opening(text, candidate):
            kept.append(candidate)
    return kept


def _opening(text: str, heading: HeadingLine) -> str:
    return remove_whitespace(text[heading.end : heading.end + 10 * OPENING])[:OPENING]


def _same_title(a: HeadingLine, b: HeadingLine) -> bool:
    first, second = (re.sub(r" \d+$|\W", "", candidate.title) for candidate in (a, b))
    return first == second


def _contents_lists(
    text: str, series: list[HeadingLine], empty: list[bool]
) -> Iterator[tuple[int, int]]:
    """The first and last index of each run of rising numbers with no chapters under them.

    Such a run is a list if most of its numbers come again with text, or if it is three bare lines
    or more that the count does not carry on from. Otherwise it is chapters whose download failed,
    as is any run that the count leads into, and that ends in a chapter.
    """
    numbers = [candidate.number or 0 for candidate in series]
    with_text = {number for number, is_empty in zip(numbers, empty, strict=True) if not is_empty}
    first = 0
    for last in range(len(series)):
        if empty[last] and last + 1 < len(series) and numbers[last] < numbers[last + 1]:
            continue
        bare = not any(text[a.end : b.start].strip() for a, b in pairwise(series[first : last + 1]))
        again = sum(number in with_text for number in numbers[first:last]) > (last - first) / 2
        goes_on = numbers[last + 1] > 1 if last + 1 < len(series) else first and not empty[last]
        in_step = first and numbers[first - 1] + 1 == numbers[first] and not empty[last]
        if not in_step and (again or (bare and last - first >= 2 and not goes_on)):
            yield first, last
        first = last + 1


def _look(candidate: HeadingLine) -> tuple[str, Form]:
    """What stays the same from one heading to the next: indent, prefix and form."""
    prefix = "卷" if VOLUME.search(candidate.prefix) else re.sub(r"\d+", "0", candidate.prefix)
    return prefix, candidate.form


def _usual_look(series: list[HeadingLine]) -> tuple[str, Form] | None:
    votes = Counter(_look(candidate) for candidate in series)
    return max(votes, key=lambda look: votes[look] * look[1], default=None)


def _worth(candidate: HeadingLine, usual: tuple[str, Form] | None) -> int:
    table = PLAIN_WORTH if candidate.role in (Role.PLAIN, Role.UNNUMBERED) else WORTH
    return table[candidate.form] + USUAL_LOOK * (_look(candidate) == usual)


def _best_subsequence(valued: list[tuple[HeadingLine, int]]) -> list[HeadingLine]:
    """The subsequence of highest score, in linear time.

    A move depends on two numbers alone, so it is enough to know the best chain so far and the
    best that ends in each number.
    """
    ending_in: dict[int, tuple[int, int]] = {}  # number -> (score, index)
    best, previous = (0, -1), []
    for index, (candidate, worth) in enumerate(valued):
        number = candidate.number or 0
        moves = [(0, -1), (best[0] + JUMP, best[1])]
        for near in range(number - NEARBY, number + NEARBY + 1):
            if near != number and (link := ending_in.get(near)):
                moves.append((link[0] + (STEP if near == number - 1 else NEAR), link[1]))
        score, before = max(moves)
        previous.append(before)
        here = (score + worth, index)
        ending_in[number] = max(ending_in.get(number, here), here, key=lambda link: link[0])
        best = max(best, here, key=lambda link: link[0])
    chain, index = [], best[1] if best[0] >= CREDIBLE else -1
    while index >= 0:
        chain.append(valued[index][0])
        index = previous[index]
    return chain[::-1]


def _without_quoted(chain: list[HeadingLine]) -> list[HeadingLine]:
    """Leave out the chapters of a document that a chapter quotes: the 1, 2, 3 of 7, 1, 2, 3, 8."""
    kept: list[HeadingLine] = []
    restart = 0  # where in `kept` the count last began again
    for chapter in chain:
        if restart and chapter.number == (kept[restart - 1].number or 0) + 1:
            resumed = chapter.number != (kept[-1].number or 0) + 1
            if resumed and _look(kept[restart]) != _look(kept[restart - 1]):
                del kept[restart:]
            restart = 0
        elif kept and chapter.number == 1 != kept[-1].number:
            restart = len(kept)
        kept.append(chapter)
    return kept
