"""Resolve what the user typed after --chapter into sections, and rows of the index."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from numbers import Integral

from tfidf.chapters.section import Section
from tfidf.messages import TfidfError, _
from tfidf.settings import check
from tfidf.text.numerals import CHAPTER_UNIT, NUMERAL, NUMERAL_CHARS, VOLUME_UNIT, parse_numeral
from tfidf.text.script import fold, remove_whitespace

SUGGESTIONS = 5

_NUMBER = rf"第?({NUMERAL}){CHAPTER_UNIT}?"
_VOLUME = rf"(?:v(\d{{1,6}})\.?|第({NUMERAL}){VOLUME_UNIT}|卷({NUMERAL}))(?:{_NUMBER})?"
_UP_TO = f"[至到](?=[第卷{NUMERAL_CHARS}])"
_DASH = (
    rf"\.\.|[-－–—~～]+|(?:(?<={CHAPTER_UNIT})|(?<={VOLUME_UNIT})|(?<=[{NUMERAL_CHARS}])){_UP_TO}"
)

Selection = str | int | Iterable[str | int] | None


class Selector:
    def __init__(self, sections: list[Section]) -> None:
        self._sections = sections
        self._documents = [section for section in sections if section.counted]
        self.labels = [section.label for section in self._documents]
        self._document_of = {label: document for document, label in enumerate(self.labels)}
        self._latest: dict[str, list[Section]] = {}  # one question asks for it many times

    def sections(self, chapter: Selection) -> list[Section]:
        """Those that are selected. Matter is among them only if it is named."""
        if (text := as_text(chapter)) in self._document_of:
            return [self._documents[self._document_of[text]]]
        if text not in self._latest:
            self._latest = {text: select(self._sections, text)}
        return self._latest[text]

    def counted(self, chapter: Selection) -> list[Section]:
        """The selected chapters and extras. Matter is refused."""
        sections = self._documents if chapter is None else self.sections(chapter)
        if matter := next((section for section in sections if not section.counted), None):
            raise TfidfError(
                _(
                    "{label} is not part of the story, so it is not counted."
                    " To read it: tfidf chapters BOOK --chapter {label} --text",
                    label=matter.label,
                )
            )
        return sections

    def documents(self, chapter: Selection) -> list[int]:
        """The selection as rows of the index."""
        return [self._document_of[section.label] for section in self.counted(chapter)]

    def gaps(self, documents: list[int]) -> Iterator[int]:
        """The positions in these rows that come after a chapter which they leave out."""
        for at, (before, after) in enumerate(pairwise(documents), 1):
            if any(section.kind == "chapter" for section in self._documents[before + 1 : after]):
                yield at


def as_text(chapter: Selection) -> str:
    """The selection as it would be typed."""
    if chapter is None:
        return "all"
    if isinstance(chapter, str):
        return chapter
    if isinstance(chapter, Iterable):
        return ",".join(map(as_text, chapter))
    check("chapter", chapter, Integral)
    if chapter < 0:  # as text, -3 is the range up to 3
        raise TfidfError(_("There is no chapter {item}.", item=chapter))
    return str(chapter)


def select(sections: Sequence[Section], selection: str) -> list[Section]:
    """The sections that a selection names, each once and in the order of the book."""
    by_label = {section.label: section for section in sections}
    counted = [section for section in sections if section.counted]
    items = _items(selection)
    if not items:
        raise TfidfError(_("The selection is empty.") + _extent(counted))
    if selection in by_label:
        return [by_label[selection]]
    labels = {item for item in items if item in by_label}
    for item in [item for item in items if item not in labels]:
        found = next(filter(None, (way(counted, item) for way in _WAYS)), None)
        if not found:
            missing = _("There is no chapter {item}.", item=item)
            raise TfidfError(missing + _nearest(counted, item) + _extent(counted))
        labels.update(section.label for section in found)
    return [section for section in sections if section.label in labels]


def number_ranges(selection: str) -> list[tuple[int, float]]:
    """The lowest and highest number of each range that the selection asks for."""
    return [bounds for item in _items(selection) if _ends(item) and (bounds := _bounds(item))]


def is_numeric(selection: str) -> bool:
    """Return whether a selection has only numbers and ranges of them, as 3,5-7 has."""
    return all(map(_bounds, _items(selection)))


def _everything(sections: list[Section], item: str) -> list[Section]:
    return sections if item.lower() == "all" else []


def _between_labels(sections: list[Section], item: str) -> list[Section]:
    """Two exact labels in the book's order that no range of numbers fits: 33-4 after a misprint."""
    position = {section.label: at for at, section in enumerate(sections)}
    bounds = _bounds(item)
    for dash in re.finditer("-", item if not bounds or bounds[0] > bounds[1] else ""):
        first, last = position.get(item[: dash.start()]), position.get(item[dash.end() :])
        if first is not None and last is not None and first <= last:
            span = sections[first : last + 1]
            return [s for s in span if s.kind == "chapter" or s in (span[0], span[-1])]
    return []


def _by_number(sections: list[Section], item: str) -> list[Section]:
    """72, 第七十二回, 59-61, 81- or -10."""
    if not (bounds := _bounds(item)):
        return []
    low, high = bounds
    if low > high:
        raise TfidfError(
            _("The range {item} runs backwards. Try {high}-{low}.", item=item, high=high, low=low)
        )
    found = [s for s in sections if s.number is not None and low <= s.number <= high]
    if len({section.series for section in found}) > 1:
        labels = _list(sorted(found, key=lambda section: section.number or 0))
        raise TfidfError(
            _(
                "Numbers restart in this book, so {item} is ambiguous: {labels}.",
                item=item,
                labels=labels,
            )
        )
    return found


def _by_volume(sections: list[Section], item: str) -> list[Section]:
    """v2 or 第二卷, and v2.5 or 第二卷第五章."""
    if not (match := re.fullmatch(_VOLUME, remove_whitespace(item).lower())):
        return []
    volume, number = parse_numeral(match[1] or match[2] or match[3]), match[4]
    found = [s for s in sections if s.volume is not None and s.volume == volume]
    return [s for s in found if s.number == parse_numeral(number)] if number else found


def _by_name(sections: list[Section], item: str) -> list[Section]:
    """A label in the other script or case, or 番外 for both 番外a and 番外b."""
    wanted = fold(item).removesuffix(".txt")
    labels = {section: fold(section.label) for section in sections}
    lettered = re.compile(re.escape(wanted) + "(?<![a-z])[a-z]{1,3}").fullmatch
    exact = [section for section, label in labels.items() if label == wanted]
    return exact or [section for section, label in labels.items() if lettered(label)]


def _by_position(sections: list[Section], item: str) -> list[Section]:
    """v1.8-v2.3 or 楔子-3: the ends that are named, and the chapters between them."""
    if not (ends := _ends(item)) or _bounds(item):
        return []
    first, last = (
        (_by_volume(sections, e) or _by_name(sections, e)) if e else sections for e in ends
    )
    if not (first and last):
        return []
    named = [*(first if ends[0] else []), *(last if ends[1] else [])]
    span = sections[sections.index(first[0]) : sections.index(last[-1]) + 1]
    return [section for section in span if section.kind == "chapter" or section in named]


def _by_title(sections: list[Section], item: str) -> list[Section]:
    """A whole title, or words from just one. What reads as a number must be the whole of it."""
    words = fold(item).split()
    titles = {section: fold(section.title) for section in sections}
    found = [section for section, title in titles.items() if title.split() == words]
    if not found and not _bounds(item):
        found = [section for section, title in titles.items() if all(w in title for w in words)]
    if len(found) > 1:
        raise TfidfError(
            _(
                "{item} is in several titles: {titles}. Choose by label.",
                item=item,
                titles=_list(found, titled=True),
            )
        )
    return found


# Each gives nothing if it does not apply. Those that need OpenCC come last.
_WAYS = [_everything, _between_labels, _by_number, _by_volume, _by_name, _by_position, _by_title]


def _items(selection: str) -> list[str]:
    return [item.strip() for item in re.split("[,，、]", selection) if item.strip()]


def _ends(item: str) -> list[str]:
    """The two ends of a range, one of which may be open; none if the item is no range."""
    ends = [end.strip() for end in re.split(_DASH, item)] if not item.isdecimal() else []
    return ends if len(ends) == 2 and any(ends) else []


def _bounds(item: str) -> tuple[int, float] | None:
    """The lowest and highest number that a number, or a range of them, stands for."""
    first, last = _ends(item) or (item, item)
    low, high = _number(first or "0"), _number(last) if last else math.inf
    return None if low is None or high is None else (low, high)


def _number(text: str) -> int | None:
    match = re.fullmatch(_NUMBER, remove_whitespace(text))
    return parse_numeral(match[1]) if match else None


def _nearest(sections: list[Section], item: str) -> str:
    """The closest numbers to a number, and the titles that have most of anything else."""
    if bounds := _bounds(item):
        distance = {s: abs(s.number - bounds[0]) for s in sections if s.number is not None}
    else:
        shared = {s: len(set(fold(item)) & set(fold(s.label + s.title))) for s in sections}
        distance = {section: -n for section, n in shared.items() if n}
    near = sorted(distance, key=distance.__getitem__)[:3]
    return _(" Nearest: {labels}.", labels=_list(near, titled=not bounds)) if near else ""


def _list(sections: list[Section], *, titled: bool = False) -> str:
    names = [
        f"{s.label} {s.title}" if titled and s.title not in ("", s.label) else s.label
        for s in sections[:SUGGESTIONS]
    ]
    return ", ".join([*names, "…"] if len(sections) > SUGGESTIONS else names)


def _extent(sections: list[Section]) -> str:
    first, last = sections[0].label, sections[-1].label
    if first == last:
        return _(" This book has only {first}.", first=first)
    return _(
        " This book has {first} to {last}; `tfidf chapters` lists them.", first=first, last=last
    )
