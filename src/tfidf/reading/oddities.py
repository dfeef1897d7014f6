"""Point out what looks wrong with a book's chapters: gaps, repeats, strays and stubs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from tfidf.reading.section import Section

SHORT_SHARE = 0.2  # of the median chapter


class Oddity(NamedTuple):
    message: str
    labels: tuple[str, ...]  # it touches a selection that holds all of these


def find_oddities(sections: Sequence[Section]) -> Iterator[Oddity]:
    chapters = [section for section in sections if section.kind == "chapter"]
    for _, run in groupby(chapters, key=lambda chapter: chapter.label.rpartition(".")[0]):
        yield from _numbering(list(run))
    usual = sorted(chapter.characters for chapter in chapters)[len(chapters) // 2 :][:1]
    for chapter in chapters:
        if chapter.characters < SHORT_SHARE * usual[0]:
            size = f"{chapter.characters:,} characters against a usual {usual[0]:,}"
            yield Oddity(f"Chapter {chapter.label} is short: {size}.", (chapter.label,))


def _numbering(run: list[Section]) -> Iterator[Oddity]:
    labels = defaultdict(list)
    for chapter in run:
        labels[chapter.number or 0].append(chapter.label)
    for number, same in labels.items():
        if len(same) > 1:
            message = f"Number {number} is used {len(same)} times: {', '.join(same[:5])}."
            yield Oddity(message, (same[0],))
    for low, high in pairwise(sorted(labels)):
        if high - low > 1:
            missing = (
                f"Chapter {low + 1} is" if high - low == 2 else f"Chapters {low + 1}-{high - 1} are"
            )
            before, after = labels[low][-1], labels[high][0]
            yield Oddity(f"{missing} missing between {before} and {after}.", (before, after))
    for earlier, later in pairwise(run):
        if (later.number or 0) < (earlier.number or 0):
            message = f"Chapter {later.label} comes after {earlier.label}."
            yield Oddity(message, (earlier.label, later.label))
