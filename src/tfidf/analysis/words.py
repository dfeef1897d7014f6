"""Answer "who is this?" for a string that is no listed name, from the text itself."""

from collections.abc import Container, Iterable

from tfidf.analysis.concordance import Finder
from tfidf.analysis.rows import Name
from tfidf.names.entities import USES_TRIED, introduction
from tfidf.text.paragraphs import Passage


def word_rows(
    word: str, passages: Iterable[Passage], selected: Container[str], mentions: Finder
) -> list[Name]:
    """A row for a string that is no name, if the selected labels have it. Uses are `find`'s."""
    held = [(passage, spans) for passage in passages if (spans := [*mentions(word, passage, 0)])]
    if not (counts := [len(spans) for passage, spans in held if passage.label in selected]):
        return []
    in_story = ((passage, spans) for passage, spans in held if spans[-1][0] >= passage.body_start)
    passage, spans = next(in_story, held[0])
    start, end = spans[0]
    return [
        Name(
            name=passage.text[start:end],
            kind="word",
            count=sum(counts),
            df=len(counts),
            first=held[0][0].label,
            aliases=[],
            context=introduction(passage.text, passage.folded, spans[:USES_TRIED])[1],
            context_chapter=passage.label,
            confidence=0.0,
        )
    ]
