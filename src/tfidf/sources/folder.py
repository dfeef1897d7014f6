"""Read a book from a folder, in which each file is one chapter or holds several.

A folder often has some text twice, as in 003 (1).txt or 全本.txt. The second copy becomes matter,
which is the kind of section that is not counted.
"""

import re
from itertools import pairwise
from pathlib import Path

from tfidf.chapters.heading_lines import MAX_HEADING_LINE_LENGTH, Form, parse_heading_line
from tfidf.chapters.matter import OPENING_LENGTH, has_no_new_story, opening_text
from tfidf.chapters.patterns import Role, parse_volume_number
from tfidf.chapters.section import (
    MATTER_NAME,
    OPENING_LABEL,
    UNTITLED_LABEL,
    WHOLE_TEXT_LABEL,
    Section,
    label_from_title,
    median_length,
    unheaded_section,
)
from tfidf.chapters.split import cut_sections, heading_finder_for, label_book
from tfidf.chapters.warnings import reading_warnings
from tfidf.messages import TfidfError, _
from tfidf.settings import Settings
from tfidf.sources import Source, Split
from tfidf.sources.encoding import decode_and_normalise, decode_book
from tfidf.sources.files import File
from tfidf.sources.listing import FileName, parse_file_name
from tfidf.text.numerals import CHAPTER_UNIT, ORDINAL
from tfidf.text.paragraphs import Span
from tfidf.text.prose import has_story
from tfidf.text.script import remove_whitespace

# In times the usual size of a chapter. A longer file may hold several chapters without headings.
MAX_SINGLE_CHAPTER_RATIO = 2
# In characters. Less new text than this between two copied spans is a title or a misprint.
MIN_NEW_STORY_LENGTH = 100
# In characters. A shorter copied span is always taken for a quotation.
MIN_COPIED_SPAN_LENGTH = 50

# 第, a number and a chapter's unit, near the start of a line. The group is the number.
_PRINTED_CHAPTER_NUMBER = re.compile(rf"^.{{0,30}}?{ORDINAL}{CHAPTER_UNIT}", re.M)
# A line that is not blank, with its line feed.
_LINE_WITH_TEXT = re.compile(r".*\S.*\n?")


class Folder(Source):
    """A book in a folder. Its text is that of all its files, joined in reading order."""

    _decoded_text = ""  # kept by `split`, since the text is counted next

    def __init__(self, path: Path, files: list[File]) -> None:
        super().__init__(files)
        self._path = path

    def split(self, settings: Settings) -> Split:
        """Return the sections of all the files.

        1. Decode each file in its own encoding.
        2. Make each file one section, or divide it at its headings if it holds several chapters.
        3. Turn text that the folder has twice into matter: first the copied spans in files without
           headings, and then whole copied chapters.
        4. Label the sections.
        """
        decoded_files = [decode_book(file, settings.encoding) for file in self.files]
        sections_by_file = []
        offset = 0
        for file, decoded in zip(self.files, decoded_files, strict=True):
            relative_path = Path(file.name).relative_to(self._path)
            file_sections = _file_sections(relative_path, decoded.text, settings.heading)
            sections_by_file.append([section.shifted(offset) for section in file_sections])
            offset += len(decoded.text)
        text = "".join(decoded.text for decoded in decoded_files)
        self._decoded_text = text

        sections_by_file = _mark_copied_spans(text, sections_by_file)
        sections = _mark_copied_chapters(text, sections_by_file)
        if not any(section.is_counted for section in sections):
            raise TfidfError(
                _("{name} is empty. Give a file that has text in it.", name=self._path)
            )
        sections = label_book(text, sections, settings.heading)
        encodings = [decoded.encoding for decoded in decoded_files]
        return Split(sections, encodings, reading_warnings(text, sections))

    def text(self, split: Split) -> str:
        """Return the files' joined text. If it is not decoded yet, use the split's encodings."""
        return self._decoded_text or "".join(
            decode_and_normalise(file.read(), encoding)
            for file, encoding in zip(self.files, split.encodings, strict=False)
        )


def _file_sections(path: Path, text: str, heading: str | None) -> list[Section]:
    """Return the sections of one file, with offsets into its own text.

    The path is relative to the book's folder. A volume that it names overrules a printed one.
    """
    name = parse_file_name(path)
    sections = _split_at_headings(path, name, text, heading) or [whole_file_section(name, text)]
    volume = parse_volume_number(str(path))
    return [section._replace(volume=volume or section.volume) for section in sections]


def _split_at_headings(path: Path, name: FileName, text: str, heading: str | None) -> list[Section]:
    """Return a file's sections as its headings divide it, or an empty list if it stays whole.

    One chapter is enough if the user's pattern found it, or if the file is named as a volume or a
    range. Otherwise two are needed. Story with no heading is labelled with the file's name.
    """
    if not _should_look_for_headings(name, text, heading):
        return []
    sections = cut_sections(text, heading_finder_for(heading), find_copies=heading is None)
    chapter_count = sum(1 for section in sections if section.kind == "chapter")
    min_chapters = 1 if heading or name.holds == "several" else 2
    if chapter_count < min_chapters:
        return []
    file_label = label_from_title(path.stem)
    return [
        section._replace(label=file_label)
        if section.label in (OPENING_LABEL, WHOLE_TEXT_LABEL)
        else section
        for section in sections
    ]


def _should_look_for_headings(name: FileName, text: str, heading: str | None) -> bool:
    """Return whether a file may hold several chapters.

    This is never true of a file named as matter, such as 目录. It is true of every other file if
    the user gave a pattern. Without a pattern it is true of 第2卷 and false of 第2章. For a name
    such as 002 or 全本, it is true if the text prints two or more different chapter numbers.
    """
    if re.fullmatch(MATTER_NAME, name.title):
        return False
    if heading or name.holds == "several":
        return True
    if name.holds == "one":
        return False
    printed_numbers = set(_PRINTED_CHAPTER_NUMBER.findall(text))
    return len(printed_numbers) > 1


def whole_file_section(name: FileName, text: str) -> Section:
    """Return one section that covers all of a file's text.

    The file's name gives the kind, the number and the title. If the first line is a heading, the
    body begins after it, and any title in it overrules that of the name.
    """
    section = _section_from_name(name)
    visible_start = len(text) - len(text.lstrip())
    if section.is_counted:
        first_line = text[visible_start : visible_start + MAX_HEADING_LINE_LENGTH].partition("\n")[
            0
        ]
        for heading in parse_heading_line(first_line, visible_start):
            fits_file = heading.role in (Role.CHAPTER, Role.EXTRA) or heading.number == name.number
            if heading.form > Form.PROSE and fits_file:
                section = section._replace(
                    title=heading.title or section.title,
                    title_start=heading.title_start,
                    body_start=heading.end,
                    story_start=heading.end,
                )
                break
    return section._replace(
        end=len(text),
        line=1 + text.count("\n", 0, visible_start),
        characters=len(remove_whitespace(text[section.body_start :])),
    )


def _section_from_name(name: FileName) -> Section:
    """Return an empty section at offset 0, of the kind that a file's name shows.

    072 is a chapter, and 目录 is matter. 番外1, and any other name with no number, is an extra.
    """
    if name.extra_label:
        return unheaded_section(0, "extra", name.extra_label)._replace(title=name.title)
    if name.number is not None:
        return unheaded_section(0, "chapter")._replace(number=name.number, title=name.title)
    if re.fullmatch(MATTER_NAME, name.title):
        return unheaded_section(0, "matter")._replace(title=name.title)
    return unheaded_section(0, "extra", name.title)


def _mark_copied_spans(text: str, sections_by_file: list[list[Section]]) -> list[list[Section]]:
    """Return each file's sections, with the spans that repeat other files made into matter.

    Only a file that is a single section is searched, and only if that is an extra or is too long
    for one chapter: a 全本.txt with no headings, say. These files are taken after all the others,
    from the shortest to the longest, and each is compared with everything taken before it.
    """
    all_sections = [section for sections in sections_by_file for section in sections]
    chapter_size = median_length(section for section in all_sections if section.kind == "chapter")
    whole_files = [sections[0] for sections in sections_by_file if len(sections) == 1]
    to_search = {
        section
        for section in whole_files
        if section.kind == "extra" or section.characters > MAX_SINGLE_CHAPTER_RATIO * chapter_size
    }
    if not to_search:
        return sections_by_file

    seen_lines: set[str] = set()  # without their white space
    replacements: dict[Section, list[Section]] = {}
    all_sections.sort(key=lambda section: (section in to_search, section.characters))
    for section in all_sections:
        if not section.is_counted:
            continue
        if section in to_search:
            spans = _find_copied_spans(text, section, seen_lines, chapter_size)
            if spans:
                replacements[section] = _divide_at_copies(text, section, spans)
        seen_lines.update(map(remove_whitespace, _story_text(text, section).split("\n")))
    return [replacements.get(sections[0], sections) for sections in sections_by_file]


def _find_copied_spans(
    text: str, section: Section, seen_lines: set[str], chapter_size: int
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
    min_length = max(full_length / 2, MIN_COPIED_SPAN_LENGTH)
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


def _mark_copied_chapters(text: str, sections_by_file: list[list[Section]]) -> list[Section]:
    """Return the sections of all the files in one list, with each second copy made into matter.

    A copy has the number and the opening of a section in another file. The one that is kept is in
    the file with fewer sections, or else in the file whose first section is longer. So a file of
    one chapter is preferred to a file of several, and a whole chapter to a cut one. But a file of
    one section with story that the other lacks is a revision, and stays too.
    """
    originals: dict[tuple[int | None, str], Section] = {}  # by number and opening
    copies = set()
    preferred_first = sorted(
        sections_by_file, key=lambda sections: (len(sections), -sections[0].characters)
    )
    for sections in preferred_first:
        keys = {
            section: (section.number, opening_text(text, section.story_start, section.end))
            for section in sections
        }
        for section, (number, opening) in keys.items():
            original = originals.get((number, opening))
            if original is None or len(opening) < OPENING_LENGTH:
                continue
            is_revision = len(sections) == 1 and not has_no_new_story(
                _story_text(text, section), _story_text(text, original)
            )
            if not is_revision:
                copies.add(section)
        # These are added only now, so that a section is never a copy of one in its own file.
        for section, key in keys.items():
            if section.is_counted:
                originals.setdefault(key, section)
    return [
        section._replace(label="", kind="matter", number=None) if section in copies else section
        for sections in sections_by_file
        for section in sections
    ]


def _story_text(text: str, section: Section) -> str:
    """Return a section's text without its heading."""
    return text[section.story_start : section.end]
