"""The words that discovery has found so far, and what it can ask about them."""

from collections.abc import Callable
from dataclasses import dataclass, field

from tfidf.terms.characters import SURNAMES
from tfidf.terms.discovery.gram import SPEAKER, Gram
from tfidf.terms.discovery.shapes import ENDINGS


@dataclass
class Discovered:
    """What is known so far. Shorter strings are judged first, so that longer ones can ask."""

    in_dictionary: Callable[[str], bool]
    is_name: Callable[[str], bool]  # by the dictionary's tag, or because it has none
    found: dict[str, Gram] = field(default_factory=dict)

    def __contains__(self, text: str) -> bool:
        return len(text) > 1 and (text in self.found or self.in_dictionary(text))

    def is_speaker(self, text: str) -> bool:
        return text in self.found and self.found[text].spoken > SPEAKER

    def is_own_name(self, text: str) -> bool:
        """Whether it stands by itself here, and is no common word."""
        return text in self.found and text not in SURNAMES and self.is_name(text)

    def is_full_name(self, text: str) -> bool:
        """Whether it has its surname already, as 曹髦 does and 惠王 does not."""
        return text in self.found and text[0] in SURNAMES and text[-1] not in ENDINGS
