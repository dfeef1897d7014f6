"""Fit the weights that tell people and places from other terms, and measure them on unseen books.

    python benchmarks/names.py BOOKS LISTS [--write]

For each BOOKS/X.txt, LISTS may hold X.people.txt and X.places.txt (a name on each line),
X.aliases.txt (a person's names on each line) and X.judged.txt ("person 行者", "other 师父").
"""

import argparse
import json
from collections import Counter
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from tfidf.chapters.split import split
from tfidf.index.stories import cleaned_stories
from tfidf.names import evidence
from tfidf.names.forms import is_a_named_place
from tfidf.resources import PACKAGE
from tfidf.settings import Settings
from tfidf.sources.decoding import decode_book
from tfidf.sources.files import File
from tfidf.terms.cutting import cut_book
from tfidf.terms.tags import may_be_a_name, tag
from tfidf.terms.tally import tally
from tfidf.terms.user_words import UserWords

CLASSES = ["other", "person", "place"]
SHARED_BY = 4  # books: a term that so many use is a common word, whatever its tag
UNLISTED_WEIGHT = 0.1  # of a term that may be a name which the lists lack


def read_evidence(path):
    text = decode_book(File.open(path), None).text
    stories = cleaned_stories(text, [section for section in split(text) if section.counted])
    cut = cut_book([story.text for story in stories], Settings(), UserWords(), map)
    uses = tally(cut, Settings(), UserWords())
    found = evidence.gather(cut.text, uses)
    return [uses.keys[term] for term in found.terms], found


def read_labels(lists, book):
    def lines(kind):
        path = lists / f"{book}.{kind}.txt"
        return map(str.split, path.read_text("utf-8").splitlines() if path.exists() else [])

    labels = {
        name: "person" for kind in ("people", "aliases") for line in lines(kind) for name in line
    }
    labels |= {name: "place" for line in lines("places") for name in line}
    return labels | {line[1]: line[0] for line in lines("judged") if line and line[0] in CLASSES}


def examples(keys, found, labels, spread):
    """The evidence, class and weight of each term. What no list has counts as no name."""

    def weight(key):
        if key not in labels and spread[key] < SHARED_BY and is_a_named_place(key):
            return 0  # the lists of places are short
        if key in labels or not may_be_a_name(key):
            return 1
        return 0 if tag(key) == "ns" else 1 if spread[key] >= SHARED_BY else UNLISTED_WEIGHT

    classes = [CLASSES.index(labels.get(key, "other")) for key in keys]
    weights = np.array(list(map(weight, keys))) * np.log(found.counts)
    return np.column_stack(list(found.columns.values())), np.array(classes), weights


def fit(books):
    x, y, weights = map(np.concatenate, zip(*books, strict=True))
    return LogisticRegression(max_iter=2000).fit(x, y, sample_weight=weights)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("books", type=Path)
    parser.add_argument("lists", type=Path)
    parser.add_argument("--write", action="store_true", help="replace the package's weights")
    options = parser.parse_args()
    read = {path.stem: read_evidence(path) for path in sorted(options.books.glob("*.txt"))}
    spread = Counter(key for keys, _ in read.values() for key in keys)
    labels = {book: read_labels(options.lists, book) for book in read}
    books = {book: examples(*read[book], labels[book], spread) for book in read}
    right, known = Counter(), Counter()
    for book, (keys, found) in read.items():  # each is judged by weights fitted on the others
        chances = fit([data for other, data in books.items() if other != book]).predict_proba(
            books[book][0]
        )
        for kind, top in ("person", 50), ("place", 20):
            chosen = np.flatnonzero(chances[:, CLASSES.index(kind)] > 0.5)
            for at in chosen[np.argsort(-found.counts[chosen])][:top]:
                known[kind] += keys[at] in labels[book]
                right[kind] += labels[book].get(keys[at]) == kind
    for kind in known:
        print(f"{kind}: {right[kind]} of {known[kind]} right in books left out of the fit")
    if options.write:
        model, names = fit(books.values()), ["bias", *found.columns]
        table = np.column_stack([model.intercept_, model.coef_])
        weights = {
            kind: dict(zip(names, (table[n] - table[0]).round(1).tolist(), strict=True))
            for n, kind in enumerate(CLASSES)
            if n
        }
        (PACKAGE / "names/data/weights.json").write_text(json.dumps(weights, indent=2) + "\n")


if __name__ == "__main__":
    main()
