"""How a group of contracts fared, read from a tally by strategy, bid and circumstance."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast

from simulator import auction
from simulator.games.troika.hand import largest_swing
from simulator.games.troika.options import Rules, TroikaOptions
from simulator.reports import Column, Row
from simulator.stats.histogram import Histogram
from simulator.stats.intervals import Estimate, bounded_mean, rate
from simulator.studies.core.runner import Played
from simulator.studies.core.wording import as_row

COLUMNS = (
    Column("contracts", "Contracts", "count"),
    Column("success_rate", "Made", "percent"),
    Column("net_points", "Net points", "number"),
)
FEWEST_DRAWN = (
    100  # A group with fewer contracts would only stretch a chart. It stays in the table.
)


def rules_of(played: Played) -> Rules:
    return cast(TroikaOptions, played.job.options).in_force(played.job.unit)


def level_named(bid: str) -> int:
    return auction.level_of(1 << auction.NAMES.index(bid))


def strain_named(bid: str) -> str:
    return auction.strain_of(1 << auction.NAMES.index(bid)).name


@dataclass(frozen=True, eq=False)
class Contracts(Histogram):
    stake: int  # No score for a hand, and no gap between two, is larger.

    @classmethod
    def of(cls, played: Played, tally: str = "manner") -> Contracts:
        own = played[tally]
        return cls(own.axes, own.amounts, own.cells, own.deals, largest_swing(rules_of(played)))

    @property
    def bids(self) -> list[str]:
        return list(self.axes["bid"])

    def bids_in(self, *strains: str) -> list[str]:
        return [bid for bid in self.bids if strain_named(bid) in strains]

    @cached_property
    def success(self) -> Estimate:
        return rate(self.mean("made"))

    def net(self, comparisons: int = 1) -> Estimate:
        return bounded_mean(self.mean("net"), self.stake, comparisons)

    def row(self) -> Row:
        return (
            {"contracts": self.count}
            | as_row("success_rate", self.success)
            | as_row("points", bounded_mean(self.mean("points"), self.stake))
            | as_row("net_points", self.net())
        )


def common(groups: dict[Any, Contracts]) -> dict[Any, Contracts]:
    """Keep the groups that are frequent enough to draw, or in a small run all of them."""
    return {key: group for key, group in groups.items() if group.count >= FEWEST_DRAWN} or groups
