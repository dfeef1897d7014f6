"""Formulas, and the questions built on them. Everything here returns plain typed rows."""

from typing import TYPE_CHECKING

from tfidf.lazy import submodules_of

if TYPE_CHECKING:
    from tfidf.analysis import (
        concordance,
        idf_tables,
        keyness,
        keywords,
        search,
        similarity,
        weights,
    )
else:
    __getattr__ = submodules_of(__name__)

__all__ = ["concordance", "idf_tables", "keyness", "keywords", "search", "similarity", "weights"]
