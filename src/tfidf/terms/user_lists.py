"""Read the user's dictionaries, aliases and stop words, and find such words in a text.

The lists are read as people type them, with comments and many kinds of separator. Counting and
`find` both look for the user's words with `WordMatcher`.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache

from tfidf.lazy_regex import lazy_regex
from tfidf.messages import TfidfError, _
from tfidf.settings import NameKind
from tfidf.text.paragraphs import Passage, Span
from tfidf.text.script import HAN, fold, fold_each, remove_invisible

# A comment begins with # or //. But a # after a Latin letter is part of a word, as in C#, and //
# must begin the line or follow white space.
_COMMENT = lazy_regex(r"(?:(?<![A-Za-z])[#＃]|(?<!\S)//).*")
_SEPARATORS = lazy_regex(r"[\s,，、;；]+")
_ALIAS_SEPARATORS = lazy_regex(r"[\s,，、;；:：=＝|/]+")
_COMMA_OR_TAB_AFTER_A_FIELD = lazy_regex(r"\S *[,，、\t]")
_SPACE_BETWEEN_LATIN_LETTERS = lazy_regex("(?<=[A-Za-z]) (?=[A-Za-z])")
# As in jieba, the word is whatever the frequency and the tag leave. A tag is all in one case, or
# has two letters as Ng does, so the Holmes of Sherlock Holmes is no tag.
_DICTIONARY_ENTRY = lazy_regex(
    r"(?P<word>.+?)(?: (?P<frequency>\d+))?(?: (?P<tag>[a-zａ-ｚ]+|[A-ZＡ-Ｚ]+|[A-Z][a-z]))?"
)
_CHINESE = lazy_regex(HAN)
# By the first two letters of one of jieba's tags.
_KIND_OF_TAG: dict[str, NameKind] = {"nr": "person", "ns": "place", "nt": "thing", "nz": "thing"}
# The tag that says "this is no name". It is not `n`, which many dictionaries give to every word.
_ORDINARY_TAG = "word"


@dataclass
class UserLists:
    """The contents of the user's lists.

    Words are folded, so that they match in either script, width and case. Only the values of
    `aliases` are as the user typed them.
    """

    listed: set[str] = field(default_factory=set)  # dictionary words, always kept whole
    removed: set[str] = field(default_factory=set)  # those of frequency 0, never kept whole
    aliases: dict[str, str] = field(default_factory=dict)  # each form, the main name too -> that
    stopwords: set[str] = field(default_factory=set)
    kinds: dict[str, NameKind] = field(default_factory=dict)  # of the words tagged as names
    ordinary: set[str] = field(default_factory=set)  # the words tagged as no names

    def add_dictionary(self, file_name: str, text: str) -> None:
        """Add a dictionary whose lines are `word [frequency] [tag]`.

        A frequency of 0 removes the word, and any other is the same as none. If a word is both
        listed and removed, or tagged both as a name and as an ordinary word, its last line wins.
        """
        lines = (" ".join(fields) for _number, fields in _read_fields(file_name, text, _SEPARATORS))
        entries = [entry for entry in map(_DICTIONARY_ENTRY.fullmatch, lines) if entry]
        folded_words = fold_each(entry["word"] for entry in entries)
        for entry, word in zip(entries, folded_words, strict=True):
            # Chinese has no spaces in a word, so 盘丝洞 水帘洞 may well mean two words.
            words = {word, *filter(_CHINESE.search, word.split())}
            frequency = entry["frequency"]
            # The digits are read one by one, because `int` refuses a very long number.
            if frequency and all(int(digit) == 0 for digit in frequency):
                self.removed |= words
                self.listed -= words
            else:
                self.listed |= words
                self.removed -= words
            tag = fold(entry["tag"] or "")
            if kind := _KIND_OF_TAG.get(tag[:2]):
                self.kinds |= dict.fromkeys(words, kind)
                self.ordinary -= words
            elif tag == _ORDINARY_TAG:
                self.ordinary |= words
                for ordinary_word in words:
                    self.kinds.pop(ordinary_word, None)

    def add_aliases(self, file_name: str, text: str) -> None:
        """Add a list whose lines are a main name and then its aliases: 孙悟空 悟空 行者.

        If a line begins with an alias from an earlier line, it adds to that alias's main name.
        A main name that is listed as an alias brings its own aliases with it. Raise TfidfError for
        a form that has no letter, is already another name's alias, or stood alone on a line.
        """
        for line_number, forms in _read_fields(file_name, text, _ALIAS_SEPARATORS):
            for form in forms:
                if not any(map(str.isalpha, form)):
                    reason = _("expected only names, as in 孙悟空 悟空 行者")
                    raise _line_error(file_name, line_number, reason)
            main_name = self.aliases.get(fold(forms[0]), forms[0])
            for form in forms:
                earlier_name = self.aliases.setdefault(fold(form), main_name)
                if earlier_name == main_name:
                    continue
                earlier_forms = self.forms_of(earlier_name)
                if fold(form) != fold(earlier_name):
                    reason = _("{form} already counts as {other}", form=form, other=earlier_name)
                    raise _line_error(file_name, line_number, reason)
                if len(earlier_forms) == 1:
                    reason = _("{form} is kept apart by an earlier line", form=form)
                    raise _line_error(file_name, line_number, reason)
                self.aliases |= dict.fromkeys(earlier_forms, main_name)

    def add_stopwords(self, file_name: str, text: str) -> None:
        """Add a list of stop words, any number to a line."""
        self.stopwords.update(parse_word_list(file_name, text))

    def forms_of(self, main_name: str) -> list[str]:
        """Return the folded forms that count as this main name, which is given as typed."""
        return [form for form, name in self.aliases.items() if name == main_name]


def parse_word_list(file_name: str, text: str) -> Iterable[str]:
    """Return the folded words of a plain list, which may have any number to a line."""
    lines = _read_fields(file_name, text, _SEPARATORS)
    return fold_each(word for _number, fields in lines for word in fields)


def _read_fields(
    file_name: str, text: str, separators: re.Pattern[str]
) -> Iterator[tuple[int, list[str]]]:
    """Yield the number and the fields of each line that has any, without comments and quotes.

    Raise TfidfError for a line with a character that could not be decoded.
    """
    lines = remove_invisible(text).replace("\0", "").split("\n")
    for line_number, line in enumerate(lines, 1):
        if "\ufffd" in line:
            raise _line_error(file_name, line_number, _("it is garbled; save the file as UTF-8"))
        line = _COMMENT.sub("", line)
        if _COMMA_OR_TAB_AFTER_A_FIELD.search(line):
            # On such a line, Sherlock Holmes is one field. A NUL hides its space from the split.
            line = _SPACE_BETWEEN_LATIN_LETTERS.sub("\0", line)
        parts = (part.strip('"').replace("\0", " ") for part in separators.split(line))
        fields = [part for part in parts if part]
        if fields:
            yield line_number, fields


def _line_error(file_name: str, line_number: int, reason: str) -> TfidfError:
    """Return the error to raise for a line of a list that makes no sense."""
    return TfidfError(
        _("{name}, line {number}: {reason}.", name=file_name, number=line_number, reason=reason)
    )


class WordMatcher:
    """Finds any number of folded words in a folded text.

    A regex finds the characters that begin a word, and only the lengths that such words have are
    looked up. So the words are never tried one by one.
    """

    def __init__(self, words: Collection[str]) -> None:
        """Prepare to find these words, none of which may be empty."""
        self._words = frozenset(words)
        lengths_by_initial = defaultdict(set)
        for word in words:
            lengths_by_initial[word[0]].add(len(word))
        self._lengths_by_initial = {
            initial: sorted(lengths, reverse=True)
            for initial, lengths in lengths_by_initial.items()
        }
        initials = re.escape("".join(lengths_by_initial))
        self._initial = re.compile(f"[{initials}]" if initials else "(?!)")  # (?!) never matches

    def spans(self, text: str, offset: int = 0) -> Iterator[Span]:
        """Yield the start and end of each match from `offset` on. Matches do not overlap.

        The leftmost match is taken, and the longest of those that start together. None begins or
        ends inside a Latin word: "tom" is found in "tom说", but not in "tomorrow".
        """
        previous_end = offset
        for match in self._initial.finditer(text, offset):
            start = match.start()
            if start < previous_end:
                continue
            for length in self._lengths_by_initial[match[0]]:
                end = start + length
                if end > len(text) or text[start:end] not in self._words:
                    continue
                if not (_is_inside_latin_word(text, start) or _is_inside_latin_word(text, end)):
                    yield start, end
                    previous_end = end
                    break


def _is_inside_latin_word(text: str, offset: int) -> bool:
    """Return whether the characters on both sides of an offset are ASCII letters or digits."""
    pair = text[offset - 1 : offset + 1]
    return len(pair) == 2 and pair.isascii() and pair.isalnum()


class TermFinder:
    """Finds a term in passages, as it is typed or under all the aliases that the user gave it."""

    def __init__(self, user: UserLists) -> None:
        self._user = user
        self._fold = cache(fold)  # the same term is looked for in passage after passage
        self._matchers: dict[str, WordMatcher] = {}  # by main name

    def spans(self, term: str, passage: Passage, start: int) -> Iterator[Span]:
        """Return the spans at which a passage has the term, in order, from offset `start` on.

        If the term is in the user's aliases, these are the spans of every form of its name.
        """
        aliases = self._user.aliases
        key = self._fold(term)
        text = passage.folded
        if main_name := aliases.get(key):
            matches = self._matcher(main_name).spans(text, start)
            return (span for span in matches if aliases.get(text[slice(*span)]) == main_name)
        offsets = _find_all(key, text, start)
        # The 彷 of 彷彿 is converted as part of its word, so the term is also sought as printed.
        if (term, passage.text) != (key, text):
            offsets = sorted({*offsets, *_find_all(term, passage.text, start)})
        return iter([(offset, offset + len(key)) for offset in offsets])

    def _matcher(self, main_name: str) -> WordMatcher:
        """Return a matcher for the forms of a name, and for the user's words that contain one.

        The longer words are matched so that `spans` can drop them: a listed 惠岸行者 is not 行者.
        """
        if main_name not in self._matchers:
            forms = self._user.forms_of(main_name)
            user_words = self._user.listed | self._user.aliases.keys()
            containing = [word for word in user_words if any(form in word for form in forms)]
            self._matchers[main_name] = WordMatcher(containing)
        return self._matchers[main_name]


def _find_all(word: str, text: str, start: int) -> list[int]:
    """Return each offset from `start` on at which a text has the word, without overlaps."""
    offsets = []
    offset = text.find(word, start)
    while offset >= 0:
        offsets.append(offset)
        offset = text.find(word, offset + len(word))
    return offsets
