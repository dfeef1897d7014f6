"""Collect what a user should be told about a book, its split and the chosen scoring."""

from collections.abc import Iterator

from tfidf.book.queries import idf_source
from tfidf.chapters.section import WHOLE_TEXT_LABEL
from tfidf.index.corpus import Corpus, Novel
from tfidf.messages import _
from tfidf.settings import DEFAULT_B, DEFAULT_K1, Scoring


def messages(
    corpus: Corpus, labels: set[str], scoring: Scoring | None, *, counts: bool
) -> list[str]:
    """Return the messages about the whole book, these sections and any scoring, each once.

    `counts` adds those that arise when the book's terms are counted.
    """
    counting_notices = corpus.counts.notices if counts else []
    found = []
    for notice in corpus.notices + counting_notices:
        is_about_whole_book = not notice.chapters
        if is_about_whole_book or labels.intersection(notice.chapters):
            found.append(str(notice))
    if scoring:
        found += _scoring_messages(corpus, scoring)
    return list(dict.fromkeys(found))


def other_splits(corpus: Corpus) -> list[str]:
    """Return a message for each other plausible split of a novel whose headings were guessed."""
    # Imported late, because no other answer from the cache needs this module.
    from tfidf.chapters.alternatives import alternative_split_notices

    if not isinstance(corpus, Novel) or corpus.heading is not None:
        return []
    notices = alternative_split_notices(corpus.text, corpus.sections, is_listed=corpus.is_listed)
    return list(map(str, notices))


def _scoring_messages(corpus: Corpus, scoring: Scoring) -> Iterator[str]:
    """Yield a message for each option that is unused, and if the book is too short for an idf."""
    has_bm25_parameters = (scoring.k1, scoring.b) != (DEFAULT_K1, DEFAULT_B)
    if has_bm25_parameters and scoring.name != "bm25":
        yield _("--k1 and --b make a difference only with --scoring bm25.")
    if scoring.idf is not None and scoring.name == "count":
        yield _("--idf makes no difference with --scoring count.")
    if scoring.idf is None and idf_source(corpus, scoring) == "general":
        if corpus.documents[0].label == WHOLE_TEXT_LABEL:
            yield _("No headings were found, so the idf is from jieba's general table.")
        else:
            yield _("There are too few chapters, so the idf is from jieba's general table.")
