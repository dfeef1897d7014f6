"""Tokens, and spans that are laid over them."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tfidf.terms.tokens import Splice, Tokens


def test_tokens_give_way_to_the_first_and_longest_of_those_laid_over_them():
    # 九阴/真经/与/真经/与, under 九阴真经, the shorter 九阴, and 真经与, whose first use overlaps.
    tokens = Tokens(["九阴", "真经", "与"], np.int32([0, 1, 2, 1, 2]))
    merged = tokens.merged(
        ["真经与", "九阴真经", "九阴"], np.int32([0, 2, 1, 0]), np.int32([2, 0, 0, 5])
    )
    assert [merged.words[n] for n in merged.ids] == ["九阴真经", "与", "真经与"]


@given(st.lists(st.text("ab灯𠮷\n", min_size=1, max_size=5), min_size=1))
def test_tokens_spell_out_the_words_that_went_in(words):
    tokens = Tokens.of(lambda text: words, ["".join(words)])
    assert [tokens.words[number] for number in tokens.ids] == words
    assert tokens.offsets.tolist() == [len("".join(words[:n])) for n in range(len(words) + 1)]
    assert len(tokens.words) == len(set(words))


@pytest.mark.parametrize("size", [255, 256, 257, 65_535, 65_536, 65_537])
def test_tokens_stay_right_as_their_words_outgrow_a_type(size):
    words = [f"w{n}" for n in range(size)]
    tokens = Tokens.of(str.split, [" ".join(words)])
    replaced = tokens.replaced(Tokens.of(list, ["w0"]), starts=np.int32([0, 1]))
    assert [replaced.words[number] for number in replaced.ids] == ["w", "0", *words[1:]]


@st.composite
def spans_in_order(draw):
    """Spans that do not overlap. Some touch, and some have gaps between them."""
    bounds = sorted(draw(st.sets(st.integers(0, 20))))
    return [span for span in pairwise(bounds) if draw(st.booleans())]


@given(spans_in_order(), spans_in_order())
def test_a_splice_has_the_new_spans_and_the_old_ones_that_they_do_not_overlap(old, new):
    old_bounds, new_bounds = (np.int32(spans).reshape(-1, 2).T for spans in (old, new))
    splice = Splice.of_spans(*old_bounds, *new_bounds)
    starts, ends = map(splice.apply, old_bounds, new_bounds)
    kept = [(a, b) for a, b in old if all(b <= start or end <= a for start, end in new)]
    assert list(zip(starts, ends, strict=True)) == sorted(kept + new)
