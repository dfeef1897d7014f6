"""Keywords for every chapter of a Chinese novel.

>>> from tfidf import Book
>>> Book("西游记.txt").keywords(72, top=3)
"""

from typing import TYPE_CHECKING

from tfidf.messages import TfidfError

if TYPE_CHECKING:
    from tfidf.book import Book
    from tfidf.settings import Scoring

__version__ = "4.0.0"
__all__ = ["Book", "Scoring", "TfidfError"]


def __getattr__(name: str) -> object:
    """Return `Book` or `Scoring`, which are imported only when they are first used.

    The command imports this package before it can handle Ctrl-C, so the package must load fast.
    """
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from tfidf import book

    return getattr(book, name)


def __dir__() -> list[str]:
    """Return the public names, including those that are not imported yet."""
    return [*__all__, "__version__"]
