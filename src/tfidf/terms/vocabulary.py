"""Combine the general dictionary, a book's discovered words and the user's lists, and cut by them.

`build_vocabulary` makes a dictionary for one book, and `recut` uses it for the second pass. A run
that discovers no words has only one pass, with `cutter_without_discovery`.
"""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from tfidf.arrays import BoolArray, IntArray
from tfidf.lazy_regex import lazy_regex
from tfidf.settings import SegmenterName, Settings
from tfidf.terms import segmenters
from tfidf.terms.lexicon import MAX_WORD_LENGTH, STOPWORDS
from tfidf.terms.new_words import BlockWords
from tfidf.terms.segmenters import Cutter, Segmenter, split_unwanted
from tfidf.terms.tokens import Tokens
from tfidf.terms.user_lists import UserLists, WordMatcher
from tfidf.text.script import BMP_SIZE, bmp_points, fold, fold_characters, fold_each

# Each occurrence of a discovered word adds this much to its frequency, so that the segmenter
# prefers it to the general words that overlap it.
DISCOVERED_WORD_WEIGHT = 10
# Characters. A stop word this long is a set phrase, such as 且听下回分解, which can be dropped only
# if it is cut as one word.
MIN_STOP_PHRASE_LENGTH = 4

_OUR_STOP_PHRASES = frozenset(
    word for word in STOPWORDS if len(word) >= MIN_STOP_PHRASE_LENGTH and not word.isascii()
)
# The Han characters outside the original jieba's range.
_RARE_CHARACTER = lazy_regex("[〇\u3400-\u4dff\u9fd6-\u9fff\U00020000-\U0003ffff]")


class Vocabulary(NamedTuple):
    """What the second pass needs to know of one book.

    It is plain data, with long lists of words as strings, so that it is quickly sent to a worker.
    """

    segmenter: SegmenterName
    words: str  # the segmenter's dictionary, with a space between two words
    frequencies: tuple[int, ...]  # of each of the `words`
    protected_words: frozenset[str]  # folded, and kept whole whatever the segmenter would do
    words_to_rejoin: str  # those that the first pass may have cut apart, with a NUL between two
    words_to_recut: frozenset[str]  # its words that are glued or removed, or hold a listed word


def build_vocabulary(
    settings: Settings, user: UserLists, blocks: Sequence[BlockWords]
) -> Vocabulary:
    """Return the vocabulary of a book, from what the first pass found in each of its blocks.

    1. Give a frequency to each word of the first pass, and a higher one to each discovered word.
    2. Replace the glued words (孔明曰), and those that the user removed, with their parts.
    3. Add the stop words that must be cut whole.
    4. List the words that the first pass may have wrong, and those that must be kept whole.
    """
    frequencies: Counter[str] = Counter()
    for block in blocks:
        frequencies.update(block.token_counts)
        frequencies.update(
            {word: DISCOVERED_WORD_WEIGHT * count for word, count in block.discovered.items()}
        )

    discovered = {word for block in blocks for word in block.discovered}
    glued = {word for block in blocks for word in block.glued} - discovered
    general = segmenters.general_segmenter(settings.segmenter)
    words_to_recut = _replace_with_parts(frequencies, glued, user.removed, general)

    stop_phrases = _stop_phrases(user)
    frequencies.update(stop_phrases)

    words_to_recut |= _words_containing(user.listed, frequencies)
    words_to_rejoin = user.listed.union(stop_phrases, *(block.cut_apart for block in blocks))
    # Neither jieba keeps 莉娅·沃恩 in one piece, and the original also cuts at rare characters.
    beyond_the_segmenter = {
        fold(word)
        for word in discovered & frequencies.keys()
        if "·" in word or _RARE_CHARACTER.search(word)
    }
    dictionary = _segmenter_dictionary(frequencies)
    return Vocabulary(
        segmenter=settings.segmenter,
        words=" ".join(dictionary),
        frequencies=tuple(dictionary.values()),
        protected_words=frozenset(user.listed | beyond_the_segmenter),
        words_to_rejoin="\0".join(words_to_rejoin),
        words_to_recut=frozenset(words_to_recut),
    )


def _replace_with_parts(
    frequencies: Counter[str], glued: set[str], removed: set[str], segmenter: Segmenter
) -> set[str]:
    """Move the frequency of each glued or removed word to its parts, and return those words.

    `frequencies` is changed in place: 孔明曰 leaves it, and 孔明 and 曰 each gain what it had.
    `removed` has folded words.
    """

    def is_unwanted(word: str) -> bool:
        """Return whether a word is glued or removed. It is folded only if any are removed."""
        return word in glued or (bool(removed) and fold(word) in removed)

    unwanted = set(glued)
    if removed:
        pairs = zip(frequencies, fold_each(frequencies), strict=True)
        unwanted.update(word for word, folded in pairs if folded in removed)
    for word in sorted(unwanted):
        frequency = frequencies.pop(word, 0)
        for part in split_unwanted(word, segmenter, is_unwanted):
            frequencies[part] += frequency
    return unwanted


def _stop_phrases(user: UserLists) -> list[str]:
    """Return our long Chinese stop words and all the user's, less the removed words."""
    phrases = (_OUR_STOP_PHRASES | user.stopwords) - user.removed
    return " ".join(phrases).split()  # a phrase with spaces gives each of its words


def _words_containing(listed: set[str], words: Collection[str]) -> set[str]:
    """Return those of `words` that, when folded, are or contain one of the `listed` words."""
    if not listed:
        return set()
    matcher = WordMatcher(listed)
    pairs = zip(words, fold_each(words), strict=True)
    return {word for word, folded in pairs if any(matcher.spans(folded))}


def _segmenter_dictionary(frequencies: Counter[str]) -> dict[str, int]:
    """Return the frequencies for the segmenter.

    Words that are too long, or that begin with neither a letter nor a digit, are left out.
    """
    dictionary = {
        word: frequency
        for word, frequency in frequencies.items()
        if word[0].isalnum() and len(word) <= MAX_WORD_LENGTH
    }
    # The segmenter divides each frequency by their total. This entry only raises the total, which
    # makes every further word cost more. So 贾宝玉 stays whole, although 宝玉 has a high frequency.
    dictionary["。"] = DISCOVERED_WORD_WEIGHT * frequencies.total()
    return dictionary


def recut(vocabulary: Vocabulary, tokens: Tokens) -> Tokens:
    """Return a block's tokens, with those that may be wrong cut again by the book's vocabulary.

    1. Mark the tokens of the `words_to_recut`.
    2. Mark the two tokens at each boundary that may lie inside one of the `words_to_rejoin`.
    3. Mark one more token on each side, which may take a character that is left over: 者笑/道
       becomes 者/笑道.
    4. Cut each run of marked tokens again, and put the new tokens in its place.
    """
    is_word_to_recut = np.fromiter(map(vocabulary.words_to_recut.__contains__, tokens.words), bool)
    is_marked = is_word_to_recut[tokens.ids]  # by token; changed in place below, to save copies

    is_doubtful_boundary = _character_pairs(vocabulary.words_to_rejoin).match_boundaries(tokens)
    is_marked[1:] |= is_doubtful_boundary  # the token after the boundary
    is_marked[:-1] |= is_doubtful_boundary  # the token before it
    if not is_marked.any():
        return tokens

    is_marked[1:] |= is_marked[:-1]  # the token after each run
    is_marked[:-1] |= is_marked[1:]  # the token before it

    new_tokens = _cut_marked_runs(tokens, is_marked, _vocabulary_cutter(vocabulary))
    # The offset of each character of the marked tokens, which is what the new tokens spell.
    marked_offsets = np.flatnonzero(is_marked.repeat(tokens.lengths[tokens.ids])).astype(np.int32)
    return tokens.replaced(new_tokens, starts=marked_offsets[new_tokens.offsets[:-1]])


class _CharacterPairs:
    """The pairs of characters that stand side by side in some words: 翠云 and 云山 for 翠云山."""

    def __init__(self, words: str) -> None:
        """Make a square table of the pairs in these words, which have a NUL between two."""
        points = _folded_points(words)
        characters = np.flatnonzero(np.bincount(points)[1:] > 0) + 1  # the distinct ones, but NUL
        # By code point: its row and column in the table. NUL and all other characters have 0.
        self._index_of_point = np.zeros(BMP_SIZE, np.uint32)
        self._index_of_point[characters] = np.arange(len(characters)) + 1

        indices = self._index_of_point[points]
        size = len(characters) + 1
        self._is_pair = np.zeros((size, size), bool)  # by left character, then right character
        self._is_pair[indices[:-1], indices[1:]] = True
        self._is_pair[0, :] = False
        self._is_pair[:, 0] = False

    def match_boundaries(self, tokens: Tokens) -> BoolArray:
        """Return, for each token but the last, whether a pair lies across the boundary after it."""
        indices = self._index_of_point[_folded_points("".join(tokens.words))]
        word_ends = np.cumsum(tokens.lengths)
        # By word id. `take` reads the table as one flat row, in which a cell is found at the start
        # of its row plus its column.
        row_start_of_last = indices[word_ends - 1] * len(self._is_pair)
        column_of_first = indices[word_ends - tokens.lengths]
        cells = row_start_of_last.take(tokens.ids[:-1]) + column_of_first.take(tokens.ids[1:])
        is_pair: BoolArray = self._is_pair.take(cells)
        return is_pair


def _folded_points(text: str) -> IntArray:
    """Return a text's `bmp_points` in one script and case, with each full stop as a middle dot.

    A book may print the dot of a foreign name as a full stop.
    """
    return bmp_points(fold_characters(text).replace(".", "·").replace("．", "·"))


# Each process builds these two once, for all its blocks.
_character_pairs = lru_cache(maxsize=1)(_CharacterPairs)


@lru_cache(maxsize=1)
def _vocabulary_cutter(vocabulary: Vocabulary) -> Cutter:
    """Return a function that cuts simplified text by the vocabulary's words and no others."""
    dictionary = zip(vocabulary.words.split(), vocabulary.frequencies, strict=True)
    segmenter = segmenters.with_dictionary(vocabulary.segmenter, dictionary)
    return _protect_words(vocabulary.protected_words, fold_characters, segmenter.cut)


def _cut_marked_runs(tokens: Tokens, is_marked: BoolArray, cut: Cutter) -> Tokens:
    """Return the tokens that `cut` gives for the runs of marked tokens, one run after another.

    The runs are cut in one call, with a NUL between two. That is always a token of its own.
    """
    words = np.fromiter([*tokens.words, "\0"], object)
    nul_id = np.int32(len(tokens.words))  # int32, as it may not fit in the type of the ids
    ids = np.where(is_marked, tokens.ids, nul_id)
    follows_marked = np.roll(is_marked, 1)  # the NUL takes the place of such a token
    text = "".join(words[ids.compress(is_marked | follows_marked)].tolist())

    with_nuls = Tokens.of(cut, ["\0" + text])  # so that NUL has the id 0
    return Tokens(words=with_nuls.words[1:], ids=with_nuls.ids[with_nuls.ids > 0] - 1)


def cutter_without_discovery(settings: Settings, user: UserLists) -> Cutter:
    """Return a function that cuts as the segmenter does with its HMM, but obeys the user's lists.

    Listed words are kept whole, and removed words are split. The whitespace segmenter ignores both.
    """
    general = segmenters.general_segmenter(settings.segmenter)
    if settings.is_presegmented:
        return general.cut

    @cache
    def split_if_removed(word: str) -> list[str]:
        """Return the parts of a removed word, or any other word as its own only part."""
        return split_unwanted(word, general, lambda part: fold(part) in user.removed)

    def cut_and_split_removed(text: str) -> list[str]:
        """Return a text's words. Removed ones are split last, as the HMM can rebuild any word."""
        return [part for word in general.cut_with_hmm(text) for part in split_if_removed(word)]

    cut = cut_and_split_removed if user.removed else general.cut_with_hmm
    return _protect_words(user.listed, fold, cut)


def _protect_words(words: Collection[str], fold_text: Callable[[str], str], cut: Cutter) -> Cutter:
    """Return a function that cuts like `cut`, but keeps each of these folded words as one token.

    The words are looked for in `fold_text(text)`, which must be as long as the text.
    """
    if not words:
        return cut
    matcher = WordMatcher(words)

    def cut_around_words(text: str) -> list[str]:
        """Return the protected words of a text, and what `cut` gives for the text between them."""
        tokens = []
        previous_end = 0
        for start, end in matcher.spans(fold_text(text)):
            tokens += cut(text[previous_end:start])
            tokens.append(text[start:end])
            previous_end = end
        return tokens + cut(text[previous_end:])

    return cut_around_words
