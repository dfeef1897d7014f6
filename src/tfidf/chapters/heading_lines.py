"""Propose every line that might be a heading. Which of them are is for `sequence` to say."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from itertools import islice

from tfidf.chapters import patterns
from tfidf.chapters.patterns import VOLUME, Role
from tfidf.chapters.section import Section, SectionKind
from tfidf.text.numerals import THIRDS, parse_numeral, parse_western
from tfidf.text.script import INVISIBLE

WINDOW = 200  # characters of a line that are looked at

_PLAIN_FORMS = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},
    **dict.fromkeys(map(ord, f"\t\xa0\u3000\u2002\u2003{INVISIBLE}"), ord(" ")),
}
_SAME_STYLE = str.maketrans("話節則冊輯", "话节则册辑")
_ENDS_HERE = re.compile(r"\W*(?:[完终終]|[结結]束)\W*")
_ROMAN = re.compile("[IVXⅠ-Ⅻ]")
_PART_OF_IT = re.compile(r"[(（]\w[)）]|[A-D]")  # as in 第九章（2）
_LINK = re.compile("[上下]一[章回页頁]|返回|[更最]新章[节節]\\W*$")


class Form(IntEnum):
    """How much the line as a whole looks like a heading."""

    PROSE = 1  # 第五章他翻来覆去读了好几遍。
    GLUED = 2  # 第五章 借火 and a paragraph
    TIGHT = 3  # 第五章借火, or words before the number
    TITLE = 4  # 第五章 借火


@dataclass(frozen=True, slots=True)
class HeadingLine:
    start: int
    title_start: int
    end: int
    role: Role
    style: str  # headings of one series share it: the unit, or the punctuation around the number
    number: int | None
    title: str
    form: Form
    prefix: str

    def head(self, kind: SectionKind, label: str = "", story: int = 0) -> Section:
        """The section that this heading opens. Its end is not yet known."""
        number, story = self.number if kind == "chapter" else None, max(story, self.end)
        offsets = self.start, self.title_start, self.end, story, story
        return Section(label, kind, number, self.title, *offsets)


def find_candidates(text: str, start: int, end: int) -> list[HeadingLine]:
    """Every reading of every line as a heading, in the order of the text."""
    breaks = patterns.BEFORE_A_LIKELY_LINE.finditer("\n" + text[start:end])
    places = {start + match.start() for match in breaks}
    for match in patterns.AFTER_A_SENTENCE.finditer(text, start, end):
        if gap := patterns.SENTENCE_END.search(text, max(match.start() - 30, start), match.start()):
            places.add(gap.start())
    lines = ((text[place : place + WINDOW].partition("\n")[0], place) for place in sorted(places))
    return [candidate for line, place in lines for candidate in read_line(line, place)]


def read_line(line: str, start: int) -> Iterator[HeadingLine]:
    """The readings of a line that starts there: one at most in each role, and one after words."""
    plain = line.translate(_PLAIN_FORMS).rstrip()
    settled: set[Role] = set()
    for role, pattern in patterns.PATTERNS:
        if role in settled or not (match := pattern.match(plain)):
            continue
        if candidate := _candidate(role, match, line, start):
            settled |= {role, Role.DAMAGED} if role in patterns.UNDAMAGED else {role}
            yield candidate
    if Role.CHAPTER not in settled:
        readings = (
            _candidate(role, match, line, start)
            for role, match in _after_words(plain)
            if role is not Role.DAMAGED or Role.EXTRA not in settled
        )
        yield from islice(filter(None, readings), 1)


def _after_words(plain: str) -> Iterator[tuple[Role, re.Match[str]]]:
    words = patterns.LEADING_WORDS.match(plain)
    breaks = (
        [found.end() for found in patterns.BREAK.finditer(plain, *words.span(1))] if words else []
    )
    for role, pattern in patterns.AFTER_WORDS:
        yield from ((role, match) for at in breaks if (match := pattern.match(plain, at)))


def _candidate(role: Role, match: re.Match[str], line: str, start: int) -> HeadingLine | None:
    """None if what should be its number is not one."""
    parts = match.groupdict()
    style, numeral = parts.get("style", ""), parts.get("number", "")
    prefix = match.string[: match.end("prefix")]
    number = THIRDS.get(numeral) or parse_numeral(numeral.replace(" ", ""))
    if number is None and numeral.isalpha() and role is not Role.DAMAGED:
        number = parse_western(numeral)
    if number is None and numeral and role is not Role.DAMAGED:
        return None
    if parts.get("to") and (parse_numeral(parts["next"]) or 0) <= (number or 0):
        return None  # a range runs upwards, so this is a slip

    title_start = match.end() + patterns.separator_length(line[match.end() :])
    rest = line[title_start:].rstrip()
    apart = not rest or not line[match.end() - 1 : title_start].strip("，,").isalnum()
    apart |= bool(_PART_OF_IT.fullmatch(rest))
    whole = patterns.is_title(rest) and len(line) < WINDOW
    title = rest if whole else rest[: patterns.glued_title_length(rest)]
    style = style.replace(" ", "").translate(_SAME_STYLE)
    if role is Role.PLAIN:  # a number says so little that the words before it must agree too
        digits = "roman" if _ROMAN.match(numeral) else "arabic" if numeral.isascii() else "chinese"
        style = f"{patterns.series_prefix(prefix)} {style} {digits}"
    return HeadingLine(
        start=start,
        title_start=start + title_start,
        end=start + (len(line) if whole else title_start + len(title)),
        role=role,
        style=style,
        number=number,
        title=patterns.tidy(title, prefix),
        form=_form(role, prefix, rest, whole, apart),
        prefix=prefix,
    )


def _form(role: Role, prefix: str, rest: str, whole: bool, apart: bool) -> Form:
    if role is Role.PLAIN:  # punctuation is all that sets these apart from prose
        return Form.PROSE if not _is_phrase(rest) else Form.TITLE if apart else Form.TIGHT
    if prefix[-1:].isalpha() and not prefix.endswith("正文") and not VOLUME.search(prefix):
        return Form.PROSE
    if _LINK.search(prefix) or (role is Role.VOLUME and _ENDS_HERE.fullmatch(rest)):
        return Form.PROSE
    if not apart:  # 第三幕完 ends an act
        return Form.TIGHT if _is_phrase(rest) and not _ENDS_HERE.fullmatch(rest) else Form.PROSE
    if not whole:
        return Form.GLUED
    return Form.TIGHT if re.search(r"[^\W\d_]", prefix) else Form.TITLE


def _is_phrase(rest: str) -> bool:
    """Accepts "人走了，账还在"; rejects a sentence, and a full line of hard-wrapped prose."""
    longest = patterns.SHORT_TITLE * (1 if "，" in rest else 1.5)
    return len(rest) <= longest and patterns.is_title(rest) and not patterns.FULL_STOP.search(rest)
