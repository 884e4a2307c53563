"""What each strategy earned in each line-up, and averages of that."""

import math
from collections import Counter
from itertools import product

import numpy as np

from simulator.stats.equilibria import Numbers
from simulator.stats.intervals import ByBatch, Reading, ratio
from simulator.studies.core.outcomes import PARTS, parts_won
from simulator.studies.core.runner import Played

Rivals = tuple[int, ...]  # The numbers of the other seats' strategies, in order of number.


class Payoffs:
    def __init__(self, names: list[str], played: dict[tuple[int, ...], Played]) -> None:
        first = next(iter(played.values()))
        self.names, self.par, self.unit = names, first.par, first.job.unit
        self.sides, self.deals = first.job.options.sides, first.deals
        self._deals = first.lengths.by_batch() // len(first.job.lineup.seatings)
        at_par = np.full(len(self._deals), self.par)
        # For each strategy and its rivals, this holds the win share in each batch.
        self.shares = [{(n,) * (self.sides - 1): at_par} for n in range(len(names))]
        for line_up, each in played.items():
            for number, strategy in enumerate(dict.fromkeys(line_up)):
                place, own = line_up.index(strategy), each["contests"].where(strategy=number)
                rivals = line_up[:place] + line_up[place + 1 :]
                self.shares[strategy][rivals] = parts_won(own) / (own.by_batch() * PARTS)

    def read(self, shares: ByBatch, batches: slice = slice(None)) -> Reading:
        """Read one win share from those of the batches."""
        deals = self._deals[batches]
        return ratio(shares[batches] * deals, deals, int(deals.sum()))

    def against(self, strategy: int, mix: Numbers, batches: slice = slice(None)) -> Reading:
        """Read a strategy's win share when each rival is drawn from the mix."""
        blend = np.zeros(len(self._deals))
        for rivals, shares in self.shares[strategy].items():
            if chance := _seatings(rivals) * math.prod(mix[each] for each in rivals):
                blend += chance * shares
        return self.read(blend, batches)

    def table(self, batches: slice) -> Numbers:
        """Give every win share in an array that has an axis for each player."""
        shape = (len(self.names),) * self.sides
        values = [{x: self.read(y, batches).value for x, y in own.items()} for own in self.shares]
        cells = product(range(len(self.names)), repeat=self.sides)
        return np.reshape([values[one][tuple(sorted(rest))] for one, *rest in cells], shape)


def _seatings(rivals: Rivals) -> int:
    return math.factorial(len(rivals)) // math.prod(map(math.factorial, Counter(rivals).values()))
