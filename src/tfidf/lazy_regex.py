"""Define regular expressions that are compiled when they are first used.

Python takes up to 5 ms to compile a pattern with classes of Chinese characters. The program has
about 200 patterns, and a run from the cache needs only a few.
"""

import re
from functools import cached_property
from typing import Any, AnyStr, cast


def lazy_regex(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """Return a pattern that acts as `re.compile(pattern, flags)` does.

    Write `PATTERN.search(text)`. It cannot be passed to a function of `re`, such as `re.search`.
    """
    return cast(re.Pattern[AnyStr], _LazyPattern(pattern, flags))


class _LazyPattern:
    """A pattern that takes each method from its compiled form on first use, and then keeps it."""

    def __init__(self, pattern: str | bytes, flags: int) -> None:
        self.pattern = pattern
        self._flags = flags

    @cached_property
    def _compiled(self) -> re.Pattern[Any]:
        """The compiled pattern."""
        return re.compile(self.pattern, self._flags)

    def __getattr__(self, name: str) -> Any:
        """Return an attribute of the compiled pattern. Python calls this only for a missing one."""
        if name.startswith("_"):  # `copy` and `pickle` ask for these, even of an empty object
            raise AttributeError(name)
        attribute = getattr(self._compiled, name)
        setattr(self, name, attribute)
        return attribute
