"""The classifier of names in torch, for training. tfidf.names.classifier is its twin in numpy."""

from string import ascii_lowercase, ascii_uppercase, digits
from typing import NamedTuple

import numpy as np
import torch
from name_examples import CLASSES
from scipy import sparse
from sklearn.utils.extmath import randomized_svd
from torch import nn
from torch.nn.functional import cross_entropy, embedding_bag

from tfidf.arrays import concatenate_ranges
from tfidf.names.classifier import overlap_evidence
from tfidf.names.features import CONTEXT_RADIUS, MAX_CONTEXTS, TAGS
from tfidf.text.script import BMP_SIZE, bmp_points, fold_characters

CHARACTER_COUNT = 6000  # id 0 is no character, id 1 any rare one, and the rest the commonest
# The sizes of vectors.
PRETRAINED_SIZE = 64
CHARACTER_SIZE = 32
TAG_SIZE = 8
CONTEXT_SIZE = 64
HIDDEN_SIZE = 96
STATISTICS_SIZE = 29
EVIDENCE_SIZE = 24

BATCH_SIZE = 512
# The batches, in turn, see at most so many contexts of a string. So frequent strings, which have
# most of the labels, also teach how to judge a rare one.
CONTEXT_LIMITS = 3, 5, 8, 16
WARM_UP_STEPS = 20
DROPOUT = 0.25
SIDE_LOSS_WEIGHT = 0.3

# Characters that books use for one purpose. Each counts as the first of its group.
SAME_CHARACTERS = [
    *"，, 。． ；; ：: ！! ？? “「 ”」 ‘『 ’』 （( ）) 【[ 】]".split(),  # noqa: SIM905
    "\n\t \u3000",
    ascii_uppercase,
    ascii_lowercase,
    digits,
]


def choose_character_ids(texts):
    """Return the id of each code point. A traditional character has that of its simplified form."""
    standard = np.arange(BMP_SIZE)
    chinese = "".join(map(chr, range(0x3400, 0xA000)))
    standard[bmp_points(chinese)] = bmp_points(fold_characters(chinese))
    for group in SAME_CHARACTERS:
        standard[bmp_points(group)] = ord(group[0])
    # The square root prefers a character that many books use.
    usage = sum(np.sqrt(np.bincount(standard[text], minlength=BMP_SIZE)) for text in texts)
    commonest = np.argsort(-usage, kind="stable")[: CHARACTER_COUNT - 2]
    ids = np.ones(BMP_SIZE, np.uint16)
    ids[commonest] = np.arange(2, CHARACTER_COUNT)
    ids[0] = 0
    return ids[standard]


def pretrain_characters(texts, character_ids):
    """Return a vector for each character id, by the characters that are one or two places away.

    The method is an SVD of positive pointwise mutual information (Levy and Goldberg, 2014).
    """
    ids = character_ids[np.concatenate(texts)].astype(np.int32)
    blocks = []
    for gap in 1, 2:
        pair_counts = np.bincount(
            ids[:-gap] * CHARACTER_COUNT + ids[gap:], minlength=CHARACTER_COUNT**2
        )
        # The root keeps one book's hero from deciding a character, and 5 smooths the rare ones.
        pairs = sparse.coo_array(
            np.sqrt(pair_counts, dtype=np.float32).reshape(CHARACTER_COUNT, -1)
        )
        expected = (pairs.sum(1) + 5)[pairs.row] * (pairs.sum(0) + 5)[pairs.col] / pairs.sum()
        pairs.data = np.log(pairs.data / expected).clip(0) / gap
        blocks += [pairs, pairs.T]
    matrix = sparse.hstack(blocks).tocsr()
    directions, strengths, _ = randomized_svd(matrix, PRETRAINED_SIZE, n_iter=2, random_state=0)
    vectors = directions * np.sqrt(strengths)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-3
    vectors -= vectors.mean(axis=0)
    return vectors / vectors.std()


class Batch(NamedTuple):
    """Some rows of `Features` as tensors, with ids in place of code points."""

    counts: torch.Tensor
    characters: torch.Tensor
    ends: torch.Tensor
    usual_neighbours: torch.Tensor
    usual_shares: torch.Tensor
    tags: torch.Tensor
    statistics: torch.Tensor
    context_counts: torch.Tensor
    contexts: torch.Tensor
    context_owners: torch.Tensor  # by context: its row in the batch


class Batches:
    """Makes batches from the features of many candidates."""

    def __init__(self, features, character_ids):
        self.features = features
        self.character_ids = character_ids.astype(np.int64)
        self.first_contexts = np.cumsum(features.context_counts) - features.context_counts

    def take(self, rows, context_limit=MAX_CONTEXTS, first_step=0):
        """Return a batch of these rows. Their contexts are evenly spread, from `first_step` on."""
        features = self.features
        available = features.context_counts[rows]
        taken = available.clip(max=context_limit)
        owners = np.repeat(np.arange(len(rows)), taken)
        steps = concatenate_ranges(np.zeros_like(taken), taken)
        chosen = (steps * available[owners] // taken[owners] + first_step) % available[owners]
        arrays = Batch(
            counts=features.counts[rows, None],
            characters=self.character_ids[features.characters[rows]],
            ends=self.character_ids[features.ends[rows]],
            usual_neighbours=self.character_ids[features.usual_neighbours[rows]],
            usual_shares=features.usual_shares[rows],
            tags=features.tags[rows].astype(np.int64),
            statistics=features.statistics[rows],
            context_counts=taken[:, None],
            contexts=self.character_ids[
                features.contexts[self.first_contexts[rows][owners] + chosen]
            ],
            context_owners=owners,
        )
        return Batch(*map(torch.from_numpy, arrays))


class Network(nn.Module):
    """The layers have the names under which tfidf.names.classifier reads their weights."""

    def __init__(self, character_ids, pretrained):
        super().__init__()
        self.character_ids = character_ids
        # A character's vector is a projection of its pretrained one, and a small part of its own.
        self.pretrained = torch.tensor(pretrained, dtype=torch.float32)
        projection = torch.randn(PRETRAINED_SIZE, CHARACTER_SIZE) * 0.5 / PRETRAINED_SIZE**0.5
        self.projection = nn.Parameter(projection)
        self.own_vectors = nn.Parameter(torch.randn(CHARACTER_COUNT, CHARACTER_SIZE) * 0.01)
        self.tags = nn.Embedding.from_pretrained(
            torch.randn(len(TAGS), TAG_SIZE) * 0.3, freeze=False
        )
        self.context = nn.Linear(2 * CONTEXT_RADIUS * CHARACTER_SIZE, CONTEXT_SIZE)
        self.spelling = nn.Linear(5 * CHARACTER_SIZE + 3 * TAG_SIZE + 4, HIDDEN_SIZE)
        mix_size = CONTEXT_SIZE + HIDDEN_SIZE + 2 * CHARACTER_SIZE + STATISTICS_SIZE + 1
        self.mix = nn.Linear(mix_size, HIDDEN_SIZE)
        self.guess = nn.Linear(HIDDEN_SIZE, len(CLASSES))
        self.revise = nn.Linear(HIDDEN_SIZE + EVIDENCE_SIZE, HIDDEN_SIZE)
        self.decide = nn.Linear(HIDDEN_SIZE + 1, len(CLASSES))
        self.dropout = nn.Dropout(DROPOUT)
        # In training, context and spelling each give a verdict alone, so that both are learned.
        self.context_alone = nn.Linear(CONTEXT_SIZE, len(CLASSES))
        self.spelling_alone = nn.Linear(HIDDEN_SIZE, len(CLASSES))

    def character_vectors(self):
        """Return the vector of each character id. That of id 0 is zeros."""
        vectors = self.pretrained @ self.projection + self.own_vectors
        return vectors.index_fill(0, torch.tensor(0), 0)

    def encode(self, batch):
        """Return each candidate's vector, and those of its context and of its spelling."""
        table = self.character_vectors()

        def embed(ids):
            return table.index_select(0, ids.flatten()).view(*ids.shape, -1)

        each_context = self.context(embed(batch.contexts).flatten(1)).relu()
        context = torch.zeros(len(batch.counts), CONTEXT_SIZE)
        context = context.index_add(0, batch.context_owners, each_context) / batch.context_counts
        context = self.dropout(context)

        mean_character = embedding_bag(batch.characters, table, mode="mean", padding_idx=0)
        characters = self.dropout(torch.hstack([embed(batch.ends).flatten(1), mean_character]))
        tags = self.tags(batch.tags).flatten(1)
        spelling = self.spelling(torch.hstack([characters, tags, batch.statistics[:, :4]]))
        spelling = self.dropout(spelling.relu())

        neighbours = (embed(batch.usual_neighbours) * batch.usual_shares[..., None]).flatten(1)
        parts = [context, spelling, neighbours, batch.statistics, batch.context_counts**-0.5]
        return self.mix(torch.hstack(parts)).relu(), context, spelling

    def final_logits(self, encoded, evidence, counts):
        """Return the logits of the classes, given the evidence of the overlapping candidates."""
        revised = self.revise(torch.hstack([encoded, evidence])).relu()
        return self.decide(torch.hstack([revised, counts**-0.5]))

    @torch.no_grad()
    def predict(self, features):
        """Return each candidate's logits, and the evidence of those that overlap it."""
        self.eval()
        batches = Batches(features, self.character_ids)
        size = len(features.counts)
        parts = np.array_split(np.arange(size), size // BATCH_SIZE + 1)
        encoded = torch.vstack([self.encode(batches.take(rows))[0] for rows in parts])
        guesses = self.guess(encoded).softmax(1).numpy()
        evidence = torch.from_numpy(overlap_evidence(guesses, features.overlaps, features.counts))
        counts = torch.from_numpy(features.counts[:, None])
        return self.final_logits(encoded, evidence, counts), evidence

    def learn(self, examples, evidence, steps, rate, random):
        """Train for some steps. Rows are drawn in proportion to their weights."""
        self.train()
        shared = [parameter for parameter in self.parameters() if parameter is not self.own_vectors]
        groups = [{"params": shared}, {"params": [self.own_vectors], "lr": rate / 2}]
        optimizer = torch.optim.AdamW(groups, rate, weight_decay=0.05, fused=True)
        schedule = torch.optim.lr_scheduler.LambdaLR(
            optimizer, lambda step: min((step + 1) / WARM_UP_STEPS, 1 - step / steps)
        )
        batches = Batches(examples.features, self.character_ids)
        targets = torch.tensor(examples.targets, dtype=torch.float32)
        chances = examples.weights / examples.weights.sum()
        for step, rows in enumerate(random.choice(len(chances), (steps, BATCH_SIZE), p=chances)):
            context_limit = CONTEXT_LIMITS[step % len(CONTEXT_LIMITS)]
            batch = batches.take(rows, context_limit, random.integers(MAX_CONTEXTS))
            encoded, context, spelling = self.encode(batch)
            final = self.final_logits(encoded, evidence[rows], batch.counts)
            sides = self.guess(encoded), self.context_alone(context), self.spelling_alone(spelling)
            side_loss = sum(cross_entropy(logits, targets[rows]) for logits in sides)
            optimizer.zero_grad()
            (cross_entropy(final, targets[rows]) + SIDE_LOSS_WEIGHT * side_loss).backward()
            optimizer.step()
            schedule.step()

    def save(self, path):
        """Write the weights for the product: the characters in 8 bits, and the layers in 16."""
        vectors = self.character_vectors().detach().numpy()
        scales = abs(vectors).max(axis=0) / 127
        layers = {
            name: weights.half().numpy()
            for name, weights in self.state_dict().items()
            if "." in name and "_alone" not in name
        }
        np.savez_compressed(
            path,
            character_ids=self.character_ids,
            characters=np.round(vectors / scales).astype(np.int8),
            character_scales=scales,
            **layers,
        )
