"""Where a term occurs. Matching is by substring, so it never depends on segmentation."""

import heapq
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby

from tfidf.analysis.rows import Occurrence
from tfidf.messages import TfidfError, _
from tfidf.settings import check
from tfidf.text.paragraphs import Passage, Span

REACH = 20  # characters of context on either side of a match
QUOTATION_REACH = 12

# Given a term, a passage and an offset to start from: where the term is.
Finder = Callable[[str, Passage, int], Iterator[Span]]

_CLAUSE_END = re.compile("[，。．！？；：,!?;]")
_INDENT = re.compile(r"\s{2,}")  # which begins a paragraph, where a file has many on one line


def search_terms(terms: Iterable[str]) -> list[str]:
    """The terms as typed, each once."""
    wanted = list(dict.fromkeys(check("term", term, str).strip() for term in terms))
    if not wanted or "" in wanted:
        raise TfidfError(_("There is nothing to look for. Give a word, such as 弼马温."))
    return wanted


def occurrences(passage: Passage, terms: Sequence[str], mentions: Finder) -> Iterator[Occurrence]:
    spans = heapq.merge(*(mentions(term, passage, 0) for term in terms))
    for (start, end), _same in groupby(spans):
        left, right = passage.around(start, end, REACH)
        line, match = passage.line_at(start), passage.text[start:end]
        yield Occurrence(chapter=passage.label, line=line, left=left, match=match, right=right)


def quotation(passages: Iterable[Passage], forms: Sequence[str], mentions: Finder) -> str:
    """The first use of any of a term's forms in the story, or else in a title."""

    def first_use(passage: Passage, start: int) -> Span | None:
        firsts = (next(mentions(form, passage, start), None) for form in forms)
        return min(filter(None, firsts), default=None)

    fallback = ""
    for passage in passages:
        if span := first_use(passage, passage.body_start):
            return quote(passage, *span, QUOTATION_REACH)
        if not fallback and first_use(passage, 0):
            fallback = passage.title
    return fallback


def quote(passage: Passage, start: int, end: int, reach: int) -> str:
    """A match with the whole clauses that fit around it."""
    left, right = passage.around(start, end, reach)
    left, right = _INDENT.split(left)[-1], _INDENT.split(right)[0]
    if len(left) == reach:
        mark = _CLAUSE_END.search(left)
        left = left[mark.end() :].lstrip("”’」") if mark else f"…{left}"
    if len(right) == reach:
        marks = [mark.start() for mark in _CLAUSE_END.finditer(right)]
        right = right[: marks[-1]] if marks else f"{right}…"
    return left + passage.text[start:end] + right
