"""From bytes to sections of clean text. Nothing here knows of words or scores."""

from typing import TYPE_CHECKING

from tfidf.lazy import submodules_of

if TYPE_CHECKING:
    from tfidf.reading import folder, passages, script
else:
    __getattr__ = submodules_of(__name__)

__all__ = ["folder", "passages", "script"]
