"""Overrule the segmenter: keep some words whole, and take others apart."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator

from tfidf.reading.script import fold
from tfidf.terms.segmenters import Segmenter


class WholeWords:
    """Finds folded words in a text, leftmost and then longest first, however many they are."""

    def __init__(self, words: Collection[str]) -> None:
        self._words = frozenset(words)
        lengths = defaultdict(set)
        for word in words:
            lengths[word[0]].add(len(word))
        self._lengths = {first: sorted(sizes, reverse=True) for first, sizes in lengths.items()}
        self._first = re.compile("|".join(map(re.escape, lengths)) or "(?!)")

    def cut(self, text: str, cut_between: Callable[[str], list[str]]) -> list[str]:
        if not self._words:
            return cut_between(text)
        words, done = [], 0
        for start, end in self._spans(fold(text)):
            words += cut_between(text[done:start])
            words.append(text[start:end])
            done = end
        return words + cut_between(text[done:])

    def _spans(self, text: str) -> Iterator[tuple[int, int]]:
        done = 0
        for match in self._first.finditer(text):
            start = match.start()
            if start < done or _inside_latin_word(text, start):
                continue
            for end in (start + length for length in self._lengths[match[0]]):
                if text[start:end] in self._words and not _inside_latin_word(text, end):
                    yield start, (done := end)
                    break


def _inside_latin_word(text: str, at: int) -> bool:
    pair = text[at - 1 : at + 1]
    return len(pair) == 2 and pair.isascii() and pair.isalnum()


def take_apart(word: str, segmenter: Segmenter, unwanted: Callable[[str], bool]) -> list[str]:
    """The fewest wanted words that a word falls into: 孔明曰 gives 孔明 and 曰."""
    if len(word) == 1 or not unwanted(word):
        return [word]
    ways = (
        segmenter.cut(word[:at]) + segmenter.cut(word[at:]) for at in range(len(word) - 1, 0, -1)
    )
    best = min(ways, key=len)
    return [part for piece in best for part in take_apart(piece, segmenter, unwanted)]
