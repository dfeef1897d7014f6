"""What is known of Chinese words before any book is read.

That is the word lists in data/, and the pattern of a count such as 二十遍.
"""

from pathlib import Path
from typing import NamedTuple

from tfidf.lazy_regex import lazy_regex
from tfidf.resources import STOPWORD_FILES, read_shipped_list

# The two sexes have opposite signs, so that evidence for them can be summed.
MALE = -1
FEMALE = 1
UNKNOWN_SEX = 0

_DATA_FOLDER = Path(__file__).with_name("data")


class Title(NamedTuple):
    """What is known of one title. The first lines of data/titles.tsv explain each field."""

    sex: int  # MALE, FEMALE or UNKNOWN_SEX
    is_kin: bool
    is_honorific: bool
    is_for_discovery: bool
    is_for_address: bool


def _load_titles() -> dict[str, Title]:
    """Return the rows of data/titles.tsv, by title. A misspelled cell raises KeyError."""
    titles = {}
    for line in (_DATA_FOLDER / "titles.tsv").read_text("utf-8").splitlines():
        if cells := line.partition("#")[0].split():
            word, sex, kin, honorific, only_for = cells
            titles[word] = Title(
                sex={"male": MALE, "female": FEMALE, "-": UNKNOWN_SEX}[sex],
                is_kin={"kin": True, "-": False}[kin],
                is_honorific={"honorific": True, "-": False}[honorific],
                is_for_discovery={"discovery": True, "address": False, "-": True}[only_for],
                is_for_address=only_for != "discovery",
            )
    return titles


def _load_list(name: str) -> frozenset[str]:
    """Return the words of one of the lists in data/."""
    return read_shipped_list(_DATA_FOLDER / f"{name}.txt")


# To add a word to a list, add it to the file, whose first lines say what belongs there.
STOPWORDS = frozenset[str]().union(*map(read_shipped_list, STOPWORD_FILES))
FAMILIAR_PREFIXES = frozenset("阿小老子")  # used in place of a surname; 子 begins courtesy names
SURNAMES = _load_list("surnames") | FAMILIAR_PREFIXES
TITLE_TABLE = _load_titles()
# Ranks and the like that end a name: 赵太爷.
TITLES = frozenset(word for word, title in TITLE_TABLE.items() if title.is_for_discovery)
# Titles that make a name only with a surname: 方先生.
HONORIFICS = frozenset(word for word, title in TITLE_TABLE.items() if title.is_honorific)
NAME_SUFFIXES = _load_list("suffixes")  # last characters of places and things, for word discovery
SPEECH_VERBS = _load_list("speech")  # verbs of speaking: 道, 曰
PARTICLES = _load_list("particles")  # characters of pure grammar: 的, 了
WEAK_STARTS = _load_list("weak_starts")  # usually grammar, yet can begin a name: the 何 of 何以安
WEAK_ENDS = _load_list("weak_ends")  # usually a word alone, yet can end a name: the 过 of 杨过
NUMERALS = _load_list("numerals")
DEMONSTRATIVES = _load_list("demonstratives")  # 这, 那
COUNT_OPENERS = _load_list("count_openers") | DEMONSTRATIVES  # may precede a numeral: 第, 初
MEASURE_WORDS = _load_list("measures")  # measure words: 个, 遍
TRANSLITERATION = _load_list("transliteration")  # characters that spell foreign names: 邓布利多
JAPANESE_SURNAME_ENDINGS = _load_list("japanese")  # the 谷 of the family name 桐谷
LOOK_ALIKE_GROUPS = _load_list("look_alikes")  # characters that are misprinted as each other: 风凤

MAX_WORD_LENGTH = 30  # characters: anything longer is a key held down, or a hash

_OPENER = f"[{''.join(COUNT_OPENERS)}]"  # the 第 of 第三
_AMOUNT = rf"[\d{''.join(NUMERALS)}]+"
_OR_SO = f"[余馀多来](?:{_AMOUNT})?"  # the 余 of 五百余
_MEASURE = f"(?:{'|'.join(MEASURE_WORDS)}){{1,2}}[儿半多]?"  # 遍, 个月, 年半
_COUNT = lazy_regex(f"{_OPENER}?{_AMOUNT}(?:{_OR_SO})?[大小]?(?:{_MEASURE})?")


def is_quantity(word: str) -> bool:
    """Return whether a word is only a number, with or without a measure word.

    This is true of 二十遍, 第三 and 五百余里. It is false of the names 八戒 and 五行山.
    """
    return _COUNT.fullmatch(word) is not None
