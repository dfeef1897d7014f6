"""Keep a page for some chapters to the forms of names that those chapters have.

Forms are joined over the whole book, so a later title, or a name that is still a secret, may be
among a person's aliases. It may even be the name that the person is counted under.
"""

import re
from collections.abc import Iterable

from tfidf.analysis.rows import Arc, Edge, Name
from tfidf.book import Book
from tfidf.chapters.selection import Selection
from tfidf.text.script import fold, fold_each


class PageForms:
    """The forms that a page may show. Its methods return the book's answers in those forms."""

    def __init__(self, book: Book, selection: Selection, names: list[Name]) -> None:
        self._forms: dict[str, list[str]] = {}  # by the book's name; the one to show is first
        if selection is None:
            return
        chapters = book.chapters(selection, text=True)
        text = fold("\n".join(f"{row['title']}\n{row['text']}" for row in chapters))
        all_forms = [form for row in names for form in (row["name"], *row["aliases"])]
        keys = dict(zip(all_forms, fold_each(all_forms), strict=True))
        for row in names:
            if row["aliases"]:
                self._forms[row["name"]] = _forms_in(text, row, keys)

    def word(self, term: str) -> str:
        """Return what the page calls a term."""
        return self._forms[term][0] if term in self._forms else term

    def words(self, terms: list[str]) -> list[str]:
        """Return what the page calls each of these terms."""
        return [self.word(term) for term in terms]

    def name(self, row: Name) -> Name:
        """Return a name's row with only the page's forms."""
        name, *aliases = self._forms.get(row["name"], [row["name"], *row["aliases"]])
        return {**row, "name": name, "aliases": aliases}

    def edge(self, row: Edge) -> Edge:
        """Return an edge with its two people in the page's forms."""
        return {**row, "source": self.word(row["source"]), "target": self.word(row["target"])}

    def arc(self, row: Arc) -> Arc:
        """Return an arc with its keywords and people in the page's forms."""
        return {**row, "keywords": self.words(row["keywords"]), "names": self.words(row["names"])}

    def partners(self, perhaps_also: dict[str, dict[str, int]]) -> dict[str, dict[str, int]]:
        """Return the result of `Book.perhaps_also` in the page's forms."""
        return {
            self.word(term): {self.word(partner): count for partner, count in counts.items()}
            for term, counts in perhaps_also.items()
        }


def _forms_in(text: str, row: Name, keys: dict[str, str]) -> list[str]:
    """Return the forms of a name that a folded text has, with the one to show first.

    That is the name itself if the text has it, and otherwise the alias that the text has most. So
    in chapters that know 齐天大圣 only as 石猴, he is 石猴. `keys` has every name's forms, folded.
    """
    name = row["name"]
    found = [
        form for form in (name, *row["aliases"]) if _has_alone(text, keys[form], keys.values())
    ]
    if name not in found:
        found.sort(key=lambda form: text.count(keys[form]), reverse=True)
    return found or [name]


def _has_alone(text: str, form: str, all_forms: Iterable[str]) -> bool:
    """Return whether a text has a form outside every longer one. 齐天大圣 does not have 大圣."""
    holders = sorted((other for other in all_forms if form in other), key=len, reverse=True)
    return any(match[0] == form for match in re.finditer("|".join(map(re.escape, holders)), text))
