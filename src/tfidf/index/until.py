"""End a book early for --until, so that no answer or error reveals a later chapter.

The difficulty is that a number can be printed twice. If chapter 50 is misprinted as 2, the
selection 2 includes it, but `--until 2` must not read on to it.
"""

from collections import defaultdict
from itertools import groupby

from tfidf.chapters.section import Section
from tfidf.chapters.selection import is_numeric, select
from tfidf.chapters.warnings import reading_warnings
from tfidf.messages import TfidfError, _
from tfidf.sources import Split

# In chapters. A chapter that is out of sequence may come after this many with higher numbers, and
# be only misplaced. After more, its number is taken to be misprinted.
MAX_EARLIER_HIGHER_CHAPTERS = 3

# What sections with a repeated label share: a chapter's series and number, or a word and None.
_BaseLabel = tuple[str, int | None]
# Selected sections that are next to each other and have one base label, as the halves 2a and 2b.
_Run = list[Section]


def truncate_split(whole: Split, text: str, until: str) -> Split:
    """Return the split of a book that ends with the last chapter of the selection `until`.

    The labels stay those of the whole book. The notices are made again for the sections that stay.
    """
    last = _last_section(whole.sections, until)
    sections = whole.sections[: whole.sections.index(last) + 1]
    if not any(section.is_counted for section in sections):
        raise TfidfError(_("There is no story up to {until}.", until=until))
    return whole._replace(sections=sections, notices=reading_warnings(text, sections))


def _last_section(sections: list[Section], until: str) -> Section:
    """Return the section with which the book is to end.

    It is the last selected one, apart from those that only repeat a number or word out of place.
    Of the chapters 1, 2a, 3, 4, 2b, 6, the selection 2 ends with 2a. Of 1, 2a, 2b, 3, it ends with
    2b, since those are the halves of one chapter. Of 1, 3, 4, 5, 6, 7, 2, 9, it raises TfidfError,
    since the only 2 is probably a misprint.
    """
    selected = _select_without_titles(sections, until)
    document_count = sum(section.is_counted for section in sections)
    if len(selected) == document_count:  # the whole book
        return selected[-1]

    order = _ChapterOrder(sections)
    intended_runs = []
    for runs in _runs_by_base_label(sections, selected).values():
        runs_in_sequence = (run for run in runs if not order.is_out_of_sequence(run))
        intended_runs.append(next(runs_in_sequence, runs[0]))
    if is_numeric(until):
        intended_runs = [run for run in intended_runs if not order.is_probably_misprinted(run)]
    if not intended_runs:
        raise TfidfError(
            _(
                "The chapter numbered {until} comes far later, so its number may be misprinted."
                " Give --until the chapter before or after the one that you mean.",
                until=until,
            )
        )
    return max((run[-1] for run in intended_runs), key=sections.index)


def _select_without_titles(sections: list[Section], until: str) -> list[Section]:
    """Return the sections that `until` selects, as --chapter would select them.

    Unlike those of --chapter, its errors quote neither a title nor an extra's label, since these
    could reveal the plot.
    """
    try:
        return select(sections, until)
    except TfidfError:
        untitled_chapters = [
            section._replace(title="") for section in sections if section.kind == "chapter"
        ]
        if untitled_chapters and is_numeric(until):
            select(untitled_chapters, until)  # raises an error that lists the nearest numbers
        raise TfidfError(
            _("--until {until} fits no chapter, or several. Give a chapter's number.", until=until)
        ) from None


def _runs_by_base_label(
    sections: list[Section], selected: list[Section]
) -> dict[_BaseLabel, list[_Run]]:
    """Return the selected sections as runs, listed by base label and in the order of the book.

    In 1, 2a, 2b, 3, 2c, the selection 2 has the runs [2a, 2b] and [2c]. Matter between two
    sections does not end a run, unless it is selected.
    """
    selected_labels = {section.label for section in selected}
    documents_and_selected = (
        section for section in sections if section.is_counted or section.label in selected_labels
    )
    runs: dict[_BaseLabel, list[_Run]] = defaultdict(list)
    for base_label, neighbours in groupby(documents_and_selected, key=_base_label):
        run = [section for section in neighbours if section.label in selected_labels]
        if run:
            runs[base_label].append(run)
    return runs


def _base_label(section: Section) -> _BaseLabel:
    """Return a value that is equal for 2a and 2b, or 番外a and 番外b, but not for 2 and 3."""
    if section.number is None:
        return section.base_label or section.label, None
    return section.volume_prefix, section.number


class _ChapterOrder:
    """The numbered chapters of a book, for testing whether a run's number fits its position."""

    def __init__(self, sections: list[Section]) -> None:
        self._chapters = [section for section in sections if section.kind == "chapter"]
        self._position_of_label = {
            chapter.label: position for position, chapter in enumerate(self._chapters)
        }

    def is_out_of_sequence(self, run: _Run) -> bool:
        """Return whether neither neighbour of a run has the number that is expected there.

        In 1, 2a, 3, 4, 2b, 6, this is true of 2b and false of 2a. It is false of any run that has
        no number.
        """
        number = run[0].number
        if number is None:
            return False
        previous_position = self._position_of_label[run[0].label] - 1
        next_position = self._position_of_label[run[-1].label] + 1
        fits_previous = self._number_at(previous_position) == number - 1
        fits_next = self._number_at(next_position) == number + 1
        return not (fits_previous or fits_next)

    def is_probably_misprinted(self, run: _Run) -> bool:
        """Return whether a run is out of sequence, and comes after many higher numbers.

        This is true of the 2 in 1, 3, 4, 5, 6, 7, 2, 9. It is false of the 2 in 1, 3, 2, 4, where
        two chapters have only changed places. If numbering restarts, only the run's volume counts.
        """
        if not self.is_out_of_sequence(run):
            return False
        first = run[0]
        earlier_chapters = self._chapters[: self._position_of_label[first.label]]
        earlier_numbers = [
            chapter.number or 0
            for chapter in earlier_chapters
            if chapter.volume_prefix == first.volume_prefix
        ]
        run_number = first.number or 0
        higher_numbers = [number for number in earlier_numbers if number > run_number]
        return len(higher_numbers) > MAX_EARLIER_HIGHER_CHAPTERS

    def _number_at(self, position: int) -> int | None:
        """Return the number of the chapter at a position, or None if that is outside the book."""
        if 0 <= position < len(self._chapters):
            return self._chapters[position].number
        return None
