"""Split one text into labelled sections: chapters, extras, and the matter around them.

This is the entry point of the stage. `split` takes these steps, whose modules are in brackets:

1. Find Project Gutenberg's licences, and hide them from the search for headings (`matter`).
2. Find the headings, in one of three ways. If there are none, the text is one extra, 全文.
   - By default, detect them (`detection`):
     a. Propose the lines that may be headings (`patterns`, `heading_lines`, `unnumbered`).
     b. For each style of heading, find the best chain of those lines (`chains`), without the
        lines of contents lists (`printed_toc`).
     c. Rank the chains (`ranking`), choose among them (`sequence`), and look for the headings
        that the chosen one lacks (`gap_filling`).
     d. Complete the titles, and add the extras, volume lines and contents lists (`detection`).
   - With --heading, take the lines that the user's regex matches (`user_pattern`).
   - In an EPUB, follow its table of contents, or toc (`entries`, `file_titles`, `toc`).
3. Make matter of the licences, and of the text before the first heading.
4. Make an extra of any story that is inside matter (`matter`).
5. Merge matter that is blank, or that follows other matter, into its neighbour.
6. Fill in each section's line number, length and printed volume.
7. Move a site's newest chapters from the top to their numbered places (`order`).
8. Make matter of the prefaces (`matter`).
9. Leave out the text that the book has twice (`copies`).
10. Give each section a unique label (`section`).

Steps 1 to 6 are `cut_sections`, and the others are `label_book`. The readers of EPUBs and of
folders call those two themselves.

Three modules work on the finished split. `warnings` says what looks wrong with it, `alternatives`
offers other splits, and `selection` finds the sections that --chapter names.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from tfidf.chapters import matter, patterns
from tfidf.chapters.copies import without_copies
from tfidf.chapters.detection import detect_headings
from tfidf.chapters.order import in_reading_order
from tfidf.chapters.section import WHOLE_TEXT_LABEL, Section, label_sections, unheaded_section
from tfidf.chapters.user_pattern import matching_headings
from tfidf.messages import HeadingError, _
from tfidf.text.paragraphs import Span
from tfidf.text.script import remove_whitespace

MAX_MATTER_TITLE_LENGTH = 30  # characters of its first line that serve as the title of matter

# A way to take step 2. It is called with (text, start, end), and returns the sections that begin
# in text[start:end]. Their ends are set later.
HeadingFinder = Callable[[str, int, int], list[Section]]


def split(text: str, heading: str | None = None) -> list[Section]:
    """Return the labelled sections of a text, by the steps in this module's docstring.

    `heading` is the user's regex for heading lines. Without it, the headings are detected.
    """
    sections = cut_sections(text, heading_finder_for(heading))
    return label_book(text, sections, heading)


def heading_finder_for(regex: str | None) -> HeadingFinder:
    """Return the function that finds headings by this regex, or that detects them if it is None."""
    return detect_headings if regex is None else partial(matching_headings, regex=regex)


def cut_sections(text: str, find_headings: HeadingFinder) -> list[Section]:
    """Return sections that cover the whole text, without their final labels (steps 1 to 6)."""
    licences = matter.find_licences(text)
    sections = [
        unheaded_section(0, "matter"),
        *_sections_outside_licences(text, licences, find_headings),
        *(unheaded_section(start, "matter") for start, _end in licences),
    ]
    # Each step may add or drop sections, so their ends are set again after it.
    sections = _with_ends(text, sections)
    sections = _with_ends(text, list(matter.with_unheaded_story_as_extras(text, sections)))
    sections = _with_ends(text, _without_redundant_matter(text, sections))
    return list(_with_details(text, sections))


def label_book(
    text: str, sections: list[Section], heading: str | None, file_starts: Sequence[int] = ()
) -> list[Section]:
    """Return a whole book's sections in reading order, with their final labels (steps 7 to 10).

    For a book of several files, `file_starts` has the offset at which each begins.
    Raise HeadingError if the user gave the regex `heading`, and it found no chapter.
    """
    if heading is not None and not any(section.kind == "chapter" for section in sections):
        raise HeadingError(
            _(
                "No line matches --heading {regex}. Leave it out to have headings detected.",
                regex=heading,
            )
        )
    sections = matter.with_prefaces_as_matter(text, in_reading_order(text, sections))
    return label_sections(without_copies(text, sections, file_starts))


def _sections_outside_licences(
    text: str, licences: list[Span], find_headings: HeadingFinder
) -> list[Section]:
    """Return the sections whose headings are outside the licences, or else the one extra 全文."""
    book_start = max((end for start, end in licences if start == 0), default=0)
    book_end = min((start for start, end in licences if end == len(text)), default=len(text))
    masked_text = text
    for start, end in licences:
        blank_line = " " * (end - start - 1) + "\n"  # as long as the licence, to keep all offsets
        masked_text = masked_text[:start] + blank_line + masked_text[end:]
    sections = find_headings(masked_text, book_start, book_end)
    return sections or [unheaded_section(book_start, "extra", WHOLE_TEXT_LABEL)]


def _with_ends(text: str, sections: list[Section]) -> list[Section]:
    """Return the sections in the order of the text, each ending where the next one begins.

    That may be inside a section's own heading, so its other offsets are cut back too. Matter that
    begins at the same offset as a counted section comes first, and so becomes empty.
    """
    sections = sorted(sections, key=lambda section: (section.start, section.is_counted))
    ends = [*(section.start for section in sections[1:]), len(text)]
    return [
        section._replace(
            title_start=min(section.title_start, end),
            body_start=min(section.body_start, end),
            story_start=min(section.story_start, end),
            end=end,
        )
        for section, end in zip(sections, ends, strict=True)
    ]


def _without_redundant_matter(text: str, sections: list[Section]) -> list[Section]:
    """Return the sections, without the matter that is blank or that follows other matter.

    Its text joins the section before it once the ends are set again. At the top of the text, it
    joins the section after it.
    """
    kept: list[Section] = []
    for section in sections:
        if section.kind == "matter":
            is_blank = not text[section.start : section.end].strip()
            follows_matter = bool(kept) and kept[-1].kind == "matter"
            if is_blank or follows_matter:
                continue
        kept.append(section if kept else section._replace(start=0))
    return kept


def _with_details(text: str, sections: list[Section]) -> Iterator[Section]:
    """Yield each section with its line number, its length and its printed volume filled in.

    A volume that is named in a heading or in matter holds until another is named. Matter also gets
    a title, which is the start of its first line that is not blank.
    """
    line = 1
    previous_visible_start = 0
    volume = None
    for section in sections:
        visible_text = text[section.start : section.end].lstrip()
        visible_start = section.end - len(visible_text)
        line += text.count("\n", previous_visible_start, visible_start)
        previous_visible_start = visible_start

        if section.is_counted:
            title = section.title
            may_name_volume = text[section.start : section.title_start]
        else:
            title = patterns.clean_title(visible_text[:MAX_MATTER_TITLE_LENGTH].partition("\n")[0])
            may_name_volume = text[section.start : section.end]
        volume = section.volume or patterns.parse_volume_number(may_name_volume) or volume

        characters = len(remove_whitespace(text[section.body_start : section.end]))
        yield section._replace(title=title, line=line, characters=characters, volume=volume)
