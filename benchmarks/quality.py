"""Measure the keywords of the novels that have a list of names.

    python benchmarks/quality.py NOVELS NAMES [--ablation | --few-chapters]

NAMES holds 西游记.txt, one name to a line, for each NOVELS/西游记.txt to be measured.
"""

import argparse
import os
import tempfile
from collections import Counter
from pathlib import Path
from statistics import fmean
from typing import NamedTuple
from unittest.mock import patch

from measures import name_damage, name_recall, net_title_cover

from tfidf import Book, Scoring
from tfidf.terms.discovery import glue, ngrams, rules, study


class Novel(NamedTuple):
    name: str
    names: list[str]
    titles: list[str]
    bodies: list[str]


def read_novels(novels, names):
    for listed in sorted(names.glob("*.txt")):
        rows = Book(novels / listed.name).chapters(text=True)
        titles, bodies = (
            [r[key] for r in rows if r["kind"] == "chapter"] for key in ("title", "text")
        )
        yield Novel(listed.stem, listed.read_text("utf-8").split(), titles, bodies)


def untitled(bodies, **options):
    """The titles are the answers, so the book is given without them.

    Each is a new file, because the cache cannot know that a rule has been patched out. Names are
    not joined, because the lists count each form by itself.
    """
    path = Path(tempfile.mkdtemp(dir=os.environ["TFIDF_CACHE_DIR"]), "book.txt")
    path.write_text("".join(f"<{n}>\n{body}\n" for n, body in enumerate(bodies, 1)), "utf-8")
    return Book(path, heading=r"^<\d+>$", default_aliases=False, **options)


def keywords(book, idf=None):
    found = {row["chapter"]: [] for row in book.chapters()}
    for row in book.keywords(scoring=Scoring(idf=idf)):
        found[row["chapter"]].append(row["term"])
    return list(found.values())


def measure(novel, **options):
    """The three figures in per cent, and the keywords behind them."""
    book = untitled(novel.bodies, **options)
    found, counts = keywords(book), Counter()
    for row in book.matrix():
        counts[row["term"]] += row["count"]
    figures = (
        name_recall(novel.names, novel.bodies, counts),
        name_damage(novel.names, novel.bodies, found),
        net_title_cover(novel.titles, novel.bodies, found),
    )
    return [100 * figure for figure in figures], found


def show(name, rows, more=""):
    recall, damage, cover = map(fmean, zip(*rows, strict=True))
    print(
        f"recall {recall:.1f}  damage {damage:.2f}  cover {cover:4.1f}  {name} {more}", flush=True
    )


def against_raw(novels):
    for mode, options in {"default": {}, "--raw": {"raw": True}}.items():
        rows = [measure(novel, **options)[0] for novel in novels]
        for novel, row in zip(novels, rows, strict=True):
            show(f"{mode} {novel.name}", [row])
        show(f"{mode} mean", rows)


def ablation(novels):
    """Take one rule away at a time, and count the terms that this lets into the top 20."""
    removals = {
        rule.__name__: patch.object(rules, "RULES", [r for r in rules.RULES if r is not rule])
        for rule in rules.RULES
    }
    removals["LEAST_ALIGNED"] = patch.object(ngrams, "LEAST_ALIGNED", 0)
    for test in ("_has_grammar", "_has_stray"):
        removals[test] = patch.object(glue, test, lambda *_: ())
    removals["any discovery"] = patch.object(study, "recurring", lambda *_: ())
    rows, usual = zip(*map(measure, novels), strict=True)
    show("everything", rows)
    for name, removal in removals.items():
        with removal:
            rows, found = zip(*map(measure, novels), strict=True)
        newcomers = Counter(
            term
            for new, old in zip(found, usual, strict=True)
            for terms, before in zip(new, old, strict=True)
            for term in terms
            if term not in before
        )
        examples = " ".join(term for term, _ in newcomers.most_common(8))
        show(f"without {name}:", rows, f"{newcomers.total()} slots change, to {examples}")


def few_chapters(novels):
    """Cut each novel into books of N chapters: how much of the novel's top 20 do they find?"""
    best = [keywords(untitled(novel.bodies)) for novel in novels]
    for size in (2, 3, 4, 5, 6, 8, 10, 20):
        shares = {"book": [], "general": []}
        for novel, wanted in zip(novels, best, strict=True):
            for at in range(0, len(wanted) - size + 1, size):
                book = untitled(novel.bodies[at : at + size])
                for idf, found in shares.items():
                    pairs = zip(keywords(book, idf), wanted[at : at + size], strict=True)
                    found += [len({*terms} & {*ideal}) / len(ideal) for terms, ideal in pairs]
        print(f"N = {size:2}", *(f"{idf} {fmean(s):.0%}" for idf, s in shares.items()), flush=True)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("novels", type=Path)
    parser.add_argument("names", type=Path)
    for part in (ablation, few_chapters):
        flag = "--" + part.__name__.replace("_", "-")
        parser.add_argument(flag, dest="study", action="store_const", const=part, help=part.__doc__)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TFIDF_CACHE_DIR"] = folder
        (options.study or against_raw)(list(read_novels(options.novels, options.names)))


if __name__ == "__main__":
    main()
