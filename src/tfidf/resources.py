"""Where the package's own files are."""

from pathlib import Path

PACKAGE = Path(__file__).parent

# The wheel has the lists inside the package; a checkout has them at its top level.
_STOPWORDS = PACKAGE / "stopwords"
STOPWORD_FILES = sorted(
    (_STOPWORDS if _STOPWORDS.is_dir() else PACKAGE.parents[1] / "stopwords").glob("*.txt")
)
