"""Read a book from a folder, in which each file is one chapter or holds several.

A folder often has some text twice, as in 003 (1).txt or 全本.txt. `chapters.copies` finds it.
"""

import re
from pathlib import Path

from tfidf.chapters.heading_lines import MAX_HEADING_LINE_LENGTH, Form, parse_heading_line
from tfidf.chapters.patterns import Role, parse_volume_number
from tfidf.chapters.section import (
    MATTER_NAME,
    OPENING_LABEL,
    WHOLE_TEXT_LABEL,
    Section,
    label_from_title,
    unheaded_section,
)
from tfidf.chapters.split import cut_sections, heading_finder_for, label_book
from tfidf.chapters.warnings import reading_warnings
from tfidf.lazy_regex import lazy_regex
from tfidf.messages import TfidfError, _
from tfidf.settings import Settings
from tfidf.sources import Source, Split
from tfidf.sources.encoding import decode_book
from tfidf.sources.files import File
from tfidf.sources.listing import FileName, parse_file_name
from tfidf.text.numerals import CHAPTER_UNIT, ORDINAL
from tfidf.text.script import remove_whitespace

# 第, a number and a chapter's unit, near the start of a line. The group is the number.
_PRINTED_CHAPTER_NUMBER = lazy_regex(rf"^.{{0,30}}?{ORDINAL}{CHAPTER_UNIT}", re.M)


class Folder(Source):
    """A book in a folder. Its text is that of all its files, joined in reading order."""

    def __init__(self, path: Path, files: list[File]) -> None:
        super().__init__(files)
        self._path = path

    def read(self, settings: Settings) -> tuple[str, Split]:
        """Return the text and the sections of all the files.

        1. Decode each file in its own encoding.
        2. Make each file one section, or divide it at its headings if it holds several chapters.
        3. Label the sections, and leave out the text that the folder has twice.
        """
        decoded_files = [decode_book(file, settings.encoding) for file in self.files]
        sections: list[Section] = []
        file_starts = []
        offset = 0
        for file, decoded in zip(self.files, decoded_files, strict=True):
            relative_path = Path(file.name).relative_to(self._path)
            file_sections = _file_sections(relative_path, decoded.text, settings.heading)
            sections += [section.shifted(offset) for section in file_sections]
            file_starts.append(offset)
            offset += len(decoded.text)
        text = "".join(decoded.text for decoded in decoded_files)

        if not any(section.is_counted for section in sections):
            raise TfidfError(
                _("{name} is empty. Give a file that has text in it.", name=self._path)
            )
        sections = label_book(text, sections, settings.heading, file_starts)
        encodings = [decoded.encoding for decoded in decoded_files]
        return text, Split(sections, encodings, reading_warnings(text, sections))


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
    sections = cut_sections(text, heading_finder_for(heading))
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
