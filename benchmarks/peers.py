"""What people use instead: a regular expression for chapters, and jieba for the rest."""

import re
from collections import Counter

import rjieba

HEADING = re.compile(r"(?m)^[ \t　]*(.{0,8}第[〇零一二两三四五六七八九十百千\d]+[章回].{0,40})$")
KINDS = {"nr": "person", "nrfg": "person", "nrt": "person", "ns": "place", "nz": "thing"}


def chapters(text):
    """Rows like those of `Book.chapters`, from every short line that has 第N章 or 第N回."""
    _, *parts = HEADING.split("\n".join(text.splitlines()))
    return [
        {"kind": "chapter", "title": title, "text": body}
        for title, body in zip(parts[::2], parts[1::2], strict=True)
    ]


def tagged(text):
    """Rows like those of `Book.names`, by jieba's tags; and the count of each word of its cut."""
    pairs = Counter(pair for pair in rjieba.tag(text) if len(pair[0]) > 1)
    names, counts = [], Counter()
    for (word, tag), count in pairs.most_common():
        counts[word] += count
        if tag in KINDS:
            names.append({"name": word, "kind": KINDS[tag], "count": count, "aliases": []})
    return names, counts
