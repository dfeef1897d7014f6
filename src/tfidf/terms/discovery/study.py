"""Study one block of a book: which words it uses, and which the dictionary lacks or has wrong."""

from collections import Counter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tfidf.settings import SegmenterName
from tfidf.terms import segmenters
from tfidf.terms.characters import SURNAMES, TITLES
from tfidf.terms.discovery.discovered import Discovered
from tfidf.terms.discovery.dotted import dotted_names
from tfidf.terms.discovery.glue import glued_entries
from tfidf.terms.discovery.gram import SOMETIMES
from tfidf.terms.discovery.ngrams import recurring
from tfidf.terms.discovery.rules import judge
from tfidf.terms.tags import may_be_a_name
from tfidf.terms.tokens import Tokens
from tfidf.text.script import code_points

LEAST_ALONE = 3  # uses of a given name without its surname
SHORT_STORY = 20_000  # characters: in one of these, a name that is used twice is no accident


class Findings(NamedTuple):
    used: Counter[str]  # the words of the first cut
    found: dict[str, int]  # the strings that behave as words here, and their uses
    glued: set[str]  # the words of the first cut that do not


def discover(name: SegmenterName, pieces: list[str]) -> Findings:
    """Study simplified pieces, each a chapter or a part of one."""
    segmenter, text = segmenters.general(name), "".join(pieces)
    used, cuts = _first_cut(segmenter, pieces, text)
    words = Discovered(segmenter.knows, may_be_a_name)
    for gram in recurring(pieces, cuts, 2 if len(text) < SHORT_STORY else 3):
        if len(gram.text) == 2 and used[gram.text] == gram.uses:
            words.found[gram.text] = gram  # the dictionary cuts it whole already
        else:
            judge(gram, words)
    found = {word: gram.uses for word, gram in words.found.items()}
    glued = glued_entries(used, words)
    used.update(_given_names(words))
    return Findings(used, found | dotted_names(text), glued)


def _first_cut(
    segmenter: segmenters.Segmenter, pieces: list[str], text: str
) -> tuple[Counter[str], NDArray[np.intp]]:
    """The uses of each word, and where words begin. Single characters are counted as an array."""
    tokens = Tokens.of(segmenter.cut, pieces, shortest=2)
    used = Counter(dict(zip(tokens.words, tokens.uses.tolist(), strict=True)))
    begins = ~tokens.covering(len(text))
    singles = np.bincount(code_points(text)[begins])
    used.update({chr(point): int(singles[point]) for point in np.flatnonzero(singles).tolist()})
    begins[tokens.starts] = True
    return used, np.flatnonzero(begins)


def _given_names(words: Discovered) -> dict[str, int]:
    """The 俊武 of 金俊武, and its uses alone. The full name makes it look a fragment."""
    return {
        name[1:]: gram.rest_uses - gram.uses
        for name, gram in words.found.items()
        if len(name) == 3
        and name[0] in SURNAMES
        and name[1:] not in words
        and name[-1] not in TITLES
        if gram.uses + LEAST_ALONE <= gram.rest_uses <= gram.uses / SOMETIMES
    }
