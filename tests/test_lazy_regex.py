"""Patterns that are compiled on first use."""

import gc
import pickle
import pkgutil
import re
from importlib import import_module

import pytest

import tfidf
from tfidf.lazy_regex import lazy_regex


def test_a_pattern_is_compiled_with_its_flags_when_it_is_used():
    invalid = lazy_regex("(")
    assert invalid.pattern == "("
    with pytest.raises(re.error):
        invalid.search("")
    assert lazy_regex("^a.", re.I | re.M).findall("Ab\nac") == ["Ab", "ac"]


def test_a_pattern_can_be_sent_to_a_worker():
    assert pickle.loads(pickle.dumps(lazy_regex("a", re.I))).findall("Aa") == ["A", "a"]


def test_every_pattern_of_the_program_compiles():
    for module in pkgutil.walk_packages(tfidf.__path__, "tfidf."):
        import_module(module.name)
    lazy_type = type(lazy_regex(""))
    gc.collect()  # the invalid pattern of the test above
    patterns = [value for value in gc.get_objects() if type(value) is lazy_type]
    assert len(patterns) > 100
    for pattern in patterns:
        pattern.search(pattern.pattern)  # raises re.error if it is invalid
