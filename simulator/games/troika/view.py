"""What a Troika player knows. Fields that a strategy does not read cost it nothing.

Tuples of four run clockwise from you, so your partner is at 2. Pairs are (ours, theirs).
"""

from typing import NamedTuple

from simulator.auction import level_of
from simulator.cards import TROIKA_PACK
from simulator.engine import chance, sight
from simulator.engine.seats import BySeat, clockwise_from
from simulator.games.troika.options import Rules
from simulator.games.troika.state import SEATS, TRICKS, TroikaHand, ours_and_theirs


class AuctionView(NamedTuple):
    """For bidding, and for naming trumps."""

    hand: int
    legal: int
    position: int

    bids: BySeat
    high_bid: int
    high_bidder: int

    scores: tuple[int, int]
    target: int
    defender_cap: int
    hands_left: int

    seat: int
    dealer: int
    rules: Rules
    noise: int
    random: float


class TroikaView(NamedTuple):
    """For playing a card."""

    hand: int
    legal: int
    table: int
    beaters: int
    trumps: int
    led: int
    winning: int
    taker: int

    trick: int
    tricks_left: int
    position: int
    leading: bool
    last: bool

    played: int
    unseen: int
    voids: BySeat

    bids: BySeat
    contract: int
    declarer: int
    declaring: bool
    points: tuple[int, int]

    scores: tuple[int, int]
    target: int
    defender_cap: int
    hands_left: int

    seat: int
    dealer: int
    players: int
    rules: Rules
    noise: int
    random: float


def _bids(hand: TroikaHand) -> BySeat:
    a, b, c, d, _ = clockwise_from(hand.bids, hand.seat, SEATS)
    return 1 << a >> 1, 1 << b >> 1, 1 << c >> 1, 1 << d >> 1


def auction_view(hand: TroikaHand, stream: int, rules: Rules) -> AuctionView:
    noise, random = chance.for_player(hand.key, stream)
    high_bidder = sight.places_left(hand, hand.declarer, SEATS) if hand.contract else -1
    return AuctionView(
        hand=hand.holding,
        legal=hand.options,
        position=(hand.seat - hand.dealer - 1) & 3,
        bids=_bids(hand),
        high_bid=hand.contract,
        high_bidder=high_bidder,
        scores=ours_and_theirs(hand.scores, hand.seat),
        target=rules.target + hand.rise,
        defender_cap=rules.defender_cap + hand.rise,
        hands_left=rules.max_hands - hand.hand_number,
        seat=hand.seat,
        dealer=hand.dealer,
        rules=rules,
        noise=noise,
        random=random,
    )


def play_view(
    hand: TroikaHand,
    stream: int,
    rules: Rules,
    trick: int,
    position: int,
    leading: bool,
    last: bool,
) -> TroikaView:
    match = auction_view(hand, stream, rules)
    table, led, beaters = sight.trick_so_far(hand, leading)
    position = 0 if leading else position  # So that the compiler knows it.
    return TroikaView(
        hand=hand.holding,
        legal=hand.options,
        table=table,
        beaters=beaters,
        trumps=hand.trumps,
        led=led,
        winning=sight.winning_card(table, led, hand.trumps),
        taker=(hand.taker - hand.seat) & 3,
        trick=trick,
        tricks_left=TRICKS - (trick & 7),  # The mask shortens `best_card`.
        position=position,
        leading=leading,
        last=last,
        played=hand.played | table,
        unseen=TROIKA_PACK & ~(hand.holding | hand.played | table),
        voids=sight.shown_voids(hand, SEATS)[:4],
        bids=match.bids,
        contract=level_of(hand.contract),
        declarer=(hand.declarer - hand.seat) & 3,
        declaring=(hand.declarer ^ hand.seat) & 1 == 0,
        points=ours_and_theirs(hand.points, hand.seat),
        scores=match.scores,
        target=match.target,
        defender_cap=match.defender_cap,
        hands_left=match.hands_left,
        seat=hand.seat,
        dealer=hand.dealer,
        players=SEATS,
        rules=rules,
        noise=match.noise,
        random=match.random,
    )
