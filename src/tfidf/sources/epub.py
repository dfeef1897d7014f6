"""Read a book from an EPUB, or from one for each volume: its pages as one text, and its sections.

`package` reads the archive, and `markup` parses a page. `styles` takes out what is hidden, and
`html` extracts the text. The table of contents (toc) then divides that.
"""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

from tfidf.chapters.entries import TocLink, chapter_number
from tfidf.chapters.section import Section, label_from_title, unheaded_section
from tfidf.chapters.split import cut_sections, heading_finder_for, label_book
from tfidf.chapters.toc import sections_from_toc
from tfidf.chapters.warnings import reading_warnings
from tfidf.messages import Notice, TfidfError, _, notice
from tfidf.settings import Settings
from tfidf.sources import PageMap, Source, Split
from tfidf.sources.encoding import decode_bytes, encoding_advice, refuse_garbled
from tfidf.sources.files import File, book_name
from tfidf.sources.html import TextExtractor
from tfidf.sources.listing import parse_file_name
from tfidf.sources.markup import parse_markup
from tfidf.sources.package import EpubLink, Package, page_encodings, read_package
from tfidf.sources.page_maps import map_page
from tfidf.sources.styles import StyleSheets

# In characters for each picture. A book with no more is a comic, with only captions and credits.
MAX_COMIC_TEXT_PER_PICTURE = 20
# The pictures that are left out of that count: a cover, and an illustration or two.
MAX_UNCOUNTED_PICTURES = 3


class _Volume(NamedTuple):
    """What is read from one EPUB."""

    path: Path
    title: str
    text: str
    toc: list[TocLink]  # with offsets into the text of the whole book
    page_maps: list[PageMap]
    missing_pages: list[str]


class Epub(Source):
    """A book in an EPUB, or in one for each volume. Its text has a line for each paragraph."""

    def read(self, settings: Settings) -> tuple[str, Split]:
        """Return the book's text and sections, with its own title if it is one file.

        1. Extract the text of each EPUB.
        2. Divide the text by the tables of contents, or by the user's pattern if there is one.
        3. Label the sections, and add a notice if pages are missing.
        """
        volumes = []
        text = ""
        for file in self.files:
            volumes.append(_read_volume(file, settings.encoding, offset=len(text)))
            text += volumes[-1].text

        if settings.heading is not None:
            sections = cut_sections(text, heading_finder_for(settings.heading))
        elif len(volumes) == 1:
            sections = cut_sections(text, partial(sections_from_toc, contents=volumes[0].toc))
        else:
            sections = cut_sections(text, partial(_sections_of_volumes, volumes=volumes))
        sections = label_book(text, sections, settings.heading)

        notices = reading_warnings(text, sections)
        if missing_pages := [page for volume in volumes for page in volume.missing_pages]:
            notices.append(_missing_pages_notice(missing_pages))
        return text, Split(
            sections=sections,
            encodings=[],
            notices=notices,
            title=volumes[0].title if len(volumes) == 1 else "",
            is_listed=_are_mostly_listed(sections, volumes),
            page_maps=tuple(volume.page_maps for volume in volumes),
        )


def _read_volume(file: File, given_encoding: str | None, offset: int) -> _Volume:
    """Return the text and the toc of one EPUB, whose text begins at `offset` in the book's.

    Raise TfidfError if it is all pictures, or mostly garbled.
    """
    package = read_package(file)
    if given_encoding:
        encodings = dict.fromkeys(package.pages, given_encoding)
    else:
        encodings = page_encodings(package.pages)
    style_sheets = StyleSheets(package.style_sheets)
    extractor = TextExtractor()
    page_texts = []
    page_maps = []
    for name in _reading_order(list(package.pages), package.toc):
        markup = decode_bytes(package.pages[name], encodings[name])
        page = parse_markup(markup)
        style_sheets.remove_hidden_text(name, page, markup)
        page_texts.append(extractor.add_page(name, page))
        page_maps.append(map_page(name, encodings[name], markup, page_texts[-1]))
    text = "".join(page_texts)

    counted_pictures = max(extractor.picture_count - MAX_UNCOUNTED_PICTURES, 0)
    if len(text) <= MAX_COMIC_TEXT_PER_PICTURE * counted_pictures:
        raise TfidfError(_("{name} has no text. Its pages may be pictures.", name=file.name))
    usual_encoding = Counter(encodings.values()).most_common(1)[0][0]
    refuse_garbled(text, file.name, usual_encoding, encoding_advice(given_encoding))
    return _Volume(
        path=Path(file.name),
        title=package.title,
        text=text,
        toc=list(_locate_toc_links(package, extractor, offset)),
        page_maps=page_maps,
        missing_pages=package.missing_pages,
    )


def _sections_of_volumes(text: str, start: int, end: int, volumes: list[_Volume]) -> list[Section]:
    """Return the sections that begin in text[start:end], by the toc of each volume.

    A volume has the number in its file's name. One that is not divided is an extra of that name.
    """
    sections = []
    offsets = accumulate((len(volume.text) for volume in volumes), initial=0)
    for volume, (volume_start, volume_end) in zip(volumes, pairwise(offsets), strict=True):
        volume_start = max(volume_start, start)
        volume_end = min(volume_end, end)
        if volume_start >= volume_end:
            continue
        whole = unheaded_section(volume_start, "extra", label_from_title(book_name(volume.path)))
        found = sections_from_toc(text, volume_start, volume_end, volume.toc) or [whole]
        number = parse_file_name(volume.path).number
        sections += [section._replace(volume=section.volume or number) for section in found]
    return sections


def _are_mostly_listed(sections: list[Section], volumes: list[_Volume]) -> bool:
    """Return whether most of the counted sections begin where an entry of a toc leads."""
    listed_starts = {link.start for volume in volumes for link in volume.toc}
    starts = [section.start for section in sections if section.is_counted]
    return len(listed_starts.intersection(starts)) > len(starts) / 2


def _reading_order(spine: list[str], toc: list[EpubLink]) -> list[str]:
    """Return the pages in the spine's order, unless chapter numbers show the toc's to be better.

    Some downloaders write the spine in the order in which the pages arrive. The better order is the
    one in which the chapters go backwards less often.
    """
    toc_index_by_page = {link.page: index for index, link in enumerate(toc)}
    toc_order = _sort_pages_by_toc(spine, toc_index_by_page)
    if toc_order == spine:
        return spine
    number_by_page = _chapter_number_by_page(toc)

    def count_backward_steps(pages: list[str]) -> int:
        """Return how often a page follows one of a later chapter, or a later part of its own."""
        positions = [
            (number_by_page[page], toc_index_by_page[page])
            for page in pages
            if page in number_by_page
        ]
        return sum(1 for previous, current in pairwise(positions) if previous > current)

    if count_backward_steps(toc_order) < count_backward_steps(spine):
        return toc_order
    return spine


def _sort_pages_by_toc(spine: list[str], toc_index_by_page: dict[str, int]) -> list[str]:
    """Return the pages in the toc's order. An unlisted page stays behind the one before it."""
    sort_keys = {}
    toc_index = -1  # unlisted pages at the start stay there
    for page in spine:
        toc_index = toc_index_by_page.get(page, toc_index)
        sort_keys[page] = toc_index
    return sorted(spine, key=lambda page: sort_keys[page])


def _chapter_number_by_page(toc: list[EpubLink]) -> dict[str, int]:
    """Return the chapter number of each page to which the toc gives one.

    A nested entry with no number of its own has that of the entry before it.
    """
    number_by_page = {}
    number: int | None = None
    for link in toc:
        inherited_number = number if link.depth > 0 else None
        number = chapter_number(link.label) or inherited_number
        if number:
            number_by_page[link.page] = number
    return number_by_page


def _locate_toc_links(package: Package, extractor: TextExtractor, offset: int) -> Iterator[TocLink]:
    """Yield each entry of the toc, with the offsets in the text of its target and its page's end.

    A link to a missing anchor leads to the start of its page, and one to a missing page is left
    out. Last come links with no label, which mark matter. There is one for each page that has text,
    is not in the toc, and is outside the reading order or made of links.

    The text of this EPUB begins at `offset` in that of the book.
    """
    line_by_anchor = extractor.line_by_anchor
    # The offset in the text of each line, and then of the text's end.
    line_offsets = list(accumulate((len(line) + 1 for line in extractor.lines), initial=offset))
    pages = [name for name in line_by_anchor if name in package.pages]  # in reading order
    first_lines = [line_by_anchor[page] for page in pages]
    end_line_by_page = dict(zip(pages, [*first_lines[1:], len(extractor.lines)], strict=True))

    listed_pages = {link.page for link in package.toc}
    matter_pages = (package.nonlinear_pages | extractor.link_pages) - listed_pages
    matter_links = [
        EpubLink(label="", target=page, depth=0)
        for page in pages
        if page in matter_pages and line_by_anchor[page] != end_line_by_page[page]
    ]
    for link in package.toc + matter_links:
        if link.page in end_line_by_page:
            target_line = line_by_anchor.get(link.target, line_by_anchor[link.page])
            start = line_offsets[target_line]
            page_end = line_offsets[end_line_by_page[link.page]]
            yield TocLink(start, page_end, link.label, link.depth)


def _missing_pages_notice(missing_pages: list[str]) -> Notice:
    """Return the notice that says how many pages were not read, and names the first."""
    return notice(
        "Some pages are missing from the EPUB or cannot be read: {size}, the first being {page}.",
        size=len(missing_pages),
        page=missing_pages[0],
    )
