"""What the Troika expert notices."""

from simulator.auction import NO_TRUMP_BIDS, PASS, level_of
from simulator.cards import (
    ACES,
    CLUBS,
    DIAMONDS,
    HEARTS,
    KINGS,
    SPADES,
    above,
    below,
    suit_of,
    suits_of,
)
from simulator.cards import FIVE_OF_HEARTS as FIVE
from simulator.cards import THREE_OF_SPADES as THREE
from simulator.compiler.bits import count_bits as count
from simulator.dominance import undominated_bids
from simulator.games.troika.options import NEVER
from simulator.games.troika.view import AuctionView, TroikaView
from simulator.learning.features.marks import marking
from simulator.learning.network import (
    Features,
    FeatureSet,
    any_of,
    chooser,
    decider,
    distinct,
    grid,
    within,
)
from simulator.players.declare import Weights

Playing = tuple[TroikaView, int]  # With the target that the weights were trained for.
Bidding = tuple[AuctionView, int, int]  # The same, and the suit that would be named.


def distance(points: int) -> int:
    """Up to 24: exact while one hand could cover it, and then ever rougher."""
    return within(min(points - 1, 8 + points // 3, 13 + points // 6), 24)


def to_go(view: AuctionView | TroikaView, first_target: int) -> tuple[int, int]:
    """For each team. A single hand is played as the first of a match."""
    target = first_target if view.target == NEVER else view.target
    return distance(target - view.scores[0]), distance(target - view.scores[1])


def who_bid(view: AuctionView | TroikaView) -> int:
    return int(view.bids[1] > PASS) + 2 * (view.bids[2] > PASS) + 4 * (view.bids[3] > PASS)


def kind_of(suit: int) -> int:
    """Clubs and diamonds are alike."""
    return any_of(suit & HEARTS) + 2 * any_of(suit & SPADES)


def top_six(cards: int) -> int:
    """Which of the nine to the ace are among these cards of one suit, as six bits."""
    ranks = cards >> 28
    ranks = (ranks | ranks >> 1 | ranks >> 2 | ranks >> 3) & 0x111111
    ranks = (ranks | ranks >> 3) & 0x030303
    return (ranks | ranks >> 6 | ranks >> 12) & 63


def prizes(hand: int) -> int:
    return any_of(hand & FIVE) + 2 * any_of(hand & THREE)


# Naming trumps. It looks only at the hand, so that a bidder can ask it too.


def trumps_look(view: AuctionView, _: Weights) -> tuple[int, int]:
    return view.hand, view.legal


def trumps_situation(hand: int) -> Features:
    return (
        prizes(hand) * 9 + count(hand & HEARTS),
        prizes(hand) * 9 + count(hand & SPADES),
        top_six(hand & HEARTS),
    )


def trumps_traits(hand: int, ace: int) -> Features:
    suit = suit_of(ace)
    held, side = hand & suit, hand & ~suit
    return (
        top_six(held),
        grid(kind_of(suit) * 4 + prizes(hand), count(held) - 1, 6),
        (count(side & ACES) * 4 + count(side & KINGS)) * 4 + count(suits_of(side) & ACES),
    )


TRUMPS = FeatureSet(1, trumps_look, trumps_situation, (36, 36, 64), trumps_traits, (64, 72, 64))
name_trumps, _best_suit = decider(TRUMPS), chooser(TRUMPS)


# Bidding.


def bid_number(bid: int) -> int:
    """From 0 for a pass or no bid, up to 25 for 12NT."""
    return 2 * level_of(bid) + any_of(bid & NO_TRUMP_BIDS)


def bid_look(view: AuctionView, weights: Weights) -> tuple[Bidding, int]:
    trumps = _best_suit(view.hand, ACES, weights, 0.0, 0, 0)
    return (view, weights.target, trumps), undominated_bids(view)


def bid_situation(seen: Bidding) -> Features:
    view, first_target, trumps = seen
    hand, (ours, theirs) = view.hand, to_go(view, first_target)
    clubs, diamonds = top_six(hand & CLUBS), top_six(hand & DIAMONDS)
    hands_left = 3 if view.target == NEVER else min(view.hands_left - 1, 3)
    cards = top_six(hand & SPADES), max(clubs, diamonds), min(clubs, diamonds)
    table = (
        who_bid(view) * 4 + view.position,
        (view.high_bidder == 2) * 26 + bid_number(view.high_bid),
        (view.scores[0] >= view.defender_cap) * 24 + ours,
        (view.scores[1] >= view.defender_cap) * 24 + theirs,
        grid(hands_left, (view.scores[0] - view.scores[1] + 2) // 4 + 12, 25),
    )
    return trumps_situation(hand) + trumps_traits(hand, trumps) + cards + table


def bid_traits(seen: Bidding, bid: int) -> Features:
    view = seen[0]
    strain = 0 if bid == PASS else 1 + any_of(bid & NO_TRUMP_BIDS)
    over = any_of(view.high_bid) + (view.high_bidder == 2)
    return (
        bid_number(bid),
        (strain * 3 + over) * 4 + view.position,
        (view.position == 3) * 13 + level_of(bid),
    )


_BID_SIZES = *TRUMPS.situation_sizes, *TRUMPS.trait_sizes, 64, 64, 64, 32, 52, 48, 48, 100
BID = FeatureSet(0, bid_look, bid_situation, _BID_SIZES, bid_traits, (26, 36, 26))
bid = decider(BID)


# Playing.


def play_look(view: TroikaView, weights: Weights) -> tuple[Playing, int]:
    in_play = view.hand | view.unseen | view.table
    return (view, weights.target), distinct(view.legal, FIVE | THREE, in_play)


def whereabouts(view: TroikaView, card: int) -> int:
    """Gone, in hand, on the table or in another hand."""
    return any_of(view.hand & card) + 2 * any_of(view.table & card) + 3 * any_of(view.unseen & card)


def who_is_void(view: TroikaView, cards: int) -> int:
    voids = view.voids
    return any_of(voids[1] & cards) + 2 * any_of(voids[2] & cards) + 4 * any_of(voids[3] & cards)


def play_situation(seen: Playing) -> Features:
    view, first_target = seen
    hand, unseen, trumps = view.hand, view.unseen, view.trumps
    five, masters = whereabouts(view, FIVE), hand & ~below(unseen)
    needed = view.contract - (view.points[0] if view.declaring else view.points[1])
    beatable = any_of(unseen & suit_of(view.winning) & -view.winning)
    ours, theirs = to_go(view, first_target)
    return (
        (any_of(trumps) * 4 + view.position) * 8 + view.trick,
        grid(view.declarer, needed + 3, 18),
        (five * 4 + whereabouts(view, THREE)) * 4 + view.taker,
        count(hand & trumps) * 9 + count(unseen & trumps),
        ((kind_of(trumps) if trumps else 3) * 4 + view.declarer) * 4 + five,
        who_is_void(view, trumps) * 8 + who_is_void(view, HEARTS),
        ((view.taker * 4 + view.position) * 2 + beatable) * 2 + any_of(view.winning & ~view.led),
        grid(grid(who_bid(view), count(masters & trumps), 3), count(masters & ~trumps), 3),
        count(hand & HEARTS) * 9 + count(unseen & HEARTS),
        ours // 3 * 8 + theirs // 3,
    )


def play_traits(seen: Playing, card: int) -> Features:
    view, suit = seen[0], suit_of(card)
    lower = suit & card - 1
    higher = suit ^ lower
    hand, unseen, trump = view.hand, view.unseen, any_of(card & view.trumps)
    manner = 0 if view.leading else 1 + any_of(card & view.beaters) + 2 * (card & view.led == 0)
    kind, prize = kind_of(suit), whereabouts(view, suit & (FIVE | THREE))
    over_ours, under_ours = count(unseen & suit & ~below(hand)), count(unseen & suit & ~above(hand))
    return (
        (manner * 5 + kind + 2 * any_of(card & (FIVE | THREE))) * 2 + trump,
        count(unseen & higher) * 8 + count(unseen & lower),
        grid(grid(trump, count(hand & higher) - 1, 6), count(hand & lower), 6),
        (who_is_void(view, card) * 2 + trump) * 4 + view.position,
        grid(kind * 4 + prize, count(unseen & higher), 3) * 2 + trump,
        grid(min(over_ours, 3), under_ours, 4) * 3 + kind,
    )


_PLAY_SIZES = 64, 72, 64, 81, 64, 64, 64, 72, 81, 64
PLAY = FeatureSet(2, play_look, play_situation, _PLAY_SIZES, play_traits, (50, 64, 72, 64, 72, 48))
MARKED_PLAY, play = marking(PLAY)
