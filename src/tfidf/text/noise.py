"""The patterns of the noise in web copies of books, and the removal of adverts from a line.

Each pattern matches only the noise, not the whole line, so the story around it can stay. Add a new
kind of noise to the group that says how sure a sign it is. `cleaning` applies the patterns.

A "stamp" is a sentence that a site prints in many chapters, such as
更新时间：2020-1-5 本章字数：3000. Stamps are compared by their keys, which leave out the parts that
change. The key of that one is 更新时间本章字数.
"""

import re
from collections.abc import Callable, Iterable

from tfidf.lazy_regex import lazy_regex
from tfidf.text.script import HAN, fold_characters

# Stands where a web address was removed, until the words beside it have been judged.
ADDRESS_PLACEHOLDER = "\0"

# In Chinese characters. A sentence with a shorter key is never a stamp.
MIN_STAMP_KEY_LENGTH = 6
# In characters. A site's name is looked for only this far back from the end of its address.
MAX_SITE_NAME_LENGTH = 12
# In characters. A longer remark in brackets is not taken for a request for votes.
MAX_VOTE_REQUEST_LENGTH = 30
# In characters. A last clause as short as 欢迎光临 is removed with the advert before it.
MAX_ADVERT_GREETING_LENGTH = 5

# Group 1: text that is never story, wherever it stands. It is looked for in the text as printed.

_HTML_TAG_NAMES = (
    "a|b|i|u|p|br|hr|em|div|span|font|img|strong|center|script|html|head|meta|body|title|h[1-6]"
)
# A damaged character reference, such as &1t; for &lt;. Correct ones were decoded on reading.
_BROKEN_REFERENCE = "&[a-z0-9]{2,6};"
_HOST_CHAR = "[a-z0-9ａ-ｚ０-９]"
_PINYIN_INITIAL = "(?:[zcs]h|[bpmfdtnlgkhjqxrzcsyw])"
TONED_VOWELS = "āáǎàēéěèīíǐìōóǒòūúǔùǖǘǚǜ"

# A whole line of ASCII that begins with "Produced by" or names Project Gutenberg.
GUTENBERG_CREDIT = lazy_regex("^(?:Produced by |[ -~]*Project Gutenberg)[ -~]*$")
MARKUP = lazy_regex(
    # An HTML tag, whose < may have become a broken reference.
    rf"(?:<|{_BROKEN_REFERENCE})/?(?i:{_HTML_TAG_NAMES})(?: [ -;=?-~]{{0,300}})?/?>"
    # A broken reference alone, or an HTML comment.
    rf"|{_BROKEN_REFERENCE}|<!--[ -~]{{0,200}}?-->"
    # A tag in square brackets: [newpage], [b], [/color], [size=3] or [jump:2].
    r"|\[(?:newpage|/?(?:[biu]|color|size|url|img)(?:=[!-Z^-~]*)?|[a-z]+:[\d-]+)\]"
    # A picture in Markdown, with its description: ![封面](cover.jpg).
    r"|!\[[^\]]{0,200}\](?:\((?:[^()]|\([^()]*\))*\)|\[[^\]]{0,50}\])"
    # The parts of [[rb:灯笼 > denglong]] on either side of its word, and the start of [chapter:…].
    r"|\[\[rb:(?=[^>\n]*>[^\]\n]*\]\])|> ?[^\]>\n]{1,30}\]\]|\[chapter:"
)
WEB_ADDRESS = lazy_regex(
    # http:// or https:// and the ASCII after it, all of which may be broken up by single spaces.
    r"h ?t ?t ?p ?s? ?: ?/ ?/(?: ?[!-~])*"
    # www. and what follows it, which may be in full-width letters.
    rf"|[wｗ]{{3}}[.．。](?:{_HOST_CHAR}|[.．／/!-~])*"
    # A host or an email address with a common ending, such as example.com, and the ASCII after it.
    r"|(?<![a-z0-9.@-])[a-z0-9.@-]{1,80}[.．](?:com|net|org|cn|cc|tw|hk|info)(?![a-z])[!-~]*",
    re.IGNORECASE,
)
# A code such as qNe2UU, which a site adds after a paragraph's last sentence to trace who copied it.
TRACING_CODE = lazy_regex(r"(?<=[。！？…”」])(?=\w*[a-z])(?=\w+[A-Z0-9])[A-Za-z0-9]{5,8}$")
# The 1L before a post, in a forum that a story quotes.
FORUM_POST_NUMBER = lazy_regex(r"^\d{1,4}[Ll](?=[:：\s(（]|$)")
# A syllable with a tone mark, which a site has put in the place of a character: the sè of 脸sè.
# It must come before a Chinese character, or after any character but a space.
PINYIN_SYLLABLE = lazy_regex(
    rf"(?<![A-Za-z]){_PINYIN_INITIAL}?[iu]?[{TONED_VOWELS}](?:ng|[ioun])?(?![A-Za-z])"
    rf"(?:(?={HAN})|(?<=[^ ]))"
)
_NOTE_LABEL = "(?:[译譯]者?|[编編][者辑輯]?|校者?|作者)[注註按]|原[注註]"
_IN_BRACKETS = r"(?:[^()（）【】\[\]〔〕]|[(（][^()（）]*[)）])"  # a character, or an inner remark
# A translator's or an editor's note, which says so at its start or its end. It is in brackets, as
# （译注：一种乐器） and （一种乐器——译者） are, or is a line that begins with its label or mark.
# Whatever it matches must have a character of `cleaning._NOTE_CHAR`.
TRANSLATORS_NOTE = lazy_regex(
    rf"[(（【\[〔][*＊ ]?(?:{_NOTE_LABEL})\d*[:：，, ]{_IN_BRACKETS}*[)）】\]〕]"
    rf"|[(（【\[〔]{_IN_BRACKETS}*[-—―─。](?:{_NOTE_LABEL}|[译譯]者)。?[)）】\]〕]"
    # A bare 注 counts only after a word, and not in a game's message.
    rf"|(?<=[\w》”」])[(（][注註]\d*[:：]{_IN_BRACKETS}*[)）](?![^【]*】)"
    rf"|^\W?(?:{_NOTE_LABEL})\d*[:：][^)）】\]〕]*$"
    rf"|^(?:[①-⑳*＊]|\W\d+\W).*[-—―─](?:{_NOTE_LABEL}|[译譯]者)。?$"
)

# Group 2: words that show a site or the author speaking. They are looked for in folded text, so
# write them in simplified script and lower case. In ADVERT_WORDS, SITE_WORDS and VOTE_WORDS, begin
# every alternative with a plain character, which lets the regex engine skip most of a book.

# Words that no story uses, except in quotation marks.
ADVERT_WORDS = lazy_regex(
    # A request for votes: 求月票.
    r"求(?:[个点下张]|一下)?(?:月票|推荐票|首订)"
    # A request that story can make too. It must stand apart from other words, unless they belong
    # to such requests: 跪求收藏 matches, and 纷纷跪下求打赏 does not.
    r"|求(?<![^\W\d跪拜续再藏阅赏票荐]求)(?:[个点下]|一下)?(?:收藏|订阅|打赏)(?![^\W\d求和啊啦呀哦])"
    # A site's slogans and instructions.
    "|最[新快]章节|全部章节|精彩章节|vip章节"
    "|最快更新|更新最快|无弹窗|免费(?:全文)?阅读|txt(?:全集|小说)?下载|电子书下载|首发域名|笔趣阁"
    "|请(?:大家)?(?:收藏|记住)本[站书]|本章未?完|未完待续|正在手打|手机用户请|重新刷新页面"
    # A list of readers' gifts, which have the names of weapons: 芝士扔了3个手榴弹.
    r"|扔了\d+个(?:地雷|手榴弹|火箭炮|[浅深]水..)(?=\s|投掷|$)|灌溉\W?营养液|霸王票"
)
# Words of sites that story uses too. They count only before an address, in a sentence that has one
# of the ADVERT_WORDS, or in a stamp.
SITE_WORDS = lazy_regex(
    "小说网|文学[网城]|中文网|书[库屋城阁吧友]|下载|阅读|首发|更新|章节|本[站书章文]|整理|域名|网址|txt"
)
# A stamp needs one of these words or two of the SITE_WORDS. So 任务列表已更新 is story, however
# often it is repeated.
STAMP_WORDS = lazy_regex(
    "小说网|文学[网城]|中文网|书库|首发|更新时间|最快更新|章节|本[站章]|(?<![这那一每几])本书|电子书|预览"
    "|域名|网址|txt"
)
# Words about votes and extra chapters. They count only in a short remark in round brackets, as
# after a title: （为盟主加更）.
VOTE_WORDS = lazy_regex("加更|补更|第.更|月票|推荐票")
# Words about updates, readers, gifts and thanks. They count only in an author's note.
AUTHOR_NOTE_WORDS = lazy_regex(
    "更新|[加日停断双二三]更|存稿|卡文|开[文坑]|新[文书]|[本这上下]一?章|[本此]文|番外|完结|入v"
    "|预收|专栏|作者|读者|捉虫|评论|留言|收藏|订阅|月票|推荐|打赏|盟主|红包|地雷|手榴弹|火箭炮"
    r"|营养液|小天使|小可爱|么么|感谢|[谢多]谢大家|支持|继续努力|\d+[瓶个][；;]?$|投掷时间"
)
# Words about the book itself, its pages or its readers. They count only in a sentence that recurs
# at the top or foot of many chapters.
PUBLISHING_WORDS = lazy_regex(
    f"{STAMP_WORDS.pattern}|作者[:：]|书友|[上下]一章|[本全]文|字数|手机版|百度|公众号|转载|版权"
    "|手打|月票|推荐票|提醒您|欢迎您"
)
# Words of publishing that story uses too, as in 他合上小说。 In a recurring sentence that has
# punctuation, they count only with one of the APPEAL_WORDS.
BOOKISH_WORDS = lazy_regex(
    "作者|作品|小说|读者|书签|书架|目录|[上下]一页|网站|独家|免费|制作|校对|收藏|订阅|阅读"
)
APPEAL_WORDS = lazy_regex("请|您|大家|欢迎|更多|尽在|支持|提供|点击|加入|返回|^本")
# The signs of a credit or a running header, in a recurring line that has no punctuation:
# 某某斋出品, 某某 著, 文/某某, or a book's title. Folding may turn 著 into 着.
CREDIT_WORDS = lazy_regex(
    r"出品|出版|全集|原创|整理|录入|扫描|汉化|翻译|分享|首页|书[屋城吧院盟]|文库|论坛|社区|工作室"
    r"|网\W*$|[\s原编][著着译]\W*$|文[/／]|\bby\b|^《.+》"
)
# Words for a day off, as printed. They count only near the end of a chapter, with WRITING_WORDS.
DAY_OFF_WORDS = lazy_regex(r"[请請](?:个|個|.?天)?假|[停断斷]更(?=\W|$|[了通公说說]|.天)")
# Words for writing a serial. Anyone may read 一章 or open a 大纲, so those need an author's verb.
WRITING_WORDS = lazy_regex(
    "[加补两双]更(?![加多好是大])|(?:没有?|不|无法|恢复|正常|照常|暂停)更新|更不了"
    "|码字|卡文|存稿|书友|[补欠更][的了上]?(?:[一两]章|章节)|[一两]章补|[理捋]一?下?[大细]纲"
    "|各位读者|读者(?:朋友|大大|老爷)"
)
# The line above the box in which a platform prints an author's note, as printed: 某某 · 作家说.
# It may lack the pen name, and may then be the tag of a character's speech: 作家说：.
WRITERS_BOX_LABEL = lazy_regex(
    r"^(?:[^，。“「]{0,20}(?:(?P<signed>[·•・|｜])|\s))?\W*作家(?:[说說]|的[话話])[^\w“「]*$"
)
# The label that begins an author's note: 作者有话要说 with a colon anywhere in a line, that or
# 作者的话 at the start of a line, or 题外话 alone on its line.
AUTHOR_NOTE_LABEL = lazy_regex(
    r"作者有话要?说[:：]|^\W{0,3}(?:作者有话要?说|作者的话)(?:\W+|$)|^\W*题外话\W*$"
)
# The start of an author's note of one line: "ps:", 题外话 with a colon, or thanks for gifts.
POSTSCRIPT = lazy_regex(r"[(（]?p\.?s\d?[:：.，,、 ]|题外话[:：]|感谢.*(?:霸王票|营养液的小天使)")

# Speech, which is a sign of story: a quotation that opens the line or has punctuation in it.
# A quoted word, as in 所谓“加更”, is not speech.
SPEECH = lazy_regex('^[“「『"]|[，。！？…—][”」』"]|[“「].*[，。！？…].*[”」]')

# The pieces that a line is divided into, so that an advert can be removed alone.

_ROUND_BRACKETS = "(（"
_SQUARE_BRACKETS = "【[［"
_OPENING_QUOTES = "“「"
# What this module calls a sentence. The sentences of a line cover all of it.
_SENTENCE_OR_REMARK = lazy_regex(
    r"[(（【\[［][^()（）【】\[\]［］]*[)）】\]］]"  # a remark in brackets
    r"|[“「][^”」]*[”」]?"  # a quotation
    r"|.[^(（【\[［“「。！？!?]*[。！？!?]*"  # other text, up to one of those or a sentence's end
)
# A clause, with the punctuation, the white space and the address placeholder that end it.
_CLAUSE_WITH_ENDING = lazy_regex(r"[^，,；;…~～”」\s\0]*[，,；;…~～”」\s]*\0?")
# A single space between two characters outside ASCII.
_SPACE_IN_CHINESE = lazy_regex(r"(?<=[^\0-\x7f]) (?=[^\0-\x7f])")


def candidate_stamp_keys(lines: Iterable[str]) -> set[str]:
    """Return the keys of those sentences in the lines that are worded like a site's stamp."""
    keys: set[str] = set()
    for line in lines:
        if SITE_WORDS.search(fold_characters(line)):
            sentences = _SENTENCE_OR_REMARK.findall(WEB_ADDRESS.sub("", line))
            keys.update(map(_stamp_key, sentences))
    return {key for key in keys if len(key) >= MIN_STAMP_KEY_LENGTH and _has_stamp_wording(key)}


def remove_adverts(line: str, stamp_keys: set[str], record_removed: Callable[[str], None]) -> str:
    """Return the line without its adverts, stamps and requests for votes.

    Each web address in the line must have been replaced by `ADDRESS_PLACEHOLDER`, which stays,
    and which also takes the place of an advert that held one. `record_removed` is called with each
    piece that is removed.
    """
    if ADDRESS_PLACEHOLDER in line:  # an advert with an address is often broken up by spaces too
        line = _SPACE_IN_CHINESE.sub("", line)
    folded = fold_characters(line)
    if any(words.search(folded) for words in (ADVERT_WORDS, SITE_WORDS, VOTE_WORDS)):
        line = "".join(
            _clean_sentence(sentence, stamp_keys, record_removed)
            for sentence in _SENTENCE_OR_REMARK.findall(line)
        )
    return line


def _stamp_key(sentence: str) -> str:
    """Return the sentence folded, without its digits, punctuation and ASCII characters.

    That leaves out what changes from one printing of a stamp to the next. A quotation is never a
    stamp, so its key is empty.
    """
    if sentence[0] in _OPENING_QUOTES:
        return ""
    return re.sub(r"[\W\d\0-\x7f]", "", fold_characters(sentence))


def _has_stamp_wording(key: str) -> bool:
    """Return whether a key has one of the STAMP_WORDS, or two or more of the SITE_WORDS.

    This is true of 某某书库整理. It is false of 任务列表已更新, which has only one site word.
    """
    return bool(STAMP_WORDS.search(key)) or len(SITE_WORDS.findall(key)) > 1


def _clean_sentence(
    sentence: str, stamp_keys: set[str], record_removed: Callable[[str], None]
) -> str:
    """Return the part of a sentence that is story.

    A quotation stays whole. A stamp, or a remark in brackets that is noise, is removed whole. Any
    other sentence loses the clauses from its first advert to its last, and gets a space for them.
    """
    if sentence[0] in _OPENING_QUOTES:
        return sentence
    folded = fold_characters(sentence)
    if _is_noise_in_brackets(folded) or _stamp_key(sentence) in stamp_keys:
        record_removed(sentence)
        return ADDRESS_PLACEHOLDER if ADDRESS_PLACEHOLDER in sentence else ""

    has_advert_words = bool(ADVERT_WORDS.search(folded))
    clauses = _CLAUSE_WITH_ENDING.findall(sentence)[:-1]  # the last match is always empty
    advert_indexes = [
        index for index, clause in enumerate(clauses) if _is_advert(clause, has_advert_words)
    ]
    if not advert_indexes:
        return sentence
    ends_in_greeting = (
        has_advert_words
        and ADDRESS_PLACEHOLDER in sentence
        and len(clauses[-1]) <= MAX_ADVERT_GREETING_LENGTH
    )
    start = advert_indexes[0]
    end = len(clauses) if ends_in_greeting else advert_indexes[-1] + 1
    advert = "".join(clauses[start:end])
    record_removed(advert)
    gap = ADDRESS_PLACEHOLDER if ADDRESS_PLACEHOLDER in advert else " "
    return "".join([*clauses[:start], gap, *clauses[end:]])


def _is_noise_in_brackets(folded_sentence: str) -> bool:
    """Return whether a sentence opens with a bracket, and is an advert or a request for votes.

    This is true of （为盟主加更） and of 【最新章节在此】. It is false of 【求打赏，已经报警】:
    square brackets also hold the comments of viewers in the story, who may ask for things (求) but
    do not advertise.
    """
    if folded_sentence[0] in _ROUND_BRACKETS:
        is_short = len(folded_sentence) <= MAX_VOTE_REQUEST_LENGTH
        asks_for_votes = is_short and VOTE_WORDS.search(folded_sentence)
        return bool(asks_for_votes or ADVERT_WORDS.search(folded_sentence))
    if folded_sentence[0] in _SQUARE_BRACKETS:
        return "求" not in folded_sentence and bool(ADVERT_WORDS.search(folded_sentence))
    return False


def _is_advert(clause: str, sentence_has_advert_words: bool) -> bool:
    """Return whether a clause is an advert, or a part of one.

    This is true of 求月票, and of 某某书屋 just before an address. It is false of 他打开 before an
    address. It is true of 更新了程序 only if its sentence has one of the ADVERT_WORDS.
    """
    folded = fold_characters(clause)
    if ADVERT_WORDS.search(folded):
        return True
    if clause.endswith(ADDRESS_PLACEHOLDER) and SITE_WORDS.search(folded[-MAX_SITE_NAME_LENGTH:]):
        return True
    return sentence_has_advert_words and bool(SITE_WORDS.search(folded))
