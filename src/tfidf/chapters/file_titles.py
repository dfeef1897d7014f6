"""Find the toc entries that only name the files into which a converter has cut a book.

Such an entry, like Chapter_2, may begin in mid-sentence. The printed headings are the chapters.
"""

import re
from collections.abc import Callable
from itertools import pairwise

from tfidf.chapters.entries import EntryType, TocEntry
from tfidf.chapters.section import Section
from tfidf.lazy_regex import lazy_regex
from tfidf.text.numerals import CHAPTER_UNITS, ORDINAL

# With fewer printed chapters to an entry, the toc may only have skipped some.
MIN_CHAPTERS_PER_FILE = 2
# Of the steps from one printed number to the next. The rest may be misprints or lost headings.
MIN_CONSECUTIVE_SHARE = 0.9

# A part's unit does not count: lines like 第一节 are no reason to divide a listed story.
CHAPTER_NUMBER_AT_LINE_START = lazy_regex(rf"\n{ORDINAL}[{CHAPTER_UNITS}]")


def find_file_titles(
    text: str, entries: list[TocEntry], sections: list[Section], detect: Callable[[], list[Section]]
) -> set[TocEntry]:
    """Return the entries across which one far longer series of printed chapters runs on.

    These are Chapter_1 and Chapter_2 if they hold 第一章 to 第九章 between them, but not if each
    has its own 第一章. `sections` has one for each entry. `detect` returns the sections that the
    text would have with no toc. It is slow, so it is called last.
    """
    line_counts = {}
    for entry, section in zip(entries, sections, strict=True):
        heading = text[section.start : section.body_start]
        is_printed = re.sub(r"\W", "", entry.label) in re.sub(r"\W", "", heading)
        if entry.type is EntryType.NUMBER or (
            entry.type in (EntryType.CHAPTER, EntryType.TITLE) and not is_printed
        ):
            lines = CHAPTER_NUMBER_AT_LINE_START.findall(
                text, max(entry.start - 1, 0), section.end - 1
            )
            if lines or entry.has_chapter_number:
                line_counts[entry] = len(lines)
    files = [s for entry, s in zip(entries, sections, strict=True) if entry in line_counts]
    divided_count = sum(count > 1 for count in line_counts.values())
    if divided_count <= max(1, len(files) / 2):
        return set()

    chapters = [s for s in detect() if any(file.start <= s.start < file.end for file in files)]
    numbers = [chapter.number for chapter in chapters if chapter.number is not None]
    steps = [after - before for before, after in pairwise(numbers)]
    is_one_series = (
        len(numbers) > MIN_CHAPTERS_PER_FILE * len(files)
        and numbers.count(min(numbers)) == 1
        and steps.count(1) >= MIN_CONSECUTIVE_SHARE * len(steps)
    )
    return set(line_counts) if is_one_series else set()
