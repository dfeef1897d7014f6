"""Take the noise out of a book's chapters, and no story with it. When in doubt, the text stays."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tfidf.text import noise
from tfidf.text.blanks import visible
from tfidf.text.damage import GARBLED, damaged
from tfidf.text.wraps import unwrapped

STAMP_CHAPTERS = 3  # in which a site's sentence must recur; fewer only if the book has fewer
GARBLED_SHARE = 0.3  # of a sentence
SHORTEST_STAMP = 6  # letters
LONGEST_SITE_NAME = 12  # characters

_NEVER_STORY = noise.MARKUP, noise.TRACING_CODE, noise.PINYIN
_LATIN = re.compile("[A-Za-zｗＷà-ǜ>]")
_SUSPECT = re.compile("|".join(kind.pattern for kind in (noise.SURE, noise.SITE, noise.ASIDE)))
# An aside in brackets, a quotation, or a sentence.
_SENTENCE = re.compile(
    r"[(（【\[［][^()（）【】\[\]［］]*[)）】\]］]|[“「][^”」]*[”」]?|.[^(（【\[［“「。！？!?]*[。！？!?]*"
)
_CLAUSE = re.compile(r"[^，,；;…~～”」\s\0]*[，,；;…~～”」\s]*\0?")
_GUTENBERG = re.compile("Project Gutenberg|^Produced by ")
_GAP = "\0"  # marks where an address was, until its sentence has been judged


class Cleaned(NamedTuple):
    text: str
    removed: list[str]


def clean(chapters: Sequence[str], title_page: str = "", *, unwrap: bool = True) -> list[Cleaned]:
    """Clean a book's chapters together, since it takes them all to recognise a site's stamp.

    The first line of each is its title.
    """
    chapters = [visible(chapter) for chapter in chapters]
    suspects = [set(_suspect_lines(chapter)) for chapter in chapters]
    spread = Counter(stem for lines in suspects for stem in set(_site_stems(lines)))
    least = max(min(STAMP_CHAPTERS, len(chapters)), 2)
    stamps = {stem for stem, n in spread.items() if n >= least}
    stamps.update(_site_stems(set(_suspect_lines(title_page))))
    cleaned = []
    for chapter, suspect in zip(chapters, suspects, strict=True):
        cleaner = _Cleaner(stamps, suspect)
        title, _, body = chapter.partition("\n")
        title, lines = "".join(cleaner.story(title)), cleaner.story(body)
        text = f"{title}\n" + ("".join(unwrapped(lines)) if unwrap else "\n".join(lines))
        cleaned.append(Cleaned(text, cleaner.removed))
    return cleaned


def _suspect_lines(text: str) -> Iterator[str]:
    end = 0
    for match in _SUSPECT.finditer(text):
        if match.start() >= end:
            end = text.find("\n", match.start()) + 1 or len(text)
            yield text[text.rfind("\n", 0, match.start()) + 1 : end].strip()


def _site_stems(lines: set[str]) -> Iterator[str]:
    """The sentences that have a site's words, less what changes between printings."""
    for line in lines:
        for sentence in _SENTENCE.findall(noise.ADDRESS.sub("", line)):
            if noise.SITE.search(sentence) and len(stem := _stem(sentence)) >= SHORTEST_STAMP:
                yield stem


def _stem(sentence: str) -> str:
    return "" if sentence[0] in "“「" else re.sub("[^一-鿿]", "", sentence)


class _Cleaner:
    """Cleans one chapter, and keeps what it removes."""

    def __init__(self, stamps: set[str], suspects: set[str]) -> None:
        self._stamps, self._suspects = stamps, suspects
        self.removed: list[str] = []

    def story(self, chapter: str) -> list[str]:
        for start, end in reversed(list(damaged(chapter, GARBLED))):
            chapter = chapter[:start] + self._without_garbled(chapter[start:end]) + chapter[end:]
        lines = [line for line in map(str.strip, chapter.split("\n")) if line]
        if any(mark in chapter for mark in ("作者", "外话", "外話", "感谢")) or _LATIN.search(
            chapter
        ):
            lines = list(self._without_notes(lines))
        plain = not self._suspects and not _LATIN.search(chapter)
        return lines if plain else [line for line in map(self._without_adverts, lines) if line]

    def _drop(self, noise: str) -> str:
        if noise := noise.replace(_GAP, "").strip():
            self.removed.append(noise)
        return ""

    def _without_garbled(self, stretch: str) -> str:
        sentences = re.findall("[^。！？\n]*[。！？]?\n?", stretch)
        return "".join(self._drop(s) + "\n" if _is_garbled(s) else s for s in sentences)

    def _without_notes(self, lines: list[str]) -> Iterator[str]:
        """Story may follow 作者有话要说, so a line there goes only if it talks as authors do."""
        in_note = False
        for line in lines:
            if opening := noise.NOTE_OPENING.search(line):
                yield from filter(None, [line[: opening.start()]])
                in_note, line = True, self._drop(opening[0]) + line[opening.end() :].strip()
            chatty = (in_note or noise.POSTSCRIPT.match(line)) and noise.NOTE.search(line)
            if chatty and (opening or not re.search("[“「].*[，。！？…].*[”」]", line)):
                self._drop(line)
            elif line:
                yield line

    def _without_adverts(self, line: str) -> str:
        suspect = line in self._suspects
        if _LATIN.search(line):
            if _GUTENBERG.search(line) and line.isascii():
                return self._drop(line)
            for pattern in _NEVER_STORY:
                line = pattern.sub(lambda match: self._drop(match[0]), line)
            line, addresses = noise.ADDRESS.subn(lambda m: self._drop(m[0]) + _GAP, line)
            if addresses:  # an advert with an address is often broken up by spaces too
                line, suspect = re.sub("(?<=[一-鿿]) (?=[一-鿿])", "", line), True
        if suspect:
            line = "".join(map(self._sentence, _SENTENCE.findall(line)))
        return line.replace(_GAP, " ").strip()

    def _sentence(self, sentence: str) -> str:
        """An aside or a stamp goes whole. Of any other sentence, only the site's clauses go."""
        if sentence[0] in "“「":
            return sentence
        sure, aside = noise.SURE.search(sentence), sentence[0] in "(（【[［"
        if _stem(sentence) in self._stamps or (aside and sure) or noise.ASIDE.fullmatch(sentence):
            return self._drop(sentence)
        clauses = _CLAUSE.findall(sentence)
        adverts = [at for at, clause in enumerate(clauses) if _is_advert(clause, bool(sure))]
        if adverts:
            alone = sure and _GAP in sentence  # then it is a site's from end to end
            span = slice(
                adverts[0], None if alone and len(clauses[-1]) < SHORTEST_STAMP else adverts[-1] + 1
            )
            clauses[span] = [self._drop("".join(clauses[span])) + " "]
        return "".join(clauses)


def _is_garbled(sentence: str) -> bool:
    """Accepts what a wrong encoding gives; rejects story that lacks a rare character or two."""
    marks = len(GARBLED.findall(sentence))
    return marks > GARBLED_SHARE * len(sentence) or (
        marks > 0 and not re.search("[，。！？]", sentence)
    )


def _is_advert(clause: str, beside_one: bool) -> bool:
    """Accepts 求月票 and 某某书屋 before an address; rejects 他打开 before one, and 更新了程序."""
    names_a_site = clause.endswith(_GAP) and noise.SITE.search(clause[-LONGEST_SITE_NAME:])
    return bool(
        noise.SURE.search(clause) or names_a_site or (beside_one and noise.SITE.search(clause))
    )
