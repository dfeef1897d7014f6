"""Find the names of a cut book, and count each person's forms as one term."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import pairwise

import numpy as np

from tfidf.arrays import Int32Array
from tfidf.chapters.section import Section
from tfidf.names.address import address, whole_uses
from tfidf.names.alias_candidates import BookTerms
from tfidf.names.alias_linking import Joins, hints
from tfidf.names.entities import USES_TRIED, Cast, Entity, introduction
from tfidf.settings import NameKind, Settings
from tfidf.terms.cutting import SegmentedText
from tfidf.terms.occurrences import Occurrences
from tfidf.terms.user_lists import UserLists, WordMatcher
from tfidf.text.script import bmp_points, fold

# Find the names of a cut book, and count each person's forms as one term.
Forms = dict[str, tuple[str, ...]]  # by a name's key, some forms as the book prints them


def resolve_names(
    cut: SegmentedText,
    uses: Occurrences,
    user: UserLists,
    settings: Settings,
    documents: list[Section],
) -> tuple[Occurrences, Cast]:
    """The uses with our joins and the user's aliases applied, and the names."""
    kind_of = {**cut.kinds, **user.kinds}
    people: list[dict[str, Int32Array]] = []  # those with several forms, and where each is used
    misses: list[tuple[str, str]] = []
    if settings.joins:
        joins = Joins(BookTerms.of(cut.text, uses, kind_of, cut.person_probabilities), uses, cut)
        misses = [*joins.near_misses, *hints(everyone := joins.people, uses)]
        people = [own for person in everyone if len(own := allowed(person.forms, user)) > 1]

    ours = {form: starts for person in people for form, starts in person.items()}
    pieced = {form: ours[form] for form in sorted(ours.keys() - uses.keys)}
    uses = uses.including(pieced, cut.printed)
    uses = uses.including(alias_uses(cut, user, ours), cut.printed)
    counts, spelling = uses.counts(), dict(zip(uses.keys, uses.spellings, strict=True))
    heads = _heads(map(list, people), user)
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
    cut: SegmentedText, user: UserLists, kind_of: dict[str, NameKind], heads: dict[str, str]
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
            probability = cut.person_probabilities.get(form, 0)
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


# Apply the user's aliases and other lists, which overrule our joins.


def allowed(forms: dict[str, Int32Array], user: UserLists) -> dict[str, Int32Array]:
    """Those that the user has not stopped, removed, or listed as a place or a thing."""
    return {
        form: starts
        for form, starts in forms.items()
        if user.kinds.get(form, "person") == "person"
        and not (form in user.stopwords or form in user.removed)
    }


def alias_uses(
    cut: SegmentedText, user: UserLists, known: Collection[str]
) -> dict[str, Int32Array]:
    """Where the book has each of the user's forms, however it was cut, but for those known."""
    forms = {form for form, name in user.aliases.items() if fold(name) not in user.stopwords}
    found = defaultdict(list)
    if forms.difference(known):
        for start, end in WordMatcher(forms).spans(text := fold(cut.text)):
            found[text[start:end]].append(start)
    whole = {
        form: whole_uses(cut.tokens, np.array(starts, np.int32), len(form), sure=len(form) > 2)
        for form, starts in found.items()
        if form not in known
    }
    return {form: starts for form, starts in whole.items() if len(starts)}


def _heads(people: Iterable[list[str]], user: UserLists) -> dict[str, str]:
    """For each form that counts as another name, that name. A person's first form is the name.

    A form that the user lists goes where the user says, and one alone on its line goes nowhere.
    A person's other forms follow the name, or the only form that the user has made a name.
    """
    head = {form: fold(name) for form, name in user.aliases.items()}
    named = {name for form, name in head.items() if form != name}
    for forms in people:
        name, chosen = forms[0], named.intersection(forms)
        if name not in user.aliases and len(chosen) == 1:
            (name,) = chosen
        if name not in user.aliases or head[name] in named:
            head |= {form: head.get(name, name) for form in forms if form not in user.aliases}
    return {form: name for form, name in head.items() if form != name}


# Make the cast that is cached: each name's introduction, and where each person appears.


PARAGRAPH = 1000  # characters: a longer line is many paragraphs, or all its names would meet


def cast_of(
    cut: SegmentedText,
    uses: Occurrences,
    sections: list[Section],
    kind_of: dict[str, NameKind],
    confidence_of: dict[str, float],
    joined: Forms,
    missed: Forms,
) -> Cast:
    terms = [term for term, key in enumerate(uses.keys) if key in kind_of]
    number = np.full(len(uses.keys), -1, np.int32)
    number[terms] = np.arange(len(terms))
    order = np.flatnonzero((name_of := number[uses.terms]) >= 0)
    order = order[np.argsort(name_of[order], kind="stable")]
    name_of, starts, ends = name_of[order], uses.starts[order], uses.ends[order]
    documents, points, names = cut.documents_at(starts), cut.points, []

    # Uses in a chapter, which no preface is, are tried: the name's own, then its other forms'.
    keys = [uses.keys[term] for term in terms]
    outer = bmp_points("".join(key[0] + key[-1] for key in keys)).reshape(-1, 2)
    shapes = np.column_stack([[*map(len, keys)], outer])
    used = np.column_stack([ends - starts, points[starts], points[ends - 1]])
    in_full = (used == shapes[name_of]).all(axis=1)
    in_story = np.array([section.kind == "chapter" for section in sections])[documents]
    bounds = np.searchsorted(name_of, np.arange(len(terms) + 1)).tolist()
    for term, key, (first, last) in zip(terms, keys, pairwise(bounds), strict=True):
        own = first + np.flatnonzero(in_story[first:last] == in_story[first:last].max())
        tried = np.concatenate([own[in_full[own]][:USES_TRIED], own[~in_full[own]][:USES_TRIED]])
        spans = zip(starts[tried].tolist(), ends[tried].tolist(), strict=True)
        best, sentence = introduction(cut.printed, cut.text, spans)
        forms, source = (joined.get(key, ()), missed.get(key, ())), int(documents[tried[best]])
        kind = kind_of[key], confidence_of[key]
        read = address(key) if kind_of[key] == "person" else None
        stem = read.stem if read and not read.kin else ""
        names.append(Entity(term, int(documents[first]), *kind, *forms, stem, sentence, source))

    paragraphs = _paragraphs(np.flatnonzero(points == ord("\n")).astype(np.int32), starts)
    is_new = (np.diff(paragraphs, prepend=-1) != 0) | (np.diff(name_of, prepend=-1) != 0)
    kept = is_new & np.array([name.kind == "person" for name in names], bool)[name_of]
    return Cast(names, name_of[kept], paragraphs[kept], documents[kept])


def _paragraphs(line_feeds: Int32Array, offsets: Int32Array) -> Int32Array:
    """Where the paragraph of each offset begins."""
    line_starts = np.insert(line_feeds + 1, 0, 0)[line_feeds.searchsorted(offsets)]
    paragraphs: Int32Array = offsets - (offsets - line_starts) % PARAGRAPH
    return paragraphs
