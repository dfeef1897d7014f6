"""Write a book's joins as an aliases file."""

from tfidf.analysis.rows import Name
from tfidf.messages import _


def aliases_file(names: list[Name]) -> str:
    """Commas separate the forms, so that a Latin name may keep its space."""
    head = _(
        "# A name and its other forms on each line. To keep a form apart, give it its own line."
    )
    lines = (", ".join([row["name"], *row["aliases"].split()]) for row in names if row["aliases"])
    return "".join(f"{line}\n" for line in (head, *lines))
