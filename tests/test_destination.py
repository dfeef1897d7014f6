"""What `-o` writes, and what it refuses to."""

import stat
from pathlib import Path

import pytest
from builders import SAMPLE, write


def test_a_read_only_file_is_not_replaced(tfidf):
    kept = write("kept.csv", "mine")
    kept.chmod(stat.S_IREAD)
    assert tfidf("chapters", SAMPLE, "-o", kept).refused("Cannot write kept.csv")
    assert [path.read_text() for path in Path().iterdir()] == ["mine"]


@pytest.mark.parametrize("name", ["out.xlsx", "out.PNG", "out.docx", "out.md", "out.zip"])
def test_the_suffix_of_a_well_known_format_is_refused(tfidf, name):
    assert tfidf("chapters", SAMPLE, "-o", name).refused(".csv")
    assert not Path(name).exists()


@pytest.mark.parametrize("name", ["out", "out.txt", "out.dat", "vol.2"])
def test_any_other_suffix_gets_tsv(tfidf, name):
    assert tfidf("chapters", SAMPLE, "-o", name).status == 0
    assert Path(name).read_text("utf-8").startswith("chapter\tkind\t")
