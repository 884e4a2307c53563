"""A crib says what to bid, by place in the bidding, standing bid and the counts of the hand."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulator import auction
from simulator.auction import KAISER_BID, LOW_NO_TRUMP_BIDS, NO_TRUMP_BIDS, PASS, SUIT_BIDS
from simulator.cards import above, lowest
from simulator.catalog.troika.bids import counts
from simulator.catalog.troika.bids.counts import CONDITIONS, SUIT, TERMS, Amounts, Scheme
from simulator.catalog.troika.bids.forcing import line_of
from simulator.compiler.bits import top_bit
from simulator.compiler.fingerprint import fingerprint
from simulator.compiler.lanes import Words
from simulator.dominance import undominated_bids
from simulator.games.troika.options import Rules
from simulator.games.troika.state import TRICKS
from simulator.games.troika.view import AuctionView
from simulator.players.player import Link, Player

COLUMNS = 16  # Each count has so many columns. Lower and higher counts go with the nearest.
WEIGHTS = TERMS + CONDITIONS


class Crib(NamedTuple):
    rules: Rules
    weights: Words  # By strain, a number for each term and then for each condition.
    least: Words  # By strain, the count in the first column.
    # By line, strain and column. A cell without a bid has 0, except that among the suits it has the
    # least call that is legal. A line that the crib lacks is all 0.
    calls: Words
    is_close: NDArray[np.bool_]  # Its axes are the same.

    @property
    def lines(self) -> list[int]:
        return [int(line) for line in np.flatnonzero(self.calls.any(axis=(1, 2)))]

    @property
    def strains(self) -> list[int]:
        """List the suits, and any other strain that is ever bid."""
        return [n for n, is_bid in enumerate(self.calls.any(axis=(0, 2))) if is_bid or n == SUIT]

    def counts(self, strain: int) -> range:
        """Give the count of each column."""
        return range(self.least[strain], self.least[strain] + COLUMNS)


def is_sure(hand: int, pack: int) -> bool:
    """Say whether each of a hand's suits runs down from its ace without a gap."""
    return above(hand) & pack & ~hand == 0


def sure_bid(rules: Rules) -> int:
    """Find the highest no-trump bid that taking every trick would make, or 0 if there is none.

    A hand that is sure of every trick is too rare for the experiment to have much to say about it.
    """
    if rules.has_trick_rule or rules.has_hand_rule:
        return 0
    within_reach = auction.up_to(TRICKS + rules.five_value + rules.three_value)
    return top_bit(rules.bids & NO_TRUMP_BIDS & within_reach & ~(KAISER_BID * rules.kaiser_bid))


def _column(amounts: Amounts, holding: int, weights: Words, least: Words, strain: int) -> int:
    total = -least[strain]
    for n in range(TERMS):
        total += weights[strain * WEIGHTS + n] * amounts[n]
    for n in range(CONDITIONS):
        total += weights[strain * WEIGHTS + TERMS + n] * (holding >> n & 1)
    return int(min(max(total, 0), COLUMNS - 1))


def by_the_crib(
    view: AuctionView,
    weights: Words,
    least: Words,
    calls: Words,
    scheme: Scheme,
    pack: int,
    if_sure: int,
) -> int:
    """Make the call of the last strain that has one, lowered if a lower bid dominates it.

    Where there is no line, pass if that is allowed, or else bid the least.
    """
    in_suit, no_trump, low = counts.terms(view.hand, scheme)
    holding, row = counts.conditions(view, scheme), 3 * COLUMNS * line_of(view)
    call = calls[row + _column(in_suit, holding, weights, least, 0)]
    call = calls[row + COLUMNS + _column(no_trump, holding, weights, least, 1)] or call
    call = calls[row + 2 * COLUMNS + _column(low, holding, weights, least, 2)] or call
    call = (if_sure & view.legal if is_sure(view.hand, pack) else 0) or call
    trumpless = NO_TRUMP_BIDS if call & NO_TRUMP_BIDS else LOW_NO_TRUMP_BIDS
    no_higher = (SUIT_BIDS if call & SUIT_BIDS else trumpless) & 2 * call - 1 if call else 0
    return top_bit(no_higher & undominated_bids(view)) or view.legal & PASS or lowest(view.legal)


def name_longest(view: AuctionView) -> int:
    return counts.longest_suit(view.hand)


def follower(crib: Crib, base: Player) -> Player:
    """Make a player who bids and names trumps by the crib, and otherwise plays as `base` does."""
    tables, rules = (crib.weights.ravel(), crib.least, crib.calls.ravel()), crib.rules
    arguments = *tables, counts.scheme_for(rules), counts.pack_in(rules), sure_bid(rules)
    bidding = Link(by_the_crib, arguments, compiled=True, digest=fingerprint(arguments))
    naming = Link(name_longest, (), compiled=True, digest=fingerprint(name_longest))
    chains = base.chains | {"bid": (bidding,), "trumps": (naming,)}
    return replace(base, name="the card", chains=chains, tactic=None)
