"""A book shows what its own headings look like. Find the other lines that look so."""

from bisect import bisect_right
from collections import defaultdict
from itertools import pairwise

from tfidf.chapters.headings.candidates import Candidate
from tfidf.chapters.headings.chains import Chain
from tfidf.chapters.headings.looks import BARE, HEADING_MARK, LAYOUT, LISTED
from tfidf.chapters.headings.patterns import Role

SHARED = 0.8  # of the chapters have a look, if it is the book's
TELLING = 0.6  # of the lines with that look are chapters, if it tells headings from other lines
LEAST_SIZE = 0.15  # of the usual chapter, above and below a line that has only their layout


def lookalikes(chain: Chain, candidates: list[Candidate]) -> list[Candidate]:
    """The lines that are no chapters, but have their words, their mark or their layout.

    Accepts an unindented 鸣谢 in a book where little but the headings is unindented. Rejects it
    where every song and signature is.
    """
    starts = {chapter.start for chapter in chain.chapters}
    second_printings = set(chain.repeats.values())
    having: defaultdict[str, list[Candidate]] = defaultdict(list)
    for line in candidates:
        if line.role is Role.UNNUMBERED and line.end not in second_printings:
            having[line.style].append(line)
    found: list[Candidate] = []
    layouts: list[list[Candidate]] = []
    for look, lines in having.items():
        others = [line for line in lines if line.start not in starts]
        shared = len(lines) - len(others)
        if shared < 3 or look == BARE:
            continue
        if (look.isalpha() and look != LISTED) or HEADING_MARK.match(look):
            found += others
        elif shared >= max(SHARED * len(starts), TELLING * len(lines)) and LAYOUT in look:
            layouts.append(others)
    found = _with_room(min(layouts, key=len, default=[]), chain) + found
    return sorted({line.start: line for line in found}.values(), key=lambda line: line.start)


def _with_room(lines: list[Candidate], chain: Chain) -> list[Candidate]:
    """Those that leave enough text above and below, where no printed count says that none is due.

    Rejects a title page, a subtitle and a signature.
    """
    least = LEAST_SIZE * chain.usual_size
    starts = [chain.start, *(chapter.start for chapter in chain.chapters), chain.end]
    counts_on = {
        b.start
        for a, b in pairwise(chain.chapters)
        if a.role is not Role.UNNUMBERED and b.number == (a.number or 0) + 1
    }
    kept: list[Candidate] = []
    for line in lines:
        at = bisect_right(starts, line.start)
        above = max(starts[at - 1], kept[-1].start if kept else 0)
        if min(line.start - above, starts[at] - line.end) >= least and starts[at] not in counts_on:
            kept.append(line)
    return kept
