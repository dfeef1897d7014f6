"""Look up a word's tag and frequency in jieba's general dictionary, whichever segmenter is in use.

rjieba has the same dictionary, but tells only whether a word is in it. Its `tag` cuts the word
first, and its `suggest_freq` is not the stored count. So the entries are read from jieba's file.
To parse all 349,000 lines would take 0.2 seconds, so only the lines that are needed are found.
"""

from bisect import bisect_left
from functools import cache
from typing import NamedTuple

import rjieba

from tfidf.resources import jieba_file

CORPUS_SIZE = 100_000_000  # about the characters in the texts that the dictionary was made from

_PROPER_NOUN_TAGS = ("nr", "ns", "nt", "nz")  # a person, a place, an organisation, any other name
_INDEX_STEP = 1024  # bytes between the lines that are kept in the index
_INDEX_KEY_LENGTH = 32  # bytes of each such line


class DictionaryEntry(NamedTuple):
    """What the dictionary says of one word."""

    frequency: int  # its count in the texts that the dictionary was made from, or 0 if unlisted
    tag: str  # its part of speech, or "" if it is unlisted


_UNLISTED = DictionaryEntry(frequency=0, tag="")


class _DictionaryFile:
    """jieba's dict.txt, whose lines are `word frequency tag` and are nearly all in sorted order."""

    def __init__(self) -> None:
        self._data = jieba_file("dict.txt").read_bytes()
        # The index: where some evenly spread lines begin, with their line feed, and how they begin.
        offsets = range(0, len(self._data), _INDEX_STEP)
        self._starts = [self._data.find(b"\n", offset) for offset in offsets]
        self._keys = [self._data[start : start + _INDEX_KEY_LENGTH] for start in self._starts]

    def entry(self, word: str) -> DictionaryEntry:
        """Return a word's entry. This is quick only for a word that has one."""
        key = f"\n{word} ".encode()
        indexed_line = max(bisect_left(self._keys, key[:_INDEX_KEY_LENGTH]) - 1, 0)
        first = self._starts[indexed_line]
        start = self._data.find(key, first, first + 2 * _INDEX_STEP)
        if start < 0:
            start = self._data.find(key)  # a few lines are out of order
        if start < 0 and not self._data.startswith(key[1:]):  # the first has no line feed before it
            return _UNLISTED
        start += len(key)
        frequency, tag = self._data[start : self._data.index(b"\n", start)].split()
        return DictionaryEntry(int(frequency), tag.decode())


_dictionary_file = cache(_DictionaryFile)


@cache
def look_up(word: str) -> DictionaryEntry:
    """Return a word's frequency and tag, which are 0 and "" if the dictionary lacks it."""
    return _dictionary_file().entry(word) if rjieba.has_word(word) else _UNLISTED


def pos_tag(word: str) -> str:
    """Return a word's part of speech, or "" if the dictionary lacks the word."""
    return look_up(word).tag


def dictionary_frequency(word: str) -> int:
    """Return a word's count in the texts that the dictionary was made from, or 0 if unlisted."""
    return look_up(word).frequency


def may_be_a_name(word: str) -> bool:
    """Return whether the dictionary tags a word as a proper noun, or lacks it.

    This is true of 荆州, a place, and of 灵吉, which it lacks. It is false of the verb 告诉.
    """
    tag = look_up(word).tag
    return not tag or tag.startswith(_PROPER_NOUN_TAGS)
