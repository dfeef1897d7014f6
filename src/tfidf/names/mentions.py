"""Measure where a book mentions its names, as evidence of whether two belong to one person."""

from functools import cached_property
from itertools import repeat

import numpy as np

from tfidf.arrays import Int32Array
from tfidf.lazy_regex import lazy_regex
from tfidf.terms.lexicon import FEMALE, MALE, UNKNOWN_SEX

MAX_SCENE_DISTANCE = 2000  # characters: mentions that are closer are in about the same scene
MAX_SAMPLED_MENTIONS = 200  # so many, evenly spread, are enough to judge distances by
MAX_SAMPLED_FOR_PRONOUNS = 1000  # mentions: more, because few have a pronoun after them
# Pronouns tell sex only in a book with fewer 他 than this for each 她.
MAX_HE_PER_SHE = 20
MIN_PRONOUN_COUNT = 3  # to tell a person's sex
# The share of 她 among the pronouns after a name. Some of them are about someone else.
MAX_SHE_SHARE_FOR_MALE = 0.3
MIN_SHE_SHARE_FOR_FEMALE = 0.5
# Two names in a narrated sentence count so many times as much as two in a spoken one. A speaker
# may use two names for one person in a sentence, but a narrator seldom does.
NARRATED_SENTENCE_WEIGHT = 3

# What may lie between two mentions in one sentence: a little text, with no stop or quotation mark.
_GAP_WITHIN_SENTENCE = lazy_regex(r'[^。．！？!?；\n“”「」"]{1,20}')
# From a name that opens a clause, to a 他 or 她 that opens a later one: 沈璋站了起来，他要走了。
_NAME_THEN_PRONOUN = lazy_regex(r'(?<!\w)[^\n“”「」"他她]{0,32}[，。](?P<pronoun>[他她])(?!们)')


class Mentions:
    """The occurrences of one form, or of all the forms that are taken for one person's.

    `forms` has the start offsets of each form, and its first key is the person's name. Instances
    are compared and hashed by identity. A join makes a new one, and changes none.
    """

    def __init__(self, text: str, forms: dict[str, Int32Array]) -> None:
        self.text = text
        self.forms = forms
        self.name = next(iter(forms))
        self.starts = np.sort(np.concatenate(list(forms.values())))
        self.count = len(self.starts)
        self._sample = slice(None, None, self.count // MAX_SAMPLED_MENTIONS + 1)

    def distances_to(self, other: "Mentions") -> Int32Array:
        """Return the distance in characters from each sampled mention to the other's nearest."""
        starts = self.starts[self._sample]
        following = other.starts.searchsorted(starts)
        # Two rows: the other's mention before each of ours, and the one after it.
        neighbours = other.starts.take([following - 1, following], mode="clip")
        distances: Int32Array = abs(neighbours - starts).min(axis=0)
        return distances

    def share_near(self, other: "Mentions", max_distance: int = MAX_SCENE_DISTANCE) -> float:
        """Return the share of the sampled mentions that have one of the other's near them."""
        return float(np.mean(self.distances_to(other) < max_distance))

    def share_within_span(self, other: "Mentions") -> float:
        """Return the share of the mentions that lie from the other's first scene to its last."""
        span_start = other.starts[0] - MAX_SCENE_DISTANCE
        span_end = other.starts[-1] + MAX_SCENE_DISTANCE
        first, last = self.starts.searchsorted([span_start, span_end])
        return int(last - first) / self.count

    def same_sentence_rate(self, other: "Mentions") -> float:
        """Return how often the other is close by in the same sentence, per sampled mention.

        A high rate means two people, as in 沈先生看着沈砚秋. Narration weighs more than speech, so
        the rate can pass 1. The heaviest case is left out, since one sentence may introduce a
        person by both names. Mentions with nothing between them, as in 黑旋风李逵, do not count.
        """
        starts = self.starts[self._sample]
        ends = self._ends[self._sample]
        following = other.starts.searchsorted(starts)
        previous_ends = other._ends.take(following - 1, mode="clip")
        next_starts = other.starts.take(following, mode="clip")
        # Each mention has two gaps: from the other's previous mention, and up to its next.
        gap_starts = np.append(previous_ends, ends).tolist()
        gap_ends = np.append(starts, next_starts).tolist()
        gaps = map(_GAP_WITHIN_SENTENCE.fullmatch, repeat(self.text), gap_starts, gap_ends)
        weights = [
            1 if is_in_speech(self.text, gap.start()) else NARRATED_SENTENCE_WEIGHT
            for gap in gaps
            if gap
        ]
        return (sum(weights) - max(weights, default=0)) / len(starts)

    @cached_property
    def sex_by_pronouns(self) -> int:
        """MALE or FEMALE by the pronouns that follow the name, or UNKNOWN_SEX if few or mixed."""
        step = self.count // MAX_SAMPLED_FOR_PRONOUNS + 1
        starts = self.starts[::step].tolist()
        matches = (_NAME_THEN_PRONOUN.match(self.text, start) for start in starts)
        pronouns = [match["pronoun"] for match in matches if match]
        if len(pronouns) < MIN_PRONOUN_COUNT:
            return UNKNOWN_SEX
        she_share = pronouns.count("她") / len(pronouns)
        if she_share >= MIN_SHE_SHARE_FOR_FEMALE:
            return FEMALE
        if she_share <= MAX_SHE_SHARE_FOR_MALE:
            return MALE
        return UNKNOWN_SEX

    @cached_property
    def _ends(self) -> Int32Array:
        """The end offsets of all the mentions, in order."""
        return np.sort(np.concatenate([starts + len(form) for form, starts in self.forms.items()]))


def pronouns_tell_sex(text: str) -> bool:
    """Return whether a book has 她 for women. Old books have 他 for everyone."""
    return MAX_HE_PER_SHE * text.count("她") > text.count("他")


def is_in_speech(text: str, offset: int) -> bool:
    """Return whether a quotation is open at this offset, by the marks before it on its line.

    The last of “”「」 decides, though a straight mark may close “. If there are only straight
    marks, they open and close in turn. That tells nothing in a line whose start is far away.
    """
    start = max(offset - MAX_SCENE_DISTANCE, 0)
    before = text[start:offset]
    last_mark = max("\n“”「」", key=before.rfind)  # the line feed, if there is none of them
    has_odd_straight_marks = before.rpartition(last_mark)[2].count('"') % 2 == 1
    if last_mark == "\n":
        return has_odd_straight_marks and (start == 0 or "\n" in before)
    return last_mark == "「" or (last_mark == "“" and not has_odd_straight_marks)
