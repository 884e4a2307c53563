"""Tallies: histograms of finished hands, kept apart for each batch of consecutive deals.

Batches are independent samples whatever goes on within a deal, so their spread gives every
interval. Counts are integers, so they add up to the same however the work is split.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

import numpy as np

from simulator.compiler.lanes import Words
from simulator.compiler.program import Step, step
from simulator.engine.state import Hand

MOST_BATCHES = 1024
SKIP = -1
SINKS = 64  # Skipped hands are counted here, spread out so that they do not queue for one word.


@dataclass(frozen=True)
class Tally:
    """`locate(hand, *arguments)` gives a cell of `shape`, numbered row by row, or SKIP.

    Each hand is counted once for each tuple of arguments: once a seat, for instance.
    """

    name: str
    shape: tuple[int, ...]
    locate: Callable[..., int]
    arguments: Sequence[tuple[object, ...]]
    wanted: bool = True


class Counts:
    """Every tally of a run of `deals` deals, with one row for each batch."""

    def __init__(self, tallies: Sequence[Tally], deals: int) -> None:
        self._tallies = tallies
        self._shift = ((deals - 1) // MOST_BATCHES).bit_length()
        self._starts = [0, *accumulate(math.prod(tally.shape) for tally in tallies)]
        batches = self.batches(range(deals)).stop
        self._memory = np.zeros(SINKS + batches * self._starts[-1], np.int64)
        self.rows = self._memory[SINKS:].reshape(batches, -1)

    def batches(self, deals: range) -> slice:
        return slice(deals.start >> self._shift, (deals.stop - 1 >> self._shift) + 1)

    def by_name(self, deals: int) -> dict[str, Words]:
        """The tallies of the first `deals` deals, with the batch as the first axis."""
        rows = self.rows[self.batches(range(deals))]
        columns = np.split(rows, self._starts[1:-1], axis=1)
        return {
            tally.name: counts.reshape(-1, *tally.shape)
            for tally, counts in zip(self._tallies, columns, strict=True)
        }

    def steps(self) -> Iterator[Step]:
        """Finding a cell vectorises and adding to it cannot, so they are separate steps."""
        for tally, start in zip(self._tallies, self._starts, strict=False):
            layout = SINKS + start, self._shift, self._starts[-1]
            for arguments in tally.arguments:
                yield step(_finder(tally.locate), *layout, arguments).when(tally.wanted)
                yield step(_add_one, self._memory).when(tally.wanted)


@cache
def _finder(locate: Callable[..., int]) -> Callable[..., int]:
    def find(hand: Hand, start: int, shift: int, width: int, arguments: tuple[object, ...]) -> int:
        cell = locate(hand, *arguments)
        row = (hand.index >> shift & MOST_BATCHES - 1) * (width & 0xFFFFFF)  # A 32-bit product.
        hand.cell = start + row + cell if hand.live and cell != SKIP else hand.index & SINKS - 1
        return 0

    find.__name__ = locate.__name__
    return find


def _add_one(hand: Hand, counts: Words) -> int:
    counts[hand.cell] += 1
    return 0
