"""Where arcs begin, against labelled episodes and against the author's volumes."""

import re
from bisect import bisect_left
from itertools import accumulate, groupby

from bench import Mark, decoded, out_of
from books import labels

from tfidf import Book

VOLUME = re.compile(
    r"\s*(?:正文\s*)?(第[一二三四五六七八九十\d]+[卷部集]|卷[一二三四五六七八九十]+)(?:[\s：:·].{0,50})?\s*$"
)


def marks(found, wanted, slack=0):
    """Both are positions of chapters at which a break falls."""
    for measure, these, those in ("Found", wanted, found), ("Right", found, wanted):
        for at in these:
            yield Mark(measure, str(at), any(abs(at - other) <= slack for other in those))


def volume_breaks(text, lines):
    """The chapters, by position from 1, that open a second or later volume.

    `lines` has the line on which each chapter begins. Headings may repeat their volume's name.
    """
    named = ((n, m[1]) for n, line in enumerate(text.split("\n"), 1) if (m := VOLUME.match(line)))
    firsts = [next(run)[0] for _, run in groupby(named, key=lambda pair: pair[1])]
    return [bisect_left(lines, line) + 1 for line in firsts[1:]]


def _chapters(path):
    return [row for row in Book(path).chapters(text=True) if row["kind"] == "chapter"]


def _score(chapters, wanted, count=None, slack=0):
    """The book is given as bare chapters, so that no title or volume line shows a break."""
    arcs = Book.from_text([chapter["text"] for chapter in chapters]).arcs(count=count)
    breaks = {
        "tfidf": [1 + size for size in accumulate(arc["chapters"] for arc in arcs[:-1])],
        "As many even cuts": [1 + len(chapters) * n // len(arcs) for n in range(1, len(arcs))],
    }
    return {method: list(marks(found, wanted, slack)) for method, found in breaks.items()}


def score_episodes(path, starts):
    return _score(_chapters(path), starts[1:])


def score_volumes(path, _):
    chapters = _chapters(path)
    wanted = volume_breaks(decoded(path), [chapter["line"] for chapter in chapters])
    return _score(chapters, wanted, count=len(wanted) + 1, slack=1)


def episodes(bench):
    return bench.table(score_episodes, labels("arcs"), ["Found", "Right"], out_of)


def volumes(bench):
    return bench.table(score_volumes, dict.fromkeys(labels("volumes")), ["Found"], out_of)
