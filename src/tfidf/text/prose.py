"""Tell story from the lines that stand around it: titles, credits, blurbs, contents and notices."""

import re

from tfidf.lazy_regex import lazy_regex
from tfidf.text.noise import ADVERT_WORDS
from tfidf.text.numerals import CHAPTER_UNIT, ORDINAL, VOLUME_UNIT
from tfidf.text.script import HAN, fold_characters

# In characters. A blurb is the summary that advertises a book. Longer text is not taken for one.
MAX_BLURB_LENGTH = 1500
# In characters. A title page is looked for only this far into a text.
MAX_TITLE_PAGE_LENGTH = 3000
# In characters. A longer line is not taken for a notice, a credit or a numbered title.
MAX_NOTICE_LINE_LENGTH = 300

_NONBLANK_LINE = lazy_regex(r"^.*\S.*$", re.M)
# A sign of a Chinese sentence. It is a Chinese character, followed by one of these: the end of a
# sentence within 20 characters, a comma and more Chinese, or 29 more Chinese characters.
_SIGN_OF_SENTENCE = lazy_regex(rf"{HAN}(?:.{{0,20}}[。．！？…”」!?]|[，,]{HAN}|{HAN}{{29}})")
# 第五章 or "5.", and then a short title that has no 。 in it. Such a line is no sign of story,
# whether it is a heading or an entry in a table of contents. `chapters.printed_toc` decides which.
_NUMBERED_TITLE_LINE = lazy_regex(
    rf"\W*(?:正文)?\W*(?:{ORDINAL}(?:{CHAPTER_UNIT}|{VOLUME_UNIT})|\d+[.、 ])[^。]{{0,60}}$"
)
# The labels of the facts on a title page, such as its author and genre. Add a new label here.
_METADATA_LABELS = (
    "作者|[书書]名|[译譯]者|出版社?|[类類][型别別]|分[类類]|字[数數]|[状狀][态態]|[来來图圖]源"
    "|[录錄]入|[扫掃插][图圖画畫]|校[对對]|.{0,4}[标標][签籤]|.{0,4}[关關][键鍵][字词詞]"
    "|[主配]角|立意|作品[荣榮][誉譽]|[声聲]明|Title|Author"
)
_METADATA_LINE = lazy_regex(
    rf"\W*(?:{_METADATA_LABELS})\s*[:：]"  # a label and a colon: 类型：武侠
    r"|[^。]{0,40}作者\s*[:：]"  # a title and its author: 雾河 作者：佚名
    r"|\W*《[^》]*》[^。]*$"  # a title in 《》, with no 。 after it
)
# A word that notices about copyright and downloads use.
_NOTICE_WORD = lazy_regex(
    "本[书書站作文]|[电電]子[书書]|下[载載]|版[权權]|[转轉][载載]|[仅僅]供|商[业業]|正版|[删刪]除"
    r"|小[说說]|文[库庫]|[试試阅閱][读讀]|整理|txt|https?:|www\.",
    re.I,
)
# The words that introduce a blurb, such as 内容简介, 文案 and 编辑推荐. Add a new one here.
_BLURB_LABELS = (
    r"\w{0,4}(?:[简簡]介|介[绍紹]|提要|文案\d?|梗概|[简簡][评評]|[赏賞]析)"
    "|[编編][辑輯](?:推[荐薦]|[评評][价價语語])"
)
# The first line of a blurb: one of those words, and then punctuation or the end of the line.
_BLURB_OPENING = lazy_regex(rf"\W*(?:{_BLURB_LABELS})\s*(?:[^\w\s]|$)")
# What ends a blurb: a ruled line such as ----, or three blank lines.
_BLURB_DIVIDER = lazy_regex(r"\n\s*[-=*—_]{4,}\s*\n|\n(?:[^\S\n]*\n){3}")
# 作者 and a colon, but not as the end of a longer word.
_AUTHOR_LABEL = lazy_regex(r"(?<!\w)作者\s*[:：]")
# A finished sentence at the end of a line. A site's preview ends in "..." instead.
_FINISHED_LINE = lazy_regex(r"(?:[。．！？…—”」』!?\"]|(?<!\.)\.)[\s）)】’]*$")
# What a site prints in place of a chapter's text, or of the rest of it.
_PLACEHOLDER = lazy_regex("本章|章节|手打|订阅|防盗|付费|试读|锁定|稍后再")


def has_story(text: str) -> bool:
    """Return whether any line of the text, outside a blurb, reads as story."""
    return story_start(text) is not None


def is_cut_off(text: str) -> bool:
    """Return whether a very short chapter's text shows that some of it is missing.

    This is true if it has no story, if it has a site's words such as 本章已锁定, or if its story
    stops in mid-sentence: 他推开门，看见. It is false of 他推开门，走了。 with a signature below.
    """
    story_lines = list(filter(_is_story_line, text.split("\n")))
    if not story_lines or _PLACEHOLDER.search(fold_characters(text)):
        return True
    return not _FINISHED_LINE.search(story_lines[-1])


def story_start(text: str) -> int | None:
    """Return the offset of the first line of story, or None if there is none.

    A blurb is skipped, although its sentences read as story does.
    """
    blurb_end = 0
    for line in _NONBLANK_LINE.finditer(text):
        if line.start() >= blurb_end and _BLURB_OPENING.match(line[0]):
            blurb_end = _blurb_end(text, line.start())
        if line.start() >= blurb_end and _is_story_line(line[0]):
            return line.start()
    return None


def title_page_end(text: str) -> int:
    """Return where the last labelled line of a title page begins, or 0 if there is no such page.

    A title page names the author and has a blurb. All that stands between its labels, such as
    文案 and 内容标签, belongs to it, though it may read as story does.
    """
    lines = list(_NONBLANK_LINE.finditer(text, 0, MAX_TITLE_PAGE_LENGTH))
    has_author = any(_AUTHOR_LABEL.search(line[0]) for line in lines)
    has_blurb = any(_BLURB_OPENING.match(line[0]) for line in lines)
    if not (has_author and has_blurb):
        return 0
    return max(
        line.start()
        for line in lines
        if _BLURB_OPENING.match(line[0]) or _METADATA_LINE.match(line[0])
    )


def _blurb_end(text: str, start: int) -> int:
    """Return the offset at which the blurb that begins at `start` ends.

    It ends at the first divider after its first sentence, or else at the end of the text. If that
    would make it too long for a blurb, it is not one, and the result is `start`.
    """
    first_sentence = _SIGN_OF_SENTENCE.search(text, start)
    divider = _BLURB_DIVIDER.search(text, first_sentence.end()) if first_sentence else None
    end = divider.start() if divider else len(text)
    return end if end - start <= MAX_BLURB_LENGTH else start


def _is_story_line(line: str) -> bool:
    """Return whether a line has a Chinese sentence, and is no notice, credit or numbered title.

    This is true of 那年冬天，刺客来了。 It is false of 作者：佚名 and of 本书仅供预览，请勿转载。
    """
    if not _SIGN_OF_SENTENCE.search(line):
        return False
    if len(line) > MAX_NOTICE_LINE_LENGTH:
        return True
    return not (_is_notice(line) or _METADATA_LINE.match(line) or _NUMBERED_TITLE_LINE.match(line))


def _is_notice(line: str) -> bool:
    """Return whether a line has the words of a copyright notice or an advert.

    A sentence of story may have one notice word, so a line with a finished sentence needs two.
    This is true of 本书仅供预览，请勿转载。 It is false of 他整理了一下衣服。
    """
    has_finished_sentence = re.search("[。！？…”」]", line)
    min_word_count = 2 if has_finished_sentence else 1
    if len(_NOTICE_WORD.findall(line)) >= min_word_count:
        return True
    return bool(ADVERT_WORDS.search(fold_characters(line)))
