"""Read the files of the user's dictionaries, aliases and stop words, and check them."""

from collections.abc import Iterator
from pathlib import Path

from tfidf.lazy_regex import lazy_regex
from tfidf.messages import Notice, TfidfError, _, notice
from tfidf.sources.encoding import decode_list
from tfidf.sources.files import File
from tfidf.sources.list_files import ListFiles
from tfidf.terms.user_lists import UserLists, parse_word_list
from tfidf.text.script import fold

MAX_LIST_WORDS_CHECKED = 100  # words of each list; each may need a search of the whole book

# The end of a sentence, which no name has. Four letters must come before a full stop, so that
# Mrs. is not taken for one.
_SENTENCE_PUNCTUATION = lazy_regex(r"[。！？!?]|[a-z]{4}\.$")


def read_word_lists(lists: ListFiles) -> UserLists:
    """Return the words of all these files.

    Raise TfidfError for an unreadable file, a garbled line, or an invalid or conflicting alias.
    """
    user_lists = UserLists()
    for file in lists.dictionaries:
        user_lists.add_dictionary(file.name, decode_list(file).text)
    for file in lists.aliases:
        user_lists.add_aliases(file.name, decode_list(file).text)
    for file in lists.stopwords:
        user_lists.add_stopwords(file.name, decode_list(file).text)
    return user_lists


def encoding_notices(lists: ListFiles, book_text: str) -> Iterator[Notice]:
    """Yield a notice for each word list that was probably read in the wrong encoding.

    A list of one or two words in GBK can be taken for Big5, and the reverse. Its words then become
    other characters, which the book does not have. So a list gets a notice if it is not in a UTF
    encoding, and the book has none of its first MAX_LIST_WORDS_CHECKED words. Words in ASCII are
    the same in either encoding, and are skipped.
    """
    for file in lists.files:
        list_text, encoding = decode_list(file)
        if encoding.startswith("utf"):
            continue
        words = [word for word in parse_word_list(file.name, list_text) if not word.isascii()]
        folded_book = fold(book_text)
        has_word_in_book = any(word in folded_book for word in words[:MAX_LIST_WORDS_CHECKED])
        if words and not has_word_in_book:
            yield notice(
                "No word of {name} is in a book it is used for, when read as {encoding}."
                " If that is the wrong encoding, save it as UTF-8.",
                name=file.name,
                encoding=encoding,
            )


def read_aliases_file(path: Path) -> str:
    """Return the text of an aliases file, or raise TfidfError if it seems to be another kind.

    This keeps `names --export` from changing the wrong file. The line 孙悟空 悟空 行者 is allowed.
    The line 他来了。 is not, because it ends a sentence.
    """
    text = decode_list(File.open(path)).text
    refusal = _("{path} is not an aliases file, so it stays. Export to another file.", path=path)
    user_lists = UserLists()
    try:
        user_lists.add_aliases(str(path), text)
    except TfidfError as error:
        raise TfidfError(f"{refusal} ({error})") from None
    if any(_SENTENCE_PUNCTUATION.search(form) for form in user_lists.aliases):
        raise TfidfError(refusal)
    return text
