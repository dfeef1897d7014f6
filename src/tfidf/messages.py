"""What the program says to its user: errors are worded at once, notices when they are shown."""

from typing import NamedTuple


def _(message: str, /, **facts: object) -> str:
    """The message with the facts put into its {fields}."""
    return message.format(**facts)


class Notice(NamedTuple):
    """Something that the user should know about an answer. It is data, so it can be cached."""

    message: str
    facts: dict[str, str | int]
    chapters: tuple[str, ...]  # the labels of those that it touches; none for the whole book
    book: str = ""  # in a library

    def __str__(self) -> str:
        return f"{self.book}: " * bool(self.book) + _(self.message, **self.facts)


def notice(message: str, /, *chapters: str, **facts: str | int) -> Notice:
    return Notice(message, facts, chapters)
