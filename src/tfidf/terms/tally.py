"""Turn each word of a cut book into the term that it counts as, or drop it."""

from collections import Counter
from collections.abc import Collection, Iterator
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from tfidf.settings import Settings
from tfidf.terms.cutting import Cut
from tfidf.terms.filtering import term_filter
from tfidf.terms.tokens import Int32s
from tfidf.terms.user_words import UserWords
from tfidf.text.script import code_points, fold, fold_all


class Uses(NamedTuple):
    """The terms of a book, and every use of one: terms[i] is cut.text[starts[i]:ends[i]].

    Terms are numbered in the order of their spellings.
    """

    keys: list[str]  # folded, unless the run is raw
    spellings: list[str]  # as the book mostly has them
    terms: Int32s
    starts: Int32s
    ends: Int32s

    def joined(self, heads: dict[int, int]) -> "Uses":
        """With each term of `heads` counted as the term that it leads to."""
        head = np.arange(len(self.keys), dtype=np.int32)
        head[list(heads)] = list(heads.values())
        kept, number = np.unique(head, return_inverse=True)
        return self._replace(
            keys=[self.keys[term] for term in kept.tolist()],
            spellings=[self.spellings[term] for term in kept.tolist()],
            terms=number.astype(np.int32)[self.terms],
        )


def tally(cut: Cut, settings: Settings, user: UserWords) -> Uses:
    key_of = _keys(cut, settings, user)
    spelling_of = _spellings(cut, key_of, user)
    # Conversion depends on context, so one spelling can have two keys: 坏 is sometimes 坯.
    key_spelled = {spelling: key for key, spelling in spelling_of.items()}
    spellings = sorted(key_spelled)
    number = {spelling: n for n, spelling in enumerate(spellings)}
    term_of = np.full(len(cut.tokens.words), -1, np.int32)
    term_of[list(key_of)] = [number[spelling_of[key]] for key in key_of.values()]
    terms = term_of[cut.tokens.ids]
    kept = np.flatnonzero(terms >= 0)
    starts, ends = cut.tokens.starts[kept], cut.tokens.ends[kept]
    return Uses([key_spelled[s] for s in spellings], spellings, terms[kept], starts, ends)


def _keys(cut: Cut, settings: Settings, user: UserWords) -> dict[int, str]:
    """For each word that is a term, by its number: what it shares with the term's other forms."""
    words, is_term = cut.tokens.words, term_filter(settings, user, cut.people)
    firsts = {name: fold(first) for name, first in user.aliases.items()}
    return {
        number: firsts.get(folded, word if settings.raw else folded)
        for number, (word, folded) in enumerate(zip(words, fold_all(words), strict=True))
        if is_term(folded) and not word.isspace()
    }


def _spellings(cut: Cut, key_of: dict[int, str], user: UserWords) -> dict[str, str]:
    """Each key's commonest spelling, the most used last.

    A name known only by its aliases is as the user typed it.
    """
    typed = {fold(first): first for first in user.aliases.values()}
    best: dict[str, tuple[int, str]] = {}
    for word, printed, uses in _printings(cut, key_of):
        key = key_of[word]
        form = (0, typed[key]) if key in typed and fold(printed) != key else (uses, printed)
        if key not in best or form > best[key]:
            best[key] = form
    return {key: printed for key, (_, printed) in sorted(best.items(), key=itemgetter(1))}


def _printings(cut: Cut, words: Collection[int]) -> Iterator[tuple[int, str, int]]:
    """Each way in which the book prints one of these words, and how often."""
    tokens = cut.tokens
    differences = np.flatnonzero(code_points(cut.printed) != code_points(cut.text))
    following = np.searchsorted(tokens.ends, differences.astype(np.int32), side="right")
    inside = np.append(tokens.starts, np.int32(len(cut.text)))[following] <= differences
    changed = np.flatnonzero(np.bincount(following[inside]))
    ids, starts = tokens.ids[changed], tokens.starts[changed]
    places = zip(ids.tolist(), starts.tolist(), tokens.lengths[ids].tolist(), strict=True)
    respelled = Counter((word, cut.printed[at : at + size]) for word, at, size in places)
    yield from ((word, form, uses) for (word, form), uses in respelled.items() if word in words)
    plain = (tokens.uses - np.bincount(ids, minlength=len(tokens.words))).tolist()
    yield from ((word, tokens.words[word], plain[word]) for word in words if plain[word])
