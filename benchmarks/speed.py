"""Whole `tfidf` processes, timed beside the script that people write instead.

Rounds alternate between the contenders, so that a busy machine slows them all alike.
"""

import itertools
import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

from words import CLASSICS

from tfidf import Book

TFIDF = [sys.executable, "-m", "tfidf"]
PLAIN_SCRIPT = [sys.executable, Path(__file__).with_name("plain_script.py")]
STOPWATCH = [sys.executable, Path(__file__).with_name("stopwatch.py")]
LONG_CHAPTERS, LONG_CHAPTER_SIZE = 3000, 3100
ROUNDS, LONG_ROUNDS = 5, 3
OTHER_QUESTIONS = [
    "keywords",
    "chapters",
    "find 弼马温",
    "trend 八戒 宝玉 孔明",
    "search 三借芭蕉扇",
    "compare -c 1-50",
    "similar -c 1",
    "similar",
    "names",
    "network",
    "arcs",
    "arcs --count 20",
    "report -o -",
]


def timed(command, cache):
    """Wall seconds, and the peak MiB of the largest process."""
    env = os.environ | {"TFIDF_CACHE_DIR": cache}
    return tuple(map(float, subprocess.check_output([*STOPWATCH, *command], env=env).split()))


def write_long_book(path, books):
    """Deal the books' paragraphs out, round and round, into some ten million characters."""
    texts = (row["text"] for book in books for row in Book(book).chapters("all", text=True))
    lines = itertools.cycle([line for text in texts for line in text.splitlines()])
    with path.open("w", encoding="utf-8") as long:
        for number in range(1, LONG_CHAPTERS + 1):
            long.write(f"第{number}回 长篇之{number}\n")
            size = 0
            while size < LONG_CHAPTER_SIZE:
                size += long.write(next(lines) + "\n")


def contenders(book, peers):
    for peer in peers:
        yield f"A plain {peer} script", [*PLAIN_SCRIPT, peer, book]
    main_job = [*TFIDF, "keywords", book, "--chapter", "1", "--format", "table"]
    yield "**One chapter's keywords, first run**", main_job
    yield "**The same, cached**", main_job
    for question in OTHER_QUESTIONS:
        command, *rest = question.split()
        yield f"`{question}`", [*TFIDF, command, book, *rest]


def medians(book, peers, rounds):
    """The cells for seconds and for MiB, by contender."""
    samples = defaultdict(list)
    for _ in range(rounds):
        with tempfile.TemporaryDirectory() as cache:
            for name, command in contenders(book, peers):
                samples[name].append(timed(command, cache))
    return {
        name: [f"{median(s for s, _ in runs):.2f}", f"{median(mib for _, mib in runs):.0f}"]
        for name, runs in samples.items()
    }


def table(bench):
    books = bench.shelf.find(CLASSICS)
    if "西游记" not in books:
        return []
    short = medians(books["西游记"], ["jieba", "rjieba"], ROUNDS)
    with tempfile.TemporaryDirectory() as folder:
        write_long_book(path := Path(folder, "long.txt"), books.values())
        long = medians(path, ["rjieba"], LONG_ROUNDS)
    header = ["", "西游记, seconds", "MiB", "The long book, seconds", "MiB"]
    return [header, *([name, *cells, *long.get(name, ["", ""])] for name, cells in short.items())]
