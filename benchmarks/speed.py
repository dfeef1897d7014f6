"""Whole `tfidf` processes, timed beside the script that people write instead.

Rounds alternate between the contenders, so that a busy machine slows them all alike.
"""

import itertools
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from bench import story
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
    "glossary",
    "report -o -",
]
FORMATS_BOOK = "星辰变"  # an EPUB, of which a text file and a folder are made
FORMATS_QUESTIONS = ["keywords", "keywords", "find 师尊", "names", "report -o -"]
STRINGS_BOOK = "二月"
STRING_SIZES = [200, 3000, 20_000]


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


def write_other_formats(epub, folder):
    """Return a text file and a folder of chapters that have the EPUB's story."""
    rows = enumerate(Book(epub).chapters("all", text=True), 1)
    chapters = [f"第{number}章 {row['title']}\n{row['text']}\n" for number, row in rows]
    text_file = Path(folder, "book.txt")
    text_file.write_text("".join(chapters), "utf-8")
    chapter_folder = Path(folder, "chapters")
    chapter_folder.mkdir()
    for number, chapter in enumerate(chapters, 1):
        (chapter_folder / f"{number}.txt").write_text(chapter, "utf-8")
    return text_file, chapter_folder


def formats(bench):
    """One book's seconds in three formats. The first question fills the cache for the others."""
    epub = bench.shelf.find([FORMATS_BOOK]).get(FORMATS_BOOK)
    if not epub:
        return []
    samples = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        text_file, chapter_folder = write_other_formats(epub, folder)
        books = {"Text": text_file, "EPUB": epub, "Folder": chapter_folder}
        for _, (name, book) in itertools.product(range(LONG_ROUNDS), books.items()):
            with tempfile.TemporaryDirectory() as cache:
                questions = map(str.split, FORMATS_QUESTIONS)
                runs = [
                    timed([*TFIDF, command, book, *rest], cache) for command, *rest in questions
                ]
            samples[name].append([seconds for seconds, _ in runs])
    header = ["Seconds", "First run", *(f"`{question}`" for question in FORMATS_QUESTIONS[1:])]
    columns = {name: zip(*rounds, strict=True) for name, rounds in samples.items()}
    return [header, *([name, *(f"{median(c):.2f}" for c in columns[name])] for name in books)]


def strings(bench):
    """The median milliseconds for the keywords of a string, in a process that has run before."""
    path = bench.shelf.find([STRINGS_BOOK]).get(STRINGS_BOOK)
    if not path:
        return []
    from jieba import analyse, setLogLevel  # slow to load

    setLogLevel("WARNING")
    text = story(Book(path))
    methods = {
        "`Book.from_text(text).keywords()`": lambda string: Book.from_text(string).keywords(),
        "jieba's `extract_tags`": analyse.extract_tags,
    }
    samples = defaultdict(list)
    for size, name, start in itertools.product(STRING_SIZES, methods, range(0, 50_000, 1000)):
        began = time.process_time()
        methods[name](text[start : start + size])
        samples[name, size].append(1000 * (time.process_time() - began))
    header = ["Milliseconds", *(f"{size:,} characters" for size in STRING_SIZES)]
    rows = (
        [name, *(f"{median(samples[name, size]):.1f}" for size in STRING_SIZES)] for name in methods
    )
    return [header, *rows]
