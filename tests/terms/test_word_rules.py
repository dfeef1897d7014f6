"""The measures of a string against a naive count, and each rule against its own examples."""

import math
from collections import Counter
from statistics import fmean

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from tfidf.terms import ngrams
from tfidf.terms.ngrams import Ngram, recurring_ngrams
from tfidf.terms.word_rules import KnownWords, is_word


def naive(chapters, least):
    """Every string's measures by plain counting, for a text cut after each character."""

    def strings(text):
        parts = text.replace("\n", "，").split("，")
        return Counter(p[a:b] for p in parts for b in range(len(p) + 1) for a in range(b))

    local = [strings(chapter) for chapter in chapters]
    total = sum(local, Counter())
    letters = sum(uses for text, uses in total.items() if len(text) == 1)
    for text, uses in total.items():
        if not (2 <= len(text) <= ngrams.MAX_NGRAM_LENGTH and uses >= least):
            continue
        homes = [counts for counts in local for _ in range(counts[text])]
        joints = range(1, len(text))
        heads = [fmean(home[text] / home[text[:k]] for home in homes) for k in joints]
        tails = [fmean(home[text] / home[text[k:]] for home in homes) for k in joints]
        pmi = min(math.log2(uses * letters / (total[text[:k]] * total[text[k:]])) for k in joints)
        longer = [n for more, n in total.items() if text in (more[1:], more[:-1]) and n >= least]
        peak, bond = max(home[text] for home in homes), min(map(max, heads, tails))
        yield text, uses, peak, pmi, heads, tails, bond, max(longer, default=0) / uses


@given(st.lists(st.text("山洞江湖，", max_size=40).map("{}\n".format), min_size=1, max_size=4))
def test_the_measures_are_those_of_a_naive_count(chapters):
    cuts = np.ones(len("".join(chapters)), bool)
    found = {gram.text: gram for gram in recurring_ngrams(chapters, cuts, 2)}
    for text, uses, peak, pmi, heads, tails, bond, stuck in naive(chapters, 2):
        if bond == approx(ngrams.MIN_REPORTED_COHESION):
            found.pop(text, None)
        elif bond > ngrams.MIN_REPORTED_COHESION and (peak > 1 or pmi >= ngrams.MIN_SCATTERED_PMI):
            gram = found.pop(text)
            assert [gram.total_count, gram.max_chapter_count, gram.pmi, gram.cohesion] == approx(
                [uses, peak, pmi, bond]
            )
            assert [*gram.prefix_shares, *gram.suffix_shares] == approx(heads + tails)
            assert (
                gram.top_neighbour_share == approx(stuck)
                if stuck
                else gram.top_neighbour_share <= 1 / uses
            )
    assert not found


def gram(text, **measures):
    """A string with the best of evidence, but for the measures that are given."""
    joints = [1.0] * (len(text) - 1)
    best = Ngram(text, 20, 20, 10, 9.0, joints, joints, 1.0, 0.1, 0.0, 0.0, 0.0, 1.0, 1.0)
    return best._replace(**measures)


@pytest.mark.parametrize(
    ("text", "measures", "sound"),
    [
        ("云山", {"top_neighbour_share": 0.9}, "云山"),
        ("王命", {"cohesion": 0.1}, "王命"),
        ("濯垢泉", {"max_chapter_count": 1, "pmi": 6}, "濯垢泉"),
        ("二十遍", {}, "八戒"),
        ("阵旋风", {"after_numeral_share": 0.9}, "阵旋风"),
        ("孔明视", {"prefix_shares": [1, 0.1]}, "孔明视"),
        ("扶宝玉", {"suffix_shares": [0.1, 1], "prefix_shares": [0.3, 1]}, "扶宝玉"),
        ("卧龙先生", {}, "欧阳先生"),
        ("衣仙女", {"left_boundary_share": 0}, "衣仙女"),
    ],
)
def test_each_rule_alone_keeps_a_string_out(text, measures, sound):
    for candidate, wanted in (gram(text, **measures), False), (gram(sound), True):
        words = KnownWords({"孔明", "宝玉", "卧龙"}.__contains__, bool)
        assert is_word(candidate, words) == wanted


@pytest.mark.parametrize(
    ("text", "count", "plain_ends", "wanted"),
    [
        ("吴主孙", 20, 6, False),  # under a third
        ("吴主孙", 20, 7, True),
        ("见孙", 20, 2, False),  # a pair needs only 15%
        ("见孙", 20, 4, True),
        ("吴主孙", 3, 0, True),  # too few to judge
        ("濯垢泉", 20, 0, True),  # 泉 is no surname
    ],
)
def test_a_string_that_ends_in_a_surname_and_seldom_ends_a_word_is_cut_short(
    text, count, plain_ends, wanted
):
    candidate = gram(
        text, total_count=count, max_chapter_count=count, right_boundary_share=plain_ends / count
    )
    assert is_word(candidate, KnownWords({"吴主"}.__contains__, bool)) == wanted


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        pytest.param(
            "魏主曹髦",
            False,
            marks=pytest.mark.xfail(
                strict=True, reason="No rule rejects a string that holds a person"
            ),
        ),
        ("小雷音寺", True),
    ],
)
def test_a_string_that_holds_a_known_person_is_no_word(text, wanted):
    speakers = {"曹髦": gram("曹髦", before_speech_share=0.2)}
    assert is_word(gram(text), KnownWords({"魏主"}.__contains__, bool, speakers)) == wanted
