"""The tags and frequencies of the general dictionary."""

from importlib.util import find_spec
from pathlib import Path

from tfidf.terms.dictionary import look_up


def test_an_entry_is_that_of_a_plain_reading_of_the_file():
    path = Path(find_spec("jieba").origin).with_name("dict.txt")
    lines = [line.split() for line in path.read_text("utf-8").splitlines()]
    wanted = {word: (int(frequency), tag) for word, frequency, tag in reversed(lines)}
    # The first lines are out of order.
    words = [word for word, *_ in [*lines[:100], *lines[::23], *lines[-3:]]]
    assert [look_up(word) for word in words] == [wanted[word] for word in words]


def test_a_word_that_the_segmenter_cuts_has_its_own_entry():
    assert look_up("报到") == (41, "v")


def test_an_unlisted_string_has_no_entry():
    assert look_up("灵吉") == look_up("") == (0, "")
