"""End a book early, so that no answer tells of a later chapter."""

from collections import defaultdict
from itertools import groupby

from tfidf.chapters.section import Section
from tfidf.chapters.selection import is_numeric, select
from tfidf.chapters.warnings import reading_warnings
from tfidf.messages import TfidfError, _
from tfidf.sources import Split

MAX_SWAP = 3  # a chapter that follows more with higher numbers than this has a misprinted number

_Name = tuple[str, int | None]


def ended_at(whole: Split, text: str, until: str) -> Split:
    """Return the split as far as the last chapter of the selection. Labels stay as they are."""
    last = _last_section(whole.sections, until)
    sections = whole.sections[: whole.sections.index(last) + 1]
    if not any(section.counted for section in sections):
        raise TfidfError(_("There is no story up to {until}.", until=until))
    return whole._replace(sections=sections, notices=reading_warnings(text, sections))


def _last_section(sections: list[Section], until: str) -> Section:
    """Return the last selected section, but none that only repeats a number or word out of place.

    Of the chapters 1, 2a, 3, 4, 2b, 6, the selection 2 ends with 2a. Of 1, 2a, 2b, 3, it ends with
    2b, since those are the halves of one chapter.
    """
    selected = _select_without_titles(sections, until)
    if len(selected) == sum(section.counted for section in sections):
        return selected[-1]
    runs = _Runs(sections, selected)
    meant = [min(same, key=runs.is_out_of_sequence) for same in runs.by_name.values()]
    if is_numeric(until):
        meant = [run for run in meant if not runs.is_far_too_late(run)]
    if not meant:
        raise TfidfError(
            _(
                "The chapter numbered {until} comes far later, so its number may be misprinted."
                " Give --until the chapter before or after the one that you mean.",
                until=until,
            )
        )
    return max((run[-1] for run in meant), key=lambda section: section.start)


def _select_without_titles(sections: list[Section], until: str) -> list[Section]:
    """Select as --chapter does, but with errors that quote no title, nor an extra's label."""
    try:
        return select(sections, until)
    except TfidfError:
        chapters = [section._replace(title="") for section in sections if section.kind == "chapter"]
        if chapters and is_numeric(until):
            select(chapters, until)  # for its error, which lists the nearest numbers
        raise TfidfError(
            _("--until {until} fits no chapter, or several. Give a chapter's number.", until=until)
        ) from None


class _Runs:
    """The selected sections, in runs of neighbours that share their number or word."""

    def __init__(self, sections: list[Section], selected: list[Section]) -> None:
        self._chapters = [section for section in sections if section.kind == "chapter"]
        self._position = {chapter.label: at for at, chapter in enumerate(self._chapters)}
        self.by_name: dict[_Name, list[list[Section]]] = defaultdict(list)
        labels = {section.label for section in selected}
        shown = (section for section in sections if section.counted or section.label in labels)
        for name, neighbours in groupby(shown, _name):
            run = [section for section in neighbours if section.label in labels]
            if run:
                self.by_name[name].append(run)

    def is_out_of_sequence(self, run: list[Section]) -> bool:
        """Return whether neither neighbour of some chapters has the number next to theirs."""
        if (number := run[0].number) is None:
            return False
        before = self._chapters[: self._position[run[0].label]][-1:]
        after = self._chapters[self._position[run[-1].label] + 1 :][:1]
        follows = any(chapter.number == number - 1 for chapter in before)
        leads = any(chapter.number == number + 1 for chapter in after)
        return not (follows or leads)

    def is_far_too_late(self, run: list[Section]) -> bool:
        """Return whether some chapters are out of sequence, and follow many with higher numbers."""
        if not self.is_out_of_sequence(run):
            return False
        first = run[0]
        earlier = self._chapters[: self._position[first.label]]
        numbers = [chapter.number or 0 for chapter in earlier if chapter.series == first.series]
        return sum(number > (first.number or 0) for number in numbers) > MAX_SWAP


def _name(section: Section) -> _Name:
    """Return what 2a and 2b have in common, as do 番外a and 番外b."""
    if section.number is None:
        return section.word or section.label, None
    return section.series, section.number
