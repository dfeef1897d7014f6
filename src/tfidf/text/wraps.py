"""Undo the line breaks of a text that was wrapped to a fixed width."""

from collections.abc import Iterable

WRAP_WIDTH = 10  # a shorter line that ends in mid-air is verse or a caption


def unwrapped(lines: Iterable[str]) -> list[str]:
    """The stripped lines, with a line feed after each that ends a paragraph."""
    return [line if runs_on(line) else line + "\n" for line in lines]


def runs_on(line: str) -> bool:
    """Whether a stripped line breaks off in mid-sentence, perhaps in the middle of a word."""
    return len(line) >= WRAP_WIDTH and (
        line[-1] == "·" or (line[-1].isalpha() and not line[-1].isascii())
    )
