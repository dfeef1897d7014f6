"""Find where the sections of an EPUB begin, from its table of contents (toc).

Each entry that `entries` keeps begins a section. The headings that are printed in the text only
add the sections that the toc leaves out, which are called "unlisted" here.
"""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import count
from typing import NamedTuple

from tfidf.chapters.detection import detect_headings
from tfidf.chapters.entries import EntryType, TocEntry, TocLink, read_entries
from tfidf.chapters.file_titles import CHAPTER_NUMBER_AT_LINE_START, find_file_titles
from tfidf.chapters.heading_lines import MAX_HEADING_LINE_LENGTH, parse_heading_line
from tfidf.chapters.section import Section, unheaded_section
from tfidf.text.numerals import NUMERAL
from tfidf.text.prose import MAX_BLURB_LENGTH, has_story

MIN_DISTINCT_TARGET_SHARE = 0.5  # of the links: if fewer places are linked to, the toc is broken

# A page that is longer than either of these may have story too, whatever its entry calls it.
MAX_MATTER_PAGE_SHARE = 0.05  # of the text
MAX_MATTER_PAGE_LENGTH = 20_000  # characters

# An entry over any of these three is searched for printed headings of any style, even bare numbers,
# unless its own label is like 第一章.
MAX_UNDIVIDED_ENTRY_SHARE = 0.5  # of the text
MAX_UNDIVIDED_ENTRY_LENGTH = 100_000  # characters: enough for a whole novel
MAX_UNDIVIDED_VOLUME_LENGTH = 50_000  # characters: if one volume is longer, all are searched
# Share of the text. An entry with more is divided even at titles that have no numbers.
MIN_WHOLE_BOOK_ENTRY_SHARE = 0.9

# Characters. Less text than this above nested entries is the epigraph of a volume, not a chapter.
MAX_EPIGRAPH_LENGTH = 300


class _ListedSection(NamedTuple):
    """A toc entry, the section that it begins, and the unlisted sections inside that section."""

    entry: TocEntry
    section: Section
    unlisted: list[Section]


def sections_from_toc(text: str, start: int, end: int, contents: list[TocLink]) -> list[Section]:
    """Return the sections that begin in text[start:end], given the links of the book's toc.

    1. Classify the entries of the toc.
    2. Make a section for each entry.
    3. Look inside those sections for printed headings that the toc does not list.
    4. Decide whether the chapters are the numbered entries, the volumes or the titles.

    The list is empty if that leaves the text undivided: with at most one counted section, and no
    printed chapter number.
    """
    entries = _entries_covering(contents, start, end)
    stops = [*(entry.start for entry in entries[1:]), end]
    sections = [_section_for(text, entry, stop) for entry, stop in zip(entries, stops, strict=True)]
    listed = _UnlistedSearch(text, entries, sections).listed_sections()
    sections = list(_with_chapters_chosen(text, listed))
    counted = [section for section in sections if section.is_counted]
    if len(counted) > 1 or any(_has_printed_number(text, section) for section in counted):
        return sections
    return []


def _entries_covering(links: list[TocLink], start: int, end: int) -> list[TocEntry]:
    """Return the entries from `start` to `end`, with one of matter for any text before the first.

    A toc whose links mostly lead to the same places is ignored, so that one entry is returned.
    """
    links = [link for link in links if start <= link.start < end]
    targets = {link.start for link in links}
    is_broken = len(targets) < MIN_DISTINCT_TARGET_SHARE * len(links)
    entries = [] if is_broken else read_entries(links)
    if not entries or entries[0].start > start:
        entries.insert(0, TocEntry(start=start, page_end=start, label="", type=EntryType.MATTER))
    return entries


def _section_for(text: str, entry: TocEntry, stop: int) -> Section:
    """Return the section from an entry to `stop`: a chapter if it has a chapter number.

    Any other entry is an extra, unless it is labelled as matter or has too little text. In matter,
    `story_start` is where later steps begin to look for story.
    """
    if entry.type is EntryType.MATTER:
        matter_end = _known_matter_end(text, entry, stop)
        return unheaded_section(entry.start, "matter")._replace(story_start=matter_end, end=stop)
    title, body_start = _title_and_body_start(text, entry, stop)
    is_chapter = entry.has_chapter_number
    if not is_chapter and not _has_text_for_an_extra(entry, text[body_start:stop]):
        return unheaded_section(entry.start, "matter")._replace(story_start=stop, end=stop)
    title_start = text.find(title[:2], entry.start, body_start)
    if not title or title_start < 0:  # the page does not print the title
        title_start = body_start
    return Section(
        label="" if is_chapter else entry.extra_label,
        kind="chapter" if is_chapter else "extra",
        number=entry.number if is_chapter else None,
        title=title,
        start=entry.start,
        title_start=title_start,
        body_start=body_start,
        story_start=body_start,
        end=stop,
        volume=entry.volume,
    )


def _known_matter_end(text: str, entry: TocEntry, stop: int) -> int:
    """Return the offset up to which the text of an entry for matter surely has no story.

    That is the end of its page, if the page is short or has no label. It is the entry's start for
    a long page with a label such as 封面, since the story may be on the same page.
    """
    page_end = min(entry.page_end, stop)
    max_length = min(MAX_MATTER_PAGE_SHARE * len(text), MAX_MATTER_PAGE_LENGTH)
    is_short = page_end - entry.start <= max(max_length, MAX_BLURB_LENGTH)
    return page_end if is_short or not entry.label else entry.start


def _title_and_body_start(text: str, entry: TocEntry, stop: int) -> tuple[str, int]:
    """Return an entry's title, and the offset at which the heading on its page ends.

    If the toc says only 第五章 and the first line of the page is 第五章 借火, the title is 借火.
    """
    body_start = min(_printed_label_end(text, entry), stop)
    if not entry.title and entry.has_chapter_number:
        first_line = text[entry.start : min(entry.start + MAX_HEADING_LINE_LENGTH, stop)].partition(
            "\n"
        )[0]
        line_end = entry.start + len(first_line)
        for heading in parse_heading_line(first_line, entry.start):
            if heading.number == entry.number and heading.end == line_end:
                return heading.title, max(line_end, body_start)
    return entry.title, body_start


def _printed_label_end(text: str, entry: TocEntry) -> int:
    """Return the offset after the lines at an entry's start that only repeat parts of its label.

    The label 第五章 借火 may be printed as one line, or as the two lines 第五章 and 借火. Spaces
    and punctuation are ignored. If the label is not printed, this is the entry's start.
    """
    unmatched = re.sub(r"\W", "", entry.label)
    whole_lines = text[entry.start : entry.start + MAX_HEADING_LINE_LENGTH].split("\n")[:-1]
    end = entry.start
    for line in whole_lines:
        letters = re.sub(r"\W", "", line)
        if letters not in unmatched:
            break
        unmatched = unmatched.replace(letters, "", 1)
        if end > entry.start:
            end += len("\n")
        end += len(line)
    return end


def _has_text_for_an_extra(entry: TocEntry, body: str) -> bool:
    """Return whether an entry with no chapter number has enough text to be counted.

    Any text is enough under a label such as 后记. Under a title or a volume, the text must have a
    line of story or be longer than a blurb.
    """
    if entry.type is EntryType.EXTRA and body.strip():
        return True
    return len(body) > MAX_BLURB_LENGTH or has_story(body)


class _UnlistedSearch:
    """Finds the sections that have a printed heading, but no entry in the toc."""

    def __init__(self, text: str, entries: list[TocEntry], sections: list[Section]) -> None:
        self._text = text
        self._entries = entries
        self._sections = sections  # one for each entry
        self._start = sections[0].start
        self._end = sections[-1].end
        self._has_long_volume = any(
            section.end - section.start > MAX_UNDIVIDED_VOLUME_LENGTH
            for entry, section in zip(entries, sections, strict=True)
            if entry.type is EntryType.VOLUME
        )
        chapter_lengths = [s.end - s.start for s in sections if s.kind == "chapter"]
        long_count = sum(length > MAX_UNDIVIDED_VOLUME_LENGTH for length in chapter_lengths)
        self._chapters_are_volumes = long_count > len(chapter_lengths) / 2

    def listed_sections(self) -> list[_ListedSection]:
        """Return each entry with its section, and with the unlisted sections inside that."""
        numbers = [section.number or 0 for section in self._sections if section.kind == "chapter"]
        next_numbers = iter([*numbers[1:], 0])  # for each chapter; 0 for the last one
        file_titles = find_file_titles(
            self._text, self._entries, self._sections, lambda: self._detected_sections
        )
        listed: list[_ListedSection] = []
        for entry, section in zip(self._entries, self._sections, strict=True):
            next_number = next(next_numbers) if section.kind == "chapter" else 0
            if entry in file_titles:
                # Neighbouring files are one stretch of text, which only its headings divide.
                is_continued = bool(listed) and listed[-1].entry in file_titles
                first = listed.pop().section if is_continued else section
                section = unheaded_section(first.start, "matter")._replace(
                    story_start=first.story_start, end=section.end
                )
                unlisted = self._detected_in(section)
            elif section.kind == "chapter":
                unlisted = self._find_in_chapter(entry, section, next_number)
            else:
                unlisted = self._find_in_container(entry, section)
            listed.append(_ListedSection(entry=entry, section=section, unlisted=unlisted))
        return listed

    def _find_in_chapter(
        self, entry: TocEntry, chapter: Section, next_number: int
    ) -> list[Section]:
        """Return the unlisted sections in a listed chapter, given the number of the next one.

        They are the chapters that the toc skips. Failing that, a NUMBER entry such as "3" may be a
        volume with chapters inside it. So may 第三章, if most chapters are as long as volumes.
        """
        toc_is_consecutive = next_number == (chapter.number or 0) + 1
        if not toc_is_consecutive:
            skipped = _skipped_sections(self._text, chapter, next_number)
            if skipped:
                return skipped
        if entry.type is EntryType.CHAPTER:
            return _numbered_parts(self._text, chapter) if self._chapters_are_volumes else []
        unlisted = self._find_in_container(entry, chapter)
        if (
            toc_is_consecutive
            and not self._is_long(entry, chapter)
            and _has_long_text_before(chapter, unlisted)
        ):
            return []  # an entry with story of its own is no volume, and only quotes those chapters
        return unlisted

    def _find_in_container(self, entry: TocEntry, section: Section) -> list[Section]:
        """Return the detected sections inside an entry that is long or has lines like 第一章.

        At least one of them must have a printed number, unless the entry is nearly the whole book.
        """
        if not self._is_long(entry, section) and not self._has_chapter_lines(entry, section):
            return []
        inside = self._detected_in(section)
        length = section.end - section.story_start
        is_whole_book = length > MIN_WHOLE_BOOK_ENTRY_SHARE * (self._end - self._start)
        if is_whole_book or any(_has_printed_number(self._text, s) for s in inside):
            return inside
        return []

    def _is_long(self, entry: TocEntry, section: Section) -> bool:
        """Return whether an entry is too long for one chapter. If one volume is, they all are."""
        if entry.type is EntryType.VOLUME and self._has_long_volume:
            return True
        book_length = self._end - self._start
        max_length = min(MAX_UNDIVIDED_ENTRY_SHARE * book_length, MAX_UNDIVIDED_ENTRY_LENGTH)
        return section.end - section.story_start > max_length

    def _has_chapter_lines(self, entry: TocEntry, section: Section) -> bool:
        """Return whether an entry has several lines that begin like 第一章, or a volume has any.

        It is always false of an entry such as 番外, whose own chapters are not the book's.
        """
        if entry.type is EntryType.EXTRA:
            return False
        search_start = max(section.story_start - len("\n"), 0)
        line_count = len(
            CHAPTER_NUMBER_AT_LINE_START.findall(self._text, search_start, section.end)
        )
        min_line_count = 1 if entry.type is EntryType.VOLUME else 2
        return line_count >= min_line_count

    def _detected_in(self, section: Section) -> list[Section]:
        """Return the detected sections that begin inside a listed one."""
        return [s for s in self._detected_sections if section.start <= s.start < section.end]

    @cached_property
    def _detected_sections(self) -> list[Section]:
        """The sections that the whole text would have with no toc. They are slow to find."""
        return detect_headings(self._text, self._start, self._end)


def _skipped_sections(text: str, chapter: Section, next_number: int) -> list[Section]:
    """Return the sections detected inside a listed chapter, if the toc has skipped them.

    That is so if their first printed number lies between the chapter's number and `next_number`.
    If the toc ends or restarts after the chapter, it must be the chapter's number plus 1.
    """
    detected = detect_headings(text, chapter.start, chapter.end)
    inside = [section for section in detected if section.start > chapter.story_start]
    first_number = next((s.number for s in inside if _has_printed_number(text, s)), None)
    number = chapter.number or 0
    last_expected = next_number - 1 if next_number > number else number + 1
    if first_number is not None and number < first_number <= last_expected:
        return inside
    return []


def _numbered_parts(text: str, chapter: Section) -> list[Section]:
    """Return the sections inside a listed chapter, if several have printed numbers, or else [].

    The listed chapter's number becomes their volume.
    """
    # If the page does not print 第一章, the 一 of its first part has been taken for that heading.
    is_bare_number = re.fullmatch(NUMERAL, text[chapter.start : chapter.story_start])
    start = chapter.start if is_bare_number else chapter.story_start
    parts = detect_headings(text, start, chapter.end)
    if sum(_has_printed_number(text, part) for part in parts) < 2:
        return []
    return [part._replace(volume=chapter.number) for part in parts]


def _has_long_text_before(chapter: Section, unlisted: list[Section]) -> bool:
    """Return whether a chapter has more text than a blurb before its first unlisted section."""
    starts = [section.start for section in unlisted if section.start >= chapter.story_start]
    return bool(starts) and min(starts) - chapter.story_start > MAX_BLURB_LENGTH


def _has_printed_number(text: str, section: Section) -> bool:
    """Return whether a section is a chapter with a numeral or a Latin letter before its title.

    This is true of 第五章 借火 and of Chapter Five. It is false of 借火, which is numbered only by
    its position, and of a heading with an opening quotation mark before its title.
    """
    before_title = text[section.start : section.title_start]
    if section.kind != "chapter" or re.search("[“「『]", before_title):
        return False
    return bool(re.search(f"{NUMERAL}|[A-Za-z]", before_title))


def _with_chapters_chosen(text: str, listed: list[_ListedSection]) -> Iterator[Section]:
    """Yield the listed and unlisted sections, with their final kinds and numbers.

    If the volumes or the titles hold the most text, they become chapters. With titles, every
    chapter is then numbered by its position. An entry with no story before its unlisted sections
    becomes matter.
    """
    chapter_type = _dominant_type(listed)
    positions = count(1)
    next_depths = [*(item.entry.depth for item in listed[1:]), 0]
    for (entry, section, unlisted), next_depth in zip(listed, next_depths, strict=True):
        has_nested_entries = next_depth > entry.depth
        is_epigraph = has_nested_entries and section.end - section.start < MAX_EPIGRAPH_LENGTH
        if unlisted:
            if not has_story(text[section.story_start : unlisted[0].start]):
                matter = unheaded_section(section.start, "matter")
                section = matter._replace(story_start=section.story_start)
        elif section.is_counted and not is_epigraph:
            section = _as_chapter_if_chosen(entry, section, chapter_type)
        for result in [section, *unlisted]:
            if chapter_type is EntryType.TITLE and result.kind == "chapter":
                result = result._replace(number=next(positions))
            yield result


def _dominant_type(listed: list[_ListedSection]) -> EntryType:
    """Return CHAPTER, VOLUME or TITLE: the type whose entries hold the most text.

    CHAPTER stands for every entry that has a chapter number, or has unlisted sections inside it.
    """
    lengths = {EntryType.CHAPTER: 0, EntryType.VOLUME: 0, EntryType.TITLE: 0}
    for entry, section, unlisted in listed:
        if unlisted or section.kind == "chapter":
            lengths[EntryType.CHAPTER] += section.end - section.start
        elif section.is_counted and entry.type in lengths:
            lengths[entry.type] += section.end - section.start
    return max(lengths, key=lambda entry_type: lengths[entry_type])


def _as_chapter_if_chosen(entry: TocEntry, section: Section, chapter_type: EntryType) -> Section:
    """Return the section as a chapter if `chapter_type` makes its entry one, and else unchanged.

    VOLUME makes chapters of the volumes. TITLE makes chapters of all entries but those like 后记,
    and their titles then include any number that the label has.
    """
    if chapter_type is EntryType.VOLUME and entry.type is EntryType.VOLUME:
        return section._replace(label="", kind="chapter", number=entry.number)
    if chapter_type is EntryType.TITLE and entry.type is not EntryType.EXTRA:
        return section._replace(label="", kind="chapter", title=entry.short_label)
    return section
