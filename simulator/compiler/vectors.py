"""Defines operations on short vectors, for SIMD work within one lane.

A step's 2-D array is a table of them. `table[row]`, `table[row] += vector` and `a + b` mean what
they do in NumPy, but are not checked. Compiled, each is a few SIMD instructions.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[Any]
Table = NDArray[Any]


def contrast(vector: Vector) -> int:
    """Add the positive items at even places, and subtract the positive items at odd places."""
    positive = np.maximum(vector, 0)
    return int(positive[::2].sum() - positive[1::2].sum())


def where_positive(vector: Vector, amount: int) -> Vector:
    """Return 32-bit items that are `amount` where the vector is positive, and 0 elsewhere."""
    return np.where(vector > 0, amount, 0).astype(np.int32)
