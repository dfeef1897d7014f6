"""Warn of what looks wrong in a book that has been split.

`reading_warnings` finds what may make any answer wrong: text that cannot be read, and a split that
failed. `numbering_warnings` finds smaller faults, which the `chapters` command points out: numbers
that are missing, repeated or out of order, and chapters of an odd size.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise

from tfidf.chapters.section import (
    OPENING_LABEL,
    UNTITLED_LABEL,
    WHOLE_TEXT_LABEL,
    Section,
    median_length,
)
from tfidf.lazy_regex import lazy_regex
from tfidf.messages import Notice, notice
from tfidf.text.damage import damaged_spans, garbled_offsets, private_use_offsets
from tfidf.text.numerals import NUMERAL
from tfidf.text.prose import is_cut_off

MAX_LISTED_LINE_RANGES = 3  # ranges of damaged lines that are named for one section
MAX_LISTED_REPEATS = 5  # labels that are named for a repeated number or for repeated text

# Times the median length of a section. A longer section probably has headings that were missed.
MAX_HEADED_LENGTH_RATIO = 8  # for a section with a heading
MAX_UNHEADED_LENGTH_RATIO = 2  # for 开篇 and 无题
MAX_ORDINARY_SECTION_LENGTH = 12_000  # characters: up to this, neither ratio is worth a warning
MAX_SHORT_BOOK_LENGTH = 100_000  # characters: in a longer book, no section should hold over half
# Of the book. A chapter with less, and with the next number after it, is only a long chapter.
MAX_LONG_CHAPTER_SHARE = 0.1

MAX_CHAPTER_LENGTH_RATIO = 5  # times the median: a longer chapter may hide a heading
# Of the median. Real chapters are often a fifth of it, but one below this may have lost text.
MIN_CHAPTER_LENGTH_SHARE = 0.05

# What tells the parts of one chapter apart in their titles: （一）, 上 or 第二节, and punctuation.
_PART_MARK = lazy_regex(rf"\b(?:{NUMERAL}|[上中下续續完A-D]|第{NUMERAL}[节節])\b|\W")


def reading_warnings(text: str, sections: list[Section]) -> list[Notice]:
    """Return notices of the counted sections whose text is unreadable, repeated or too long."""
    documents = [section for section in sections if section.is_counted]
    return [
        *_unreadable_text_warnings(text, documents),
        *_repeated_text_warnings(documents),
        *oversize_warnings(documents),
    ]


def _repeated_text_warnings(documents: list[Section]) -> Iterator[Notice]:
    """Yield one notice for all the chapters that have another chapter's text."""
    label_by_start = {section.start: section.label for section in documents}
    # Under --until, the other chapter may be beyond the end.
    original_by_label = {
        section.label: label_by_start.get(section.repeats, "…")
        for section in documents
        if section.repeats is not None
    }
    if original_by_label:
        pairs = [f"{label} = {original}" for label, original in original_by_label.items()]
        if len(pairs) > MAX_LISTED_REPEATS:
            pairs[MAX_LISTED_REPEATS:] = ["…"]
        yield notice(
            "A chapter repeats another's text, which is counted once: {pairs}."
            " If its own text is missing, try another copy of the book.",
            *original_by_label,
            pairs=", ".join(pairs),
        )


def _unreadable_text_warnings(text: str, documents: list[Section]) -> Iterator[Notice]:
    """Yield a notice for each garbled section, and one for all others with private-use characters.

    Those characters may be in hundreds of chapters, which is why they share a notice.
    """
    with_private_use = []  # the label of each such section, and its damaged lines
    for section in documents:
        section_text = text[section.start : section.end].lstrip()
        if lines := _format_damaged_lines(
            section_text, section.line, garbled_offsets(section_text)
        ):
            yield notice(
                "Chapter {label} is garbled at lines {lines}, so not all of it is counted."
                " Those lines may be in another encoding.",
                section.label,
                label=section.label,
                lines=lines,
            )
            continue
        if lines := _format_damaged_lines(
            section_text, section.line, private_use_offsets(section_text)
        ):
            with_private_use.append((section.label, lines))
    if with_private_use:
        first_label, first_lines = with_private_use[0]
        yield notice(
            "Some characters cannot be read, so their words are not counted. Chapters that have"
            " them: {size}, the first being {label}, at lines {lines}."
            " Another copy of the book may be whole.",
            *(label for label, _lines in with_private_use),
            size=len(with_private_use),
            label=first_label,
            lines=first_lines,
        )


def _format_damaged_lines(text: str, first_line: int, bad_offsets: list[int]) -> str:
    """Return the numbers of the damaged lines in a form like "12-15, 40", or "" if there are none.

    `first_line` is the number of the text's first line, and `bad_offsets` are the offsets of its
    unreadable characters. A few scattered ones do not count as damage.
    """
    spans = list(damaged_spans(text, bad_offsets))
    ranges = []
    for start, end in spans[:MAX_LISTED_LINE_RANGES]:
        start_line = first_line + text.count("\n", 0, start)
        end_line = first_line + text.count("\n", 0, end - 1)
        ranges.append(str(start_line) if start_line == end_line else f"{start_line}-{end_line}")
    if len(spans) > MAX_LISTED_LINE_RANGES:
        ranges.append("…")
    return ", ".join(ranges)


def oversize_warnings(documents: list[Section]) -> Iterator[Notice]:
    """Yield a notice for each of these counted sections that is so long that it must hide headings.

    It is far longer than the median, or it holds most of a long book. In the second case the notice
    is for the whole book, and not only for that section. 全文 never gets a notice.
    """
    book_length = sum(section.characters for section in documents)
    usual_length = median_length(documents)
    followed_in_count = _labels_followed_in_count(documents)
    for section in documents:
        is_small_part = section.characters < MAX_LONG_CHAPTER_SHARE * book_length
        is_long_chapter = section.label in followed_in_count and is_small_part
        if section.label == WHOLE_TEXT_LABEL or is_long_chapter:
            continue
        is_unheaded = (section.base_label or section.label) in (OPENING_LABEL, UNTITLED_LABEL)
        max_ratio = MAX_UNHEADED_LENGTH_RATIO if is_unheaded else MAX_HEADED_LENGTH_RATIO
        max_length = max(max_ratio * usual_length, MAX_ORDINARY_SECTION_LENGTH)
        holds_most = book_length > MAX_SHORT_BOOK_LENGTH and section.characters > book_length / 2
        if section.characters > max_length or holds_most:
            affected_labels = [] if holds_most else [section.label]
            yield notice(
                "Chapter {label} holds {share} of the book, so headings in it may have been missed."
                " If so, describe the book's headings with --heading REGEX.",
                *affected_labels,
                label=section.label,
                share=f"{100 * section.characters // book_length}%",
            )


def _labels_followed_in_count(sections: list[Section]) -> set[str]:
    """Return the labels of the chapters that have the next number directly after them."""
    return {
        section.label
        for section, following in pairwise(sections)
        if section.number is not None and following.number == section.number + 1
    }


def numbering_warnings(
    sections: Sequence[Section],
    selected: set[str],
    ranges: Sequence[tuple[int, float]],
    body_of: Callable[[Section], str],
) -> Iterator[Notice]:
    """Yield notices of repeated, missing and misplaced numbers, and then of odd chapter lengths.

    Only those that touch the user's selection are given. `selected` has its labels, and `ranges`
    has the lowest and highest number of each range in it. Those about the order of chapters, which
    the user cannot mend, are given only for the whole book. `body_of` gives a section's text, and
    is called only for a very short chapter.
    """
    chapters = [section for section in sections if section.kind == "chapter"]
    is_whole_book = selected.issuperset(s.label for s in sections if s.is_counted)
    if len(selected) > 1 or ranges:
        for _series, group in groupby(chapters, key=lambda chapter: chapter.volume_prefix):
            volume = list(group)
            labels_by_number = _labels_by_number(volume)
            yield from _repeated_number_warnings(volume, selected)
            yield from _gap_warnings(labels_by_number, selected, ranges)
            if is_whole_book:
                yield from _order_warnings(volume)
        yield from _missing_first_chapter_warnings(chapters, selected)
    yield from _length_warnings(chapters, selected, body_of)
    if is_whole_book:
        yield from _moved_chapter_warnings(chapters)


def _moved_chapter_warnings(chapters: list[Section]) -> Iterator[Notice]:
    """Yield a notice if some chapters are printed before the one that is read first."""
    if moved := [chapter.label for chapter in chapters if chapter.start < chapters[0].start]:
        yield notice(
            "The newest chapters stand first in the text. They are read in their numbered places,"
            " from {first} on.",
            first=moved[0],
        )


def _labels_by_number(chapters: list[Section]) -> dict[int, list[str]]:
    """Return the labels of the chapters with each number, in the order of the text."""
    labels_by_number = defaultdict(list)
    for chapter in chapters:
        labels_by_number[chapter.number or 0].append(chapter.label)
    return labels_by_number


def _repeated_number_warnings(volume: list[Section], selected: set[str]) -> Iterator[Notice]:
    """Yield a notice for each number that several chapters have, if all of them are selected.

    The parts of one chapter rightly share its number.
    """
    later_parts = {later.label for earlier, later in pairwise(volume) if _are_parts(earlier, later)}
    for number, labels in _labels_by_number(volume).items():
        if not later_parts.issuperset(labels[1:]) and selected.issuperset(labels):
            yield notice(
                "Number {number} is used {times} times: {labels}.",
                number=number,
                times=len(labels),
                labels=", ".join(labels[:MAX_LISTED_REPEATS]),
            )


def _are_parts(earlier: Section, later: Section) -> bool:
    """Return whether two neighbours are parts of one chapter.

    This is true of 借火（一） and 借火（二） with one number. It is false of 借火 and 空屋.
    """
    has_same_stem = _PART_MARK.sub("", earlier.title) == _PART_MARK.sub("", later.title)
    return earlier.number == later.number and earlier.title != later.title and has_same_stem


def _gap_warnings(
    labels_by_number: dict[int, list[str]],
    selected: set[str],
    ranges: Sequence[tuple[int, float]],
) -> Iterator[Notice]:
    """Yield a notice for each gap in the numbers, if it is in a range or its ends are selected."""
    position_in_text = {number: position for position, number in enumerate(labels_by_number)}
    for low, high in pairwise(sorted(labels_by_number)):
        if position_in_text[high] < position_in_text[low]:
            continue  # a mistyped number, which `_order_warnings` reports
        before = labels_by_number[low][-1]
        after = labels_by_number[high][0]
        overlaps_a_range = any(first < high and last > low for first, last in ranges)
        is_between_selected = before in selected and after in selected
        if high - low > 1 and (overlaps_a_range or is_between_selected):
            yield _missing_chapters_notice(low + 1, high - 1, before, after)


def _missing_chapters_notice(first: int | str, last: int | str, before: str, after: str) -> Notice:
    """Return the notice that chapters `first` to `last` are missing between two labels."""
    if first == last:
        return notice(
            "Chapter {gap} is missing between {before} and {after}.",
            gap=first,
            before=before,
            after=after,
        )
    return notice(
        "Chapters {gap} are missing between {before} and {after}.",
        gap=f"{first}-{last}",
        before=before,
        after=after,
    )


def _order_warnings(volume: list[Section]) -> Iterator[Notice]:
    """Yield a notice for each two neighbours of which the later has the lower number."""
    for earlier, later in pairwise(volume):
        if (later.number or 0) < (earlier.number or 0):
            yield notice(
                "Chapter {later} comes after {earlier}.", later=later.label, earlier=earlier.label
            )


def _missing_first_chapter_warnings(
    chapters: list[Section], selected: set[str]
) -> Iterator[Notice]:
    """Yield a notice for each volume after the first that begins with a selected chapter 2."""
    for previous, chapter in pairwise(chapters):
        begins_volume = chapter.volume_prefix != previous.volume_prefix
        if begins_volume and chapter.number == 2 and chapter.label in selected:
            missing = f"{chapter.volume_prefix}.1"
            yield _missing_chapters_notice(missing, missing, previous.label, chapter.label)


def _length_warnings(
    chapters: list[Section], selected: set[str], body_of: Callable[[Section], str]
) -> Iterator[Notice]:
    """Yield a notice for each selected chapter that is far shorter or longer than the median.

    Several empty chapters share one notice. A short chapter must also look cut off, since authors
    write short ones too. A long chapter hides no heading if the next number follows it.
    """
    followed_in_count = _labels_followed_in_count(chapters)
    usual_length = median_length(chapters)
    chapters = [chapter for chapter in chapters if chapter.label in selected]
    empty = [chapter.label for chapter in chapters if chapter.characters == 0]
    if len(empty) > 1:
        yield notice("{size} chapters are empty, from {first} on.", size=len(empty), first=empty[0])
        chapters = [chapter for chapter in chapters if chapter.characters > 0]
    for chapter in chapters:
        is_long = chapter.characters > usual_length * MAX_CHAPTER_LENGTH_RATIO
        is_short = chapter.characters < MIN_CHAPTER_LENGTH_SHARE * usual_length
        if is_short and is_cut_off(body_of(chapter)):
            yield notice(
                "Chapter {label} is short: {size:,} characters against a usual {usual:,}."
                " If its text is missing, try another copy of the book.",
                label=chapter.label,
                size=chapter.characters,
                usual=usual_length,
            )
        elif is_long and chapter.label not in followed_in_count:
            yield notice(
                "Chapter {label} is long, and may hide a heading:"
                " {size:,} characters against a usual {usual:,}."
                " If so, describe the book's headings with --heading REGEX.",
                label=chapter.label,
                size=chapter.characters,
                usual=usual_length,
            )
