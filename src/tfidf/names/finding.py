"""Find the names of a cut book, and count each person's forms as one term."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from tfidf.chapters.section import Section
from tfidf.names import aliases, evidence, kinds
from tfidf.names.cast import Cast, Name
from tfidf.names.claims import Terms
from tfidf.names.introductions import USES_TRIED, introduction
from tfidf.names.joins import Joins
from tfidf.settings import NameKind, Settings
from tfidf.terms.cutting import Cut
from tfidf.terms.tally import Uses
from tfidf.terms.user_words import UserWords
from tfidf.text.script import code_points, fold

Forms = dict[str, tuple[str, ...]]  # by a name's key, some forms as the book prints them


def find_names(
    cut: Cut, uses: Uses, user: UserWords, settings: Settings, documents: list[Section]
) -> tuple[Uses, Cast]:
    """The uses with our joins and the user's aliases applied, and the names."""
    kind_of: dict[str, NameKind] = {}
    chances: dict[str, float] = {}
    if found := evidence.gather(cut.text, uses):
        kind_of = {uses.keys[term]: kind for term, kind in kinds.kinds(found, uses).items()}
        keys = (uses.keys[term] for term in found.terms)
        chances = dict(zip(keys, kinds.chances(found)[0].tolist(), strict=True))
    kind_of |= user.kinds
    joins = (
        Joins(Terms.of(cut.text, uses, kind_of, chances), uses, cut.tokens)
        if settings.joins
        else None
    )
    people = [person for person in joins.people if len(person.forms) > 1] if joins else []
    ours = {form: starts for person in people for form, starts in person.forms.items()}
    known = set(uses.keys)
    uses = uses.including({form: at for form, at in ours.items() if form not in known}, cut.printed)
    uses = uses.including(aliases.alias_uses(cut, user, ours), cut.printed)

    counts, spelling = uses.counts(), dict(zip(uses.keys, uses.spellings, strict=True))
    heads = aliases.heads(([*person.forms] for person in people), user)
    ranked = sorted(heads.keys() & counts.keys(), key=lambda form: (-counts[form], form))
    typed = {fold(name): name for name in user.aliases.values() if settings.until is None}
    heads = _with_stand_ins(heads, ranked, counts.keys() | typed)
    kind_of |= dict.fromkeys(ours, "person")
    kind_of = {
        heads.get(key, key): kind_of[key] for key in ranked[::-1] if key in kind_of
    } | kind_of
    kind_of |= {heads.get(key, key): kind for key, kind in user.kinds.items()}
    joined = _by_name((heads[form], spelling[form]) for form in ranked if heads[form] != form)
    missed = _by_name(
        (heads.get(name, name), cut.printed[at : at + len(form.name)])
        for form, name in (joins.near_misses if joins else ())
        for at in form.forms[form.name][:1].tolist()
        if form.name not in user.aliases or form.name in heads.values()
    )
    uses = uses.joined(heads, typed)
    return uses, _cast(cut, uses, documents, kind_of, joined, missed)


def _with_stand_ins(heads: dict[str, str], ranked: list[str], shown: set[str]) -> dict[str, str]:
    """A name that may not be shown, as the book has not printed it yet, gives way to a form."""
    stand_in = {heads[form]: form for form in ranked[::-1] if heads[form] not in shown}
    return {form: stand_in.get(name, name) for form, name in heads.items()}


def _by_name(pairs: Iterable[tuple[str, str]]) -> Forms:
    forms = defaultdict(list)
    for name, form in pairs:
        forms[name].append(form)
    return {name: tuple(own) for name, own in forms.items()}


def _cast(
    cut: Cut,
    uses: Uses,
    sections: list[Section],
    kind_of: dict[str, NameKind],
    joined: Forms,
    missed: Forms,
) -> Cast:
    terms = [term for term, key in enumerate(uses.keys) if key in kind_of]
    number = np.full(len(uses.keys), -1, np.int32)
    number[terms] = np.arange(len(terms))
    order = np.flatnonzero((name_of := number[uses.terms]) >= 0)
    order = order[np.argsort(name_of[order], kind="stable")]
    name_of, starts, ends = name_of[order], uses.starts[order], uses.ends[order]
    documents, names = cut.documents_at(starts), []
    in_story = np.array([section.kind == "chapter" for section in sections], bool)[documents]
    bounds = np.searchsorted(name_of, np.arange(len(terms) + 1)).tolist()
    for term, (first, last) in zip(terms, pairwise(bounds), strict=True):
        key, first_in_story = uses.keys[term], first + int(in_story[first:last].argmax())
        own = slice(first_in_story, min(last, first_in_story + USES_TRIED))
        best, sentence = introduction(
            cut.printed, cut.text, zip(starts[own].tolist(), ends[own].tolist(), strict=True)
        )
        forms = joined.get(key, ()), missed.get(key, ())
        introduced = int(documents[first_in_story + best])
        names.append(Name(term, int(documents[first]), kind_of[key], *forms, sentence, introduced))
    paragraphs = np.searchsorted(np.flatnonzero(code_points(cut.text) == ord("\n")), starts)
    is_new = (np.diff(paragraphs, prepend=-1) != 0) | (np.diff(name_of, prepend=-1) != 0)
    kept = is_new & np.array([name.kind == "person" for name in names], bool)[name_of]
    return Cast(names, name_of[kept], paragraphs[kept].astype(np.int32), documents[kept])
