"""The data files that are installed with the program."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

PACKAGE = Path(__file__).parent

# The wheel has the lists inside the package; a checkout has them at its top level.
_STOPWORDS = PACKAGE / "stopwords"
STOPWORD_FILES = sorted(
    (_STOPWORDS if _STOPWORDS.is_dir() else PACKAGE.parents[1] / "stopwords").glob("*.txt")
)


def entries(path: Path) -> frozenset[str]:
    """The words of one of our own lists. Spaces separate them, and # begins a comment."""
    lines = path.read_text("utf-8").splitlines()
    return frozenset(entry for line in lines for entry in line.partition("#")[0].split())


@cache
def general_idf() -> dict[str, float]:
    """The table that jieba ships. It is found by path: importing jieba.analyse takes a second."""
    spec = find_spec("jieba")
    assert spec and spec.origin, "jieba is a dependency"
    fields = (Path(spec.origin).parent / "analyse" / "idf.txt").read_text("utf-8").split()
    return dict(zip(fields[::2], map(float, fields[1::2]), strict=True))
