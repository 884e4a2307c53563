"""Estimates with intervals, from totals over independent batches of deals.

Every figure is a ratio of two sums. How far the batches' own totals scatter about that ratio
measures its error, however the hands within a deal depend on each other. A `Reading` holds that
scatter, and every interval is made from readings.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean, variance
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

CONFIDENCE = 0.95

ByBatch = NDArray[Any]


class Estimate(NamedTuple):
    """An estimate is a figure with the ends of its interval."""

    value: float
    low: float
    high: float

    def minus(self, amount: float) -> Estimate:
        return Estimate(self.value - amount, self.low - amount, self.high - amount)

    def within(self, least: float, most: float) -> Estimate:
        """Cut the interval off at what is possible."""
        return Estimate(self.value, max(self.low, least), min(self.high, most))

    @property
    def is_clear(self) -> bool:
        """Say whether the interval leaves out zero."""
        return self.low > 0 or self.high < 0


UNDEFINED = Estimate(math.nan, math.nan, math.nan)


@dataclass(frozen=True)
class Reading:
    """A reading is a figure from one run. Subtracting another of the same deals cancels luck."""

    value: float
    errors: ByBatch  # These are each batch's pull on the value.
    samples: int  # No more independent observations than this can stand behind it.
    batches: int  # This many of the batches had any observations.

    def __neg__(self) -> Reading:
        return Reading(-self.value, -self.errors, self.samples, self.batches)

    def __sub__(self, other: Reading | float) -> Reading:
        if not isinstance(other, Reading):
            return replace(self, value=self.value - other)
        support = min(self.samples, other.samples), min(self.batches, other.batches)
        return Reading(self.value - other.value, self.errors - other.errors, *support)


# One reading for each of several players who were trained apart, all on the same deals.
Replicates = Sequence[Reading]


def ratio(totals: ByBatch, counts: ByBatch, deals: int, parts: int = 1) -> Reading:
    """Read `totals / counts` from a run of `deals` deals. The totals may be counted in `parts`."""
    if not (count := int(counts.sum())):
        return Reading(math.nan, np.zeros(len(counts)), 0, 0)
    value = math.fsum(totals.tolist()) / (count * parts)
    errors = (totals / parts - value * counts) / count
    return Reading(value, errors, min(count, deals), int(np.count_nonzero(counts)))


def rate(reading: Reading, comparisons: int = 1) -> Estimate:
    """Give the mean of something from 0 to 1 Wilson's interval, with the measured variance.

    It keeps its width when an event is too rare to have been seen.
    """
    value = reading.value
    if reading.batches < 2:
        return Estimate(value, 0.0, 1.0) if reading.samples else UNDEFINED
    t = critical_value(reading.batches, comparisons)
    spread, unseen = _variance(reading.errors, reading.batches), t**2 / reading.samples
    # Wilson's pull towards a half is for skew, which pairing removes along with the variance.
    most = value * (1 - value)
    pull = min(unseen, t**2 * spread / most) if most > 0 else unseen
    centre = (value + pull / 2) / (1 + pull)
    half = math.sqrt(t**2 * spread + unseen**2 / 4) / (1 + pull)
    return Estimate(value, min(centre - half, value), max(centre + half, value)).within(0.0, 1.0)


def bounded_mean(reading: Reading, bound: float, comparisons: int = 1) -> Estimate:
    """Treat a mean from `-bound` to `bound` as a rate, so that a few like cases prove little."""
    value, errors = (reading.value / bound + 1) / 2, reading.errors / (2 * bound)
    _, low, high = rate(replace(reading, value=value, errors=errors), comparisons)
    return Estimate(reading.value, (2 * low - 1) * bound, (2 * high - 1) * bound)


def interval(*groups: Replicates, comparisons: int = 1, bound: float | None = None) -> Estimate:
    """Estimate the sum of the groups' means, which lies within `bound` of 0 if that is given.

    The luck of the deals and of each group's training each get Student's t for their own degrees of
    freedom, as in Banerjee's interval. Welch's pooled degrees would be too many whenever a few
    replicates happened to agree.
    """
    values = [[each.value for each in group] for group in groups]
    if math.isnan(value := math.fsum(map(fmean, values))):
        return UNDEFINED
    if (batches := min(each.batches for group in groups for each in group)) < 2:
        return UNDEFINED if bound is None else Estimate(value, -bound, bound)
    t = critical_value(batches, comparisons)
    errors = np.asarray(sum(each.errors / len(group) for group in groups for each in group))
    # This allows for deals too rare to have come up.
    unseen = (bound or 1) * t / min(each.samples for group in groups for each in group)
    squares = [t**2 * (_variance(errors, batches) + unseen**2)]
    squares += [
        critical_value(len(own), comparisons) ** 2 * variance(own) / len(own)
        for own in values
        if len(own) > 1
    ]
    half = math.sqrt(math.fsum(squares))
    estimate = Estimate(value, value - half, value + half)
    return estimate if bound is None else estimate.within(-bound, bound)


def difference(first: Reading, second: Reading, comparisons: int = 1, bound: float = 1) -> Estimate:
    """Estimate one reading less another of the same deals. For rates, the gap's `bound` is 1."""
    return interval([first - second], comparisons=comparisons, bound=bound)


def unpaired_difference(first: Estimate, second: Estimate) -> Estimate:
    """Estimate one figure less another, where their luck is independent."""
    value = first.value - second.value
    below = math.hypot(first.value - first.low, second.high - second.value)
    above = math.hypot(first.high - first.value, second.value - second.low)
    return Estimate(value, value - below, value + above)


def mean(reading: Reading, least: float = -math.inf) -> Estimate:
    """Give a mean with no upper bound Student's interval. Without a spread there is none."""
    value, batches = reading.value, reading.batches
    if batches < 2 or not reading.errors.any():
        return Estimate(value, math.nan, math.nan)
    half = critical_value(batches, 1) * math.sqrt(_variance(reading.errors, batches))
    return Estimate(value, max(value - half, least), value + half)


def _variance(errors: ByBatch, batches: int) -> float:
    return math.fsum((errors**2).tolist()) * batches / (batches - 1)


def critical_value(batches: float, comparisons: int) -> float:
    """Student's t is widened by Bonferroni's rule, so that several intervals all hold together."""
    return float(stdtrit(batches - 1, 1 - (1 - CONFIDENCE) / 2 / comparisons))
