"""Finds which of Troika's bids are worth considering."""

from simulator.auction import (
    KAISER_BID,
    LOW_NO_TRUMP_BIDS,
    NO_TRUMP_BIDS,
    PASS,
    SUIT_BIDS,
    TOP_LEVEL,
    TRUMPLESS_BIDS,
    up_to,
)
from simulator.cards import lowest
from simulator.games.troika.state import SEATS, TRICKS
from simulator.games.troika.view import AuctionView


def undominated_bids(view: AuctionView) -> int:
    """Return the legal bids, less any that can do no better than a lower one of the same strain.

    The dealer has nobody left to shut out, so a higher bid gains only by scoring more. It cannot
    if overtricks score, if the lower bid would win the match, or if the points are not there.
    Under a hand rule any bid may score more, and a Kaiser bid can always win the match.
    """
    rules, score = view.rules, view.scores[0]
    five, three = rules.five_value, rules.three_value
    most_points = TRICKS + max(five, 0) + max(three, 0) - (min(five, three) < 0)
    most_points = TOP_LEVEL if rules.has_trick_rule else most_points
    # These are the highest levels that, once made, leave the team short of the target.
    short_in_suit = view.target - score - 1
    short_at_no_trump = rules.target + rules.target_rise - score - 1
    if rules.no_trump_multiplier == 2:
        short_at_no_trump //= 2
    worth_raising = SUIT_BIDS & up_to(short_in_suit) | TRUMPLESS_BIDS & up_to(short_at_no_trump)
    worth_raising = 0 if rules.overtricks else worth_raising

    useful = view.legal & (PASS | KAISER_BID * rules.kaiser_bid)
    for strain in (SUIT_BIDS, NO_TRUMP_BIDS, LOW_NO_TRUMP_BIDS if view.low else 0):
        useful |= _in_strain(view.legal & strain, worth_raising, most_points)
    return useful if view.position == SEATS - 1 and not rules.has_hand_rule else view.legal


def _in_strain(bids: int, worth_raising: int, most_points: int) -> int:
    useful = bids & worth_raising | lowest(bids & ~worth_raising)
    return lowest(bids) | useful & up_to(most_points)
