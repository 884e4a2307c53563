"""Chooses the calls along one line of a crib, and finds which of them are close."""

from itertools import groupby, pairwise
from typing import Any

import numpy as np

from simulator.compiler.lanes import Floats, Words

STEP_COST = 0.003  # Each change along a line must earn these points a turn, to be worth recalling.
SURE = 2.0  # A gain is clear if it is so many standard errors.
SMOOTHING = 4  # This is the width, in columns, over which results are smoothed.
FEWEST_FOR_BID = 30  # Turns.
SLIGHT = 0.15  # A gain of fewer points a turn is close, however clear it is.
LEAST_CALL = -1  # This is its place, after the options.


class Evidence:
    """Compares options turn for turn, over any run of columns."""

    def __init__(self, worth: Any, least: Any, columns: Words, width: int) -> None:
        """Take a row of `worth` for each option, of which the first is not to bid in this strain.

        `least` is the worth of the least legal call, and `columns` says where each turn falls.
        """
        self._worth, self._columns, self._width = [*worth, least], columns, width
        self._options = len(worth)
        self.turns = np.bincount(columns, minlength=width)
        self.sums = np.array([np.bincount(columns, row, width) for row in self._worth])

    def gain(self, option: int, other: int, run: slice) -> tuple[float, float]:
        """Give the total by which an option beats another, and that total's standard error."""
        gaps = self._worth[option] - self._worth[other]
        squares = np.bincount(self._columns, gaps * gaps, self._width)[run].sum()
        return (self.sums[option] - self.sums[other])[run].sum(), max(squares, 1.0) ** 0.5

    def proven_line(self) -> list[int]:
        """Find the best rising line in which each bid clearly beats the least call."""
        left, sums = list(range(self._options)), self.sums @ _smoother(self.turns)
        while True:
            line = [left[n] for n in rising_line(sums[left], STEP_COST * self.turns.sum())]
            line = self._corrected(line)
            clarity = {option: self._clarity(option, run) for option, run in runs(line) if option}
            if min(clarity.values(), default=SURE) >= SURE:
                return line
            left.remove(min(clarity, key=lambda option: clarity[option]))

    def _corrected(self, smoothed: list[int]) -> list[int]:
        """Move each step of a line to where the unsmoothed results clearly put it."""
        line = list(smoothed)
        for higher in sorted(set(smoothed))[1:]:
            step = line.index(higher)
            lower = line[step - 1]
            start, stop = line.index(lower), step + line.count(higher)
            gaps = (self.sums[lower] - self.sums[higher])[start:stop]
            best = start + int(np.cumsum([0, *gaps]).argmax())
            moved = slice(min(best, step), max(best, step))
            taker, loser = (lower, higher) if best > step else (higher, lower)
            gain, error = self.gain(taker, loser, moved)
            if gain > SURE * error:
                line[moved] = [taker] * abs(best - step)
        return line

    def _clarity(self, option: int, run: slice) -> float:
        gain, error = self.gain(option, LEAST_CALL, run)
        return gain / error if self.turns[run].sum() >= FEWEST_FOR_BID else 0.0

    def close_calls(self, line: list[int]) -> list[bool]:
        """Say of each column whether the next call along could reach it, at no clear loss.

        At the end of the line, the next call is any that did better there but is unproven.
        """
        is_close, steps = [False] * len(line), runs(line)
        for (lower, below), (higher, above) in pairwise(steps):
            for n in range(below.start, below.stop):
                is_close[n] |= self._is_close(lower, higher, slice(n, below.stop))
            for n in range(above.start, above.stop):
                is_close[n] |= self._is_close(higher, lower, slice(above.start, n + 1))
        last, run = steps[-1]
        for other in range(last + 1, self._options):
            start = max(
                range(run.start, run.stop),
                key=lambda n: (self.sums[other] - self.sums[last])[n:].sum(),
            )
            gain, error = self.gain(other, last, slice(start, None))
            if gain > error:
                is_close[start:] = [True] * (run.stop - start)
        return is_close

    def _is_close(self, option: int, other: int, run: slice) -> bool:
        gain, error = self.gain(option, other, run)
        return bool(gain < max(SURE * error, SLIGHT * self.turns[run].sum()))


def _smoother(turns: Words) -> Floats:
    """Make a matrix that replaces each column's total by that of a line fitted to those near it."""
    apart = np.arange(len(turns))[:, None] - np.arange(len(turns))
    nearness = np.exp(-0.5 * (apart / SMOOTHING) ** 2)
    count, first, second = (turns @ (nearness * apart**power) for power in range(3))
    second += 1  # This keeps the line level where the turns are all in one column.
    scale = turns / np.maximum(count * second - first**2, 1e-9)
    return np.asarray(nearness * (second - first * apart) * scale)


def runs(line: list[int]) -> list[tuple[int, slice]]:
    """List each entry of a line, with the columns that it fills."""
    groups = [(entry, list(own)) for entry, own in groupby(range(len(line)), line.__getitem__)]
    return [(entry, slice(own[0], own[-1] + 1)) for entry, own in groups]


def rising_line(points: Floats, step_cost: float) -> list[int]:
    """Pick a row for each column, never an earlier one, so that together they score most."""
    # By the row of one column and that of the column before, this is what the move costs.
    costs = np.where(np.tri(len(points)), step_cost * (1 - np.eye(len(points))), np.inf)
    best, came_from = points[:, 0], []
    for column in points.T[1:]:
        came_from.append((best - costs).argmax(axis=1))
        best = (best - costs).max(axis=1) + column
    line = [int(best.argmax())]
    for earlier in reversed(came_from):
        line.append(int(earlier[line[-1]]))
    return line[::-1]
