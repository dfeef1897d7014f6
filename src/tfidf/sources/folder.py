"""A book in a folder. Each file is a chapter, or holds several."""

import re
from pathlib import Path

from tfidf.chapters.heading_lines import WINDOW, Form, read_line
from tfidf.chapters.patterns import Role, volume_in
from tfidf.chapters.section import MATTER_NAME, OPENING, WHOLE_TEXT, Section, label_from, unheaded
from tfidf.chapters.split import cut, headings_for, labelled
from tfidf.chapters.warnings import find_notices
from tfidf.messages import TfidfError, _
from tfidf.settings import Settings
from tfidf.sources.copies import without_copies
from tfidf.sources.decoding import decode_book, to_text
from tfidf.sources.file_names import FileName, read_name
from tfidf.sources.files import File
from tfidf.sources.source import Source, Split
from tfidf.text.numerals import CHAPTER_UNIT, NUMERAL
from tfidf.text.script import squeeze

_CHAPTER_LINE = re.compile(rf"^.{{0,30}}?第\s*({NUMERAL})\s*{CHAPTER_UNIT}", re.M)


class Folder(Source):
    _decoded = ""  # kept from the split, since counting comes next

    def __init__(self, path: Path, files: list[File]) -> None:
        super().__init__(files)
        self._path = path

    def split(self, settings: Settings) -> Split:
        texts, encodings = zip(
            *(decode_book(f, settings.encoding) for f in self.files), strict=True
        )
        by_file, offset = [], 0
        for file, text in zip(self.files, texts, strict=True):
            path = Path(file.name).relative_to(self._path)
            volume = volume_in(str(path))
            found = _chapters(path, text, settings.heading) or [one_section(read_name(path), text)]
            by_file.append([s.moved(offset)._replace(volume=volume or s.volume) for s in found])
            offset += len(text)
        self._decoded = "".join(texts)
        sections = without_copies(self._decoded, by_file)
        if not any(section.counted for section in sections):
            raise TfidfError(
                _("{name} is empty. Give a file that has text in it.", name=self._path)
            )
        sections = labelled(self._decoded, sections, settings.heading)
        return Split(sections, list(encodings), find_notices(self._decoded, sections))

    def text(self, split: Split) -> str:
        return self._decoded or "".join(map(to_text, map(File.read, self.files), split.encodings))


def _chapters(path: Path, text: str, heading: str | None) -> list[Section]:
    """The sections of a file that holds several chapters, by its name or by its own headings."""
    name = read_name(path)
    numbers = {*_CHAPTER_LINE.findall(text)} if name.unit is None else set()
    if re.fullmatch(MATTER_NAME, name.title) or not (
        heading or name.unit == "several" or len(numbers) > 1
    ):
        return []
    sections = cut(text, headings_for(heading), find_copies=heading is None)
    if sum(section.kind == "chapter" for section in sections) < (1 if heading or name.unit else 2):
        return []
    unheaded_label = {OPENING: label_from(path.stem), WHOLE_TEXT: label_from(path.stem)}
    return [s._replace(label=unheaded_label.get(s.label, s.label)) for s in sections]


def one_section(name: FileName, text: str) -> Section:
    """A file's name gives its number. Its first line gives its title, if that is a heading."""
    if name.extra:
        section = unheaded(0, "extra", name.extra)._replace(title=name.title)
    elif name.number is not None:
        section = unheaded(0, "chapter")._replace(number=name.number, title=name.title)
    elif re.fullmatch(MATTER_NAME, name.title):
        section = unheaded(0, "matter")._replace(title=name.title)
    else:
        section = unheaded(0, "extra", name.title)
    start = len(text) - len(text.lstrip())
    for line in read_line(text[start : start + WINDOW].partition("\n")[0], start):
        fits = line.role in (Role.CHAPTER, Role.EXTRA) or line.number == name.number
        if section.counted and line.form > Form.PROSE and fits:
            section = section._replace(
                title=line.title or section.title,
                title_start=line.title_start,
                body_start=line.end,
                story_start=line.end,
            )
            break
    return section._replace(
        end=len(text),
        line=1 + text.count("\n", 0, start),
        characters=len(squeeze(text[section.body_start :])),
    )
