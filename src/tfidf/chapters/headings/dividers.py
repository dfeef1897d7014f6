"""What stands between chapters: contents lists, volume lines and extras."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from tfidf.chapters.headings.candidates import Candidate, Form
from tfidf.chapters.headings.chains import Chain
from tfidf.chapters.headings.patterns import Role, series_prefix
from tfidf.chapters.section import CLOSING_WORDS, OPENING_WORDS, Section, label_from, unheaded
from tfidf.text.prose import has_story
from tfidf.text.script import squeeze

FEW_LINES = 300  # characters: what may stand under a volume line or after the contents

_OPENS, _CLOSES = re.compile(OPENING_WORDS), re.compile(CLOSING_WORDS)
_BRACKETS = tuple("《〈【「『(（[")


def dividers(text: str, found: Chain, candidates: list[Candidate], end: int) -> Iterator[Section]:
    """Extras have text of their own, and so may a volume line. With none, it is matter."""
    yield from _contents(found, end)
    chapters = {chapter.start: chapter for chapter in found.chapters}
    lines = _like_headings(found, candidates)
    stops = sorted({*chapters, *lines, *(entries[0].start for entries in found.contents), end})
    seen: set[str] = set()  # the styles of later lines
    for line in reversed(lines.values()):
        stop = stops[bisect_right(stops, line.start)]
        under = text[line.end : stop]
        opens_a_volume = stop in chapters and (
            chapters[stop].number == 1 or len(under) <= FEW_LINES
        )
        if line.role is Role.EXTRA:
            # 后记 as the last line of the contents has the preface under it, but comes again.
            again = line.start < found.chapters[0].start and line.style in seen
            if squeeze(under) and (not again or (_OPENS.match(line.style) and has_story(under))):
                yield line.head("extra", line.style)
        elif len(under) <= FEW_LINES and not has_story(under):
            yield unheaded(line.start, "matter")
        elif line.role is Role.UNNUMBERED:
            yield line.head("extra", label_from(line.title))
        elif opens_a_volume:
            yield line.head(
                "extra", label_from(text[line.start + len(line.prefix) : line.title_start])
            )
        seen.add(line.style)


def _contents(found: Chain, end: int) -> Iterator[Section]:
    """A list of headings is matter if it comes first, or lists real chapters between two others."""
    if found.role is Role.PLAIN:  # then it is far more likely a shopping list
        return
    stops = [*(chapter.start for chapter in found.chapters), end]
    for first, *_, last in found.contents:
        following = stops[bisect_right(stops, first.start)]
        alone = 0 <= following - last.end <= FEW_LINES
        if first.start < stops[0] or alone:
            yield unheaded(first.start, "matter")


def _like_headings(found: Chain, candidates: list[Candidate]) -> dict[int, Candidate]:
    """The lines that look as this book's headings do, by their starts.

    They are extras, larger units, and titles after the words that the chapters have before them.
    """
    chapters = found.chapters
    roles = {Role.EXTRA, Role.VOLUME, Role.CHAPTER} - {found.role}
    if found.role is Role.UNNUMBERED:  # then 第一章 is a part of one story
        roles.remove(Role.CHAPTER)
    prefixes = {series_prefix(chapter.prefix) for chapter in chapters}
    words = tuple(filter(str.isalpha, prefixes))
    taken = {start for chapter in chapters for start in (chapter.start, chapter.title_start)}
    lines = {c.start: c for c in found.lookalikes if c.start not in taken}
    titled = {start for start, line in lines.items() if line.style in words}
    for line in candidates:
        if line.role in roles and line.form >= Form.TIGHT and line.start not in taken:
            prefix = series_prefix(line.prefix)
            alike = prefix in {"", "正文", "卷", *prefixes} or prefix.startswith(words)
            a_title = line.role is not Role.EXTRA and line.start in titled
            if alike and not a_title and not _is_quoted(line, chapters):
                lines[line.start] = line
    return dict(sorted(lines.items()))


def _is_quoted(line: Candidate, chapters: list[Candidate]) -> bool:
    """A song called 《尾声》, or a letter's 【序】: in brackets, and out of its place."""
    too_late = _OPENS.match(line.style) and line.start > chapters[0].start
    too_early = _CLOSES.match(line.style) and line.start < chapters[-1].start
    marks = line.prefix.strip()
    unlike = marks.startswith(_BRACKETS) and marks != chapters[0].prefix.strip()
    return unlike and bool(too_late or too_early)
