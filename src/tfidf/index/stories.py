"""The text of each document as it is counted."""

import re

from tfidf.chapters.section import Section
from tfidf.text.cleaning import Cleaned, clean
from tfidf.text.numerals import CHAPTER_UNIT, NUMERAL

# What may stand before and after a title that is printed again: 正文 第5章, and （2/3） or _2.
_NUMBER = re.compile(rf"[^。“]{{0,20}}第{NUMERAL}{CHAPTER_UNIT}\W*")
_PAGE_MARK = re.compile(r"(?:[\s\d_/第页頁续續-]|[(（][^)）]{1,10}[)）]){0,15}")


def stories(text: str, documents: list[Section]) -> list[str]:
    """Each one's title and story, without the heading where a web page printed it again."""
    return [f"{section.title}\n{_story(text, section)}" for section in documents]


def cleaned_stories(text: str, documents: list[Section], *, unwrap: bool = True) -> list[Cleaned]:
    return clean(stories(text, documents), text[: documents[0].start], unwrap=unwrap)


def _story(text: str, section: Section) -> str:
    story, title = text[section.story_start : section.end], section.title
    if not title or title not in story:
        return story
    heading = text[section.start : section.body_start].strip()

    def is_heading(line: str) -> bool:
        before, _, after = line.partition(title)
        if heading and line.startswith(heading):
            return bool(_PAGE_MARK.fullmatch(line, len(heading)))
        return bool(_NUMBER.fullmatch(before) and _PAGE_MARK.fullmatch(after))

    lines = story.split("\n")
    return "\n".join(line for line in lines if title not in line or not is_heading(line.lstrip()))
