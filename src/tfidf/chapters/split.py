"""Cut one file into sections: chapters, extras, and the matter round them."""

import re
from collections.abc import Iterator

from tfidf.chapters.headings import titles
from tfidf.chapters.headings.detected import detected_headings
from tfidf.chapters.headings.given import matching_headings
from tfidf.chapters.headings.patterns import volume_in
from tfidf.chapters.labels import label_sections
from tfidf.chapters.section import WHOLE_TEXT, Section, unheaded
from tfidf.text.blanks import squeeze

COPY_SAMPLE = 100  # characters: stretches that open alike for this long are not alike by chance
MATTER_TITLE = 30

_GUTENBERG_START = re.compile(r"\*\*\* ?START OF TH\w+ PROJECT GUTENBERG[^*]{0,300}(?:\*+|\n).*\n?")
_GUTENBERG_END = re.compile(r"\n(?:\*\*\* ?END OF TH\w+ PROJECT G|End of (?:th\w+ )?Project G)")


def split(text: str, heading: str | None = None) -> list[Section]:
    """The labelled sections of a text, by its own headings or the lines that `heading` matches."""
    start, end = _inside_licence(text)
    if heading is None:
        heads = detected_headings(text, start, end) or [unheaded(start, "extra", WHOLE_TEXT)]
        heads = list(_copies_as_matter(text, _ended(heads, end)))
    else:
        heads = matching_headings(text, start, end, heading)
    heads = _without_idle_matter(text, [unheaded(0, "matter"), *heads, unheaded(end, "matter")])
    sections = list(_described(text, _ended(heads, len(text))))
    return label_sections(sections, list(_volumes(text, sections)))


def _inside_licence(text: str) -> tuple[int, int]:
    header = _GUTENBERG_START.search(text)
    start = header.end() if header else 0
    footer = _GUTENBERG_END.search(text, start)
    return start, footer.start() + 1 if footer else len(text)


def _ended(heads: list[Section], last: int) -> list[Section]:
    """Each section ends where the next begins, even if that is inside its own heading's line."""
    ends = [*(head.start for head in heads[1:]), last]
    return [
        head._replace(
            title_start=min(head.title_start, end),
            body_start=min(head.body_start, end),
            story_start=min(head.story_start, end),
            end=end,
        )
        for head, end in zip(heads, ends, strict=True)
    ]


def _copies_as_matter(text: str, sections: list[Section]) -> Iterator[Section]:
    """Set aside the second copy of a chapter pasted twice, with its heading or without."""
    seen: dict[tuple[int | None, str, str], str] = {}
    for section in sections:
        story = text[section.story_start : section.end]
        opening = story.lstrip()[:COPY_SAMPLE]
        key = section.number, squeeze(section.title), squeeze(opening)
        # A copy may differ by an advert. One that is much longer has text that the first lacks.
        if section.number is not None and opening and len(story) <= 1.1 * len(seen.get(key, "")):
            yield unheaded(section.start, "matter")
            continue
        seen[key] = story
        yield section
        if section.counted and len(opening) == COPY_SAMPLE and story.count(opening[:20]) == 2:
            again = story.rindex(opening)
            if squeeze(story[:again]) == squeeze(story[again:]):
                yield unheaded(section.story_start + again, "matter")


def _without_idle_matter(text: str, heads: list[Section]) -> list[Section]:
    """Matter that is blank, or that follows matter, goes with the section before it."""
    kept: list[Section] = []
    for head in _ended(heads, len(text)):
        if head.counted or (text[head.start : head.end].strip() and (not kept or kept[-1].counted)):
            kept.append(head if kept else head._replace(start=0))
    return kept


def _described(text: str, sections: list[Section]) -> Iterator[Section]:
    """With line and size filled in. Matter goes by its first line."""
    line, position = 1, 0
    for section in sections:
        opening = text[section.start : section.end].lstrip()
        previous, position = position, section.end - len(opening)
        line += text.count("\n", previous, position)
        first_line = opening[:MATTER_TITLE].partition("\n")[0]
        yield section._replace(
            title=section.title if section.counted else titles.tidy(first_line),
            line=line,
            characters=len(squeeze(text[section.body_start : section.end])),
        )


def _volumes(text: str, sections: list[Section]) -> Iterator[int | None]:
    """The printed volume that each section lies in."""
    volume = None
    for section in sections:
        stop = section.title_start if section.counted else section.end
        volume = volume_in(text[section.start : stop]) or volume
        yield volume
