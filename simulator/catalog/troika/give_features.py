"""The Troika expert's features for passing a card to partner, or discarding after the kitty."""

from typing import NamedTuple

from simulator.auction import level_of
from simulator.cards import ACES, CLUBS, suit_of
from simulator.catalog.troika.auction_features import best_suit, counters, kind_of, strain_of
from simulator.compiler.bits import count_bits as count
from simulator.games.troika.state import COUNTERS
from simulator.games.troika.view import TroikaGiveView
from simulator.learning.features import (
    EACH_SUIT,
    OPTION,
    OPTIONS_SUIT,
    SITUATION,
    FeatureSet,
    any_of,
    grid,
    suit_number,
)
from simulator.learning.shapes import around, distinct, in_order, shape_of, shapes_of, top_of
from simulator.order import at_least
from simulator.players.declare import Weights

PURPOSES = 4


class Seen(NamedTuple):
    options: int
    hand: int
    in_play: int
    low: int
    shapes: int
    best_suit: int  # The expert would name this suit with the cards that it has now.
    purpose: int  # 0 to pass, or else the strain of the contract that it discards for.


def observe(view: TroikaGiveView, weights: Weights) -> Seen:
    in_play = view.hand | view.unseen
    return Seen(
        options=view.legal if weights.rule_cards else distinct(view.legal, COUNTERS, in_play),
        hand=view.hand,
        in_play=in_play,
        low=view.low,
        shapes=shapes_of(in_order(view.hand, view.low), in_order(in_play, view.low)),
        best_suit=suit_of(best_suit(view.hand, weights)),
        purpose=0 if view.passing else strain_of(view.high_bid) + any_of(view.low),
    )


GIVE = FeatureSet(observe)


def role_of(seen: Seen, cards: int) -> int:
    """Pack the purpose, whether this is the best suit, and whether its counter is in hand."""
    counter = kind_of(seen.hand & COUNTERS & cards)
    return (seen.purpose * 2 + any_of(cards & seen.best_suit)) * 3 + counter


ROLES = PURPOSES * 2 * 3


@GIVE.feature(SITUATION, PURPOSES * 3 * 4)
def turn(view: TroikaGiveView, seen: Seen) -> int:
    return (seen.purpose * 3 + view.to_give - 1) * 4 + view.position


@GIVE.feature(SITUATION, 4 * 5 * 6)
def strength(view: TroikaGiveView, seen: Seen) -> int:
    return grid(counters(view.hand) * 5 + count(view.hand & ACES), level_of(view.high_bid) - 5, 6)


@GIVE.feature(EACH_SUIT, ROLES * 16)
def top_three(view: TroikaGiveView, seen: Seen, suit: int) -> int:
    return role_of(seen, CLUBS << suit) * 16 + top_of(seen.shapes, seen.in_play, suit, 3)


@GIVE.feature(EACH_SUIT, ROLES * 7)
def length(view: TroikaGiveView, seen: Seen, suit: int) -> int:
    return grid(role_of(seen, CLUBS << suit), count(view.hand & CLUBS << suit), 7)


@GIVE.feature(OPTIONS_SUIT, ROLES * 7 * 3 * 2)
def length_to_go(view: TroikaGiveView, seen: Seen, suit: int) -> int:
    """With as many cards to give as it has of the suit, it can make a void."""
    is_begun = any_of(view.gave & CLUBS << suit)
    return (length(view, seen, suit) * 3 + view.to_give - 1) * 2 + is_begun


@GIVE.feature(OPTION, ROLES * 13)
def rank(seen: Seen, card: int) -> int:
    return role_of(seen, suit_of(card)) * 13 + (count(card - 1) >> 2)


@GIVE.feature(OPTION, PURPOSES * 256)
def shape_around(seen: Seen, card: int) -> int:
    place = count(seen.in_play & suit_of(card) & ~at_least(card, suit_of(card), seen.low))
    return seen.purpose * 256 + around(shape_of(seen.shapes, suit_number(card)), place)
