"""From clean text to counted terms. Nothing here knows of books on disk or of scores."""

from typing import TYPE_CHECKING

from tfidf.lazy import submodules_of

if TYPE_CHECKING:
    from tfidf.terms import lexicon
else:
    __getattr__ = submodules_of(__name__)

__all__ = ["lexicon"]
