"""Count terms in each chapter: a name as `names` counts it, and anything else as printed."""

from collections.abc import Iterator, Sequence
from functools import cache, partial

from tfidf.analysis.rows import Frequency
from tfidf.book.terms import Terms
from tfidf.index.corpus import Corpus, Library


def trend(corpus: Corpus, terms: Sequence[str], documents: Sequence[int]) -> Iterator[Frequency]:
    """Yield a row for each document and term, zeros included."""
    names = _name_counts(corpus, terms, documents) if corpus.settings.joins else {}
    for document in documents:
        section = corpus.documents[document]
        passage = cache(partial(corpus.passage, section))
        for term in terms:
            count = names.get((document, term))
            if count is None:
                count = sum(1 for _span in corpus.mentions(term, passage(), 0))
            yield Frequency(chapter=section.label, term=term, count=count)


def _name_counts(
    corpus: Corpus, terms: Sequence[str], documents: Sequence[int]
) -> dict[tuple[int, str], int]:
    """Return the count for each document and term that is a name in that document's book."""
    found = {}
    if isinstance(corpus, Library):
        for document in documents:
            book = Terms(corpus.book(corpus.documents[document]))
            for term in terms:
                if (counts := book.name_counts(term)) is not None:
                    found[document, term] = sum(counts.values())
        return found
    book = Terms(corpus)
    for term in terms:
        if (counts := book.name_counts(term)) is not None:
            found |= {(document, term): counts.get(document, 0) for document in documents}
    return found
