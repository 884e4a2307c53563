"""The steps by which a learner makes a decision, notes it, and learns once the hand is over.

This is REINFORCE with a baseline: the option taken gains by the hand's reward, less what a baseline
network expected. A "note" is the stored record of one decision. Gradients are whole numbers, so
they add up to the same however the work is split.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from simulator.compiler.lanes import LANES, Column, Lane, Row, Words
from simulator.compiler.vectors import Table, contrast, where_positive
from simulator.engine import randomness
from simulator.engine.seats import MOST_SEATS
from simulator.engine.state import MOST_TRICKS, State
from simulator.learning.features import FeatureSet
from simulator.learning.network import LOGIT, ONE, add_gradient, forward, odds_of
from simulator.learning.policy import Observation
from simulator.learning.recipes import Outcome, Trainable

MOST_DECISIONS = 52  # A hand has at most this many decisions of one kind.
LARGEST_NOTE = (1 << 15) - 1
# A decision's note has each option's chance and rows, the situation's rows, and then these.
SEAT, LENGTH, TAKEN, SURPRISE, WEIGHT, FOOTER = range(6)

# The likelier a choice was, the less it teaches. One that left under this chance to the others is
# noted only now and then, and counts for as much more when it is.
WORTH_NOTING = ONE // 4
# How far a decision is judged by what followed, against what the baseline expected at the next.
TRACE_DECAY = 0.65


class Learner(Lane):
    """Scratch space for learning."""

    start = Column()  # This lane's notes start here.
    lengths = Row(8)  # Its notes on each kind of decision are this long.
    targets = Row(MOST_SEATS)


def page_length(features: FeatureSet) -> int:
    """Give the room that one lane's notes need, even if every card is legal at every turn."""
    options = MOST_DECISIONS * (MOST_TRICKS + 3) // 2
    situations = MOST_DECISIONS * (features.situation_count + FOOTER)
    return situations + options * (1 + features.option_count)


def blank_notes(length: int) -> Table:
    return np.zeros(LANES * length, np.int16)


def _as_note(number: int) -> int:
    return max(min(number, LARGEST_NOTE), -LARGEST_NOTE)


@cache
def exploring(features: FeatureSet, temperature_of: Callable[[State], float]) -> Callable[..., int]:
    """Make the step that draws a choice from the softmax of the scores, and notes it."""
    load_seen, option_rows = features.load_seen, features.option_rows
    situation_count, option_count = features.situation_count, features.option_count
    stride = 1 + option_count

    def explore(
        state: State,
        table: Table,
        stream: int,
        notes: Any,
        kind: int,
        found: Observation,
        learner: Learner,
    ) -> int:
        if not found.is_choice:
            return 0
        seen, first = load_seen(found.seen), learner.start + learner.lengths[kind]
        shared = forward(table, found.situation, 0, situation_count)
        options, situation, top = seen.options, first, 0
        datum = 0
        while options:
            rows = option_rows(seen, found.suits, options & -options)
            score = contrast(shared + forward(table, rows, 0, option_count))
            # Scores are noted against the first option's, so that they fit.
            datum = score if situation == first else datum
            notes[situation] = _as_note(score - datum)
            for row in range(option_count):
                notes[situation + 1 + row] = rows[row]
            top = max(top, int(notes[situation]))
            options, situation = options & options - 1, situation + stride

        temperature, total, shortfalls = temperature_of(state), 0, 0
        for place in range(first, situation, stride):
            odds = odds_of(top - notes[place], temperature)
            total, shortfalls = total + odds, shortfalls + odds * (top - notes[place])
        noise, random = randomness.for_player(state.key, stream)
        options, taken, left = seen.options, first, noise * total >> 32
        odds = odds_of(top - notes[taken], temperature)
        while odds <= left:
            options, taken, left = options & options - 1, taken + stride, left - odds
            odds = odds_of(top - notes[taken], temperature)
        state.choice = options & -options

        part = 1 / max(total, 1)
        others = ONE - int(ONE * part * odds)
        if temperature == 0 or random * WORTH_NOTING >= others:
            return 0
        footer = situation + situation_count
        notes[footer + SEAT], notes[footer + LENGTH] = state.seat, situation - first
        notes[footer + TAKEN] = taken - first
        notes[footer + SURPRISE] = _as_note(top - notes[taken] - int(shortfalls * part))
        notes[footer + WEIGHT] = min(others, WORTH_NOTING)
        for place in range(first, situation, stride):
            notes[place] = int(ONE * part * odds_of(top - notes[place], temperature))
        for row in range(situation_count):
            notes[situation + row] = found.situation[row]
        learner.lengths[kind] = footer + FOOTER - learner.start
        return 0

    return explore


@cache
def learning(features: FeatureSet) -> Callable[..., int]:
    """Make the step that turns a hand's notes into gradients, from the last decision back."""
    situation_count, option_count = features.situation_count, features.option_count
    stride = 1 + option_count

    def learn(
        state: State,
        notes: Any,
        kind: int,
        policy: Trainable,
        baseline: Trainable,
        entropy_weight: Words,
        outcome: Outcome,
        learner: Learner,
    ) -> int:
        """Add to the gradients. The entropy bonus is `entropy_weight[0]` millionths a logit."""
        first = learner.start + learner.lengths[kind]
        learner.lengths[kind] = 0
        for seat in range(MOST_SEATS):
            learner.targets[seat] = outcome.rewards[seat]
        while first > learner.start:
            footer = first - FOOTER
            seat, situation = int(notes[footer + SEAT]), footer - situation_count
            first = situation - notes[footer + LENGTH]

            units = forward(baseline.table, notes, situation, situation_count)
            advantage = learner.targets[seat] - contrast(units)
            learner.targets[seat] -= int((1 - TRACE_DECAY) * advantage)
            change = where_positive(units, advantage)
            add_gradient(baseline.gradient, notes, situation, situation_count, change)

            bonus = entropy_weight[0] * int(notes[footer + SURPRISE]) * (ONE / LOGIT / 1e6)
            error = (advantage + bonus) * WORTH_NOTING / max(int(notes[footer + WEIGHT]), 1)
            shared = forward(policy.table, notes, situation, situation_count)
            changes, taken = where_positive(shared, 0), first + notes[footer + TAKEN]
            # The amounts must add up to exactly 0, or units that are always on would drift.
            total, part = 0, error * (1 / ONE)
            for place in range(first, situation, stride):
                total += int(part * notes[place])
            for place in range(first, situation, stride):
                amount = (place == taken) * total - int(part * notes[place])
                if amount:
                    units = shared + forward(policy.table, notes, place + 1, option_count)
                    change = where_positive(units, amount)
                    add_gradient(policy.gradient, notes, place + 1, option_count, change)
                    changes += change
            add_gradient(policy.gradient, notes, situation, situation_count, changes)
        return 0

    return learn
