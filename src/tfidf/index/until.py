"""End a book early, so that no answer tells of a later chapter."""

from tfidf.chapters.labels import label_sections
from tfidf.chapters.notices import find_notices
from tfidf.chapters.selection import select
from tfidf.errors import TfidfError
from tfidf.messages import _
from tfidf.sources.source import Split


def ended_at(whole: Split, text: str, until: str) -> Split:
    """The split that the book would have if it ended with the last chapter of the selection."""
    kept = whole.sections[: whole.sections.index(select(whole.sections, until)[-1]) + 1]
    if not any(section.counted for section in kept):
        raise TfidfError(_("There is no story up to {until}.", until=until))
    # Labels may be simpler now: 5 for 5a, or for v1.5. The volume stays, so v1.5 still selects it.
    sections = label_sections([section._replace(label=section.word) for section in kept])
    sections = [new._replace(volume=old.volume) for new, old in zip(sections, kept, strict=True)]
    return whole._replace(sections=sections, notices=find_notices(text, sections))
