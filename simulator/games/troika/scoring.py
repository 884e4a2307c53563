"""The points in a trick, the score for a hand, and the end of a match of Troika."""

from simulator.auction import NO_TRUMP_BIDS, level_of
from simulator.cards import FIVE_OF_HEARTS, THREE_OF_SPADES
from simulator.engine.seats import for_seat
from simulator.games.troika.options import Rules
from simulator.games.troika.state import TroikaHand, ours_and_theirs

BOTH_TEAMS = for_seat(1, 0) | for_seat(1, 1)  # A team stands in `champions` as its lower seat.


def points_in(cards: int, rules: Rules) -> int:
    five = rules.five_value if cards & FIVE_OF_HEARTS else 0
    return 1 + five + (rules.three_value if cards & THREE_OF_SPADES else 0)


def score_trick(hand: TroikaHand, rules: Rules) -> int:
    worth = points_in(hand.table, rules) if hand.contract else 0
    to_odd_seats = worth if hand.taker & 1 else 0
    hand.points[0] += worth - to_odd_seats
    hand.points[1] += to_odd_seats
    return 0


def score_hand(hand: TroikaHand, rules: Rules) -> int:
    """A hand that was passed out has no points and no bid, and so scores nothing."""
    taken, defended = ours_and_theirs(hand.points, hand.declarer)
    _, defenders_had = ours_and_theirs(hand.scores, hand.declarer)
    bid, no_trump = level_of(hand.contract), hand.contract & NO_TRUMP_BIDS != 0
    made = hand.contract != 0 and taken >= bid

    declarers = (taken if rules.overtricks else bid) if made else -bid
    declarers *= rules.no_trump_multiplier if no_trump else 1
    capped = defenders_had >= rules.defender_cap + hand.rise
    defenders = (min(defended, 0) if capped else defended) if rules.defenders_score else 0

    for team in range(2):
        hand.gains[team] = declarers if hand.declarer & 1 == team else defenders
        hand.scores[team] += hand.gains[team]
    hand.made = made
    hand.rise = rules.target_rise if made and no_trump else hand.rise
    return 0


def end_match(hand: TroikaHand, rules: Rules) -> int:
    ours, theirs = ours_and_theirs(hand.scores, hand.declarer)
    declarers = for_seat(1, hand.declarer & 1)
    defenders, target = BOTH_TEAMS ^ declarers, rules.target + hand.rise
    if ours >= target and (hand.made or not rules.bid_to_win):
        winners = declarers
    elif (theirs >= target and not rules.bid_to_win) or ours <= rules.losing_score:
        winners = defenders
    elif theirs <= rules.losing_score:
        winners = declarers
    else:
        winners = 0
    hand.stopped = not winners and hand.hand_number + 1 >= rules.max_hands
    leaders = declarers if ours > theirs else defenders if theirs > ours else BOTH_TEAMS
    hand.champions = leaders if hand.stopped else winners
    return 0
