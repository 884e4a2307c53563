"""Rewards each seat, in training and search, by its win share or its gain in the rubber."""

import math
from typing import NamedTuple

from simulator.compiler.bits import count_bits, shift_right
from simulator.compiler.program import step
from simulator.compiler.vectors import contrast, where_positive
from simulator.engine import randomness
from simulator.engine.seats import (
    ONE_EACH,
    at_seat,
    everybody,
    for_seat,
    most,
    most_in_row,
    seat_after,
)
from simulator.games.treason.options import Rules, TreasonOptions
from simulator.games.treason.scoring import sharers
from simulator.games.treason.state import OPEN, TreasonState
from simulator.learning.features import SITUATION, FeatureSet, grid, within
from simulator.learning.network import LOGIT, ONE, add_gradient, forward, odds_of
from simulator.learning.recipes import Outcome, Rewarding, Trainable

HAND_OF_A_RUBBER = 1.3  # Logits by which a hand improves the odds of a rubber that is nearly over.


# Rubbers that are won by hands.


def rubber_chance(won: int, seat: int, players: int, hands_to_win: int) -> float:
    """Estimate a seat's chance of the rubber among equals, roughly, from the hands won."""
    best = most(won)
    temperature = math.sqrt(max(hands_to_win - best, 0)) / HAND_OF_A_RUBBER
    total = 0
    for each in range(players):
        total += odds_of(LOGIT * (best - at_seat(won, each)), temperature)
    return odds_of(LOGIT * (best - at_seat(won, seat)), temperature) / max(total, 1)


def reward(state: TreasonState, players: int, hands_to_win: int, outcome: Outcome) -> int:
    """While the rubber is level, each plays for their win share of the hand."""
    won, sharing = state.hands_won, sharers(state, players)
    is_level = won == most(won) * everybody(players)
    to_win = max(hands_to_win, most(won) + 1)
    for seat in range(players):
        chance = at_seat(sharing, seat) / max(count_bits(sharing), 1)
        gain = chance - 1 / players
        if not is_level:
            chance = rubber_chance(won + state.winners, seat, players, to_win)
            before = rubber_chance(won, seat, players, to_win)
            at_stake = rubber_chance(won + for_seat(1, seat), seat, players, to_win) - before
            gain = (chance - before) * (1 - 1 / players) / max(at_stake, 0.05)
        outcome.chances[seat], outcome.rewards[seat] = int(ONE * chance), int(ONE * gain)
    return 0


def make_up_rubber(state: TreasonState, players: int) -> int:
    """Play a fifth of the hands as if in the middle of a rubber, mostly one to two hands."""
    noise = randomness.draw(state.index, 0)
    won = (noise & ONE_EACH) + (noise >> 1 & ONE_EACH if noise & 12 == 0 else 0)
    state.hands_won = won & 3 * everybody(players) if shift_right(noise, 61) < 2 else 0
    return 0


# Rubbers that are won by tricks. What a lead is worth depends on the rules, so it is learned.


class Standing(NamedTuple):
    """A standing is the tricks of a rubber before one of its hands, as one seat sees them."""

    own: int
    best_rival: int
    second_rival: int
    places_from_dealer: int


def standing_of(state: TreasonState, seat: int, players: int, is_after: bool) -> Standing:
    own = best = second = -1 << 40
    for each in range(players):
        total = state.rubber_tricks[each] - (0 if is_after else state.hand_scores[each])
        if each == seat:
            own = total
        else:
            best, second = max(best, total), max(second, min(best, total))
    dealer = seat_after(state.dealer, int(is_after), players)
    return Standing(own, best, second, seat_after(seat, players - dealer, players))


VALUE = FeatureSet(lambda standing, _: standing)


@VALUE.feature(SITUATION, 6 * 41)
def lead(standing: Standing, rules: Rules) -> int:
    to_go = rules.tricks_to_win - max(standing.own, standing.best_rival)
    return grid(
        within(int(math.sqrt(max(to_go - 1, 0))), 6), standing.own - standing.best_rival + 20, 41
    )


@VALUE.feature(SITUATION, 41)
def lead_over_second(standing: Standing, rules: Rules) -> int:
    return within(standing.own - standing.second_rival + 20, 41)


@VALUE.feature(SITUATION, 41)
def rough_lead(standing: Standing, rules: Rules) -> int:
    return within((standing.own - standing.best_rival >> 2) + 20, 41)


@VALUE.feature(SITUATION, 5 * 16)
def need(standing: Standing, rules: Rules) -> int:
    return grid(standing.places_from_dealer, rules.tricks_to_win - standing.own, 16)


value_rows, VALUE_COUNT = VALUE.situation_rows, VALUE.situation_count


def reward_by_tricks(
    state: TreasonState, rules: Rules, value: Trainable, is_training: bool, outcome: Outcome
) -> int:
    """The value network gives a seat's chance less par, and learns it as it goes."""
    players = rules.players
    winners = 0 if state.rubber_state == OPEN else most_in_row(state.rubber_tricks, players)[1]
    # A long rubber leaves little at stake in each hand. Without `abs` the root would call the C
    # library, and the kernel could not be cached.
    scale = math.sqrt(abs(1 + rules.tricks_to_win * players / rules.hand_size))
    for seat in range(players):
        rows = value_rows(standing_of(state, seat, players, False), rules)
        units = forward(value.table, rows, 0, VALUE_COUNT)
        later_rows = value_rows(standing_of(state, seat, players, True), rules)
        after = contrast(forward(value.table, later_rows, 0, VALUE_COUNT))
        if winners:
            after = ONE * at_seat(winners, seat) // count_bits(winners) - ONE // players
        gain = after - contrast(units)
        outcome.rewards[seat] = int(scale * gain)
        outcome.chances[seat] = within(after + ONE // players, ONE + 1)
        if is_training:
            add_gradient(value.gradient, rows, 0, VALUE_COUNT, where_positive(units, gain))
    return 0


def rewarding(options: TreasonOptions, value: Trainable, is_training: bool) -> Rewarding:
    rules = options.in_force("rubber")
    if rules.tricks_to_win:
        return Rewarding([], [step(reward_by_tricks, rules, value, is_training, Outcome)])
    # One training serves rubbers of any length.
    hands_to_win = 2 if is_training else rules.hands_to_win
    return Rewarding(
        [step(make_up_rubber, rules.players)] if is_training else [],
        [step(reward, rules.players, hands_to_win, Outcome)],
    )
