"""The books that are measured, our labels on them, and where they are on this computer.

books.json lists each book under its title, with a number added to a second edition's. No book is
in the repository, so they are found by their SHA-256, whatever their files are called.
"""

import hashlib
import json
import os
from pathlib import Path

HERE = Path(__file__).parent
MANIFEST = json.loads((HERE / "books.json").read_text("utf-8"))


def labels(name):
    """labels/NAME.json, which lists titles, or maps them to model-labelled answers."""
    return json.loads((HERE / "labels" / f"{name}.json").read_text("utf-8"))


def is_kept_out(title):
    """Whether no rule was written, and no weight fitted, with this book in view."""
    return MANIFEST[title]["kept_out"]


def is_barred_from_training(title):
    """Whether a book is kept out, or is another copy of such a book, or is of its series.

    The title of an unlisted book is its file's name, which may have more words around it.
    """
    kept_out = {name: book for name, book in MANIFEST.items() if book["kept_out"]}
    if any(word in title for book in kept_out.values() for word in book.get("series", [])):
        return True
    if title in MANIFEST:
        return title in kept_out or title.partition(" (")[0] in kept_out
    return any(name in title for name in kept_out)


class Shelf:
    """The books in a folder or below it, by title. Links are followed."""

    def __init__(self, folder, manifest=MANIFEST):
        titles = {book["sha256"]: title for title, book in manifest.items()}
        files = sorted(
            Path(parent, name)
            for parent, _, names in os.walk(folder, followlinks=True)
            for name in names
            if name.lower().endswith((".txt", ".epub"))
        )
        title_of = {file: titles.get(_sha256(file)) for file in files}
        self.paths = {title: file for file, title in title_of.items() if title}
        self.unlisted = {file.stem: file for file, title in title_of.items() if not title}
        self.lacked = set()

    def find(self, titles):
        """The path of each of these books that is here. The rest are added to `lacked`."""
        self.lacked.update(title for title in titles if title not in self.paths)
        return {title: self.paths[title] for title in titles if title in self.paths}


def _sha256(path):
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
