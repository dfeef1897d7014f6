"""Apply a scoring to a book: choose its idf, and say what the user should know about that."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from tfidf.analysis import idf_tables
from tfidf.analysis.weights import Weights
from tfidf.chapters.section import WHOLE_TEXT
from tfidf.index.corpus import Corpus
from tfidf.messages import _
from tfidf.resources import general_idf
from tfidf.settings import K1, B, Scoring
from tfidf.sources.encoding import decode_list
from tfidf.sources.files import File


def idf_source(corpus: Corpus, scoring: Scoring) -> str:
    """Where the idf comes from: "book", "general" or a file."""
    if scoring.idf is not None:
        return os.fspath(scoring.idf)
    enough = corpus.settings.raw or len(corpus.documents) >= corpus.enough_documents
    return "book" if enough else "general"


def for_merging(corpus: Corpus, scoring: Scoring, documents: int) -> Scoring:
    """Return the scoring for so many documents taken as one story.

    The book's own idf is zero for a hero who is in every chapter. So `story` weighs more than half
    of a book against general Chinese, unless the user chose an idf.
    """
    is_most = 2 * documents > len(corpus.documents)
    if is_most and scoring.name == "story" and scoring.idf is None and not corpus.settings.raw:
        return replace(scoring, idf="general")
    return scoring


def weights(corpus: Corpus, scoring: Scoring) -> Weights:
    index, cast = corpus.counted.index, corpus.counted.cast
    source, idf = idf_source(corpus, scoring), None
    if source == "general":
        idf = idf_tables.look_up(index, general_idf())
    elif source != "book":
        idf = idf_tables.table_idf(index, decode_list(File.open(Path(source))).text, source)
    kinds, names = np.full(len(index.keys), "", "U6"), cast.names if cast else []
    kinds[[name.term for name in names]] = [name.kind for name in names]
    return Weights(index, scoring, idf, kinds)


def notices(corpus: Corpus, scoring: Scoring) -> Iterator[str]:
    if scoring.name != "bm25" and (scoring.k1, scoring.b) != (K1, B):
        yield _("--k1 and --b make a difference only with --scoring bm25.")
    if scoring.idf is None and idf_source(corpus, scoring) == "general":
        if corpus.documents[0].label == WHOLE_TEXT:
            yield _("No headings were found, so the idf is from jieba's general table.")
        else:
            yield _("There are too few chapters, so the idf is from jieba's general table.")
