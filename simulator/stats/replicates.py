"""Intervals that carry two kinds of luck: of the deals, and of training.

Each replicate is a player trained afresh. All of them play the same deals.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean, variance

import numpy as np

from simulator.stats.intervals import UNDEFINED, ByBatch, Estimate, Ratio, critical_value


@dataclass(frozen=True)
class Reading:
    """One replicate's figure."""

    value: float
    errors: ByBatch  # Each batch's pull on it.
    samples: int

    @classmethod
    def of(cls, ratio: Ratio, less: float = 0.0) -> "Reading":
        if ratio.batches < 2:
            return cls(math.nan, np.zeros(len(ratio.counts)), 1)
        return cls(ratio.value - less, ratio.errors, ratio.samples)

    def __neg__(self) -> "Reading":
        return replace(self, value=-self.value, errors=-self.errors)

    def __sub__(self, other: "Reading") -> "Reading":
        samples = min(self.samples, other.samples)
        return Reading(self.value - other.value, self.errors - other.errors, samples)


Replicates = Sequence[Reading]


def estimate(*independent: Replicates, comparisons: int = 1) -> Estimate:
    """The sum of the means of groups that were trained apart, with Banerjee's interval.

    Each source of luck gets Student's t for its own degrees of freedom. Welch's pooled degrees
    would be too many whenever a few replicates happened to agree.
    """
    values = [[each.value for each in group] for group in independent]
    if not np.isfinite(np.concatenate(values)).all():
        return UNDEFINED
    errors = np.sum([np.mean([x.errors for x in group], axis=0) for group in independent], axis=0)
    batches, value = len(errors), math.fsum(map(fmean, values))
    rare = critical_value(batches, comparisons) / min(x.samples for y in independent for x in y)
    parts = [(math.fsum((errors**2).tolist()) * batches / (batches - 1) + rare**2, batches - 1)]
    parts += [(variance(each) / len(each), len(each) - 1) for each in values if len(each) > 1]
    squares = (part * critical_value(degrees + 1, comparisons) ** 2 for part, degrees in parts)
    reach = math.sqrt(math.fsum(squares))
    return Estimate(value, value - reach, value + reach)


def change(
    after: Replicates, before: Replicates, same_players: bool, comparisons: int = 1
) -> Estimate:
    if same_players:
        gaps = [first - second for first, second in zip(after, before, strict=True)]
        return estimate(gaps, comparisons=comparisons)
    return estimate(after, [-each for each in before], comparisons=comparisons)


def largest(facets: Sequence[Replicates]) -> Estimate:
    """Of several figures, allowing for having picked it."""
    each = [estimate(facet, comparisons=max(len(facets) // 2, 1)) for facet in facets]
    return Estimate(*(max(ends) for ends in zip(*each, strict=True)))


def change_in_largest(
    after: Sequence[Replicates], before: Sequence[Replicates], same_players: bool, among: int = 1
) -> Estimate:
    """Each end holds one side at its apparent largest, which can only widen the interval.

    It also allows for this change being picked from `among` others.
    """
    new, old = (max(each, key=lambda x: fmean(y.value for y in x)) for each in (after, before))
    comparisons = among * max(max(len(after), len(before)) // 2, 1)
    low = min(change(new, facet, same_players, comparisons).low for facet in before)
    high = max(change(facet, old, same_players, comparisons).high for facet in after)
    return Estimate(change(new, old, same_players).value, low, high)
