"""One book, whose documents are its chapters."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from tfidf.chapters.section import Section
from tfidf.index.cache import PART, SPLIT, fingerprint
from tfidf.index.corpus import Corpus
from tfidf.index.records import Counted
from tfidf.index.until import ended_at
from tfidf.index.user_lists import read_lists
from tfidf.messages import HeadingError, _
from tfidf.settings import BuildOptions, Settings
from tfidf.sources import Source, Split
from tfidf.sources.files import File, companions
from tfidf.sources.list_files import ListFiles, read_heading
from tfidf.sources.listing import book_files
from tfidf.terms.user_lists import Mentions
from tfidf.text.paragraphs import Lines, Passage, Span, numbered_lines
from tfidf.text.script import fold


class Novel(Corpus):
    # With fewer, jieba's general idf finds a chapter's keywords better than the book's own.
    enough_documents = 5

    def __init__(
        self,
        path: Path | None,
        settings: Settings,
        build: BuildOptions,
        lists: ListFiles,
        source: Source | None = None,
    ) -> None:
        super().__init__(path, settings, build)
        self._lists = lists.with_those_beside(path, settings) if path else lists
        self._given, self.files = source, source.files if source else book_files(path)
        beside = companions(path, ".heading") if path and settings.heading is None else []
        self.heading_files = [*map(File.open, beside)]
        self.list_files = [*dict.fromkeys(self._lists.files), *self.heading_files]

    @property
    def title(self) -> str:
        return self._split.title or self.name

    @cached_property
    def heading(self) -> str | None:
        """The user's pattern for headings: that of the settings, or the one beside the book."""
        return read_heading(*self.heading_files) if self.heading_files else self.settings.heading

    @property
    def sections(self) -> list[Section]:
        return self._split.sections

    @cached_property
    def text(self) -> str:
        return self._source.text(self._split)

    def body(self, section: Section) -> str:
        return self.text[section.body_start : section.end]

    def noise(self) -> dict[str, list[str]]:
        from tfidf.index.stories import cleaned_stories

        cleaned = zip(self.documents, cleaned_stories(self.text, self.documents), strict=True)
        return {section.label: story.removed for section, story in cleaned}

    def passage(self, section: Section) -> Passage:
        return Passage.of(section.label, section.title, *self.lines(section))

    def lines(self, section: Section) -> tuple[Lines, Lines]:
        """Those of a section's printed title, and those of its story."""
        text, start = self.text, section.start
        visible_start = section.end - len(text[start : section.end].lstrip())
        top = section.line - text.count("\n", start, visible_start)

        def between(first: int, last: int) -> Lines:
            return numbered_lines(text[first:last], top + text.count("\n", start, first))

        title = between(section.title_start, section.body_start)
        return title, between(section.story_start, section.end)

    def mentions(self, term: str, passage: Passage, start: int, /) -> Iterator[Span]:
        return self._mentions.spans(term, passage, start)

    @cached_property
    def _mentions(self) -> Mentions:
        """With `until`, a form that is not printed yet must not give away whose it is."""
        user = read_lists(self._lists)
        if user.aliases and self.settings.until is not None:
            read = fold("\n".join(self.text[s.start : s.end] for s in self.documents))
            user.aliases = {form: name for form, name in user.aliases.items() if form in read}
        return Mentions(user)

    @cached_property
    def _source(self) -> Source:
        from tfidf.sources.readers import open_source

        return self._given or open_source(self.path, self.files)

    @cached_property
    def _split(self) -> Split:
        split = self._whole_split(self._read_split)
        if (until := self.settings.until) is not None:
            whole, name = split, f"{PART}-{SPLIT}-{fingerprint(until)}"
            split = self._cached(
                name, self._split_inputs, lambda: ended_at(whole, self._source.text(whole), until)
            )
        self.notices += split.notices
        return split

    def _read_split(self) -> Split:
        try:
            return self._source.split(replace(self.settings, heading=self.heading))
        except HeadingError as error:
            if not self.heading_files:
                raise
            raise HeadingError(
                _(
                    "{error} The pattern is from {file}. If it looks garbled, save that as UTF-8.",
                    error=error,
                    file=self.heading_files[0].name,
                )
            ) from None

    def _count(self) -> Counted:
        from tfidf.index.building import count_book

        return count_book(self.text, self.documents, self._lists, self.settings, self._build)
