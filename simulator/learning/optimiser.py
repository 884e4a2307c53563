"""Turns gradients into new weights, by RMSprop, in arithmetic that is the same on any processor."""

import zlib

import numpy as np

from simulator.compiler.lanes import aligned
from simulator.compiler.vectors import Table
from simulator.learning.network import LARGEST_WEIGHT
from simulator.learning.recipes import Trainable

FIRST_SPREAD = 20
MEMORY = 0.995
DECAY = 1e-4  # Of each weight, in a step at full pace. It keeps sums well within 16 bits.
WARM_UP = 20  # Steps.
PIECE = 1 << 15  # Weights that are moved at a time, so that they stay in the processor's cache.


class Optimiser:
    """One network, with a gradient for every thread."""

    def __init__(self, name: str, table: Table, rate: float, threads: int, seed: int) -> None:
        """It changes the table in place. The rate is how far a usual step moves a weight."""
        self.table = table
        table[:] = _with_every_unit_alive(table, [seed, zlib.crc32(name.encode())])
        self._gradients = aligned(np.zeros((threads, *table.shape), np.int32))
        self._exact = self.table.astype(np.float32)
        self._power = np.zeros_like(self._exact)
        # Odd units count against the output, so they move against their gradient.
        self._rates = np.resize([rate, -rate], table.shape[1]).astype(np.float32)
        rows = PIECE // table.shape[1]
        self.pieces = [slice(first, first + rows) for first in range(0, len(table), rows)]

    def trainable(self, thread: int) -> Trainable:
        return Trainable(self.table, self._gradients[thread])

    def step(self, piece: slice, pace: float, remembered: float) -> None:
        """Move some rows. `remembered` is the part of the mean square that has been gathered."""
        gradient = self._gradients[:, piece].sum(axis=0, dtype=np.int32).astype(np.float32)
        self._gradients[:, piece] = 0
        power, exact = self._power[piece], self._exact[piece]
        power *= MEMORY
        power += np.square(gradient) * (1 - MEMORY)
        gradient /= np.sqrt(power * (1 / remembered)) + 1
        gradient *= self._rates * pace
        exact *= 1 - DECAY * pace
        exact += gradient
        np.clip(exact, -LARGEST_WEIGHT, LARGEST_WEIGHT, out=exact)
        self.table[piece] = np.rint(exact)


def _with_every_unit_alive(table: Table, seed: list[int]) -> Table:
    """A unit with no weights would never learn. Each such pair gets random ones, which cancel."""
    pairs = table.reshape(len(table), -1, 2)
    bits = np.random.PCG64(seed).random_raw(pairs.shape[:2])
    random = (bits % (2 * FIRST_SPREAD + 1)).astype(np.int16) - FIRST_SPREAD
    return np.where(pairs.any(axis=(0, 2), keepdims=True), pairs, random[..., None]).reshape(
        table.shape
    )
