"""Give each section the unique label that --chapter knows it by."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from string import ascii_lowercase

from tfidf.chapters.section import Kind, Section


def label_sections(sections: Sequence[Section]) -> list[Section]:
    """Label chapters 72 or v2.5 and matter m1; extras have their word. Repeats get a, b, c."""
    chapters = [(s.number, s.volume) for s in sections if s.number is not None]
    names: dict[Kind, Iterator[tuple[str, int | None]]] = {
        "chapter": _chapter_names([number for number, _ in chapters], [v for _, v in chapters]),
        "extra": ((section.label, None) for section in sections if section.kind == "extra"),
        "matter": ((f"m{n}", None) for n in count(1)),
    }
    stems, volumes = zip(*(next(names[section.kind]) for section in sections), strict=True)
    return [
        section._replace(label=label, volume=volume, word=section.label)
        for section, label, volume in zip(sections, _unique(stems), volumes, strict=True)
    ]


def _chapter_names(
    numbers: list[int], printed: list[int | None]
) -> Iterator[tuple[str, int | None]]:
    """Each chapter's label and volume: the printed one, unless that fails to tell runs apart."""
    runs = list(_runs(numbers, printed))
    if not runs or runs[-1] == 1:
        return zip(map(str, numbers), printed, strict=True)
    trusted = None not in printed and len(set(zip(printed, runs, strict=True))) == len(set(printed))
    volumes = printed if trusted else runs
    return zip(map("v{}.{}".format, volumes, numbers), volumes, strict=True)


def _runs(numbers: list[int], volumes: list[int | None]) -> Iterator[int]:
    """Count the times that numbering starts again: 9, 1, 2 does, and the slip 9, 1, 11 does not."""
    run = 1
    for index, number in enumerate(numbers):
        if index and number <= (before := numbers[index - 1]):
            carries_on = max(numbers[index + 1 : index + 2], default=0) <= before
            lacks_its_first = numbers[index : index + 4] == [2, 3, 4, 5] and before > 5
            again = (number <= 1 < before and carries_on) or lacks_its_first
            run += volumes[index] != volumes[index - 1] or again
        yield run


def _unique(stems: Sequence[str]) -> Iterator[str]:
    uses = Counter(stems)
    given: Counter[str] = Counter()
    for stem in stems:
        label = stem
        while uses[stem] > 1 and label in uses:
            given[stem] += 1
            label = stem + _suffix(given[stem])
        yield label


def _suffix(n: int) -> str:
    """a, b, … z, aa, ab, …"""
    return _suffix((n - 1) // 26) + ascii_lowercase[(n - 1) % 26] if n else ""
