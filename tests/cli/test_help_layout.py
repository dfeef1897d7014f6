"""A command's help has its options in groups, and fits a narrow terminal in both languages."""

import os
import re
import subprocess
import sys

import pytest
from rich.cells import cell_len

from tfidf.cli.program import tfidf as program

ALL_HELP = """
from tfidf.cli import run, tfidf
for name in tfidf.commands:
    run([name, "--help"])
"""


def test_the_common_options_come_first(tfidf):
    first_group = tfidf("keywords", "--help").out.split("\n\n")[3]
    assert first_group.startswith("Common options:")
    flags = re.findall(r"--\w+", first_group)
    assert flags == ["--chapter", "--until", "--top", "--merge", "--context", "--output", "--help"]


def test_a_group_with_no_options_is_left_out(tfidf):
    titles = re.findall(r"^(\w.*):$", tfidf("chapters", "--help").out, re.MULTILINE)
    assert titles == ["Common options", "Reading the book", "Output format"]


@pytest.mark.parametrize("name", program.commands)
def test_each_option_is_listed_once(tfidf, name):
    listed = re.findall(r"^  (?:-\w, )?(--[\w-]+)", tfidf(name, "--help").out, re.MULTILINE)
    flags = [flag for option in program.commands[name].params for flag in option.opts]
    assert sorted(listed) == sorted(["--help", *(flag for flag in flags if flag.startswith("--"))])


@pytest.mark.parametrize("language", ["en", "zh"])
def test_help_fits_in_60_columns(language):
    shown = subprocess.run(
        [sys.executable, "-c", ALL_HELP],
        env=os.environ | {"LANGUAGE": language, "COLUMNS": "60"},
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    assert shown.stdout.count("--help") == len(program.commands)
    assert [line for line in shown.stdout.splitlines() if cell_len(line) > 60] == []
