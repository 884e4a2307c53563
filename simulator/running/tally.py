"""Tallies: histograms of finished hands, kept apart for each batch of consecutive deals.

Batches are independent samples whatever goes on within a deal, so their spread gives every
interval. Counts are integers, so they add up to the same however the work is split.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import accumulate
from typing import Any

import numpy as np

from simulator.compiler.arguments import Fixed
from simulator.compiler.bits import shift_right
from simulator.compiler.lanes import Column, Lane, Row, Words
from simulator.compiler.program import Step, step
from simulator.engine.decision import Decision
from simulator.engine.state import State

MOST_BATCHES = 1024
FIRST_SHIFT = 10  # A long run starts with batches of 2**10 deals.
MOST_AMOUNTS = 3
SMALL = 0xFFFFFF  # Every size fits this mask, which allows a cheap 32-bit multiplication.
SINKS = 64  # Skipped hands are counted here, spread out so that they do not queue for one word.

# Whether to count a case, then its place on each axis (from 0), then each of its amounts.
Case = tuple[int, ...]
Locate = Callable[..., Case]


@dataclass(frozen=True)
class Tally:
    """What to count: `locate(state, *arguments)` gives the `Case` that a finished hand makes.

    Each hand is counted once for each tuple of arguments: once a seat, for instance. With a
    `decision`, each decision of that kind is counted instead, by `locate(state, view, *arguments)`.
    """

    name: str
    axes: Mapping[str, Sequence[Any]]  # The labels along each axis, by the axis's name.
    locate: Locate
    arguments: Sequence[tuple[object, ...]] = ((),)
    amounts: tuple[str, ...] = ()  # The names of what each cell adds up, beside its count.
    wanted: bool = True
    decision: str | None = None

    @property
    def shape(self) -> tuple[int, ...]:
        return *map(len, self.axes.values()), 1 + len(self.amounts)


class Pending(Lane):
    """Scratch space for a case that has been located, and is about to be added."""

    cell = Column()
    amounts = Row(MOST_AMOUNTS)


class Counts:
    """The counts of every tally in a run of `deals` deals, with one row for each batch.

    Batches double in size as a long run goes on, so it has many of them wherever it is stopped.
    """

    def __init__(self, tallies: Sequence[Tally], deals: int, most_batches: int) -> None:
        self._tallies, self._most = tallies, most_batches
        self._shift = min(((deals - 1) // most_batches).bit_length(), FIRST_SHIFT)
        self._starts = [0, *accumulate(math.prod(tally.shape) for tally in tallies)]
        batches = min((deals - 1 >> self._shift) + 1, most_batches)
        self._memory = np.zeros(SINKS + batches * self._starts[-1], np.int64)
        self._rows = self._memory[SINKS:].reshape(batches, -1)
        self._window = np.zeros(2, np.int64)  # For kernels: the shift, and the first row's batch.

    def restart(self, deals: range) -> Words:
        """Give empty rows for these deals. Reusing the first rows saves the memory of the rest."""
        batches = self._batches(deals)
        self._window[:] = self._shift_at(deals.stop), batches.start
        rows = self._rows[: batches.stop - batches.start]
        rows[:] = 0
        return rows

    def add(self, deals: range, rows: Words) -> None:
        """Add the rows that a worker filled, which must be for the deals that come next."""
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
        """Give the tallies of the first `deals` deals, with the batch as the first axis."""
        rows = self._rows[self._batches(range(deals))]
        columns = np.split(rows, self._starts[1:-1], axis=1)
        return {
            tally.name: counts.reshape(-1, *tally.shape)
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
            amounts = len(tally.amounts)
            find = _finder(adapt(tally.locate), len(tally.axes), amounts, decision is not None)
            for arguments in tally.arguments if tally.decision == decision else ():
                given = Pending, rows, SINKS + start, tally.shape, first + arguments
                yield Step(find, given, partial(_refuse, tally), tally.wanted)
                yield step(_add, Pending, self._memory, Fixed(amounts)).when(tally.wanted)


def _refuse(tally: Tally, _: object) -> None:
    sizes = ", ".join(f"{axis} ({len(labels)})" for axis, labels in tally.axes.items())
    raise IndexError(
        f"The tally {tally.name} was given a case that does not fit its axes: {sizes}."
    )


@cache
def _observer(view_of: Callable[..., object], locate: Locate) -> Locate:
    def observe(state: State, moment: tuple[object, ...], *arguments: object) -> Case:
        return locate(state, view_of(state, 0, *moment), *arguments)

    observe.__name__ = locate.__name__
    return observe


@cache
def _finder(locate: Locate, axes: int, amounts: int, of_decision: bool) -> Callable[..., int]:
    """Make the step that finds a case's cell. It stops the program if there is no such cell."""
    cell_of, store = _numbering(axes), _storing(axes, amounts)

    def find(
        state: State,
        pending: Pending,
        rows: tuple[Words, int],
        start: int,
        shape: tuple[int, ...],
        arguments: tuple[object, ...],
    ) -> int:
        window, width = rows
        case = locate(state, *arguments)
        cell, fits = cell_of(case, shape)
        fits &= len(case) == 1 + axes + amounts
        is_counted = (case[0] != 0) & (state.live != 0) & (not of_decision or state.acting != 0)
        batch = shift_right(state.index, window[0]) - window[1]
        row, sink = (batch & MOST_BATCHES - 1) * (width & SMALL), state.index & SINKS // 2 - 1
        pending.cell = start + row + cell * (1 + amounts) if is_counted & fits else sink
        store(pending, case)
        return int(is_counted & (not fits))

    find.__name__ = locate.__name__
    return find


# A case mixes bools and ints, so compiled code cannot loop over it. These build the loops unrolled.


def _numbering(axes: int) -> Callable[[Case, tuple[int, ...]], tuple[int, bool]]:
    """Make a function that numbers a case's cell row by row, and says whether it fits the shape."""
    if not axes:
        return lambda case, shape: (0, True)
    earlier = _numbering(axes - 1)

    def number(case: Case, shape: tuple[int, ...]) -> tuple[int, bool]:
        (row, fits), place, size = earlier(case, shape), int(case[axes]), shape[axes - 1]
        return (row & SMALL) * (size & SMALL) + place, fits & (place >= 0) & (place < size)

    return number


def _storing(axes: int, amounts: int) -> Callable[[Pending, Case], None]:
    """Make a function that copies a case's amounts to the scratch space."""
    if not amounts:
        return lambda pending, case: None
    earlier, place = _storing(axes, amounts - 1), axes + amounts

    def store(pending: Pending, case: Case) -> None:
        earlier(pending, case)
        pending.amounts[amounts - 1] = case[place]

    return store


def _add(_: State, pending: Pending, counts: Words, amounts: int) -> int:
    counts[pending.cell] += 1
    for number in range(amounts):
        counts[pending.cell + 1 + number] += pending.amounts[number]
    return 0
