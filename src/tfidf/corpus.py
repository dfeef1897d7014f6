"""A book's files, and the sections and index worked out from them: cached, or else built."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from tfidf.cache import BookCache, fingerprint
from tfidf.errors import TfidfError
from tfidf.index import Index
from tfidf.reading import folder
from tfidf.reading.decoding import to_text
from tfidf.reading.files import File, check_size, companions, text_files
from tfidf.reading.section import Section
from tfidf.settings import Settings

T = TypeVar("T")
Progress = Callable[[float], None]


@dataclass(frozen=True)
class Effort:
    """How a build goes about its work. None of this changes the result."""

    processes: bool = False
    progress: Progress = lambda done: None
    rebuild: bool = False


class Corpus:
    """One file, a stream, a folder of chapters, or a library of books."""

    def __init__(self, path: Path | None, settings: Settings, effort: Effort) -> None:
        self.path, self.settings, self.effort = path, settings, effort
        self.is_folder = path is not None and path.is_dir()
        self.is_library = False
        self.uncached = False  # set if the cache could not be written
        if path is None:
            self.files = [File.standard_input()]
        elif self.is_folder:
            self.is_library, self.files = _open_folder(path)
        else:
            self.files = [File.open(path)]
        self._cache = BookCache(path) if path and self.files[0].path else None
        self._text = (-1, "")

    @cached_property
    def word_lists(self) -> dict[str, list[File]]:
        """The user's files of each kind: the one named after the book, then those given."""
        settings = self.settings
        given = {".dict": settings.dictionaries, ".aliases": settings.aliases}
        given[".stopwords"] = settings.stopwords
        lists = {}
        for suffix, names in given.items():
            wanted = not settings.raw and (suffix != ".stopwords" or settings.default_stopwords)
            beside = companions(self.path, suffix) if self.path and wanted else []
            lists[suffix] = [
                File.open(path) for path in dict.fromkeys([*beside, *map(Path, names)])
            ]
        return lists

    @cached_property
    def sections(self) -> list[Section]:
        return list(map(Section._make, self._split["sections"]))

    @cached_property
    def documents(self) -> list[Section]:
        """The sections that count, in the order of the index's rows."""
        return [section for section in self.sections if section.counted]

    @cached_property
    def index(self) -> Index:
        return Index.from_plain(self._counted["index"])

    @property
    def warnings(self) -> list[str]:
        """What came up while the book was counted."""
        return list(self._counted["warnings"])

    def text(self, file: int) -> str:
        if self._text[0] != file:
            self._text = file, to_text(self.files[file].read(), self._split["encodings"][file])
        return self._text[1]

    def all_files(self) -> Iterator[File]:
        """Everything that the index depends on."""
        yield from self.files
        for files in self.word_lists.values():
            yield from files
        for file in self.files if self.is_library else []:
            for suffix in self.word_lists:
                yield from map(File.open, companions(Path(file.name), suffix))

    def remember(self, name: str, build: Callable[[], T]) -> T:
        """Cache plain data that depends on just what the index does."""
        return self._fetch(f"{name}-{fingerprint(self.settings)}", self._inputs, build)

    @cached_property
    def _inputs(self) -> str:
        return fingerprint(_digests(self.all_files()))

    @cached_property
    def _split(self) -> dict[str, Any]:
        def build() -> dict[str, Any]:
            from tfidf.building import build_split

            return build_split(self)

        inputs = fingerprint(self.settings.encoding, self.settings.heading, _digests(self.files))
        return self._fetch("split", inputs, build)

    @cached_property
    def _counted(self) -> dict[str, Any]:
        def build() -> dict[str, Any]:
            from tfidf.building import build_index

            return build_index(self)

        return self.remember("index", build)

    def _fetch(self, name: str, inputs: str, build: Callable[[], T]) -> T:
        value: T | None = None
        if self._cache and not self.effort.rebuild:
            value = self._cache.load(name, inputs)
        if value is None:
            value = build()
            if self._cache and not self._cache.store(name, inputs, value, asdict(self.settings)):
                self.uncached = True
        return value


def _digests(files: Iterable[File]) -> list[tuple[str, str]]:
    return [(Path(file.name).name, file.digest) for file in files]


def _open_folder(path: Path) -> tuple[bool, list[File]]:
    """Whether it is a library, and its files in order."""
    paths = text_files(path)
    if not paths:
        raise TfidfError(f"{path} holds no .txt files. Subfolders are not searched.")
    if not folder.counts_up(paths):
        return True, [File.open(file) for file in sorted(paths, key=folder.natural_order)]
    check_size(sum(file.stat().st_size for file in paths), str(path))
    return False, [File.open(file) for file in sorted(paths, key=folder.reading_order)]
