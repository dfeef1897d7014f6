"""An EPUB as a source: its pages as one text, divided by its contents or by its own headings."""

from functools import cached_property, partial
from itertools import accumulate

from tfidf.chapters.headings.listed import Listed, listed_headings
from tfidf.chapters.notices import find_notices
from tfidf.chapters.split import cut, headings_for, labelled
from tfidf.errors import TfidfError
from tfidf.messages import _
from tfidf.settings import Settings
from tfidf.sources.epub.package import Package
from tfidf.sources.epub.pages import Flattened
from tfidf.sources.files import File
from tfidf.sources.source import Source, Split


def is_epub(file: File) -> bool:
    """By its content, so that a stream or a renamed file is known too."""
    data = file.read()
    return data.startswith(b"PK") and (b"META-INF/container.xml" in data or b"epub+zip" in data)


class Epub(Source):
    def split(self, settings: Settings) -> Split:
        text, contents, title = self._read
        if not text:
            raise TfidfError(
                _("{name} has no text. Its pages may be pictures.", name=self.files[0].name)
            )
        given = settings.heading is not None
        headings = (
            headings_for(settings.heading) if given else partial(listed_headings, contents=contents)
        )
        sections = labelled(cut(text, headings, find_copies=not given), settings.heading)
        return Split(sections, [], find_notices(text, sections), title)

    def text(self, split: Split) -> str:
        return self._read[0]

    @cached_property
    def _read(self) -> tuple[str, list[Listed], str]:
        package, flat = Package(self.files[0]), Flattened()
        entries = package.contents()
        for name in _in_order(package.spine, [entry.target.partition("#")[0] for entry in entries]):
            flat.add(name, package.read(name))
        starts = [0, *accumulate(len(line) + 1 for line in flat.lines)]
        contents = [
            Listed(starts[flat.anchors[entry.target]], entry.label, entry.depth)
            for entry in entries
            if flat.anchors.get(entry.target, len(flat.lines)) < len(flat.lines)
        ]
        return (
            "".join(f"{line}\n" for line in flat.lines),
            sorted(contents, key=lambda e: e.start),
            package.title,
        )


def _in_order(spine: list[str], listed: list[str]) -> list[str]:
    """Downloaders write the spine in the order that pages arrived, so the contents overrule it.

    A page that is not listed stays behind the one before it.
    """
    rank = {name: n for n, name in enumerate(dict.fromkeys(listed))}
    ranks = accumulate(spine, lambda last, name: rank.get(name, last), initial=-1)
    return sorted(spine, key=dict(zip(spine, list(ranks)[1:], strict=True)).__getitem__)
