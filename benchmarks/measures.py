"""Measures of keywords that need no labels: only a list of names, and the author's own titles.

`titles`, `bodies` and `keywords` have one entry for each chapter. Keywords come best first.
"""

import re
from collections import Counter
from statistics import fmean

HAN = re.compile(r"[\u3400-\u9fff\U00020000-\U0003ffff]")
MOSTLY = 0.8
FREQUENT = 5


def starts(text, term):
    return [match.start() for match in re.finditer(f"(?={re.escape(term)})", text)]


def longest_first(names):
    return re.compile("|".join(map(re.escape, sorted(set(names), key=len, reverse=True))))


def name_recall(names, bodies, counts):
    """Of the names used five times or more, the share counted whole in 80% of their uses."""
    uses = Counter(longest_first(names).findall("\n".join(bodies)))
    return fmean(counts.get(name, 0) >= MOSTLY * n for name, n in uses.items() if n >= FREQUENT)


def name_damage(names, bodies, keywords):
    """The share of keywords that are no listed name, yet overlap one in 80% of their uses."""
    listed, pattern, damaged = set(names), longest_first(names), []
    for body, terms in zip(bodies, keywords, strict=True):
        inside = {at for match in pattern.finditer(body) for at in range(*match.span())}
        for term in terms:
            uses = [] if term in listed else starts(body, term)
            touching = sum(not inside.isdisjoint(range(at, at + len(term))) for at in uses)
            damaged.append(bool(uses) and touching >= MOSTLY * len(uses))
    return fmean(damaged)


def title_cover(title, terms, body):
    """The share of the title's characters inside a keyword that is no fragment of its word."""
    han = {match.start() for match in HAN.finditer(title)}
    covered = set()
    for term in (term for term in terms if term in title and term in body):
        for at in starts(title, term):
            end = at + len(term)
            longer = [title[at - 1 : end]] * (at - 1 in han) + [title[at : end + 1]] * (end in han)
            if all(body.count(word) < MOSTLY * body.count(term) for word in longer):
                covered.update(range(at, end))
    return len(covered & han) / len(han) if han else 0


def net_title_cover(titles, bodies, keywords):
    """What a chapter's top ten cover of its own title, less what they cover of the others'."""
    net = []
    for own, (body, terms) in enumerate(zip(bodies, keywords, strict=True)):
        covers = [title_cover(title, terms[:10], body) for title in titles]
        net.append(covers[own] - (sum(covers) - covers[own]) / (len(titles) - 1))
    return fmean(net)
