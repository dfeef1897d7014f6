"""Apply the small neural network that tells people, places and things from other strings.

benchmarks/train_names.py trains it and writes its weights. `features` describes its input.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from tfidf.arrays import Float32Array, IntArray
from tfidf.names.features import Features, Overlaps

WEIGHTS_FILE = Path(__file__).with_name("data") / "classifier.npz"
CANDIDATES_PER_BATCH = 512  # few enough that a batch's arrays stay in the processor's cache

# The columns of the probabilities are an ordinary word, and then the NAME_KINDS.
WORD_CLASS = 0
PERSON_CLASS = 1

_THREAD_POOLS = ThreadpoolController()

Weights = Mapping[str, NDArray[Any]]


@cache
def load_weights(path: Path = WEIGHTS_FILE) -> Weights:
    """Return the network's arrays by name. To keep the file small, it stores them with few bits."""
    with np.load(path) as file:
        stored = dict(file)
    character_ids = stored.pop("character_ids")  # by code point: a row of `characters`
    weights = {name: array.astype(np.float32) for name, array in stored.items()}
    weights["characters"] *= weights["character_scales"]
    return {**weights, "character_ids": character_ids}


def class_probabilities(features: Features, weights: Weights) -> Float32Array:
    """Return a row for each candidate: the probability of a word, a person, a place and a thing.

    1. Encode each candidate as one vector, from its contexts, its spelling and its statistics.
    2. Make a first guess from that vector alone.
    3. Decide from the vector, and from the first guesses at the candidates that overlap it. So
       贾宝玉 gains from a sure 宝玉, and 宝玉笑 loses by it.
    """
    batch_starts = range(0, len(features.counts), CANDIDATES_PER_BATCH)
    context_starts = np.cumsum(features.context_counts) - features.context_counts
    batch_contexts = np.split(features.contexts, context_starts[batch_starts[1:]])
    # The matrices are small, so more threads would only wait for each other.
    with _THREAD_POOLS.limit(limits=1, user_api="blas"):
        encoded = np.vstack(
            [
                _encode(features, slice(start, start + CANDIDATES_PER_BATCH), contexts, weights)
                for start, contexts in zip(batch_starts, batch_contexts, strict=True)
            ]
        )
        first_guesses = _softmax(_linear(weights, "guess", encoded))
        evidence = overlap_evidence(first_guesses, features.overlaps, features.counts)
        revised = _relu(_linear(weights, "revise", encoded, evidence))
        return _softmax(_linear(weights, "decide", revised, features.counts**-0.5))


def overlap_evidence(guesses: Float32Array, overlaps: Overlaps, counts: IntArray) -> Float32Array:
    """Return a row for each candidate, which says how far those that overlap it are names.

    A candidate has four sorts of partner: its prefixes, its suffixes, the strings that it begins,
    and those that it ends. For each sort and each kind of name, the row has two numbers: the
    highest probability among the partners, and the same after each is multiplied by the root
    of the whole's count over the part's.
    """
    whole_ids, part_ids, is_suffix = overlaps
    # These are indexed by pair, first as the whole sees it and then as the part does.
    own_ids = np.append(whole_ids, part_ids)
    partner_ids = np.append(part_ids, whole_ids)
    sorts = np.append(is_suffix, is_suffix + 2)
    shares = np.tile(counts[whole_ids] / counts[part_ids], 2).clip(max=1)

    probabilities = guesses[partner_ids, PERSON_CLASS:].T  # by kind, and then by pair
    columns = np.vstack([probabilities, probabilities * np.sqrt(shares)], dtype=np.float32)
    highest = np.zeros((len(columns), len(counts) * 4), np.float32)
    cells = own_ids * 4 + sorts
    for column, values in zip(highest, columns, strict=True):
        np.maximum.at(column, cells, values)
    return highest.T.reshape(len(counts), -1)


def _encode(features: Features, batch: slice, contexts: IntArray, weights: Weights) -> Float32Array:
    """Return a vector for each candidate in the batch. `contexts` are those of the batch."""
    context_counts = features.context_counts[batch]
    context_starts = np.cumsum(context_counts) - context_counts
    each_context = _relu(_linear(weights, "context", _embed(weights, contexts)))
    mean_context = np.add.reduceat(each_context, context_starts) / context_counts[:, None]

    characters = features.characters[batch]
    lengths = np.count_nonzero(characters, axis=1, keepdims=True)
    mean_character = _embed(weights, characters).sum(axis=1) / lengths  # the vector of 0 is zeros
    ends = _embed(weights, features.ends[batch])
    tags = weights["tags.weight"][features.tags[batch]]
    statistics = features.statistics[batch]
    spelling = _relu(_linear(weights, "spelling", ends, mean_character, tags, statistics[:, :4]))

    neighbours = _embed(weights, features.usual_neighbours[batch])
    neighbours *= features.usual_shares[batch, :, None]
    parts = mean_context, spelling, neighbours, statistics, context_counts**-0.5
    return _relu(_linear(weights, "mix", *parts))


def _embed(weights: Weights, points: IntArray) -> Float32Array:
    """Return the vector of each of these characters, along a new last axis."""
    rows = weights["character_ids"].take(points)
    vectors: Float32Array = weights["characters"].take(rows, axis=0)
    return vectors


def _linear(weights: Weights, layer: str, *parts: NDArray[Any]) -> Float32Array:
    """Return a layer's output for each row of the parts, which are flattened and put in line."""
    columns = [part.reshape(len(part), -1) for part in parts]
    inputs = np.hstack(columns, dtype=np.float32) if len(columns) > 1 else columns[0]
    outputs: Float32Array = inputs @ weights[f"{layer}.weight"].T
    outputs += weights[f"{layer}.bias"]
    return outputs


def _relu(values: Float32Array) -> Float32Array:
    """Return the values with each negative one replaced by 0."""
    return np.maximum(values, 0)


def _softmax(logits: Float32Array) -> Float32Array:
    """Return probabilities that sum to 1 in each row, from their logarithms but for a constant."""
    powers = np.exp(logits - logits.max(axis=1, keepdims=True))
    probabilities: Float32Array = powers / powers.sum(axis=1, keepdims=True)
    return probabilities
