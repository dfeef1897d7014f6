"""The sections of a folder: one for each of its files."""

import re
from collections.abc import Sequence
from pathlib import Path

from tfidf.reading.candidates import Form, read_line
from tfidf.reading.folder import read_name
from tfidf.reading.labels import label_sections
from tfidf.reading.patterns import Role, volume_in
from tfidf.reading.section import Kind, Section, squeeze, unheaded

_MATTER = re.compile(
    r"\w{0,2}(?:目[录錄]|[简簡]介|[说說]明|版[权權]\w*)|readme|licen[cs]e", re.IGNORECASE
)


def chapter_file(path: Path, text: str) -> Section:
    """A file's name gives its number. Its first line gives its title, if that is a heading."""
    name = read_name(path)
    if name.number is None:
        kind: Kind = "matter" if _MATTER.fullmatch(name.title) else "extra"
        section = unheaded(0, kind, name.title)._replace(
            title=name.title if kind == "matter" else ""
        )
    else:
        section = unheaded(0, "chapter", path.stem)._replace(number=name.number, title=name.title)
    for heading in read_line(text, len(text) - len(text.lstrip())):
        worded = heading.role in (Role.CHAPTER, Role.EXTRA, Role.MARKED)
        if (
            section.counted
            and heading.form > Form.PROSE
            and (worded or heading.number == name.number)
        ):
            section = section._replace(
                title=heading.title or section.title,
                title_start=heading.title_start,
                body_start=heading.end,
                story_start=heading.end,
            )
            break
    return _to_the_end(section, text)


def library_file(path: Path, text: str) -> Section:
    return _to_the_end(unheaded(0, "extra", path.stem)._replace(title=path.stem), text)


def _to_the_end(section: Section, text: str) -> Section:
    return section._replace(end=len(text), characters=len(squeeze(text[section.body_start :])))


def in_a_folder(sections: Sequence[Section]) -> list[Section]:
    """Label one section for each file, still bearing that file's name, as the parts of a whole."""
    placed = [section._replace(file=file) for file, section in enumerate(sections)]
    return label_sections(placed, [volume_in(section.label) for section in sections])
