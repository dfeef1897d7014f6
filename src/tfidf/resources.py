"""Find and read the data files that are installed with the program: word lists and an IDF table."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

PACKAGE = Path(__file__).parent  # the folder of the `tfidf` package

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


@cache
def general_idf() -> dict[str, float]:
    """Return each word's idf in general Chinese, from the table that comes with jieba."""
    table_path = jieba_file("analyse/idf.txt")
    fields = table_path.read_text("utf-8").split()  # each line has a word and its idf
    words = fields[::2]
    idfs = map(float, fields[1::2])
    return dict(zip(words, idfs, strict=True))
