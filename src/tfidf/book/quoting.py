"""Choose the chapter that a term is quoted from, and find its keywords there."""

from collections.abc import Callable, Container, Iterable, Sequence
from functools import cache, cached_property
from itertools import islice

from tfidf.analysis.keywords import rank_keywords
from tfidf.analysis.rows import Keyword
from tfidf.analysis.scoring import TermWeights
from tfidf.book.queries import TermLookup
from tfidf.index.corpus import Corpus
from tfidf.text.paragraphs import Span
from tfidf.text.quotations import Sentences, Uses

GUIDING_KEYWORD_COUNT = 8  # a chapter's best keywords, which show the sentences that tell of it
MAX_QUOTATION_CANDIDATES = 200  # uses of a form that are tried, since a document may be a book

Forms = tuple[str, ...]  # a term, as its spelling and then its aliases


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
            return _Story(self._corpus, documents[position], self._guiding_keywords)

        quotations: dict[str, str] = {}
        for form, counts in self._lookup.counts(forms, documents).items():
            positions = sorted(counts, key=counts.__getitem__, reverse=True)
            used = set(quotations.values() if vary else ())
            found = (
                story_at(position).quote(self._lookup.forms(form), used) for position in positions
            )
            quotations[form] = next(filter(None, found), "")
        return quotations

    def _guiding_keywords(self, document: int) -> list[Forms]:
        """Return the forms of each of a document's best keywords."""
        rows = rank_keywords(self._weights, "", [document], GUIDING_KEYWORD_COUNT)
        return [self._lookup.forms(row["term"]) for row in rows]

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
    """One document's sentences and keywords, which are found only when a term is quoted."""

    def __init__(
        self, corpus: Corpus, document: int, keywords_of: Callable[[int], list[Forms]]
    ) -> None:
        self._corpus = corpus
        self._document = document
        self._keywords_of = keywords_of
        self._passage = corpus.quotable(corpus.documents[document].label)
        self._spans_by_term: dict[Forms, list[Span]] = {}

    def quote(self, term: Forms, used: Container[str]) -> str:
        """Return the sentence that has the term and the most of the other keywords, or ""."""
        spans = self._spans(term)
        if not spans:
            return ""
        others = [uses for keyword, uses in self._keyword_uses.items() if keyword != term]
        return self._sentences.quote_best(spans, others, used)

    @cached_property
    def _sentences(self) -> Sentences:
        """The story, divided into sentences."""
        return Sentences(self._passage.text)

    @cached_property
    def _keyword_uses(self) -> dict[Forms, Uses]:
        """Where the story has each of its keywords."""
        keywords = self._keywords_of(self._document)
        return {term: self._sentences.uses(self._spans(term)) for term in keywords}

    def _spans(self, term: Forms) -> list[Span]:
        """Return the spans of a term, those of its own spelling first."""
        if term not in self._spans_by_term:
            by_form = (self._corpus.mentions(form, self._passage, 0) for form in term)
            self._spans_by_term[term] = [
                span for spans in by_form for span in islice(spans, MAX_QUOTATION_CANDIDATES)
            ]
        return self._spans_by_term[term]
