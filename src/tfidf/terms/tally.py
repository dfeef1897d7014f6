"""Count the tokens of a batch of text, and add the batches up into terms."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tfidf.reading.script import code_points, fold, fold_all
from tfidf.settings import Settings
from tfidf.terms.filtering import term_filter
from tfidf.terms.lexicon import Lexicon
from tfidf.terms.tokens import Tokens, number


class Counts(NamedTuple):
    """Parallel arrays: documents[i] has counts[i] uses of terms[i]. A pair may come twice."""

    keys: list[str]  # folded, unless the run is raw
    spellings: list[str]  # as the book mostly has them
    documents: NDArray[np.int32]
    terms: NDArray[np.int32]
    counts: NDArray[np.int32]


class Tally(NamedTuple):
    """The same for one batch, by word rather than term."""

    words: list[str]
    respelled: Counter[tuple[str, str]]  # (word, as printed) -> uses, where the two differ
    documents: NDArray[np.int32]
    ids: NDArray[np.int32]
    counts: NDArray[np.int32]


def tally(
    tokens: Tokens, documents: Sequence[int], printed: Sequence[str], segmented: Sequence[str]
) -> Tally:
    """For each passage: its document, its text in the book, and the form of it that was cut."""
    starts, width = tokens.starts, len(tokens.words)
    ends = np.searchsorted(starts, np.cumsum([len(passage) for passage in printed]))
    passage_of = np.repeat(np.arange(len(printed)), np.diff(ends, prepend=0))
    pairs, counts = np.unique(passage_of * width + tokens.ids, return_counts=True)

    text = "".join(printed)
    differences = code_points(text) != code_points("".join(segmented))
    changed = np.logical_or.reduceat(differences, starts)
    words = map(tokens.words.__getitem__, tokens.ids[changed].tolist())
    places = zip(words, starts[changed].tolist(), strict=True)
    return Tally(
        tokens.words,
        Counter((word, text[at : at + len(word)]) for word, at in places),
        np.array(documents, np.int32)[pairs // width],
        (pairs % width).astype(np.int32),
        counts.astype(np.int32),
    )


def add_up(tallies: Sequence[Tally], settings: Settings, lexicon: Lexicon) -> Counts:
    """Turn each word into the term that it counts as, and drop those that count as none."""
    words, numbers = number(word for batch in tallies for word in batch.words)
    renumbering = np.split(
        numbers, np.cumsum([len(batch.words) for batch in tallies[:-1]], dtype=int)
    )
    ids = np.concatenate([new[batch.ids] for new, batch in zip(renumbering, tallies, strict=True)])
    counts = np.concatenate([batch.counts for batch in tallies])
    uses = dict(zip(words, np.bincount(ids, counts).tolist(), strict=True))

    key_of = _keys(words, settings, lexicon)
    spelling_of = _spellings(key_of, _printed_forms(uses, tallies), lexicon)
    term = {key: n for n, key in enumerate(spelling_of)}
    term_of = [term[key_of[word]] if word in key_of else -1 for word in words]
    terms = np.array(term_of, np.int32)[ids]
    documents, kept = np.concatenate([batch.documents for batch in tallies]), terms >= 0
    return Counts(
        list(term), list(spelling_of.values()), documents[kept], terms[kept], counts[kept]
    )


def _keys(words: list[str], settings: Settings, lexicon: Lexicon) -> dict[str, str]:
    """For each word that is a term, what it has in common with that term's other forms."""
    is_term = term_filter(settings, lexicon)
    firsts = {name: fold(first) for name, first in lexicon.aliases.items()}
    return {
        word: firsts.get(folded, word if settings.raw else folded)
        for word, folded in zip(words, fold_all(words), strict=True)
        if not word.isspace() and is_term(folded)
    }


def _printed_forms(
    uses: dict[str, float], tallies: Sequence[Tally]
) -> Iterator[tuple[float, str, str]]:
    """How often each word is printed in each way, as (uses, word, printed)."""
    respelled: Counter[tuple[str, str]] = Counter()
    for batch in tallies:
        respelled.update(batch.respelled)
    otherwise: dict[str, int] = {}
    for (word, printed), count in respelled.items():
        otherwise[word] = otherwise.get(word, 0) + count
        yield count, word, printed
    yield from ((total - otherwise.get(word, 0), word, word) for word, total in uses.items())


def _spellings(
    key_of: dict[str, str], forms: Iterable[tuple[float, str, str]], lexicon: Lexicon
) -> dict[str, str]:
    """Each key's commonest spelling. A name known only by its aliases is as the user typed it."""
    typed = {fold(first): first for first in lexicon.aliases.values()}
    best: dict[str, tuple[float, str]] = {}
    for uses, word, printed in forms:
        if uses and (key := key_of.get(word)):
            form = (0, typed[key]) if key in typed and fold(printed) != key else (uses, printed)
            best[key] = max(form, best.get(key, form))
    return {key: printed for key, (_, printed) in best.items()}
