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
