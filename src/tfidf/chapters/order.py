"""Put the newest chapters, which a site prints first, in their numbered places.

The *head* is the chapters that stand before the one with the lowest number, and the *rest* is all
the others. Only the list of sections changes. The text stays as it is, and so do the line numbers.
"""

from itertools import pairwise

from tfidf.chapters.copies import opening_text
from tfidf.chapters.section import CLOSING_WORDS, Section
from tfidf.lazy_regex import lazy_regex

_LATE_EXTRA = lazy_regex(f"{CLOSING_WORDS}|番外|完[本结結]")


def in_reading_order(text: str, sections: list[Section]) -> list[Section]:
    """Return the sections, with a head of newest chapters moved: 6, 5, 1, 2, 3, 4 becomes 1 to 6.

    A moved chapter comes after any that has its number, where `copies` may find it to be a copy.
    The extras among the head go to the end, and so does a 后记 or a 番外 beside it.
    """
    chapters = [section for section in sections if section.kind == "chapter"]
    if not chapters:
        return sections
    first = min(chapters, key=_number)
    head = chapters[: chapters.index(first)]
    if not head or not _is_newest(text, head, chapters[len(head) :]):
        return sections

    late_extras = [
        section
        for section in sections[: sections.index(first)]
        if section.kind == "extra"
        and (head[0].start < section.start < head[-1].start or _LATE_EXTRA.match(section.label))
    ]
    if _counts_down(head):
        late_extras.reverse()
    moved = {*head, *late_extras}
    ordered = [section for section in sections if section not in moved]
    for chapter in sorted(head, key=_number):
        position = _position_after_lower_number(ordered, chapter)
        volume = chapter.volume or ordered[position - 1].volume
        ordered.insert(position, chapter._replace(volume=volume))
    return ordered + late_extras


def _is_newest(text: str, head: list[Section], rest: list[Section]) -> bool:
    """Return whether the head is the end of the book.

    It is if it counts down from the last number or above, as in 9, 8, 1, 2, 3. If it counts up, it
    must go on from the last chapter or repeat it, as in 4, 5, 1, 2, 3. So 7, 8, 1, 2, 3 is the end
    of one volume and the start of the next. So is any head whose printed volume is the earlier.
    """
    last = rest[-1]
    is_earlier_volume = head[0].volume and last.volume and head[0].volume < last.volume
    if is_earlier_volume or max(map(_number, head)) < _number(last):
        return False
    if _counts_down(head):
        return True

    def identity(chapter: Section) -> tuple[int | None, str]:
        """Return what two printings of a chapter have in common."""
        return chapter.number, chapter.title or opening_text(text, chapter.story_start, chapter.end)

    in_rest = set(map(identity, rest))
    new_numbers = [_number(chapter) for chapter in head if identity(chapter) not in in_rest]
    goes_on = not new_numbers or min(new_numbers) == _number(last) + 1
    return goes_on and len(head) <= len(rest)


def _counts_down(chapters: list[Section]) -> bool:
    """Return whether each chapter has a lower number than the one before it."""
    return all(earlier > later for earlier, later in pairwise(map(_number, chapters)))


def _position_after_lower_number(sections: list[Section], chapter: Section) -> int:
    """Return the position after the last chapter whose number is no higher than this one's."""
    return 1 + next(
        position
        for position in reversed(range(len(sections)))
        if sections[position].kind == "chapter" and _number(sections[position]) <= _number(chapter)
    )


def _number(chapter: Section) -> int:
    """Return a chapter's number."""
    return chapter.number or 0
