"""Estimates with intervals, from totals over independent batches of deals.

Every figure is a ratio of two sums. How far the batches' own totals scatter about that ratio
measures its error, however the hands within a deal depend on each other.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

CONFIDENCE = 0.95

ByBatch = NDArray[Any]


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def minus(self, amount: float) -> "Estimate":
        return Estimate(self.value - amount, self.low - amount, self.high - amount)

    @property
    def is_clear(self) -> bool:
        """Of a gap: whether its interval leaves out zero."""
        return self.low > 0 or self.high < 0


UNDEFINED = Estimate(math.nan, math.nan, math.nan)


@dataclass(frozen=True)
class Ratio:
    """`totals / counts`, from a run of `deals` deals. The totals may be counted in `parts`."""

    totals: ByBatch
    counts: ByBatch
    deals: int
    parts: int = 1

    @cached_property
    def count(self) -> int:
        return int(self.counts.sum())

    @cached_property
    def value(self) -> float:
        return (
            math.fsum(self.totals.tolist()) / (self.count * self.parts) if self.count else math.nan
        )

    @cached_property
    def batches(self) -> int:
        return int(np.count_nonzero(self.counts))

    @property
    def samples(self) -> int:
        """No more independent observations than this can stand behind it."""
        return min(self.count, self.deals)

    @cached_property
    def errors(self) -> ByBatch:
        """Each batch's pull on the value."""
        return (self.totals / self.parts - self.value * self.counts) / self.count


def rate(ratio: Ratio, comparisons: int = 1) -> Estimate:
    """Wilson's interval with the measured variance, for the mean of something from 0 to 1.

    It keeps its width when an event is too rare to have been seen.
    """
    if ratio.batches < 2:
        return Estimate(ratio.value, 0.0, 1.0) if ratio.count else UNDEFINED
    t = critical_value(ratio.batches, comparisons)
    variance, unseen = _variance(ratio.errors, ratio.batches), t**2 / ratio.samples
    # Wilson's pull towards a half is for skew, which pairing removes along with the variance.
    most = ratio.value * (1 - ratio.value)
    pull = min(unseen, t**2 * variance / most) if most > 0 else unseen
    centre = (ratio.value + pull / 2) / (1 + pull)
    reach = math.sqrt(t**2 * variance + unseen**2 / 4) / (1 + pull)
    low, high = min(centre - reach, ratio.value), max(centre + reach, ratio.value)
    return Estimate(ratio.value, max(low, 0.0), min(high, 1.0))


def bounded_mean(ratio: Ratio, bound: float, comparisons: int = 1) -> Estimate:
    """The same, for something from `-bound` to `bound`, so that a few like cases prove little."""
    fractions = Ratio((ratio.totals / bound + ratio.counts) / 2, ratio.counts, ratio.deals)
    _, low, high = rate(fractions, comparisons)
    return Estimate(ratio.value, (2 * low - 1) * bound, (2 * high - 1) * bound)


def difference(first: Ratio, second: Ratio, comparisons: int = 1, bound: float = 1) -> Estimate:
    """One less another from the same batches, so that their shared luck cancels.

    The gap is at most `bound` either way, as it is 1 for rates.
    """
    return combination([(1, first), (-1, second)], comparisons, bound)


def combination(
    terms: Sequence[tuple[float, Ratio]], comparisons: int = 1, bound: float = 1
) -> Estimate:
    """The same for any weighted sum."""
    if not all(ratio.count for _, ratio in terms):
        return UNDEFINED
    gap = math.fsum(weight * ratio.value for weight, ratio in terms)
    batches = min(ratio.batches for _, ratio in terms)
    if batches < 2:
        return Estimate(gap, -bound, bound)
    t = critical_value(batches, comparisons)
    errors = np.sum([weight * ratio.errors for weight, ratio in terms], axis=0)
    # Allows for deals too rare to have come up.
    unseen = bound * t / min(ratio.samples for _, ratio in terms)
    reach = t * math.sqrt(_variance(errors, batches) + unseen**2)
    return Estimate(gap, max(gap - reach, -bound), min(gap + reach, bound))


def mean(ratio: Ratio, least: float = -math.inf) -> Estimate:
    """Student's interval, for a quantity with no upper bound. Without a spread there is none."""
    if ratio.batches < 2 or not ratio.errors.any():
        return Estimate(ratio.value, math.nan, math.nan)
    reach = critical_value(ratio.batches, 1) * math.sqrt(_variance(ratio.errors, ratio.batches))
    return Estimate(ratio.value, max(ratio.value - reach, least), ratio.value + reach)


def _variance(errors: ByBatch, batches: int) -> float:
    return math.fsum((errors**2).tolist()) * batches / (batches - 1)


def critical_value(batches: float, comparisons: int) -> float:
    """Widened by Bonferroni's rule, so that all of several intervals hold together."""
    return float(stdtrit(batches - 1, 1 - (1 - CONFIDENCE) / 2 / comparisons))
