"""The sections of a folder: one for each of its files."""

from collections.abc import Sequence
from pathlib import Path

from tfidf.reading.candidates import Form, Role, read_line, volume_in
from tfidf.reading.folder import read_name
from tfidf.reading.labels import label_sections
from tfidf.reading.section import Kind, Section, squeeze


def chapter_file(path: Path, text: str) -> Section:
    """A file's name gives its number. Its first line gives its title, if that is a heading."""
    name = read_name(path)
    kind: Kind = "extra" if name.number is None else "chapter"
    opening = text.lstrip()
    start = len(text) - len(opening)
    headings = (
        heading
        for heading in read_line(opening[:200].partition("\n")[0], start)
        if heading.form > Form.PROSE
        and (
            heading.role in (Role.CHAPTER, Role.EXTRA, Role.MARKED) or heading.number == name.number
        )
    )
    heading = next(headings, None)
    title_start, body = (heading.title_start, heading.end) if heading else (0, 0)
    title = (heading and heading.title) or ("" if kind == "extra" else name.title)
    size = len(squeeze(text[body:]))
    return Section(
        path.stem, kind, name.number, title, 0, title_start, body, body, len(text), 1, size
    )


def library_file(path: Path, text: str) -> Section:
    return Section(
        path.stem, "extra", None, path.stem, 0, 0, 0, 0, len(text), 1, len(squeeze(text))
    )


def in_a_folder(sections: Sequence[Section]) -> list[Section]:
    """Label one section for each file, still bearing that file's name, as the parts of a whole."""
    placed = [section._replace(file=file) for file, section in enumerate(sections)]
    return label_sections(placed, [volume_in(section.label) for section in sections])
