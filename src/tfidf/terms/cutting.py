"""Cut a whole book into words.

By default the text is cut twice. The first cut, with the general dictionary, shows which words
the book uses and lets `discovery` find the ones that the dictionary lacks. The second is made
with the book's own vocabulary.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from tfidf.settings import Map, NameKind, SegmenterName, Settings
from tfidf.terms.discovery.study import Findings, discover
from tfidf.terms.tokens import Int32s, Tokens
from tfidf.terms.user_words import UserWords
from tfidf.terms.vocabulary import Cutter, own_vocabulary, plain_vocabulary
from tfidf.text.script import simplify

PIECE = 20_000  # characters: a longer document is cut into pieces of a few chapters' length
BLOCK = 1_100_000  # characters: words are discovered in stretches no longer than a classic novel


class Cut(NamedTuple):
    """All documents as one text, and its words."""

    printed: str
    text: str  # what was cut: the same, but simplified unless the run is raw
    tokens: Tokens  # single characters only where they may count
    ends: Int32s  # the offset at which each document ends
    # Once the names are known, by folded word:
    kinds: Mapping[str, NameKind] = {}
    chances: Mapping[str, float] = {}  # of being a person, for any string that was considered

    def documents_at(self, offsets: Int32s) -> Int32s:
        return np.searchsorted(self.ends, offsets, side="right").astype(np.int32)


def cut_book(texts: Sequence[str], settings: Settings, user: UserWords, run: Map) -> Cut:
    """`run` is called once for each of the two cuts, or just once if no words are discovered."""
    documents = [[*_pieces(text)] for text in texts]
    printed = [piece for pieces in documents for piece in pieces]
    if settings.discovers:
        studied = list(run(partial(_study, settings.segmenter), _even_runs(printed)))
        forms = [form for block, _ in studied for form in block]
        cutter = own_vocabulary(settings, user, [findings for _, findings in studied])
    else:
        forms = printed if settings.raw else list(map(simplify, printed))
        cutter = plain_vocabulary(settings, user)
    blocks = _even_runs(forms)
    shortest = min([2, settings.min_length, *map(len, [*user.aliases, *user.kinds])])
    parts = list(run(partial(_final_cut, cutter, shortest), blocks))
    tokens = Tokens.joined(parts, [0, *accumulate(sum(map(len, block)) for block in blocks)])
    ends = np.cumsum([sum(map(len, pieces)) for pieces in documents], dtype=np.int32)
    return Cut("".join(printed), "".join(forms), tokens, ends)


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


def _study(segmenter: SegmenterName, block: list[str]) -> tuple[list[str], Findings]:
    forms = list(map(simplify, block))
    return forms, discover(segmenter, forms)


def _final_cut(cutter: Cutter, shortest: int, block: list[str]) -> Tokens:
    return Tokens.of(cutter.prepare(), block, shortest)
