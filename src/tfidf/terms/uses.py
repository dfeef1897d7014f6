"""Where a book uses each of its terms."""

from collections import Counter
from collections.abc import Collection
from itertools import compress, count
from typing import NamedTuple

import numpy as np

from tfidf.arrays import Int32s


class Uses(NamedTuple):
    """The terms of a book, and every use of one: terms[i] is cut.text[starts[i]:ends[i]].

    Terms are numbered in the order of their spellings.
    """

    keys: list[str]  # folded, unless the run is raw
    spellings: list[str]  # as the book mostly has them
    terms: Int32s
    starts: Int32s
    ends: Int32s

    def counts(self) -> dict[str, int]:
        """Of each term that is used."""
        counts = np.bincount(self.terms, minlength=len(self.keys)).tolist()
        return dict(compress(zip(self.keys, counts, strict=True), counts))

    def starts_of(self, keys: Collection[str]) -> dict[str, Int32s]:
        """Where each of these terms is used, in order."""
        wanted = np.fromiter(map(keys.__contains__, self.keys), bool)
        kept = np.flatnonzero(wanted[self.terms])
        kept = kept[np.argsort(self.terms[kept], kind="stable")]
        terms, firsts = np.unique(self.terms[kept], return_index=True)
        parts = np.split(self.starts[kept], firsts)[1:]
        return {self.keys[term]: at for term, at in zip(terms.tolist(), parts, strict=True)}

    def including(self, forms: dict[str, Int32s], printed: str) -> "Uses":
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
        return Uses(uses.keys, uses.spellings, *merged)

    def joined(self, heads: dict[str, str], unprinted: dict[str, str]) -> "Uses":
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
        return Uses(keys, spellings, renumbered[head][self.terms], self.starts, self.ends)

    def _with_terms(self, spelling_of: dict[str, str]) -> tuple["Uses", dict[str, int]]:
        """With those of these that are new at the end; and every term's number."""
        new = sorted(spelling_of.keys() - self.keys)
        keys, spellings = self.keys + new, self.spellings + [spelling_of[key] for key in new]
        return Uses(keys, spellings, *self[2:]), dict(zip(keys, count(), strict=False))


def _spelling(printed: str, starts: Int32s, size: int) -> str:
    """How a form is mostly printed."""
    return Counter(printed[at : at + size] for at in starts.tolist()).most_common(1)[0][0]
