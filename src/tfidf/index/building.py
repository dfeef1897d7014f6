"""Count a book. A cached run never imports this, nor the segmenter behind it."""

from collections.abc import Iterator

from tfidf.chapters.section import Section
from tfidf.index.records import Counted
from tfidf.index.table import Index
from tfidf.index.user_lists import misread_lists, read_lists
from tfidf.settings import BuildOptions, Settings
from tfidf.sources.list_files import ListFiles
from tfidf.terms.cutting import BATCH, BLOCK, cut_book
from tfidf.terms.tally import tally
from tfidf.text.noise import clean
from tfidf.workers import workers

# Past so many characters it pays to start processes.
WORTH_PROCESSES = {"rjieba": BLOCK, "jieba": BATCH, "whitespace": 10 * BLOCK}


def count_book(
    text: str, documents: list[Section], lists: ListFiles, settings: Settings, build: BuildOptions
) -> Counted:
    """Each document counts with its title."""
    user, stories = read_lists(lists), list(_stories(text, documents))
    if not settings.raw:
        title_page = text[: documents[0].start]
        stories = clean(stories, title_page, unwrap=settings.segmenter != "whitespace")
    texts = [f"{section.title}\n{story}" for section, story in zip(documents, stories, strict=True)]
    long = sum(map(len, texts)) > WORTH_PROCESSES[settings.segmenter]
    with workers(build, worth_processes=long, rounds=1 + settings.discovers) as run:
        cut = cut_book(texts, settings, user, run)
    uses = tally(cut, settings, user)
    index = Index.of(
        len(texts), uses.keys, uses.spellings, cut.documents_at(uses.starts), uses.terms
    )
    return Counted(index, list(misread_lists(lists, cut.text)))


def _stories(text: str, documents: list[Section]) -> Iterator[str]:
    """Each one's text, less its own heading where that tops every page."""
    for section in documents:
        heading = text[section.start : section.body_start]
        story = text[section.story_start : section.end]
        yield story.replace(f"\n{heading.strip()}", "\n") if section.title and heading else story
