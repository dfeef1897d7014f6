"""Decide what is matter: the text that is known to be no story, and so is not counted.

There are three rules, in the order in which `split` applies them:

1. Project Gutenberg's licence is matter.
2. Story inside what was taken for matter, such as a prologue under the title page, is an extra.
3. Text that is about the book is matter: prefaces, blurbs and credits. It tells the plot early,
   and names the author more often than the hero.
"""

import re
from collections.abc import Iterator

from tfidf.chapters.section import OPENING_LABEL, UNTITLED_LABEL, Section, unheaded_section
from tfidf.lazy_regex import lazy_regex
from tfidf.text.paragraphs import Span
from tfidf.text.prose import has_story, story_start, title_page_end
from tfidf.text.script import HAN, fold_characters

MAX_PREFACE_LENGTH = 20_000  # characters: a longer section may hold chapters that were missed
# How often a section must use `_BOOK_WORDS` to be matter, for each 1,000 characters. Real prologues
# have under 1.5. Most prefaces have over 10, and the least has 2.1.
MIN_BOOK_WORD_RATE_IN_PREFACE = 2  # under a heading such as 序 or 前言
MIN_BOOK_WORD_RATE_ELSEWHERE = 8  # in any other extra before the first chapter
MIN_DISTINCT_BOOK_WORDS = 3
MAX_PREFACE_DIALOGUE_SHARE = 0.15  # of the lines: a story about a novelist has more

_GUTENBERG_HEADER_END = lazy_regex(
    r"\*\*\* ?START OF TH\w+ PROJECT GUTENBERG[^*]{0,300}(?:\*+|\n).*\n?"
)
_GUTENBERG_FOOTER_START = lazy_regex(
    r"\n(?P<line>(?:\*\*\* ?END OF TH\w+ PROJECT G|End of (?:th\w+ )?Project G).*)"
)
# A line with Chinese in it, unless it names Gutenberg or is a field such as "Title: 西遊記".
_CHINESE_LINE = lazy_regex(rf"^(?!\W*(?:[A-Za-z]+:|.*(?i:gutenberg))).*{HAN}", re.M)

# The regexes below are matched against folded text: simplified characters and small letters.
# Words that are used to talk about a book.
_BOOK_WORDS = lazy_regex(
    "小说|作者|作品|作家|读者|[本此全]书|这[本部]书|出版|翻译|译[本者文]|文学|主人公|写作|创作|版本"
    "|原着|人物|情节|故事|版权|编辑|印刷|定价|isbn|cip"
)
# The labels of extras that are always story, that may be about the book, and that always are.
_PROLOGUE_LABEL = lazy_regex("楔子|序[章幕曲]|引子|前传|prologue")
_PREFACE_LABEL = lazy_regex(r"(?<![秩程顺次工])序言?(?:[一二三四五\d]|$)|前言|引言|导言")
_EDITORIAL_LABEL = lazy_regex(
    "(?:译[者本]?|编者|代|推荐|校注|出版者?)(?:序|前言|导言|说明)|导读|凡例|内容(?:提要|简介)|作者简介"
)
# A fan translation has such lines above its prologue: 翻译：某某, or 仅供学习，禁止商用.
_CREDIT_LINE = lazy_regex(r"\w{1,6}[：:][^。]*$|.{0,60}(?:仅供|转载|转自|下载)")
# Narrower than `noise.SPEECH`, since a preface quotes its book in the middle of a line.
_DIALOGUE_LINE = lazy_regex(r"^[“「].*[”」]$|(?<!写)[说道问][：:][“「]")


def find_licences(text: str) -> list[Span]:
    """Return the spans of Project Gutenberg's header and footers, in the order of the text.

    The header runs from the top of the text, and counts only if it has no story. A footer runs to
    the next line of Chinese, since another volume may follow it, or else to the end.
    """
    spans = []
    for footer in _GUTENBERG_FOOTER_START.finditer(text):
        chinese_line = _CHINESE_LINE.search(text, footer.end())
        footer_end = chinese_line.start() if chinese_line else len(text)
        spans.append((footer.start("line"), footer_end))
    first_footer_start = spans[0][0] if spans else len(text)
    header_end = _GUTENBERG_HEADER_END.search(text, 0, first_footer_start)
    if header_end and not has_story(text[: header_end.start()]):
        spans.insert(0, (0, header_end.end()))
    return spans


def with_unheaded_story_as_extras(text: str, sections: list[Section]) -> Iterator[Section]:
    """Yield the sections, and a new extra at the first line of story inside any matter.

    Before the first counted section, the extra is labelled 开篇 and a title page is skipped. Later,
    it is labelled 无题. The caller must set the ends of the sections again.
    """
    is_before_story = True
    for section in sections:
        yield section
        if section.is_counted:
            is_before_story = False
            continue
        search_start = section.story_start
        if is_before_story:
            search_start += title_page_end(text[search_start : section.end])
        offset = story_start(text[search_start : section.end])
        if offset is not None:
            label = OPENING_LABEL if is_before_story else UNTITLED_LABEL
            yield unheaded_section(search_start + offset, "extra", label)


def with_prefaces_as_matter(text: str, sections: list[Section]) -> list[Section]:
    """Return the sections, with each extra that is about the book changed to matter.

    A book with no chapters is left alone. So is the text just before a chapter 2 that has no
    chapter 1, since that is where chapter 1 must be.
    """
    first_chapter_index = next((i for i, s in enumerate(sections) if s.kind == "chapter"), None)
    if first_chapter_index is None:
        return sections
    lacks_chapter_one = sections[first_chapter_index].number == 2
    result = list(sections)
    for index, section in enumerate(sections):
        may_be_chapter_one = lacks_chapter_one and index == first_chapter_index - 1
        if section.kind != "extra" or may_be_chapter_one:
            continue
        if _is_about_the_book(text, section, is_before_chapters=index < first_chapter_index):
            printed_label = "" if section.label == OPENING_LABEL else section.label
            title = section.title or printed_label
            result[index] = section._replace(label="", kind="matter", title=title)
    return result


def _is_about_the_book(text: str, extra: Section, *, is_before_chapters: bool) -> bool:
    """Return whether an extra is no story, by its heading and its words.

    This is true of 译本序, and never of 楔子 or of a very long extra. A plain 序 may be either, so
    its words decide. They also decide for any other extra that comes before the chapters.
    """
    label = fold_characters(extra.label)
    if _PROLOGUE_LABEL.match(label) or extra.characters > MAX_PREFACE_LENGTH:
        return False
    if _EDITORIAL_LABEL.search(label):
        return True
    body = text[extra.story_start : extra.end]
    if _PREFACE_LABEL.search(label):
        return _book_word_rate(body) >= MIN_BOOK_WORD_RATE_IN_PREFACE
    return is_before_chapters and _book_word_rate(body) >= MIN_BOOK_WORD_RATE_ELSEWHERE


def _book_word_rate(text: str) -> float:
    """Return the occurrences of words such as 作者 and 出版 in each 1,000 characters of a text.

    Lines of credits are left out. The rate is 0 for a text with much dialogue, or with only one or
    two different such words.
    """
    stripped_lines = map(str.strip, fold_characters(text).split("\n"))
    lines = [line for line in stripped_lines if line and not _CREDIT_LINE.match(line)]
    prose = "".join(lines)
    occurrences = _BOOK_WORDS.findall(prose)
    dialogue_lines = [line for line in lines if _DIALOGUE_LINE.search(line)]
    has_few_book_words = len(set(occurrences)) < MIN_DISTINCT_BOOK_WORDS
    has_much_dialogue = len(dialogue_lines) > MAX_PREFACE_DIALOGUE_SHARE * len(lines)
    if has_few_book_words or has_much_dialogue:
        return 0
    return 1000 * len(occurrences) / len(prose)
