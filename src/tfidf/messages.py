"""The errors and notices that the user sees, and their translation into Chinese.

An error is translated when it is raised. A notice is kept as data, and translated when it is
shown. Every text given to `_` or `notice` needs an entry in locale/zh/LC_MESSAGES/tfidf.po.
"""

import errno
import gettext
import os
import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

DOMAIN = "tfidf"  # gettext's term for the name of the translation file
LOCALE = Path(__file__).with_name("locale")  # the folder of translations

# A Windows language identifier has the primary language in its low ten bits.
_WINDOWS_PRIMARY_LANGUAGE_MASK = 0x3FF
_WINDOWS_CHINESE = 0x04


class TfidfError(Exception):
    """The input cannot be used. The message says what is wrong and what to do about it.

    This is the only exception that users are meant to see.
    """


class HeadingError(TfidfError):
    """The user's pattern for headings is not a regular expression, or matches no line."""


class Notice(NamedTuple):
    """Something that the user should know about an answer. `str` gives it in their language.

    It holds the untranslated text, so a cached notice can be shown in either language.
    """

    message: str  # in English, with {fields}
    facts: dict[str, str | int]  # the value of each field
    chapters: tuple[str, ...]  # the labels of the chapters that it is about; empty for all
    book: str = ""  # in a library, the name of the book that it is about

    def __str__(self) -> str:
        prefix = f"{self.book}: " if self.book else ""
        return prefix + _(self.message, **self.facts)


def _(message: str, /, **facts: object) -> str:
    """Return the message in the user's language, with `facts` as the values of its {fields}."""
    return _load_translations().gettext(message).format(**facts)


def notice(message: str, /, *chapters: str, **facts: str | int) -> Notice:
    """Return a notice about the chapters with these labels, or with none about the whole book."""
    return Notice(message=message, facts=facts, chapters=chapters)


def describe_os_error(error: OSError) -> str:
    """Return a phrase that says why a file could not be used.

    The system gives its reasons only in English, so the common ones are translated here.
    """
    reason_by_errno = {
        errno.ENOENT: _("there is no such file or folder"),
        errno.EACCES: _("it is not allowed, or another program has it open"),
        errno.EISDIR: _("it is a folder"),
        errno.ENOSPC: _("the disk is full"),
    }
    return reason_by_errno.get(error.errno or 0, str(error.strerror))


@cache
def _load_translations() -> gettext.NullTranslations:
    """Return the translations for the user's language, which is read once in a process."""
    return gettext.translation(DOMAIN, LOCALE, [user_language()], fallback=True)


def user_language() -> str:
    """Return the user's language, which is "zh" or "en".

    The first of gettext's environment variables that has a value decides. If none has, the
    language is English, except on a Windows whose display language is Chinese.
    """
    for variable in "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG":
        if locale_name := os.environ.get(variable):
            return "zh" if locale_name.lower().startswith("zh") else "en"
    if sys.platform == "win32":
        import ctypes

        language_id = ctypes.windll.kernel32.GetUserDefaultUILanguage()
        primary_language = language_id & _WINDOWS_PRIMARY_LANGUAGE_MASK
        if primary_language == _WINDOWS_CHINESE:
            return "zh"
    return "en"
