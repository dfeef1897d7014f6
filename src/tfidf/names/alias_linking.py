"""Decide which forms are one person's. A wrong join is far worse than a missed one.

The characters of a form say whose it may be, and each of its uses votes for those of them who are
near. The form joins a clear winner, unless the two keep standing in one sentence, as two people
do. A winner who is not clear is a near miss, for the reader to decide.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np

from tfidf.arrays import Int32Array
from tfidf.names import alias_candidates
from tfidf.names.address import address, addresses, stems, surname
from tfidf.names.alias_candidates import BookTerms, Claims
from tfidf.names.mentions import NEAR, Mentions
from tfidf.terms.cutting import SegmentedText
from tfidf.terms.lexicon import may_be_a_name, tag
from tfidf.terms.occurrences import Occurrences

# Decide which forms are one person's. A wrong join is far worse than a missed one.
#
# The characters of a form say whose it may be, and each of its uses votes for those of them who are
# near. The form joins a clear winner, unless the two keep standing in one sentence, as two people
# do. A winner who is not clear is a near miss, for the reader to decide.

CLEAR = 0.75  # of the votes cast
PRESENT = 0.6  # of a form of address's uses must vote for the winner
SOMETIMES = 0.15  # and of a short name's, which is also used of someone who is away
TOGETHER = 0.12  # of the rarer one's uses: with more in one sentence, they are two people
RARE = 0.25  # of a short form's uses: a full name with fewer must show that the form is its own
LEAST_USES = 4  # of a form of address, and of its owner
BESIDE = 100  # characters: a vote is split by nearness, and all within this are about as near
RIVALS = 12  # of those who share a surname, the most used are voted on


class Vote(NamedTuple):
    form: Mentions
    winner: Mentions
    share: float  # of the form's uses, with one more for each rival, so that a few prove little
    lead: float  # the share of the votes cast


def _wins_short_name(vote: Vote) -> bool:
    """Accepts 小娥 for a rare 田小娥; rejects 小乙 for a 邱小乙 who is in one early chapter."""
    form, name = vote.form, vote.winner
    if name.count >= RARE * form.count:
        return vote.lead >= CLEAR and vote.share >= SOMETIMES
    introduced = form.distances(name)[0] < NEAR
    return vote.lead >= CLEAR and name.near(form) >= 0.5 and (introduced or form.within(name) > 0.5)


def _wins_titled_name(vote: Vote) -> bool:
    return max(vote.form.near(vote.winner), vote.winner.near(vote.form)) >= 0.5


def _wins_address(vote: Vote) -> bool:
    return vote.lead >= CLEAR and vote.share >= PRESENT


def _is_near_miss(vote: Vote, person: Mentions) -> bool:
    """`person` has the form, and those joined with it so far."""
    return vote.lead >= 0.5 and max(vote.share, vote.winner.near(person)) >= 0.5


def _whole_addresses(terms: BookTerms) -> set[str]:
    """The terms that are forms of address, such as 方先生."""
    return {
        key
        for key, count in terms.counts.items()
        if count >= LEAST_USES and address(key) and (key in terms.people or may_be_a_name(key))
    }


class Joins:
    """The people of a book, as they gather their forms."""

    def __init__(self, terms: BookTerms, uses: Occurrences, cut: SegmentedText) -> None:
        self._terms, self._missed = terms, dict[str, str]()
        self._alone: dict[str, Mentions] = {}  # each form's own uses
        self._person: dict[str, Mentions] = {}  # and those of all the forms joined with it so far
        self._asked: set[tuple[object, ...]] = set()  # a vote is not taken twice
        self._has_she = 20 * terms.text.count("她") > terms.text.count("他")  # no old book has
        short, titled = alias_candidates.short_names(terms), alias_candidates.titled_names(terms)
        addresses = _whole_addresses(terms)
        self._add(uses.starts_of(terms.people.union(addresses, short, titled, *short.values())))
        self._join(short, _wins_short_name)
        self._join(titled, _wins_titled_name)
        self._join(alias_candidates.respelled_names(terms), lambda _: True)
        self._join_addresses(addresses, cut, short)

    @property
    def people(self) -> list[Mentions]:
        """The most used first."""
        rows = (row for form, row in self._person.items() if form == row.name)
        people = (row for row in rows if len(row.forms) > 1 or row.name in self._terms.people)
        return sorted(people, key=lambda row: (-row.count, row.name))

    @property
    def near_misses(self) -> list[tuple[str, str]]:
        """Each form that stays apart from its likeliest owner, and the owner's name."""
        pairs = ((self._person[form], self._person[name]) for form, name in self._missed.items())
        return [(a.name, b.name) for a, b in pairs if a is not b and a.count >= LEAST_USES]

    def _add(self, forms: dict[str, Int32Array]) -> None:
        for form, starts in forms.items():
            self._person[form] = self._alone[form] = Mentions(self._terms.text, {form: starts})

    def _join_addresses(self, whole: set[str], cut: SegmentedText, short: Claims) -> None:
        """Those that are terms, and those that the segmenter left in pieces."""
        people = self.people
        named = self._owners(row for row in people if not address(row.name))
        everyone = self._owners(people)
        pieced = addresses(cut, everyone, LEAST_USES)
        pieced = {form: at for form, at in pieced.items() if form not in self._terms.counts}
        self._add(pieced)
        forms = sorted(whole.union(pieced), key=lambda form: (-self._alone[form].count, form))
        # Whoever gains a form is near more uses of the others. 朱先生, who has no name, comes last.
        for owners in named, everyone:
            self._join({form: self._addressed(form, owners) for form in forms}, _wins_address)
            self._join(short, _wins_short_name)

    @staticmethod
    def _owners(people: Iterable[Mentions]) -> Claims:
        """By each stem that a form of address may have, whose it is."""
        owners = defaultdict(list)
        for row in people:
            for stem in stems(row.forms) if row.count >= LEAST_USES else ():
                owners[stem].append(row.name)
        return owners

    def _addressed(self, form: str, owners: Claims) -> list[str]:
        """Whom a form of address may mean. 朱先生 may own a far rarer 朱大哥; 尤二姐, no 尤三姐."""
        mine, count = address(form), self._person[form].count
        if not mine or mine.kin or self._alone[form].count < LEAST_USES:
            return []
        return [
            name
            for name in owners.get(mine.stem, [])[:RIVALS]
            if not (theirs := address(name))
            or (self._person[name].count > 2 * count and mine.rank in ("", theirs.rank))
        ]

    def _join(self, claimed: Claims, wins: Callable[[Vote], bool]) -> None:
        for form, names in claimed.items():
            rivals = [*dict.fromkeys(self._person[name] for name in names if name in self._person)]
            question = wins, form, (mine := self._person.get(form)), *rivals
            if not mine or mine in rivals or question in self._asked:
                continue
            self._asked.add(question)
            if not (vote := self._vote(self._alone[form], rivals)):
                continue
            winner = vote.winner
            rarer, commoner = sorted((mine, winner), key=lambda row: row.count)
            won = wins(vote)
            if not (won or _is_near_miss(vote, mine)) or rarer.together(commoner) > TOGETHER:
                continue
            if won:
                first = commoner if winner.name in form else winner  # 灵吉菩萨 rather than 灵吉
                joined = Mentions(winner.text, first.forms | winner.forms | mine.forms)
                self._person |= dict.fromkeys(joined.forms, joined)
            else:
                self._missed[form] = winner.name

    def _vote(self, form: Mentions, rivals: list[Mentions]) -> Vote | None:
        """None if the form can be none of theirs."""
        if (read := address(form.name)) and read.sex:
            rivals = [rival for rival in rivals if self._sex(rival) != -read.sex]
        if not rivals:
            return None
        distances = np.array([form.distances(rival) for rival in rivals])
        pull = (distances < NEAR) / (distances + BESIDE)
        votes = (pull / pull.sum(0).clip(1e-12)).sum(1)
        share = votes.max() / (distances.shape[1] + len(rivals))
        return Vote(form, rivals[votes.argmax()], share, votes.max() / max(votes.sum(), 1))

    def _sex(self, row: Mentions) -> int:
        """By its pronouns, or else by the titles that it has gained."""
        titles = (len(at) * read.sex for form, at in row.forms.items() if (read := address(form)))
        return (self._has_she and row.sex) or int(np.sign(sum(titles)))


# Pairs that are often one person, but too often not for us to join them.

KNOWN = 12  # uses: fewer say nothing of the company that a name keeps
USUALLY = 0.5  # of an epithet's uses come just before the name
CLOSE, NEARLY_ALWAYS = 300, 0.8  # characters, and the share of uses with a namesake within them
SELDOM = 0.03  # of those uses may be in one sentence with the namesake


def hints(people: list[Mentions], uses: Occurrences) -> list[tuple[str, str]]:
    """Forms, each with the name that it may stand for. `people` are the most used first."""
    known = [person for person in people if person.count >= KNOWN]
    return [*_epithets(known, uses), *_namesakes(known)]


def _epithets(people: list[Mentions], uses: Occurrences) -> Iterator[tuple[str, str]]:
    """Each long noun that usually stands just before one person's name, as in 黑旋风李逵."""
    counts = np.bincount(uses.terms)
    for person in people:
        before = uses.ends.searchsorted(person.starts, "right") - 1
        for term, n in Counter(
            uses.terms[before[uses.ends[before] == person.starts]].tolist()
        ).items():
            key = uses.keys[term]
            if n >= max(LEAST_USES, USUALLY * counts[term]) and key[2:] and tag(key)[:1] in "n":
                yield key, person.name


def _namesakes(people: list[Mentions]) -> Iterator[tuple[str, str]]:
    """Each name that keeps close to a commoner one of its surname, yet never meets it: 蓝湛."""
    families = defaultdict(list)
    for person in people:
        if family := surname(person.name):
            families[family].append(person)
    for members in families.values():
        for commoner, rarer in combinations(members[:RIVALS], 2):
            if rarer.near(commoner, CLOSE) >= NEARLY_ALWAYS and rarer.together(commoner) <= SELDOM:
                yield rarer.name, commoner.name
