"""Sort the candidates by style, and let each style put forward its best chain."""

import re
from bisect import bisect_right
from collections import defaultdict
from dataclasses import replace

from tfidf.chapters.headings.candidates import Candidate, Form
from tfidf.chapters.headings.chains import Chain, best_chain
from tfidf.chapters.headings.looks import LISTED
from tfidf.chapters.headings.merit import PREFERENCE, rank
from tfidf.chapters.headings.patterns import UNDAMAGED, Role, series_prefix
from tfidf.chapters.section import MATTER_NAME


def ranked_chains(text: str, candidates: list[Candidate], start: int, end: int) -> list[Chain]:
    """One for each style in text[start:end] that has any, the best first."""
    extras = {c.start for c in candidates if c.role is Role.EXTRA}
    extras -= {c.start for c in candidates if c.role is Role.CHAPTER}
    chains = (
        _numbered_by_position(text, series, extras, start, end)
        if series[0].role is Role.UNNUMBERED
        else best_chain(text, series, start, end)
        for series in _styles(_without_false_titles(candidates))
    )
    return sorted((chain for chain in chains if chain.chapters), key=rank, reverse=True)


def _without_false_titles(candidates: list[Candidate]) -> list[Candidate]:
    """A line that says what it is, as 后记 does, is no mere title. 借伞（尾声） is one."""
    before_its_word = {
        c.start: series_prefix(c.prefix) if c.role is Role.EXTRA else ""
        for c in candidates
        if c.role in UNDAMAGED - {Role.VOLUME} and c.form > Form.PROSE
    }
    return [
        c
        for c in candidates
        if c.role is not Role.UNNUMBERED
        or (words := before_its_word.get(c.start)) is None
        or not (words in ("", "正文", "卷") or words.startswith(c.style))
    ]


def _styles(candidates: list[Candidate]) -> list[list[Candidate]]:
    styles: defaultdict[tuple[Role, str], list[Candidate]] = defaultdict(list)
    for candidate in candidates:
        if candidate.role in PREFERENCE:
            styles[candidate.role, candidate.style.lower()].append(candidate)
    return [s for s in styles.values() if len(s) > 1 or s[0].role is Role.CHAPTER]


def _numbered_by_position(
    text: str, titles: list[Candidate], extras: set[int], start: int, end: int
) -> Chain:
    """The titles that have text of their own. An entry of the contents stands for just one."""
    chain = best_chain(text, _numbered(titles), start, end)
    stops = sorted([*extras, *(title.start for title in titles), end])
    with_text = {
        c.title if c.style == LISTED else c.start: c
        for c in reversed(chain.chapters)
        if stops[bisect_right(stops, c.start)] - c.end > chain.too_short
        and not re.fullmatch(MATTER_NAME, c.title)
    }
    return replace(chain, chapters=_numbered(sorted(with_text.values(), key=lambda c: c.start)))


def _numbered(titles: list[Candidate]) -> list[Candidate]:
    return [replace(title, number=n) for n, title in enumerate(titles, 1)]
