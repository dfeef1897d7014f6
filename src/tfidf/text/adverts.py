"""Take a site's advert, or an author's plea, out of a line of story."""

import re
from collections.abc import Callable, Iterable

from tfidf.text.noise import ADDRESS, ADVERT_WORDS, SITE_WORDS, STAMP_WORDS, VOTE_WORDS
from tfidf.text.script import fold_characters

GAP = "\0"  # marks where an address was
SHORTEST_STAMP = 6  # Han characters
LONGEST_SITE_NAME, LONGEST_ASIDE = 12, 30  # characters

_BRACKETS, _QUOTES = "(（【[［", "“「"
# An aside in brackets, a quotation, or a sentence.
_SENTENCE = re.compile(
    r"[(（【\[［][^()（）【】\[\]［］]*[)）】\]］]|[“「][^”」]*[”」]?"
    r"|.[^(（【\[［“「。！？!?]*[。！？!?]*"
)
_CLAUSE = re.compile(r"[^，,；;…~～”」\s\0]*[，,；;…~～”」\s]*\0?")
_SPACE_IN_CHINESE = re.compile(r"(?<=[^\0-\x7f]) (?=[^\0-\x7f])")


def site_stems(lines: Iterable[str]) -> set[str]:
    """The sentences that have a site's words, less what changes between printings."""
    wordy = (line for line in lines if SITE_WORDS.search(fold_characters(line)))
    stems = (_stem(s) for line in wordy for s in _SENTENCE.findall(ADDRESS.sub("", line)))
    return {stem for stem in stems if len(stem) >= SHORTEST_STAMP and _speaks_as_a_site(stem)}


def _speaks_as_a_site(stem: str) -> bool:
    return bool(STAMP_WORDS.search(stem)) or len(SITE_WORDS.findall(stem)) > 1


def _stem(sentence: str) -> str:
    return "" if sentence[0] in _QUOTES else re.sub(r"[\W\d\0-\x7f]", "", fold_characters(sentence))


def without_adverts(line: str, stamps: set[str], drop: Callable[[str], str]) -> str:
    """`stamps` are the stems that keep returning. `drop` is given each piece that is removed."""
    if GAP in line:  # an advert with an address is often broken up by spaces too
        line = _SPACE_IN_CHINESE.sub("", line)
    folded = fold_characters(line)
    if any(words.search(folded) for words in (ADVERT_WORDS, SITE_WORDS, VOTE_WORDS)):
        line = "".join(_story_of(sentence, stamps, drop) for sentence in _SENTENCE.findall(line))
    return line.replace(GAP, " ").strip()


def _story_of(sentence: str, stamps: set[str], drop: Callable[[str], str]) -> str:
    """An aside or a stamp goes whole. Of any other sentence, only the site's clauses go."""
    if sentence[0] in _QUOTES:
        return sentence
    folded = fold_characters(sentence)
    sure = bool(ADVERT_WORDS.search(folded))
    pleads = sentence[0] in "(（" and len(sentence) <= LONGEST_ASIDE and VOTE_WORDS.search(folded)
    # A viewer inside the story may plead too, in 【】, but does not advertise.
    advertises = sentence[0] in _BRACKETS and sure and (sentence[0] in "(（" or "求" not in folded)
    if pleads or advertises or _stem(sentence) in stamps:
        return drop(sentence)
    clauses = _CLAUSE.findall(sentence)[:-1]
    if adverts := [at for at, clause in enumerate(clauses) if _is_advert(clause, sure)]:
        greeting = sure and GAP in sentence and len(clauses[-1]) < SHORTEST_STAMP  # 欢迎光临
        span = slice(adverts[0], None if greeting else adverts[-1] + 1)
        clauses[span] = [drop("".join(clauses[span])) + " "]
    return "".join(clauses)


def _is_advert(clause: str, beside_one: bool) -> bool:
    """Accepts 求月票 and 某某书屋 before an address; rejects 他打开 before one, and 更新了程序."""
    folded = fold_characters(clause)
    names_a_site = clause.endswith(GAP) and SITE_WORDS.search(folded[-LONGEST_SITE_NAME:])
    return bool(
        ADVERT_WORDS.search(folded) or names_a_site or (beside_one and SITE_WORDS.search(folded))
    )
