"""How a book was split, as rows."""

from collections.abc import Iterable, Iterator

from tfidf.analysis.rows import Chapter
from tfidf.chapters.section import Section
from tfidf.index.corpus import Corpus


def section_rows(
    corpus: Corpus, sections: Iterable[Section], *, text: bool, removed: bool
) -> Iterator[Chapter]:
    noise = corpus.noise() if removed else {}
    for section in sections:
        row = Chapter(
            chapter=section.label,
            kind=section.kind,
            number=section.number,
            title=section.title,
            characters=section.characters,
            line=section.line,
        )
        if text:
            row["text"] = corpus.body(section)
        if removed:
            row["removed"] = "\n".join(noise.get(section.label, []))
        yield row
