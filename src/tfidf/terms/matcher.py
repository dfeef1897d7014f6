"""Find given words in a text. Counting and `find` both meet the user's words this way."""

import heapq
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache
from itertools import groupby

from tfidf.terms.user_words import UserWords
from tfidf.text.paragraphs import Passage, Span
from tfidf.text.script import fold


class Matcher:
    """Finds folded words in a folded text, leftmost and then longest first, however many."""

    def __init__(self, words: Collection[str]) -> None:
        self._words = frozenset(words)
        lengths = defaultdict(set)
        for word in words:
            lengths[word[0]].add(len(word))
        self._lengths = {first: sorted(sizes, reverse=True) for first, sizes in lengths.items()}
        self._first = re.compile(f"[{re.escape(''.join(lengths))}]" if lengths else "(?!)")

    def spans(self, text: str, done: int = 0) -> Iterator[Span]:
        for match in self._first.finditer(text, done):
            start = match.start()
            if start < done or _inside_latin_word(text, start):
                continue
            for end in (start + length for length in self._lengths[match[0]]):
                word = text[start:end]
                if end <= len(text) and word in self._words and not _inside_latin_word(text, end):
                    yield start, (done := end)
                    break


def _inside_latin_word(text: str, at: int) -> bool:
    pair = text[at - 1 : at + 1]
    return len(pair) == 2 and pair.isascii() and pair.isalnum()


class Mentions:
    """Finds a term as it is typed, or under all the aliases that the user gave it."""

    def __init__(self, user: UserWords) -> None:
        self._user, self._fold = user, cache(fold)
        self._matchers: dict[str, Matcher] = {}

    def spans(self, term: str, passage: Passage, start: int) -> Iterator[Span]:
        aliases, key, text = self._user.aliases, self._fold(term), passage.folded
        if first := aliases.get(key):
            found = self._matcher(first).spans(text, start)
            return (span for span in found if aliases.get(text[slice(*span)]) == first)
        # The 彷 of 彷彿 is converted as part of its word, so the term is also sought as printed.
        starts = heapq.merge(_starts(key, text, start), _starts(term, passage.text, start))
        return ((at, at + len(key)) for at, _same in groupby(starts))

    def _matcher(self, first: str) -> Matcher:
        """For a name's forms, and the longer listed words that hold one: 惠岸行者 is not 行者."""
        if first not in self._matchers:
            forms = [form for form, name in self._user.aliases.items() if name == first]
            known = self._user.listed | self._user.aliases.keys()
            self._matchers[first] = Matcher([w for w in known if any(f in w for f in forms)])
        return self._matchers[first]


def _starts(word: str, text: str, start: int) -> Iterator[int]:
    while (start := text.find(word, start)) >= 0:
        yield start
        start += len(word)
