"""Say where sections begin when a book comes with a table of contents, as an EPUB does."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tfidf.chapters.headings import titles
from tfidf.chapters.headings.candidates import WINDOW, Candidate, Form, read_line
from tfidf.chapters.headings.detected import detected_headings, headings_among
from tfidf.chapters.headings.looks import BARE_NUMBER, LINKED
from tfidf.chapters.headings.patterns import Role
from tfidf.chapters.section import MATTER_NAME, Section, label_from
from tfidf.text.prose import has_story

LARGEST_SHARE = 0.9  # of the chapters' text: if one has more, the contents do not divide the book


class Listed(NamedTuple):
    """An entry of the contents, and where in the text it leads."""

    start: int
    label: str
    depth: int


def listed_headings(text: str, start: int, end: int, contents: list[Listed]) -> list[Section]:
    """By the contents if their numbered chapters hold half the text; or else by the text itself."""
    contents = [entry for entry in contents if start <= entry.start < end and entry.label]
    readings = [reading for entry in contents for reading in _readings(text, entry)]
    heads = _with_other_entries(text, headings_among(text, readings, start, end), contents, end)
    stops = [*(head.start for head in heads[1:]), end]
    sizes = [
        stop - head.start
        for head, stop in zip(heads, stops, strict=False)
        if head.kind == "chapter"
    ]
    enough = len(sizes) >= 2 and sum(sizes) >= (end - start) / 2 > 0
    if enough and max(sizes) < LARGEST_SHARE * sum(sizes):
        return heads
    unnumbered = [_as_title(text, entry) for entry in contents]
    return detected_headings(text, start, end, unnumbered)


def _readings(text: str, entry: Listed) -> Iterator[Candidate]:
    """The entry's label read as a heading, in the place of the heading that the page prints."""
    end = _printed_end(text, entry)
    for reading in read_line(entry.label[: WINDOW - 1], entry.start):
        if not reading.title:  # the page may give one
            line = text[entry.start : entry.start + WINDOW].partition("\n")[0]
            own = (
                r
                for r in read_line(line, entry.start)
                if (r.role, r.number) == (reading.role, reading.number)
            )
            if (printed := next(own, None)) and printed.title and printed.form is Form.TITLE:
                yield printed
                continue
        at = text.find(reading.title[:2], entry.start, end) if reading.title else end
        yield replace(reading, title_start=end if at < 0 else at, end=end)


def _as_title(text: str, entry: Listed) -> Candidate:
    offsets = entry.start, entry.start, _printed_end(text, entry)
    title = titles.tidy(entry.label)
    return Candidate(
        *offsets, Role.UNNUMBERED, f"{LINKED} {entry.depth}", None, title, Form.TITLE, ""
    )


def _printed_end(text: str, entry: Listed) -> int:
    """Past the first lines, as far as they only spell the label."""
    unused, end = re.sub(r"\W", "", entry.label), entry.start
    for line in text[entry.start : entry.start + WINDOW].split("\n")[:-1]:
        if (letters := re.sub(r"\W", "", line)) not in unused:
            break
        unused, end = unused.replace(letters, "", 1), end + len(line) + (end > entry.start)
    return end


def _with_other_entries(
    text: str, heads: list[Section], contents: list[Listed], end: int
) -> list[Section]:
    """An entry that is no chapter, nor a part of one, is an extra if it has a story."""
    by_start = {head.start: head for head in heads}
    depth_at = {entry.start: entry.depth for entry in reversed(contents)}  # the outermost
    depths = [depth_at.get(head.start, 0) for head in heads if head.kind == "chapter"]
    starts = sorted({*by_start, *(entry.start for entry in contents), end})
    for entry in (entry for entry in contents if not BARE_NUMBER.fullmatch(entry.label)):
        if entry.start not in by_start and entry.depth <= max(depths, default=-1):
            title = _as_title(text, entry)
            story = has_story(text[title.end : starts[bisect_right(starts, entry.start)]])
            counted = story and not re.fullmatch(MATTER_NAME, label_from(entry.label))
            by_start[entry.start] = title.head(
                "extra" if counted else "matter", label_from(entry.label)
            )
    return sorted(by_start.values(), key=lambda head: head.start)
