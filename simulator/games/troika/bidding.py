"""Bidding goes once round, from the dealer's left.

The declarer then exchanges with any kitty, and after a suit bid names trumps.
"""

from collections.abc import Iterator

from simulator import auction
from simulator.auction import LOW_NO_TRUMP_BIDS, NO_TRUMP_BIDS, PASS, SUIT_BIDS
from simulator.cards import ACES, DECK, KITTY_PACK, SUIT_LETTERS, suit_of, suits_of
from simulator.compiler.arguments import Fixed
from simulator.compiler.bits import count_bits
from simulator.compiler.program import Step, step
from simulator.engine import giving
from simulator.engine.decision import NOBODY, Ask, Decision, DecisionKind, as_given
from simulator.engine.seats import for_seat
from simulator.engine.tricks import held_by, start_play
from simulator.games.troika.options import Rules
from simulator.games.troika.state import (
    COUNTERS,
    EQUALLED,
    FORCED,
    FREE,
    KITTY_SIZE,
    SEATS,
    TroikaState,
    kitty_of,
)
from simulator.games.troika.view import auction_view, give_view


def _suit_names(aces: int) -> list[str]:
    return [letter for suit, letter in enumerate(SUIT_LETTERS) if aces >> 48 + suit & 1]


def _as_aces(cards: int) -> int:
    """An ace stands for its suit, which a player may name by any of its cards, or all."""
    return cards if cards & ~DECK else suits_of(cards & KITTY_PACK) & ACES or cards


BID = DecisionKind("bid", "bid", "bid(7) or PASS", auction.ALL_BIDS | PASS, auction.names, as_given)
TRUMPS = DecisionKind("trumps", "suit", "HEARTS", ACES, _suit_names, _as_aces)


def bidding(rules: Rules, ask: Ask) -> Iterator[Step]:
    arguments = rules, Fixed(rules.low_cards != 0)
    for position in range(SEATS):
        yield step(offer_bids, rules, position)
        yield from ask(Decision(BID, auction_view, arguments, position))
        yield step(take_bid, rules)
    if rules.low_cards:
        yield step(set_order, rules)
    if rules.kitty:
        yield step(take_kitty)
        yield from giving.discarding(KITTY_SIZE, COUNTERS, NOBODY, ask, give_view, rules)
    yield step(offer_trumps)
    yield from ask(Decision(TRUMPS, auction_view, arguments))
    yield step(take_trumps)


def ranking_alike(bid: int, rules: Rules) -> int:
    """Find the bids that rank with this one, itself included."""
    other = (bid & NO_TRUMP_BIDS) >> 2 | (bid & SUIT_BIDS) << 2
    return bid if rules.no_trump_outranks else bid | other


def offer_bids(state: TroikaState, rules: Rules, position: int) -> int:
    state.seat = (state.dealer + 1 + position) & 3
    state.hand = held_by(state, state.seat)
    high, is_dealer = state.contract, position == SEATS - 1
    equal = ranking_alike(high, rules)
    higher = ~(equal | high - 1) if high else -1
    allowed = rules.bids & (higher | equal if is_dealer and rules.dealer_may_equal else higher)
    forced = is_dealer and (rules.dealer_must_bid or not (high or rules.pass_out))
    state.options = allowed if forced else allowed | PASS
    return 0


def take_bid(state: TroikaState, rules: Rules) -> int:
    bid = state.choice
    state.bids |= for_seat(count_bits(bid - 1) + 1, state.seat)
    manner = EQUALLED if bid & ranking_alike(state.contract, rules) else FREE
    state.manner = state.manner if bid == PASS else manner if state.options & PASS else FORCED
    state.declarer = state.declarer if bid == PASS else state.seat
    state.contract = state.contract if bid == PASS else bid
    return 0


def set_order(state: TroikaState, rules: Rules) -> int:
    state.low = rules.low_cards if state.contract & LOW_NO_TRUMP_BIDS else 0
    return 0


def take_kitty(state: TroikaState) -> int:
    state.acting = state.lineup if state.contract else 0
    giving.take_up(state, state.declarer, kitty_of(state) if state.contract else 0)
    return 0


def offer_trumps(state: TroikaState) -> int:
    state.seat, state.options = state.declarer, ACES
    state.hand = held_by(state, state.declarer)
    state.acting = state.lineup if state.contract & SUIT_BIDS else 0
    return 0


def take_trumps(state: TroikaState) -> int:
    """The declarer leads. Nobody plays a hand that was passed out."""
    start_play(state, state.declarer, suit_of(state.choice) if state.acting else 0)
    state.acting = state.lineup if state.contract else 0
    return 0
