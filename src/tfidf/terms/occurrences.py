"""Where a book uses each of its terms."""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import compress, count
from typing import NamedTuple

import numpy as np

from tfidf.arrays import Int32Array
from tfidf.settings import Settings
from tfidf.terms.cutting import SegmentedText
from tfidf.terms.lexicon import term_filter
from tfidf.terms.user_lists import UserLists
from tfidf.text.script import code_points, fold_each

# Where a book uses each of its terms.


class Occurrences(NamedTuple):
    """The terms of a book, and every use of one: terms[i] is cut.text[starts[i]:ends[i]].

    Terms are numbered in the order of their spellings.
    """

    keys: list[str]  # folded, unless the run is raw
    spellings: list[str]  # as the book mostly has them
    terms: Int32Array
    starts: Int32Array
    ends: Int32Array

    def counts(self) -> dict[str, int]:
        """Of each term that is used."""
        counts = np.bincount(self.terms, minlength=len(self.keys)).tolist()
        return dict(compress(zip(self.keys, counts, strict=True), counts))

    def starts_of(self, keys: Collection[str]) -> dict[str, Int32Array]:
        """Where each of these terms is used, in order."""
        wanted = np.fromiter(map(keys.__contains__, self.keys), bool)
        kept = np.flatnonzero(wanted[self.terms])
        kept = kept[np.argsort(self.terms[kept], kind="stable")]
        terms, firsts = np.unique(self.terms[kept], return_index=True)
        parts = np.split(self.starts[kept], firsts)[1:]
        return {self.keys[term]: at for term, at in zip(terms.tolist(), parts, strict=True)}

    def including(self, forms: dict[str, Int32Array], printed: str) -> "Occurrences":
        """With these uses of some forms in place of all that they overlap. `joined` must follow."""
        if not forms:
            return self
        spelling_of = {
            form: _spelling(printed, starts, len(form)) for form, starts in forms.items()
        }
        uses, number = self._with_terms(spelling_of)
        starts, sizes = np.concatenate([*forms.values()]), [*map(len, forms.values())]
        terms = np.repeat([number[form] for form in forms], sizes)
        ends = starts + np.repeat([*map(len, forms)], sizes).astype(np.int32)
        kept = np.ones(len(self.terms), bool)
        firsts, lasts = self.ends.searchsorted(starts, "right"), self.starts.searchsorted(ends)
        for first, last in zip(firsts.tolist(), lasts.tolist(), strict=True):
            kept[first:last] = False
        order = np.argsort(starts)
        places = self.starts[kept].searchsorted(starts[order])
        columns = zip(self[2:], (terms, starts, ends), strict=True)
        merged = (np.insert(old[kept], places, new[order]) for old, new in columns)
        return Occurrences(uses.keys, uses.spellings, *merged)

    def joined(self, heads: dict[str, str], unprinted: dict[str, str]) -> "Occurrences":
        """With each term counted as its head. `unprinted` spells the heads that are no terms."""
        uses, number = self._with_terms(unprinted)
        head = np.arange(len(uses.keys), dtype=np.int32)
        for form in heads.keys() & number.keys():
            head[number[form]] = number.get(heads[form], number[form])
        used = np.flatnonzero(np.bincount(head[np.flatnonzero(np.bincount(self.terms))])).tolist()
        used.sort(key=uses.spellings.__getitem__)
        renumbered = np.zeros_like(head)
        renumbered[used] = np.arange(len(used))
        keys, spellings = ([column[term] for term in used] for column in uses[:2])
        return Occurrences(keys, spellings, renumbered[head][self.terms], self.starts, self.ends)

    def _with_terms(self, spelling_of: dict[str, str]) -> tuple["Occurrences", dict[str, int]]:
        """With those of these that are new at the end; and every term's number."""
        new = sorted(spelling_of.keys() - self.keys)
        keys, spellings = self.keys + new, self.spellings + [spelling_of[key] for key in new]
        return Occurrences(keys, spellings, *self[2:]), dict(zip(keys, count(), strict=False))


def _spelling(printed: str, starts: Int32Array, size: int) -> str:
    """How a form is mostly printed."""
    return Counter(printed[at : at + size] for at in starts.tolist()).most_common(1)[0][0]


# Turn each word of a cut book into the term that it counts as, or drop it.

COMPARED = 1_000_000  # characters at a time, to save memory


def count_terms(cut: SegmentedText, settings: Settings, user: UserLists) -> Occurrences:
    words, is_term = cut.tokens.words, term_filter(settings, user, cut.kinds)
    # Only the words that are still used.
    every = zip(count(), words, fold_each(words), strict=False)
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
    return Occurrences(
        keys, spellings, term_of[cut.tokens.ids[kept]], bounds[kept], bounds[1:][kept]
    )


def _printings(cut: SegmentedText, words: Collection[int]) -> Iterator[tuple[int, str, int]]:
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
