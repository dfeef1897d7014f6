"""The kinds of noise that web copies have. Each is a pattern for the noise alone, not its line."""

import re

# --- Never story, wherever it stands.

_TAGS = "a|b|i|u|p|br|hr|em|div|span|font|img|strong|center|script|html|head|meta|body|title|h[1-6]"
_LETTER = "[a-z0-9ａ-ｚ０-９]"
_INITIAL = "(?:[zcs]h|[bpmfdtnlgkhjqxrzcsyw])"
_TONED = "[āáǎàēéěèīíǐìōóǒòūúǔùǖǘǚǜ]"

MARKUP = re.compile(
    rf"</?(?i:{_TAGS})(?: [ -;=?-~]{{0,300}})?/?>|<!--[ -~]{{0,200}}?-->"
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
# The sè of 脸sè, which a site has put in the place of a character.
PINYIN = re.compile(
    rf"(?<![A-Za-z]){_INITIAL}?[iu]?{_TONED}(?:ng|[ioun])?(?![A-Za-z])(?:(?=[一-鿿])|(?<=[^ ]))"
)

# --- Words that give a site or an author away.

# No story says these, except in quotation marks.
SURE = re.compile(
    "求(?:[个個点點下张張]|一下)?(?:月票|推[荐薦]票|收藏|[订訂][阅閱]|打[赏賞]|首[订訂])"
    "|(?:最新|最快|全部|精彩|vip|VIP)章[节節]|最快更新|更新最快|[无無][弹彈]窗|免[费費](?:全文)?[阅閱][读讀]"
    "|(?:txt|TXT|[电電]子[书書])(?:全集|小[说說])?下[载載]|[请請](?:大家)?(?:收藏|[记記]住)本[站书書]|首[发發]域名"
    "|本章未完|本章完|未完待[续續]|正在手打|手机用户请|手機用戶請|重新刷新[页頁]面|笔趣阁|筆趣閣"
    "|[扔投]了\\d+[个個](?:地雷|手榴弹|火箭炮|[浅深]水[炸鱼][弹雷])|灌溉\\W?营养液|霸王票"
)
# Story says these too, so they count only beside an address or in a sentence that keeps returning.
SITE = re.compile(
    "小[说說][网網]|文[学學][网網城]|中文[网網]|[书書][库庫屋城阁閣吧友]|下[载載]|[阅閱][读讀]|首[发發]|更新"
    "|章[节節]|本[站书書章文]|整理|域名|[网網]址|txt|TXT"
)
# A short aside, as after a title: （为盟主加更）.
ASIDE = re.compile(
    "[(（][^()（）\\n]{0,15}(?:[加补補]更|第.更|月票|推[荐薦]票)[^()（）\\n]{0,15}[)）]"
)
# These count only in an author's note.
NOTE = re.compile(
    "更新|[加日停断双二三]更|存稿|卡文|开[文坑]|新[文书]|[本这上下]一?章|[本此]文|番外|完结|入[vV]|预收|专栏|作者|读者|捉虫"
    "|评论|留言|收藏|订阅|月票|推荐|打赏|盟主|红包|地雷|手榴弹|火箭炮|营养液|小天使|小可爱|么么|感谢|[谢多]谢大家|支持"
    "|继续努力|\\d+[瓶个][；;]?$|投掷时间"
)
NOTE_OPENING = re.compile(
    r"作者有[话話]要?[说說][:：]|^\W{0,3}(?:作者有[话話]要?[说說]|作者的[话話]|[题題]外[话話])(?:\W+|$)"
)
POSTSCRIPT = re.compile(r"[(（]?[pPｐＰ]\.?[sSｓＳ]\d?[:：.，,、 ]|感谢.*(?:霸王票|营养液的小天使)")
