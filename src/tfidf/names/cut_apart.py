"""Find the forms of names that the segmenter has left in pieces."""

from collections import defaultdict
from collections.abc import Collection

import numpy as np

from tfidf.arrays import Int32s
from tfidf.names.address import AFTER_A_STEM
from tfidf.names.surnames import FAMILY_NAMES
from tfidf.terms.cutting import Cut
from tfidf.terms.tokens import Tokens
from tfidf.text.script import among

LONGEST = 2 + max(map(len, AFTER_A_STEM))  # characters, as in 欧阳二老爷子


def addresses(cut: Cut, stems: Collection[str], least: int) -> dict[str, Int32s]:
    """The uses of each form such as 方/先生, 小/郭 or 灵/灵 that has one of these stems."""
    one = "".join(stem for stem in stems if len(stem) == 1)
    two = "".join(stem for stem in stems if len(stem) == 2 and stem in FAMILY_NAMES)
    # A form is sought only where two characters may begin one.
    text, points, tokens = cut.text, cut.points, cut.tokens
    at = np.flatnonzero(among(points[:-1], f"老小阿{one}{two[::2]}")).astype(np.int32)
    first, second = points[at], points[at + 1]
    titled = among(second, {title[0] for title in AFTER_A_STEM})
    single = titled | (first == second) | among(first, "老小阿") & among(second, one)
    double = among(first, two[::2]) & among(second, two[1::2])
    found, done = defaultdict(list), 0
    for start in np.sort(np.append(whole_uses(tokens, at[single], 1), at[double])).tolist():
        if start >= done and (form := _address_at(text[start : start + LONGEST], stems)):
            found[form].append(start)
            done = start + len(form)
    frequent = ((key, starts) for key, starts in found.items() if len(starts) >= least)
    whole = {key: whole_uses(tokens, np.array(at, np.int32), len(key)) for key, at in frequent}
    return {key: starts for key, starts in whole.items() if len(starts) >= least}


def _address_at(text: str, stems: Collection[str]) -> str:
    """The longest form that the text begins with, or nothing."""
    for stem in text[:2], text[0]:
        if stem in stems and (len(stem) == 1 or stem in FAMILY_NAMES):
            for end in range(len(text), len(stem), -1):
                if text[len(stem) : end] in AFTER_A_STEM:
                    return text[:end]
    return text[:2] if text[0] in f"老小阿{text[1]}" and text[1] in stems else ""


def whole_uses(tokens: Tokens, starts: Int32s, size: int, *, sure: bool = False) -> Int32s:
    """Those uses of a string that break no word: 方/先生, but not 地方/先生.

    A string that is `sure` to be meant may break one, unless it lies within it.
    """
    cuts = tokens.cuts[starts[:, None] + np.arange(size + 1)]
    kept: Int32s = starts[cuts[:, 0] & cuts[:, -1] | sure & cuts[:, 1:-1].any(axis=1)]
    return kept
