"""Study one block of a book: which of its words the dictionary lacks or has wrong."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from tfidf.terms.lexicon import (
    DEMONSTRATIVES,
    HONORIFICS,
    PARTICLES,
    SPEECH,
    SUFFIXES,
    SURNAMES,
    TITLES,
    TRANSLITERATION,
    WEAK_ENDS,
    WEAK_STARTS,
    may_be_a_name,
)
from tfidf.terms.ngrams import MOSTLY, RARELY, SOMETIMES, TALKATIVE, recurring
from tfidf.terms.tokens import Tokens
from tfidf.terms.word_rules import PERSON, Discovered, is_word, shape_of
from tfidf.text.script import HAN

# Study one block of a book: which of its words the dictionary lacks or has wrong.

LEAST_ALONE = 3  # uses of a given name without its surname
SHORT_STORY = 20_000  # characters: in one of these, a name that is used twice is no accident


class Findings(NamedTuple):
    used: Counter[str]  # the words of the first cut, and the given names that it lacks
    found: dict[str, int]  # the strings that behave as words here, and their uses
    missed: set[str]  # those of either kind that the first cut does not always keep whole
    glued: set[str]  # the words of the first cut that are none


def discover(pieces: list[str], tokens: Tokens, in_dictionary: Callable[[str], bool]) -> Findings:
    """Study simplified pieces, each a chapter or a part of one, and their first cut."""
    text, used = "".join(pieces), tokens.counts()
    words = Discovered(in_dictionary, may_be_a_name)
    for gram in recurring(pieces, tokens.cuts, 2 if len(text) < SHORT_STORY else 3):
        cut_whole = len(gram.text) == 2 and used[gram.text] == gram.uses
        if cut_whole or is_word(gram, words):
            words.found[gram.text] = gram
    found = {word: gram.uses for word, gram in words.found.items()} | dotted_names(text)
    glued, given = glued_entries(used, words), _given_names(words)
    missed = {word for word, uses in found.items() if used[word] < uses}.union(given)
    used.update(given)
    return Findings(used, found, missed, glued)


def _given_names(words: Discovered) -> dict[str, int]:
    """The 俊武 of 金俊武, and its uses alone. The full name makes it look a fragment."""
    return {
        name[1:]: gram.rest_uses - gram.uses
        for name, gram in words.found.items()
        if len(name) == 3
        and name[0] in SURNAMES
        and name[1:] not in words
        and name[-1] not in TITLES
        if gram.uses + LEAST_ALONE <= gram.rest_uses <= gram.uses / SOMETIMES
    }


# Find the general dictionary's own mistakes: entries such as 孔明曰 and 贾母笑 that glue words.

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


# Find foreign names with a dot, such as 莉娅·沃恩, which neither jieba keeps whole.

REACH = 16  # characters on either side of the dot
REGULAR = 3  # uses that must agree on a character that spells no sound

_SOUND = f"[{''.join(TRANSLITERATION)}]"
# A full stop stands for the dot only between characters that spell sounds.
_DOT = re.compile(rf"[·.．](?:(?<=\w·)(?=\w)|(?<={_SOUND}.)(?={_SOUND}))")
_STOP = re.compile(f"[.．]{HAN}")
_GRAMMAR = PARTICLES | SPEECH | WEAK_STARTS | WEAK_ENDS


def dotted_names(text: str) -> dict[str, int]:
    """Each name, and how often it is used. Uses belong together if they agree next to the dot."""
    found = [match.start() for match in _DOT.finditer(text)]
    stops = {at for at in found if text[at] != "·"}
    if stops and len(stops) >= RARELY * len(_STOP.findall(text)):  # or they end its sentences
        stops.clear()
    dots = defaultdict(list)
    for at in (at for at in found if at not in stops):
        dots[text[at - 1 : at + 2]].append(at)
    names = {}
    for places in dots.values():
        dot = text[places[0]]
        after = {at: text[at + 1 : at + 1 + REACH] for at in places}
        for family, uses in _shared_starts(after, dot):
            before = {at: text[max(at - REACH, 0) : at][::-1] for at in uses}
            for given, agreeing in _shared_starts(before, dot):
                name = f"{given[::-1]}·{family}".replace(dot, "·")
                if dot == "·" or (
                    len(agreeing) > 1
                    and len(name) > 4
                    and TRANSLITERATION.issuperset(name.replace("·", ""))
                ):
                    names[name] = len(agreeing)
    return names


def _shared_starts(
    uses: dict[int, str], dot: str, name: str = ""
) -> Iterator[tuple[str, list[int]]]:
    """How far the uses agree, and which do. Relatives part ways: 阿卡蒂奥 and 阿·布恩蒂亚."""
    by_next: defaultdict[str, dict[int, str]] = defaultdict(dict)
    for at, use in uses.items():
        by_next[use[len(name) : len(name) + 1]][at] = use
    ended = dict(uses)
    for char, same in by_next.items():
        spelling = char in TRANSLITERATION or char == dot or (char.isascii() and char.isalpha())
        title = next(iter(same.values()))[len(name) : len(name) + 2] in HONORIFICS
        regular = len(same) >= REGULAR and char.isalpha() and char not in _GRAMMAR and not title
        most = len(same) >= MOSTLY * len(uses)
        a_branch = spelling and len(same) >= max(REGULAR, SOMETIMES / 2 * len(uses))
        if a_branch or (most and (spelling or regular)):
            yield from _shared_starts(same, dot, name + char)
            ended = {} if most else {at: use for at, use in ended.items() if at not in same}
    if name.strip(dot) and len(ended) >= min(REGULAR, len(uses)):
        yield name.strip(dot), list(ended)
