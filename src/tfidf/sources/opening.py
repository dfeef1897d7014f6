"""Choose the source that reads a book's files. A cached run never imports this."""

import re
from pathlib import Path

from tfidf.sources.files import File
from tfidf.sources.folder import Folder
from tfidf.sources.source import Source
from tfidf.sources.text_file import TextFile


def open_source(path: Path | None, files: list[File]) -> Source:
    """An EPUB is known by its content, so that a stream or a renamed file is known too."""
    if path and path.is_dir():
        return Folder(path, files)
    if files[0].zipped and re.search(rb"META-INF/container\.xml|epub\+zip", files[0].read()):
        from tfidf.sources.epub.source import Epub

        return Epub(files)
    return TextFile(files)
