"""Study one block of a book: which of its words the dictionary lacks or has wrong."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from tfidf.terms.characters import SURNAMES, TITLES
from tfidf.terms.discovery.discovered import Discovered
from tfidf.terms.discovery.dotted import dotted_names
from tfidf.terms.discovery.glue import glued_entries
from tfidf.terms.discovery.gram import SOMETIMES
from tfidf.terms.discovery.ngrams import recurring
from tfidf.terms.discovery.rules import is_word
from tfidf.terms.tags import may_be_a_name
from tfidf.terms.tokens import Tokens

LEAST_ALONE = 3  # uses of a given name without its surname
SHORT_STORY = 20_000  # characters: in one of these, a name that is used twice is no accident


class Findings(NamedTuple):
    used: Counter[str]  # the words of the first cut, and the given names that it lacks
    found: dict[str, int]  # the strings that behave as words here, and their uses
    missed: set[str]  # those of either kind that the first cut does not always keep whole
    glued: set[str]  # the words of the first cut that are none


def discover(pieces: list[str], tokens: Tokens, in_dictionary: Callable[[str], bool]) -> Findings:
    """Study simplified pieces, each a chapter or a part of one, and their first cut."""
    text, used = "".join(pieces), tokens.counts()
    words = Discovered(in_dictionary, may_be_a_name)
    for gram in recurring(pieces, tokens.cuts, 2 if len(text) < SHORT_STORY else 3):
        cut_whole = len(gram.text) == 2 and used[gram.text] == gram.uses
        if cut_whole or is_word(gram, words):
            words.found[gram.text] = gram
    found = {word: gram.uses for word, gram in words.found.items()} | dotted_names(text)
    glued, given = glued_entries(used, words), _given_names(words)
    missed = {word for word, uses in found.items() if used[word] < uses}.union(given)
    used.update(given)
    return Findings(used, found, missed, glued)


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
