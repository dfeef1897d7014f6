"""Measure the strings (n-grams) that recur in a text, so that `word_rules` can pick the words.

Strings grow by one character at a time, and only those that recur grow further. In the text
翠云山，翠云山，云 with a minimum count of 2, the offsets are grouped like this:

    length 1   翠 [0, 4]    云 [1, 5, 8]    山 [2, 6]
    length 2   翠云 [0, 4]  云山 [1, 5]
    length 3   翠云山 [0, 4]

Each length keeps, for every offset, the count of the string that starts there. So the parts of a
string are looked up by offset. 云山 takes 2 of the 3 occurrences of its prefix 云, and both of its
suffix 山. The greater of those shares, 1, is its cohesion. But 翠云山, one offset earlier, takes
all the occurrences of 云山, whose top neighbour share is therefore 1 too: it is only a fragment.

Here a chapter is one of the pieces that `cutting` makes: a document, or a part of a long one.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tfidf.arrays import BoolArray, FloatArray, IntArray, downcast
from tfidf.terms.lexicon import (
    DEMONSTRATIVES,
    JAPANESE_SURNAME_ENDINGS,
    NAME_SUFFIXES,
    NUMERALS,
    PARTICLES,
    SPEECH_VERBS,
    SURNAMES,
    TITLES,
    TRANSLITERATION,
    WEAK_ENDS,
    WEAK_STARTS,
)
from tfidf.text.script import BMP_SIZE, code_points

MAX_NGRAM_LENGTH = 7  # characters
MAX_NATIVE_WORD_LENGTH = 5  # characters; only foreign names have more

# A string below any of these four is not reported, which spares the rules nine strings in ten.
# The share of its occurrences that start and end at token boundaries. 者笑 lies across 行者/笑道.
MIN_ALIGNED_SHARE = 0.3
MIN_REPORTED_COHESION = 0.25
MIN_COMPOUND_COUNT = 5  # occurrences, for three characters or more that look like no name
MIN_SCATTERED_PMI = 5  # bits, for a string that no chapter has twice, so cohesion means little

# A string may begin or end with a particle if the rest hardly occurs without it: 及川彻, 审神者.
MIN_SHARE_WITH_PARTICLE = 0.9  # of the occurrences of the rest
MIN_COUNT_WITH_PARTICLE = 15  # occurrences of the whole

# The widths of the fields of a sort key in `_longer_strings`.
_LETTER_BITS = 16
_OFFSET_BITS = 24  # enough for 16 million characters, which is far more than a block


def _character_table(*word_lists: Iterable[str]) -> BoolArray:
    """Return, by code point, whether a character is in any word of these lists."""
    characters = "".join(word for words in word_lists for word in words)
    table = np.zeros(BMP_SIZE, bool)
    table[code_points(characters)] = True
    return table


_FIRST_SPARE_POINT = 0xA000  # no letter has this code point, or a later one in the BMP
_NON_LETTER = "\0"  # what `_encode_letters` makes of punctuation and the like
_IS_IN_SURNAME = _character_table(SURNAMES)
_IS_JAPANESE = _character_table(JAPANESE_SURNAME_ENDINGS)
_IS_TRANSLITERATION = _character_table(TRANSLITERATION)
_IS_NAME_ENDING = _character_table(NAME_SUFFIXES, (title[-1] for title in TITLES))
_IS_PARTICLE = _character_table(PARTICLES)
_IS_NEVER_AT_EDGE = _character_table("的了着曰")
_IS_SPEECH = _character_table(SPEECH_VERBS)
_IS_SPEECH_OR_NON_LETTER = _character_table(SPEECH_VERBS, _NON_LETTER)
_IS_NUMERAL_OR_DEMONSTRATIVE = _character_table(NUMERALS, DEMONSTRATIVES)
_IS_DETERMINER = _character_table(DEMONSTRATIVES, "的")
_IS_POSSESSIVE = _character_table("的家")
_IS_GRAMMAR_OR_NON_LETTER = _character_table(PARTICLES, WEAK_STARTS, WEAK_ENDS, _NON_LETTER)


class Ngram(NamedTuple):
    """A recurring string with its measures. Every share lies between 0 and 1.

    A split is a place between two of its characters, with a prefix before it and a suffix after.
    """

    text: str
    total_count: int
    count_without_first: int  # the total count of text[1:]
    max_chapter_count: int  # its count in the chapter that has most
    pmi: float  # pointwise mutual information in bits, at the split where that is lowest
    # By split: the share of the prefix's occurrences in a chapter that are part of this string,
    # averaged over this string's occurrences. Index 0 is for the prefix of one character.
    prefix_shares: list[float]
    suffix_shares: list[float]  # the same for the suffix of each split
    cohesion: float  # the greater of a split's two shares, at the split where that is lowest
    # The rest are shares of its own occurrences. `_measure_contexts` has the details.
    top_neighbour_share: float  # beside its commonest neighbouring character, left or right
    before_speech_share: float  # before a verb of speaking, such as 道 or 说道
    after_numeral_share: float  # after a numeral, 这 or 那
    clause_start_share: float  # at the start of a clause, where a subject stands
    left_boundary_share: float  # after something that plainly ends a word
    right_boundary_share: float  # before something that plainly begins a word


@dataclass(frozen=True)
class _OffsetGroups:
    """The occurrences of some strings of one length, as one group of offsets for each string."""

    offsets: IntArray  # by occurrence: where it starts. Those of one string are together
    sizes: IntArray  # by string: how many occurrences it has

    def __len__(self) -> int:
        """Return the number of strings."""
        return len(self.sizes)

    @cached_property
    def group_starts(self) -> IntArray:
        """By string: the index of its first occurrence in `offsets`."""
        return np.cumsum(self.sizes) - self.sizes

    @cached_property
    def first_offsets(self) -> IntArray:
        """By string: the offset of its first occurrence."""
        return self.offsets[self.group_starts]

    def mean(self, values: NDArray[Any]) -> FloatArray:
        """Return each string's mean of values that are by occurrence. For booleans, a share.

        The values may have several rows, each of which gives a row of means.
        """
        return np.add.reduceat(values, self.group_starts, axis=-1, dtype=np.float64) / self.sizes

    def max(self, values: IntArray) -> IntArray:
        """Return each string's maximum of values that are by occurrence."""
        return np.maximum.reduceat(values, self.group_starts)

    def select(self, is_wanted: BoolArray) -> "_OffsetGroups":
        """Return the groups of only those strings for which `is_wanted` is true."""
        offsets = self.offsets.compress(is_wanted.repeat(self.sizes))
        return _OffsetGroups(offsets=offsets, sizes=self.sizes.compress(is_wanted))


class _Text(NamedTuple):
    """A text with some arrays by offset, which are padded at the end as `letters` is."""

    string: str
    letters: IntArray  # from `_encode_letters`
    is_boundary: BoolArray  # whether a token of the first pass starts here, or the text ends
    is_speech_verb: BoolArray  # whether one stands here before another (说道) or a non-letter

    def letters_at(self, offsets: IntArray) -> IntArray:
        """Return the letters at some offsets, in the type that indexes a table most quickly."""
        return self.letters[offsets].astype(np.intp)


class _Counts(NamedTuple):
    """The counts of the strings of one length. One that does not recur may be counted as 0."""

    total: IntArray  # by offset: how often the string that starts there occurs in the text
    in_chapter: IntArray  # by offset: how often it occurs in the chapter of that offset
    recurring: _OffsetGroups  # the strings that have the minimum count


def recurring_ngrams(pieces: list[str], boundaries: BoolArray, min_count: int) -> Iterator[Ngram]:
    """Yield, shortest first, the strings that occur `min_count` times or more and may be words.

    1. Count the strings of each length, in the whole text and in each chapter.
    2. For each length from 2 on, drop the strings that no rule could take for a word.
    3. Measure the rest, and drop those whose parts hardly belong together.

    `boundaries` says, by offset in the joined pieces, where the first pass cut them.
    """
    string = "".join(pieces)
    letters = _encode_letters(string)
    counts = _count_ngrams(letters, [len(piece) for piece in pieces], min_count)
    text = _Text(
        string=string,
        letters=letters,
        is_boundary=np.append(boundaries, np.zeros(len(letters) - len(boundaries), bool)),
        is_speech_verb=_IS_SPEECH.take(letters[:-1]) & _IS_SPEECH_OR_NON_LETTER.take(letters[1:]),
    )
    for length in range(2, MAX_NGRAM_LENGTH + 1):
        if not counts[length].recurring:
            return
        candidates = _candidates(length, text, counts)
        if candidates:
            yield from _measure(candidates, length, text, counts)


def _encode_letters(text: str) -> IntArray:
    """Return, by offset, the code point of each letter, and 0 for every other character.

    A letter is a Han character, or a Latin letter with no other beside it, as in 阿Q. Zeros are
    added at the end, so that it is safe to look past a string there, or at offset -1. A Han
    character beyond the BMP, such as 𠮷, gets a spare code point within it.
    """
    points = code_points(text + _NON_LETTER * (MAX_NGRAM_LENGTH + 2))
    # Bit 0x20 makes a letter lower case. The type is unsigned, so a point below "a" becomes huge.
    is_latin = (points | 0x20) - ord("a") < 26
    is_lone_latin = is_latin.copy()
    is_lone_latin[1:] &= ~is_latin[:-1]
    is_lone_latin[:-1] &= ~is_latin[1:]
    is_han = ((points >= 0x3400) & (points <= 0x9FFF)) | (points == ord("〇"))
    letters: IntArray = (points * (is_lone_latin | is_han)).astype(np.uint16)  # times False is 0
    rare_offsets = np.flatnonzero((points >= 0x20000) & (points < 0x40000))
    if rare_offsets.size:
        _, rare_ids = np.unique(points[rare_offsets], return_inverse=True)
        letters[rare_offsets] = np.minimum(_FIRST_SPARE_POINT + rare_ids, BMP_SIZE - 1)
    return letters


def _count_ngrams(
    letters: IntArray, chapter_lengths: list[int], min_count: int
) -> dict[int, _Counts]:
    """Return the counts of the strings of letters, by length, from 1 to MAX_NGRAM_LENGTH + 1.

    They end sooner, at the first length of which no string recurs.
    The last length serves only to count the neighbours of the one before it. Each round adds a
    letter to the strings that recur, and groups the occurrences of the longer strings by one sort.
    """
    chapter_numbers = downcast(np.arange(len(chapter_lengths)))
    chapter_of_offset = chapter_numbers.repeat(chapter_lengths)
    counts = {1: _count_letters(letters, chapter_lengths)}
    for length in range(2, MAX_NGRAM_LENGTH + 2):
        groups = _longer_strings(letters, counts[length - 1], length, min_count)
        is_new_chapter = _differs_from_previous(chapter_of_offset[groups.offsets])
        is_new_chapter[groups.group_starts] = True
        chapter_counts = _run_lengths(is_new_chapter)  # by string and chapter
        counts[length] = _Counts(
            total=_counts_by_offset(groups.sizes, groups.offsets, len(letters)),
            in_chapter=_counts_by_offset(chapter_counts, groups.offsets, len(letters)),
            recurring=groups.select(groups.sizes >= min_count),
        )
        if not counts[length].recurring:
            break
    return counts


def _longer_strings(
    letters: IntArray, shorter: _Counts, length: int, min_count: int
) -> _OffsetGroups:
    """Return the strings of one length that may recur, with their occurrences.

    翠云山 may recur only if both 翠云 and 云山 do. `shorter` has the counts of such parts.
    The work is done in place, as these are the largest arrays, and fresh memory takes time.
    """
    recurs = shorter.total >= min_count  # by offset
    # By occurrence of a shorter string: its offset, and a number that stands for the string.
    offsets: IntArray
    if length == 2:
        offsets = np.flatnonzero(recurs)
        keys = letters[offsets].astype(np.int64)
    else:
        offsets = shorter.recurring.offsets
        keys = np.arange(len(shorter.recurring), dtype=np.int64).repeat(shorter.recurring.sizes)

    # With the next letter and the offset added to each key, sorting brings together the
    # occurrences of each longer string, in the order of the text.
    keys <<= _LETTER_BITS
    keys |= letters[length - 1 :][offsets]
    keys <<= _OFFSET_BITS
    keys |= offsets
    can_grow = recurs[1:][offsets]
    del offsets
    keys = keys[can_grow]
    keys.sort()

    is_new_string = _differs_from_previous(keys >> _OFFSET_BITS)
    keys &= (1 << _OFFSET_BITS) - 1
    return _OffsetGroups(offsets=keys, sizes=_run_lengths(is_new_string))


def _count_letters(letters: IntArray, chapter_lengths: list[int]) -> _Counts:
    """Return the counts of single letters. None is listed as recurring, as none is measured."""
    total = np.bincount(letters).astype(np.int32)[letters]
    total *= letters > 0  # a non-letter has the count 0, so no string grows across one
    chapters = np.split(letters, np.cumsum(chapter_lengths))  # and last the padding
    in_chapter = [np.bincount(chapter)[chapter].astype(np.uint16) for chapter in chapters]
    empty = np.zeros(0, np.intp)
    return _Counts(
        total=total,
        in_chapter=np.concatenate(in_chapter),
        recurring=_OffsetGroups(offsets=empty, sizes=empty),
    )


def _differs_from_previous(values: IntArray) -> BoolArray:
    """Return whether each value differs from the one before it. This is true of the first."""
    differs = np.ones(len(values), bool)
    differs[1:] = values[1:] != values[:-1]
    return differs


def _run_lengths(is_run_start: BoolArray) -> IntArray:
    """Return the length of each run, given where runs start: [True, False, True] gives [2, 1]."""
    (bounds,) = np.concatenate([is_run_start, [True]]).nonzero()
    return bounds[1:] - bounds[:-1]


def _counts_by_offset(group_sizes: IntArray, offsets: IntArray, text_length: int) -> IntArray:
    """Return an array that has, at each of some grouped offsets, the size of its group, else 0."""
    small_sizes = downcast(group_sizes)  # the result takes this type, as fresh memory takes time
    counts = np.zeros(text_length, small_sizes.dtype)
    counts[offsets] = small_sizes.repeat(group_sizes)
    return counts


def _candidates(length: int, text: _Text, counts: dict[int, _Counts]) -> _OffsetGroups:
    """Return the recurring strings of one length that are worth measuring.

    They have the characters of a word, and often enough start and end at token boundaries. One of
    three characters or more is dropped if it always ends in a verb of speaking, as 高老道： does.
    """
    groups = counts[length].recurring.select(_has_plausible_characters(length, text, counts))
    if not groups:
        return groups
    starts = groups.offsets
    # A verb of speaking is a word of its own, whatever the dictionary makes of 高老道：.
    ends_at_boundary = text.is_boundary[length:][starts] | text.is_speech_verb[length:][starts]
    is_wanted = groups.mean(text.is_boundary[starts] & ends_at_boundary) >= MIN_ALIGNED_SHARE
    if length > 2:
        ends_in_speech_verb = text.is_speech_verb[length - 1 :][starts]
        is_wanted &= groups.mean(ends_in_speech_verb) < 1
    return groups.select(is_wanted)


def _has_plausible_characters(length: int, text: _Text, counts: dict[int, _Counts]) -> BoolArray:
    """Return, for each recurring string of one length, whether its characters allow a word.

    Three characters or more must look like a name (翠云山), or occur MIN_COMPOUND_COUNT times.
    No string may begin with 这, 那 or 的, and few may begin or end with a particle.
    """
    groups = counts[length].recurring
    starts = groups.first_offsets  # by string, as are all the arrays below
    first = text.letters_at(starts)
    second = text.letters_at(starts + 1)
    last = text.letters_at(starts + (length - 1))
    if length == 2:
        return ~(_IS_DETERMINER[first] | _IS_PARTICLE[first] | _IS_PARTICLE[last])

    spells_sounds = _IS_TRANSLITERATION[first] & _IS_TRANSLITERATION[second]
    looks_foreign = spells_sounds | _IS_JAPANESE[second]
    looks_like_name = _IS_IN_SURNAME[first] | _IS_NAME_ENDING[last] | looks_foreign
    is_plausible: BoolArray = looks_like_name | (groups.sizes >= MIN_COMPOUND_COUNT)
    is_plausible &= ~_IS_DETERMINER[first]
    if length > MAX_NATIVE_WORD_LENGTH:
        is_plausible &= spells_sounds
    if not is_plausible.any():
        return is_plausible
    for edge, start_of_rest in (first, starts + 1), (last, starts):
        count_of_rest = counts[length - 1].total[start_of_rest]
        min_count = np.maximum(MIN_COUNT_WITH_PARTICLE, MIN_SHARE_WITH_PARTICLE * count_of_rest)
        may_have_particle = (groups.sizes >= min_count) & ~_IS_NEVER_AT_EDGE[edge]
        is_plausible &= ~_IS_PARTICLE[edge] | may_have_particle
    return is_plausible


def _measure(
    groups: _OffsetGroups, length: int, text: _Text, counts: dict[int, _Counts]
) -> Iterator[Ngram]:
    """Return an `Ngram` for each of these strings that has enough cohesion.

    A string that no chapter has twice must also have a PMI of MIN_SCATTERED_PMI.
    """
    prefix_shares, suffix_shares = _part_shares(groups, length, counts)
    # By string.
    cohesion = np.maximum(prefix_shares, suffix_shares).min(axis=1)
    max_chapter_count = groups.max(counts[length].in_chapter[groups.offsets])
    pmi = _lowest_pmi(groups, length, text, counts)
    is_cohesion_telling = (max_chapter_count > 1) | (pmi >= MIN_SCATTERED_PMI)
    is_kept = (cohesion >= MIN_REPORTED_COHESION) & is_cohesion_telling

    kept = groups.select(is_kept)
    starts = kept.first_offsets
    measures = {
        "total_count": kept.sizes,
        "count_without_first": counts[length - 1].total[starts + 1],
        "max_chapter_count": max_chapter_count[is_kept],
        "pmi": pmi[is_kept],
        "prefix_shares": prefix_shares[is_kept],
        "suffix_shares": suffix_shares[is_kept],
        "cohesion": cohesion[is_kept],
        **_measure_contexts(kept, length, text, counts[length + 1].total),
    }
    # Whole columns are converted at once, which is faster than reading the arrays item by item.
    columns = {field: values.tolist() for field, values in measures.items()}
    columns["text"] = [text.string[start : start + length] for start in starts.tolist()]
    rows = zip(*(columns[field] for field in Ngram._fields), strict=True)
    return map(Ngram._make, rows)


def _part_shares(
    groups: _OffsetGroups, length: int, counts: dict[int, _Counts]
) -> tuple[FloatArray, FloatArray]:
    """Return `Ngram.prefix_shares` and `Ngram.suffix_shares`, each by string and then by split.

    They are taken within chapters, because over a whole book a minor character's surname is mostly
    someone else's.
    """
    starts = groups.offsets
    splits = range(1, length)
    # These are by occurrence. Those of the parts have a row for each split.
    whole_counts = counts[length].in_chapter[starts]
    prefix_counts = [counts[split].in_chapter[starts] for split in splits]
    suffix_counts = [counts[length - split].in_chapter[split:][starts] for split in splits]
    return groups.mean(whole_counts / prefix_counts).T, groups.mean(whole_counts / suffix_counts).T


def _lowest_pmi(
    groups: _OffsetGroups, length: int, text: _Text, counts: dict[int, _Counts]
) -> FloatArray:
    """Return each string's pointwise mutual information, at the split where it is lowest.

    That is log2(count * letters in the text / (count of the prefix * count of the suffix)): the
    bits by which the string is commoner than if its two parts met only by chance.
    """
    starts = groups.first_offsets
    products = []  # by split, then by string
    for split in range(1, length):
        prefix_counts = counts[split].total[starts]
        suffix_counts = counts[length - split].total[starts + split]
        products.append(prefix_counts * suffix_counts.astype(float))  # integers could overflow
    letter_count = float(np.count_nonzero(text.letters))
    pmi: FloatArray = np.log2(groups.sizes * letter_count / np.max(products, axis=0))
    return pmi


def _measure_contexts(
    groups: _OffsetGroups, length: int, text: _Text, longer_counts: IntArray
) -> dict[str, FloatArray]:
    """Return the shares that describe what stands beside each string, by field of `Ngram`.

    `longer_counts` has, by offset, the total count of the string that is one character longer.
    """
    # By occurrence.
    starts = groups.offsets
    ends = starts + length
    before = text.letters_at(starts - 1)
    after = text.letters_at(ends)
    is_before_speech = text.is_speech_verb[ends]
    is_after_long_token = text.is_boundary[starts] & ~text.is_boundary[starts - 1]
    is_before_long_token = text.is_boundary[ends] & ~text.is_boundary[ends + 1]

    # However regular they are, some neighbours do not make a string a fragment: the 那 of 那罗刹,
    # the 道 of 灵吉道, 的, and a token of two characters or more, such as the 魏主 that always
    # precedes 曹髦. Multiplying by False gives those a count of 0.
    is_left_separate = _IS_DETERMINER[before] | is_after_long_token
    is_right_separate = is_before_speech | _IS_POSSESSIVE[after] | is_before_long_token
    counts_with_left = longer_counts[starts - 1] * ~is_left_separate
    counts_with_right = longer_counts[starts] * ~is_right_separate
    top_neighbour_counts = groups.max(np.maximum(counts_with_left, counts_with_right))  # by string

    flags = {
        "before_speech_share": is_before_speech,
        "after_numeral_share": _IS_NUMERAL_OR_DEMONSTRATIVE[before],
        "clause_start_share": before == ord(_NON_LETTER),
        "left_boundary_share": is_left_separate | _IS_GRAMMAR_OR_NON_LETTER[before],
        "right_boundary_share": is_right_separate | _IS_GRAMMAR_OR_NON_LETTER[after],
    }
    shares = dict(zip(flags, groups.mean(np.array(list(flags.values()))), strict=True))
    return {"top_neighbour_share": top_neighbour_counts / groups.sizes, **shares}
