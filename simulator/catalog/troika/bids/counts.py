"""Defines what a crib's counts add up: terms for the cards, and conditions of the score and bids.

Each strain has a count of its own, with a whole number for each term and each condition.
"""

from typing import NamedTuple

from simulator import cards
from simulator.auction import LOW_NO_TRUMP_BIDS, NO_TRUMP_BIDS, PASS, STRAINS, SUIT_BIDS
from simulator.cards import (
    ACES,
    CLUBS,
    FIVE_OF_HEARTS,
    HEARTS,
    KINGS,
    KITTY_PACK,
    QUEENS,
    SUITS,
    THREE_OF_SPADES,
    TROIKA_PACK,
    above,
    count,
    suits_of,
)
from simulator.games.troika.options import Rules
from simulator.games.troika.state import PARTNER
from simulator.games.troika.view import AuctionView
from simulator.order import strongest
from simulator.studies.core.wording import listed

SUIT, NO_TRUMP, LOW = range(3)  # These are places in `auction.STRAINS`.
TERMS, CONDITIONS = 12, 13
# These are places among a suit's terms.
TRUMPS, TRUMP_ACE, SIDE_ACES, FIVE, FIVE_OUTSIDE, SIDE_THREE = 0, 1, 3, 9, 10, 11
USUALLY_NEAR, WITHIN_A_HAND, CLOSING_IN, IN_SIGHT, LONG_LEAD = 7, 10, 14, 20, 20  # Points.

Tops = tuple[int, int, int]  # The best card of every suit, the second best and the third.
Amounts = tuple[int, ...]
HIGH_TOPS = ACES, KINGS, QUEENS


class Scheme(NamedTuple):
    """A scheme holds what the terms and conditions need to know about the rules."""

    low_tops: Tops
    near: int  # A team that needs no more points than this is near the target.


class Label(NamedTuple):
    full: str  # It stands beside the number in a count's table.
    brief: str  # It stands beside the subtotal in a worked hand.


def pack_in(rules: Rules) -> int:
    return KITTY_PACK if rules.kitty else TROIKA_PACK


def scheme_for(rules: Rules) -> Scheme:
    """Under a cap on the defenders, a team is near the target once it must bid to get there."""
    left, tops = pack_in(rules), []
    for _ in range(3):
        tops.append(sum(strongest(left & suit, rules.low_cards) for suit in SUITS))
        left &= ~tops[-1]
    capped_for = rules.target - rules.defender_cap
    near = capped_for if 0 < capped_for <= CLOSING_IN else USUALLY_NEAR
    return Scheme((tops[0], tops[1], tops[2]), near)


def longest_suit(hand: int) -> int:
    """Of suits that are equally long, give the one with the higher cards, from the top down."""
    best, found = -1, 0
    for number in range(4):
        held = hand >> number & CLUBS
        rank = count(held) << 52 | held
        best, found = (rank, CLUBS << number) if rank >= best else (best, found)
    return found


def terms(hand: int, scheme: Scheme) -> tuple[Amounts, Amounts, Amounts]:
    """Say how many times each term applies to a hand, by strain."""
    longest = longest_suit(hand)
    return (
        _in_a_suit(hand, longest),
        _without_trumps(hand, longest, HIGH_TOPS),
        _without_trumps(hand, longest, scheme.low_tops),
    )


def _shortness(hand: int) -> int:
    """Give an ace for each suit that is void, and a king for each that has fewer than two cards."""
    return ACES & ~suits_of(hand) | KINGS & ~suits_of(hand & above(hand))


def _in_a_suit(hand: int, trumps: int) -> Amounts:
    held, side = hand & trumps, hand & ~trumps
    return (
        count(held),
        count(held & ACES),
        count(held & (KINGS | QUEENS)),
        count(side & ACES),
        count(_shortness(hand)),
        count(_shortness(hand) & HEARTS),
        max(count(hand & HEARTS) - 2, 0),
        count(side & HEARTS & (ACES | KINGS)),
        count(hand & HEARTS & (ACES | KINGS)) >> 1,
        count(hand & FIVE_OF_HEARTS),
        count(held) - count(hand & HEARTS) if hand & FIVE_OF_HEARTS else 0,
        count(side & THREE_OF_SPADES),
    )


SHORT_SUITS = Label("each singleton (twice for a void)", "short suits")
SUIT_LABELS = (
    Label("each trump", "trumps"),
    Label("the ace of trumps", "ace of trumps"),
    Label("the king or queen of trumps, each", "king or queen of trumps"),
    Label("each side ace", "side aces"),
    SHORT_SUITS,
    Label("just one heart (twice for none)", "short hearts"),
    Label("each heart after the second", "long hearts"),
    Label("AH or KH outside trumps, each", "top hearts"),
    Label("AH and KH together", "both top hearts"),
    Label("5H", "5H"),
    Label("with 5H, each trump more than you have hearts", "5H outside trumps"),
    Label("3S outside trumps", "3S"),
)


def _without_trumps(hand: int, longest: int, tops: Tops) -> Amounts:
    first, second, third = tops
    hearts, five = hand & HEARTS, hand & FIVE_OF_HEARTS
    return (
        count(hand & first),
        count(hand & second),
        count(hand & third),
        count(hand & suits_of(hand & first) & suits_of(hand & second) & ~(first | second)),
        max(count(hand & longest) - 3, 0),
        count(_shortness(hand)),
        count(hearts),
        count(hearts & (first | second | third)),
        0 if five else count(hearts & (first | second)),
        count(hearts & (first | second)) >> 1,
        count(five),
        count(hand & THREE_OF_SPADES),
    )


def _trumpless_labels(tops: Tops) -> tuple[Label, ...]:
    def any_of(these: int) -> str:
        return listed(cards.names(these)[::-1], "or")

    first, second, _ = tops
    high = (
        Label("each ace", "aces"),
        Label("each king", "kings"),
        Label("each queen", "queens"),
        Label("each further card in a suit with both ace and king", "ace-king suits"),
    )
    low = (
        Label("each best card of a suit", "best cards"),
        Label("each second best", "second best"),
        Label("each third best", "third best"),
        Label("each further card in a suit with its best and second best", "topped suits"),
    )
    return (
        *(high if tops == HIGH_TOPS else low),
        Label("each card after the third in your longest suit", "long suit"),
        SHORT_SUITS,
        Label("each heart", "hearts"),
        Label(f"{any_of(sum(tops) & HEARTS)}, each", "top hearts"),
        Label(f"{any_of((first | second) & HEARTS & ~FIVE_OF_HEARTS)} without 5H, each", "no 5H"),
        Label(
            f"{listed(cards.names((first | second) & HEARTS)[::-1])} together", "both top hearts"
        ),
        Label("5H", "5H"),
        Label("3S", "3S"),
    )


def term_labels(scheme: Scheme) -> list[tuple[Label, ...]]:
    return [SUIT_LABELS, _trumpless_labels(HIGH_TOPS), _trumpless_labels(scheme.low_tops)]


def conditions(view: AuctionView, scheme: Scheme) -> int:
    """Give a bit for each condition that holds."""
    ours, theirs, near = view.target - view.scores[0], view.target - view.scores[1], scheme.near
    is_theirs = (view.high_bid != 0) & (view.high_bidder != PARTNER)
    outbid = view.bids[PARTNER] if is_theirs else 0
    return (
        (ours <= near)
        + 2 * (near < ours <= WITHIN_A_HAND)
        + 4 * (max(near, WITHIN_A_HAND) < ours <= IN_SIGHT)
        + 8 * (theirs <= near)
        + 16 * (near < theirs <= CLOSING_IN)
        + 32 * (CLOSING_IN < theirs <= IN_SIGHT)
        + 64 * (theirs - ours >= LONG_LEAD)
        + 128 * (is_theirs & (theirs <= WITHIN_A_HAND))
        + 256 * (outbid & SUIT_BIDS != 0)
        + 512 * (outbid & NO_TRUMP_BIDS != 0)
        + 1024 * (outbid & LOW_NO_TRUMP_BIDS != 0)
        + 2048 * ((view.bids[1] > PASS) & (view.bids[3] > PASS))
        + 4096 * (view.high_bidder == 1)
    )


def condition_labels(scheme: Scheme) -> tuple[str, ...]:
    near = scheme.near

    def between(above: int, most: int) -> str:
        return str(most) if most == above + 1 else f"{above + 1} to {most}"

    return (
        f"we need {near} or fewer",
        f"we need {between(near, WITHIN_A_HAND)}",
        f"we need {between(max(near, WITHIN_A_HAND), IN_SIGHT)}",
        f"they need {near} or fewer",
        f"they need {between(near, CLOSING_IN)}",
        f"they need {between(CLOSING_IN, IN_SIGHT)}",
        f"we lead by {LONG_LEAD} or more",
        f"they hold the bid and need {WITHIN_A_HAND} or fewer",
        *(f"they outbid partner's {strain.name}" for strain in STRAINS),
        "both opponents have bid",
        "the highest bid is on your left",
    )
