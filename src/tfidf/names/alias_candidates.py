"""Propose, mostly from their characters, which terms may be forms of one person's name.

Each public function proposes one kind of form. They only propose: `alias_linking`
decides, from where the book uses the terms. A new kind of short name is one more
generator in `short_names`.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from tfidf.lazy_regex import lazy_regex
from tfidf.names.address import (
    FAMILY_NAMES,
    MAX_GIVEN_NAME_LENGTH,
    NICKNAME_PREFIXES,
    is_title,
    parse_address,
    surname_of,
)
from tfidf.names.mentions import is_in_speech
from tfidf.settings import NameKind
from tfidf.terms.dictionary import dictionary_frequency, may_be_a_name, pos_tag
from tfidf.terms.lexicon import JAPANESE_SURNAME_ENDINGS
from tfidf.terms.occurrences import Occurrences

AliasCandidates = dict[str, list[str]]  # for each form, the names that it may stand for

# A form's probability of being a person must pass this. It is low, as a name supports the form.
MIN_ALIAS_PROBABILITY = 0.1
# Occurrences: a word or a title with so many, such as 行者, may have become someone's name.
MIN_WORD_AS_NAME_COUNT = 200
MAX_SAMPLED_FOR_SPEECH = 200  # occurrences of such a title
MIN_TITLED_NAME_COUNT = 3  # occurrences of a form such as 少平哥
# The count of a doubtful full name, over that of its given name. With less, the two parts have met
# by accident, as in 祝哈利 ("wish Harry...").
MIN_DOUBTFUL_FULL_NAME_RATIO = 0.04
# The share of the occurrences of part of a foreign name that 太太, 一家 and the like may follow.
# With more, it names a whole family.
MAX_SHARE_BEFORE_FAMILY_WORD = 0.08
# The share of them that may come before the full name is in use. With more, it was someone else's.
MAX_SHARE_BEFORE_FULL_NAME = 0.4
MAX_COURTESY_LOOKBACK = 12  # characters before 字 in which the owner's name is sought
MAX_JAPANESE_GIVEN_NAME_LENGTH = 3  # characters

# 字孔明，
_COURTESY_NAME = lazy_regex(r"字(?:曰|叫做|唤)?(?P<name>\w\w)(?=[，。；,;”者]|便是|的)")
# 姓诸葛，名亮
_NAME_IN_TWO_PARTS = lazy_regex(
    r"姓(?P<surname>\w{1,2}?)[，,]?[单双]?[名讳][唤叫]?(?P<given_name>\w{1,2})$"
)
FAMILY_WORD = lazy_regex("太太|老太|夫人|夫妇|媳妇|一?家|兄弟|姐妹|小姐|第[二三]|二世")
_SURNAMES_THAT_ARE_WORDS = {
    *"向于何曾常连蒙宣谢劳应闻封管解查符包全满成原任盛单容易费付祝",
    "司徒",
    "司空",
}
_UNAMBIGUOUS_SURNAMES = FAMILY_NAMES - _SURNAMES_THAT_ARE_WORDS


@dataclass
class BookTerms:
    """What the rules may ask about a book's terms. A term is known here by its key."""

    text: str
    counts: dict[str, int]  # of every term that occurs
    people: set[str]  # the terms that the classifier or the user has called people
    places: set[str]
    person_probabilities: dict[str, float]  # of the terms that were scored; 1 for the `people`

    @classmethod
    def from_occurrences(
        cls,
        text: str,
        occurrences: Occurrences,
        kinds: dict[str, NameKind],
        person_probabilities: Mapping[str, float],
    ) -> "BookTerms":
        """Return the facts about the terms that occur, leaving out all other strings."""
        counts = occurrences.counts()
        # A list, as the order of `person_probabilities` becomes that of the votes. The order of a
        # set differs from one run to the next.
        people = [term for term, kind in kinds.items() if kind == "person" and term in counts]
        scored = {term: value for term, value in person_probabilities.items() if term in counts}
        return cls(
            text=text,
            counts=counts,
            people=set(people),
            places={term for term, kind in kinds.items() if kind == "place" and term in counts},
            person_probabilities=scored | dict.fromkeys(people, 1.0),
        )

    def commonest_first(self, terms: Iterable[str]) -> list[str]:
        """Return these terms by falling count, and those of one count in sorted order."""
        return sorted(terms, key=lambda term: (-self.counts[term], term))

    def has_person_probability(self, term: str) -> bool:
        """Return whether a term's probability of being a person passes MIN_ALIAS_PROBABILITY."""
        return self.person_probabilities.get(term, 0) > MIN_ALIAS_PROBABILITY

    def is_plausible_alias(self, term: str) -> bool:
        """Return whether a term is a person, or enough like one to be a form of a person's name.

        An ordinary dictionary word that is not classified as a person must also be very frequent.
        """
        if term in self.people:
            return True
        if not self.has_person_probability(term):
            return False
        return may_be_a_name(term) or self.counts[term] >= MIN_WORD_AS_NAME_COUNT


def short_names(terms: BookTerms) -> AliasCandidates:
    """Return courtesy names, given names and parts of foreign names, each with its full names."""
    pairs = [*_courtesy_names(terms), *_given_names(terms), *_foreign_name_parts(terms)]
    return group_by_form(pairs)


def titled_names(terms: BookTerms) -> AliasCandidates:
    """Return the terms that are a person's name and a title, each with that name.

    少平哥 is proposed for 少平, and 凤姐儿 for 凤姐. 林冲娘子 is not proposed, because she is his
    wife. Nor is 沃恩上校, if 沃恩 is part of several dotted names.
    """
    dotted_names = (name for name in terms.people if "·" in name)
    part_counts = Counter(part for name in dotted_names for part in name.split("·"))
    unshared_names = {
        name for name in terms.people - FAMILY_NAMES if len(name) > 1 and part_counts[name] <= 1
    }
    candidates = {}
    for term, count in terms.counts.items():
        if count >= MIN_TITLED_NAME_COUNT and len(term) > 2:
            address = parse_address(term)
            if address and not address.is_kin and address.stem in unshared_names:
                candidates[term] = [address.stem]
    return candidates


def group_by_form(pairs: Iterable[tuple[str, str]]) -> AliasCandidates:
    """Return the distinct names of each form, from (form, name) pairs, in the order given."""
    names_of = defaultdict(list)
    for form, name in dict.fromkeys(pairs):
        names_of[form].append(name)
    return names_of


def _courtesy_names(terms: BookTerms) -> Iterator[tuple[str, str]]:
    """Yield (form, full name) for each courtesy name that the book introduces with 字.

    诸葛亮，字孔明 gives two forms of 诸葛亮: 孔明, and 诸葛孔明. The bare form is left out if it is
    an ordinary word that is unlikely to be a person. The forms need not be terms of the book.
    """
    for match in _COURTESY_NAME.finditer(terms.text):
        full_name = _name_before_courtesy_name(terms, match.start())
        if not full_name:
            continue
        courtesy_name = match["name"]
        if terms.has_person_probability(courtesy_name) or may_be_a_name(courtesy_name):
            yield courtesy_name, full_name
        surname = surname_of(full_name) or full_name[0]
        yield surname + courtesy_name, full_name


def _name_before_courtesy_name(terms: BookTerms, offset: int) -> str:
    """Return the full name that comes just before the 字 at this offset, or else "".

    The name is given in two parts, as in 姓诸葛，名亮，字孔明, or is a known person's full name.
    """
    before = terms.text[max(offset - MAX_COURTESY_LOOKBACK, 0) : offset]
    before = before.rstrip("表草贱，,")  # 表字, 草字 and 贱字 mean the same as 字
    if parts := _NAME_IN_TWO_PARTS.search(before):
        return parts["surname"] + parts["given_name"]
    for length in 4, 3, 2:
        name = before[-length:]
        if name in terms.people and is_chinese_full_name(name):
            return name
    return ""


def is_chinese_full_name(term: str) -> bool:
    """Return whether a term is a known surname followed by a given name.

    This is true of 林黛玉 and 曹操; it is false of 王夫人 and 贾母, which are forms of address.
    """
    surname = surname_of(term)
    if not surname or len(term) - len(surname) > MAX_GIVEN_NAME_LENGTH:
        return False
    return not parse_address(term)


def _given_names(terms: BookTerms) -> Iterator[tuple[str, str]]:
    """Yield (given name, full name) for each given name of two characters that is a term too."""
    for name in terms.counts:
        if len(name) > 2 and name[-2:] in terms.person_probabilities:
            given_name = name[-2:]
            if _is_surname_and_given_name(name[:-2], given_name, terms):
                yield given_name, name


def _is_surname_and_given_name(surname: str, given_name: str, terms: BookTerms) -> bool:
    """Return whether these two parts make one person's full name. The whole must be a term.

    This is true of 林 and 黛玉. It is false of 祝 and 哈利, where a rare 祝 is a verb, and of
    司徒 and 王允, where the second part is a commoner full name with a surname of its own.
    """
    name = surname + given_name
    if name in terms.person_probabilities:
        may_be_person = terms.has_person_probability(name)
    else:
        may_be_person = given_name in terms.people
    if not may_be_person or name.isascii():
        return False
    if is_title(given_name):
        return _is_title_used_as_name(surname, given_name, terms)

    if name not in terms.people and given_name not in terms.people:
        return False
    if not terms.is_plausible_alias(given_name) or given_name in FAMILY_NAMES:
        return False
    if surname in _UNAMBIGUOUS_SURNAMES and not parse_address(given_name):
        return True

    # The split is doubtful, so the full name must be frequent enough to be no accident.
    may_be_unlisted_surname = len(surname) == 1 and name in terms.person_probabilities
    if not (surname in FAMILY_NAMES or may_be_unlisted_surname) or surname in NICKNAME_PREFIXES:
        return False
    min_ratio = 1 if is_chinese_full_name(given_name) else MIN_DOUBTFUL_FULL_NAME_RATIO
    return terms.counts[name] >= min_ratio * terms.counts[given_name]


def _is_title_used_as_name(surname: str, title: str, terms: BookTerms) -> bool:
    """Return whether a bare title has become the name of the person with this surname.

    The title must be very frequent. It must also be classified as a person, or occur more often in
    this book than in all the dictionary's texts. And it must be mostly the narrator's word. This is
    true of 孙 and 行者 in 西游记; it is false of 道友, which people call one another.
    """
    title_count = terms.counts[title]
    if title_count < MIN_WORD_AS_NAME_COUNT or surname not in FAMILY_NAMES:
        return False
    is_name_like = title in terms.people or title_count > dictionary_frequency(title)
    is_no_accident = terms.counts[surname + title] >= MIN_DOUBTFUL_FULL_NAME_RATIO * title_count
    return is_name_like and is_no_accident and _is_mostly_narrated(title, terms.text)


def _is_mostly_narrated(word: str, text: str) -> bool:
    """Return whether at most half of a word's first occurrences are in speech."""
    matches = islice(re.finditer(re.escape(word), text), MAX_SAMPLED_FOR_SPEECH)
    is_spoken = [is_in_speech(text, match.start()) for match in matches]
    return sum(is_spoken) <= len(is_spoken) / 2


def _foreign_name_parts(terms: BookTerms) -> Iterator[tuple[str, str]]:
    """Yield (part, full name) for the parts of dotted and Japanese names that are used alone.

    哈利 is yielded for 哈利·波特, and 半泽 for 半泽直树. A part that two names share is not.
    """
    # The second or third character of a Japanese name ends its surname.
    japanese_names = [
        term
        for term, probability in terms.person_probabilities.items()
        if probability > MIN_ALIAS_PROBABILITY
        and not JAPANESE_SURNAME_ENDINGS.isdisjoint(term[1:3])
    ]
    dotted_names = [term for term in terms.counts if "·" in term]
    names_of_part = group_by_form(
        (part, name) for name in japanese_names + dotted_names for part in _name_parts(name, terms)
    )
    for part, names in names_of_part.items():
        if len(names) > 1 or not terms.is_plausible_alias(part):
            continue
        if _is_used_for_one_person(part, names[0], terms):
            yield part, names[0]


def _name_parts(name: str, terms: BookTerms) -> list[str]:
    """Return all the parts of a dotted name, or the one part of a Japanese name that is a person.

    半泽直树 gives 半泽, if 半泽 is a person and 直树 is not. 林冲娘子 gives nothing, since it is
    not Japanese. Nor does 猫蛋狗蛋, where both halves are people, so that the string names two.
    """
    if "·" in name:
        return name.split("·")
    for surname_length in 3, 2:
        surname = name[:surname_length]
        given_name = name[surname_length:]
        if not given_name or len(given_name) > MAX_JAPANESE_GIVEN_NAME_LENGTH:
            continue
        known_parts = terms.people & {surname, given_name}
        if len(known_parts) == 1 and _is_japanese_name(surname, given_name):
            return list(known_parts)
    return []


def _is_japanese_name(surname: str, given_name: str) -> bool:
    """Return whether two strings look like a Japanese surname and given name.

    This is true of 黑崎 and 骏一. It is false of 黑崎 and 部长, which is a title, and of
    宋江 and 等, where 宋 is a Chinese surname.
    """
    if surname[-1] not in JAPANESE_SURNAME_ENDINGS or is_title(given_name):
        return False
    looks_chinese = surname_of(surname) and (len(surname) == 3 or len(given_name) == 1)
    holds_a_word = len(given_name) >= 2 and (pos_tag(given_name[:2]) or pos_tag(given_name[-2:]))
    return not looks_chinese and not holds_a_word


def _is_used_for_one_person(part: str, name: str, terms: BookTerms) -> bool:
    """Return whether the book seems to use part of a foreign name only for that name's bearer.

    This is true of 哈利 and 哈利·波特. It is false of 韦斯莱 in a book that often has 韦斯莱太太,
    and of 奥雷连诺 if another 奥雷连诺 lived before the one with this full name. It is also false
    if the full name is unlikely to be a person.
    """
    if not terms.has_person_probability(name):
        return False
    text = terms.text
    starts = [match.start() for match in re.finditer(re.escape(part), text)]
    family_count = sum(1 for start in starts if FAMILY_WORD.match(text, start + len(part)))
    if family_count > MAX_SHARE_BEFORE_FAMILY_WORD * len(starts):
        return False

    offset_in_name = name.index(part)
    full_name_indexes = [
        index for index, start in enumerate(starts) if text.startswith(name, start - offset_in_name)
    ]
    if not full_name_indexes:
        return True
    # The first tenth of the full name's occurrences are ignored, since they may be in a preface.
    count_before_full_name = full_name_indexes[len(full_name_indexes) // 10]
    return count_before_full_name <= MAX_SHARE_BEFORE_FULL_NAME * len(starts)
