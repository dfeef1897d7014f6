"""Options in, rows out."""

import gettext
import io
import os
import sys

import click
from click.exceptions import NoArgsIsHelpError

# Each of these adds its commands as it is imported.
from tfidf.cli import book_commands, story_commands, term_commands  # noqa: F401
from tfidf.cli.program import FAILED, tfidf
from tfidf.messages import DOMAIN, LOCALE, TfidfError, _, language
from tfidf.output.destination import warn
from tfidf.output.formats import printable


def run(arguments: list[str] | None = None) -> int:
    """Run one command line and give its exit status.

    With no arguments click reads the process's own, and on Windows expands *.txt and ~ in them.
    """
    # click's own words come from gettext's default domain.
    os.environ["LANGUAGE"] = language()
    gettext.bindtextdomain(gettext.textdomain(DOMAIN), LOCALE)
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
