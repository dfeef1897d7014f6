"""Choose the chapter that a term is quoted from, and find its keywords there."""

from collections.abc import Container, Iterable, Sequence
from functools import cache
from itertools import islice

from tfidf.analysis.keywords import rank_keywords
from tfidf.analysis.rows import Keyword
from tfidf.analysis.scoring import TermWeights
from tfidf.book.queries import TermLookup
from tfidf.index.corpus import Corpus
from tfidf.text.paragraphs import Span
from tfidf.text.quotations import Sentences

GUIDING_KEYWORD_COUNT = 8  # a chapter's best keywords, which show the sentences that tell of it
MAX_QUOTATION_CANDIDATES = 200  # uses of a form that are tried, since a document may be a book


class Quoter:
    """Quotes counted terms. `weights` say what the keywords of each document are."""

    def __init__(self, corpus: Corpus, lookup: TermLookup, weights: TermWeights) -> None:
        self._corpus = corpus
        self._lookup = lookup
        self._weights = weights

    def quotations(
        self, forms: Iterable[str], documents: Sequence[int], *, vary: bool = False
    ) -> dict[str, str]:
        """Return a quotation for each form, from the document that uses its term most.

        Any alias may be the one quoted. If that document has the term only in its heading or in a
        note, the next is tried. If no story has it, the quotation is empty. With `vary`, a form
        avoids the quotations of the forms before it.
        """

        @cache
        def story_at(position: int) -> _Story:
            """Return the story of the document that has this position in `documents`."""
            document = documents[position]
            rows = rank_keywords(self._weights, "", [document], GUIDING_KEYWORD_COUNT)
            keywords = [self._lookup.forms(row["term"]) for row in rows]
            return _Story(self._corpus, document, keywords)

        quotations: dict[str, str] = {}
        for form, counts in self._lookup.counts(forms, documents).items():
            positions = sorted(counts, key=counts.__getitem__, reverse=True)
            used = set(quotations.values() if vary else ())
            found = (
                story_at(position).quote(self._lookup.forms(form), used) for position in positions
            )
            quotations[form] = next(filter(None, found), "")
        return quotations

    def with_context(self, rows: list[Keyword], documents: Sequence[int]) -> list[Keyword]:
        """Return copies of the rows, each with a quotation from these documents as `context`."""
        quotations = self.quotations((row["term"] for row in rows), documents, vary=True)
        # Each row is built anew, because the column `context` must come before `kind`.
        return [
            Keyword(
                chapter=row["chapter"],
                rank=row["rank"],
                term=row["term"],
                score=row["score"],
                count=row["count"],
                df=row["df"],
                context=quotations[row["term"]],
                kind=row["kind"],
            )
            for row in rows
        ]


class _Story:
    """One document's sentences and keywords. A term is given as the tuple of its forms."""

    def __init__(self, corpus: Corpus, document: int, keywords: list[tuple[str, ...]]) -> None:
        self._corpus = corpus
        self._passage = corpus.quotable(corpus.documents[document].label)
        self._sentences = Sentences(self._passage.text)
        self._keyword_uses = {term: self._sentences.uses(self._spans(term)) for term in keywords}

    def quote(self, term: tuple[str, ...], used: Container[str]) -> str:
        """Return the sentence that has the term and the most of the other keywords, or ""."""
        others = [uses for keyword, uses in self._keyword_uses.items() if keyword != term]
        spans = self._keyword_uses[term].spans if term in self._keyword_uses else self._spans(term)
        return self._sentences.quote_best(spans, others, used)

    def _spans(self, term: tuple[str, ...]) -> list[Span]:
        """Return the spans of a term, those of its own spelling first."""
        by_form = (self._corpus.mentions(form, self._passage, 0) for form in term)
        return [span for spans in by_form for span in islice(spans, MAX_QUOTATION_CANDIDATES)]
