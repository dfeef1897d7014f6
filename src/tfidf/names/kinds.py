"""Decide which strings are people, places and things, and make each of them one token.

The network in `classifier` gives the probabilities. The user's lists overrule it, and `resolution`
counts a form that is joined to a name as that name.
"""

from itertools import compress

import numpy as np

from tfidf.arrays import Float32Array, IntArray
from tfidf.names.address import FAMILY_NAMES, surname_of
from tfidf.names.candidates import MIN_NAME_COUNT, NameCandidates, find_candidates
from tfidf.names.classifier import PERSON_CLASS, WORD_CLASS, class_probabilities, load_weights
from tfidf.names.features import extract_features
from tfidf.settings import NAME_KINDS, NameKind, Settings
from tfidf.terms.cutting import SegmentedText
from tfidf.terms.tokens import Tokens
from tfidf.terms.user_lists import UserLists, WordMatcher
from tfidf.text.script import fold_characters, fold_each

# The weights of a word, a person, a place and a thing. The network is least sure of things.
CLASS_WEIGHTS = 1.0, 1.0, 1.0, 1.4
EVEN_ODDS_COUNT = 10  # occurrences: with more, a word's weight is lower, and with fewer, higher
COUNT_EXPONENT = 0.35
MIN_HIDDEN_NAME_RATIO = 4  # the count of 林冲, over that of 豹子头林冲
# A longer name's count, over the count of a character that may be short for it. With less, the
# character is the person's usual name.
MIN_NAME_TO_CHARACTER_RATIO = 0.2


def classify_names(segmented: SegmentedText, settings: Settings, user: UserLists) -> SegmentedText:
    """Return the segmented text with its names' kinds and probabilities, and each name one token.

    1. Find the candidates: unusual words, and recurring n-grams.
    2. Give each its probability of being a word, a person, a place and a thing.
    3. Merge the tokens of each n-gram that is a name, unless that would hide a person.
    4. Record the kind of each name that is still frequent, and is not short for a longer name.

    If the settings turn word discovery off, there are no n-grams, and no name is taken to be short
    for another.
    """
    candidates = find_candidates(
        segmented.text, segmented.tokens, with_ngrams=settings.discovers_words
    )
    if not candidates.strings:
        return segmented
    keys = candidates.strings if settings.raw else fold_each(candidates.strings, fold_characters)

    # These are indexed by candidate.
    features = extract_features(segmented, candidates)
    counts = features.counts
    probabilities = class_probabilities(features, load_weights())
    classes = choose_classes(probabilities, counts)

    tokens = segmented.tokens
    abbreviations: set[str] = set()
    if settings.discovers_words:
        is_ngram = candidates.sizes_in_words > 1
        ngram_ids = np.flatnonzero(is_ngram & (classes != WORD_CLASS)).tolist()
        people = {
            candidates.strings[index]: int(counts[index])
            for index in np.flatnonzero(classes == PERSON_CLASS)
        }
        ngram_ids = [
            index for index in ngram_ids if not _hides_a_person(candidates.strings[index], people)
        ]
        tokens = _merge_tokens(tokens, candidates, _allowed_by_user(ngram_ids, keys, user))
        abbreviations = _one_character_abbreviations(people)

    # Two candidates may fold to one key. The commoner is written last, and so decides.
    rarest_first = np.argsort(counts, kind="stable")
    person_column = probabilities[:, PERSON_CLASS].tolist()
    person_probabilities = {keys[index]: person_column[index] for index in rarest_first.tolist()}

    # Longer names may have taken some of a name's occurrences.
    frequent_words = set(compress(tokens.words, (tokens.word_counts >= MIN_NAME_COUNT).tolist()))
    kinds: dict[str, NameKind] = {}
    confidences = {}
    for index in rarest_first[classes[rarest_first] != WORD_CLASS].tolist():
        key = keys[index]
        confidences[key] = float(probabilities[index, classes[index]])
        if candidates.strings[index] in frequent_words and key not in abbreviations:
            kinds[key] = NAME_KINDS[classes[index] - PERSON_CLASS]
    return segmented._replace(
        tokens=tokens,
        kinds=kinds,
        person_probabilities=person_probabilities,
        confidences=confidences,
    )


def choose_classes(probabilities: Float32Array, counts: IntArray) -> IntArray:
    """Return, for each candidate, the class with the highest probability times its weight.

    A frequent string is accepted as a name more easily than a rare one, because the worst mistake
    is to miss a main person. A person needs a probability of about 0.6 with 3 occurrences, 0.5
    with 10, and 0.3 with 100.
    """
    weights = np.tile(CLASS_WEIGHTS, (len(counts), 1))
    weights[:, WORD_CLASS] *= (counts / EVEN_ODDS_COUNT) ** -COUNT_EXPONENT
    classes: IntArray = (probabilities * weights).argmax(axis=1)
    return classes


def _hides_a_person(ngram: str, person_counts: dict[str, int]) -> bool:
    """Return whether a person's n-gram is only a word before a far commoner full name.

    This is true of 豹子头林冲 and 政委孙泰安, which stay two terms. It is false of 林黛玉, and of
    诸葛孔明, which begins with a surname.
    """
    if ngram not in person_counts:
        return False
    min_count = MIN_HIDDEN_NAME_RATIO * person_counts[ngram]
    for length in 2, 3:
        word, name = ngram[:-length], ngram[-length:]
        is_word_and_name = len(word) > 1 and word not in FAMILY_NAMES and surname_of(name)
        if is_word_and_name and person_counts.get(name, 0) >= min_count:
            return True
    return False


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


def _one_character_abbreviations(person_counts: dict[str, int]) -> set[str]:
    """Return the people of one character who are short for a longer name, and so are no names.

    The character must begin or end the longer name. 操 is one, beside a frequent 曹操; 岚 is not,
    if the book seldom has 蒲岚.
    """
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
