"""Put back the middle dots of foreign names, where a wrong conversion has left question marks."""

import re
from collections import Counter
from collections.abc import Set

from tfidf.lazy_regex import lazy_regex
from tfidf.terms.lexicon import TRANSLITERATION
from tfidf.text.script import HAN, MIDDLE_DOTS

# How often a name that is never printed with its dot must have a question mark there.
MIN_LOST_DOT_COUNT = 3

# The two characters before a mark and the two after it, or one if there are no more.
Context = tuple[str, str]

# One or two question marks between Chinese characters. ?6?1 is what is left of the four bytes that
# GB18030 has for a dot.
_QUESTION_MARK = lazy_regex(rf"[?？](?<={HAN}.)(?:\d\?\d|\?)?(?={HAN})")
_MIDDLE_DOT = lazy_regex(f"[{MIDDLE_DOTS}]")


def find_lost_dots(text: str) -> set[Context]:
    """Return the contexts in which a book's question marks stand for the dot of a name.

    That is so in 艾伦?沃克 if the book also prints 艾伦·沃克, or if it recurs, spells sounds, and
    is what mostly follows 艾伦?. It is not so in 什么?你说, or in 艾伦？艾伦！
    """
    counts = Counter(map(_context, _QUESTION_MARK.finditer(text)))
    if not counts:
        return set()
    counts_by_before = Counter(before for before, _after in counts.elements())
    counts_by_after = Counter(after for _before, after in counts.elements())
    spelled_as_names = {
        (before, after)
        for (before, after), count in counts.items()
        if count >= MIN_LOST_DOT_COUNT
        and before != after
        and TRANSLITERATION.issuperset(before + after)
        and count > min(counts_by_before[before], counts_by_after[after]) / 2
    }
    return spelled_as_names | (counts.keys() & map(_context, _MIDDLE_DOT.finditer(text)))


def restore_dots(text: str, contexts: Set[Context]) -> str:
    """Return the text with a middle dot for each question mark in one of these contexts."""
    if not contexts:
        return text
    return _QUESTION_MARK.sub(lambda mark: "·" if _context(mark) in contexts else mark[0], text)


def _context(mark: re.Match[str]) -> Context:
    """Return the characters on each side of a mark."""
    start, end = mark.span()
    return mark.string[max(start - 2, 0) : start], mark.string[end : end + 2]
