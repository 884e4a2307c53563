"""Tallies: histograms of finished hands, kept apart for each batch of consecutive deals.

Batches are independent samples whatever goes on within a deal, so their spread gives every
interval. Counts are integers, so they add up to the same however the work is split.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import accumulate

import numpy as np

from simulator.compiler.arguments import Fixed
from simulator.compiler.bits import shift_right
from simulator.compiler.lanes import Words
from simulator.compiler.program import Step, step
from simulator.engine.decision import Decision
from simulator.engine.state import State

MOST_BATCHES = 1024
FIRST_SHIFT = 10  # A long run starts with batches of 2**10 deals.
SKIP = -1
SINKS = 64  # Skipped hands are counted here, spread out so that they do not queue for one word.

Locate = Callable[..., int]


@dataclass(frozen=True)
class Tally:
    """`locate(state, *arguments)` gives a cell of `shape`, numbered row by row, or SKIP.

    Each hand is counted once for each tuple of arguments: once a seat, for instance. With
    `amounts`, a cell is the count followed by the sums of that many of `state.amounts`.

    With a `decision`, those are counted instead, by `locate(state, view, *arguments)`.
    """

    name: str
    shape: tuple[int, ...]
    locate: Locate
    arguments: Sequence[tuple[object, ...]]
    amounts: int = 0
    wanted: bool = True
    decision: str | None = None

    @property
    def full_shape(self) -> tuple[int, ...]:
        return (*self.shape, 1 + self.amounts) if self.amounts else self.shape


class Counts:
    """Every tally of a run of `deals` deals, with one row for each batch.

    Batches double in size as a long run goes on, so it has many of them wherever it is stopped.
    """

    def __init__(self, tallies: Sequence[Tally], deals: int, most_batches: int) -> None:
        self._tallies, self._most = tallies, most_batches
        self._shift = min(((deals - 1) // most_batches).bit_length(), FIRST_SHIFT)
        self._starts = [0, *accumulate(math.prod(tally.full_shape) for tally in tallies)]
        batches = min((deals - 1 >> self._shift) + 1, most_batches)
        self._memory = np.zeros(SINKS + batches * self._starts[-1], np.int64)
        self._rows = self._memory[SINKS:].reshape(batches, -1)
        self._window = np.zeros(2, np.int64)  # For kernels: the shift, and the first row's batch.

    def restart(self, deals: range) -> Words:
        """Empty rows for these deals. The first rows are reused, so the rest take no memory."""
        batches = self._batches(deals)
        self._window[:] = self._shift_at(deals.stop), batches.start
        rows = self._rows[: batches.stop - batches.start]
        rows[:] = 0
        return rows

    def add(self, deals: range, rows: Words) -> None:
        """Those that a worker filled, for the deals that come next."""
        half = self._most // 2
        while self._shift < self._shift_at(deals.stop):
            self._rows[:half] = self._rows[::2] + self._rows[1::2]
            self._rows[half:] = 0
            self._shift += 1
        self._rows[self._batches(deals)] += rows

    def _shift_at(self, deals: int) -> int:
        return max(((deals - 1) // self._most).bit_length(), self._shift)

    def _batches(self, deals: range) -> slice:
        shift = self._shift_at(deals.stop)
        return slice(deals.start >> shift, (deals.stop - 1 >> shift) + 1)

    def by_name(self, deals: int) -> dict[str, Words]:
        """The tallies of the first `deals` deals, with the batch as the first axis."""
        rows = self._rows[self._batches(range(deals))]
        columns = np.split(rows, self._starts[1:-1], axis=1)
        return {
            tally.name: counts.reshape(-1, *tally.full_shape)
            for tally, counts in zip(self._tallies, columns, strict=True)
        }

    def steps(self) -> Iterator[Step]:
        return self._steps(None, lambda locate: locate, ())

    def steps_after(self, decision: Decision) -> Iterator[Step]:
        observer = partial(_observer, decision.view)
        return self._steps(decision.kind.name, observer, (decision.moment,))

    def _steps(
        self, decision: str | None, adapt: Callable[[Locate], Locate], first: tuple[object, ...]
    ) -> Iterator[Step]:
        """Finding a cell vectorises and adding to it cannot, so they are separate steps."""
        rows = self._window, self._starts[-1]
        for tally, start in zip(self._tallies, self._starts, strict=False):
            amounts, find = Fixed(tally.amounts), _finder(adapt(tally.locate))
            for arguments in tally.arguments if tally.decision == decision else ():
                finder = step(find, rows, SINKS + start, amounts, first + arguments)
                yield finder.when(tally.wanted)
                yield step(_add, self._memory, amounts).when(tally.wanted)


@cache
def _observer(view_of: Callable[..., object], locate: Locate) -> Locate:
    def observe(state: State, moment: tuple[object, ...], *arguments: object) -> int:
        return locate(state, view_of(state, 0, *moment), *arguments) if state.acting else SKIP

    observe.__name__ = locate.__name__
    return observe


@cache
def _finder(locate: Locate) -> Callable[..., int]:
    def find(
        state: State,
        rows: tuple[Words, int],
        start: int,
        amounts: int,
        arguments: tuple[object, ...],
    ) -> int:
        window, width = rows
        cell = locate(state, *arguments)
        batch = shift_right(state.index, window[0]) - window[1]
        row = (batch & MOST_BATCHES - 1) * (width & 0xFFFFFF)  # The masks allow a 32-bit product.
        sink = state.index & SINKS // 2 - 1
        state.cell = start + row + cell * (1 + amounts) if state.live and cell != SKIP else sink
        return 0

    find.__name__ = locate.__name__
    return find


def _add(state: State, counts: Words, amounts: int) -> int:
    counts[state.cell] += 1
    for number in range(amounts):
        counts[state.cell + 1 + number] += state.amounts[number]
    return 0
