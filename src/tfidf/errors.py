"""The one exception that users are meant to see."""


class TfidfError(Exception):
    """Input that cannot be used. The message says what is wrong and what to do about it."""


class HeadingError(TfidfError):
    """The user's pattern for headings is no regular expression, or matches no line."""
