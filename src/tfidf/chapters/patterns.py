"""The table of what a heading can look like."""

import re
from enum import IntEnum, auto

from tfidf.chapters.section import EXTRA_WORDS
from tfidf.text.numerals import (
    CHAPTER_UNITS,
    NUMERAL,
    NUMERAL_CHARS,
    PART_UNITS,
    SYMBOLS,
    VOLUME_UNIT,
    VOLUME_UNITS,
    parse_numeral,
)
from tfidf.text.script import INVISIBLE, remove_invisible

# The table of what a heading can look like.


class Role(IntEnum):
    """What a pattern says of the line that it matches."""

    CHAPTER = auto()  # 第一回, Chapter 1
    PART = auto()  # 第一节: a chapter, unless the book has real ones
    VOLUME = auto()  # 卷一: likewise
    PLAIN = auto()  # 1、 or （一）: as likely to be a list
    UNNUMBERED = auto()  # 【借火】: known only by its look
    DAMAGED = auto()  # 弟五囬: a chapter only where one is due
    EXTRA = auto()  # 楔子


UNITS = CHAPTER_UNITS + PART_UNITS + VOLUME_UNITS

_MARKS = r"(?P<prefix>[\W_]*?|\s*正文)"
_IN_A_PREFIX = "[^。，,;!?…“”]"
_VOLUME_TITLE = rf"\W*第{NUMERAL}{VOLUME_UNIT} [^。]{{1,40}}? "  # which may have any punctuation
_WORDS = rf"(?P<prefix>{_IN_A_PREFIX}{{0,60}}?|{_VOLUME_TITLE})"
_NUMBER = rf" *(?P<number>{NUMERAL}(?: {NUMERAL})*?) *"
_AND_THE_NEXT = rf"(?:(?:[、,]|(?P<to>[~至-]))第?(?P<next>{NUMERAL}))?"
_WESTERN = f"{NUMERAL}(?![A-Za-z])|[A-Za-z-]+"
_APART = r"(?![^\W_])"
_NO_ORDINARY_WORD = "(?!(?:回合|[节節]课|節課|部[队隊]|集[团團])(?:.*[。,.]|$))"
_ORDINAL = f"{_WORDS}第{_NUMBER}{_AND_THE_NEXT}{_NO_ORDINARY_WORD}"
_DATE = r"\d{4}年|\d\d?月\d"
_SERIES_WORDS = "[A-Za-z]{2,8}|分[节節卷][阅閱][读讀]"
_SPACED_EXTRA = r"[楔序引前尾后後终終番附]\s+[子章言声聲记記外录錄]"

# Matched against the start of a line, with full-width forms made plain. Each has its example.
_TABLE = {
    Role.CHAPTER: {
        "正文 第一回": rf"{_ORDINAL}(?P<style>[{CHAPTER_UNITS}])",
        "三十章": rf"{_MARKS}{_NUMBER}(?P<style>[回章话話])(?=[ :、.】\])『「]|$)",
        "章一": rf"{_MARKS}(?P<style>章) *(?P<number>{NUMERAL}){_APART}",
        "Chapter IV": rf"{_MARKS}(?P<style>(?i:chapter))[ .]*(?P<number>{_WESTERN})",
    },
    Role.PART: {"第一节": rf"{_ORDINAL}(?P<style>[{PART_UNITS}篇])"},
    Role.VOLUME: {
        "第一卷": rf"{_ORDINAL}(?P<style>部分|(?!篇)[{VOLUME_UNITS}])",
        "卷之一": rf"{_WORDS}(?P<style>卷)[之第]? *(?P<number>{NUMERAL}){_APART}",
        "上卷": rf"{_MARKS}(?P<number>[上中下])(?P<style>[卷部册冊篇]){_APART}",
    },
    Role.PLAIN: {
        "(一)": rf"{_MARKS}(?P<style>[(【\[〔<]){_NUMBER}[)】\]〕>]",
        "1、借火": rf"{_MARKS}(?P<number>{NUMERAL}) *(?P<style>[、):|.])(?!\d+(?:\W|$))",
        "一 借火": rf"{_MARKS}(?P<number>{NUMERAL})(?= |[-—=*]*$)",
        "01借火": rf"{_MARKS}(?!{_DATE})(?P<number>\d{{1,4}})(?=[^\W\d]|[(【《])",
        "IV.借火": rf"{_MARKS}(?P<number>[IVX]{{1,6}}|[Ⅰ-Ⅻ])(?=[ .、]|$)",
        "①": rf"{_MARKS}(?P<number>[{SYMBOLS}])",
        "第一夜": rf"{_MARKS}第{_NUMBER}(?P<style>(?![{UNITS}{NUMERAL_CHARS}])\w){_APART}",
        "EP01": rf"{_MARKS}(?P<style>{_SERIES_WORDS})[ ._:]*(?P<number>\d{{1,6}})",
        "之一": rf"{_MARKS}(?P<style>[之其回])(?P<number>{NUMERAL}){_APART}",
    },
    Role.EXTRA: {
        "阿苇番外": rf"{_MARKS}(?P<style>第\d+\.\d[回章]|\w{{1,6}}(?:番外|感言)){_APART}",
        "番外一": (
            rf"{_WORDS}(?<!\w)(?P<style>(?:{_SPACED_EXTRA}|{EXTRA_WORDS}) ?(?:{NUMERAL})?)"
            rf"(?:之|{_APART})(?!,)"
        ),
    },
    Role.DAMAGED: {
        "弟五囬": rf"{_WORDS}[第弟笫苐]{_NUMBER}\S?(?= |$)",
        "第l回 借火": rf"{_MARKS}\S?[第弟笫苐]?(?P<number>\S{{0,6}}?)[回章](?= )",
        "第十—章": rf"{_MARKS}第(?P<number>\S{{1,6}})[回章]$",
        "地六章借火": rf"{_MARKS}\w{_NUMBER}[回章]",
        "第三借火": rf"{_MARKS}第{_NUMBER}",
    },
}


PATTERNS = [(role, re.compile(p)) for role, some in _TABLE.items() for p in some.values()]
# Any style may also come after words and a break: 第一卷 1.借火, 正文 1, [web] 403.
AFTER_WORDS = [
    (role, pattern)
    for role, pattern in PATTERNS
    if role in (Role.CHAPTER, Role.PLAIN, Role.DAMAGED) and pattern.pattern.startswith(_MARKS)
]
LEADING_WORDS = re.compile(r"[\W_]*+(\w[^。，,;!?…“”]{0,41})")
BREAK = re.compile(r"(?<!第)[ _.\]】》]++")
VOLUME = re.compile(rf"第\s*({NUMERAL})\s*[{VOLUME_UNITS}]|卷之?({NUMERAL})")

# A line that reads as one of these is not also a damaged heading.
UNDAMAGED = {Role.CHAPTER, Role.PART, Role.VOLUME, Role.EXTRA}

# Only a line that is short or begins like a heading, and whose first clause has a sign that some
# pattern needs, is tried against the table. That keeps a long book quick.
_HEADING_LIKE = (
    rf"[^\n第。，]{{0,60}}+第|[^\w\n]{{0,60}}+(?:[{NUMERAL_CHARS}弟笫苐卷章Cc]|{EXTRA_WORDS})"
    r"|[^\n。，,“]{1,60}+$|[^\n。“]{1,40}+$"
)
_SIGN = (
    rf"[第弟笫苐卷章之其回]\s*[{NUMERAL_CHARS}]|[回章]\s|[\d{SYMBOLS}IVX]|(?i:chapter|ｃ)"
    rf"|(?<![^\W_]){NUMERAL}(?![^\W_回章话話])|\w{NUMERAL}[回章]|[上中下]{VOLUME_UNIT}"
    rf"|{_SPACED_EXTRA}|{EXTRA_WORDS}|感言"
)
BEFORE_A_LIKELY_LINE = re.compile(
    rf"\n(?={_HEADING_LIKE})(?=[^\w\n]{{0,60}}+[^\n。，,；;！!？?…“”]{{0,60}}?(?:{_SIGN}))", re.M
)
AFTER_A_SENTENCE = re.compile(rf"第(?<!\w第) ?{NUMERAL} ?[回章]\s")
SENTENCE_END = re.compile(r"(?<=[。．！？…”」])[ \u3000]?[#*=☆★]*$|(?<=[;>]) +$")


def volume_in(text: str) -> int | None:
    """The number of the one volume that the text names."""
    numerals = {"".join(groups) for groups in VOLUME.findall(text)}
    return parse_numeral(numerals.pop()) if len(numerals) == 1 else None


def series_prefix(prefix: str) -> str:
    """What stays the same in a prefix through a series: 卷 for 第二卷, and 0 for any digits."""
    words = re.sub(r"[\W_]", "", prefix)
    return "卷" if VOLUME.search(words) else re.sub(r"\d+", "0", words)


# Find a heading's title: inside its decoration, glued to a paragraph, or on the next line.

LONGEST_TITLE = 120  # web novels do have titles of a hundred characters
SHORT_TITLE = 24  # a couplet fits
SHORTEST_HALF = 4  # of a couplet

FULL_STOP = re.compile(r"[。；](?![)）]$)|(?<!\d)．")
_CLOSERS = dict(zip("【〖[［(（《〈<「『", "】〗]］)）》〉>」』", strict=True))
_SEPARATOR = re.compile(
    rf"[{re.escape(''.join(_CLOSERS.values()))}*_]*"
    rf"(?:[:：、.．,，·|—-]+|\s+[:：、·|]|\s+[—-]+(?=\s))?[\s{INVISIBLE}]*"
)
_NO_PART_OF_IT = re.compile(
    r"</h\d>|\[/b\]|\s(?:更新[时時][间間]|本章字[数數]).*|[(（]第?\d+/\d+[页頁]?[)）]"
)
_BRACKETED = re.compile(r"[【〖]([^【】〖〗]+)[】〗]")
_STORY_OPENS = "[话話却卻且][说說]"
_FIRST_HALF = re.compile(rf"(\w{{{SHORTEST_HALF},12}})\s++(?!{_STORY_OPENS})")
_UP_TO_THE_STORY = re.compile(rf"\w{{0,{SHORT_TITLE}}}?(?=\s|{_STORY_OPENS})")
_UNPUNCTUATED_LINE = re.compile(  # perhaps under a ruled line
    r"\s*\n(?:\s*[-=*—_]{4,}\s*\n)?\s*([^\n。．，；：！？…“”\"「」,:!?]{1,40})$", re.MULTILINE
)


def separator_length(rest: str) -> int:
    """How much of what follows the number only parts it from the title, as "】 " or ": " do."""
    match = _SEPARATOR.match(rest)
    return match.end() if match else 0


def tidy(title: str, prefix: str = "") -> str:
    """Drop decoration that mirrors the prefix: the "==" of "== 第一章 借火 =="."""
    title = _NO_PART_OF_IT.sub(" ", remove_invisible(title)).strip()
    for mark in re.findall(r"[^\w\s]|_", prefix):
        closer = _CLOSERS.get(mark, mark)
        if closer == mark or title.count(closer) > title.count(mark):
            title = title.removesuffix(closer).rstrip()
    if match := _BRACKETED.fullmatch(title):
        title = match[1]
    return re.sub(r"\s+", lambda gap: "\u3000" if "\u3000" in gap[0] else " ", title)


def is_title(rest: str) -> bool:
    """Accepts "人走了，账还在" and "他走了。"; rejects a paragraph."""
    stop = FULL_STOP.search(rest)
    if stop:
        return stop.end() == len(rest) <= SHORT_TITLE
    return len(rest) <= LONGEST_TITLE and not rest.endswith(("，", "："))


def glued_title_length(rest: str) -> int:
    """Where a title ends that runs on into its paragraph.

    The halves of a couplet are equally long. Any other title ends at a space or at a storyteller's
    话说; failing that, it all counts as text.
    """
    if half := _FIRST_HALF.match(rest):
        end = half.end() + len(half[1])
        if rest[half.end() : end].isalpha():
            return end
    match = _UP_TO_THE_STORY.match(rest)
    return match.end() if match else 0


def title_line(text: str, start: int, end: int) -> re.Match[str] | None:
    """The next line, if it could be a title: short, unpunctuated and with text after it."""
    match = _UNPUNCTUATED_LINE.match(text, start, min(end, start + 200))
    worded = match and any(map(str.isalnum, match[1]))
    return match if match and worded and text[match.end() : end].strip() else None
