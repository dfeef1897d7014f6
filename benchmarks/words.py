"""The words of the four classics, against lists of names and the authors' own chapter titles.

`titles`, `bodies` and `keywords` have one entry for each chapter. Keywords come best first.
"""

import re
from collections import Counter
from functools import partial
from statistics import fmean

from bench import longest_first, mentions

from tfidf import Book, Scoring

CLASSICS = ["三国演义", "水浒传", "红楼梦", "西游记"]
MEASURES = ["Name recall", "Damaged names", "Title cover"]
FEW_CHAPTERS = [2, 3, 4, 5, 6, 8, 10, 20]
HAN = re.compile(r"[\u3400-\u9fff\U00020000-\U0003ffff]")
MOSTLY = 0.8
FREQUENT = 5


def starts(text, term):
    return [match.start() for match in re.finditer(f"(?={re.escape(term)})", text)]


def name_recall(names, bodies, counts):
    """Of the names used five times or more, the share counted whole in 80% of their uses."""
    uses = mentions(names, "\n".join(bodies))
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


def titles_and_bodies(path):
    rows = [row for row in Book(path).chapters(text=True) if row["kind"] == "chapter"]
    return [row["title"] for row in rows], [row["text"] for row in rows]


def _untitled(bodies, **options):
    """The titles are the answers. Names are not joined, because the lists count each form."""
    return Book.from_text(bodies, default_aliases=False, **options)


def _keywords(book, scoring=None):
    found = {row["chapter"]: [] for row in book.chapters()}
    for row in book.keywords(scoring=scoring):
        found[row["chapter"]].append(row["term"])
    return list(found.values())


def keywords_and_counts(bodies, **options):
    """Each chapter's keywords, and each term's count in the whole book."""
    found, counts = _keywords(book := _untitled(bodies, **options)), Counter()
    for cell in book.matrix():
        counts[cell["term"]] += cell["count"]
    return found, counts


def measure(path, names, **options):
    titles, bodies = titles_and_bodies(path)
    found, counts = keywords_and_counts(bodies, **options)
    recall, damage = name_recall(names, bodies, counts), name_damage(names, bodies, found)
    return recall, damage, net_title_cover(titles, bodies, found)


def _names(bench):
    lists = {title: [line[0] for line in bench.listed(title, "names")] for title in CLASSICS}
    bench.shelf.lacked.update(f"{title}.names.txt" for title in lists if not lists[title])
    return {title: names for title, names in lists.items() if names}


def _means(results):
    recall, damage, cover = (fmean(figures[n] for figures in results) for n in range(3))
    return [f"{recall:.1%}", f"{damage:.2%}", f"{cover:.1%}"]


def table(bench):
    ours = bench.each(measure, _names(bench))
    if not ours:
        return []
    raw = bench.each(partial(measure, raw=True), _names(bench))
    rows = [["Book", *(column for name in MEASURES for column in (name, "with `--raw`"))]]
    for name, titles in [*((title, [title]) for title in ours), ("Mean", ours)]:
        pairs = zip(*(_means([run[t] for t in titles]) for run in (ours, raw)), strict=True)
        rows.append([name, *(figure for pair in pairs for figure in pair)])
    return rows


def shares_found(path, _):
    """For each size of book and each idf, the share of each chapter's true top 20 that it finds."""
    _, bodies = titles_and_bodies(path)
    best, shares = _keywords(_untitled(bodies), "tfidf"), {}
    for size in FEW_CHAPTERS:
        for at in range(0, len(bodies) - size + 1, size):
            book = _untitled(bodies[at : at + size])
            for idf in ("book", "general"):
                pairs = zip(_keywords(book, Scoring("tfidf", idf=idf)), best[at:], strict=False)
                found = (len({*terms} & {*wanted}) / len(wanted) for terms, wanted in pairs)
                shares.setdefault((size, idf), []).extend(found)
    return shares


def few_chapters(bench):
    books = bench.each(shares_found, dict.fromkeys(CLASSICS)).values()
    if not books:
        return []
    rows = [["Chapters", *map(str, FEW_CHAPTERS)]]
    for idf in ("book", "general"):
        means = (fmean(s for book in books for s in book[size, idf]) for size in FEW_CHAPTERS)
        rows.append([f"`--idf {idf}`", *(f"{mean:.0%}" for mean in means)])
    return rows
