"""Find the general dictionary's own mistakes: entries such as 孔明曰 and 贾母笑 that glue words."""

from collections import Counter

from tfidf.terms.characters import (
    DEMONSTRATIVES,
    HONORIFICS,
    PARTICLES,
    SUFFIXES,
    SURNAMES,
    TITLES,
    WEAK_ENDS,
    WEAK_STARTS,
)
from tfidf.terms.discovery.discovered import Discovered
from tfidf.terms.discovery.gram import TALKATIVE
from tfidf.terms.discovery.shapes import PERSON, shape_of

NAME_ALONE = 1.5  # times as often as with the extra character: the name has a life of its own
STRAY_SHARE = 0.2  # of that character's lone uses: 猪 belongs to 猪八戒, and 扶 to no one


def glued_entries(used: Counter[str], words: Discovered) -> set[str]:
    """Those words of the first cut that the second should do without."""
    return {
        word
        for word in used
        if word[1:].endswith("曰")
        or (len(word) > 2 and (_has_grammar(word, used, words) or _has_stray(word, used, words)))
    }


def _uses(word: str, used: Counter[str], words: Discovered) -> int:
    return words.found[word].uses if word in words.found else used[word]


def _has_grammar(word: str, used: Counter[str], words: Discovered) -> bool:
    """A commoner word with grammar stuck to it. Finds 贾母笑 and 那长老, but not 来不及."""
    if word[-2:] in HONORIFICS and len(word) > 3:
        return (
            word[:-2] not in SURNAMES
            and words.in_dictionary(word[:-2])
            and words.is_name(word[:-2])
        )
    if word[-1] in WEAK_ENDS or word[-1] in PARTICLES:
        return _uses(word[:-1], used, words) > used[word]
    return word[0] in DEMONSTRATIVES and _uses(word[1:], used, words) > used[word]


def _has_stray(word: str, used: Counter[str], words: Discovered) -> bool:
    """A name with some other character stuck to it. Finds 霍峻守, but not 贾宝玉 or 凤姐儿."""

    def comes_apart(name: str, stray: str) -> bool:
        return (
            _is_name(name, words)
            and words.found[name].uses >= NAME_ALONE * used[word]
            and used[word] < STRAY_SHARE * used[stray]
        )

    head, last, first, tail = word[:-1], word[-1], word[0], word[1:]
    ending = last in TITLES or (last in SUFFIXES and not words.is_speaker(head))
    surname = first in SURNAMES and first not in WEAK_STARTS and not words.is_full_name(tail)
    return (not ending and comes_apart(head, last)) or (not surname and comes_apart(tail, first))


def _is_name(text: str, words: Discovered) -> bool:
    if text not in words.found or text in SURNAMES or text in TITLES:
        return False
    known_name = shape_of(text) is PERSON or words.found[text].spoken > TALKATIVE
    return known_name or not words.in_dictionary(text)
