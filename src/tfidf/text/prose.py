"""Tell story from the lines that stand around it: titles, credits, contents and notices."""

import re

from tfidf.text.noise import ADVERT_WORDS
from tfidf.text.numerals import NUMERAL
from tfidf.text.script import HAN, fold_characters

LONGEST_BLURB = 1500  # characters
LONGEST_TITLE_PAGE = 3000
LONGEST_NOTICE = 300

_LINE = re.compile(r"^.*\S.*$", re.M)
_SENTENCE = re.compile(rf"{HAN}(?:.{{0,20}}[。．！？…”」!?]|[，,]{HAN}|{HAN}{{29}})")
_CONTENTS_ENTRY = re.compile(
    rf"\W*(?:正文)?\W*(?:第\s*{NUMERAL}\s*[章回节節话話卷部]|\d+[.、 ])[^。]{{0,60}}$"
)
_FIELD_NAMES = (
    "作者|[书書]名|[译譯]者|出版社?|[类類][型别別]|分[类類]|字[数數]|[状狀][态態]|[来來图圖]源"
    "|[录錄]入|[扫掃插][图圖画畫]|校[对對]|.{0,4}[标標][签籤]|.{0,4}[关關][键鍵][字词詞]"
    "|[主配]角|立意|作品[荣榮][誉譽]|[声聲]明|Title|Author"
)
_FIELD = re.compile(
    rf"\W*(?:{_FIELD_NAMES})\s*[:：]|[^。]{{0,40}}作者\s*[:：]|\W*《[^》]*》[^。]*$"
)
_NOTICE_WORD = re.compile(
    "本[书書站作文]|[电電]子[书書]|下[载載]|版[权權]|[转轉][载載]|[仅僅]供|商[业業]|正版|[删刪]除"
    r"|小[说說]|文[库庫]|[试試阅閱][读讀]|整理|txt|https?:|www\.",
    re.I,
)
_BLURB_NAMES = (
    r"\w{0,4}(?:[简簡]介|介[绍紹]|提要|文案\d?|梗概|[简簡][评評]|[赏賞]析)"
    "|[编編][辑輯](?:推[荐薦]|[评評][价價语語])"
)
_BLURB = re.compile(rf"\W*(?:{_BLURB_NAMES})\s*(?:[^\w\s]|$)")
_AUTHOR = re.compile(r"(?<!\w)作者\s*[:：]")
_BREAK = re.compile(r"\n\s*[-=*—_]{4,}\s*\n|\n(?:[^\S\n]*\n){3}")


def has_story(text: str) -> bool:
    return story_start(text) is not None


def story_start(text: str) -> int | None:
    """Where the first line of story begins, in a stretch that may have none."""
    blurb_end = 0
    for line in _LINE.finditer(text):
        if line.start() >= blurb_end and _BLURB.match(line[0]):
            blurb_end = _blurb_end(text, line.start())
        if line.start() >= blurb_end and _is_story(line[0]):
            return line.start()
    return None


def title_page_end(text: str) -> int:
    """Return where the last labelled line of a title page begins, or 0 if there is no such page.

    A title page names the author and has a blurb. All that stands between its labels, such as
    文案 and 内容标签, belongs to it, though it may read as story does.
    """
    lines = list(_LINE.finditer(text, 0, LONGEST_TITLE_PAGE))
    has_author = any(_AUTHOR.search(line[0]) for line in lines)
    has_blurb = any(_BLURB.match(line[0]) for line in lines)
    label_book = [line.start() for line in lines if _BLURB.match(line[0]) or _FIELD.match(line[0])]
    return label_book[-1] if has_author and has_blurb and label_book else 0


def _blurb_end(text: str, start: int) -> int:
    """A ruled line or a wide gap ends it. What goes on for too long is no blurb."""
    sentence = _SENTENCE.search(text, start)
    gap = _BREAK.search(text, sentence.end()) if sentence else None
    end = gap.start() if gap else len(text)
    return end if end - start <= LONGEST_BLURB else start


def _is_story(line: str) -> bool:
    """Accepts 那年冬天，刺客来了。 Rejects 作者：佚名 and 本书仅供预览，请勿转载。"""
    least = 2 if re.search("[。！？…”」]", line) else 1  # a sentence of story may have one
    a_notice = len(_NOTICE_WORD.findall(line)) >= least or ADVERT_WORDS.search(
        fold_characters(line)
    )
    known = a_notice or _FIELD.match(line) or _CONTENTS_ENTRY.match(line)
    return bool(_SENTENCE.search(line)) and not (known and len(line) <= LONGEST_NOTICE)
