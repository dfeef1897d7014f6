"""Characters that print as nothing, or as nothing that can be read."""

import re

INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
GARBLED = re.compile("[\ufffd\ue000-\uf8ff\0]")
_INVISIBLE = re.compile(f"[{INVISIBLE}]")


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text)


def squeeze(text: str) -> str:
    """The text without its white space."""
    return "".join(text.split())
