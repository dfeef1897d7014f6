"""The surname that a string begins with."""

from tfidf.terms.lexicon import FAMILIAR, SURNAMES

FAMILY_NAMES = SURNAMES - FAMILIAR


def surname(term: str) -> str:
    """The 诸葛 of 诸葛亮, or nothing."""
    if len(term) > 2 and term[:2] in FAMILY_NAMES:
        return term[:2]
    return term[0] if len(term) > 1 and term[0] in FAMILY_NAMES else ""
