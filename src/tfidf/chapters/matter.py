"""Matter is only what is known to be no story: a title page, contents, a licence or a copy."""

import re
from collections.abc import Iterator

from tfidf.chapters.section import OPENING, UNTITLED, Section, section_at
from tfidf.text.paragraphs import Span
from tfidf.text.prose import has_story, story_start, title_page_end
from tfidf.text.script import HAN, fold_characters, remove_whitespace

# Matter is only what is known to be no story: a title page, contents, a licence or a copy.

COPY_SAMPLE = 100  # characters: stretches that open alike for this long are not alike by chance

_HEADER_END = re.compile(r"\*\*\* ?START OF TH\w+ PROJECT GUTENBERG[^*]{0,300}(?:\*+|\n).*\n?")
_FOOTER = re.compile(r"\n((?:\*\*\* ?END OF TH\w+ PROJECT G|End of (?:th\w+ )?Project G).*)")
_CHINESE_LINE = re.compile(rf"^(?!\W*(?:[A-Za-z]+:|.*(?i:gutenberg))).*{HAN}", re.M)


def licences(text: str) -> list[Span]:
    """Project Gutenberg's header, and each footer as far as the next line of Chinese."""
    spans = []
    for footer in _FOOTER.finditer(text):
        chinese = _CHINESE_LINE.search(text, footer.end())
        spans.append((footer.start(1), chinese.start() if chinese else len(text)))
    header = _HEADER_END.search(text, 0, spans[0][0] if spans else len(text))
    if header and not has_story(text[: header.start()]):
        spans.insert(0, (0, header.end()))
    return spans


def with_story_counted(text: str, sections: list[Section]) -> Iterator[Section]:
    """Story in what was taken for matter becomes an extra, from its first line on."""
    label = OPENING
    for section in sections:
        yield section
        if section.counted:
            label = UNTITLED
            continue
        start = section.story_start
        if label == OPENING:
            start += title_page_end(text[start : section.end])
        if (at := story_start(text[start : section.end])) is not None:
            yield section_at(start + at, "extra", label)


def with_copies_as_matter(text: str, sections: list[Section]) -> Iterator[Section]:
    """Set aside a chapter that is pasted again, under its own number or with no heading.

    A copy has no story that the first printing lacks. A revised chapter is no copy.
    """
    seen: dict[tuple[str, int | None], str] = {}
    for section in sections:
        story = text[section.story_start : section.end] if section.counted else ""
        opening = remove_whitespace(story[: 3 * COPY_SAMPLE])[:COPY_SAMPLE]
        key, distinctive = (opening, section.number), section.number or len(opening) == COPY_SAMPLE
        if opening and distinctive and key in seen and adds_nothing(story, seen[key]):
            yield section_at(section.start, "matter")
            continue
        seen.setdefault(key, story)
        yield section
        start = story.lstrip()[:COPY_SAMPLE]
        if len(start) == COPY_SAMPLE and story.count(start[:20]) == 2:
            again = story.rindex(start)
            if remove_whitespace(story[:again]) == remove_whitespace(story[again:]):
                yield section_at(section.story_start + again, "matter")


def adds_nothing(copy: str, first: str) -> bool:
    """Return whether every line of story in the copy is in the first text too."""
    known = remove_whitespace(first)
    return not has_story(
        "\n".join(line for line in copy.split("\n") if remove_whitespace(line) not in known)
    )


# Find the text that is about the book, and no part of its story: prefaces, blurbs and credits.
#
# It tells the plot early, and names the author more often than the hero.

MAX_PREFACE_LENGTH = 20_000  # characters: a longer section may hold chapters that were missed
# How often a section must use `_BOOK_WORDS`, for each 1,000 characters. Real prologues have under
# 1.5. Most prefaces have over 10, and the least has 2.1.
MIN_RATE_IN_A_PREFACE = 2
MIN_RATE_ELSEWHERE = 8
MIN_DISTINCT_WORDS = 3
MAX_DIALOGUE_SHARE = 0.15  # of the lines: a story about a novelist has more

_BOOK_WORDS = re.compile(
    "小说|作者|作品|作家|读者|[本此全]书|这[本部]书|出版|翻译|译[本者文]|文学|主人公|写作|创作|版本"
    "|原着|人物|情节|故事|版权|编辑|印刷|定价|isbn|cip"
)
# These are matched against an extra's folded word.
_PROLOGUE = re.compile("楔子|序[章幕曲]|引子|前传|prologue")
_PREFACE = re.compile(r"(?<![秩程顺次工])序言?(?:[一二三四五\d]|$)|前言|引言|导言")
_BY_SOMEONE_ELSE = re.compile(
    "(?:译[者本]?|编者|代|推荐|校注|出版者?)(?:序|前言|导言|说明)|导读|凡例|内容(?:提要|简介)|作者简介"
)
# A fan translation has such lines above its prologue: 翻译：某某, or 仅供学习，禁止商用.
_CREDIT = re.compile(r"\w{1,6}[：:][^。]*$|.{0,60}(?:仅供|转载|转自|下载)")
_DIALOGUE = re.compile(r"^[“「].*[”」]$|(?<!写)[说道问][：:][“「]")


def with_prefaces_as_matter(text: str, sections: list[Section]) -> list[Section]:
    """Return the sections, with each extra that is about the book changed to matter.

    A book with no chapters is left alone. So is the text just before a chapter 2 that has no
    chapter 1, since that is where chapter 1 must be.
    """
    first = next((at for at, section in enumerate(sections) if section.kind == "chapter"), None)
    if first is None:
        return sections
    result = list(sections)
    for at, section in enumerate(sections):
        hides_chapter_one = at == first - 1 and sections[first].number == 2
        if section.kind != "extra" or hides_chapter_one:
            continue
        if _is_about_the_book(text, section, is_in_front=at < first):
            title = section.title or ("" if section.label == OPENING else section.label)
            result[at] = section._replace(label="", kind="matter", title=title)
    return result


def _is_about_the_book(text: str, extra: Section, *, is_in_front: bool) -> bool:
    """Return whether an extra is no story, by its heading and its words.

    译本序 is about the book, and 楔子 never is. A plain 序 may be either, so its words decide.
    """
    word = fold_characters(extra.label)
    if _PROLOGUE.match(word) or extra.characters > MAX_PREFACE_LENGTH:
        return False
    if _BY_SOMEONE_ELSE.search(word):
        return True
    story = text[extra.story_start : extra.end]
    if _PREFACE.search(word):
        return _rate_of_book_words(story) >= MIN_RATE_IN_A_PREFACE
    return is_in_front and _rate_of_book_words(story) >= MIN_RATE_ELSEWHERE


def _rate_of_book_words(text: str) -> float:
    """Return the uses of words such as 作者 and 出版 in 1,000 characters of a text.

    It is 0 for a text with much dialogue, or with only one or two of those words.
    """
    stripped = map(str.strip, fold_characters(text).split("\n"))
    lines = [line for line in stripped if line and not _CREDIT.match(line)]
    prose = "".join(lines)
    found = _BOOK_WORDS.findall(prose)
    dialogue = sum(bool(_DIALOGUE.search(line)) for line in lines)
    if len(set(found)) < MIN_DISTINCT_WORDS or dialogue > MAX_DIALOGUE_SHARE * len(lines):
        return 0
    return 1000 * len(found) / len(prose)
