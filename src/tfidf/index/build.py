"""Count the terms of a book. A cached run imports neither this module nor the segmenter."""

from tfidf.index.cache import BookCounts
from tfidf.index.counts import Index
from tfidf.index.stories import repeated_headings, stories_to_count
from tfidf.index.word_lists import encoding_notices, read_word_lists
from tfidf.names.kinds import classify_names
from tfidf.names.resolution import resolve_names
from tfidf.settings import BuildOptions, Settings
from tfidf.sources import Split
from tfidf.sources.list_files import ListFiles
from tfidf.terms.cutting import MAX_BLOCK_LENGTH, segment_book
from tfidf.terms.occurrences import count_terms
from tfidf.text.cleaning import Cleaned
from tfidf.workers import worker_map


def count_book(
    text: str, split: Split, lists: ListFiles, settings: Settings, build: BuildOptions
) -> BookCounts:
    """Return how often each document uses each term, with the book's names and any notices.

    This is the entry point of counting. `text` is the whole book, and the documents are the
    chapters and extras in its `split`. The steps are:

    1. Read the user's dictionaries, aliases and stop words (`read_word_lists`).
    2. Take each document's title and story, and clean them of noise (`stories_to_count`).
    3. Segment them into words, and discover the words that the segmenter's dictionary lacks
       (`segment_book`). For a long book, this step may use worker processes.
    4. Decide which strings are people, places and things, and keep each whole (`classify_names`).
    5. Turn the words into terms, without stop words and words that are too short (`count_terms`).
    6. Count the forms of one name as one term, and describe each name (`resolve_names`).
    7. Look for word lists that were read in the wrong encoding (`encoding_notices`).
    8. Add up the occurrences by document and term (`Index.from_occurrences`).

    The settings can turn off parts of steps 2 to 6: see `Settings.raw`, for example.
    """
    user_lists = read_word_lists(lists)
    documents = split.documents

    character_count = sum(section.end - section.start for section in documents)
    is_long = character_count > MAX_BLOCK_LENGTH
    passes = 2 if settings.discovers_words else 1  # the second segments again, with the new words
    # The texts, and the result of `count_terms`, are passed without being kept in a variable. The
    # function that gets them can then free them, which lowers the peak memory of a long book.
    with worker_map(build, is_large_job=is_long, passes=passes, preload=segment_book) as map_items:
        stories = stories_to_count(text, split, settings)
        notes = [story.closing_note for story in stories]
        unquotable = [
            repeated_headings(text, section) + story.removed + story.closing_note
            for section, story in zip(documents, stories, strict=True)
        ]
        segmented = segment_book(_take_texts(stories), settings, user_lists, map_items)
    segmented = classify_names(segmented._replace(notes=notes), settings, user_lists)
    occurrences, cast = resolve_names(
        segmented, count_terms(segmented, settings, user_lists), user_lists, settings, documents
    )

    notices = list(encoding_notices(lists, segmented.text))
    document_of_occurrence = segmented.documents_at(occurrences.starts)
    del segmented  # also to lower the peak memory
    index = Index.from_occurrences(
        document_count=len(documents),
        keys=occurrences.keys,
        spellings=occurrences.spellings,
        documents=document_of_occurrence,
        terms=occurrences.term_ids,
    )
    return BookCounts(index=index, cast=cast, notices=notices, unquotable=unquotable)


def _take_texts(stories: list[Cleaned]) -> list[str]:
    """Return the stories' texts and empty the list, so that whoever gets them can free them."""
    texts = [story.text for story in stories]
    stories.clear()
    return texts
