"""Patterns that are compiled on first use."""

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


def test_every_pattern_of_the_program_compiles():
    names = [module.name for module in pkgutil.walk_packages(tfidf.__path__, "tfidf.")]
    values = [value for name in names for value in vars(import_module(name)).values()]
    patterns = [value for value in values if isinstance(value, type(lazy_regex("")))]
    assert len(patterns) > 100
    for pattern in patterns:
        pattern.search(pattern.pattern)  # raises re.error if it is invalid
