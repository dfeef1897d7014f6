"""List the people, places and things of some chapters, and count who appears with whom.

The names were found when the book was counted (see `tfidf.names`). This module selects and ranks
them. It also describes a string that is no name, for a user who asks about one.
"""

from collections import Counter
from collections.abc import Callable, Collection, Container, Iterable, Sequence
from functools import cached_property

import numpy as np

from tfidf.analysis.rows import Edge, Name
from tfidf.analysis.search import SpanFinder
from tfidf.arrays import BoolArray, IntArray
from tfidf.index.counts import Index
from tfidf.names.entities import MAX_INTRODUCTION_TRIES, Cast, choose_introduction
from tfidf.settings import NAME_KINDS, NameKind
from tfidf.text.paragraphs import Passage
from tfidf.text.script import fold_each

# A short list of main names holds only what we are sure of, so each needs all three of these.
MIN_MAIN_NAME_CONFIDENCE = 0.7  # the probability that it is a name of its kind
MIN_MAIN_NAME_COUNT = 2  # occurrences in the selected chapters
MIN_MAIN_NAME_SHARE = 0.15  # of the count of the first name in the list


class NameTable:
    """A book's names, which can be counted and ranked for any of its documents.

    The id of a name is its position in `cast.entities`.
    """

    def __init__(self, cast: Cast, index: Index, labels: Sequence[str]) -> None:
        self._cast = cast
        self._index = index
        self._labels = labels
        # These two arrays are indexed by name id.
        terms = np.array([name.term for name in cast.entities], np.intp)
        self._kind_codes = np.array(
            [NAME_KINDS.index(name.kind) for name in cast.entities], np.int8
        )
        self._id_by_term = np.full(len(index.keys), -1, np.int32)  # -1 for a term that is no name
        self._id_by_term[terms] = np.arange(len(terms))

    def ids_of(self, forms: Iterable[str]) -> set[int]:
        """Return the ids of the names that have any of these as their spelling or as an alias."""
        keys = set(fold_each(forms))
        return {name_id for name_id, key in self._folded_forms if key in keys}

    def rows(
        self,
        documents: Sequence[int],
        kinds: Iterable[NameKind],
        top: int,
        only_ids: Collection[int] | None = None,
    ) -> list[Name]:
        """Return rows for the `top` most frequent names of each kind in these documents.

        If `top` is 0 there is no limit. The kinds are mixed in one list, most frequent first. If
        `only_ids` is given, all other names are ignored.
        """
        counts, df = self._counts_and_df(documents)
        if only_ids is not None:
            is_wanted = np.isin(np.arange(len(counts)), list(only_ids))
            counts = np.where(is_wanted, counts, 0)
        ranked_ids = _ids_by_count(counts)
        ranks_by_kind = [
            np.flatnonzero(self._has_kind(kind)[ranked_ids])[: top or None] for kind in kinds
        ]
        chosen_ranks = np.sort(np.concatenate(ranks_by_kind))
        return [
            self._row(name_id, count=int(counts[name_id]), df=int(df[name_id]))
            for name_id in ranked_ids[chosen_ranks].tolist()
        ]

    def main_names(self, documents: Sequence[int], kind: NameKind, top: int) -> list[str]:
        """Return up to `top` main names of one kind in these documents, most frequent first.

        If `top` is 0 there is no limit. The list leaves out a name of low confidence, a name that
        is rare in these documents, and a name that is probably a form of one listed before it.
        """
        terms, term_counts = self._index.merged_row(documents)
        is_name = self._id_by_term[terms] >= 0
        ids = self._id_by_term[terms[is_name]].tolist()
        counts: Counter[int] = Counter()  # by name id
        for name_id, count in zip(ids, term_counts[is_name].tolist(), strict=True):
            name = self._cast.entities[name_id]
            if name.kind == kind and name.confidence >= MIN_MAIN_NAME_CONFIDENCE:
                counts[name_id] = count
        min_count = max(MIN_MAIN_NAME_COUNT, MIN_MAIN_NAME_SHARE * max(counts.values(), default=0))
        chosen_ids: list[int] = []
        for name_id, count in counts.most_common():  # ties keep the order of the ids, as in `rows`
            is_list_full = top > 0 and len(chosen_ids) == top
            if is_list_full or count < min_count:
                break
            is_repeat = any(
                self._is_possible_form(name_id, other_id)
                or self._is_possible_form(other_id, name_id)
                for other_id in chosen_ids
            )
            if not is_repeat:
                chosen_ids.append(name_id)
        return [self._spelling(name_id) for name_id in chosen_ids]

    def network(
        self, documents: Sequence[int], top: int, around_ids: Collection[int] | None = None
    ) -> list[Edge]:
        """Return an edge for each two people who share a paragraph in these documents.

        Only the `top` most frequent people are considered, or all if `top` is 0. The weight is the
        number of shared paragraphs, and the highest comes first. The source is the more frequent
        person. If `around_ids` is given, only edges that touch one of those names are returned.
        """
        counts, _df = self._counts_and_df(documents)
        ranked_ids = _ids_by_count(counts)
        people = ranked_ids[self._has_kind("person")[ranked_ids]][: top or None]  # ids, by rank
        paragraphs, ranks = self._mentions_of(people, documents, around_ids)
        source_ranks, target_ranks = _pairs_within_groups(paragraphs, ranks)

        # Each pair of ranks becomes one number, so that `unique` can count the equal pairs.
        base = max(len(people), 1)
        pair_codes, weights = np.unique(source_ranks * base + target_ranks, return_counts=True)
        heaviest_first = np.argsort(-weights, kind="stable")
        source_ranks, target_ranks = np.divmod(pair_codes[heaviest_first], base)
        edges = zip(
            people[source_ranks].tolist(),
            people[target_ranks].tolist(),
            weights[heaviest_first].tolist(),
            strict=True,
        )
        spellings = [self._spelling(name_id) for name_id in range(len(self._cast.entities))]
        return [
            {
                "source": spellings[source_id],
                "target": spellings[target_id],
                "weight": weight,
                "type": "undirected",
            }
            for source_id, target_id, weight in edges
            if around_ids is None or source_id in around_ids or target_id in around_ids
        ]

    def near_misses(self) -> dict[str, tuple[str, ...]]:
        """Return, for each name that has any, the forms that may be aliases but are counted apart.

        The names that are most frequent in the whole book come first.
        """
        counts, _df = self._counts_and_df(range(self._index.document_count))
        names = self._cast.entities
        return {
            self._spelling(name_id): names[name_id].near_misses
            for name_id in _ids_by_count(counts).tolist()
            if names[name_id].near_misses
        }

    @cached_property
    def _folded_forms(self) -> list[tuple[int, str]]:
        """The folded form of every spelling and alias, each after the id of its name."""
        name_ids = []
        forms = []
        for name_id, name in enumerate(self._cast.entities):
            for form in (self._spelling(name_id), *name.aliases):
                name_ids.append(name_id)
                forms.append(form)
        return list(zip(name_ids, fold_each(forms), strict=True))

    def _spelling(self, name_id: int) -> str:
        """Return a name as the book prints it."""
        return self._index.spellings[self._cast.entities[name_id].term]

    def _counts_and_df(self, documents: Sequence[int]) -> tuple[IntArray, IntArray]:
        """Return, by name id, the count in these documents and how many of them have the name."""
        terms, term_counts = self._index.entries(documents)
        bins = self._id_by_term[terms] + 1  # bin 0 collects the terms that are no names
        bin_count = len(self._cast.entities) + 1
        counts = np.bincount(bins, weights=term_counts, minlength=bin_count)
        df = np.bincount(bins, minlength=bin_count)
        return counts[1:].astype(int), df[1:]

    def _has_kind(self, kind: NameKind) -> BoolArray:
        """Return, by name id, whether the name is of this kind."""
        has_kind: BoolArray = self._kind_codes == NAME_KINDS.index(kind)
        return has_kind

    def _row(self, name_id: int, count: int, df: int) -> Name:
        """Return the row for a name. All but `count` and `df` describe it in the whole book."""
        name = self._cast.entities[name_id]
        return Name(
            name=self._spelling(name_id),
            kind=name.kind,
            count=count,
            df=df,
            first=self._labels[name.first_document],
            aliases=list(name.aliases),
            context=name.introduction,
            context_chapter=self._labels[name.introduction_document],
            confidence=name.confidence,
        )

    def _is_possible_form(self, name_id: int, other_id: int) -> bool:
        """Return whether the first name may be another form of the second.

        This is true if it, or one of its aliases, is short for the second (罗刹 for 罗刹女). It is
        true of a form of address with the second name's surname (刘兄 for 刘唐), and of any near
        miss of the second name. It is false of 刘兄 for 刘先生, where both are forms of address.
        """
        name = self._cast.entities[name_id]
        other = self._cast.entities[other_id]
        key = self._index.keys[name.term]
        other_key = self._index.keys[other.term]
        is_address_for_other = (
            bool(name.address_stem)
            and not other.address_stem
            and other_key.startswith(name.address_stem)
        )
        return (
            _is_short_for(key, other_key)
            or any(_is_short_for(alias, self._spelling(other_id)) for alias in name.aliases)
            or is_address_for_other
            or self._spelling(name_id) in other.near_misses
        )

    def _mentions_of(
        self, people: IntArray, documents: Sequence[int], around_ids: Collection[int] | None
    ) -> tuple[IntArray, IntArray]:
        """Return two arrays with an entry for each mention of these people in these documents.

        The first has the paragraph, and the second the person's position in `people`. If
        `around_ids` is given, only paragraphs that mention one of those names are included.
        """
        cast = self._cast
        rank_by_id = np.full(len(cast.entities), -1)  # -1 for a name that is not in `people`
        rank_by_id[people] = np.arange(len(people))
        # These arrays are indexed by mention, as those of the cast are.
        ranks = rank_by_id[cast.entity_ids]
        is_included = np.isin(cast.documents, documents) & (ranks >= 0)
        if around_ids is not None:
            is_around = np.isin(cast.entity_ids, list(around_ids))
            is_included &= np.isin(cast.paragraph_starts, cast.paragraph_starts[is_around])
        return cast.paragraph_starts[is_included], ranks[is_included]


def word_row(
    word: str,
    passages: Iterable[Passage],
    selected_labels: Container[str],
    find_spans: SpanFinder,
    quotable: Callable[[str], Passage],
) -> Name | None:
    """Return a row of the kind "word" for any string, or None if no selected chapter has it.

    The string is matched as `find` matches it. `count` and `df` are for the selected chapters, and
    the other columns for all the `passages`. The context is from the first passage whose story has
    the string, or else is empty. `quotable` gives the story that has a label.
    """
    matches = []
    for passage in passages:
        if spans := list(find_spans(word, passage, 0)):
            matches.append((passage, spans))
    counts = [len(spans) for passage, spans in matches if passage.label in selected_labels]
    if not counts:
        return None

    first_passage, [(start, end), *_later] = matches[0]
    context = ""
    context_chapter = first_passage.label
    for story in (quotable(passage.label) for passage, _spans in matches):
        if tried := list(find_spans(word, story, 0))[:MAX_INTRODUCTION_TRIES]:
            _span_number, context = choose_introduction(story.text, story.folded, tried)
            context_chapter = story.label
            break
    return Name(
        name=first_passage.text[start:end],
        kind="word",
        count=sum(counts),
        df=len(counts),
        first=first_passage.label,
        aliases=[],
        context=context,
        context_chapter=context_chapter,
        confidence=0.0,
    )


def _ids_by_count(counts: IntArray) -> IntArray:
    """Return the ids whose count is not zero, highest count first.

    Equal counts keep the order of the ids, which is that of the names' spellings.
    """
    used_ids = np.flatnonzero(counts)
    return used_ids[np.argsort(-counts[used_ids], kind="stable")]


def _is_short_for(short: str, long: str) -> bool:
    """Return whether `short` is part of `long`, or is `long` with its middle left out.

    This is true of 罗刹 for 罗刹女, and of 荣府 for 荣国府. It is false of 宁府 for 荣国府.
    """
    return short in long or any(
        long.startswith(short[:split]) and long.endswith(short[split:])
        for split in range(1, len(short))
    )


def _pairs_within_groups(groups: IntArray, members: IntArray) -> tuple[IntArray, IntArray]:
    """Return each pair of members of one group, as an array of the lower and one of the higher.

    members[i] is in groups[i]. After sorting, the members of a group are adjacent, so the pairs are
    found by comparing entries at a growing distance. The groups [7, 7, 7, 9] with the members
    [0, 2, 5, 1] give (0, 2) and (2, 5) at a distance of one, and (0, 5) at a distance of two.
    """
    order = np.lexsort((members, groups))
    groups = groups[order]
    members = members[order]
    no_members = members[:0]  # `concatenate` needs at least one array
    lower = [no_members]
    higher = [no_members]
    positions = np.arange(len(groups))  # of the entries that may still have a partner further on
    for distance in range(1, len(groups)):
        positions = positions[positions + distance < len(groups)]
        positions = positions[groups[positions] == groups[positions + distance]]
        if positions.size == 0:
            break
        lower.append(members[positions])
        higher.append(members[positions + distance])
    return np.concatenate(lower), np.concatenate(higher)
