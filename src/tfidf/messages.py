"""What the program says to its user, in English or Chinese.

Errors are worded at once, and notices when they are shown.
"""

import errno
import gettext
import os
import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

# What the program says to its user, in English or Chinese.
#
# Errors are worded at once, and notices when they are shown.

DOMAIN, LOCALE = "tfidf", Path(__file__).with_name("locale")
_CHINESE_ON_WINDOWS = 0x04  # the primary language in a language identifier's low ten bits


def language() -> str:
    """Either zh or en: by the variables that gettext reads, or else by that of Windows."""
    for variable in "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG":
        if asked := os.environ.get(variable):
            return "zh" if asked.lower().startswith("zh") else "en"
    if sys.platform == "win32":
        import ctypes

        if ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0x3FF == _CHINESE_ON_WINDOWS:
            return "zh"
    return "en"


@cache
def _catalogue() -> gettext.NullTranslations:
    return gettext.translation(DOMAIN, LOCALE, [language()], fallback=True)


def _(message: str, /, **facts: object) -> str:
    """The message in the user's language, with the facts put into its {fields}."""
    return _catalogue().gettext(message).format(**facts)


def reason(error: OSError) -> str:
    """Why a file could not be used. The system gives the common reasons only in English."""
    return {
        errno.ENOENT: _("there is no such file or folder"),
        errno.EACCES: _("it is not allowed, or another program has it open"),
        errno.EISDIR: _("it is a folder"),
        errno.ENOSPC: _("the disk is full"),
    }.get(error.errno or 0, str(error.strerror))


class Notice(NamedTuple):
    """Something that the user should know about an answer. It is data, so it can be cached."""

    message: str
    facts: dict[str, str | int]
    chapters: tuple[str, ...]  # the labels of those that it touches; none for the whole book
    book: str = ""  # in a library

    def __str__(self) -> str:
        return (f"{self.book}: " if self.book else "") + _(self.message, **self.facts)


def notice(message: str, /, *chapters: str, **facts: str | int) -> Notice:
    return Notice(message, facts, chapters)


# The one exception that users are meant to see.


class TfidfError(Exception):
    """Input that cannot be used. The message says what is wrong and what to do about it."""


class HeadingError(TfidfError):
    """The user's pattern for headings is no regular expression, or matches no line."""
