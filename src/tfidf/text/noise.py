"""Leave only the story: no stamps, adverts, addresses or garbled lines, and no hard wraps."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

from tfidf.text.blanks import GARBLED, INVISIBLE, visible
from tfidf.text.wraps import WRAP_WIDTH, runs_on, unwrapped

GARBLED_LINE_SHARE = 0.15
LONGEST_ADVERT = 200

_ADDRESS = re.compile(
    r"(?:https?://|[wｗ]{3}[.．。])[!-~ａ-ｚＡ-Ｚ０-９．／]*"
    r"|(?<![a-z0-9.@-])[a-z0-9.@-]{1,80}[.．。](?:com|net|org|cn|cc|tw|hk|info|la|me)(?![a-z])[!-~]*",
    re.IGNORECASE,
)
_ADVERT = re.compile(
    "小[说說]|[书書][库庫屋城]|下[载載]|[阅閱][读讀]|首[发發]|更新|章[节節]|本[站书書]|整理|域名|txt",
    re.I,
)
_MARKUP = re.compile(r"</?[a-z][^<>\n]{0,200}>|&#?\w{2,8};", re.IGNORECASE | re.ASCII)
_GUTENBERG = re.compile("Project Gutenberg|^Produced by ")
_SUSPECT = re.compile(f"[A-Za-zｗＷ&{GARBLED.pattern[1:-1]}{INVISIBLE}]")
_DIGITS = re.compile("[0-9０-９][0-9０-９]*")  # written out, this scans twice as fast as \d+


def clean(stories: Sequence[str], title_page: str = "", *, unwrap: bool = True) -> list[str]:
    """Clean a book's chapters together, since it takes them all to recognise a stamp."""
    chapters = [[line for line in map(str.strip, story.split("\n")) if line] for story in stories]
    stems = [list(map(_stem, lines)) for lines in chapters]
    stamps = _stamps(stems) | _notices(title_page)
    kept = (list(_story_lines(*chapter, stamps)) for chapter in zip(chapters, stems, strict=True))
    return ["".join(unwrapped(lines)) if unwrap else "\n".join(lines) for lines in kept]


def _story_lines(lines: list[str], stems: list[str], stamps: set[str]) -> Iterator[str]:
    """A few characters that finish a wrapped word are story, however often they recur."""
    previous = ""
    for line, stem in zip(lines, stems, strict=True):
        finishes_a_word = len(line) < WRAP_WIDTH and line[0].isalpha() and runs_on(previous)
        if finishes_a_word or stem not in stamps:
            previous = _scrub(line)
            yield previous


def _stem(line: str) -> str:
    """What stays the same from one printing of a stamp to the next."""
    return _DIGITS.sub("0", line.strip("—-=*_ "))


def _stamps(chapters: list[list[str]]) -> set[str]:
    """Lines that half the chapters have: 更新时间…, but no refrain within one.

    Lines that make up most of the book are its text, however monotonous.
    """
    spread = Counter(chain.from_iterable(map(set, chapters)))
    stamps = {line for line, n in spread.items() if n >= max(len(chapters) / 2, 2)}
    sizes = (len(line) * (1 if line in stamps else -1) for lines in chapters for line in lines)
    return stamps if not stamps or sum(sizes) < 0 else set(filter(_ADVERT.search, stamps))


def _notices(title_page: str) -> set[str]:
    """A site's notice on the title page is often repeated after the last line."""
    return {_stem(line.strip()) for line in title_page.split("\n") if _ADVERT.search(line)}


def _scrub(line: str) -> str:
    if not _SUSPECT.search(line):
        return line
    line = _MARKUP.sub(" ", visible(line))
    bare, addresses = _ADDRESS.subn(" ", line)
    advert = addresses and len(line) <= LONGEST_ADVERT and _ADVERT.search(bare)
    garbled = len(GARBLED.findall(line)) > GARBLED_LINE_SHARE * len(line) + 1
    return "" if advert or garbled or _GUTENBERG.search(line) else bare
