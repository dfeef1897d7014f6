"""Say where sections begin: at the chosen chapters, and at what stands between them."""

import re
from dataclasses import replace

from tfidf.chapters.headings import titles
from tfidf.chapters.headings.candidates import Candidate, Form, find_candidates
from tfidf.chapters.headings.chains import Chain, ends_of
from tfidf.chapters.headings.dividers import dividers
from tfidf.chapters.headings.looks import unnumbered_titles
from tfidf.chapters.headings.patterns import Role
from tfidf.chapters.headings.sequence import choose_sequence
from tfidf.chapters.section import Section, label_from


def all_candidates(text: str, start: int, end: int) -> list[Candidate]:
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


def _titled_by_contents(text: str, chapter: Candidate, found: Chain) -> Candidate:
    """A title that runs on into a verse ends where the contents say it does."""
    if chapter.form is Form.TITLE and len(chapter.title) <= titles.SHORT_TITLE:
        return chapter
    for entry in (entry for entries in found.contents for entry in entries):
        if entry.number == chapter.number and (letters := re.findall(r"\w", entry.title)):
            pattern = re.compile(r"\W{0,3}".join(letters))
            if match := pattern.match(text, chapter.title_start):
                return replace(chapter, title=entry.title, end=match.end())
    return chapter


def _from_above(text: str, chapter: Candidate) -> Candidate:
    """Take in the line above, if it only gives the title or the number a first time."""
    above = text[max(chapter.start - titles.LONGEST_TITLE, 0) : chapter.start]
    line = above.rstrip().rpartition("\n")[2]
    if line and line.strip() in (chapter.title, str(chapter.number)):
        return replace(chapter, start=chapter.start - len(above) + above.rindex(line))
    return chapter


def _with_titles_from_below(text: str, chapters: list[Candidate], end: int) -> list[Candidate]:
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


def _continued(text: str, chapter: Candidate, stop: int) -> Candidate:
    line = titles.title_line(text, chapter.end, stop)
    below = line[1].strip() if line else ""
    second_half = (
        len(below) == len(chapter.title) >= titles.SHORTEST_HALF
        and below != chapter.title
        and below.isalpha()
    )
    if not line or (chapter.title and not second_half):
        return chapter
    return replace(
        chapter,
        title=titles.tidy(f"{chapter.title}\u3000{below}"),
        title_start=chapter.title_start if chapter.title else line.start(1),
        end=line.end(),
    )
