"""Find the forms of names that the segmenter has left in pieces."""

import re
from collections import defaultdict
from collections.abc import Collection

import numpy as np

from tfidf.names.address import OPENS_TITLE, TITLE
from tfidf.names.forms import FAMILY_NAMES
from tfidf.terms.tokens import Int32s, Tokens
from tfidf.text.script import among, code_points


def addresses(text: str, tokens: Tokens, stems: Collection[str], least: int) -> dict[str, Int32s]:
    """The uses of each form such as 方/先生, 小/郭 or 灵/灵 that has one of these stems."""
    one = "".join(stem for stem in stems if len(stem) == 1)
    two = [stem for stem in stems if len(stem) == 2 and stem in FAMILY_NAMES]
    char = f"[\0{re.escape(one)}]"  # no text has a NUL, and no class may be empty
    form = re.compile(rf"(?:{'|'.join([*two, char])}){TITLE}|[老小阿]{char}|({char})\3")
    # The pattern is slow, so it is tried only where two characters may begin a match.
    points, both = code_points(text), "".join(two)
    at = np.flatnonzero(among(points[:-1], f"老小阿{one}{both[::2]}")).astype(np.int32)
    first, second = points[at], points[at + 1]
    single = among(second, OPENS_TITLE) | (first == second) | among(first, "老小阿")
    double = among(first, both[::2]) & among(second, both[1::2])
    found, done = defaultdict(list), 0
    for start in np.union1d(whole_uses(tokens, at[single], 1), at[double]).tolist():
        if start >= done and (match := form.match(text, start)):
            found[match[0]].append(start)
            done = match.end()
    frequent = ((key, starts) for key, starts in found.items() if len(starts) >= least)
    whole = {key: whole_uses(tokens, np.array(at, np.int32), len(key)) for key, at in frequent}
    return {key: starts for key, starts in whole.items() if len(starts) >= least}


def whole_uses(tokens: Tokens, starts: Int32s, size: int, *, sure: bool = False) -> Int32s:
    """Those uses of a string that break no word: 方/先生, but not 地方/先生.

    A string that is `sure` to be meant may break one, unless it lies within it.
    """
    ends = starts + size
    following = tokens.bounds.searchsorted([starts, starts + 1, ends])
    before, first, after = tokens.bounds.take(following, mode="clip")
    kept: Int32s = starts[(before == starts) & (after == ends) | sure & (first < ends)]
    return kept
