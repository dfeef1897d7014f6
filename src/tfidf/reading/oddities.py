"""Point out what looks wrong with a book's chapters: gaps, repeats, strays and odd sizes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from tfidf.reading.section import Section

ODD_FACTOR = 5  # between a chapter's size and the median


def find_oddities(
    sections: Sequence[Section], asked: set[str], ranges: Sequence[tuple[int, float]]
) -> Iterator[str]:
    """Those that touch the labels, or the ranges of numbers, that were asked for."""
    chapters = [section for section in sections if section.kind == "chapter"]
    if len(asked) > 1 or ranges:
        for _, volume in groupby(chapters, key=lambda chapter: chapter.series):
            yield from _numbering(list(volume), asked, ranges)
    if not chapters:
        return
    usual = sorted(chapter.characters for chapter in chapters)[len(chapters) // 2]
    for chapter in (chapter for chapter in chapters if chapter.label in asked):
        size = f"{chapter.characters:,} characters against a usual {usual:,}"
        if chapter.characters * ODD_FACTOR < usual:
            yield f"Chapter {chapter.label} is short: {size}."
        elif chapter.characters > usual * ODD_FACTOR:
            yield f"Chapter {chapter.label} is long, and may hide a heading: {size}."


def _numbering(
    volume: list[Section], asked: set[str], ranges: Sequence[tuple[int, float]]
) -> Iterator[str]:
    labels = defaultdict(list)
    for chapter in volume:
        labels[chapter.number or 0].append(chapter.label)
    for number, same in labels.items():
        if len(same) > 1 and asked.issuperset(same):
            yield f"Number {number} is used {len(same)} times: {', '.join(same[:5])}."
    position = {number: at for at, number in enumerate(labels)}
    for low, high in pairwise(sorted(labels)):
        if position[high] < position[low]:  # a mistyped number, which is reported below
            continue
        before, after = labels[low][-1], labels[high][0]
        in_a_range = any(first < high and last > low for first, last in ranges)
        if high - low > 1 and (in_a_range or asked >= {before, after}):
            gap = (
                f"Chapter {low + 1} is" if high - low == 2 else f"Chapters {low + 1}-{high - 1} are"
            )
            yield f"{gap} missing between {before} and {after}."
    for earlier, later in pairwise(volume):
        if (later.number or 0) < (earlier.number or 0) and asked >= {earlier.label, later.label}:
            yield f"Chapter {later.label} comes after {earlier.label}."
