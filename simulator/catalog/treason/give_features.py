"""The Treason expert's features for passing a card, or laying one down for the turned card."""

from simulator.cards import CLUBS
from simulator.catalog.treason import features
from simulator.catalog.treason.features import Seen, is_trumps, queens_in
from simulator.compiler.bits import count_bits as count
from simulator.games.treason.view import TreasonGiveView
from simulator.learning.features import (
    EACH_SUIT,
    OPTION,
    OPTIONS_SUIT,
    SITUATION,
    FeatureSet,
    any_of,
    grid,
)
from simulator.learning.shapes import distinct, shapes_of
from simulator.players.declare import Weights


def observe(view: TreasonGiveView, weights: Weights) -> Seen:
    hand, unseen = view.hand, view.unseen
    options = (
        view.legal if weights.rule_cards else distinct(view.legal, view.treason, hand | unseen)
    )
    shapes = shapes_of(hand, hand | unseen)
    return Seen(options, hand, unseen, view.trumps, view.treason, shapes, view.gave & unseen)


GIVE = FeatureSet(observe)
GIVE.borrow(features.PLAY, features.top_four, features.top_five)
GIVE.borrow(features.PLAY, features.own_around, features.shape_around)


@GIVE.feature(SITUATION, 4 * 5)
def purpose(view: TreasonGiveView, seen: Seen) -> int:
    places_from_dealer = view.seat - view.dealer + (view.players if view.seat < view.dealer else 0)
    return (view.to_give if view.passing else 0) * 5 + places_from_dealer


@GIVE.feature(SITUATION, 5 * 10)
def queens_and_trumps(view: TreasonGiveView, seen: Seen) -> int:
    return grid(min(count(view.hand & view.treason), 4), count(view.hand & view.trumps), 10)


@GIVE.feature(EACH_SUIT, 2 * 4 * 8)
def length(view: TreasonGiveView, seen: Seen, suit: int) -> int:
    kind = is_trumps(seen, suit) * 4 + queens_in(seen, CLUBS << suit)
    return grid(kind, count(view.hand & CLUBS << suit), 8)


@GIVE.feature(OPTIONS_SUIT, 2 * 4 * 8 * 4)
def length_to_go(view: TreasonGiveView, seen: Seen, suit: int) -> int:
    """With as many cards to give as it has of the suit, it can make a void."""
    return length(view, seen, suit) * 4 + (view.to_give if view.passing else 0)


@GIVE.feature(OPTION, 13 * 2 * 2)
def rank(seen: Seen, card: int) -> int:
    return (count(card - 1) & ~3) + 2 * any_of(card & seen.trumps) + any_of(card & seen.treason)
