"""The types of the numpy arrays that pass between the stages, and two helpers for integer ones."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

BoolArray = NDArray[np.bool_]
FloatArray = NDArray[np.float64]
Float32Array = NDArray[np.float32]
IntArray = NDArray[np.integer[Any]]
Int32Array = NDArray[np.int32]


def downcast(values: IntArray) -> IntArray:
    """Return the values, none of which may be negative, in the smallest unsigned type that fits.

    This saves both memory and time on a long book.
    """
    return values.astype(np.min_scalar_type(values.max(initial=0)))


def concatenate_ranges(starts: IntArray, sizes: IntArray) -> IntArray:
    """Return the integers of several ranges, one range after another, in one array.

    The starts [5, 0] and the sizes [2, 1] give [5, 6, 0].
    """
    # Both are indexed by range. A range's integers are their positions in the result plus a shift.
    first_positions = np.cumsum(sizes) - sizes
    shifts = starts - first_positions
    integers: IntArray = np.repeat(shifts, sizes) + np.arange(sizes.sum())
    return integers
