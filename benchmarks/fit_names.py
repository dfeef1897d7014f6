"""Fit the weights that tell people, places and things from other strings.

    python benchmarks/fit_names.py BOOKS

labels/kinds.json has model-labelled strings of each book, most of them its most used. A string
without a label is taken for an ordinary word if many of the books have it, and else left out.
Books that are kept out play no part in the fit.
"""

import sys
from collections import Counter
from contextlib import suppress
from itertools import cycle
from operator import add
from pathlib import Path
from random import Random
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
from bench import per_cent
from books import Shelf, is_kept_out, labels
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from tfidf import Book
from tfidf.index import build, cache
from tfidf.names import kinds
from tfidf.names.candidates import find_candidates
from tfidf.names.evidence import Evidence
from tfidf.settings import Settings
from tfidf.terms.cutting import segment_book
from tfidf.terms.user_lists import UserLists
from tfidf.text.script import BMP_SIZE, simplify

CLASSES = ["word", "person", "place", "thing"]
CLASS_WEIGHTS = np.array([1, 1, 1.5, 3.3])  # a lost name is worse than a stray one
MAIN_PERSON = 0.4  # and a lost main person is worse still
LEAST_BOOKS = 40  # for a fit to be written
SHARED_BY = 9  # books: a string that so many have is an ordinary word, unless a label says not
EXCERPTS = 1_000, 2_000, 3_000, 5_000, 10_000, 30_000  # characters
# Few books have such names, so each excerpt's main person is given one. Commas part its forms.
ODD_NAMES = [
    "十七 九九 三三 初一 十一 五六 十九 千千",
    "何必 许是 向来 何曾 方才 曾经 余下",
    "翡翠 海棠 石头 木头 麦子 苹果 月亮 春天 馒头 玛瑙 星星 燕子 灰尘 白菜",
    "Anna Leo Kevin Mia K JJ Tom Grace ZERO",
    "西野,西野,西野修司 石川,石川,石川正树 松本,松本,松本美咲 小泽,小泽,小泽直人"
    " 北原,北原,北原拓海",
    "枫 澪 翔 葵 凛 蝉 樱 渚 隼 茜",
]
# A character gets a weight only if names have it at this place in so many books, or if other
# strings that the dictionary lacks have it in three times as many.
LEAST_SUPPORT = {"follows": 30, "is followed by": 30, "begins with": 8, "ends with": 6}
LEAST_WEIGHT = 0.7  # or else the character is left out

LABELS = {
    title: {string: kind for kind, strings in lists.items() for string in strings.split()}
    for title, lists in labels("kinds").items()
}
ANY_BOOK = LABELS.pop("any book")


class Example(NamedTuple):
    """The labelled strings of one text."""

    evidence: Evidence
    rows: np.ndarray
    classes: np.ndarray
    weights: np.ndarray


def stories_of(path):
    """The text of each chapter, as the product hands it to the segmenter."""
    uncached = patch.object(cache.BookCache, "load", return_value=None)
    stopped = patch.object(build, "segment_book", side_effect=InterruptedError)
    with uncached, stopped as call, suppress(InterruptedError):
        Book(path).keywords()
    return call.call_args.args[0]


def cut(texts):
    return segment_book(texts, Settings(), UserLists(), map)


def texts_of(stories, known):
    """The book, and excerpts to teach short texts, each cut and with its labels."""
    whole, seeded = "\n".join(stories), Random(len(known))
    yield cut(stories), known
    for size in EXCERPTS:
        start = seeded.randrange(len(whole) - size)
        excerpt = simplify(whole[start : start + size])
        people = [string for string, kind in known.items() if kind == "person" and string[1:]]
        old, new = max(people, key=excerpt.count), seeded.choice(seeded.choice(ODD_NAMES).split())
        first, *rest = excerpt.split(old)
        renamed = first + "".join(map(add, cycle(forms := new.split(",")), rest))
        yield cut([renamed]), known | dict.fromkeys(forms, "person")


def evidence_of(one):
    return Evidence(one.code_points, find_candidates(one.text, one.tokens, with_ngrams=True))


def example(evidence, own, size, shared):
    """A string's weight grows with its uses, since a mistake on the hero is the worst.

    Few of a book's rare strings have their own label, so the rare shared ones count for less too.
    """
    known, order = shared | own, [*CLASSES, "unsure"]
    classes = np.array([order.index(known.get(s, "unsure")) for s in evidence.strings])
    uses = evidence.counts / max(size / 12_000, 10)
    sampled = np.where([s in own for s in evidence.strings], 1, uses.clip(max=1))
    rows = np.flatnonzero(classes < len(CLASSES))
    weights = (np.sqrt(uses.clip(max=25)) * sampled)[rows] * CLASS_WEIGHTS[classes[rows]]
    weights *= 1 + MAIN_PERSON * (classes == CLASSES.index("person"))[rows] * uses[rows].clip(max=2)
    return Example(evidence, rows, classes[rows], weights)


def examples(books):
    """For each book's `texts_of`, the example of each text."""
    found = [[(evidence_of(c), known, len(c.text)) for c, known in texts] for texts in books]
    spread = Counter(string for (whole, *_), *_ in found for string in whole.strings)
    shared = {string: "word" for string, count in spread.items() if count >= SHARED_BY} | ANY_BOOK
    return [[example(*text, shared) for text in texts] for texts in found]


def character_matrix(one):
    """A column for each place and character."""
    shape = len(one.evidence.strings), BMP_SIZE
    parts = [
        sparse.csr_array((np.sqrt(shares), (rows, points)), shape)
        for rows, points, shares in one.evidence.characters.values()
    ]
    return sparse.hstack(parts, format="csr")[one.rows]


def supported(books):
    """The columns of `character_matrix` that enough books use."""
    named = unlisted = 0
    for book in books:
        has, new = character_matrix(book) > 0.15, book.evidence.columns["is not listed"]
        named += has[np.flatnonzero(book.classes)].sum(axis=0) > 0
        unlisted += has[np.flatnonzero(new[book.rows])].sum(axis=0) > 0
    least = np.repeat(list(LEAST_SUPPORT.values()), BMP_SIZE)
    return np.flatnonzero((named >= least) | (unlisted >= 3 * least))


def fit(books):
    """The weights by name. Each round takes the names that the round before found as evidence."""
    texts, places = [one for own in books for one in own], list(LEAST_SUPPORT)
    chosen = supported([whole for whole, *_ in books])
    characters = sparse.vstack(list(map(character_matrix, texts)), format="csc")
    classes, importance = (np.concatenate([one[at] for one in texts]) for at in (2, 3))
    weights = None
    for _ in range(3):
        dense = []
        for evidence, rows, *_ in texts:
            none = np.zeros((len(evidence.strings), len(CLASSES)))
            probabilities = kinds.probabilities(evidence, weights) if weights else none
            columns = evidence.columns | evidence.given(probabilities[:, 1], probabilities[:, 2])
            dense.append(np.column_stack([column[rows] for column in columns.values()]))
        x = sparse.hstack([np.concatenate(dense), characters[:, chosen]], format="csr")
        # The default solver stops early, at a point that any small change of the books moves.
        model = LogisticRegression(C=0.6, solver="newton-cg", tol=1e-6)
        model.fit(x, classes, sample_weight=importance)
        table = np.column_stack([model.intercept_, model.coef_]).T
        table = (table[:, 1:] - table[:, :1]).round(1) + 0
        names = [
            "bias",
            *columns,
            *(f"{places[at // BMP_SIZE]} {chr(at % BMP_SIZE)}" for at in chosen),
        ]
        weights = dict(zip(names, table, strict=True))
        chosen = chosen[abs(table[-len(chosen) :]).max(axis=1) >= LEAST_WEIGHT]
    return weights


def write(weights):
    rows = [["evidence", *CLASSES[1:]], *([name, *map(str, row)] for name, row in weights.items())]
    kinds.WEIGHTS_FILE.write_text(
        "".join("\t".join(row) + "\n" for row in rows), "utf-8", newline="\n"
    )


def verdicts(path, known):
    """How often each label meets each verdict of the shipped weights."""
    evidence = evidence_of(cut(stories_of(path)))
    ours = kinds.probabilities(evidence, kinds.shipped_weights()).argmax(axis=1)
    pairs = zip(evidence.strings, ours, strict=True)
    return Counter((known[s], CLASSES[at]) for s, at in pairs if known.get(s) in CLASSES)


def table(bench):
    """Precision and recall of each kind, over the labelled strings."""
    counts = bench.each(verdicts, LABELS)
    rows = [
        [
            "Books",
            *(f"{k}: {m}" for k in ("People", "Places", "Things") for m in ("right", "found")),
        ]
    ]
    for group, kept_out in ("Kept out", True), ("Tuned on", False):
        own = [pairs for title, pairs in counts.items() if is_kept_out(title) == kept_out]
        pairs = sum(own, Counter())
        cells = (
            per_cent(pairs[kind, kind], sum(n for pair, n in pairs.items() if pair[side] == kind))
            for kind in CLASSES[1:]
            for side in (1, 0)
        )
        rows.append([f"{group} ({len(own)})", *cells])
    return rows


def main(folder):
    shelf = Shelf(folder)
    paths = shelf.find([title for title in LABELS if not is_kept_out(title)])
    if shelf.lacked:
        print("Lacked:", "; ".join(sorted(shelf.lacked)))
    if len(paths) < LEAST_BOOKS:
        sys.exit(f"A fit needs {LEAST_BOOKS} of the labelled books, and {len(paths)} are here.")
    write(fit(examples(texts_of(stories_of(paths[title]), LABELS[title]) for title in paths)))
    print(f"Wrote {kinds.WEIGHTS_FILE.name}, from {len(paths)} books.")


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
