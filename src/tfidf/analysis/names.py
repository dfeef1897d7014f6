"""Who and what is in some chapters, and who appears with whom."""

from collections.abc import Collection, Container, Iterable, Sequence
from functools import cached_property

import numpy as np

from tfidf.analysis.rows import Edge, Name
from tfidf.analysis.search import Finder
from tfidf.arrays import IntArray
from tfidf.index.counts import Index
from tfidf.names.entities import USES_TRIED, Cast, introduction
from tfidf.settings import NAME_KINDS, NameKind
from tfidf.text.paragraphs import Passage
from tfidf.text.script import fold_each

# Who and what is in some chapters, and who appears with whom.

# What a name needs to be one of the main names of some chapters.
MIN_MAIN_CONFIDENCE = 0.7
MIN_MAIN_COUNT = 2
MIN_MAIN_SHARE = 0.15  # of the count of the first of its kind


class NameTable:
    """A book's names, each known by its position in the cast."""

    def __init__(self, cast: Cast, index: Index, labels: Sequence[str]) -> None:
        self._cast, self._index, self._labels = cast, index, labels
        self._terms = np.array([name.term for name in cast.names], np.intp)
        self._kinds = np.array([NAME_KINDS.index(name.kind) for name in cast.names], np.int8)
        self._is_sure = np.array([n.confidence >= MIN_MAIN_CONFIDENCE for n in cast.names], bool)
        self._name_of = np.full(len(index.keys), -1, np.int32)
        self._name_of[self._terms] = np.arange(len(self._terms))

    def called(self, wanted: Iterable[str]) -> set[int]:
        """Those that have any of these forms."""
        keys = set(fold_each(wanted))
        return {n for n, form in self._forms if form in keys}

    def rows(
        self,
        documents: Sequence[int],
        kinds: Iterable[NameKind],
        top: int,
        only: Collection[int] | None = None,
    ) -> list[Name]:
        """The `top` of each kind, most used first."""
        counts, df = self._totals(documents)
        if only is not None:
            counts = counts * np.isin(np.arange(len(counts)), list(only))
        ranked = self._ranked(counts)
        chosen = np.concatenate(
            [
                np.flatnonzero(self._kinds[ranked] == NAME_KINDS.index(k))[: top or None]
                for k in kinds
            ]
        )
        return [
            Name(
                name=self._spelling(n),
                kind=self._cast.names[n].kind,
                count=int(counts[n]),
                df=int(df[n]),
                first=self._labels[self._cast.names[n].first],
                aliases=list(self._cast.names[n].aliases),
                context=self._cast.names[n].introduction,
                context_chapter=self._labels[self._cast.names[n].introduced],
                confidence=self._cast.names[n].confidence,
            )
            for n in ranked[np.sort(chosen)].tolist()
        ]

    def main(self, documents: Sequence[int], kind: NameKind, top: int) -> list[str]:
        """Return the names of one kind that stand for these documents, most used first.

        A short list holds only what we are sure of. It leaves out doubtful names, passing mentions,
        and a name that probably repeats one before it.
        """
        counts = self._totals(documents)[0]
        is_wanted = self._is_sure & (self._kinds == NAME_KINDS.index(kind))
        ranked = self._ranked(counts * is_wanted).tolist()
        chosen: list[int] = []
        for name in ranked:
            is_passing = counts[name] < max(MIN_MAIN_COUNT, MIN_MAIN_SHARE * counts[ranked[0]])
            if is_passing or len(chosen) == top > 0:
                break
            if not any(self._may_be(name, other) or self._may_be(other, name) for other in chosen):
                chosen.append(name)
        return list(map(self._spelling, chosen))

    def _may_be(self, one: int, other: int) -> bool:
        """Return whether one name may be another form of the other.

        罗刹 may be 罗刹女, 荣府 may be 荣国府, and 刘兄 may be 刘唐. So may any near miss.
        """
        name, other_name = self._cast.names[one], self._cast.names[other]
        key, other_key = self._index.keys[name.term], self._index.keys[other_name.term]
        is_addressed = bool(name.address_stem) and other_key.startswith(name.address_stem)
        return (
            _is_short_for(key, other_key)
            or (is_addressed and not other_name.address_stem)
            or self._spelling(one) in other_name.near_misses
        )

    def network(
        self, documents: Sequence[int], top: int, around: Collection[int] | None = None
    ) -> list[Edge]:
        """The paragraphs that each pair of the `top` people share. The more used is the source."""
        cast, ranked = self._cast, self._ranked(self._totals(documents)[0])
        people = ranked[self._kinds[ranked] == NAME_KINDS.index("person")][: top or None]
        rank = np.full(len(cast.names), -1)
        rank[people] = np.arange(len(people))
        kept = np.isin(cast.documents, documents) & (rank[cast.people] >= 0)
        if around is not None:
            theirs = cast.paragraphs[np.isin(cast.people, list(around))]
            kept &= np.isin(cast.paragraphs, theirs)
        sources, targets = _pairs(cast.paragraphs[kept], rank[cast.people[kept]])
        pairs, weights = np.unique(sources * len(people) + targets, return_counts=True)
        order = np.argsort(-weights, kind="stable")
        ends = (people[end].tolist() for end in np.divmod(pairs[order], max(len(people), 1)))
        spelled = [*map(self._spelling, range(len(cast.names)))]
        return [
            {"source": spelled[a], "target": spelled[b], "weight": weight, "type": "undirected"}
            for a, b, weight in zip(*ends, weights[order].tolist(), strict=True)
            if around is None or a in around or b in around
        ]

    def near_misses(self) -> dict[str, tuple[str, ...]]:
        """For each name that has any, the forms that may be its too. The most used come first."""
        ranked = self._ranked(self._totals(range(self._index.size))[0]).tolist()
        missed = ((self._spelling(n), self._cast.names[n].near_misses) for n in ranked)
        return {name: forms for name, forms in missed if forms}

    @cached_property
    def _forms(self) -> list[tuple[int, str]]:
        """Each name with each of its forms, folded."""
        names = enumerate(self._cast.names)
        forms = [(n, form) for n, name in names for form in (self._spelling(n), *name.aliases)]
        return list(zip((n for n, _ in forms), fold_each(form for _, form in forms), strict=True))

    def _totals(self, documents: Sequence[int]) -> tuple[IntArray, IntArray]:
        """For every name: its count in these documents, and how many of them hold it."""
        terms, counts = self._index.entries(documents)
        bins, size = self._name_of[terms] + 1, len(self._terms) + 1  # bin 0 is for all other terms
        return np.bincount(bins, counts, size)[1:].astype(int), np.bincount(bins, None, size)[1:]

    def _ranked(self, counts: IntArray) -> IntArray:
        """Those that are used, most used first. Ties go by spelling."""
        used = np.flatnonzero(counts)
        return used[np.argsort(-counts[used], kind="stable")]

    def _spelling(self, name: int) -> str:
        return self._index.spellings[self._cast.names[name].term]


def _is_short_for(short: str, long: str) -> bool:
    """Return whether a name is part of a longer one, or is that with its middle left out."""
    return short in long or any(
        long.startswith(short[:at]) and long.endswith(short[at:]) for at in range(1, len(short))
    )


def _pairs(groups: IntArray, members: IntArray) -> tuple[IntArray, IntArray]:
    """Each two members of one group, the lower first.

    Once sorted, a group's members are neighbours. Groups [7, 7, 7, 9] with members [0, 2, 5, 1]
    give (0, 2) and (2, 5) at a distance of one, and (0, 5) at a distance of two.
    """
    order = np.lexsort((members, groups))
    groups, members = groups[order], members[order]
    firsts, lower, higher = np.arange(len(groups)), [members[:0]], [members[:0]]
    for distance in range(1, len(groups)):
        firsts = firsts[firsts + distance < len(groups)]
        if not (firsts := firsts[groups[firsts] == groups[firsts + distance]]).size:
            break
        lower.append(members[firsts])
        higher.append(members[firsts + distance])
    return np.concatenate(lower), np.concatenate(higher)


# Answer "who is this?" for a string that is no listed name, from the text itself.


def word_rows(
    word: str, passages: Iterable[Passage], selected: Container[str], mentions: Finder
) -> list[Name]:
    """A row for a string that is no name, if the selected labels have it. Uses are `find`'s."""
    held = [(passage, spans) for passage in passages if (spans := [*mentions(word, passage, 0)])]
    if not (counts := [len(spans) for passage, spans in held if passage.label in selected]):
        return []
    in_story = ((passage, spans) for passage, spans in held if spans[-1][0] >= passage.body_start)
    passage, spans = next(in_story, held[0])
    start, end = spans[0]
    return [
        Name(
            name=passage.text[start:end],
            kind="word",
            count=sum(counts),
            df=len(counts),
            first=held[0][0].label,
            aliases=[],
            context=introduction(passage.text, passage.folded, spans[:USES_TRIED])[1],
            context_chapter=passage.label,
            confidence=0.0,
        )
    ]
