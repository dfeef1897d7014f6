"""The surname that a string begins with."""

import re
from collections import defaultdict
from collections.abc import Collection
from functools import cache
from typing import NamedTuple

import numpy as np

from tfidf.arrays import Int32Array
from tfidf.terms.cutting import SegmentedText
from tfidf.terms.lexicon import FAMILIAR, NUMERALS, SURNAMES, frequency
from tfidf.terms.tokens import Tokens
from tfidf.text.script import is_one_of

# The surname that a string begins with.

FAMILY_NAMES = SURNAMES - FAMILIAR


def surname(term: str) -> str:
    """The 诸葛 of 诸葛亮, or nothing."""
    if len(term) > 2 and term[:2] in FAMILY_NAMES:
        return term[:2]
    return term[0] if len(term) > 1 and term[0] in FAMILY_NAMES else ""


# Forms of address, such as 方先生, 老孙 and 蓉儿: what each says of the person that it names.

HE, SHE = -1, 1
COMMON = 17_000  # uses in the dictionary's texts: 不, 子 and 天 make words, and no pet names

_HIS = """先生 公子 少爷 老爷 太爷 相公 官人 员外 兄弟 哥哥 叔叔 伯伯 爷爷 师兄 师哥 师弟 贤弟 贤侄
世兄 老汉 老爹 老头 老头子 老爷子 和尚 圣僧 高僧 少侠 王爷 兄 哥 弟 叔 伯 爷 公 郎 僧 君"""
_HERS = """姑娘 小姐 丫头 姐姐 妹妹 姊姊 师姐 师姊 师妹 学姐 女侠 女士 阿姨 师太 公主 郡主 仙子
姐 妹 姊 妞 酱"""
_ANYONES = """老师 校长 教授 博士 医生 大夫 律师 同学 同志 学长 前辈 师傅 师叔 师伯 师侄 恩师
主任 书记 经理 老板 掌柜 秘书 助理 导演 董事长 部长 局长 处长 科长 课长 厂长 县长 市长 省长 院长
所长 站长 社长 行长 会长 族长 村长 队长 警官 长官 教官 政委 司令 军长 师长 团长 营长 连长 排长
班长 参谋 上校 中校 少校 上尉 中尉 少尉 将军 元帅 都督 先锋 军师 统领 头领 都头 教头 提辖 总管
管家 大人 丞相 太师 太尉 尚书 侍郎 御史 太守 刺史 知府 知县 皇叔 大王 天王 盟主 帮主 教主 宗主
门主 堂主 舵主 寨主 庄主 谷主 岛主 观主 城主 掌门 镖头 大侠 长老 道长 道友 道人 真人 大师 禅师
法师 行者 大圣 菩萨 神父 施主 总 董 队 导 某 老 少 贼 儿 桑"""
# A wife, a mother or an aunt has the surname of someone else.
_KINS = """太太 夫人 奶奶 娘娘 姥姥 嬷嬷 妈妈 爸爸 婆婆 姨妈 姨娘 师母 师娘 嫂子 太后 皇后 贵妃
老先生 老太爷 太公 娘子 父 母 爸 妈 娘 嫂 婶 婆 姨 太 氏 家 府 宅"""
_RANKS, _QUALIFIERS = "二三四五六七八九", "大老小少总副阿"
_RULERS = "王帝神仙妖魔"  # 猴王 is a title, and 小猴 is someone else
_SEX = {t: sex for sex, own in ((HE, _HIS), (SHE, _HERS), (0, _ANYONES)) for t in own.split()}
_KIN = frozenset(_KINS.split())
# Each title, bare or after a rank or a qualifier, as those two parts. A bare one comes last to win.
AFTER_A_STEM = {a + t: (a, t) for a in [*_RANKS, *_QUALIFIERS, ""] for t in (*_SEX, *_KIN)}
_FAMILIAR = re.compile(r"[老小阿](.)子?|(.)\2")


class Address(NamedTuple):
    stem: str  # a surname, a given name, or one character of it
    sex: int = 0  # HE or SHE, if the title tells
    rank: str = ""  # the 二 of 尤二姐
    kin: bool = False  # the stem is another's: 汪太太 is no Wang


@cache
def address(form: str) -> Address | None:
    """Reads 方先生, 宝二爷, 老孙 and 灵灵; None for 方鸿渐, and for 老先生, which has no stem."""
    if is_title(form) or form.isascii():
        return None
    for at in range(1, len(form)):
        if form[at:] in AFTER_A_STEM:
            rank, title = AFTER_A_STEM[form[at:]]
            return Address(form[:at], _SEX.get(title, 0), rank.strip(_QUALIFIERS), title in _KIN)
    familiar = _FAMILIAR.fullmatch(form)
    return Address(familiar[1] or familiar[2]) if familiar else None


def is_title(word: str) -> bool:
    """Accepts 太尉 and 大官人, with no stem."""
    return word in AFTER_A_STEM


def stems(forms: Collection[str]) -> set[str]:
    """What one person's forms of address may be made from: 叶, 文 and 洁 for 叶文洁."""
    found = set()
    for form in forms:
        if read := address(form):
            found.add("" if read.kin else read.stem)
        elif not is_title(form) and form[-1] not in _RULERS:
            family = form[:-2] if len(form) == 3 and form[1:] in forms else surname(form)
            if len(given := form.removeprefix(family)) <= 2:
                found |= {family, *(c for c in set(given) - NUMERALS if frequency(c) < COMMON)}
    return found - {""}


# Find the forms of names that the segmenter has left in pieces.

LONGEST = 2 + max(map(len, AFTER_A_STEM))  # characters, as in 欧阳二老爷子


def addresses(cut: SegmentedText, stems: Collection[str], least: int) -> dict[str, Int32Array]:
    """The uses of each form such as 方/先生, 小/郭 or 灵/灵 that has one of these stems."""
    one = "".join(stem for stem in stems if len(stem) == 1)
    two = "".join(stem for stem in stems if len(stem) == 2 and stem in FAMILY_NAMES)
    # A form is sought only where two characters may begin one.
    text, points, tokens = cut.text, cut.points, cut.tokens
    at = np.flatnonzero(is_one_of(points[:-1], f"老小阿{one}{two[::2]}")).astype(np.int32)
    first, second = points[at], points[at + 1]
    titled = is_one_of(second, {title[0] for title in AFTER_A_STEM})
    single = titled | (first == second) | is_one_of(first, "老小阿") & is_one_of(second, one)
    double = is_one_of(first, two[::2]) & is_one_of(second, two[1::2])
    found, done = defaultdict(list), 0
    for start in np.sort(np.append(whole_uses(tokens, at[single], 1), at[double])).tolist():
        if start >= done and (form := _address_at(text[start : start + LONGEST], stems)):
            found[form].append(start)
            done = start + len(form)
    frequent = ((key, starts) for key, starts in found.items() if len(starts) >= least)
    whole = {key: whole_uses(tokens, np.array(at, np.int32), len(key)) for key, at in frequent}
    return {key: starts for key, starts in whole.items() if len(starts) >= least}


def _address_at(text: str, stems: Collection[str]) -> str:
    """The longest form that the text begins with, or nothing."""
    for stem in text[:2], text[0]:
        if stem in stems and (len(stem) == 1 or stem in FAMILY_NAMES):
            for end in range(len(text), len(stem), -1):
                if text[len(stem) : end] in AFTER_A_STEM:
                    return text[:end]
    return text[:2] if text[0] in f"老小阿{text[1]}" and text[1] in stems else ""


def whole_uses(tokens: Tokens, starts: Int32Array, size: int, *, sure: bool = False) -> Int32Array:
    """Those uses of a string that break no word: 方/先生, but not 地方/先生.

    A string that is `sure` to be meant may break one, unless it lies within it.
    """
    cuts = tokens.cuts[starts[:, None] + np.arange(size + 1)]
    kept: Int32Array = starts[cuts[:, 0] & cuts[:, -1] | sure & cuts[:, 1:-1].any(axis=1)]
    return kept
