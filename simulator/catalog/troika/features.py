"""The Troika expert's features for playing a card. The "counters" are 5H and 3S.

"Higher" and "above" go by the order in force, so what it knows of no-trump serves at low no-trump.
"""

from typing import NamedTuple

from simulator.auction import PASS, level_of
from simulator.cards import CLUBS, HEARTS, SPADES, suit_of
from simulator.cards import FIVE_OF_HEARTS as FIVE
from simulator.cards import THREE_OF_SPADES as THREE
from simulator.catalog.troika.auction_features import counters, kind_of, to_go, who_bid
from simulator.compiler.bits import count_bits as count
from simulator.games.troika.options import NEVER
from simulator.games.troika.state import COUNTERS
from simulator.games.troika.view import TroikaView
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
from simulator.learning.shapes import around, distinct, in_order, shape_of, shapes_of, top_of
from simulator.order import at_least, stronger, weaker
from simulator.players.declare import Weights


class Seen(NamedTuple):
    options: int
    hand: int
    unseen: int
    table: int
    trumps: int
    low: int
    led: int
    beaters: int
    rule_cards: int
    shapes: int
    first_target: int
    passed: int  # The unseen cards that it knows partner to hold, having passed them.
    stakes: int  # See `stakes_of`.
    threats: int  # See `threats_to`.


def observe(view: TroikaView, weights: Weights) -> Seen:
    hand, unseen = view.hand, view.unseen
    options = distinct(view.legal, COUNTERS, hand | unseen | view.table)
    return Seen(
        view.legal if weights.rule_cards else options,
        hand,
        unseen,
        view.table,
        view.trumps,
        view.low,
        view.led,
        view.beaters,
        weights.rule_cards,
        shapes_of(in_order(hand, view.low), in_order(hand | unseen, view.low)),
        weights.target,
        view.gave & unseen,
        stakes_of(view),
        threats_to(view),
    )


def whereabouts(view: TroikaView | Seen, card: int) -> int:
    """Give 0 if a card is gone, 1 if it is in hand, 2 if on the table, and 3 if unseen."""
    return any_of(view.hand & card) + 2 * any_of(view.table & card) + 3 * any_of(view.unseen & card)


def who_is_void(view: TroikaView, cards: int) -> int:
    voids = view.voids
    return any_of(voids[1] & cards) + 2 * any_of(voids[2] & cards) + 4 * any_of(voids[3] & cards)


def stakes_of(view: TroikaView) -> int:
    """Pack the position in the trick, whether partner is winning it, and where the counters are."""
    place = view.position * 2 + ((view.taker == 2) & (not view.leading))
    return (place * 4 + whereabouts(view, FIVE)) * 4 + whereabouts(view, THREE)


def threats_to(view: TroikaView) -> int:
    """Find the unseen cards that an opponent who has yet to play to this trick may hold."""
    left = ~view.voids[1] if view.position < 3 else 0
    return view.unseen & ~view.gave & (left | ~view.voids[3] if view.leading else left)


PLAY = FeatureSet(observe)
feature = PLAY.feature


# The contract and the score.


def needed(view: TroikaView) -> int:
    return view.contract - (view.points[0] if view.declaring else view.points[1])


@feature(SITUATION, 64)
def turn(view: TroikaView, seen: Seen) -> int:
    return (any_of(view.trumps) * 4 + view.position) * 8 + view.trick


@feature(SITUATION, 72)
def points_needed(view: TroikaView, seen: Seen) -> int:
    return grid(view.declarer, needed(view) + 3, 18)


@feature(SITUATION, 2 * 4 * 8 * 13)
def tricks_to_spare(view: TroikaView, seen: Seen) -> int:
    """Say how many more tricks the declarers can lose, and which counters are still to come."""
    to_come = view.hand | view.unseen | view.table
    kind = view.declaring * 4 + any_of(to_come & FIVE) + 2 * any_of(to_come & THREE)
    return grid(kind * 8 + view.trick, view.tricks_left - needed(view) + 6, 13)


@feature(SITUATION, 64)
def contract_and_five(view: TroikaView, seen: Seen) -> int:
    strain = kind_of(view.trumps) if view.trumps else 3
    return (strain * 4 + view.declarer) * 4 + whereabouts(view, FIVE)


@feature(SITUATION, 4 * 5 * 8)
def auction(view: TroikaView, seen: Seen) -> int:
    """Give the contract's level, whether the dealer declares it, and what partner bid."""
    is_dealer = (view.seat + view.declarer) & 3 == view.dealer
    partners = within(level_of(view.bids[2]) - 5, 3) + (view.bids[2] > PASS)
    return (grid(view.declarer, view.contract - 6, 5) * 2 + is_dealer) * 4 + partners


@feature(SITUATION, 64)
def distances(view: TroikaView, seen: Seen) -> int:
    return to_go(view, seen.first_target, 0) // 3 * 8 + to_go(view, seen.first_target, 1) // 3


@feature(SITUATION, 2 * 12 * 12)
def points_to_win(view: TroikaView, seen: Seen) -> int:
    """Say how many more points of this hand would take each team to the target."""
    target = seen.first_target if view.target == NEVER else view.target
    ours, theirs = view.scores[0] + view.points[0], view.scores[1] + view.points[1]
    return grid(grid(int(view.declaring), target - ours, 12), target - theirs, 12)


# The trick, and the hand as a whole.


@feature(SITUATION, 64)
def counters_and_taker(view: TroikaView, seen: Seen) -> int:
    return (whereabouts(view, FIVE) * 4 + whereabouts(view, THREE)) * 4 + view.taker


@feature(SITUATION, 64)
def trick_so_far(view: TroikaView, seen: Seen) -> int:
    beatable = any_of(view.unseen & at_least(view.winning, suit_of(view.winning), view.low))
    return ((view.taker * 4 + view.position) * 2 + beatable) * 2 + any_of(view.winning & ~view.led)


@feature(SITUATION, 4 * 4 * 4 * 4 * 2)
def winning_card(view: TroikaView, seen: Seen) -> int:
    """Say how likely the card that is winning is to take the trick."""
    higher = count(view.unseen & at_least(view.winning, suit_of(view.winning), view.low))
    odds = grid(
        grid(view.position * 4 + view.declarer, higher, 4),
        count(view.unseen & view.led) + 1 >> 1,
        4,
    )
    return odds * 2 + (view.taker == 2)


@feature(SITUATION, 81)
def trump_lengths(view: TroikaView, seen: Seen) -> int:
    return grid(count(view.hand & view.trumps), count(view.unseen & view.trumps), 9)


@feature(SITUATION, 81)
def heart_lengths(view: TroikaView, seen: Seen) -> int:
    return grid(count(view.hand & HEARTS), count(view.unseen & HEARTS), 9)


@feature(SITUATION, 64)
def voids(view: TroikaView, seen: Seen) -> int:
    return who_is_void(view, view.trumps) * 8 + who_is_void(view, HEARTS)


@feature(SITUATION, 72)
def masters(view: TroikaView, seen: Seen) -> int:
    best = view.hand & ~weaker(view.unseen, view.low)
    return grid(grid(who_bid(view), count(best & view.trumps), 3), count(best & ~view.trumps), 3)


# What the play so far says of the hidden cards.


def clue(view: TroikaView, place: int, suit: int, takers: int) -> int:
    """Say how unlikely a player is to hold a suit's counter, from 0 up to 3 for a void.

    They have had a chance to be rid of it if they followed that suit, or could not follow another,
    in a trick that went where they would want the counter to go.
    """
    played = view.played_by[place] & ~view.leads
    missed = any_of(played & takers & (suit | view.off_suit))
    return (
        3
        if view.voids[place] & suit
        else 2
        if missed
        else any_of(view.leads & view.played_by[place] & suit)
    )


def five_clues_of(view: TroikaView) -> int:
    taken = view.taken_by
    left, partner = clue(view, 1, HEARTS, taken[3]), clue(view, 2, HEARTS, taken[0])
    return (
        1 + (left * 4 + partner) * 4 + clue(view, 3, HEARTS, taken[1]) if view.unseen & FIVE else 0
    )


@feature(SITUATION, 65 * 4)
def five_clues(view: TroikaView, seen: Seen) -> int:
    return five_clues_of(view) * 4 + view.declarer


@feature(SITUATION, 65 * 8)
def five_clues_in_trick(view: TroikaView, seen: Seen) -> int:
    return five_clues_of(view) * 8 + (seen.stakes >> 4)


@feature(SITUATION, 65)
def three_clues(view: TroikaView, seen: Seen) -> int:
    ours, theirs = view.taken_by[0] | view.taken_by[2], view.taken_by[1] | view.taken_by[3]
    left, partner = clue(view, 1, SPADES, ours), clue(view, 2, SPADES, theirs)
    return 1 + (left * 4 + partner) * 4 + clue(view, 3, SPADES, ours) if view.unseen & THREE else 0


@feature(SITUATION, 4 * 5 * 6)
def declarers_trumps(view: TroikaView, seen: Seen) -> int:
    """A declarer began with four or five, so those that they have played say how many are left."""
    by = view.played_by
    played = (by[1] if view.declarer == 1 else by[2] if view.declarer == 2 else by[3]) & view.trumps
    return grid(
        grid(view.declarer, count(played) if view.declarer else 0, 5),
        count(view.unseen & view.trumps),
        6,
    )


# Suits.


def role_of(view: TroikaView, suit: int) -> int:
    """Say whether a suit is trumps, and who has its counter if that is unplayed, from 0 to 9."""
    cards = CLUBS << suit
    counter = any_of(view.hand & cards & COUNTERS) + 2 * any_of(view.unseen & cards & COUNTERS)
    return (counter + 2 * any_of(cards & SPADES) if counter else 0) * 2 + (view.trumps >> suit & 1)


@feature(EACH_SUIT, 10 * 2 * 32)
def top_four(view: TroikaView, seen: Seen, suit: int) -> int:
    kind = role_of(view, suit) * 2 + (view.led >> suit & 1)
    return kind * 32 + top_of(seen.shapes, view.hand | view.unseen, suit, 4)


@feature(EACH_SUIT, 10 * 8 * 4 * 4)
def lengths(view: TroikaView, seen: Seen, suit: int) -> int:
    cards = CLUBS << suit
    kind = role_of(view, suit) * 8 + who_is_void(view, cards)
    return grid(grid(kind, count(view.hand & cards), 4), count(view.unseen & cards) + 1 >> 1, 4)


@feature(OPTIONS_SUIT, 64)
def voids_in_suit(view: TroikaView, seen: Seen, suit: int) -> int:
    return (who_is_void(view, CLUBS << suit) * 2 + (view.trumps >> suit & 1)) * 4 + view.position


@feature(OPTIONS_SUIT, 48)
def unseen_beyond_own(view: TroikaView, seen: Seen, suit: int) -> int:
    """Count the unseen cards above the player's highest of the suit, and below their lowest."""
    unseen = view.unseen & CLUBS << suit
    over = count(unseen & ~weaker(view.hand, view.low))
    under = count(unseen & ~stronger(view.hand, view.low))
    return grid(min(over, 3), under, 4) * 3 + kind_of(CLUBS << suit)


@feature(OPTIONS_SUIT, 10 * 4 * 2 * 16)
def top_three(view: TroikaView, seen: Seen, suit: int) -> int:
    kind = (role_of(view, suit) * 4 + view.declarer) * 2 + view.leading
    return kind * 16 + top_of(seen.shapes, view.hand | view.unseen, suit, 3)


@feature(OPTIONS_SUIT, 2 * 4 * 27)
def shown_in_suit(view: TroikaView, seen: Seen, suit: int) -> int:
    """Say whether each of the others has led this suit, or has thrown a card of it away."""
    shown = (view.trumps >> suit & 1) * 4 + view.declarer
    for place in range(1, 4):
        played = view.played_by[place] & CLUBS << suit
        shown = shown * 3 + (1 if played & view.leads else 2 * any_of(played & view.off_suit))
    return shown


# Cards.


def from_up(seen: Seen, card: int) -> int:
    """Return the card, and those that beat it in its suit."""
    return at_least(card, CLUBS << suit_number(card), seen.low)


def lower_than(seen: Seen, card: int) -> int:
    return CLUBS << suit_number(card) ^ from_up(seen, card)


@feature(OPTION, 50)
def manner(seen: Seen, card: int) -> int:
    """Say whether a card leads, follows or discards, wins so far, and is a counter."""
    how = 1 + any_of(card & seen.beaters) + 2 * (card & seen.led == 0) if seen.led else 0
    return (how * 5 + kind_of(card) + 2 * any_of(card & COUNTERS)) * 2 + any_of(card & seen.trumps)


@feature(OPTION, 64)
def unseen_around(seen: Seen, card: int) -> int:
    return grid(
        min(count(seen.unseen & from_up(seen, card)), 7),
        count(seen.unseen & lower_than(seen, card)),
        8,
    )


@feature(OPTION, 72)
def own_around(seen: Seen, card: int) -> int:
    higher, lower = (
        count(seen.hand & from_up(seen, card)) - 1,
        count(seen.hand & lower_than(seen, card)),
    )
    return grid(grid(any_of(card & seen.trumps), higher, 6), lower, 6)


@feature(OPTION, 72)
def counter_of_suit(seen: Seen, card: int) -> int:
    counter = whereabouts(seen, CLUBS << suit_number(card) & COUNTERS)
    place = grid(kind_of(card) * 4 + counter, count(seen.unseen & from_up(seen, card)), 3)
    return place * 2 + any_of(card & seen.trumps)


@feature(OPTION, 2 * 256)
def shape_around(seen: Seen, card: int) -> int:
    place = count((seen.hand | seen.unseen) & lower_than(seen, card))
    shape = around(shape_of(seen.shapes, suit_number(card)), place)
    return any_of(card & seen.trumps) * 256 + shape


@feature(OPTION, 128 * 3 * 3)
def taking_the_trick(seen: Seen, card: int) -> int:
    """Say whether a card loses, wins so far or is the best of its suit, and what is at stake."""
    wins = any_of(card & seen.beaters) * (1 + (seen.threats & from_up(seen, card) == 0))
    return (seen.stakes * 3 + wins) * 3 + any_of(card & FIVE) + 2 * any_of(card & THREE)


# What matters only under some rules.

EXTENDED_PLAY = with_rule_cards(PLAY)


@EXTENDED_PLAY.feature(SITUATION, 4 * 4 * 4 * 2)
def exchanged_counters(view: TroikaView, seen: Seen) -> int:
    """Give the counters that were passed to partner, and those from partner, if unplayed."""
    known = counters(seen.passed) * 4 + counters(view.got & view.hand)
    return (known * 4 + view.position) * 2 + (view.taker == 2)


@EXTENDED_PLAY.feature(OPTION, 2 * 2 * 3 * 3 * 3)
def passed_around(seen: Seen, card: int) -> int:
    higher, lower = (
        count(seen.passed & from_up(seen, card)),
        count(seen.passed & lower_than(seen, card)),
    )
    kind = 2 * any_of(card & seen.trumps) + any_of(seen.passed & COUNTERS & suit_of(card))
    known = grid(grid(kind, higher, 3), lower, 3)
    return grid(known, count(seen.unseen & ~seen.passed & from_up(seen, card)), 3)


@EXTENDED_PLAY.feature(SITUATION, 4 * 4 * 4 + 1)
def low_contract(view: TroikaView, seen: Seen) -> int:
    where = (view.declarer * 4 + whereabouts(view, FIVE)) * 4 + whereabouts(view, THREE)
    return 1 + where if view.low else 0


@EXTENDED_PLAY.feature(OPTION, 50 + 1)
def manner_when_low(seen: Seen, card: int) -> int:
    return 1 + manner(seen, card) if seen.low else 0
