"""Describe each candidate name for the classifier.

No word list is used. The features are the candidate's characters, the characters around its
occurrences, its counts, and what jieba's dictionary says of it. After a change here, train the
classifier again: see benchmarks/train_names.py.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tfidf.arrays import Float32Array, FloatArray, IntArray, concatenate_ranges
from tfidf.names.candidates import NameCandidates
from tfidf.terms.cutting import SegmentedText
from tfidf.terms.dictionary import CORPUS_SIZE, DictionaryEntry, look_up
from tfidf.text.script import BMP_SIZE

MAX_CONTEXTS = 24  # occurrences of a candidate, evenly spread, whose surroundings are read
CONTEXT_RADIUS = 3  # characters that are read on each side of an occurrence
MAX_READ_LENGTH = 8  # characters that are read of a longer candidate
PRIOR_OCCURRENCES = 2  # added to a count that divides another, so that a few uses prove little
BURST_WINDOW_LENGTH = 4000  # characters, about a chapter

# The dictionary's tags that the classifier tells apart. "" is no entry, and "?" any other tag.
TAGS = ["?", "", *"nr ns nt nz n ng v vn a ad an i l d m q r p c u f s t b z j o e y k".split()]  # noqa: SIM905
_TAG_IDS = {tag: tag_id for tag_id, tag in enumerate(TAGS)}


class Overlaps(NamedTuple):
    """The pairs of candidates of which one begins or ends the other. Each array is by pair."""

    whole_ids: IntArray  # 林黛玉
    part_ids: IntArray  # 黛玉
    is_suffix: NDArray[np.bool_]  # the part ends the whole; otherwise it begins it


class Features(NamedTuple):
    """What the classifier sees of some candidates. Characters are given as `bmp_points`."""

    # These have a row for each candidate.
    counts: IntArray  # its occurrences
    characters: IntArray  # its first MAX_READ_LENGTH characters, with 0 after its end
    ends: IntArray  # its first, second, second last and last characters
    usual_neighbours: IntArray  # the commonest Chinese character on its left, and on its right
    usual_shares: Float32Array  # the share of its occurrences that have each of those two
    tags: IntArray  # the indexes in TAGS of its own tag, its first word's and its last word's
    statistics: Float32Array  # measures of its length, its counts and its neighbours
    context_counts: IntArray  # how many rows of `contexts` are its own
    # A row for each occurrence that is read, in the order of the candidates: the characters before
    # the occurrence, and then those after it.
    contexts: IntArray
    overlaps: Overlaps


class _Neighbours(NamedTuple):
    """The characters on one side of the candidates' occurrences. Each array is by candidate."""

    usual: IntArray  # the commonest Chinese character, or 0 if there is none
    usual_share: FloatArray  # nearly 1 for a fragment, such as the 云山 of 翠云山
    chinese_share: FloatArray  # low if it often begins or ends a clause
    entropy: FloatArray  # from 0 to 1; high for a whole word, which has many neighbours


def extract_features(segmented: SegmentedText, candidates: NameCandidates) -> Features:
    """Return the features of a text's candidates. There must be at least one."""
    points = segmented.code_points
    # These are indexed by candidate.
    counts = np.bincount(candidates.ids)
    lengths = np.fromiter(map(len, candidates.strings), np.int32)
    context_counts = counts.clip(max=MAX_CONTEXTS)
    first_occurrences = np.cumsum(counts) - counts

    # From here on, the occurrences are sorted by candidate, and then by offset.
    keys = np.sort(candidates.ids.astype(np.int64) * len(points) + candidates.starts)
    ids, starts = np.divmod(keys, len(points))
    left = _neighbours(ids, points[starts - 1], counts)
    right = _neighbours(ids, points[starts + lengths[ids]], counts)

    # These are indexed by context. The context of step i is i / context_count of the way through.
    owners = np.repeat(np.arange(len(counts)), context_counts)
    steps = concatenate_ranges(np.zeros_like(context_counts), context_counts)
    sampled = first_occurrences[owners] + steps * counts[owners] // context_counts[owners]
    before = starts[sampled, None] + np.arange(-CONTEXT_RADIUS, 0)
    after = (starts[sampled] + lengths[owners])[:, None] + np.arange(CONTEXT_RADIUS)

    first_starts = starts[first_occurrences]
    first_words = _words_at(segmented, first_starts)
    last_words = _words_at(segmented, first_starts + lengths - 1)
    entries = [list(map(look_up, words)) for words in (candidates.strings, first_words, last_words)]
    statistics = [
        *_length_statistics(lengths, candidates, first_words, last_words),
        *_dictionary_statistics(candidates.strings, entries, counts, len(points)),
        *_count_statistics(candidates, counts),
        _burstiness(ids, starts, counts, len(points)),
        *(left.usual_share, left.chinese_share, left.entropy),
        *(right.usual_share, right.chinese_share, right.entropy),
    ]

    positions = np.arange(MAX_READ_LENGTH)
    characters = points.take(first_starts[:, None] + positions, mode="clip")
    characters[positions >= lengths[:, None]] = 0
    last_two = points[(first_starts + lengths)[:, None] + [-2, -1]]
    last_two[lengths == 1, 0] = 0
    return Features(
        counts=counts,
        characters=characters,
        ends=np.hstack([characters[:, :2], last_two]),
        usual_neighbours=np.column_stack([left.usual, right.usual]),
        usual_shares=np.array([left.usual_share, right.usual_share], np.float32).T,
        tags=np.array([[_tag_id(entry.tag) for entry in row] for row in entries], np.uint8).T,
        statistics=np.array(statistics, np.float32).T,
        context_counts=context_counts,
        contexts=points.take(np.hstack([before, after]), mode="clip"),
        overlaps=_overlaps(candidates.strings),
    )


def _neighbours(ids: IntArray, points: IntArray, counts: IntArray) -> _Neighbours:
    """Describe one side of the candidates, from the candidate and character of each occurrence."""
    # These are indexed by distinct pair of a candidate and a character.
    pairs, pair_counts = np.unique(ids * BMP_SIZE + points, return_counts=True)
    pair_ids, pair_points = np.divmod(pairs, BMP_SIZE)
    shares = pair_counts / (counts[pair_ids] + PRIOR_OCCURRENCES)
    is_chinese = (pair_points >= 0x3400) & (pair_points < 0xA000)

    # With the count above the character in one number, the highest number gives both.
    best = np.zeros(len(counts), np.int64)
    np.maximum.at(best, pair_ids, (pair_counts * BMP_SIZE + pair_points) * is_chinese)
    usual_counts, usual_points = np.divmod(best, BMP_SIZE)
    entropy = np.bincount(pair_ids, -shares * np.log(shares))
    return _Neighbours(
        usual=usual_points.astype(np.uint16),
        usual_share=usual_counts / (counts + PRIOR_OCCURRENCES),
        chinese_share=np.bincount(pair_ids, shares * is_chinese).astype(float),
        entropy=entropy / np.log(counts + PRIOR_OCCURRENCES),
    )


def _words_at(segmented: SegmentedText, offsets: IntArray) -> list[str]:
    """Return the word of the token that holds each of these offsets."""
    tokens = segmented.tokens
    # With offsets of another type, `searchsorted` would copy the tokens' offsets.
    positions = tokens.offsets.searchsorted(offsets.astype(np.int32), "right") - 1
    return [tokens.words[word_id] for word_id in tokens.ids[positions].tolist()]


@cache
def _tag_id(tag: str) -> int:
    """Return the index in TAGS of a tag, or else of its nearest kind: nrfg counts as nr."""
    return _TAG_IDS.get(tag[:2]) or _TAG_IDS.get(tag[:1], 0)


# The statistics below are by candidate. Each is divided so that it is seldom much beyond -1 to 1.


def _length_statistics(
    lengths: IntArray, candidates: NameCandidates, first_words: list[str], last_words: list[str]
) -> list[NDArray[np.generic]]:
    """Return measures of each candidate's length, in characters and in words."""
    word_lengths = np.array([list(map(len, words)) for words in (first_words, last_words)])
    return [
        *(lengths == length for length in (1, 2, 3, 4)),
        lengths.clip(max=MAX_READ_LENGTH) / 4,
        candidates.sizes_in_words > 1,
        candidates.sizes_in_words > 2,
        *word_lengths.clip(max=4) / 2,
    ]


def _dictionary_statistics(
    strings: list[str], entries: list[list[DictionaryEntry]], counts: IntArray, text_length: int
) -> list[FloatArray]:
    """Return measures of how common each candidate and its parts are outside this book.

    `entries` has those of the candidates, then of their first words, then of their last words.
    """
    frequencies = np.array([[entry.frequency for entry in row] for row in entries])
    first_pairs = [look_up(string[:2]).frequency for string in strings]
    last_pairs = [look_up(string[-2:]).frequency for string in strings]
    count_ratio = counts / (frequencies[0] + 1)
    rate_ratio = count_ratio * CORPUS_SIZE / text_length
    is_listed = frequencies[0] > 0
    return [
        *np.log1p(frequencies) / 8,
        *np.log1p([first_pairs, last_pairs]) / 8,
        np.log(rate_ratio) / 5 * is_listed,  # high for 琥珀 in a book where it is someone's name
        np.sqrt(count_ratio).clip(max=1),
    ]


def _count_statistics(candidates: NameCandidates, counts: IntArray) -> list[FloatArray]:
    """Return measures of each candidate's count, and of how well an n-gram's words cohere."""
    share_of_highest = counts / counts.max()
    is_ngram = candidates.sizes_in_words > 1
    word_counts = np.array(
        [candidates.first_word_counts, candidates.last_word_counts, candidates.rarest_word_counts]
    )
    return [
        np.log(counts) / 3,
        np.log(share_of_highest) / 3,
        share_of_highest,
        *np.sqrt(counts / word_counts).clip(max=1) * is_ngram,
    ]


def _burstiness(ids: IntArray, starts: IntArray, counts: IntArray, text_length: int) -> FloatArray:
    """Return the log of how many windows each candidate would be in by chance, over those it is in.

    It is high for a name, which comes in bursts. `ids` and `starts` are by sorted occurrence.
    """
    window_count = text_length // BURST_WINDOW_LENGTH + 1
    cells = ids * window_count + starts // BURST_WINDOW_LENGTH
    is_new_window = np.diff(cells, prepend=-1) > 0
    expected = window_count * (1 - (1 - 1 / window_count) ** counts)
    burstiness: FloatArray = np.log(expected / np.bincount(ids[is_new_window]))
    return burstiness


def _overlaps(strings: list[str]) -> Overlaps:
    """Return every pair of the strings in which one is a prefix or a suffix of the other."""
    id_of = {string: index for index, string in enumerate(strings)}
    pairs = []
    for whole_id, whole in enumerate(strings):
        for part_length in range(1, min(len(whole), MAX_READ_LENGTH)):
            if (prefix := whole[:part_length]) in id_of:
                pairs.append((whole_id, id_of[prefix], False))
            if (suffix := whole[-part_length:]) in id_of:
                pairs.append((whole_id, id_of[suffix], True))
    whole_ids, part_ids, suffix_flags = np.array(pairs, np.intp).reshape(-1, 3).T
    return Overlaps(whole_ids, part_ids, suffix_flags.astype(bool))
