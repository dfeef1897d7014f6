"""Find the lines that match the table in `patterns`, and describe each as a possible heading.

A *heading line*, also called a candidate, is one way to read one line as a heading. A line may
give several: 第一卷 第三章 借火 is both volume 1 and chapter 3. Most rules use three of its fields:

- Its *role* is the kind of heading that it would be, such as a chapter or a volume. See `Role`.
- Its *style* is what the headings of one series share: 回 for 第一回 and 第二回, but 章 for 第三章.
- Its *form* is how much the whole line looks like a heading rather than prose. See `Form`.

Nothing is decided here. `sequence` chooses which candidates are the book's chapters.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum

from tfidf.chapters import patterns
from tfidf.chapters.patterns import VOLUME_PATTERN, Role
from tfidf.chapters.section import Section, SectionKind
from tfidf.lazy_regex import lazy_regex
from tfidf.text.numerals import VOLUME_POSITION_NUMBERS, parse_numeral, parse_western
from tfidf.text.script import INVISIBLE_CHARS

MAX_HEADING_LINE_LENGTH = 200  # characters: only so much of the start of a line is read
MAX_INLINE_GAP_LENGTH = 30  # characters between a sentence and a heading on the same line
MAX_COMMALESS_PHRASE_LENGTH = 36  # characters: half as much again as a short title

# Each character maps to one character, so offsets are the same before and after.
_TO_HALF_WIDTH = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},  # ！ to ～ become ! to ~
    **dict.fromkeys(map(ord, f"\t\xa0\u3000\u2002\u2003{INVISIBLE_CHARS}"), ord(" ")),
}
_TO_SIMPLIFIED_UNITS = str.maketrans("話節則冊輯", "话节则册辑")
_END_MARKER = lazy_regex(r"\W*(?:[完终終]|[结結]束)\W*")  # the 完 of 第三幕完
_ROMAN_DIGIT = lazy_regex("[IVXⅠ-Ⅻ]")
_PART_SUFFIX = lazy_regex(r"[(（]\w[)）]|[A-D]")  # the end of 第九章（2） or 第九章B
_NAVIGATION_LINK = lazy_regex(r"[上下]一[章回页頁]|返回|[更最]新(?:章[节節]|[到至])(?::|[\W\d]*$)")


class Form(IntEnum):
    """How much a whole line looks like a heading. A greater value looks more like one."""

    PROSE = 1  # a sentence, a link or an end marker: 第五章他翻来覆去读了好几遍。
    GLUED = 2  # 第五章 借火, and then a paragraph on the same line
    TIGHT = 3  # no separator before the title (第五章借火), or words before the number
    TITLE = 4  # 第五章 借火


@dataclass(frozen=True, slots=True)
class HeadingLine:
    """One way to read a line as a heading. Its offsets count characters of the whole text."""

    start: int
    title_start: int
    end: int  # of the line, or of the title if a paragraph follows on the same line
    role: Role
    # The unit, or an extra's word. For a plain number, see `_style`. For an unnumbered title, it is
    # a feature, as `unnumbered` defines that.
    style: str
    number: int | None
    title: str
    form: Form
    prefix: str  # what precedes the heading itself on its line: an indent, marks or words

    def to_section(self, kind: SectionKind, label: str = "", repeat_end: int = 0) -> Section:
        """Return the section that this heading begins, with no text in it yet.

        If the heading is printed twice, `repeat_end` is the end of the second printing.
        """
        story_start = max(repeat_end, self.end)
        return Section(
            label=label,
            kind=kind,
            number=self.number if kind == "chapter" else None,
            title=self.title,
            start=self.start,
            title_start=self.title_start,
            body_start=self.end,
            story_start=story_start,
            end=story_start,
        )


def find_pattern_candidates(text: str, start: int, end: int) -> list[HeadingLine]:
    """Return the candidates that the table finds on lines that begin in text[start:end]."""
    candidates: list[HeadingLine] = []
    for offset in _likely_heading_offsets(text, start, end):
        line = text[offset : offset + MAX_HEADING_LINE_LENGTH].partition("\n")[0]
        candidates.extend(parse_heading_line(line, offset))
    return list(_with_halves_numbered(text, candidates))


def _with_halves_numbered(text: str, candidates: list[HeadingLine]) -> Iterator[HeadingLine]:
    """Yield the candidates, with 下篇 as number 2 where it follows 上篇. After 中篇 it stays 3."""
    previous_numeral = ""  # of the last volume that was not 下
    for line in candidates:
        numeral = text[line.start + len(line.prefix)] if line.role is Role.VOLUME else ""
        if numeral == "下" and previous_numeral == "上":
            line = replace(line, number=2)
        elif numeral in VOLUME_POSITION_NUMBERS:
            previous_numeral = numeral
        yield line


def _likely_heading_offsets(text: str, start: int, end: int) -> list[int]:
    """Return, in order, the offsets at which the table is tried.

    They are the starts of the lines that pass the prefilter, and the ends of the sentences that
    have a heading after them on the same line.
    """
    # The added line feed lets the first line match. It also shifts the text by one, so each
    # match's offset is that of the line after it.
    line_feeds = patterns.PREFILTER.finditer("\n" + text[start:end])
    offsets = {start + line_feed.start() for line_feed in line_feeds}
    for heading in patterns.INLINE_HEADING.finditer(text, start, end):
        search_start = max(heading.start() - MAX_INLINE_GAP_LENGTH, start)
        if gap := patterns.GAP_AFTER_SENTENCE.search(text, search_start, heading.start()):
            offsets.add(gap.start())
    return sorted(offsets)


def parse_heading_line(line: str, start: int) -> Iterator[HeadingLine]:
    """Yield the ways to read one line as a heading. `start` is the line's offset in the text.

    There is at most one for each role. If none of them is a chapter, there may be one more, whose
    number comes after some leading words, as in 第一卷 1.借火.
    """
    half_width = line.translate(_TO_HALF_WIDTH).rstrip()
    finished_roles: set[Role] = set()
    for role, pattern in patterns.HEADING_PATTERNS:
        if role in finished_roles:
            continue
        match = pattern.match(half_width)
        candidate = _build_candidate(role, match, line, start) if match else None
        if candidate:
            finished_roles.add(role)
            if role in patterns.UNDAMAGED_ROLES:
                finished_roles.add(Role.DAMAGED)
            yield candidate
    if Role.CHAPTER in finished_roles:
        return
    for role, match in _matches_after_words(half_width):
        if role is Role.DAMAGED and Role.EXTRA in finished_roles:
            continue
        if candidate := _build_candidate(role, match, line, start):
            yield candidate
            return


def _matches_after_words(line: str) -> Iterator[tuple[Role, re.Match[str]]]:
    """Yield, with its role, each match that begins at a break in the line's leading words."""
    leading = patterns.LEADING_WORDS.match(line)
    if not leading:
        return
    word_breaks = patterns.WORD_BREAK.finditer(line, leading.start("words"), leading.end("words"))
    offsets = [word_break.end() for word_break in word_breaks]
    for role, pattern in patterns.PATTERNS_AFTER_WORDS:
        for offset in offsets:
            if match := pattern.match(line, offset):
                yield role, match


def _build_candidate(role: Role, match: re.Match[str], line: str, start: int) -> HeadingLine | None:
    """Return the candidate that a pattern's match gives, or None if its number is not valid.

    `match` is in the half-width copy of `line`. Only a damaged heading may have a numeral that
    cannot be read, as 第十十回 has. A range must run upwards, so 第五至一回 is not valid.
    """
    groups = match.groupdict()
    numeral = groups.get("number", "")
    number = _parse_number(numeral, role)
    if numeral and number is None and role is not Role.DAMAGED:
        return None
    if groups.get("to"):
        range_end = parse_numeral(groups["next"]) or 0
        if range_end <= (number or 0):
            return None

    prefix = match.string[: match.end("prefix")]
    title_start = match.end() + patterns.separator_length(line[match.end() :])
    rest = line[title_start:].rstrip()
    is_separated = _is_title_separated(line[match.end() - 1 : title_start], rest)
    is_whole_line = patterns.is_title(rest) and len(line) < MAX_HEADING_LINE_LENGTH
    if is_whole_line:
        title = rest
        end = len(line)
    else:
        title = rest[: patterns.glued_title_length(rest)]
        end = title_start + len(title)
    return HeadingLine(
        start=start,
        title_start=start + title_start,
        end=start + end,
        role=role,
        style=_style(role, groups.get("style", ""), prefix, numeral),
        number=number,
        title=patterns.clean_title(title, prefix),
        form=_form(role, prefix, rest, is_whole_line=is_whole_line, is_separated=is_separated),
        prefix=prefix,
    )


def _parse_number(numeral: str, role: Role) -> int | None:
    """Return the value of a numeral such as 十二, 上, IV or Four, or None if it has none.

    Letters in a damaged heading are not read, so the l of 第l回 is not a Roman 50.
    """
    number = VOLUME_POSITION_NUMBERS.get(numeral) or parse_numeral(numeral.replace(" ", ""))
    if number is None and numeral.isalpha() and role is not Role.DAMAGED:
        return parse_western(numeral)
    return number


def _is_title_separated(boundary: str, rest: str) -> bool:
    """Return whether a heading's number is set apart from the rest of its line.

    `boundary` is the last character that the pattern matched, with any separator after it. This
    is true of 第五章 借火, （五）借火, 第五章 alone and 第五章（2）. It is false of 第五章借火 and
    of 第五章，借火, since prose has commas too.
    """
    if not rest or _PART_SUFFIX.fullmatch(rest):
        return True
    return not boundary.strip("，,").isalnum()


def _style(role: Role, style_group: str, prefix: str, numeral: str) -> str:
    """Return a candidate's style: what its pattern matched as `style`, with units simplified.

    A plain number is weak evidence, so its style also has its prefix and its kind of digits.
    Then 1、 and 一、 belong to different series.
    """
    style = style_group.replace(" ", "").translate(_TO_SIMPLIFIED_UNITS)
    if role is not Role.PLAIN_NUMBER:
        return style
    if _ROMAN_DIGIT.match(numeral):
        digits = "roman"
    elif numeral.isascii():
        digits = "arabic"
    else:
        digits = "chinese"
    return f"{patterns.normalize_prefix(prefix)} {style} {digits}"


def _form(role: Role, prefix: str, rest: str, *, is_whole_line: bool, is_separated: bool) -> Form:
    """Return how much a line looks like a heading, from what is before and after its number.

    `is_whole_line` says that all of `rest` could be a title. `Form` has an example of each result.
    """
    if role is Role.PLAIN_NUMBER:  # only punctuation sets these apart from prose
        if not _is_phrase(rest):
            return Form.PROSE
        return Form.TITLE if is_separated else Form.TIGHT
    if _is_prose_prefix(prefix):
        return Form.PROSE
    if role is Role.VOLUME and _END_MARKER.fullmatch(rest):  # 上卷·完 ends a volume
        return Form.PROSE
    if not is_separated:
        has_words_before = patterns.normalize_prefix(prefix) not in patterns.GENERIC_PREFIXES
        if has_words_before and rest.endswith(tuple("！？!?~～")):  # 《雾河》第一章写好了！
            return Form.PROSE
        has_title = _is_phrase(rest) and not _END_MARKER.fullmatch(rest)  # 第三幕完 ends an act
        return Form.TIGHT if has_title else Form.PROSE
    if not is_whole_line:
        return Form.GLUED
    prefix_has_letters = re.search(r"[^\W\d_]", prefix)
    return Form.TIGHT if prefix_has_letters else Form.TITLE


def _is_phrase(rest: str) -> bool:
    """Return whether the text after a number is a short title with no full stop.

    This is true of 人走了，账还在. It is false of 他走了。 and of a full line of prose that was
    wrapped to a fixed width.
    """
    max_length = patterns.MAX_SHORT_TITLE_LENGTH if "，" in rest else MAX_COMMALESS_PHRASE_LENGTH
    if len(rest) > max_length:
        return False
    return patterns.is_title(rest) and not patterns.FULL_STOP.search(rest)


def _is_prose_prefix(prefix: str) -> bool:
    """Return whether a prefix suggests that its line only mentions a heading.

    This is true of words that touch the number, as in 谈谈第一章, and of a link, as in
    下一章 第二章. It is false in 渡口闲账 第一章, 正文第一章 and 第一卷第一章.
    """
    touches_number = prefix[-1:].isalpha()
    if touches_number and not prefix.endswith("正文") and not VOLUME_PATTERN.search(prefix):
        return True
    return bool(_NAVIGATION_LINK.search(prefix))
