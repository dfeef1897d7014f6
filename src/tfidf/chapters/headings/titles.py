"""Find a heading's title: inside its decoration, glued to a paragraph, or on the next line."""

import re

from tfidf.text.script import INVISIBLE, visible

LONGEST_TITLE = 120  # web novels do have titles of a hundred characters
SHORT_TITLE = 24  # a couplet fits
SHORTEST_HALF = 4  # of a couplet

FULL_STOP = re.compile(r"[。；](?![)）]$)|(?<!\d)．")
_CLOSERS = dict(zip("【〖[［(（《〈<「『", "】〗]］)）》〉>」』", strict=True))
_SEPARATOR = re.compile(
    rf"[{re.escape(''.join(_CLOSERS.values()))}*_]*"
    rf"(?:[:：、.．,，·|—-]+|\s+[:：、·|]|\s+[—-]+(?=\s))?[\s{INVISIBLE}]*"
)
_NO_PART_OF_IT = re.compile(
    r"</h\d>|\[/b\]|\s(?:更新[时時][间間]|本章字[数數]).*|[(（]第?\d+/\d+[页頁]?[)）]"
)
_BRACKETED = re.compile(r"[【〖]([^【】〖〗]+)[】〗]")
_STORY_OPENS = "[话話却卻且][说說]"
_FIRST_HALF = re.compile(rf"(\w{{{SHORTEST_HALF},12}})\s++(?!{_STORY_OPENS})")
_UP_TO_THE_STORY = re.compile(rf"\w{{0,{SHORT_TITLE}}}?(?=\s|{_STORY_OPENS})")
_UNPUNCTUATED_LINE = re.compile(  # perhaps under a ruled line
    r"\s*\n(?:\s*[-=*—_]{4,}\s*\n)?\s*([^\n。．，；：！？…“”\"「」,:!?]{1,40})$", re.MULTILINE
)


def separator_length(rest: str) -> int:
    """How much of what follows the number only parts it from the title, as "】 " or ": " do."""
    match = _SEPARATOR.match(rest)
    return match.end() if match else 0


def tidy(title: str, prefix: str = "") -> str:
    """Drop decoration that mirrors the prefix: the "==" of "== 第一章 借火 =="."""
    title = _NO_PART_OF_IT.sub(" ", visible(title)).strip()
    for mark in re.findall(r"[^\w\s]|_", prefix):
        closer = _CLOSERS.get(mark, mark)
        if closer == mark or title.count(closer) > title.count(mark):
            title = title.removesuffix(closer).rstrip()
    if match := _BRACKETED.fullmatch(title):
        title = match[1]
    return re.sub(r"\s+", lambda gap: "\u3000" if "\u3000" in gap[0] else " ", title)


def is_title(rest: str) -> bool:
    """Accepts "人走了，账还在" and "他走了。"; rejects a paragraph."""
    stop = FULL_STOP.search(rest)
    if stop:
        return stop.end() == len(rest) <= SHORT_TITLE
    return len(rest) <= LONGEST_TITLE and not rest.endswith(("，", "："))


def glued_title_length(rest: str) -> int:
    """Where a title ends that runs on into its paragraph.

    The halves of a couplet are equally long. Any other title ends at a space or at a storyteller's
    话说; failing that, it all counts as text.
    """
    if half := _FIRST_HALF.match(rest):
        end = half.end() + len(half[1])
        if rest[half.end() : end].isalpha():
            return end
    match = _UP_TO_THE_STORY.match(rest)
    return match.end() if match else 0


def title_line(text: str, start: int, end: int) -> re.Match[str] | None:
    """The next line, if it could be a title: short, unpunctuated and with text after it."""
    match = _UNPUNCTUATED_LINE.match(text, start, min(end, start + 200))
    worded = match and any(map(str.isalnum, match[1]))
    return match if match and worded and text[match.end() : end].strip() else None
