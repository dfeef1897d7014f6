"""Say where sections begin: at the chosen chapters, and at what stands between them."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace

from tfidf.chapters import patterns
from tfidf.chapters.chains import Chain, ends_of
from tfidf.chapters.heading_lines import Form, HeadingLine, find_candidates
from tfidf.chapters.patterns import Role, series_prefix
from tfidf.chapters.section import CLOSING_WORDS, OPENING_WORDS, Section, label_from, section_at
from tfidf.chapters.sequence import choose_sequence
from tfidf.chapters.unnumbered import unnumbered_titles
from tfidf.text.prose import has_story
from tfidf.text.script import remove_whitespace

# Say where sections begin: at the chosen chapters, and at what stands between them.


def all_candidates(text: str, start: int, end: int) -> list[HeadingLine]:
    """With numbers and without, in the order of the text."""
    candidates = [*find_candidates(text, start, end), *unnumbered_titles(text, start, end)]
    return sorted(candidates, key=lambda candidate: candidate.start)


def detected_headings(text: str, start: int, end: int) -> list[Section]:
    """The chapters of text[start:end] and what stands between them, their ends not yet known."""
    candidates = all_candidates(text, start, end)
    if not (found := choose_sequence(text, candidates, start, end)):
        return []
    chapters = [_titled_by_contents(text, chapter, found) for chapter in found.chapters]
    chapters = _with_titles_from_below(text, chapters, end)
    heads = {
        chapter.start: _from_above(text, chapter).head(
            "chapter", story=found.repeats.get(chapter.start, 0)
        )
        for chapter in chapters
    }
    if len(chapters) > 1 and (last := chapters[-1]).number == 0:  # a closing notice
        heads[last.start] = last.head("extra", label_from(last.title))
    for head in dividers(text, found, candidates, end):
        heads.setdefault(head.start, head)
    return sorted(heads.values(), key=lambda head: head.start)


def _titled_by_contents(text: str, chapter: HeadingLine, found: Chain) -> HeadingLine:
    """A title that runs on into a verse ends where the contents say it does."""
    if chapter.form is Form.TITLE and len(chapter.title) <= patterns.SHORT_TITLE:
        return chapter
    for entry in (entry for entries in found.contents for entry in entries):
        if entry.number == chapter.number and (letters := re.findall(r"\w", entry.title)):
            pattern = re.compile(r"\W{0,3}".join(letters))
            if match := pattern.match(text, chapter.title_start):
                return replace(chapter, title=entry.title, end=match.end())
    return chapter


def _from_above(text: str, chapter: HeadingLine) -> HeadingLine:
    """Take in the line above, if it only gives the title or the number a first time."""
    above = text[max(chapter.start - patterns.LONGEST_TITLE, 0) : chapter.start]
    line = above.rstrip().rpartition("\n")[2]
    if line and line.strip() in (chapter.title, str(chapter.number)):
        return replace(chapter, start=chapter.start - len(above) + above.rindex(line))
    return chapter


def _with_titles_from_below(text: str, chapters: list[HeadingLine], end: int) -> list[HeadingLine]:
    """Take titles, and then couplets' second halves, from the next line if that is the custom."""
    if chapters[0].role in (Role.VOLUME, Role.UNNUMBERED):  # under 卷一 is its first tale's title
        return chapters
    for _half in range(2):
        longer = [
            _continued(text, *pair) for pair in zip(chapters, ends_of(chapters, end), strict=True)
        ]
        added = [new.title for new, old in zip(longer, chapters, strict=True) if new is not old]
        mostly_titled = sum(bool(chapter.title) for chapter in longer) > len(chapters) / 2
        if mostly_titled and len(set(added)) >= len(added) / 2:  # or they are a stamp
            chapters = longer
    return chapters


def _continued(text: str, chapter: HeadingLine, stop: int) -> HeadingLine:
    line = patterns.title_line(text, chapter.end, stop)
    below = line[1].strip() if line else ""
    second_half = (
        len(below) == len(chapter.title) >= patterns.SHORTEST_HALF
        and below != chapter.title
        and below.isalpha()
    )
    if not line or (chapter.title and not second_half):
        return chapter
    return replace(
        chapter,
        title=patterns.tidy(f"{chapter.title}\u3000{below}"),
        title_start=chapter.title_start if chapter.title else line.start(1),
        end=line.end(),
    )


# What stands between chapters: contents lists, volume lines and extras.

FEW_LINES = 300  # characters: what may stand under a volume line or after the contents

_OPENS, _CLOSES = re.compile(OPENING_WORDS), re.compile(CLOSING_WORDS)
_BRACKETS = tuple("《〈【「『(（[")


def dividers(text: str, found: Chain, candidates: list[HeadingLine], end: int) -> Iterator[Section]:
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
            if remove_whitespace(under) and (
                not again or (_OPENS.match(line.style) and has_story(under))
            ):
                yield line.head("extra", line.style)
        elif len(under) <= FEW_LINES and not has_story(under):
            yield section_at(line.start, "matter")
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
            yield section_at(first.start, "matter")


def _like_headings(found: Chain, candidates: list[HeadingLine]) -> dict[int, HeadingLine]:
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


def _is_quoted(line: HeadingLine, chapters: list[HeadingLine]) -> bool:
    """A song called 《尾声》, or a letter's 【序】: in brackets, and out of its place."""
    too_late = _OPENS.match(line.style) and line.start > chapters[0].start
    too_early = _CLOSES.match(line.style) and line.start < chapters[-1].start
    marks = line.prefix.strip()
    unlike = marks.startswith(_BRACKETS) and marks != chapters[0].prefix.strip()
    return unlike and bool(too_late or too_early)
