"""Cut one text into sections: chapters, extras, and the matter around them."""

from collections.abc import Callable, Iterator
from functools import partial

from tfidf.chapters import matter, patterns
from tfidf.chapters.detection import detected_headings
from tfidf.chapters.matter import with_prefaces_as_matter
from tfidf.chapters.patterns import volume_in
from tfidf.chapters.section import WHOLE_TEXT, Section, label_sections, section_at
from tfidf.chapters.user_pattern import matching_headings
from tfidf.messages import HeadingError, _
from tfidf.text.script import remove_whitespace

MATTER_TITLE = 30  # characters

# Gives the sections that begin in text[start:end], their ends not yet known.
Headings = Callable[[str, int, int], list[Section]]


def split(text: str, heading: str | None = None) -> list[Section]:
    """The labelled sections of a text, by its own headings or the lines that `heading` matches."""
    return label_book(
        text, cut_sections(text, headings_for(heading), find_copies=heading is None), heading
    )


def label_book(text: str, sections: list[Section], heading: str | None) -> list[Section]:
    """The sections of a whole book with their labels. A user's regex must have found some."""
    if heading is not None and not any(section.kind == "chapter" for section in sections):
        raise HeadingError(
            _(
                "No line matches --heading {regex}. Leave it out to have headings detected.",
                regex=heading,
            )
        )
    return label_sections(with_prefaces_as_matter(text, sections))


def headings_for(regex: str | None) -> Headings:
    return detected_headings if regex is None else partial(matching_headings, regex=regex)


def cut_sections(text: str, headings: Headings, *, find_copies: bool = True) -> list[Section]:
    """The sections of a text, complete but for their labels."""
    licences = matter.licences(text)
    start = max((last for first, last in licences if first == 0), default=0)
    end = min((first for first, last in licences if last == len(text)), default=len(text))
    searched = text
    for first, last in licences:
        searched = searched[:first] + " " * (last - first - 1) + "\n" + searched[last:]
    heads = headings(searched, start, end) or [section_at(start, "extra", WHOLE_TEXT)]
    heads = [
        section_at(0, "matter"),
        *heads,
        *(section_at(first, "matter") for first, _ in licences),
    ]
    heads = list(matter.with_story_counted(text, _ended(heads, text)))
    if find_copies:
        heads = list(matter.with_copies_as_matter(text, _ended(heads, text)))
    return list(_described(text, _ended(_with_blank_matter_merged(text, heads), text)))


def _ended(heads: list[Section], text: str) -> list[Section]:
    """Each section ends where the next begins, even if that is inside its own heading's line."""
    heads = sorted(heads, key=lambda head: (head.start, head.counted))
    ends = [*(head.start for head in heads[1:]), len(text)]
    return [
        head._replace(
            title_start=min(head.title_start, end),
            body_start=min(head.body_start, end),
            story_start=min(head.story_start, end),
            end=end,
        )
        for head, end in zip(heads, ends, strict=True)
    ]


def _with_blank_matter_merged(text: str, heads: list[Section]) -> list[Section]:
    """Matter that is blank, or that follows matter, goes with the section before it."""
    kept: list[Section] = []
    for head in _ended(heads, text):
        if head.counted or (text[head.start : head.end].strip() and (not kept or kept[-1].counted)):
            kept.append(head if kept else head._replace(start=0))
    return kept


def _described(text: str, sections: list[Section]) -> Iterator[Section]:
    """With line, size and printed volume filled in. Matter goes by its first line."""
    line, position, volume = 1, 0, None
    for section in sections:
        opening = text[section.start : section.end].lstrip()
        previous, position = position, section.end - len(opening)
        line += text.count("\n", previous, position)
        first_line = opening[:MATTER_TITLE].partition("\n")[0]
        heading = text[section.start : section.title_start if section.counted else section.end]
        yield section._replace(
            title=section.title if section.counted else patterns.tidy(first_line),
            line=line,
            characters=len(remove_whitespace(text[section.body_start : section.end])),
            volume=(volume := section.volume or volume_in(heading) or volume),
        )
