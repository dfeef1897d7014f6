import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import settings

os.environ["LANGUAGE"] = "en"  # before any message is worded

from tfidf.cli import run

ROOT = Path(__file__).parent.parent
SAMPLE = ROOT / "corpora" / "雾河灯市.txt"

settings.register_profile("quick", derandomize=True, max_examples=100, deadline=None, database=None)
settings.register_profile("fuzz", max_examples=20_000, deadline=None, database=None)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """Every test has an empty cache and an empty working folder of its own."""
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setenv("TFIDF_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("COLUMNS", "80")
    return tmp_path / "cache"


@pytest.fixture(scope="session")
def novels():
    if not (folder := os.environ.get("TFIDF_NOVELS")):
        pytest.skip("TFIDF_NOVELS does not name a folder of real novels")
    return Path(folder)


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


@pytest.fixture
def tfidf(capsys):
    """Run a command line in this process."""

    def call(*arguments):
        status = run([str(argument) for argument in arguments])
        return Result(status, *capsys.readouterr())

    return call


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
