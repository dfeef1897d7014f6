"""Keywords for every chapter of a Chinese novel.

>>> from tfidf import Book
>>> Book("西游记.txt").keywords(72, top=3)
"""

from importlib import import_module
from typing import TYPE_CHECKING

from tfidf.errors import TfidfError

if TYPE_CHECKING:
    from tfidf.analysis.weights import Scoring
    from tfidf.book import Book

__version__ = "1.0.0"
__all__ = ["Book", "Scoring", "TfidfError"]


def __getattr__(name: str) -> object:
    """Load numpy only on demand, so that --help and shell completion are instant."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("tfidf.book"), name)
