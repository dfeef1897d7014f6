"""Find the best chain of headings among the candidates of one style.

A *chain* is a selection of candidates with one role and style, in the order of the text, that
could be a book's chapters. A good chain's lines look like headings and like each other, have text
under them, and have numbers that count up. Dynamic programming finds the best one, and `ranking`
then compares the chains of different styles.

A candidate is *empty* if the text under it is too short to be a chapter. A *toc* is a table of
contents, which `printed_toc` finds.
"""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import itemgetter

from tfidf.chapters.copies import opening_text
from tfidf.chapters.heading_lines import Form, HeadingLine
from tfidf.chapters.patterns import VOLUME_PATTERN, Role
from tfidf.chapters.printed_toc import find_numbered_tocs
from tfidf.text.prose import has_story

# A chain's score is the sum of a score for each heading and one for each transition from a number
# to the next. So a stray candidate gets in between chapters 4 and 5 only if its own score is more
# than the NEXT_NUMBER_SCORE that the chain then loses.
NEXT_NUMBER_SCORE = 3  # from 4 to 5
NEARBY_NUMBER_SCORE = 0  # from 4 to 6 or to 3: a number was skipped, or two were swapped
NUMBER_JUMP_SCORE = -2  # from 4 to 40, or to 4 again
MAX_NEARBY_NUMBER_DISTANCE = 3  # the greatest difference between two numbers that are nearby
FORM_SCORES = {Form.TITLE: 5, Form.TIGHT: 2, Form.GLUED: 1, Form.PROSE: -4}
# Plain numbers and unnumbered titles score less, so that numbered paragraphs make no chain.
PLAIN_FORM_SCORES = {Form.TITLE: 1, Form.TIGHT: -1, Form.PROSE: -7}
USUAL_APPEARANCE_BONUS = 3  # for a heading with the prefix and form that are usual in its style
# This replaces an empty heading's own score, so it is kept only where it continues the count.
EMPTY_HEADING_SCORE = -2
MIN_CHAIN_SCORE = 2  # a chain with a lower score is given no chapters

# Text under a heading is too short to be a chapter if it is within both of these limits.
MAX_EMPTY_CHAPTER_SHARE = 0.05  # of the typical length of text under this style's candidates
MAX_EMPTY_CHAPTER_LENGTH = 300  # characters
# If this share of the chapter headings are empty, a download failed, and they are still headings.
MIN_FAILED_DOWNLOAD_SHARE = 0.25
MAX_BLANK_BODY_LENGTH = 10  # characters: the line ends and indents between two headings

_Appearance = tuple[str, Form]  # see `_appearance`
_ChainEnd = tuple[int, int]  # a chain's score, and the index of its last heading
_NO_INDEX = -1


@dataclass(frozen=True)
class Chain:
    """The headings of one role and style that could be the chapters of text[start:end].

    `sequence` later adds headings of other styles to the chain that it chooses.
    """

    role: Role
    style: str
    start: int
    end: int
    chapters: list[HeadingLine]
    repeat_ends: dict[int, int]  # for a heading printed twice: its start -> the repeat's end
    tocs: list[list[HeadingLine]]  # the entries of each table of contents in this style
    max_empty_length: float  # characters: a heading with no more than this under it is empty
    # Other lines that are set like these headings. See `gap_filling.find_lookalikes`.
    lookalikes: list[HeadingLine] = field(default_factory=list)

    @cached_property
    def median_length(self) -> int:
        """The median length of the chapters in characters, without blank ones unless all are."""
        lengths = _body_lengths(self.chapters, self.end)
        not_blank = [length for length in lengths if length > MAX_BLANK_BODY_LENGTH]
        ordered = sorted(not_blank or lengths)
        return ordered[len(ordered) // 2]

    @property
    def coverage(self) -> float:
        """The share of the text that this many chapters of the median length would fill.

        It is near 1 if the headings are spread evenly, and near 0 if they are close together.
        """
        return min(self.median_length * len(self.chapters) / (self.end - self.start), 1)


def best_chain(text: str, series: list[HeadingLine], start: int, end: int) -> Chain:
    """Return the best chain in a series: all candidates of one role and style in text[start:end].

    The chain has no chapters if nothing scores well enough. The steps are:

    1. Decide how little text makes a candidate empty.
    2. Drop the headings that are printed again, on a later page or directly below.
    3. Find the tables of contents.
    4. Score each candidate that is not a toc entry.
    5. Choose the subsequence with the highest score.
    6. Drop the headings of any document that a chapter quotes.
    """
    max_empty_length = _max_empty_length(series, end)
    series = _without_running_heads(text, series, max_empty_length)
    series, repeat_ends = _merge_repeats(text, series, max_empty_length)
    is_empty = [length <= max_empty_length for length in _lengths_to_next_peer(series, end)]
    toc_ranges = list(find_numbered_tocs(text, series, is_empty))
    scored = _score_outside_tocs(series, is_empty, toc_ranges)
    return Chain(
        role=series[0].role,
        style=series[0].style,
        start=start,
        end=end,
        chapters=_without_quoted_chapters(_best_subsequence(scored)),
        repeat_ends=repeat_ends,
        tocs=[series[first : last + 1] for first, last in toc_ranges],
        max_empty_length=max_empty_length,
    )


def body_ends(headings: list[HeadingLine], end: int) -> list[int]:
    """Return where the text under each heading ends: at the next heading, or at `end`."""
    return [*(heading.start for heading in headings[1:]), end]


def _body_lengths(headings: list[HeadingLine], end: int) -> list[int]:
    """Return the number of characters under each heading."""
    pairs = zip(headings, body_ends(headings, end), strict=True)
    return [max(body_end - heading.end, 0) for heading, body_end in pairs]


def _max_empty_length(series: list[HeadingLine], end: int) -> float:
    """Return the most characters that an empty candidate of this series has under it.

    The limit is a share of the typical length. That is a mean in which each length is weighted by
    itself, so the many short entries of a toc hardly lower it. One blank line is always empty.
    """
    lengths = _body_lengths(series, end)
    typical_length = sum(length * length for length in lengths) / (sum(lengths) or 1)
    limit = max(MAX_EMPTY_CHAPTER_SHARE * typical_length, len("\n\n"))
    return min(limit, MAX_EMPTY_CHAPTER_LENGTH)


def _without_running_heads(
    text: str, series: list[HeadingLine], max_empty_length: float
) -> list[HeadingLine]:
    """Return the series without the headings that are printed again on a chapter's later pages.

    A second 第三章 借火 is dropped if it comes some way into chapter 3 and new text follows it. It
    is kept if the chapter's opening follows it, since it then begins a copy of the chapter. It is
    also kept if it is the only repeat and chapter 5 comes next, since it then heads chapter 4.
    """
    kept = series[:1]
    for index, candidate in enumerate(series[1:], 1):
        previous = kept[-1]
        following = series[min(index + 1, len(series) - 1)]
        fills_gap = (
            previous is series[index - 1]
            and bool(candidate.title)
            and following.number == (candidate.number or 0) + 2
        )
        is_running_head = (
            previous.number == candidate.number
            and _has_same_title(previous, candidate)
            and previous.form > Form.PROSE
            and candidate.start - previous.end > max_empty_length
            and opening_text(text, previous.end, len(text))
            != opening_text(text, candidate.end, len(text))
        )
        if fills_gap or not is_running_head:
            kept.append(candidate)
    return kept


def _has_same_title(first: HeadingLine, second: HeadingLine) -> bool:
    """Return whether two titles are equal, apart from punctuation, spaces and a page number."""
    ignored = r" \d+$|\W"
    return re.sub(ignored, "", first.title) == re.sub(ignored, "", second.title)


def _merge_repeats(
    text: str, series: list[HeadingLine], max_empty_length: float
) -> tuple[list[HeadingLine], dict[int, int]]:
    """Return the series with each heading that is printed twice in a row made one.

    Of two close candidates with one number, the second replaces the first if it has a better
    form. Otherwise it is dropped if it has the same title or comes directly after the first. So
    第1章 甲（上） and 第1章 甲（下） both stay, if there is any text between them.

    The second result is for `Chain.repeat_ends`. It maps the start of a kept heading to the end of
    its dropped repeat, unless there is story between them.
    """
    kept: list[HeadingLine] = []
    repeat_ends: dict[int, int] = {}
    for candidate in series:
        if not kept or kept[-1].number != candidate.number:
            kept.append(candidate)
            continue
        previous = kept[-1]
        previous_end = repeat_ends.get(previous.start, previous.end)
        if candidate.start - previous_end > max_empty_length:
            kept.append(candidate)
            continue
        between = text[previous_end : candidate.start]
        if candidate.form > previous.form:
            kept[-1] = candidate
        elif _has_same_title(previous, candidate) or not between.strip():
            kept[-1] = replace(previous, title=previous.title or candidate.title)
            if not has_story(between):
                repeat_ends[previous.start] = candidate.end
        else:
            kept.append(candidate)
    return kept, repeat_ends


def _lengths_to_next_peer(series: list[HeadingLine], end: int) -> list[int]:
    """Return the distance from each candidate to the next whose form is at least as good.

    Thus a sentence that mentions a chapter does not make the real heading above it empty.
    """
    next_starts = dict.fromkeys(Form, end)  # for each form, the next candidate that is as good
    lengths = []
    for candidate in reversed(series):
        lengths.append(next_starts[candidate.form] - candidate.end)
        next_starts |= {form: candidate.start for form in Form if form <= candidate.form}
    return lengths[::-1]


def _score_outside_tocs(
    series: list[HeadingLine], is_empty: list[bool], toc_ranges: list[tuple[int, int]]
) -> list[tuple[HeadingLine, int]]:
    """Return each candidate that is not a toc entry, with its score as a heading.

    An empty candidate gets `EMPTY_HEADING_SCORE`, unless it is prose, which scores less anyway, or
    so many chapters are empty that a download must have failed.
    """
    with_text = [line for line, empty in zip(series, is_empty, strict=True) if not empty]
    usual_appearance = _usual_appearance(with_text)
    empty_outside_tocs = sum(is_empty) - sum(last - first for first, last in toc_ranges)
    are_many_empty = empty_outside_tocs >= MIN_FAILED_DOWNLOAD_SHARE * len(series)
    has_failed_download = are_many_empty and series[0].role is Role.CHAPTER
    scores: dict[int, int] = {}  # by index in the series
    for index, candidate in enumerate(series):
        if is_empty[index] and candidate.form >= Form.TIGHT and not has_failed_download:
            scores[index] = EMPTY_HEADING_SCORE
        else:
            scores[index] = _heading_score(candidate, usual_appearance)
    for first, last in toc_ranges:
        for index in range(first, last):
            del scores[index]
        if is_empty[last]:
            del scores[last]
        else:  # the text under it may only follow the toc, or this may be a real heading
            scores[last] = EMPTY_HEADING_SCORE
    return [(series[index], score) for index, score in scores.items()]


def _usual_appearance(series: list[HeadingLine]) -> _Appearance | None:
    """Return the most frequent appearance, or None for an empty series.

    Each count is multiplied by the value of its form, so a heading counts for more than prose.
    """
    counts = Counter(_appearance(candidate) for candidate in series)
    weights = {(prefix, form): count * form for (prefix, form), count in counts.items()}
    return max(weights, key=weights.__getitem__, default=None)


def _appearance(candidate: HeadingLine) -> _Appearance:
    """Return what a book's headings have in common besides their style: a prefix and a form.

    Unlike `patterns.normalize_prefix`, this keeps the prefix's indent and punctuation.
    """
    prefix = (
        "卷" if VOLUME_PATTERN.search(candidate.prefix) else re.sub(r"\d+", "0", candidate.prefix)
    )
    return prefix, candidate.form


def _heading_score(candidate: HeadingLine, usual_appearance: _Appearance | None) -> int:
    """Return the score of a candidate's form, with a bonus if it has the usual appearance."""
    is_plain = candidate.role in (Role.PLAIN_NUMBER, Role.UNNUMBERED)
    form_scores = PLAIN_FORM_SCORES if is_plain else FORM_SCORES
    bonus = USUAL_APPEARANCE_BONUS if _appearance(candidate) == usual_appearance else 0
    return form_scores[candidate.form] + bonus


def _best_subsequence(scored: list[tuple[HeadingLine, int]]) -> list[HeadingLine]:
    """Return the subsequence with the highest total of heading scores and transition scores.

    It is empty if that total is below `MIN_CHAIN_SCORE`. The search takes linear time: a
    transition depends on two numbers alone, so it is enough to remember the best chain so far and
    the best chain that ends in each number.
    """
    by_score = itemgetter(0)  # of two equal chains, `max` then keeps the earlier
    best: _ChainEnd = (0, _NO_INDEX)
    best_by_number: dict[int, _ChainEnd] = {}
    predecessors: list[int] = []  # for each candidate, the one before it in its best chain
    for index, (candidate, heading_score) in enumerate(scored):
        number = candidate.number or 0
        score_before, predecessor = _best_chain_before(number, best, best_by_number)
        predecessors.append(predecessor)
        ending_here = (score_before + heading_score, index)
        best_for_number = best_by_number.get(number, ending_here)
        best_by_number[number] = max(best_for_number, ending_here, key=by_score)
        best = max(best, ending_here, key=by_score)

    total_score, index = best
    if total_score < MIN_CHAIN_SCORE:
        return []
    backwards = []
    while index != _NO_INDEX:
        candidate, _ = scored[index]
        backwards.append(candidate)
        index = predecessors[index]
    return backwards[::-1]


def _best_chain_before(
    number: int, best: _ChainEnd, best_by_number: dict[int, _ChainEnd]
) -> _ChainEnd:
    """Return the chain that a heading with this number best extends, with the transition scored.

    The choices are to begin a new chain, to jump from the best chain so far, and to follow a chain
    that ends in a nearby number. Of choices with equal scores, the one that ends last is taken.
    """
    best_score, best_index = best
    choices = [(0, _NO_INDEX), (best_score + NUMBER_JUMP_SCORE, best_index)]
    lowest = number - MAX_NEARBY_NUMBER_DISTANCE
    highest = number + MAX_NEARBY_NUMBER_DISTANCE
    for nearby in range(lowest, highest + 1):
        if nearby != number and nearby in best_by_number:
            score, index = best_by_number[nearby]
            transition = NEXT_NUMBER_SCORE if nearby == number - 1 else NEARBY_NUMBER_SCORE
            choices.append((score + transition, index))
    return max(choices)


def _without_quoted_chapters(chapters: list[HeadingLine]) -> list[HeadingLine]:
    """Return the chapters without those of a document that one of them quotes.

    The 1, 2, 3 of 7, 1, 2, 3, 8 are dropped if the 1 differs in appearance from the 7. They are
    kept if it does not. Nothing is dropped from 3, 1, 2, 3, 4, which may be a new volume.
    """
    kept: list[HeadingLine] = []
    restart: int | None = None  # the index in `kept` at which the count last went back to 1
    for chapter in chapters:
        if restart is not None and is_next_in_count(kept[restart - 1], chapter):
            looks_different = _appearance(kept[restart]) != _appearance(kept[restart - 1])
            if looks_different and not is_next_in_count(kept[-1], chapter):
                del kept[restart:]
            restart = None
        elif kept and is_count_restart(kept[-1], chapter):
            restart = len(kept)
        kept.append(chapter)
    return kept


def is_next_in_count(previous: HeadingLine, heading: HeadingLine) -> bool:
    """Return whether a heading's number is one more than the previous heading's."""
    return heading.number == (previous.number or 0) + 1


def is_count_restart(previous: HeadingLine, heading: HeadingLine) -> bool:
    """Return whether a heading is number 1 and the previous heading is not."""
    return heading.number == 1 and previous.number != 1
