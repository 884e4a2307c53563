"""What a hand was worth to each seat, in parts of ONE."""

import math

from simulator.compiler.bits import count_bits
from simulator.compiler.lanes import Words
from simulator.compiler.vectors import contrast, where_positive
from simulator.engine.seats import MOST_SEATS, at_seat
from simulator.games.treason.scoring import sharers
from simulator.games.treason.state import TreasonState
from simulator.games.troika.options import Rules
from simulator.games.troika.state import SEATS, TRICKS, TroikaState
from simulator.learning.features.troika import distance
from simulator.learning.network import Features, excite, first_rows, grid, teach, within
from simulator.learning.practice import ONE, Learner, Trainable

STANDING_SIZES = 72, 72, 72, 72, 48, 64
STANDING_STARTS = first_rows(STANDING_SIZES)
USUAL_SWING = 9  # Net points in a hand, under the usual rules. ONE stands for 32.
POINT = 0.002  # Of a match. Points count a little for themselves, so a lost cause is still played.
HOPELESS = -30  # A match in which both teams sink below this teaches nothing, and is dropped.


def reward_win_share(state: TreasonState, players: int, learner: Learner) -> int:
    sharing = sharers(state, players)
    for seat in range(MOST_SEATS):
        share = at_seat(sharing, seat) * int(ONE / count_bits(sharing))
        learner.rewards[seat] = share - ONE // players
    return 0


def standing(even: int, odd: int, rise: int, number: int, rules: Rules) -> Features:
    """The match before hand `number`, for the team that will bid first."""
    ours, theirs = (odd, even) if number & 1 else (even, odd)
    return (
        within(rules.target + rise - ours - 1, 72),
        within(rules.target + rise - theirs - 1, 72),
        within(ours - theirs + 36, 72),
        within((ours - theirs) // 4 + 36, 72),
        grid(int(rise > 0), rules.max_hands - number, 24),
        distance(ours - rules.losing_score) // 3 * 8 + distance(theirs - rules.losing_score) // 3,
    )


def reward_match_odds(
    state: TroikaState, rules: Rules, judge: Trainable, rises: Words, learner: Learner
) -> int:
    """What the hand did to the chance of winning the match, which `judge` learns as it goes."""
    number, even, odd = state.hand_number, state.scores[0], state.scores[1]
    rise, first_bidders = rises[learner.lane] if number else 0, 1 - 2 * (number & 1)
    rises[learner.lane] = state.rise
    was = standing(even - state.gains[0], odd - state.gains[1], rise, number, rules)
    now = standing(even, odd, state.rise, number + 1, rules)
    units = excite(judge.table, STANDING_STARTS, was, 0)
    before, after = contrast(units), -contrast(excite(judge.table, STANDING_STARTS, now, 0))
    if state.contest_winners:
        winner = at_seat(state.contest_winners, 0) - at_seat(state.contest_winners, 1)
        after = first_bidders * winner * ONE // 2
    teach(judge.gradient, STANDING_STARTS, was, 0, where_positive(units, after - before))

    # Divided by what is usually at stake at such a score, so that all scores teach alike.
    stakes = (TRICKS + abs(rules.five_value) + abs(rules.three_value)) / 16
    doubt = max(0.25 - before * before / (ONE * ONE), 0.0)
    hands_to_go = min(1 + min(was[0], was[1]) / (7 * stakes), rules.max_hands - number)
    at_stake = 1.6 * doubt / math.sqrt(hands_to_go) + USUAL_SWING * POINT
    net = (state.gains[0] - state.gains[1]) / stakes
    swing = (first_bidders * (after - before) / ONE + POINT * net) / at_stake
    for seat in range(SEATS):
        learner.rewards[seat] = int(swing * USUAL_SWING * ONE / 32) * (1 - 2 * (seat & 1))
    state.contest_winners = state.contest_winners or int(max(even, odd) < HOPELESS * stakes)
    return 0
