"""The network that tells people, places and things, and what it is given."""

from pathlib import Path

import numpy as np
import pytest

from tfidf.names import classifier
from tfidf.names.candidates import find_candidates
from tfidf.names.features import Features, Overlaps, extract_features
from tfidf.names.kinds import choose_classes
from tfidf.terms.cutting import SegmentedText
from tfidf.terms.tokens import Tokens
from tfidf.text.script import bmp_points


@pytest.mark.parametrize("batch_size", [512, 7])
def test_numpy_gives_the_outputs_of_the_network_that_torch_trained(monkeypatch, batch_size):
    # The training writes this file, from the sample book. Its weights were not yet rounded.
    with np.load(Path(__file__).with_name("classifier_outputs.npz")) as file:
        arrays = dict(file)
    wanted = arrays.pop("probabilities")
    overlaps = Overlaps(*map(arrays.pop, Overlaps._fields))
    monkeypatch.setattr(classifier, "CANDIDATES_PER_BATCH", batch_size)
    found = classifier.class_probabilities(
        Features(**arrays, overlaps=overlaps), classifier.load_weights()
    )
    assert set(wanted.argmax(axis=1)) == {0, 1, 2, 3}
    assert found == pytest.approx(wanted, abs=0.02)


def test_the_weights_are_under_a_megabyte():
    assert classifier.WEIGHTS_FILE.stat().st_size < 1_000_000


def features_of(spaced_text):
    """The candidates and features of a text whose words have spaces between them."""
    text = spaced_text.replace(" ", "")
    tokens = Tokens.of(lambda piece: piece.split(" "), [spaced_text])
    segmented = SegmentedText(text, text, bmp_points(text), tokens, np.int32([len(text)]))
    candidates = find_candidates(text, tokens, with_ngrams=False)
    return candidates.strings, extract_features(segmented, candidates)


def spelled(points):
    return "".join(chr(point) if point else "_" for point in points)


def test_features_on_paper():
    strings, features = features_of(
        "雾 散 了 ， 砚秋 说 ： 好 。 问 砚秋 说 不 说 ？ 问 砚秋 去 哪 儿 。 "
        "沈砚秋 ， 沈砚秋 ， 沈砚秋 ！ \n"
    )
    assert strings == ["砚秋", "沈砚秋"]
    assert list(map(spelled, features.contexts[:3])) == [
        "散了，说：好",
        "好。问说不说",
        "说？问去哪儿",
    ]
    assert list(map(spelled, features.characters)) == ["砚秋______", "沈砚秋_____"]
    assert list(map(spelled, features.ends)) == ["砚秋砚秋", "沈砚砚秋"]
    assert list(map(spelled, features.usual_neighbours)) == ["问说", "__"]
    assert features.usual_shares.tolist() == [pytest.approx([2 / 5, 2 / 5]), [0, 0]]
    assert [array.tolist() for array in features.overlaps] == [[1], [0], [True]]


def test_a_part_and_its_whole_are_evidence_for_each_other():
    guesses = np.float32([[0.2, 0.8, 0, 0], [0.5, 0.1, 0.4, 0]])  # of a suffix, and of its whole
    overlaps = Overlaps(np.array([1]), np.array([0]), np.array([True]))
    evidence = classifier.overlap_evidence(guesses, overlaps, counts=np.array([16, 4]))
    wanted = np.zeros((2, 4, 6))
    wanted[1, 1] = 0.8, 0, 0, 0.4, 0, 0  # the root of the share 4 / 16 halves the last three
    wanted[0, 3] = 0.1, 0.4, 0, 0.05, 0.2, 0
    assert evidence == pytest.approx(wanted.reshape(2, -1))


def test_a_frequent_person_needs_less_probability_than_a_rare_one():
    probabilities = np.float32([[0.45, 0.55, 0, 0], [0.45, 0.55, 0, 0], [0.65, 0.35, 0, 0]])
    assert choose_classes(probabilities, np.array([3, 10, 100])).tolist() == [0, 1, 1]
