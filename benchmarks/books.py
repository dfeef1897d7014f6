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


class Shelf:
    """The listed books that are in a folder or below it. Links are followed."""

    def __init__(self, folder, manifest=MANIFEST):
        titles = {book["sha256"]: title for title, book in manifest.items()}
        files = sorted(
            Path(parent, name)
            for parent, _, names in os.walk(folder, followlinks=True)
            for name in names
            if name.lower().endswith((".txt", ".epub"))
        )
        self.paths = {titles[key]: file for file in files if (key := _sha256(file)) in titles}
        self.lacked = set()

    def find(self, titles):
        """The path of each of these books that is here. The rest are added to `lacked`."""
        self.lacked.update(title for title in titles if title not in self.paths)
        return {title: self.paths[title] for title in titles if title in self.paths}


def _sha256(path):
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
