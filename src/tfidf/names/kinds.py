"""Decide which strings are people, places and things, and make each of them one token.

One logistic model of four classes decides, and nothing overrules it but the user's own lists.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tfidf.arrays import FloatArray, IntArray
from tfidf.names.candidates import MIN_NAME_COUNT, NameCandidates, find_candidates
from tfidf.names.evidence import Evidence
from tfidf.settings import NAME_KINDS, NameKind, Settings
from tfidf.terms.cutting import SegmentedText
from tfidf.terms.tokens import Tokens
from tfidf.terms.user_lists import UserLists, WordMatcher
from tfidf.text.script import BMP_SIZE, fold_each

WEIGHTS_FILE = Path(__file__).with_name("data") / "weights.tsv"  # benchmarks/fit_names.py writes it
EVIDENCE_ROUNDS = 2  # in which the names found so far are evidence for the rest
# A longer name's count, over the count of a character that may be short for it. With less, the
# character is the person's usual name.
MIN_NAME_TO_CHARACTER_RATIO = 0.2

# The model's classes, which are the columns of `probabilities`: a word, and then the NAME_KINDS.
WORD_CLASS = 0
PERSON_CLASS = 1

# What each piece of evidence adds to the log odds of a person, a place and a thing, against a word.
Weights = Mapping[str, FloatArray]


def classify_names(segmented: SegmentedText, settings: Settings, user: UserLists) -> SegmentedText:
    """Return the segmented text with its names' kinds and probabilities, and each name one token.

    1. Find the candidates: unusual words, and recurring n-grams.
    2. Give each its probability of being a word, a person, a place and a thing.
    3. Merge the tokens of each n-gram that is a name.
    4. Record the kind of each name that is still frequent, and is not short for a longer name.

    If the settings turn word discovery off, there are no n-grams, and no name is taken to be short
    for another.
    """
    candidates = find_candidates(
        segmented.text, segmented.tokens, with_ngrams=settings.discovers_words
    )
    if not candidates.strings:
        return segmented
    keys = candidates.strings if settings.raw else fold_each(candidates.strings)

    evidence = Evidence(segmented.code_points, candidates)
    class_probabilities = probabilities(evidence, shipped_weights())  # a row for each candidate
    classes = class_probabilities.argmax(axis=1)

    tokens = segmented.tokens
    abbreviations: set[str] = set()
    if settings.discovers_words:
        is_ngram = candidates.sizes_in_words > 1
        ngram_ids = np.flatnonzero(is_ngram & (classes != WORD_CLASS)).tolist()
        tokens = _merge_tokens(tokens, candidates, _allowed_by_user(ngram_ids, keys, user))
        abbreviations = _one_character_abbreviations(evidence, classes)

    # Two candidates may fold to one key. The commoner is written last, and so decides.
    rarest_first = np.argsort(evidence.counts, kind="stable")
    person_column = class_probabilities[:, PERSON_CLASS].tolist()
    person_probabilities = {keys[index]: person_column[index] for index in rarest_first.tolist()}

    token_counts = tokens.counts()  # longer names may have taken some of a name's occurrences
    kinds: dict[str, NameKind] = {}
    confidences = {}
    for index in rarest_first[classes[rarest_first] != WORD_CLASS].tolist():
        key = keys[index]
        confidences[key] = float(class_probabilities[index, classes[index]])
        if token_counts[candidates.strings[index]] >= MIN_NAME_COUNT and key not in abbreviations:
            kinds[key] = NAME_KINDS[classes[index] - PERSON_CLASS]
    return segmented._replace(
        tokens=tokens,
        kinds=kinds,
        person_probabilities=person_probabilities,
        confidences=confidences,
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
    for _ in range(EVIDENCE_ROUNDS):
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


def _allowed_by_user(ids: list[int], keys: list[str], user: UserLists) -> list[int]:
    """Return the ids whose key the user has not removed, and that hold no word the user listed."""
    listed_words = WordMatcher(user.listed)
    return [
        index
        for index in ids
        if keys[index] not in user.removed and not any(listed_words.spans(keys[index]))
    ]


def _merge_tokens(tokens: Tokens, candidates: NameCandidates, ids: list[int]) -> Tokens:
    """Return the tokens with each of these candidates in place of the words that it covers."""
    strings = [candidates.strings[index] for index in ids]
    # For each candidate, and then for each occurrence: its index in `strings`, or else -1.
    string_of_candidate = np.full(len(candidates.strings), -1, np.int32)
    string_of_candidate[ids] = np.arange(len(ids))
    string_of_occurrence = string_of_candidate[candidates.ids]
    chosen = np.flatnonzero(string_of_occurrence >= 0)
    return tokens.merged(strings, string_of_occurrence[chosen], candidates.starts[chosen])


def _one_character_abbreviations(evidence: Evidence, classes: IntArray) -> set[str]:
    """Return the people of one character who are short for a longer name, and so are no names.

    The character must begin or end the longer name. 操 is one, beside a frequent 曹操; 岚 is not,
    if the book seldom has 蒲岚.
    """
    person_ids = np.flatnonzero(classes == PERSON_CLASS)
    person_counts = {evidence.strings[index]: evidence.counts[index] for index in person_ids}
    abbreviations = set()
    for name, count in person_counts.items():
        for character in name[0], name[-1]:
            is_another_person = character != name and character in person_counts
            if (
                is_another_person
                and count >= MIN_NAME_TO_CHARACTER_RATIO * person_counts[character]
            ):
                abbreviations.add(character)
    return abbreviations
