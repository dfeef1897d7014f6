"""Write a book's joins as an aliases file, for the reader to correct."""

import re
from collections.abc import Mapping, Sequence

from tfidf.messages import _
from tfidf.text.script import fold

Forms = Mapping[str, Sequence[str]]


def aliases_file(aliases: Forms, near_misses: Forms, written: str = "") -> str:
    """What is `written` already, and then lines for the forms that it does not mention.

    Commas separate the forms, so that a Latin name may keep its space.
    """
    mentioned = set(re.findall(r"[\w·]+", fold(written)))

    def are_new(*forms: str) -> bool:
        return mentioned.isdisjoint(fold(" ".join(forms)).split())

    joins = [", ".join([name, *forms]) for name, forms in aliases.items() if are_new(name, *forms)]
    pairs = ((name, form) for name, forms in near_misses.items() for form in forms)
    guesses = [f"# {name}, {form}" for name, form in pairs if are_new(form) or are_new(name)]
    parts = [written.replace("\r\n", "\n").rstrip()] if written.strip() else []
    if joins or not parts:
        head = _(
            "# A name and its other forms on each line. To keep a form apart, give it its own line."
        )
        parts.append("\n".join([head, *joins]))
    if guesses:
        head = _("# These may be one person too. To join a pair, delete the # before it.")
        parts.append("\n".join([head, *guesses]))
    return "\n\n".join(parts) + "\n"
