"""Write a book's joins as an aliases file."""

from tfidf.messages import _


def aliases_file(aliases: dict[str, tuple[str, ...]]) -> str:
    """Commas separate the forms, so that a Latin name may keep its space."""
    head = _(
        "# A name and its other forms on each line. To keep a form apart, give it its own line."
    )
    lines = (", ".join([name, *forms]) for name, forms in aliases.items())
    return "".join(f"{line}\n" for line in (head, *lines))
