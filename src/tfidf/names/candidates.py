"""Find the strings that may be names: a book's unusual words, and its recurring word n-grams.

An n-gram here is a run of consecutive tokens. N-grams are needed because the segmenter cuts names
such as 九阴真经 and 海蜘蛛 into words that it knows.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tfidf.arrays import BoolArray, Int32Array
from tfidf.terms.dictionary import CORPUS_SIZE, dictionary_frequency, may_be_a_name
from tfidf.terms.lexicon import PARTICLES, STOPWORDS
from tfidf.terms.tokens import Tokens

MIN_NAME_COUNT = 3  # occurrences, for any name
MIN_NAME_NGRAM_COUNT = 4  # occurrences, for an n-gram
MIN_COMMON_WORD_COUNT = 5  # occurrences, for a single character or an ordinary dictionary word
MAX_UNSCALED_BOOK_LENGTH = 2_500_000  # characters: beyond this, the last two grow with the book
# A common word is special to a book that uses it this many times as often, per character, as the
# texts that the dictionary was made from.
MIN_COMMON_WORD_RATE_RATIO = 8
MIN_SHARE_OF_RAREST_WORD = 0.1  # an n-gram's count, over the count of its rarest word
MAX_NAME_NGRAM_WORDS = 5
MAX_NAME_NGRAM_LENGTH = 8  # characters

_NEVER_IN_A_NAME_NGRAM = (
    (PARTICLES - {"者"}) | set("已亦皆虽甚还或也") | {word for word in STOPWORDS if len(word) > 1}
)


class NameCandidates(NamedTuple):
    """The strings that may be names, and where they occur. A candidate's id indexes `strings`."""

    strings: list[str]
    # Indexed by occurrence:
    ids: Int32Array  # which candidate occurs
    starts: Int32Array  # its offset in the text
    # Indexed by candidate:
    sizes_in_words: Int32Array  # how many words the segmenter cut it into
    first_word_counts: Int32Array  # how often its first word occurs, anywhere in the book
    last_word_counts: Int32Array
    rarest_word_counts: Int32Array


class _WordNgrams(NamedTuple):
    """The recurring n-grams of one size."""

    size: int  # in words
    # The index of the first token of each occurrence: all of the first n-gram's occurrences, then
    # all of the second's, and so on.
    positions: Int32Array
    counts: Int32Array  # indexed by n-gram: how many of the `positions` it has


def find_candidates(text: str, tokens: Tokens, *, with_ngrams: bool) -> NameCandidates:
    """Return the words that may be names and, if asked for, the n-grams that may be names too."""
    count_scale = max(len(text) / MAX_UNSCALED_BOOK_LENGTH, 1)
    words = _word_candidates(text, tokens, count_scale)
    if not with_ngrams:
        return words
    parts = [words]
    id_of = {string: index for index, string in enumerate(words.strings)}
    for ngrams in _recurring_ngrams(tokens, MIN_NAME_NGRAM_COUNT * count_scale):
        parts.append(_ngram_candidates(text, tokens, ngrams, id_of))
    return _concatenate(parts)


def _word_candidates(text: str, tokens: Tokens, count_scale: float) -> NameCandidates:
    """Return the candidates that are a single word."""
    is_candidate = tokens.word_counts >= MIN_NAME_COUNT  # indexed by word
    frequent_words = np.flatnonzero(is_candidate)
    frequent_counts = tokens.word_counts[frequent_words]
    is_candidate[frequent_words] = [
        _is_unusual(tokens.words[word], count / count_scale, count / len(text))
        for word, count in zip(frequent_words.tolist(), frequent_counts.tolist(), strict=True)
    ]
    candidate_of_word = np.cumsum(is_candidate, dtype=np.int32) - 1
    chosen_words = np.flatnonzero(is_candidate)
    chosen_tokens = np.flatnonzero(is_candidate[tokens.ids])
    counts = tokens.word_counts[chosen_words].astype(np.int32)
    return NameCandidates(
        strings=[tokens.words[word] for word in chosen_words.tolist()],
        ids=candidate_of_word[tokens.ids[chosen_tokens]],
        starts=tokens.offsets[chosen_tokens],
        sizes_in_words=np.ones_like(counts),
        first_word_counts=counts,
        last_word_counts=counts,
        rarest_word_counts=counts,
    )


def _is_unusual(word: str, scaled_count: float, rate_per_character: float) -> bool:
    """Return whether a word is unusual enough that it may be a name.

    A word of several characters is, if the dictionary lacks it or lists it as a name. Any other
    word must be far commoner in this book than elsewhere. This is true of 虎妞 in her own book; it
    is false of 告诉 at its usual rate, and of 2008, which does not begin with a letter.
    """
    if not word[0].isalpha() or word in PARTICLES:
        return False
    if len(word) > 1 and may_be_a_name(word):
        return True
    if scaled_count < MIN_COMMON_WORD_COUNT:
        return False
    return rate_per_character * CORPUS_SIZE >= MIN_COMMON_WORD_RATE_RATIO * dictionary_frequency(
        word
    )


def _recurring_ngrams(tokens: Tokens, min_count: float) -> Iterator[_WordNgrams]:
    """Yield the n-grams that occur at least `min_count` times, for each size from two words up.

    Each size extends the n-grams of the size before by one word, since a rare n-gram cannot begin
    a frequent one.
    """
    is_usable_word = tokens.word_counts >= min_count
    frequent_words = np.flatnonzero(is_usable_word).tolist()
    is_usable_word[frequent_words] = [_is_usable(tokens.words[word]) for word in frequent_words]
    is_usable_token = is_usable_word[tokens.ids]
    dense_word_ids = np.cumsum(is_usable_word, dtype=np.int32)  # small, to fit in a sort key

    # These two are indexed by occurrence. A prefix is the n-gram so far: at first, one word.
    positions = np.flatnonzero(is_usable_token[:-1] & is_usable_token[1:]).astype(np.int32)
    prefix_ids = dense_word_ids[tokens.ids[positions]]
    for size in range(2, MAX_NAME_NGRAM_WORDS + 1):
        # The next token always exists: the text ends with a line feed, which is not usable.
        can_grow = is_usable_token[size - 1 :][positions]
        positions = positions.compress(can_grow)
        prefix_ids = prefix_ids.compress(can_grow)
        next_word_ids = dense_word_ids[tokens.ids[size - 1 :][positions]]
        positions, counts = _group_by_ngram(positions, prefix_ids, next_word_ids)
        del next_word_ids  # for a long book's memory

        is_frequent = counts >= min_count
        positions = positions[np.repeat(is_frequent, counts)]
        counts = counts[is_frequent]
        if len(counts) == 0:
            return
        prefix_ids = np.repeat(np.arange(len(counts), dtype=np.int32), counts)
        yield _WordNgrams(size=size, positions=positions, counts=counts)


def _is_usable(word: str) -> bool:
    """Return whether an n-gram may hold this word.

    This is true of 真经; it is false of the particle 的, and of anything that does not begin with a
    Chinese character.
    """
    is_chinese = "\u3400" <= word[0] <= "\u9fff" or word[0] == "〇" or word[0] >= "\U00020000"
    return is_chinese and word not in _NEVER_IN_A_NAME_NGRAM


def _group_by_ngram(
    positions: Int32Array, prefix_ids: Int32Array, next_word_ids: Int32Array
) -> tuple[Int32Array, Int32Array]:
    """Return the positions sorted by prefix and next word, and the size of each such group.

    The three arguments are indexed by occurrence. `positions` is overwritten.
    """
    # Pack the three numbers into one key, since sorting keys is several times faster than argsort.
    # The work is in place, because these are a long book's largest arrays.
    word_limit = int(next_word_ids.max(initial=0)) + 1
    position_limit = int(positions.max(initial=0)) + 1
    keys = prefix_ids.astype(np.int64)
    keys *= word_limit
    keys += next_word_ids
    keys *= position_limit
    keys += positions
    keys.sort()
    # Unpack the positions. What is left of each key identifies its n-gram.
    np.divmod(keys, position_limit, out=(keys, positions), casting="unsafe")

    is_last_in_group = np.ones(len(keys), bool)
    is_last_in_group[:-1] = keys[1:] != keys[:-1]
    group_ends = np.flatnonzero(is_last_in_group) + 1
    return positions, np.ediff1d(group_ends, to_begin=group_ends[:1]).astype(np.int32)


def _ngram_candidates(
    text: str, tokens: Tokens, ngrams: _WordNgrams, id_of: dict[str, int]
) -> NameCandidates:
    """Return the candidates among n-grams of one size, and add the new strings to `id_of`.

    The segmenter may cut one string in several ways. The first way that we meet describes the
    string, and the others only add occurrences. So the result describes only the strings that were
    not in `id_of`, but its `ids` may refer to any string there.
    """
    size, positions, counts = ngrams
    # These are indexed by n-gram. `word_counts` has a column for each word of it.
    first_positions = positions[np.cumsum(counts) - counts]
    word_counts = tokens.word_counts[tokens.ids[first_positions[:, None] + np.arange(size)]]
    starts = tokens.offsets[first_positions]
    ends = tokens.offsets[first_positions + size]
    is_cohesive = counts >= MIN_SHARE_OF_RAREST_WORD * word_counts.min(axis=1)
    is_short = ends - starts <= MAX_NAME_NGRAM_LENGTH
    is_kept = is_cohesive & is_short & ~_has_fixed_context(tokens, ngrams)

    first_new_id = len(id_of)
    spans = zip(starts[is_kept].tolist(), ends[is_kept].tolist(), strict=True)
    strings = [text[start:end] for start, end in spans]  # indexed by kept n-gram, as `ids` is
    ids = np.array([id_of.setdefault(string, len(id_of)) for string in strings], np.int32)
    distinct_ids, first_indexes = np.unique(ids, return_index=True)
    new_indexes = first_indexes[distinct_ids >= first_new_id]
    new_word_counts = word_counts[is_kept][new_indexes].astype(np.int32)
    return NameCandidates(
        strings=[strings[index] for index in new_indexes.tolist()],
        ids=np.repeat(ids, counts[is_kept]),
        starts=tokens.offsets[positions[np.repeat(is_kept, counts)]],
        sizes_in_words=np.full(len(new_indexes), size, np.int32),
        first_word_counts=new_word_counts[:, 0],
        last_word_counts=new_word_counts[:, -1],
        rarest_word_counts=new_word_counts.min(axis=1),
    )


def _has_fixed_context(tokens: Tokens, ngrams: _WordNgrams) -> BoolArray:
    """Return, for each n-gram, whether it always lies between the same two tokens, one a word.

    Such an n-gram recurs only because its sentence does. This is true of 任务列表 if it occurs only
    in 【任务列表已更新】; it is false of a title that is always between the marks 《 and 》.
    """
    size, positions, counts = ngrams
    group_starts = np.cumsum(counts) - counts  # indexed by n-gram: where its positions begin
    # Two rows of word ids, the left neighbours and the right, with a column for each occurrence.
    neighbours = tokens.ids[np.stack([positions - 1, positions + size])]
    is_like_first = (neighbours == neighbours[:, group_starts.repeat(counts)]).all(axis=0)
    is_fixed = np.logical_and.reduceat(is_like_first, group_starts)
    fixed_pairs = neighbours[:, group_starts[is_fixed]].T.tolist()
    is_fixed[is_fixed] = [
        tokens.words[left].isalpha() or tokens.words[right].isalpha() for left, right in fixed_pairs
    ]
    return is_fixed


def _concatenate(parts: list[NameCandidates]) -> NameCandidates:
    """Return the parts as one table. Their ids must already count from the start of the first."""
    return NameCandidates(
        strings=[string for part in parts for string in part.strings],
        ids=np.concatenate([part.ids for part in parts]),
        starts=np.concatenate([part.starts for part in parts]),
        sizes_in_words=np.concatenate([part.sizes_in_words for part in parts]),
        first_word_counts=np.concatenate([part.first_word_counts for part in parts]),
        last_word_counts=np.concatenate([part.last_word_counts for part in parts]),
        rarest_word_counts=np.concatenate([part.rarest_word_counts for part in parts]),
    )
