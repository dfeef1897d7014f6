"""Tell a translation from the original that is printed with it, paragraph by paragraph."""

import re
from collections.abc import Sequence
from itertools import pairwise

CHAPTERS_SAMPLED, SAMPLE = 20, 2000  # the second in characters
LEAST_TURNS = 0.5  # from one language to the other, for each line
KANA_SHARE = 0.15  # of a Japanese line: a Chinese one may quote a word

_KANA, _CHINESE, _LATIN = re.compile("[ぁ-ヺ]"), re.compile("[一-龥]"), re.compile("[A-Za-z]")


def is_bilingual(chapters: Sequence[str]) -> bool:
    """Whether most chapters are in two languages, and not only a preface or a letter."""
    sampled = chapters[:: len(chapters) // CHAPTERS_SAMPLED + 1]
    return sum(map(_is_mixed, sampled)) > len(sampled) / 2


def is_foreign(line: str) -> bool:
    """Accepts "It rained." and 雨が降った。 Rejects 他说了声 OK。"""
    if not _CHINESE.search(line) and _LATIN.search(line):
        return True
    return len(_KANA.findall(line)) > KANA_SHARE * len(line)


def _is_mixed(chapter: str) -> bool:
    lines = [line for line in chapter[:SAMPLE].split("\n")[1:] if line.strip()]
    foreign = [is_foreign(line) for line in lines]
    turns = sum(a != b for a, b in pairwise(foreign))
    return turns > max(LEAST_TURNS * len(lines), 1)
