"""What each strategy earned in each line-up, and averages of that."""

import math
from collections import Counter
from itertools import product

import numpy as np

from simulator.stats.equilibria import Numbers
from simulator.stats.intervals import Ratio
from simulator.studies.matchup.section import Played

Rivals = tuple[int, ...]  # Numbers of strategies, in order of number.


class Payoffs:
    def __init__(self, names: list[str], played: dict[tuple[int, ...], Played]) -> None:
        first = next(iter(played.values()))
        self.names, self.par, self.unit = names, first.par, first.job.unit
        self.sides, self.deals = first.job.options.sides, first.deals
        self.shares: list[dict[Rivals, Ratio]] = [{} for _ in names]
        for line_up, each in played.items():
            for number, strategy in enumerate(dict.fromkeys(line_up)):
                place = line_up.index(strategy)
                rivals = line_up[:place] + line_up[place + 1 :]
                self.shares[strategy][rivals] = each.outcomes("contests")[number,].share
        self._by_batch = first.counts["contests"].sum(axis=(1, 2, 3, 4)) // (
            self.sides * len(first.job.lineup.seatings)
        )
        for strategy, own in enumerate(self.shares):
            at_par = Ratio(self._by_batch, self._by_batch, self.deals, parts=self.sides)
            own[(strategy,) * (self.sides - 1)] = at_par

    def against(self, strategy: int, mix: Numbers, batches: slice = slice(None)) -> Ratio:
        """Its win share when each rival is drawn from the mix."""
        share = np.zeros(len(self._by_batch))
        for rivals, ratio in self.shares[strategy].items():
            if chance := _seatings(rivals) * math.prod(mix[each] for each in rivals):
                share += chance * ratio.totals / (ratio.counts * ratio.parts)
        deals = self._by_batch[batches]
        return Ratio(share[batches] * deals, deals, int(deals.sum()))

    def table(self, batches: slice) -> Numbers:
        """With an axis for each player."""
        shape = (len(self.names),) * self.sides
        values = [
            {
                x: each.totals[batches].sum() / (each.counts[batches].sum() * each.parts)
                for x, each in own.items()
            }
            for own in self.shares
        ]
        cells = product(range(len(self.names)), repeat=self.sides)
        return np.reshape([values[one][tuple(sorted(rest))] for one, *rest in cells], shape)


def _seatings(rivals: Rivals) -> int:
    return math.factorial(len(rivals)) // math.prod(map(math.factorial, Counter(rivals).values()))
