"""Cut a whole book into words.

The first cut, with the general dictionary, lets `discovery` find the words that the dictionary
lacks or has wrong. The stretches that have any of those are then cut again.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from tfidf.arrays import Int32Array, IntArray
from tfidf.settings import Map, NameKind, Settings
from tfidf.terms import segmenters
from tfidf.terms.new_words import Findings, discover
from tfidf.terms.tokens import Tokens
from tfidf.terms.user_lists import UserLists
from tfidf.terms.vocabulary import own_vocabulary, plain_cutter, recut
from tfidf.text.script import bmp_points, simplify

PIECE = 20_000  # characters: a longer document is cut into pieces of a few chapters' length
BLOCK = 1_100_000  # characters: words are discovered in stretches no longer than a classic novel


class SegmentedText(NamedTuple):
    """All documents as one text, and its words."""

    printed: str
    text: str  # what was cut: the same, but simplified unless the run is raw
    points: IntArray  # its `bmp_points`
    tokens: Tokens
    ends: Int32Array  # the offset at which each document ends
    # Once the names are known, by folded word:
    kinds: Mapping[str, NameKind] = {}
    person_probabilities: Mapping[str, float] = {}  # for any string that was considered
    confidences: Mapping[str, float] = {}  # the probability of each of the `kinds`

    def documents_at(self, offsets: Int32Array) -> Int32Array:
        return np.searchsorted(self.ends, offsets, side="right").astype(np.int32)


def segment_book(
    texts: Sequence[str], settings: Settings, user: UserLists, run: Map
) -> SegmentedText:
    """`run` is called once for each of the two cuts, or just once if no words are discovered."""
    documents = [[*_pieces(text)] for text in texts]
    pieces = [piece for own in documents for piece in own]
    ends = np.cumsum([sum(map(len, own)) for own in documents], dtype=np.int32)
    del texts, documents  # here and below, for a long book's memory
    blocks = run(partial(_first_cut, settings, user), _even_runs(pieces))
    forms, parts, findings = zip(*blocks, strict=True)
    printed = "".join(pieces)
    del pieces
    if settings.discovers:
        again = partial(recut, own_vocabulary(settings, user, findings))
        del findings
        parts = tuple(run(again, parts))
    points = np.concatenate([*map(bmp_points, forms)])
    return SegmentedText(printed, "".join(forms), points, Tokens.joined(parts), ends)


def _pieces(text: str) -> Iterator[str]:
    """Stretches that break where the text does, if it ever does. Each ends in a line feed."""
    text, start = text.replace("\0", " "), 0
    while len(text) - start > PIECE:
        breaks = (text.rfind(mark, start + PIECE // 2, start + PIECE) for mark in "\n。．， ")
        end = next((at + 1 for at in breaks if at > 0), start + PIECE)
        yield text[start:end] + "\n"
        start = end
    yield text[start:] + "\n"


def _even_runs(pieces: list[str]) -> list[list[str]]:
    """As few runs of pieces, of about equal size, as keep each near a block's size or under."""
    ends = list(accumulate(map(len, pieces)))
    runs = 1 if ends[-1] <= BLOCK else 2 * math.ceil(ends[-1] / BLOCK / 2)  # cores come in pairs
    run_of = [(end - 1) * runs // ends[-1] for end in ends]
    cuts = [at for at, (a, b) in enumerate(pairwise(run_of), 1) if a != b]
    return [pieces[first:last] for first, last in pairwise([0, *cuts, len(pieces)])]


def _first_cut(
    settings: Settings, user: UserLists, pieces: list[str]
) -> tuple[str, Tokens, Findings | None]:
    forms = pieces if settings.raw else list(map(simplify, pieces))
    if not settings.discovers:
        return "".join(forms), Tokens.of(plain_cutter(settings, user), forms), None
    general = segmenters.general(settings.segmenter)
    tokens = Tokens.of(general.cut, forms)
    return "".join(forms), tokens, discover(forms, tokens, general.knows)
