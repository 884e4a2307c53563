"""Turns gradients into new weights, by RMSprop, in arithmetic that is the same on any processor."""

from itertools import accumulate
from math import prod

import numpy as np

from simulator.compiler.lanes import aligned
from simulator.learning.network import LARGEST_WEIGHT
from simulator.learning.practice import Trainable

FIRST_SPREAD = 20
MEMORY = 0.995
WARM_UP = 20  # Steps.


class Optimiser:
    """Several networks, each with a gradient for every thread."""

    def __init__(
        self, networks: dict[str, tuple[tuple[int, int], float]], threads: int, seed: int
    ) -> None:
        """Each network has a shape, and the most that a step may move its weights."""
        self._shapes = {name: shape for name, (shape, _) in networks.items()}
        sizes = [prod(shape) for shape in self._shapes.values()]
        self._starts = dict(zip(networks, accumulate(sizes, initial=0), strict=False))
        # Odd units count against the output, so they move against their gradient.
        rates = np.repeat([rate for _, rate in networks.values()], sizes)
        self._rates = (rates * np.resize([1, -1], sum(sizes))).astype(np.float32)
        bits = np.random.PCG64(seed).random_raw(sum(sizes))
        self._exact = (bits % (2 * FIRST_SPREAD + 1)).astype(np.float32) - FIRST_SPREAD
        self._rounded = aligned(self._exact.astype(np.int16))
        self._gradients = aligned(np.zeros((threads, sum(sizes)), np.int32))
        self._power = np.zeros_like(self._exact)
        self._steps, self._forgotten = 0, 1.0

    def pupil(self, name: str, thread: int = 0) -> Trainable:
        shape, start = self._shapes[name], self._starts[name]
        part = slice(start, start + prod(shape))
        table, gradient = self._rounded[part], self._gradients[thread, part]
        return Trainable(table.reshape(shape), gradient.reshape(shape))

    def step(self, pace: float) -> None:
        self._steps += 1
        self._forgotten *= MEMORY
        gradient = self._gradients.sum(axis=0, dtype=np.int32).astype(np.float32)
        self._gradients[:] = 0
        self._power *= MEMORY
        self._power += np.square(gradient) * (1 - MEMORY)
        gradient /= np.sqrt(self._power / (1 - self._forgotten)) + 1
        gradient *= self._rates * (pace * min(self._steps / WARM_UP, 1))
        self._exact += gradient
        np.clip(self._exact, -LARGEST_WEIGHT, LARGEST_WEIGHT, out=self._exact)
        self._rounded[:] = np.rint(self._exact)
