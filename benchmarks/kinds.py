"""The kinds of names: the classifier's verdicts, and the rows of `names`, against labels."""

from collections import Counter

import numpy as np
from bench import per_cent
from books import is_kept_out, labels
from name_examples import CLASSES, LABELS, describe, read_stories

from tfidf import Book
from tfidf.names.classifier import class_probabilities, load_weights
from tfidf.names.kinds import choose_classes

MIN_FREQUENT_COUNT = 10
CONFIDENCE_BOUNDS = 0.5, 0.7, 0.9


def verdicts(path, known):
    """Count each pair of a label and the classifier's verdict."""
    text = describe(read_stories(path), known)
    probabilities = class_probabilities(text.features, load_weights())
    pairs = zip(text.strings, choose_classes(probabilities, text.features.counts), strict=True)
    return Counter(
        (known[string], CLASSES[verdict])
        for string, verdict in pairs
        if known.get(string) in CLASSES
    )


def table(bench):
    """Precision and recall of each kind, over the labelled strings of the kept-out books."""
    kept_out = {title: known for title, known in LABELS.items() if is_kept_out(title)}
    books = bench.each(verdicts, kept_out)
    pairs = sum(books.values(), Counter())
    rows = [["Books", "Kind", "Right", "Found"]]
    for kind in CLASSES[1:] if books else []:
        given = sum(count for (_label, verdict), count in pairs.items() if verdict == kind)
        labelled = sum(count for (label, _verdict), count in pairs.items() if label == kind)
        right = pairs[kind, kind]
        rows.append(
            [f"Kept out ({len(books)})", kind, per_cent(right, given), per_cent(right, labelled)]
        )
    return rows


def sampled_rows(path, lists):
    """Return each row of `names` whose name has a label, with whether its kind is wrong.

    No forms are joined, so that each row is one of the strings that were sampled.
    """
    known = {string: kind for kind in CLASSES for string in lists[kind].split()}
    rows = Book(path, default_aliases=False).names(top=0)
    return [(row, row["kind"] != known[row["name"]]) for row in rows if row["name"] in known]


def wrong_rows(bench):
    """The share of the listed rows that are wrong, by kind, by count and by confidence."""
    books = bench.each(sampled_rows, labels("sample"))
    sample = [pair for pairs in books.values() for pair in pairs]
    groups = {kind: [pair for pair in sample if pair[0]["kind"] == kind] for kind in CLASSES[1:]}
    groups["all"] = sample
    bounds = [0, *CONFIDENCE_BOUNDS, 1]
    for row, is_wrong in sample:
        band = np.searchsorted(CONFIDENCE_BOUNDS, row["confidence"], "right")
        groups.setdefault(f"confidence {bounds[band]} to {bounds[band + 1]}", []).append(
            (row, is_wrong)
        )

    table = [[f"Rows of {len(books)} kept-out books", "Under 10 uses", "10 or more"]]
    for name in sorted(groups, key=lambda name: name if " " in name else "") if books else []:
        rare = [is_wrong for row, is_wrong in groups[name] if row["count"] < MIN_FREQUENT_COUNT]
        frequent = [
            is_wrong for row, is_wrong in groups[name] if row["count"] >= MIN_FREQUENT_COUNT
        ]
        table.append(
            [name, *(f"{per_cent(sum(x), len(x))} of {len(x):,}" for x in (rare, frequent))]
        )
    return table
