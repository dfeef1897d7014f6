"""Say which forms of a book's people are Chinese names, and spell those as translators do.

A translation tool uses whatever spelling it is given, so a doubtful form gets none. Everything here
is in simplified script.
"""

import re
import warnings
from collections import Counter
from collections.abc import Collection, Mapping
from typing import Literal

from tfidf.lazy_regex import lazy_regex
from tfidf.names.address import FAMILY_NAMES, MAX_GIVEN_NAME_LENGTH, parse_address, surname_of
from tfidf.terms.dictionary import pos_tag
from tfidf.terms.lexicon import JAPANESE_SURNAME_ENDINGS, TITLE_TABLE, TRANSLITERATION

NameShape = Literal["Chinese name", "Chinese given name"]  # with a surname, and without one

# Of the people whose names look Chinese or foreign, the share that look Chinese. Below the first,
# the story is set abroad, and those few only happen to. From the second, it is set in China.
MIN_CHINESE_SHARE_FOR_PINYIN = 0.35
MIN_CHINESE_SHARE_FOR_CHINA = 0.8
# A name that is used less often may be that of a famous foreigner, whom someone mentions.
MIN_CHARACTER_COUNT = 10
# Of a form's uses, the share just before a full name that makes it an epithet.
MIN_EPITHET_SHARE = 0.25
# Of the uses of what follows a surname, the share without that surname that makes it a title.
MIN_BARE_TITLE_SHARE = 0.2
# Two characters that follow so many surnames are a title. Two people may share a given name.
MIN_SURNAMES_FOR_TITLE = 3

# How these are read in a name, where pypinyin has their commoner reading.
_SURNAME_READINGS = {
    "单": "shan", "曾": "zeng", "解": "xie", "乐": "yue", "仇": "qiu", "查": "zha", "区": "ou",
    "朴": "piao", "盖": "ge", "翟": "zhai", "缪": "miao", "覃": "qin", "卜": "bu", "阚": "kan",
    "郤": "xi", "祢": "mi",
}  # fmt: skip
_GIVEN_NAME_READINGS = {"长": "chang", "重": "chong", "藏": "zang", "朝": "chao", "茜": "qian"}

_EPITHET_ENDINGS = "王帝皇后妃侯主子神仙佛妖魔怪精鬼女奴婢叟翁舅人者客犬狗猫鼠蛇猴狮"
_TITLE_ENDINGS = {title[-1] for title in TITLE_TABLE if title != "儿"} | set("宗祖使医徒手")
_FOREIGN_CHARS = "尔斯克特姆兹茨恩逊顿肯治什夫娃尼拉妮登勃格塞萨瑟"  # rare in a Chinese given name
# Chinese surnames that also begin Japanese ones.
_JAPANESE_OPENERS = "石白高原田林江宫金安古平花秋吉柳桑熊谷池米关武富牧南成岳"
_CHINESE_CHARACTERS = lazy_regex("[\u3400-\u9fff\U00020000-\U0003ffff]+")


def spell(form: str, shape: NameShape) -> str:
    """Return a name in pinyin with no tones: Huyan Zhuo, Lü Fang, or the given name Chang'an."""
    surname = _surname(form) if shape == "Chinese name" else ""
    words = [
        _spell_word(surname, _SURNAME_READINGS if len(surname) == 1 else {}),
        _spell_word(form.removeprefix(surname), _GIVEN_NAME_READINGS),
    ]
    return " ".join(filter(None, words))


def _spell_word(word: str, readings: Mapping[str, str]) -> str:
    """Return one capitalised word, with an apostrophe before a later syllable in a, e or o."""
    with warnings.catch_warnings(action="ignore"):  # about codecs.open, on Python 3.14 and later
        from pypinyin import lazy_pinyin  # slow to load

    usual = lazy_pinyin(word, v_to_u=True)
    syllables = (readings.get(char, syllable) for char, syllable in zip(word, usual, strict=False))
    return re.sub(" (?=[aeo])", "'", " ".join(syllables)).replace(" ", "").capitalize()


def _surname(name: str) -> str:
    """Return the surname of a full name, which is its first character if we do not know it."""
    return surname_of(name) or name[0]


class ChineseNames:
    """The evidence of which forms are Chinese names: a book's text, and its people as a whole.

    `people` has the forms of each person, with the main name first. `starts` has the offsets of
    each form in the text.
    """

    def __init__(
        self, text: str, people: Collection[list[str]], starts: Mapping[str, list[int]]
    ) -> None:
        self._text = text
        self._starts = starts
        self._main_names = {forms[0] for forms in people}
        self._full_names = {
            form for forms in people for form in forms if _has_full_name_shape(form, forms)
        }
        self._dotted_parts = {part for form in starts if "·" in form for part in form.split("·")}
        self._surname_counts = Counter(
            form.removeprefix(_surname(form)) for form in self._full_names
        )
        foreign = sum(any(map(_looks_foreign, forms)) for forms in people)
        chinese = sum(
            _has_full_name_shape(forms[0], forms) and not any(map(_looks_foreign, forms))
            for forms in people
        )
        self._chinese_share = chinese / max(chinese + foreign, 1)

    def shapes(self, forms: list[str]) -> dict[str, NameShape]:
        """Return the shape of each of one person's forms that is surely a Chinese name.

        林黛玉 and 黛玉 have one, and 林姑娘 has none. Nor has anyone with no Chinese full name.
        """
        if self._chinese_share < MIN_CHINESE_SHARE_FOR_PINYIN:
            return {}
        full_names = [form for form in forms if self._is_full_name(form, forms)]
        if not full_names:
            return {}
        # 孔明 begins with a surname too, but not with that of 诸葛亮.
        surname = _surname(max(full_names, key=len))
        shapes: dict[str, NameShape] = {}
        for form in forms:
            if form in full_names and form.startswith(surname):
                shapes[form] = "Chinese name"
            elif surname + form in full_names or self._is_courtesy_name(form, surname):
                shapes[form] = "Chinese given name"
        return shapes

    def _is_full_name(self, form: str, forms: list[str]) -> bool:
        """Return whether a form is a Chinese surname with a given name."""
        is_given_name = any(other[1:].endswith(form) for other in forms) or (
            len(form) == MAX_GIVEN_NAME_LENGTH and f"，字{form}" in self._text
        )
        return (
            _has_full_name_shape(form, forms)
            and not is_given_name
            and not self._may_be_foreign(form, forms)
            and not self._is_epithet(form, forms)
            and not self._may_end_in_title(form, forms)
        )

    def _is_courtesy_name(self, form: str, surname: str) -> bool:
        """Return whether the book has a form after 字. It has 字孔明, and no 字卧龙."""
        return (
            len(form) == MAX_GIVEN_NAME_LENGTH
            and f"字{form}" in self._text
            and _has_full_name_shape(surname + form, [form])
            and not parse_address(form)
        )

    def _may_be_foreign(self, name: str, forms: list[str]) -> bool:
        """Return whether a name with a Chinese surname may yet be foreign or Japanese.

        罗恩, 马尔福 and 石田 may. In a story set in China, 武松 may not if he is also 武都头. Nor
        may a character such as 叶凡, whose name only has the sounds of a transliteration.
        """
        if any("·" in form for form in forms):
            return True
        is_in_china = self._chinese_share >= MIN_CHINESE_SHARE_FOR_CHINA
        has_given_name = name.removeprefix(_surname(name)) in forms
        if is_in_china and (has_given_name or _is_addressed_by_surname(name, forms)):
            return False
        if _looks_foreign(name):
            return True
        if name[0] not in TRANSLITERATION or len(_surname(name)) > 1:
            return False
        if name in self._dotted_parts:
            return True
        is_minor = sum(len(self._starts[form]) for form in forms) < MIN_CHARACTER_COUNT
        sounds = sum(char in TRANSLITERATION for char in name)
        if sounds > 1 and not is_in_china:
            return True
        is_famous = bool(pos_tag(name))
        return is_minor and (is_famous or sounds == len(name))

    def _is_epithet(self, form: str, forms: list[str]) -> bool:
        """Return whether a form often comes just before a full name, as in 金毛犬段景住."""
        if any(form + other in forms for other in forms):
            return True
        ends = [start + len(form) for start in self._starts[form]]
        before_name = sum(
            not self._full_names.isdisjoint([self._text[end : end + 2], self._text[end : end + 3]])
            for end in ends
        )
        return before_name >= max(MIN_EPITHET_SHARE * len(ends), 1)

    def _may_end_in_title(self, name: str, forms: list[str]) -> bool:
        """Return whether what follows the surname may be an office or a calling that we lack.

        The 区长 of 马区长 is a word that ends as titles do. The 都监 of 张都监 is often used alone,
        and is then no name. The 宝玉 of 贾宝玉 is used alone too, but as a name.
        """
        rest = name.removeprefix(_surname(name))
        if len(rest) == 1 or f"字{rest}" in self._text:
            return False
        if name == forms[0] and _is_addressed_by_surname(name, forms):
            return False
        if self._surname_counts[rest] >= MIN_SURNAMES_FOR_TITLE:
            return True
        if pos_tag(rest) and rest[-1] in _TITLE_ENDINGS:
            return True
        is_used_as_name = rest in forms or (
            rest in self._main_names and len(self._starts[rest]) > len(self._starts[name])
        )
        count = self._text.count(rest)
        bare_count = count - self._text.count(name)
        return not is_used_as_name and bare_count >= MIN_BARE_TITLE_SHARE * count


def _is_addressed_by_surname(name: str, forms: list[str]) -> bool:
    """Return whether one of a person's forms is the surname with a title, as 武都头 is for 武松."""
    return any(address and address.stem == _surname(name) for address in map(parse_address, forms))


def _has_full_name_shape(form: str, forms: Collection[str]) -> bool:
    """Return whether a form is a surname and a short given name, by its characters alone.

    宋江 is, and so is 猪八戒 if 八戒 is among the person's `forms`. 王夫人, 白骨精 and 诸葛
    are not.
    """
    if not _CHINESE_CHARACTERS.fullmatch(form):
        return False
    if parse_address(form) and not _is_full_name_ending_in_er(form, forms):
        return False
    if not surname_of(form) and not (len(form) == 3 and form[1:] in forms):
        return False
    surname = _surname(form)
    given_name = form.removeprefix(surname)
    return (
        len(given_name) <= MAX_GIVEN_NAME_LENGTH
        and given_name not in TITLE_TABLE
        and form not in FAMILY_NAMES
        and form not in TITLE_TABLE
        and form[-1] not in _EPITHET_ENDINGS
    )


def _is_full_name_ending_in_er(form: str, forms: Collection[str]) -> bool:
    """Return whether a form is a surname and a given name of two characters that ends in 儿.

    林仙儿 is. In 凤姐儿 and 王头儿 the 儿 ends a title, and in 马驹儿 it ends a word. It is also a
    mere ending if the person's `forms` have the name without it.
    """
    given_name = form.removeprefix(surname_of(form))
    if given_name == form or given_name[1:] != "儿":
        return False
    is_title = given_name[0] in TITLE_TABLE or given_name == "头儿"
    stem = form.removesuffix("儿")
    return not is_title and stem not in forms and not pos_tag(stem)


def _looks_foreign(form: str) -> bool:
    """Return whether a form looks like a transliteration or a Japanese name.

    高尔, 马尔福, 石田 and 杉田惠子 do. 贾珍, 宋江 and 顾尔谦 do not.
    """
    if len(form) < 2:
        return False
    sounds = sum(char in TRANSLITERATION for char in form)
    if len(form) == 2:
        is_transliterated = form[-1] in _FOREIGN_CHARS or (sounds == 2 and not surname_of(form))
    else:
        is_transliterated = sounds > 2 or (sounds == 2 and not set(form).isdisjoint(_FOREIGN_CHARS))
    may_open_japanese = form[0] in _JAPANESE_OPENERS or not surname_of(form)
    is_japanese = may_open_japanese and form[1] in JAPANESE_SURNAME_ENDINGS
    return is_transliterated or is_japanese or "·" in form
