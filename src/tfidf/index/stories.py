"""Take from a book the text that is counted for each document: its title and its story."""

from tfidf.chapters.section import Section
from tfidf.lazy_regex import lazy_regex
from tfidf.settings import Settings
from tfidf.sources import Split
from tfidf.terms.lost_dots import restore_dots
from tfidf.text.cleaning import Cleaned, clean
from tfidf.text.noise import DAY_OFF_WORDS
from tfidf.text.numerals import CHAPTER_UNIT, ORDINAL

# What may stand before a title that is printed again: a chapter number, as in 正文 第5章.
_REPEATED_TITLE_PREFIX = lazy_regex(rf"[^。“]{{0,20}}{ORDINAL}{CHAPTER_UNIT}\W*")
# What may stand after it: nothing, or a page number such as （2/3） or _2.
_REPEATED_TITLE_SUFFIX = lazy_regex(r"(?:[\s\d_/第页頁续續-]|[(（][^)）]{1,10}[)）]){0,15}")


def stories_to_count(text: str, split: Split, settings: Settings) -> list[Cleaned]:
    """Return each document's title and story, cleaned unless the count is raw."""
    if settings.raw:
        return [Cleaned(story, [], []) for story in _uncleaned_stories(text, split.documents)]
    return cleaned_stories(text, split, settings)


def cleaned_stories(text: str, split: Split, settings: Settings) -> list[Cleaned]:
    """Return each document's title and story without noise, and the noise that was removed.

    Before cleaning, the dots of names are put back. So are the paragraphs of a hard-wrapped book,
    and a scanner's spaces are taken out, unless the text is segmented already.
    """
    documents = split.documents
    layout = split.layout_for(settings)
    stories = []
    for section in documents:
        # An extra's label is not counted as its title, but may show that it is only a notice.
        title = section.label if DAY_OFF_WORDS.search(section.label) else section.title
        body = _story_without_repeated_headings(text, section)
        restored = f"{layout.restore(title).rstrip()}\n{layout.restore(body)}"
        stories.append(restore_dots(restored, split.lost_dots))
    title_page = layout.restore(text[: min(section.start for section in documents)])
    return clean(stories, title_page, unwrap=not settings.is_presegmented)


def _uncleaned_stories(text: str, documents: list[Section]) -> list[str]:
    """Return a string for each document, with its title on the first line and then its story."""
    return [
        f"{section.title}\n{_story_without_repeated_headings(text, section)}"
        for section in documents
    ]


def repeated_headings(text: str, section: Section) -> list[str]:
    """Return the lines of a story that print its heading again, but not the bare title.

    A bare title, such as 远信, may be a word of the story too.
    """
    story = text[section.story_start : section.end]
    kept = _story_without_repeated_headings(text, section)
    if len(kept) == len(story):
        return []
    kept_lines = {*map(str.strip, kept.split("\n")), section.title}
    return [line for line in map(str.strip, story.split("\n")) if line not in kept_lines]


def _story_without_repeated_headings(text: str, section: Section) -> str:
    """Return a section's story, without the lines that print its heading again.

    A chapter that was copied from several web pages may have its heading at the top of each.
    """
    story = text[section.story_start : section.end]
    title = section.title
    if not title or title not in story:
        return story
    heading = text[section.start : section.body_start].strip()
    return "\n".join(
        line
        for line in story.split("\n")
        if title not in line or not _is_repeated_heading(line.lstrip(), heading, title)
    )


def _is_repeated_heading(line: str, heading: str, title: str) -> bool:
    """Return whether a line that has the title in it is only the heading, printed again.

    Under the heading 第5章 远信, this is true of 第5章 远信（2/3） and of 正文 第五章 远信_2. It is
    false of 远信到了。, which is a sentence of the story.
    """
    if heading and line.startswith(heading):
        return bool(_REPEATED_TITLE_SUFFIX.fullmatch(line, len(heading)))
    prefix, _title, suffix = line.partition(title)
    return bool(
        _REPEATED_TITLE_PREFIX.fullmatch(prefix) and _REPEATED_TITLE_SUFFIX.fullmatch(suffix)
    )
