"""Turn each word of a cut book into the term that it counts as, or drop it."""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import compress, count

import numpy as np

from tfidf.settings import Settings
from tfidf.terms.cutting import Cut
from tfidf.terms.filtering import term_filter
from tfidf.terms.user_words import UserWords
from tfidf.terms.uses import Uses
from tfidf.text.script import code_points, fold_all

COMPARED = 1_000_000  # characters at a time, to save memory


def tally(cut: Cut, settings: Settings, user: UserWords) -> Uses:
    words, is_term = cut.tokens.words, term_filter(settings, user, cut.kinds)
    # Only the words that are still used.
    every = zip(count(), words, fold_all(words), strict=False)
    key_of = {
        number: word if settings.raw and folded not in user.aliases else folded
        for number, word, folded in compress(every, cut.tokens.uses.tolist())
        if is_term(folded) and not word.isspace()
    }
    best: dict[str, tuple[int, str]] = {}  # each key's commonest spelling
    for word, printed, uses in _printings(cut, key_of):
        if (key := key_of[word]) not in best or (uses, printed) > best[key]:
            best[key] = uses, printed
    # Conversion depends on context, so one spelling can have two keys: 坏 is sometimes 坯.
    key_spelled: dict[str, str] = {}
    for key, (_, printed) in best.items():
        if printed == key or printed not in key_spelled:
            key_spelled[printed] = key
    number = dict(zip(spellings := sorted(key_spelled), count(), strict=False))
    term_of = np.full(len(words), -1, np.int32)
    term_of[list(key_of)] = [number[best[key][1]] for key in key_of.values()]
    kept, bounds = np.flatnonzero((term_of >= 0)[cut.tokens.ids]), cut.tokens.bounds
    keys = [*map(key_spelled.__getitem__, spellings)]
    return Uses(keys, spellings, term_of[cut.tokens.ids[kept]], bounds[kept], bounds[1:][kept])


def _printings(cut: Cut, words: Collection[int]) -> Iterator[tuple[int, str, int]]:
    """Each way in which the book prints one of these words, and how often."""
    tokens = cut.tokens
    parts = (slice(at, at + COMPARED) for at in range(0, len(cut.text), COMPARED))
    differ = [code_points(cut.printed[part]) != code_points(cut.text[part]) for part in parts]
    differences = np.flatnonzero(np.concatenate(differ))
    holding = tokens.bounds[1:].searchsorted(differences.astype(np.int32), "right")
    changed = holding[np.diff(holding, prepend=-1) > 0]
    ids, starts = tokens.ids[changed], tokens.bounds[changed]
    places = zip(ids.tolist(), starts.tolist(), tokens.lengths[ids].tolist(), strict=True)
    respelled = Counter((word, cut.printed[at : at + size]) for word, at, size in places)
    yield from ((word, form, uses) for (word, form), uses in respelled.items() if word in words)
    plain = (tokens.uses - np.bincount(ids, minlength=len(tokens.words))).tolist()
    yield from ((word, tokens.words[word], plain[word]) for word in words if plain[word])
