"""Decide which strings are people, places and things, and keep each of them whole.

One logistic model of four classes decides, and nothing overrules it but the user's own lists.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tfidf.arrays import FloatArray, IntArray
from tfidf.names.candidates import LEAST_USES, NameCandidates, candidates
from tfidf.names.evidence import Evidence
from tfidf.settings import NAME_KINDS, Settings
from tfidf.terms.cutting import SegmentedText
from tfidf.terms.tokens import Tokens
from tfidf.terms.user_lists import UserLists, WordMatcher
from tfidf.text.script import BMP_SIZE, fold_each

WEIGHTS_FILE = Path(__file__).with_name("data") / "weights.tsv"  # benchmarks/fit_names.py writes it
FULL_NAME_SHARE = 0.2  # of a single character's uses: with fewer, the character is the usual name
COMPOUND = 0.12  # a run with this chance of being a place or thing is at least one term: 监听部
ROUNDS = 2  # in which the names found so far are evidence for the rest

# What each piece of evidence adds to the log odds of a person, a place and a thing, against a word.
Weights = Mapping[str, FloatArray]


def classify_names(cut: SegmentedText, settings: Settings, user: UserLists) -> SegmentedText:
    """The cut with its kinds and probabilities, and with each name as one token."""
    found = candidates(cut.text, cut.tokens, runs=settings.discovers)
    if not found.strings:
        return cut
    table = probabilities(evidence := Evidence(cut.points, found), shipped_weights())
    keys = found.strings if settings.raw else fold_each(found.strings)
    verdicts, tokens, short = table.argmax(axis=1), cut.tokens, set[str]()
    if settings.discovers:
        listed, compound = WordMatcher(user.listed), table[:, 2:].sum(axis=1) > COMPOUND
        compound &= ~evidence.holding(verdicts == 1)  # a doubtful one must not hide a person
        runs = np.flatnonzero((found.words > 1) & ((verdicts > 0) | compound)).tolist()
        free = [n for n in runs if keys[n] not in user.removed and not any(listed.spans(keys[n]))]
        tokens, short = _kept_whole(tokens, found, free), _short_forms(evidence, verdicts)
    order = np.argsort(evidence.counts, kind="stable")  # of two spellings, the commoner decides
    uses, person = tokens.counts(), table[:, 1].tolist()
    kinds = {
        keys[n]: NAME_KINDS[verdicts[n] - 1]
        for n in order[verdicts[order] > 0].tolist()
        if uses[found.strings[n]] >= LEAST_USES  # longer names may have taken the rest
        and keys[n] not in short
    }
    of_a_person = {keys[n]: person[n] for n in order.tolist()}
    best = table.max(axis=1)
    confidences = {keys[n]: float(best[n]) for n in order[verdicts[order] > 0].tolist()}
    return cut._replace(
        tokens=tokens, kinds=kinds, person_probabilities=of_a_person, confidences=confidences
    )


def probabilities(evidence: Evidence, weights: Weights) -> FloatArray:
    """A row for each string: its chance of being a word, a person, a place and a thing."""
    odds = weights["bias"] + _weighed(evidence.columns, weights)
    for place, (rows, points, shares) in evidence.characters.items():
        table = np.zeros((len(NAME_KINDS), BMP_SIZE))
        for name in (name for name in weights if name[:-2] == place):
            table[:, ord(name[-1])] = weights[name]
        roots = np.sqrt(shares)
        odds += np.transpose([np.bincount(rows, one[points] * roots, len(odds)) for one in table])
    found = _softmax(odds)
    for _ in range(ROUNDS):
        found = _softmax(odds + _weighed(evidence.given(found[:, 1], found[:, 2]), weights))
    return found


@cache
def shipped_weights() -> Weights:
    rows = (line.split("\t") for line in WEIGHTS_FILE.read_text("utf-8").splitlines()[1:])
    return {name: np.array(numbers, float) for name, *numbers in rows}


def _weighed(columns: Mapping[str, NDArray[Any]], weights: Weights) -> FloatArray:
    odds: FloatArray = np.array([*columns.values()], float).T @ [weights[name] for name in columns]
    return odds


def _softmax(odds: FloatArray) -> FloatArray:
    powers = np.exp(np.pad(odds, ((0, 0), (1, 0))))
    shares: FloatArray = powers / powers.sum(axis=1, keepdims=True)
    return shares


def _short_forms(evidence: Evidence, verdicts: IntArray) -> set[str]:
    """Single characters that stand for a longer name, as 操 does for 曹操. They are no terms."""
    people = {evidence.strings[n]: evidence.counts[n] for n in np.flatnonzero(verdicts == 1)}
    return {
        end
        for name, count in people.items()
        for end in (name[0], name[-1])
        if end != name and count >= FULL_NAME_SHARE * people.get(end, np.inf)
    }


def _kept_whole(tokens: Tokens, found: NameCandidates, runs: list[int]) -> Tokens:
    """The tokens, with these candidates in place of the words that they cover."""
    number = np.full(len(found.strings), -1, np.int32)
    number[runs] = np.arange(len(runs))
    used = np.flatnonzero((ids := number[found.ids]) >= 0)
    return tokens.merged([found.strings[n] for n in runs], ids[used], found.starts[used])
