"""Study one block of a book: which words it uses, and which the dictionary lacks or has wrong."""

from collections import Counter
from typing import NamedTuple

from tfidf.settings import SegmenterName
from tfidf.terms import segmenters
from tfidf.terms.discovery.dotted import dotted_names
from tfidf.terms.discovery.glue import glued_entries
from tfidf.terms.discovery.ngrams import recurring
from tfidf.terms.discovery.rules import Discovered
from tfidf.terms.tokens import Tokens

SHORT_STORY = 20_000  # characters: in one of these, a name that is used twice is no accident


class Findings(NamedTuple):
    used: Counter[str]  # the words of the first cut
    found: dict[str, int]  # the strings that behave as words here, and their uses
    glued: set[str]  # the words of the first cut that do not


def discover(name: SegmenterName, pieces: list[str]) -> Findings:
    """Study simplified pieces, each a chapter or a part of one."""
    segmenter, text = segmenters.general(name), "".join(pieces)
    tokens = Tokens.of(map(segmenter.cut, pieces))
    used = Counter(dict(zip(tokens.words, tokens.uses.tolist(), strict=True)))
    grams = recurring(pieces, tokens.starts, 2 if len(text) < SHORT_STORY else 3)
    words = Discovered(segmenter.knows)
    for gram in grams:
        if len(gram.text) == 2 and used[gram.text] == gram.uses:
            words.found[gram.text] = gram  # the dictionary cuts it whole already
        else:
            words.judge(gram)
    found = {word: gram.uses for word, gram in words.found.items()}
    return Findings(used, found | dotted_names(text), glued_entries(used, words))
