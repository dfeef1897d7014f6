"""Work out what the cache lacks. A cached run never imports this, nor the libraries behind it."""

from collections.abc import Callable, Iterator
from pathlib import Path

from tfidf.errors import TfidfError
from tfidf.index import Index
from tfidf.reading import folder_sections
from tfidf.reading.decoding import Decoded, decode
from tfidf.reading.files import File
from tfidf.reading.noise import clean
from tfidf.reading.section import Section
from tfidf.reading.split import split
from tfidf.settings import Effort, Settings
from tfidf.terms.counting import count_terms
from tfidf.word_lists import WordLists


def split_file(file: File, settings: Settings) -> tuple[list[str], list[Section]]:
    """The file's encoding, and its sections."""
    text, encoding = _decode(file, settings)
    if not text.strip():
        raise TfidfError(f"{file.name} is empty. Give a file that has text in it.")
    try:
        return [encoding], split(text, settings.heading)
    except TfidfError as error:
        raise TfidfError(f"{file.name}: {error}") from None


def split_folder(
    files: list[File], settings: Settings, library: bool
) -> tuple[list[str], list[Section]]:
    """Each file's encoding, and its section."""
    if settings.heading is not None and not library:
        raise TfidfError("In a folder of chapters each file is one chapter. Leave out --heading.")
    section_of = folder_sections.library_file if library else folder_sections.chapter_file
    encodings, sections = [], []
    for file in files:
        text, encoding = _decode(file, settings)
        encodings.append(encoding)
        sections.append(section_of(Path(file.name), text))
    return encodings, folder_sections.in_a_folder(sections)


def _decode(file: File, settings: Settings) -> Decoded:
    advice = "Save it as plain text in UTF-8, or name its encoding with --encoding."
    if settings.encoding:
        advice = "Try another --encoding, or leave that out to have it detected."
    return decode(file.read(), file.name, settings.encoding, advice)


def index_book(
    documents: list[Section],
    text_of: Callable[[int], str],
    lists: WordLists,
    settings: Settings,
    effort: Effort,
) -> tuple[Index, list[str]]:
    """The index, and any warnings. Each document counts with its title."""
    lexicon, stories = lists.lexicon(), list(_stories(documents, text_of))
    if not settings.raw:
        title_page = text_of(0)[: documents[0].start]
        stories = clean(stories, title_page, unwrap=settings.segmenter != "whitespace")
    texts = [f"{section.title}\n{story}" for section, story in zip(documents, stories, strict=True)]
    counts = count_terms(texts, settings, lexicon, effort)
    return Index.of(len(texts), *counts), list(lists.misread(texts))


def _stories(documents: list[Section], text_of: Callable[[int], str]) -> Iterator[str]:
    """Each one's text, less its own heading where that tops every page."""
    for section in documents:
        text = text_of(section.file)
        story, heading = (
            text[section.story_start : section.end],
            text[section.start : section.body_start],
        )
        yield story.replace(f"\n{heading.strip()}", "\n") if section.title and heading else story
