"""Count each document's terms.

By default the text is cut twice. The first cut, with the general dictionary, shows which words
the book uses and lets `discovery` find the ones that the dictionary lacks. The second is made
with the book's own vocabulary.
"""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate, pairwise
from typing import NamedTuple

from tfidf.reading.script import simplify
from tfidf.settings import Effort, Settings
from tfidf.terms.discovery import Findings, discover
from tfidf.terms.lexicon import Lexicon
from tfidf.terms.tally import Counts, Tally, add_up, tally
from tfidf.terms.tokens import GAP, Tokens
from tfidf.terms.vocabulary import Cutter, own_vocabulary, plain_vocabulary
from tfidf.workers import workers

PASSAGE = 20_000  # characters: a longer document is cut into stretches of a few chapters' length
BLOCK = 1_100_000  # words are discovered in stretches no longer than a classic novel
BATCH = 500_000  # the final cut is made in these, which keeps the progress bar moving
# Past these sizes it pays to start processes.
WORTH_PROCESSES = {"rjieba": BLOCK, "jieba": BATCH, "whitespace": 10 * BLOCK}


class _Passage(NamedTuple):
    document: int
    printed: str
    form: str  # what is cut: simplified, unless the run is raw


def count_terms(
    texts: Sequence[str], settings: Settings, lexicon: Lexicon, effort: Effort
) -> Counts:
    documents = [[*_passages(text)] for text in texts]
    owners = [owner for owner, pieces in enumerate(documents) for _ in pieces]
    printed = [piece for pieces in documents for piece in pieces]
    learning = not settings.raw and settings.segmenter != "whitespace"
    long = sum(map(len, texts)) > WORTH_PROCESSES[settings.segmenter]
    with workers(effort, worth_processes=long, rounds=2 if learning else 1) as pool:
        if learning:
            blocks = [printed[span] for span in _even_spans(printed, BLOCK)]
            studied = pool.map(partial(_study, settings), blocks)
            forms = [form for block, _ in studied for form in block]
            cutter = own_vocabulary(settings, lexicon, [findings for _, findings in studied])
        else:
            forms = printed if settings.raw else list(map(simplify, printed))
            cutter = plain_vocabulary(settings, lexicon, forms)
        passages = list(map(_Passage, owners, printed, forms))
        batches = [passages[span] for span in _even_spans(printed, BATCH)]
        tallies = pool.map(partial(_final_cut, cutter), batches)
    return add_up(tallies, settings, lexicon)


def _passages(text: str) -> Iterator[str]:
    """Stretches that break where the text does, if it ever does. Each ends in a line feed."""
    text, start = text.replace("\0", " ").replace(GAP, " "), 0
    while len(text) - start > PASSAGE:
        breaks = (text.rfind(mark, start + PASSAGE // 2, start + PASSAGE) for mark in "\n。．， ")
        end = next((at + 1 for at in breaks if at > 0), start + PASSAGE)
        yield text[start:end] + "\n"
        start = end
    yield text[start:] + "\n"


def _even_spans(passages: list[str], most: int) -> list[slice]:
    """As few runs of passages, of about equal size, as keep each near `most` or under."""
    ends = list(accumulate(map(len, passages)))
    runs = 1 if ends[-1] <= most else 2 * math.ceil(ends[-1] / most / 2)  # cores come in pairs
    run_of = [(end - 1) * runs // ends[-1] for end in ends]
    cuts = [at for at, (a, b) in enumerate(pairwise(run_of), 1) if a != b]
    return [slice(*span) for span in pairwise([0, *cuts, len(passages)])]


def _study(settings: Settings, block: list[str]) -> tuple[list[str], Findings]:
    forms = list(map(simplify, block))
    return forms, discover(settings.segmenter, forms)


def _final_cut(cutter: Cutter, batch: list[_Passage]) -> Tally:
    documents, printed, forms = zip(*batch, strict=True)
    return tally(Tokens.of(map(cutter.prepare(), forms)), documents, printed, forms)
