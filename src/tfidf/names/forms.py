"""What the characters of a term say about it."""

from tfidf.terms.characters import FAMILIAR, PARTICLES, SURNAMES, TITLES
from tfidf.terms.tags import may_be_a_name, tag

FAMILY_NAMES = SURNAMES - FAMILIAR
PLACE_ENDINGS = frozenset(
    "山洞岭峰崖谷坡冈岗岛洲河江湖海涧潭泉溪湾滩港泊浦津渡峡沟礁矶"
    "国州郡府县城镇村庄寨关街巷寺观庵庙祠塔院宫殿楼阁亭台堂馆轩斋园桥门市省区路原堡星"
)
THING_ENDINGS = frozenset(
    "刀剑枪棒棍戟斧锤钯杖弓箭鞭扇圈珠镜旗袋瓶铃灯鼎炉印符甲绳环令玺石琴"
    "丹丸散膏酒果草咒经诀谱典阵拳掌指腿步爪功法术式舰号宗派帮教盟会族"
)
SECT_ENDINGS = frozenset("宗派帮教")
_ROLE_ENDINGS = frozenset("兵军将人们者客官长夫僧妖魔怪王主家头子员生师手父娘女")


def surname(term: str) -> str:
    """The 诸葛 of 诸葛亮, or nothing."""
    if len(term) > 2 and term[:2] in FAMILY_NAMES:
        return term[:2]
    return term[0] if len(term) > 1 and term[0] in FAMILY_NAMES else ""


def is_a_named_place(term: str) -> bool:
    """Accepts 火焰山; rejects 大门口, and 一座山, which is only counted."""
    return (
        tag(term)[:1] in ("", "n")
        and len(term) > 2
        and term[-1] in PLACE_ENDINGS
        and may_be_a_name(term[-2:])
        and term[0] not in "一两几这那"
    )


def ends_as_a_role(term: str) -> bool:
    """Accepts 士兵 and 老妖; rejects 张学生, who has a surname."""
    return term[-1] in _ROLE_ENDINGS and not (surname(term) and len(term) > 2)


def is_any_place(term: str) -> bool:
    """Accepts 山坡 and 大海, which name no one place; rejects 江州 and 华山."""
    plain = term[0] in "大小高深前后内外古旧土王山江城村云"
    return len(term) == 2 and plain and term[1] in PLACE_ENDINGS and term[1] not in "州县府津"


def is_role(term: str) -> bool:
    """Accepts 太太, 小丫头 and 众僧: somebody, but no name. Rejects 王太太."""
    pointed = term[0] in "那这诸众群各汝" and not surname(term)[1:]
    qualified = term[0] in "老小大二三四两" and (term[1:] in TITLES or term[1:] in "人将僧魔妖怪龙")
    return pointed or qualified or term in TITLES


def holds_grammar(term: str) -> bool:
    """Accepts 正这当 and 高叫道."""
    return not PARTICLES.isdisjoint(term) or (len(term) > 2 and term[-1] in "道曰说问")


def holds_a_common_word(term: str) -> bool:
    """Accepts 压低声音 and 作小买卖; rejects 王夫人."""
    ends = term[:2], term[-2:]
    return len(term) > 2 and any(end not in TITLES and not may_be_a_name(end) for end in ends)
