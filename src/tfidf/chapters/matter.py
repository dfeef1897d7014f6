"""Matter is only what is known to be no story: a title page, contents, a licence or a copy."""

import re
from collections.abc import Iterator

from tfidf.chapters.section import OPENING, UNTITLED, Section, unheaded
from tfidf.text.paragraphs import Span
from tfidf.text.prose import has_story, story_start, title_page_end
from tfidf.text.script import HAN, squeeze

COPY_SAMPLE = 100  # characters: stretches that open alike for this long are not alike by chance

_HEADER_END = re.compile(r"\*\*\* ?START OF TH\w+ PROJECT GUTENBERG[^*]{0,300}(?:\*+|\n).*\n?")
_FOOTER = re.compile(r"\n((?:\*\*\* ?END OF TH\w+ PROJECT G|End of (?:th\w+ )?Project G).*)")
_CHINESE_LINE = re.compile(rf"^(?!\W*(?:[A-Za-z]+:|.*(?i:gutenberg))).*{HAN}", re.M)


def licences(text: str) -> list[Span]:
    """Project Gutenberg's header, and each footer as far as the next line of Chinese."""
    spans = []
    for footer in _FOOTER.finditer(text):
        chinese = _CHINESE_LINE.search(text, footer.end())
        spans.append((footer.start(1), chinese.start() if chinese else len(text)))
    header = _HEADER_END.search(text, 0, spans[0][0] if spans else len(text))
    if header and not has_story(text[: header.start()]):
        spans.insert(0, (0, header.end()))
    return spans


def with_story_counted(text: str, sections: list[Section]) -> Iterator[Section]:
    """Story in what was taken for matter becomes an extra, from its first line on."""
    label = OPENING
    for section in sections:
        yield section
        if section.counted:
            label = UNTITLED
            continue
        start = section.story_start
        if label == OPENING:
            start += title_page_end(text[start : section.end])
        if (at := story_start(text[start : section.end])) is not None:
            yield unheaded(start + at, "extra", label)


def with_copies_as_matter(text: str, sections: list[Section]) -> Iterator[Section]:
    """Set aside a chapter that is pasted again, under its own number or with no heading.

    A copy has no story that the first printing lacks. A revised chapter is no copy.
    """
    seen: dict[tuple[str, int | None], str] = {}
    for section in sections:
        story = text[section.story_start : section.end] if section.counted else ""
        opening = squeeze(story[: 3 * COPY_SAMPLE])[:COPY_SAMPLE]
        key, distinctive = (opening, section.number), section.number or len(opening) == COPY_SAMPLE
        if opening and distinctive and key in seen and adds_nothing(story, seen[key]):
            yield unheaded(section.start, "matter")
            continue
        seen.setdefault(key, story)
        yield section
        start = story.lstrip()[:COPY_SAMPLE]
        if len(start) == COPY_SAMPLE and story.count(start[:20]) == 2:
            again = story.rindex(start)
            if squeeze(story[:again]) == squeeze(story[again:]):
                yield unheaded(section.story_start + again, "matter")


def adds_nothing(copy: str, first: str) -> bool:
    """Return whether every line of story in the copy is in the first text too."""
    known = squeeze(first)
    return not has_story("\n".join(line for line in copy.split("\n") if squeeze(line) not in known))
