"""Where a term occurs. Matching is by substring, so it never depends on segmentation."""

import heapq
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby

from tfidf.analysis.rows import Frequency, Occurrence
from tfidf.errors import TfidfError
from tfidf.reading.passages import Passage
from tfidf.reading.script import fold
from tfidf.terms.lexicon import Lexicon
from tfidf.word_lists import WordLists

REACH = 20  # characters of context on either side of a match
QUOTATION_REACH = 12

_CLAUSE_END = re.compile("[，。．！？；：,!?;]")


class _Names:
    """Finds a term under all the names that one lexicon has for it."""

    def __init__(self, lexicon: Lexicon) -> None:
        groups = defaultdict(set)
        for name, first in lexicon.aliases.items():
            groups[first].add(name)
        self._names = {name: groups[first] for name, first in lexicon.aliases.items()}
        self._known = lexicon.listed | lexicon.aliases.keys()
        self._patterns: dict[str, re.Pattern[str]] = {}

    def spans(self, term: str, passage: Passage, start: int = 0) -> Iterator[tuple[int, int]]:
        if (key := fold(term)) in self._names:
            for match in self._pattern(key).finditer(passage.folded, start):
                if match[0] in self._names[key]:
                    yield match.span()
            return
        while (start := passage.folded.find(key, start)) >= 0:
            yield start, (start := start + len(key))

    def _pattern(self, key: str) -> re.Pattern[str]:
        """Its names, and the longer listed words that hold one: 惠岸行者 is not 行者."""
        if key not in self._patterns:
            words = [word for word in self._known if any(name in word for name in self._names[key])]
            self._patterns[key] = re.compile("|".join(map(re.escape, sorted(words, key=len)[::-1])))
        return self._patterns[key]


class Matcher:
    """The same for a whole corpus. `lists_for` gives the word lists for a file."""

    def __init__(self, lists_for: Callable[[int], WordLists]) -> None:
        names_in = cache(lambda lists: _Names(lists.lexicon()))  # files mostly share their lists
        self._names = cache(lambda file: names_in(lists_for(file)))

    def spans(self, term: str, passage: Passage, start: int = 0) -> Iterator[tuple[int, int]]:
        return self._names(passage.section.file).spans(term, passage, start)


def search_terms(terms: Iterable[str]) -> list[str]:
    """The terms as typed, each once."""
    wanted = list(dict.fromkeys(term.strip() for term in terms))
    if not wanted or "" in wanted:
        raise TfidfError("There is nothing to look for. Give a word, such as 弼马温.")
    return wanted


def occurrences(passage: Passage, terms: Sequence[str], matcher: Matcher) -> Iterator[Occurrence]:
    spans = heapq.merge(*(matcher.spans(term, passage) for term in terms))
    for (start, end), _ in groupby(spans):
        left, right = passage.around(start, end, REACH)
        line, match = passage.line_at(start), passage.text[start:end]
        yield Occurrence(
            chapter=passage.section.label, line=line, left=left, match=match, right=right
        )


def frequencies(passage: Passage, terms: Sequence[str], matcher: Matcher) -> Iterator[Frequency]:
    for term in terms:
        count = sum(1 for _ in matcher.spans(term, passage))
        yield Frequency(chapter=passage.section.label, term=term, count=count)


def quotation(passages: Iterable[Passage], term: str, matcher: Matcher) -> str:
    """The term's first use in the story, or else in a title."""
    fallback = ""
    for passage in passages:
        if span := next(matcher.spans(term, passage, passage.body_start), None):
            return quote(passage, *span, QUOTATION_REACH)
        if not fallback and next(matcher.spans(term, passage), None):
            fallback = passage.section.title
    return fallback


def quote(passage: Passage, start: int, end: int, reach: int) -> str:
    """A match with the whole clauses that fit round it."""
    left, right = passage.around(start, end, reach)
    if len(left) == reach:
        mark = _CLAUSE_END.search(left)
        left = left[mark.end() :].lstrip("”’」") if mark else f"…{left}"
    if len(right) == reach:
        marks = [mark.start() for mark in _CLAUSE_END.finditer(right)]
        right = right[: marks[-1]] if marks else f"{right}…"
    return left + passage.text[start:end] + right
