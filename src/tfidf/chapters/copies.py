"""Find the text that a book has twice, in one file or across a folder, so that it is counted once.

The sections are read in order of preference, and each is compared with all those before it.

- A second printing of a chapter or an extra becomes matter. A revised chapter is no copy,
  and nor is a prologue that a later, longer chapter of its file tells again.
- A chapter that has another chapter's text keeps its heading, and its story begins after that text.
- In a *compilation*, which is a whole file such as a 全本.txt with no headings, each long copied
  span becomes matter.
- If a chapter is the same text twice, its second half becomes matter. One paragraph that is
  said twice is only a refrain.
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from itertools import groupby, islice, pairwise

from tfidf.chapters.section import (
    UNTITLED_LABEL,
    Section,
    median_length,
    run_numbers,
    unheaded_section,
)
from tfidf.lazy_regex import lazy_regex
from tfidf.text.noise import ADVERT_WORDS
from tfidf.text.paragraphs import Span
from tfidf.text.prose import has_story
from tfidf.text.script import fold_characters, remove_whitespace

# In characters. Two texts that are alike for this long are not alike by chance, and a shorter span
# is always taken for a quotation. With a greater length, a copy that was cut short would be missed.
MIN_COPY_LENGTH = 50
# Of a section's characters. With less in common, it only quotes another.
MIN_COPIED_SHARE = 0.5
# Characters at the start of a chapter that must occur just twice in it, if it is doubled.
DOUBLED_OPENING_LENGTH = 20
# In characters. An author may say one paragraph of this length twice on purpose.
MAX_REFRAIN_LENGTH = 100
# In times the usual size of a chapter. A longer file may hold several chapters without headings.
MAX_SINGLE_CHAPTER_RATIO = 2
# In characters. Less new text than this between two copied spans is a title or a misprint.
MIN_NEW_STORY_LENGTH = 100

_VISIBLE_CHARACTER = lazy_regex(r"\S")
# A line that is not blank, with its line feed.
_LINE_WITH_TEXT = lazy_regex(r".*\S.*\n?")


def without_copies(text: str, sections: list[Section], file_starts: Sequence[int]) -> list[Section]:
    """Return the sections, changed so that no copied text is counted.

    `file_starts` has the offset in the text at which each of the book's files begins.
    """
    finder = _CopyFinder(text, sections, file_starts)
    parts = {section: finder.read(section) for section in finder.preferred_first()}
    return [part for section in sections for part in parts.get(section, [section])]


class _CopyFinder:
    """Reads a book's counted sections one by one, and remembers their lines."""

    def __init__(self, text: str, sections: list[Section], file_starts: Sequence[int]) -> None:
        self._text = text
        self._documents = [section for section in sections if section.is_counted]
        self._file_of = {section: bisect_right(file_starts, section.start) for section in sections}
        self._sections_in_file = Counter(self._file_of.values())
        chapters = [section for section in sections if section.kind == "chapter"]
        self._chapter_size = median_length(chapters)
        self._run_of = dict(zip(chapters, run_numbers(chapters), strict=True))
        # The first section to have each line, without its white space. A section's opening is
        # here too, so that a copy is found even if its lines were wrapped differently.
        self._first_with_line: dict[str, Section] = {}

    def preferred_first(self) -> list[Section]:
        """Return the counted sections in such an order that of two copies the first is to be kept.

        A file of one chapter is preferred to a file of several, and a chapter to an extra. Among
        neighbours with one number, a whole chapter is preferred to a cut one. Compilations come
        last, from the shortest to the longest. Otherwise the order is the book's.
        """
        ordered: list[Section] = []
        for _number, neighbours in groupby(self._documents, key=lambda s: (s.number, s.label)):
            ordered += sorted(neighbours, key=lambda section: -section.characters)
        return sorted(
            ordered,
            key=lambda section: (
                section.characters if self._is_compilation(section) else 0,
                self._file_size(section),
                section.kind == "extra",
            ),
        )

    def read(self, section: Section) -> list[Section]:
        """Return what a section becomes, given those that were read before it."""
        story = self._text[section.story_start : section.end]
        lines = story.replace(" ", "").replace("\u3000", "").split()
        keys = dict.fromkeys([*lines, opening_text(story, 0, len(story))], section)
        parts = self._parts(section, lines, self._likeliest_original(section, keys))
        if any(part.is_counted and part.story_start < part.end for part in parts):
            for key in keys:
                self._first_with_line.setdefault(key, section)
        return parts

    def _parts(self, section: Section, lines: list[str], original: Section | None) -> list[Section]:
        """Return what a section with these lines becomes, by the rules at the top of this file."""
        text = self._text
        if self._first_with_line and self._is_compilation(section):
            spans = _find_copied_spans(text, section, self._first_with_line, self._chapter_size)
            if spans:
                return _divide_at_copies(text, section, spans)
        if original is None or self._is_flash_forward(section, original):
            return _without_second_half(text, section)

        if self._is_other_chapter(section, original):
            if repeat_end := _end_of_repeat(text, section, lines, original):
                return [section._replace(story_start=repeat_end, repeats=original.start)]
        elif self._is_copy(section, lines, original):
            return [section._replace(label="", kind="matter", number=None)]
        return _without_second_half(text, section)

    def _is_flash_forward(self, section: Section, original: Section) -> bool:
        """Return whether a section is an extra before a longer original in the same file."""
        return (
            (section.kind, original.kind) == ("extra", "chapter")
            and self._file_of[section] == self._file_of[original]
            and section.start < original.start
            and section.characters < original.characters
        )

    def _is_other_chapter(self, section: Section, original: Section) -> bool:
        """Return whether a section is a chapter with another number or volume than the original.

        This is true of v2.1 and v1.1. If no volume is printed, their titles must differ, since the
        numbers also restart where a whole book is printed twice.
        """
        if section.kind != "chapter":
            return False
        if section.number != original.number:
            return True
        volumes = {section.volume, original.volume}
        if self._file_of[section] != self._file_of[original]:
            return len(volumes - {None}) > 1
        if abs(self._documents.index(section) - self._documents.index(original)) == 1:
            return False  # a second printing, even if a volume line is between the two
        has_restarted = self._run_of[section] != self._run_of[original]
        return has_restarted and (len(volumes) > 1 or section.title != original.title)

    def _likeliest_original(self, section: Section, lines: Iterable[str]) -> Section | None:
        """Return the section that has most of this one's lines, or None if that may be chance.

        An equal number is evidence too, so a short chapter may be a copy of one with its number.
        """
        shared_length: Counter[Section] = Counter()
        for line in lines:
            if line and line in self._first_with_line:
                shared_length[self._first_with_line[line]] += len(line)
        for original, length in shared_length.most_common(1):
            has_same_number = section.number is not None and section.number == original.number
            is_long = min(length, section.characters) >= MIN_COPY_LENGTH
            if is_long or (has_same_number and self._file_of[section] == self._file_of[original]):
                return original
        return None

    def _is_copy(self, section: Section, lines: list[str], original: Section) -> bool:
        """Return whether most of a section is in the original, and the remainder is no story.

        A chapter of a file of several may differ in its story too, if another file has that
        chapter. The file is then another edition.
        """
        new_lines = _new_lines(self._text, lines, original)
        if sum(map(len, new_lines)) > (1 - MIN_COPIED_SHARE) * sum(map(len, lines)):
            return False
        is_other_edition = (
            self._file_size(section) > 1
            and self._file_of[section] != self._file_of[original]
            and section.number == original.number
        )
        return is_other_edition or not has_story("\n".join(new_lines))

    def _is_compilation(self, section: Section) -> bool:
        """Return whether a section is a whole file that may hold several chapters.

        It may if it is an extra, or if it has no heading and is too long for one chapter.
        """
        has_heading = section.body_start > section.start
        is_long = section.characters > MAX_SINGLE_CHAPTER_RATIO * self._chapter_size
        may_hold_several = section.kind == "extra" or (is_long and not has_heading)
        return self._file_size(section) == 1 and may_hold_several

    def _file_size(self, section: Section) -> int:
        """Return the number of sections in this section's file."""
        return self._sections_in_file[self._file_of[section]]


def opening_text(text: str, start: int, end: int) -> str:
    """Return the first `MIN_COPY_LENGTH` characters of text[start:end] that are not white space.

    Two stretches have the same opening, and so one may be a copy, if these strings are equal.
    """
    visible_characters = _VISIBLE_CHARACTER.finditer(text, start, end)
    return "".join(match[0] for match in islice(visible_characters, MIN_COPY_LENGTH))


def _new_lines(text: str, lines: list[str], original: Section) -> list[str]:
    """Return the lines that the original's story does not have."""
    known_text = remove_whitespace(text[original.story_start : original.end])
    return [line for line in lines if line not in known_text]


def _end_of_repeat(text: str, section: Section, lines: list[str], original: Section) -> int | None:
    """Return where a chapter's own text begins after another chapter's, or None to keep it all.

    Any new line is its own, even 【获得：宝剑】, unless it is an advert or has no letters.
    """
    new_lines = _new_lines(text, lines, original)
    worded_lines = [fold_characters(line) for line in new_lines if re.search(r"\w", line)]
    if not worded_lines:
        return section.end
    if repeat_end := _end_of_leading_repeat(text, section, original):
        return repeat_end
    are_adverts = all(ADVERT_WORDS.search(line) for line in worded_lines)
    return section.end if are_adverts else None


def _end_of_leading_repeat(text: str, section: Section, original: Section) -> int | None:
    """Return where a section's own story begins, if all of the original's comes before it."""
    repeated = remove_whitespace(text[original.story_start : original.end])
    if not remove_whitespace(text[section.story_start : section.end]).startswith(repeated):
        return None
    visible_characters = _VISIBLE_CHARACTER.finditer(text, section.story_start, section.end)
    return next(islice(visible_characters, len(repeated) - 1, None)).end()


def _without_second_half(text: str, section: Section) -> list[Section]:
    """Return the section alone, or its two halves if they are the same. The second is matter."""
    story = text[section.story_start : section.end]
    opening = story.lstrip()[:MIN_COPY_LENGTH]
    if len(opening) < MIN_COPY_LENGTH or story.count(opening[:DOUBLED_OPENING_LENGTH]) != 2:
        return [section]
    offset = story.rindex(opening)
    is_refrain = "\n" not in story[:offset].strip() and offset <= MAX_REFRAIN_LENGTH
    if is_refrain or remove_whitespace(story[:offset]) != remove_whitespace(story[offset:]):
        return [section]
    middle = section.story_start + offset
    copy = unheaded_section(middle, "matter")._replace(title=section.title, end=section.end)
    copy = _with_line_and_size(text, copy, section)
    return [section._replace(end=middle, characters=section.characters - copy.characters), copy]


def _find_copied_spans(
    text: str, section: Section, seen_lines: Container[str], chapter_size: int
) -> list[Span]:
    """Return the spans of a section whose lines of story have been seen before.

    A span continues across a little new text. It must be at least half as long as the section or as
    a usual chapter, whichever is shorter, since a shorter span is only a quotation. `chapter_size`
    is 0 if the folder has no chapters.
    """
    spans: list[Span] = []
    new_story_length = 0  # in characters, since the last copied line
    for line in _LINE_WITH_TEXT.finditer(text, section.story_start, section.end):
        if not has_story(line[0]):
            continue
        if remove_whitespace(line[0]) not in seen_lines:
            new_story_length += len(line[0])
            continue
        if spans and new_story_length < MIN_NEW_STORY_LENGTH:
            span_start, _old_end = spans[-1]
            spans[-1] = (span_start, line.end())
        else:
            spans.append(line.span())
        new_story_length = 0

    full_length = min(chapter_size, section.characters) if chapter_size else section.characters
    min_length = max(MIN_COPIED_SHARE * full_length, MIN_COPY_LENGTH)
    return [(start, end) for start, end in spans if end - start >= min_length]


def _divide_at_copies(text: str, section: Section, copied_spans: list[Span]) -> list[Section]:
    """Return the parts of a section: the copied spans as matter, and story around them as extras.

    Text around the spans that has no story is matter too, and neighbouring matter is one part.
    """
    span_edges = [offset for span in copied_spans for offset in span]
    parts: list[Section] = []
    for index, (start, end) in enumerate(pairwise([section.start, *span_edges, section.end])):
        is_copied = index % 2 == 1  # other text and copied spans take turns
        if not is_copied and has_story(text[start:end]):
            parts.append(
                unheaded_section(start, "extra", section.label or UNTITLED_LABEL)._replace(end=end)
            )
        elif parts and not parts[-1].is_counted:
            parts[-1] = parts[-1]._replace(end=end)
        elif start < end:
            parts.append(unheaded_section(start, "matter")._replace(title=section.title, end=end))
    return [_with_line_and_size(text, part, section) for part in parts]


def _with_line_and_size(text: str, part: Section, whole: Section) -> Section:
    """Return a part of the section `whole`, with its `line` and `characters` filled in."""
    # A section's `line` is that of its first visible character, which may come after its start.
    whole_start_line = whole.line - _count_leading_blank_lines(text, whole)
    part_start_line = whole_start_line + text.count("\n", whole.start, part.start)
    return part._replace(
        line=part_start_line + _count_leading_blank_lines(text, part),
        characters=len(remove_whitespace(text[part.start : part.end])),
    )


def _count_leading_blank_lines(text: str, section: Section) -> int:
    """Return the number of line feeds before a section's first visible character."""
    section_text = text[section.start : section.end]
    visible_start = len(section_text) - len(section_text.lstrip())
    return section_text.count("\n", 0, visible_start)
