"""The strings that may be names."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tfidf.names.candidates import find_candidates
from tfidf.terms.tokens import Tokens


@pytest.mark.parametrize(
    ("line", "is_run"), [("【玄铁剑派已到】", False), ("他读《玄铁剑派》", True)]
)
def test_a_run_is_no_candidate_if_it_recurs_only_with_its_sentence(line, is_run):
    text = f"{line}\n" * 5
    found = find_candidates(text, Tokens.of(list, [text]), with_ngrams=True)
    assert ("玄铁剑派" in found.strings) == is_run


@given(st.text("玄铁剑派的，", max_size=80))
def test_the_runs_are_those_of_a_naive_count(text):
    found = find_candidates(f"{text}\n", Tokens.of(list, [f"{text}\n"]), with_ngrams=True)
    ours = Counter(found.strings[n] for n in found.ids if found.sizes_in_words[n] > 1)
    parts = text.replace("的", "，").split("，")
    every = Counter(
        p[a : a + n] for p in parts for n in (2, 3, 4, 5) for a in range(len(p) - n + 1)
    )
    bound = {s: n for s, n in every.items() if n >= max(4, min(map(text.count, s)) / 10)}
    assert ours == bound
