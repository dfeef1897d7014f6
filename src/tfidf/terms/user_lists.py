"""The user's dictionaries, aliases and stop words, read as people type them."""

import heapq
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby

from tfidf.messages import TfidfError, _
from tfidf.settings import NameKind
from tfidf.text.paragraphs import Passage, Span
from tfidf.text.script import HAN, fold, fold_each, remove_invisible

# The user's dictionaries, aliases and stop words, read as people type them.

_COMMENT = re.compile(r"(?:(?<![A-Za-z])[#＃]|(?<!\S)//).*")  # but C# is a word
_SEPARATORS = re.compile(r"[\s,，、;；]+")
_ALIAS_SEPARATORS = re.compile(r"[\s,，、;；:：=＝|/]+")
_INNER_SPACE = re.compile("(?<=[A-Za-z]) (?=[A-Za-z])")
# As in jieba, the word is whatever the frequency and the tag leave. A tag has only one case.
_ENTRY = re.compile(
    r"(?P<word>.+?)(?: (?P<frequency>\d+))?(?: (?P<tag>[a-zａ-ｚ]+|[A-ZＡ-Ｚ]+|[A-Z][a-z]))?"
)
_CHINESE = re.compile(HAN)
_KIND_OF_TAG: dict[str, NameKind] = {"nr": "person", "ns": "place", "nt": "thing", "nz": "thing"}


@dataclass
class UserLists:
    """All words are folded, so they match in either script, width and case."""

    listed: set[str] = field(default_factory=set)  # always kept whole
    removed: set[str] = field(default_factory=set)  # never kept whole
    aliases: dict[str, str] = field(default_factory=dict)  # any name -> the first, as typed
    stopwords: set[str] = field(default_factory=set)
    kinds: dict[str, NameKind] = field(default_factory=dict)  # of the words tagged as names

    def add_dictionary(self, name: str, text: str) -> None:
        """Lines of `word [frequency] [tag]`. A frequency of 0 removes; the last line wins."""
        lines = (" ".join(fields) for _number, fields in _lines(name, text, _SEPARATORS))
        entries = [entry for entry in map(_ENTRY.fullmatch, lines) if entry]
        for entry, word in zip(entries, fold_each(e["word"] for e in entries), strict=True):
            # Chinese has no spaces in a word, so 盘丝洞 水帘洞 may well mean two words.
            words = {word, *filter(_CHINESE.search, word.split())}
            removing = not any(map(int, entry["frequency"] or "1"))
            (self.removed if removing else self.listed).update(words)
            (self.listed if removing else self.removed).difference_update(words)
            if kind := _KIND_OF_TAG.get(fold(entry["tag"] or "")[:2]):
                self.kinds |= dict.fromkeys(words, kind)

    def add_aliases(self, name: str, text: str) -> None:
        """Lines of a name and its other names. Any of them that heads a line brings that along."""
        for number, forms in _lines(name, text, _ALIAS_SEPARATORS):
            if not all(any(map(str.isalpha, form)) for form in forms):
                raise _nonsense(name, number, _("expected only names, as in 孙悟空 悟空 行者"))
            first = self.aliases.get(fold(forms[0]), forms[0])
            for form in forms:
                if (other := self.aliases.setdefault(fold(form), first)) == first:
                    continue
                own = [key for key, its in self.aliases.items() if its == other]
                if fold(form) != fold(other) or len(own) == 1:
                    reason = _("{form} already counts as {other}", form=form, other=other)
                    raise _nonsense(name, number, reason)
                self.aliases |= dict.fromkeys(own, first)

    def add_stopwords(self, name: str, text: str) -> None:
        self.stopwords.update(words_of(name, text))


def words_of(name: str, text: str) -> Iterable[str]:
    """The folded words of a plain list, any number to a line."""
    words = (word for _number, fields in _lines(name, text, _SEPARATORS) for word in fields)
    return fold_each(words)


def _lines(name: str, text: str, separators: re.Pattern[str]) -> Iterator[tuple[int, list[str]]]:
    for number, line in enumerate(remove_invisible(text).replace("\0", "").split("\n"), 1):
        if "\ufffd" in line:
            raise _nonsense(name, number, _("it is garbled; save the file as UTF-8"))
        line = _COMMENT.sub("", line)
        if re.search(r"\S *[,，、\t]", line):  # then a space inside Sherlock Holmes parts nothing
            line = _INNER_SPACE.sub("\0", line)
        fields = [word.strip('"').replace("\0", " ") for word in separators.split(line)]
        if any(fields):
            yield number, list(filter(None, fields))


def _nonsense(name: str, number: int, reason: str) -> TfidfError:
    return TfidfError(
        _("{name}, line {number}: {reason}.", name=name, number=number, reason=reason)
    )


# Find given words in a text. Counting and `find` both meet the user's words this way.


class WordMatcher:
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


class TermFinder:
    """Finds a term as it is typed, or under all the aliases that the user gave it."""

    def __init__(self, user: UserLists) -> None:
        self._user, self._fold = user, cache(fold)
        self._matchers: dict[str, WordMatcher] = {}

    def spans(self, term: str, passage: Passage, start: int) -> Iterator[Span]:
        aliases, key, text = self._user.aliases, self._fold(term), passage.folded
        if first := aliases.get(key):
            found = self._matcher(first).spans(text, start)
            return (span for span in found if aliases.get(text[slice(*span)]) == first)
        # The 彷 of 彷彿 is converted as part of its word, so the term is also sought as printed.
        starts = heapq.merge(_starts(key, text, start), _starts(term, passage.text, start))
        return ((at, at + len(key)) for at, _same in groupby(starts))

    def _matcher(self, first: str) -> WordMatcher:
        """For a name's forms, and the longer listed words that hold one: 惠岸行者 is not 行者."""
        if first not in self._matchers:
            forms = [form for form, name in self._user.aliases.items() if name == first]
            known = self._user.listed | self._user.aliases.keys()
            self._matchers[first] = WordMatcher([w for w in known if any(f in w for f in forms)])
        return self._matchers[first]


def _starts(word: str, text: str, start: int) -> Iterator[int]:
    while (start := text.find(word, start)) >= 0:
        yield start
        start += len(word)
