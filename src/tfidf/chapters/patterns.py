"""Hold the regular expressions for headings, and find the title that follows a heading's number.

A heading has up to four pieces. In 正文 第一回 借火, the *prefix* is 正文, the number is 一, the
*unit* is 回 and the title is 借火. Each pattern in the table has a `Role`, which says what kind of
heading it finds. `heading_lines` applies the table to a text.

This module has the table, the prefilter that chooses which lines are tried against it, and the
functions that read prefixes and titles.
"""

import re
from enum import IntEnum, auto

from tfidf.chapters.section import EXTRA_WORDS
from tfidf.lazy_regex import lazy_regex
from tfidf.text.numerals import (
    CHAPTER_UNITS,
    NUMBER_SYMBOL_RANGES,
    NUMERAL,
    NUMERAL_CHARS,
    PART_UNITS,
    VOLUME_UNIT,
    VOLUME_UNITS,
    parse_numeral,
)
from tfidf.text.script import INVISIBLE_CHARS, remove_invisible


class Role(IntEnum):
    """The kind of heading that a line would be, judged by that line alone."""

    CHAPTER = auto()  # 第一回, Chapter 1
    PART = auto()  # 第一节: a part of a chapter, or a chapter in a book with no 第一回
    VOLUME = auto()  # 卷一: a volume, or a chapter in a book with no smaller unit
    PLAIN_NUMBER = auto()  # 1、 or （一）: a number that is as likely to begin an item of a list
    UNNUMBERED = auto()  # 【借火】: a title alone; `unnumbered` finds these without the table
    DAMAGED = auto()  # 弟五囬: a mistyped heading, used only where a chapter is missing
    EXTRA = auto()  # 楔子, 后记: a section outside the numbering


# A line that has one of these roles is not also read as a damaged heading.
UNDAMAGED_ROLES = {Role.CHAPTER, Role.PART, Role.VOLUME, Role.EXTRA}

HEADING_UNITS = CHAPTER_UNITS + PART_UNITS + VOLUME_UNITS

# The two kinds of prefix. The first allows only punctuation and spaces, or 正文. The second allows
# one clause of words, or a volume with its title, which may have commas: 第一卷 去了，又回.
_MARK_PREFIX = r"(?P<prefix>[\W_]*?|\s*正文)"
_CLAUSE_CHAR = "[^。，,;!?…“”]"
_VOLUME_WITH_TITLE = rf"\W*第{NUMERAL}{VOLUME_UNIT} [^。]{{1,40}}? "
_WORD_PREFIX = rf"(?P<prefix>{_CLAUSE_CHAR}{{0,60}}?|{_VOLUME_WITH_TITLE})"

# Other pieces of the patterns.
_SPACED_NUMBER = rf" *(?P<number>{NUMERAL}(?: {NUMERAL})*?) *"  # 十二, or 十 二
# Two chapters may share a heading, as in 第五、六章 and 第五至六章.
_SECOND_NUMBER = rf"(?:(?:[、,]|(?P<to>[~至-]))第?(?P<next>{NUMERAL}))?"
_WESTERN_NUMBER = f"{NUMERAL}(?![A-Za-z])|[A-Za-z-]+"  # 4, IV or Four
_WORD_END = r"(?![^\W_])"  # no letter or digit follows
# The 回 of 第一回合，他输了。 begins an ordinary word, and is no unit.
_NOT_ORDINARY_WORD = "(?!(?:回合|[节節]课|節課|部[队隊]|集[团團])(?:.*[。,.]|$))"
_ORDINAL = f"{_WORD_PREFIX}第{_SPACED_NUMBER}{_SECOND_NUMBER}{_NOT_ORDINARY_WORD}"
_DATE_START = r"\d{4}年|\d\d?月\d"
_SERIES_WORD = "[A-Za-z]{2,8}|分[节節卷][阅閱][读讀]"  # the EP of EP01
_SPACED_EXTRA_WORD = r"[楔序引前尾后後终終番附]\s+[子章言声聲记記外录錄]"  # 楔 子

# The table of headings. Each key is only an example of what its pattern matches.
#
# A pattern is matched at the start of a line, after full-width ASCII characters have been made
# half-width: write ( and , for （ and ，. What follows the match is the title. Within a role, the
# first pattern that gives a valid number is used. DAMAGED must stay the last role.
#
# To add a form of heading, first see with benchmarks/why.py that it is not read already. Then:
# 1. Add an example and a pattern under its role. Begin with _MARK_PREFIX or _WORD_PREFIX, or with
#    _ORDINAL, which includes the latter. Put the numeral in a group named `number`. Put the unit,
#    or whatever else all such headings share, in a group named `style`. `_WESTERN_NUMBER` reads
#    numerals such as IV and One.
# 2. Check that `PREFILTER.match("\n" + example)` matches. If not, extend _HEADING_SHAPE or
#    _HEADING_SIGN below. A line of a text that fails the prefilter never reaches this table.
# 3. Add a case beside those of its kind in tests/chapters/test_split.py.
_PATTERN_TABLE = {
    Role.CHAPTER: {
        "正文 第一回": rf"{_ORDINAL}(?P<style>[{CHAPTER_UNITS}])",
        "三十章": rf"{_MARK_PREFIX}{_SPACED_NUMBER}(?P<style>[回章话話])(?=[ :、.】\])『「]|$)",
        "章一": rf"{_MARK_PREFIX}(?P<style>章) *(?P<number>{NUMERAL}){_WORD_END}",
        "Chapter IV": rf"{_MARK_PREFIX}(?P<style>(?i:chapter))[ .]*(?P<number>{_WESTERN_NUMBER})",
    },
    Role.PART: {"第一节": rf"{_ORDINAL}(?P<style>[{PART_UNITS}篇])"},
    Role.VOLUME: {
        "第一卷": rf"{_ORDINAL}(?P<style>部分|(?!篇)[{VOLUME_UNITS}])",
        "卷之一": rf"{_WORD_PREFIX}(?P<style>卷)[之第]? *(?P<number>{NUMERAL}){_WORD_END}",
        "上卷": rf"{_MARK_PREFIX}(?P<number>[上中下])(?P<style>[卷部册冊篇]){_WORD_END}",
    },
    Role.PLAIN_NUMBER: {
        "(一)": rf"{_MARK_PREFIX}(?P<style>[(【\[〔<]){_SPACED_NUMBER}[)】\]〕>]",
        "1、借火": rf"{_MARK_PREFIX}(?P<number>{NUMERAL}) *(?P<style>[、):|.])(?!\d+(?:\W|$))",
        "一 借火": rf"{_MARK_PREFIX}(?P<number>{NUMERAL})(?= |[-—=*]*$)",
        "01借火": rf"{_MARK_PREFIX}(?!{_DATE_START})(?P<number>\d{{1,4}})(?=[^\W\d]|[(【《])",
        "IV.借火": rf"{_MARK_PREFIX}(?P<number>[IVX]{{1,6}}|[Ⅰ-Ⅻ])(?=[ .、]|$)",
        "①": rf"{_MARK_PREFIX}(?P<number>[{NUMBER_SYMBOL_RANGES}])",
        "第一夜": (
            rf"{_MARK_PREFIX}第{_SPACED_NUMBER}(?P<style>(?![{HEADING_UNITS}{NUMERAL_CHARS}])\w){_WORD_END}"
        ),
        "EP01": rf"{_MARK_PREFIX}(?P<style>{_SERIES_WORD})[ ._:]*(?P<number>\d{{1,6}})",
        "第二部1": rf"(?P<prefix>\W*第{NUMERAL}{VOLUME_UNIT})(?P<number>\d{{1,3}})$",
        "之一": rf"{_MARK_PREFIX}(?P<style>[之其回])(?P<number>{NUMERAL}){_WORD_END}",
    },
    Role.EXTRA: {
        "阿苇番外": rf"{_MARK_PREFIX}(?P<style>第\d+\.\d[回章]|\w{{1,6}}(?:番外|感言)){_WORD_END}",
        "番外一": (
            rf"{_WORD_PREFIX}(?<!\w)"
            rf"(?P<style>(?:{_SPACED_EXTRA_WORD}|{EXTRA_WORDS}) ?(?:{NUMERAL})?)"
            rf"(?:之|{_WORD_END})(?!,)"
        ),
    },
    Role.DAMAGED: {
        "弟五囬": rf"{_WORD_PREFIX}[第弟笫苐]{_SPACED_NUMBER}\S?(?= |$)",
        "第l回 借火": rf"{_MARK_PREFIX}\S?[第弟笫苐]?(?P<number>\S{{0,6}}?)[回章](?= )",
        "第十—章": rf"{_MARK_PREFIX}第(?P<number>\S{{1,6}})[回章]$",
        "地六章借火": rf"{_MARK_PREFIX}\w{_SPACED_NUMBER}[回章]",
        "第三借火": rf"{_MARK_PREFIX}第{_SPACED_NUMBER}",
    },
}
HEADING_PATTERNS = [
    (role, lazy_regex(pattern))
    for role, by_example in _PATTERN_TABLE.items()
    for pattern in by_example.values()
]

# These patterns allow no words in their own prefix, so they are tried again after each break in a
# line's leading words. That finds 第一卷 1.借火, 正文 1 and [web] 403.
PATTERNS_AFTER_WORDS = [
    (role, pattern)
    for role, pattern in HEADING_PATTERNS
    if role in (Role.CHAPTER, Role.PLAIN_NUMBER, Role.DAMAGED)
    and pattern.pattern.startswith(_MARK_PREFIX)
]
LEADING_WORDS = lazy_regex(r"[\W_]*+(?P<words>\w[^。，,;!?…“”]{0,41})")
WORD_BREAK = lazy_regex(r"(?<!第)[ _.\]】》]++")

# The prefilter keeps a long book quick: only a line with both the shape and a sign of a heading is
# tried against the table. Unlike the table, it sees the text with its full-width characters.
_HEADING_SHAPE = "|".join(
    [
        r"[^\n第。，]{0,60}+第",  # 第 comes early, before any 。 or ，
        rf"[^\w\n]{{0,60}}+(?:[{NUMERAL_CHARS}弟笫苐卷章Cc]|{EXTRA_WORDS})",  # begins like one
        r"[^\n。，,“]{1,60}+$",  # a short line with no comma
        r"[^\n。“]{1,40}+$",  # a shorter line, which may have commas
    ]
)
# One of these must begin in the line's first clause.
_HEADING_SIGN = "|".join(
    [
        rf"[第弟笫苐卷章之其回]\s*[{NUMERAL_CHARS}]",  # 第一, 卷一, 之一
        r"[回章]\s",  # 第l回 借火
        rf"[\d{NUMBER_SYMBOL_RANGES}IVX]",  # 1, ①, IV
        "(?i:chapter|ｃ)",  # Chapter, also in full-width letters
        rf"(?<![^\W_]){NUMERAL}(?![^\W_回章话話])",  # 一 借火, 三十章
        rf"\w{NUMERAL}[回章]",  # 地六章
        f"[上中下]{VOLUME_UNIT}",  # 上卷
        _SPACED_EXTRA_WORD,
        EXTRA_WORDS,
        "感言",
    ]
)
# This matches the line feed before each line that passes.
PREFILTER = lazy_regex(
    rf"\n(?={_HEADING_SHAPE})"
    rf"(?=[^\w\n]{{0,60}}+[^\n。，,；;！!？?…“”]{{0,60}}?(?:{_HEADING_SIGN}))",
    re.M,
)

# This pair finds a heading that has lost the line break before it, as in 天亮了。第三回 空屋.
# The second matches any decoration between the heading and the end of a sentence or an HTML tag.
INLINE_HEADING = lazy_regex(rf"第(?<!\w第) ?{NUMERAL} ?[回章]\s")
GAP_AFTER_SENTENCE = lazy_regex(r"(?<=[。．！？…”」])[ \u3000]?[#*=☆★]*$|(?<=[;>]) +$")

VOLUME_PATTERN = lazy_regex(
    rf"第\s*({NUMERAL})\s*[{VOLUME_UNITS}]|卷之?({NUMERAL})"
)  # 第二卷, 卷之二
# The results of `normalize_prefix` that may stand before a heading in any book.
GENERIC_PREFIXES = ("", "正文", "卷")

MAX_TITLE_LENGTH = 120  # characters: web novels do have titles of a hundred
MAX_SHORT_TITLE_LENGTH = 24  # characters: enough for a couplet, a title of two equal halves
MIN_COUPLET_HALF_LENGTH = 4  # characters
MAX_TITLE_BELOW_DISTANCE = 200  # characters after a heading that are searched for its title

# A stop just before a final bracket does not count, nor does the ． of 1．借火.
FULL_STOP = lazy_regex(r"[。；](?![)）]$)|(?<!\d)．")
_CLOSING_BRACKETS = dict(zip("【〖[［(（《〈<「『", "】〗]］)）》〉>」』", strict=True))
_TITLE_SEPARATOR = lazy_regex(
    rf"[{re.escape(''.join(_CLOSING_BRACKETS.values()))}*_]*"
    rf"(?:[:：、.．,，·|—-]+|\s+[:：、·|]|\s+[—-]+(?=\s))?[\s{INVISIBLE_CHARS}]*"
)
# What web pages leave in a title: closing tags, the time of posting, a word count, or (1/3页).
_TITLE_NOISE = lazy_regex(
    r"</h\d>|\[/b\]|\s(?:更新[时時][间間]|本章字[数數]).*|[(（]第?\d+/\d+[页頁]?[)）]"
)
_BRACKETED_TITLE = lazy_regex(r"[【〖]([^【】〖〗]+)[】〗]")
_STORY_OPENER = "[话話却卻且][说說]"  # 话说, 却说 and 且说 begin the chapters of old novels
_COUPLET_FIRST_HALF = lazy_regex(rf"(\w{{{MIN_COUPLET_HALF_LENGTH},12}})\s++(?!{_STORY_OPENER})")
_TITLE_BEFORE_STORY = lazy_regex(rf"\w{{0,{MAX_SHORT_TITLE_LENGTH}}}?(?=\s|{_STORY_OPENER})")
_UNPUNCTUATED_NEXT_LINE = lazy_regex(
    r"\s*\n(?:\s*[-=*—_]{4,}\s*\n)?"  # blank lines, and perhaps a ruled line
    r"\s*(?P<title>[^\n。．，；：！？…“”\"「」,:!?]{1,40})$",
    re.MULTILINE,
)


def parse_volume_number(text: str) -> int | None:
    """Return the number of the volume that the text names, or None if it names none or several."""
    numerals = {"".join(groups) for groups in VOLUME_PATTERN.findall(text)}
    return parse_numeral(numerals.pop()) if len(numerals) == 1 else None


def normalize_prefix(prefix: str) -> str:
    """Return a heading's prefix without what may change from one heading to the next.

    Punctuation and spaces are removed, and each run of digits becomes 0, so "[web] 12." gives
    "web0". A prefix that names a volume, such as 第二卷 风起, gives 卷.
    """
    words = re.sub(r"[\W_]", "", prefix)
    return "卷" if VOLUME_PATTERN.search(words) else re.sub(r"\d+", "0", words)


def separator_length(rest: str) -> int:
    """Return how many characters stand between a heading's number or unit and its title.

    `rest` is the line after the number and unit. The result is 2 for "】 借火" and for ": 借火".
    """
    match = _TITLE_SEPARATOR.match(rest)
    return match.end() if match else 0


def clean_title(title: str, prefix: str = "") -> str:
    """Return a title without its decoration, and with each run of spaces made one space.

    This removes invisible characters, what web pages add, 【】 around the whole title, and final
    marks that mirror the prefix, such as the last "==" of "== 第一章 借火 ==".
    """
    title = _TITLE_NOISE.sub(" ", remove_invisible(title)).strip()
    for mark in re.findall(r"[^\w\s]|_", prefix):
        closing_mark = _CLOSING_BRACKETS.get(mark, mark)
        # A bracket that the title itself opens stays closed.
        if closing_mark == mark or title.count(closing_mark) > title.count(mark):
            title = title.removesuffix(closing_mark).rstrip()
    if match := _BRACKETED_TITLE.fullmatch(title):
        title = match[1]
    return re.sub(r"\s+", lambda spaces: "\u3000" if "\u3000" in spaces[0] else " ", title)


def is_title(rest: str) -> bool:
    """Return whether all that follows a heading's number and separator could be its title.

    This is true of 人走了，账还在 and of one short sentence, such as 他走了。 It is false of two
    sentences, of a very long line, and of a line that ends in ， or ：.
    """
    if stop := FULL_STOP.search(rest):
        return stop.end() == len(rest) and len(rest) <= MAX_SHORT_TITLE_LENGTH
    return len(rest) <= MAX_TITLE_LENGTH and not rest.endswith(("，", "："))


def glued_title_length(rest: str) -> int:
    """Return the length of a title that has its chapter's first paragraph on the same line.

    The halves of a couplet are equally long, so the title in 老艄公说旧案 小货郎认故人那年秋天
    ends at 人. Any other title ends at a space, or at a storyteller's 话说. If there is neither,
    the result is 0, and the whole of `rest` is text.
    """
    if first_half := _COUPLET_FIRST_HALF.match(rest):
        couplet_end = first_half.end() + len(first_half[1])
        second_half = rest[first_half.end() : couplet_end]
        if second_half.isalpha():
            return couplet_end
    match = _TITLE_BEFORE_STORY.match(rest)
    return match.end() if match else 0


def match_title_below(text: str, heading_end: int, chapter_end: int) -> re.Match[str] | None:
    """Return a match for the line under a heading if that line could be a title, or else None.

    The line must be short, have a letter or digit, have no sentence punctuation, and have more of
    the chapter after it. The match's group `title` holds it.
    """
    search_end = min(chapter_end, heading_end + MAX_TITLE_BELOW_DISTANCE)
    match = _UNPUNCTUATED_NEXT_LINE.match(text, heading_end, search_end)
    if not match or not any(char.isalnum() for char in match["title"]):
        return None
    return match if text[match.end() : chapter_end].strip() else None
