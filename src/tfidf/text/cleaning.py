"""Take the noise out of a book's chapters, and no story with it. When in doubt, the text stays."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import filterfalse, pairwise
from typing import NamedTuple

from tfidf.text import noise
from tfidf.text.damage import damaged_spans, garbled_marks
from tfidf.text.noise import GAP, site_stems, without_adverts
from tfidf.text.paragraphs import unwrapped
from tfidf.text.script import fold_characters, remove_invisible

# Take the noise out of a book's chapters, and no story with it. When in doubt, the text stays.

STAMP_CHAPTERS = 3  # in which a site's sentence must recur; fewer only if the book has fewer
GARBLED_SHARE = 0.3  # of a sentence

_NEVER_STORY = noise.GUTENBERG, noise.MARKUP, noise.TRACING_CODE, noise.FLOOR, noise.PINYIN
_LATIN = re.compile("[A-Za-zｗＷà-ǜ>]")
# Only the lines that have one of these are looked at closely, which keeps a long book quick.
_SUSPECT = re.compile(
    "|".join(
        [
            *(kind.pattern for kind in (noise.ADVERT_WORDS, noise.SITE_WORDS, noise.VOTE_WORDS)),
            "作者[有的]话|题外话|>",
            *"abcdefghijklmnopqrstuvwxyzāáǎàēéěèīíǐìōóǒòūúǔùǖǘǚǜ",
        ]
    )
)


class Cleaned(NamedTuple):
    text: str
    removed: list[str]


def clean(chapters: Sequence[str], title_page: str = "", *, unwrap: bool = True) -> list[Cleaned]:
    """Clean a book's chapters together, since it takes them all to recognise a site's stamp.

    The first line of each is its title.
    """
    chapters = [remove_invisible(chapter) for chapter in chapters]
    suspects = [set(_suspect_lines(chapter)) for chapter in chapters]
    spread = Counter(stem for lines in suspects for stem in site_stems(lines))
    least = max(min(STAMP_CHAPTERS, len(chapters)), 2)
    stamps = {stem for stem, n in spread.items() if n >= least}
    stamps |= site_stems(_suspect_lines(title_page))
    cleaned, bilingual = [], is_bilingual(chapters)
    for chapter, suspect in zip(chapters, suspects, strict=True):
        cleaner = _Cleaner(stamps, suspect)
        title, _, body = chapter.partition("\n")
        title, lines = "".join(cleaner.story(title)), cleaner.story(body)
        if bilingual:
            cleaner.removed += filter(is_foreign, lines)
            lines = list(filterfalse(is_foreign, lines))
        text = "".join(unwrapped(lines)) if unwrap else "\n".join(lines)
        cleaned.append(Cleaned(f"{title}\n{text}", cleaner.removed))
    return cleaned


def _suspect_lines(text: str) -> Iterator[str]:
    folded, end = fold_characters(text), 0
    while match := _SUSPECT.search(folded, end):
        end = text.find("\n", match.start()) + 1 or len(text)
        yield text[text.rfind("\n", 0, match.start()) + 1 : end].strip()


class _Cleaner:
    """Cleans one chapter, and keeps what it removes."""

    def __init__(self, stamps: set[str], suspects: set[str]) -> None:
        self._stamps, self._suspects = stamps, suspects
        self.removed: list[str] = []

    def story(self, text: str) -> list[str]:
        """Its lines, stripped."""
        for start, end in reversed(list(damaged_spans(text, garbled_marks(text)))):
            text = text[:start] + self._without_garbled(text[start:end]) + text[end:]
        lines = [line for line in map(str.strip, text.split("\n")) if line]
        return list(filter(None, self._without_noise(lines))) if self._suspects else lines

    def _drop(self, noise: str) -> str:
        if noise := noise.replace(GAP, "").strip():
            self.removed.append(noise)
        return ""

    def _without_garbled(self, stretch: str) -> str:
        sentences = re.findall("[^。！？\n]*[。！？]?\n?", stretch)
        return "".join(self._drop(s) + "\n" if _is_garbled(s) else s for s in sentences)

    def _without_noise(self, lines: list[str]) -> Iterator[str]:
        """Story may follow 作者有话要说, so a line there goes only if it talks as authors do."""
        in_note = False
        for line in lines:
            if not (in_note or line in self._suspects):
                yield line
                continue
            if opening := noise.NOTE_OPENING.search(fold_characters(line)):
                yield self._scrubbed(line[: opening.start()])
                self._drop(line[opening.start() : opening.end()])
                in_note, line = True, line[opening.end() :].strip()
            folded = fold_characters(line)
            chatty = (in_note or noise.POSTSCRIPT.match(folded)) and noise.NOTE.search(folded)
            speech = not opening and re.search("[“「].*[，。！？…].*[”」]", line)
            yield self._drop(line) if chatty and not speech else self._scrubbed(line)

    def _scrubbed(self, line: str) -> str:
        if _LATIN.search(line):
            for pattern in _NEVER_STORY:
                line = pattern.sub(lambda match: self._drop(match[0]), line)
            line = noise.ADDRESS.sub(lambda match: self._drop(match[0]) + GAP, line)
        return without_adverts(line, self._stamps, self._drop)


def _is_garbled(sentence: str) -> bool:
    """Accepts what a wrong encoding gives; rejects story that lacks a rare character or two."""
    marks = len(garbled_marks(sentence))
    punctuated = re.search("[，。！？]", sentence)
    return marks > GARBLED_SHARE * len(sentence) or (marks > 0 and not punctuated)


# Tell a translation from the original that is printed with it, paragraph by paragraph.

CHAPTERS_SAMPLED, SAMPLE = 20, 2000  # the second in characters
LEAST_TURNS = 0.5  # from one language to the other, for each line
KANA_SHARE = 0.15  # of a Japanese line: a Chinese one may quote a word

_KANA, _CHINESE, _LATIN_LETTER = (
    re.compile("[ぁ-ヺ]"),
    re.compile("[一-龥]"),
    re.compile("[A-Za-z]"),
)


def is_bilingual(chapters: Sequence[str]) -> bool:
    """Whether most chapters are in two languages, and not only a preface or a letter."""
    sampled = chapters[:: len(chapters) // CHAPTERS_SAMPLED + 1]
    return sum(map(_is_mixed, sampled)) > len(sampled) / 2


def is_foreign(line: str) -> bool:
    """Accepts "It rained." and 雨が降った。 Rejects 他说了声 OK。"""
    if not _CHINESE.search(line) and _LATIN_LETTER.search(line):
        return True
    return len(_KANA.findall(line)) > KANA_SHARE * len(line)


def _is_mixed(chapter: str) -> bool:
    lines = [line for line in chapter[:SAMPLE].split("\n")[1:] if line.strip()]
    foreign = [is_foreign(line) for line in lines]
    turns = sum(a != b for a, b in pairwise(foreign))
    return turns > max(LEAST_TURNS * len(lines), 1)
