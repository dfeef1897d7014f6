"""Apply the user's aliases and other lists, which overrule our joins."""

from collections import defaultdict
from collections.abc import Collection, Iterable

import numpy as np

from tfidf.arrays import Int32s
from tfidf.names.cut_apart import whole_uses
from tfidf.terms.cutting import Cut
from tfidf.terms.user_lists import Matcher, UserWords
from tfidf.text.script import fold


def allowed(forms: dict[str, Int32s], user: UserWords) -> dict[str, Int32s]:
    """Those that the user has not stopped, removed, or listed as a place or a thing."""
    return {
        form: starts
        for form, starts in forms.items()
        if user.kinds.get(form, "person") == "person"
        and not (form in user.stopwords or form in user.removed)
    }


def alias_uses(cut: Cut, user: UserWords, known: Collection[str]) -> dict[str, Int32s]:
    """Where the book has each of the user's forms, however it was cut, but for those known."""
    forms = {form for form, name in user.aliases.items() if fold(name) not in user.stopwords}
    found = defaultdict(list)
    if forms.difference(known):
        for start, end in Matcher(forms).spans(text := fold(cut.text)):
            found[text[start:end]].append(start)
    whole = {
        form: whole_uses(cut.tokens, np.array(starts, np.int32), len(form), sure=len(form) > 2)
        for form, starts in found.items()
        if form not in known
    }
    return {form: starts for form, starts in whole.items() if len(starts)}


def heads(people: Iterable[list[str]], user: UserWords) -> dict[str, str]:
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
