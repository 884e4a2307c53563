"""The Troika expert's features for bidding and for naming trumps."""

from typing import NamedTuple

from simulator.auction import LOW_NO_TRUMP_BIDS, PASS, TRUMPLESS_BIDS, level_of
from simulator.cards import (
    ACES,
    CLUBS,
    DIAMONDS,
    HEARTS,
    KINGS,
    KITTY_PACK,
    SPADES,
    TROIKA_PACK,
    suit_of,
    suits_of,
)
from simulator.cards import FIVE_OF_HEARTS as FIVE
from simulator.cards import THREE_OF_SPADES as THREE
from simulator.compiler.bits import count_bits as count
from simulator.dominance import undominated_bids
from simulator.games.troika.options import NEVER
from simulator.games.troika.view import AuctionView, TroikaView
from simulator.learning.features import (
    EACH_SUIT,
    OPTION,
    SITUATION,
    FeatureSet,
    any_of,
    grid,
    within,
)
from simulator.learning.network import chooser
from simulator.learning.shapes import in_order, shapes_of, top_of
from simulator.players.declare import Weights

TRUMPS_TABLE = 1  # Its place among the weights.


def distance(points: int) -> int:
    """Put the points still needed in one of 24 bands, which are wider the more are needed."""
    return within(min(points - 1, 8 + points // 3, 13 + points // 6), 24)


def to_go(view: AuctionView | TroikaView, first_target: int, team: int) -> int:
    """Band a team's distance from the target. A single hand is played as the first of a match."""
    target = first_target if view.target == NEVER else view.target
    return distance(target - view.scores[team])


def who_bid(view: AuctionView | TroikaView) -> int:
    return int(view.bids[1] > PASS) + 2 * (view.bids[2] > PASS) + 4 * (view.bids[3] > PASS)


def kind_of(suit: int) -> int:
    """Give 1 for hearts and 2 for spades, which each have a counter, and 0 for the other suits."""
    return any_of(suit & HEARTS) + 2 * any_of(suit & SPADES)


def top_six(cards: int) -> int:
    """Say in six bits which of the nine to the ace are among these cards of one suit."""
    ranks = cards >> 28
    ranks = (ranks | ranks >> 1 | ranks >> 2 | ranks >> 3) & 0x111111
    ranks = (ranks | ranks >> 3) & 0x030303
    return (ranks | ranks >> 6 | ranks >> 12) & 63


def counters(hand: int) -> int:
    return any_of(hand & FIVE) + 2 * any_of(hand & THREE)


# Naming trumps. It looks only at the hand, so that a bidder can ask it too.


class OwnCards(NamedTuple):
    options: int
    hand: int


HasHand = AuctionView | OwnCards


def observe_cards(view: AuctionView, _: Weights) -> OwnCards:
    return OwnCards(view.legal, view.hand)


TRUMPS = FeatureSet(observe_cards)


@TRUMPS.feature(SITUATION, 36)
def counters_and_hearts(view: HasHand, seen: object) -> int:
    return grid(counters(view.hand), count(view.hand & HEARTS), 9)


@TRUMPS.feature(SITUATION, 36)
def counters_and_spades(view: HasHand, seen: object) -> int:
    return grid(counters(view.hand), count(view.hand & SPADES), 9)


@TRUMPS.feature(SITUATION, 64)
def top_hearts(view: HasHand, seen: object) -> int:
    return top_six(view.hand & HEARTS)


@TRUMPS.feature(OPTION, 64)
def top_trumps(seen: OwnCards, ace: int) -> int:
    return top_six(seen.hand & suit_of(ace))


@TRUMPS.feature(OPTION, 72)
def trump_length(seen: OwnCards, ace: int) -> int:
    return grid(kind_of(ace) * 4 + counters(seen.hand), count(seen.hand & suit_of(ace)) - 1, 6)


@TRUMPS.feature(OPTION, 64)
def side_suits(seen: OwnCards, ace: int) -> int:
    side = seen.hand & ~suit_of(ace)
    return (count(side & ACES) * 4 + count(side & KINGS)) * 4 + count(suits_of(side) & ACES)


_choose_trumps, _trumps_situation = chooser(TRUMPS), TRUMPS.situation_rows


def best_suit(hand: int, weights: Weights) -> int:
    """Return the ace of the suit that the expert would name with these cards."""
    own, table = OwnCards(ACES, hand), weights.tables[TRUMPS_TABLE]
    return _choose_trumps(table, own, _trumps_situation(own, own), (0,), 0.0, 0)


# Bidding.


class Auction(NamedTuple):
    options: int
    hand: int
    trumps: int  # The ace of the suit that it would name.
    first_target: int
    position: int
    over: int  # 0 if nobody has bid, 1 to outbid the other team, and 2 to outbid partner.
    high_level: int
    we_need: int  # The team needs this many points to reach the target.
    they_need: int
    low_hand: int  # Its cards as they would rank at low no-trump, with the best as aces.


def as_if_high(view: AuctionView) -> int:
    pack = KITTY_PACK if view.rules.kitty else TROIKA_PACK
    shapes, hand = shapes_of(in_order(view.hand, view.low), in_order(pack, view.low)), 0
    for suit in range(4):
        top = top_of(shapes, pack, suit, 6)
        for place in range(6):
            hand |= (top >> place & 1) << 28 + 4 * place + suit
    return hand


def observe_auction(view: AuctionView, weights: Weights) -> Auction:
    target = weights.target if view.target == NEVER else view.target
    return Auction(
        undominated_bids(view),
        view.hand,
        best_suit(view.hand, weights),
        weights.target,
        view.position,
        any_of(view.high_bid) + (view.high_bidder == 2),
        level_of(view.high_bid),
        target - view.scores[0],
        target - view.scores[1],
        as_if_high(view) if view.low else 0,
    )


BID = FeatureSet(observe_auction)
BID.borrow(TRUMPS, counters_and_hearts, counters_and_spades, top_hearts)


@BID.feature(SITUATION, 64)
def top_of_best_suit(view: AuctionView, seen: Auction) -> int:
    return top_trumps(OwnCards(ACES, view.hand), seen.trumps)


@BID.feature(SITUATION, 72)
def length_of_best_suit(view: AuctionView, seen: Auction) -> int:
    return trump_length(OwnCards(ACES, view.hand), seen.trumps)


@BID.feature(SITUATION, 64)
def beside_best_suit(view: AuctionView, seen: Auction) -> int:
    return side_suits(OwnCards(ACES, view.hand), seen.trumps)


@BID.feature(SITUATION, 64)
def top_spades(view: AuctionView, seen: Auction) -> int:
    return top_six(view.hand & SPADES)


@BID.feature(SITUATION, 64)
def better_minor(view: AuctionView, seen: Auction) -> int:
    return max(top_six(view.hand & CLUBS), top_six(view.hand & DIAMONDS))


@BID.feature(SITUATION, 64)
def worse_minor(view: AuctionView, seen: Auction) -> int:
    return min(top_six(view.hand & CLUBS), top_six(view.hand & DIAMONDS))


@BID.feature(SITUATION, 32)
def bidders(view: AuctionView, seen: Auction) -> int:
    return who_bid(view) * 4 + view.position


@BID.feature(SITUATION, 52)
def high_bid(view: AuctionView, seen: Auction) -> int:
    return (view.high_bidder == 2) * 26 + bid_number(view.high_bid)


@BID.feature(SITUATION, 4 * 8)
def partners_bid(view: AuctionView, seen: Auction) -> int:
    """Give partner's bid, even if it has been outbid."""
    said = view.bids[2]
    strain = 0 if said == 0 else 1 if said == PASS else 2 + any_of(said & TRUMPLESS_BIDS)
    return grid(strain, level_of(said) - 4, 8)


@BID.feature(SITUATION, 48)
def our_distance(view: AuctionView, seen: Auction) -> int:
    return (view.scores[0] >= view.defender_cap) * 24 + to_go(view, seen.first_target, 0)


@BID.feature(SITUATION, 48)
def their_distance(view: AuctionView, seen: Auction) -> int:
    return (view.scores[1] >= view.defender_cap) * 24 + to_go(view, seen.first_target, 1)


@BID.feature(SITUATION, 100)
def lead(view: AuctionView, seen: Auction) -> int:
    hands_left = 3 if view.target == NEVER else min(view.hands_left - 1, 3)
    return grid(hands_left, (view.scores[0] - view.scores[1] + 2) // 4 + 12, 25)


def bid_number(bid: int) -> int:
    """Number a bid, from 0 for a pass or no bid up to 25 for 12NT."""
    return 2 * level_of(bid) + any_of(bid & TRUMPLESS_BIDS)


def strain_of(bid: int) -> int:
    """Give 0 for a pass, 1 for a suit and 2 for no-trump. Low no-trump also has other features."""
    return 0 if bid == PASS else 1 + any_of(bid & TRUMPLESS_BIDS)


@BID.feature(OPTION, 26)
def exact_bid(seen: Auction, bid: int) -> int:
    return bid_number(bid)


@BID.feature(OPTION, 36)
def strain(seen: Auction, bid: int) -> int:
    return (strain_of(bid) * 3 + seen.over) * 4 + seen.position


@BID.feature(OPTION, 26)
def level(seen: Auction, bid: int) -> int:
    return (seen.position == 3) * 13 + level_of(bid)


@BID.feature(OPTION, 3 * 3 * 4 * 4)
def raise_by(seen: Auction, bid: int) -> int:
    """Say how far a bid jumps over the high bid, and how near to the target that one would go."""
    jump = grid(strain_of(bid) * 3 + seen.over, level_of(bid) - seen.high_level, 4)
    need = seen.they_need if seen.over == 1 else seen.we_need
    return grid(jump, need - seen.high_level + 2 >> 1 if need > seen.high_level else 0, 4)


@BID.feature(OPTION, 3 * 5 * 5 * 4)
def strain_and_tops(seen: Auction, bid: int) -> int:
    """Count the aces, and the kings that an ace supports, which matter most at no-trump."""
    hand = seen.low_hand if bid & LOW_NO_TRUMP_BIDS else seen.hand
    tops = (strain_of(bid) * 5 + count(hand & ACES)) * 5 + count(hand & (hand & ACES) >> 4)
    return tops * 4 + counters(seen.hand)


# What matters only under some rules.

EXTENDED_BID = BID.copy()


@EXTENDED_BID.feature(SITUATION, 4 * 3 * 3 * 4)
def passed_to_partner(view: AuctionView, seen: Auction) -> int:
    tops = grid(grid(counters(view.gave), count(view.gave & ACES), 3), count(view.gave & KINGS), 3)
    return grid(tops, count(view.gave & suit_of(seen.trumps)), 4)


@EXTENDED_BID.feature(SITUATION, 4 * 3 * 4)
def passed_by_partner(view: AuctionView, seen: Auction) -> int:
    tops = grid(counters(view.got), count(view.got & ACES), 3)
    return grid(tops, count(view.got & suit_of(seen.trumps)), 4)


@EXTENDED_BID.feature(EACH_SUIT, 3 * 64)
def top_when_low(view: AuctionView, seen: Auction, suit: int) -> int:
    return kind_of(CLUBS << suit) * 64 + top_six(seen.low_hand & CLUBS << suit)


@EXTENDED_BID.feature(SITUATION, 8)
def low_bidders(view: AuctionView, seen: Auction) -> int:
    bids = view.bids
    low = any_of(bids[1] & LOW_NO_TRUMP_BIDS) + 2 * any_of(bids[2] & LOW_NO_TRUMP_BIDS)
    return low + 4 * any_of(bids[3] & LOW_NO_TRUMP_BIDS)


@EXTENDED_BID.feature(OPTION, 13)
def low_level(seen: Auction, bid: int) -> int:
    return level_of(bid & LOW_NO_TRUMP_BIDS)


@EXTENDED_BID.feature(OPTION, 1 + 4 * 5 * 5)
def low_tops(seen: Auction, bid: int) -> int:
    best, second = count(seen.low_hand & ACES), count(seen.low_hand & KINGS)
    return 1 + (counters(seen.hand) * 5 + best) * 5 + second if bid & LOW_NO_TRUMP_BIDS else 0
