"""A book in a folder. Each file is a chapter, or holds several."""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from tfidf.chapters.heading_lines import WINDOW, Form, read_line
from tfidf.chapters.matter import adds_nothing
from tfidf.chapters.patterns import Role, volume_in
from tfidf.chapters.section import (
    MATTER_NAME,
    OPENING,
    UNTITLED,
    WHOLE_TEXT,
    Section,
    label_from,
    section_at,
    usual_size,
)
from tfidf.chapters.split import cut_sections, headings_for, label_book
from tfidf.chapters.warnings import reading_warnings
from tfidf.messages import TfidfError, _
from tfidf.settings import Settings
from tfidf.sources import Source, Split
from tfidf.sources.encoding import decode_book, to_text
from tfidf.sources.files import File
from tfidf.sources.listing import FileName, read_name
from tfidf.text.numerals import CHAPTER_UNIT, NUMERAL
from tfidf.text.paragraphs import Span
from tfidf.text.prose import has_story
from tfidf.text.script import remove_whitespace

# A book in a folder. Each file is a chapter, or holds several.

_CHAPTER_LINE = re.compile(rf"^.{{0,30}}?第\s*({NUMERAL})\s*{CHAPTER_UNIT}", re.M)


class Folder(Source):
    _decoded = ""  # kept from the split, since counting comes next

    def __init__(self, path: Path, files: list[File]) -> None:
        super().__init__(files)
        self._path = path

    def split(self, settings: Settings) -> Split:
        texts, encodings = zip(
            *(decode_book(f, settings.encoding) for f in self.files), strict=True
        )
        by_file, offset = [], 0
        for file, text in zip(self.files, texts, strict=True):
            path = Path(file.name).relative_to(self._path)
            volume = volume_in(str(path))
            found = _chapters(path, text, settings.heading) or [one_section(read_name(path), text)]
            by_file.append([s.moved(offset)._replace(volume=volume or s.volume) for s in found])
            offset += len(text)
        self._decoded = "".join(texts)
        sections = without_copies(self._decoded, by_file)
        if not any(section.counted for section in sections):
            raise TfidfError(
                _("{name} is empty. Give a file that has text in it.", name=self._path)
            )
        sections = label_book(self._decoded, sections, settings.heading)
        return Split(sections, list(encodings), reading_warnings(self._decoded, sections))

    def text(self, split: Split) -> str:
        return self._decoded or "".join(map(to_text, map(File.read, self.files), split.encodings))


def _chapters(path: Path, text: str, heading: str | None) -> list[Section]:
    """The sections of a file that holds several chapters, by its name or by its own headings."""
    name = read_name(path)
    numbers = {*_CHAPTER_LINE.findall(text)} if name.unit is None else set()
    if re.fullmatch(MATTER_NAME, name.title) or not (
        heading or name.unit == "several" or len(numbers) > 1
    ):
        return []
    sections = cut_sections(text, headings_for(heading), find_copies=heading is None)
    if sum(section.kind == "chapter" for section in sections) < (1 if heading or name.unit else 2):
        return []
    unheaded_label = {OPENING: label_from(path.stem), WHOLE_TEXT: label_from(path.stem)}
    return [s._replace(label=unheaded_label.get(s.label, s.label)) for s in sections]


def one_section(name: FileName, text: str) -> Section:
    """A file's name gives its number. Its first line gives its title, if that is a heading."""
    if name.extra:
        section = section_at(0, "extra", name.extra)._replace(title=name.title)
    elif name.number is not None:
        section = section_at(0, "chapter")._replace(number=name.number, title=name.title)
    elif re.fullmatch(MATTER_NAME, name.title):
        section = section_at(0, "matter")._replace(title=name.title)
    else:
        section = section_at(0, "extra", name.title)
    start = len(text) - len(text.lstrip())
    for line in read_line(text[start : start + WINDOW].partition("\n")[0], start):
        fits = line.role in (Role.CHAPTER, Role.EXTRA) or line.number == name.number
        if section.counted and line.form > Form.PROSE and fits:
            section = section._replace(
                title=line.title or section.title,
                title_start=line.title_start,
                body_start=line.end,
                story_start=line.end,
            )
            break
    return section._replace(
        end=len(text),
        line=1 + text.count("\n", 0, start),
        characters=len(remove_whitespace(text[section.body_start :])),
    )


# Find the text that a folder has twice, as in 003 (1).txt or 全本.txt, and make it matter.

SAME_OPENING = 50  # characters: chapters of one number that open so alike are one chapter
OVERSIZE = 2  # times the usual size: a numbered file that is longer may hold several chapters
MIN_NEW_TEXT = 100  # characters: less between two copied stretches is a title or a misprint


def without_copies(text: str, by_file: list[list[Section]]) -> list[Section]:
    """Return the sections of all files in order, with each second copy as matter."""
    by_file = _without_copied_chapters(text, _without_copied_stretches(text, by_file))
    return [section for sections in by_file for section in sections]


def _without_copied_stretches(text: str, by_file: list[list[Section]]) -> list[list[Section]]:
    """In a file that no heading divides, make matter of what the other files have too."""
    sections = [section for own in by_file for section in own]
    usual = usual_size(section for section in sections if section.kind == "chapter")
    undivided = {
        own[0]
        for own in by_file
        if len(own) == 1 and (own[0].kind == "extra" or own[0].characters > OVERSIZE * usual)
    }
    if not undivided:
        return by_file
    known: set[str] = set()
    parts: dict[Section, list[Section]] = {}
    for section in sorted(sections, key=lambda s: (s in undivided, s.characters)):
        if section in undivided and section.counted:
            copied = list(_copied_spans(text, section, known, usual))
            parts[section] = list(_divided(text, section, copied)) if copied else [section]
        if section.counted:
            known.update(map(remove_whitespace, _story(text, section).split("\n")))
    return [parts.get(own[0], own) for own in by_file]


def _without_copied_chapters(text: str, by_file: list[list[Section]]) -> list[list[Section]]:
    """Make matter of each section with the number and the opening of one in another file.

    A file of one chapter is preferred to a file of several, and a whole chapter to a cut one. A
    file that has story of its own is a revision, and stays.
    """
    first_with: dict[tuple[int | None, str], Section] = {}
    copies = set()
    for sections in sorted(by_file, key=lambda own: (len(own), -own[0].characters)):
        keys = {section: (section.number, _opening(text, section)) for section in sections}
        for section, key in keys.items():
            if len(key[1]) == SAME_OPENING and key in first_with:
                first = _story(text, first_with[key])
                if len(sections) > 1 or adds_nothing(_story(text, section), first):
                    copies.add(section)
        for section, key in keys.items():
            if section.counted:
                first_with.setdefault(key, section)
    return [[_as_matter(s) if s in copies else s for s in sections] for sections in by_file]


def _copied_spans(text: str, section: Section, known: set[str], usual: int) -> Iterator[Span]:
    """Yield the stretches of a section whose lines are known, unless they are only quotations."""
    spans: list[Span] = []
    new_text = MIN_NEW_TEXT  # the characters of new story since the last known line
    for line in re.compile(r".*\S.*\n?").finditer(text, section.story_start, section.end):
        if not has_story(line[0]):
            continue
        if remove_whitespace(line[0]) not in known:
            new_text += len(line[0])
            continue
        start = spans.pop()[0] if new_text < MIN_NEW_TEXT else line.start()
        spans.append((start, line.end()))
        new_text = 0
    shortest = max(min(usual or section.characters, section.characters) / 2, SAME_OPENING)
    return ((start, end) for start, end in spans if end - start >= shortest)


def _divided(text: str, section: Section, copied: list[Span]) -> Iterator[Section]:
    """Yield the copied stretches as matter, and any story between them as extras."""
    bounds = [section.start, *(offset for span in copied for offset in span), section.end]
    parts: list[Section] = []
    for at, (start, end) in enumerate(pairwise(bounds)):
        if at % 2 == 0 and has_story(text[start:end]):
            parts.append(section_at(start, "extra", section.label or UNTITLED)._replace(end=end))
        elif parts and not parts[-1].counted:
            parts[-1] = parts[-1]._replace(end=end)
        elif start < end:
            parts.append(section_at(start, "matter")._replace(title=section.title, end=end))
    first_line = section.line - _leading_line_feeds(text, section)
    for part in parts:
        line = first_line + text.count("\n", section.start, part.start)
        yield part._replace(
            line=line + _leading_line_feeds(text, part),
            characters=len(remove_whitespace(text[part.start : part.end])),
        )


def _leading_line_feeds(text: str, section: Section) -> int:
    own = text[section.start : section.end]
    return own.count("\n", 0, len(own) - len(own.lstrip()))


def _story(text: str, section: Section) -> str:
    return text[section.story_start : section.end]


def _opening(text: str, section: Section) -> str:
    return remove_whitespace(_story(text, section)[: 4 * SAME_OPENING])[:SAME_OPENING]


def _as_matter(section: Section) -> Section:
    return section._replace(label="", kind="matter", number=None)
