"""Where a book uses its names, which tells whether two of them can be one person's."""

import re
from functools import cached_property
from itertools import repeat

import numpy as np

from tfidf.arrays import Int32Array
from tfidf.names.address import HE, SHE

SAMPLE = 200  # uses, evenly spread, are enough to judge by
PRONOUN_SAMPLE = 1000  # but few uses have a pronoun after them
NEAR = 2000  # characters: about a scene
# The share of 她 among the pronouns that carry on from a name. Some are about someone else.
MAN, WOMAN, LEAST_PRONOUNS = 0.3, 0.5, 3
NARRATED = 3  # a speaker may call one person two things in a breath; a narrator seldom does

_ONE_SENTENCE = re.compile(r'[^。．！？!?；\n“”「」"]{1,20}')
_PRONOUN = re.compile(r'(?<!\w)[^\n“”「」"他她]{0,32}[，。]([他她])(?!们)')


class Mentions:
    """The uses of one form, or of all that are taken for one person's. The first is the name."""

    def __init__(self, text: str, forms: dict[str, Int32Array]) -> None:
        self.text, self.forms, self.name = text, forms, next(iter(forms))
        self.starts = np.sort(np.concatenate([*forms.values()]))
        self.count = len(self.starts)
        self._sample = slice(None, None, self.count // SAMPLE + 1)

    def distances(self, other: "Mentions") -> Int32Array:
        """From each sampled use to the other's nearest."""
        mine = self.starts[self._sample]
        after = other.starts.searchsorted(mine)
        nearest: Int32Array = abs(other.starts.take([after - 1, after], mode="clip") - mine).min(0)
        return nearest

    def near(self, other: "Mentions", reach: int = NEAR) -> float:
        """The share of the uses that have the other near."""
        return float(np.mean(self.distances(other) < reach))

    def within(self, other: "Mentions") -> float:
        """The share of the uses that lie between the other's first and last, or near them."""
        first, last = self.starts.searchsorted([other.starts[0] - NEAR, other.starts[-1] + NEAR])
        return int(last - first) / self.count

    def together(self, other: "Mentions") -> float:
        """The share of the uses with the other in their sentence, but for one introduction."""
        starts, ends = self.starts[self._sample], self._ends[self._sample]
        after = other.starts.searchsorted(starts)
        lefts = np.append(other._ends.take(after - 1, mode="clip"), ends).tolist()
        rights = np.append(starts, other.starts.take(after, mode="clip")).tolist()
        gaps = filter(None, map(_ONE_SENTENCE.fullmatch, repeat(self.text), lefts, rights))
        weights = sorted(1 if self._is_spoken(gap.start()) else NARRATED for gap in gaps)
        return sum(weights[:-1]) / len(starts)

    @cached_property
    def sex(self) -> int:
        """HE or SHE by the pronouns that carry on from a clause that it opens, or else 0."""
        starts = self.starts[:: self.count // PRONOUN_SAMPLE + 1].tolist()
        said = [match[1] for at in starts if (match := _PRONOUN.match(self.text, at))]
        if len(said) < LEAST_PRONOUNS:
            return 0
        share = said.count("她") / len(said)
        return SHE if share >= WOMAN else HE if share <= MAN else 0

    @cached_property
    def _ends(self) -> Int32Array:
        return np.sort(np.concatenate([at + len(form) for form, at in self.forms.items()]))

    def _is_spoken(self, at: int) -> bool:
        return max("\n“”「」", key=self.text[max(at - NEAR, 0) : at].rfind) in "“「"
