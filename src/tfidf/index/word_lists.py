"""Read the files of the user's word lists."""

import re
from collections.abc import Iterator
from pathlib import Path

from tfidf.messages import Notice, TfidfError, _, notice
from tfidf.sources.encoding import decode_list
from tfidf.sources.files import File
from tfidf.sources.list_files import ListFiles
from tfidf.terms.user_lists import UserLists, words_of
from tfidf.text.script import fold

_SENTENCE_END = re.compile(r"[。！？!?]|[a-z]{4}\.$")  # which no name has, not even Mrs. Wen


def read_lists(lists: ListFiles) -> UserLists:
    user = UserLists()
    for add, files in (
        (user.add_dictionary, lists.dictionaries),
        (user.add_aliases, lists.aliases),
        (user.add_stopwords, lists.stopwords),
    ):
        for file in files:
            add(file.name, decode_list(file).text)
    return user


def aliases_text(path: Path) -> str:
    """The text of a file, if it is an aliases file."""
    text, user = decode_list(File.open(path)).text, UserLists()
    refusal = _("{path} is not an aliases file, so it stays. Export to another file.", path=path)
    try:
        user.add_aliases(str(path), text)
    except TfidfError as error:
        raise TfidfError(f"{refusal} ({error})") from None
    if any(map(_SENTENCE_END.search, user.aliases)):
        raise TfidfError(refusal)
    return text


def misread_lists(lists: ListFiles, book: str) -> Iterator[Notice]:
    """A word or two of GBK can pass for Big5, and the reverse. Then none is in the book."""
    for file in lists.files:
        text, encoding = decode_list(file)
        if encoding.startswith("utf"):
            continue
        words, folded = [w for w in words_of(file.name, text) if not w.isascii()], fold(book)
        if words and not any(word in folded for word in words[:100]):
            yield notice(
                "No word of {name} is in a book it is used for, when read as {encoding}."
                " If that is the wrong encoding, save it as UTF-8.",
                name=file.name,
                encoding=encoding,
            )
