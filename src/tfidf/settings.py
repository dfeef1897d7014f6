"""The user's choices: how a book is read, counted and scored."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from numbers import Integral, Real
from pathlib import Path
from typing import Any, Literal, Protocol, TypedDict, TypeVar, get_args

from tfidf.messages import TfidfError, _

SegmenterName = Literal["rjieba", "jieba", "whitespace"]
SEGMENTERS: tuple[SegmenterName, ...] = get_args(SegmenterName)

ScoringName = Literal["story", "tfidf", "textbook", "bm25", "smooth"]
SCORINGS: tuple[ScoringName, ...] = get_args(ScoringName)

NameKind = Literal["person", "place", "thing"]
NAME_KINDS: tuple[NameKind, ...] = get_args(NameKind)

T = TypeVar("T")
R = TypeVar("R")

TOP = 20
K1, B = 2.0, 0.75  # BM25's
MAX_FACTOR = 1_000_000  # the limit of k1, and of an idf in a table, which keeps every score finite

Progress = Callable[[float], None]
Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]

_LISTS = {"dictionaries", "aliases", "stopwords"}


class Options(TypedDict, total=False):
    """What a caller may say. `Settings` has the defaults."""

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
    """Options resolved once, into the plain values that the cache keeps. Paths are absolute."""

    encoding: str | None = None
    heading: str | None = None
    until: str | None = None
    segmenter: SegmenterName = "rjieba"
    dictionaries: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    stopwords: tuple[str, ...] = ()
    default_stopwords: bool = True
    default_aliases: bool = True
    min_length: int = 2
    raw: bool = False

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> "Settings":
        for name in options.keys() - Options.__annotations__.keys():
            raise TfidfError(not_a_choice_message(name, Options.__annotations__))
        lists = options.keys() & _LISTS
        until = {} if options.get("until") is None else {"until": str(options["until"])}
        return cls(
            **{**options, **until, **{name: _absolute(name, options[name]) for name in lists}}
        )

    @property
    def discovers(self) -> bool:
        """Whether the book's own words are looked for."""
        return not self.raw and self.segmenter != "whitespace"

    @property
    def joins(self) -> bool:
        """Whether the forms of a person's name are joined unasked."""
        return self.default_aliases and not self.raw

    def to_remember(self) -> "Settings":
        """As a later `build-idf` uses them: for the whole book, and with no list from a pipe."""
        lists: Any = {name: tuple(filter(os.path.isfile, getattr(self, name))) for name in _LISTS}
        return replace(self, until=None, **lists)

    def __post_init__(self) -> None:
        check("encoding", self.encoding, str | None)
        check("heading", self.heading, str | None)
        whole_number("min_length", self.min_length)
        if self.segmenter not in SEGMENTERS:
            raise TfidfError(not_a_choice_message(self.segmenter, SEGMENTERS))


@dataclass(frozen=True)
class Scoring:
    """A formula, BM25's two parameters, and where the idf comes from.

    `idf` is "book", "general" (jieba's table), or the path of a table in jieba's format. Left out,
    it is "book" unless the book has too few chapters for that.
    """

    name: ScoringName = "tfidf"
    k1: float = K1
    b: float = B
    idf: str | os.PathLike[str] | None = None

    def __post_init__(self) -> None:
        if self.name not in SCORINGS:
            raise TfidfError(not_a_choice_message(self.name, SCORINGS))
        check("k1", self.k1, Real)
        check("b", self.b, Real)
        check("idf", self.idf, str | os.PathLike | None)
        if not (0 <= self.k1 <= MAX_FACTOR and 0 <= self.b <= 1):
            raise TfidfError(
                _("BM25 needs a --k1 from 0 to {limit:,}, and a --b from 0 to 1.", limit=MAX_FACTOR)
            )

    @classmethod
    def of(cls, scoring: "Scoring | ScoringName") -> "Scoring":
        return scoring if isinstance(scoring, Scoring) else cls(scoring)


def keyword_scoring(raw: bool) -> ScoringName:
    """The default for keywords. A raw count follows the article, and so has its formula."""
    return "tfidf" if raw else "story"


class Map(Protocol):
    """Like the built-in `map`, but it may use other processes."""

    def __call__(self, function: Callable[[T], R], items: Sequence[T], /) -> Iterator[R]: ...


def no_progress(done: float) -> None:
    pass


@dataclass(frozen=True)
class BuildOptions:
    """How an index is built. None of this changes the result."""

    processes: bool = False
    progress: Progress = no_progress
    rebuild: bool = False  # even if it is cached

    def __post_init__(self) -> None:
        check("progress", self.progress, Callable)


def not_a_choice_message(name: str, choices: Iterable[str]) -> str:
    return _("{name!r} is not one of {choices}.", name=name, choices=", ".join(choices))


def check(name: str, value: T, kind: Any) -> T:
    """The value of a caller's argument, which is refused unless it is of this kind."""
    if not isinstance(value, kind):
        raise TfidfError(_("{name} cannot be {value!r:.60}.", name=name, value=value))
    return value


def whole_number(name: str, value: int, least: int = 0) -> int:
    if check(name, value, Integral) < least:
        raise TfidfError(_("{name} must be {least} or more.", name=name, least=least))
    return value


def _absolute(name: str, paths: Paths) -> tuple[str, ...]:
    several = paths if isinstance(paths, Iterable) and not isinstance(paths, str) else [paths]
    return tuple(str(Path(check(name, path, str | os.PathLike)).absolute()) for path in several)
