"""Find the names of a cut book, and count each person's forms as one term."""

from collections import defaultdict
from collections.abc import Iterable

from tfidf.arrays import Int32s
from tfidf.chapters.section import Section
from tfidf.names import aliases
from tfidf.names.cast import Cast
from tfidf.names.casting import Forms, cast_of
from tfidf.names.claims import Lexicon
from tfidf.names.hints import hints
from tfidf.names.joins import Joins
from tfidf.settings import NameKind, Settings
from tfidf.terms.cutting import Cut
from tfidf.terms.occurrences import Uses
from tfidf.terms.user_lists import UserWords
from tfidf.text.script import fold


def find_names(
    cut: Cut, uses: Uses, user: UserWords, settings: Settings, documents: list[Section]
) -> tuple[Uses, Cast]:
    """The uses with our joins and the user's aliases applied, and the names."""
    kind_of = {**cut.kinds, **user.kinds}
    people: list[dict[str, Int32s]] = []  # those with several forms, and where each is used
    misses: list[tuple[str, str]] = []
    if settings.joins:
        joins = Joins(Lexicon.of(cut.text, uses, kind_of, cut.chances), uses, cut)
        misses = [*joins.near_misses, *hints(everyone := joins.people, uses)]
        people = [own for person in everyone if len(own := aliases.allowed(person.forms, user)) > 1]

    ours = {form: starts for person in people for form, starts in person.items()}
    pieced = {form: ours[form] for form in sorted(ours.keys() - uses.keys)}
    uses = uses.including(pieced, cut.printed)
    uses = uses.including(aliases.alias_uses(cut, user, ours), cut.printed)
    counts, spelling = uses.counts(), dict(zip(uses.keys, uses.spellings, strict=True))
    heads = aliases.heads(map(list, people), user)
    ranked = sorted(heads.keys() & counts.keys(), key=lambda form: (-counts[form], form))
    typed = {fold(name): name for name in user.aliases.values() if settings.until is None}
    heads = _with_stand_ins(heads, ranked, counts.keys() | typed)

    kind_of |= dict.fromkeys(ours, "person")
    # A name with no kind of its own takes that of its most used form.
    kind_of = {heads[form]: kind_of[form] for form in ranked[::-1] if form in kind_of} | kind_of
    kind_of |= {heads.get(key, key): kind for key, kind in user.kinds.items()}
    joined = _by_name((heads[form], spelling[form]) for form in ranked if heads[form] != form)
    decided = heads.keys() | (user.aliases.keys() - heads.values())
    missed = _by_name(
        (heads.get(name, name), spelling.get(form, form))
        for form, name in misses
        if form not in decided and form != heads.get(name, name)
    )
    uses = uses.joined(heads, typed)
    confidence_of = _confidences(cut, user, kind_of, heads)
    return uses, cast_of(cut, uses, documents, kind_of, confidence_of, joined, missed)


def _confidences(
    cut: Cut, user: UserWords, kind_of: dict[str, NameKind], heads: dict[str, str]
) -> dict[str, float]:
    """Return the probability of each name's kind, which is that of its surest form.

    A form that the user tagged in a dictionary has 1.
    """
    found = dict.fromkeys(kind_of, 0.0)
    for form in kind_of.keys() | heads.keys():
        name = heads.get(form, form)
        if name not in kind_of:
            continue
        if form in user.kinds:
            probability = 1.0
        elif kind_of[name] == "person":
            probability = cut.chances.get(form, 0)
        else:
            probability = cut.confidences[form] if cut.kinds.get(form) == kind_of[name] else 0
        found[name] = max(found[name], round(probability, 3))
    return found


def _with_stand_ins(heads: dict[str, str], ranked: list[str], shown: set[str]) -> dict[str, str]:
    """A name that may not be shown, as the book has not printed it yet, gives way to a form."""
    stand_in = {heads[form]: form for form in ranked[::-1] if heads[form] not in shown}
    return {form: stand_in.get(name, name) for form, name in heads.items()}


def _by_name(pairs: Iterable[tuple[str, str]]) -> Forms:
    forms = defaultdict(list)
    for name, form in dict.fromkeys(pairs):
        forms[name].append(form)
    return {name: tuple(own) for name, own in forms.items()}
