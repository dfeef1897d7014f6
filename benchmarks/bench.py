"""What every part shares: running a scorer over books, and pooling its marks into a table.

A table is a list of rows, the header first.
"""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import chardet
from books import Shelf, is_kept_out

LOWER_IS_BETTER = {"Junk", "Duplicates", "Unjudged"}


class Mark(NamedTuple):
    measure: str
    answer: str
    hit: bool  # whether the answer is one of those that the measure counts
    weight: int = 1


def judged(measure, answer, verdict):
    """An answer whose verdict is None counts as unjudged, and not in its measure."""
    yield Mark("Unjudged", answer, verdict is None)
    if verdict is not None:
        yield Mark(measure, answer, verdict)


def pooled(marks, measure):
    """The weight of a measure's hits, and of all its marks."""
    marks = [mark for mark in marks if mark.measure == measure]
    return sum(mark.weight for mark in marks if mark.hit), sum(mark.weight for mark in marks)


def per_cent(hits, total):
    return f"{hits / total:.1%}" if total else "–"


def out_of(hits, total):
    return f"{hits} of {total}"


def longest_first(strings):
    """A pattern by which 贾宝玉 is not also a 宝玉."""
    ordered = sorted(set(strings), key=lambda string: (-len(string), string))
    return re.compile("|".join(map(re.escape, ordered)) or "(?!)")


def mentions(strings, text):
    return Counter(longest_first(strings).findall(text))


def decoded(path):
    data = path.read_bytes()
    return data.decode(chardet.detect(data)["encoding"], "replace")


def story(book):
    return "\n".join(row["text"] for row in book.chapters(text=True) if row["kind"] != "matter")


@dataclass
class Bench:
    shelf: Shelf
    lists: Path | None = None  # other people's lists of names
    verbose: bool = False
    map: Callable = map

    def listed(self, title, kind):
        """The words on each line of LISTS/TITLE.KIND.txt. Nothing, if there is no such file."""
        path = self.lists / f"{title}.{kind}.txt"
        lines = path.read_text("utf-8").splitlines() if path.exists() else []
        return [line.split() for line in lines if line.strip()]

    def each(self, function, answers):
        """`function(path, answers[title])` by title, for each of these books that is here."""
        paths = self.shelf.find(answers)
        results = self.map(function, paths.values(), [answers[title] for title in paths])
        return dict(zip(paths, results, strict=True))

    def table(self, scorer, answers, measures, cell=per_cent):
        """A row for each method, on the kept-out books first. `scorer` gives marks by method."""
        groups = {"Kept out": defaultdict(list), "Tuned on": defaultdict(list)}
        for title, methods in self.each(scorer, answers).items():
            for method, marks in methods.items():
                groups["Kept out" if is_kept_out(title) else "Tuned on"][method].append(marks)
                if self.verbose and method.startswith("tfidf"):
                    _show_faults(f"{title}, {method}", marks)
        rows = [["Books", "Method", *measures]]
        for group, methods in groups.items():
            for method, books in methods.items():
                marks = [mark for marks in books for mark in marks]
                cells = (cell(*pooled(marks, measure)) for measure in measures)
                rows.append([f"{group} ({len(books)})", method, *cells])
        return rows


def _show_faults(heading, marks):
    faults = defaultdict(list)
    for measure, answer, hit, weight in marks:
        if weight and hit == (measure in LOWER_IS_BETTER):
            faults[measure if hit else f"Not {measure.lower()}"].append(answer)
    for fault, answers in faults.items():
        print(f"{heading}. {fault}:", *answers, file=sys.stderr)
