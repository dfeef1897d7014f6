"""Read chapter numbers in every spelling that books use."""

import re
import unicodedata

_DIGITS = {
    char: value
    for value, chars in enumerate(
        [
            "0０零〇○◯OＯ",
            "1１一壹",
            "2２二两兩贰貳弍",
            "3３三叁参參叄",
            "4４四肆",
            "5５五伍",
            "6６六陆陸",
            "7７七柒",
            "8８八捌",
            "9９九玖",
        ]
    )
    for char in chars
}
_PLACES = dict(zip("十拾百佰千仟", (10, 10, 100, 100, 1000, 1000), strict=True))
_LONGHAND = str.maketrans({"廿": "二十", "卅": "三十", "卌": "四十", "萬": "万"})
_ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}
_ENGLISH = {
    word: value
    for first, step, words in (
        (1, 1, "one two three four five six seven eight nine ten eleven twelve"),
        (13, 1, "thirteen fourteen fifteen sixteen seventeen eighteen nineteen"),
        (20, 10, "twenty thirty forty fifty sixty seventy eighty ninety"),
    )
    for word, value in zip(words.split(), range(first, 100, step), strict=False)
}

NUMERAL_CHARS = "".join([*_DIGITS, *_PLACES, "廿卅卌万萬"])
THIRDS = {"上": 1, "中": 2, "下": 3}  # of a book in two or three volumes
SYMBOLS = "①-⒛Ⅰ-Ⅻ"  # numbers of one character, as a regex class
LONGEST = 12  # characters: 九万九千九百九十九 and padded digits fit, a telephone book does not
NUMERAL = f"[{NUMERAL_CHARS}]{{1,{LONGEST}}}"

# The units that follow a numeral, in headings, file names and selections alike.
CHAPTER_UNITS = "回章话話幕折"
PART_UNITS = "节節则則"  # chapters too, in a book that has none of the above
VOLUME_UNITS = "卷部集册冊辑輯篇"
CHAPTER_UNIT, VOLUME_UNIT = f"[{CHAPTER_UNITS}{PART_UNITS}]", f"[{VOLUME_UNITS}]"


def parse_numeral(text: str) -> int | None:
    """Read 072, 七十二, 七二, 一百九 (109), 廿三 or 壹佰; give None for 十十 and for words."""
    if re.fullmatch(f"[{SYMBOLS}]", text):
        return int(unicodedata.numeric(text))
    if not re.fullmatch(NUMERAL, text) or not text.strip("OＯ"):
        return None
    high, myriad, low = text.translate(_LONGHAND).rpartition("万")
    myriads, rest = _read(high or "一") if myriad else 0, _read(low)
    if myriads is None or rest is None or (myriad and rest >= 10_000):
        return None
    return myriads * 10_000 + rest


def _read(text: str) -> int | None:
    """Sum runs of digits times the place after each. Places must descend."""
    total, ceiling = 0, 10**LONGEST
    run: int | None = None
    for char in text:
        if char in _DIGITS:
            run = (run or 0) * 10 + _DIGITS[char]
        elif char in _PLACES and (value := (run or 1) * _PLACES[char]) < ceiling:
            total, ceiling, run = total + value, _PLACES[char], None
        else:
            return None
    return total + (run or 0) if (run or 0) < ceiling else None


def parse_western(text: str) -> int | None:
    """Read what follows "Chapter" when it is not digits: XIV or Twenty-one."""
    if set(text.upper()) <= _ROMAN.keys():
        values = [_ROMAN[char] for char in text.upper()]
        return sum(
            -v if v < after else v for v, after in zip(values, [*values[1:], 0], strict=True)
        )
    words = text.lower().split("-")
    return sum(_ENGLISH[word] for word in words) if set(words) <= _ENGLISH.keys() else None
