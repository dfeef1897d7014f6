"""Learn a book's own words from the book alone: no model, and no list made for it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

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


def discover(segmenter: SegmenterName, block: Sequence[tuple[list[str], Tokens]]) -> Findings:
    """Study some passages, given in batches together with their first cut."""
    passages: list[str] = []
    used: Counter[str] = Counter()
    cuts, size = [], 0
    for batch, tokens in block:
        passages += batch
        used.update(tokens.counts())
        cuts.append(tokens.starts + size)
        size += sum(map(len, batch))
    grams = list(recurring(passages, np.concatenate(cuts), 2 if size < SHORT_STORY else 3))
    words = Words(segmenters.general(segmenter).knows)
    for gram in grams:
        if len(gram.text) == 2 and used[gram.text] == gram.uses:
            words.found[gram.text] = gram  # the dictionary cuts it whole already
        else:
            words.judge(gram)
    found = {text: gram.uses for text, gram in words.found.items()}
    return Findings(
        used, found | dotted_names("".join(passages)), glued_entries(used, words, grams)
    )
