"""Search the text: list a term's occurrences, and rank the chapters for a query.

Everything here matches substrings, so no result depends on how the book was segmented.
"""

import heapq
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, islice

import numpy as np

from tfidf.analysis.rows import Hit, Occurrence
from tfidf.analysis.scoring import bm25_idf, bm25_tf, top_positions
from tfidf.arrays import BoolArray, FloatArray, IntArray
from tfidf.lazy_regex import lazy_regex
from tfidf.messages import TfidfError, _
from tfidf.settings import Scoring, check_type
from tfidf.terms.segmenters import general_segmenter
from tfidf.text.paragraphs import Passage, Span
from tfidf.text.script import fold

# A function that yields the spans of a term in a passage, in order, from a given offset on.
SpanFinder = Callable[[str, Passage, int], Iterator[Span]]

# Characters shown on either side of a match.
MAX_OCCURRENCE_CONTEXT = 20
MAX_SNIPPET_CONTEXT = 20

MAX_QUERY_LENGTH = 200  # characters
MAX_SNIPPET_CANDIDATES = 20  # occurrences of each n-gram that are tried as the place of a snippet

# The weights of the n-grams of a query. A query is short and often no sentence, so the book may say
# the same in other words. Bigrams (pairs of characters) find those too, but count for less.
# A weight also tells the kind of an n-gram, so the four must differ.
PHRASE_WEIGHT = 3.0
WORD_WEIGHT = 1.0
BIGRAM_IN_WORD_WEIGHT = 0.5
BIGRAM_ACROSS_WORDS_WEIGHT = 0.1

TITLE_MATCH_WEIGHT = 3  # a match in the title counts as this many matches in the body

# Two or more ASCII letters or digits, or else a run of letters and digits that has no such pair.
# So "tom和阿q" has the phrases "tom" and "和阿q".
_QUERY_PHRASE = lazy_regex(r"[a-z0-9]{2,}|(?:(?![a-z0-9]{2})[^\W_])+")
_CLAUSE_END = lazy_regex("[，。．！？；：,!?;]")
_PARAGRAPH_INDENT = lazy_regex(r"\s{2,}")  # some files have many paragraphs on one line


def unique_terms(terms: Iterable[str]) -> list[str]:
    """Return the user's terms in order, stripped and without repeats.

    It is an error if there is no term, or if one is blank.
    """
    stripped = (check_type("term", term, str).strip() for term in terms)
    unique = list(dict.fromkeys(stripped))
    if not unique or "" in unique:
        raise TfidfError(_("There is nothing to look for. Give a word, such as 弼马温."))
    return unique


def find_occurrences(
    passage: Passage, terms: Sequence[str], find_spans: SpanFinder
) -> Iterator[Occurrence]:
    """Yield the occurrences of all the terms in a passage, in order, those in its title included.

    A span that several of the terms match is yielded once.
    """
    spans = heapq.merge(*(find_spans(term, passage, 0) for term in terms))
    for (start, end), _duplicates in groupby(spans):
        left, right = passage.context_around(start, end, MAX_OCCURRENCE_CONTEXT)
        yield Occurrence(
            chapter=passage.label,
            line=passage.line_at(start),
            left=left,
            match=passage.text[start:end],
            right=right,
        )


def _quote(passage: Passage, span: Span, max_context: int) -> str:
    """Return the text of a span, with up to `max_context` characters of its paragraph on each side.

    A side that reaches this limit may be cut in the middle of a clause, so it loses its outermost
    clause. If it has no punctuation to cut at, it gets an ellipsis instead.
    """
    start, end = span
    left, right = passage.context_around(start, end, max_context)
    left = _PARAGRAPH_INDENT.split(left)[-1]
    right = _PARAGRAPH_INDENT.split(right)[0]
    if len(left) == max_context:
        first_mark = _CLAUSE_END.search(left)
        left = left[first_mark.end() :].lstrip("”’」") if first_mark else f"…{left}"
    if len(right) == max_context:
        mark_offsets = [mark.start() for mark in _CLAUSE_END.finditer(right)]
        right = right[: mark_offsets[-1]] if mark_offsets else f"{right}…"
    return left + passage.text[start:end] + right


def query_ngrams(query: str) -> dict[str, float]:
    """Return the n-grams to search for, folded, each with its weight.

    They are the query's phrases, which spaces and punctuation separate, and the words and bigrams
    of each phrase that is not in ASCII. 三打白骨精 gives itself as a phrase, 白骨精 as a word, 白骨
    and 骨精 as bigrams in a word, and 打白 as a bigram across two words.
    """
    if len(check_type("query", query, str)) > MAX_QUERY_LENGTH:
        raise TfidfError(
            _("A query may have up to {limit} characters. Shorten it.", limit=MAX_QUERY_LENGTH)
        )
    phrases = _QUERY_PHRASE.findall(fold(query))
    if not phrases:
        raise TfidfError(_("The query has no words. Try something like 三借芭蕉扇."))
    parts: dict[str, float] = {}
    for phrase in phrases:
        if phrase.isascii():
            continue
        words = general_segmenter("rjieba").cut(phrase)
        # Every new bigram gets the lowest weight, and the next two steps raise some of them.
        parts = dict.fromkeys(_bigrams(phrase), BIGRAM_ACROSS_WORDS_WEIGHT) | parts
        for word in words:
            if len(word) > 2:
                parts |= dict.fromkeys(_bigrams(word), BIGRAM_IN_WORD_WEIGHT)
        parts |= {word: WORD_WEIGHT for word in words if len(word) > 1}
    parts = {ngram: weight for ngram, weight in parts.items() if ngram not in phrases}
    return dict.fromkeys(phrases, PHRASE_WEIGHT) | parts


def _bigrams(text: str) -> list[str]:
    """Return each pair of adjacent characters."""
    return [text[start : start + 2] for start in range(len(text) - 1)]


def search_chapters(
    passages: Sequence[Passage], ngrams: dict[str, float], scoring: Scoring, top: int
) -> list[Hit]:
    """Return the `top` passages that best match the n-grams of a query, or all that match for 0.

    1. Count each n-gram in each passage. A match in the title counts several times.
    2. Score each passage by BM25, with the idf of each n-gram multiplied by its weight.
    3. If each phrase of the query is one word, and some passage has them all, add a bonus to the
       other passages for the n-grams in their titles.
    4. Choose the best passages, and give each a snippet.
    """
    weights = np.array(list(ngrams.values()))  # by n-gram
    body_counts, title_counts = _count_ngrams(passages, list(ngrams))
    counts = body_counts + TITLE_MATCH_WEIGHT * title_counts  # by passage and n-gram

    df = (counts > 0).sum(axis=0)
    weighted_idf = bm25_idf(len(passages), df) * weights
    scores = _bm25_scores(passages, counts, weighted_idf, scoring)

    phrase_counts = counts[:, weights == PHRASE_WEIGHT]
    has_whole_query = phrase_counts.min(axis=1) > 0  # by passage
    are_phrases_single_words = (
        WORD_WEIGHT not in weights and BIGRAM_ACROSS_WORDS_WEIGHT not in weights
    )
    if are_phrases_single_words and has_whole_query.any():
        scores += _title_bonuses(title_counts, weights, has_whole_query)

    idf_by_ngram = dict(zip(ngrams, weighted_idf.tolist(), strict=True))
    return [
        Hit(
            rank=rank,
            chapter=passages[position].label,
            title=passages[position].title,
            score=float(scores[position]),
            snippet=_snippet(passages[position], idf_by_ngram),
            match="whole" if has_whole_query[position] else "parts",
        )
        for rank, position in enumerate(_choose_hits(scores, has_whole_query, top), 1)
    ]


def _count_ngrams(passages: Sequence[Passage], ngrams: list[str]) -> tuple[IntArray, IntArray]:
    """Return the counts in the bodies and those in the titles, each by passage and n-gram."""
    body_counts = []
    title_counts = []
    for passage in passages:
        body = passage.folded[passage.body_start :]
        title = fold(passage.title)
        body_counts.append([_count_ngram(ngram, body) for ngram in ngrams])
        title_counts.append([_count_ngram(ngram, title) for ngram in ngrams])
    return np.array(body_counts), np.array(title_counts)


def _count_ngram(ngram: str, text: str) -> int:
    """Return how often an n-gram occurs in a folded text. One in ASCII must be a whole word."""
    substring_count = text.count(ngram)
    if substring_count and ngram.isascii():
        return len(_ngram_pattern(ngram).findall(text))
    return substring_count


def _ngram_pattern(ngram: str) -> re.Pattern[str]:
    """Return a pattern for an n-gram. One in ASCII must be a whole word: "art" is not in "heart".

    An n-gram has only letters and digits, so it needs no escaping.
    """
    if ngram.isascii():
        return re.compile(f"(?<![a-z0-9]){ngram}(?![a-z0-9])")
    return re.compile(ngram)


def _bm25_scores(
    passages: Sequence[Passage], counts: IntArray, idf: FloatArray, scoring: Scoring
) -> FloatArray:
    """Return each passage's BM25 score: the sum of tf × idf over the n-grams that it has.

    `counts` is indexed by passage and n-gram, and `idf` by n-gram. Lengths are in characters.
    """
    lengths = np.array([len(passage.text) + 1 for passage in passages], float)  # never zero
    # These four arrays have an entry for each count that is not zero.
    passage_numbers, ngram_numbers = np.nonzero(counts)
    f = counts[passage_numbers, ngram_numbers].astype(float)
    tf = bm25_tf(f, lengths[passage_numbers], lengths.mean(), scoring)
    scores = np.bincount(passage_numbers, weights=tf * idf[ngram_numbers], minlength=len(passages))
    return scores.astype(float)


def _title_bonuses(
    title_counts: IntArray, weights: FloatArray, has_whole_query: BoolArray
) -> FloatArray:
    """Return, by passage, a bonus for the n-grams in its title; or 0 if it has the whole query.

    A book may use a word such as 大闹天宫 only to recall an event, while the title of the chapter
    that tells the event has other words. The bonus takes its idf from the titles alone, because
    天宫 is in many chapters of 西游记 but in only one title.
    """
    is_in_title = title_counts > 0  # by passage and n-gram
    title_idf = bm25_idf(len(title_counts), is_in_title.sum(axis=0))
    bonus_by_ngram = TITLE_MATCH_WEIGHT * title_idf * weights
    earns_bonus = is_in_title & ~has_whole_query[:, None]
    return earns_bonus @ bonus_by_ngram


def _choose_hits(scores: FloatArray, has_whole_query: BoolArray, top: int) -> list[int]:
    """Return the positions of the `top` best passages, with those that have the whole query first.

    The best passage that has the whole query is always among them, even if `top` others score more.
    """
    ranked = top_positions(scores, top=0).tolist()
    whole_matches = [position for position in ranked if has_whole_query[position]]
    candidates = list(dict.fromkeys(whole_matches[:1] + ranked))
    chosen = candidates[: top or None]
    return sorted(chosen, key=lambda position: not has_whole_query[position])


def _snippet(passage: Passage, idf_by_ngram: dict[str, float]) -> str:
    """Return a quotation of the match in the body that has most of the query in and just after it.

    Of equally good matches, the first is taken. If the body has no match, return the title.
    """
    text = passage.folded
    spans: list[Span] = []
    for ngram in idf_by_ngram:
        matches = _ngram_pattern(ngram).finditer(text, passage.body_start)
        spans += [match.span() for match in islice(matches, MAX_SNIPPET_CANDIDATES)]
    if not spans:
        return passage.title

    def window_score(span: Span) -> float:
        """Return the summed idf of the n-grams that are in a span or in the context after it."""
        start, end = span
        window = text[start : end + MAX_SNIPPET_CONTEXT]
        return sum(idf for ngram, idf in idf_by_ngram.items() if ngram in window)

    best_span = max(sorted(spans), key=window_score)
    return _quote(passage, best_span, MAX_SNIPPET_CONTEXT)
