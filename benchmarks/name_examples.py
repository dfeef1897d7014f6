"""Turn books into the examples from which the classifier of names learns.

labels/kinds.json has model-labelled strings for some of the books. The others have no labels.
"""

from collections import Counter, defaultdict
from contextlib import suppress
from functools import cache
from itertools import cycle
from random import Random
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
import rjieba
from books import labels

from tfidf import Book
from tfidf.index import build
from tfidf.index.cache import BookCache
from tfidf.names.candidates import find_candidates
from tfidf.names.features import Features, Overlaps, extract_features
from tfidf.resources import jieba_file
from tfidf.settings import NAME_KINDS, Settings
from tfidf.terms.cutting import segment_book
from tfidf.terms.dictionary import pos_tag
from tfidf.terms.user_lists import UserLists
from tfidf.text.script import simplify

CLASSES = ["word", *NAME_KINDS]
NO_LABEL = -1
EXCERPT_LENGTHS = 1_000, 2_000, 3_000, 5_000, 10_000, 30_000, 60_000  # characters
CHARACTERS_PER_RENAMED_PERSON = 15_000
REPLACED_NOUN_COUNT = 3
ENDINGS_OF_ROLES = "人者子师兵官王主长父母妹姐哥弟兄爷娘婆妇女儿员手生士客民夫工家军将僧徒臣友"
# A string with no label is taken for an ordinary word if this share of the labelled books have it.
MIN_SHARE_OF_BOOKS_FOR_WORD = 0.13
# Few books have such names, so the excerpts' main people are given them. Commas part its forms.
ODD_NAMES = [
    "十七 九九 三三 初一 十一 五六 十九 千千",
    "何必 许是 向来 何曾 方才 曾经 余下",
    "翡翠 海棠 石头 木头 麦子 苹果 月亮 春天 馒头 玛瑙 星星 燕子 灰尘 白菜",
    "Anna Leo Kevin Mia K JJ Tom Grace ZERO",
    "西野,西野,西野修司 石川,石川,石川正树 松本,松本,松本美咲 小泽,小泽,小泽直人"
    " 北原,北原,北原拓海",
    "枫 澪 翔 葵 凛 蝉 樱 渚 隼 茜",
]

# For each title, the kind of each string. It is one of the CLASSES, or "unsure".
LABELS = {
    title: {string: kind for kind, strings in lists.items() for string in strings.split()}
    for title, lists in labels("kinds").items()
}
ANY_BOOK_LABELS = LABELS.pop("any book")


class Text(NamedTuple):
    """A book or an excerpt, with its candidate names."""

    code_points: np.ndarray
    strings: list[str]
    features: Features
    labels: dict[str, str]


class Examples(NamedTuple):
    """The candidates of many texts. Each array has a row for each."""

    features: Features
    targets: np.ndarray  # the probability of each class
    weights: np.ndarray  # how often training draws it; 0 for a candidate with no label


def read_stories(path):
    """Return the text of each chapter, as the product hands it to the segmenter."""
    uncached = patch.object(BookCache, "load", return_value=None)
    stopped = patch.object(build, "segment_book", side_effect=InterruptedError)
    with uncached, stopped as call, suppress(InterruptedError):
        Book(path).keywords()
    return call.call_args.args[0]


def describe(stories, known):
    """Return these chapters as one text with the labels `known`, or None if it has no candidate."""
    segmented = segment_book(stories, Settings(), UserLists(), map)
    candidates = find_candidates(segmented.text, segmented.tokens, with_ngrams=True)
    if not candidates.strings:
        return None
    features = extract_features(segmented, candidates)
    return Text(segmented.code_points, candidates.strings, features, known)


def excerpts(stories, known):
    """Yield excerpts of a labelled book, in which the main people have odd names.

    They teach short texts, and that whoever speaks and acts is a person, whatever the name. The
    commonest nouns are replaced by such words too, or any frequent odd word would be a person.
    """
    whole = "\n".join(stories)
    random = Random(len(whole))
    people = [string for string, kind in known.items() if kind == "person" and len(string) > 1]
    for length in EXCERPT_LENGTHS:
        start = random.randrange(len(whole) - length)
        excerpt = simplify(whole[start : start + length])
        new_labels = {}
        for noun in _commonest_nouns(excerpt, known):
            word = random.choice(_ordinary_words())
            excerpt = excerpt.replace(noun, word)
            new_labels[word] = "word"
        for _ in range(1 + length // CHARACTERS_PER_RENAMED_PERSON):
            forms = _odd_name(random)
            first_part, *parts = excerpt.split(max(people, key=excerpt.count))
            excerpt = first_part + "".join(form + part for form, part in zip(cycle(forms), parts))
            new_labels |= dict.fromkeys(forms, "person")
        if text := describe([excerpt], known | new_labels):
            yield text


def _commonest_nouns(text, known):
    """Return the text's most used nouns that are neither names nor words for people."""
    nouns = Counter(
        word
        for word in rjieba.cut(text, False)
        if len(word) == 2 and pos_tag(word) == "n" and word[-1] not in ENDINGS_OF_ROLES
        if known.get(word, "word") == "word"
    )
    return [noun for noun, _count in nouns.most_common(REPLACED_NOUN_COUNT)]


def _odd_name(random):
    """Return the forms of a name that does not look like one. Half are words of the dictionary."""
    if random.random() < 0.5:
        return [random.choice(_ordinary_words())]
    return random.choice(random.choice(ODD_NAMES).split()).split(",")


@cache
def _ordinary_words():
    """Return the dictionary's fairly common words of two characters, but for words for people."""
    lines = jieba_file("dict.txt").read_text("utf-8").splitlines()
    return [
        word
        for word, frequency, tag in map(str.split, lines)
        if len(word) == 2
        and 10 <= int(frequency) <= 3000
        and tag in ("n", "nz", "ns", "t", "a", "z")
        if word[-1] not in ENDINGS_OF_ROLES
    ]


def classes_of(strings, known):
    """Return the index in CLASSES of each string's label, or else NO_LABEL."""
    class_of = {kind: index for index, kind in enumerate(CLASSES)}
    return np.array([class_of.get(known.get(string), NO_LABEL) for string in strings])


def labelled_examples(books, extra_texts):
    """Return the examples of these labelled books, and of their excerpts.

    A string's weight grows with its uses, since a mistake on the hero is the worst. A rare string
    whose label is borrowed from other books counts for little, as there are so many.
    """
    shared = _shared_labels(books)
    texts = [*books, *extra_texts]
    classes = []
    weights = []
    for text in texts:
        own_classes = classes_of(text.strings, shared | text.labels)
        # 1 for a string with ten uses, or with one in 12,000 characters of a longer text.
        usage = text.features.counts / max(len(text.code_points) / 12_000, 10)
        has_own_label = np.array([string in text.labels for string in text.strings])
        certainty = np.where(has_own_label, 1, usage.clip(max=1))
        classes.append(own_classes)
        weights.append(np.sqrt(usage.clip(max=25)) * certainty * (own_classes != NO_LABEL))
    targets = np.eye(len(CLASSES))[np.concatenate(classes)]
    return Examples(concatenate(texts), targets, np.concatenate(weights))


def _shared_labels(books):
    """Return the labels that hold in any book that has no label of its own for the string.

    A string is a word or a place if several books agree on that. It is a word too if many books
    have it and none has it as a name. A person is never borrowed, since 小雪 may be the weather.
    """
    kinds_of = defaultdict(list)
    for book in books:
        for string, kind in book.labels.items():
            kinds_of[string].append(kind)
    book_counts = Counter(string for book in books for string in book.strings)
    shared = {}
    for string, book_count in book_counts.items():
        kinds = kinds_of.get(string, [])
        is_widespread = book_count >= MIN_SHARE_OF_BOOKS_FOR_WORD * len(books)
        if len(kinds) > 1 and set(kinds) in ({"word"}, {"place"}):
            shared[string] = kinds[0]
        elif is_widespread and set(kinds) <= {"word"} and pos_tag(string) != "ns":
            shared[string] = "word"
    return shared | ANY_BOOK_LABELS


def concatenate(texts):
    """Return the features of several texts as those of one."""
    parts = [text.features for text in texts]
    first_ids = np.cumsum([0, *(len(text.strings) for text in texts[:-1])])
    overlaps = [
        (part.overlaps.whole_ids + first, part.overlaps.part_ids + first, part.overlaps.is_suffix)
        for part, first in zip(parts, first_ids, strict=True)
    ]
    arrays = {
        field: np.concatenate([getattr(part, field) for part in parts])
        for field in Features._fields
        if field != "overlaps"
    }
    return Features(**arrays, overlaps=Overlaps(*map(np.concatenate, zip(*overlaps, strict=True))))
