"""A book in a folder, with a file for each chapter."""

import re
from pathlib import Path

from tfidf.chapters.headings.candidates import Form, read_line
from tfidf.chapters.headings.patterns import Role, volume_in
from tfidf.chapters.labels import label_sections
from tfidf.chapters.section import Kind, Section, unheaded
from tfidf.errors import TfidfError
from tfidf.messages import _
from tfidf.settings import Settings
from tfidf.sources.decoding import decode_book, to_text
from tfidf.sources.file_names import read_name
from tfidf.sources.files import File
from tfidf.sources.source import Source, Split
from tfidf.text.blanks import squeeze

_MATTER = re.compile(
    r"\w{0,2}(?:目[录錄]|[简簡]介|[说說]明|版[权權]\w*)|readme|licen[cs]e", re.IGNORECASE
)


class Folder(Source):
    def split(self, settings: Settings) -> Split:
        if settings.heading is not None:
            raise TfidfError(
                _("In a folder of chapters each file is one chapter. Leave out --heading.")
            )
        sections, encodings, offset = [], [], 0
        for file in self.files:
            text, encoding = decode_book(file, settings.encoding)
            sections.append(_section(Path(file.name), text).moved(offset))
            encodings.append(encoding)
            offset += len(text)
        volumes = [volume_in(section.label) for section in sections]
        return Split(label_sections(sections, volumes), encodings, [])

    def text(self, split: Split) -> str:
        return "".join(map(to_text, map(File.read, self.files), split.encodings))


def _section(path: Path, text: str) -> Section:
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
    return section._replace(
        end=len(text),
        line=1 + text.count("\n", 0, len(text) - len(text.lstrip())),
        characters=len(squeeze(text[section.body_start :])),
    )
