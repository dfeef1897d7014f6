"""The kinds of noise that web copies have. Each is a pattern for the noise alone, not its line."""

import re
from collections.abc import Callable, Iterable

from tfidf.text.script import HAN, fold_characters

# The kinds of noise that web copies have. Each is a pattern for the noise alone, not its line.

# --- Never story, wherever it stands.

_TAGS = "a|b|i|u|p|br|hr|em|div|span|font|img|strong|center|script|html|head|meta|body|title|h[1-6]"
_BROKEN_REFERENCE = "&[a-z0-9]{2,6};"  # as &1t; for &lt;. The sound ones are decoded by now
_LETTER = "[a-z0-9ａ-ｚ０-９]"
_INITIAL = "(?:[zcs]h|[bpmfdtnlgkhjqxrzcsyw])"
_TONED = "[āáǎàēéěèīíǐìōóǒòūúǔùǖǘǚǜ]"

GUTENBERG = re.compile("^(?:Produced by |[ -~]*Project Gutenberg)[ -~]*$")
MARKUP = re.compile(
    rf"(?:<|{_BROKEN_REFERENCE})/?(?i:{_TAGS})(?: [ -;=?-~]{{0,300}})?/?>"
    rf"|{_BROKEN_REFERENCE}|<!--[ -~]{{0,200}}?-->"
    r"|\[(?:newpage|/?(?:[biu]|color|size|url|img)(?:=[!-Z^-~]*)?|[a-z]+:[\d-]+)\]"
    r"|\[\[rb:(?=[^>\n]*>[^\]\n]*\]\])|> ?[^\]>\n]{1,30}\]\]|\[chapter:"
)
# The host may have full-width letters, and what follows a scheme may be broken up by spaces.
ADDRESS = re.compile(
    r"h ?t ?t ?p ?s? ?: ?/ ?/(?: ?[!-~])*"
    rf"|[wｗ]{{3}}[.．。](?:{_LETTER}|[.．／/!-~])*"
    r"|(?<![a-z0-9.@-])[a-z0-9.@-]{1,80}[.．](?:com|net|org|cn|cc|tw|hk|info)(?![a-z])[!-~]*",
    re.IGNORECASE,
)
# The qNe2UU that a site adds after a paragraph, to trace who copied it.
TRACING_CODE = re.compile(r"(?<=[。！？…”」])(?=\w*[a-z])(?=\w+[A-Z0-9])[A-Za-z0-9]{5,8}$")
# The 1L before a post, in a forum that a story quotes.
FLOOR = re.compile(r"^\d{1,4}[Ll](?=[:：\s(（]|$)")
# The sè of 脸sè, which a site has put in the place of a character.
PINYIN = re.compile(
    rf"(?<![A-Za-z]){_INITIAL}?[iu]?{_TONED}(?:ng|[ioun])?(?![A-Za-z])(?:(?={HAN})|(?<=[^ ]))"
)

# --- Words that give a site or an author away. They are sought in folded text. Every choice begins
# with a plain character, which lets the regex engine skip most of a book.

# No story says these, except in quotation marks.
ADVERT_WORDS = re.compile(
    r"求(?:[个点下张]|一下)?(?:月票|推荐票|首订)"
    r"|求(?<![^\W\d跪拜续再藏阅赏票荐]求)(?:[个点下]|一下)?(?:收藏|订阅|打赏)(?![^\W\d求和啊啦呀哦])"
    "|最[新快]章节|全部章节|精彩章节|vip章节"
    "|最快更新|更新最快|无弹窗|免费(?:全文)?阅读|txt(?:全集|小说)?下载|电子书下载|首发域名|笔趣阁"
    "|请(?:大家)?(?:收藏|记住)本[站书]|本章未?完|未完待续|正在手打|手机用户请|重新刷新页面"
    r"|扔了\d+个(?:地雷|手榴弹|火箭炮|[浅深]水..)(?=\s|投掷|$)|灌溉\W?营养液|霸王票"
)
# Story says these too, so they count only beside an address or in a sentence that keeps returning.
SITE_WORDS = re.compile(
    "小说网|文学[网城]|中文网|书[库屋城阁吧友]|下载|阅读|首发|更新|章节|本[站书章文]|整理|域名|网址|txt"
)
# A sentence that keeps returning needs one of these, or two of those: 任务列表已更新 is story.
STAMP_WORDS = re.compile(
    "小说网|文学[网城]|中文网|书库|首发|更新时间|最快更新|章节|本[站章]|(?<![这那一每几])本书|电子书|预览"
    "|域名|网址|txt"
)
# These count only in a short aside, as after a title: （为盟主加更）.
VOTE_WORDS = re.compile("加更|补更|第.更|月票|推荐票")
# These count only in an author's note.
NOTE = re.compile(
    "更新|[加日停断双二三]更|存稿|卡文|开[文坑]|新[文书]|[本这上下]一?章|[本此]文|番外|完结|入v"
    "|预收|专栏|作者|读者|捉虫|评论|留言|收藏|订阅|月票|推荐|打赏|盟主|红包|地雷|手榴弹|火箭炮"
    r"|营养液|小天使|小可爱|么么|感谢|[谢多]谢大家|支持|继续努力|\d+[瓶个][；;]?$|投掷时间"
)
NOTE_OPENING = re.compile(
    r"作者有话要?说[:：]|^\W{0,3}(?:作者有话要?说|作者的话)(?:\W+|$)|^\W*题外话\W*$"
)
POSTSCRIPT = re.compile(r"[(（]?p\.?s\d?[:：.，,、 ]|题外话[:：]|感谢.*(?:霸王票|营养液的小天使)")


# Take a site's advert, or an author's plea, out of a line of story.

GAP = "\0"  # marks where an address was
SHORTEST_STAMP = 6  # Han characters
LONGEST_SITE_NAME, LONGEST_ASIDE = 12, 30  # characters

_BRACKETS, _QUOTES = "(（【[［", "“「"
# An aside in brackets, a quotation, or a sentence.
_SENTENCE = re.compile(
    r"[(（【\[［][^()（）【】\[\]［］]*[)）】\]］]|[“「][^”」]*[”」]?"
    r"|.[^(（【\[［“「。！？!?]*[。！？!?]*"
)
_CLAUSE = re.compile(r"[^，,；;…~～”」\s\0]*[，,；;…~～”」\s]*\0?")
_SPACE_IN_CHINESE = re.compile(r"(?<=[^\0-\x7f]) (?=[^\0-\x7f])")


def site_stems(lines: Iterable[str]) -> set[str]:
    """The sentences that have a site's words, less what changes between printings."""
    wordy = (line for line in lines if SITE_WORDS.search(fold_characters(line)))
    stems = (_stem(s) for line in wordy for s in _SENTENCE.findall(ADDRESS.sub("", line)))
    return {stem for stem in stems if len(stem) >= SHORTEST_STAMP and _speaks_as_a_site(stem)}


def _speaks_as_a_site(stem: str) -> bool:
    return bool(STAMP_WORDS.search(stem)) or len(SITE_WORDS.findall(stem)) > 1


def _stem(sentence: str) -> str:
    return "" if sentence[0] in _QUOTES else re.sub(r"[\W\d\0-\x7f]", "", fold_characters(sentence))


def without_adverts(line: str, stamps: set[str], drop: Callable[[str], str]) -> str:
    """`stamps` are the stems that keep returning. `drop` is given each piece that is removed."""
    if GAP in line:  # an advert with an address is often broken up by spaces too
        line = _SPACE_IN_CHINESE.sub("", line)
    folded = fold_characters(line)
    if any(words.search(folded) for words in (ADVERT_WORDS, SITE_WORDS, VOTE_WORDS)):
        line = "".join(_story_of(sentence, stamps, drop) for sentence in _SENTENCE.findall(line))
    return line.replace(GAP, " ").strip()


def _story_of(sentence: str, stamps: set[str], drop: Callable[[str], str]) -> str:
    """An aside or a stamp goes whole. Of any other sentence, only the site's clauses go."""
    if sentence[0] in _QUOTES:
        return sentence
    folded = fold_characters(sentence)
    sure = bool(ADVERT_WORDS.search(folded))
    pleads = sentence[0] in "(（" and len(sentence) <= LONGEST_ASIDE and VOTE_WORDS.search(folded)
    # A viewer inside the story may plead too, in 【】, but does not advertise.
    advertises = sentence[0] in _BRACKETS and sure and (sentence[0] in "(（" or "求" not in folded)
    if pleads or advertises or _stem(sentence) in stamps:
        return drop(sentence)
    clauses = _CLAUSE.findall(sentence)[:-1]
    if adverts := [at for at, clause in enumerate(clauses) if _is_advert(clause, sure)]:
        greeting = sure and GAP in sentence and len(clauses[-1]) < SHORTEST_STAMP  # 欢迎光临
        span = slice(adverts[0], None if greeting else adverts[-1] + 1)
        clauses[span] = [drop("".join(clauses[span])) + " "]
    return "".join(clauses)


def _is_advert(clause: str, beside_one: bool) -> bool:
    """Accepts 求月票 and 某某书屋 before an address; rejects 他打开 before one, and 更新了程序."""
    folded = fold_characters(clause)
    names_a_site = clause.endswith(GAP) and SITE_WORDS.search(folded[-LONGEST_SITE_NAME:])
    return bool(
        ADVERT_WORDS.search(folded) or names_a_site or (beside_one and SITE_WORDS.search(folded))
    )
