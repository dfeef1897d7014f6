"""What jieba's general dictionary says of a word, whichever segmenter cuts the text."""

from functools import cache

import rjieba

PROPER = "nr", "ns", "nt", "nz"  # a person, a place, a body, any other name
CORPUS_SIZE = 100_000_000  # about the characters in the texts that the dictionary was made from


@cache
def tag(word: str) -> str:
    """Its part of speech, or "" for a word that the dictionary lacks."""
    return str(rjieba.tag(word, False)[0][1]) if rjieba.has_word(word) else ""


@cache
def frequency(word: str) -> int:
    """Its uses in the texts that the dictionary was made from."""
    return int(rjieba.suggest_freq(word)) if tag(word) else 0


@cache
def may_be_a_name(word: str) -> bool:
    """Accepts 荆州 and 灵吉; rejects 告诉."""
    return not tag(word) or tag(word).startswith(PROPER)
