"""Notice what may make a book's answers wrong: text that cannot be read, or a split that failed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from tfidf.chapters.section import OPENING, UNTITLED, WHOLE_TEXT, Section, usual_size
from tfidf.messages import Notice, notice
from tfidf.text.damage import damaged_spans, garbled_marks, private_marks

# Notice what may make a book's answers wrong: text that cannot be read, or a split that failed.

LONG_BOOK = 100_000  # characters
LONG_CHAPTER = 12_000  # characters: a shorter section is not worth a warning
# Times the usual size of a section, for one that has a heading and for one that has none.
OUT_OF_PROPORTION, TOO_LONG_UNHEADED = 8, 2
MOST_STRETCHES = 3  # that are named for one section


def reading_warnings(text: str, sections: list[Section]) -> list[Notice]:
    return [*_unreadable(text, sections), *undivided([s for s in sections if s.counted])]


def _unreadable(text: str, sections: list[Section]) -> Iterator[Notice]:
    """Private-use characters may be in hundreds of chapters, so those share one notice."""
    hidden = []
    for section in (section for section in sections if section.counted):
        own = text[section.start : section.end].lstrip()
        if lines := _lines(own, section.line, garbled_marks(own)):
            yield notice(
                "Chapter {label} is garbled at lines {lines}, so not all of it is counted."
                " Those lines may be in another encoding.",
                section.label,
                label=section.label,
                lines=lines,
            )
        elif lines := _lines(own, section.line, private_marks(own)):
            hidden.append((section.label, lines))
    if hidden:
        yield notice(
            "Some characters are private to a site and cannot be read. Chapters that have them:"
            " {size}, the first being {label}, at lines {lines}.",
            *(label for label, _lines in hidden),
            size=len(hidden),
            label=hidden[0][0],
            lines=hidden[0][1],
        )


def _lines(text: str, first: int, marks: list[int]) -> str:
    """Those that the marks damage, as 12-15, 40."""
    spans = list(damaged_spans(text, marks))
    ranges = (
        dict.fromkeys(str(first + text.count("\n", 0, at)) for at in (start, end - 1))
        for start, end in spans[:MOST_STRETCHES]
    )
    return ", ".join(map("-".join, ranges)) + (", …" if len(spans) > MOST_STRETCHES else "")


def undivided(documents: list[Section]) -> Iterator[Notice]:
    """Of the sections that are far too long."""
    total, usual = sum(section.characters for section in documents), usual_size(documents)
    for section in documents:
        share = f"{100 * section.characters // max(total, 1)}%"
        times = (
            TOO_LONG_UNHEADED
            if (section.word or section.label) in (OPENING, UNTITLED)
            else OUT_OF_PROPORTION
        )
        huge = section.characters > max(times * usual, LONG_CHAPTER)
        most = total > LONG_BOOK and section.characters > total / 2
        if (huge or most) and section.label != WHOLE_TEXT:
            yield notice(
                "Chapter {label} holds {share} of the book, so its headings were probably missed."
                " `tfidf chapters` shows any other split, with its --heading.",
                *[] if most else [section.label],
                label=section.label,
                share=share,
            )


# Point out what looks wrong with a book's chapters: gaps, repeats, strays and odd sizes.

ODD_FACTOR = 5  # between a chapter's size and the median


def numbering_warnings(
    sections: Sequence[Section], asked: set[str], ranges: Sequence[tuple[int, float]]
) -> Iterator[Notice]:
    """Those that touch the labels, or the ranges of numbers, that were asked for."""
    chapters = [section for section in sections if section.kind == "chapter"]
    if len(asked) > 1 or ranges:
        for _series, volume in groupby(chapters, key=lambda chapter: chapter.series):
            yield from _numbering(list(volume), asked, ranges)
        for last, first in pairwise(chapters):
            if first.series != last.series and first.number == 2 and first.label in asked:
                gap = f"{first.series}.1"
                yield _missing(gap, gap, last.label, first.label)
    usual, chapters = usual_size(chapters), [c for c in chapters if c.label in asked]
    if len(empty := [chapter.label for chapter in chapters if not chapter.characters]) > 1:
        yield notice("{size} chapters are empty, from {first} on.", size=len(empty), first=empty[0])
        chapters = [chapter for chapter in chapters if chapter.characters]
    for chapter in chapters:
        facts: dict[str, str | int] = {
            "label": chapter.label,
            "size": chapter.characters,
            "usual": usual,
        }
        if chapter.characters * ODD_FACTOR < usual:
            yield notice(
                "Chapter {label} is short: {size:,} characters against a usual {usual:,}.", **facts
            )
        elif chapter.characters > usual * ODD_FACTOR:
            yield notice(
                "Chapter {label} is long, and may hide a heading:"
                " {size:,} characters against a usual {usual:,}.",
                **facts,
            )


def _missing(low: int | str, high: int | str, before: str, after: str) -> Notice:
    facts = {"gap": low if low == high else f"{low}-{high}", "before": before, "after": after}
    if low == high:
        return notice("Chapter {gap} is missing between {before} and {after}.", **facts)
    return notice("Chapters {gap} are missing between {before} and {after}.", **facts)


def _numbering(
    volume: list[Section], asked: set[str], ranges: Sequence[tuple[int, float]]
) -> Iterator[Notice]:
    labels = defaultdict(list)
    for chapter in volume:
        labels[chapter.number or 0].append(chapter.label)
    for number, same in labels.items():
        if len(same) > 1 and asked.issuperset(same):
            yield notice(
                "Number {number} is used {times} times: {labels}.",
                number=number,
                times=len(same),
                labels=", ".join(same[:5]),
            )
    position = {number: at for at, number in enumerate(labels)}
    for low, high in pairwise(sorted(labels)):
        if position[high] < position[low]:  # a mistyped number, which is reported below
            continue
        before, after = labels[low][-1], labels[high][0]
        in_a_range = any(first < high and last > low for first, last in ranges)
        if high - low > 1 and (in_a_range or asked >= {before, after}):
            yield _missing(low + 1, high - 1, before, after)
    for earlier, later in pairwise(volume):
        if (later.number or 0) < (earlier.number or 0) and asked >= {earlier.label, later.label}:
            yield notice(
                "Chapter {later} comes after {earlier}.", later=later.label, earlier=earlier.label
            )
