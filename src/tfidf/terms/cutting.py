"""Cut (segment) a whole book into words.

The first pass uses the segmenter's general dictionary, and lets `new_words` find the words that
this dictionary lacks or has wrong. The second pass cuts again wherever those words may occur.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from tfidf.arrays import Int32Array, IntArray
from tfidf.settings import Map, NameKind, Settings
from tfidf.terms import segmenters
from tfidf.terms.new_words import BlockWords, discover_words
from tfidf.terms.tokens import Tokens
from tfidf.terms.user_lists import UserLists
from tfidf.terms.vocabulary import build_vocabulary, cutter_without_discovery, recut
from tfidf.text.script import bmp_points, simplify

# Characters, or a few chapters' length. A longer document is divided into pieces, and word
# discovery treats each piece as a chapter.
MAX_PIECE_LENGTH = 20_000
# Characters, or the length of a classic novel. Words are discovered in blocks of pieces that are
# about this long or shorter, and each block is one job for a worker process.
MAX_BLOCK_LENGTH = 1_100_000

_PIECE_BREAKS = "\n。．， "  # the characters after which a piece may end, best first


class SegmentedText(NamedTuple):
    """All the documents of a book as one text, with its tokens.

    An offset is the same in `printed`, `text` and `code_points`. It is not one in the file,
    because a line feed is added after each piece of a document.
    """

    printed: str  # in the book's own characters
    text: str  # what was cut: the same, but simplified unless the run is raw
    code_points: IntArray  # the `bmp_points` of `text`
    tokens: Tokens
    document_ends: Int32Array  # by document: the offset at which it ends
    notes: Sequence[list[str]] = ()  # by document: the lines that may be an author's note
    # The rest are empty until the names are classified. Their keys are folded words.
    kinds: Mapping[str, NameKind] = {}
    person_probabilities: Mapping[str, float] = {}  # for any string that was considered
    confidences: Mapping[str, float] = {}  # the probability of each of the `kinds`

    def documents_at(self, offsets: Int32Array) -> Int32Array:
        """Return the index of the document that holds each of these offsets."""
        return np.searchsorted(self.document_ends, offsets, side="right").astype(np.int32)


def segment_book(
    texts: Sequence[str], settings: Settings, user: UserLists, run: Map
) -> SegmentedText:
    """Return the texts of a book's documents as one text, cut into tokens.

    1. Divide long documents into pieces, and group the pieces into blocks.
    2. First pass: simplify each block, cut it, and discover its words.
    3. Make one vocabulary from the words of all the blocks and from the user's lists.
    4. Second pass: with that vocabulary, cut again what the first pass may have wrong.
    5. Join the blocks.

    Unless `discovers_words`, no words are discovered, and steps 3 and 4 are left out. `run` is
    a `map` that may use other processes. It is called once for each pass.
    """
    pieces_by_document = [list(_split_into_pieces(text)) for text in texts]
    pieces = list(chain.from_iterable(pieces_by_document))
    lengths = [sum(map(len, document)) for document in pieces_by_document]
    document_ends = np.cumsum(lengths, dtype=np.int32)
    # Each `del` frees a copy of the text or a large table, to lower a long book's peak of memory.
    del texts, pieces_by_document

    results = run(partial(_first_pass, settings, user), _group_into_blocks(pieces))
    block_texts, block_tokens, block_words = zip(*results, strict=True)
    printed = "".join(pieces)
    del pieces

    if settings.discovers_words:
        vocabulary = build_vocabulary(settings, user, block_words)
        del block_words
        block_tokens = tuple(run(partial(recut, vocabulary), block_tokens))

    points = np.concatenate([bmp_points(text) for text in block_texts])
    return SegmentedText(
        printed=printed,
        text="".join(block_texts),
        code_points=points,
        tokens=Tokens.concatenate(block_tokens),
        document_ends=document_ends,
    )


def _split_into_pieces(text: str) -> Iterator[str]:
    """Yield a text in pieces of at most MAX_PIECE_LENGTH, each with a line feed added.

    A NUL becomes a space, because later steps use NUL as a separator.
    """
    text = text.replace("\0", " ")
    start = 0
    while len(text) - start > MAX_PIECE_LENGTH:
        end = _piece_end(text, start)
        yield text[start:end] + "\n"
        start = end
    yield text[start:] + "\n"


def _piece_end(text: str, start: int) -> int:
    """Return the offset at which to end the piece that begins at `start`.

    That is after the last break of the best kind in the second half of the longest piece allowed.
    If that half has no break, the piece is as long as is allowed.
    """
    middle = start + MAX_PIECE_LENGTH // 2
    limit = start + MAX_PIECE_LENGTH
    for character in _PIECE_BREAKS:
        offset = text.rfind(character, middle, limit)
        if offset > 0:
            return offset + 1
    return limit


def _group_into_blocks(pieces: list[str]) -> list[list[str]]:
    """Return the pieces in order, in blocks of about equal length, each near BLOCK or under it.

    There is one block, or else the smallest even number that will do, as cores come in pairs.
    """
    piece_ends = list(accumulate(map(len, pieces)))
    total_length = piece_ends[-1]
    block_count = (
        1
        if total_length <= MAX_BLOCK_LENGTH
        else 2 * math.ceil(total_length / MAX_BLOCK_LENGTH / 2)
    )
    blocks = defaultdict(list)
    for piece, end in zip(pieces, piece_ends, strict=True):
        block_of_last_character = (end - 1) * block_count // total_length
        blocks[block_of_last_character].append(piece)
    return list(blocks.values())


def _first_pass(
    settings: Settings, user: UserLists, pieces: list[str]
) -> tuple[str, Tokens, BlockWords | None]:
    """Return one block's text, its tokens, and what word discovery found in it.

    The text is simplified unless the run is raw. Without discovery there is no second pass, so
    the user's lists are applied here, and the third value is None.
    """
    if not settings.raw:
        pieces = [simplify(piece) for piece in pieces]
    if not settings.discovers_words:
        return "".join(pieces), Tokens.of(cutter_without_discovery(settings, user), pieces), None
    segmenter = segmenters.general_segmenter(settings.segmenter)
    tokens = Tokens.of(segmenter.cut, pieces)
    return "".join(pieces), tokens, discover_words(pieces, tokens, segmenter.has_word)
