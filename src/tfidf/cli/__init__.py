"""The command line: it turns options into a question for `Book`, and writes the answer.

`program` has the `tfidf` command itself, `options` the options that its commands share,
`help_layout` their groups in the help, and `request` the steps that every question takes. The
commands are in the three `_commands` modules.
"""

import gettext
import io
import os
import sys

import click
from click.exceptions import NoArgsIsHelpError

# Each of these adds its commands as it is imported.
from tfidf.cli import book_commands, story_commands, term_commands  # noqa: F401
from tfidf.cli.program import EXIT_ERROR, EXIT_SUCCESS, tfidf
from tfidf.messages import DOMAIN, LOCALE, TfidfError, _, user_language
from tfidf.output.destination import warn
from tfidf.output.formats import printable


def run(arguments: list[str] | None = None) -> int:
    """Run one command line, and return its exit status.

    1. Set the language of click's messages, and the encoding of the standard streams.
    2. Let click parse the arguments and call the command. If `arguments` is None, click reads the
       process's own, and on Windows expands *.txt and ~ in them.
    3. Show a user's error as a message, with no traceback. Ctrl-C raises `KeyboardInterrupt`.
    """
    _translate_click_messages()
    _configure_standard_streams()
    try:
        return tfidf.main(arguments, prog_name="tfidf", standalone_mode=False) or EXIT_SUCCESS
    except click.Abort:
        raise KeyboardInterrupt from None
    except NoArgsIsHelpError as error:
        error.show()
    except click.UsageError as error:
        # The message may quote a file's name, which may hold control characters.
        click.UsageError(printable(error.format_message()), error.ctx).show()
    except TfidfError as error:
        warn(str(error))
    except MemoryError:
        warn(_("Out of memory. Close other programs, or split the book into parts."))
    return EXIT_ERROR


def _translate_click_messages() -> None:
    """Make our catalogue the default domain of gettext, from which click takes its own words."""
    os.environ["LANGUAGE"] = user_language()
    gettext.textdomain(DOMAIN)
    gettext.bindtextdomain(DOMAIN, LOCALE)


def _configure_standard_streams() -> None:
    """Make standard output and error write UTF-8, unless they are a terminal, and Unix newlines.

    A character that cannot be encoded is replaced, so it causes no error.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(
                encoding=encoding, errors="replace", newline="\n", write_through=False
            )
