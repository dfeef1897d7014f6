"""Read the user's files that go with a book: dictionaries, aliases, stop words and IDF tables."""

from collections.abc import Iterator

from tfidf.reading.decoding import Decoded, decode
from tfidf.reading.files import File
from tfidf.reading.script import fold
from tfidf.terms.lexicon import Lexicon, WordList, words_of


def decode_list(file: File) -> Decoded:
    return decode(file.read(), file.name, None, "Save it as UTF-8.")


def read_lexicon(lists: dict[str, list[File]]) -> Lexicon:
    """From the files of each kind, keyed by that kind's suffix."""
    lexicon = Lexicon()
    readers = {
        ".dict": lexicon.add_dictionary,
        ".aliases": lexicon.add_aliases,
        ".stopwords": lexicon.add_stopwords,
    }
    for suffix, files in lists.items():
        for file in files:
            readers[suffix](WordList(file.name, decode_list(file).text))
    return lexicon


def misread_lists(lists: dict[str, list[File]], texts: list[str]) -> Iterator[str]:
    """A few words of GBK can pass for Big5, and the reverse. Then none of them is in the book."""
    for file in (file for files in lists.values() for file in files):
        text, encoding = decode_list(file)
        if encoding.startswith("utf"):
            continue
        book = fold("".join(texts))
        words = [word for word in words_of(WordList(file.name, text)) if not word.isascii()]
        if words and not any(word in book for word in words[:100]):
            yield (
                f"No word of {file.name} is in the book when the file is read as {encoding}."
                " If that is the wrong encoding, save it as UTF-8."
            )
