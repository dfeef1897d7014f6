"""The user's choices of how a book is read, counted and scored, and the checks of their values.

`Settings` decide the counts, so each has its own cache entry. A `Scoring` is applied to the counts
afterwards. `BuildOptions` change no result.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from numbers import Integral, Real
from pathlib import Path
from typing import Any, Literal, Protocol, TypedDict, TypeVar, get_args

from tfidf.messages import TfidfError, _

SegmenterName = Literal["rjieba", "jieba", "whitespace"]
SEGMENTERS: tuple[SegmenterName, ...] = get_args(SegmenterName)

# To add a scoring, see `FORMULAS` in analysis/scoring.py.
ScoringName = Literal["story", "tfidf", "textbook", "bm25", "smooth", "count"]
SCORINGS: tuple[ScoringName, ...] = get_args(ScoringName)

NameKind = Literal["person", "place", "thing"]
NAME_KINDS: tuple[NameKind, ...] = get_args(NameKind)

DEFAULT_TOP = 20  # rows: the default of --top
DEFAULT_K1 = 2.0  # BM25's default k1: the higher it is, the more each repeat of a term adds
DEFAULT_B = 0.75  # BM25's default b: how much a document's length counts, from 0 to 1
MAX_FACTOR = 1_000_000  # the limit of k1, and of an idf in a table, which keeps every score finite

_WORD_LIST_OPTIONS = {"dictionaries", "aliases", "stopwords"}  # their values are paths

Progress = Callable[[float], None]  # is called with the share of the work that is done, 0 to 1
Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]

Item = TypeVar("Item")
Result = TypeVar("Result")
Value = TypeVar("Value")


class Map(Protocol):
    """A function like the built-in `map`, which may do its work in other processes."""

    def __call__(
        self, function: Callable[[Item], Result], items: Sequence[Item], /
    ) -> Iterator[Result]: ...


class Options(TypedDict, total=False):
    """The keyword arguments that `Book` takes. `Settings` has their meanings and defaults."""

    encoding: str | None
    heading: str | None
    until: str | int | None
    segmenter: SegmenterName
    dictionaries: Paths
    aliases: Paths
    stopwords: Paths
    default_stopwords: bool
    default_aliases: bool
    min_length: int
    raw: bool


@dataclass(frozen=True)
class Settings:
    """How a book is read and counted: the `Options`, as plain values that the cache can store."""

    encoding: str | None = None  # None means that it is detected
    heading: str | None = None  # a regular expression that matches the lines that are headings
    until: str | None = None  # a selection of chapters, with the last of which the book ends
    segmenter: SegmenterName = "rjieba"
    # The absolute paths of the user's word lists:
    dictionaries: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    stopwords: tuple[str, ...] = ()
    default_stopwords: bool = True  # use the installed stop words, and the list beside the book
    default_aliases: bool = True  # link aliases automatically, and use the list beside the book
    min_length: int = 2  # characters in the shortest term
    # Count the segmenter's own words: no cleaning, script conversion, word discovery, automatic
    # aliases, default stop words or word lists beside the book.
    raw: bool = False

    def __post_init__(self) -> None:
        """Raise TfidfError if the encoding, heading, minimum length or segmenter is invalid."""
        check_type("encoding", self.encoding, str | None)
        check_type("heading", self.heading, str | None)
        check_integer("min_length", self.min_length)
        if self.segmenter not in SEGMENTERS:
            raise TfidfError(not_a_choice_message(self.segmenter, SEGMENTERS))

    @classmethod
    def from_options(cls, options: Mapping[str, Any]) -> "Settings":
        """Return the settings for a caller's `Options`. An unknown option raises TfidfError."""
        known_names = Options.__annotations__.keys()
        if unknown_names := options.keys() - known_names:
            raise TfidfError(not_a_choice_message(unknown_names.pop(), known_names))
        values = dict(options)
        if options.get("until") is not None:
            values["until"] = str(options["until"])
        for name in options.keys() & _WORD_LIST_OPTIONS:
            values[name] = _absolute_paths(name, options[name])
        return cls(**values)

    @property
    def is_presegmented(self) -> bool:
        """Whether the text is cut into words already, so that its spaces and breaks must stay."""
        return self.segmenter == "whitespace"

    @property
    def discovers_words(self) -> bool:
        """Whether the book is searched for words that the segmenter's dictionary lacks."""
        return not self.raw and not self.is_presegmented

    @property
    def links_aliases(self) -> bool:
        """Whether the forms of a person's name, as 孙悟空 and 悟空, are linked automatically.

        They are by default, but not in a raw run.
        """
        return self.default_aliases and not self.raw

    def for_rebuilding(self) -> "Settings":
        """Return the settings under which a later `build-idf` should count the book again.

        They are for the whole book, so they have no `until`. They also leave out any word list
        that cannot be read again, because it was a pipe or has been deleted.
        """
        readable_lists: dict[str, Any] = {
            name: tuple(filter(os.path.isfile, getattr(self, name))) for name in _WORD_LIST_OPTIONS
        }
        return replace(self, until=None, **readable_lists)


@dataclass(frozen=True)
class Scoring:
    """How terms are scored: a formula, BM25's two parameters, and where the idf comes from.

    `idf` is "book", "general" (jieba's table), or the path of a table in jieba's format. Left out,
    it is "book" unless the book has too few chapters for that, or `story` ranks more than half of
    them as one.
    """

    name: ScoringName = "tfidf"
    k1: float = DEFAULT_K1
    b: float = DEFAULT_B
    idf: str | os.PathLike[str] | None = None

    def __post_init__(self) -> None:
        """Raise TfidfError if the name is unknown, or a value has the wrong type or range."""
        if self.name not in SCORINGS:
            raise TfidfError(not_a_choice_message(self.name, SCORINGS))
        check_type("k1", self.k1, Real)
        check_type("b", self.b, Real)
        check_type("idf", self.idf, str | os.PathLike | None)
        is_k1_in_range = 0 <= self.k1 <= MAX_FACTOR
        is_b_in_range = 0 <= self.b <= 1
        if not (is_k1_in_range and is_b_in_range):
            raise TfidfError(
                _("BM25 needs a --k1 from 0 to {limit:,}, and a --b from 0 to 1.", limit=MAX_FACTOR)
            )

    @classmethod
    def of(cls, scoring: "Scoring | ScoringName") -> "Scoring":
        """Return a `Scoring` unchanged, or for a name the scoring with default parameters."""
        return scoring if isinstance(scoring, Scoring) else cls(scoring)


def default_keyword_scoring(raw: bool) -> ScoringName:
    """Return the name of the default scoring for keywords.

    A raw count follows the article cited in docs/formulas.md, and so uses its formula, `tfidf`.
    """
    return "tfidf" if raw else "story"


def no_progress(done: float) -> None:
    """Do nothing. This is the `Progress` of a caller who wants no reports."""


@dataclass(frozen=True)
class BuildOptions:
    """How the work of counting is run. None of this changes the result."""

    processes: bool = False  # allow worker processes
    progress: Progress = no_progress
    rebuild: bool = False  # split and count the book even if it is cached

    def __post_init__(self) -> None:
        """Raise TfidfError if `progress` cannot be called."""
        check_type("progress", self.progress, Callable)


def check_type(name: str, value: Value, kind: Any) -> Value:
    """Return the value of the argument `name`, or raise TfidfError if its type is not `kind`."""
    if not isinstance(value, kind):
        raise TfidfError(_("{name} cannot be {value!r:.60}.", name=name, value=value))
    return value


def check_integer(name: str, value: int, least: int = 0) -> int:
    """Return the value of the argument `name`, if it is an integer of `least` or more.

    Any other value raises TfidfError.
    """
    check_type(name, value, Integral)
    if value < least:
        raise TfidfError(_("{name} must be {least} or more.", name=name, least=least))
    return value


def not_a_choice_message(name: str, choices: Iterable[str]) -> str:
    """Return the error message which says that `name` is not among the choices, and lists them."""
    return _("{name!r} is not one of {choices}.", name=name, choices=", ".join(choices))


def _absolute_paths(option_name: str, paths: Paths) -> tuple[str, ...]:
    """Return the one path or several paths that were given for an option, each made absolute."""
    given_paths = paths if isinstance(paths, Iterable) and not isinstance(paths, str) else [paths]
    checked_paths = (check_type(option_name, path, str | os.PathLike) for path in given_paths)
    return tuple(str(Path(path).absolute()) for path in checked_paths)
