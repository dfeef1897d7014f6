"""Count each document's terms.

By default the text is cut twice. The first cut, with the general dictionary, shows which words
the book uses and lets `discovery` find the ones that the dictionary lacks. The second is made
with the book's own vocabulary.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, groupby
from typing import TypeVar

from tfidf.reading.script import simplify
from tfidf.settings import Settings
from tfidf.terms import segmenters
from tfidf.terms.discovery import discover
from tfidf.terms.lexicon import Lexicon
from tfidf.terms.tally import Counts, Tally, add_up, tally
from tfidf.terms.tokens import GAP, Tokens
from tfidf.terms.vocabulary import Cutter, own_vocabulary, plain_vocabulary
from tfidf.workers import workers

T = TypeVar("T")

PASSAGE = 20_000  # characters: a longer document is cut into stretches about as long as a chapter
BATCH = 200_000  # one task for a worker
BLOCK = 1_200_000  # words are discovered in stretches no longer than a classic novel
# Past these sizes it pays to start processes.
WORTH_PROCESSES = {"rjieba": 2_000_000, "jieba": BATCH, "whitespace": 10_000_000}


@dataclass(frozen=True)
class _Batch:
    documents: list[int]
    passages: list[str]  # each ends in a line feed


def count_terms(
    texts: Sequence[str],
    settings: Settings,
    lexicon: Lexicon,
    *,
    processes: bool = False,
    report: Callable[[float], None] = lambda done: None,
) -> Counts:
    batches = _batches(texts)
    learning = not settings.raw and settings.segmenter != "whitespace"
    processes &= sum(map(len, texts)) > WORTH_PROCESSES[settings.segmenter]
    with workers(processes=processes, report=report, rounds=3 if learning else 1) as pool:
        if learning:
            cuts = pool.map(partial(_first_cut, settings), batches)
            blocks = _even_groups(cuts, [sum(map(len, passages)) for passages, _ in cuts], BLOCK)
            findings = pool.map(partial(discover, settings.segmenter), blocks)
            cutter = own_vocabulary(settings, lexicon, findings)
            forms = [passages for passages, _ in cuts]
        else:
            cutter = plain_vocabulary(settings, lexicon, texts)
            forms = [
                b.passages if settings.raw else list(map(simplify, b.passages)) for b in batches
            ]
        tallies = pool.map(partial(_final_cut, cutter), list(zip(batches, forms, strict=True)))
    return add_up(tallies, settings, lexicon)


def _batches(texts: Sequence[str]) -> list[_Batch]:
    pieces = [(document, piece) for document, text in enumerate(texts) for piece in _passages(text)]
    groups = _even_groups(pieces, [len(piece) for _, piece in pieces], BATCH)
    return [_Batch([d for d, _ in group], [piece for _, piece in group]) for group in groups]


def _passages(text: str) -> Iterator[str]:
    text, start = text.replace("\0", " ").replace(GAP, " "), 0
    while len(text) - start > PASSAGE:
        breaks = (text.rfind(mark, start + PASSAGE // 2, start + PASSAGE) for mark in "\n。．， ")
        end = next((at + 1 for at in breaks if at > 0), start + PASSAGE)
        yield text[start:end] + "\n"
        start = end
    yield text[start:] + "\n"


def _even_groups(items: Sequence[T], sizes: list[int], most: int) -> list[list[T]]:
    """Consecutive items in as few groups of about equal size as keep near `most` or under."""
    total = sum(sizes)
    groups = -(-total // most)
    placed = zip(accumulate(sizes), items, strict=True)
    by_group = groupby(placed, key=lambda pair: (pair[0] - 1) * groups // total)
    return [[item for _, item in group] for _, group in by_group]


def _first_cut(settings: Settings, batch: _Batch) -> tuple[list[str], Tokens]:
    passages = [simplify(passage) for passage in batch.passages]
    return passages, Tokens.of(map(segmenters.general(settings.segmenter).cut, passages))


def _final_cut(cutter: Cutter, task: tuple[_Batch, list[str]]) -> Tally:
    batch, forms = task
    return tally(Tokens.of(map(cutter.cut, forms)), batch.documents, batch.passages, forms)
