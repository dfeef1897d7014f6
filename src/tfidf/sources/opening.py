"""Choose the source that reads a book's files. A cached run never imports this."""

from pathlib import Path

from tfidf.sources.epub.source import Epub, is_epub
from tfidf.sources.files import File
from tfidf.sources.folder import Folder
from tfidf.sources.source import Source
from tfidf.sources.text_file import TextFile


def open_source(path: Path | None, files: list[File]) -> Source:
    if path and path.is_dir():
        return Folder(path, files)
    return Epub(files) if is_epub(files[0]) else TextFile(files)
