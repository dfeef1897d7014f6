"""Count a book. A cached run never imports this, nor the segmenter behind it."""

from tfidf.chapters.section import Section
from tfidf.index.cache import BookCounts
from tfidf.index.counts import Index
from tfidf.index.stories import cleaned_stories, stories
from tfidf.index.word_lists import misread_lists, read_lists
from tfidf.names.kinds import classify_names
from tfidf.names.resolution import resolve_names
from tfidf.settings import BuildOptions, Settings
from tfidf.sources.list_files import ListFiles
from tfidf.terms.cutting import BLOCK, segment_book
from tfidf.terms.occurrences import count_terms
from tfidf.workers import workers


def count_book(
    text: str, documents: list[Section], lists: ListFiles, settings: Settings, build: BuildOptions
) -> BookCounts:
    """Each document counts with its title."""
    user = read_lists(lists)
    long = sum(section.end - section.start for section in documents) > BLOCK
    rounds = 1 + settings.discovers
    with workers(build, worth_processes=long, rounds=rounds, preload=segment_book) as run:
        cut = segment_book(_stories(text, documents, settings), settings, user, run)
    cut = classify_names(cut, settings, user)
    uses, cast = resolve_names(cut, count_terms(cut, settings, user), user, settings, documents)
    notices, holders = list(misread_lists(lists, cut.text)), cut.documents_at(uses.starts)
    del cut  # for a long book's memory
    index = Index.of(len(documents), uses.keys, uses.spellings, holders, uses.terms)
    return BookCounts(index, cast, notices)


def _stories(text: str, documents: list[Section], settings: Settings) -> list[str]:
    if settings.raw:
        return stories(text, documents)
    unwrap = settings.segmenter != "whitespace"
    return [story.text for story in cleaned_stories(text, documents, unwrap=unwrap)]
