"""Give each section the unique label that --chapter knows it by."""

from collections import Counter
from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from tfidf.reading.section import Section


def label_sections(sections: Sequence[Section], volumes: Sequence[int | None]) -> list[Section]:
    """Label chapters 72 or v2.5 and matter m1; extras have their word. Repeats get a, b, c."""
    chapters = [
        (s.number, v) for s, v in zip(sections, volumes, strict=True) if s.number is not None
    ]
    labels = {
        "chapter": _chapter_labels([number for number, _ in chapters], [v for _, v in chapters]),
        "extra": (section.label for section in sections if section.kind == "extra"),
        "matter": (f"m{n}" for n in range(1, len(sections) + 1)),
    }
    stems = [next(labels[section.kind]) for section in sections]
    return [s._replace(label=label) for s, label in zip(sections, _unique(stems), strict=True)]


def _chapter_labels(numbers: list[int], volumes: list[int | None]) -> Iterator[str]:
    runs = list(_runs(numbers, volumes))
    if not runs or runs[-1] == 1:
        return map(str, numbers)
    trusted = None not in volumes and len(set(zip(volumes, runs, strict=True))) == len(set(volumes))
    return map("v{}.{}".format, volumes if trusted else runs, numbers)


def _runs(numbers: list[int], volumes: list[int | None]) -> Iterator[int]:
    """Count the times that numbering starts again: 9, 1, 2 does, and the slip 9, 1, 11 does not."""
    run = 1
    for index, number in enumerate(numbers):
        if index and number <= (before := numbers[index - 1]):
            carries_on = max(numbers[index + 1 : index + 2], default=0) <= before
            run += volumes[index] != volumes[index - 1] or (number <= 1 < before and carries_on)
        yield run


def _unique(stems: list[str]) -> Iterator[str]:
    uses = Counter(stems)
    given: Counter[str] = Counter()
    for stem in stems:
        label = stem
        while uses[stem] > 1 and label in uses:
            given[stem] += 1
            label = stem + _letters(given[stem])
        yield label


def _letters(n: int) -> str:
    """a, b, … z, aa, ab, …"""
    return _letters((n - 1) // 26) + ascii_lowercase[(n - 1) % 26] if n else ""
