"""The points in a trick, the score for a hand, and the end of a match of Troika."""

from simulator.auction import KAISER_BID, TRUMPLESS_BIDS, level_of
from simulator.cards import FIVE_OF_HEARTS, THREE_OF_SPADES, count
from simulator.engine import trace
from simulator.engine.seats import for_seat
from simulator.games.troika.options import Rules
from simulator.games.troika.state import PARTNER, SEATS, TRICKS, TroikaState, ours_and_theirs

# A team stands in `contest_winners` as its lower seat.
BOTH_TEAMS = for_seat(1, 0) | for_seat(1, 1)


def points_in(cards: int, rules: Rules) -> int:
    five = rules.five_value if cards & FIVE_OF_HEARTS else 0
    return 1 + five + (rules.three_value if cards & THREE_OF_SPADES else 0)


def score_trick(state: TroikaState, rules: Rules) -> int:
    worth = points_in(state.table, rules) if state.contract else 0
    to_odd_seats = worth if state.taker & 1 else 0
    state.points[0] += worth - to_odd_seats
    state.points[1] += to_odd_seats
    return 0


def makes_kaiser_bid(state: TroikaState) -> bool:
    """The declarer alone takes seven tricks with 5H, and the defenders take the other with 3S."""
    own = trace.taken_by(state, state.declarer, TRICKS)
    partners = trace.taken_by(state, state.declarer ^ PARTNER, TRICKS)
    has_counters_right = own & (FIVE_OF_HEARTS | THREE_OF_SPADES) == FIVE_OF_HEARTS
    return has_counters_right & (count(own) == (TRICKS - 1) * SEATS) & (partners == 0)


def score_hand(state: TroikaState, rules: Rules, has_kaiser_bid: bool) -> int:
    """A hand that was passed out has no points and no bid, and so scores nothing."""
    taken, defended = ours_and_theirs(state.points, state.declarer)
    _, defenders_had = ours_and_theirs(state.scores, state.declarer)
    bid, no_trump = level_of(state.contract), state.contract & TRUMPLESS_BIDS != 0
    made = state.contract != 0 and taken >= bid
    if has_kaiser_bid:
        made = makes_kaiser_bid(state) if state.contract == KAISER_BID else made

    declarers = (taken if rules.overtricks else bid) if made else -bid
    declarers *= rules.no_trump_multiplier if no_trump else 1
    capped = defenders_had >= rules.defender_cap + state.rise
    defenders = (min(defended, 0) if capped else defended) if rules.defenders_score else 0

    for team in range(2):
        state.gains[team] = declarers if state.declarer & 1 == team else defenders
        state.scores[team] += state.gains[team]
    state.made = made
    state.rise = rules.target_rise if made and no_trump else state.rise
    return 0


def end_match(state: TroikaState, rules: Rules) -> int:
    ours, theirs = ours_and_theirs(state.scores, state.declarer)
    declarers = for_seat(1, state.declarer & 1)
    defenders, target = BOTH_TEAMS ^ declarers, rules.target + state.rise
    if ours >= target and (state.made or not rules.bid_to_win):
        winners = declarers
    elif (theirs >= target and not rules.bid_to_win) or ours <= rules.losing_score:
        winners = defenders
    elif theirs <= rules.losing_score:
        winners = declarers
    else:
        winners = 0
    state.stopped = not winners and state.hand_number + 1 >= rules.max_hands
    leaders = declarers if ours > theirs else defenders if theirs > ours else BOTH_TEAMS
    state.contest_winners = leaders if state.stopped else winners
    return 0


def end_by_kaiser_bid(state: TroikaState) -> int:
    """Let a Kaiser bid win or lose the match, whatever `end_match` has just decided."""
    is_kaiser, winners = state.contract == KAISER_BID, (state.declarer ^ state.made ^ 1) & 1
    state.contest_winners = for_seat(1, winners) if is_kaiser else state.contest_winners
    state.stopped = 0 if is_kaiser else state.stopped
    return 0
