"""Find the words of one block of a book that the general dictionary lacks or has wrong.

It lacks most names: those that recur, given names used alone, and foreign names with a dot. What it
has wrong are glued entries, such as 孔明曰, which are a word and a neighbour listed as one word.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from tfidf.lazy_regex import lazy_regex
from tfidf.terms.dictionary import may_be_a_name
from tfidf.terms.lexicon import (
    DEMONSTRATIVES,
    HONORIFICS,
    NAME_SUFFIXES,
    PARTICLES,
    SPEECH_VERBS,
    SURNAMES,
    TITLES,
    TRANSLITERATION,
    WEAK_ENDS,
    WEAK_STARTS,
)
from tfidf.terms.ngrams import recurring_ngrams
from tfidf.terms.tokens import Tokens
from tfidf.terms.word_rules import PERSON_SHAPE, KnownWords, is_word, shape_of
from tfidf.text.script import HAN

MIN_NEW_WORD_COUNT = 3  # occurrences
MIN_NEW_WORD_COUNT_IN_SHORT_STORY = 2  # in so short a text, even two occurrences are no accident
MAX_SHORT_STORY_LENGTH = 20_000  # characters; a short story has fewer

# For a given name that is used alone.
MIN_LONE_GIVEN_NAME_COUNT = 3  # occurrences without the surname
MIN_SHARE_WITH_SURNAME = 0.25  # of all its occurrences

# For an entry that may be a name and a stray character.
MIN_NAME_TO_ENTRY_RATIO = 1.5  # the name's count over the entry's: the name is also used without it
# The entry's count over the count of that character as a token. 猪八戒 is a large part of the uses
# of 猪, so 猪 belongs to that name. 扶宝玉 is a small part of those of 扶, which is a stray.
MAX_ENTRY_TO_STRAY_RATIO = 0.2
# A speaker's count over the entry's. With more, the last character is always a stray. This finds
# the 心 of 郭靖心, which is seldom a token because it usually begins a word, such as 心想.
MIN_SPEAKER_TO_ENTRY_RATIO = 15
MIN_SURE_SPEAKER_SHARE = 0.1  # of occurrences before a verb of speaking: more proves a person

# For foreign names with a dot.
MAX_DOTTED_PART_LENGTH = 16  # characters on either side of the dot
# Of the full stops before a Han character, the share that must look like the dot of a name. With
# fewer, full stops end the book's sentences.
MIN_NAME_STOP_SHARE = 0.15
MIN_FULL_STOP_NAME_LENGTH = 5  # characters, with the dot, of a name that has a full stop for it
MIN_AGREEING_COUNT = 3  # occurrences that must agree, where the characters alone prove too little
MIN_MAJORITY_SHARE = 0.75  # of occurrences: if so many go on alike, the name does not end here
MIN_BRANCH_SHARE = 0.125  # of occurrences: if so many go on alike, they may be a relative's name

_SOUND = f"[{''.join(TRANSLITERATION)}]"
# A middle dot between two letters or digits, or a full stop between characters that spell sounds.
_NAME_DOT = lazy_regex(rf"[·.．](?:(?<=\w·)(?=\w)|(?<={_SOUND}.)(?={_SOUND}))")
_FULL_STOP_BEFORE_HAN = lazy_regex(f"[.．]{HAN}")
_GRAMMAR_CHARACTERS = PARTICLES | SPEECH_VERBS | WEAK_STARTS | WEAK_ENDS


class BlockWords(NamedTuple):
    """What word discovery found in one block."""

    token_counts: Counter[str]  # of the first pass's words, and of the given names that it lacks
    discovered: dict[str, int]  # the strings that behave as words here, with their counts
    cut_apart: set[str]  # those words and given names that the first pass did not always keep whole
    glued: set[str]  # the tokens of the first pass that are no real words


def discover_words(
    pieces: list[str], tokens: Tokens, is_in_dictionary: Callable[[str], bool]
) -> BlockWords:
    """Return what is found in a block, given its simplified pieces and their first-pass tokens.

    1. Judge each recurring string, shortest first, by the rules in `word_rules`. Two characters
       that the first pass always cut as one token are a word without that.
    2. Add the foreign names with a dot.
    3. Find the glued entries among the tokens.
    4. Find the given names that are also used alone.
    """
    text = "".join(pieces)
    token_counts = tokens.counts()
    is_short_story = len(text) < MAX_SHORT_STORY_LENGTH
    min_count = MIN_NEW_WORD_COUNT_IN_SHORT_STORY if is_short_story else MIN_NEW_WORD_COUNT

    known = KnownWords(is_in_dictionary=is_in_dictionary, may_be_a_name=may_be_a_name)
    for ngram in recurring_ngrams(pieces, tokens.is_boundary, min_count):
        is_whole_pair = len(ngram.text) == 2 and token_counts[ngram.text] == ngram.total_count
        if is_whole_pair or is_word(ngram, known):
            known.discovered[ngram.text] = ngram

    discovered = {word: ngram.total_count for word, ngram in known.discovered.items()}
    discovered |= _dotted_name_counts(text)
    glued = _glued_words(token_counts, known)
    given_name_counts = _given_name_counts(known)

    cut_apart = {word for word, count in discovered.items() if token_counts[word] < count}
    cut_apart.update(given_name_counts)
    token_counts.update(given_name_counts)
    return BlockWords(
        token_counts=token_counts, discovered=discovered, cut_apart=cut_apart, glued=glued
    )


def _dotted_name_counts(text: str) -> dict[str, int]:
    """Return the count of each name with a dot, such as 莉娅·沃恩, which neither jieba keeps whole.

    A name is returned with a middle dot, even if the text has a full stop.
    """
    # Dots with the same character on each side probably belong to one name, or to relatives.
    offsets_by_context = defaultdict(list)
    for offset in _name_dot_offsets(text):
        offsets_by_context[text[offset - 1 : offset + 2]].append(offset)
    counts = {}
    for offsets in offsets_by_context.values():
        has_middle_dot = text[offsets[0]] == "·"
        for name, count in _names_around(text, offsets):
            if has_middle_dot or _is_sure_foreign_name(name, count):
                counts[name] = count
    return counts


def _name_dot_offsets(text: str) -> list[int]:
    """Return the offsets of the dots that may be inside names.

    Full stops are among them only if a fair share of the text's full stops look like such dots.
    """
    offsets = [match.start() for match in _NAME_DOT.finditer(text)]
    middle_dots = [offset for offset in offsets if text[offset] == "·"]
    name_stop_count = len(offsets) - len(middle_dots)
    if name_stop_count == 0:
        return offsets
    full_stop_count = len(_FULL_STOP_BEFORE_HAN.findall(text))
    if name_stop_count >= MIN_NAME_STOP_SHARE * full_stop_count:
        return offsets
    return middle_dots


def _names_around(text: str, dot_offsets: list[int]) -> Iterator[tuple[str, int]]:
    """Yield each name that is spelled around these dots, all of one kind, with its count.

    The part after the dot is found first. The part before it is found in the same way, by reading
    the text backwards.
    """
    dot = text[dot_offsets[0]]
    following = {
        offset: text[offset + 1 : offset + 1 + MAX_DOTTED_PART_LENGTH] for offset in dot_offsets
    }
    for family_name, family_offsets in _common_prefixes(following, dot):
        preceding_reversed = {
            offset: text[max(offset - MAX_DOTTED_PART_LENGTH, 0) : offset][::-1]
            for offset in family_offsets
        }
        for given_name_reversed, name_offsets in _common_prefixes(preceding_reversed, dot):
            name = f"{given_name_reversed[::-1]}·{family_name}".replace(dot, "·")
            yield name, len(name_offsets)


def _common_prefixes(
    contexts: dict[int, str], dot: str, prefix: str = ""
) -> Iterator[tuple[str, list[int]]]:
    """Yield each part of a name that begins some of the contexts, and the offsets of those.

    `contexts` has, by the offset of a dot, the text that leads away from it. All begin with
    `prefix`, which grows by a character in each recursive call. There may be several results,
    because the names of relatives begin alike: 阿卡蒂奥 and 阿·布恩蒂亚.
    """
    index = len(prefix)
    by_next_character: defaultdict[str, dict[int, str]] = defaultdict(dict)
    for offset, context in contexts.items():
        by_next_character[context[index : index + 1]][offset] = context

    ending_here = list(contexts)  # the offsets at which the name is `prefix` and no more
    for character, agreeing in by_next_character.items():
        is_majority = len(agreeing) >= MIN_MAJORITY_SHARE * len(contexts)
        is_repeated = len(agreeing) >= MIN_AGREEING_COUNT
        if _can_spell_foreign_name(character, dot):
            is_branch = is_repeated and len(agreeing) >= MIN_BRANCH_SHARE * len(contexts)
            name_goes_on = is_majority or is_branch
        else:
            first_context = next(iter(agreeing.values()))
            name_goes_on = is_majority and is_repeated and _may_continue_name(first_context[index:])
        if not name_goes_on:
            continue
        yield from _common_prefixes(agreeing, dot, prefix + character)
        if is_majority:
            ending_here = []
        else:
            ending_here = [offset for offset in ending_here if offset not in agreeing]

    name_part = prefix.strip(dot)
    if name_part and len(ending_here) >= min(MIN_AGREEING_COUNT, len(contexts)):
        yield name_part, ending_here


def _can_spell_foreign_name(character: str, dot: str) -> bool:
    """Return whether a character spells a sound, or is a Latin letter or the name's kind of dot."""
    is_latin = character.isascii() and character.isalpha()
    return character in TRANSLITERATION or is_latin or character == dot


def _may_continue_name(text: str) -> bool:
    """Return whether a text begins with a letter that is no grammar and begins no honorific.

    This is true of 歌走了. It is false of 说道, of 先生, and of an empty text.
    """
    character = text[:1]
    is_grammar = character in _GRAMMAR_CHARACTERS
    return character.isalpha() and not is_grammar and text[:2] not in HONORIFICS


def _is_sure_foreign_name(name: str, count: int) -> bool:
    """Return whether a name recurs, is long enough, and has only characters that spell sounds.

    This is true of 莉娅·沃恩 if it occurs twice. It is false of 莉·沃恩, which is too short.
    """
    spells_sounds = TRANSLITERATION.issuperset(name.replace("·", ""))
    return count > 1 and len(name) >= MIN_FULL_STOP_NAME_LENGTH and spells_sounds


def _glued_words(token_counts: Counter[str], known: KnownWords) -> set[str]:
    """Return the tokens of the first pass that are a word and a neighbour, wrongly taken as one.

    Anything before 曰 is glued, as in 孔明曰. Any other glued token has three characters or more,
    and has grammar or a stray character attached.
    """
    return {
        word
        for word in token_counts
        if (len(word) > 1 and word[-1] == "曰")
        or (len(word) > 2 and _has_attached_grammar(word, token_counts, known))
        or (len(word) > 2 and _has_stray_character(word, token_counts, known))
    }


def _has_attached_grammar(word: str, token_counts: Counter[str], known: KnownWords) -> bool:
    """Return whether a token is a commoner word with a character of grammar before or after it.

    This is true of 贾母笑 and 那长老. It is false of 来不及, because 来不 is not commoner. It is
    also true of an honorific after a name that the dictionary has, unless that is only a surname.
    """
    if len(word) > 3 and word[-2:] in HONORIFICS:
        stem = word[:-2]
        return stem not in SURNAMES and known.is_in_dictionary(stem) and known.may_be_a_name(stem)
    if word[-1] in WEAK_ENDS or word[-1] in PARTICLES:
        stem = word[:-1]
    elif word[0] in DEMONSTRATIVES:
        stem = word[1:]
    else:
        return False
    # A discovered word is counted wherever it occurs, even inside this token.
    ngram = known.discovered.get(stem)
    stem_count = token_counts[stem] if ngram is None else ngram.total_count
    return stem_count > token_counts[word]


def _has_stray_character(word: str, token_counts: Counter[str], known: KnownWords) -> bool:
    """Return whether a token is a name with an unrelated character before or after it.

    This is true of 霍峻守. It is false of 贾宝玉, whose first character is a surname, and of
    凤姐儿, whose last character is the ending of a name.
    """

    def is_commoner_name(name: str, min_ratio: float) -> bool:
        """Return whether a string is a name with at least `min_ratio` times the token's count."""
        min_count = min_ratio * token_counts[word]
        return _is_likely_name(name, known) and known.discovered[name].total_count >= min_count

    def are_independent(name: str, character: str) -> bool:
        """Return whether the first is a name, and each often occurs without the other."""
        is_free = token_counts[word] < MAX_ENTRY_TO_STRAY_RATIO * token_counts[character]
        return is_free and is_commoner_name(name, MIN_NAME_TO_ENTRY_RATIO)

    if word[:-1] not in known.discovered and word[1:] not in known.discovered:
        return False  # a quick answer for most tokens

    last = word[-1]
    before_last = word[:-1]
    is_speaker = known.is_speaker(before_last)
    is_last_an_ending = last in TITLES or (last in NAME_SUFFIXES and not is_speaker)
    follows_main_speaker = is_speaker and is_commoner_name(before_last, MIN_SPEAKER_TO_ENTRY_RATIO)
    if not is_last_an_ending and (follows_main_speaker or are_independent(before_last, last)):
        return True

    first = word[0]
    after_first = word[1:]
    is_first_a_surname = (
        first in SURNAMES and first not in WEAK_STARTS and not known.is_full_name(after_first)
    )
    return not is_first_a_surname and are_independent(after_first, first)


def _is_likely_name(text: str, known: KnownWords) -> bool:
    """Return whether a string is a discovered word that is probably a name.

    It must have the shape of a person's name, or often speak, or be missing from the dictionary.
    This is true of 霍峻. It is false of a mere surname or title, such as 欧阳 or 将军.
    """
    if text not in known.discovered or text in SURNAMES or text in TITLES:
        return False
    often_speaks = known.discovered[text].before_speech_share > MIN_SURE_SPEAKER_SHARE
    return shape_of(text) is PERSON_SHAPE or often_speaks or not known.is_in_dictionary(text)


def _given_name_counts(known: KnownWords) -> dict[str, int]:
    """Return the given names that are not known as words, each with its count when used alone.

    An example is the 俊武 of a discovered 金俊武. The rules miss it, because it so often follows
    金 that it looks like a fragment.
    """
    counts = {}
    for name, ngram in known.discovered.items():
        if len(name) != 3 or name[0] not in SURNAMES or name[-1] in TITLES:
            continue
        given_name = name[1:]
        if given_name in known:
            continue
        count_alone = ngram.count_without_first - ngram.total_count
        has_surname_often = ngram.total_count >= MIN_SHARE_WITH_SURNAME * ngram.count_without_first
        if count_alone >= MIN_LONE_GIVEN_NAME_COUNT and has_surname_often:
            counts[given_name] = count_alone
    return counts
