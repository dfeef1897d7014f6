"""Resolve what the user typed after --chapter."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from tfidf.errors import TfidfError
from tfidf.reading.numerals import NUMERAL, NUMERAL_CHARS, parse_numeral
from tfidf.reading.script import fold
from tfidf.reading.section import Section, squeeze

SUGGESTIONS = 5

_NUMBER = re.compile(rf"第?({NUMERAL})[回章节節卷话話]?|卷({NUMERAL})")
_DASH = re.compile(rf"\.\.|[-－–—~～]+|(?<=[回章{NUMERAL_CHARS}])[至到](?=[第{NUMERAL_CHARS}])")


def select(sections: Sequence[Section], selection: str) -> list[Section]:
    """The sections that a selection names, each once and in the order of the book."""
    finder = _Finder(sections)
    items = [selection] if selection in finder.by_label else _items(selection)
    if not items:
        raise TfidfError(f"--chapter is empty. {finder.extent}")
    return [sections[at] for at in sorted({at for item in items for at in finder.find(item)})]


def number_ranges(selection: str) -> list[tuple[int, float]]:
    """The lowest and highest number of each range that the selection asks for."""
    return [bounds for item in _items(selection) if (bounds := _bounds(item))]


def _items(selection: str) -> list[str]:
    return [item.strip() for item in re.split("[,，、]", selection) if item.strip()]


def _ends(item: str) -> list[str]:
    """The two ends of a range, one of which may be open; none if the item is no range."""
    ends = [end.strip() for end in _DASH.split(item)]
    return ends if len(ends) == 2 and any(ends) else []


def _bounds(item: str) -> tuple[int, float] | None:
    if not (ends := _ends(item)):
        return None
    low, high = _number(ends[0] or "0"), _number(ends[1]) if ends[1] else math.inf
    return None if low is None or high is None else (low, high)


def _number(text: str) -> int | None:
    match = _NUMBER.fullmatch(squeeze(text))
    return parse_numeral(match[1] or match[2]) if match else None


def _volume(section: Section) -> str:
    return section.label.rpartition(".")[0]


class _Finder:
    """Each way of naming sections gives their positions, or none if it does not apply."""

    def __init__(self, sections: Sequence[Section]) -> None:
        self.sections = sections
        self.by_label = {section.label: at for at, section in enumerate(sections)}
        self.counted = [at for at, section in enumerate(sections) if section.counted]

    def find(self, item: str) -> list[int]:
        if item in self.by_label:
            return [self.by_label[item]]
        if item.lower() == "all":
            return self.counted
        if (number := _number(item)) is not None:
            return self.numbered(item, number, number) or self.missing(item, number)
        return self.range(item) or self.by_stem(item) or self.by_title(item) or self.missing(item)

    def numbered(self, item: str, low: int, high: float) -> list[int]:
        found = [
            at for number, ats in self.by_number.items() if low <= number <= high for at in ats
        ]
        if len({_volume(self.sections[at]) for at in found}) > 1:
            labels = self.labels(sorted(found, key=lambda at: self.sections[at].number or 0))
            raise TfidfError(f"Numbers restart in this book, so {item} is ambiguous: {labels}.")
        return found

    def range(self, item: str) -> list[int]:
        """59-61, 81- and -10 go by number; v1.5-v2.3 goes by position."""
        if bounds := _bounds(item):
            low, high = bounds
            if low > high:
                raise TfidfError(f"The range {item} runs backwards. Try {high}-{low}.")
            return self.numbered(item, low, high) or self.missing(item, low)
        if not (ends := _ends(item)):
            return []
        first, last = (self.by_stem(end) if end else self.counted for end in ends)
        span = range(first[0], last[-1] + 1) if first and last else []
        named = [*first[:1] * bool(ends[0]), *last[-1:] * bool(ends[1])]
        return [at for at in span if self.sections[at].kind == "chapter" or at in named]

    def by_stem(self, item: str) -> list[int]:
        """A label in the other script or case, v2 for a whole volume, v2.5 for v2.5a and v2.5b."""
        wanted = fold(item).removesuffix(".txt")
        labels = [fold(section.label) for section in self.sections]
        if wanted in labels:
            return [labels.index(wanted)]
        pattern = re.compile(re.escape(wanted) + r"(?:(?<![a-z])[a-z]{1,3}|\.\d+[a-z]*)")
        return [at for at in self.counted if pattern.fullmatch(labels[at])]

    def by_title(self, item: str) -> list[int]:
        words = fold(item).split()
        titles = {
            at: fold(f"{self.sections[at].label} {self.sections[at].title}") for at in self.counted
        }
        found = [at for at, title in titles.items() if all(word in title for word in words)]
        exact = [at for at in found if titles[at].split()[1:] == words]
        if len(exact or found) > 1:
            labels = self.labels(exact or found, titled=True)
            raise TfidfError(f"{item} is in several titles: {labels}. Choose by label.")
        return exact or found

    def missing(self, item: str, number: int | None = None) -> list[int]:
        if number is not None and self.by_number:
            closest = sorted(self.by_number, key=lambda other: abs(other - number))[:3]
            near = sorted(at for other in closest for at in self.by_number[other])
        else:
            wanted = set(fold(item))
            shared = {
                at: len(wanted & set(fold(self.sections[at].label + self.sections[at].title)))
                for at in self.counted
            }
            near = sorted(filter(shared.get, shared), key=lambda at: -shared[at])[:3]
        nearest = f" Nearest: {self.labels(near, titled=number is None)}." if near else ""
        raise TfidfError(f"There is no chapter {item}.{nearest} {self.extent}")

    def labels(self, positions: list[int], *, titled: bool = False) -> str:
        shown = [self.sections[at] for at in positions[:SUGGESTIONS]]
        names = [
            f"{s.label} {s.title}" if titled and s.title != s.label else s.label for s in shown
        ]
        return ", ".join([*map(str.strip, names), *["…"] * (len(positions) > SUGGESTIONS)])

    @cached_property
    def by_number(self) -> dict[int, list[int]]:
        positions = defaultdict(list)
        for at, section in enumerate(self.sections):
            if section.number is not None:
                positions[section.number].append(at)
        return positions

    @property
    def extent(self) -> str:
        first, last = (self.sections[self.counted[end]].label for end in (0, -1))
        span = f"only {first}" if first == last else f"{first} to {last}"
        return f"This book has {span}; `tfidf chapters` lists them."
