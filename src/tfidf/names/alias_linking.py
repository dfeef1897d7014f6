"""Decide which forms belong to one person. A wrong join is far worse than a missed one.

The characters of a form say whose it may be. Each mention of the form then votes for those of
these candidates who are mentioned near it. The form joins a clear winner, unless the two are often
in one sentence, as two people are. If the winner is not clear, the form is a near miss, for the
user to decide.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np

from tfidf.arrays import Int32Array
from tfidf.names.address import (
    ELDEST,
    address_stems,
    find_split_addresses,
    parse_address,
    surname_of,
)
from tfidf.names.alias_candidates import (
    AliasCandidates,
    BookTerms,
    short_names,
    titled_names,
)
from tfidf.names.mentions import Mentions, pronouns_tell_sex
from tfidf.names.variants import (
    dynasty_names,
    misprinted_names,
    nested_names,
    respelled_names,
    suffixed_places,
)
from tfidf.names.voting import (
    HALF_OF_MENTIONS,
    MAX_NAMESAKE_SENTENCE_RATE,
    Vote,
    WinRule,
    hold_vote,
    is_address_win,
    is_near_miss,
    is_nested_name_win,
    is_short_name_win,
    meet,
    share_their_scenes,
    vote_without_relatives,
)
from tfidf.terms.cutting import SegmentedText
from tfidf.terms.dictionary import may_be_a_name, pos_tag
from tfidf.terms.lexicon import UNKNOWN_SEX
from tfidf.terms.occurrences import Occurrences

# Who takes part in a vote.
MIN_FORM_COUNT = 4  # mentions of a form of address, of its owner, or of a near miss
MAX_PEOPLE_PER_STEM = 12  # of those who share a surname or other stem, the most mentioned
# A form of address may own another only if it has more than so many times the mentions.
MIN_ADDRESS_OWNER_RATIO = 2


# Epithets and namesakes, which are often one person, but too often not for us to join them.
MIN_SUGGESTION_COUNT = 12  # mentions: fewer do not show which other names a name occurs with
MIN_EPITHET_SHARE = 0.5  # of an epithet's occurrences must come just before the name
MAX_NAMESAKE_DISTANCE = 300  # characters
MIN_NAMESAKE_SHARE_NEAR = 0.8  # of the rarer name's mentions must be within that distance


class AliasLinks(NamedTuple):
    """The result of linking a book's forms."""

    people: list[Mentions]  # each with all of their forms, the most mentioned first
    places: list[Mentions]  # those that have several forms
    near_misses: list[tuple[str, str]]  # a form that was not joined, and the name it may stand for


def link_aliases(
    terms: BookTerms, occurrences: Occurrences, segmented: SegmentedText
) -> AliasLinks:
    """Return the book's people, each with all of their forms, and the near misses.

    1. Start with each person, and each form that may be an alias, in a cluster of its own.
    2. Link short names: 黛玉 to 林黛玉.
    3. Link names with a title: 少平哥 to 少平.
    4. Link other spellings of foreign names, and misprints: 莉迪娅 to 莉迪亚, 风姐 to 凤姐.
    5. Link names of which one lies inside the other: 牛王 to 牛魔王.
    6. Link forms of address: 方先生 to 方鸿渐.
    7. Collect the near misses: unclear votes, epithets, and pairs with one surname.
    8. Link the forms of places: 长安城 to 长安, 唐朝 to 大唐.

    A new kind of alias needs a function that proposes it, a `WinRule`, and a step here.
    """
    short = short_names(terms)
    titled = titled_names(terms)
    address_terms = _address_terms(terms)
    full_names = {name for names in short.values() for name in names}
    clusters = _Clusters(terms)
    clusters.add(
        occurrences.starts_of(terms.people.union(address_terms, short, titled, full_names))
    )

    clusters.link(short, is_short_name_win)
    clusters.link(titled, share_their_scenes)
    clusters.link(respelled_names(terms), lambda _vote: True)  # spellings need not be near
    clusters.link(misprinted_names(terms), share_their_scenes)
    clusters.link(nested_names(terms, short), is_nested_name_win)
    _link_addresses(clusters, terms, segmented, address_terms, short)

    people = clusters.people()
    frequent_people = [person for person in people if person.count >= MIN_SUGGESTION_COUNT]
    near_misses = [
        *clusters.near_misses(),
        *_epithet_pairs(frequent_people, occurrences),
        *_same_surname_pairs(frequent_people),
    ]
    return AliasLinks(people, places=_link_places(terms, occurrences), near_misses=near_misses)


def _link_places(terms: BookTerms, occurrences: Occurrences) -> list[Mentions]:
    """Return the places that have several forms."""
    candidates = suffixed_places(terms) | dynasty_names(terms)
    clusters = _Clusters(terms)
    clusters.add(occurrences.starts_of(set(candidates).union(*candidates.values())))
    clusters.link(candidates, share_their_scenes)
    return [place for place in dict.fromkeys(clusters.cluster_of.values()) if len(place.forms) > 1]


def _address_terms(terms: BookTerms) -> set[str]:
    """Return the frequent terms that are forms of address.

    方先生 is one. The ordinary word 常常 has the same shape, but is left out unless it is a person.
    """
    return {
        term
        for term, count in terms.counts.items()
        if count >= MIN_FORM_COUNT
        and parse_address(term)
        and (term in terms.people or may_be_a_name(term))
    }


class _Clusters:
    """The forms of a book's names, in clusters that merge as the forms are linked."""

    def __init__(self, terms: BookTerms) -> None:
        self._terms = terms
        self.mentions_of: dict[str, Mentions] = {}  # by form: the mentions of that form alone
        self.cluster_of: dict[str, Mentions] = {}  # by form: those of all the forms joined with it
        self._unclear_votes: dict[str, Vote] = {}  # by form: its last vote that was nearly won
        self._votes_taken: set[tuple[object, ...]] = set()

    def add(self, starts_of: dict[str, Int32Array]) -> None:
        """Put each of these forms, given with its start offsets, in a cluster of its own."""
        for form, starts in starts_of.items():
            mentions = Mentions(self._terms.text, {form: starts})
            self.mentions_of[form] = mentions
            self.cluster_of[form] = mentions

    def link(self, candidates: AliasCandidates, is_win: WinRule) -> None:
        """Hold a vote for each form in turn, and join it to the winner or note a near miss."""
        for form, names in candidates.items():
            cluster = self.cluster_of.get(form)
            clusters_of_names = (self.cluster_of[name] for name in names if name in self.cluster_of)
            rivals = list(dict.fromkeys(clusters_of_names))
            if cluster is None or cluster in rivals:
                continue
            # A vote is repeated only if one of its clusters has changed.
            vote_key = (is_win, form, cluster, *rivals)
            if vote_key in self._votes_taken:
                continue
            self._votes_taken.add(vote_key)
            if rivals := self._without_other_sex(form, rivals):
                self._vote(form, rivals, is_win)

    def people(self) -> list[Mentions]:
        """Return the clusters that are a person or have several forms, the most mentioned first."""
        clusters = (cluster for form, cluster in self.cluster_of.items() if form == cluster.name)
        people = (
            cluster
            for cluster in clusters
            if len(cluster.forms) > 1 or cluster.name in self._terms.people
        )
        return sorted(people, key=lambda person: (-person.count, person.name))

    def near_misses(self) -> Iterator[tuple[str, str]]:
        """Yield the name of each cluster that nearly joined another, and the name of that other.

        Of a cluster's forms, the one with the most votes for its winner decides. A cluster with few
        mentions is left out.
        """
        votes = sorted(
            self._unclear_votes.values(), key=lambda vote: vote.support * vote.form.count
        )
        winner_of = {self.cluster_of[vote.form.name]: vote.winner.name for vote in votes}
        for cluster, winner_name in winner_of.items():
            winner = self.cluster_of[winner_name]
            if cluster is not winner and cluster.count >= MIN_FORM_COUNT:
                yield cluster.name, winner.name

    def _without_other_sex(self, form: str, rivals: list[Mentions]) -> list[Mentions]:
        """Return the rivals whom the form's title does not rule out: 沈姑娘 rules out a man."""
        address = parse_address(form)
        if not address or address.sex == UNKNOWN_SEX:
            return rivals
        other_sex = -address.sex
        return [rival for rival in rivals if self._sex_of(rival) != other_sex]

    @cached_property
    def _pronouns_tell_sex(self) -> bool:
        """Whether the book has 她 for women."""
        return pronouns_tell_sex(self._terms.text)

    def _sex_of(self, person: Mentions) -> int:
        """Return a person's sex by their pronouns, or else by their titles, weighed by count."""
        if self._pronouns_tell_sex and person.sex_by_pronouns != UNKNOWN_SEX:
            return person.sex_by_pronouns
        balance = 0
        for form, starts in person.forms.items():
            if address := parse_address(form):
                balance += len(starts) * address.sex
        return int(np.sign(balance))

    def _vote(self, form: str, rivals: list[Mentions], is_win: WinRule) -> None:
        """Merge the form's cluster with the winner's, or note a near miss, or do neither."""
        cluster = self.cluster_of[form]
        vote = hold_vote(self.mentions_of[form], rivals)
        if not is_win(vote) and vote.support >= HALF_OF_MENTIONS and parse_address(form):
            vote = vote_without_relatives(vote, rivals)
        winner = vote.winner
        has_won = is_win(vote)
        if not has_won and not is_near_miss(vote, cluster):
            return
        if meet(cluster, winner):
            # 宝玉 is not 甄宝玉, whom he meets, but may still be 贾宝玉.
            namesakes = [rival for rival in rivals if rival is not winner and form in rival.name]
            if namesakes:
                self._vote(form, namesakes, lambda _vote: False)
            return
        if not has_won:
            self._unclear_votes[form] = vote
            return
        # The merged cluster has the winner's name. But if the form holds that name, as 灵吉菩萨
        # holds 灵吉, it has the name of the commoner cluster. The first form is the name.
        commoner = max(winner, cluster, key=lambda mentions: mentions.count)
        name_giver = commoner if winner.name in form else winner
        merged = Mentions(winner.text, name_giver.forms | winner.forms | cluster.forms)
        self.cluster_of |= dict.fromkeys(merged.forms, merged)


def _link_addresses(
    clusters: _Clusters,
    terms: BookTerms,
    segmented: SegmentedText,
    address_terms: set[str],
    short: AliasCandidates,
) -> None:
    """Link the forms of address: both those that are terms, and those that the segmenter split.

    There are two rounds. In the first, only people with a real name may gain a form. In the second,
    so may someone who is known only as 朱先生. The short names vote again after each round, because
    a person who has gained a form is near more of their mentions.
    """
    people = clusters.people()
    named_by_stem = _names_by_stem(person for person in people if not parse_address(person.name))
    everyone_by_stem = _names_by_stem(people)
    addresses = find_split_addresses(segmented, everyone_by_stem, MIN_FORM_COUNT)
    split_forms = {form: starts for form, starts in addresses.items() if form not in terms.counts}
    clusters.add(split_forms)

    forms = sorted(
        address_terms.union(split_forms), key=lambda form: (-clusters.mentions_of[form].count, form)
    )
    for names_by_stem in named_by_stem, everyone_by_stem:
        candidates = {form: _possible_addressees(form, names_by_stem, clusters) for form in forms}
        clusters.link(candidates, is_address_win)
        clusters.link(short, is_short_name_win)


def _names_by_stem(people: Iterable[Mentions]) -> dict[str, list[str]]:
    """Return, for each stem, the names of the frequent people who may be addressed by it."""
    names_by_stem = defaultdict(list)
    for person in people:
        if person.count >= MIN_FORM_COUNT:
            for stem in address_stems(person.forms):
                names_by_stem[stem].append(person.name)
    return names_by_stem


def _possible_addressees(
    form: str, names_by_stem: dict[str, list[str]], clusters: _Clusters
) -> list[str]:
    """Return the names of the people whom a form of address may mean.

    Someone who is known only by another form of address must be far commoner, and must have the
    form's order of birth if it has one. So a rare 朱大哥 may be 朱先生, but 尤三姐 is never 尤二姐.
    A rare form, or a relative's such as 汪太太, has no candidates.
    """
    address = parse_address(form)
    if not address or address.is_kin or clusters.mentions_of[form].count < MIN_FORM_COUNT:
        return []
    form_count = clusters.cluster_of[form].count
    names = []
    for name in names_by_stem.get(address.stem, [])[:MAX_PEOPLE_PER_STEM]:
        if other_address := parse_address(name):
            is_far_commoner = clusters.cluster_of[name].count > MIN_ADDRESS_OWNER_RATIO * form_count
            is_only_polite = address.rank == ELDEST and not other_address.rank
            ranks_agree = is_only_polite or address.rank in ("", other_address.rank)
            if not (is_far_commoner and ranks_agree):
                continue
        names.append(name)
    return names


def _epithet_pairs(people: list[Mentions], occurrences: Occurrences) -> Iterator[tuple[str, str]]:
    """Yield (epithet, name) for each long noun that usually comes just before a person's name.

    黑旋风 is yielded with 李逵 if at least half of its occurrences are in 黑旋风李逵. A term of two
    characters is not, nor is one that the dictionary lists as other than a noun.
    """
    term_counts = np.bincount(occurrences.term_ids)
    for person in people:
        # For each mention, the last occurrence of any term that ends at or before its start.
        previous = occurrences.ends.searchsorted(person.starts, "right") - 1
        is_adjacent = occurrences.ends[previous] == person.starts
        adjacent_counts = Counter(occurrences.term_ids[previous[is_adjacent]].tolist())
        for term, count in adjacent_counts.items():
            if count < max(MIN_FORM_COUNT, MIN_EPITHET_SHARE * term_counts[term]):
                continue
            epithet = occurrences.keys[term]
            is_noun_or_unlisted = pos_tag(epithet).startswith("n") or not pos_tag(epithet)
            if len(epithet) > 2 and is_noun_or_unlisted:
                yield epithet, person.name


def _same_surname_pairs(people: list[Mentions]) -> Iterator[tuple[str, str]]:
    """Yield (rarer name, commoner name) for pairs with one surname that may be one person.

    Two names of one person, such as 蓝湛 and 蓝忘机, occur close together but seldom in the same
    sentence. Two relatives often share a sentence. `people` must have the most mentioned first.
    """
    families = defaultdict(list)
    for person in people:
        if surname := surname_of(person.name):
            families[surname].append(person)
    for members in families.values():
        for commoner, rarer in combinations(members[:MAX_PEOPLE_PER_STEM], 2):
            is_close = rarer.share_near(commoner, MAX_NAMESAKE_DISTANCE) >= MIN_NAMESAKE_SHARE_NEAR
            if is_close and not meet(rarer, commoner, MAX_NAMESAKE_SENTENCE_RATE):
                yield rarer.name, commoner.name
