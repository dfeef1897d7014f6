"""Define the records in which a book's names are cached, and choose a sentence to introduce one."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from tfidf.arrays import Int32Array
from tfidf.lazy_regex import lazy_regex
from tfidf.settings import NameKind
from tfidf.text.paragraphs import Span
from tfidf.text.quotations import quote
from tfidf.text.script import remove_whitespace

MAX_INTRODUCTION_TRIES = 6  # of a name's first occurrences, so many are offered as introductions
MAX_HEADING_REST_LENGTH = 40  # characters after a name that are read to tell a heading
# Characters: a sentence that ends so soon on both sides of a name is a shout, or a "he said".
MAX_BARE_NAME_CONTEXT = 5
MAX_NAMING_CUE_LENGTH = 3  # characters before the name
MAX_DESCRIBING_CUE_LENGTH = 4  # characters after the name

_STOP_OR_COLON = lazy_regex("[。．！？!?\n：]")
# Just before the name: 名叫林风.
_NAMING_CUE = lazy_regex("(?:[名叫唤称号曰字做作为]|乃是?|便是|正是|就是|这是|我是|人称)[“‘「]?$")
# Just after the name: 林风，字… or 林风也。
_DESCRIBING_CUE = lazy_regex("[，”’」]?(?:[表草]?字|乃|本是|原是|是[一个位]|也[。．！!]|便是)")


class Entity(NamedTuple):
    """One person, place or thing, with all its forms."""

    term: int  # the number of the term that it is counted as
    first_document: int  # the document in which it first appears
    kind: NameKind
    confidence: float  # the probability that it is a name of that kind
    aliases: tuple[str, ...]  # its other forms as the book prints them, most used first
    near_misses: tuple[str, ...]  # forms that may be its too, but are not counted as it
    address_stem: str  # the 方 of 方先生, who may be anyone of that surname; otherwise empty
    introduction: str  # the sentence that best says who or what it is
    introduction_document: int  # the document that the introduction is from


@dataclass(frozen=True)
class Cast:
    """A book's names, and the paragraphs in which each person appears.

    The three arrays have one entry for each pair of a person and a paragraph that names them.
    """

    entities: list[Entity]
    entity_ids: Int32Array  # an index into `entities`
    paragraph_starts: Int32Array  # the offset at which the paragraph begins
    documents: Int32Array  # the document that holds the paragraph


def choose_introduction(printed: str, text: str, spans: Iterable[Span]) -> tuple[int, str]:
    """Return the index of the span that best says who or what a name is, and its sentence.

    The spans are judged in `text`, which is simplified, and the sentence is quoted from `printed`,
    which has the same offsets. Of equally good spans, the first wins.
    """
    spans = list(spans)
    scores = [_introduction_score(text, start, end) for start, end in spans]
    best = scores.index(max(scores))
    return best, quote(printed, spans[best])


def _introduction_score(text: str, start: int, end: int) -> tuple[bool, bool, bool]:
    """Return three tests of how well an occurrence introduces a name, the most important first.

    1. It is in prose. After a name in a subheading, the line has only letters and spaces, or ends.
    2. It has a cue, as 名叫林风 and 林风，字… do.
    3. Its sentence says more than the name, which “林风！” does not.
    """
    rest_of_line = text[end : end + MAX_HEADING_REST_LENGTH].partition("\n")[0]
    is_in_heading = not rest_of_line or remove_whitespace(rest_of_line).isalpha()

    cue_before = _NAMING_CUE.search(text, max(start - MAX_NAMING_CUE_LENGTH, 0), start)
    has_cue = cue_before or _DESCRIBING_CUE.match(text, end, end + MAX_DESCRIBING_CUE_LENGTH)

    context_start = start - MAX_BARE_NAME_CONTEXT
    opens_sentence = context_start < 0 or _STOP_OR_COLON.search(text, context_start, start)
    is_bare = opens_sentence and _STOP_OR_COLON.search(text, end, end + MAX_BARE_NAME_CONTEXT)
    return not is_in_heading, bool(has_cue), not is_bare
