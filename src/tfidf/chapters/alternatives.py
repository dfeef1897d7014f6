"""Offer the other plausible splits of a book, each with the --heading regex that gives it.

A "document" here is a counted section, which is a chapter or an extra.
"""

import re
from collections.abc import Iterator
from enum import IntEnum, auto
from itertools import islice

from tfidf.chapters.chains import Chain
from tfidf.chapters.detection import find_heading_candidates
from tfidf.chapters.patterns import Role
from tfidf.chapters.ranking import is_offerable, ranked_chains
from tfidf.chapters.section import Section
from tfidf.chapters.split import split
from tfidf.chapters.unnumbered import LAYOUT_FEATURE_PREFIX
from tfidf.chapters.user_pattern import regex_for
from tfidf.chapters.warnings import MAX_ORDINARY_SECTION_LENGTH, oversize_warnings
from tfidf.lazy_regex import lazy_regex
from tfidf.messages import HeadingError, Notice, notice
from tfidf.text.numerals import CHAPTER_UNITS, ORDINAL

MAX_OFFERED_SPLITS = 3
MIN_SAME_SPLIT_OVERLAP = 0.75  # the share of headings in common at which two splits count as one
MAX_EXAMPLE_HEADING_LENGTH = 30  # characters of a heading that an offer quotes

# A standard chapter has a heading like 第一章 and an ordinary length. A split with this many of
# them, and this share of them, leaves no doubt.
MIN_STANDARD_CHAPTER_COUNT = 20
MIN_STANDARD_CHAPTER_SHARE = 0.75  # of the documents

# A part's unit does not count: a book that is split at 第一节 may also be split at 第一章.
_STANDARD_HEADING = lazy_regex(f"{ORDINAL}[{CHAPTER_UNITS}]")
_LINE_START = lazy_regex("^", re.M)


class _Confidence(IntEnum):
    """How strong the evidence for a split is, from the weakest to the strongest."""

    GUESSED = auto()  # only the layout of the page, or no chapters at all
    LIKELY = auto()  # marks, shared words, bare numbers or volumes
    SURE = auto()  # headings such as 第一章 or 第一节


def alternative_split_notices(
    text: str, sections: list[Section], *, is_listed: bool = False
) -> Iterator[Notice]:
    """Yield notices that offer other splits than `sections`, each with its --heading regex.

    Another split must have evidence as strong as the present one has, unless that has a section
    that is far too long. If the present headings were guessed from layout, a notice says so first.
    They were not if `is_listed`, which says that the book's own table of contents gave them.
    """
    documents = [section for section in sections if section.is_counted]
    looks_wrong = any(oversize_warnings(documents))
    if not looks_wrong and _has_standard_chapters(text, documents):
        return
    text = _text_of(text, sections)
    chains = ranked_chains(text, find_heading_candidates(text, 0, len(text)), 0, len(text))
    chains_in_use = _chains_in_use(text, chains, documents)

    if is_listed:
        confidence = _Confidence.SURE
    elif any(section.kind == "chapter" for section in documents):
        confidence = _confidence_in(chains_in_use[0]) if chains_in_use else _Confidence.SURE
        if confidence is _Confidence.GUESSED:
            yield notice("The headings were guessed from their place on the page. Look them over.")
    else:
        confidence = _Confidence.GUESSED

    min_confidence = _Confidence.GUESSED if looks_wrong else confidence
    other_chains = [
        chain
        for chain in chains
        if is_offerable(chain)
        and _confidence_in(chain) >= min_confidence
        and chain not in chains_in_use
    ]
    yield from islice(_offer_splits(text, other_chains, documents), MAX_OFFERED_SPLITS)


def _text_of(text: str, sections: list[Section]) -> str:
    """Return the text of these sections, each at its own offset, with blank lines for any other.

    Under --until nothing later may be quoted, and the newest chapters may be at the top.
    """
    pieces = []
    end = 0
    for section in sorted(sections, key=lambda section: section.start):
        pieces += ["\n" * (section.start - end), text[section.start : section.end]]
        end = section.end
    return "".join(pieces)


def _has_standard_chapters(text: str, documents: list[Section]) -> bool:
    """Return whether enough documents have both a heading like 第一章 and an ordinary length."""
    standard_chapters = [
        section
        for section in documents
        if section.characters < MAX_ORDINARY_SECTION_LENGTH
        and _STANDARD_HEADING.search(text, section.start, section.body_start)
    ]
    min_count = max(MIN_STANDARD_CHAPTER_COUNT, MIN_STANDARD_CHAPTER_SHARE * len(documents))
    return len(standard_chapters) >= min_count


def _chains_in_use(text: str, chains: list[Chain], documents: list[Section]) -> list[Chain]:
    """Return the chains whose headings are mostly headings of the present split too."""
    heading_line_starts = {
        line.start()
        for section in documents
        for line in _LINE_START.finditer(text, section.start, section.body_start)
    }
    return [chain for chain in chains if _is_mostly_among(chain, heading_line_starts)]


def _is_mostly_among(chain: Chain, offsets: set[int]) -> bool:
    """Return whether most of a chain's headings begin at these offsets."""
    shared = _heading_starts(chain) & offsets
    return len(shared) >= MIN_SAME_SPLIT_OVERLAP * len(chain.chapters)


def _heading_starts(chain: Chain) -> set[int]:
    """Return the offsets at which a chain's headings begin."""
    return {chapter.start for chapter in chain.chapters}


def _confidence_in(chain: Chain) -> _Confidence:
    """Return how strong the evidence of a chain's style of heading is."""
    if chain.role in (Role.CHAPTER, Role.PART):
        return _Confidence.SURE
    return (
        _Confidence.GUESSED if chain.style.startswith(LAYOUT_FEATURE_PREFIX) else _Confidence.LIKELY
    )


def _offer_splits(
    text: str, chains: list[Chain], present_documents: list[Section]
) -> Iterator[Notice]:
    """Yield an offer for each chain that a regex can reproduce and that divides the book well.

    Each regex is tried on the text, so the figures in the offer are what the user will get. A
    chain that mostly repeats an earlier offer is skipped.
    """
    offered_splits: list[set[int]] = []  # the offsets of the chapters in each offer so far
    for chain in chains:
        if any(_is_mostly_among(chain, starts) for starts in offered_splits):
            continue
        regex = regex_for(text, chain.chapters)
        sections = _split_or_nothing(text, regex)
        documents = [section for section in sections if section.is_counted]
        starts = [section.start for section in documents if section.kind == "chapter"]
        reproduces_chain = _is_same_split(_heading_starts(chain), set(starts))
        if reproduces_chain and _is_well_divided(documents, present_documents):
            offered_splits.append(set(starts))
            middle_start = starts[len(starts) // 2]
            example = text[middle_start : middle_start + MAX_EXAMPLE_HEADING_LENGTH]
            yield notice(
                'Another split has {size} chapters, at lines like {line}: --heading "{regex}"',
                size=len(starts),
                line=example.strip().partition("\n")[0].strip(),
                regex=regex,
            )


def _split_or_nothing(text: str, regex: str) -> list[Section]:
    """Return the sections that --heading gives with this regex, or none if it finds no chapter."""
    try:
        return split(text, regex)
    except HeadingError:
        return []


def _is_same_split(starts: set[int], other_starts: set[int]) -> bool:
    """Return whether two sets of heading offsets mostly agree, by their Jaccard similarity."""
    return len(starts & other_starts) >= MIN_SAME_SPLIT_OVERLAP * len(starts | other_starts)


def _is_well_divided(documents: list[Section], present_documents: list[Section]) -> bool:
    """Return whether a split has no oversize section, or more than halves the longest one."""
    longest = max(section.characters for section in documents)
    longest_at_present = max(section.characters for section in present_documents)
    return longest < longest_at_present / 2 or not any(oversize_warnings(documents))
