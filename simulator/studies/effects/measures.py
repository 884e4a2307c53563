"""What an effect is measured in, and how it is put into words."""

import math
from typing import NamedTuple

from simulator.reports import Column, Scale
from simulator.stats.intervals import Estimate
from simulator.stats.verdicts import MARGIN, Verdict, verdict

HANDS, SHARE, COST, APPLIED = range(4)  # The last axis of a tally.
PAYS, LOSES = "pays", "loses"


class Measure(NamedTuple):
    key: str
    heading: str
    unit: str
    amount: int
    scale: Scale = "number"
    bound: float = 1  # On the gap between two hands.
    margin: float = 0.1  # A smaller gap is not material.

    @property
    def column(self) -> Column:
        return Column(self.key, self.heading, self.scale)

    def verdict(self, gap: Estimate) -> Verdict:
        return verdict(gap, self.margin)

    def outcome(self, gap: Estimate) -> str:
        """Goes after "it"."""
        match self.verdict(gap):
            case Verdict.BETTER:
                return PAYS
            case Verdict.WORSE:
                return LOSES
            case Verdict.SAME:
                return "makes no material difference"
        slightly = f"{'gains' if gap.value > 0 else 'loses'}, perhaps only slightly,"
        return slightly if gap.is_clear else "is too close to call"

    def figure(self, value: float) -> str:
        return f"{100 * value:+z.1f}" if self.scale == "gap" else f"{value:+z.2f}"

    def interval(self, gap: Estimate) -> str:
        return f"{self.figure(gap.low)} to {self.figure(gap.high)}"

    def words(self, gap: Estimate) -> str:
        if math.isnan(gap.value):
            return "unknown"
        return f"{self.figure(gap.value)} {self.unit} ({self.interval(gap)})"

    def change(self, gap: Estimate) -> str:
        """Such as "gains 2.0 points (+1.5 to +2.5)"."""
        size = self.figure(gap.value)[1:]
        if not (gap.is_clear and float(size)):
            return f"shows no clear change, at {self.words(gap)}"
        return f"{'gains' if gap.value > 0 else 'loses'} {size} {self.unit} ({self.interval(gap)})"


WIN_SHARE = Measure("win_share", "Win share, points", "points", SHARE, "gap", 1, MARGIN)
