"""What stands between chapters: contents lists, volume lines and extras."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator

from tfidf.chapters.headings.candidates import Candidate, Form
from tfidf.chapters.headings.chains import Chain
from tfidf.chapters.headings.patterns import Role, series_prefix
from tfidf.chapters.section import CLOSING_WORDS, OPENING_WORDS, Section, label_from, unheaded
from tfidf.text.blanks import squeeze
from tfidf.text.prose import has_story

FEW_LINES = 300  # characters: what may stand under a volume line or after the contents

_OPENS_OR_CLOSES = re.compile(f"{OPENING_WORDS}|(?P<closes>{CLOSING_WORDS})", re.I)


def dividers(text: str, found: Chain, candidates: list[Candidate], end: int) -> Iterator[Section]:
    """Extras have text of their own, and so may a volume line. With none, it is matter."""
    yield from _contents(found, end)
    chapters = {chapter.start: chapter for chapter in found.chapters}
    lines = _like_headings(found, candidates)
    stops = sorted({*chapters, *lines, *(entries[0].start for entries in found.contents), end})
    seen: set[str] = set()  # the styles of later lines
    inner: set[int] = set()  # the later lines that turned out to divide nothing
    for line in reversed(lines.values()):
        stop = stops[bisect_right(stops, line.start)]
        under = text[line.end : stop]
        opens_a_volume = stop in chapters and (
            chapters[stop].number == 1 or len(under) <= FEW_LINES
        )
        if line.role is Role.EXTRA:
            # 后记 as the last line of the contents has the preface under it, but comes again.
            again = line.start < found.chapters[0].start and line.style in seen
            listed = again and (found.contents or not has_story(under))
            if squeeze(under) and not listed:
                yield line.head("extra", line.style)
        elif len(under) <= FEW_LINES and not has_story(under) and stop not in inner:
            yield unheaded(line.start, "matter")
        elif line.role is Role.UNNUMBERED:
            yield line.head("extra", label_from(line.title))
        elif opens_a_volume:
            yield line.head(
                "extra", label_from(text[line.start + len(line.prefix) : line.title_start])
            )
        else:
            inner.add(line.start)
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
    least = Form.GLUED if chapters[0].form <= Form.GLUED else Form.TIGHT
    prefixes = Counter(series_prefix(chapter.prefix) for chapter in chapters)
    usual = tuple(prefix for prefix, n in prefixes.items() if prefix.isalpha() and n > 2)
    taken = {chapter.title_start for chapter in chapters} | {chapter.start for chapter in chapters}
    lines = {c.start: c for c in found.lookalikes if c.start not in taken}
    for line in candidates:
        prefix = series_prefix(line.prefix)
        if line.start in taken or line.form < least:
            continue
        if line.role in roles and (
            prefix in {"", "正文", "卷", *prefixes} or prefix.startswith(usual)
        ):
            alike = lines.get(line.start)
            if not _is_quoted(line, chapters) and (
                line.role is Role.EXTRA or not alike or alike.style not in usual
            ):
                lines[line.start] = line
    return dict(sorted(lines.items()))


def _is_quoted(line: Candidate, chapters: list[Candidate]) -> bool:
    """A song called 《尾声》, or a letter's 【序】: out of its place, and unlike the headings."""
    if line.role is not Role.EXTRA or not (word := _OPENS_OR_CLOSES.match(line.style)):
        return False
    at = bisect_right(chapters, line.start, key=lambda chapter: chapter.start)
    in_place = (chapters[at].number or 0) <= 1 if at < len(chapters) else word["closes"]
    marks = line.prefix.strip()
    return (
        at > 0
        and not in_place
        and marks[:1] in [*"《〈【「『(（["]
        and marks != chapters[at - 1].prefix.strip()
    )
