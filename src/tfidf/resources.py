"""Find and read the data files that are installed with the program: word lists and an IDF table."""

from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

PACKAGE = Path(__file__).parent  # the folder of the `tfidf` package
GENERAL_MEDIAN_IDF = 11.9547675029  # the median of `general_idf`, which jieba gives an unknown word

# An installed wheel has the stop words inside the package. A checkout has them at its top level.
_WHEEL_STOPWORDS = PACKAGE / "stopwords"
_STOPWORD_FOLDER = (
    _WHEEL_STOPWORDS if _WHEEL_STOPWORDS.is_dir() else PACKAGE.parents[1] / "stopwords"
)
STOPWORD_FILES = sorted(_STOPWORD_FOLDER.glob("*.txt"))


def read_shipped_list(path: Path) -> frozenset[str]:
    """Return the words of a list that is installed with the program.

    White space separates the words, and # begins a comment.
    """
    lines = path.read_text("utf-8").splitlines()
    uncommented_lines = (line.partition("#")[0] for line in lines)
    return frozenset(word for line in uncommented_lines for word in line.split())


def jieba_file(name: str) -> Path:
    """Return the path of a data file that comes with jieba, without the slow import of jieba."""
    spec = find_spec("jieba")
    assert spec and spec.origin, "jieba is a dependency"
    return Path(spec.origin).parent / name


@lru_cache(maxsize=2**16)  # a program that reads many short texts asks for the same words again
def general_idf(word: str) -> float | None:
    """Return a word's idf in general Chinese, or None if jieba's table lacks the word."""
    idf = _general_idf_table().get(word.encode())
    return None if idf is None else float(idf)


@cache
def _general_idf_table() -> dict[bytes, bytes]:
    """Return each word of jieba's table with its idf, both as the file has them, in UTF-8.

    To convert all 270,000 lines would take three times as long, and a book needs few of them.
    """
    fields = jieba_file("analyse/idf.txt").read_bytes().split()  # each line has a word and its idf
    return dict(zip(fields[::2], fields[1::2], strict=True))
