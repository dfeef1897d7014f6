"""Find the sections, and the rows of the index, that the user names after --chapter.

A selection is a list of items between commas, such as "楔子,3,5-7". An item is a label, or has one
of the forms in `_MATCHERS`. A "document" is a counted section, which has a row in the index.
"""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from numbers import Integral

from tfidf.chapters.section import Section
from tfidf.messages import TfidfError, _
from tfidf.settings import check_type
from tfidf.text.numerals import CHAPTER_UNIT, NUMERAL, NUMERAL_CHARS, VOLUME_UNIT, parse_numeral
from tfidf.text.script import fold, remove_whitespace

MAX_LABELS_IN_ERROR = 5  # sections that are named when an item is ambiguous
MAX_NEAREST_LABELS = 3  # sections that are suggested when an item matches none

# 72 or 第七十二回.
_CHAPTER_NUMBER = rf"第?(?P<chapter>{NUMERAL}){CHAPTER_UNIT}?"
# v2, 第二卷 or 卷二, perhaps with a chapter's number after it.
_VOLUME_AND_CHAPTER = (
    rf"(?:v(?P<after_v>\d{{1,6}})\.?|第(?P<before_unit>{NUMERAL}){VOLUME_UNIT}"
    rf"|卷(?P<after_unit>{NUMERAL}))(?:{_CHAPTER_NUMBER})?"
)
# What stands between the ends of a range: "..", dashes, or 至 or 到 between two numbers.
_RANGE_SEPARATOR = (
    r"\.\.|[-－–—~～]+"
    rf"|(?:(?<={CHAPTER_UNIT})|(?<={VOLUME_UNIT})|(?<=[{NUMERAL_CHARS}]))"
    rf"[至到](?=[第卷{NUMERAL_CHARS}])"
)

# A selection as a Python caller may give it. None means all chapters and extras.
Selection = str | int | Iterable[str | int] | None


class Selector:
    """Resolves selections in one book. `labels` has the label of each row of the index."""

    def __init__(self, sections: list[Section]) -> None:
        self._sections = sections
        self._documents = [section for section in sections if section.is_counted]
        self.labels = [section.label for section in self._documents]
        self._row_by_label = {label: row for row, label in enumerate(self.labels)}
        # Only the latest selection is kept, since one command resolves the same one many times.
        self._cache: dict[str, list[Section]] = {}

    def sections(self, chapter: Selection) -> list[Section]:
        """Return the selected sections. Matter is among them only if its label is given."""
        selection = selection_text(chapter)
        if selection in self._row_by_label:
            return [self._documents[self._row_by_label[selection]]]
        if selection not in self._cache:
            self._cache = {selection: select(self._sections, selection)}
        return self._cache[selection]

    def counted_sections(self, chapter: Selection) -> list[Section]:
        """Return the selected chapters and extras. Raise TfidfError if matter is selected."""
        sections = self._documents if chapter is None else self.sections(chapter)
        for section in sections:
            if not section.is_counted:
                raise TfidfError(
                    _(
                        "{label} is not part of the story, so it is not counted."
                        " To read it: tfidf chapters BOOK --chapter {label} --text",
                        label=section.label,
                    )
                )
        return sections

    def documents(self, chapter: Selection) -> list[int]:
        """Return the rows of the index for the selected chapters and extras."""
        return [self._row_by_label[section.label] for section in self.counted_sections(chapter)]

    def gap_positions(self, documents: list[int]) -> Iterator[int]:
        """Yield each position in a list of rows before which the list skips a chapter.

        For the rows of chapters 1, 2 and 5, this yields 2. A skipped extra makes no gap.
        """
        for position, (previous_row, row) in enumerate(pairwise(documents), 1):
            skipped = self._documents[previous_row + 1 : row]
            if any(section.kind == "chapter" for section in skipped):
                yield position


def selection_text(chapter: Selection) -> str:
    """Return a selection as it would be typed: "3,楔子" for [3, "楔子"], and "all" for None."""
    if chapter is None:
        return "all"
    if isinstance(chapter, str):
        return chapter
    if isinstance(chapter, Iterable):
        return ",".join(map(selection_text, chapter))
    check_type("chapter", chapter, Integral)
    if chapter < 0:  # as text, -3 is the range up to 3
        raise TfidfError(_("There is no chapter {item}.", item=chapter))
    return str(chapter)


def select(sections: Sequence[Section], selection: str) -> list[Section]:
    """Return the sections that a selection names, each once and in the order of the book.

    Matter is selected only by its exact label. Raise TfidfError if the selection is empty, or if
    an item is ambiguous or matches nothing.
    """
    section_by_label = {section.label: section for section in sections}
    documents = [section for section in sections if section.is_counted]
    items = _split_items(selection)
    if not items:
        raise TfidfError(_("The selection is empty.") + _book_extent_hint(documents))
    if selection in section_by_label:  # in a library, a label may have a comma in it
        return [section_by_label[selection]]
    selected_labels = set()
    for item in items:
        if item in section_by_label:
            selected_labels.add(item)
        else:
            selected_labels.update(section.label for section in _match_item(documents, item))
    return [section for section in sections if section.label in selected_labels]


def number_ranges(selection: str) -> list[tuple[int, float]]:
    """Return the lowest and highest number of each range of numbers in a selection.

    For "3,5-7,81-" these are (5, 7) and (81, infinity).
    """
    range_items = filter(_range_ends, _split_items(selection))
    return [bounds for bounds in map(_number_bounds, range_items) if bounds is not None]


def is_numeric(selection: str) -> bool:
    """Return whether a selection has only numbers and ranges of them, as 3,5-7 has."""
    return all(_number_bounds(item) is not None for item in _split_items(selection))


def _split_items(selection: str) -> list[str]:
    """Return the stripped items between a selection's commas, without any that are blank."""
    return [item.strip() for item in re.split("[,，、]", selection) if item.strip()]


def _match_item(documents: list[Section], item: str) -> list[Section]:
    """Return what the first matcher that applies finds for an item, or raise TfidfError."""
    for matcher in _MATCHERS:
        if matches := matcher(documents, item):
            return matches
    message = _("There is no chapter {item}.", item=item)
    raise TfidfError(message + _nearest_hint(documents, item) + _book_extent_hint(documents))


def _match_all(documents: list[Section], item: str) -> list[Section]:
    """Return every document if the item is "all", in any letter case."""
    return documents if item.lower() == "all" else []


def _match_exact_label_range(documents: list[Section], item: str) -> list[Section]:
    """Return the two exact labels on either side of a "-", and the chapters between them.

    The labels must be in the book's order. This is for 5b-7, and for 33-4 where a misprinted 33
    comes before 4. A rising range of numbers, such as 3-7, is left to `_match_numbers`.
    """
    if bounds := _number_bounds(item):
        low, high = bounds
        if low <= high:
            return []
    row_by_label = {section.label: row for row, section in enumerate(documents)}
    for dash in re.finditer("-", item):  # a label may have a dash of its own
        first_row = row_by_label.get(item[: dash.start()])
        last_row = row_by_label.get(item[dash.end() :])
        if first_row is not None and last_row is not None and first_row <= last_row:
            span = documents[first_row : last_row + 1]
            ends = (span[0], span[-1])
            return [section for section in span if section.kind == "chapter" or section in ends]
    return []


def _match_numbers(documents: list[Section], item: str) -> list[Section]:
    """Return the chapters with a number or in a range of numbers: 72, 第七十二回, 59-61, 81-, -10.

    Raise TfidfError if the range runs backwards, or if it fits chapters in several volumes of a
    book whose numbers restart.
    """
    bounds = _number_bounds(item)
    if bounds is None:
        return []
    low, high = bounds
    if low > high:
        raise TfidfError(
            _("The range {item} runs backwards. Try {high}-{low}.", item=item, high=high, low=low)
        )
    matches = [s for s in documents if s.number is not None and low <= s.number <= high]
    if len({section.volume_prefix for section in matches}) > 1:
        labels = _format_labels(sorted(matches, key=lambda section: section.number or 0))
        raise TfidfError(
            _(
                "Numbers restart in this book, so {item} is ambiguous: {labels}.",
                item=item,
                labels=labels,
            )
        )
    return matches


def _match_volume(documents: list[Section], item: str) -> list[Section]:
    """Return a volume's chapters for v2 or 第二卷, or just one of them for v2.5 or 第二卷第五章."""
    match = re.fullmatch(_VOLUME_AND_CHAPTER, remove_whitespace(item).lower())
    if not match:
        return []
    volume = parse_numeral(match["after_v"] or match["before_unit"] or match["after_unit"])
    chapters = [s for s in documents if s.volume is not None and s.volume == volume]
    if not match["chapter"]:
        return chapters
    number = parse_numeral(match["chapter"])
    return [chapter for chapter in chapters if chapter.number == number]


def _match_folded_label(documents: list[Section], item: str) -> list[Section]:
    """Return the documents whose label is the item in either script and any letter case.

    Failing that, return those whose label is the item and a letter suffix: 番外 gives both 番外a
    and 番外b. A final .txt is ignored, so that a book in a library can be named by its file.
    """
    wanted = fold(item).removesuffix(".txt")
    folded_labels = {section: fold(section.label) for section in documents}
    if exact := [section for section, label in folded_labels.items() if label == wanted]:
        return exact
    with_suffix = re.compile(re.escape(wanted) + "(?<![a-z])[a-z]{1,3}")
    return [section for section, label in folded_labels.items() if with_suffix.fullmatch(label)]


def _match_named_range(documents: list[Section], item: str) -> list[Section]:
    """Return the ends of a range of volumes or folded labels, and the chapters between them.

    This is for v1-v3, 楔子~3 and 5b-. An open end reaches to the book's first or last chapter.
    """
    ends = _range_ends(item)
    if ends is None or _number_bounds(item) is not None:
        return []
    named: list[Section] = []
    matches_by_end = []
    for end in ends:
        if end:
            matches = _match_volume(documents, end) or _match_folded_label(documents, end)
            named += matches
        else:
            matches = documents
        matches_by_end.append(matches)
    first_matches, last_matches = matches_by_end
    if not first_matches or not last_matches:
        return []
    span = documents[documents.index(first_matches[0]) : documents.index(last_matches[-1]) + 1]
    return [section for section in span if section.kind == "chapter" or section in named]


def _match_title(documents: list[Section], item: str) -> list[Section]:
    """Return the document whose title is the item, or else has all the item's words in it.

    An item that reads as a number, such as 七七, must be the whole title. Raise TfidfError if
    several titles fit.
    """
    words = fold(item).split()
    titles = {section: fold(section.title) for section in documents}
    matches = [section for section, title in titles.items() if title.split() == words]
    if not matches and _number_bounds(item) is None:
        matches = [s for s, title in titles.items() if all(word in title for word in words)]
    if len(matches) > 1:
        raise TfidfError(
            _(
                "{item} is in several titles: {titles}. Choose by label.",
                item=item,
                titles=_format_labels(matches, with_titles=True),
            )
        )
    return matches


# The forms of an item, in the order in which they are tried. Add a new form here. Each matcher
# returns an empty list if it does not apply. Those that call `fold` come last, since it needs
# OpenCC.
_MATCHERS = [
    _match_all,
    _match_exact_label_range,
    _match_numbers,
    _match_volume,
    _match_folded_label,
    _match_named_range,
    _match_title,
]


def _number_bounds(item: str) -> tuple[int, float] | None:
    """Return the lowest and highest number that an item stands for, or None if it is not numeric.

    These are (72, 72) for 72, (0, 10) for -10, and (81, infinity) for 81-. The ends of 7-4 are
    returned as they were typed.
    """
    first, last = _range_ends(item) or (item, item)
    low = _parse_chapter_number(first) if first else 0
    high = _parse_chapter_number(last) if last else math.inf
    if low is None or high is None:
        return None
    return low, high


def _range_ends(item: str) -> tuple[str, str] | None:
    """Return the two ends of a range, with "" for an open end, or None if the item is no range."""
    if item.isdecimal():
        return None
    ends = [end.strip() for end in re.split(_RANGE_SEPARATOR, item)]
    if len(ends) != 2 or not any(ends):
        return None
    return ends[0], ends[1]


def _parse_chapter_number(text: str) -> int | None:
    """Return the number in 72 or 第七十二回, or None if the text has any other form."""
    match = re.fullmatch(_CHAPTER_NUMBER, remove_whitespace(text))
    return parse_numeral(match["chapter"]) if match else None


def _nearest_hint(documents: list[Section], item: str) -> str:
    """Return a sentence that suggests documents for an item that matched none, or else "".

    For a number, they are the chapters with the closest numbers. For anything else, they are the
    documents whose label and title share the most characters with it.
    """
    if bounds := _number_bounds(item):
        wanted_number = bounds[0]
        chapters = [section for section in documents if section.number is not None]
        nearest = sorted(chapters, key=lambda chapter: abs((chapter.number or 0) - wanted_number))
    else:
        characters = set(fold(item))
        shared_count = {s: len(characters & set(fold(s.label + s.title))) for s in documents}
        similar = [section for section in documents if shared_count[section] > 0]
        nearest = sorted(similar, key=lambda section: shared_count[section], reverse=True)
    if not nearest:
        return ""
    labels = _format_labels(nearest[:MAX_NEAREST_LABELS], with_titles=bounds is None)
    return _(" Nearest: {labels}.", labels=labels)


def _book_extent_hint(documents: list[Section]) -> str:
    """Return a sentence that names the book's first and last label, to end an error message."""
    first = documents[0].label
    last = documents[-1].label
    if first == last:
        return _(" This book has only {first}.", first=first)
    return _(
        " This book has {first} to {last}; `tfidf chapters` lists them.", first=first, last=last
    )


def _format_labels(sections: list[Section], *, with_titles: bool = False) -> str:
    """Return the first few labels between commas, and "…" if there are more."""
    names = []
    for section in sections[:MAX_LABELS_IN_ERROR]:
        if with_titles and section.title not in ("", section.label):
            names.append(f"{section.label} {section.title}")
        else:
            names.append(section.label)
    if len(sections) > MAX_LABELS_IN_ERROR:
        names.append("…")
    return ", ".join(names)
