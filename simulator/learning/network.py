"""A network small enough to consult for every card, in whole numbers so that it never varies.

It is one table, with a row for each value of each feature. The rows that a position picks are
added up, and the output is the sum's `contrast`: one layer of rectified units, half for and half
against.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import numpy as np

from simulator.compiler.bits import shift_right, wrap
from simulator.compiler.vectors import Table, Vector, contrast
from simulator.engine.randomness import FIRST_MULTIPLIER
from simulator.players.declare import Weights

WIDTH = 32  # Twice as many units play a little better, but learn no faster for the time.
LARGEST_WEIGHT = 1500  # So that the sum of 21 rows fits in 16 bits.
LOGIT = 256  # At a heat of 1, an option that scores this much more is e times as likely.
HEAT_AT_HALF_SKILL = 2.0

# The highest of several scores, each with one of these added, is a draw from their softmax.
GUMBEL = np.array([round(-LOGIT * math.log(-math.log((n + 0.5) / 1024))) for n in range(1024)])

Features = tuple[int, ...]
Note = Callable[[Any, int, Features], None]


@dataclass(frozen=True)
class FeatureSet:
    """What is noticed in one kind of decision. Stored weights depend on every detail of it."""

    place: int  # Of its table among the weights.
    look: Callable[[Any, Weights], tuple[Any, int]]  # From a view: what is seen, and the options.
    situation: Callable[[Any], Features]
    situation_sizes: Features  # How many values each can have.
    traits: Callable[[Any, int], Features]  # Of one option.
    trait_sizes: Features

    @property
    def shape(self) -> tuple[int, int]:
        return sum(self.situation_sizes + self.trait_sizes), WIDTH

    @property
    def starts(self) -> tuple[Features, Features]:
        """The first row of each feature: the situation's, and the traits'."""
        every = first_rows(self.situation_sizes + self.trait_sizes)
        return every[: len(self.situation_sizes)], every[len(self.situation_sizes) :]


def first_rows(sizes: Features) -> Features:
    return 0, *accumulate(sizes[:-1])


def within(number: int, size: int) -> int:
    """The nearest number from 0 up to `size`."""
    return max(min(number, size - 1), 0)


def grid(row: int, column: int, columns: int) -> int:
    """Two small numbers as one."""
    return row * columns + within(column, columns)


def any_of(cards: int) -> int:
    return int(cards != 0)


def excite(table: Table, starts: Features, features: Any, first: int) -> Vector:
    """The sum of the rows that are picked by the features from `features[first]` on."""
    units: Vector = table[starts[0] + features[first]]
    for n in range(1, len(starts)):
        units = units + table[starts[n] + features[first + n]]
    return units


def teach(gradient: Table, starts: Features, features: Any, first: int, push: Vector) -> None:
    for n in range(len(starts)):
        gradient[starts[n] + features[first + n]] += push


def _forget(notes: Any, score: int, features: Features) -> None:
    pass


def chooser(sense: FeatureSet, note: Note = _forget) -> Callable[..., int]:
    """`note` is shown the situation, and then each option's score and traits."""
    place, situation_of, traits_of = sense.place, sense.situation, sense.traits
    situation_starts, trait_starts = sense.starts

    def choose(
        seen: Any, options: int, weights: Weights, heat: float, noise: int, notes: Any
    ) -> int:
        """The option with the best score, once the scores are blurred by `heat`."""
        if options & options - 1 == 0:
            return options
        table, situation = weights.tables[place], situation_of(seen)
        note(notes, 0, situation)
        shared = excite(table, situation_starts, situation, 0)
        best, top = 0, -1 << 62
        while options:
            option = options & -options
            options ^= option
            traits = traits_of(seen, option)
            score = contrast(shared + excite(table, trait_starts, traits, 0))
            note(notes, score, traits)
            if heat:
                noise = wrap(wrap(noise * FIRST_MULTIPLIER) + 1)
                score += int(heat * GUMBEL[shift_right(noise, 54)])
            best, top = (option, score) if score > top else (best, top)
        return best

    return choose


def decider(sense: FeatureSet) -> Callable[[Any, Weights, float], int]:
    look, choose = sense.look, chooser(sense)

    def decide(view: Any, weights: Weights, skill: float) -> int:
        seen, options = look(view, weights)
        heat = HEAT_AT_HALF_SKILL * (1 - skill) / max(skill, 1e-4)
        return choose(seen, options, weights, heat, view.noise, 0)

    return decide


def distinct(legal: int, special: int, in_play: int) -> int:
    """The legal cards, less any that is as good as the one below it: no card in play is between."""
    plain, gone = legal & ~special, ~in_play
    reached = plain << 4
    reached |= (reached & gone) << 4
    gone &= gone >> 4
    reached |= (reached & gone) << 8
    reached |= (reached & gone & gone >> 8) << 16
    return legal & ~(plain & reached)
