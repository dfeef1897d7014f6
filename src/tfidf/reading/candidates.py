"""Propose every line that might be a heading. Which of them are is for `sequence` to say."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum, auto

from tfidf.reading import titles
from tfidf.reading.numerals import NUMERAL, NUMERAL_CHARS, SYMBOLS, parse_numeral, parse_western
from tfidf.reading.section import INVISIBLE, OPENING_WORDS


class Role(IntEnum):
    """What a pattern says of the line that it matches."""

    CHAPTER = auto()  # 第一回, Chapter 1
    PART = auto()  # 第一节: a chapter, unless the book has real ones
    VOLUME = auto()  # 卷一: likewise
    PLAIN = auto()  # 1、 or （一）: as likely to be a list
    MARKED = auto()  # "## 借火": no number at all
    DAMAGED = auto()  # 弟五囬: a chapter only where one is due
    EXTRA = auto()  # 楔子


class Form(IntEnum):
    """How much the line as a whole looks like a heading."""

    PROSE = 1  # 第五章他翻来覆去读了好几遍。
    GLUED = 2  # 第五章 借火 and a paragraph
    TIGHT = 3  # 第五章借火, or words before the number
    TITLE = 4  # 第五章 借火


@dataclass(frozen=True, slots=True)
class Candidate:
    start: int
    title_start: int
    end: int
    role: Role
    style: str  # headings of one series share it: the unit, or the punctuation round the number
    number: int | None
    title: str
    form: Form = Form.TITLE
    prefix: str = ""


_CHAPTER_UNITS, _PART_UNITS, _VOLUME_UNITS = "回章话話幕折", "节節则則篇", "卷部集册冊辑輯"
UNITS = _CHAPTER_UNITS + _PART_UNITS + _VOLUME_UNITS
_CLOSING_WORDS = "尾[声聲]|[终終]章|大[结結]局|[后後][记記]|跋|完[本结結]感言|epilogue"
_EXTRA = f"{OPENING_WORDS}|{_CLOSING_WORDS}|附[录錄]|番外篇?|外[传傳]"

_MARKS = r"(?P<prefix>[\W_]*?)"
_WORDS = r"(?P<prefix>[^。，,;!?…“”]{0,60}?)"
_NUMBER = rf" *(?P<number>{NUMERAL}(?: {NUMERAL})*?) *"
_APART = r"(?![^\W_])"
_NO_ORDINARY_WORD = "(?!(?:回合|[节節]课|節課|部[队隊]|集[团團])(?:.*[。,.]|$))"
_ORDINAL = f"{_WORDS}第{_NUMBER}{_NO_ORDINARY_WORD}"

# Matched against the start of a line, with full-width forms made plain.
_PATTERNS = [
    (role, re.compile(pattern, re.IGNORECASE))
    for role, pattern in [
        (Role.CHAPTER, rf"{_ORDINAL}(?P<style>[{_CHAPTER_UNITS}])"),
        (Role.CHAPTER, rf"{_MARKS}{_NUMBER}(?P<style>[回章])(?=[ :、.】\])]|$)"),
        (Role.CHAPTER, rf"{_MARKS}(?P<style>章) *(?P<number>{NUMERAL}){_APART}"),
        (Role.CHAPTER, rf"{_MARKS}(?P<style>chapter)[ .]*(?P<number>{NUMERAL}(?![a-z])|[a-z-]+)"),
        (Role.PART, rf"{_ORDINAL}(?P<style>[{_PART_UNITS}])"),
        (Role.VOLUME, rf"{_ORDINAL}(?P<style>部分|[{_VOLUME_UNITS}])"),
        (Role.VOLUME, rf"{_WORDS}(?P<style>卷)[之第]? *(?P<number>{NUMERAL}){_APART}"),
        (Role.VOLUME, rf"{_MARKS}[上中下](?P<style>[卷部册冊篇]){_APART}"),
        (Role.PLAIN, rf"{_MARKS}(?P<style>[(【\[〔<]){_NUMBER}[)】\]〕>]"),
        (Role.PLAIN, rf"{_MARKS}(?P<number>{NUMERAL}) *(?P<style>[、):]|\.)(?!\d+(?:\W|$))"),
        (Role.PLAIN, rf"{_MARKS}(?P<number>{NUMERAL})(?= |[-—=*]*$)"),
        (Role.PLAIN, rf"{_MARKS}(?P<number>\d{{1,4}})(?=[^\W\d])"),
        (Role.PLAIN, rf"{_MARKS}(?P<number>[{SYMBOLS}])"),
        (Role.MARKED, r" *(?P<style>#{1,4} |[☆★◎●◆■]、?)(?= *\w)"),
        (Role.DAMAGED, rf"{_WORDS}[第弟笫苐]{_NUMBER}\S?(?= |$)"),
        (Role.DAMAGED, rf"{_MARKS}\S?[第弟笫苐]?(?P<number>\S{{0,6}}?)[回章](?= )"),
        (Role.EXTRA, rf"{_WORDS}(?<!\w)(?P<style>(?:{_EXTRA}) ?(?:{NUMERAL})?)(?:之|{_APART})"),
    ]
]
VOLUME = re.compile(rf"第 *({NUMERAL}) *[{_VOLUME_UNITS}篇]|卷之?({NUMERAL})")

_PLAIN_FORMS = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},
    **dict.fromkeys(map(ord, f"\t\xa0\u3000\u2002\u2003{INVISIBLE}"), ord(" ")),
}
_SAME_STYLE = str.maketrans("話節則冊輯", "话节则册辑")

# Only these places are tried against the patterns, which keeps a long book quick.
_LIKELY_LINE = re.compile(
    rf"^(?:[^\n第]{{0,60}}+第|[^\w\n]{{0,60}}+(?:[{NUMERAL_CHARS}弟笫苐卷章Cc]|{_EXTRA})"
    r"|[^\n。，,]{1,60}+$)",
    re.MULTILINE,
)
_AFTER_A_SENTENCE = re.compile(
    rf"第(?:(?<=[。．！？…”」]第)|(?<=[。．！？…”」][ \u3000]第)){NUMERAL}[回章][^\S\n]"
)
_WINDOW = 200  # characters of a line that are looked at


def find_candidates(text: str, start: int, end: int) -> list[Candidate]:
    """Every reading of every line as a heading, in the order of the text."""
    places = {
        match.start()
        for pattern in (_LIKELY_LINE, _AFTER_A_SENTENCE)
        for match in pattern.finditer(text, start, end)
    }
    return [
        candidate
        for place in sorted(places)
        for candidate in read_line(text[place : place + _WINDOW].partition("\n")[0], place)
    ]


def read_line(line: str, start: int = 0) -> Iterator[Candidate]:
    """The readings of one line, at most one in each role."""
    plain = line.translate(_PLAIN_FORMS).rstrip()
    roles: set[Role] = set()
    for role, pattern in _PATTERNS:
        if role in roles or not (match := pattern.match(plain)):
            continue
        parts = match.groupdict()
        numeral = parts.get("number", "").replace(" ", "")
        number = parse_numeral(numeral)
        if number is None and numeral and parts.get("style", "").lower() == "chapter":
            number = parse_western(numeral)
        if number is None and numeral and role is not Role.DAMAGED:
            continue
        roles |= {role, Role.DAMAGED, Role.MARKED} if role is Role.CHAPTER else {role}
        prefix = parts.get("prefix", "")
        title_start = match.end() + titles.separator_length(line[match.end() :])
        rest = line[title_start:].rstrip()
        apart = not rest or not line[match.end() - 1 : title_start].strip("，,").isalnum()
        whole = titles.is_title(rest) and len(line) < _WINDOW
        title = rest if whole else rest[: titles.glued_title_length(rest)]
        yield Candidate(
            start=start,
            title_start=start + title_start,
            end=start + (len(line) if whole else title_start + len(title)),
            role=role,
            style=parts.get("style", "").replace(" ", "").translate(_SAME_STYLE),
            number=number,
            title=titles.tidy(title, prefix),
            form=_form(role, prefix, rest, whole, apart),
            prefix=prefix,
        )


def volume_in(text: str) -> int | None:
    """The number of the one volume that the text names."""
    numerals = {"".join(groups) for groups in VOLUME.findall(text)}
    return parse_numeral(numerals.pop()) if len(numerals) == 1 else None


def _form(role: Role, prefix: str, rest: str, whole: bool, apart: bool) -> Form:
    if role in (Role.PLAIN, Role.MARKED):  # punctuation is all that sets these apart from prose
        return Form.PROSE if not _is_phrase(rest) else Form.TITLE if apart else Form.TIGHT
    if prefix[-1:].isalpha() and not prefix.endswith("正文") and not VOLUME.search(prefix):
        return Form.PROSE
    if not apart:
        return Form.TIGHT if _is_phrase(rest) else Form.PROSE
    if not whole:
        return Form.GLUED
    return Form.TIGHT if re.search(r"[^\W\d_]", prefix) else Form.TITLE


def _is_phrase(rest: str) -> bool:
    """Accepts "人走了，账还在"; rejects a sentence, and a full line of hard-wrapped prose."""
    longest = titles.SHORT_TITLE * (0.6 if "，" in rest else 1.5)
    return len(rest) <= longest and titles.is_title(rest) and not titles.FULL_STOP.search(rest)
