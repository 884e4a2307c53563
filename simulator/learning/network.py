"""A network small enough to consult for every card, in whole numbers so that it never varies.

It is one table, with a row for each value of each feature. The rows that a position picks are
added up, and the output is the sum's `contrast`: one layer of rectified units, half for and half
against.
"""

import math
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from simulator.compiler.bits import shift_right, wrap
from simulator.compiler.vectors import Table, Vector, contrast
from simulator.engine.randomness import FIRST_MULTIPLIER
from simulator.learning.features import FeatureSet

WIDTH = 64  # A network has this many hidden units.
LARGEST_WEIGHT = 1500  # Sums have 16 bits. Trained ones stay far within that.
LOGIT = 256  # At a temperature of 1, an option that scores this much more is e times as likely.
ONE = 4096  # Fractions, such as rewards and odds, are counted in these parts.

# The odds of an option against the best, by the sixteenths of a logit that it falls short.
ODDS = np.array([round(ONE * math.exp(-n / 16)) for n in range(127)] + [0])
# The highest of several scores, each with one of these added, is a draw from their softmax.
GUMBEL = np.array([round(-LOGIT * math.log(-math.log((n + 0.5) / 1024))) for n in range(1024)])


def forward(table: Table, rows: Any, first: int, count: int) -> Vector:
    """Add up `count` rows of the table, whose numbers are listed from `rows[first]` on."""
    units: Vector = table[rows[first]]
    for n in range(1, count):
        units = units + table[rows[first + n]]
    return units


def add_gradient(gradient: Table, rows: Any, first: int, count: int, change: Vector) -> None:
    for n in range(count):
        gradient[rows[first + n]] += change


def odds_of(shortfall: int, temperature: float) -> int:
    """Give the odds of an option that scores this far below the best, whose own odds are ONE."""
    return int(ODDS[min(int(shortfall * (16 / LOGIT / max(temperature, 0.01))), 127) & 127])


@cache
def chooser(features: FeatureSet) -> Callable[..., int]:
    option_rows = features.option_rows
    situation_count, option_count = features.situation_count, features.option_count

    def choose(
        table: Table, seen: Any, situation: Any, suits: Any, temperature: float, noise: int
    ) -> int:
        """Draw an option from the softmax of the scores, or at a temperature of 0 take the best."""
        shared = forward(table, situation, 0, situation_count)
        options, best, top = seen.options, 0, -1 << 62
        while options:
            option = options & -options
            options ^= option
            rows = option_rows(seen, suits, option)
            score = contrast(shared + forward(table, rows, 0, option_count))
            if temperature:
                noise = wrap(wrap(noise * FIRST_MULTIPLIER) + 1)
                score += int(temperature * GUMBEL[shift_right(noise, 54)])
            best, top = (option, score) if score > top else (best, top)
        return best

    return choose


@cache
def scorer(features: FeatureSet) -> Callable[..., tuple[int, int]]:
    option_rows = features.option_rows
    situation_count, option_count = features.situation_count, features.option_count

    def score_options(
        table: Table, seen: Any, situation: Any, suits: Any, scores: Any
    ) -> tuple[int, int]:
        """Write each option's score, from the lowest option up. Give the best, and its score."""
        shared = forward(table, situation, 0, situation_count)
        options, best, top, place = seen.options, 0, -1 << 62, 0
        while options:
            option = options & -options
            rows = option_rows(seen, suits, option)
            score = scores[place] = contrast(shared + forward(table, rows, 0, option_count))
            best, top = (option, score) if score > top else (best, top)
            options, place = options ^ option, place + 1
        return best, top

    return score_options
