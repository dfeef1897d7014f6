"""Find what is no story by where it stands, whatever site or author it names.

There are three such places: beside web addresses, at the top or foot of many chapters, and under a
notice at the end of one chapter. Each function here takes a chapter as a list of its paragraphs.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from tfidf.lazy_regex import lazy_regex
from tfidf.text import noise
from tfidf.text.numerals import CHAPTER_UNIT, ORDINAL
from tfidf.text.script import HAN, fold_characters

# The chapters that must have a phrase in such a place. Two can share one by chance.
MIN_BOILERPLATE_CHAPTERS = 3
# A phrase at the edge of a chapter must also be in this share of the chapters, or in this many.
# A long book is often put together from several sites, each with a phrase of its own.
MIN_EDGE_CHAPTER_SHARE = 0.3
MANY_EDGE_CHAPTERS = 10
# The share of a phrase's uses that must be in such a place. A name or a refrain is used elsewhere.
MIN_IN_PLACE_SHARE = 0.6
# How many paragraphs make the top of a chapter, and how many its foot.
EDGE_PARAGRAPHS = 3
# In characters. A longer sentence is not taken for a header or a footer.
MAX_BOILERPLATE_LENGTH = 80
# In characters. More text than this under a notice's heading may have story in it.
MAX_CLOSING_NOTICE_LENGTH = 500

_PHRASE = lazy_regex(f"{HAN}{{2,}}")
# A sentence, with the quotation mark or bracket that closes it. A quotation is not divided.
# Unlike an advert, a header is judged with the brackets inside it: 作者：[美] 某某.
_SENTENCE = lazy_regex(r"(?=.)(?:[“「][^”」]*|【[^】]*|[^。！？…])*[。！？…]*[)）\]］]?")
# What changes from one printing of a header to the next, apart from the chapter's title.
_VARIABLE_PART = lazy_regex(rf"{ORDINAL}{CHAPTER_UNIT}|[\W\d\0-\x7f]+")
# The square brackets around a game's message.
_GAME_MESSAGE = lazy_regex(r"^[【\[［〖]|[】〗]$")
# A number in Chinese text, as in a date or a score.
_NUMBER = lazy_regex(rf"\d{HAN}|{HAN}\W?\d")
# The punctuation of a sentence, a line of verse, or a field such as 等级：3.
_STORY_PUNCTUATION = lazy_regex(r"[，,。！？…!?：:；]|\.$")
# The end of 作家的话：, whose colon does not make it the tag of a speech.
_WRITERS_WORDS_HEADING = lazy_regex("[话話][：:]$")


def find_address_phrases(suspects: Iterable[Iterable[str]], texts: Sequence[str]) -> set[str]:
    """Return the phrases that keep to the lines with a web address, in several chapters.

    `suspects` has each chapter's lines that may hold an address, and `texts` all its text. 某某斋
    is such a phrase if it recurs there. 他打开 is not, since the story uses it elsewhere too.
    """
    chapter_counts: Counter[str] = Counter()
    for lines in suspects:
        address_lines = filter(noise.WEB_ADDRESS.search, lines)
        chapter_counts.update({*_PHRASE.findall("\n".join(address_lines))})
    recurring = [
        text for text, count in chapter_counts.items() if count >= MIN_BOILERPLATE_CHAPTERS
    ]
    book = "\n".join(texts) if recurring else ""
    return {phrase for phrase in recurring if _keeps_to_addresses(phrase, book)}


def _keeps_to_addresses(phrase: str, book: str) -> bool:
    """Return whether most of the lines that use a phrase have a web address near it."""
    use_count = book.count(phrase)
    allowed_elsewhere = (1 - MIN_IN_PLACE_SHARE) * use_count
    for match in re.finditer(re.escape(phrase), book):
        before = book[max(match.start() - MAX_BOILERPLATE_LENGTH, 0) : match.start()]
        after = book[match.end() : match.end() + MAX_BOILERPLATE_LENGTH]
        if not noise.WEB_ADDRESS.search(before.rpartition("\n")[2] + after.partition("\n")[0]):
            allowed_elsewhere -= 1
            if allowed_elsewhere < 0:
                return False
    return True


def remove_address_phrases(line: str, phrases: set[str], record: Callable[[str], None]) -> str:
    """Return a line without those of the phrases that lead up to an address or follow one.

    Each address must have been replaced by `ADDRESS_PLACEHOLDER`. Any other text ends such a run,
    and stays. `record` is called with each phrase that is removed.
    """
    pieces = re.split(f"({HAN}+|{noise.ADDRESS_PLACEHOLDER})", line)
    indexes = range(1, len(pieces), 2)  # of the phrases and the addresses
    for direction in indexes, reversed(indexes):
        is_beside_address = False
        for index in direction:
            if is_beside_address and pieces[index] in phrases:
                record(pieces[index])
                pieces[index] = ""
            else:
                is_beside_address = pieces[index] in (noise.ADDRESS_PLACEHOLDER, "")
    return "".join(pieces)


def find_edge_keys(titles: Sequence[str], chapters: Sequence[list[str]]) -> set[str]:
    """Return the keys of the headers and footers: sentences that keep to many chapters' edges.

    《雨夜》作者：某某 is one. A narrator's name above each chapter is not.
    """
    if len(chapters) < MIN_BOILERPLATE_CHAPTERS:
        return set()
    sentences_by_key: dict[str, list[str]] = {}  # one from each chapter that has the key
    paragraphs = {lines[index] for lines in chapters for index in _edge_indexes(lines)}
    for title, lines in zip(titles, chapters, strict=True):
        sentences = (found for index in _edge_indexes(lines) for found in _sentences(lines[index]))
        for key, sentence in {_edge_key(found, title): found for found in sentences}.items():
            sentences_by_key.setdefault(key, []).append(sentence)

    min_count = min(MIN_EDGE_CHAPTER_SHARE * len(chapters), MANY_EDGE_CHAPTERS)
    min_count = max(min_count, MIN_BOILERPLATE_CHAPTERS)
    candidates = {
        key: found
        for key, found in sentences_by_key.items()
        if len(key) > 1
        and len(found) >= min_count
        and not _reads_as_story(found[0], is_paragraph=found[0] in paragraphs)
    }
    book = "\n".join(line for lines in chapters for line in lines) if candidates else ""
    return {
        key
        for key, found in candidates.items()
        if len(found) >= MIN_IN_PLACE_SHARE * _count_uses(found[0], key, book)
    }


def remove_edge_sentences(
    title: str, lines: list[str], keys: set[str], record: Callable[[str], None]
) -> list[str]:
    """Return a chapter without its headers and footers, and call `record` with each of them."""
    if not keys:
        return lines
    lines = lines.copy()
    for index in _edge_indexes(lines):
        kept = []
        for sentence in _sentences(lines[index]):
            if _edge_key(sentence, title) in keys:
                record(sentence)
            else:
                kept.append(sentence)
        lines[index] = "".join(kept).strip()
    return [line for line in lines if line]


def _edge_indexes(lines: list[str]) -> list[int]:
    """Return, in order, the indexes of the paragraphs at a chapter's top and foot."""
    indexes = range(len(lines))
    return sorted({*indexes[:EDGE_PARAGRAPHS], *indexes[-EDGE_PARAGRAPHS:]})


def _sentences(line: str) -> Iterator[str]:
    """Yield the sentences of a paragraph, which together are all of it."""
    return (match[0] for match in _SENTENCE.finditer(line))


def _edge_key(sentence: str, title: str) -> str:
    """Return a sentence's Chinese, without the chapter's title and number. A long one has none."""
    if len(sentence) > MAX_BOILERPLATE_LENGTH:
        return ""
    if not _STORY_PUNCTUATION.search(sentence):
        sentence = sentence.replace(title, "")
    return _VARIABLE_PART.sub("", sentence)


def _reads_as_story(sentence: str, *, is_paragraph: bool) -> bool:
    """Return whether a recurring sentence may be speech, a game's message, a label or a refrain.

    This is true of 【任务已更新】, of 长安城 大理寺 and of 林风合上小说。 It is false of
    某某斋出品 and 作者：某某, which speak of the book itself, and of a bare 某某斋 after a
    paragraph's last stop.
    """
    folded = fold_characters(sentence).strip()
    if noise.SPEECH.search(folded) or folded.startswith(("他", "她")):
        return True
    if _GAME_MESSAGE.search(folded):  # a game may have readers and collections of its own
        return not noise.STAMP_WORDS.search(folded)
    if noise.PUBLISHING_WORDS.search(folded):
        return False
    is_bookish = noise.BOOKISH_WORDS.search(folded)
    if _STORY_PUNCTUATION.search(folded):
        return not (is_bookish and noise.APPEAL_WORDS.search(folded))
    if is_bookish or noise.CREDIT_WORDS.search(folded):
        return False
    return is_paragraph or bool(_NUMBER.search(folded))


def _count_uses(sentence: str, key: str, book: str) -> int:
    """Return how often the book has the rarest of the phrases that a sentence's key is made of."""
    phrases = [phrase for phrase in _VARIABLE_PART.split(sentence) if phrase and phrase in key]
    return min(map(book.count, phrases or [key]))


def closing_notice_start(lines: list[str]) -> int:
    """Return the index at which an author's notice ends a chapter, or else the number of lines.

    The first line must be the title, for a notice may be the whole chapter. A notice is short, and
    has no speech. It begins at the label of an author's box, or at words about a day off if it also
    speaks of writing. So 请假条 begins one above 明天补更, and not above 老师，我病了。
    """
    start = len(lines)
    tail = ""  # the lines from the one in hand to the end
    for index in reversed(range(len(lines))):
        line = lines[index]
        if len(tail) + len(line) > MAX_CLOSING_NOTICE_LENGTH or noise.SPEECH.search(line):
            break
        tail = f"{line}\n{tail}"
        is_day_off = _announces_day_off(line) and noise.WRITING_WORDS.search(fold_characters(tail))
        if is_day_off or _opens_writers_box(lines, index):
            start = index
    return start


def _opens_writers_box(lines: list[str], index: int) -> bool:
    """Return whether a line is the label of an author's box, and no part of the story.

    某某 · 作家说 always is. With no pen name, it may be story if it is punctuated as a sentence, or
    if the chapter tells of a 作家. Then each line under it must speak of the serial. So 作家说：
    is a label above 明天加更，求月票。 It is none above 雾散了。
    """
    label = noise.WRITERS_BOX_LABEL.search(lines[index])
    if not label:
        return False
    words = label[0]
    is_sentence = _STORY_PUNCTUATION.search(words) and not _WRITERS_WORDS_HEADING.search(words)
    has_writer = any("作家" in line and not noise.WRITERS_BOX_LABEL.search(line) for line in lines)
    if label["signed"] or not (is_sentence or has_writer):
        return True
    note = list(map(fold_characters, lines[index + 1 :]))
    return bool(note) and all(
        noise.WRITING_WORDS.search(line) or noise.ADVERT_WORDS.search(line) for line in note
    )


def _announces_day_off(line: str) -> bool:
    """Return whether a short line speaks of a day off, and of no person in the story.

    This is true of 请假条 and of 今天发烧，请假一天。 It is false of 她今天请假了。
    """
    if len(line) > MAX_BOILERPLATE_LENGTH or not noise.DAY_OFF_WORDS.search(line):
        return False
    is_heading = not _STORY_PUNCTUATION.search(line.rstrip("！!：:"))
    return is_heading or bool(re.search("[今明][天晚日]", line) and not re.search("[他她]", line))
