"""Small books to test with, and ways to run the command on them."""

import json
import subprocess
import sys
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from tfidf import Book

ROOT = Path(__file__).parent.parent
SAMPLE = ROOT / "corpora" / "雾河灯市.txt"
STORY = SAMPLE.read_text("utf-8")
DIGITS = "零一二三四五六七八九"

# A command line for each question, and the columns that it answers with.
QUESTIONS = {
    "keywords -c 1": "chapter rank term score count df kind",
    "keywords": "chapter rank term score count df kind",
    "keywords --merge --context": "chapter rank term score count df context kind",
    "chapters": "chapter kind number title characters line",
    "chapters --text": "chapter kind number title characters line text",
    "matrix -c 1": "chapter term count tf df idf score",
    "find 灯": "chapter line left match right",
    "trend 灯 阿苇": "chapter term count",
    "search 双鲤灯": "rank chapter title score snippet match",
    "similar": "chapter other similarity shared",
    "similar -c 1": "chapter other similarity shared",
    "compare -c 1": "term g2 count count_against df df_against rate rate_against",
    "names": "name kind count df first aliases context context_chapter confidence",
    "names 阿苇": "name kind count df first aliases context context_chapter confidence",
    "network": "source target weight type",
    "arcs": "arc first last chapters keywords names",
    "build-idf": "book documents terms",
}


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def rows(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    def refused(self, *words):
        return self.status == 2 and not self.out and all(word in self.err for word in words)


def start(*arguments, **options):
    """Start a command line in a process of its own."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.Popen(
        [sys.executable, "-m", "tfidf", *map(str, arguments)], **pipes | options
    )


def finish(process, text=None):
    out, err = process.communicate(text, timeout=120)
    return Result(process.returncode, out, err)


def write(name, text, encoding="utf-8"):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


def chapters(*bodies):
    return "".join(f"第{n}章\n{body}\n" for n, body in enumerate(bodies, 1))


def counts(book, chapter=None):
    totals = {}
    for row in book.matrix(chapter):
        totals[row["term"]] = totals.get(row["term"], 0) + row["count"]
    return totals


def spell(n):
    """The schoolbook spelling, written apart from the parser."""
    text = "".join(
        DIGITS[int(digit)] + place * (digit != "0")
        for digit, place in zip(str(n), ["万", "千", "百", "十", ""][-len(str(n)) :], strict=True)
    )
    while "零零" in text:
        text = text.replace("零零", "零")
    return text.rstrip("零").removeprefix("一" * text.startswith("一十"))


def story(seed):
    lines = (
        f"　　那天清早，渡口来了{spell(seed * 7 + n)}个人，谁也不肯先开口。雾散了，他们才上船。\n"
        for n in range(1, 5)
    )
    return "".join(lines)


def book(*headings):
    """A story under each heading. One that ends in a line feed gets none."""
    return "".join(h if h.endswith("\n") else f"{h}\n{story(n)}" for n, h in enumerate(headings))


# Each is said of a person as a novel would, so that any name that is put in acts like one.
DEEDS = [
    "{}笑道：“你来了。”",
    "掌柜看着{}，没有说话。",
    "{}摇了摇头，转身出门。",
    "有人问{}：“去哪里？”",
    "“回家。”{}说。",
    "{}的手有些发抖。",
    "雨停以后，{}又回到船上。",
    "大家都对{}很客气。",
]


def keywords(path, chapter=None, **options):
    return [row["term"] for row in Book(path, **options).keywords(chapter)]


def labels(path, **options):
    """Return the labels of a book's sections, with spaces between them."""
    return " ".join(row["chapter"] for row in Book(path, **options).chapters())


HOURS = count()  # or a repeated line might be taken for an advert
LATER = "".join(f"过了{n}天，河上起了雾，渡船停在岸边，灯笼一直亮着。\n" for n in range(100))


def scene(*names, times=2):
    """Each in turn does each deed, in a sentence of their own."""
    deeds = (deed.format(name) for deed in DEEDS[:4] * times for name in names)
    return "".join(f"{deed}{next(HOURS)}点了。\n" for deed in deeds)


def book_of(text, people, **options):
    """A dictionary says who is a person, so that these tests are of the joins alone."""
    listed = write("people", "".join(f"{name} nr\n" for name in people.split()))
    return Book(write("a.txt", text), dictionaries=listed, **options)


def groups(book):
    return {row["name"]: " ".join(row["aliases"]) for row in book.names(kind="person", top=0)}


def pronouns(name, pronoun):
    return f"{name}站了起来，{pronoun}要走了。\n" * 3
