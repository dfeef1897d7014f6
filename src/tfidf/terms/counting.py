"""Count each document's terms.

By default the text is cut twice. The first cut, with the general dictionary, shows which words
the book uses and lets `discovery` find the ones that the dictionary lacks. The second is made
with the book's own vocabulary.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, groupby
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from tfidf.reading.script import code_points, fold, simplify
from tfidf.settings import Settings
from tfidf.terms import segmenters
from tfidf.terms.discovery import discover
from tfidf.terms.filtering import term_filter
from tfidf.terms.lexicon import Lexicon
from tfidf.terms.tokens import Tokens
from tfidf.terms.vocabulary import Cutter, own_vocabulary, plain_vocabulary
from tfidf.workers import workers

T = TypeVar("T")

PASSAGE = 20_000  # characters: a longer document is cut into stretches about as long as a chapter
BATCH = 200_000  # one task for a worker
BLOCK = 1_200_000  # words are discovered in stretches no longer than a classic novel
# Past these sizes it pays to start processes.
WORTH_PROCESSES = {"rjieba": 2_000_000, "jieba": BATCH, "whitespace": 10_000_000}


class Counts(NamedTuple):
    """Parallel arrays: documents[i] has counts[i] uses of terms[i]. A pair may come twice."""

    keys: list[str]  # folded, unless the run is raw
    spellings: list[str]  # as the book mostly has them
    documents: NDArray[np.int32]
    terms: NDArray[np.int32]
    counts: NDArray[np.int32]


@dataclass(frozen=True)
class _Batch:
    documents: list[int]
    passages: list[str]  # each ends in a line feed


@dataclass(frozen=True)
class _Tally:
    words: list[str]
    documents: NDArray[np.int32]
    ids: NDArray[np.int32]
    counts: NDArray[np.int32]
    spellings: Counter[tuple[str, str]]  # (word, as printed) -> uses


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
        tallies = pool.map(partial(_tally, cutter), list(zip(batches, forms, strict=True)))
    return _gather(tallies, settings, lexicon)


def _batches(texts: Sequence[str]) -> list[_Batch]:
    pieces = [(document, piece) for document, text in enumerate(texts) for piece in _passages(text)]
    groups = _even_groups(pieces, [len(piece) for _, piece in pieces], BATCH)
    return [_Batch([d for d, _ in group], [piece for _, piece in group]) for group in groups]


def _passages(text: str) -> Iterator[str]:
    start = 0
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


def _tally(cutter: Cutter, task: tuple[_Batch, list[str]]) -> _Tally:
    batch, passages = task
    tokens = Tokens.of(map(cutter.cut, passages))
    starts = tokens.starts()
    passage = np.searchsorted(np.cumsum([len(p) for p in passages]), starts, side="right")
    pairs, counts = np.unique(passage * len(tokens.words) + tokens.ids, return_counts=True)
    passage, ids = np.divmod(pairs, len(tokens.words))
    return _Tally(
        tokens.words,
        np.array(batch.documents, np.int32)[passage],
        ids.astype(np.int32),
        counts.astype(np.int32),
        _spellings(tokens, starts, "".join(batch.passages), "".join(passages)),
    )


def _spellings(
    tokens: Tokens, starts: NDArray[np.int64], printed: str, simplified: str
) -> Counter[tuple[str, str]]:
    changed = np.logical_or.reduceat(code_points(printed) != code_points(simplified), starts)
    words = [tokens.words[number] for number in tokens.ids[changed].tolist()]
    places = zip(words, starts[changed].tolist(), strict=True)
    spellings = Counter((word, printed[at : at + len(word)]) for word, at in places)
    unchanged = np.bincount(tokens.ids[~changed], minlength=len(tokens.words)).tolist()
    spellings.update({(w, w): n for w, n in zip(tokens.words, unchanged, strict=True) if n})
    return spellings


def _gather(tallies: list[_Tally], settings: Settings, lexicon: Lexicon) -> Counts:
    """Give every word the number of the term that it counts as, and drop those that count as none."""
    spellings: Counter[tuple[str, str]] = Counter()
    for tally in tallies:
        spellings.update(tally.spellings)
    words = list({word for word, _ in spellings if not word.isspace()})
    folded = dict(zip(words, fold("\n".join(words)).split("\n"), strict=False))
    is_term = term_filter(settings, lexicon)
    key_of: dict[str, str] = {}
    spelled: dict[str, str] = {}
    for (word, printed), _ in spellings.most_common():
        if word in folded and is_term(folded[word]):
            name = lexicon.aliases.get(folded[word])
            key = key_of[word] = fold(name) if name else word if settings.raw else folded[word]
            if not name or key == folded[word]:
                spelled.setdefault(key, printed)
    spelled = {fold(name): name for name in lexicon.aliases.values()} | spelled
    keys = sorted(set(key_of.values()))
    number = {key: n for n, key in enumerate(keys)}
    term_of = {word: number[key] for word, key in key_of.items()}
    terms = np.concatenate(
        [np.array([term_of.get(w, -1) for w in t.words], np.int32)[t.ids] for t in tallies]
    )
    kept = terms >= 0
    return Counts(
        keys,
        [spelled[key] for key in keys],
        np.concatenate([tally.documents for tally in tallies])[kept],
        terms[kept],
        np.concatenate([tally.counts for tally in tallies])[kept],
    )
