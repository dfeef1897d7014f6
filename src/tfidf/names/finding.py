"""Find the names of a cut book, and count each person's forms as one term."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from tfidf.names import evidence, joins, kinds
from tfidf.names.cast import Cast, Name
from tfidf.names.introductions import USES_TRIED, introduction
from tfidf.settings import NameKind
from tfidf.terms.cutting import Cut
from tfidf.terms.tally import Uses
from tfidf.terms.user_words import UserWords
from tfidf.text.script import code_points, fold, fold_all


def find_names(cut: Cut, uses: Uses, user: UserWords, *, join: bool) -> tuple[Uses, Cast]:
    """The uses with any joins made, and the names."""
    kind_of: dict[str, NameKind] = {}
    heads: dict[str, str] = {}
    counts = dict(zip(uses.keys, np.bincount(uses.terms).tolist(), strict=True))
    if found := evidence.gather(cut.text, uses):
        kind_of = {uses.keys[term]: kind for term, kind in kinds.kinds(found, uses).items()}
    if found and join:
        chance = dict(
            zip((uses.keys[t] for t in found.terms), kinds.chances(found)[0].tolist(), strict=True)
        )
        people = {key for key, kind in kind_of.items() if kind == "person"}
        heads = _overruled(joins.heads(joins.Terms(cut.text, counts, people, chance)), user)
    aliases = _aliases(cut, uses, heads, counts, user)
    number = {key: term for term, key in enumerate(uses.keys)}
    uses = uses.joined({number[form]: number[name] for form, name in heads.items()})
    kind_of = {key: kind for key, kind in kind_of.items() if key not in heads}
    kind_of |= dict.fromkeys(heads.values(), "person")
    kind_of |= user.kinds
    return uses, _cast(cut, uses, kind_of, aliases)


def _overruled(heads: dict[str, str], user: UserWords) -> dict[str, str]:
    """Apply the user's aliases to our joins. A name alone on its line is never joined."""
    lines = defaultdict(list)
    for form, first in user.aliases.items():
        lines[fold(first)].append(form)
    groups: defaultdict[str, set[str]] = defaultdict(set)
    for form, name in heads.items():
        groups[name].update(key for key in (form, name) if len(lines.get(key, ())) != 1)
    kept: dict[str, str] = {}
    for name, group in groups.items():
        listed = group & lines.keys()
        if name in group and (head := name if name in listed or len(listed) != 1 else min(listed)):
            kept |= dict.fromkeys(group - listed - {head}, head)
    return kept


def _aliases(
    cut: Cut, uses: Uses, heads: dict[str, str], counts: dict[str, int], user: UserWords
) -> dict[str, list[str]]:
    """By a name's key, its other forms: those that we join, and the user's that the book has."""
    spelling = dict(zip(uses.keys, uses.spellings, strict=True))
    forms = [(counts[form], spelling[form], name) for form, name in heads.items()]
    forms += _users_forms(cut, user)
    aliases = defaultdict(list)
    for _, form, name in sorted(forms, reverse=True):
        aliases[name].append(form)
    return aliases


def _users_forms(cut: Cut, user: UserWords) -> Iterator[tuple[int, str, str]]:
    """Each one's uses, its spelling, and the key of the name that it counts as."""
    words = cut.tokens.words if user.aliases else []
    for number, (word, folded) in enumerate(zip(words, fold_all(words), strict=True)):
        if folded in user.aliases and (name := fold(user.aliases[folded])) != folded:
            at = cut.text.index(word)
            yield int(cut.tokens.uses[number]), cut.printed[at : at + len(word)], name


def _cast(
    cut: Cut, uses: Uses, kind_of: dict[str, NameKind], aliases: dict[str, list[str]]
) -> Cast:
    terms = [term for term, key in enumerate(uses.keys) if key in kind_of]
    number = np.full(len(uses.keys), -1, np.int32)
    number[terms] = np.arange(len(terms))
    order = np.flatnonzero((name_of := number[uses.terms]) >= 0)
    order = order[np.argsort(name_of[order], kind="stable")]
    name_of, starts, ends = name_of[order], uses.starts[order], uses.ends[order]
    documents, names = cut.documents_at(starts), []
    bounds = np.searchsorted(name_of, np.arange(len(terms) + 1)).tolist()
    for term, (first, last) in zip(terms, pairwise(bounds), strict=True):
        key, early = uses.keys[term], slice(first, min(last, first + USES_TRIED))
        sentence = introduction(cut, zip(starts[early].tolist(), ends[early].tolist(), strict=True))
        names.append(Name(term, int(documents[first]), kind_of[key], tuple(aliases[key]), sentence))
    paragraphs = np.searchsorted(np.flatnonzero(code_points(cut.text) == ord("\n")), starts)
    is_new = np.diff(paragraphs, prepend=-1).astype(bool) | np.diff(name_of, prepend=-1).astype(
        bool
    )
    kept = is_new & np.array([name.kind == "person" for name in names], bool)[name_of]
    return Cast(names, name_of[kept], paragraphs[kept].astype(np.int32), documents[kept])
