"""Point out what looks wrong with a book's chapters: gaps, repeats, strays and odd sizes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from tfidf.chapters.section import Section, usual_size
from tfidf.messages import Notice, notice

ODD_FACTOR = 5  # between a chapter's size and the median


def find_oddities(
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
