"""Measure what each rule of word discovery is worth, by counting books without it.

Only the kept-out books are used, because no rule was written for them.
"""

from collections import Counter
from contextlib import nullcontext
from functools import partial
from statistics import fmean
from typing import NamedTuple
from unittest.mock import patch

import words
from books import is_kept_out, labels

from tfidf.terms import new_words, ngrams, word_rules

HEADER = ["Without", "Name recall", "Damaged names", "Places changed", "What comes in"]
MAX_NEW_KEYWORD_EXAMPLES = 3  # keywords in the last column


class BookResult(NamedTuple):
    """The figures of one book. `words.name_recall` and `words.name_damage` define the shares."""

    name_recall: float
    name_damage: float
    keywords: list[list[str]]  # by chapter


def table(bench):
    """Return a header, a row for all the rules, and a row for each rule that is taken away.

    There are no rows if none of the books is here.
    """
    names = labelled_names()
    baseline = bench.each(partial(measure_book, None), names)
    if not baseline:
        return []
    rows = [HEADER, _row("Nothing", baseline, baseline)]
    for rule_name in removals():
        results = bench.each(partial(measure_book, rule_name), names)
        rows.append(_row(rule_name, results, baseline))
    return rows


def labelled_names():
    """Return the names of each kept-out book that has labels for people and kinds, by title.

    They are the forms of its main people, its glossary, and its other people, places and things.
    """
    people = labels("people")
    things = labels("things")
    names_by_title = {}
    for title, names_by_kind in labels("kinds").items():
        if title not in people or not is_kept_out(title):
            continue
        names = [form for person in people[title]["people"] for form in person]
        names += things.get(title, {}).get("wanted", [])
        for kind in ("person", "place", "thing"):
            names += names_by_kind.get(kind, "").split()
        names_by_title[title] = names
    return names_by_title


def measure_book(rule_name, path, names):
    """Return the figures of a book that is counted without one rule, or with all for None."""
    _titles, bodies = words.titles_and_bodies(path)
    removal = nullcontext() if rule_name is None else removals()[rule_name]
    with removal:
        keywords, counts = words.keywords_and_counts(bodies)
    return BookResult(
        name_recall=words.name_recall(names, bodies, counts),
        name_damage=words.name_damage(names, bodies, keywords),
        keywords=keywords,
    )


def removals():
    """Return patches that each take one rule away, by the rule's name in the table.

    Every rule in `word_rules.RULES` gets one. To measure any other rule, add its patch here.
    """
    patches = {}
    for rule in word_rules.RULES:
        other_rules = [other for other in word_rules.RULES if other is not rule]
        patches[f"`{rule.__name__}`"] = patch.object(word_rules, "RULES", other_rules)
    for module, name, replacement in [
        (word_rules, "_is_name_with_title", lambda *_: False),
        (ngrams, "MIN_ALIGNED_SHARE", 0),
        (new_words, "_given_name_counts", lambda *_: {}),
        (new_words, "_has_attached_grammar", lambda *_: False),
        (new_words, "_has_stray_character", lambda *_: False),
    ]:
        patches[f"`{name}`"] = patch.object(module, name, replacement)
    patches["Any discovery"] = patch.object(new_words, "recurring_ngrams", lambda *_: ())
    return patches


def _row(rule_name, results, baseline):
    """Return the row for one rule, from each book's figures without it and with it, by title.

    A keyword is new in a chapter if it is not among that chapter's keywords in the baseline.
    """
    new_keywords = Counter()
    baseline_keyword_count = 0
    for title, usual in baseline.items():
        for keywords, usual_keywords in zip(results[title].keywords, usual.keywords, strict=True):
            new_keywords.update(term for term in keywords if term not in usual_keywords)
            baseline_keyword_count += len(usual_keywords)
    recall = fmean(result.name_recall for result in results.values())
    damage = fmean(result.name_damage for result in results.values())
    changed_share = new_keywords.total() / baseline_keyword_count
    examples = " ".join(term for term, _count in new_keywords.most_common(MAX_NEW_KEYWORD_EXAMPLES))
    return [rule_name, f"{recall:.1%}", f"{damage:.2%}", f"{changed_share:.1%}", examples]
