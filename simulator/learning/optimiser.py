"""Turns gradients into new weights, by RMSprop, in arithmetic that is the same on any processor."""

import zlib

import numpy as np

from simulator.compiler.lanes import aligned
from simulator.compiler.vectors import Table
from simulator.learning.network import LARGEST_WEIGHT
from simulator.learning.recipes import Trainable

INITIAL_RANGE = 20  # A new weight is drawn from within this distance of 0.
SQUARE_DECAY = 0.995  # Each step keeps this part of the gradients' running mean square.
WEIGHT_DECAY = 1e-4  # A full step takes this part off each weight, so that sums fit 16 bits.
WARM_UP = 20  # The learning rate rises from 0 over this many steps.
PIECE = 1 << 15  # So many weights are moved at a time, to stay in the processor's cache.


class Optimiser:
    """An optimiser updates one network, from a gradient for every thread."""

    def __init__(self, name: str, table: Table, rate: float, threads: int, seed: int) -> None:
        """It changes the table in place. The rate is how far a usual step moves a weight."""
        self.table = table
        table[:] = _with_every_unit_alive(table, [seed, zlib.crc32(name.encode())])
        self._gradients = aligned(np.zeros((threads, *table.shape), np.int32))
        self._exact = self.table.astype(np.float32)
        self._mean_square = np.zeros_like(self._exact)
        # Odd units count against the output, so they move against their gradient.
        self._rates = np.resize([rate, -rate], table.shape[1]).astype(np.float32)
        rows = PIECE // table.shape[1]
        self.pieces = [slice(first, first + rows) for first in range(0, len(table), rows)]

    def trainable(self, thread: int) -> Trainable:
        return Trainable(self.table, self._gradients[thread])

    def step(self, piece: slice, rate_scale: float, bias_correction: float) -> None:
        """Move some rows at a fraction of the learning rate, with Adam's bias correction."""
        gradient = self._gradients[:, piece].sum(axis=0, dtype=np.int32).astype(np.float32)
        self._gradients[:, piece] = 0
        mean_square, exact = self._mean_square[piece], self._exact[piece]
        mean_square *= SQUARE_DECAY
        mean_square += np.square(gradient) * (1 - SQUARE_DECAY)
        gradient /= np.sqrt(mean_square * (1 / bias_correction)) + 1
        gradient *= self._rates * rate_scale
        exact *= 1 - WEIGHT_DECAY * rate_scale
        exact += gradient
        np.clip(exact, -LARGEST_WEIGHT, LARGEST_WEIGHT, out=exact)
        self.table[piece] = np.rint(exact)


def _with_every_unit_alive(table: Table, seed: list[int]) -> Table:
    """A unit with no weights would never learn. Each such pair gets random ones, which cancel."""
    pairs = table.reshape(len(table), -1, 2)
    bits = np.random.PCG64(seed).random_raw(pairs.shape[:2])
    random = (bits % (2 * INITIAL_RANGE + 1)).astype(np.int16) - INITIAL_RANGE
    return np.where(pairs.any(axis=(0, 2), keepdims=True), pairs, random[..., None]).reshape(
        table.shape
    )
