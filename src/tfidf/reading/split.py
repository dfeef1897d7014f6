"""Cut one file into sections: chapters, extras, and the matter round them."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace

from tfidf.errors import TfidfError
from tfidf.reading import titles
from tfidf.reading.candidates import (
    UNITS,
    VOLUME,
    Candidate,
    Form,
    Role,
    find_candidates,
    volume_in,
)
from tfidf.reading.labels import label_sections
from tfidf.reading.numerals import NUMERAL, parse_numeral
from tfidf.reading.section import WHOLE_TEXT, Kind, Section, squeeze
from tfidf.reading.sequence import SLIGHT_SIZE, Sequence, choose_sequence

UNHEADED_OPENING = "开篇"
COPY_SAMPLE = 100  # characters: stretches that open alike for this long are not alike by chance

_GUTENBERG_START = re.compile(
    r"\*\*\* ?START OF TH\w+ PROJECT GUTENBERG[^*]{0,300}(\*+|$).*\n?", re.M
)
_GUTENBERG_END = re.compile(
    r"\n(?:\*\*\* ?END OF TH\w+ PROJECT GUTENBERG|End of (?:the |this )?Project Gutenberg)"
)
_NUMBERS_IN_A_MATCH = [
    re.compile(rf"{NUMERAL}(?=\s*[回章])"),
    re.compile(r"\d+"),
    re.compile(rf"{NUMERAL}(?=[\W{UNITS}]|$)"),
]


def split(text: str, heading: str | None = None) -> list[Section]:
    """The labelled sections of a text, by its own headings or by the lines that `heading` matches."""
    start, end = _inside_licence(text)
    if heading is None:
        candidates = find_candidates(text, start, end)
        found = choose_sequence(text, candidates, start, end)
        heads = _heads(text, found, candidates, end)
    else:
        heads = [_head(match, "chapter") for match in _matching_lines(text, heading, start, end)]
    if not heads:
        heads = [_bare(start, "extra", WHOLE_TEXT)]
    elif heading is None and _lacks_first_heading(heads, start):
        heads.insert(0, _bare(start, "extra", UNHEADED_OPENING))
    sections = _close(text, [_bare(0, "matter"), *heads, _bare(end, "matter")])
    if heading is None:
        sections = _close(text, list(_copies_as_matter(text, sections)))
    return label_sections(sections, list(_volumes(text, sections)))


def _inside_licence(text: str) -> tuple[int, int]:
    header = _GUTENBERG_START.search(text)
    start = header.end() if header else 0
    footer = _GUTENBERG_END.search(text, start)
    return start, footer.start() + 1 if footer else len(text)


def _head(heading: Candidate, kind: Kind, label: str = "") -> Section:
    """A section whose end is not yet known."""
    number = heading.number if kind == "chapter" else None
    offsets = heading.start, heading.title_start, heading.end, heading.end, heading.end
    return Section(label, kind, number, heading.title, *offsets)


def _bare(start: int, kind: Kind, label: str = "") -> Section:
    """The same without a heading."""
    return Section(label, kind, None, "", start, start, start, start, start)


def _close(text: str, heads: list[Section]) -> list[Section]:
    """End each section where the next begins. Blank matter and runs of matter are joined up."""
    kept: list[Section] = []
    for head, end in zip(heads, [*(head.start for head in heads[1:]), len(text)], strict=True):
        if head.counted or (text[head.start : end].strip() and (not kept or kept[-1].counted)):
            kept.append(head if kept else head._replace(start=0))
    sections, line, position = [], 1, 0
    for head, end in zip(kept, [*(head.start for head in kept[1:]), len(text)], strict=True):
        body = text[head.body_start : end]
        opening = text[head.start : end].lstrip()
        line += text.count("\n", position, position := end - len(opening))
        title = head.title if head.counted else titles.tidy(opening[:30].partition("\n")[0])
        sections.append(
            head._replace(
                title=title,
                title_start=min(head.title_start, end),
                body_start=min(head.body_start, end),
                story_start=min(head.story_start, end),
                end=end,
                line=line,
                characters=len(squeeze(body)),
            )
        )
    return sections


def _heads(text: str, found: Sequence, candidates: list[Candidate], end: int) -> list[Section]:
    """Where sections begin: the chosen chapters, and what stands between them."""
    if not found.chapters:
        return []
    heads = {}
    for chapter in _with_titles_from_below(text, found.chapters, end):
        story = max(found.echoes.get(chapter.start, 0), chapter.end)
        heads[chapter.start] = _head(chapter, "chapter")._replace(story_start=story)
    stops = sorted([*heads, *(first for first, _ in found.contents), end])
    if found.chapters[0].role is not Role.PLAIN:
        for first, last in found.contents:
            following = stops[bisect_right(stops, min(last, end - 1))]
            alone = following - last <= SLIGHT_SIZE or first < found.chapters[0].start
            if alone and stops[bisect_right(stops, first)] == following:
                heads.setdefault(first, _bare(first, "matter"))
    for head in _dividers(text, found, candidates, stops):
        heads.setdefault(head.start, head)
    return [heads[start] for start in sorted(heads)]


def _dividers(
    text: str, found: Sequence, candidates: list[Candidate], stops: list[int]
) -> Iterator[Section]:
    """Extras with text of their own, and volume lines without."""
    chapters = {chapter.start: chapter for chapter in found.chapters}
    lead_ins = {"", "正文", *(_words(chapter.prefix) for chapter in found.chapters)}
    dividers = {
        candidate.start: candidate
        for candidate in candidates
        if candidate.role in (Role.EXTRA, Role.VOLUME, Role.CHAPTER)
        and candidate.role is not found.chapters[0].role
        and candidate.start not in chapters
        and candidate.form >= min(found.chapters[0].form, Form.TIGHT) > Form.PROSE
        and (_words(candidate.prefix) in lead_ins or VOLUME.search(candidate.prefix))
    }
    stops = sorted({*stops, *dividers})
    list_ends = {last for _, last in found.contents}
    for divider in dividers.values():
        stop = stops[bisect_right(stops, divider.start)]
        size = len(squeeze(text[divider.end : stop]))
        before = text[max(divider.start - 10, 0) : divider.start]
        if (
            divider.start - (len(before) - len(before.rstrip())) in list_ends
            and size <= SLIGHT_SIZE
        ):
            list_ends.add(divider.end)  # one more line of the contents
        elif divider.role is Role.EXTRA:
            if size:
                yield _head(divider, "extra", divider.style)
        elif size <= max(found.slight, titles.SHORT_TITLE):
            yield _bare(divider.start, "matter")
        elif stop in chapters and chapters[stop].number == 1:  # a volume with a preface
            name = squeeze(text[divider.start + len(divider.prefix) : divider.title_start])
            yield _head(divider, "extra", _words(name))


def _words(text: str) -> str:
    return re.sub(r"[\W_]", "", text)


def _with_titles_from_below(text: str, chapters: list[Candidate], end: int) -> list[Candidate]:
    """Take titles, or their second halves, from the next line if most headings have them there."""
    if chapters[0].role is Role.VOLUME:  # what follows 卷一 is the title of its first tale
        return chapters
    stops = [*(chapter.start for chapter in chapters[1:]), end]
    for _half in range(2):
        below = {}
        for chapter, stop in zip(chapters, stops, strict=True):
            line = titles.title_line(text, chapter.end, stop)
            if line and len(chapter.title) in (0, len(line[1].strip())):
                below[chapter.start] = replace(
                    chapter,
                    title=titles.tidy(f"{chapter.title}\u3000{line[1]}"),
                    title_start=chapter.title_start if chapter.title else line.start(1),
                    end=line.end(),
                )
        below = {
            start: c
            for start, c in below.items()
            if len(set(c.title.split())) == len(c.title.split())
        }
        titled = sum(bool(chapter.title) or chapter.start in below for chapter in chapters)
        commonplace = len({chapter.title for chapter in below.values()}) < len(below) / 2
        if titled > len(chapters) / 2 and not commonplace:
            chapters = [below.get(chapter.start, chapter) for chapter in chapters]
    return chapters


def _lacks_first_heading(heads: list[Section], start: int) -> bool:
    """Whether what precedes chapter 2 is long enough to be chapter 1 rather than a title page."""
    first = heads[0]
    typical = (heads[-1].start - first.start) / max(len(heads) - 1, 1)
    return (first.number or 0) > 1 and first.start - start > (typical / 2 or SLIGHT_SIZE)


def _copies_as_matter(text: str, sections: list[Section]) -> Iterator[Section]:
    """Set aside the second copy of a chapter pasted twice, with its heading or without."""
    seen: dict[tuple[int | None, str, str], int] = {}
    for section in sections:
        story = text[section.story_start : section.end]
        opening = story.lstrip()[:COPY_SAMPLE]
        key = section.number, squeeze(section.title), squeeze(opening)
        if section.number is not None and 0 < section.characters <= 1.1 * seen.get(key, 0):
            yield _bare(section.start, "matter")
            continue
        seen[key] = section.characters
        yield section
        if section.counted and len(opening) == COPY_SAMPLE and story.count(opening) == 2:
            again = story.rindex(opening)
            if squeeze(story[:again]) == squeeze(story[again:]) and story.count(opening[:20]) == 2:
                yield _bare(section.story_start + again, "matter")


def _volumes(text: str, sections: list[Section]) -> Iterator[int | None]:
    """The printed volume that each section lies in."""
    volume = None
    for section in sections:
        stop = section.title_start if section.counted else section.end
        volume = volume_in(text[section.start : stop]) or volume
        yield volume


def _matching_lines(text: str, heading: str, start: int, end: int) -> list[Candidate]:
    try:
        pattern = re.compile(heading)
    except (re.error, OverflowError, RecursionError) as error:
        raise TfidfError(
            f"--heading {heading} is not a regular expression ({error}). Try one like '^第.+?回'."
        ) from None
    found: list[Candidate] = []
    for line in text[start:end].split("\n"):
        if line.strip() and (match := pattern.search(line)):
            numeral = next(filter(None, (n.search(match[0]) for n in _NUMBERS_IN_A_MATCH)), None)
            number = parse_numeral(numeral[0]) if numeral else None
            cut = match.end()
            if not line[cut:].strip():  # the pattern took in the title too
                cut = match.start() + (numeral.end() if numeral else 0)
                cut += len(line[cut:]) - len(line[cut:].lstrip(f"# {UNITS}" if numeral else "# "))
            cut += titles.separator_length(line[cut:])
            number = len(found) + 1 if number is None else number
            title = titles.tidy(line[cut:])
            found.append(
                Candidate(start, start + cut, start + len(line), Role.CHAPTER, "", number, title)
            )
        start += len(line) + 1
    if not found:
        raise TfidfError(
            f"No line matches --heading {heading}. Leave it out to have headings detected."
        )
    return found
