"""Read chapter numbers in every spelling that books use, and list the units that follow them."""

import re
import unicodedata
from itertools import pairwise

# The characters for each digit, from 0 to 9. Add a new way of writing a digit here.
_DIGIT_SPELLINGS = [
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
_DIGIT_VALUES = {char: value for value, chars in enumerate(_DIGIT_SPELLINGS) for char in chars}
_PLACE_VALUES = {"十": 10, "拾": 10, "百": 100, "佰": 100, "千": 1000, "仟": 1000}
_STANDARD_SPELLINGS = str.maketrans({"廿": "二十", "卅": "三十", "卌": "四十", "萬": "万"})

_ROMAN_VALUES = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}
_ENGLISH_ONE_TO_NINETEEN = (
    "one two three four five six seven eight nine ten eleven twelve"
    " thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
)
_ENGLISH_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ENGLISH_VALUES = {
    **dict(zip(_ENGLISH_ONE_TO_NINETEEN.split(), range(1, 20), strict=True)),
    **dict(zip(_ENGLISH_TENS.split(), range(20, 100, 10), strict=True)),
}

# In characters. This is enough for 九万九千九百九十九, and for digits that are padded with zeros.
MAX_NUMERAL_LENGTH = 12
# Every character that a numeral in Chinese or in digits can have.
NUMERAL_CHARS = "".join([*_DIGIT_VALUES, *_PLACE_VALUES, "廿卅卌万萬"])
# A regex for a run of those characters. `parse_numeral` says whether the run is really a number.
NUMERAL = f"[{NUMERAL_CHARS}]{{1,{MAX_NUMERAL_LENGTH}}}"
# Characters that are a whole number each, such as ⑫ and Ⅳ, as ranges to put in a regex class.
NUMBER_SYMBOL_RANGES = "①-⒛Ⅰ-Ⅻ"
# The numbers of the volumes of a book that has two or three.
VOLUME_POSITION_NUMBERS = {"上": 1, "中": 2, "下": 3}

# The units that follow a numeral, in headings, file names and selections alike. Add a new one here.
CHAPTER_UNITS = "回章话話幕折"
PART_UNITS = "节節则則"  # these count chapters too, in a book that has none of the above
VOLUME_UNITS = "卷部集册冊辑輯篇"
CHAPTER_UNIT = f"[{CHAPTER_UNITS}{PART_UNITS}]"  # a regex for one unit of a chapter or a part
VOLUME_UNIT = f"[{VOLUME_UNITS}]"  # a regex for one unit of a volume

# A regex for the 第五 of 第五章 or 第 5 卷, with the numeral in the group `number`. Add a unit
# from above to find text that looks like a heading. Whether a line is a heading is decided by the
# table in `chapters.patterns`, which a cached run does not import.
ORDINAL = rf"第\s*(?P<number>{NUMERAL})\s*"


def parse_numeral(text: str) -> int | None:
    """Return the value of a numeral in Chinese or in digits, or None if the text is not one.

    072, 七十二 and 七二 are all 72. 一百九 is 109, 廿三 is 23, 壹佰 is 100, and ⑫ is 12. The result
    is None for 十十, and for words such as 三更.
    """
    if re.fullmatch(f"[{NUMBER_SYMBOL_RANGES}]", text):
        return int(unicodedata.numeric(text))
    if not re.fullmatch(NUMERAL, text):
        return None
    if not text.strip("OＯ"):  # the letter O is a zero only beside other digits
        return None
    before_wan, wan, after_wan = text.translate(_STANDARD_SPELLINGS).rpartition("万")
    remainder = _parse_without_wan(after_wan)
    if not wan:
        return remainder
    ten_thousands = _parse_without_wan(before_wan or "一")
    if ten_thousands is None or remainder is None or remainder >= 10_000:
        return None
    return ten_thousands * 10_000 + remainder


def _parse_without_wan(text: str) -> int | None:
    """Return the value of a numeral that has no 万 (10,000), or None if it is malformed.

    The value is the sum of each run of digits times the place (十, 百 or 千) after it. Each term
    must be less than the place before it, so 一百二十 is 120 and 二十百 is malformed.
    """
    total = 0
    digits_value = 0  # of the digits since the last place
    last_place = 10**MAX_NUMERAL_LENGTH  # at first, more than any term can be
    for char in text:
        if char in _DIGIT_VALUES:
            digits_value = digits_value * 10 + _DIGIT_VALUES[char]
            continue
        if char not in _PLACE_VALUES:
            return None
        term = (digits_value or 1) * _PLACE_VALUES[char]  # 十 alone means 一十
        if term >= last_place:
            return None
        total += term
        last_place = _PLACE_VALUES[char]
        digits_value = 0
    if digits_value >= last_place:
        return None
    return total + digits_value


def parse_western(text: str) -> int | None:
    """Return the value of a Roman or an English numeral, or None if the text is neither.

    These follow the word "Chapter". In either letter case, XIV is 14 and Twenty-one is 21.
    """
    letters = text.upper()
    if all(letter in _ROMAN_VALUES for letter in letters):
        return _parse_roman(letters)
    words = text.lower().split("-")
    if all(word in _ENGLISH_VALUES for word in words):
        return sum(_ENGLISH_VALUES[word] for word in words)
    return None


def _parse_roman(letters: str) -> int:
    """Return the value of a Roman numeral. A letter before a greater one is subtracted: IV is 4."""
    values = [_ROMAN_VALUES[letter] for letter in letters]
    total = 0
    for value, next_value in pairwise([*values, 0]):
        total += -value if value < next_value else value
    return total
