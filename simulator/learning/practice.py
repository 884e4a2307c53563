"""The steps by which the learner makes a decision, notes it, and learns once the hand is over.

This is policy gradient. What the hand earned, less what a second network expected in that
situation, is pushed onto the option taken and off the others. Gradients are whole numbers, so they
add up to the same however the work is split.
"""

import math
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from simulator.compiler.bits import count_bits
from simulator.compiler.lanes import Column, Lane, Row, Words
from simulator.compiler.vectors import Table, contrast, where_positive
from simulator.engine.queue import is_turn_of
from simulator.engine.state import State
from simulator.learning.network import LOGIT, Features, FeatureSet, chooser, excite, teach
from simulator.players.declare import Weights

ONE = 4096  # Fractions, such as rewards and odds, are counted in these parts.
LEARNER = 1  # Its bit among the strategies.

# A lane's notes are a page: its length, then for each decision a header and what `_jot` writes.
PAGE = 4200  # Enough for every card of a hand to be legal at every turn.
SEAT, COLD, OPTIONS, TAKEN, HEADER = range(5)

# Of an option against the best, by the sixteenths of a logit that it falls short.
ODDS = np.array([round(ONE * math.exp(-n / 16)) for n in range(127)] + [0])
CERTAIN = ONE + ONE // 200  # With total odds below this, the usual choice teaches nothing.


class Learner(Lane):
    lane = Column()
    rewards = Row(5)


class Trainable(NamedTuple):
    table: Table
    gradient: Table


def _jot(place: tuple[Any, int], score: int, features: Features) -> None:
    notes, page = place
    end = page + notes[page]
    notes[end] = score
    for n in range(len(features)):
        notes[end + 1 + n] = features[n]
    notes[page] += 1 + len(features)


@cache
def attempter(
    sense: FeatureSet, heat_of: Callable[[State], float], view_of: Callable[..., Any]
) -> Callable[..., int]:
    """Without heat it makes its best choice, and learns nothing from it."""
    look, choose = sense.look, chooser(sense, _jot)

    def attempt(
        state: State,
        stream: int,
        moment: tuple[Any, ...],
        weights: Weights,
        notes: Any,
        learner: Learner,
    ) -> int:
        if not is_turn_of(state, LEARNER):
            return 0
        view = view_of(state, stream, *moment)
        seen, options = look(view, weights)
        heat, page = heat_of(state), learner.lane * PAGE
        header = page + notes[page]
        notes[page] += HEADER
        state.choice = choose(seen, options, weights, heat, view.noise, (notes, page))
        if heat and options != state.choice:
            notes[header + SEAT] = state.seat
            notes[header + COLD] = int(ONE / heat)
            notes[header + OPTIONS] = count_bits(options)
            notes[header + TAKEN] = count_bits(options & state.choice - 1)
        else:
            notes[page] = header - page
        return 0

    return attempt


def _to_odds(notes: Any, first: int, stop: int, stride: int, cold: int) -> tuple[int, float]:
    """Replace the options' scores by their odds. Gives the total, and the score to be expected."""
    top, place = notes[first], first + stride
    while place < stop:
        top, place = max(top, notes[place]), place + stride
    total, weighted, place = 0, 0, first
    while place < stop:
        odds = ODDS[min((top - notes[place]) * cold // (ONE * LOGIT // 16), 127) & 127]
        total, weighted = total + odds, weighted + odds * notes[place]
        notes[place], place = odds, place + stride
    return total, weighted / (total | 1)


@cache
def reviewer(sense: FeatureSet) -> Callable[..., int]:
    situation_starts, trait_starts = sense.starts
    stride = 1 + len(trait_starts)

    def review(
        state: State,
        notes: Any,
        policy: Trainable,
        baseline: Trainable,
        doubt: Words,
        learner: Learner,
    ) -> int:
        """`doubt[0]` millionths of reward are worth a logit, which keeps it trying other things."""
        page = learner.lane * PAGE
        stop, end = page + 1, page + notes[page]
        notes[page] = 1
        while stop < end:
            header, situation = stop, stop + HEADER + 1
            first = situation + len(situation_starts)
            stop = first + notes[header + OPTIONS] * stride
            taken = first + notes[header + TAKEN] * stride
            score = notes[taken]
            total, expected = _to_odds(notes, first, stop, stride, notes[header + COLD])
            if total < CERTAIN and notes[taken] == ONE:
                continue

            hope = excite(baseline.table, situation_starts, notes, situation)
            gain = learner.rewards[notes[header + SEAT]] - contrast(hope)
            teach(baseline.gradient, situation_starts, notes, situation, where_positive(hope, gain))

            error = gain - doubt[0] * (score - expected) * (ONE / LOGIT / 1e6)
            shared = excite(policy.table, situation_starts, notes, situation)
            pushes, place, chance = where_positive(shared, 0), first, 1 / (total | 1)
            while place < stop:
                amount = int(error * ((place == taken) - chance * notes[place]))
                if amount:
                    units = shared + excite(policy.table, trait_starts, notes, place + 1)
                    push = where_positive(units, amount)
                    teach(policy.gradient, trait_starts, notes, place + 1, push)
                    pushes += push
                place += stride
            teach(policy.gradient, situation_starts, notes, situation, pushes)
        return 0

    return review
