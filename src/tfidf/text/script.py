"""Make different spellings comparable, and convert between strings and arrays of code points.

To fold a text is to give it the one spelling in which books, word lists and queries are compared:
simplified script, half-width letters and digits, lower case, and · for every kind of middle dot.
Simplifying and folding both keep the text's length, so an offset in the result is also an offset
in the original.
"""

from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase, digits

import numpy as np
from numpy.typing import NDArray

from tfidf.arrays import BoolArray, IntArray
from tfidf.lazy_regex import lazy_regex

# The number of code points in Unicode's Basic Multilingual Plane (BMP). Only rare characters lie
# beyond it, so every lookup table of characters has this size.
BMP_SIZE = 0x10000
# A regex class for one Chinese character. It really matches any letter or digit after the Latin
# blocks of Unicode, such as kana, because that compiles faster than a range of Chinese characters.
HAN = r"[^\W\0-\u024f]"
# Characters that print as nothing: the soft hyphen, zero-width characters and direction marks.
INVISIBLE_CHARS = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
MIDDLE_DOTS = "·•‧・･∙⋅"

_FULL_WIDTH_SHIFT = 0xFEE0  # from the code point of A to that of Ａ
# A full stop between two Chinese characters, which stands for a middle dot: 哈利.波特.
_FULL_STOP_IN_NAME = lazy_regex(f"[.．](?<={HAN}.)(?={HAN})")
# The 著 that means 着, which is any 著 outside words such as 显著 and 著名. Taiwan writes 看著 for
# 看着, and OpenCC's t2s leaves that alone because simplified text has 著 too.
_PARTICLE_ZHE = lazy_regex("著(?<![显名原土卓编论专巨拙昭遗译]著)(?![名作书述称者])")


def fold(text: str) -> str:
    """Return the text in the spelling that is used for comparing: 彷彿 becomes 仿佛, and Ｑ q."""
    valid_text = text.encode(errors="replace").decode()  # a lone surrogate becomes ?
    return fold_characters(_convert_script(valid_text))


def fold_each(words: Iterable[str], fold_text: Callable[[str], str] = fold) -> list[str]:
    """Return each word folded. They are folded as one text, which is faster than a call each.

    For words that are simplified already, `fold_characters` is a quicker `fold_text`.
    """
    words = list(words)
    folded_text = fold_text("\n".join([*words, ""]))
    # A word may hold a line feed itself, so the result is cut by lengths.
    folded_words = []
    start = 0
    for length in map(len, words):
        folded_words.append(folded_text[start : start + length])
        start += length + 1
    return folded_words


def simplify(text: str) -> str:
    """Return the text in simplified script, as the segmenter needs it.

    The conversion looks at whole words: 乾淨 becomes 干净, but 乾坤 stays. Full-width letters and
    digits become half-width, middle dots become ·, and NUL becomes a space. Letter case is kept.
    """
    return _translate(code_points(_convert_script(text)), _width_and_dot_table())


def _convert_script(text: str) -> str:
    """Return the text in simplified script and of the same length, with a space for each NUL."""
    converted = _opencc_converter()(text.replace("\0", " "))
    if converted == text:  # it was simplified already, and so means 著 where it prints 著
        return text
    # No entry in today's OpenCC changes the length, but OpenCC does not promise that.
    if len(converted) != len(text):
        return fold_characters(text)
    # A text that has 着 means 著 where it prints 著.
    if "著" in converted and "着" not in text:
        converted = _PARTICLE_ZHE.sub("着", converted)
    # Beyond the BMP, OpenCC has simplified forms that no dictionary or font has. Undo those.
    points = code_points(converted)
    return _from_code_points(np.where(points < BMP_SIZE, points, code_points(text)))


def fold_characters(text: str) -> str:
    """Return the text folded one character at a time, without looking at whole words.

    For simplified text, the result is that of `fold`. A full stop between two Chinese characters
    becomes a middle dot.
    """
    folded = _translate(code_points(text), _folding_table())
    if "." in folded or "．" in folded:
        return _FULL_STOP_IN_NAME.sub("·", folded)
    return folded


def remove_invisible(text: str) -> str:
    """Return the text without the INVISIBLE_CHARS. Control characters stay."""
    for character in INVISIBLE_CHARS:  # ten times as fast as a regex
        text = text.replace(character, "")
    return text


def remove_whitespace(text: str) -> str:
    """Return the text without its white space, line feeds included."""
    return "".join(text.split())


def code_points(text: str) -> NDArray[np.uint32]:
    """Return a read-only array with the Unicode code point of each character."""
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")


def bmp_points(text: str) -> NDArray[np.uint16]:
    """Return the code point of each character, for use as an index into a table of `BMP_SIZE`.

    All the rare characters beyond the BMP get the last index, 0xFFFF.
    """
    return np.minimum(code_points(text), BMP_SIZE - 1).astype(np.uint16)


def is_one_of(points: IntArray, words: Iterable[str]) -> BoolArray:
    """Return, for each value from `bmp_points`, whether its character is one of the words.

    Words of more than one character are ignored.
    """
    characters = "".join(word for word in words if len(word) == 1)
    is_listed = np.zeros(BMP_SIZE, bool)  # indexed by code point
    is_listed[bmp_points(characters)] = True
    matches: BoolArray = is_listed[points]  # `take` would first copy a long book's points
    return matches


def _translate(points: NDArray[np.uint32], table: NDArray[np.uint32]) -> str:
    """Return the string in which each code point is replaced by its entry in the table.

    Characters beyond the BMP have no entry, and stay as they are.
    """
    translated = table.take(points, mode="clip")
    np.copyto(translated, points, where=points >= BMP_SIZE)
    return _from_code_points(translated)


def _from_code_points(points: NDArray[np.uint32]) -> str:
    """Return the string that has these code points."""
    return str(points.astype("<u4", copy=False).data, "utf-32-le", "surrogatepass")


@cache
def _opencc_converter() -> Callable[[str], str]:
    """Return OpenCC's function that converts traditional text to simplified."""
    import opencc

    # Given a bare name, OpenCC would prefer a t2s.json in the current folder.
    config = Path(opencc.__file__).parent / "clib" / "share" / "opencc" / "t2s.json"
    return opencc.OpenCC(str(config)).convert


@cache
def _width_and_dot_table() -> NDArray[np.uint32]:
    """Return a table, indexed by code point, that maps Ｑ to Q, ７ to 7 and middle dots to ·."""
    table = np.arange(BMP_SIZE, dtype=np.uint32)
    half_width = code_points(ascii_uppercase + ascii_lowercase + digits)
    table[half_width + _FULL_WIDTH_SHIFT] = half_width
    table[code_points(MIDDLE_DOTS)] = ord("·")
    return table


@cache
def _folding_table() -> NDArray[np.uint32]:
    """Return a table, indexed by code point, of the folded form of each character."""
    table = np.arange(BMP_SIZE, dtype=np.uint32)
    chinese_points = np.concatenate([table[0x3400:0xA000], table[0xF900:0xFB00]])
    # With a line for each character, OpenCC cannot read two of them as a word.
    line_feeds = np.full_like(chinese_points, ord("\n"))
    one_per_line = _from_code_points(np.column_stack([chinese_points, line_feeds]).ravel())
    simplified = _opencc_converter()(one_per_line)
    table[chinese_points] = code_points(simplified)[::2]  # without the line feeds
    table[code_points(ascii_uppercase)] = code_points(ascii_lowercase)
    table[ord("著")] = ord("着")
    return table[_width_and_dot_table()]  # width is changed first, so that Ｑ becomes Q and then q
