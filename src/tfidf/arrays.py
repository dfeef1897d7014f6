"""The kinds of array that pass between the stages."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

BoolArray = NDArray[np.bool_]
FloatArray = NDArray[np.float64]
IntArray = NDArray[np.integer[Any]]
Int32Array = NDArray[np.int32]


def downcast(values: IntArray) -> IntArray:
    """In the smallest type that holds them, which saves a long book both memory and time."""
    return values.astype(np.min_scalar_type(values.max(initial=0)))


def ranges(starts: IntArray, sizes: IntArray) -> IntArray:
    """The ranges of these starts and sizes, in one array: [5, 0] and [2, 1] give [5, 6, 0]."""
    each: IntArray = np.repeat(starts - (np.cumsum(sizes) - sizes), sizes) + np.arange(sizes.sum())
    return each
