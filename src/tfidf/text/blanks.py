"""Characters that print as nothing."""

import re

INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
_INVISIBLE = re.compile(f"[{INVISIBLE}]")


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text)


def squeeze(text: str) -> str:
    """The text without its white space."""
    return "".join(text.split())
