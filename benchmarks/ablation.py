"""What each rule of discovery is worth, on the books that are kept out."""

from collections import Counter
from functools import partial
from statistics import fmean
from unittest.mock import patch

import words
from books import is_kept_out, labels

from tfidf.terms import new_words, ngrams, word_rules


def _never(*_):
    return False


def removals():
    """Patches that each take one rule away."""
    return {
        **{
            f"`{rule.__name__}`": patch.object(
                word_rules, "RULES", [other for other in word_rules.RULES if other is not rule]
            )
            for rule in word_rules.RULES
        },
        "`_is_titled`": patch.object(word_rules, "_is_titled", _never),
        "`LEAST_ALIGNED`": patch.object(ngrams, "LEAST_ALIGNED", 0),
        "`_given_names`": patch.object(new_words, "_given_names", lambda _: {}),
        "`_has_grammar`": patch.object(new_words, "_has_grammar", _never),
        "`_has_stray`": patch.object(new_words, "_has_stray", _never),
        "Any discovery": patch.object(new_words, "recurring", lambda *_: ()),
    }


def labelled_names():
    """Of each kept-out book: its main people's forms, its glossary, and its other names."""
    people, things = labels("people"), labels("things")
    return {
        title: [
            *(form for person in people[title]["people"] for form in person),
            *things.get(title, {}).get("wanted", []),
            *" ".join(kinds.get(kind, "") for kind in ("person", "place", "thing")).split(),
        ]
        for title, kinds in labels("kinds").items()
        if title in people and is_kept_out(title)
    }


def measure(rule, path, names):
    """Name recall, damaged names, and the keywords of each chapter."""
    _, bodies = words.titles_and_bodies(path)
    with removals().get(rule, patch.dict({})):
        found, counts = words.keywords_and_counts(bodies)
    return words.name_recall(names, bodies, counts), words.name_damage(names, bodies, found), found


def table(bench):
    names = labelled_names()
    if not (usual := bench.each(partial(measure, None), names)):
        return []
    rows = [["Without", "Name recall", "Damaged names", "Places changed", "What comes in"]]
    for rule in ["Nothing", *removals()]:
        results = usual if rule == "Nothing" else bench.each(partial(measure, rule), names)
        chapters = [p for t in usual for p in zip(results[t][2], usual[t][2], strict=True)]
        new = Counter(term for terms, before in chapters for term in terms if term not in before)
        recall, damage = (fmean(result[n] for result in results.values()) for n in range(2))
        changed = new.total() / sum(len(before) for _, before in chapters)
        examples = " ".join(term for term, _ in new.most_common(3))
        rows.append([rule, f"{recall:.1%}", f"{damage:.2%}", f"{changed:.1%}", examples])
    return rows
