"""Read the text of a book whose split is in the cache. The cache itself holds no story.

This needs none of the code that finds headings, which is slow to import.
"""

from tfidf.sources import Split
from tfidf.sources.encoding import decode_and_normalise
from tfidf.sources.files import File
from tfidf.sources.page_maps import restore_text


def reread_text(files: list[File], split: Split) -> str:
    """Return the text that `Source.read` gave with this split, by its encodings or page maps."""
    if not split.page_maps:
        encoded = zip(files, split.encodings, strict=True)
        return "".join(decode_and_normalise(file.read(), encoding) for file, encoding in encoded)

    from tfidf.sources.package import read_members  # only an EPUB needs zipfile

    page_texts: list[str] = []
    for file, page_maps in zip(files, split.page_maps, strict=True):
        pages = read_members(file, (page_map.name for page_map in page_maps))
        page_texts += map(restore_text, page_maps, pages)
    return "".join(page_texts)
