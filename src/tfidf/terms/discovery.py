"""Learn a book's own words from the book alone: no model, and no list made for it."""

from collections import Counter
from typing import NamedTuple

from tfidf.settings import SegmenterName
from tfidf.terms import segmenters
from tfidf.terms.dotted import dotted_names
from tfidf.terms.glue import glued_entries
from tfidf.terms.ngrams import recurring
from tfidf.terms.rules import Words
from tfidf.terms.tokens import Tokens

SHORT_STORY = 20_000  # characters: in one of these, a name that is used twice is no accident


class Findings(NamedTuple):
    used: Counter[str]  # the words of the first cut
    found: dict[str, int]  # the strings that behave as words here, and their uses
    glued: set[str]  # the words of the first cut that do not


def discover(name: SegmenterName, passages: list[str]) -> Findings:
    """Study simplified passages, each a chapter or a part of one."""
    segmenter, text = segmenters.general(name), "".join(passages)
    tokens = Tokens.of(map(segmenter.cut, passages))
    used = Counter(tokens.counts())
    grams = recurring(passages, tokens.starts, 2 if len(text) < SHORT_STORY else 3)
    words = Words(segmenter.knows)
    for gram in grams:
        if len(gram.text) == 2 and used[gram.text] == gram.uses:
            words.found[gram.text] = gram  # the dictionary cuts it whole already
        else:
            words.judge(gram)
    found = {word: gram.uses for word, gram in words.found.items()}
    return Findings(used, found | dotted_names(text), glued_entries(used, words))
