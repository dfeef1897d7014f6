"""Say where sections begin: at the chosen chapters, and at what stands between them."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from tfidf.chapters.headings import titles
from tfidf.chapters.headings.candidates import Candidate, Form, find_candidates
from tfidf.chapters.headings.chains import SLIGHT_SIZE, Chain, ends_of
from tfidf.chapters.headings.patterns import VOLUME, Role
from tfidf.chapters.headings.sequence import choose_sequence
from tfidf.chapters.section import Kind, Section, unheaded
from tfidf.text.blanks import squeeze

UNHEADED_OPENING = "开篇"
LONGEST_TITLE_PAGE = 1500  # characters, with the blurb


def detected_headings(text: str, start: int, end: int) -> list[Section]:
    """The chapters of text[start:end] and what stands between them, their ends not yet known."""
    candidates = find_candidates(text, start, end)
    if not (found := choose_sequence(text, candidates, start, end)):
        return []
    heads = {
        chapter.start: _head(chapter, "chapter", story=found.echoes.get(chapter.start, 0))
        for chapter in _with_titles_from_below(text, found.chapters, end)
    }
    for head in (*_contents(found, end), *_dividers(text, found, candidates, end)):
        heads.setdefault(head.start, head)
    ordered = [heads[at] for at in sorted(heads)]
    opening = [unheaded(start, "extra", UNHEADED_OPENING)]
    return opening + ordered if _lacks_first_heading(ordered, start) else ordered


def _head(heading: Candidate, kind: Kind, label: str = "", story: int = 0) -> Section:
    number = heading.number if kind == "chapter" else None
    story = max(story, heading.end)
    offsets = heading.start, heading.title_start, heading.end, story, story
    return Section(label, kind, number, heading.title, *offsets)


def _with_titles_from_below(text: str, chapters: list[Candidate], end: int) -> list[Candidate]:
    """Take titles, and then couplets' second halves, from the next line if that is the custom."""
    if chapters[0].role is Role.VOLUME:  # what follows 卷一 is the title of its first tale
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


def _continued(text: str, chapter: Candidate, stop: int) -> Candidate:
    line = titles.title_line(text, chapter.end, stop)
    below = line[1].strip() if line else ""
    second_half = (
        len(below) == len(chapter.title) >= titles.SHORTEST_HALF and below != chapter.title
    )
    if not line or (chapter.title and not second_half):
        return chapter
    return replace(
        chapter,
        title=titles.tidy(f"{chapter.title}\u3000{below}"),
        title_start=chapter.title_start if chapter.title else line.start(1),
        end=line.end(),
    )


def _contents(found: Chain, end: int) -> Iterator[Section]:
    """A list of headings is matter if it comes first, or lists real chapters between two others."""
    if found.role is Role.PLAIN:  # then it is far more likely a shopping list
        return
    stops = [*(chapter.start for chapter in found.chapters), end]
    real = {chapter.title for chapter in found.chapters}
    for first, last in found.contents:
        following = stops[bisect_right(stops, first.start)]
        alone = 0 <= following - last.end <= SLIGHT_SIZE
        if first.start < stops[0] or (alone and first.title in real):
            yield unheaded(first.start, "matter")


def _dividers(text: str, found: Chain, candidates: list[Candidate], end: int) -> Iterator[Section]:
    """Extras, which have text of their own, and volume lines, which have next to none."""
    chapters = {chapter.start: chapter for chapter in found.chapters}
    dividers = _look_like_headings(found, candidates)
    stops = sorted({*chapters, *dividers, *(first.start for first, _ in found.contents), end})
    still_to_come = Counter(divider.style for divider in dividers.values())
    for divider in dividers.values():
        still_to_come[divider.style] -= 1
        stop = stops[bisect_right(stops, divider.start)]
        size = len(squeeze(text[divider.end : stop]))
        # 后记 as the last line of the contents has the preface under it, but comes again.
        in_contents = divider.start < found.chapters[0].start and still_to_come[divider.style]
        if divider.role is Role.EXTRA:
            if size and not (in_contents and found.contents):
                yield _head(divider, "extra", divider.style)
        elif size <= max(found.slight, titles.SHORT_TITLE):
            yield unheaded(divider.start, "matter")
        elif stop in chapters and chapters[stop].number == 1:  # a volume with a preface
            name = text[divider.start + len(divider.prefix) : divider.title_start]
            yield _head(divider, "extra", _bare(name))


def _look_like_headings(found: Chain, candidates: list[Candidate]) -> dict[int, Candidate]:
    """Extras and larger units that look as this book's headings do, by their starts."""
    chapters = found.chapters
    roles = {Role.EXTRA, Role.VOLUME, Role.CHAPTER} - {found.role}
    least = Form.GLUED if chapters[0].form <= Form.GLUED else Form.TIGHT
    prefixes = {"", "正文", *(_bare(chapter.prefix) for chapter in chapters)}
    taken = {chapter.start for chapter in chapters}
    return {
        candidate.start: candidate
        for candidate in candidates
        if candidate.role in roles and candidate.form >= least and candidate.start not in taken
        if _bare(candidate.prefix) in prefixes or VOLUME.search(candidate.prefix)
    }


def _bare(text: str) -> str:
    return re.sub(r"[\W_]", "", text)


def _lacks_first_heading(heads: list[Section], start: int) -> bool:
    """Whether the text before the first heading is too long to be a title page.

    Before chapter 2 it takes less to suppose so than before chapter 1.
    """
    first = heads[0]
    typical = (heads[-1].start - first.start) / max(len(heads) - 1, 1)
    least = 0 if (first.number or 0) > 1 else LONGEST_TITLE_PAGE
    return first.start - start > max(typical / 2 or SLIGHT_SIZE, least)
