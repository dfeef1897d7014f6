"""Offer the other plausible splits of a book, each with the --heading pattern that gives it."""

import re
from collections.abc import Iterator
from itertools import islice

from tfidf.chapters.chains import Chain
from tfidf.chapters.detection import all_candidates
from tfidf.chapters.patterns import Role
from tfidf.chapters.ranking import is_plausible, ranked_chains
from tfidf.chapters.section import Section
from tfidf.chapters.split import cut_sections, headings_for
from tfidf.chapters.unnumbered import LAYOUT
from tfidf.chapters.user_pattern import regex_for
from tfidf.chapters.warnings import LONG_CHAPTER, undivided
from tfidf.messages import Notice, notice
from tfidf.text.numerals import CHAPTER_UNITS, NUMERAL

MOST_OFFERED = 3
SAME = 0.75  # the overlap at which two sets of headings are one split
PLAIN_BOOK = 20  # so many headings like 第一章, over chapters of a usual size, leave no doubt
EXAMPLE = 30  # characters

GUESSED, LIKELY, SURE = range(3)  # what a split rests on: layout; marks or numbers; 第一章

_NAMES_A_CHAPTER = re.compile(rf"第\s*{NUMERAL}\s*[{CHAPTER_UNITS}]")
_LINE_START = re.compile("^", re.M)


def alternatives(text: str, sections: list[Section]) -> Iterator[Notice]:
    """Those that are as well founded as the split in use; or any, if that one looks wrong."""
    documents = [section for section in sections if section.counted]
    looks_wrong = any(undivided(documents))
    if not looks_wrong and _is_plain(text, documents):
        return
    text = text[: sections[-1].end]
    chains = ranked_chains(text, all_candidates(text, 0, len(text)), 0, len(text))
    begun = {
        line.start()
        for section in documents
        for line in _LINE_START.finditer(text, section.start, section.body_start)
    }
    used = [c for c in chains if len(_starts(c) & begun) >= SAME * len(c.chapters)]
    if not any(section.kind == "chapter" for section in documents):
        footing = GUESSED
    elif (footing := _footing(used[0]) if used else SURE) == GUESSED:
        yield notice("The headings were guessed from their place on the page. Look them over.")
    least = GUESSED if looks_wrong else footing
    rivals = [c for c in chains if is_plausible(c) and _footing(c) >= least and c not in used]
    yield from islice(_offers(text, rivals, _longest(documents)), MOST_OFFERED)


def _is_plain(text: str, documents: list[Section]) -> bool:
    plain = sum(
        s.characters < LONG_CHAPTER and bool(_NAMES_A_CHAPTER.search(text, s.start, s.body_start))
        for s in documents
    )
    return plain >= max(PLAIN_BOOK, SAME * len(documents))


def _offers(text: str, chains: list[Chain], longest_now: int) -> Iterator[Notice]:
    """Each pattern is tried, so its figures are what the user will get."""
    offered: list[set[int]] = []
    for chain in chains:
        if any(len(_starts(chain) & starts) >= SAME * len(chain.chapters) for starts in offered):
            continue
        regex = regex_for(text, chain.chapters)
        documents = [
            s for s in cut_sections(text, headings_for(regex), find_copies=False) if s.counted
        ]
        found = [section.start for section in documents if section.kind == "chapter"]
        faithful = len(_starts(chain) & {*found}) >= SAME * len(_starts(chain) | {*found})
        if faithful and (_longest(documents) < longest_now / 2 or not any(undivided(documents))):
            offered.append({*found})
            middle = found[len(found) // 2]
            yield notice(
                'Another split has {size} chapters, at lines like {line}: --heading "{regex}"',
                size=len(found),
                line=text[middle : middle + EXAMPLE].strip().partition("\n")[0].strip(),
                regex=regex,
            )


def _footing(chain: Chain) -> int:
    if chain.role in (Role.CHAPTER, Role.PART):
        return SURE
    return GUESSED if chain.style.startswith(LAYOUT) else LIKELY


def _starts(chain: Chain) -> set[int]:
    return {chapter.start for chapter in chain.chapters}


def _longest(documents: list[Section]) -> int:
    return max(section.characters for section in documents)
