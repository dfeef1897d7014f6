"""Remove the noise from a book's chapters, without removing any story.

Noise is garbled text, markup, web addresses, a site's adverts and stamps, authors' notes, and the
foreign half of a bilingual edition. `noise` has the patterns, and says what a stamp is.
`boilerplate` finds noise by its position. When in doubt, the text stays.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import filterfalse, pairwise
from string import ascii_lowercase
from typing import NamedTuple

from tfidf.lazy_regex import lazy_regex
from tfidf.text import boilerplate, noise
from tfidf.text.damage import damaged_spans, garbled_offsets
from tfidf.text.paragraphs import line_span, mend_stray_break
from tfidf.text.script import fold_characters, remove_invisible

# The chapters that must have a site's sentence for it to be a stamp. In a book of two, two do.
MIN_STAMP_CHAPTERS = 3
# The share of a sentence's characters that may be garbled. With more, the sentence is removed.
MAX_GARBLED_SENTENCE_SHARE = 0.3
# How many chapters, and how many characters of each, are read to tell a bilingual edition.
MAX_BILINGUAL_SAMPLE_CHAPTERS = 20
MAX_BILINGUAL_SAMPLE_LENGTH = 2000
# The changes of language for each line of a chapter. With more, the chapter is bilingual.
MAX_MONOLINGUAL_SWITCH_RATE = 0.5
# The share of a Chinese line that may be kana, as a quoted word is. With more, it is Japanese.
MAX_CHINESE_LINE_KANA_SHARE = 0.15
# The share of a chapter's lines that come before a note that closes it. Story may follow an earlier
# note. What follows a later one is still counted when in doubt, but is never quoted.
MIN_STORY_SHARE_BEFORE_NOTE = 0.25

# What a folded line must have to be a "suspect", which is a line that may hold noise. Only suspects
# and authors' notes are examined closely, which keeps a long book quick. So a new pattern in
# `noise` works only if what it matches contains one of these.
_SIGN_OF_NOISE = lazy_regex(
    "|".join(
        [
            noise.ADVERT_WORDS.pattern,
            noise.SITE_WORDS.pattern,
            noise.VOTE_WORDS.pattern,
            "作者[有的]话|题外话",  # the label of an author's note
            "营养液的小天使",  # thanks for gifts
            "译[注註者按]|编[注註者辑按]|校[注註者按]|原[注註]|作者[注註按]",  # a translator's note
            r"（[注註]|\([注註]",
            r">|!\[",  # markup
            # Any Latin letter, for addresses, markup, codes and pinyin. Each is an alternative of
            # its own, so that every alternative begins with a plain character.
            *ascii_lowercase,
            *noise.TONED_VOWELS,
        ]
    )
)
# These are removed wherever they match, in this order. Add a new pattern of that kind here.
_NEVER_STORY_PATTERNS = (
    noise.GUTENBERG_CREDIT,
    noise.MARKUP,
    noise.TRACING_CODE,
    noise.FORUM_POST_NUMBER,
    noise.PINYIN_SYLLABLE,
)
# A Latin letter, the ｗ of a full-width address, > or !. Those patterns and the one for web
# addresses are tried only on a line that has such a character.
_LATIN_OR_MARKUP_CHAR = lazy_regex("[A-Za-zｗＷà-ǜ>!]")
# Every translator's note has one of these, and the pattern for such notes is slow.
_NOTE_CHAR = lazy_regex("[注註按译譯]")
# A sentence or the rest of a line, with the punctuation and the line feed that end it.
# Quotation marks are ignored, since garbled text has them by chance.
_SENTENCE_WITH_ENDING = lazy_regex("[^。！？\n]*[。！？]?\n?")
_KANA_CHAR = lazy_regex("[ぁ-ヺ]")
_COMMON_HAN_CHAR = lazy_regex("[一-龥]")
_ASCII_LETTER = lazy_regex("[A-Za-z]")


class Cleaned(NamedTuple):
    """One chapter after cleaning."""

    text: str  # the title on the first line, and then the story
    removed: list[str]  # each piece of noise that was taken out
    closing_note: list[str]  # the lines that stay although they follow a late label of a note


class _SiteWording(NamedTuple):
    """What a site repeats through one book."""

    stamp_keys: set[str]
    address_phrases: set[str]


def clean(chapters: Sequence[str], title_page: str = "", *, unwrap: bool = True) -> list[Cleaned]:
    """Return each chapter without its noise. The first line of each chapter must be its title.

    Each other line should be a paragraph. The chapters are cleaned together, since it takes them
    all to recognise what a site repeats. `title_page` is the text before the first chapter, which
    is read only for stamps.

    1. Remove invisible characters and garbled sentences, and find each chapter's suspect lines.
    2. Find the site's stamps, and the phrases that it prints beside its address.
    3. In each chapter, remove a closing notice, and then notes, markup, addresses and adverts.
    4. In a bilingual edition, remove the foreign lines.
    5. Find the headers and footers in what is left, and remove them.
    6. If `unwrap` is true, mend stray line breaks.
    """
    cleaners = [_ChapterCleaner(chapter) for chapter in chapters]
    texts = [cleaner.readable_text for cleaner in cleaners]
    suspects_by_chapter = [cleaner.suspect_lines for cleaner in cleaners]
    site = _SiteWording(
        stamp_keys=_find_stamp_keys(suspects_by_chapter, title_page),
        address_phrases=boilerplate.find_address_phrases(suspects_by_chapter, texts),
    )
    is_bilingual = _is_bilingual_book(texts)

    titles = []
    stories = []
    for cleaner in cleaners:
        title, lines = cleaner.title_and_story(site)
        if is_bilingual:
            cleaner.removed += filter(_is_foreign_line, lines)
            lines = list(filterfalse(_is_foreign_line, lines))
        titles.append(title)
        stories.append(lines)

    edge_keys = boilerplate.find_edge_keys(titles, stories)
    cleaned_chapters = []
    for cleaner, title, lines in zip(cleaners, titles, stories, strict=True):
        lines = boilerplate.remove_edge_sentences(title, lines, edge_keys, cleaner.record_removed)
        story = (
            "".join(mend_stray_break(f"{line}\n") for line in lines) if unwrap else "\n".join(lines)
        )
        cleaned_chapters.append(Cleaned(f"{title}\n{story}", cleaner.removed, cleaner.closing_note))
    return cleaned_chapters


def _suspect_lines(text: str) -> Iterator[str]:
    """Yield, stripped, each line that has a sign of noise."""
    folded = fold_characters(text)
    line_end = 0
    while match := _SIGN_OF_NOISE.search(folded, line_end):
        line_start, line_end = line_span(text, match.start())
        yield text[line_start:line_end].strip()


def _find_stamp_keys(suspects_by_chapter: list[set[str]], title_page: str) -> set[str]:
    """Return the keys of the site's stamps.

    A stamp is worded as a site's sentences are, and is in several chapters or on the title page.
    """
    chapter_counts = Counter(
        key for lines in suspects_by_chapter for key in noise.candidate_stamp_keys(lines)
    )
    min_chapters = min(MIN_STAMP_CHAPTERS, len(suspects_by_chapter))
    min_chapters = max(min_chapters, 2)  # one chapter cannot show that a sentence is repeated
    repeated_keys = {key for key, count in chapter_counts.items() if count >= min_chapters}
    return repeated_keys | noise.candidate_stamp_keys(_suspect_lines(title_page))


def _is_bilingual_book(chapters: Sequence[str]) -> bool:
    """Return whether a translation is printed with its original, paragraph by paragraph.

    Most of an evenly spaced sample of chapters must be so. One preface or letter is not enough.
    """
    step = len(chapters) // MAX_BILINGUAL_SAMPLE_CHAPTERS + 1
    sample = chapters[::step]
    bilingual_count = sum(1 for chapter in sample if _is_bilingual_chapter(chapter))
    return bilingual_count > len(sample) / 2


def _is_bilingual_chapter(chapter: str) -> bool:
    """Return whether the first lines after a chapter's title keep changing language.

    This is true if Chinese and English lines take turns. It is false if the language changes only
    once, or if one English line stands among many Chinese ones.
    """
    _title, _, body = chapter[:MAX_BILINGUAL_SAMPLE_LENGTH].partition("\n")
    lines = [line for line in body.split("\n") if line.strip()]
    is_foreign = [_is_foreign_line(line) for line in lines]
    switch_count = sum(1 for previous, current in pairwise(is_foreign) if previous != current)
    return switch_count > max(MAX_MONOLINGUAL_SWITCH_RATE * len(lines), 1)


def _is_foreign_line(line: str) -> bool:
    """Return whether a line has Latin letters and no Chinese, or has much Japanese kana.

    This is true of "It rained." and of 雨が降った。 It is false of 他说了声 OK。
    """
    if not _COMMON_HAN_CHAR.search(line) and _ASCII_LETTER.search(line):
        return True
    return len(_KANA_CHAR.findall(line)) > MAX_CHINESE_LINE_KANA_SHARE * len(line)


class _ChapterCleaner:
    """Removes the noise from one chapter, and lists it in `removed`."""

    def __init__(self, chapter: str) -> None:
        self.removed: list[str] = []
        self.closing_note: list[str] = []
        title, _, body = remove_invisible(chapter).partition("\n")
        title = self._remove_damage(title).replace("\n", "")
        self.readable_text = f"{title}\n{self._remove_damage(body)}"
        self.suspect_lines = set(_suspect_lines(self.readable_text))

    def title_and_story(self, site: _SiteWording) -> tuple[str, list[str]]:
        """Return the title and the story's lines without their noise, stripped, and none blank."""
        title, *body = map(str.strip, self.readable_text.split("\n"))
        lines = [title, *filter(None, body)]
        notice_start = boilerplate.closing_notice_start(lines)
        self.removed += lines[notice_start:]
        del lines[notice_start:]
        title = "".join(self._clean_lines(lines[:1], site))
        return title, list(filter(None, self._clean_lines(lines[1:], site)))

    def _remove_damage(self, text: str) -> str:
        """Return the text without the garbled sentences in its damaged spans."""
        spans = list(damaged_spans(text, garbled_offsets(text)))
        for start, end in reversed(spans):  # from the end, so that earlier offsets stay right
            text = text[:start] + self._remove_garbled_sentences(text[start:end]) + text[end:]
        return text

    def _remove_garbled_sentences(self, text: str) -> str:
        """Return the text with a line feed in the place of each garbled sentence."""
        pieces = []
        for sentence in _SENTENCE_WITH_ENDING.findall(text):
            if _is_garbled(sentence):
                self.record_removed(sentence)
                pieces.append("\n")
            else:
                pieces.append(sentence)
        return "".join(pieces)

    def _clean_lines(self, lines: list[str], site: _SiteWording) -> Iterator[str]:
        """Yield what is left of the lines, perhaps nothing, without notes and other noise.

        An author's note begins at a label such as 作者有话要说. Story may follow it, so a later
        line is removed only if it has the words of such notes and has no quoted speech. The text on
        the label's own line is removed for those words even if it has speech.
        """
        is_after_label = False
        is_in_closing_note = False
        for index, line in enumerate(lines):
            if not is_after_label and line not in self.suspect_lines:
                yield line
                continue
            label = noise.AUTHOR_NOTE_LABEL.search(fold_characters(line))
            if label:
                yield self._remove_inline_noise(line[: label.start()], site)
                self.record_removed(line[label.start() : label.end()])
                line = line[label.end() :].strip()
                is_after_label = True
                is_in_closing_note = index >= MIN_STORY_SHARE_BEFORE_NOTE * len(lines)
            is_note = _has_author_note_wording(line, is_after_label)
            if is_note and (label or not noise.SPEECH.search(line)):
                self.record_removed(line)
            else:
                kept = self._remove_inline_noise(line, site)
                if kept and (label or is_in_closing_note):
                    self.closing_note.append(kept)
                yield kept

    def _remove_inline_noise(self, line: str, site: _SiteWording) -> str:
        """Return the line, stripped, without its notes, markup, codes, addresses and adverts."""
        if _NOTE_CHAR.search(line):
            line = self._remove_matches(noise.TRANSLATORS_NOTE, line)
        if _LATIN_OR_MARKUP_CHAR.search(line):
            for pattern in _NEVER_STORY_PATTERNS:
                line = self._remove_matches(pattern, line)
            line = self._remove_matches(noise.WEB_ADDRESS, line, noise.ADDRESS_PLACEHOLDER)
        has_address = noise.ADDRESS_PLACEHOLDER in line
        line = noise.remove_adverts(line, site.stamp_keys, self.record_removed)
        if has_address:
            line = boilerplate.remove_address_phrases(
                line, site.address_phrases, self.record_removed
            )
        return line.replace(noise.ADDRESS_PLACEHOLDER, " ").strip()

    def _remove_matches(self, pattern: re.Pattern[str], line: str, replacement: str = "") -> str:
        """Return the line with `replacement` for each match, and record the matches as removed."""

        def replace(match: re.Match[str]) -> str:
            """Record one match, and return what takes its place."""
            self.record_removed(match[0])
            return replacement

        return pattern.sub(replace, line)

    def record_removed(self, piece: str) -> None:
        """Add a piece of noise to `removed`, stripped and without placeholders, unless blank."""
        piece = piece.replace(noise.ADDRESS_PLACEHOLDER, "").strip()
        if piece:
            self.removed.append(piece)


def _is_garbled(sentence: str) -> bool:
    """Return whether a sentence in a damaged span is the result of a wrong encoding.

    This is true if a large share of it is garbled, or if some is and it has none of ，。！？.
    It is false of a sentence of story in which a rare character or two did not decode.
    """
    mark_count = len(garbled_offsets(sentence))
    if mark_count > MAX_GARBLED_SENTENCE_SHARE * len(sentence):
        return True
    return mark_count > 0 and not re.search("[，。！？]", sentence)


def _has_author_note_wording(line: str, is_after_label: bool) -> bool:
    """Return whether a line is a postscript or follows a note's label, and has a note's words.

    This is true of "ps：明天加更" anywhere, and of 明天加更 after a label such as 作者有话要说.
    It is false of 雾散了。 even after a label.
    """
    folded = fold_characters(line)
    may_be_note = is_after_label or noise.POSTSCRIPT.match(folded)
    return bool(may_be_note and noise.AUTHOR_NOTE_WORDS.search(folded))
