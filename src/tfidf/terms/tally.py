"""Turn each word of a cut book into the term that it counts as, or drop it."""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import compress
from typing import NamedTuple

import numpy as np

from tfidf.settings import Settings
from tfidf.terms.cutting import Cut
from tfidf.terms.filtering import term_filter
from tfidf.terms.tokens import Int32s
from tfidf.terms.user_words import UserWords
from tfidf.text.script import code_points, fold_all


class Uses(NamedTuple):
    """The terms of a book, and every use of one: terms[i] is cut.text[starts[i]:ends[i]].

    Terms are numbered in the order of their spellings.
    """

    keys: list[str]  # folded, unless the run is raw
    spellings: list[str]  # as the book mostly has them
    terms: Int32s
    starts: Int32s
    ends: Int32s

    @classmethod
    def of(
        cls,
        spelling_of: dict[str, str],
        keys: list[str],
        terms: Int32s,
        starts: Int32s,
        ends: Int32s,
    ) -> "Uses":
        """From uses of keys[terms[i]], in the text's order. A key may come twice, or go unused."""
        used = [*compress(keys, np.bincount(terms, minlength=len(keys)).tolist())]
        # Conversion depends on context, so one spelling can have two keys: 坏 is sometimes 坯.
        key_of = {spelling_of[key]: key for key in used}
        key_of |= {spelling_of[key]: key for key in used if spelling_of[key] == key}
        spellings = sorted(key_of)
        number = {spelling: n for n, spelling in enumerate(spellings)}
        numbers = np.array([number.get(spelling_of[key], -1) for key in keys], np.int32)
        return cls([key_of[word] for word in spellings], spellings, numbers[terms], starts, ends)

    def counts(self) -> dict[str, int]:
        return dict(zip(self.keys, np.bincount(self.terms).tolist(), strict=True))

    def starts_of(self, keys: Collection[str]) -> dict[str, Int32s]:
        """Where each of these terms is used, in order."""
        wanted = np.fromiter(map(keys.__contains__, self.keys), bool)
        kept = np.flatnonzero(wanted[self.terms])
        kept = kept[np.argsort(self.terms[kept], kind="stable")]
        terms, firsts = np.unique(self.terms[kept], return_index=True)
        parts = np.split(self.starts[kept], firsts)[1:]
        return {self.keys[term]: at for term, at in zip(terms.tolist(), parts, strict=True)}

    def including(self, forms: dict[str, Int32s], printed: str) -> "Uses":
        """With these uses of some forms, in place of all that they overlap."""
        if not forms:
            return self
        spelling_of = {
            form: Counter(printed[at : at + len(form)] for at in starts.tolist()).most_common()[0][
                0
            ]
            for form, starts in forms.items()
        } | dict(zip(self.keys, self.spellings, strict=True))
        sizes = [len(starts) for starts in forms.values()]
        starts = np.concatenate([*forms.values()])
        terms = len(self.keys) + np.repeat(np.arange(len(forms)), sizes)
        ends = starts + np.repeat([len(form) for form in forms], sizes)
        kept = np.ones(len(self.terms), bool)
        firsts, lasts = self.ends.searchsorted(starts, "right"), self.starts.searchsorted(ends)
        for first, last in zip(firsts.tolist(), lasts.tolist(), strict=True):
            kept[first:last] = False
        order = np.argsort(starts)
        places = self.starts[kept].searchsorted(starts[order])
        columns = zip(self[2:], (terms, starts, ends), strict=True)
        merged = (np.insert(old[kept], places, new[order]) for old, new in columns)
        return Uses.of(spelling_of, [*self.keys, *forms], *merged)

    def joined(self, heads: dict[str, str], unprinted: dict[str, str]) -> "Uses":
        """With each term counted as its head. `unprinted` spells the heads that are no terms."""
        spelling_of = unprinted | dict(zip(self.keys, self.spellings, strict=True))
        return Uses.of(spelling_of, [heads.get(key, key) for key in self.keys], *self[2:])


def tally(cut: Cut, settings: Settings, user: UserWords) -> Uses:
    words, is_term = cut.tokens.words, term_filter(settings, user, cut.people)
    key_of = {
        number: word if settings.raw and folded not in user.aliases else folded
        for number, (word, folded) in enumerate(zip(words, fold_all(words), strict=True))
        if is_term(folded) and not word.isspace()
    }
    best: dict[str, tuple[int, str]] = {}  # each key's commonest spelling
    for word, printed, uses in _printings(cut, key_of):
        best[key_of[word]] = max(best.get(key_of[word], (0, "")), (uses, printed))
    term_of = np.full(len(words), -1, np.int32)
    term_of[list(key_of)] = np.arange(len(key_of))
    kept = np.flatnonzero((terms := term_of[cut.tokens.ids]) >= 0)
    starts, ends = cut.tokens.starts[kept], cut.tokens.ends[kept]
    spelling_of = {key: printed for key, (_, printed) in best.items()}
    return Uses.of(spelling_of, [*key_of.values()], terms[kept], starts, ends)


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
