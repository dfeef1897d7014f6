"""Quote the sentence that holds a term, for keywords, for names and for the report.

A quotation is a whole sentence, or has … where it was cut. Its quotation marks are matched.
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from tfidf.lazy_regex import lazy_regex
from tfidf.text.paragraphs import Passage, Span

MAX_QUOTATION_LENGTH = 70  # characters: a longer sentence is cut, so that a table stays readable
MAX_EXCERPT_LENGTH = 44  # characters that are kept of it, which is less to keep a report small
# Characters beside the term, punctuation included. A sentence with no more tells of little.
MAX_SLIGHT_SENTENCE_LENGTH = 6
# Characters on either side of a term that `quote` reads. That holds any quotation, and enough of
# the text to show how it is punctuated.
QUOTATION_WINDOW = 150
BLANK = "\0"  # stands in the place of text that must not be quoted, so that offsets stay right

_CLOSER_BY_OPENER = dict(zip("“‘「『｢（【《", "”’」』｣）】》", strict=True))
_OPENER_BY_CLOSER = {closer: opener for opener, closer in _CLOSER_BY_OPENER.items()}
_CLOSERS = '”’」』｣）】")'
_STOPS = "。．｡！？!?.…"
# The marks that come in pairs. The ’ of don’t is not one.
_PAIRED_MARK = lazy_regex('([“‘「『｢（【《”」』｣）】》"]|’(?![a-z]))')
# What may end a sentence: a stop with the marks that close on it, or the end of a paragraph. Some
# files have many paragraphs on one line, and show them only by their indents.
_SENTENCE_END = lazy_regex(
    rf"[。．｡！？!?.…\s](?:(?<=\S)[{_STOPS}]*[{_CLOSERS}]*\s*|(?<=\n)\s*|\s+)"
)
_PAUSES = "，,、；;：:"
_CLAUSE_END = lazy_regex(f"[{_PAUSES}{_STOPS} ]+[{_CLOSERS}]*")
_PLAIN_FULL_STOP = lazy_regex(f"。(?![{_CLOSERS}])")
# What a speech tag has beside the speaker's name: 道。, 低声问道。 or 说：.
_REST_OF_SPEECH_TAG = lazy_regex(r"[\w，]{0,16}[道说說问問曰喊叫答][着著]?\W*")
_AT_MOST_ONE_LETTER = lazy_regex(r"\W*\w?\W*")
_SPACE_AFTER_CHINESE_MARK = lazy_regex(r"(?<=[，、；：。．！？])\s+")


class Uses(NamedTuple):
    """Where a text has one term."""

    spans: list[Span]
    sentences: set[int]  # the numbers, from 1, of the sentences in which they begin


class Sentences:
    """A text, divided into sentences."""

    def __init__(self, text: str) -> None:
        self._text = text
        # Some books end their sentences with ．, and others print it in names: 艾伦．沃克.
        self._has_dots_in_names = "．" in text and (
            text.count("．") <= len(_PLAIN_FULL_STOP.findall(text)) / 2
        )
        length = len(text.rstrip())
        ends = [self._end_at(match.start(), match.end()) for match in _SENTENCE_END.finditer(text)]
        # Sentence n runs from bound n - 1 to bound n.
        self._bounds = [0, *(end for end in ends if 0 < end < length), len(text)]

    def uses(self, spans: list[Span]) -> Uses:
        """Return the spans of a term with the numbers of their sentences."""
        return Uses(spans, {bisect_right(self._bounds, start) for start, _end in spans})

    def quote_best(
        self, spans: Sequence[Span], others: Sequence[Uses] = (), used: Container[str] = ()
    ) -> str:
        """Return a quotation of the best sentence that has one of the spans, or "" if none has.

        `others` has the uses of each other keyword. Of the sentences that are more than a few
        words or a speech tag, the best holds the most of those. Then one that needs no cut is
        better, and then the one whose span is listed first. A quotation in `used` is given
        again only if no other sentence is more than a few words or a speech tag.
        """
        counts = Counter(chain.from_iterable(other.sentences for other in others))

        def keyword_count(span: Span) -> int:
            """Return how many of the other keywords are in the sentence of a span."""
            return counts.get(bisect_right(self._bounds, span[0]), 0)

        telling: list[Span] = []
        repeated: list[Span] = []
        ranked = sorted(spans, key=keyword_count, reverse=True)
        for span in ranked:
            if telling and keyword_count(span) < keyword_count(telling[0]):
                break
            start, end = self._around(span)
            rest = self._rest(start, end, span)
            if len(rest) > MAX_SLIGHT_SENTENCE_LENGTH and not self._is_bare(start, end, span):
                if used and self.quote(span, others) in used:
                    repeated.append(span)
                elif end - start <= MAX_QUOTATION_LENGTH:
                    return self.quote(span, others)
                else:
                    telling.append(span)
        return self.quote((telling or repeated or ranked)[0], others) if ranked else ""

    def quote(self, span: Span, others: Sequence[Uses] = ()) -> str:
        """Return a quotation of the sentence that holds a span, or "" if there is nothing to say.

        A sentence that is only the term or a speech tag is quoted with its neighbour. One that is
        too long is cut to the clauses around the span that hold the most of the `others`.
        """
        start, end = self._around(span)
        if self._is_bare(start, end, span):
            start, end = self._with_neighbour(start, end)
            if self._is_bare(start, end, span):
                return ""
        end = start + len(self._text[start:end].rstrip())
        cut_start, cut_end = start, end
        if end - start > MAX_QUOTATION_LENGTH:
            cut_start, cut_end = self._excerpt(start, end, span, others)

        words = self._text[cut_start:cut_end].replace(BLANK, "")
        words = " ".join(_SPACE_AFTER_CHINESE_MARK.sub("", words).split())
        if cut_start > start:
            words = "…" + words
        if cut_end < end or words.rstrip(_CLOSERS)[-1:] not in f"{_STOPS}—":
            words = words.rstrip(f"{_PAUSES}…“‘「『") + "…"
        if '"' in words.partition("“")[0] and self._straight_mark_closes(cut_start):
            words = '"' + words
        return _match_marks(words)

    def _end_at(self, start: int, end: int) -> int:
        """Return where a sentence ends, given a match of `_SENTENCE_END`, or 0 if it goes on.

        It ends at 走了。” and at 走了. It goes on in 3.5, in 我……不去 and in “好！”，他说. It also
        goes on past a line that ends in a pause, as 诗曰： and a line of verse do.
        """
        text = self._text
        mark = text[start]
        if mark in "。！？" and text[end - 1] in "。！？\n":  # most are so, and this is quick
            return end
        before = text[start - 1 : start]
        after = text[end : end + 1]
        if mark.isspace():
            return 0 if before in _PAUSES else end
        if after and after in _PAUSES:
            return 0
        if end == start + 1 and mark in "．.":
            is_in_number = (before + after).isascii() or (before + after).isdigit()
            return 0 if is_in_number or (mark == "．" and self._has_dots_in_names) else end
        if mark == "…" and text[end - 1] == "…":
            return 0
        if text[end - 1] == '"' and not self._straight_mark_closes(end - 1):
            return end - 1  # the mark opens the next sentence
        return end

    def _straight_mark_closes(self, offset: int) -> bool:
        """Return whether a straight quotation mark at this offset would close, and not open.

        It closes " or “, but never 「. So it may open a quotation inside speech.
        """
        text = self._text
        first = max(offset - QUOTATION_WINDOW, 0)
        last_mark = max(text.rfind(mark, first, offset) for mark in "“”\n")
        is_opened = last_mark >= 0 and text[last_mark] == "“"
        return is_opened != (text.count('"', max(last_mark, first), offset) % 2 == 1)

    def _around(self, span: Span) -> Span:
        """Return the span of the sentence that holds a span, or of all that it runs through."""
        start, end = span
        bounds = self._bounds
        return bounds[bisect_right(bounds, start) - 1], bounds[bisect_right(bounds, end - 1)]

    def _rest(self, start: int, end: int, span: Span) -> str:
        """Return the text from `start` to `end`, without the span that is inside it."""
        rest = self._text[start : span[0]] + self._text[span[1] : end]
        return rest.replace(BLANK, "").strip()

    def _is_bare(self, start: int, end: int, span: Span) -> bool:
        """Return whether the sentence from `start` to `end` is only its term or a speech tag.

        A tag ends in a colon or stands next to a quotation mark. So this is true of “林风！” and of
        林风问道。 after speech. It is false of 林风道：“好。” and of 林风走上了官道。 on its own.
        """
        rest = self._rest(start, end, span)
        if _AT_MOST_ONE_LETTER.fullmatch(rest):
            return True
        return bool(_REST_OF_SPEECH_TAG.fullmatch(rest)) and (
            rest.endswith(("：", ":"))
            or self._follows_speech(start)
            or self._text.startswith(tuple('“‘「『｢"'), end)
        )

    def _follows_speech(self, start: int) -> bool:
        """Return whether a closing mark comes before the sentence that begins at `start`."""
        return self._text[:start].rstrip().endswith(tuple(_CLOSERS))

    def _with_neighbour(self, start: int, end: int) -> Span:
        """Return the span of a sentence and its neighbour.

        That is the one before it if the sentence follows speech or ends the text, as 他说。 may.
        Otherwise it is the one after it.
        """
        if self._follows_speech(start) or end == len(self._text):
            return self._around((max(start - 1, 0), end))
        return self._around((start, end + 1))

    def _excerpt(self, start: int, end: int, span: Span, others: Sequence[Uses]) -> Span:
        """Return the part of a long sentence to quote: whole clauses, if those of the span fit.

        The best part holds the most of the `others`, and then has the span nearest its middle.
        """
        first = max(start, span[1] - MAX_EXCERPT_LENGTH)
        last = min(end, span[0] + MAX_EXCERPT_LENGTH)
        marks = _CLAUSE_END.finditer(self._text, first, last + 1)
        cuts = [start, *(match.end() for match in marks if match.end() < end), end]
        parts = []
        for cut in cuts:
            if first <= cut <= span[0]:
                furthest = cuts[bisect_right(cuts, cut + MAX_EXCERPT_LENGTH) - 1]
                if furthest >= span[1]:
                    parts.append((cut, furthest))
        if not parts:
            margin = max(MAX_EXCERPT_LENGTH - (span[1] - span[0]), 0) // 2
            return max(start, span[0] - margin), min(end, span[1] + margin)
        nearby = [[at for at, _end in other.spans if first <= at < last] for other in others]
        nearby = list(filter(None, nearby))

        def merit(part: Span) -> tuple[int, int]:
            """Return how many other keywords a part holds, and the length of its shorter side."""
            count = sum(any(part[0] <= at < part[1] for at in offsets) for offsets in nearby)
            return count, min(span[0] - part[0], part[1] - span[1])

        return max(parts, key=merit)


def quote(text: str, span: Span) -> str:
    """Return what `Sentences.quote` does, reading only the part of a long text near the span."""
    start, end = span
    offset = max(start - QUOTATION_WINDOW, 0)
    return Sentences(text[offset : end + QUOTATION_WINDOW]).quote((start - offset, end - offset))


def blanked(text: str, title_length: int, pieces: Sequence[str]) -> str:
    """Return a document with BLANK in the place of its title and of each of these pieces.

    A piece is blanked once for each time that it is listed, as late in the text as possible. So
    the last line of a note, 林风, does not take the 林风 out of the story.
    """
    if not pieces:
        return BLANK * title_length + text[title_length:]
    is_blank = bytearray(b"\1" * title_length).ljust(len(text), b"\0")  # by offset
    search_ends = dict.fromkeys(pieces, len(text))
    for piece in reversed(pieces):
        start = text.rfind(piece, 0, search_ends[piece])
        while start >= 0 and is_blank[start]:
            start = text.rfind(piece, 0, start)
        search_ends[piece] = max(start, 0)
        if start >= 0:
            is_blank[start : start + len(piece)] = b"\1" * len(piece)
    runs = re.finditer(b"(\1+)|\0+", is_blank)
    return "".join(BLANK * len(run[0]) if run[1] else text[slice(*run.span())] for run in runs)


def without_pieces(passage: Passage, pieces: Sequence[str]) -> Passage:
    """Return a passage in which both `text` and `folded` are blanked, as `blanked` does it."""
    text = blanked(passage.text, max(passage.body_start - 1, 0), pieces)
    folded = []
    end = 0
    for run in re.finditer(f"{BLANK}{BLANK}*", text):  # a plain first character is found quickly
        folded += [passage.folded[end : run.start()], run[0]]
        end = run.end()
    return replace(passage, text=text, folded="".join(folded) + passage.folded[end:])


def _match_marks(words: str) -> str:
    """Return the words with a partner for each quotation mark or bracket that has none.

    他道：“走吧。 gets a mark at its end, and 走吧。” one at its start. A straight mark that closes
    “ becomes ”.
    """
    pieces = _PAIRED_MARK.split(words)  # the marks are at the odd indexes
    missing_openers = ""
    awaited: list[str] = []  # the closer of each mark that is open, the innermost last
    for index in range(1, len(pieces), 2):
        mark = pieces[index]
        if mark in _CLOSER_BY_OPENER:
            awaited.append(_CLOSER_BY_OPENER[mark])
        elif awaited and (mark == awaited[-1] or {mark, awaited[-1]} == {'"', "”"}):
            pieces[index] = awaited.pop()
        elif mark in awaited:
            pieces[index] = ""
            while not pieces[index].endswith(mark):
                pieces[index] += awaited.pop()
        elif mark == '"' and pieces[index + 1].strip("…"):
            awaited.append(mark)
        elif awaited or (index == 1 and not pieces[0]):
            pieces[index] = ""  # a misprint, which no mark at the start could match
        else:
            missing_openers = _OPENER_BY_CLOSER.get(mark, mark) + missing_openers
    return missing_openers + "".join(pieces) + "".join(reversed(awaited))
