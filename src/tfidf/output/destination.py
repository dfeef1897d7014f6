"""Where rows go and in what form, and the notes that go beside them."""

import errno
import io
import os
import re
import sys
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TextIO, TypeVar

from tfidf.atomic import descriptor_of, replacing
from tfidf.messages import TfidfError, _, reason
from tfidf.output.formats import WRITERS, Row, printable
from tfidf.output.overwriting import TABLE_FOOTER

if TYPE_CHECKING:
    from tfidf.output.views import Screen

R = TypeVar("R", bound=Row)
View = Callable[["Screen"], None]

_SPREADSHEETS = re.compile(r"\.(?:xls[xmb]?|ods|et|numbers)")
_OTHER_FORMATS = re.compile(
    r"\.(?:png|jpe?g|gif|bmp|tiff?|webp|svg|eps|pdf|docx?|rtf|odt|wps|pptx?|epub|mobi|x?html?"
    r"|md|tex|xml|gexf|gephi|graphml|gml|dot|parquet|feather|pkl|pickle|np[yz]|db|sqlite3?"
    r"|zip|[gx]z|7z|rar)"
)


def warn(message: str) -> None:
    """Print a message on standard error. If that is closed or full, the answer still goes out."""
    if not sys.stderr:
        return
    try:
        print(f"tfidf: {printable(message)}", file=sys.stderr, flush=True)
    except OSError:
        _discard(sys.stderr)


def _discard(stream: TextIO) -> None:
    """Send the rest of a stream nowhere, or Python would try to write it again as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _refuse_other_formats(path: Path | None) -> None:
    """A file must not get a name that promises a format which it does not have."""
    suffix = path.suffix.lower() if path else ""
    if path and _SPREADSHEETS.fullmatch(suffix):
        csv = path.with_suffix(".csv")
        raise TfidfError(_("For a spreadsheet, write to {path}: Excel opens it.", path=csv))
    if _OTHER_FORMATS.fullmatch(suffix):
        raise TfidfError(
            _("This command cannot write {suffix}. Try .csv, .json or .txt.", suffix=suffix)
        )


@dataclass(frozen=True)
class Output:
    chosen_format: str | None = None
    file: Path | None = None
    header: bool = True
    own_suffixes: tuple[str, ...] = ()  # of other formats that this command does write
    has_rows: bool = True

    def __post_init__(self) -> None:
        if self.has_rows and (self.chosen_format or self.suffix not in self.own_suffixes):
            _refuse_other_formats(self.path)
        if self.path is None and sys.stdout is None:
            raise TfidfError(_("Standard output is closed. Write to a file with -o."))

    @property
    def path(self) -> Path | None:
        """None for standard output."""
        return None if self.file == Path("-") else self.file

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower() if self.path else ""

    @property
    def format(self) -> str:
        if self.chosen_format:
            return self.chosen_format
        if self.path:
            return self.suffix[1:] if self.suffix[1:] in WRITERS else "tsv"
        return "table" if sys.stdout.isatty() else "tsv"

    def check_export(self, export: Path | None) -> None:
        """Refuse a second file that cannot be written beside this output."""
        _refuse_other_formats(export)
        if export and self.path and os.path.realpath(self.path) == os.path.realpath(export):
            raise TfidfError(_("--export and --output name the same file. Leave out --output."))

    def write(
        self, kind: type[R], rows: Iterable[R], view: View, leave_out: Container[str] = ()
    ) -> None:
        """Write rows of a `TypedDict` kind, less some columns if need be, or draw their view."""
        bom = self.format == "csv" and self.path is not None  # Excel needs it to see UTF-8
        with open_text(self.path, "utf-8-sig" if bom else "utf-8") as stream:
            if self.format == "table":
                from tfidf.output.views import Screen

                view(Screen(stream, self.header))
                if self.path and descriptor_of(self.path) is None:
                    print(TABLE_FOOTER, file=stream)
            else:
                columns = [name for name in kind.__annotations__ if name not in leave_out]
                WRITERS[self.format](stream, columns, rows, self.header)


@contextmanager
def open_text(path: Path | None, encoding: str = "utf-8") -> Iterator[TextIO]:
    """A file that appears whole or not at all, or else standard output."""
    path = None if path == Path("-") else path
    try:
        if path is None:
            yield sys.stdout
            sys.stdout.flush()
        else:
            with replacing(path) as raw, io.TextIOWrapper(raw, encoding, "replace", "\n") as stream:
                yield stream
    except OSError as error:
        if path is None:
            _discard(sys.stdout)
        # `| head` has had enough. On Windows a closed pipe gives EINVAL.
        if error.errno != errno.EPIPE and (path or error.errno != errno.EINVAL):
            raise TfidfError(
                _(
                    "Cannot write {path}: {reason}.",
                    path=path or _("the output"),
                    reason=reason(error),
                )
            ) from None
