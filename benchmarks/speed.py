"""Time whole `tfidf` processes beside the script that people write instead.

    python benchmarks/speed.py 西游记.txt
    python benchmarks/speed.py 西游记.txt 三国演义.txt 水浒传.txt 红楼梦.txt --long

Rounds alternate between the contenders, so that a busy machine slows them all alike.
"""

import argparse
import itertools
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from tfidf import Book

TFIDF = [sys.executable, "-m", "tfidf"]
PLAIN_SCRIPT = [sys.executable, Path(__file__).with_name("plain_script.py")]
LONG_CHAPTERS, LONG_CHAPTER_SIZE = 3000, 3100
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
    start = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    child = subprocess.Popen(command, env=os.environ | {"TFIDF_CACHE_DIR": cache}, **quiet)
    _, status, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        sys.exit(f"failed: {command}")
    return time.perf_counter() - start, usage.ru_maxrss / 2 ** (
        20 if sys.platform == "darwin" else 10
    )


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
    main_job = [*TFIDF, "keywords", book, "--chapter", "1", "--format", "table"]
    yield "first run", main_job
    yield "cached run", main_job
    for peer in peers:
        yield f"{peer} script", [*PLAIN_SCRIPT, peer, book]
    for question in OTHER_QUESTIONS:
        command, *rest = question.split()
        yield question, [*TFIDF, command, book, *rest]


def report(book, peers, rounds):
    samples = defaultdict(list)
    for _ in range(rounds):
        with tempfile.TemporaryDirectory() as cache:
            for name, command in contenders(book, peers):
                samples[name].append(timed(command, cache))
    for name, runs in samples.items():
        seconds, memory = map(median, zip(*runs, strict=True))
        print(f"{seconds:6.2f} s {memory:5.0f} MiB  {name}")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("books", nargs="+", type=Path, help="in UTF-8, for the plain script's sake")
    parser.add_argument("--long", action="store_true", help="time one long book made from them")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    if not options.long:
        for book in options.books:
            print(book.name)
            report(book, ["jieba", "rjieba"], options.rounds)
        return
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TFIDF_CACHE_DIR"] = folder
        write_long_book(long := Path(folder, "long.txt"), options.books)
        print(f"{LONG_CHAPTERS:,} chapters, {len(long.read_text('utf-8')):,} characters")
        report(long, ["rjieba"], options.rounds)


if __name__ == "__main__":
    main()
