"""Read the files of the user's word lists."""

from collections.abc import Iterator
from pathlib import Path

from tfidf.messages import Notice, notice
from tfidf.sources.decoding import decode_list
from tfidf.sources.files import File
from tfidf.sources.list_files import ListFiles
from tfidf.terms.user_words import UserWords, words_of
from tfidf.text.script import fold


def read_lists(lists: ListFiles) -> UserWords:
    user = UserWords()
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
    text = decode_list(File.open(path)).text
    UserWords().add_aliases(str(path), text)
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
