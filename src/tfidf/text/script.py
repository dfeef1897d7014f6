"""Make spellings comparable: traditional with simplified, Ｑ with Q, and every middle dot.

Both conversions keep the text's length, so an offset in the result is one in the original.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase, digits

import numpy as np
from numpy.typing import NDArray

from tfidf.arrays import BoolArray, IntArray, ranges

# Make spellings comparable: traditional with simplified, Ｑ with Q, and every middle dot.
#
# Both conversions keep the text's length, so an offset in the result is one in the original.

_DOTS = "•‧・･∙⋅"
_PLAIN = ascii_uppercase + ascii_lowercase + digits
_WIDEN = {ord(char): ord(char) + 0xFEE0 for char in _PLAIN}
BMP_SIZE = 0x10000
HAN = r"[^\W\0-\u024f]"  # or kana: any letter but a Latin one. This compiles faster than a range
_STOP_IN_A_NAME = re.compile(f"[.．](?<={HAN}.)(?={HAN})")
# Taiwan writes 看著 for 看着, which OpenCC's t2s leaves alone because 著名 is simplified too.
_ZHE = re.compile("著(?<![显名原土卓编论专巨拙昭遗译]著)(?![名作书述称者])")


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")


def excerpts(text: str, starts: IntArray, ends: IntArray) -> str:
    """The text between each start and its end, followed by a NUL. Faster than many slices."""
    sizes = ends - starts + 1
    points = code_points(text).take(ranges(starts, sizes), mode="clip")
    points[np.cumsum(sizes) - 1] = 0
    return _text(points)


def bmp_points(text: str) -> NDArray[np.uint16]:
    """To look characters up in tables by. All the rare ones past the basic plane are its last."""
    return code_points(text).clip(max=BMP_SIZE - 1).astype(np.uint16)


def is_one_of(points: IntArray, words: Iterable[str]) -> BoolArray:
    """For each of some `bmp_points`, whether it is one of these words."""
    member = np.zeros(BMP_SIZE, bool)
    member[bmp_points("".join(word for word in words if len(word) == 1))] = True
    found: BoolArray = member[points]  # `take` would first copy a long book's points
    return found


def simplify(text: str) -> str:
    """Convert with regard to context, for the segmenter: 乾淨 is 干净, but 乾坤 stays."""
    converted = _t2s()(text.replace("\0", " "))
    if len(converted) != len(text):  # true of no entry in today's OpenCC, and promised by none
        return fold_characters(text)
    if "著" in converted and "着" not in text and converted != text:
        converted = _ZHE.sub("着", converted)
    # OpenCC has simplified forms for rare characters that no dictionary or font has.
    points = code_points(converted)
    return _translate(np.where(points < BMP_SIZE, points, code_points(text)), _plain_forms())


def fold(text: str) -> str:
    """The one form in which books, word lists and queries meet: 彷彿 is 仿佛, and Ｑ is q."""
    return fold_characters(simplify(text.encode(errors="replace").decode()))


def fold_characters(text: str) -> str:
    """Convert and lower-case with no regard to context. For simplified text, this is `fold`."""
    folded = _translate(code_points(text), _folded_forms())
    return _STOP_IN_A_NAME.sub("·", folded) if "." in folded or "．" in folded else folded


def fold_each(words: Iterable[str]) -> list[str]:
    """`fold` for each word, at the cost of one call."""
    words = list(words)
    sizes = np.fromiter(map(len, words), np.intp)
    ends = np.cumsum(sizes + 1) - 1
    return excerpts(fold("\n".join([*words, ""])), ends - sizes, ends).split("\0")[:-1]


def _translate(points: NDArray[np.uint32], table: NDArray[np.uint32]) -> str:
    plain = table.take(points, mode="clip")
    np.copyto(plain, points, where=points >= BMP_SIZE)
    return _text(plain)


def _text(points: NDArray[np.uint32]) -> str:
    return str(points.astype("<u4", copy=False).data, "utf-32-le", "surrogatepass")


@cache
def _t2s() -> Callable[[str], str]:
    import opencc

    # Given a bare name, OpenCC would prefer a t2s.json in the current folder.
    config = Path(opencc.__file__).parent / "clib" / "share" / "opencc" / "t2s.json"
    return opencc.OpenCC(str(config)).convert


@cache
def _plain_forms() -> NDArray[np.uint32]:
    table = np.arange(BMP_SIZE, dtype=np.uint32)
    table[code_points(_PLAIN.translate(_WIDEN))] = code_points(_PLAIN)
    table[code_points(_DOTS)] = ord("·")
    return table


@cache
def _folded_forms() -> NDArray[np.uint32]:
    table = np.arange(BMP_SIZE, dtype=np.uint32)
    han = np.r_[0x3400:0xA000, 0xF900:0xFB00]
    table[han] = code_points(_t2s()("\n".join(map(chr, han.tolist()))))[::2]
    table[code_points(ascii_uppercase + "著")] = code_points(ascii_lowercase + "着")
    return table[_plain_forms()]


# Characters that print as nothing.

INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"


def remove_invisible(text: str) -> str:
    for character in INVISIBLE:  # ten times as fast as a regex
        text = text.replace(character, "")
    return text


def remove_whitespace(text: str) -> str:
    """The text without its white space."""
    return "".join(text.split())
