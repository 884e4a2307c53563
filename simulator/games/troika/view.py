"""What a Troika player knows. Fields that a strategy does not read cost it nothing.

Tuples of four run clockwise from you, so your partner is at 2. Pairs are (ours, theirs).
"""

from typing import NamedTuple

from simulator.auction import level_of
from simulator.cards import TROIKA_PACK
from simulator.engine import randomness, visible
from simulator.engine.seats import BySeat, clockwise_from
from simulator.games.troika.options import Rules
from simulator.games.troika.state import SEATS, TRICKS, TroikaState, ours_and_theirs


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


def _bids(state: TroikaState) -> BySeat:
    a, b, c, d, _ = clockwise_from(state.bids, state.seat, SEATS)
    return 1 << a >> 1, 1 << b >> 1, 1 << c >> 1, 1 << d >> 1


def auction_view(state: TroikaState, stream: int, rules: Rules) -> AuctionView:
    noise, random = randomness.for_player(state.key, stream)
    high_bidder = visible.places_left(state, state.declarer, SEATS) if state.contract else -1
    return AuctionView(
        hand=state.hand,
        legal=state.options,
        position=(state.seat - state.dealer - 1) & 3,
        bids=_bids(state),
        high_bid=state.contract,
        high_bidder=high_bidder,
        scores=ours_and_theirs(state.scores, state.seat),
        target=rules.target + state.rise,
        defender_cap=rules.defender_cap + state.rise,
        hands_left=rules.max_hands - state.hand_number,
        seat=state.seat,
        dealer=state.dealer,
        rules=rules,
        noise=noise,
        random=random,
    )


def play_view(
    state: TroikaState,
    stream: int,
    rules: Rules,
    trick: int,
    position: int,
    leading: bool,
    last: bool,
) -> TroikaView:
    match = auction_view(state, stream, rules)
    table, led, beaters = visible.trick_so_far(state, leading)
    position = 0 if leading else position  # So that the compiler knows it.
    return TroikaView(
        hand=state.hand,
        legal=state.options,
        table=table,
        beaters=beaters,
        trumps=state.trumps,
        led=led,
        winning=visible.winning_card(table, led, state.trumps),
        taker=(state.taker - state.seat) & 3,
        trick=trick,
        tricks_left=TRICKS - (trick & 7),  # The mask shortens `best_card`.
        position=position,
        leading=leading,
        last=last,
        played=state.played | table,
        unseen=TROIKA_PACK & ~(state.hand | state.played | table),
        voids=visible.shown_voids(state, SEATS)[:4],
        bids=match.bids,
        contract=level_of(state.contract),
        declarer=(state.declarer - state.seat) & 3,
        declaring=(state.declarer ^ state.seat) & 1 == 0,
        points=ours_and_theirs(state.points, state.seat),
        scores=match.scores,
        target=match.target,
        defender_cap=match.defender_cap,
        hands_left=match.hands_left,
        seat=state.seat,
        dealer=state.dealer,
        players=SEATS,
        rules=rules,
        noise=match.noise,
        random=match.random,
    )
