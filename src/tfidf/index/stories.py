"""The text of each document as it is counted."""

import re

from tfidf.chapters.section import Section
from tfidf.text.cleaning import Cleaned, clean
from tfidf.text.numerals import CHAPTER_UNIT, NUMERAL

# What may follow a heading that is printed again: （2/3）, (第2页), （下）, _2.
_PAGE_MARK = r"(?:[^\S\n]|[\d_/第页頁续續-]|[(（][^\n)）]{1,10}[)）]){0,15}"


def stories(text: str, documents: list[Section]) -> list[str]:
    """Each one's title and story, without the heading where a web page printed it again."""
    return [f"{section.title}\n{_story(text, section)}" for section in documents]


def cleaned_stories(text: str, documents: list[Section], *, unwrap: bool = True) -> list[Cleaned]:
    return clean(stories(text, documents), text[: documents[0].start], unwrap=unwrap)


def _story(text: str, section: Section) -> str:
    story = text[section.story_start : section.end]
    if not section.title or section.title not in story:
        return story
    heading = re.escape(text[section.start : section.body_start].strip() or "\0")
    numbered = rf"[^\n。“]{{0,20}}第{NUMERAL}{CHAPTER_UNIT}\W*{re.escape(section.title)}"
    return re.sub(rf"\n[^\S\n]*(?:{heading}|{numbered}){_PAGE_MARK}(?=\n)", "", story)
