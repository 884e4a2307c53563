"""The Treason expert's features for playing a card. "Queen" means any treason card."""

from typing import NamedTuple

from simulator.cards import CLUBS, above, below
from simulator.compiler.bits import count_bits as count
from simulator.games.treason.view import TreasonView
from simulator.learning.features import (
    EACH_SUIT,
    OPTION,
    OPTIONS_SUIT,
    SITUATION,
    FeatureSet,
    any_of,
    grid,
    suit_number,
    within,
)
from simulator.learning.rule_cards import with_rule_cards
from simulator.learning.shapes import around, bottom_of, distinct, shape_of, shapes_of, top_of
from simulator.players.declare import Weights


class Seen(NamedTuple):
    options: int
    hand: int
    unseen: int
    trumps: int
    treason: int
    shapes: int
    passed: int  # The unseen cards that it knows to be on its left, having passed them.
    rule_cards: int = 0
    beaters: int = 0
    overtakers: int = 0  # These are the beaters, but none when leading.
    manners: int = 0  # See `manner_in`. There are 16 bits for each suit.
    target: int = 0  # The tricks that win a rubber, if tricks do.


def observe(view: TreasonView, weights: Weights) -> Seen:
    hand, unseen = view.hand, view.unseen
    options = distinct(view.legal, view.treason, hand | unseen | view.table)
    manners = 0
    for suit in range(4):
        manners |= manner_in(view, CLUBS << suit) << 16 * suit
    return Seen(
        options=view.legal if weights.rule_cards else options,
        hand=hand,
        unseen=unseen,
        trumps=view.trumps,
        treason=view.treason,
        shapes=shapes_of(hand, hand | unseen),
        passed=view.gave & unseen,
        rule_cards=weights.rule_cards,
        beaters=view.beaters,
        overtakers=0 if view.leading else view.beaters,
        manners=manners,
        target=weights.target,
    )


PLAY = FeatureSet(observe)
feature = PLAY.feature


def neighbours_void(view: TreasonView, cards: int) -> int:
    return any_of(view.voids[1] & cards) + 2 * any_of(view.voids[-1] & cards)


def queens_in(seen: Seen | TreasonView, cards: int) -> int:
    """Say in two bits whether a queen among these cards is unseen, and whether one is in hand."""
    return any_of(seen.unseen & seen.treason & cards) + 2 * any_of(seen.hand & seen.treason & cards)


def queens_out(view: TreasonView, most: int) -> int:
    return min(count(view.unseen & view.treason), most)


def queens_left(view: TreasonView) -> int:
    """Count the queens that are yet to cost anyone, up to 2."""
    return min(count((view.hand | view.unseen | view.table) & view.treason), 2)


def masters(view: TreasonView) -> int:
    return view.hand & ~below(view.unseen)


# The score.


@feature(SITUATION, 54)
def turn(view: TreasonView, seen: Seen) -> int:
    return (0 if view.leading else 2 if view.last else 1) * 18 + view.tricks_left


@feature(SITUATION, 60)
def own_tricks(view: TreasonView, seen: Seen) -> int:
    return grid(queens_out(view, 4), view.tricks[0], 12)


@feature(SITUATION, 57)
def lead_over_left(view: TreasonView, seen: Seen) -> int:
    return grid(queens_out(view, 2), view.tricks[0] - view.tricks[1] + 9, 19)


@feature(SITUATION, 57)
def lead_over_right(view: TreasonView, seen: Seen) -> int:
    return grid(queens_out(view, 2), view.tricks[0] - view.tricks[-1] + 9, 19)


@feature(SITUATION, 57)
def best_case(view: TreasonView, seen: Seen) -> int:
    """Give the player's lead over the best rival, if they took every trick that is left."""
    return grid(queens_out(view, 2), view.tricks[0] - view.best_rival + view.tricks_left, 19)


@feature(SITUATION, 2 * 8 * 15)
def between_rivals(view: TreasonView, seen: Seen) -> int:
    """One who cannot win can still play for a tie. With more than two rivals, take the best two."""
    best, second = 0, 0
    for place in range(1, len(view.tricks)):
        best, second = max(best, view.tricks[place]), max(second, min(best, view.tricks[place]))
    gap = best - second if view.tricks[1] == best else second - best
    return grid(grid(any_of(queens_left(view)), view.tricks_left - 1, 8), gap + 7, 15)


@feature(SITUATION, 3 * 9 * 9)
def neighbours_tricks(view: TreasonView, seen: Seen) -> int:
    return grid(grid(queens_left(view), view.tricks[1], 9), view.tricks[-1], 9)


@feature(SITUATION, 2 * 11 * 11)
def lead_over_both(view: TreasonView, seen: Seen) -> int:
    own, left, right = view.tricks[0], view.tricks[1], view.tricks[-1]
    return grid(grid(any_of(queens_left(view)), own - left + 5, 11), own - right + 5, 11)


@feature(SITUATION, 27 * 3)
def rubber(view: TreasonView, seen: Seen) -> int:
    """Say how far the player and each neighbour trail in the rubber, and who leads the hand."""
    won, most = view.hands_won, max(view.hands_won)
    behind = grid(grid(min(most - won[0], 2), most - won[1], 3), most - won[-1], 3)
    return grid(behind, view.tricks[1] - view.tricks[-1] + 1, 3)


# The trick, and the hand as a whole.


@feature(SITUATION, 60)
def taker(view: TreasonView, seen: Seen) -> int:
    state = 0 if view.leading else 1 + any_of(view.table & view.treason) + 2 * (view.taker == 1)
    return grid(state, view.taker_tricks, 12)


@feature(SITUATION, 60)
def queens(view: TreasonView, seen: Seen) -> int:
    both = grid(queens_out(view, 4), count(view.hand & view.treason), 4)
    return both * 3 + int(view.tricks_left >= 6) + (view.tricks_left >= 12)


@feature(SITUATION, 72)
def trump_lengths(view: TreasonView, seen: Seen) -> int:
    return grid(min(count(view.hand & view.trumps), 7), count(view.unseen & view.trumps), 9)


@feature(SITUATION, 64)
def trump_dangers(view: TreasonView, seen: Seen) -> int:
    dangers = queens_in(view, view.trumps) * 4 + neighbours_void(view, view.trumps)
    return grid(dangers, count(masters(view) & view.trumps), 4)


@feature(SITUATION, 49)
def side_masters(view: TreasonView, seen: Seen) -> int:
    side = view.hand & ~view.trumps
    return grid(min(count(side & masters(view)), 6), count(side & ~masters(view)) >> 1, 7)


@feature(SITUATION, 4 * 6 * 7)
def control(view: TreasonView, seen: Seen) -> int:
    """Count the player's master trumps, sure losers, and trumps less those unseen."""
    hand, trumps = view.hand, view.trumps
    losers = hand & ~above(view.unseen) & below(view.unseen)
    sure = grid(min(count(masters(view) & trumps), 3), count(losers), 6)
    return grid(sure, count(hand & trumps) - count(view.unseen & trumps) + 4, 7)


# Suits.


def queen_place(seen: Seen, cards: int) -> int:
    """Give 0 if the suit has no queen in play, or else 1 plus the cards above it, up to 3."""
    in_play = (seen.hand | seen.unseen) & cards
    above_it = count(in_play & above(seen.treason) & ~seen.treason)
    return 1 + min(above_it, 2) if in_play & seen.treason else 0


def is_trumps(seen: Seen, suit: int) -> int:
    return seen.trumps >> suit & 1


@feature(EACH_SUIT, 2 * 4 * 32)
def top_four(view: object, seen: Seen, suit: int) -> int:
    kind = is_trumps(seen, suit) * 4 + queen_place(seen, CLUBS << suit)
    return kind * 32 + top_of(seen.shapes, seen.hand | seen.unseen, suit, 4)


@feature(EACH_SUIT, 2 * 2 * 4 * 16)
def bottom_three(view: TreasonView, seen: Seen, suit: int) -> int:
    kind = (is_trumps(seen, suit) * 2 + (view.led >> suit & 1)) * 4 + queens_in(view, CLUBS << suit)
    return kind * 16 + bottom_of(shape_of(seen.shapes, suit), 3)


@feature(EACH_SUIT, 2 * 2 * 4 * 6 * 8)
def lengths(view: TreasonView, seen: Seen, suit: int) -> int:
    cards = CLUBS << suit
    kind = is_trumps(seen, suit) * 2 + (queens_in(view, cards) & 1)
    kind = kind * 4 + neighbours_void(view, cards)
    return grid(grid(kind, count(view.hand & cards), 6), count(view.unseen & cards), 8)


@feature(OPTIONS_SUIT, 2 * 4 * 64)
def top_five(view: object, seen: Seen, suit: int) -> int:
    kind = is_trumps(seen, suit) * 4 + queen_place(seen, CLUBS << suit)
    return kind * 64 + top_of(seen.shapes, seen.hand | seen.unseen, suit, 5)


@feature(OPTIONS_SUIT, 200)
def unseen_beyond_own(view: TreasonView, seen: Seen, suit: int) -> int:
    """Count the unseen cards above the player's highest of the suit, and below their lowest."""
    cards, unseen = CLUBS << suit, view.unseen & CLUBS << suit
    over, under = count(unseen & ~below(view.hand)), count(unseen & ~above(view.hand))
    beyond = grid(min(over, 4), under, 5)
    return (beyond * 2 + is_trumps(seen, suit)) * 4 + neighbours_void(view, cards)


# Cards.


def manner_in(view: TreasonView, cards: int) -> int:
    """Pack what `manner` and `manner_and_voids` know of a card from its suit, in a byte each."""
    place = 0 if view.leading else 1 + 2 * (cards & view.led == 0) + 4 * view.last
    voids = neighbours_void(view, cards) * 4 + neighbours_void(view, view.trumps)
    return (place * 4 + queens_in(view, cards)) | (place * 16 + voids) << 8


def lower_than(card: int) -> int:
    return CLUBS << suit_number(card) & card - 1


def from_up(card: int) -> int:
    """Return the card, and those above it in its suit."""
    return CLUBS << suit_number(card) & -card


@feature(OPTION, 144)
def manner(seen: Seen, card: int) -> int:
    """Say whether a card leads, follows or discards, if it wins so far, and where the queen is."""
    in_suit = (seen.manners >> 16 * suit_number(card) & 255) + 4 * any_of(card & seen.overtakers)
    return in_suit * 4 + any_of(seen.treason & lower_than(card)) + 2 * any_of(seen.treason & card)


@feature(OPTION, 2 * 144)
def manner_and_voids(seen: Seen, card: int) -> int:
    in_suit = seen.manners >> 16 * suit_number(card) + 8 & 255
    return (in_suit + 16 * any_of(card & seen.overtakers)) * 2 + any_of(card & seen.trumps)


@feature(OPTION, 169)
def unseen_around(seen: Seen, card: int) -> int:
    return count(seen.unseen & from_up(card)) * 13 + count(seen.unseen & lower_than(card))


@feature(OPTION, 364)
def own_around(seen: Seen, card: int) -> int:
    higher, lower = count(seen.hand & from_up(card)), count(seen.hand & lower_than(card))
    return (any_of(card & seen.trumps) * 14 + higher) * 13 + lower


@feature(OPTION, 2 * 256)
def shape_around(seen: Seen, card: int) -> int:
    place = count((seen.hand | seen.unseen) & lower_than(card))
    shape = around(shape_of(seen.shapes, suit_number(card)), place)
    return any_of(card & seen.trumps) * 256 + shape


# What matters only under some rules.

EXTENDED_PLAY = with_rule_cards(PLAY)


@EXTENDED_PLAY.feature(SITUATION, 8 * 5 * 5)
def tie_break(view: TreasonView, seen: Seen) -> int:
    """Say who would win a tie that the last trick broke, and how near such a tie is."""
    own, left, right = view.last_taken[0], view.last_taken[1], view.last_taken[-1]
    order = int(own > left) + 2 * (own > right) + 4 * (left > right)
    leads = grid(
        within(view.tricks[0] - view.tricks[1] + 2, 5), view.tricks[0] - view.tricks[-1] + 2, 5
    )
    return order * 25 + leads


@EXTENDED_PLAY.feature(SITUATION, 4 * 13 * 13)
def rubber_leads(view: TreasonView, seen: Seen) -> int:
    """Under `tricks_to_win`, give the player's leads in the rubber now, in pairs of tricks."""
    own = view.rubber_tricks[0] + view.tricks[0]
    left, right = view.rubber_tricks[1] + view.tricks[1], view.rubber_tricks[-1] + view.tricks[-1]
    nearness = within(seen.target - max(view.rubber_tricks) >> 2, 4)
    leads = grid(grid(nearness, own - left + 13 >> 1, 13), own - right + 13 >> 1, 13)
    return leads if seen.target else 0


@EXTENDED_PLAY.feature(SITUATION, 10 * 10 * 10)
def rubber_needs(view: TreasonView, seen: Seen) -> int:
    """Under `tricks_to_win`, count the tricks that the player and each neighbour still need."""
    needs = 0
    for place in (0, 1, len(view.tricks) - 1):
        needs = grid(needs, seen.target - view.rubber_tricks[place] - view.tricks[place], 10)
    return needs


@EXTENDED_PLAY.feature(EACH_SUIT, 2 * 3 * 4 * 4)
def passed_in_suit(view: TreasonView, seen: Seen, suit: int) -> int:
    cards = CLUBS << suit
    queen = any_of(seen.unseen & seen.treason & cards) + any_of(seen.passed & seen.treason & cards)
    lengths = grid(is_trumps(seen, suit) * 3 + queen, count(seen.passed & cards), 4)
    return grid(lengths, count(seen.unseen & ~seen.passed & cards), 4)


@EXTENDED_PLAY.feature(OPTION, 2 * 3 * 3 * 3 * 2)
def passed_around(seen: Seen, card: int) -> int:
    queen = any_of(seen.passed & seen.treason & from_up(card))
    queen = 2 if seen.passed & seen.treason & lower_than(card) else queen
    higher, lower = count(seen.passed & from_up(card)), count(seen.passed & lower_than(card))
    known = grid(grid(any_of(card & seen.trumps) * 3 + queen, higher, 3), lower, 3)
    return known * 2 + any_of(card & seen.overtakers)
