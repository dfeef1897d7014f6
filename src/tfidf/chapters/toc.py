"""Say where sections begin when a book comes with a table of contents, as an EPUB does.

Each entry begins a section. Printed headings only fill in what the contents leave out.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import count, islice

from tfidf.chapters.detection import detected_headings
from tfidf.chapters.entries import Rank, TocEntry, TocLink, read_entries
from tfidf.chapters.heading_lines import WINDOW, read_line
from tfidf.chapters.section import Section, SectionKind, section_at
from tfidf.text.numerals import CHAPTER_UNITS, NUMERAL
from tfidf.text.prose import LONGEST_BLURB, has_story

LONGEST_CHAPTER = 50_000  # characters: shorter volumes are not divided at bare numbers
WHOLE_NOVEL = 100_000  # nor is any other entry
ALONE = 0.9  # of the text: an entry with more is divided even at titles without numbers
# A page with more than either may have story too, whatever it is called.
MATTER_SHARE, LONGEST_MATTER = 0.05, 20_000
LONGEST_EPIGRAPH = 300  # under a volume's title

_CHAPTER_LINE = re.compile(rf"\n第\s*{NUMERAL}\s*[{CHAPTER_UNITS}]")
_Part = tuple[TocEntry, Section, list[Section]]  # an entry, its head, and what is unlisted under it


def toc_headings(text: str, start: int, end: int, contents: list[TocLink]) -> list[Section]:
    """The sections of text[start:end], or none if it is all one."""
    contents = [listed for listed in contents if start <= listed.start < end]
    if len({listed.start for listed in contents}) < len(contents) / 2:  # its links are broken
        contents = []
    entries = read_entries(contents)
    if not entries or entries[0].start > start:
        entries.insert(0, TocEntry(start, start, "", Rank.MATTER))
    stops = [*(entry.start for entry in entries[1:]), end]
    heads = [_head(text, *pair) for pair in zip(entries, stops, strict=True)]
    unlisted = _unlisted(text, entries, heads, cache(partial(detected_headings, text, start, end)))
    sections = list(_with_chapters_chosen(text, list(zip(entries, heads, unlisted, strict=True))))
    counted = [section for section in sections if section.counted]
    return sections if counted[1:] or any(_is_numbered(text, s) for s in counted) else []


def _head(text: str, entry: TocEntry, stop: int) -> Section:
    """The entry's section, as a chapter if it is numbered, and else as an extra or matter."""
    title, body = entry.title, min(_printed_end(text, entry), stop)
    if not title and entry.rank <= Rank.NUMBER:  # the page may give one
        line = text[entry.start : min(entry.start + WINDOW, stop)].partition("\n")[0]
        for printed in read_line(line, entry.start):
            if printed.number == entry.number and printed.end == entry.start + len(line):
                title, body = printed.title, max(printed.end, body)
                break
    under = text[body:stop]
    if entry.rank is Rank.MATTER:
        page_end = min(entry.page_end, stop)
        most = min(MATTER_SHARE * len(text), LONGEST_MATTER)
        small = page_end - entry.start <= max(most, LONGEST_BLURB)
        known = page_end if small or not entry.label else entry.start
        return section_at(entry.start, "matter")._replace(story_start=known, end=stop)
    kind: SectionKind = "chapter" if entry.rank in (Rank.CHAPTER, Rank.NUMBER) else "extra"
    named = entry.rank is Rank.EXTRA and under.strip()
    if kind == "extra" and not (named or len(under) > LONGEST_BLURB or has_story(under)):
        return section_at(entry.start, "matter")._replace(story_start=stop, end=stop)
    at = text.find(title[:2], entry.start, body) if title else body
    offsets = entry.start, body if at < 0 else at, body, body, stop
    label, number = (entry.word, None) if kind == "extra" else ("", entry.number)
    return Section(label, kind, number, title, *offsets, volume=entry.volume)


def _printed_end(text: str, entry: TocEntry) -> int:
    """Past the first lines, as far as they only spell the label."""
    unused, end = re.sub(r"\W", "", entry.label), entry.start
    for line in text[entry.start : entry.start + WINDOW].split("\n")[:-1]:
        if (letters := re.sub(r"\W", "", line)) not in unused:
            break
        unused, end = unused.replace(letters, "", 1), end + len(line) + (end > entry.start)
    return end


def _unlisted(
    text: str, entries: list[TocEntry], heads: list[Section], printed: Callable[[], list[Section]]
) -> Iterator[list[Section]]:
    """For each entry, the sections under it that only their printed headings tell of."""
    size = heads[-1].end - heads[0].start
    volumes = [
        h.end - h.start for e, h in zip(entries, heads, strict=True) if e.rank is Rank.VOLUME
    ]
    long_volumes = max(volumes, default=0) > LONGEST_CHAPTER
    following = islice((head.number for head in heads if head.kind == "chapter"), 1, None)
    for entry, head in zip(entries, heads, strict=True):
        length, is_volume = head.end - head.story_start, entry.rank is Rank.VOLUME
        long = length > min(size / 2, WHOLE_NOVEL) or (is_volume and long_volumes)
        worded = len(_CHAPTER_LINE.findall(text, max(head.story_start - 1, 0), head.end))
        after = (next(following, 0) or 0) if head.kind == "chapter" else None
        unbroken = after == (head.number or 0) + 1
        found = [] if after is None or unbroken else _skipped(text, head, after)
        may_hold_chapters = long or (entry.rank is not Rank.EXTRA and worded + is_volume > 1)
        if may_hold_chapters and not found and entry.rank is not Rank.CHAPTER:
            found = [section for section in printed() if head.start <= section.start < head.end]
            alone = length > ALONE * size
            found = found if alone or any(_is_numbered(text, s) for s in found) else []
        # A numbered entry with story of its own is no volume. It only quotes those chapters.
        leads = [s.start - head.story_start for s in found if s.start >= head.story_start]
        yield [] if unbroken and not long and min(leads, default=0) > LONGEST_BLURB else found


def _skipped(text: str, chapter: Section, following: int) -> list[Section]:
    """The chapters between this one and the next that is listed, whose number is given."""
    number = chapter.number or 0
    found = detected_headings(text, chapter.start, chapter.end)
    found = [section for section in found if section.start > chapter.story_start]
    first = next((section.number for section in found if _is_numbered(text, section)), None)
    due = range(number + 1, following if following > number else number + 2)
    return found if first in due else []


def _is_numbered(text: str, section: Section) -> bool:
    """Whether it is a chapter whose number is printed, and not merely its position."""
    heading = text[section.start : section.title_start]
    quoted = re.search("[“「『]", heading)
    return (
        section.kind == "chapter" and not quoted and bool(re.search(f"{NUMERAL}|[A-Za-z]", heading))
    )


def _with_chapters_chosen(text: str, parts: list[_Part]) -> Iterator[Section]:
    """The chapters are the numbered entries, the volumes or the titles: whichever hold most."""
    sizes = dict.fromkeys((Rank.CHAPTER, Rank.VOLUME, Rank.TITLE), 0)
    for entry, head, found in parts:
        rank = Rank.CHAPTER if found or head.kind == "chapter" else entry.rank
        if rank in sizes and (found or head.counted):
            sizes[rank] += head.end - head.start
    chief, position = max(sizes, key=sizes.__getitem__), count(1)
    depths = [*(entry.depth for entry, _, _ in parts[1:]), 0]
    for (entry, head, found), next_depth in zip(parts, depths, strict=True):
        epigraph = head.end - head.start < LONGEST_EPIGRAPH and next_depth > entry.depth
        whole = head.counted and not found and not epigraph
        if found and not has_story(text[head.story_start : found[0].start]):
            head = section_at(head.start, "matter")._replace(story_start=head.story_start)
        elif whole and chief is entry.rank is Rank.VOLUME:
            head = head._replace(label="", kind="chapter", number=entry.number)
        elif whole and chief is Rank.TITLE and entry.rank is not Rank.EXTRA:
            head = head._replace(label="", kind="chapter", title=entry.name)
        for section in head, *found:
            if chief is Rank.TITLE and section.kind == "chapter":
                section = section._replace(number=next(position))
            yield section
