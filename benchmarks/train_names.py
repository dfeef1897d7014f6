"""Train the classifier that tells people, places and things from other strings.

    python benchmarks/train_names.py BOOKS

This needs the `train` extra, and about seven minutes on two cores. The seed is fixed.

BOOKS is a folder with at least 40 of the novels that labels/kinds.json has labels for. Other novels
in it are used without labels, unless they are named after a kept-out book or its `series`. The
weights in the package come from the 250 labelled novels only. Most of their 104,000 labels are for
strings that an earlier network was unsure of.

1. Give each character a vector, from the characters near it in the novels.
2. Train the network (see `train`). It also sees excerpts in which ordinary words replace the main
   people and nouns, so that it learns to use the context.
3. Calibrate its probabilities on one in twelve of the labelled books, which it does not train on.
4. Save the weights, and torch's outputs for the sample book. A test compares numpy's with those.

No larger model is used as a teacher: bert-base-chinese adds under one point of average precision.
There are no word vectors, because they help only on the training books.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import torch
from books import HERE, Shelf, is_barred_from_training
from name_examples import (
    CLASSES,
    LABELS,
    NO_LABEL,
    Examples,
    classes_of,
    concatenate,
    describe,
    excerpts,
    labelled_examples,
    read_stories,
)
from name_network import EVIDENCE_SIZE, Network, choose_character_ids, pretrain_characters
from torch.nn.functional import cross_entropy

from tfidf.names.classifier import WEIGHTS_FILE
from tfidf.names.features import TAGS

SAMPLE_BOOK = HERE.parent / "corpora" / "雾河灯市.txt"
OUTPUTS_FILE = HERE.parent / "tests" / "names" / "classifier_outputs.npz"

SEED = 0
MIN_LABELLED_BOOKS = 40
CALIBRATION_INTERVAL = 12  # one labelled book in so many is used only to calibrate
MAX_UNLABELLED_LENGTH = 500_000  # characters that are read of a book with no labels
PRETRAINING_LENGTH = 300_000  # characters of each book, for the vectors of the characters
# How much more often each class is drawn. Calibration undoes the shift that this causes.
CLASS_WEIGHTS = np.array([1, 1.3, 1.5, 2.5])
SELF_TRAINING_ROUNDS = 2
ERROR_ROUNDS = 3
MIN_BOOKS_FOR_WIDESPREAD = 10


def read_book(path, title):
    """Return a book as a text, or None if it has no candidates, and its excerpts if labelled."""
    stories = read_stories(path)
    if title in LABELS:
        return describe(stories, LABELS[title]), list(excerpts(stories, LABELS[title]))
    return describe(["\n".join(stories)[:MAX_UNLABELLED_LENGTH]], {}), []


def self_labelled_examples(books, features, logits):
    """Return the examples that the network's own verdicts make of these books.

    Its verdicts are improved by what no single book shows. A rare string borrows from the verdicts
    on it in other books, and one that is rare in many books is likelier to be an ordinary word.
    """
    probabilities = logits.softmax(1).numpy()
    counts = features.counts[:, None]
    strings = [string for book in books for string in book.strings]
    _, string_ids, book_counts = np.unique(strings, return_inverse=True, return_counts=True)
    book_counts = book_counts[string_ids]

    votes = probabilities * np.sqrt(counts.clip(max=100))
    pooled = np.transpose([np.bincount(string_ids, column) for column in votes.T])[string_ids]
    pooled /= pooled.sum(axis=1, keepdims=True)
    own_share = counts / (counts + 10)
    targets = own_share * probabilities + (1 - own_share) * pooled

    is_listed_as_name = np.isin(features.tags[:, 0], [TAGS.index("nr"), TAGS.index("ns")])
    is_widespread = (book_counts >= MIN_BOOKS_FOR_WIDESPREAD) & (features.counts < 30)
    targets[is_widespread & ~is_listed_as_name, 1:] *= 0.1
    targets **= 1.5  # sharper verdicts, or each round would only blur the last
    targets /= targets.sum(axis=1, keepdims=True)

    # Prefer strings that are frequent, sure, special to their book, and names.
    weights = np.sqrt(features.counts.clip(max=30)) * targets.max(axis=1) ** 2 / book_counts**0.3
    return Examples(features, targets, weights * (targets @ [1, 2.5, 4, 4]))


def train(network, books, excerpt_texts):
    """Train the network on the labels of the books and excerpts, and on all the books' candidates.

    1. Learn the labels, at first with no evidence from overlapping candidates.
    2. By turns, learn its own improved verdicts on all the candidates, and the labels again.
    3. Learn the labels once more, with more weight on frequent strings that it still has wrong.
    """
    random = np.random.default_rng(SEED)
    labelled_books = [book for book in books if book.labels]
    book_row_count = sum(len(book.strings) for book in labelled_books)
    labelled = labelled_examples(labelled_books, excerpt_texts)
    labelled = labelled._replace(weights=labelled.weights * (labelled.targets @ CLASS_WEIGHTS))

    def learn_labels(steps, rate, error_weight=0):
        logits, evidence = network.predict(labelled.features)
        errors = 1 - (logits.softmax(1).numpy() * labelled.targets).sum(axis=1)
        errors[book_row_count:] = 0  # the odd names of the excerpts are meant to be hard
        frequent_errors = errors * (labelled.features.counts / 20).clip(max=1)
        weights = labelled.weights * (1 + error_weight * frequent_errors)
        network.learn(labelled._replace(weights=weights), evidence, steps, rate, random)

    no_evidence = torch.zeros(len(labelled.weights), EVIDENCE_SIZE)
    network.learn(labelled, no_evidence, steps=300, rate=6e-3, random=random)
    learn_labels(steps=2000, rate=6e-3)

    features = concatenate(books)
    for _ in range(SELF_TRAINING_ROUNDS):
        logits, evidence = network.predict(features)
        examples = self_labelled_examples(books, features, logits)
        network.learn(examples, evidence, steps=2000, rate=6e-3, random=random)
        learn_labels(steps=1200, rate=2.5e-3)

    for _ in range(ERROR_ROUNDS):
        learn_labels(steps=700, rate=1.5e-3, error_weight=15)


def calibrate(network, books):
    """Change the last layer so that its probabilities are true of these books, which it never saw.

    All logits get one new scale, and each class a new bias and a new weight for being rare.
    """
    features = concatenate(books)
    classes = np.concatenate([classes_of(book.strings, book.labels) for book in books])
    has_label = classes != NO_LABEL
    logits = network.predict(features)[0][has_label]
    rarity = torch.from_numpy(features.counts[has_label, None]) ** -0.5
    scale = torch.ones(1, requires_grad=True)
    bias = torch.zeros(len(CLASSES), requires_grad=True)
    rarity_weight = torch.zeros(len(CLASSES), requires_grad=True)
    optimizer = torch.optim.LBFGS([scale, bias, rarity_weight], max_iter=100)

    def loss():
        optimizer.zero_grad()
        calibrated = scale * logits + bias + rarity_weight * rarity
        value = cross_entropy(calibrated, torch.from_numpy(classes[has_label]))
        value.backward()
        return value

    optimizer.step(loss)
    with torch.no_grad():
        network.decide.weight.mul_(scale)[:, -1] += rarity_weight
        network.decide.bias.mul_(scale).add_(bias)


def save_sample_outputs(network):
    """Write the sample book's features and torch's probabilities, for the test of numpy's."""
    features = describe(read_stories(SAMPLE_BOOK), {}).features
    arrays = features._asdict() | features.overlaps._asdict()
    del arrays["overlaps"]
    probabilities = network.predict(features)[0].softmax(1).numpy()
    np.savez_compressed(OUTPUTS_FILE, probabilities=probabilities, **arrays)


def main(folder):
    torch.manual_seed(SEED)
    torch.set_num_threads(1)  # more gain little, and the result would depend on their number
    torch.set_flush_denormal(True)  # tiny weights would otherwise slow training several times
    shelf = Shelf(folder)
    found = sorted((shelf.unlisted | shelf.paths).items())
    paths = {title: path for title, path in found if not is_barred_from_training(title)}
    labelled_titles = [title for title in paths if title in LABELS]
    if len(labelled_titles) < MIN_LABELLED_BOOKS:
        sys.exit(f"This needs {MIN_LABELLED_BOOKS} labelled books, and has {len(labelled_titles)}.")
    with ProcessPoolExecutor() as pool:
        results = dict(zip(paths, pool.map(read_book, paths.values(), paths), strict=True))

    held_out = labelled_titles[::CALIBRATION_INTERVAL]
    calibration_books = [results.pop(title)[0] for title in held_out]
    books = [book for book, _excerpts in results.values() if book]
    openings = [book.code_points[:PRETRAINING_LENGTH] for book in books]
    character_ids = choose_character_ids(openings)
    network = Network(character_ids, pretrain_characters(openings, character_ids))

    all_excerpts = [text for _book, texts in results.values() for text in texts]
    train(network, books, all_excerpts)
    calibrate(network, calibration_books)
    network.save(WEIGHTS_FILE)
    save_sample_outputs(network)
    print(f"Wrote {WEIGHTS_FILE.name}, from {len(paths)} books, {len(labelled_titles)} labelled.")


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
