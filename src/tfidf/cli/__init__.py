"""Options in, rows out."""

import io
import sys

import click
from click.exceptions import NoArgsIsHelpError

from tfidf.cli import build_idf, commands, story  # noqa: F401 (each adds itself to the program)
from tfidf.cli.program import FAILED, tfidf
from tfidf.errors import TfidfError
from tfidf.messages import _
from tfidf.output.destination import warn
from tfidf.output.formats import printable


def run(arguments: list[str]) -> int:
    """Run one command line and give its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(
                encoding=encoding, errors="replace", newline="\n", write_through=False
            )
    try:
        return tfidf.main(arguments, "tfidf", standalone_mode=False) or 0
    except click.Abort:
        raise KeyboardInterrupt from None
    except NoArgsIsHelpError as error:
        error.show()
    except click.UsageError as error:  # which may quote a file's name
        click.UsageError(printable(error.format_message()), error.ctx).show()
    except TfidfError as error:
        warn(str(error))
    except MemoryError:
        warn(_("Out of memory. Close other programs, or split the book into parts."))
    return FAILED
