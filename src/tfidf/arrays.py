"""The kinds of array that pass between the stages."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Flags = NDArray[np.bool_]
Floats = NDArray[np.float64]
Integers = NDArray[np.integer[Any]]
Int32s = NDArray[np.int32]


def narrow(values: Integers) -> Integers:
    """In the smallest type that holds them, which saves a long book both memory and time."""
    return values.astype(np.min_scalar_type(values.max(initial=0)))


def ranges(starts: Integers, sizes: Integers) -> Integers:
    """The ranges of these starts and sizes, in one array: [5, 0] and [2, 1] give [5, 6, 0]."""
    each: Integers = np.repeat(starts - (np.cumsum(sizes) - sizes), sizes) + np.arange(sizes.sum())
    return each
