"""Reads how a group of contracts fared, from a tally by strategy, bid and circumstance."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast

import numpy as np

from simulator.compiler.lanes import Words
from simulator.games.troika.options import Rules, TroikaOptions
from simulator.games.troika.trick import largest_swing
from simulator.reports import Column, Row
from simulator.stats.intervals import Estimate, Ratio, bounded_mean, rate
from simulator.studies.bids.tallies import CONTRACTS, MADE, NET, POINTS
from simulator.studies.matchup.section import Played
from simulator.studies.wording import as_row

COLUMNS = (
    Column("contracts", "Contracts", "count"),
    Column("success_rate", "Made", "percent"),
    Column("net_points", "Net points", "number"),
)
FEWEST_DRAWN = 100  # Contracts. A rarer group would only stretch a chart. It is still in the table.


def rules_of(played: Played) -> Rules:
    return cast(TroikaOptions, played.job.options).in_force(played.job.unit)


@dataclass(frozen=True)
class Ledger:
    counts: Words  # By batch, then by whatever is pooled, then by amount.
    deals: int
    stake: int  # No score for a hand, and no gap between two, is larger.

    @classmethod
    def of(cls, played: Played, tally: str) -> "Ledger":
        return cls(played.counts[tally], played.deals, largest_swing(rules_of(played)))

    def __getitem__(self, group: tuple[Any, ...]) -> "Ledger":
        return Ledger(self.counts[:, *group], self.deals, self.stake)

    @cached_property
    def _pooled(self) -> Words:
        return np.asarray(self.counts.sum(axis=tuple(range(1, self.counts.ndim - 1))))

    @property
    def by_batch(self) -> Words:
        return self._pooled[:, CONTRACTS]

    @property
    def contracts(self) -> int:
        return int(self.by_batch.sum())

    @property
    def made(self) -> Ratio:
        return self._per_contract(MADE)

    @cached_property
    def success(self) -> Estimate:
        return rate(self.made)

    @cached_property
    def net(self) -> Estimate:
        return self.net_among(1)

    def net_among(self, comparisons: int) -> Estimate:
        return bounded_mean(self._per_contract(NET), self.stake, comparisons)

    def row(self) -> Row:
        points = bounded_mean(self._per_contract(POINTS), self.stake)
        return (
            {"contracts": self.contracts}
            | as_row("success_rate", self.success)
            | as_row("points", points)
            | as_row("net_points", self.net)
        )

    def _per_contract(self, amount: int) -> Ratio:
        return Ratio(self._pooled[:, amount], self.by_batch, self.deals)


def common(groups: dict[Any, Ledger]) -> dict[Any, Ledger]:
    """The groups that are frequent enough to draw, or in a small run all that came up."""
    seen = {key: group for key, group in groups.items() if group.contracts}
    return {key: group for key, group in seen.items() if group.contracts >= FEWEST_DRAWN} or seen
