"""The level of a figure, and a change in it, from several players who were trained apart."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from simulator.stats.intervals import Estimate, Reading, Replicates, interval


@dataclass(frozen=True)
class Largest(Reading):
    """The largest of several readings. Its intervals allow for its having been picked."""

    candidates: Sequence[Reading]

    @classmethod
    def of(cls, candidates: Sequence[Reading]) -> Largest:
        best = max(candidates, key=lambda each: each.value)
        return cls(best.value, best.errors, best.samples, best.batches, candidates)


def level(replicates: Replicates, among: int = 1) -> Estimate:
    """Estimate one of `among` figures, allowing for the luck of both the deals and the training."""
    candidates = _candidates(replicates)
    each = [interval(own, comparisons=among * max(len(candidates) // 2, 1)) for own in candidates]
    return Estimate(*(max(ends) for ends in zip(*each, strict=True)))


def change(after: Replicates, before: Replicates, among: int = 1) -> Estimate:
    """Estimate the change in a figure, allowing for its being picked from `among` changes.

    Replicates are paired by their number. A pair may share a parent, whose habits then cancel. The
    pairs are independent of each other, so the interval holds however much or little they share.
    For a `Largest`, each end holds one side at its apparent largest, which can only widen it.
    """
    new, old = _candidates(after), _candidates(before)
    comparisons = among * max(max(len(new), len(old)) // 2, 1)

    def gap(first: Replicates, second: Replicates) -> Estimate:
        paired = [one - other for one, other in zip(first, second, strict=True)]
        return interval(paired, comparisons=comparisons)

    best_new, best_old = (max(x, key=lambda own: fmean(y.value for y in own)) for x in (new, old))
    low = min(gap(best_new, each).low for each in old)
    high = max(gap(each, best_old).high for each in new)
    return Estimate(gap(best_new, best_old).value, low, high)


def controlled(reading: Reading, control: Reading, known: Reading, part: float) -> Reading:
    """Take some of the deals' luck out of a reading, by a control variate.

    Another player's `control` is from the same deals. They are this `part` of all that it played,
    from which it has the reading `known`. The closer the two players, the more luck is removed.
    """
    if isinstance(reading, Largest):
        alike = _candidates([reading, control, known])
        return Largest.of([controlled(own, same, whole, part) for own, same, whole in alike])
    spread, luck = math.fsum(control.errors**2), control.value - known.value
    if not spread or math.isnan(luck) or math.isnan(reading.value):
        return reading
    slope = min(max(math.fsum(reading.errors * control.errors) / spread, 0), 1)
    # This leaves the variance that remains, given that `known` has some luck of its own.
    errors = reading.errors - slope * (1 - math.sqrt(part)) * control.errors
    return replace(reading, value=reading.value - slope * luck, errors=errors)


def _candidates(replicates: Replicates) -> list[Replicates]:
    each = (x.candidates if isinstance(x, Largest) else [x] for x in replicates)
    return list(zip(*each, strict=True))
