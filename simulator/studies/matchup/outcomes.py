"""Reads wins, ties and shares from a tally whose last two axes are an outcome."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from simulator.compiler.bits import count_bits
from simulator.compiler.lanes import Words
from simulator.engine.seats import at_seat
from simulator.stats.intervals import Ratio

PARTS = 60  # A win divides into whole parts among any number of players.


def outcome(sharing: int, seat: int) -> int:
    """Two axes: how many share the win, less one; and whether this seat is among them."""
    return 2 * (count_bits(sharing) - 1) + at_seat(sharing, seat)


@dataclass(frozen=True)
class Outcomes:
    counts: Words  # By batch, then by whatever is pooled, then by outcome.
    deals: int

    def __getitem__(self, group: tuple[int | slice, ...]) -> "Outcomes":
        return Outcomes(self.counts[:, *group], self.deals)

    @property
    def wins(self) -> Ratio:
        return self._over_all(self._pooled[:, 0, 1])

    @property
    def ties(self) -> Ratio:
        return self._over_all(self._pooled[:, 1:].sum(axis=(1, 2)))

    @property
    def share(self) -> Ratio:
        among = self._pooled[:, :, 1]
        return self._over_all(among @ (PARTS // np.arange(1, among.shape[1] + 1)), PARTS)

    @cached_property
    def _pooled(self) -> Words:
        batches, *_, sharers, _ = self.counts.shape
        return np.asarray(self.counts.reshape(batches, -1, sharers, 2).sum(axis=1))

    def _over_all(self, totals: object, parts: int = 1) -> Ratio:
        return Ratio(np.asarray(totals), self._pooled.sum(axis=(1, 2)), self.deals, parts)
