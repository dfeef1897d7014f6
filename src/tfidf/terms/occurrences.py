"""Decide which words of a segmented book count as terms, and record where each term occurs.

A term has a key, by which it is looked up, and a spelling, by which it is shown. 燈籠 and 灯笼 are
one term with the key 灯笼, and its spelling is whichever the book prints more often.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress

import numpy as np

from tfidf.arrays import BoolArray, Int32Array, IntArray
from tfidf.settings import NameKind, Settings
from tfidf.terms.cutting import SegmentedText
from tfidf.terms.lexicon import MAX_WORD_LENGTH, STOPWORDS, is_quantity
from tfidf.terms.tokens import Splice
from tfidf.terms.user_lists import UserLists
from tfidf.text.script import code_points, fold, fold_characters, fold_each

MAX_COMPARED_LENGTH = 1_000_000  # characters of two texts compared at a time, to save memory


@dataclass(frozen=True)
class Occurrences:
    """The terms of a book, and all their occurrences in the order of the text.

    Occurrence i is of the term with the id `term_ids[i]`, and lies from `starts[i]` to `ends[i]` in
    the `SegmentedText`. Term ids follow the sorted order of the spellings.
    """

    keys: list[str]  # by term id: the folded word, or in a raw run the word as it is
    spellings: list[str]  # by term id: as the book most often prints it
    term_ids: Int32Array
    starts: Int32Array
    ends: Int32Array

    @cached_property
    def id_of_key(self) -> dict[str, int]:
        """The id of each term, by its key."""
        return dict(zip(self.keys, range(len(self.keys)), strict=True))

    def spelling_of(self, key: str) -> str:
        """Return how the book prints a term. A key that is no term is returned as it is."""
        return self.spellings[self.id_of_key[key]] if key in self.id_of_key else key

    def is_among(self, keys: Iterable[str]) -> BoolArray:
        """Return, by occurrence, whether its term has one of these keys."""
        is_wanted = np.zeros(len(self.keys), bool)  # by term id
        is_wanted[[self.id_of_key[key] for key in keys if key in self.id_of_key]] = True
        return is_wanted.take(self.term_ids)

    def counts(self) -> dict[str, int]:
        """Return the count of each term that occurs, by its key."""
        counts = np.bincount(self.term_ids, minlength=len(self.keys)).tolist()
        return dict(compress(zip(self.keys, counts, strict=True), counts))

    def starts_of(self, keys: Collection[str]) -> dict[str, Int32Array]:
        """Return the rising start offsets of each of these terms that occurs, by its key."""
        if not keys:
            return {}
        selected = np.flatnonzero(self.is_among(keys))
        # Group the occurrences by term. A stable sort keeps each group in the order of the text.
        selected = selected[np.argsort(self.term_ids[selected], kind="stable")]
        term_ids, group_starts = np.unique(self.term_ids[selected], return_index=True)
        groups = np.split(self.starts[selected], group_starts)[1:]  # the first part is empty
        found_keys = [self.keys[term_id] for term_id in term_ids.tolist()]
        return dict(zip(found_keys, groups, strict=True))

    def with_occurrences(self, forms: dict[str, Int32Array], printed: str) -> "Occurrences":
        """Return a copy with more occurrences, which replace all the old ones that they overlap.

        `forms` has the start offsets of the new occurrences, by key. A key that is no term yet is
        spelled as the text `printed` most often has it, and gets an id after the others. So call
        `with_aliases_merged` afterwards, which sorts the ids and drops unused terms.
        """
        if not forms:
            return self
        spelling_of_form = {
            form: _commonest_spelling(printed, starts, len(form)) for form, starts in forms.items()
        }
        extended = self._with_terms(spelling_of_form)

        # By new occurrence, form after form.
        form_counts = [len(starts) for starts in forms.values()]
        new_terms = np.repeat([extended.id_of_key[form] for form in forms], form_counts)
        new_lengths = np.repeat([len(form) for form in forms], form_counts).astype(np.int32)
        new_starts = np.concatenate(list(forms.values()))
        new_ends = new_starts + new_lengths

        text_order = np.argsort(new_starts)
        splice = Splice.of_spans(
            old_starts=self.starts,
            old_ends=self.ends,
            new_starts=new_starts[text_order],
            new_ends=new_ends[text_order],
        )
        return replace(
            extended,
            term_ids=splice.apply(self.term_ids, new_terms[text_order]),
            starts=splice.apply(self.starts, new_starts[text_order]),
            ends=splice.apply(self.ends, new_ends[text_order]),
        )

    def with_aliases_merged(
        self, heads: dict[str, str], unprinted: dict[str, str]
    ) -> "Occurrences":
        """Return a copy in which each key of `heads` counts as the term that it maps to.

        With {"悟空": "孙悟空"}, every 悟空 becomes an occurrence of 孙悟空. `unprinted` gives the
        spellings of heads that are no terms yet. A term whose head is neither a term nor in
        `unprinted` stays as it is. Terms that no longer occur are dropped, and the rest get new
        ids in the order of their spellings.
        """
        extended = self._with_terms(unprinted)
        id_of_key = extended.id_of_key
        head_ids = np.arange(len(extended.keys), dtype=np.int32)  # by old term id
        for form, head in heads.items():
            if form in id_of_key and head in id_of_key:
                head_ids[id_of_key[form]] = id_of_key[head]

        occurring_ids = _distinct(self.term_ids)
        kept_ids = _distinct(head_ids[occurring_ids]).tolist()
        kept_ids.sort(key=extended.spellings.__getitem__)
        new_ids = np.zeros_like(head_ids)  # by old term id, for those that are kept
        new_ids[kept_ids] = np.arange(len(kept_ids))
        new_head_ids = new_ids[head_ids]  # by old term id
        return replace(
            self,
            keys=[extended.keys[term_id] for term_id in kept_ids],
            spellings=[extended.spellings[term_id] for term_id in kept_ids],
            term_ids=new_head_ids[self.term_ids],
        )

    def _with_terms(self, spelling_of_key: dict[str, str]) -> "Occurrences":
        """Return the occurrences with any of these terms that are new added last."""
        new_keys = sorted(key for key in spelling_of_key if key not in self.id_of_key)
        if not new_keys:
            return self
        return replace(
            self,
            keys=self.keys + new_keys,
            spellings=self.spellings + [spelling_of_key[key] for key in new_keys],
        )


def count_terms(cut: SegmentedText, settings: Settings, user: UserLists) -> Occurrences:
    """Return the terms of a segmented book, and their occurrences.

    1. Give a key to each word that is worth counting.
    2. Choose a spelling for each key.
    3. Make one term of each spelling, and number the terms in sorted order.
    4. Make an occurrence of each token whose word has a term.
    """
    tokens = cut.tokens
    key_of_word = _term_keys(cut, settings, user)
    spelling_of_key = _choose_spellings(cut, key_of_word)

    # Simplifying depends on context, so one spelling can have two keys: 坏 is sometimes 坯. The
    # term then takes the key that equals the spelling, or else the first.
    key_of_spelling: dict[str, str] = {}
    for key, spelling in spelling_of_key.items():
        if spelling == key:
            key_of_spelling[spelling] = spelling  # one object, which the cache then stores once
        else:
            key_of_spelling.setdefault(spelling, key)
    spellings = sorted(key_of_spelling)
    term_of_spelling = {spelling: term_id for term_id, spelling in enumerate(spellings)}

    term_of_word = np.full(len(tokens.words), -1, np.int32)  # by word id; -1 for no term
    term_of_word[list(key_of_word)] = [
        term_of_spelling[spelling_of_key[key]] for key in key_of_word.values()
    ]
    is_term = term_of_word >= 0  # by word id
    term_tokens = np.flatnonzero(is_term[tokens.ids])
    return Occurrences(
        keys=[key_of_spelling[spelling] for spelling in spellings],
        spellings=spellings,
        term_ids=term_of_word[tokens.ids[term_tokens]],
        starts=tokens.offsets[term_tokens],
        ends=tokens.offsets[1:][term_tokens],  # `term_tokens + 1` would be another large array
    )


def _term_keys(cut: SegmentedText, settings: Settings, user: UserLists) -> dict[int, str]:
    """Return the key of each word that still has tokens and is worth counting, by word id.

    The key is the folded word. A raw run keeps the word as it is, unless it is a user's alias.
    """
    words = cut.tokens.words
    folded_words = fold_each(words, fold if settings.raw else fold_characters)
    terms = _terms_among(set(folded_words), settings, user, cut.kinds)
    ids_in_use = compress(range(len(words)), cut.tokens.word_counts.tolist())
    ids = [word_id for word_id in ids_in_use if folded_words[word_id] in terms]
    key_of_word = {word_id: folded_words[word_id] for word_id in ids}
    if settings.raw:
        key_of_word |= {
            word_id: words[word_id] for word_id in ids if key_of_word[word_id] not in user.aliases
        }
    return key_of_word


def _terms_among(
    words: set[str], settings: Settings, user: UserLists, kinds: Mapping[str, NameKind]
) -> set[str]:
    """Return those of the folded words that count. Each step overrules those before it."""
    min_length = settings.min_length
    terms = {word for word in words if len(word) >= min_length and not word.isspace()}
    if not settings.raw:
        stopwords = STOPWORDS if settings.default_stopwords else frozenset()
        terms = {*filter(_is_content_word, terms - stopwords), *terms & user.listed}

    # A name may be a count (七七) or a stop word (莫非). One character (岚) counts as two.
    names = set(user.kinds)
    if settings.discovers_words:
        names.update(word for word, kind in kinds.items() if kind == "person")
    terms.update(name for name in names & words if max(len(name), 2) >= min_length)

    terms -= user.stopwords | user.removed
    for alias in words.intersection(user.aliases):
        if fold(user.aliases[alias]) in user.stopwords:
            terms.discard(alias)
        else:
            terms.add(alias)
    return terms


def _is_content_word(word: str) -> bool:
    """Return whether a word has a letter, is not too long, and is no count.

    This is true of 灯笼 and C++. It is false of ……, 3000 and 二十遍.
    """
    has_letter = word.isalpha() or any(map(str.isalpha, word))  # the first test is only for speed
    return has_letter and len(word) <= MAX_WORD_LENGTH and not is_quantity(word)


def _choose_spellings(cut: SegmentedText, key_of_word: dict[int, str]) -> dict[str, str]:
    """Return the commonest printed spelling of each key. Of equals, it is the last when sorted."""
    best: dict[str, tuple[int, str]] = {}  # by key: a count and a spelling
    for word_id, spelling, count in _spelling_counts(cut, key_of_word):
        key = key_of_word[word_id]
        if key not in best or (count, spelling) > best[key]:
            best[key] = (count, spelling)
    return {key: spelling for key, (_count, spelling) in best.items()}


def _spelling_counts(
    cut: SegmentedText, word_ids: Collection[int]
) -> Iterator[tuple[int, str, int]]:
    """Yield (word id, spelling, count) for each way in which the book prints one of these words.

    Only the tokens that simplifying changed are read one by one. All others are printed as their
    word is, and are counted by subtraction.
    """
    tokens = cut.tokens
    changed_tokens = _changed_tokens(cut)
    changed_ids = tokens.ids[changed_tokens]
    starts = tokens.offsets[changed_tokens].tolist()
    lengths = tokens.lengths[changed_ids].tolist()
    changed_counts = Counter(
        (word_id, cut.printed[start : start + length])
        for word_id, start, length in zip(changed_ids.tolist(), starts, lengths, strict=True)
    )
    for (word_id, spelling), count in changed_counts.items():
        if word_id in word_ids:
            yield word_id, spelling, count

    changed_totals = np.bincount(changed_ids, minlength=len(tokens.words))  # by word id
    unchanged_counts = (tokens.word_counts - changed_totals).tolist()
    for word_id in word_ids:
        if count := unchanged_counts[word_id]:
            yield word_id, tokens.words[word_id], count


def _changed_tokens(cut: SegmentedText) -> IntArray:
    """Return the rising indices of the tokens that differ from what the book prints."""
    differs_by_part = []
    for start in range(0, len(cut.text), MAX_COMPARED_LENGTH):
        part = slice(start, start + MAX_COMPARED_LENGTH)
        differs_by_part.append(code_points(cut.printed[part]) != code_points(cut.text[part]))
    # With offsets of a wider type than the bounds, `searchsorted` would copy all the bounds.
    changed_offsets = np.flatnonzero(np.concatenate(differs_by_part)).astype(np.int32)
    token_indices = cut.tokens.offsets[1:].searchsorted(changed_offsets, "right")
    is_first_in_token = np.diff(token_indices, prepend=-1) > 0  # by changed offset
    changed_tokens: IntArray = token_indices[is_first_in_token]
    return changed_tokens


def _commonest_spelling(printed: str, starts: Int32Array, length: int) -> str:
    """Return the string of this length that `printed` most often has at these offsets."""
    counts = Counter(printed[start : start + length] for start in starts.tolist())
    spelling, _count = counts.most_common(1)[0]
    return spelling


def _distinct(ids: IntArray) -> IntArray:
    """Return the distinct ids in rising order, as `np.unique` does, but without sorting."""
    return np.flatnonzero(np.bincount(ids))
