"""Detect where the sections of a text begin, from the headings that are printed in it.

This is the entry point of heading detection. The modules that it builds on define its terms:

- `patterns` has the table of headings, each with a *role* such as chapter or volume.
- `heading_lines` reads a line as a *heading line*, or candidate, with a *style* and a *form*.
- `unnumbered` adds titles with no number, which share a mark, a word or a *layout feature*.
- `chains` finds the best *chain* of headings in each style, and `ranking` compares the chains.
- `sequence` chooses one chain, and `gap_filling` finds its *lookalikes* and missing headings.

This module then completes the chapters' titles, and adds the sections between the chapters:
extras, volume lines and tables of contents (tocs).
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace

from tfidf.chapters import patterns
from tfidf.chapters.chains import Chain, body_ends
from tfidf.chapters.heading_lines import Form, HeadingLine, find_pattern_candidates
from tfidf.chapters.patterns import GENERIC_PREFIXES, Role, normalize_prefix
from tfidf.chapters.section import (
    CLOSING_WORDS,
    OPENING_WORDS,
    Section,
    label_from_title,
    unheaded_section,
)
from tfidf.chapters.sequence import choose_sequence
from tfidf.chapters.unnumbered import find_unnumbered_candidates
from tfidf.lazy_regex import lazy_regex
from tfidf.text.prose import has_story
from tfidf.text.script import remove_whitespace

MAX_DIVIDER_TEXT_LENGTH = 300  # characters: the few lines under a volume line or after a toc

_OPENING_EXTRA = lazy_regex(OPENING_WORDS)  # 楔子, 序
_CLOSING_EXTRA = lazy_regex(CLOSING_WORDS)  # 尾声, 后记
_BOOK_TITLE = lazy_regex(r"\s*《[^》]+》\s*")
_OPENING_BRACKETS = tuple("《〈【「『(（[")


def detect_headings(text: str, start: int, end: int) -> list[Section]:
    """Return the sections that begin in text[start:end], in order, or [] if it has no chapters.

    Each section has only its heading so far. `split` sets where it ends. The steps are:

    1. Find every line that might be a heading.
    2. Choose the chain of chapters among them.
    3. Complete each chapter's title, from a toc or from the lines below its heading.
    4. Make a section of each chapter. A final chapter 0 is a closing notice, and becomes an extra.
    5. Add the tocs, extras and volume lines.
    """
    candidates = find_heading_candidates(text, start, end)
    chain = choose_sequence(text, candidates, start, end)
    if chain is None:
        return []
    chapters = [_with_title_from_toc(text, chapter, chain) for chapter in chain.chapters]
    chapters = _with_titles_from_below(text, chapters, end)

    sections: dict[int, Section] = {}  # by their starts
    for chapter in chapters:
        repeat_end = chain.repeat_ends.get(chapter.start, 0)
        sections[chapter.start] = chapter.to_section("chapter", repeat_end=repeat_end)
    last = chapters[-1]
    if len(chapters) > 1 and last.number == 0:
        sections[last.start] = last.to_section("extra", label_from_title(last.title))
    for section in [*_toc_sections(chain, end), *_divider_sections(text, chain, candidates, end)]:
        sections.setdefault(section.start, section)
    return sorted(sections.values(), key=lambda section: section.start)


def find_heading_candidates(text: str, start: int, end: int) -> list[HeadingLine]:
    """Return every candidate in text[start:end], numbered or not, in the order of the text."""
    candidates = [
        *find_pattern_candidates(text, start, end),
        *find_unnumbered_candidates(text, start, end),
    ]
    return sorted(candidates, key=lambda candidate: candidate.start)


def _with_title_from_toc(text: str, chapter: HeadingLine, chain: Chain) -> HeadingLine:
    """Return the chapter with its toc entry's title, if its own title begins with those words.

    This finds where a title ends that runs on into a verse. If the toc has 第一回 借火, that is the
    whole heading in 第一回 借火江上往来人，但爱鲈鱼美。君看一叶舟。 A chapter whose form is `TITLE`
    and whose title is short is left as it is.
    """
    if chapter.form is Form.TITLE and len(chapter.title) <= patterns.MAX_SHORT_TITLE_LENGTH:
        return chapter
    entries = (entry for toc in chain.tocs for entry in toc if entry.number == chapter.number)
    for entry in entries:
        if letters := re.findall(r"\w", entry.title):
            # The heading may be spaced or punctuated differently from its entry.
            title_pattern = re.compile(r"\W{0,3}".join(letters))
            if match := title_pattern.match(text, chapter.title_start):
                return replace(chapter, title=entry.title, end=match.end())
    return chapter


def _with_titles_from_below(text: str, chapters: list[HeadingLine], end: int) -> list[HeadingLine]:
    """Return the chapters with titles from the lines below their headings, if the book has those.

    The lines are taken only if most chapters then have a title, and at least half of the new
    titles are distinct. A line that is the same under every heading is a website's stamp.
    """
    if chapters[0].role in (Role.VOLUME, Role.UNNUMBERED):  # under 卷一 is its first tale's title
        return chapters
    for _ in range(2):  # a title, and then the second half of a couplet
        extended = [
            _with_line_below(text, chapter, body_end)
            for chapter, body_end in zip(chapters, body_ends(chapters, end), strict=True)
        ]
        new_titles = [
            new.title for new, old in zip(extended, chapters, strict=True) if new is not old
        ]
        titled_count = sum(1 for chapter in extended if chapter.title)
        is_stamp = len(set(new_titles)) < len(new_titles) / 2
        if titled_count > len(chapters) / 2 and not is_stamp:
            chapters = extended
    return chapters


def _with_line_below(text: str, chapter: HeadingLine, body_end: int) -> HeadingLine:
    """Return the chapter with the next line added to its title, or else the same object.

    A chapter with no title takes any line that could be one. A chapter with a title takes only the
    second half of a couplet: different letters, and exactly as many.
    """
    match = patterns.match_title_below(text, chapter.end, body_end)
    if not match:
        return chapter
    below = match["title"].strip()
    is_second_half = (
        len(below) == len(chapter.title)
        and len(below) >= patterns.MIN_COUPLET_HALF_LENGTH
        and below != chapter.title
        and below.isalpha()
    )
    if chapter.title and not is_second_half:
        return chapter
    return replace(
        chapter,
        title=patterns.clean_title(f"{chapter.title}\u3000{below}"),
        title_start=chapter.title_start if chapter.title else match.start("title"),
        end=match.end(),
    )


def _toc_sections(chain: Chain, end: int) -> Iterator[Section]:
    """Yield a section of matter for each of the chain's tocs that does not interrupt a chapter.

    Such a toc comes before the first chapter, or has at most a few lines between it and the next
    chapter or the end. A list with more text after it stays in its chapter. `printed_toc` has
    already decided that these lines are no headings; this decides only whether they are counted.
    """
    # A list of plain numbers is far more likely a part of the story.
    if chain.role is Role.PLAIN_NUMBER:
        return
    boundaries = [*(chapter.start for chapter in chain.chapters), end]
    for toc in chain.tocs:
        toc_start = toc[0].start
        next_boundary = boundaries[bisect_right(boundaries, toc_start)]
        length_after = next_boundary - toc[-1].end
        if toc_start < boundaries[0] or 0 <= length_after <= MAX_DIVIDER_TEXT_LENGTH:
            yield unheaded_section(toc_start, "matter")


def _divider_sections(
    text: str, chain: Chain, candidates: list[HeadingLine], end: int
) -> Iterator[Section]:
    """Yield the sections that begin at headings other than chapters, from the last to the first.

    A line such as 后记 begins an extra if it has text and is no toc entry. A volume line or a
    lookalike with a few lines and no story under it is matter. With more, a lookalike begins an
    extra. So does a volume line, if a chapter 1 comes next or any chapter comes within a few
    lines; otherwise it stays in the chapter above.
    """
    chapters = {chapter.start: chapter for chapter in chain.chapters}
    dividers = _find_dividers(chain, candidates)
    toc_starts = [toc[0].start for toc in chain.tocs]
    boundaries = sorted({*chapters, *dividers, *toc_starts, end})
    later_styles: set[str] = set()
    for line in reversed(dividers.values()):
        body_end = boundaries[bisect_right(boundaries, line.start)]
        body = text[line.end : body_end]
        is_short = len(body) <= MAX_DIVIDER_TEXT_LENGTH
        if line.role is Role.EXTRA:
            may_be_toc_entry = line.start < chain.chapters[0].start and line.style in later_styles
            if _is_real_extra(line, body, may_be_toc_entry=may_be_toc_entry):
                yield line.to_section("extra", line.style)
        elif is_short and not has_story(body):
            yield unheaded_section(line.start, "matter")
        elif line.role is Role.UNNUMBERED:
            yield line.to_section("extra", label_from_title(line.title))
        elif body_end in chapters and (chapters[body_end].number == 1 or is_short):
            volume_name = text[line.start + len(line.prefix) : line.title_start]  # 第二卷
            yield line.to_section("extra", label_from_title(volume_name))
        later_styles.add(line.style)


def _find_dividers(chain: Chain, candidates: list[HeadingLine]) -> dict[int, HeadingLine]:
    """Return the headings that are not the chain's chapters, by their starts and in order.

    They are the chain's lookalikes, and the extras and larger units whose prefix is generic or like
    the chapters'. Among chapters like 渡口 第一章, the line 渡口 后记 is taken as the extra 后记,
    but 参见 后记 is not. An extra may also follow the title of a book: 《渡口》楔子.
    """
    chapters = chain.chapters
    divider_roles = {Role.EXTRA, Role.VOLUME, Role.CHAPTER} - {chain.role}
    if chain.role is Role.UNNUMBERED:  # then 第一章 is a part of one story
        divider_roles.remove(Role.CHAPTER)
    chapter_prefixes = {normalize_prefix(chapter.prefix) for chapter in chapters}
    prefix_words = tuple(prefix for prefix in chapter_prefixes if prefix.isalpha())
    taken = {start for chapter in chapters for start in (chapter.start, chapter.title_start)}

    dividers = {line.start: line for line in chain.lookalikes if line.start not in taken}
    # Among chapters like 第一卷 第二章, the line 第一卷 短篇 is a title rather than a volume line.
    title_starts = {start for start, line in dividers.items() if line.style in prefix_words}
    for line in candidates:
        if line.role not in divider_roles or line.form < Form.TIGHT or line.start in taken:
            continue
        if line.role is not Role.EXTRA and line.start in title_starts:
            continue
        prefix = normalize_prefix(line.prefix)
        has_usual_prefix = (
            prefix in GENERIC_PREFIXES
            or prefix in chapter_prefixes
            or prefix.startswith(prefix_words)
            or (line.role is Role.EXTRA and not line.title and _BOOK_TITLE.fullmatch(line.prefix))
        )
        if has_usual_prefix and not _is_quoted_title(line, chapters):
            dividers[line.start] = line
    return dict(sorted(dividers.items()))


def _is_quoted_title(line: HeadingLine, chapters: list[HeadingLine]) -> bool:
    """Return whether an extra's word is only the title of something in the story.

    It must be in brackets that the first chapter's heading lacks, and out of its usual place. This
    is true of a song called 《尾声》 before the last chapter, and of a letter's 【序】 after the
    first. It is false of 【序】 before the first chapter.
    """
    marks = line.prefix.strip()
    if not marks.startswith(_OPENING_BRACKETS) or marks == chapters[0].prefix.strip():
        return False
    is_too_late = _OPENING_EXTRA.match(line.style) and line.start > chapters[0].start
    is_too_early = _CLOSING_EXTRA.match(line.style) and line.start < chapters[-1].start
    return bool(is_too_late or is_too_early)


def _is_real_extra(line: HeadingLine, body: str, *, may_be_toc_entry: bool) -> bool:
    """Return whether a line such as 后记 begins an extra, whose text would be `body`.

    It must have some text. A line may be a toc entry if it is before the first chapter and its word
    occurs again: 后记 as the last entry has the preface under it. Such a line begins an extra only
    if it is an opening word, such as 楔子, with story under it.
    """
    if not remove_whitespace(body):
        return False
    if may_be_toc_entry:
        return bool(_OPENING_EXTRA.match(line.style)) and has_story(body)
    return True
