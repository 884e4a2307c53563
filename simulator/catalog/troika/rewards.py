"""Rewards each seat, in training and search, by the change in its chance of winning the match."""

import math
from typing import NamedTuple

from simulator.catalog.troika.auction_features import distance
from simulator.compiler.program import step
from simulator.compiler.vectors import contrast, where_positive
from simulator.engine.seats import at_seat
from simulator.games.troika.options import Rules, TroikaOptions
from simulator.games.troika.state import SEATS, TRICKS, TroikaState
from simulator.learning.features import SITUATION, FeatureSet, grid, within
from simulator.learning.network import ONE, add_gradient, forward
from simulator.learning.recipes import (
    Outcome,
    Rewarding,
    Trainable,
)

USUAL_SWING = 9  # Net points in a hand, under the usual rules. ONE stands for 32.
POINT = 0.002  # A point is worth this part of a match too, so a lost cause is still played.
HOPELESS = -30  # A match in which both teams sink below this teaches nothing, and is dropped.


class Standing(NamedTuple):
    """A standing is the score of a match before a hand, for the team that will bid first."""

    ours: int
    theirs: int
    rise: int
    hand_number: int


def standing_of(even: int, odd: int, rise: int, hand_number: int) -> Standing:
    ours, theirs = (odd, even) if hand_number & 1 else (even, odd)
    return Standing(ours, theirs, rise, hand_number)


VALUE = FeatureSet(lambda standing, _: standing)


@VALUE.feature(SITUATION, 72)
def we_need(standing: Standing, rules: Rules) -> int:
    return within(rules.target + standing.rise - standing.ours - 1, 72)


@VALUE.feature(SITUATION, 72)
def they_need(standing: Standing, rules: Rules) -> int:
    return within(rules.target + standing.rise - standing.theirs - 1, 72)


@VALUE.feature(SITUATION, 72)
def lead(standing: Standing, rules: Rules) -> int:
    return within(standing.ours - standing.theirs + 36, 72)


@VALUE.feature(SITUATION, 72)
def rough_lead(standing: Standing, rules: Rules) -> int:
    return within((standing.ours - standing.theirs) // 4 + 36, 72)


@VALUE.feature(SITUATION, 48)
def hands_left(standing: Standing, rules: Rules) -> int:
    return grid(int(standing.rise > 0), rules.max_hands - standing.hand_number, 24)


@VALUE.feature(SITUATION, 64)
def above_losing(standing: Standing, rules: Rules) -> int:
    ours, theirs = standing.ours - rules.losing_score, standing.theirs - rules.losing_score
    return distance(ours) // 3 * 8 + distance(theirs) // 3


value_rows, VALUE_COUNT = VALUE.situation_rows, VALUE.situation_count


def note_rise(state: TroikaState, outcome: Outcome) -> int:
    outcome.before = state.rise if state.hand_number else 0
    return 0


def reward(
    state: TroikaState, rules: Rules, value: Trainable, is_training: bool, outcome: Outcome
) -> int:
    """The value network gives the first bidders' chance less a half, and learns it as it goes."""
    number, even, odd = state.hand_number, state.scores[0], state.scores[1]
    was = standing_of(even - state.gains[0], odd - state.gains[1], outcome.before, number)
    now = standing_of(even, odd, state.rise, number + 1)
    rows, first_bidders = value_rows(was, rules), 1 - 2 * (number & 1)
    units = forward(value.table, rows, 0, VALUE_COUNT)
    before = contrast(units)
    after = -contrast(forward(value.table, value_rows(now, rules), 0, VALUE_COUNT))
    if state.contest_winners:
        winner = at_seat(state.contest_winners, 0) - at_seat(state.contest_winners, 1)
        after = first_bidders * winner * ONE // 2

    # Divided by what is usually at stake at such a score, so that all scores teach alike.
    stakes = (TRICKS + abs(rules.five_value) + abs(rules.three_value)) / 16
    variance = max(0.25 - before * before / (ONE * ONE), 0.0)
    nearest = min(we_need(was, rules), they_need(was, rules))
    hands_to_go = min(1 + nearest / (7 * stakes), rules.max_hands - number)
    # A root that might be of a negative number would call the C library, and could not be cached.
    at_stake = 1.6 * variance / math.sqrt(abs(hands_to_go)) + USUAL_SWING * POINT
    net = (state.gains[0] - state.gains[1]) / stakes
    swing = (first_bidders * (after - before) / ONE + POINT * net) / at_stake
    for seat in range(SEATS):
        sign = 1 - 2 * (seat & 1)
        outcome.rewards[seat] = sign * int(swing * USUAL_SWING * ONE / 32)
        outcome.chances[seat] = within(ONE // 2 + sign * first_bidders * after, ONE + 1)

    if is_training:
        add_gradient(value.gradient, rows, 0, VALUE_COUNT, where_positive(units, after - before))
        state.contest_winners = state.contest_winners or int(max(even, odd) < HOPELESS * stakes)
    return 0


def rewarding(options: TroikaOptions, value: Trainable, is_training: bool) -> Rewarding:
    rules = options.in_force("match")
    return Rewarding([step(note_rise, Outcome)], [step(reward, rules, value, is_training, Outcome)])
