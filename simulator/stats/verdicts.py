"""Verdicts on a gap. With millions of hands any gap is significant, so its size decides."""

import math
from enum import Enum

from simulator.stats.intervals import Estimate

MARGIN = 0.01  # This is one point of win share.


class Verdict(Enum):
    BETTER = "better"
    WORSE = "worse"
    SAME = "no material difference"
    UNDECIDED = "too close to call"


def verdict(gap: Estimate, margin: float = MARGIN) -> Verdict:
    if gap.low > margin:
        return Verdict.BETTER
    if gap.high < -margin:
        return Verdict.WORSE
    if -margin <= gap.low and gap.high <= margin:
        return Verdict.SAME
    return Verdict.UNDECIDED


def deals_to_settle(gap: Estimate, deals: int, margin: float = MARGIN) -> float:
    """This many deals give a verdict four times in five, if the gap really is as measured."""
    room = abs(abs(gap.value) - margin)
    return 2 * deals * ((gap.high - gap.low) / 2 / room) ** 2 if room else math.inf
