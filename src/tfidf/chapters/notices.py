"""Notice what may make a book's answers wrong: text that cannot be read, or a split that failed."""

from collections.abc import Iterator

from tfidf.chapters.section import OPENING, UNTITLED, WHOLE_TEXT, Section, usual_size
from tfidf.messages import Notice, notice
from tfidf.text.damage import damaged, garbled_marks, private_marks

LONG_BOOK = 100_000  # characters
LONG_CHAPTER = 12_000  # characters: a shorter section is not worth a warning
# Times the usual size of a section, for one that has a heading and for one that has none.
OUT_OF_PROPORTION, TOO_LONG_UNHEADED = 8, 2
MOST_STRETCHES = 3  # that are named for one section


def find_notices(text: str, sections: list[Section]) -> list[Notice]:
    return [*_unreadable(text, sections), *undivided([s for s in sections if s.counted])]


def _unreadable(text: str, sections: list[Section]) -> Iterator[Notice]:
    """Private-use characters may be in hundreds of chapters, so those share one notice."""
    hidden = []
    for section in (section for section in sections if section.counted):
        own = text[section.start : section.end].lstrip()
        if lines := _lines(own, section.line, garbled_marks(own)):
            yield notice(
                "Chapter {label} is garbled at lines {lines}, so not all of it is counted."
                " Those lines may be in another encoding.",
                section.label,
                label=section.label,
                lines=lines,
            )
        elif lines := _lines(own, section.line, private_marks(own)):
            hidden.append((section.label, lines))
    if hidden:
        yield notice(
            "Some characters are private to a site and cannot be read. Chapters that have them:"
            " {size}, the first being {label}, at lines {lines}.",
            *(label for label, _lines in hidden),
            size=len(hidden),
            label=hidden[0][0],
            lines=hidden[0][1],
        )


def _lines(text: str, first: int, marks: list[int]) -> str:
    """Those that the marks damage, as 12-15, 40."""
    spans = list(damaged(text, marks))
    ranges = (
        dict.fromkeys(str(first + text.count("\n", 0, at)) for at in (start, end - 1))
        for start, end in spans[:MOST_STRETCHES]
    )
    return ", ".join(map("-".join, ranges)) + (", …" if len(spans) > MOST_STRETCHES else "")


def undivided(documents: list[Section]) -> Iterator[Notice]:
    """Of the sections that are far too long."""
    total, usual = sum(section.characters for section in documents), usual_size(documents)
    for section in documents:
        share = f"{100 * section.characters // max(total, 1)}%"
        times = (
            TOO_LONG_UNHEADED
            if (section.word or section.label) in (OPENING, UNTITLED)
            else OUT_OF_PROPORTION
        )
        huge = section.characters > max(times * usual, LONG_CHAPTER)
        most = total > LONG_BOOK and section.characters > total / 2
        if (huge or most) and section.label != WHOLE_TEXT:
            yield notice(
                "Chapter {label} holds {share} of the book, so its headings were probably missed."
                " `tfidf chapters` shows any other split, with its --heading.",
                *[] if most else [section.label],
                label=section.label,
                share=share,
            )
